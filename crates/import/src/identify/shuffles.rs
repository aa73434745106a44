//! Every shuffle that can be made of well-known parts.

use dealvet_rules::Dealer;
use dealvet_rules::deal::{
    Aces, Arithmetic, Congruential, Constant, DeckOrder, Draw, End, Fractions, Generator, Method,
    SeedRange, Shuffle, Suits,
};
use itertools::{Itertools, iproduct};

use super::Sample;
use super::order::Traces;

/// The most times that a shuffle is taken to run its loop.
const MOST_ROUNDS: u8 = 10;

/// Each has its multiplier, increment, modulus and shift.
const CONGRUENTIAL: [(u128, u128, u128, u8); 9] = [
    // Microsoft's C library
    (214_013, 2_531_011, 1 << 31, 16),
    // ANSI C's example, with its low bits and without
    (1_103_515_245, 12_345, 1 << 31, 16),
    (1_103_515_245, 12_345, 1 << 31, 0),
    (1_103_515_245, 12_345, 1 << 32, 0),
    // Numerical Recipes
    (1_664_525, 1_013_904_223, 1 << 32, 0),
    (1_664_525, 1_013_904_223, 1 << 31, 0),
    (9301, 49_297, 233_280, 0),
    // Park and Miller's two
    (16_807, 0, (1 << 31) - 1, 0),
    (48_271, 0, (1 << 31) - 1, 0),
];

/// The demo's, the first two, and that of the default increment.
const PCG_STREAMS: [u128; 4] = [54, 0, 1, 721_347_520_444_481_703];

fn generators() -> impl Iterator<Item = Generator> + Clone {
    use Generator::*;
    let lcg = |(a, c, m, shift), arithmetic, skip| {
        let [multiplier, increment, modulus] = [a, c, m].map(Constant);
        Lcg(Congruential { multiplier, increment, modulus, shift, arithmetic, skip })
    };
    let xfreecell = lcg((314_159_269, 0, (1 << 31) - 1, 0), Arithmetic::Int32, 1);
    let congruential = iproduct!(CONGRUENTIAL, [Arithmetic::Whole, Arithmetic::Doubles]);
    [Mulberry32, Xorshift32, SignedXorshift32, Splitmix32, Splitmix32Murmur, Splitmix64]
        .into_iter()
        .chain([Java, Kotlin, Dotnet, Python, xfreecell])
        .chain(PCG_STREAMS.map(|stream| Pcg32 { stream: Constant(stream) }))
        .chain(congruential.map(move |(constants, arithmetic)| lcg(constants, arithmetic, 0)))
}

/// Those whose deck could be dealt as `sample`, each good for every seed.
pub(super) fn fitting(sample: &Sample) -> Vec<Shuffle> {
    use Method::*;
    let plain = Shuffle {
        generator: Generator::Mulberry32,
        draw: Draw::Floor,
        fractions: Fractions::default(),
        deck: DeckOrder::BySuit,
        suits: Suits::default(),
        aces: Aces::Low,
        copies_together: false,
        method: SwapFromEnd,
        rounds: 1,
        deal_from: End::Start,
        seeds: SeedRange::default(),
    };
    let sorts = iproduct!(
        [false, true],
        [DeckOrder::BySuit, DeckOrder::ByRank],
        Suits::all(),
        [Aces::Low, Aces::High]
    );
    let sorts = sorts.map(|(copies_together, deck, suits, aces)| Shuffle {
        deck,
        suits,
        aces,
        copies_together,
        ..plain
    });
    let traced = iproduct!(sorts, &sample.readings).map(|(sort, reading)| {
        let fresh = Dealer::Own(sort).fresh_deck(&reading.table, 0);
        (fresh.len(), Traces::new(&reading.board, &fresh), sort)
    });
    let traced =
        traced.unique_by(|(_, traces, _)| traces.clone()).sorted_by_key(|it| it.0).collect_vec();
    let once = [SwapFromEnd, SwapFromStart, SwapGrowing, SwapAny, Take].map(|method| (1, method));
    let mut fits = Vec::new();
    for ((rounds, method), generator, draw) in iproduct!(
        once.into_iter().chain(iproduct!(2..=MOST_ROUNDS, [SwapFromEnd, SwapAny])),
        generators(),
        [Draw::Own, Draw::Floor, Draw::Mod, Draw::AbsMod]
    ) {
        if rounds > 1 && !fits.is_empty() {
            break;
        }
        let seeds = SeedRange { first: 0, last: generator.last_seed() };
        let shuffle = Shuffle { generator, draw, method, rounds, seeds, ..plain };
        let seed = sample.seed_for(Dealer::Own(shuffle));
        let Some((shuffle, seed)) = shuffle.checked().ok().zip(seed) else { continue };
        let of_one_size = traced.chunk_by(|a, b| a.0 == b.0);
        for (shuffle, decks) in iproduct!(shuffle.with_every_fraction().readings(), of_one_size) {
            // Where the cards go does not depend on which they are.
            let mut places = Vec::from_iter(0..decks[0].0);
            shuffle.apply(&mut places, seed);
            for deal_from in [End::Start, End::End] {
                let mut turns = vec![0; places.len()];
                (1..).zip(&places).for_each(|(turn, &place)| turns[place] = turn);
                let sorts = decks.iter().filter(|(_, traces, _)| traces.keep_order(&turns));
                fits.extend(sorts.map(
                    |&(.., Shuffle { deck, suits, aces, copies_together, .. })| Shuffle {
                        deck,
                        suits,
                        aces,
                        copies_together,
                        deal_from,
                        ..shuffle
                    },
                ));
                places.reverse();
            }
        }
    }
    fits
}
