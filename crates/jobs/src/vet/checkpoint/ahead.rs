//! The results that a checkpoint holds from beyond a deal that was set aside.

use std::io::{self, BufReader, Seek, Write};

use dealvet_rules::error::{Error, Result};
use itertools::Itertools;
use tempfile::SpooledTempFile;

use crate::formats::checkpoint::Finished;

/// They may be most of a long run, so they wait on disk for their turn.
pub struct Ahead {
    spool: SpooledTempFile,
    /// The place after that of the last.
    pub(super) end: u64,
}

impl Default for Ahead {
    fn default() -> Self {
        Self { spool: SpooledTempFile::new(1 << 20), end: 0 }
    }
}

impl Ahead {
    pub(super) fn extend(&mut self, results: &[Finished]) -> Result<()> {
        let Some(last) = results.last() else { return Ok(()) };
        self.end = last.place + 1;
        let batch = serde_json::to_vec(results).map_err(io::Error::from);
        batch.and_then(|batch| self.spool.write_all(&batch)).map_err(failed())
    }

    /// For a walk through the places in order: the result of each, if it is here.
    pub(crate) fn into_lookup(mut self) -> Result<impl FnMut(u64) -> Option<Finished> + Send> {
        self.spool.rewind().map_err(failed())?;
        let batches = serde_json::Deserializer::from_reader(BufReader::new(self.spool));
        // Any that cannot be read back are vetted again.
        let mut results =
            batches.into_iter::<Vec<Finished>>().map_while(Result::ok).flatten().peekable();
        Ok(move |place| {
            let passed = results.peeking_take_while(|result| result.place <= place);
            passed.last().filter(|result| result.place == place)
        })
    }
}

fn failed() -> impl FnOnce(io::Error) -> Error {
    Error::io("use a temporary file")
}
