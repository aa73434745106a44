//! The flags that choose many deals.

use std::path::{Path, PathBuf};

use clap::Args;
use dealvet_rules::{Dealer, Game};
use dealvet_solver::Label;

use super::dealer;
use crate::cli::terminal::note;
use crate::failure::{Result, refuse};
use crate::io::files;
use crate::io::seeds::Seeds;
use crate::jobs::listed::Listed;
use crate::manifest::Manifest;
use crate::pool::deals::Deals;

pub(in crate::cli) fn load_manifest(path: &Path) -> Result<Manifest> {
    Manifest::read_json(files::open(path)?)
        .map_err(|error| crate::failure::Failure::from(error).within(files::input_name(path)))
}

#[derive(Args)]
#[command(next_help_heading = "Deals")]
pub(in crate::cli) struct DealsArgs {
    /// Seeds, such as 7, 1-1000 or 1,5,10-20 [default: 1-1000]
    #[arg(long, conflicts_with_all = ["seeds_from", "boards"], allow_hyphen_values = true)]
    seeds: Option<Seeds>,
    /// Seeds from a list (text, CSV or JSON), or a manifest's winnable ones
    #[arg(long, value_name = "FILE", conflicts_with = "boards")]
    seeds_from: Option<PathBuf>,
    /// Your own deals, one JSON line each: {"id": "a", "columns": [["JD", …], …]}
    #[arg(long, value_name = "FILE", conflicts_with = "dealer")]
    pub boards: Option<PathBuf>,
    /// How a seed becomes a deal [default: pcg]
    #[arg(long, value_parser = dealer())]
    dealer: Option<Dealer>,
}

impl DealsArgs {
    /// Seeds may have no end only if the run `can_stop` by itself.
    pub fn deals(&self, game: &Game, can_stop: bool) -> Result<Deals> {
        let seeds = match (&self.boards, &self.seeds_from, &self.seeds) {
            (Some(boards), ..) => return Ok(Deals::Boards(boards.clone())),
            (_, Some(list), _) => self.listed(list)?,
            (.., Some(seeds)) if seeds.is_endless() && !can_stop => {
                refuse!("--seeds {seeds} has no end; give it one, or use `vet --want N`")
            }
            (.., Some(seeds)) => seeds.clone(),
            _ => if can_stop { "1-" } else { "1-1000" }.parse()?,
        };
        Deals::seeds(self.dealer.unwrap_or_default(), game, seeds)
    }

    fn listed(&self, path: &Path) -> Result<Seeds> {
        let name = files::input_name(path);
        let (dealer, seeds) = match Listed::read(path, note)? {
            Listed::Seeds(seeds, origin) => (origin.dealer, seeds.into_iter().collect()),
            Listed::Manifest(stated) => {
                let manifest = stated.sound().map_err(|error| error.within(&name))?;
                if manifest.dealer().is_none() || manifest.stats().proved == 0 {
                    refuse!("{name} has no winnable seeds; give another file, or pass --boards");
                }
                let winnable = manifest.tally.list(Label::Winnable).ranges();
                (manifest.dealer(), Seeds::from_ranges(winnable))
            }
        };
        match dealer.filter(|&dealer| self.dealer.is_none() && dealer != Dealer::default()) {
            Some(dealer) => {
                refuse!("{name} has the {dealer} dealer's seeds; pass --dealer {dealer}")
            }
            None => Ok(seeds),
        }
    }
}
