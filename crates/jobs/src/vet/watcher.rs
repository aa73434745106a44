//! How a run tells its caller of each deal, and of its progress.

use dealvet_rules::error::Result;

use super::Progress;
use crate::formats::checkpoint::Finished;

/// Follows a run, and can end it with an error.
pub trait Watcher {
    /// Sees the digest that the boards of an earlier, unfinished run have now.
    fn check_earlier(&mut self, _digest: u128) -> Result<()> {
        Ok(())
    }

    /// Sees each deal in order, with the digest of the boards so far.
    fn count(&mut self, _result: &Finished, _digest: u128) -> Result<()> {
        Ok(())
    }

    /// Whether it can save results for a later run, which is what lets this one pass over a deal.
    fn can_keep_ahead(&self) -> bool {
        false
    }

    /// Takes the place of `count` once a deal has been passed over.
    fn keep_ahead(&mut self, _result: Finished) -> Result<()> {
        Ok(())
    }

    /// Is called at the start, several times a second, and never from a worker.
    fn tick(&mut self, progress: Progress) -> Result<()>;
}
