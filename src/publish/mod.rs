//! Results in the forms that games and people take them: exports, the page, diffs and charts.

mod command;
pub(crate) mod diff;
pub(crate) mod export;
pub(crate) mod page;
pub(crate) mod report;
