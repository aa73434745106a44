//! Draws the proved share against positions, as SVG.

use itertools::Itertools;

use super::{escape_markup, percent};
use crate::jobs::compare::trial::Trial;

/// The plot's edges. Labels take the room to its right.
const LEFT: f64 = 64.0;
const RIGHT: f64 = 600.0;
const TOP: f64 = 52.0;
const BOTTOM: f64 = 352.0;
const LABEL_HEIGHT: f64 = 17.0;
const LABEL_CHARACTER_WIDTH: f64 = 8.0;
/// How many colours `chart.css` has for lines.
const COLOURS: usize = 6;

pub(crate) fn draw(title: &str, lines: &[(String, &Trial)]) -> String {
    let widest = lines.iter().map(|(_, trial)| trial.budget).max().unwrap_or(1).max(10);
    let x = |positions: u64| {
        LEFT + (RIGHT - LEFT) * (positions.max(1) as f64).ln() / (widest as f64).ln()
    };
    let y = |share: f64| BOTTOM - (BOTTOM - TOP) * share;
    let mut parts =
        vec![format!(r#"<text class="title" x="{LEFT}" y="28">{}</text>"#, escape_markup(title))];
    for quarter in 0..=4 {
        let (y, label) = (y(f64::from(quarter) / 4.0), quarter * 25);
        parts.push(format!(r#"<path class="grid" d="M{LEFT} {y}H{RIGHT}"/>"#));
        parts.push(format!(
            r#"<text x="{}" y="{}" text-anchor="end">{label}%</text>"#,
            LEFT - 8.0,
            y + 4.0
        ));
    }
    for power in 0..=widest.ilog10() {
        let (x, label) = (
            x(10_u64.pow(power)),
            format!("{}{}", 10_u64.pow(power % 3), ["", "k", "M", "B"][power as usize / 3]),
        );
        parts.push(format!(r#"<path class="grid" d="M{x:.1} {TOP}V{BOTTOM}"/>"#));
        parts.push(format!(
            r#"<text x="{x:.1}" y="{}" text-anchor="middle">{label}</text>"#,
            BOTTOM + 20.0
        ));
    }
    let (middle, foot) = ((LEFT + RIGHT) / 2.0, BOTTOM + 42.0);
    for (place, name) in [
        (format!("translate({middle} {foot})"), "Positions per deal (log scale)"),
        (format!("translate(16 {}) rotate(-90)", y(0.5)), "Deals proved"),
    ] {
        parts.push(format!(r#"<text transform="{place}" text-anchor="middle">{name}</text>"#));
    }

    // From the highest line down, so that each label can keep clear of the one above.
    let (mut label_y, mut longest) = (f64::MIN, 0);
    for (index, (name, trial)) in
        lines.iter().enumerate().sorted_by_key(|(_, (_, trial))| trial.stats().unproved)
    {
        let steps = trial
            .curve()
            .into_iter()
            .map(|(positions, share)| format!("H{:.0}V{:.0}", x(positions), y(share)));
        let (stats, colour, end) = (trial.stats(), index % COLOURS, x(trial.budget));
        let label = format!("{name} {}", percent(stats.proved, stats.deals));
        label_y = y(stats.proved_percent() / 100.0).max(label_y + LABEL_HEIGHT);
        longest = longest.max(label.chars().count());
        parts.push(format!(
            r#"<g class="series c{colour}"><path d="M{LEFT} {BOTTOM}{}H{end:.0}"/>"#,
            steps.dedup().join("")
        ));
        parts.push(format!(
            r#"<text x="{}" y="{:.0}">{}</text></g>"#,
            RIGHT + 10.0,
            label_y + 4.0,
            escape_markup(&label)
        ));
    }
    let (width, height) =
        (RIGHT + 24.0 + LABEL_CHARACTER_WIDTH * longest as f64, foot.max(label_y).ceil() + 16.0);
    let style = include_str!("chart.css");
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" role="img"
 viewBox="0 0 {width} {height}" width="{width}" height="{height}">
<!-- Drawn by dealvet. -->
<title>{}</title>
<style>
{style}</style>
<rect width="100%" height="100%" rx="8"/>
{}
</svg>
"#,
        escape_markup(title),
        parts.join("\n")
    )
}
