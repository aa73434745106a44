//! What earlier releases wrote, and what was written against them.
