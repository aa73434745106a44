//! CMA-ES, the evolution strategy that learns which weights should change together.
//!
//! It has mirrored samples, a Cholesky factor in place of an eigendecomposition, and a step size
//! set by the caller, since noisy costs mislead the usual rule for adapting it. It is written
//! out, on `libm`, so that a seed gives the same fit on any machine.

use dealvet_rules::Error;
use dealvet_solver::MAX_WEIGHT;
use rand_pcg::Pcg32;
use rayon::prelude::*;

use super::{Lesson, uniform};

const POPULATION: usize = 32;
/// Weights have this length as a vector, which leaves room to round them to whole numbers.
const WEIGHT_SCALE: f64 = 1_000.0;
/// The step size falls from the first to the second, by the same factor at each step.
const STEP_SIZES: (f64, f64) = (0.07, 0.012);

pub(super) fn fit(
    lesson: &Lesson,
    start: &[i32],
    random: &mut Pcg32,
    on_step: &mut dyn FnMut(),
) -> Result<Vec<i32>, Error> {
    let mut evolution = Evolution::new(start.iter().map(|&weight| weight.into()).collect(), random);
    // The mean wanders with the noise, so the result is an average that favours its later values.
    let (mut average, steps) = (evolution.mean.clone(), lesson.tuning.steps);
    for step in 0..steps {
        // All candidates meet the same deals, so that luck of the deal cancels out.
        let deals = || lesson.batch(step as usize, lesson.tuning.batch_for(lesson.limit));
        let cost = |candidate: &Vec<f64>| lesson.cost(&round(candidate), deals());
        let done = f64::from(step) / f64::from(steps);
        let size = STEP_SIZES.0 * libm::pow(STEP_SIZES.1 / STEP_SIZES.0, done);
        evolution.step(size, |candidates| candidates.par_iter().map(cost).collect())?;
        for (average, mean) in average.iter_mut().zip(&evolution.mean) {
            *average += (mean - *average) * 5.0 / f64::from(step + 5);
        }
        on_step();
    }
    Ok(round(&average))
}

fn round(weights: &[f64]) -> Vec<i32> {
    let whole = |weight: &f64| (weight * WEIGHT_SCALE).round() as i32;
    weights.iter().map(|weight| whole(weight).clamp(-MAX_WEIGHT, MAX_WEIGHT)).collect()
}

struct Evolution<'a> {
    mean: Vec<f64>,
    covariance: Vec<Vec<f64>>,
    /// Where the mean has been heading.
    path: Vec<f64>,
    random: &'a mut Pcg32,
}

impl<'a> Evolution<'a> {
    fn new(mean: Vec<f64>, random: &'a mut Pcg32) -> Self {
        let size = mean.len();
        let covariance =
            (0..size).map(|i| (0..size).map(|j| f64::from(i == j)).collect()).collect();
        Self { mean: unit_length(mean), covariance, path: vec![0.0; size], random }
    }

    /// Tries one generation, and moves towards those to which `costs` gives the least.
    fn step<E>(
        &mut self,
        step_size: f64,
        costs: impl FnOnce(&[Vec<f64>]) -> Result<Vec<u64>, E>,
    ) -> Result<(), E> {
        let factor = cholesky(&self.covariance);
        let mut offsets: Vec<Vec<f64>> = Vec::new();
        while offsets.len() < POPULATION {
            let noise: Vec<f64> = (0..self.mean.len()).map(|_| self.normal()).collect();
            let offset: Vec<f64> = factor.iter().map(|row| dot(row, &noise)).collect();
            // Along the mean lies only scale, and selection would inflate that without end.
            let along = dot(&offset, &self.mean);
            let across = offset.iter().zip(&self.mean).map(|(by, mean)| by - along * mean);
            offsets.push(across.clone().collect());
            offsets.push(across.map(|by| -by).collect());
        }
        let shift = |offset: &Vec<f64>| {
            self.mean.iter().zip(offset).map(|(mean, by)| mean + step_size * by).collect()
        };
        let costs = costs(&offsets.iter().map(shift).collect::<Vec<_>>())?;
        let mut ranked: Vec<_> = costs.into_iter().zip(offsets).collect();
        ranked.sort_by_key(|(cost, _)| *cost);
        let best: Vec<_> =
            ranked.into_iter().take(POPULATION / 2).map(|(_, offset)| offset).collect();
        self.learn(step_size, &best);
        Ok(())
    }

    /// The standard update, from the offsets of a generation's better half, best first.
    fn learn(&mut self, step_size: f64, offsets: &[Vec<f64>]) {
        let n = self.mean.len() as f64;
        let share = |rank| libm::log((POPULATION as f64 + 1.0) / 2.0 / rank as f64);
        let total: f64 = (1..=offsets.len()).map(share).sum();
        let shares: Vec<f64> = (1..=offsets.len()).map(|rank| share(rank) / total).collect();
        let parents = 1.0 / dot(&shares, &shares);
        let average = |of: &dyn Fn(&[f64]) -> f64| -> f64 {
            offsets.iter().zip(&shares).map(|(offset, share)| share * of(offset)).sum()
        };

        let rate = (4.0 + parents / n) / (n + 4.0 + 2.0 * parents / n);
        for (i, (mean, path)) in self.mean.iter_mut().zip(&mut self.path).enumerate() {
            let change = average(&|offset| offset[i]);
            *mean += step_size * change;
            *path = (1.0 - rate) * *path + (rate * (2.0 - rate) * parents).sqrt() * change;
        }
        self.mean = unit_length(std::mem::take(&mut self.mean));

        let from_path = 2.0 / ((n + 1.3) * (n + 1.3) + parents);
        let from_samples =
            2.0 * (parents - 2.0 + 1.0 / parents) / ((n + 2.0) * (n + 2.0) + parents);
        for (i, row) in self.covariance.iter_mut().enumerate() {
            for (j, entry) in row.iter_mut().enumerate() {
                *entry = (1.0 - from_path - from_samples) * *entry
                    + from_path * self.path[i] * self.path[j]
                    + from_samples * average(&|offset| offset[i] * offset[j]);
            }
        }
        // The covariance gives the shape of a step, and the caller its size.
        let trace: f64 = self.covariance.iter().enumerate().map(|(i, row)| row[i]).sum();
        self.covariance.iter_mut().flatten().for_each(|entry| *entry *= n / trace);
    }

    /// By the Box–Muller transform.
    fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(uniform(self.random))).sqrt()
            * libm::cos(std::f64::consts::TAU * uniform(self.random))
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Only the weights' ratios matter, so their size is held steady against the step size.
fn unit_length(weights: Vec<f64>) -> Vec<f64> {
    let length = dot(&weights, &weights).sqrt().max(1e-9);
    weights.iter().map(|weight| weight / length).collect()
}

/// The lower triangle `L` with `L × Lᵀ = matrix`.
fn cholesky(matrix: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let mut factor: Vec<Vec<f64>> = Vec::new();
    for (i, entries) in matrix.iter().enumerate() {
        let mut row = Vec::new();
        for (j, earlier) in factor.iter().enumerate() {
            row.push((entries[j] - dot(&row, earlier)) / earlier[j]);
        }
        row.push((entries[i] - dot(&row, &row)).max(1e-12).sqrt());
        factor.push(row);
    }
    factor
}
