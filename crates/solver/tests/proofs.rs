//! The checker against damaged copies of the solver's wins.

use dealvet_rules::{Dealer, Game, Move, Place, Solution};
use dealvet_solver::{Settings, Solver};

#[test]
fn damaged_proofs_are_rejected() {
    let game = Game::freecell();
    let start = Dealer::Microsoft.deal(&game, 1).unwrap();
    let verdict = Solver::new(Settings::new(game.clone())).solve(&start).unwrap().verdict;
    let moves = verdict.solution().unwrap().moves();
    let is_rejected = |damage: &dyn Fn(&mut Vec<Move>)| {
        let mut moves = moves.to_vec();
        damage(&mut moves);
        Solution::check(&game, &start, moves).is_err()
    };
    assert!(!is_rejected(&|_| {}));
    for (index, step) in moves.iter().enumerate() {
        assert!(is_rejected(&|moves| _ = moves.remove(index)), "dropped {index}");
        assert!(
            is_rejected(&|moves| moves[index] = Move::new(step.to, step.from)),
            "reversed {index}"
        );
        if moves
            .get(index + 1)
            .is_some_and(|next| next.from == step.to && matches!(step.to, Place::Cell(_)))
        {
            assert!(is_rejected(&|moves| moves.swap(index, index + 1)), "swapped {index}");
        }
    }
    assert!(is_rejected(&|moves| moves.reverse()));
}
