//! One run of a command. Each pipe has a thread of its own, so that none can block another.

use std::io::{Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};
use std::thread;
use std::time::{Duration, Instant};

use dealvet_import::board_line::LONGEST_LINE;
use dealvet_rules::error::{Error, Result};
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::io::text::{self, Lines};

const BETWEEN_LOOKS: Duration = Duration::from_millis(2);
const LAST_WORDS_BYTES: usize = 2_000;

static IS_STOPPED: AtomicBool = AtomicBool::new(false);
/// Each process holds this for reading until it is gone.
static RUNNING: RwLock<()> = RwLock::new(());

/// Ends every command, now and from now on. They are in groups of their own, which Ctrl-C misses.
pub fn stop_all() {
    IS_STOPPED.store(true, SeqCst);
    drop(RUNNING.write());
}

/// When it is dropped it is killed, with all that it started.
pub(super) struct Process {
    child: Box<dyn ChildWrapper>,
    lines: Receiver<Result<Vec<u8>>>,
    last_words: Receiver<Vec<u8>>,
    patience: Duration,
    _running: RwLockReadGuard<'static, ()>,
}

impl Process {
    pub fn start(line: &str, input: String, patience: Duration) -> Result<Self> {
        let _running = RUNNING.read().unwrap_or_else(PoisonError::into_inner);
        if IS_STOPPED.load(SeqCst) {
            return Err(Error::Interrupted);
        }
        let mut shell = shell(line);
        shell.command_mut().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let failed = || Error::io("start the dealing command");
        let mut child = shell.spawn().map_err(failed())?;
        let mut stdin = child.stdin().take().expect("piped");
        let stdout = child.stdout().take().expect("piped");
        let stderr = child.stderr().take().expect("piped");
        let ((line_sender, lines), (words_sender, last_words)) =
            (mpsc::sync_channel(256), mpsc::channel());
        let process = Self { child, lines, last_words, patience, _running };
        let tasks: [Box<dyn FnOnce() + Send>; 3] = [
            // A command that stops reading is judged by what it prints.
            Box::new(move || drop(stdin.write_all(input.as_bytes()))),
            Box::new(move || {
                let lines = text::decoded(stdout).map(|reader| Lines::new(reader, LONGEST_LINE));
                let mut lines = lines.into_iter().flatten().map(|line| Ok(line?.1));
                drop(lines.try_for_each(|line| line_sender.send(line)));
            }),
            Box::new(move || drop(words_sender.send(tail(stderr)))),
        ];
        for task in tasks {
            thread::Builder::new().spawn(task).map_err(failed())?;
        }
        Ok(process)
    }

    /// The next line, or `Some(None)` at the end of its output. None if that is too long coming.
    pub fn next_line(&mut self) -> Option<Option<Result<Vec<u8>>>> {
        self.wait_for(|process| match process.lines.recv_timeout(BETWEEN_LOOKS) {
            Err(RecvTimeoutError::Timeout) => None,
            line => Some(line.ok()),
        })
    }

    /// How it ended, unless that is too long coming.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.wait_for(|process| {
            thread::sleep(BETWEEN_LOOKS);
            process.child.try_wait().ok()?
        })
    }

    fn wait_for<T>(&mut self, mut look: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        let started = Instant::now();
        while !IS_STOPPED.load(SeqCst) {
            // The last look comes after the deadline, in case the machine has slept.
            let is_late = started.elapsed() > self.patience;
            let seen = look(self);
            if seen.is_some() || is_late {
                return seen;
            }
        }
        None
    }

    /// Ends it, and gives the end of its standard error. None if [`stop_all`] is what ended it.
    pub fn last_words(mut self) -> Option<String> {
        drop(self.child.start_kill());
        let words = self.last_words.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
        let words = String::from_utf8_lossy(words.trim_ascii()).replace("\r\n", "\n");
        (!IS_STOPPED.load(SeqCst)).then_some(words)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // This fails if all of it has ended already.
        drop(self.child.kill());
    }
}

fn tail(mut stream: impl Read) -> Vec<u8> {
    let (mut tail, mut more) = (Vec::new(), [0; 8192]);
    while let Ok(length @ 1..) = stream.read(&mut more) {
        tail.extend(&more[..length]);
        tail.drain(..tail.len().saturating_sub(LAST_WORDS_BYTES));
    }
    tail
}

#[cfg(unix)]
fn shell(line: &str) -> CommandWrap {
    let mut shell = CommandWrap::with_new("sh", |sh: &mut Command| _ = sh.args(["-c", line]));
    shell.wrap(process_wrap::std::ProcessGroup::leader());
    shell
}

#[cfg(windows)]
fn shell(line: &str) -> CommandWrap {
    use std::os::windows::process::CommandExt;
    // With /s, cmd drops these outer quotes and leaves the user's own alone.
    let words = format!("/d /s /c \"{line}\"");
    let mut shell = CommandWrap::with_new("cmd", |cmd: &mut Command| _ = cmd.raw_arg(&words));
    shell.wrap(process_wrap::std::JobObject);
    shell
}
