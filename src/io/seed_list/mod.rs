//! Lists of seeds as people keep them: JSON, plain text, or a spreadsheet's CSV.

mod rows;
mod table;

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::value::RawValue;

use super::numbers::{is_digits, is_grouped};
use crate::failure::{Result, invalid, refuse};
use dealvet_rules::words::quoted;

pub(crate) const LARGEST_FILE: u64 = 256_000_000;

/// Headers and keys that name the seeds, the most telling first.
const SEED_HEADERS: [&[&str]; 3] = [&["seed", "seeds"], &["deal", "deals"], &["game", "games"]];

#[derive(Debug)]
pub(crate) struct SeedList {
    /// In the order given, repeats included.
    pub seeds: Vec<u128>,
    /// Choices that were made in reading it, which its owner should see.
    pub notes: Vec<String>,
}

pub(crate) fn read(text: &str) -> Result<SeedList> {
    let content = text.lines().map(rows::content).join("\n");
    let json = serde_json::from_str::<&RawValue>(text).or_else(|_| serde_json::from_str(&content));
    let list = match json {
        Ok(json) if json.get().starts_with(['[', '{']) => {
            let mut notes = Vec::new();
            SeedList { seeds: from_json(json, 0, &mut notes)?, notes }
        }
        Err(error) if content.trim_start().starts_with('{') => {
            refuse!("this is not valid JSON: {error}")
        }
        _ => table::read(&content)?,
    };
    if list.seeds.is_empty() {
        refuse!("there are no seeds in it; list them one a line, or as a JSON array");
    }
    Ok(list)
}

fn from_json(json: &RawValue, depth: u32, notes: &mut Vec<String>) -> Result<Vec<u128>> {
    let text = json.get();
    let parts: Vec<&RawValue> = if depth > 4 {
        refuse!("the JSON is nested too deeply; write {{\"seeds\": [1, 2, 3]}}");
    } else if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(text) {
        if items.iter().any(|item| item.get().starts_with('[')) {
            refuse!("an array of arrays could hold more than seeds; write one flat array");
        }
        items
    } else if let Ok(fields) = serde_json::from_str::<BTreeMap<String, &RawValue>>(text) {
        let named =
            |names: &&[&str]| fields.iter().find(|(key, _)| names.contains(&&*key.to_lowercase()));
        let is_tier = |key: &String| ["easy", "medium", "hard"].contains(&&*key.to_lowercase());
        match SEED_HEADERS.iter().find_map(named) {
            Some((name, seeds)) => {
                let others = fields.iter().filter(|&(key, _)| depth == 0 && key != name);
                let lists = others.filter(|(_, value)| value.get().starts_with('['));
                notes.extend(
                    lists.map(|(key, _)| format!("{name:?} was read, and {key:?} was not")),
                );
                vec![*seeds]
            }
            None if fields.keys().all(is_tier) => fields.into_values().collect(),
            None => refuse!(
                "none of the keys {} is \"seeds\"; rename the one that is",
                fields.keys().join(", ")
            ),
        }
    } else {
        return Ok(vec![seed(text)?]);
    };
    parts.into_iter().map(|part| from_json(part, depth + 1, notes)).flatten_ok().collect()
}

/// The marks that spreadsheets and people put round a number.
fn bare(cell: &str) -> &str {
    cell.trim_start_matches('=').trim_matches(['"', '\'', ' ', '\u{a0}']).trim_start_matches('#')
}

/// Whether a cell is meant as a number, even one that will not do as a seed. A date is not.
fn looks_numeric(cell: &str) -> bool {
    let cell = bare(cell).trim_start_matches(['-', '+']);
    let is_date = cell.matches(['-', '/']).count() == 2 || cell.contains(':');
    let is_words = cell.chars().filter(|c| c.is_alphabetic()).count() > 2;
    cell.starts_with(|c: char| c.is_ascii_digit()) && !is_date && !is_words
}

fn seed(cell: &str) -> Result<u128> {
    let text = bare(cell);
    let digits = match [',', '_', ' ', '\u{a0}', '\u{202f}', '\'']
        .into_iter()
        .find(|&mark| is_grouped(text, mark))
    {
        Some(mark) => text.replace(mark, ""),
        // A float column is exact while its numbers are small.
        None => text.strip_suffix(".0").filter(|whole| whole.len() < 16).unwrap_or(text).to_owned(),
    };
    if is_digits(&digits) {
        return digits.parse().map_err(|_| invalid!("{} is too large for a seed", quoted(text)));
    }
    if text.contains(['e', 'E'])
        && looks_numeric(text)
        && text.replace(',', ".").parse::<f64>().is_ok()
    {
        refuse!(
            "{text} is in scientific notation, so digits may be lost; \
             format the column as text and save it again"
        );
    }
    refuse!(
        "{} is not a seed; write a whole number that is not negative, or make it a # comment",
        quoted(cell)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_list_gives_the_same_seeds() {
        for text in [
            "[617, 11982, 3]",
            r##"{"name": "hard", "seeds": ["617", 11982, "#3"]}"##,
            r#"[{"seed": 617, "moves": 80}, {"seed": 11982}, {"seed": 3}]"#,
            "[\n  617, 11982, // hard\n  3,\n];",
            "617\n\n11982\n3\n",
            "617, 11982,3",
            "617 11982 3",
            "617, 11982,\n3",
            "# 3 deals\n#617\n#11982 # no good\n3 // easy",
            "Hard deals for 2026\nseed\n617\n11982\n3",
            "Game #617\nGame #11982\nGame #3",
            "Our list;;\nExported;2026;\n\nDay;Deal #;Note\n1;617;\"a; b\"\n;;\n2;11982;x\n3;3;",
            "date,number\n2026-01-01,617\n2026-01-02,\"11,982\"\n2026-01-03,3",
            "name\tseed\tmoves\nx\t617\t80\ny\t11982\t0\nz\t3.0\t75",
            "day,seed\n#N/A,617\n#####,11982\n3,3",
            "hard: 617\nhard: 11982\neasy: 3",
            "- 617\n- 11982\n- 3",
            "const seeds = [617, 11982, 3];",
            "```json\n// ours\n{\"seeds\": [617, 11982, 3]}\n```",
            "#,seed\n1,617\n2,11982\n3,3",
        ] {
            assert_eq!(
                read(text).map(|list| list.seeds).map_err(|error| error.to_string()),
                Ok(vec![617, 11982, 3]),
                "{text}"
            );
        }
    }

    #[test]
    fn seeds_keep_every_digit() {
        assert_eq!(read("[99999999999999999999]").unwrap().seeds, [10u128.pow(20) - 1]);
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for (text, cause) in [
            ("seed,moves\n1.2E+07,80", "line 2: 1.2E+07 is in scientific notation"),
            ("[1.2e7]", "scientific notation"),
            ("1,617\n2,11982", "columns 1 and 2"),
            ("a,b\n1,617\n2,11982", "columns 1 and 2"),
            ("617\n11,982\n3", "line 2: 11,982 could be one seed or several"),
            ("617\n\n\nabc\n3", "line 4: \"abc\" is not a seed"),
            ("617\n-3", "line 2"),
            ("617\n11.982", "line 2"),
            ("seed,note\n1,\"x\n2,y\n", "never closed"),
            ("{\"a\": [1], \"b\": [2]}", "none of the keys"),
            ("tier,seed\neasy,617\nhard,11,982", "line 3 has more cells"),
            ("Game,Moves\nMS617,80", "\"MS617\" is not a seed"),
            ("Game,MS number\n1,617\n2,11982", "columns 1 and 2"),
            ("seed,day\n#N/A,x\n617,1", "line 2"),
            ("date,seed\n2026-01-01,617\n11982", "line 3 is too short"),
            ("No. 11982\n617", "columns 1 and 2"),
            ("title", "no seeds"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
