//! Which of two strategies is better, judged deal by deal.

pub(crate) mod statistics;
pub(crate) mod trial;

use std::cmp::Ordering;

use itertools::Itertools;

use statistics::{SIGNIFICANCE, mcnemar, mean_ratio};
use trial::Trial;

/// A trial set against the first.
pub(crate) struct Pairing {
    pub only_this: u64,
    pub only_first: u64,
    pub mcnemar_p: f64,
    pub positions_ratio: f64,
    pub positions_ratio_interval: Option<[f64; 2]>,
}

impl Pairing {
    pub fn new(this: &Trial, first: &Trial) -> Self {
        let pairs = || this.deals.iter().zip(&first.deals);
        let only =
            |proved| pairs().filter(|(this, first)| (this.1, first.1) == proved).count() as u64;
        let (only_this, only_first) = (only((true, false)), only((false, true)));
        let (positions_ratio, positions_ratio_interval) =
            mean_ratio(pairs().map(|(this, first)| this.0.max(1) as f64 / first.0.max(1) as f64));
        Self {
            only_this,
            only_first,
            mcnemar_p: mcnemar(only_this, only_first),
            positions_ratio,
            positions_ratio_interval,
        }
    }

    fn proves_differently(&self) -> bool {
        self.mcnemar_p < SIGNIFICANCE
    }

    /// Greater if this is significantly better. Proving more deals counts before fewer positions.
    pub fn standing(&self) -> Ordering {
        match self.positions_ratio_interval {
            _ if self.proves_differently() => self.only_this.cmp(&self.only_first),
            // Giving up early also takes few positions.
            Some([_, high]) if high < 1.0 && self.only_this >= self.only_first => Ordering::Greater,
            Some([low, _]) if low > 1.0 && self.only_this <= self.only_first => Ordering::Less,
            _ => Ordering::Equal,
        }
    }
}

/// One sentence on which is best.
pub(crate) fn conclusion(trials: &[Trial]) -> String {
    let is_beaten =
        |trial: &&Trial| trials.iter().any(|rival| Pairing::new(trial, rival).standing().is_lt());
    let unbeaten = trials.iter().filter(|trial| !is_beaten(trial)).collect_vec();
    let deals = trials.first().map_or(0, |trial| trial.deals.len());
    let [best] = unbeaten[..] else {
        let names = if unbeaten.is_empty() { trials.iter().collect() } else { unbeaten };
        let names = names.iter().map(|trial| &trial.name).join(" and ");
        let rest = if trials.iter().any(|trial| is_beaten(&trial)) {
            ", but the rest are worse"
        } else {
            ""
        };
        return format!("These {deals} deals cannot tell {names} apart{rest}.");
    };
    let beaten = trials
        .iter()
        .map(|rival| (rival, Pairing::new(best, rival)))
        .filter(|(_, pairing)| pairing.standing().is_gt());
    let Some((rival, pairing)) =
        beaten.min_by(|a, b| b.1.positions_ratio.total_cmp(&a.1.positions_ratio))
    else {
        return format!("Only {} was tried, so there is nothing to compare.", best.name);
    };
    let (rank, ratio) = (if trials.len() > 2 { "best" } else { "better" }, pairing.positions_ratio);
    let reason = match pairing.proves_differently() {
        true => {
            format!("it proves {} more than {}", pairing.only_this - pairing.only_first, rival.name)
        }
        false => format!(
            "it proves no fewer than {}, in {:.2} times fewer positions",
            rival.name,
            1.0 / ratio
        ),
    };
    format!("{} is {rank} on these {deals} deals: {reason}.", best.name)
}
