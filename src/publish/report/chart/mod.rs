//! Draws the proved share against positions, as SVG.
//!
//! Each line has its own mix of colour, dashes and marker, and a leader ties it to its label.

mod text;

use itertools::Itertools;

use super::{escape_markup, percent};
use dealvet_jobs::compare::Comparison;
use dealvet_jobs::compare::trial::{Share, Trial};

/// The plot's edges, below the title. Labels take the room to its right.
const LEFT: f64 = 96.0;
const RIGHT: f64 = 632.0;
const BOTTOM: f64 = 320.0;
/// Where a label's sample of its line starts, and where its words do.
const SAMPLE: f64 = RIGHT + 36.0;
const LABEL: f64 = SAMPLE + 52.0;
const WIDEST_LABEL: f64 = 300.0;
const MARGIN: f64 = 16.0;
/// These agree with `chart.css`. The title is bold, and so wider than its size.
const FONT: f64 = 13.0;
const TITLE_FONT: f64 = 15.0 * 1.15;
const LINE_HEIGHT: f64 = 17.0;
const TITLE_HEIGHT: f64 = 21.0;
const LABEL_GAP: f64 = 5.0;
const MARKER_SPACING: usize = 96;
const MOST_NINES: u32 = 6;

/// How many `chart.css` has. The three counts share no factor, so 792 lines all differ.
const COLOURS: usize = 8;
const DASHES: [&str; 9] =
    ["none", "9 4", "2 3", "11 3 2 3", "5 3", "18 4", "8 3 2 3 2 3", "14 3 6 3", "7 2 7 7"];
const MARKERS: [&str; 11] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-3.6-3.6h7.2v7.2h-7.2z",
    "m0-5.2l4.8 8.6h-9.6z",
    "m0-5.2l5.2 5.2l-5.2 5.2l-5.2-5.2z",
    "m0 5.2l4.8-8.6h-9.6z",
    "m-1.7-5h3.4v3.3h3.3v3.4h-3.3v3.3h-3.4v-3.3h-3.3v-3.4h3.3z",
    "m-4.5-4.5h9l-9 9h9z",
    "m0-6.5l1.8 4.3l4.6 .3l-3.6 3l1.2 4.5l-4-2.5l-4 2.5l1.2-4.5l-3.6-3l4.6-.3z",
    "m-5.2 0l8.6-4.8v9.6z",
    "m5.2 0l-8.6-4.8v9.6z",
    "m-4.5-4.5v9l9-9v9z",
];

struct Series<'a> {
    trial: &'a Trial,
    share: Share,
    /// Its place in the table, which chooses its look.
    index: usize,
    label: Vec<String>,
    /// The budgets that were tried, if it is a sweep's. Only those then get a marker.
    budgets: &'a [u64],
}

/// What a sweep's chart marks.
#[derive(Default)]
pub(super) struct Tried {
    /// In rising order.
    pub budgets: Vec<u64>,
    /// As a percentage.
    pub target: Option<f64>,
    /// Which setting is the cheapest to reach it.
    pub answer: Option<String>,
}

#[derive(Clone, Copy)]
struct Scale {
    /// Positions go from 1 to this, on a log scale.
    most: u64,
    /// Near 100%, a plain scale cannot show which share reaches a target. With this, each further
    /// nine of 90%, 99% and 99.9% has the same height, and 100% is one step above so many.
    nines: Option<u32>,
}

impl Scale {
    fn x(self, positions: u64) -> f64 {
        (LEFT + (RIGHT - LEFT) * (positions.max(1) as f64).ln() / (self.most as f64).ln()).round()
    }

    fn y(self, share: f64) -> f64 {
        let height = |nines| (-(1.0 - share).log10() / f64::from(nines + 1)).min(1.0);
        (BOTTOM * (1.0 - self.nines.map_or(share, height))).round()
    }

    /// The percentages that have a line across.
    fn ticks(self) -> Vec<f64> {
        let Some(nines) = self.nines else { return vec![0.0, 25.0, 50.0, 75.0, 100.0] };
        let of_nines =
            (1..=nines as i32).map(|it| (10_f64.powi(it) - 1.0) * 100.0 / 10_f64.powi(it));
        [0.0].into_iter().chain(of_nines).chain([100.0]).collect()
    }
}

pub(super) fn draw(
    title: &str,
    comparison: &Comparison,
    lines: &[(String, &Trial)],
    tried: &Tried,
) -> String {
    let series = lines.iter().enumerate().map(|(index, &(ref name, trial))| {
        let share = comparison.share(trial);
        let remark = if trial.counts().is_none() { " (no positions given)" } else { "" };
        let label = format!("{name} {}{remark}", percent(share.proved, share.of));
        Series {
            trial,
            share,
            index,
            label: text::wrap(&label, WIDEST_LABEL / FONT),
            budgets: &tried.budgets,
        }
    });
    let series =
        series.sorted_by_key(|series| std::cmp::Reverse(series.share.proved)).collect_vec();
    let most = series.iter().filter_map(Series::last_positions).fold(10, u64::max);
    let scale = Scale { most, nines: series.first().and_then(|best| tried.nines(best.share)) };
    let (label_ys, labels_end) = place_labels(&series, scale);
    let drawn = series.iter().zip(label_ys).map(|(series, y)| series.draw(scale, y)).join("\n");

    let words = series.iter().flat_map(|series| &series.label);
    let width =
        (LABEL + FONT * words.map(|line| text::ems(line)).fold(0.0, f64::max) + MARGIN).ceil();
    let headings = [title].into_iter().chain(tried.answer.as_deref());
    let title_lines = headings.flat_map(|it| text::wrap(it, (width - LEFT - MARGIN) / TITLE_FONT));
    let title_lines = title_lines.collect_vec();
    let top = (32.0 + TITLE_HEIGHT * title_lines.len() as f64 + tried.headroom()).ceil();
    let height = (top + labels_end.max(BOTTOM + 42.0) + MARGIN).ceil();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" role="img"
 viewBox="0 0 {width} {height}" width="{width}" height="{height}">
<title>{name}</title>
<style>
{style}</style>
<rect width="100%" height="100%" rx="8"/>
<g class="title">{heading}</g>
<g transform="translate(0 {top})">
{axes}
{drawn}
</g>
</svg>
"#,
        name = escape_markup(title),
        style = include_str!("chart.css"),
        heading = text::block(&title_lines, LEFT, 28.0, TITLE_HEIGHT),
        axes = axes(scale, comparison) + &tried.draw(scale),
    )
}

fn axes(scale: Scale, comparison: &Comparison) -> String {
    let mut parts = Vec::new();
    let mut grid = |line: String, x: f64, y: f64, anchor: &str, label: String| {
        parts.push(format!(r#"<path class="grid" d="{line}"/>"#));
        parts.push(format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{label}</text>"#));
    };
    for share in scale.ticks() {
        let y = scale.y(share / 100.0);
        grid(format!("M{LEFT} {y}H{RIGHT}"), LEFT - 8.0, y + 4.0, "end", format!("{share}%"));
    }
    let powers = scale.most.ilog10();
    for power in (0..=powers).step_by(if powers > 11 { 3 } else { 1 }) {
        let label = match ["", "k", "M", "B"].get(power as usize / 3) {
            Some(suffix) => format!("{}{suffix}", 10_u64.pow(power % 3)),
            None => format!("1e{power}"),
        };
        let x = scale.x(10_u64.pow(power));
        grid(format!("M{x} 0V{BOTTOM}"), x, BOTTOM + 20.0, "middle", label);
    }
    let across = match comparison.trials.iter().any(Trial::is_foreign) {
        true => "Positions per deal (log scale; each program counts in its own unit)",
        false => "Positions per deal (log scale)",
    };
    let up = if comparison.settled.is_some() { "Winnable deals proved" } else { "Deals proved" };
    let up = up.to_owned() + scale.nines.map_or("", |_| " (stretched near 100%)");
    for (place, name) in [
        (format!("translate({} {})", (LEFT + RIGHT) / 2.0, BOTTOM + 42.0), across),
        (format!("translate(16 {}) rotate(-90)", BOTTOM / 2.0), &up),
    ] {
        parts.push(format!(r#"<text transform="{place}" text-anchor="middle">{name}</text>"#));
    }
    parts.join("\n")
}

/// Each label's height, as near its line's end as its neighbours allow, and where the last ends.
/// They keep the order of the lines, so no two leaders cross.
fn place_labels(series: &[Series], scale: Scale) -> (Vec<f64>, f64) {
    let room = |series: &Series| LINE_HEIGHT * series.label.len() as f64 + LABEL_GAP;
    let (mut below, mut free) = (series.iter().map(room).sum::<f64>(), 0.0_f64);
    let place = |series: &Series| {
        let lowest = BOTTOM + LINE_HEIGHT + LABEL_GAP - below;
        let at = scale.y(series.share.fraction()).min(lowest).max(free);
        (below, free) = (below - room(series), at + room(series));
        at
    };
    (series.iter().map(place).collect(), free)
}

impl Tried {
    /// Enough to tell one unproved deal from none, and either from the target.
    fn nines(&self, best: Share) -> Option<u32> {
        let target = self.target.map_or(0.0, |target| target / 100.0);
        let in_target =
            if target < 1.0 { (-(1.0 - target).log10() - 1e-9).ceil() as u32 } else { 0 };
        let is_near_all = !self.budgets.is_empty() && best.fraction().max(target) >= 0.9;
        is_near_all.then(|| ((best.of.max(2) - 1).ilog10() + 1).max(in_target).min(MOST_NINES))
    }

    /// The room above the plot for the budgets' labels.
    fn headroom(&self) -> f64 {
        let widest = self.budgets.last().map(|budget| text::ems(&format!("budget {budget}")));
        widest.map_or(0.0, |ems| ems * FONT + MARGIN)
    }

    fn draw(&self, scale: Scale) -> String {
        let guide = |line: String, place: String, label: String| {
            format!(
                "\n<path class=\"guide\" d=\"{line}\"/><text transform=\"{place}\">{label}</text>"
            )
        };
        // From the right, each label keeps clear of the last. One that has no room is left out.
        let mut free = RIGHT;
        let budgets = self.budgets.iter().rev().filter_map(|&budget| {
            let (x, label_x) = (scale.x(budget), scale.x(budget).min(free));
            free = label_x - LINE_HEIGHT;
            let place = format!("translate({} -{MARGIN}) rotate(-90)", label_x + 4.0);
            let line = format!("M{label_x} -12L{x} 0V{BOTTOM}");
            (label_x > MARGIN).then(|| guide(line, place, format!("budget {budget}")))
        });
        let target = self.target.map(|target| {
            let y = scale.y(target / 100.0);
            let place = format!("translate({} {})", LEFT + 6.0, y - LABEL_GAP);
            guide(format!("M{LEFT} {y}H{RIGHT}"), place, format!("target {target}%"))
        });
        budgets.chain(target).collect()
    }
}

impl Series<'_> {
    /// Where its line ends. `None` if it has no counts, and so no line.
    fn last_positions(&self) -> Option<u64> {
        self.trial.budget.or_else(|| Some(self.trial.counts()?.most))
    }

    /// The corners of its line, to the nearest pixel.
    fn corners(&self, scale: Scale) -> Vec<(f64, f64)> {
        let corner = |(positions, proved)| {
            (scale.x(positions), scale.y(Share { proved, ..self.share }.fraction()))
        };
        let corners = self.trial.costs_of_wins().zip(1..).map(corner);
        // Of the rises within one pixel across, the last says all.
        corners.coalesce(|a, b| if a.0 == b.0 { Ok(b) } else { Err((a, b)) }).collect()
    }

    fn point_at(&self, budget: u64, scale: Scale) -> (f64, f64) {
        let proved = self.trial.costs_of_wins().take_while(|&cost| cost <= budget).count() as u64;
        (scale.x(budget), scale.y(Share { proved, ..self.share }.fraction()))
    }

    fn draw(&self, scale: Scale, label_y: f64) -> String {
        let corners = self.corners(scale);
        let height_at = |x: f64| corners.iter().rfind(|at| at.0 <= x).map_or(BOTTOM, |at| at.1);
        let (end_x, end_y) = match self.last_positions() {
            Some(positions) => (scale.x(positions), height_at(RIGHT)),
            None => (RIGHT, scale.y(self.share.fraction())),
        };
        let steps = corners.iter().map(|(x, y)| format!("H{x}V{y}")).join("");
        let line = self.last_positions().map(|_| format!("M{LEFT} {BOTTOM}{steps}H{end_x}"));

        // Staggered, so that lines which lie on each other still show their own markers.
        let stagger = 12 + self.index * 37 % MARKER_SPACING;
        let marks =
            |length: f64| (stagger..length as usize).step_by(MARKER_SPACING).map(|at| at as f64);
        let across = marks(end_x - LEFT - 8.0).map(|x| (LEFT + x, height_at(LEFT + x)));
        let crossing = |y: f64| Some((corners.iter().find(|at| at.1 <= y)?.0, y));
        let up = marks(BOTTOM).filter_map(|height| crossing(BOTTOM - height));
        let along = across.filter(|&(_, y)| y < BOTTOM).chain(up);
        let along = match self.budgets {
            [] => along.collect_vec(),
            tried => tried.iter().map(|&budget| self.point_at(budget, scale)).collect(),
        };
        let shape = MARKERS[self.index % MARKERS.len()];
        let markers = along.into_iter().chain([(end_x, end_y), (SAMPLE + 22.0, label_y)]);
        format!(
            r#"<g class="series c{colour}">
<path class="leader" d="M{end_x} {end_y}H{bend}L{tip} {label_y}"/>
<path class="line" stroke-dasharray="{dashes}" d="{line}M{SAMPLE} {label_y}h44"/>
<path class="marker" d="{markers}"/>
{label}</g>"#,
            colour = self.index % COLOURS,
            bend = RIGHT + 6.0,
            tip = SAMPLE - 2.0,
            dashes = DASHES[self.index % DASHES.len()],
            line = line.unwrap_or_default(),
            markers = markers.map(|(x, y)| format!("M{x} {y}{shape}")).join(""),
            label = text::block(&self.label, LABEL, label_y + 4.0, LINE_HEIGHT),
        )
    }
}
