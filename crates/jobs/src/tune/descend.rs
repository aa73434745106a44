//! Fits tables by gradient descent. It finds the slope by trying random changes both ways on the
//! same deals, which suits hundreds of numbers and a noisy cost.

use dealvet_rules::Error;
use rand_pcg::Pcg32;
use rayon::prelude::*;

use super::{Lesson, uniform};

/// One step is this many updates, so that it takes about as long as a step of CMA-ES.
const UPDATES_A_STEP: usize = 10;
const CHANGES_AN_UPDATE: usize = 32;
const DEALS_A_CHANGE: usize = 16;
/// The widest random part of a change to an entry.
const NOISE: f64 = 6.0;
/// How much of an entry's change the next entry shares, since a table is mostly smooth.
const SMOOTHNESS: f64 = 0.7;
/// How far an entry moves in an update at first. That falls to nothing by the end.
const RATE: f64 = 0.4;
const MOMENTUM: f64 = 0.8;

pub(super) fn fit(
    lesson: &Lesson,
    start: &[i32],
    random: &mut Pcg32,
    on_step: &mut dyn FnMut(),
) -> Result<Vec<i32>, Error> {
    let mut numbers: Vec<f64> = start.iter().map(|&number| number.into()).collect();
    let mut heading = vec![0.0; numbers.len()];
    let updates = lesson.tuning.steps as usize * UPDATES_A_STEP;
    for update in 0..updates {
        let mut change = |_| {
            let next = |last: &mut f64, _| {
                *last = SMOOTHNESS * *last + NOISE * (uniform(random) - 0.5);
                Some(*last)
            };
            (0..numbers.len()).scan(0.0, next).collect()
        };
        let changes: Vec<Vec<f64>> = (0..CHANGES_AN_UPDATE).map(&mut change).collect();
        let rise = |(index, change): (usize, &Vec<f64>)| {
            let cost = |side: f64| {
                let changed = numbers.iter().zip(change).map(|(number, by)| number + side * by);
                let deals = lesson.batch(update * CHANGES_AN_UPDATE + index, DEALS_A_CHANGE);
                lesson.cost(&round(changed), deals)
            };
            Ok(cost(1.0)? as f64 - cost(-1.0)? as f64)
        };
        let rises: Vec<f64> =
            changes.par_iter().enumerate().map(rise).collect::<Result<_, Error>>()?;

        // Only the slope's direction counts, so the rate does not depend on the size of the costs.
        let size = rises.iter().map(|rise| rise * rise).sum::<f64>().sqrt().max(1.0) * NOISE / 2.5;
        let rate = RATE * (1.0 - update as f64 / updates as f64);
        for (index, (number, heading)) in numbers.iter_mut().zip(&mut heading).enumerate() {
            let slope: f64 = rises.iter().zip(&changes).map(|(rise, by)| rise * by[index]).sum();
            *heading = MOMENTUM * *heading + (1.0 - MOMENTUM) * slope / size;
            *number -= rate * *heading;
        }
        if (update + 1) % UPDATES_A_STEP == 0 {
            on_step();
        }
    }
    Ok(round(numbers.into_iter()))
}

fn round(numbers: impl Iterator<Item = f64>) -> Vec<i32> {
    numbers.map(|number| (number + 0.5_f64.copysign(number)) as i32).collect()
}
