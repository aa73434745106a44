use crate::sandbox::Sandbox;

/// A seed's deal never changes. These are the first columns, at each edge of each dealer.
#[test]
fn deals_are_pinned() {
    let sandbox = Sandbox::new();
    for (flags, column) in [
        ("0 --dealer pcg", "6S KS 5D 6D KH 7H AD"),
        ("1 --dealer pcg", "6D 4C 5D 2C 2D 8D 4H"),
        ("2 --dealer pcg", "6C 2H QS 9C 3S 8D 9S"),
        ("42 --dealer pcg", "7S AH 2H QC 9H 7H 2D"),
        ("9007199254740992 --dealer pcg", "3H 6H TS 4H 8D 5C QC"),
        ("18446744073709551615 --dealer pcg", "AS QC 7D 4D 5C 5D 8S"),
        ("1 --dealer microsoft", "JD KD 2S 4C 3S 6D 6S"),
        ("617 --dealer microsoft", "7D TD TH KD 4C 4S JD"),
        ("1070 --dealer microsoft", "KC 5C 4D 2C 6C 2H 6S"),
        ("11982 --dealer microsoft", "AH 3D KD JC 6C JD KC"),
        ("1000000 --dealer microsoft", "2D 9C KD JD 3H TC TS"),
        ("2147483647 --dealer microsoft", "9S JH 7S 5S 5D 5C 7D"),
        ("2147483648 --dealer microsoft", "QH 3H 7D 4D TS QD 6D"),
        ("4294967296 --dealer microsoft", "TS 3S KC 4H 9H 3H 4D"),
        ("8589934591 --dealer microsoft", "TC 8S 8C 6C 5H 5C 9C"),
        ("32000 --dealer microsoft", "QD 3S 8C JH 3D 6H TC"),
        ("32000 --dealer pysolfc", "7S JC 4H 6H AH 6C 7C"),
        ("32001 --dealer pysolfc", "4C JC 7S QD 9D 6C 3S"),
        ("123456789012345 --dealer pysolfc", "TH 3D 4C 4D AH 9C JC"),
        ("99999999999999999999 --dealer pysolfc", "KS 4H 5S 6D JS TH 2D"),
    ] {
        assert_eq!(
            sandbox.ok(&format!("deal {flags}")).stdout.lines().next(),
            Some(column),
            "{flags}"
        );
    }
}

#[test]
fn left_over_cards_go_to_the_first_cells() {
    let sandbox = Sandbox::new();
    sandbox
        .ok("deal 1 --dealer microsoft --game eight-off")
        .says("Freecells: 6S 9C 2H 6H\nJD KD 2S 4C 3S 6D\n");
    sandbox.ok("deal 1 --dealer microsoft --game seahaven --json").says(r#""cells":["2H","6H"]"#);
}

#[test]
fn a_seed_may_name_microsofts_dealer() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok("deal ms617").stdout, sandbox.ok("deal 617 --dealer microsoft").stdout);
}

#[test]
fn many_deals_as_json_lines_are_boards() {
    let sandbox = Sandbox::new();
    let lines = sandbox.ok("deal --seeds 1-3,9 --game seahaven --format jsonl").stdout;
    let one = |seed| sandbox.ok(&format!("deal {seed} --game seahaven --json")).stdout;
    assert_eq!(lines, [1, 2, 3, 9].map(one).concat());
    sandbox.write("deals.jsonl", lines);
    sandbox.vet("boards", "--game seahaven --boards deals.jsonl");
    sandbox.vet("seeds", "--game seahaven --seeds 1-3,9");
    assert_eq!(sandbox.read("boards.jsonl"), sandbox.read("seeds.jsonl"));
}

#[test]
fn many_deals_for_fc_solve_are_parted_by_an_empty_line() {
    let sandbox = Sandbox::new();
    let deal = |flags| sandbox.ok(&format!("deal {flags} --dealer microsoft --format fc-solve"));
    assert_eq!(deal("--seeds 1-2").stdout, format!("{}\n{}", deal("1").stdout, deal("2").stdout));
    assert!(deal("1").stdout.starts_with("JD KD 2S 4C 3S 6D 6S\n2D KC"));
    deal("1 --game eight-off").says("Freecells: 6S 9C 2H 6H\nJD KD");
    deal("1 --game beleaguered-castle").says("Foundations: C-A D-A H-A S-A\n");
}

#[test]
fn no_deal_is_printed_if_a_seed_is_out_of_range() {
    let ran = Sandbox::new().run("deal --seeds 8589934590-8589934592 --dealer microsoft").exits(2);
    assert_eq!(ran.says("outside").stdout, "");
}

#[test]
fn ms_before_a_seed_is_laid_out_as_pysolfc_does() {
    let sandbox = Sandbox::new();
    for game in ["klondike --draw 1", "spider --suits 4"] {
        let deal = |seed: &str| sandbox.ok(&format!("deal {seed} --game {game}")).stdout;
        assert_eq!(deal("ms617"), deal("617 --dealer pysolfc"));
        assert_ne!(deal("ms617"), deal("617 --dealer microsoft"));
    }
    assert!(sandbox.ok("deal ms100000 --game spider --suits 4").stdout.contains("<4S> <AC> <QS>"));
}

#[test]
fn a_stock_is_not_dropped_for_fc_solve() {
    Sandbox::new().refuses("deal 1 --game tripeaks --format fc-solve", "no game with a stock");
}
