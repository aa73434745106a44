//! `--format` and `--json`.

use clap::{Args, ValueEnum};

/// The forms of a result that could go in a job summary or a comment.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(in crate::cli) enum Report {
    Text,
    Json,
    Markdown,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(in crate::cli) enum Plain {
    Text,
    Json,
}

/// `F` has a `text` and a `json`.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(in crate::cli) struct FormatArgs<F: ValueEnum + Copy + Send + Sync + 'static = Plain> {
    /// The form of the result
    #[arg(long, value_enum, default_value = "text", default_value_if("json", "true", "json"))]
    pub format: F,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl FormatArgs {
    pub fn is_json(&self) -> bool {
        self.format == Plain::Json
    }
}
