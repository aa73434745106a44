//! Seed lists as people save them.
