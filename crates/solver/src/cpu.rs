//! Runs hot code with the best instructions that this processor has.
//!
//! There is one copy of the source, all of it integer code, compiled once for each path. So every
//! path gives the same answers, and the tests check each against `Plain`.
#![allow(unsafe_code)]

use std::sync::OnceLock;

/// The `LANES` of each path. The widest is AVX-512.
pub(crate) const BASELINE_LANES: usize = 1;
#[cfg(target_arch = "x86_64")]
pub(crate) const AVX2_LANES: usize = 4;
pub(crate) const MOST_LANES: usize = 8;

/// Code to compile for each path. Mark `run`, and all that it calls, `#[inline(always)]`.
/// WebAssembly has one path and minds its size, so the largest are spared that there.
pub(crate) trait HotCode {
    type Output;

    /// `LANES` is how many 64-bit sets the path handles well at once.
    fn run<const LANES: usize>(self) -> Self::Output;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
enum Path {
    Plain,
    Avx2,
    Avx512,
}

/// The best path that the processor has and that `DEALVET_CPU` (`plain` or `avx2`) allows.
fn best_path() -> Path {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
        let avx512 = has!("avx512f") && has!("avx512vl") && has!("avx512dq") && has!("avx512bw");
        let avx512 = avx512 && has!("avx512cd") && has!("avx512vpopcntdq");
        match std::env::var("DEALVET_CPU").as_deref() {
            Ok("plain") => {}
            Ok("avx2") if avx2 => return Path::Avx2,
            _ if avx2 => return if avx512 { Path::Avx512 } else { Path::Avx2 },
            _ => {}
        }
    }
    Path::Plain
}

#[cfg(test)]
thread_local! {
    static WIDEST_UNDER_TEST: std::cell::Cell<Path> = const { std::cell::Cell::new(Path::Avx512) };
}

/// What `work` gives on each path, from the plain one up, or on the best that there is below it.
#[cfg(test)]
pub(crate) fn on_each_path<T>(mut work: impl FnMut() -> T) -> [T; 3] {
    [Path::Plain, Path::Avx2, Path::Avx512].map(|path| {
        WIDEST_UNDER_TEST.set(path);
        work()
    })
}

pub(crate) fn run<H: HotCode>(code: H) -> H::Output {
    static PATH: OnceLock<Path> = OnceLock::new();
    let path = *PATH.get_or_init(best_path);
    #[cfg(test)]
    let path = path.min(WIDEST_UNDER_TEST.get());
    match path {
        // SAFETY: `best_path` gives this path or a wider one only if it detected every feature
        // that this one enables.
        #[cfg(target_arch = "x86_64")]
        Path::Avx512 => unsafe { run_avx512(code) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Path::Avx2 => unsafe { run_avx2(code) },
        _ => code.run::<BASELINE_LANES>(),
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn run_avx2<H: HotCode>(code: H) -> H::Output {
    code.run::<AVX2_LANES>()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[target_feature(enable = "avx512f,avx512vl,avx512dq,avx512bw,avx512cd,avx512vpopcntdq")]
fn run_avx512<H: HotCode>(code: H) -> H::Output {
    code.run::<MOST_LANES>()
}
