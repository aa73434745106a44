//! Wording that messages share.

/// The start of a user's text, in quotes, fit for a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The name that `given` is most likely a misspelling of.
pub fn nearest<'a>(given: &str, names: impl IntoIterator<Item = &'a str>) -> &'a str {
    let given: String = given.to_ascii_lowercase().chars().take(40).collect();
    names.into_iter().min_by_key(|name| strsim::damerau_levenshtein(&given, name)).unwrap_or("")
}
