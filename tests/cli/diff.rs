//! What `diff` says of two lists.
