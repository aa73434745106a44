use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn read(text: &str, picks: &str, takes_text: bool) -> Result<(SeedList, Vec<Id>), String> {
    let (picks, mut ids) =
        (picks.split_terminator(',').map(String::from).collect_vec(), Vec::new());
    let list = SeedList::read(text.to_owned(), ListOptions { picks: &picks, takes_text }, |id| {
        ids.push(id)
    });
    Ok((list.map_err(|error| error.to_string())?, ids))
}

fn picked(text: &str, picks: &str) -> Result<Vec<u128>, String> {
    Ok(read(text, picks, false)?.1.iter().filter_map(Id::seed).collect())
}

fn seeds(text: &str) -> Result<Vec<u128>, String> {
    picked(text, "")
}

#[test]
fn every_kind_of_list_gives_the_same_seeds() {
    let lists = [
        "[617, 11982, 3]",
        r##"{"name": "hard", "seeds": ["617", 11982, "#3"]}"##,
        r#"[{"seed": 617, "moves": 80, "p90": 5}, {"seed": 11982}, {"seed": 3.0}]"#,
        r#"{"count": 3, "deals": [617, 11982, 3,], /* 7 */}"#,
        r#"{"version": 2, "easy": [617], "hard": [11982, 3]}"#,
        r#"{"version": 2, "2026-01-01": 617, "2026-01-02": 11982, "2026-01-03": 3}"#,
        r#"{"days": {"2026-01-01": {"seed": 617, "par": 9}, "x": {"seed": 11982}, "y": {"seed": 3}}}"#,
        r#"{"617": "easy", "11982": "hard", "3": "easy"}"#,
        "{\"seed\": 617}\n\n{\"seed\": 11982}\n{\"seed\": 3}",
        "[\n  617, 11982, // hard\n  3,\n];",
        "[617,11982\n3]",
        "const seeds = [617, 11982, 3];",
        "export const SEEDS: readonly number[] = [617, 11982, 3] as const;",
        "# ours\nSEEDS = [\n  617,  # 80 moves\n  11982, 3]\n",
        "const DEALS = [{seed: 617}, {seed: 11982}, {seed: 3}];",
        "name: Daily 2\nseeds:\n  - 617 # 80\n  - 11982\n  - '3'",
        "seeds: [617, 11982, 3]\ncells: 4",
        "- seed: 617\n  par: 80\n- seed: 11982\n- seed: 3",
        "days:\n  2026-01-01: 617\n  2026-01-02: 11982\n  2026-01-03: 3",
        "version: 2\n2026-01-01: 617\n2026-01-02: 11982\n2026-01-03: 3",
        "2026-01-01: 617\n2026-01-02: 11982\n2026-01-03: 3",
        "2026-01-01 617\n2026-01-02 11982\n2026-01-03 3",
        "617\n\n11982\n3\n",
        "617, 11982,3",
        "617 11982 3",
        "617, 11982,\n3",
        "617 (the first), 11982, 3",
        "# 3 deals\n#617\n#11982 # no good\n3 // easy",
        "#617: easy\n#11982: hardest\n#3",
        "Hard deals for 2026\nseed\n617\n\"11,982\"\n3\nTotal: 12602",
        "Hard deals, season one\n617\n11982\n3",
        "Deals:\n- Game 617\n- #11982\n- 3",
        "---\n617\n11982\n3",
        "title = \"ours\"\nseeds =\n[617, 11982, 3]",
        "static const int SEEDS[] = {617, 11982, 3};",
        "import x;\nconst VERSION = 2;\nconst SEEDS = [617, // ]\n11982, 3]; // 4",
        "/**\n * Made in 2026.\n */\nexport const SEEDS = [617, 11982, 3];",
        r#"{"data": {"pools": {"easy": [617], "hard": [11982, 3]}}}"#,
        r#"{"data": {"levels": [{"seed": 617}, {"seed": 11982}, {"seed": 3}]}}"#,
        "date,seed,note,par\n2026-01-01,617,,\n2026-01-02,11982,x,\n2026-01-03,3,,80",
        "[Daily]\n617\n11982\n3",
        "Game #617\nGame # 11982\nNo. 3",
        "Easy:\n617\nHard\n11982 unwinnable\n3",
        "hard: 617\nboss: 11982, 3",
        "1. 617\n2. 11982\n3) 3",
        "- 617\n- 11982\n- 3",
        "Day 1: 617\nDay 2: 11982\nMon: 3",
        "Our deals, season 2\nDate,Seed,Note\n2026-01-01,617,80 moves\n,11982,\n,3,x",
        "Day,Microsoft deal\n1,617\n2,11982\n3,3",
        "Game,Daily seed no\n1,617\n2,11982\n3,3",
        "Our list;;\nExported;2026;\n\nDay;Deal #;Note\n1;617;\"a; b\"\n;;\n2;11982;x\n3;3;",
        "date,number\n2026-01-01,617\n2026-01-02,\"11,982\"\n2026-01-03,3",
        "name\tseed\tmoves\nx\t617\t80\ny\t11982\t0\nz\t3.0\t75",
        "day,seed\n#N/A,617\n#####,11982\n# a remark, 2026 style\n3,3 # last\nTotal,12602",
        "seed,note\n617,easy, really\nseed,note\n11982\n3,\nExported by us",
        "seed,moves\n617,100\n11982,\n3,120",
        "seed,moves\n617,100\n11982,0\n3,n/a",
        "seed;note\n617;100\n11982;a\n3;b",
        "617 & 11982 / 3",
        ",seed\n0,617\n1,11982\n2,3",
        "day,easy,hard\n1,617,11982\n2,3,",
        "#,seed\n1,617\n2,11982\n3,3",
        "```json\n// ours\n{\"seeds\": [617, 11982, 3]}\n```",
        "# Deals of 2026\n\n| Day | Seed |\n|--|--:|\n| 1 | **617** |\n| 2 | [11982](x) |\n\n- 3",
    ];
    let misread = lists.iter().filter(|text| seeds(text) != Ok(vec![617, 11982, 3]));
    assert_eq!(misread.map(|text| format!("{text}\n=> {:?}", seeds(text))).join("\n\n"), "");
}

#[test]
fn seeds_keep_every_digit() {
    for text in [
        "[99999999999999999999]",
        "{seeds: [99999999999999999999]}",
        "seeds:\n- 99999999999999999999",
    ] {
        assert_eq!(seeds(text), Ok(vec![10u128.pow(20) - 1]), "{text}");
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    let lists = [
        ("seed,moves\n1.2E+07,80", "line 2: \"1.2E+07\" is in scientific notation"),
        ("[1.2e7]", "scientific notation"),
        ("{\"seeds\": [1.2e7]}", "seeds[0]: \"1.2e7\" is in scientific notation"),
        ("1,617\n2,11982", "no header"),
        ("a,b\n1,617\n2,11982", "numbers in \"a\", \"b\""),
        ("617\n11,982\n3", "line 2: \"11,982\" could be"),
        ("617, 11,982", "line 1: \"11,982\" could be"),
        ("617, 11 982", "line 1: \"11 982\" could be"),
        ("617\n\n\nabc\n3", "line 4: \"abc\" is not a seed"),
        ("617\n-3", "line 2"),
        ("617\n11.982", "line 2"),
        ("617\n1-5", "line 2"),
        ("617\n#N/A", "line 2"),
        ("The worst is 11982\n617", "line 1: it is not clear"),
        ("617 won in 80 moves", "line 1: it is not clear"),
        ("11982: 95\n617: 80", "line 1: it is not clear"),
        ("boss 11982, 907\nfirst 617, 25", "not plain"),
        ("seed,note\n1,\"x\n2,y\n", "never closed"),
        ("{\"a\": [1], \"b\": [2]}", "numbers in \"a\", \"b\""),
        ("{\"easy\": [1], \"insane\": [11982]}", "\"insane\""),
        ("{\"seed\": 42, \"picked\": [11982]}", "\"picked\""),
        ("{\"617\": 80, \"11982\": 95}", "not plain"),
        ("{\"id\": 1, \"columns\": [[\"JD\"]]}\n{\"id\": 2}", "your own boards"),
        ("[{\"par\": 1}, {\"par\": 2}]", "not plain"),
        ("Game,Shuffle\n1,617\n2,11982", "numbers in \"Game\", \"Shuffle\""),
        ("hardest 10\n2\n3", "line 1: it is not clear"),
        ("{\"excluded_seeds\": [11892]}", "not plain"),
        ("{\"blocked\": {\"seeds\": [11892]}}", "not plain"),
        ("const EXCLUDED = [11892];", "not plain"),
        ("{\"seeds\": [1], \"bonus_seeds\": [11982]}", "not plain"),
        ("{\"seeds\": {\"11982\": 80}}", "not plain"),
        ("(617,80,x)\n(11982,95,y)", "numbers in \"1\", \"2\""),
        ("Deal 617,80\nDeal 11982,95", "numbers in \"1\", \"2\""),
        ("{\"seeds\": [1, null]}", "seeds[1]: \"null\" is not a seed"),
        ("{\"seeds\": [1]}\n[11982]", "line 2: this is not valid JSON"),
        ("{\n\"seeds\": [1,\n2", "line 2: this is not valid JSON"),
        ("[\n1,\n2,", "not valid JSON"),
        ("[[1, 617]]", "array of arrays"),
        (&"[".repeat(100_000), "nested"),
        ("a = [1]\nb = [11982]", "numbers in \"a\", \"b\""),
        ("const SEEDS=[1];\nSEEDS.push(11982);", "line 2: source code is not read"),
        ("const SEEDS=[1,2].concat(11982);", "source code is not read"),
        ("// seeds v2\nexport default [1, 2];", "line 2: source code is not read"),
        ("seed,note\n1,a\n11,982\n", "line 3: \"11,982\" could be"),
        ("seed,note\n1\n11,982\n12,345", "line 3: \"11,982\" could be"),
        ("day,seed,note\n1,11,982", "line 2: \"11,982\" could be"),
        ("x: &a 11982\nseeds:\n- *a", "line 3, seeds[0]: an alias"),
        ("seeds:\n  - 1\n - 2", "not valid YAML"),
        ("tier,seed\neasy,617\nhard,11,982", "line 3: it has more cells"),
        ("| Seed |\n|--|\n| 617 | 11982 |", "line 3: it has more cells"),
        ("Game,Moves\nFC617,80", "not plain"),
        ("Game,MS number\n1,617\n2,11982", "not plain"),
        ("seed,day\n#N/A,x\n617,1", "line 2"),
        ("date,seed\n2026-01-01,617\n11982", "line 3: a seed is missing"),
        ("date,seed,tier\n2026-01-01,n/a,hard\n2026-01-02,617,easy", "\"n/a\" is not a seed"),
        ("１１９８２\n617", "line 1: \"１１９８２\" is not a seed"),
        ("- [x] 617\n- 25", "line 1: it is not clear"),
        ("11982 (finale),41\n617 (opener),25", "numbers in \"1\", \"2\""),
        ("boss:11982,907\nfirst:617,25", "numbers in \"1\", \"2\""),
        ("[{\"seed\": 617}, {\"deal\": 11982}]", "not plain"),
        ("{\"seed\": 42, \"seeds\": [617]}", "not plain"),
        ("title", "no seeds"),
        ("date,seed\n2026-01-01,617\n2026-01-02,\n", "line 3, \"2026-01-02\": a seed is missing"),
        ("seed;day;tier\n;Mon;easy\n617;Tue;hard", "line 2: a seed is missing"),
        ("2026-01-01: 617\n2026-01-02:", "line 2: a seed is missing"),
        ("| Date | Seed |\n|-|-|\n| 1/2/26 | |\n| 2/2/26 | 617 |", "line 3"),
        (
            r#"[{"date": "2026-01-01"}, {"date": "2026-01-02", "seed": 617}]"#,
            "[0].date: a seed is missing",
        ),
        (r#"{"2026-01-01": {"seed": 617}, "2026-01-02": {}}"#, "2026-01-02: a seed is missing"),
        (r#"{"2026-01-01": 617, "2026-01-02": ""}"#, "a seed is missing"),
        (r#"{"2026-01-01": [617], "2026-01-02": []}"#, "a seed is missing"),
        (
            "date,easy,hard\n2026-01-01,1,2\n2026-01-02,3,",
            "line 3, \"2026-01-02\": a seed is missing",
        ),
        (r#"{"standard": {"seeds": [1]}, "hardcore": {"seeds": [2]}}"#, "\"hardcore.seeds\""),
        (r#"{"d1": {"easy": [1]}, "d3": {"easy": [2]}}"#, "not plain"),
    ];
    let passed =
        lists.iter().filter(|(text, cause)| !seeds(text).is_err_and(|it| it.contains(cause)));
    assert_eq!(
        passed.map(|(text, _)| format!("{text:.80}\n=> {:?}", seeds(text))).join("\n\n"),
        ""
    );
}

#[test]
fn a_range_is_never_read_as_its_two_ends() {
    let marks = ["-", "–", "—", "--", "..", "...", "…", "~", "->", "to", "TO", "through"];
    for (mark, space) in marks.into_iter().cartesian_product([" ", ""]) {
        for lead in ["", "Hard: ", "- ", "Games ", "617, ", "617\n", "seeds: ", "day,seed\n1,"] {
            let text = format!("{lead}11981{space}{mark}{space}11983");
            assert!(seeds(&text).is_err(), "{text}");
        }
    }
    assert!(seeds("1, 2, ..., 9").unwrap_err().contains("not clear"));
}

#[test]
fn a_pick_says_where_the_seeds_are() {
    for (text, picks) in [
        ("Game,Shuffle,Seed\n1,617,5\n2,11982,6", "shuffle"),
        (r#"{"spring": {"seeds": [617]}, "summer": {"seeds": [11982]}}"#, "seeds"),
        ("Day 1,617\nDay 2,11982", "2"),
        (r#"{"easy": [617], "insane": [11982], "par": [80]}"#, "easy,insane"),
        (r#"{"617": 80, "11982": 95}"#, "keys"),
        (r#"{"seed": {"0": 617, "1": 11982}, "moves": {"0": 80}}"#, "seed"),
    ] {
        assert_eq!(picked(text, picks), Ok(vec![617, 11982]), "{text}");
    }
    assert!(picked("a,b\n1,2", "c").unwrap_err().ends_with(r#"it has numbers in "a", "b""#));
}

#[test]
fn whatever_a_list_says_of_its_game_is_used_or_refused_by_name() {
    let said = |text, picks| match read(text, picks, false) {
        Ok((SeedList { captions: Captions { dealers, games, rules }, .. }, ids)) => {
            let rules = rules.iter().map(ToString::to_string);
            format!(
                "{}: {}",
                dealers.into_iter().chain(games).chain(rules).join(", "),
                ids.iter().join(" ")
            )
        }
        Err(error) => error,
    };
    let per_draw = r#"{"draw1": {"passes": 1, "easy": [1]}, "draw3": {"easy": [7], "hard": [8]}}"#;
    let used = [
        (
            r#"{"drawCount": 3, "maxRedeals": 2, "count": 1, "seeds": [7]}"#,
            "",
            "draw 3, passes 3: 7",
        ),
        (
            r#"{"rules": {"drawMode": "DRAW_ONE", "freeCells": 2}, "seeds": [7]}"#,
            "",
            "cells 2, draw 1: 7",
        ),
        (r#"{"variant": "Klondike-turn3", "timer": 3, "seeds": [7]}"#, "", "klondike, draw 3: 7"),
        (r#"{"name": "Our draw 3 year", "type": "daily", "seeds": [7]}"#, "", "draw 3: 7"),
        (
            r#"{"game": {"name": "bakers"}, "dealer": {"name": "pcg"}, "seeds": [7]}"#,
            "",
            "pcg, bakers: 7",
        ),
        (r#"{"dealer": {"generator": "mine", "draw": "modulo"}, "seeds": [7]}"#, "", "mine: 7"),
        (r#"{"klondike": {"draw": 3, "seeds": [7]}}"#, "", "klondike, draw 3: 7"),
        (per_draw, "draw3", "draw 3: 7 8"),
        (per_draw, "draw1", "draw 1, passes 1: 1"),
        (r#"{"seedsByDraw": {"1": [1], "3": [7]}}"#, "seedsByDraw.3", "draw 3: 7"),
        (r#"{"2026-01-01": {"draw1": 1, "draw3": 7}}"#, "draw3", "draw 3: 7"),
        ("Draw: 3\nRedeals: 2\ntakeBack = yes\n7", "", "draw 3, passes 3, take_back true: 7"),
        ("Klondike draw 3\n7\n8", "", "klondike, draw 3: 7 8"),
        ("Draw 3\nPasses 2\n7", "", "draw 3, passes 2: 7"),
        ("Klondike: draw 3\n7", "", "klondike, draw 3: 7"),
        ("Draw 1:\n1\nDraw 3:\n7", "Draw 3", "draw 3: 7"),
        ("draw1: 1, 2\ndraw3: 7, 8", "draw3", "draw 3: 7 8"),
        (
            "# drawCount: 3\n# dealer: pcg\n# build: 2026.1\n7 # won in 2 passes",
            "",
            "pcg, draw 3: 7",
        ),
        ("Draw 3 deals;\nRedeals;1\n\nDay;Seed\n1;7", "", "draw 3, passes 2: 7"),
        ("deal,Draw Count\n7,3.0\n8,3", "", "draw 3: 7 8"),
        ("date,draw1,draw3\n2026-01-01,1,7", "draw3", "draw 3: 7"),
        ("const DRAW_COUNT = 3;\nconst SEEDS = [7];", "", "draw 3: 7"),
        ("// draw 1\nDRAW_1 = [1]\n// draw 3\nDRAW_3 = [7]", "draw_3", "draw 3: 7"),
        ("# Deals\n\nPasses: unlimited\n\n|Seed|\n|-|\n|7|", "", "passes unlimited: 7"),
    ];
    let refused = [
        (per_draw, "", "not plain"),
        (per_draw, "draw1,draw3", "more than one value for its draw"),
        (r#"{"d1": [1], "d3": [7]}"#, "", "not plain"),
        (r#"{"freecell": {"seeds": [1]}, "klondike": {"seeds": [7]}}"#, "", "not plain"),
        (r#"{"vegas": {"seeds": [7]}}"#, "", "not plain"),
        (r#"[{"draw": 1, "seeds": [1]}, {"draw": 3, "seeds": [7]}]"#, "", "value for its draw"),
        (r#"{"scoring": "Vegas", "seeds": [7]}"#, "", "\"scoring\" may bear on the verdict"),
        ("seed,mode\n1,draw1\n7,draw3", "", "value for its draw"),
        ("Draw 1\n1\n\nDraw 3\n7", "", "not plain"),
        ("# Draw 1\n1\n# Draw 3\n7", "", "value for its draw"),
        ("redealsLeft: 2\n7", "", "\"redealsLeft\" may bear"),
    ];
    let wrong = (used.iter().filter(|(text, picks, truth)| said(text, picks) != *truth))
        .chain(refused.iter().filter(|(text, picks, cause)| !said(text, picks).contains(cause)));
    assert_eq!(
        wrong.map(|(text, picks, _)| format!("{text}\n=> {}", said(text, picks))).join("\n\n"),
        ""
    );
}

#[test]
fn a_rule_in_words_is_read_wherever_a_list_has_it() {
    let said = |said: &str| {
        let text = match said.starts_with('"') {
            true => format!(r#"{{{said}, "seeds": [7]}}"#),
            false => format!("{said}\n7"),
        };
        let Captions { games, rules, .. } = read(&text, "", false)?.0.captions;
        Ok(games.into_iter().chain(rules.iter().map(ToString::to_string)).join(", "))
    };
    let wrong = [
        ("# ranks: wrap", "ranks wrap"),
        ("# wrap: true", "ranks wrap"),
        ("# wrap: false", "ranks plain"),
        ("wrap: true", "ranks wrap"),
        ("# Golf (ranks wrap)", "golf, ranks wrap"),
        ("# Golf, no wrap", "golf, ranks plain"),
        ("# game: Golf (ranks wrap)", "golf, ranks wrap"),
        ("# Relaxed Golf", "golf, ranks wrap"),
        ("# TriPeaks seeds", "tripeaks"),
        ("# stock: hidden", "stock hidden"),
        ("# win: pyramid", "pyramid, win pyramid"),
        ("# passes: 10", "passes 10"),
        (r#""name": "Golf (ranks wrap)""#, "golf, ranks wrap"),
        (r#""mode": "wrap""#, "ranks wrap"),
        (r#""wrap": 0"#, "ranks plain"),
        (r#""rules": {"deadKing": true}"#, "ranks dead-king"),
        (r#""rules": {"tableau": "peaks"}"#, "tableau peaks"),
        (r#""stock": "plays""#, "stock plays"),
        ("# You can win all of these, and that's a wrap", ""),
        ("# Harder than Golf, first dealt in May", ""),
        ("# Golf, Pyramid and Spider", ""),
        ("# build: nightly", ""),
        (r#""mode": "free", "limit": 100"#, ""),
    ]
    .map(|(text, truth)| (text, said(text), truth))
    .into_iter()
    .filter(|(_, said, truth): &(_, Result<String, String>, _)| said.as_deref() != Ok(truth));
    assert_eq!(wrong.collect_vec(), []);
    for text in [r#""rules": {"clearAll": false}"#, r#""deadKing": false"#, r#""dealLimit": 1"#] {
        assert!(said(text).is_err_and(|it| it.contains("may bear on the verdict")), "{text}");
    }
    for (key, game) in dealvet_rules::game::presets::all() {
        let own = format!(r#""rules": {}"#, serde_json::to_string(&game).unwrap());
        assert!(said(&own).is_ok_and(|it| it.starts_with(key)), "{own}: {:?}", said(&own));
    }
}

#[test]
fn a_seed_may_be_text_where_a_game_deals_for_itself() {
    let ids = |text| read(text, "", true).map(|(_, ids)| serde_json::to_string(&ids).unwrap());
    let lists = [
        r#"["red fox", "007", 5, "2027-01-04"]"#,
        r#"{"game": "Klondike", "seeds": ["red fox", "007", "5", "2027-01-04"]}"#,
        "const SEEDS = ['red fox', '007', 5, '2027-01-04'];",
        "seed\n\"red fox\"\n007, 5\n- 2027-01-04",
        "1/1/27: \"red fox\"\n2/1/27 007\n5\n2027-01-04",
        "Day,Seed,Tier\n1,red fox,easy\n2,007,easy\n3,5,hard\n4,2027-01-04,hard",
    ];
    for text in lists {
        assert_eq!(ids(text).as_deref(), Ok(r#"["red fox","007",5,"2027-01-04"]"#), "{text}");
    }
    for text in ["Our best deals\nalpha", r#"["alpha", null]"#, "date,seed\n1/1/27,a\n2/1/27,"] {
        assert!(ids(text).is_err(), "{text}");
    }
}

#[test]
fn notes_name_what_was_passed_over() {
    for (text, passed_over) in [
        ("Day,Seed\n1,617", "\"Day\""),
        ("Day,Seed\nMon,617\nTotal,11982", "line 3 (\"Total 11982\")"),
        ("Season 2\nSeed\n617", "line 1 (\"Season 2\")"),
        ("{\"version\": 42, \"seeds\": [617]}", "\"version\""),
        ("Not 11982.\n\n|Seed|\n|-|\n|617|", "line 1 (\"Not 11982.\")"),
    ] {
        let (list, ids) = read(text, "", false).unwrap();
        assert_eq!(ids, [Id::Seed(617)], "{text}");
        assert_eq!(list.notes.last(), Some(&format!("passed over {passed_over}")), "{text}");
    }
}

#[test]
fn a_seed_is_placed_by_its_row_key_or_date() {
    for (text, place) in [
        ("617\n\n11982", "line 3"),
        ("Ours\n\ndate,seed\n2026-01-01,617\n2026-01-02,11982", "line 5, \"2026-01-02\""),
        ("{\"2026-01-01\": 617, \"2026-01-02\": 11982}", "2026-01-02"),
        ("{\"hard\": [617, 11982]}", "hard[1]"),
        ("{\"seed\": 617}\n\n{\"seed\": 11982}", "line 3, seed"),
        ("seeds:\n- 617\n- 11982", "line 3, seeds[1]"),
        ("# Ours\n\n| Day | Seed |\n|-|-|\n| 1 | 617 |\n| 2 | 11982 |", "line 6"),
    ] {
        let places = read(text, "", false).unwrap().0.places([Id::Seed(11982)].into_iter());
        assert_eq!(places[&Id::Seed(11982)], [place], "{text}");
    }
}

/// Bits of every form, to be joined into files that are in none.
const SCRAPS: [&str; 26] = [
    "617",
    "25",
    "seed",
    "seeds",
    "hard",
    "Total",
    "x",
    "é",
    "2026-01-01",
    "\n",
    "\n",
    "\n",
    ",",
    ", ",
    ";",
    " ",
    ": ",
    "#",
    "- ",
    "\"",
    "[",
    "]",
    "{",
    "}",
    "=",
    "|-|\n",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_number_is_dropped_in_silence(
        before in prop::collection::vec(prop::sample::select(&SCRAPS[..]), 0..7),
        after in prop::collection::vec(prop::sample::select(&SCRAPS[..]), 0..7),
    ) {
        let text = format!("{} 11982 {}", before.concat(), after.concat());
        // The note must be for this number: it quotes it, or goes when the number does.
        let read = |text: String| read(&text, "", false).map(|(list, ids)| (ids, list.notes)).ok();
        let may_be_comment = before.contains(&"#");
        if let Some((seeds, notes)) = read(text.clone()).filter(|_| !may_be_comment) {
            let without = read(text.replace("11982", "x")).map(|it| it.1).unwrap_or_default();
            let is_noted = notes.iter().any(|note| note.contains("11982"))
                || notes.iter().any(|note| note.starts_with("passed") && !without.contains(note));
            prop_assert!(seeds.contains(&Id::Seed(11982)) || is_noted, "{text:?}: {notes:?}");
        }
    }
}
