use std::path::{Path, PathBuf};

use dealvet_jobs::calendar::{CalendarLock, FillError, Filling, MOST_DAYS, Shortage, Wishes};
use dealvet_jobs::formats::calendar;
use dealvet_jobs::formats::manifest::Manifest;
use dealvet_jobs::formats::proved_list::ProvedList;
use dealvet_jobs::ids::Seeds;
use dealvet_jobs::io::files::{self, Target};
use dealvet_rules::deal::Span;
use dealvet_rules::error::Result;
use dealvet_rules::{Dealer, Game};
use dealvet_solver::Tier;
use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::Date;

use crate::cli::Exit;
use crate::cli::args::{self, GameArgs, MachineArgs, Week};
use crate::cli::meter::Meter;
use crate::cli::refusal::refuse;
use crate::cli::terminal::{note, say_unless};
use crate::publish::report::counted;

const USUAL_DAYS: u64 = 365;

/// Give each date one winnable deal; run it again to add days
#[derive(clap::Args)]
#[command(
    after_help = "Examples:
  dealvet calendar --game game.json --from 2027-01-01 --until 2027-12-31 --shuffle 7 \\
    --week easy,easy,medium,medium,medium,hard,hard
  dealvet calendar --until 2028-01-31
  dealvet calendar winnable.json --from 2027-01-01 --days 90",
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
    /// The range to find seeds in; it is remembered [default: 1-2147483647]
    #[arg(long, value_name = "RANGE", conflicts_with = "list")]
    seeds: Option<Seeds>,
    /// How a seed becomes a deal [default: the calendar's, the game file's, or pcg]
    #[arg(long, value_parser = args::dealer())]
    dealer: Option<Dealer>,
    /// The boards that the manifest was made from, for the calendar to hold
    #[arg(long, value_name = "FILE", requires = "list")]
    boards: Option<PathBuf>,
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
        args::check_one_stdin([self.list.as_deref(), self.boards.as_deref(), self.game.file()])?;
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
        let (week, seeds) = (self.week.map(|week| week.0), self.span(&calendar, &game)?);
        let (week, shuffle) = calendar.adopt(Wishes { week, shuffle: self.shuffle, seeds })?;
        let open = calendar.open_dates(dates, week)?;
        let filling = if let Some(manifest) = &manifest {
            let (boards, mut bar) = (self.boards.as_deref(), Meter::new("seeds ranked", 0, None));
            calendar.fill_from(manifest, boards, open, shuffle, &mut |done| bar.show(done))?
        } else {
            let mut bar = Meter::new("days", 0, Some(open.len() as u64));
            calendar.fill_by_search(open, self.machine.machine(), &mut |done| bar.show(done))?
        };
        let added = match filling {
            Filling::Added(added) => added,
            Filling::Short(shortages) => {
                note(ran_out(&shortages));
                return Ok(Exit::No);
            }
            Filling::NotFound((tier, date), Span { first, last }) => {
                note(format!(
                    "No unused {} deal was found for {date} in seeds {first}-{last}.\n\
                     Nothing was written. Pass more --seeds, or another --week.",
                    kind(tier)
                ));
                return Ok(Exit::No);
            }
        };
        if existing.as_ref() != Some(&calendar) {
            target.write(|sink| calendar.write(sink))?;
        }
        let dates = calendar.days().iter().map(|day| day.date).minmax().into_option();
        let span = dates.map(|(first, last)| format!(", from {first} to {last}"));
        let (added, all) = (counted(added, "day"), calendar.days().len());
        let summary =
            format!("Added {added} to {target}. It has {all}{}.", span.unwrap_or_default());
        say_unless(target.is_stdout(), summary)?;
        Ok(Exit::Yes)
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
        let listed = manifest.map(|manifest| {
            let first = manifest.vetted_seeds().and_then(|seeds| seeds.ends()).unzip().0;
            calendar::Calendar::new(manifest.game(), manifest.dealer(), first.unwrap_or(1))
        });
        let Some(calendar) = existing.or(listed) else {
            if !self.game.is_given() {
                refuse!(
                    "there is no calendar at {}; name yours with --out, or start one with --game",
                    self.out.display()
                );
            }
            let game = self.game.game()?;
            let dealer = self.dealer.or(game.dealer()).unwrap_or_default();
            dealer.check_game(&game)?;
            return Ok((calendar::Calendar::new(&game, Some(dealer), 1), game));
        };
        let game = self.game.game_or(calendar.game().clone())?;
        self.dealer.map(|dealer| dealer.check_game(&game)).transpose()?;
        calendar.check_is_for(&game, self.dealer.or(game.dealer()).or(calendar.dealer()))?;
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

    fn span(&self, calendar: &calendar::Calendar, game: &Game) -> Result<Option<Span>> {
        let Some((seeds, dealer)) = self.seeds.clone().zip(calendar.dealer()) else {
            return Ok(None);
        };
        let [(first, last)] = *seeds.ending_at(*dealer.seeds_in(game).end()).ranges() else {
            refuse!("a calendar looks in one range of seeds, such as --seeds 1-32000");
        };
        dealer.check_seed_in(game, first).and(dealer.check_seed_in(game, last))?;
        Ok(Some(Span { first, last }))
    }
}

fn kind(tier: Option<Tier>) -> String {
    tier.map_or("winnable".to_owned(), |tier| tier.to_string())
}

fn ran_out(shortages: &[Shortage]) -> String {
    let line = |Shortage { tier, needed, unused, date }: &Shortage| {
        let kind = kind(*tier);
        format!(
            "The {kind} seeds run out on {date}: {needed} needed, and {unused} unused in the list.\n"
        )
    };
    let grade = if shortages.iter().any(|it| it.tier.is_some()) { " --grade" } else { "" };
    format!(
        "{}Nothing was written. Make a longer list with `dealvet vet{grade} --want N`, or leave out \
         the list, and the calendar finds its own seeds.",
        shortages.iter().map(line).join("")
    )
}
