mod report;

use std::path::PathBuf;

use dealvet_rules::{DealError, Dealer, Game};
use dealvet_solver::TierCuts;
use jiff::civil::Date;

use crate::cli::Exit;
use crate::cli::args::{self, FormatArgs, GameArgs, MachineArgs, Report, SearchArgs};
use crate::cli::meter::Meter;
use crate::cli::refusal::refuse;
use crate::publish::report::counted;
use dealvet_import::seed_list::{ListOptions, SeedList};
use dealvet_jobs::formats::calendar::{Calendar, first_missing};
use dealvet_jobs::formats::details;
use dealvet_jobs::formats::export::ExportFile;
use dealvet_jobs::formats::manifest::UncheckedManifest;
use dealvet_jobs::ids::IdList;
use dealvet_jobs::io::files;
use dealvet_jobs::origin::Origin;
use dealvet_jobs::seed_file::{Content, SeedFile, SeedFileError};
use dealvet_jobs::verify::{Audit, Auditor, CardSource, SecondOpinion};
use dealvet_rules::error::{Error, Result};
use report::AuditReport;

/// The plain search takes about 1.5 GB for this many positions.
const PLAIN_BUDGET: &str = "5000000";

/// Check a manifest, a calendar, an export, or a list of seeds that was made elsewhere
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  dealvet verify winnable.json\n  dealvet verify winnable.json \
     --plain\n  dealvet verify hard.csv --dealer microsoft --game freecell",
    mut_arg("prove_budget", |budget| budget.default_value_if("plain", "true", PLAIN_BUDGET))
)]
pub(in crate::cli) struct Verify {
    /// One of dealvet's own files, or a list as text, CSV, JSON, YAML or Markdown
    file: PathBuf,
    /// Replay the solutions in this details file, and search only for refutations and tiers
    #[arg(long, value_name = "FILE")]
    proofs: Option<PathBuf>,
    /// Refute the unwinnable deals by a slow search that has none of the solver's short cuts;
    /// --prove-budget then defaults to 5000000
    #[arg(long, conflicts_with = "proofs")]
    plain: bool,
    #[command(flatten)]
    boards: args::BoardsArgs,
    /// Fail too unless a calendar, or its export, has every day from its first to this one
    #[arg(long, value_name = "DATE", value_parser = args::date)]
    until: Option<Date>,
    /// The column or key of a list that holds the seeds; it may be repeated
    #[arg(long, value_name = "NAME")]
    pick: Vec<String>,
    /// The dealer of a list's seeds. A list needs this and --game, unless its own keys say
    #[arg(long, value_parser = args::dealer(), conflicts_with = "own_deals")]
    dealer: Option<Dealer>,
    /// The cuts that an export was graded with, if it does not say [default: the game's]
    #[arg(long, value_name = "EASY,MEDIUM")]
    tiers: Option<TierCuts>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    format: FormatArgs<Report>,
    #[command(flatten)]
    machine: MachineArgs,
}

impl Verify {
    pub fn run(self) -> Result<Exit> {
        args::check_one_stdin([Some(&*self.file), self.proofs.as_deref(), self.boards.file()])?;
        let options = ListOptions { picks: &self.pick, takes_text: self.boards.is_given() };
        let SeedFile { content, origin, notes } = args::load_seed_file(&self.file, options)?;
        self.check_flags(&content, &origin)?;
        let given = self.game.is_given().then(|| self.game.game()).transpose()?;
        self.check_stated(&content, &origin, given.and_then(|game| game.dealer()))?;
        let game = self.game(&origin)?;
        self.dealer.or(origin.dealer).map(|dealer| dealer.check_game(&game)).transpose()?;
        let missing = self.missing_date(&content)?;
        let mut report = match content {
            Content::Manifest(file) => self.manifest(&file)?,
            Content::Export(export) => self.export(*export, &game)?,
            Content::Calendar(calendar) => self.calendar(&calendar)?,
            Content::List(list, ids) => self.list(&list, &ids, &origin, &game)?,
        };
        let short =
            |date| format!("{date}: it has no deal; add days with `dealvet calendar --until`");
        report.audit.faults.extend(missing.map(short));
        report.notes = notes;
        report.show(self.format.format, &files::input_name(&self.file))
    }

    fn missing_date(&self, content: &Content) -> Result<Option<Date>> {
        let Some(until) = self.until else { return Ok(None) };
        let dates = match content {
            Content::Calendar(calendar) => {
                Some(calendar.days().iter().map(|day| day.date).collect())
            }
            Content::Export(export) => export.dates(),
            _ => None,
        };
        match dates {
            Some(dates) => Ok(first_missing(dates, until)),
            None => refuse!(
                "--until takes its dates from a calendar or its JSON export; give it one of those"
            ),
        }
    }

    fn check_flags(&self, content: &Content, origin: &Origin) -> Result<()> {
        let is_manifest = matches!(content, Content::Manifest(_));
        let export = if let Content::Export(export) = content { Some(export) } else { None };
        if !is_manifest && (self.proofs.is_some() || self.plain) {
            refuse!("--proofs and --plain go with a manifest, and this is not one; leave them out");
        }
        if self.tiers.is_some() && export.is_none_or(|export| export.has_cuts()) {
            refuse!("--tiers goes with an export that does not state its cuts; leave it out");
        }
        let lacks_cards = export.is_some_and(|export| !export.has_cards());
        if origin.is_boards
            && !self.boards.is_given()
            && (lacks_cards || matches!(content, Content::List(..)))
        {
            return Err(Error::from(SeedFileError::BoardIds).within(files::input_name(&self.file)));
        }
        match (self.dealer, origin.dealer) {
            (Some(_), _) if origin.is_boards => {
                refuse!("the file is of your own boards, which have no dealer; leave out --dealer")
            }
            (Some(given), Some(own)) if given != own => {
                refuse!("the file names another dealer, {own}; leave out --dealer")
            }
            _ => Ok(()),
        }
    }

    /// A list's seeds mean nothing without their dealer and game, so neither has a default.
    fn check_stated(
        &self,
        content: &Content,
        origin: &Origin,
        games: Option<Dealer>,
    ) -> Result<()> {
        let name = files::input_name(&self.file);
        let is_spelt = matches!(content, Content::List(list, _) if list.spelling.names_dealer());
        let is_dealt = !self.boards.is_given() && !origin.is_boards;
        if let Some(other) = origin.other_dealer.as_ref().filter(|_| is_dealt)
            && games.is_none_or(|own| !other.eq_ignore_ascii_case(&own.to_string()))
        {
            refuse!(
                "{name} names the dealer {other:?}, which is not built in; give its deals with \
                 --boards FILE, or correct that key to a name that --dealer takes"
            );
        }
        let lacks_dealer =
            is_dealt && !is_spelt && self.dealer.or(origin.dealer).or(games).is_none();
        let lacks_game = !self.game.is_given() && origin.game.is_none() && origin.name.is_none();
        let dealer = "--dealer NAME, or --deal-with COMMAND or --boards FILE for your own shuffle";
        match (lacks_dealer, lacks_game) {
            (true, true) => {
                refuse!("{name} names no game or dealer; pass --game NAME, and {dealer}")
            }
            (true, false) => refuse!("{name} names no dealer; pass {dealer}"),
            (false, true) => refuse!("{name} names no game; pass --game NAME"),
            (false, false) => Ok(()),
        }
    }

    /// The game to check by, which the flags and the file must agree on.
    fn game(&self, origin: &Origin) -> Result<Game> {
        let own = || origin.own_game(self.game.rules.changes());
        let own = if self.game.is_given() { None } else { own()? };
        let game = self.game.game_or(own.unwrap_or_else(Game::freecell))?;
        let checked = origin.check(&game, self.game.file().is_some());
        checked.map_err(|it| Error::from(it).within(files::input_name(&self.file)))?;
        Ok(game)
    }

    /// Does `work` on about `count` deals, with a progress bar.
    fn audit<T>(
        &self,
        game: &Game,
        count: u64,
        work: impl FnOnce(&mut Auditor) -> Result<T>,
    ) -> Result<(Audit, T)> {
        let mut bar = Meter::new("deals", 0, Some(count));
        let mut progress = |done| {
            bar.watch(done);
            bar.show(done);
        };
        let settings = self.search.settings(game.clone(), true)?;
        let mut auditor = Auditor::new(settings, self.machine.machine(), &mut progress);
        let result = work(&mut auditor)?;
        Ok((auditor.audit, result))
    }

    fn list(
        &self,
        list: &SeedList,
        ids: &IdList,
        origin: &Origin,
        game: &Game,
    ) -> Result<AuditReport> {
        let (boards, count) = (self.boards.source(), ids.len());
        let asked = self.dealer.or(origin.dealer).or(game.dealer());
        let dealer = boards.is_none().then(|| list.spelling.dealer(asked, game)).transpose()?;
        let cards = CardSource::new(game, dealer, boards, ids.iter())?.expect("a dealer or boards");
        let (audit, ()) = self.audit(game, count, |it| it.search_list(list, ids, &cards))?;
        let is_unseen = |seed| {
            matches!(
                dealer.map(|it| it.check_seed_in(game, seed)),
                Some(Err(DealError::Unseen(..)))
            )
        };
        let has_unseen = ids.ranges().any(|(first, last)| is_unseen(first) || is_unseen(last));
        let remedy = "if your game deals a seed that is outside its file's, give that deal to \
                      `dealvet identify` with the others, which widens the file";
        let scope = has_unseen.then(|| remedy.to_owned());
        Ok(AuditReport { scope, ..AuditReport::of_seeds(audit, count, game, dealer) })
    }

    fn calendar(&self, calendar: &Calendar) -> Result<AuditReport> {
        let (game, days) = (calendar.game(), calendar.days().len() as u64);
        let boards = CardSource::new(
            game,
            None,
            self.boards.source(),
            calendar.days().iter().map(|day| day.seed.clone()),
        )?;
        let (audit, ()) =
            self.audit(game, days, |it| it.search_calendar(calendar, boards.as_ref()))?;
        let checked = format!("of {} proved winnable", counted(days, "date"));
        Ok(AuditReport::new(audit, checked, game, calendar.dealer()))
    }

    fn export(&self, export: ExportFile, game: &Game) -> Result<AuditReport> {
        let (count, dealer) =
            (export.winnable.len(), export.dealer.filter(|_| !self.boards.is_given()));
        let cards = CardSource::new(game, dealer, self.boards.source(), export.winnable.iter())?;
        let extras = match (export.has_solutions(), export.has_cards() && dealer.is_some()) {
            (true, _) => Some("their cards and solutions are checked too"),
            (_, true) => Some("their cards are checked too"),
            _ => export.is_blocklist().then_some("the blocked seeds are no claim, and are skipped"),
        };
        let has_doubtful_cuts = self.tiers.is_none() && !export.has_cuts() && export.has_tiers();
        let (audit, ()) = self.audit(game, count, |auditor| {
            auditor.search_export(export, cards.as_ref(), self.tiers)
        })?;
        let mut report = AuditReport::of_seeds(audit, count, game, dealer);
        report.scope = extras.filter(|_| report.audit.is_ok()).map(str::to_owned);
        if has_doubtful_cuts && !report.audit.faults.is_empty() {
            report.scope = Some("if it was graded with --tiers, pass the same".to_owned());
        }
        Ok(report)
    }

    fn manifest(&self, file: &UncheckedManifest) -> Result<AuditReport> {
        let (manifest, faults) = (&file.manifest, file.faults());
        let (game, dealer, stats) = (manifest.game(), manifest.dealer(), manifest.stats());
        if !faults.is_empty() {
            return Ok(AuditReport::of_contradictions(faults));
        }
        let deals = manifest.deals(self.boards.source().as_ref())?;
        let (audit, opinion) = self.audit(game, stats.deals, |auditor| {
            auditor.check_game_of(manifest);
            match &self.proofs {
                Some(path) => auditor.replay_proofs(
                    manifest,
                    &deals,
                    details::read(path, files::open(path)?),
                )?,
                None if self.plain => return auditor.refute_plainly(manifest, &deals).map(Some),
                None => auditor.search_manifest(manifest, &deals)?,
            }
            Ok(None)
        })?;
        let checked = format!("of {} verdicts proved again", stats.proved + stats.unwinnable);
        let scope = match &opinion {
            Some(SecondOpinion { budget, refuted, too_large, .. }) => Some(format!(
                "{refuted} of {} refutations confirmed by the plain search; {too_large} too large for {}",
                stats.unwinnable,
                counted(*budget, "position")
            )),
            None if self.proofs.is_some() && audit.is_ok() => {
                Some(format!("{0} of {0} stored proofs replayed", stats.proved))
            }
            None => None,
        };
        Ok(AuditReport { scope, opinion, ..AuditReport::new(audit, checked, game, dealer) })
    }
}
