//! Times every command and every engine request, on a small and a large input, by each way of
//! calling it. It takes about two minutes, and needs Node.js, Python and GNU `time`:
//!
//! ```sh
//! sh crates/engine/build.sh && cargo bench --bench everything
//! ```
//!
//! Add `-- WORD` for only the requests that have that word, and no commands. `ENGINE` names another
//! folder than `target/engine`.

mod commands;
mod requests;

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const DEALVET: &str = env!("CARGO_BIN_EXE_dealvet");
/// Each figure is the median of as many runs as start within this time.
const PATIENCE: Duration = Duration::from_millis(300);

fn main() -> Result<()> {
    let word = std::env::args().skip(1).find(|word| word != "--bench");
    let engine = std::env::var_os("ENGINE").map_or_else(|| project("target/engine"), PathBuf::from);
    let engine = engine.canonicalize().map_err(|_| "run `sh crates/engine/build.sh` first")?;
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    requests::print_table(&engine, word.as_deref().unwrap_or_default())?;
    if word.is_none() { commands::print_table(&engine) } else { Ok(()) }
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// What a shell command prints. In it, `$DEALVET` is the program, and `$PROJECT` the clone.
fn shell(line: &str) -> Result<String> {
    let mut command = Command::new("sh");
    command.args(["-ec", line]).env("DEALVET", DEALVET).env("PROJECT", project(""));
    output(&mut command)
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|error| format!("cannot run {command:?}: {error}"))?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{command:?} failed: {said}").into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn median_seconds<T>(mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    let (began, mut times) = (Instant::now(), Vec::new());
    while began.elapsed() < PATIENCE {
        let started = Instant::now();
        black_box(work()?);
        times.push(started.elapsed());
    }
    times.sort();
    Ok(times[times.len() / 2].as_secs_f64())
}

/// A time for a table, which has a dash where there is no such way to call.
fn cell(seconds: Option<f64>) -> String {
    match seconds {
        None => "–".to_owned(),
        Some(seconds @ ..1e-3) => format!("{:.1} µs", seconds * 1e6),
        Some(seconds @ ..1.0) => format!("{:.1} ms", seconds * 1e3),
        Some(seconds) => format!("{seconds:.2} s"),
    }
}
