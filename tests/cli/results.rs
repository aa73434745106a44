//! Other solvers' results in a comparison.
