//! Results laid out for people and for their scripts.

pub(crate) mod chart;
pub(crate) mod table;
pub(crate) mod trials;

/// A share as a percentage. It is cut short, not rounded, so that only all is 100%.
pub(crate) fn percent(part: u64, whole: u64) -> String {
    let places = whole.max(1).ilog10().clamp(2, 7) - 1;
    let scale = 10_u128.pow(places);
    format!(
        "{}%",
        (u128::from(part) * 100 * scale / u128::from(whole.max(1))) as f64 / scale as f64
    )
}

pub(crate) fn duration(seconds: f64) -> String {
    match seconds {
        ..0.1 => format!("{seconds:.3} s"),
        ..100.0 => format!("{seconds:.2} s"),
        ..6_000.0 => format!("{:.1} min", seconds / 60.0),
        _ => format!("{:.1} h", seconds / 3_600.0),
    }
}

/// "1 cell", "4 cells".
pub(crate) fn counted(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// A CSV field that a spreadsheet will not run as a formula.
pub(crate) fn inert(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

/// Text that stays text in HTML, SVG and Markdown's inline HTML.
pub(crate) fn escape_markup(text: &str) -> String {
    let text = text.replace(char::is_control, " ").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// JSON that is also safe in a script, in a page or a module.
pub(crate) fn script_json(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(value).unwrap_or_default();
    json.replace('<', "\\u003c").replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029")
}
