//! Every command, on a game of each family. A family joins with a line of [`GAMES`].

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, project};

const GAMES: [&str; 7] = [
    "spider --suits 1",
    "bakers",
    "klondike --draw 1",
    "golf --ranks plain",
    "tripeaks",
    "pyramid --passes 3 --win pyramid",
    "pyramid --passes unlimited --win all --covering-pair",
];

#[test]
fn shards_merge_into_the_whole_run_and_it_verifies() {
    for game in GAMES {
        let (sandbox, flags) =
            (Sandbox::new(), format!("--game {game} --seeds 1-8 --grade --short-budget 900"));
        sandbox.vet("whole", &format!("{flags} --jobs 1"));
        for shard in 1..=2 {
            sandbox.vet(&format!("part{shard}"), &format!("{flags} --shard {shard}/2"));
        }
        sandbox.ok("merge part1.json part2.json --out merged.json");
        assert_eq!(sandbox.read("merged.json"), sandbox.read("whole.json"), "{game}");
        sandbox.ok("verify whole.json");
        sandbox.ok("verify whole.json --proofs whole.jsonl");
        sandbox.ok("diff whole.json merged.json");
        sandbox.ok("export whole.json --proofs whole.jsonl --out export.json");
        sandbox.ok(&format!("verify export.json --game {game}"));
        sandbox.ok("page whole.json --deals 2 --out page.html");
    }
}

#[test]
fn a_printed_board_is_solved_and_its_solution_replays() {
    for game in GAMES {
        let sandbox = Sandbox::new();
        let seed = &sandbox.vet("run", &format!("--game {game} --want 1"))["winnable"][0];
        sandbox.write("board.txt", sandbox.ok(&format!("deal {seed} --game {game}")).stdout);
        let position = format!("--board board.txt --game {game}");
        let solved = sandbox.ok(&format!("solve {position} --json")).json();
        sandbox.write("moves.txt", solved["moves"].as_str().unwrap());
        sandbox.ok(&format!("replay {position} --moves moves.txt"));
        let words = sandbox.ok(&format!("solve {position} --format words")).stdout;
        assert!(
            !words.contains("  ") && words.lines().skip(1).all(|it| it.ends_with('.')),
            "{words}"
        );
        sandbox.ok(&format!("solve {position} --hint")).says(": ");
    }
}

#[test]
fn a_users_boards_get_their_seeds_verdicts_and_the_lab_takes_them() {
    for game in GAMES {
        let sandbox = Sandbox::new();
        let dealt = sandbox.ok(&format!("deal --seeds 1-6 --game {game} --json")).stdout;
        sandbox.write("boards.jsonl", dealt);
        let own = sandbox.vet("own", &format!("--game {game} --boards boards.jsonl"));
        assert_eq!(
            own["winnable"],
            sandbox.vet("run", &format!("--game {game} --seeds 1-6"))["winnable"]
        );
        sandbox.write("mine.json", sandbox.ok(&format!("strategy tuned --game {game}")).stdout);
        sandbox.ok(&format!("compare tuned mine.json --game {game} --boards boards.jsonl"));
        sandbox.ok(&format!("sweep --game {game} --seeds 1-6 --budgets 10,1k"));
    }
}

#[test]
fn a_calendar_leads_from_nothing_to_a_module() {
    for game in GAMES {
        let sandbox = Sandbox::new();
        let week = "--week easy,medium,hard,easy,medium,hard,easy";
        sandbox.ok(&format!(
            "calendar --game {game} --from 2027-01-04 --days 3 {week} --out days.json"
        ));
        sandbox.ok("verify days.json");
        sandbox.ok("export days.json --out days.mjs");
        assert!(sandbox.read("days.mjs").contains("seedFor"), "{game}");
    }
}

#[test]
fn a_rule_is_asked_for_or_refused_by_name() {
    let sandbox = Sandbox::new();
    for (game, cause) in [
        ("golf", "--ranks plain or --ranks wrap or --ranks dead-king"),
        ("pyramid --passes 3", "--win pyramid or --win all"),
        ("pyramid --win all", "--passes unlimited"),
        ("tripeaks --passes 2", "TriPeaks with passes 2 is not supported"),
        ("golf --ranks wrap --take-back", "take-back on is not supported"),
        ("freecell --win all", "--game pyramid"),
    ] {
        sandbox.refuses(&format!("vet --game {game}"), cause);
    }
}

fn reference(name: &str) -> String {
    std::fs::read_to_string(project(&format!("../shared/reference/families/{name}"))).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn shared_layouts_are_pysolfcs() {
    let (sandbox, layouts) = (Sandbox::new(), reference("layouts.jsonl"));
    assert!(layouts.lines().count() >= 30);
    for line in layouts.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let [game, seed] = ["game", "seed"].map(|key| line[key].as_str().unwrap());
        let dealer = if seed.starts_with("ms") { "" } else { "--dealer pysolfc" };
        let dealt = sandbox.ok(&format!("deal {seed} --game {game} {dealer} --json")).json();
        for (pile, cards) in line["board"].as_object().unwrap() {
            assert_eq!(&dealt[pile], cards, "{game} {seed}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_golf_verdicts_match() {
    let (sandbox, table) = (Sandbox::new(), reference("golf.csv"));
    let games = ["golf --ranks plain", "golf --ranks wrap", "golf --ranks dead-king", "tripeaks"];
    for (game, column) in games.into_iter().zip(1..) {
        sandbox.vet("run", &format!("--game {game} --dealer pysolfc --seeds 1-1000 --prove"));
        let ours = sandbox.lines("run.jsonl").into_iter().map(|line| line["verdict"].clone());
        let theirs = table.lines().skip(1).map(|row| json!(row.split(',').nth(column)));
        assert!(ours.eq(theirs), "{game}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_pyramid_wins_are_near_the_shortest() {
    let (sandbox, table) = (Sandbox::new(), reference("pyramid-decks.csv"));
    let decks: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split(',').collect()).collect();
    let board = |deck: &Vec<&str>| {
        let mut cards = deck[1].split(' ');
        let rows: Vec<Vec<_>> =
            (1..=7).map(|places| cards.by_ref().take(places).collect()).collect();
        format!("{}\n", json!({ "id": deck[0], "rows": rows, "stock": Vec::from_iter(cards) }))
    };
    sandbox.write("decks.jsonl", String::from_iter(decks.iter().map(board)));
    sandbox
        .vet("run", "--game pyramid --passes 3 --win pyramid --boards decks.jsonl --prove --short");
    let (mut ours, mut theirs) = (0, 0);
    for (line, deck) in sandbox.lines("run.jsonl").iter().zip(&decks) {
        let (length, shortest) = (line["length"].as_u64().unwrap_or(0), deck[2].parse().unwrap());
        assert_eq!(
            line["verdict"],
            if shortest == 0 { "unwinnable" } else { "winnable" },
            "{line}"
        );
        assert!(length >= shortest, "{line}");
        (ours, theirs) = (ours + length, theirs + shortest);
    }
    assert!(theirs > 0 && 100 * ours <= 105 * theirs, "{ours} moves against {theirs}");
}
