//! A design whose stock is drawn from, which has to be Klondike.

use super::design::{Depot, DepotType, Design, Gate};
use super::{DesignError, need};
use dealvet_rules::RuleChanges;

/// Checks a depot of a design with a draw, and notes the draw's rules in `rules`.
pub(super) fn read(
    rules: &mut RuleChanges,
    waste: Option<&str>,
    depot: &Depot,
    path: &str,
) -> Result<(), DesignError> {
    let at = |key: &str| format!("{path}.{key}");
    let gate = depot.eject_rule.gate;
    match (depot.kind, &depot.draw) {
        (DepotType::Stock, Some(draw)) => {
            need(waste == Some(&draw.to), &at("draw.to"), "the Waste")?;
            need(gate == Gate::Locked, &at("ejectRule"), "a locked Stock")?;
            need(!depot.off_table, &at("offTable"), "a Stock that can be tapped")?;
            let count = draw.count.unwrap_or(1);
            need(rules.set("draw", &count.to_string()).is_ok(), &at("draw.count"), "1 to 3")?;
            let recycles = if draw.recycle { draw.max_recycles } else { Some(0) };
            rules.passes = Some(recycles.map(|recycles| recycles.saturating_add(1)));
            Ok(())
        }
        (_, Some(_)) => need(false, &at("draw"), "only the Stock to be drawn from"),
        (DepotType::Waste, _) => {
            need(depot.accept_rule.rejects_all, &at("acceptRule"), "a Waste that takes no cards")?;
            need(gate == Gate::TopOnly, &at("ejectRule"), "topOnly on the Waste")
        }
        (DepotType::Tableau, _) => {
            need(gate == Gate::FaceUp, &at("ejectRule"), "faceUp on columns with hidden cards")?;
            need(depot.auto_flip_top, &at("autoFlipTop"), "an uncovered card to turn up")
        }
        _ => Ok(()),
    }
}

pub(super) fn is_drawn_from(design: &Design) -> bool {
    design.depots.iter().any(|depot| depot.draw.is_some())
}
