//! What `identify` found, what it assumed, and how to check that.

use dealvet_import::identify::{Identity, Sample};
use dealvet_rules::deal::PYSOLFC_FIRST_OWN_SEED;
use dealvet_rules::game::{Rule, Values, presets};
use dealvet_rules::{Dealer, Game, Layout, Move, Rules, with_family};
use itertools::Itertools;

use crate::cli::terminal::{board, game_name};

pub(super) fn found(identity: &Identity, samples: &[Sample], is_saved: bool) -> String {
    let (Identity { game, dealer, first, presets }, seed) = (identity, samples[0].seed);
    let name = game_name(game);
    let mut lines = vec![match (dealer, samples.len()) {
        (Dealer::Own(_), 1) => format!("This is deal {seed} of a {dealer} shuffle, in {name}."),
        (Dealer::Own(_), count) => format!("All {count} fit a {dealer} shuffle, in {name}."),
        (_, 1) => format!("This is the {dealer} dealer's deal {seed}, in {name}."),
        (_, count) => format!("All {count} are the {dealer} dealer's deals, in {name}."),
    }];
    let wrapped = seed % (1 << 31);
    let repeated = Dealer::Microsoft.deal(&game.without_dealer(), wrapped as u128).ok();
    if wrapped != seed && samples[0].is(repeated) {
        lines.push(format!(
            "It is microsoft deal {wrapped} again: your game repeats those from 2^31, and --dealer \
             microsoft does not."
        ));
    }
    let order: String = dealer.dealing(game).places.iter().map(|place| place.symbol()).collect();
    lines.push(format!("Its cards go to: {order}"));
    lines.extend(match &presets[..] {
        [] if samples.len() == 1 => Some(format!(
            "No built-in game is dealt this way. The board was read as\n{}",
            board(first)
        )),
        [] | [_] => None,
        [_, others @ ..] => Some(format!("Also dealt this way: {}.", others.iter().join(", "))),
    });
    if *dealer == Dealer::Microsoft
        && samples.iter().all(|it| it.is(it.dealt(Dealer::Pysolfc, game)))
    {
        lines.push(format!(
            "The pysolfc dealer gives it too; a deal from {PYSOLFC_FIRST_OWN_SEED} up tells the two apart."
        ));
    }
    if matches!(dealer, Dealer::Own(shuffle) if shuffle.readings().count() > 1) {
        lines.push(
            "The cards do not show exactly what your generator divides by, which changes a few \
             deals.\nSuch a seed counts as winnable only if it is so under each of the file's \"fractions\"."
                .to_owned(),
        );
    }
    let (lowest, highest) = dealer.seeds_in(game).into_inner();
    lines.push(format!(
        "That holds for seeds {lowest} to {highest}. For any other, give such a deal too."
    ));
    if samples.iter().any(|sample| sample.seed < 0) {
        lines.push(
            "dealvet's own seeds are never negative. Vet negative ones with --boards or --deal-with."
                .to_owned(),
        );
    }
    let built_in = presets.first().filter(|_| Dealer::ALL.contains(dealer)).and_then(|name| {
        let changes = game.stated().unlike(*presets::named(name).ok()?.stated()).spelt();
        Some(changes.into_iter().fold(name.to_string(), |line, it| line + " " + &flag(it)))
    });
    lines.push(match built_in {
        _ if is_saved => "Pass the file that was written as --game.".to_owned(),
        Some(game) => format!("Pass --dealer {dealer} --game {game}."),
        None => "Add --out FILE, and pass that file as --game.".to_owned(),
    });
    lines.join("\n")
}

/// No board shows which end of its stock is the top, or how the waste is filled and turned back.
pub(super) fn stock_check(game: &Game, deal: &Layout) -> Option<String> {
    let game = &game.without_autoplay();
    let mut turned = deal.clone();
    turned.play(game, Move::TURN).ok()?;
    let (stock, drawn) = (deal.stock(), deal.stock().len() - turned.stock().len());
    let (shown, from_end) = (stock[drawn - 1], stock[stock.len() - drawn]);
    let relist = "list the stock from its other end, and run this again.";
    if !game.table().has_waste {
        return Some(format!(
            "Check this in your game: the stock's first deal must put {} on the first column.\n\
             If it does not, list the stock in the order that its cards are dealt, and run this again.",
            stock[0]
        ));
    }
    let mut lines = vec![
        "dealvet assumes that the stock's cards go to the waste one by one, so that the last is on top."
            .to_owned(),
        "Check this in your game, with no other move. It takes a minute.".to_owned(),
        format!("  After the first turn, the waste must show {shown}."),
        format!("    If it shows {from_end}, {relist}"),
    ];
    let is_other = "dealvet does not play that rule, and its verdicts are false for such a game.";
    if drawn > 1 {
        lines.push(format!(
            "    If it shows {} or {}, your game moves the {drawn} cards as a packet, with the first on \
             top.\n    {is_other}\n    Change your game to move them one by one.",
            stock[0],
            stock[stock.len() - 1]
        ));
    }
    if game.table().has_passes && game.stated().passes != Some(Some(1)) {
        lines.push(format!(
            "  After the first turn of the second pass, the waste must show {shown} again.\n    If it \
             does not, your game turns the waste back in another order.\n    {is_other}\n    Change \
             your game to turn the whole waste over, so that its bottom card comes next."
        ));
    }
    Some(lines.join("\n"))
}

/// The rules that a layout cannot show, each with its flag as `game` has it.
pub(super) fn assumed_rules(game: &Game) -> Option<String> {
    let choices = with_family!(game.family(), R => R::CHOICES);
    let is_assumed =
        |key| choices.contains(&key) && !["columns", "tableau", "first"].contains(&key);
    // A rule that the built-in game leaves open was asked for, or shown.
    let defaults = game.preset()?.1.stated().given().map(|(rule, _)| rule).collect_vec();
    let rules = game
        .stated()
        .spelt()
        .into_iter()
        .filter(|(rule, _)| is_assumed(rule.key) && defaults.contains(rule));
    let lines = rules.map(|it| format!("\n  {:28}{}", flag(it.clone()), it.0.about)).join("");
    (!lines.is_empty()).then(|| {
        format!("A layout cannot show these rules. Where your game differs, run this again with its flag:{lines}")
    })
}

fn flag((rule, value): (&Rule, String)) -> String {
    let word = match rule.values {
        Values::Switch if value == "on" => return format!("--{}", rule.word),
        Values::Switch => return format!("no --{}", rule.word),
        Values::Words(words) => words.iter().copied().find(|word| value.starts_with(word)),
        _ => None,
    };
    format!("--{} {}", rule.word, word.unwrap_or(&value))
}
