//! An empty folder to run commands in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every child process starts here. It hears signals even if the tests were started to ignore
/// them, as a script's `&` does, and it ends by itself if its test never ends it.
pub fn program(name: &str) -> Command {
    let mut command = Command::new(name);
    #[cfg(unix)]
    #[allow(unsafe_code)]
    // SAFETY: these are bare system calls, which take no lock and allocate nothing.
    unsafe {
        use libc::{SIGALRM, SIGHUP, SIGINT, SIGTERM, SIGXCPU, SIGXFSZ};
        const SECONDS: u32 = 600;
        const FILE_BYTES: u32 = 500_000_000;
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            for signal in [SIGINT, SIGTERM, SIGHUP, SIGALRM, SIGXCPU, SIGXFSZ] {
                libc::signal(signal, libc::SIG_DFL);
            }
            libc::alarm(SECONDS);
            // A script's own children inherit these, though not the alarm.
            for (limit, most) in [(libc::RLIMIT_CPU, SECONDS), (libc::RLIMIT_FSIZE, FILE_BYTES)] {
                libc::setrlimit(
                    limit,
                    &libc::rlimit { rlim_cur: most.into(), rlim_max: most.into() },
                );
            }
            Ok(())
        });
    }
    command
}

pub struct Sandbox(tempfile::TempDir);

pub struct Ran {
    line: String,
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `line` is the arguments, with spaces between.
    pub fn command(&self, line: &str) -> Command {
        let mut command = program(env!("CARGO_BIN_EXE_dealvet"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn pipe(&self, input: &str, line: &str) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        // It may refuse before it has read all of it.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        Ran::new(line, child.wait_with_output().unwrap())
    }

    /// A shell script, with `dealvet` on its path.
    #[cfg(unix)]
    pub fn script(&self, script: &str) -> Command {
        let folder = Path::new(env!("CARGO_BIN_EXE_dealvet")).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let mut shell = program("sh");
        shell.args(["-c", script]).env("PATH", path).current_dir(self.0.path());
        shell
    }

    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        Ran::new(script, self.script(script).output().unwrap())
    }

    pub fn run(&self, line: &str) -> Ran {
        self.pipe("", line)
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Ran {
        self.run(line).exits(0)
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        self.run(line).exits(2).says(cause);
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Replaces the first `old` in a file, which must have one.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, text.replacen(old, new, 1));
    }

    pub fn copy(&self, from_project: &str, name: &str) {
        self.write(name, fs::read(project(from_project)).unwrap());
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn lines(&self, name: &str) -> Vec<Value> {
        self.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn files(&self) -> Vec<String> {
        let names = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().file_name());
        let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Asserts that two runs wrote the same `NAME.json` and `NAME.jsonl`.
    #[track_caller]
    pub fn assert_same_run(&self, one: &str, other: &str) {
        for extension in ["json", "jsonl"] {
            let [one, other] = [one, other].map(|name| format!("{name}.{extension}"));
            assert!(self.read(&one) == self.read(&other), "{one} and {other} differ");
        }
    }

    /// Runs `vet` into `NAME.json` and `NAME.jsonl`, and gives the manifest.
    #[track_caller]
    pub fn vet(&self, name: &str, flags: &str) -> Value {
        self.ok(&format!("vet {flags} --out {name}.json --details {name}.jsonl"));
        self.json(&format!("{name}.json"))
    }
}

impl Ran {
    pub fn new(line: &str, output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { line: line.to_owned(), code: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{:.2000}{}", self.line, self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert!(said.contains(words), "{} did not say {words:?}:\n{said:.2000}", self.line);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
