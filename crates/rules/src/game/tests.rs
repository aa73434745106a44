use super::*;

fn changed(name: &str, change: impl FnOnce(&mut RuleChanges)) -> Result<Game, GameError> {
    let mut changes = RuleChanges::default();
    change(&mut changes);
    presets::named(name)?.with_rules(changes)
}

#[test]
fn every_preset_is_a_game_that_its_file_gives_back() {
    for (_, game) in presets::all().into_iter().filter(|(_, game)| game.table().cells.is_some()) {
        assert_eq!(game.clone().checked().as_ref(), Ok(&game));
        assert_eq!(Game::from_json(&game.to_json()).unwrap(), game);
    }
}

#[test]
fn a_name_lists_each_rule_that_differs_from_the_preset() {
    let game = changed("seahaven", |rules| {
        (rules.columns, rules.cells, rules.runs) = (Some(9), Some(3), Some(Runs::Free));
        rules.take_back = Some(true);
    });
    let game = game.unwrap();
    assert_eq!(game.name, "Seahaven Towers (columns 9, runs free, take-back on)");
    assert_eq!(Game::from_json(&game.to_json()).unwrap(), game);
    let seahaven = presets::named("seahaven").unwrap();
    assert_eq!(game.with_rules(seahaven.changes_from(&game)), Ok(seahaven));
}

#[test]
fn an_edited_file_cannot_keep_a_presets_name() {
    let edited = Game::freecell().to_json().replace("alternate-colours", "any-suit");
    assert_eq!(Game::from_json(&edited).unwrap().name, "FreeCell (build any-suit)");
    let own = edited.replace("FreeCell", "Mine (easy)");
    assert_eq!(Game::from_json(&own).unwrap().name, "Mine (easy)");
}

#[test]
fn only_a_rule_that_version_1_lacks_needs_version_2() {
    let newer = presets::all().into_iter().filter(|(_, game)| game.format_version() == 2);
    let newer: Vec<_> = newer.map(|(key, _)| key).collect();
    assert_eq!(newer, ["relaxed-freecell", "relaxed-seahaven", "beleaguered-castle"]);
    let closed = changed("freecell", |rules| rules.empty_column = Some(EmptyColumn::None));
    assert_eq!(closed.unwrap().format_version(), 2);
}

#[test]
fn rules_that_make_no_game_are_refused() {
    let undone = changed("freecell", |rules| {
        (rules.take_back, rules.autoplay) = (Some(true), Some(Autoplay::Eager));
    });
    assert_eq!(undone, Err(GameError::TakeBackUndone));
    for columns in [0, 3, 11] {
        let game = changed("freecell", |rules| rules.columns = Some(columns));
        assert!(game.unwrap_err().to_string().ends_with(&format!("4 to 10, not {columns}")));
    }
    let cramped = changed("forecell", |rules| rules.cells = Some(3));
    assert_eq!(cramped, Err(GameError::Cells { cells: 3, filled: 4 }));
    for deal in ["\"9234", "\"b234", "\"234", "\"x234"] {
        let file = Game::from_json(&Game::freecell().to_json().replace("\"1234", deal));
        assert!(matches!(file, Err(GameFileError::Rules(GameError::Deal(52)))), "{deal}");
    }
}

#[test]
fn klondike_needs_its_draw_and_keeps_its_rules_in_its_file() {
    assert!(Game::named("klondike").unwrap_err().to_string().contains("needs its draw"));
    let changes = RuleChanges { passes: Some(Some(3)), ..RuleChanges::default() };
    let game = Game::klondike(2).unwrap().with_rules(changes).unwrap().with_last_on_top();
    assert_eq!(game.name(), "Klondike (draw 2, passes 3, dealt otherwise)");
    assert_eq!(Game::from_json(&game.to_json()).unwrap(), game);
    let refusal = |game: Result<Game, GameError>| game.unwrap_err().to_string();
    assert_eq!(
        refusal(game.with_rules(RuleChanges::cells(1))),
        "Klondike with cells 1 is not supported"
    );
    assert_eq!(
        refusal(Game::freecell().with_rules(changes)),
        "FreeCell with passes 3 is not supported"
    );
    assert!(Game::named("Yukon").unwrap_err().to_string().contains("is not supported"));
}

#[test]
fn a_game_file_may_name_its_family_and_each_fault_names_its_key() {
    let read =
        |rules: &str| Game::from_json(&format!(r#"{{"name": "Mine", "deal": "across", {rules}}}"#));
    assert!(
        read(r#""family": "klondike", "draw": 3"#).unwrap().plays_as(&Game::klondike(3).unwrap())
    );
    for (rules, cause) in [
        (r#""family": "klondike""#, "Mine needs its draw (1 to 3)"),
        (r#""family": "open", "draw": 3"#, "Mine with draw 3 is not supported"),
        (r#""family": "yukon""#, r#""family": unknown variant `yukon`"#),
        (r#""draw": "three""#, r#"draw may be 1 to 3, not "three""#),
        (r#""draw": 3, "draw": 1"#, r#"duplicate field "draw""#),
        (r#""draw": 3, "pases": 1"#, "unknown field `pases` (did you mean passes?)"),
    ] {
        let refusal = read(rules).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
