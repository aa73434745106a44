//! A game played at random and written out, so that a change of rules shows as a line that differs.
//!
//! If the change was meant, run this test with `REWRITE_PLAYTHROUGHS=1`, and read the diff.

use std::fs;
use std::path::Path;

use dealvet_rules::{Dealer, Game, write_moves};
use fastrand::Rng;

const MOVES: usize = 40;
const MOVES_BETWEEN_BOARDS: usize = 10;

fn playthrough(game: &Game) -> String {
    let mut layout = Dealer::Pcg.deal(game, 1).unwrap();
    let mut text = format!("{}\n\n{}\n\n{layout}\n\n", game.title(), serde_json::json!(game));
    let mut random = Rng::with_seed(1);
    layout.autoplay(game);
    for number in 1..=MOVES {
        let legal = layout.legal_moves(game);
        if legal.is_empty() {
            break;
        }
        let step = legal[random.u32(..legal.len() as u32) as usize];
        let card = layout.check(game, step).unwrap();
        text += &format!("{number}. {step} ({card}) of {}\n", write_moves(&legal));
        layout.play(game, step).unwrap();
        if number % MOVES_BETWEEN_BOARDS == 0 {
            text += &format!("\n{layout}\n\n");
        }
    }
    text + &format!("{}\n", serde_json::json!(layout))
}

#[test]
fn each_playthrough_is_as_it_was() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tests/families/playthroughs");
    for (name, game) in super::games() {
        let (path, now) = (folder.join(format!("{name}.txt")), playthrough(&game));
        if std::env::var_os("REWRITE_PLAYTHROUGHS").is_some() {
            fs::write(&path, &now).unwrap();
        }
        let pinned = fs::read_to_string(&path).unwrap();
        for ((now, pinned), line) in now.split('\n').zip(pinned.split('\n')).zip(1..) {
            assert_eq!(now, pinned, "line {line} of {name}.txt");
        }
    }
}
