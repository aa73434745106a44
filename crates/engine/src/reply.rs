//! What each `op` answers.

use dealvet_import::board_line;
use dealvet_import::move_object::{self, Counts};
use dealvet_rules::{Dealer, Error, Game, Id, Layout, Move};
use dealvet_solver::{Grader, Hint, Label, Outcome, Settings, Solver, Tier, TierCuts};
use serde_json::{Value, json};

use crate::request::{Op, Refusal, Request};

/// In some games hardly a deal is won, so `next` stops after this many seeds.
const NEXT_SEEDS: usize = 10_000;

pub fn reply(request: &[u8]) -> Result<String, Refusal> {
    let request = Request::read(request)?;
    let Request { op, ref game, dealer, seed, ref layout, .. } = request;
    let after_autoplay = || {
        let mut layout = layout.clone();
        layout.autoplay(game);
        layout
    };
    let reply = match op {
        Op::Deal => {
            let mut line = board_line::write(&Id::Seed(0), layout);
            line["seed"] = json!(seed.map(Id::Seed));
            line
        }
        Op::Solve => {
            let mut settings = request.settings()?;
            settings.short = true;
            solved(seed, game, layout, &Solver::new(settings).solve_seed(seed, layout)?)
        }
        Op::Hint => {
            let mut solver = Solver::new(request.settings()?.for_hints());
            match request.peek {
                true => hinted(solver.hint(layout)?, game, after_autoplay()),
                false => fairly_hinted(solver.fair_hint(layout)?, game, &after_autoplay()),
            }
        }
        Op::Stuck => {
            let stuck = Solver::new(request.settings()?).is_stuck(layout)?;
            json!({ "stuck": stuck.ok_or(Refusal::TooManyPositions)? })
        }
        Op::Moves => {
            let layout = after_autoplay();
            let named = |step| layout.card_move(game, step).ok();
            let moves = Vec::from_iter(layout.legal_moves(game).into_iter().filter_map(named));
            // A game asks this most often, and a `Value` of each move would be most of its time.
            let mut list = Vec::new();
            move_object::write_list(&mut list, &moves, Counts::OfAll);
            return Ok(format!(r#"{{"moves":{}}}"#, str::from_utf8(&list)?));
        }
        Op::Play => {
            let mut layout = after_autoplay();
            let step = move_object::read(&request.step.ok_or(Refusal::NoMove)?, game, &layout)?;
            layout.play(game, step).expect("it is legal");
            json!({ "board": layout })
        }
        Op::Next => {
            let first = seed.ok_or(Refusal::NextBoard)?;
            json!({ "seed": Id::Seed(next_winnable(request.settings()?, dealer, first, request.tier)?) })
        }
    };
    Ok(reply.to_string())
}

fn hinted(hint: Hint, game: &Game, mut layout: Layout) -> Value {
    let line = match hint {
        Hint::Line(line) => line,
        Hint::Unwinnable => return json!({ "verdict": Label::Unwinnable }),
        Hint::Unproved => return json!({ "verdict": Label::Unproved }),
    };
    let name = |&step: &Move| {
        let named = layout.card_move(game, step).ok()?;
        layout.play(game, step).ok().map(|()| named)
    };
    let named: Vec<_> = line.iter().map_while(name).collect();
    let mut reply = json!({ "verdict": Label::Winnable, "move": named.first() });
    if let turns @ 1.. = line.iter().take_while(|&&step| step == Move::TURN).count() {
        (reply["turns"], reply["then"]) = (json!(turns), json!(named.get(turns)));
    }
    reply["line"] = json!(named.get(1..).unwrap_or_default());
    reply
}

fn fairly_hinted(step: Option<Move>, game: &Game, layout: &Layout) -> Value {
    let mut named = json!(step.and_then(|step| layout.card_move(game, step).ok()));
    // The card that a turn is about to show is one that the player cannot see.
    if let (Some(Move::TURN), Some(keys)) = (step, named.as_object_mut()) {
        keys.shift_remove("card");
    }
    json!({ "move": named })
}

/// The line that `solve --prove --short --json` prints.
fn solved(seed: Option<u128>, game: &Game, layout: &Layout, outcome: &Outcome) -> Value {
    let mut line = json!({
        "seed": seed.map(Id::Seed),
        "verdict": outcome.verdict.label(),
        "positions": outcome.positions,
    });
    if let Some(positions) = outcome.prove_positions {
        line["prove_positions"] = positions.into();
    }
    if let Some(solution) = outcome.verdict.solution() {
        line["length"] = solution.length(game, layout).into();
        line["moves"] = solution.to_string().into();
    }
    line
}

fn next_winnable(
    settings: Settings,
    dealer: Dealer,
    first: u128,
    tier: Option<Tier>,
) -> Result<u128, Refusal> {
    let mut grading = None;
    if let Some(tier) = tier {
        grading = Some((Grader::new(&settings)?, tier));
        TierCuts::measured_for(&settings.game)
            .check_reachable(&settings.game)
            .map_err(Error::from)?;
    }
    let mut positions_left = settings.budget_for_many();
    let (mut solver, mut last) = (Solver::new(settings), first);
    for seed in (first..=*dealer.seeds_in(solver.game()).end()).take(NEXT_SEEDS) {
        let layout = dealer.deal(solver.game(), seed)?;
        let outcome = solver.solve_seed(Some(seed), &layout)?;
        let is_wanted = match (outcome.verdict.solution(), &mut grading) {
            (Some(_), Some((grader, tier))) => grader.grade_won(&layout)?.tier == Some(*tier),
            (solution, _) => solution.is_some(),
        };
        if is_wanted {
            return Ok(seed);
        }
        last = seed;
        positions_left = positions_left.saturating_sub(outcome.all_positions());
        if positions_left == 0 {
            break;
        }
    }
    let wanted = tier.map_or("was won".to_owned(), |tier| format!("is {tier}"));
    Err(Refusal::NoneWon(first, last, wanted))
}
