//! Ctrl-C and SIGTERM.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use super::Exit;

/// Long enough to save a checkpoint. A worker that is waiting on a pipe is not waited for.
const GRACE: Duration = Duration::from_secs(3);

static HAS_WORK_TO_SAVE: AtomicBool = AtomicBool::new(false);
static HEARD: AtomicBool = AtomicBool::new(false);

pub(super) fn listen() {
    // With no handler a signal just ends the process, which the files are safe against too.
    let _ = ctrlc::set_handler(|| {
        HEARD.store(true, SeqCst);
        if HAS_WORK_TO_SAVE.load(SeqCst) {
            std::thread::sleep(GRACE);
        }
        crate::io::draft::discard_all_and_exit(Exit::Interrupted as i32);
    });
}

/// Promises to ask [`was_heard`] often, and to end the run when it is.
pub(super) fn take_over() {
    HAS_WORK_TO_SAVE.store(true, SeqCst);
}

pub(super) fn was_heard() -> bool {
    HEARD.load(SeqCst)
}
