//! Lists of seeds as people keep them: JSON, plain text, or a spreadsheet's CSV.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::value::RawValue;

use super::numbers::{is_digits, is_grouped};
use super::text::quoted;
use crate::error::{Result, invalid, refuse};

pub(crate) const LARGEST_FILE: u64 = 256_000_000;

/// Headers that name the column of seeds, the most telling first.
const SEED_HEADERS: [&[&str]; 3] = [&["seed", "seeds"], &["deal", "deals"], &["game", "games"]];
/// Words that may go with those, as in "Deal number".
const FILLER: [&str; 8] = ["number", "numbers", "no", "nr", "num", "id", "ms", "microsoft"];

/// The seeds in the order given, repeats included.
pub(crate) fn read(text: &str) -> Result<Vec<u128>> {
    let seeds = match serde_json::from_str::<&RawValue>(text) {
        Ok(json) if json.get().starts_with(['[', '{']) => from_json(json, 0)?,
        Err(error) if text.trim_start().starts_with('{') => {
            refuse!("this is not valid JSON: {error}")
        }
        _ => from_text(text)?,
    };
    if seeds.is_empty() {
        refuse!("there are no seeds in it; list them one a line, or as a JSON array");
    }
    Ok(seeds)
}

fn from_json(json: &RawValue, depth: u32) -> Result<Vec<u128>> {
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
            Some((_, seeds)) => vec![*seeds],
            None if fields.keys().all(is_tier) => fields.into_values().collect(),
            None => refuse!(
                "none of the keys {} is \"seeds\"; rename the one that is",
                fields.keys().join(", ")
            ),
        }
    } else {
        return Ok(vec![seed(text)?]);
    };
    parts.into_iter().map(|part| from_json(part, depth + 1)).flatten_ok().collect()
}

struct Row {
    line: u64,
    cells: Vec<String>,
}

impl Row {
    fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    fn has_number(&self) -> bool {
        self.filled().any(|cell| looks_numeric(cell))
    }

    fn seed(&self, cell: &str) -> Result<u128> {
        seed(cell).map_err(|error| error.within(format!("line {}", self.line)))
    }
}

fn from_text(text: &str) -> Result<Vec<u128>> {
    let text = text.lines().map(without_comment).join("\n");
    let bracketed =
        text.trim().trim_end_matches(';').strip_prefix('[').is_some_and(|rest| rest.ends_with(']'));
    let text = if bracketed { text.replace(['[', ']', ';'], " ") } else { text };
    let delimiter = delimiter(&text);
    let rows = rows(&text, delimiter)?;
    let is_header =
        |row: &Row| !row.has_number() && row.filled().any(|cell| header_rank(cell).is_some());
    // A title may hold a number, but a row of nothing else is data.
    let titles =
        rows.iter().take_while(|row| !row.filled().all(|cell| looks_numeric(cell))).take(10);
    let header = titles.clone().position(is_header).unwrap_or(0);
    let first = (header..rows.len()).find(|&index| rows[index].has_number()).unwrap_or(rows.len());
    let (header, data) = (first.checked_sub(1).map(|index| &rows[index]), &rows[first..]);

    let only_numbers = data.iter().all(|row| row.filled().all(|cell| looks_numeric(cell)));
    let is_ragged = !data.iter().map(|row| row.cells.len()).all_equal();
    let is_untitled =
        header.is_none_or(|header| header.cells.len() == 1 || delimiter == ' ' && is_ragged);
    if bracketed || only_numbers && is_untitled && (data.len() == 1 || is_ragged) {
        if !bracketed {
            refuse_thousands(&text, data, delimiter)?;
        }
        return data.iter().flat_map(|row| row.filled().map(|cell| row.seed(cell))).collect();
    }
    let column = seed_column(header, data)?;
    if header.is_some_and(|header| data.iter().any(|row| row.cells.len() > header.cells.len())) {
        refuse_thousands(&text, data, delimiter)?;
    }
    let cells = data.iter().filter_map(|row| Some((row, row.cells.get(column)?)));
    cells.filter(|(_, cell)| !cell.is_empty()).map(|(row, cell)| row.seed(cell)).collect()
}

/// A `#` starts a comment unless it numbers a deal, as in `#617`, or ends a header, as in `Deal #`.
fn without_comment(line: &str) -> &str {
    let is_comment = |&(index, _): &(usize, &str)| {
        let (before, after) = (&line[..index], &line[index + 1..]);
        let after_number =
            before.trim_end_matches([' ', '\t', ',']).ends_with(|c: char| c.is_ascii_digit());
        (before.trim().is_empty() || after_number && before.matches('"').count() % 2 == 0)
            && !after.starts_with(|c: char| c.is_ascii_digit() || matches!(c, ',' | ';' | '\t'))
    };
    let slashes =
        line.match_indices("//").filter(|&(index, _)| !line[..index].contains([':', '"']));
    let hashes = line.match_indices('#').filter(is_comment);
    &line[..slashes.chain(hashes).map(|(index, _)| index).min().unwrap_or(line.len())]
}

/// The separator that most lines with numbers use, outside quotes.
fn delimiter(text: &str) -> char {
    let unquoted: String = text.split('"').step_by(2).join("0");
    let lines = unquoted.lines().filter(|line| line.contains(|c: char| c.is_ascii_digit()));
    let uses =
        |&mark: &char| lines.clone().filter(|line| line.trim_matches(' ').contains(mark)).count();
    [',', '|', ';', '\t'].into_iter().filter(|mark| uses(mark) > 0).max_by_key(uses).unwrap_or(' ')
}

fn rows(text: &str, delimiter: char) -> Result<Vec<Row>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter as u8);
    let mut rows = Vec::new();
    for record in reader.from_reader(text.as_bytes()).records() {
        let record = record.map_err(|error| invalid!("this is not valid CSV: {error}"))?;
        // The reader's position is before any blank lines that it skipped.
        let line = record.position().map_or(0, |position| {
            let skipped = text.as_bytes()[position.byte() as usize..]
                .iter()
                .take_while(|&&byte| byte == b'\n');
            position.line() + skipped.count() as u64
        });
        if record.iter().any(|cell| cell.contains('\n')) && text.matches('"').count() % 2 == 1 {
            refuse!("line {line}: a quote is never closed; close it or remove it");
        }
        let cells =
            record.iter().map(str::trim).filter(|cell| delimiter != ' ' || !cell.is_empty());
        let mut row = Row { line, cells: cells.map(str::to_owned).collect() };
        // Spaces part numbers, but not the words of a title.
        if delimiter == ' '
            && !row.cells.first().is_some_and(|cell| looks_numeric(cell))
            && rows.iter().all(|row: &Row| !row.has_number())
        {
            let is_one_seed = matches!(&row.cells[..], [word, cell] if header_rank(word).is_some() && looks_numeric(cell));
            if !is_one_seed {
                row.cells = vec![row.cells.join(" ")];
            }
        }
        if row.filled().next().is_some() {
            rows.push(row);
        }
    }
    Ok(rows)
}

/// Refuses `11,982`, unless other lines show that the separator parts seeds.
fn refuse_thousands(text: &str, rows: &[Row], delimiter: char) -> Result<()> {
    let lines: Vec<&str> = text.lines().collect();
    let written = |row: &Row| lines.get(row.line as usize - 1).map_or("", |line| line.trim());
    let mut wide = rows.iter().filter(|row| row.filled().count() > 1).peekable();
    if let Some(&row) = wide.peek()
        && matches!(delimiter, ',' | ' ')
        && wide.all(|row| is_grouped(written(row), delimiter))
    {
        refuse!(
            "line {}: {} could be one seed or several; write {} for one, or put each on its own line",
            row.line,
            written(row),
            written(row).replace(delimiter, "")
        );
    }
    Ok(())
}

fn seed_column(header: Option<&Row>, data: &[Row]) -> Result<usize> {
    let is_numeric = |&column: &usize| {
        data.iter().any(|row| row.cells.get(column).is_some_and(|cell| looks_numeric(cell)))
    };
    let width = data.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let numeric: Vec<usize> = (0..width).filter(is_numeric).collect();
    let header = header.filter(|header| header.cells.len() > 1);
    let rank = |column: usize| header_rank(header?.cells.get(column)?).unwrap_or(usize::MAX).into();
    let ranks = |&column: &usize| -> Option<usize> { rank(column) };
    if let Some(column) = (0..width).find(|&column| rank(column) == Some(0) && !is_numeric(&column))
    {
        return Ok(column);
    }
    match numeric.iter().copied().min_set_by_key(|column| ranks(column).unwrap_or(usize::MAX))[..] {
        [] => Ok(0),
        [column] => Ok(column),
        [first, second, ..] => refuse!(
            "columns {} and {} both hold numbers, and no header tells which holds the seeds; \
             head that one \"seed\", or put [ ] round the file if they are all seeds",
            first + 1,
            second + 1
        ),
    }
}

fn header_rank(cell: &str) -> Option<usize> {
    let lower = cell.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.filter(|word| !FILLER.contains(word)).collect();
    let says_seed = words.len() == 2 && words[1] == "seed";
    SEED_HEADERS
        .iter()
        .position(|names| says_seed || matches!(words[..], [word] if names.contains(&word)))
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
            "{text} is in scientific notation, so digits may be lost; format the column as text and save it again"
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
            "#,seed\n1,617\n2,11982\n3,3",
        ] {
            assert_eq!(
                read(text).map_err(|error| error.to_string()),
                Ok(vec![617, 11982, 3]),
                "{text}"
            );
        }
    }

    #[test]
    fn seeds_keep_every_digit() {
        assert_eq!(read("[99999999999999999999]").unwrap(), [10u128.pow(20) - 1]);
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
            ("title", "no seeds"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
