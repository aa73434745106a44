//! Remedies for seed lists, manifests and audits.

use dealvet_import::seed_list::{Flaw, ListError, SpellingError};
use dealvet_jobs::formats::details::DetailsError;
use dealvet_jobs::formats::export::ExportFileError;
use dealvet_jobs::formats::manifest::ManifestError;
use dealvet_jobs::origin::Mismatch;
use dealvet_jobs::run::BoardsError;
use dealvet_jobs::seed_file::SeedFileError;
use dealvet_rules::error::Error;

pub(super) fn advise(failure: &Error) -> Option<String> {
    if let Some(mismatch) = failure.cause() {
        return Some(for_mismatch(mismatch));
    }
    let flaw = failure.cause::<ListError>().map(|error| &error.flaw);
    let remedy = if let Some(error) = failure.cause() {
        match error {
            ManifestError::Json(_) => "`dealvet vet` writes one",
            ManifestError::Format => return None,
            _ => "run `dealvet vet` again",
        }
    } else if let Some(error) = failure.cause() {
        match error {
            BoardsError::Needless(_) => {
                "if your game deals those boards, `dealvet vet --boards FILE` makes a manifest of them"
            }
            BoardsError::ShardOfPipe => return None,
            BoardsError::CommandNeeded => "pass it as --deal-with COMMAND",
            BoardsError::Changed => {
                "pass the same --boards FILE or --deal-with COMMAND or, if your shuffle has \
                 changed, run `dealvet vet` again"
            }
            _ => "pass the same --boards FILE",
        }
    } else if failure.cause::<ExportFileError>().is_some() {
        "run `dealvet export` again"
    } else if matches!(failure.cause(), Some(SeedFileError::BoardIds))
        || matches!(flaw, Some(Flaw::Boards))
    {
        "boards go in --boards FILE, or come from --deal-with COMMAND"
    } else if let Some(Flaw::Unclear(_) | Flaw::NoSuchGroup(..)) = flaw {
        "say which holds the seeds with --pick NAME"
    } else if let Some(SpellingError::OtherDealer(..)) = failure.cause() {
        "pass --dealer microsoft or --dealer pysolfc"
    } else {
        failure.cause::<DetailsError>().map(|_| "`dealvet vet --details FILE` writes those")?
    };
    Some(remedy.to_owned())
}

fn for_mismatch(mismatch: &Mismatch) -> String {
    match mismatch {
        Mismatch::Game(..) => "give --game and its rules as the file has them".to_owned(),
        Mismatch::Name { preset, .. } => {
            let game = preset.unwrap_or("FILE, with a game file of that name");
            format!("pass --game {game}, or correct the file")
        }
        Mismatch::Rule { rule, value, .. } => match &**value {
            "on" => format!("pass --{}, or correct the file", rule.word),
            "off" => format!("leave out --{}, or correct the file", rule.word),
            "kings-only" => format!("pass --{} king, or correct the file", rule.word),
            value => format!("pass --{} {value}, or correct the file", rule.word),
        },
    }
}
