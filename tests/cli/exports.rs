//! Exports, read back as a game would.
