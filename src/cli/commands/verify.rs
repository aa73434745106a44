use std::path::PathBuf;

use serde_json::json;

use crate::cli::Exit;
use crate::cli::args::{self, FormatArgs, GameArgs, MachineArgs, SearchArgs};
use crate::cli::progress::Progress;
use crate::cli::terminal::{game_name, note, say};
use crate::failure::{Result, refuse};
use crate::io::files;
use crate::jobs::listed::{Listed, Origin};
use crate::jobs::verify::{self, Audit};
use crate::manifest::Stated;
use crate::pool::{Pool, details};
use crate::publish::report::counted;
use dealvet_rules::Dealer;

/// Check a manifest, or a list of seeds that was made elsewhere
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  dealvet verify winnable.json\n  dealvet verify hard.csv --dealer \
     microsoft"
)]
pub(in crate::cli) struct Verify {
    /// A manifest, or a list as text, CSV or JSON
    file: PathBuf,
    /// Only replay the solutions in this details file, with no search
    #[arg(long, value_name = "FILE")]
    proofs: Option<PathBuf>,
    /// The boards that the manifest was made from
    #[arg(long, value_name = "FILE")]
    boards: Option<PathBuf>,
    /// The dealer of a list's seeds [default: pcg]
    #[arg(long, value_parser = args::dealer())]
    dealer: Option<Dealer>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

impl Verify {
    pub fn run(self) -> Result<Exit> {
        args::check_one_stdin([Some(&*self.file), self.proofs.as_deref(), self.boards.as_deref()])?;
        let (audit, checked) = match Listed::read(&self.file, note)? {
            Listed::Manifest(stated) => self.audit_manifest(&stated)?,
            Listed::Seeds(seeds, origin) => self.audit_list(&seeds, &origin)?,
        };
        let Audit { deals, confirmed, faults, unsettled } = audit;
        let (exit, ending) = match (faults.len() as u64, unsettled.len()) {
            (0, 0) => (Exit::Yes, format!("OK: {confirmed} {checked}.")),
            (0, doubts) => (
                Exit::Unsettled,
                format!("Not settled: {doubts} of {deals}; try a larger --prove-budget."),
            ),
            (faults, _) => {
                (Exit::No, format!("Failed: {}; {confirmed} {checked}.", counted(faults, "fault")))
            }
        };
        if self.format.is_json() {
            say(json!({
                "ok": exit == Exit::Yes,
                "deals": deals,
                "confirmed": confirmed,
                "faults": faults,
                "unsettled": unsettled,
            }))?;
        } else {
            say([faults, unsettled, vec![ending]].concat().join("\n"))?;
        }
        Ok(exit)
    }

    /// The audit, and words for what it confirmed.
    fn audit_list(&self, seeds: &[u128], origin: &Origin) -> Result<(Audit, String)> {
        if self.proofs.is_some() || self.boards.is_some() {
            refuse!(
                "--proofs and --boards go with a manifest, and this is a plain list; leave them out"
            );
        }
        let settings = self.search.settings(self.game.game()?, true)?;
        let dealer = self.dealer.or(origin.dealer).unwrap_or_default();
        if let (Some(name), Some(cells), false) = (&origin.game, origin.cells, self.game.is_given())
            && (&**name, cells) != (settings.game.name(), settings.game.cells())
        {
            refuse!(
                "these seeds are for {name:?} with {cells} cells; say so with --game and --cells"
            );
        }
        let pool = Pool::new(self.machine.machine(), settings.memory())?;
        let mut progress = Progress::new("seeds", 0, Some(seeds.len() as u64));
        let audit = verify::list(seeds, dealer, &settings, pool, |done| progress.show(done))?;
        let (count, game) = (seeds.len(), game_name(&settings.game));
        Ok((audit, format!("of {count} {dealer} seeds proved winnable in {game}")))
    }

    fn audit_manifest(&self, stated: &Stated) -> Result<(Audit, String)> {
        let (manifest, faults) = (&stated.manifest, stated.faults());
        let game = manifest.game();
        let asked = self.game.game_or(game.clone())?;
        if self.game.is_given() && !asked.plays_as(game)
            || self.dealer.is_some_and(|dealer| Some(dealer) != manifest.dealer())
        {
            refuse!(
                "the manifest names another game or dealer; leave out --game, --cells and --dealer"
            );
        }
        if !faults.is_empty() {
            return Ok((
                Audit { faults, ..Audit::default() },
                "deals were solved, since the file contradicts itself".to_owned(),
            ));
        }
        let (deals, stats) = (manifest.deals(self.boards.as_deref())?, manifest.stats());
        let dealt = manifest.dealer().map_or("your boards".into(), |name| format!("{name} seeds"));
        let what = format!("for {}, {dealt}", game_name(game));
        let mut progress = Progress::new("deals", 0, Some(stats.deals));
        let progress = |done| progress.show(done);
        if let Some(path) = &self.proofs {
            let (proofs, pool) =
                (details::read(path, files::open(path)?), Pool::new(self.machine.machine(), 0)?);
            let audit = verify::by_proofs(manifest, &deals, proofs, pool, progress)?;
            let has_more = stats.unwinnable > 0 || manifest.recipe.grading.is_some();
            let rest = if has_more {
                " (unwinnable deals and tiers are proved only without --proofs)"
            } else {
                ""
            };
            return Ok((audit, format!("of {} stored proofs replayed {what}{rest}", stats.proved)));
        }
        let settings = self.search.settings(game.clone(), true)?;
        let pool = Pool::new(self.machine.machine(), settings.memory())?;
        let audit = verify::by_search(manifest, &deals, &settings, pool, progress)?;
        let listed = stats.proved + stats.unwinnable;
        Ok((audit, format!("of {listed} verdicts proved again {what}")))
    }
}
