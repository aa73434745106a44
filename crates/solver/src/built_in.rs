//! Puts the built-in strategies' files into the program.

/// The text of a file in the caller's `strategies/`. Its white space is left out, since every
/// engine carries it.
macro_rules! ladder {
    ($name:literal) => {{
        const TEXT: &[u8] = include_bytes!(concat!("strategies/", $name, ".json"));
        const SQUEEZED: [u8; $crate::built_in::squeeze(TEXT, &mut [0; TEXT.len()])] = {
            let mut squeezed = [0; _];
            $crate::built_in::squeeze(TEXT, &mut squeezed);
            squeezed
        };
        const {
            let Ok(text) = str::from_utf8(&SQUEEZED) else { panic!("it is JSON") };
            text
        }
    }};
}
pub(crate) use ladder;

/// Copies all of `text` but its white space, and says how much that is.
pub(crate) const fn squeeze(mut text: &[u8], into: &mut [u8]) -> usize {
    let mut length = 0;
    while let [byte, rest @ ..] = text {
        if *byte > b' ' {
            into[length] = *byte;
            length += 1;
        }
        text = rest;
    }
    length
}
