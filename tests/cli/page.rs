//! The `page` command. `tests/web/` drives the page itself.
