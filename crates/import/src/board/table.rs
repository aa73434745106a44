use dealvet_rules::Game;

#[derive(PartialEq)]
pub(crate) struct Table {
    pub columns: u8,
    pub rows: &'static [u8],
    pub cells: u8,
    pub has_foundations: bool,
    pub has_stock: bool,
    pub has_waste: bool,
    pub hides_cards: bool,
}

pub(crate) fn table(game: &Game) -> Table {
    let stock = game.stock().is_some();
    Table {
        columns: game.columns(),
        rows: &[],
        cells: game.cells(),
        has_foundations: true,
        has_stock: stock,
        has_waste: stock,
        hides_cards: stock,
    }
}
