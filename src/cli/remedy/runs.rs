//! Remedies for runs, their files and their memory.

use crate::failure::Failure;
use crate::io::files::TargetError;

pub(super) fn advise(failure: &Failure) -> Option<String> {
    let remedy = match failure.cause()? {
        TargetError::ReadOnly(_) => "pass --force to replace it",
        TargetError::OtherKind { .. } | TargetError::Foreign(_) => {
            "choose another name, or pass --force"
        }
        _ => return None,
    };
    Some(remedy.to_owned())
}
