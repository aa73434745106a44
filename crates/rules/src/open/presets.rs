//! The built-in open games. A new one is a value here, and a row in `docs/reference/games.md`.

use crate::game::Dealing;
use crate::game::presets::Preset;
use crate::{Build, EmptyColumn, Place, RuleChanges, Runs};

pub(super) fn all() -> Vec<Preset> {
    let freecell = RuleChanges {
        columns: Some(8),
        cells: Some(4),
        build: Some(Build::AlternateColours),
        empty_column: Some(EmptyColumn::AnyCard),
        ..RuleChanges::default()
    };
    let bakers = RuleChanges { build: Some(Build::SameSuit), ..freecell };
    let forecell = RuleChanges { empty_column: Some(EmptyColumn::KingsOnly), ..freecell };
    let eight_off = RuleChanges { build: Some(Build::SameSuit), cells: Some(8), ..forecell };
    let seahaven = RuleChanges { columns: Some(10), cells: Some(4), ..eight_off };
    let streets = RuleChanges { build: Some(Build::AnySuit), cells: Some(0), ..freecell };
    let relaxed = |rules| RuleChanges { runs: Some(Runs::Free), ..rules };

    let (four_cells, two_cells) = (across(48, 8, 4), across(50, 10, 2));
    let aces_home = Dealing { home: [1; 4], ..Dealing::to(across(48, 8, 0)) };
    let cells_last = |preset: Preset, places: &[Place]| preset.dealt(Dealing::to(places.to_vec()));
    let kpats = |preset: Preset, places: &[Place]| {
        let mut dealing = Dealing::to(places.to_vec());
        let filled = dealing.filled_cells().into();
        dealing.places.rotate_right(filled);
        Preset { is_pysolfcs: false, ..preset.dealt(dealing) }
    };
    let new = Preset::new;
    vec![
        new("freecell", "FreeCell", freecell),
        new("bakers", "Baker's Game", bakers),
        cells_last(new("eight-off", "Eight Off", eight_off), &four_cells),
        cells_last(new("seahaven", "Seahaven Towers", seahaven), &two_cells),
        cells_last(new("forecell", "ForeCell", forecell), &four_cells),
        new("relaxed-freecell", "Relaxed FreeCell", relaxed(freecell)),
        cells_last(new("relaxed-seahaven", "Relaxed Seahaven", relaxed(seahaven)), &two_cells),
        new("beleaguered-castle", "Beleaguered Castle", streets).dealt(aces_home),
        new("streets-and-alleys", "Streets and Alleys", streets),
        kpats(new("kpat-seahaven", "KPat Seahaven", seahaven), &two_cells),
        kpats(new("kpat-eight-off", "KPat Eight Off", eight_off), &four_cells),
        kpats(new("kpat-forecell", "KPat ForeCell", forecell), &four_cells),
    ]
}

/// `cards` across the `columns`, and then one to each of the first `cells`.
pub(super) fn across(cards: u8, columns: u8, cells: u8) -> Vec<Place> {
    let across = (0..columns).cycle().take(cards.into()).map(Place::Column);
    across.chain((0..cells).map(Place::Cell)).collect()
}
