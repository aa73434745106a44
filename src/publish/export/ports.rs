//! The code that follows a module's data, joined from the files in `ports/`.

use dealvet_rules::Dealer;
use itertools::Itertools;

use super::{Export, Format};

/// One piece of code, in JavaScript and in Python.
macro_rules! port {
    ($name:literal) => {
        [
            include_str!(concat!("ports/", $name, ".js")),
            include_str!(concat!("ports/", $name, ".py")),
        ]
    };
}

/// What a Python module needs above its data.
pub(super) const PYTHON_IMPORTS: &str = include_str!("ports/imports.py");

pub(super) fn code(export: &Export) -> String {
    let dealer = export.source.dealer();
    let mut ports = match dealer {
        Some(Dealer::Pcg) => vec![port!("pcg"), port!("deal")],
        Some(Dealer::Microsoft | Dealer::PysolfcMs) => vec![port!("microsoft"), port!("deal")],
        Some(Dealer::Pysolfc) => vec![port!("microsoft"), port!("pysolfc"), port!("deal")],
        _ if export.holds_boards() => vec![port!("boards")],
        _ => Vec::new(),
    };
    ports.extend(export.takes_seeds().then_some(port!("seed")));
    ports.extend(export.is_dated().then_some(port!("calendar")));
    let blocklist = if export.has_ranges() { port!("blocklist") } else { port!("text-blocklist") };
    ports.extend(export.options.blocklist.then_some(blocklist));
    let shuffler = dealer.iter().join("").replace("pysolfc-ms", "microsoft");
    let script = || ports.iter().map(|[js, _]| js).join("\n").replace("SHUFFLER", &shuffler);
    match export.options.format {
        Format::Py => {
            ports.iter().map(|[_, py]| py).join("\n\n").replace("SHUFFLER", &format!("_{shuffler}"))
        }
        Format::Ts => typed(&script()),
        _ => script(),
    }
}

/// Turns each `/** @type {T} */ name` into `name: T`, which is all that TypeScript needs.
fn typed(script: &str) -> String {
    let mut pieces = script.split("/** @type {");
    let mut source = pieces.next().unwrap_or_default().to_owned();
    for (kind, rest) in pieces.filter_map(|piece| piece.split_once("} */ ")) {
        let declared = rest.strip_prefix("const ").unwrap_or(rest);
        let after = declared.trim_start_matches(char::is_alphanumeric);
        source += &format!("{}: {kind}{after}", &rest[..rest.len() - after.len()]);
    }
    source
}
