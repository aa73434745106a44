//! Experiments: trying strategies on the same deals, and fitting new ones.

pub(crate) mod compare;
mod evolve;
pub(crate) mod statistics;
pub(crate) mod trial;
pub(crate) mod tune;
