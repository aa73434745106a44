//! Draws the proved share against positions, as SVG.

use itertools::Itertools;

use super::{escape_markup, percent};
use crate::lab::trial::Trial;

/// The plot's edges. Labels take the room to its right.
const LEFT: f64 = 64.0;
const RIGHT: f64 = 600.0;
const TOP: f64 = 52.0;
const BOTTOM: f64 = 352.0;
const LABEL_HEIGHT: f64 = 17.0;
const LABEL_CHARACTER_WIDTH: f64 = 8.0;
/// Okabe and Ito's colours, darkened or lightened so that text in them is legible on each ground.
const COLOURS: [(&str, &str); 6] = [
    ("#0067a3", "#56b4e9"),
    ("#b84f00", "#f0a030"),
    ("#007a58", "#3cc79c"),
    ("#a8467d", "#e39ac3"),
    ("#6b6400", "#e0d55a"),
    ("#57606a", "#b1bac4"),
];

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
    parts.push(format!(r#"<text x="{middle}" y="{foot}" text-anchor="middle">Positions per deal (log scale)</text>"#));
    parts.push(format!(r#"<text transform="translate(16 {}) rotate(-90)" text-anchor="middle">Deals proved</text>"#, y(0.5)));

    // From the highest line down, so that each label can keep clear of the one above.
    let (mut label_y, mut longest) = (f64::MIN, 0);
    for (index, (name, trial)) in
        lines.iter().enumerate().sorted_by_key(|(_, (_, trial))| trial.stats().unproved)
    {
        let steps = trial
            .curve()
            .into_iter()
            .map(|(positions, share)| format!("H{:.0}V{:.0}", x(positions), y(share)));
        let (stats, colour, end) = (trial.stats(), index % COLOURS.len(), x(trial.budget));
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
    let [light, dark] = [false, true].map(|dark| {
        let rule = |(index, colours): (usize, &(&str, &str))| {
            let colour = if dark { colours.1 } else { colours.0 };
            format!(".c{index} path{{stroke:{colour}}}.c{index} text{{fill:{colour}}}")
        };
        COLOURS.iter().enumerate().map(rule).join("")
    });
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img">
<!-- Drawn by dealvet. -->
<title>{}</title>
<style>
rect{{fill:#fff}}path{{fill:none}}text{{font:13px system-ui,sans-serif;fill:#57606a}}.grid{{stroke:#dde1e6}}
.title{{font-size:15px;font-weight:600;fill:#1f2328}}.series path{{stroke-width:2.2;stroke-linejoin:round}}.series text{{font-weight:600}}
{light}
@media (prefers-color-scheme:dark){{rect{{fill:#0d1117}}text{{fill:#9da7b3}}.grid{{stroke:#2b313a}}.title{{fill:#e6edf3}}{dark}}}
</style>
<rect width="100%" height="100%" rx="8"/>
{}
</svg>
"#,
        escape_markup(title),
        parts.join("\n")
    )
}
