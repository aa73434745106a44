//! The flags that choose many deals.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use dealvet_rules::deal::without_ms;
use dealvet_rules::{Dealer, Game};
use itertools::Itertools;

use super::{BoardsArgs, check_one_stdin, dealer};
use crate::cli::refusal::refuse;
use crate::cli::terminal::{note, warn};
use dealvet_import::seed_list::{ListOptions, Spelling};
use dealvet_jobs::ids::{IdList, Seeds};
use dealvet_jobs::io::files;
use dealvet_jobs::run::deals::Deals;
use dealvet_jobs::seed_file::{Content, SeedFile, SeedFileError};
use dealvet_rules::error::{Error, Result};

/// Reads a file of seeds, and says how it was read.
pub(in crate::cli) fn load_seed_file(path: &Path, options: ListOptions) -> Result<SeedFile> {
    let (listed, name) = (SeedFile::read(path, options)?, files::input_name(path));
    if !options.picks.is_empty() && !matches!(listed.content, Content::List(..)) {
        refuse!("--pick goes with a list made elsewhere, and {name} is dealvet's; leave it out");
    }
    listed.notes.iter().for_each(|remark| note(format!("note: {name}: {remark}")));
    Ok(listed)
}

/// Ranges of seeds, which may name their dealer as PySolFC's `ms617` does.
#[derive(Clone)]
struct TypedSeeds {
    seeds: Seeds,
    spelling: Spelling,
}

impl FromStr for TypedSeeds {
    type Err = dealvet_rules::Error;

    fn from_str(text: &str) -> Result<Self, dealvet_rules::Error> {
        let marked = text.split(',').filter_map(|range| without_ms(range.trim_start())).count();
        if marked > 0 && marked <= text.matches(',').count() {
            refuse!("ms stands for Microsoft's deals; write it before every range, or before none");
        }
        let bare = |end| without_ms(str::trim_start(end)).unwrap_or(end);
        let seeds: Seeds = if marked > 0 {
            text.split_inclusive([',', '-']).map(bare).join("").parse()
        } else {
            text.parse()
        }?;
        let spelling = Spelling::of_ranges(seeds.ends().map_or(0, |(_, last)| last), marked > 0);
        Ok(Self { seeds, spelling })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Deals")]
pub(in crate::cli) struct DealsArgs {
    /// Seeds, such as 7, 1-1000 or 1,5,10-20; with --deal-with, text and ranges of dates too
    /// [default: 1-1000]
    #[arg(long, conflicts_with = "seeds_from", allow_hyphen_values = true)]
    seeds: Option<String>,
    /// Seeds from a list (text, CSV, JSON, YAML or Markdown), or a manifest's winnable ones
    #[arg(long, value_name = "FILE")]
    seeds_from: Option<PathBuf>,
    /// The column or key of that list which holds the seeds; it may be repeated
    #[arg(long, value_name = "NAME", requires = "seeds_from", conflicts_with = "seeds")]
    pick: Vec<String>,
    #[command(flatten)]
    boards: BoardsArgs,
    /// How a seed becomes a deal [default: the game file's, or pcg]
    #[arg(long, value_parser = dealer(), conflicts_with = "own_deals")]
    dealer: Option<Dealer>,
}

impl DealsArgs {
    /// Seeds may have no end only if the run `can_stop` by itself.
    pub fn deals(&self, game: &Game, can_stop: bool) -> Result<Deals> {
        if let Ok(Some(seeds)) = self.typed(str::parse::<Seeds>)
            && seeds.is_endless()
            && !can_stop
            && self.boards.file().is_none()
        {
            refuse!("--seeds {seeds} has no end; give it one, or use `vet --want N`");
        } else if let Some(command) = self.boards.command() {
            return Ok(Deals::commanded(command, game, self.ids(game, can_stop)?));
        }
        let (asked, typed) = (self.dealer.or(game.dealer()), self.typed(str::parse::<TypedSeeds>)?);
        let (dealer, seeds) = match (self.boards.file(), &self.seeds_from, &typed) {
            (Some(boards), ..) => return Ok(Deals::boards(boards, self.board_ids(game, typed)?)),
            (_, Some(list), _) => self.listed(list, game, asked)?,
            (.., Some(typed)) => (typed.spelling.dealer(asked, game)?, typed.seeds.clone()),
            _ => {
                let dealer = asked.unwrap_or_default();
                let (first, last) = dealer.seeds_in(game).into_inner();
                let first = first.max(1).min(last);
                let last = if can_stop { last } else { last.min(first + 999) };
                (dealer, Seeds::from_ranges([(first, last)]))
            }
        };
        Deals::seeds(dealer, game, seeds)
    }

    fn typed<T>(&self, read: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
        self.seeds.as_deref().map(read).transpose().map_err(|error| error.within("--seeds"))
    }

    /// The seeds for a command to deal.
    fn ids(&self, game: &Game, can_stop: bool) -> Result<IdList> {
        if let Some(path) = &self.seeds_from {
            let ids = self.list(path, game)?.ids();
            return ids.map_err(|error| error.within(files::input_name(path)));
        }
        let usual = || IdList::from_typed(if can_stop { "1-" } else { "1-1000" });
        self.typed(IdList::from_typed)?.map_or_else(usual, Ok)
    }

    fn board_ids(&self, game: &Game, typed: Option<TypedSeeds>) -> Result<Option<Seeds>> {
        check_one_stdin([self.boards.file(), self.seeds_from.as_deref()])?;
        let Some(path) = &self.seeds_from else {
            return Ok(typed.map(|typed| typed.seeds));
        };
        let ids = self.list(path, game)?.seeds(None);
        ids.map(Some).map_err(|error| error.within(files::input_name(path)))
    }

    /// To vet the seeds of one run again under other rules is a common wish, so that gets only a
    /// warning. The rules that a game's own list gives are that game's.
    fn list(&self, path: &Path, game: &Game) -> Result<SeedFile> {
        let options = ListOptions { picks: &self.pick, takes_text: self.boards.is_given() };
        let (listed, name) = (load_seed_file(path, options)?, files::input_name(path));
        match listed.origin.check(game, false) {
            Err(mismatch) if listed.origin.is_foreign => {
                return Err(Error::from(mismatch).within(name));
            }
            Err(mismatch) => warn(format!("{name}: {mismatch}")),
            Ok(()) => {}
        }
        Ok(listed)
    }

    /// Another dealer may be just what is wanted, so one that is asked for gets only a warning.
    fn listed(&self, path: &Path, game: &Game, asked: Option<Dealer>) -> Result<(Dealer, Seeds)> {
        let (listed, name) = (self.list(path, game)?, files::input_name(path));
        let dealer = match &listed.content {
            Content::List(list, _) => list.spelling.dealer(asked, game)?,
            _ => asked.unwrap_or_default(),
        };
        if listed.origin.is_boards && asked.is_none() {
            return Err(Error::from(SeedFileError::BoardIds).within(name));
        }
        if let Some(other) = &listed.origin.other_dealer {
            if asked.is_none() {
                refuse!("{name} names the dealer {other:?}, which is not built in; pass --dealer");
            }
            warn(format!("{name} names the dealer {other:?}, and {dealer} deals its seeds here"));
        }
        match listed.origin.dealer.filter(|&own| own != dealer) {
            Some(own @ Dealer::Own(_)) if asked.is_none() => {
                refuse!("{name} has the seeds of a game's own {own} shuffle; pass its --game FILE")
            }
            Some(own) if asked.is_none() => {
                refuse!("{name} has the {own} dealer's seeds; pass --dealer {own}")
            }
            Some(own) => warn(format!(
                "{name} has the {own} dealer's seeds, and the {dealer} dealer deals them here"
            )),
            None => {}
        }
        Ok((dealer, listed.seeds(Some(dealer)).map_err(|error| error.within(name))?))
    }
}
