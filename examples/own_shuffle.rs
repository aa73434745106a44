//! Finds 100 winnable seeds for a game that has a shuffle of its own.
//!
//! Run it with `cargo run --release --example own_shuffle`.

use std::ops::ControlFlow;

use dealvet::{Card, Error, Game, Layout, Settings, Vetting};

fn main() -> Result<(), Error> {
    let game = Game::freecell();
    let layouts = (1..=200).map(|seed| Ok((seed, deal(&game, seed)?)));
    let layouts = layouts.collect::<Result<Vec<_>, Error>>()?;

    let manifest =
        Vetting::layouts(&Settings::new(game), layouts).want(100).run_with(|progress| {
            eprintln!("{} winnable of {} vetted", progress.found, progress.vetted);
            ControlFlow::Continue(())
        })?;
    println!("{:?}", manifest.winnable().collect::<Vec<_>>());
    Ok(())
}

/// Put your game's own shuffle and deal here.
fn deal(game: &Game, seed: u64) -> Result<Layout, Error> {
    let (mut deck, mut state) = (Card::deck(), seed);
    for last in (1..deck.len()).rev() {
        state = state * 48_271 % 2_147_483_647;
        deck.swap(last, state as usize % (last + 1));
    }
    let width = usize::from(game.columns());
    let column = |first| deck.iter().copied().skip(first).step_by(width).collect();
    Ok(Layout::from_piles(game, (0..width).map(column).collect(), &[], &[])?)
}
