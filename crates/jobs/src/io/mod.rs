//! Safe writing, and text from bytes.

mod aside;
pub mod draft;
pub mod files;
mod input;
mod kind;
pub mod objects;
mod target;
pub mod text;
