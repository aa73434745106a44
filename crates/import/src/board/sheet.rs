//! A pasted board's lines, sorted into the tableau and the other piles.

use itertools::Itertools;

use super::cards::read_card;
use super::draft::Draft;
use super::lines::{Kind, Line, Slot, misspelt_card};
use super::pieces::{pieces, words};
use super::{BoardError, prose, unknown};
use crate::vocabulary::Term;
use dealvet_rules::{Card, Game};

/// The most lines that a stock or a waste may run on for.
const LONGEST_PILE: usize = 50;

#[derive(Clone, Default)]
pub(super) struct Sheet {
    /// The tableau's rows or columns.
    pub lines: Vec<Line>,
    /// How many blank lines come before each of those, and after the last.
    pub blanks: Vec<usize>,
    /// All but the tableau.
    pub labelled: Draft,
    /// How far the lines of the cells and foundations are indented.
    pub indent: Option<usize>,
    /// The last one above the tableau.
    pub ruler: Option<Line>,
    /// Words of titles and footers that are spelt as cards, each with its line.
    pub in_prose: Vec<(usize, Card)>,
    /// The fault of the first line that was taken for prose, and could be cards.
    pub misspelt: Option<BoardError>,
    /// Whether a blank line, a label or the end of the text follows the stock and the waste.
    pub is_parted: bool,
    is_solvitaires: bool,
}

impl Sheet {
    /// One for each way that a stock or a waste could run on over the lines under it, with the
    /// shortest first. None of them runs on over the whole tableau.
    pub fn all(game: &Game, text: &str) -> Result<impl Iterator<Item = Self>, BoardError> {
        let read = |(number, piece): &(usize, String)| {
            Line::read(*number, piece).map_err(|card| BoardError::from(card).on_line(*number))
        };
        let pieces = pieces(text);
        let mut lines: Vec<Line> = pieces.iter().map(read).try_collect()?;
        join_sections(&mut lines);
        let is_solvitaires = text.contains("--- Tableau Piles");
        if game.table().names_cards {
            let whole = (1..).zip(text.lines()).filter(|_| !is_solvitaires);
            let brackets = whole.map(|(number, line)| (number, unknown::check_brackets(line)));
            let others = lines
                .iter()
                .zip(&pieces)
                .map(|(line, (number, text))| (*number, unknown::check_line(line, text)));
            for (number, checked) in brackets.chain(others) {
                checked.map_err(|card| BoardError::from(card).on_line(number))?;
            }
        }
        check_pile_names(&lines)?;
        if game.deal_order().len() <= Card::deck().len() {
            check_repeats(&lines)?;
        }
        if !game.table().rows.is_empty() {
            // These are rows whose cards have all gone.
            let rulers = lines.iter_mut().filter(|it| it.kind == Kind::Ruler && it.slots.len() > 1);
            rulers.for_each(|line| line.kind = Kind::Cards(String::new()));
        }
        let mut bare = Self { is_solvitaires, ..Self::default() };
        for (_, &(number, ref line)) in
            lines.iter().zip(&pieces).filter(|it| it.0.kind == Kind::Prose)
        {
            prose::read(&mut bare.labelled, game, line).map_err(|error| error.on_line(number))?;
            let spaced = line.replace(':', " ");
            let cards = words(&spaced).into_iter().filter_map(|word| read_card(word.text));
            bare.in_prose.extend(cards.map(|card| (number, card)));
            let misspelt = misspelt_card(line).map(|card| BoardError::from(card).on_line(number));
            bare.misspelt = bare.misspelt.or(misspelt);
        }
        // A game's name may be a pile's too, but it is a title where it is the only label.
        let labelled = lines.iter().zip(&pieces);
        let labelled = labelled.filter(|it| matches!(it.0.kind, Kind::Heading | Kind::Pile(..)));
        if let Ok((line, (number, text))) = labelled.exactly_one()
            && line.slots.is_empty()
        {
            prose::check_headline(game, text).map_err(|error| error.on_line(*number))?;
        }
        let runs = [Term::Stock, Term::Waste].map(|term| {
            let is_labelled = |line: &Line| matches!(line.kind, Kind::Pile(own, _) if own == term);
            let at = lines.iter().rposition(is_labelled).unwrap_or(lines.len());
            let is_bare = |line: &&Line| line.kind == Kind::Cards(String::new());
            at..=at + lines.iter().skip(at + 1).take(LONGEST_PILE).take_while(is_bare).count()
        });
        Ok(runs.clone().into_iter().multi_cartesian_product().filter_map(move |ends| {
            let mut lines = lines.clone();
            let is_parted = runs.iter().map(|run| run.end()).eq(&ends);
            let runs_on = runs.iter().map(|run| run.start()).ne(&ends);
            for (run, end) in runs.iter().zip(ends) {
                (run.start() + 1..=end).for_each(|at| lines[at].kind = lines[at - 1].kind.clone());
            }
            Some(Self { is_parted, ..bare.clone() }.with(lines))
                .filter(|sheet| !runs_on || !sheet.lines.is_empty())
        }))
    }

    fn with(mut self, lines: Vec<Line>) -> Self {
        let mut blanks = 0;
        for line in lines {
            let is_above = self.lines.is_empty();
            match line.kind {
                Kind::Blank | Kind::Ruler => blanks += 1,
                Kind::Prose | Kind::Heading | Kind::Pile(..) if is_above => blanks = 0,
                _ => {}
            }
            match line.kind {
                Kind::Pile(term, _) => self.add_labelled(term, &line),
                Kind::Ruler if is_above => self.ruler = Some(line),
                Kind::Column(_) | Kind::Row | Kind::Cards(_) => {
                    self.blanks.push(std::mem::take(&mut blanks));
                    self.lines.push(line);
                }
                _ => {}
            }
        }
        self.blanks.push(blanks);
        self
    }

    fn add_labelled(&mut self, term: Term, line: &Line) {
        let piles = &mut self.labelled.piles;
        match term {
            Term::Stock => return piles.stock.get_or_insert_default().extend(line.cards()),
            Term::Waste => return piles.waste.get_or_insert_default().extend(line.cards()),
            _ => self.indent = self.indent.max(Some(line.indent)),
        }
        if term == Term::Foundations {
            return piles.home.extend(line.cards());
        }
        // fc-solve pads each cell to four characters, and leaves an empty one blank.
        let is_padded = line.slots.iter().all(|slot| slot.end % 4 == 0 && slot.card.is_some());
        for slot in &line.slots {
            if is_padded && line.is_spaced {
                piles.cells.resize(piles.cells.len().max(slot.start / 4), None);
            }
            piles.cells.push(slot.card.map(|shown| shown.card));
        }
    }

    /// A line that is labelled unlike the rest may not be part of the tableau at all.
    pub fn check_labels(&self) -> Result<(), BoardError> {
        let are_alike = self.lines.iter().map(|line| &line.kind).all_equal();
        for (index, line) in self.lines.iter().enumerate() {
            match &line.kind {
                Kind::Cards(name) if name.chars().count() > 1 && !are_alike => {
                    return Err(BoardError::Label(name.clone()).on_line(line.number));
                }
                Kind::Column(Some(ordinal))
                    if ![index, index + 1, (index + 1) % 10].contains(ordinal)
                        && !self.is_flat() =>
                {
                    return Err(BoardError::OutOfOrder.on_line(line.number));
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn has_labelled_cards(&self) -> bool {
        let piles = &self.labelled.piles;
        !piles.home.is_empty() || piles.cells.iter().any(Option::is_some)
    }

    /// Whether this is a deck in dealing order: one line, or one card a line.
    pub fn is_flat(&self) -> bool {
        let is_list = self.lines.len() > 40
            && self.lines.iter().all(|line| line.cards().count() == 1)
            && self.lines.windows(2).all(|pair| pair[1].number <= pair[0].number + 1);
        let has_stock = self.labelled.piles.stock.is_some();
        (self.lines.len() == 1 || is_list) && !self.has_labelled_cards() && !has_stock
    }

    pub fn marks_columns(&self) -> bool {
        self.lines.iter().any(|line| matches!(line.kind, Kind::Column(_)))
    }

    /// Whether blank lines part the tableau in a way that double spacing does not explain.
    pub fn has_telling_blanks(&self) -> bool {
        let between = self.blanks.get(1..self.lines.len()).unwrap_or_default();
        !between.iter().all_equal() || between.iter().any(|&blanks| blanks > 1)
    }

    /// The ruler, if it has a mark for each column.
    pub fn ruler_of(&self, columns: u8) -> Option<&Line> {
        self.ruler.as_ref().filter(|ruler| ruler.slots.len() == usize::from(columns))
    }

    pub fn marks_rows(&self, columns: u8) -> bool {
        self.is_solvitaires
            || self.ruler_of(columns).is_some()
            || self.lines.iter().any(|line| line.kind == Kind::Row)
    }

    pub fn looks_like_rows(&self, columns: u8) -> bool {
        self.marks_rows(columns) || self.has_gaps()
    }

    /// Whether there is a line for each column, and nothing about them suggests rows.
    pub fn is_plainly_columns(&self, columns: u8) -> bool {
        let longest = self.lines.iter().map(|line| line.cards().count()).max_set();
        let has_full_rows = longest.len() > 1 && longest[0] == usize::from(columns);
        self.lines.len() == usize::from(columns) && !has_full_rows && !self.looks_like_rows(columns)
    }

    /// Whether some card has a gap to its left, as no card in a column does.
    pub fn has_gaps(&self) -> bool {
        // The first card of each line, and each one after: how many slots and spaces precede it.
        let (mut leads, mut steps) = (Vec::new(), Vec::new());
        for line in &self.lines {
            let cards = line.slots.iter().enumerate().filter(|(_, slot)| slot.card.is_some());
            // A copy often leaves its first line's indent behind.
            let first = cards.clone().next().filter(|_| line.number > 1);
            leads.extend(first.map(|(index, slot)| (index, slot.start)));
            let step = |((at, left), (to, right)): ((usize, &Slot), (usize, &Slot))| {
                (to - at - 1, right.start - left.end)
            };
            steps.extend(cards.tuple_windows().map(step));
        }
        let is_uneven = |spaces: &[(usize, usize)]| {
            let least = spaces.iter().map(|space| space.1).min().unwrap_or(0);
            spaces.iter().any(|&(slots, width)| slots != spaces[0].0 || width >= least + 3)
        };
        is_uneven(&leads) || is_uneven(&steps) || steps.iter().any(|&(slots, _)| slots > 0)
    }
}

/// Gives a bare heading of a pile the one line under it, where headings part the
/// board into sections. Elsewhere, that line is the first column.
fn join_sections(lines: &mut [Line]) {
    let is_heading = |line: &Line| matches!(line.kind, Kind::Pile(..) | Kind::Heading);
    let has_tableau_heading = lines.iter().any(|line| line.kind == Kind::Heading);
    let sections = lines.chunk_by_mut(|_, next| !is_heading(next)).collect_vec();
    let last = sections.len().saturating_sub(1);
    for (index, section) in sections.into_iter().enumerate() {
        let [heading, body @ ..] = section else { continue };
        let is_bare = matches!(heading.kind, Kind::Pile(..)) && heading.slots.is_empty();
        let filled = body.iter_mut().filter(|line| !matches!(line.kind, Kind::Blank | Kind::Prose));
        if let Ok(line) = filled.exactly_one()
            && !matches!(line.kind, Kind::Column(_) | Kind::Row)
            && is_bare
            && (index < last || has_tableau_heading)
        {
            line.kind = heading.kind.clone();
        }
    }
}

/// `Talon` beside `Stock` may be the waste, or more of the stock.
fn check_pile_names(lines: &[Line]) -> Result<(), BoardError> {
    let names = lines.iter().filter_map(|line| match &line.kind {
        Kind::Pile(Term::Stock, name) => Some(name),
        _ => None,
    });
    let both = names.dedup().next_tuple();
    both.map_or(Ok(()), |(first, second)| Err(BoardError::Twice(first.clone(), second.clone())))
}

fn check_repeats(lines: &[Line]) -> Result<(), BoardError> {
    let is_home = |line: &&Line| matches!(line.kind, Kind::Pile(Term::Foundations, _));
    let (home, others): (Vec<_>, Vec<_>) = lines.iter().partition(is_home);
    let tops = Card::highest_by_suit(home.into_iter().flat_map(Line::cards).collect());
    let is_home = |card: Card| card.rank() <= tops[card.suit() as usize];
    let cards = || others.iter().flat_map(|line| line.cards().map(|card| (card, line.number)));
    let mut seen_on = [None; 52];
    for (card, line) in cards() {
        let first = seen_on[usize::from(card.index())].replace(line);
        if first.is_some() || is_home(card) {
            let is_absent = |&card: &Card| !is_home(card) && cards().all(|seen| seen.0 != card);
            let missing = Card::deck().into_iter().filter(is_absent).exactly_one().ok();
            return Err(BoardError::Repeated { card, line, first, missing });
        }
    }
    // A won game may show no card, but it still shows its empty stock.
    let has_stock = lines.iter().any(|line| matches!(line.kind, Kind::Pile(Term::Stock, _)));
    let is_bare = tops == [0; 4] && cards().next().is_none() && !has_stock;
    if is_bare { Err(BoardError::NoCards) } else { Ok(()) }
}
