//! Drop-down lists with which a building style replaces the default mesh generator for town walls,
//! gates, wells and so on. Each choice is stored as a `<Use>` element in the style's XML.

use super::open_style::OpenStyle;
use crate::ui::{Choice, choice_row, note, section, spaced};
use egui::Ui;
use worldloom_authoring::edit::generators::GeneratorIndex;
use worldloom_runtime::xml::Element;

const TOWN_WALL: &str = "TownWall";

/// A kind of town object whose generator a style may replace.
struct Slot {
    default_generator: &'static str,
    /// The properties that a substitute must have. If this is empty, any prop can be used.
    required: &'static [&'static str],
}

const SLOTS: [Slot; 7] = [
    Slot::new(TOWN_WALL, &["PolyLine"]),
    Slot::new("Gate", &["Span"]),
    Slot::new("Street", &["PolyLine", "Width", "Lift"]),
    Slot::new("Well", &[]),
    Slot::new("Stall", &[]),
    Slot::new("StreetLamp", &[]),
    Slot::new("Field", &["Crop"]),
];

impl Slot {
    const fn new(default_generator: &'static str, required: &'static [&'static str]) -> Self {
        Self {
            default_generator,
            required,
        }
    }

    /// Lists the generators that can fill the slot.
    fn candidates<'a>(&self, generator_index: &'a GeneratorIndex) -> Vec<&'a str> {
        if self.required.is_empty() {
            return generator_index.placeable();
        }
        let mut candidates = generator_index.having(self.required);
        if self.default_generator == TOWN_WALL {
            // Streets and roads also have a `PolyLine`, but cannot serve as walls.
            let roadways = generator_index.having(&["PolyLine", "Width"]);
            candidates.retain(|name| !roadways.contains(name));
        }
        candidates
    }
}

pub fn show(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>) {
    section(ui, "In its towns");
    for slot in &SLOTS {
        slot_row(ui, open_style, slot);
    }

    // If the wall is an imported mesh, its height comes from that mesh's scale.
    let wall = open_style.style.substitute_for(TOWN_WALL);
    for piece in &open_style.context.project.kit.pieces {
        if piece.line_generator().as_deref() == Some(wall) {
            let height_m = piece.size_m().y;
            note(
                ui,
                format!("The wall is {height_m:.1} m high. Change its scale on the Kit page."),
            );
        }
    }
}

fn slot_row(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, slot: &Slot) {
    let default = slot.default_generator;
    let current = open_style.style.substitute_for(default).to_owned();
    let choices = Choice::of_names(slot.candidates(open_style.context.generator_index));
    let help = "The model that towns in this style use for this object.";
    let Some(chosen) = choice_row(ui, &spaced(default), help, &current, &choices) else {
        return;
    };

    let rows = open_style.rows("Use");
    match rows
        .iter()
        .find(|row| row.element.get("for") == Some(default))
    {
        Some(row) => open_style.set_attribute(row.index, "generator", chosen),
        None => {
            let row = Element::new("Use").with("for", default);
            open_style.add_row(&row.with("generator", chosen));
        }
    }
}
