//! Reads and writes the `<Interior>` and `<Enterable>` elements of `project.xml`.

use super::values::read_id;
use crate::project::{Extent, InteriorChoice, Interiors};
use worldloom_runtime::Result;
use worldloom_runtime::xml::Element;

/// Reads those among the children of a `<Project>` or a `<Prefab>`.
pub(super) fn read(parent: &Element) -> Result<Interiors> {
    let mut interiors = Interiors::default();
    for element in parent.named("Interior") {
        element.reject_unknown(&["id", "enterable", "roll"], &[])?;
        let id = read_id(element)?;
        if interiors.buildings.contains_key(&id) {
            return Err(element.wrong_value("id", "is used twice"));
        }
        let rolls = 0.0..=f32::from(InteriorChoice::MAX_ROLL);
        let choice = InteriorChoice {
            is_enterable: element.optional("enterable", Element::flag)?,
            roll: element.number_in_or("roll", rolls, 0.0)? as u16,
        };
        interiors.set_choice(&id, choice);
    }
    for element in parent.named("Enterable") {
        element.reject_unknown(&["town", "district", "value"], &[])?;
        let extent = Extent {
            town: element.get("town").map(str::to_owned),
            district: element.get("district").map(str::to_owned),
        };
        if interiors
            .switches
            .insert(extent, element.flag("value")?)
            .is_some()
        {
            return Err(element.error("has the same `town` and `district` as an earlier one"));
        }
    }
    Ok(interiors)
}

pub(super) fn write(interiors: &Interiors) -> Vec<Element> {
    let mut elements = Vec::new();
    for (extent, is_enterable) in &interiors.switches {
        let mut element = Element::new("Enterable");
        for (attribute, value) in [("town", &extent.town), ("district", &extent.district)] {
            if let Some(value) = value {
                element.set(attribute, value);
            }
        }
        elements.push(element.with("value", is_enterable));
    }
    for (id, choice) in &interiors.buildings {
        let mut element = Element::new("Interior").with("id", id);
        if let Some(is_enterable) = choice.is_enterable {
            element.set("enterable", is_enterable);
        }
        if choice.roll > 0 {
            element.set("roll", choice.roll);
        }
        elements.push(element);
    }
    elements
}
