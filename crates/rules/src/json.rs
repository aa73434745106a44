//! What the readers of JSON files share.

use serde_json::Value;

/// Whether `text` has more keys than its `value`, since a parser keeps one of two that are the same.
pub fn repeats_a_key(text: &str, value: &Value) -> bool {
    colons(text) != colons(&value.to_string())
}

/// The colons outside strings, of which JSON has one for each key.
fn colons(json: &str) -> usize {
    let unescaped = json.replace("\\\\", "").replace("\\\"", "");
    unescaped.split('"').step_by(2).map(|outside| outside.matches(':').count()).sum()
}
