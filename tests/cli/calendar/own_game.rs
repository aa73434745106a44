//! A calendar of a game that deals for itself, and one that is cut short.

use itertools::Itertools;

use super::{days, seeds};
use crate::deal_with::{game, own, set_dealer};
use crate::resume::{signal, wait_for};

#[test]
fn a_commands_calendar_is_the_dealers_and_ends_when_the_shuffle_changes() {
    let sandbox = game("");
    let start = "calendar --game freecell --from 2027-01-04 --week easy,easy,medium,medium,medium,hard,hard";
    sandbox.ok(&format!("{start} --days 9 --out dealt.json"));
    own(&sandbox, &format!("{start} --days 4")).exits(0);
    sandbox.refuses("calendar --days 5", "--deal-with");
    own(&sandbox, "calendar --days 5").exits(0);
    let all = seeds(&sandbox, "calendar.json");
    assert_eq!(all, seeds(&sandbox, "dealt.json"));
    own(&sandbox, "verify calendar.json").exits(0);
    own(&sandbox, "calendar --days 1 --out dealt.json").exits(2).says("the pcg dealer's seeds");

    let published = sandbox.read("calendar.json");
    set_dealer(&sandbox, &format!("-v changed={}", all[1]));
    own(&sandbox, "verify calendar.json").exits(1).says("2027-01-05");
    own(&sandbox, "calendar --days 1").exits(2).says("2027-01-05").says("other cards");
    assert_eq!(sandbox.read("calendar.json"), published);
}

#[test]
fn a_day_keeps_its_date_and_takes_the_first_suffix_that_wins_with_new_cards() {
    let sandbox = game("--game bakers");
    set_dealer(&sandbox, "-v weak=1");
    let start = "calendar --game bakers --date-seeds --from 2027-01-01";
    own(&sandbox, &format!("{start} --days 20 --jobs 3 --out once.json")).exits(0);
    own(&sandbox, &format!("{start} --days 12 --jobs 1")).exits(0);
    own(&sandbox, "calendar --days 8").exits(0);
    assert_eq!(sandbox.read("calendar.json"), sandbox.read("once.json"));
    assert_eq!(sandbox.json("once.json")["version"], 4);

    let all = days(&sandbox, "once.json");
    assert!(all.iter().all(|(date, day)| day["seed"].as_str().unwrap().starts_with(date)));
    assert!(all.iter().map(|(_, day)| day["board"].to_string()).all_unique());
    // The first four dates hash to four deals, so only a loss can give one of them a suffix.
    own(&sandbox, "vet --game bakers --prove --seeds 2027-01-01..=2027-01-04").exits(0);
    let lost = sandbox.json("winnable.json")["unwinnable"][0].clone();
    let (date, day) = all.iter().find(|(date, day)| day["seed"] != **date).unwrap();
    assert_eq!((&lost, &day["seed"]), (&date.as_str().into(), &format!("{date}-2").into()));
}

#[test]
fn an_interrupted_calendar_keeps_its_days_and_goes_on_to_the_same_file() {
    let (sandbox, start) = (game(""), "calendar --game freecell --from 2027-01-01 --days 305");
    let stock = sandbox.ok("deal --seeds 1-400 --json");
    // The first batch has 300 deals over and over, and the second never comes.
    sandbox.write(
        "deal.sh",
        "[ -e starts ] && echo $$ > pid && sleep 100; echo > starts; awk -f deal.awk",
    );
    let script = format!("exec dealvet {start} --jobs 1 --deal-with 'sh deal.sh'");
    let mut run = sandbox.script(&script).spawn().unwrap();
    wait_for(&mut run, || sandbox.path("pid").exists());
    assert_eq!(signal(run, "INT"), Some(2));
    assert_eq!(seeds(&sandbox, "calendar.json"), Vec::from_iter(1..=300));

    sandbox.write("stock.jsonl", stock.stdout);
    set_dealer(&sandbox, "");
    own(&sandbox, start).exits(0).says("Added 5 days");
    own(&sandbox, &format!("{start} --out once.json")).exits(0);
    assert_eq!(sandbox.read("calendar.json"), sandbox.read("once.json"));
}

#[test]
fn a_calendar_of_text_seeds_does_not_go_on_with_numbers() {
    let sandbox = game("");
    own(&sandbox, "vet --seeds a,b").exits(0);
    own(&sandbox, "calendar winnable.json --from 2027-01-01 --days 2").exits(0);
    own(&sandbox, "calendar --days 1").exits(2).says("--seeds RANGE or --date-seeds");
    own(&sandbox, "calendar --days 1 --seeds 1-9").exits(0);
}
