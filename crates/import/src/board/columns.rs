//! The readings of a sheet whose lines are columns.

use super::draft::Draft;
use super::sheet::Sheet;

/// One for each way that blank lines could be the empty columns. There may be none.
pub(super) fn readings(sheet: &Sheet, columns: u8) -> Vec<Draft> {
    let Some(empty) = usize::from(columns).checked_sub(sheet.lines.len()) else {
        return Vec::new();
    };
    let [above, between @ .., below] = &sheet.blanks[..] else {
        return vec![padded(sheet, columns)];
    };
    if empty == 0 {
        return vec![padded(sheet, columns)];
    }
    let Some(outer) = empty.checked_sub(between.iter().sum()) else { return Vec::new() };
    let leading = outer.saturating_sub(*below)..=outer.min(*above);
    leading.map(|leading| spaced(sheet, columns, &[&[leading], between].concat())).collect()
}

/// The reading in which the columns that no line shows are the last, and are empty.
pub(super) fn padded(sheet: &Sheet, columns: u8) -> Draft {
    let blanks = &sheet.blanks[..sheet.lines.len()];
    let fit = blanks.iter().sum::<usize>() + blanks.len() <= columns.into();
    spaced(sheet, columns, if fit { blanks } else { &[] })
}

/// Each line has as many empty columns before it as `empties` says.
fn spaced(sheet: &Sheet, columns: u8, empties: &[usize]) -> Draft {
    let mut draft = sheet.labelled.clone();
    for (index, line) in sheet.lines.iter().enumerate() {
        draft.columns.extend(vec![Vec::new(); empties.get(index).copied().unwrap_or(0)]);
        draft.columns.push(line.shown().collect());
    }
    draft.columns.resize(draft.columns.len().max(columns.into()), Vec::new());
    draft
}
