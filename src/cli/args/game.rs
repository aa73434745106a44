//! `--game`, and the flags that change its rules.

use std::path::Path;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use dealvet_import::cardz;
use dealvet_rules::game::{self, RULES, Rule, Values, presets};
use dealvet_rules::{Game, RuleChanges};
use itertools::Itertools;
use serde::Deserialize;

use super::is_file;
use dealvet_jobs::io::files;
use dealvet_rules::error::Result;

const HEADING: &str = "Game";

#[derive(Args)]
#[command(next_help_heading = HEADING)]
pub(in crate::cli) struct GameArgs {
    #[arg(long, help = format!(
        "{}, a game file or a .cardz file [default: freecell]", presets::names().join(", ")
    ))]
    game: Option<String>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

/// A flag for each rule that a game can state.
pub(in crate::cli) struct RuleArgs(RuleChanges);

impl RuleArgs {
    pub fn changes(&self) -> RuleChanges {
        self.0
    }
}

fn flag(rule: &'static Rule) -> Arg {
    let flag = Arg::new(rule.word).long(rule.word).help(rule.about).help_heading(HEADING);
    let parse =
        move |text: &str| RuleChanges::default().set(rule.key, text).map(|()| text.to_owned());
    match rule.values {
        Values::Switch => flag.action(ArgAction::Set).num_args(0).default_missing_value("on"),
        Values::Words(words) => {
            flag.value_name("RULE").ignore_case(true).value_parser(PossibleValuesParser::new(words))
        }
        Values::Count(_) | Values::Limit => flag.value_name("N").value_parser(parse).help(format!(
            "{}: {}",
            rule.about,
            rule.choices()
        )),
    }
}

impl Args for RuleArgs {
    fn augment_args(command: Command) -> Command {
        command.args(RULES.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut rules = Self(RuleChanges::default());
        rules.update_from_arg_matches(matches).map(|()| rules)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let mut given =
            RULES.iter().filter_map(|it| Some((it, matches.get_one::<String>(it.word)?)));
        let set = given.try_for_each(|(rule, text)| self.0.set(rule.key, text));
        set.map_err(|cause| clap::Error::raw(clap::error::ErrorKind::InvalidValue, cause))
    }
}

impl GameArgs {
    /// The file that `--game` names, if it names one.
    pub fn file(&self) -> Option<&Path> {
        self.game.as_deref().filter(|name| is_file(name, presets::names())).map(Path::new)
    }

    pub fn is_given(&self) -> bool {
        self.game.is_some()
    }

    pub fn game(&self) -> Result<Game> {
        self.game_or(Game::freecell())
    }

    pub fn game_or(&self, default: Game) -> Result<Game> {
        let game = self.game.as_deref().map_or(Ok(default), load_game)?;
        Ok(game.with_rules(self.rules.changes())?)
    }
}

/// A built-in game, a game file or a Cardz design.
pub(in crate::cli) fn load_game(name: &str) -> Result<Game> {
    if !is_file(name, presets::names()) {
        return Ok(presets::named(name)?);
    }
    /// Keys that a game file has, and no design does.
    #[derive(Deserialize)]
    struct Marks {
        format: Option<String>,
        empty_column: Option<String>,
    }
    files::parse(name.as_ref(), cardz::LARGEST_FILE, "game file", |text| {
        let is_ours = match serde_json::from_str::<Marks>(text) {
            Ok(marks) => marks.format.or(marks.empty_column).is_some(),
            Err(_) => text.contains(game::FORMAT),
        };
        Ok(if is_ours { Game::from_json(text)? } else { dealvet::read_cardz(text)? })
    })
}
