//! A ladder of stages that each weigh a family's terms, and the complete search that follows it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::marker::PhantomData;

use dealvet_rules::{Error, Family, Member};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::family::{Claim, Finding, Rung};
use crate::settings::Settings;
use crate::weights;

/// A family whose stages are all [`Weighted`].
pub trait Terms<const N: usize>:
    Member + Clone + std::fmt::Debug + PartialEq + Send + Sync + 'static
{
    /// What it scores on. `docs/reference/strategies.md` describes each.
    const TERMS: [&str; N];
}

/// One search from the start of the deal, which prefers low scores.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "F: Terms<N>")]
pub struct Weighted<F, const N: usize> {
    /// The most positions that it expands. The last stage has no limit but the budget.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// How many of the best it keeps at each step, if not all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beam: Option<u64>,
    /// One for each term.
    #[serde(serialize_with = "write::<F, N, _>", deserialize_with = "read::<F, N, _>")]
    pub weights: [i32; N],
    #[serde(skip)]
    family: PhantomData<F>,
}

fn write<F: Terms<N>, const N: usize, S: Serializer>(
    all: &[i32],
    to: S,
) -> Result<S::Ok, S::Error> {
    weights::write(&F::TERMS, all, to)
}

fn read<'de, F: Terms<N>, const N: usize, D: Deserializer<'de>>(
    from: D,
) -> Result<[i32; N], D::Error> {
    weights::read(&F::TERMS, from)
}

impl<F, const N: usize> Weighted<F, N> {
    #[inline]
    pub(crate) fn score(&self, terms: [u32; N]) -> i32 {
        self.weights.iter().zip(terms).map(|(weight, term)| weight * term as i32).sum()
    }

    /// The same stage, keeping every position.
    pub(crate) fn complete(&self) -> Self {
        Self { limit: None, beam: None, weights: self.weights, family: PhantomData }
    }
}

impl<F: Terms<N>, const N: usize> Rung for Weighted<F, N> {
    const FAMILY: Family = F::FAMILY;

    fn format_version(&self) -> u64 {
        3
    }

    fn limit(&self) -> Option<u64> {
        self.limit
    }

    fn beam(&self) -> Option<u64> {
        self.beam
    }

    fn set_beam(&mut self, beam: u64) {
        self.beam = Some(beam);
    }

    fn numbers(&self) -> Vec<i32> {
        self.weights.to_vec()
    }

    fn set_numbers(&mut self, numbers: &[i32]) {
        self.weights.copy_from_slice(numbers);
    }
}

/// The numbers of `scores`, from the lowest score up, and in their own order where those are equal.
pub(crate) fn best_first(scores: impl Iterator<Item = i32>) -> impl Iterator<Item = usize> {
    let numbered =
        scores.zip(0..).map(|(score, number): (_, i64)| Reverse(i64::from(score) << 32 | number));
    let mut heap = BinaryHeap::from_iter(numbered);
    std::iter::from_fn(move || heap.pop()).map(|Reverse(entry)| entry as u32 as usize)
}

/// Gives each stage its share of the budget until one settles the deal. With `prove`, `prover` then
/// takes what they leave. `attempt` says what a stage can claim, and how many positions it took.
pub(crate) fn climb<S: Rung>(
    settings: &Settings,
    prover: &S,
    mut attempt: impl FnMut(&S, u64) -> Result<(Claim, u64), Error>,
) -> Result<Finding, Error> {
    let (mut claim, mut positions) = (Claim::Open, 0);
    for stage in settings.strategy.stages::<S>() {
        let left = settings.budget - positions;
        if matches!(claim, Claim::Open) && left > 0 {
            let (found, spent) = attempt(stage, left.min(stage.limit().unwrap_or(left)))?;
            (claim, positions) = (found, positions + spent.min(left));
        }
    }
    let (claim, prove_positions) = match claim {
        Claim::Lost if settings.prove => (claim, Some(0)),
        Claim::Lost => (Claim::Open, None),
        Claim::Open if settings.prove => {
            attempt(prover, settings.prove_budget).map(|(claim, spent)| (claim, Some(spent)))?
        }
        claim => (claim, None),
    };
    Ok(Finding { claim, positions, prove_positions })
}
