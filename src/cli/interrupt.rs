//! Ctrl-C, SIGTERM and hangups.
//!
//! The process saves its work and then dies of the signal. A shell takes an exit status to mean
//! that the signal was dealt with, and would go on with its loop.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, mpsc};
use std::thread;
use std::time::Duration;

use dealvet_jobs::io::draft;
use dealvet_jobs::run::command;
use dealvet_rules::error::{Error, Result};

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// Long enough to save a checkpoint. A worker that is waiting on a pipe is not waited for.
const GRACE: Duration = Duration::from_secs(3);

static HAS_WORK_TO_SAVE: AtomicBool = AtomicBool::new(false);
/// The signal's number, or 0.
static HEARD: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// If this fails a signal just ends the process, which the files are safe against too.
pub(super) fn listen() {
    let (ready, is_ready) = mpsc::channel::<()>();
    let _ = thread::Builder::new().spawn(move || {
        for signal in system::signals() {
            let _ = signal_hook::flag::register_usize(signal, HEARD.clone(), signal as usize);
        }
        drop(ready);
        while !was_heard() {
            thread::sleep(BETWEEN_LOOKS);
        }
        command::stop_all();
        if HAS_WORK_TO_SAVE.load(SeqCst) {
            thread::sleep(GRACE);
        }
        die_if_heard();
    });
    // Waiting also lets a run count this thread's memory when it plans its own.
    let _ = is_ready.recv();
}

/// Promises to call [`check`] often, and to end the run when that fails.
pub(super) fn take_over() {
    HAS_WORK_TO_SAVE.store(true, SeqCst);
}

pub(super) fn check() -> Result<()> {
    if was_heard() { Err(Error::Interrupted) } else { Ok(()) }
}

fn was_heard() -> bool {
    HEARD.load(SeqCst) != 0
}

pub(super) fn die_if_heard() {
    if let signal @ 1.. = HEARD.load(SeqCst) as c_int {
        command::stop_all();
        let _no_more_drafts = draft::discard_all();
        // A container's first process cannot die of its own signal, and on Windows none can.
        if cfg!(unix) && std::process::id() != 1 {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        std::process::exit(128 + signal)
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod system {
    use std::ffi::c_int;

    /// Not those that the process was started to ignore, as by `nohup` or a script's `&`.
    pub fn signals() -> impl Iterator<Item = c_int> {
        [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].into_iter().filter(|&signal| {
            // SAFETY: zeroes are a valid `sigaction`, and with no new one this only reads the old.
            unsafe {
                let mut old: libc::sigaction = std::mem::zeroed();
                libc::sigaction(signal, std::ptr::null(), &mut old);
                old.sa_sigaction != libc::SIG_IGN
            }
        })
    }
}

#[cfg(not(unix))]
mod system {
    use std::ffi::c_int;

    use signal_hook::consts::{SIGINT, SIGTERM};

    pub fn signals() -> [c_int; 2] {
        [SIGINT, SIGTERM]
    }
}
