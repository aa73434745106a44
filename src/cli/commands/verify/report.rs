//! An audit's result, as text, JSON or Markdown.

use dealvet_rules::{Dealer, Game};
use itertools::Itertools;
use serde_json::json;

use crate::cli::Exit;
use crate::cli::args::Report;
use crate::cli::terminal::game_name;
use crate::cli::terminal::{say, warn};
use crate::publish::report::counted;
use crate::publish::report::table::markdown_text;
use dealvet_jobs::verify::{Audit, SecondOpinion};
use dealvet_rules::error::Result;

/// A comment on a pull request holds 65,536 characters.
const MOST_MARKDOWN_ITEMS: usize = 50;

#[derive(Default)]
pub(super) struct AuditReport {
    pub audit: Audit,
    /// What follows the number of deals that were confirmed.
    pub checked: String,
    /// What else was checked, or was not.
    pub scope: Option<String>,
    pub opinion: Option<SecondOpinion>,
    /// How the file was read. Standard error has had these already.
    pub notes: Vec<String>,
}

impl AuditReport {
    pub fn new(audit: Audit, checked: String, game: &Game, dealer: Option<Dealer>) -> Self {
        let dealt = dealer.map_or("your boards".into(), |dealer| format!("{dealer} seeds"));
        let checked = format!("{checked} for {}, {dealt}", game_name(game));
        Self { audit, checked, ..Self::default() }
    }

    pub fn of_seeds(audit: Audit, count: u64, game: &Game, dealer: Option<Dealer>) -> Self {
        let dealt = dealer.map_or("boards".into(), |dealer| format!("{dealer} seeds"));
        let checked = format!("of {count} {dealt} proved winnable in {}", game_name(game));
        Self { audit, checked, ..Self::default() }
    }

    pub fn of_contradictions(faults: Vec<String>) -> Self {
        let checked = "deals were solved, since the file contradicts itself".to_owned();
        let mut audit = Audit::default();
        audit.faults = faults;
        Self { audit, checked, ..Self::default() }
    }

    pub fn show(&self, format: Report, file: &str) -> Result<Exit> {
        let Audit { deals, confirmed, tiers, faults, unsettled, warnings, .. } = &self.audit;
        warnings.iter().for_each(warn);
        let (exit, verdict, summary) = self.ending();
        match format {
            Report::Text => {
                let ending = format!("{verdict}: {summary}");
                say(faults.iter().chain(unsettled).chain([&ending]).join("\n"))?;
            }
            Report::Json => {
                let mut report = json!({
                    "ok": exit == Exit::Yes,
                    "deals": deals,
                    "confirmed": confirmed,
                    "faults": faults,
                    "unsettled": unsettled,
                    "tiers": tiers,
                    "warnings": warnings,
                    "notes": self.notes,
                    "summary": summary,
                });
                if let Some(opinion) = &self.opinion {
                    report["too_large"] = json!(opinion.too_large);
                }
                say(report)?;
            }
            Report::Markdown => {
                let [file, summary] = [file, &summary].map(markdown_text);
                let lists = [
                    ("Faults", faults),
                    ("Not settled", unsettled),
                    ("Warnings", warnings),
                    ("Notes", &self.notes),
                ];
                let lists = lists.map(|(heading, items)| markdown_list(heading, items)).concat();
                say(format!("### {verdict}: {file}\n\n{summary}{lists}"))?;
            }
        }
        Ok(exit)
    }

    /// The exit status, a word for it, and a sentence on what was checked.
    fn ending(&self) -> (Exit, &'static str, String) {
        let Audit { deals, confirmed, tiers, further_faults, .. } = self.audit;
        let (faults, open) = (self.audit.faults.len() as u64, self.audit.unsettled.len());
        let mut checked = format!("{confirmed} {}", self.checked);
        if tiers > 0 {
            checked += &format!(", and {} graded again", counted(tiers, "tier"));
        }
        checked.extend(self.scope.iter().map(|scope| format!(" ({scope})")));
        let mut failed = counted(faults + further_faults, "fault");
        if further_faults > 0 {
            failed += &format!(", of which {faults} are shown");
        }
        match &self.opinion {
            Some(opinion) if opinion.has_won => {
                let plea =
                    "Unless the manifest was edited, this is a bug in dealvet: please report it";
                (Exit::Bug, "Failed", format!("{failed}; {checked}. {plea}."))
            }
            _ if faults > 0 => (Exit::No, "Failed", format!("{failed}; {checked}.")),
            _ if open == 0 => (Exit::Yes, "OK", format!("{checked}.")),
            Some(_) => {
                let remedy = "Try a larger --prove-budget, with the --memory to hold it";
                (Exit::Unsettled, "Not settled", format!("{checked}. {remedy}."))
            }
            None => {
                let remedy = "try a larger --prove-budget";
                (Exit::Unsettled, "Not settled", format!("{open} of {deals}; {remedy}."))
            }
        }
    }
}

fn markdown_list(heading: &str, items: &[String]) -> String {
    let shown = items.iter().take(MOST_MARKDOWN_ITEMS).map(|item| markdown_text(item));
    let more = items.len().checked_sub(MOST_MARKDOWN_ITEMS).filter(|&more| more > 0);
    match shown.chain(more.map(|more| format!("and {more} more"))).join("\n- ") {
        lines if lines.is_empty() => lines,
        lines => format!("\n\n**{heading}**\n\n- {lines}"),
    }
}
