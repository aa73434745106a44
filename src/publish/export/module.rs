//! Writes a module: its data, and then the code from `ports`.
//!
//! Users' text is only ever written as a JSON string, which all three languages read alike.

use std::io::{self, Write};

use dealvet_rules::{Card, Dealer, Game, Id};
use dealvet_solver::{Label, Tier};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Export, Format, Pick, piles, ports};
use crate::publish::report::script_json;

const ITEMS_A_LINE: usize = 10;

/// The type of a constant, in TypeScript and in Python.
type Types = [&'static str; 2];

const TEXT: Types = ["string", "str"];
const SEEDS: Types = ["Seed[]", "list[Seed]"];
const TIERS: Types = [r#"Record<"easy" | "medium" | "hard", Seed[]>"#, "dict[str, list[Seed]]"];
const DAYS: Types = [
    r#"Record<string, { seed: Seed; tier?: "easy" | "medium" | "hard" }>"#,
    "dict[str, dict[str, _t.Any]]",
];
const RANGES: Types = ["[number | string, number | string][]", "list[list[int]]"];

pub(super) fn write(export: &Export, sink: &mut dyn Write) -> io::Result<()> {
    let (game, dealer) = (export.source.game(), export.source.dealer());
    let format = export.options.format;
    // A user's id keeps its form, but a dealer's seed is a number, and Python can hold any.
    let has_long_integers = format == Format::Py && (dealer.is_some() || export.takes_seeds());
    let mut module = Module { format, has_long_integers, sink };
    let promise = match export.options.blocklist {
        true if !export.has_ranges() => "Every seed in the ids is winnable, unless it is blocked.",
        true => "Every seed in the ranges is winnable, unless it is blocked.",
        false => "Every seed here is winnable.",
    };
    writeln!(module.sink, "{} Written by dealvet export. {promise}\n", module.either("//", "#"))?;
    if module.format == Format::Py {
        writeln!(module.sink, "{}\n", ports::PYTHON_IMPORTS)?;
    }
    module.text("game", &game.true_name())?;
    module.object("rules", &json!(game.truly_named()))?;
    module.dealer(dealer)?;
    match export.options.blocklist {
        true => module.blocklist(export)?,
        false => module.winnable(export)?,
    }
    if export.takes_seeds() {
        module.range_of_seeds(dealer)?;
    }
    if let Some(dealer) = export.ported_dealer() {
        module.dealing(game, dealer)?;
    } else if export.holds_boards() {
        module.boards(export)?;
    }
    match ports::code(export) {
        code if code.is_empty() => Ok(()),
        code => write!(module.sink, "{}{code}", module.either("\n", "\n\n")),
    }
}

struct Module<'a> {
    format: Format,
    has_long_integers: bool,
    sink: &'a mut dyn Write,
}

/// The data.
impl Module<'_> {
    fn winnable(&mut self, export: &Export) -> io::Result<()> {
        self.seed_type(export.seeds())?;
        self.declare("seeds", SEEDS)?;
        self.seeds(export.seeds(), "")?;
        self.end("")?;
        if export.has_tiers() {
            self.declare("tiers", TIERS)?;
            for (tier, before) in Tier::ALL.into_iter().zip(["{", ",", ","]) {
                write!(self.sink, "{before}\n  \"{tier}\": ")?;
                self.seeds(export.seeds_of(tier), "  ")?;
            }
            self.end("\n}")?;
        }
        if export.is_dated() {
            self.declare("days", DAYS)?;
            writeln!(self.sink, "{{")?;
            for Pick { date, seed, tier } in export.picks() {
                let (date, seed) = (script_json(&date), literal(self.has_long_integers, &seed));
                let tier = tier.map_or(String::new(), |tier| format!(", \"tier\": \"{tier}\""));
                writeln!(self.sink, "  {date}: {{\"seed\": {seed}{tier}}},")?;
            }
            self.end("}")?;
        }
        Ok(())
    }

    fn blocklist(&mut self, export: &Export) -> io::Result<()> {
        let is_long = self.has_long_integers;
        let pair = |ends: [Id; 2]| format!("[{}]", ends.map(|id| literal(is_long, &id)).join(", "));
        if export.has_ranges() {
            self.seed_type(export.blocked())?;
            self.declare("ranges", RANGES)?;
            self.list(export.ranges().map(pair), "")?;
        } else {
            self.seed_type(export.with_verdict(&Label::ALL))?;
            self.declare("ids", SEEDS)?;
            self.seeds(export.with_verdict(&Label::ALL), "")?;
        }
        self.end("")?;
        self.declare("blocked", SEEDS)?;
        self.seeds(export.blocked(), "")?;
        self.end("")
    }

    /// `Seed` follows the ids, so that a game whose own function takes only text needs no cast.
    fn seed_type(&mut self, ids: impl Iterator<Item = Id>) -> io::Result<()> {
        let mut are_text = ids.map(|id| literal(self.has_long_integers, &id).starts_with('"'));
        let [script, python] = match are_text.all_equal_value() {
            Ok(true) => TEXT,
            Ok(false) => ["number", "int"],
            Err(_) => ["number | string", "_t.Union[int, str]"],
        };
        match self.format {
            Format::Ts => writeln!(self.sink, "export type Seed = {script};"),
            Format::Py => writeln!(self.sink, "Seed = {python}"),
            _ => Ok(()),
        }
    }

    /// In TypeScript it has no stated type, so that the engine sees which dealer it is.
    fn dealer(&mut self, dealer: Option<Dealer>) -> io::Result<()> {
        let name = match dealer {
            Some(own @ Dealer::Own(_)) => return self.object("dealer", &json!(own)),
            Some(built_in) => built_in.to_string(),
            None => "boards".to_owned(),
        };
        write!(self.sink, "{} = ", self.either("export const dealer", "dealer: str"))?;
        self.end(&script_json(&name))
    }

    fn range_of_seeds(&mut self, dealer: Option<Dealer>) -> io::Result<()> {
        let (first, last) = dealer.map_or(0..=(1 << 100) - 1, Dealer::seeds).into_inner();
        let big = self.either("n", "");
        writeln!(self.sink)?;
        self.private("FIRST_SEED", &format!("{first}{big}"))?;
        self.private("LAST_SEED", &format!("{last}{big}"))
    }

    /// All that `ports/deal` needs to know of the game.
    fn dealing(&mut self, game: &Game, dealer: Dealer) -> io::Result<()> {
        let deck = |seed: &u128| dealer.fresh_deck(game, *seed).iter().join(" ");
        let (first, last) = (deck(dealer.seeds().start()), deck(dealer.seeds().end()));
        if dealer == Dealer::Pysolfc {
            self.private("FIRST_DECK", &script_json(&first))?;
        }
        self.private("DECK", &script_json(&last))?;
        let at_home = Card::deck().into_iter().filter(|&card| game.starts_home(card)).join(" ");
        self.private("AT_HOME", &script_json(&at_home))?;
        let layout = piles::numbered_deal(game, dealer).map_err(io::Error::other)?;
        self.private("LAYOUT", &script_json(&layout.to_string()))?;
        self.board_type(&piles::dealt_type(&layout))
    }

    fn board_type(&mut self, fields: &str) -> io::Result<()> {
        match self.format {
            Format::Ts => writeln!(self.sink, "type Board = {fields};"),
            Format::Js => writeln!(self.sink, "/** @typedef {{{fields}}} Board */"),
            _ => Ok(()),
        }
    }

    /// A module has no dealer for a user's own boards, so it holds them.
    fn boards(&mut self, export: &Export) -> io::Result<()> {
        let game = export.source.game();
        self.board_type(&piles::own_type(game))?;
        let opening = match self.format {
            Format::Js => "const BOARDS = new Map([",
            Format::Ts => "const BOARDS = new Map<string, string>([",
            _ => "BOARDS: dict[str, str] = {",
        };
        writeln!(self.sink, "\n{opening}")?;
        for deal in export.deals().map_err(io::Error::other)? {
            let deal = deal.map_err(io::Error::other)?;
            let board = piles::own_board(game, &deal.layout);
            let [id, board] =
                [deal.pick.seed.to_string(), board.to_string()].map(|text| script_json(&text));
            match self.format {
                Format::Py => writeln!(self.sink, "  {id}: {board},")?,
                _ => writeln!(self.sink, "  [{id}, {board}],")?,
            }
        }
        self.end(self.either("])", "}"))
    }
}

/// The syntax.
impl Module<'_> {
    fn either<'t>(&self, script: &'t str, python: &'t str) -> &'t str {
        if self.format == Format::Py { python } else { script }
    }

    fn declare(&mut self, name: &str, [script_type, python_type]: Types) -> io::Result<()> {
        match self.format {
            Format::Py => write!(self.sink, "{name}: {python_type} = "),
            Format::Ts => write!(self.sink, "export const {name}: {script_type} = "),
            _ => write!(self.sink, "export const {name} = "),
        }
    }

    /// Ends a statement with its `last` part.
    fn end(&mut self, last: &str) -> io::Result<()> {
        writeln!(self.sink, "{last}{}", self.either(";", ""))
    }

    fn text(&mut self, name: &str, value: &str) -> io::Result<()> {
        self.declare(name, TEXT)?;
        self.end(&script_json(&value))
    }

    fn object(&mut self, name: &str, value: &Value) -> io::Result<()> {
        let text = script_json(value);
        match self.format {
            Format::Py => {
                let text = script_json(&text);
                writeln!(self.sink, "{name}: dict[str, _t.Any] = _json.loads({text})")
            }
            _ => writeln!(self.sink, "export const {name} = {text};"),
        }
    }

    fn private(&mut self, name: &str, value: &str) -> io::Result<()> {
        write!(self.sink, "{}{name} = ", self.either("const ", ""))?;
        self.end(value)
    }

    fn seeds(&mut self, seeds: impl Iterator<Item = Id>, margin: &str) -> io::Result<()> {
        let is_long = self.has_long_integers;
        self.list(seeds.map(|id| literal(is_long, &id)), margin)
    }

    fn list(&mut self, items: impl Iterator<Item = String>, margin: &str) -> io::Result<()> {
        writeln!(self.sink, "[")?;
        for mut line in &items.chunks(ITEMS_A_LINE) {
            writeln!(self.sink, "{margin}  {},", line.join(", "))?;
        }
        write!(self.sink, "{margin}]")
    }
}

fn literal(has_long_integers: bool, id: &Id) -> String {
    match id {
        Id::Seed(seed) if has_long_integers => seed.to_string(),
        id => script_json(id),
    }
}
