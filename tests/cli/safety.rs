//! Runs that are cut short, and files that must not be lost.
