#![allow(dead_code, unused_imports, missing_docs)]
mod cpu; mod deal; mod error; mod game; mod position; mod replay; mod search; mod prove; mod memory; mod solution;
mod lab { pub mod evolve; pub mod tune; pub mod exp; }
pub use lab::exp::main as exp;
