use std::path::{Path, PathBuf};

use dealvet_import::seed_list::ListOptions;
use dealvet_jobs::calendar::{
    CalendarLock, FillError, Filling, MOST_DAYS, OpenDate, Taken, Wishes,
};
use dealvet_jobs::formats::calendar;
use dealvet_jobs::formats::manifest::Manifest;
use dealvet_jobs::formats::proved_list::ProvedList;
use dealvet_jobs::ids::{self, Seeds};
use dealvet_jobs::io::files::{self, Target};
use dealvet_jobs::run::deals::Deals;
use dealvet_jobs::seed_file::Content;
use dealvet_rules::error::Result;
use dealvet_rules::{Dealer, Game};
use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::Date;

use crate::cli::args::{self, GameArgs, MachineArgs, Week};
use crate::cli::meter::Meter;
use crate::cli::refusal::refuse;
use crate::cli::remedy::calendars::{not_found, ran_out};
use crate::cli::terminal::{note, say_unless};
use crate::cli::{Exit, interrupt};
use crate::publish::report::counted;

const USUAL_DAYS: u64 = 365;

/// Give each date one winnable deal; run it again to add days
#[derive(clap::Args)]
#[command(
    after_help = "Examples:
  dealvet calendar --game game.json --from 2027-01-01 --until 2027-12-31 --shuffle 7 \\
    --week easy,easy,medium,medium,medium,hard,hard
  dealvet calendar --until 2028-01-31
  dealvet calendar --game game.json --deal-with \"node deal.mjs\" --date-seeds --from 2027-01-01
  dealvet calendar winnable.json --from 2027-01-01 --days 90",
    mut_arg("boards", |boards| boards.requires("list")),
    group = clap::ArgGroup::new("dates").args(["from", "until", "days"]).required(true).multiple(true)
)]
pub(in crate::cli) struct Calendar {
    /// A manifest to take the deals from; without one, seeds are found, proved and graded
    list: Option<PathBuf>,
    /// The first date, as in 2027-01-31 [default: the day after the calendar's last]
    #[arg(long, value_name = "DATE", value_parser = args::date)]
    from: Option<Date>,
    /// The last date
    #[arg(long, value_name = "DATE", value_parser = args::date, conflicts_with = "days")]
    until: Option<Date>,
    /// How many dates to cover, counting those that have a deal already [default: 365]
    #[arg(long, value_name = "N", value_parser = args::up_to(MOST_DAYS))]
    days: Option<u64>,
    /// The tier of each weekday from Monday, one tier for all, or "any"; it is remembered
    #[arg(long, value_name = "TIERS", value_parser = args::week)]
    week: Option<Week>,
    /// Pick in the scrambled order that this number fixes; it is remembered
    #[arg(long, value_name = "N")]
    shuffle: Option<u64>,
    /// The ranges to find seeds in; they are remembered [default: the manifest's, or 1-2147483647]
    #[arg(long, value_name = "RANGE", conflicts_with = "list")]
    seeds: Option<Seeds>,
    /// Give each day its own date for a seed or, if that will not do, the date with -2, -3 and so
    /// on; it is remembered
    #[arg(long, requires = "deal_with", conflicts_with_all = ["list", "seeds", "shuffle"])]
    date_seeds: bool,
    /// Leave out the seeds of another calendar or list; it may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// How a seed becomes a deal [default: the calendar's, the game file's, or pcg]
    #[arg(long, value_parser = args::dealer(), conflicts_with = "own_deals")]
    dealer: Option<Dealer>,
    #[command(flatten)]
    boards: args::BoardsArgs,
    /// The calendar to write or add to; - for standard output
    #[arg(long, value_name = "FILE", default_value = "calendar.json")]
    out: PathBuf,
    /// Leave a gap between days, or replace a file that is not a calendar; no date ever changes
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

impl Calendar {
    pub fn run(self) -> Result<Exit> {
        let inputs = [self.list.as_deref(), self.boards.file(), self.game.file()];
        args::check_one_stdin(inputs.into_iter().chain(self.exclude.iter().map(|it| Some(&**it))))?;
        let manifest = self.manifest()?;
        let target = args::output(&self.out, self.force)?;
        let wait = || note(format!("Waiting for another run that is adding to {target}"));
        let lock = target.file().map(|file| CalendarLock::take(file, wait)).transpose()?;
        let existing = lock.as_ref().map(CalendarLock::read).transpose()?.flatten();
        // It may be a damaged calendar, and a new one would give its dates other deals.
        let is_filled = |file: &Path| file.metadata().is_ok_and(|file| file.len() > 0);
        if existing.is_none() && !self.force && target.file().is_some_and(is_filled) {
            refuse!("{target} is not a calendar; mend it, choose another name, or pass --force");
        }
        let (mut calendar, game) = self.start(existing.clone(), manifest.as_ref())?;
        let dates = self.dates(&calendar, &target)?;
        if !self.force {
            calendar.check_joins(dates)?;
        }
        let wishes = Wishes {
            week: self.week.map(|week| week.0),
            shuffle: self.shuffle,
            seeds: self.seeds(&calendar, &game)?,
            date_seeds: self.date_seeds,
        };
        let habit = calendar.adopt(wishes, manifest.as_ref())?;
        let (open, before) = (calendar.open_dates(dates, habit.week)?, calendar.days().len());
        let filling = self.fill(&mut calendar, &open, manifest.as_ref(), habit.shuffle);
        let added = counted((calendar.days().len() - before) as u64, "day");
        match filling {
            Ok(Filling::Filled) => {}
            Ok(Filling::Short(shortages)) => return Ok(no(&ran_out(&shortages, &calendar))),
            Ok(Filling::NotFound(date, seeds)) => return Ok(no(&not_found(date, seeds))),
            Err(failure) => {
                if calendar.days().len() > before && target.file().is_some() {
                    target.write(|sink| calendar.write(sink))?;
                    let [from, until] = dates;
                    note(format!(
                        "Added {added} to {target} so far. To go on, run the command again with \
                         --from {from} --until {until}."
                    ));
                }
                return Err(failure);
            }
        }
        if existing.as_ref() != Some(&calendar) {
            target.write(|sink| calendar.write(sink))?;
        }
        let dates = calendar.days().iter().map(|day| day.date).minmax().into_option();
        let span = dates.map(|(first, last)| format!(", from {first} to {last}"));
        let all = calendar.days().len();
        let summary =
            format!("Added {added} to {target}. It has {all}{}.", span.unwrap_or_default());
        say_unless(target.is_stdout(), summary)?;
        Ok(Exit::Yes)
    }

    fn fill(
        &self,
        calendar: &mut calendar::Calendar,
        open: &[OpenDate],
        manifest: Option<&Manifest>,
        shuffle: Option<u64>,
    ) -> Result<Filling> {
        let taken = &self.taken(calendar)?;
        let mut bar = match manifest {
            Some(_) => Meter::new("seeds ranked", 0, None),
            None => Meter::new("days", 0, Some(open.len() as u64)),
        };
        interrupt::take_over();
        let progress = &mut |done| {
            bar.show(done);
            interrupt::check()
        };
        let (boards, command) = (self.boards.source(), self.boards.command());
        match manifest {
            Some(list) => {
                calendar.fill_from(open, taken, (list, boards.as_ref()), shuffle, progress)
            }
            None => calendar.fill_by_search(
                open,
                taken,
                command.as_ref(),
                self.machine.machine(),
                progress,
            ),
        }
    }

    fn taken(&self, calendar: &calendar::Calendar) -> Result<Taken> {
        let mut taken = Taken::default();
        taken.add_days(calendar)?;
        for path in &self.exclude {
            let listed = args::load_seed_file(
                path,
                ListOptions { picks: &[], takes_text: self.boards.is_given() },
            )?;
            let added = match &listed.content {
                Content::Calendar(other) => taken.add_days(other),
                _ => listed.ids().map(|seeds| taken.add_seeds(&seeds)),
            };
            added.map_err(|error| error.within(files::input_name(path)))?;
        }
        Ok(taken)
    }

    fn manifest(&self) -> Result<Option<Manifest>> {
        let Some(path) = &self.list else { return Ok(None) };
        match ProvedList::read(path)? {
            ProvedList::Manifest(manifest) => Ok(Some(*manifest)),
            ProvedList::Calendar(_) => {
                refuse!(
                    "{} is a calendar; to add days to it, name it as --out",
                    files::input_name(path)
                )
            }
        }
    }

    /// The calendar to add to, and the game as the flags give it. They must agree.
    fn start(
        &self,
        existing: Option<calendar::Calendar>,
        manifest: Option<&Manifest>,
    ) -> Result<(calendar::Calendar, Game)> {
        let listed = manifest.map(|it| calendar::Calendar::new(it.game(), it.dealer(), manifest));
        let dealer = |game: &Game, usual: Option<Dealer>| -> Result<Option<Dealer>> {
            let dealer =
                self.dealer.or(game.dealer()).or(usual).filter(|_| !self.boards.is_given());
            dealer.map(|dealer| dealer.check_game(game)).transpose()?;
            Ok(dealer)
        };
        let Some(calendar) = existing.or(listed) else {
            if !self.game.is_given() {
                refuse!(
                    "there is no calendar at {}; name yours with --out, or start one with --game",
                    self.out.display()
                );
            }
            let game = self.game.game()?;
            let dealer = dealer(&game, Some(Dealer::default()))?;
            return Ok((calendar::Calendar::new(&game, dealer, None), game));
        };
        let game = self.game.game_or(calendar.game().clone())?;
        calendar.check_is_for(&game, dealer(&game, calendar.dealer())?)?;
        Ok((calendar, game))
    }

    /// The first and the last. They cross if the calendar goes past `--until` already.
    fn dates(&self, calendar: &calendar::Calendar, target: &Target) -> Result<[Date; 2]> {
        let later = |date: Date, days: u64| {
            date.checked_add((days as i64).days()).or(Err(FillError::TooLong))
        };
        let from = match (self.from, calendar.days().last()) {
            (Some(from), _) if self.until.is_some_and(|until| until < from) => {
                refuse!("--until is before --from; check the years")
            }
            (Some(from), _) => from,
            (None, Some(last)) => later(last.date, 1)?,
            (None, None) => refuse!("{target} has no days to go on from; pass --from DATE"),
        };
        Ok([from, self.until.map_or_else(|| later(from, self.days.unwrap_or(USUAL_DAYS) - 1), Ok)?])
    }

    fn seeds(&self, calendar: &calendar::Calendar, game: &Game) -> Result<Option<Seeds>> {
        let checked = |seeds| match calendar.dealer() {
            Some(dealer) => Deals::checked_seeds(dealer, game, seeds),
            None => ids::closed(seeds),
        };
        self.seeds.clone().map(checked).transpose()
    }
}

fn no(reason: &str) -> Exit {
    note(reason);
    Exit::No
}
