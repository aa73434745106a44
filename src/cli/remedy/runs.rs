//! Remedies for runs, their files and their memory.

use dealvet_jobs::io::files::TargetError;
use dealvet_jobs::merge::MergeError;
use dealvet_jobs::run::memory::{Ceiling, MemoryError};
use dealvet_jobs::vet::checkpoint::CheckpointError;
use dealvet_rules::error::Error;
use dealvet_solver::OutOfMemory;
use itertools::Itertools;

const START_AGAIN: &str = "--force without --resume to start again";

pub(super) fn advise(failure: &Error) -> Option<String> {
    let is_read_only = matches!(failure.cause(), Some(TargetError::ReadOnly(_)));
    let merge = matches!(failure.cause(), Some(MergeError::Unjoinable));
    is_read_only
        .then(|| "pass --force to replace it".to_owned())
        .or_else(|| failure.cause().and_then(for_checkpoint))
        .or_else(|| failure.cause().map(for_room))
        .or_else(|| failure.cause().map(|search| or_search_less("free some memory", Some(search))))
        .or_else(|| merge.then(|| "split one run with --shard".to_owned()))
}

fn for_checkpoint(error: &CheckpointError) -> Option<String> {
    use CheckpointError::*;
    Some(match error {
        InTheWay(_) => format!("move it, or pass {START_AGAIN}"),
        Unfinished(_) => "pass --resume to go on with it, or --force to start again".to_owned(),
        DamagedHeading(_) | Misdealt(_) => format!("pass {START_AGAIN}"),
        OtherRun { .. } => format!("use the same, or pass {START_AGAIN}"),
        OtherCards(_) => format!("put the shuffle back as it was, or pass {START_AGAIN}"),
        LostDetails { .. } => format!("pass the same --details, or {START_AGAIN}"),
        PipedBoards => "save them to a file, or leave out --resume".to_owned(),
        PipedOutput => "give --out and --details files, or leave out --resume".to_owned(),
        Newer { .. } => return None,
    })
}

fn for_room(error: &MemoryError) -> String {
    match error {
        MemoryError::TooSmall { needed, ceiling, search, .. } => {
            let more_room = match ceiling {
                Ceiling::Allowance => &format!("pass --memory {needed}M"),
                Ceiling::Group => "give the container or job more memory",
                Ceiling::AddressSpace => "raise `ulimit -v` or `ulimit -d`",
            };
            or_search_less(more_room, search.as_ref())
        }
        MemoryError::NoThreads { .. } => "lower --jobs".to_owned(),
    }
}

fn or_search_less(more_room: &str, search: Option<&OutOfMemory>) -> String {
    let budgets = search.into_iter().flat_map(|search| {
        let flags = ["--budget", "--prove-budget", "--short-budget"];
        flags.into_iter().zip([search.budget, search.prove_budget, search.short_budget])
    });
    match budgets.filter_map(|(flag, budget)| Some(format!("{flag} {}", budget?))).join(" ") {
        flags if flags.is_empty() => more_room.to_owned(),
        flags => format!("{more_room}, or start again with {flags}, which fits"),
    }
}
