//! A table of text, for a terminal or for Markdown.

use comfy_table::{CellAlignment, presets};

use super::escape_markup;

pub(crate) struct Table {
    pub header: Vec<String>,
    /// The first cell of each is a name, and the rest are figures.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn plain(&self) -> String {
        let mut table = comfy_table::Table::new();
        let rows =
            self.rows.iter().map(|row| row.iter().map(|cell| cell.replace(char::is_control, " ")));
        table
            .load_preset(presets::NOTHING)
            .set_header(&self.header)
            .add_rows(rows.map(Vec::from_iter));
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if index > 0 {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.trim_fmt()
    }

    pub fn markdown(&self) -> String {
        let line = |cells: &Vec<String>| {
            format!(
                "| {} |",
                cells.iter().map(|cell| markdown_text(cell)).collect::<Vec<_>>().join(" | ")
            )
        };
        let rule = format!("|---|{}", "--:|".repeat(self.header.len() - 1));
        [line(&self.header), rule]
            .into_iter()
            .chain(self.rows.iter().map(line))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

pub(crate) fn markdown_text(text: &str) -> String {
    "\\|*_`[]"
        .chars()
        .fold(escape_markup(text), |text, mark| text.replace(mark, &format!("\\{mark}")))
}
