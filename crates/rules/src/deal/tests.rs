use itertools::Itertools;
use serde_json::{Value, json};

use super::*;

fn described(generator: Value, draw: &str, method: &str) -> Result<Dealer, serde_json::Error> {
    serde_json::from_value(json!({
        "generator": generator, "draw": draw, "deck": "by-rank", "suits": "CDHS",
        "shuffle": method, "seeds": "0-2147483647",
    }))
}

fn own(dealer: Dealer) -> Shuffle {
    let Dealer::Own(shuffle) = dealer else { panic!("{dealer} is built in") };
    shuffle
}

/// Each line has a generator, a draw, a seed, and the first eight of 0 to 51 after swapping from
/// the end, as run on OpenJDK 25, Kotlin 2, .NET 10, Python 3.11 or Node.js 20.
/// Where in the fresh deck each card was.
fn places_of(shuffle: Shuffle, seed: u128) -> Vec<usize> {
    let mut places = Vec::from_iter(0..52);
    shuffle.apply(&mut places, seed);
    places
}

#[test]
fn each_generator_draws_as_its_toolchain_does() {
    let lines = include_str!("toolchains.txt").lines().collect_vec();
    assert!(lines.len() > 50);
    for line in lines {
        let [generator, draw, seed, places] = line.split(' ').collect_array().unwrap();
        let dealer = described(serde_json::from_str(generator).unwrap(), draw, "swap-from-end");
        let ours = places_of(own(dealer.unwrap()), seed.parse().unwrap());
        assert_eq!(ours[..8].iter().join(","), places, "{line}");
    }
}

#[test]
fn the_built_in_dealers_can_be_described() {
    let lcg = json!({"lcg": {"multiplier": 214013, "increment": 2531011, "modulus": "0x80000000", "shift": 16}});
    for (built_in, generator, draw) in
        [(Dealer::Microsoft, lcg, "mod"), (Dealer::Pcg, json!({"pcg32": {"stream": 54}}), "own")]
    {
        let dealer = described(generator, draw, "take-and-fill").unwrap();
        for seed in [1, 11982, 2_147_483_647] {
            assert_eq!(dealer.shuffle(seed), built_in.shuffle(seed));
        }
    }
}

/// From loops written out in Python, on `random.Random(7).randrange`.
#[test]
fn each_way_of_shuffling_is_as_described() {
    for (method, first_six) in [
        ("swap-from-start", [20, 10, 27, 44, 7, 9]),
        ("swap-growing", [13, 29, 34, 32, 2, 8]),
        ("swap-any", [20, 9, 0, 33, 17, 19]),
        ("take", [20, 9, 27, 44, 3, 5]),
        ("take-and-fill", [20, 9, 25, 41, 3, 4]),
    ] {
        let shuffle = own(described("python".into(), "own", method).unwrap());
        assert_eq!(places_of(shuffle, 7)[..6], first_six, "{method}");
    }
}

#[test]
fn parts_that_do_not_go_together_are_refused() {
    let lcg = |modulus: u32, shift: u8| json!({"lcg": {"multiplier": 5, "increment": 1, "modulus": modulus, "shift": shift}});
    for (generator, draw, cause) in [
        (json!("mulberry32"), "own", "no draw of its own"),
        (json!("mulberry"), "floor", "unknown variant"),
        (lcg(0, 0), "mod", "52 values"),
        (lcg(1 << 31, 200), "mod", "52 values"),
    ] {
        let error = described(generator, draw, "take").unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_game_holds_its_dealer_to_its_seeds() {
    let game = Game::freecell().with_dealer(Dealer::Microsoft, SeedRange::COMMON);
    assert_eq!(Game::from_json(&game.to_json()).unwrap(), game);
    assert!(Dealer::Microsoft.deal(&game, (1 << 31) - 1).is_ok());
    assert!(Dealer::Microsoft.deal(&game, 1 << 31).is_err());
    assert!(Dealer::Pcg.deal(&game, 1).is_err());
}

#[test]
fn a_microsoft_deal_is_found_in_each_band_of_seeds() {
    for seed in [20_431, (1 << 31) + 5, (1 << 33) - 1] {
        assert_eq!(microsoft_seed(&Dealer::Microsoft.shuffle(seed).unwrap()), Some(seed));
    }
}
