//! Rules as flags and as game files.
