//! The Props tab's "Keyhole" section: the shape and size of a hole. When props are evolved with
//! the keyhole test, each candidate is dropped on the hole, and scores if it falls through.

use crate::features::Context;
use crate::ui::{self, Choice, NumberField, choice_row};
use egui::Ui;
use worldloom_authoring::Project;
use worldloom_authoring::breed::{Hole, PartKit};
use worldloom_authoring::edit::ChangeKeyhole;

/// The length and width sliders run between these multiples of their defaults.
const SLIDER_START: f32 = 0.25;
const SLIDER_END: f32 = 2.0;
/// The range that a typed side length is clamped to.
const MIN_SIDE_M: f32 = 0.001;
const MAX_SIDE_M: f32 = 1000.0;

pub fn section(ui: &mut Ui, context: &mut Context<'_>, kit: &PartKit) {
    let hole = &kit.hole;
    let default = default_hole(kit);
    let unchanged = ChangeKeyhole {
        kit: Some(kit.name.clone()),
        ..Default::default()
    };
    let mut edit = unchanged.clone();

    ui::section(ui, "Keyhole");
    edit.generator = shape_row(ui, context.project, hole);
    edit.length_m = side_row(ui, "Hole length", hole.length_m, default.length_m);
    // A mesh keeps its proportions, so only a slot has a width to set.
    if hole.generator.is_none() {
        edit.width_m = side_row(ui, "Hole width", hole.width_m, default.width_m);
    }

    if edit != unchanged {
        context.edit(edit);
    }
}

/// Returns the hole of the built-in kit of parts with the same name, or the current hole for a
/// custom kit.
fn default_hole(kit: &PartKit) -> Hole {
    match Project::preset("blank").and_then(|blank| blank.find_part_kit(&kit.name)) {
        Ok(built_in) => built_in.kit.hole,
        Err(_) => kit.hole.clone(),
    }
}

/// Shows the list of shapes. If a different one was picked, returns `Some(Some(name))` for an
/// imported mesh, or `Some(None)` for a slot.
fn shape_row(ui: &mut Ui, project: &Project, hole: &Hole) -> Option<Option<String>> {
    let meshes = Choice::of_names(project.kit.pieces.iter().map(|piece| &piece.name));
    let choices = Choice::or_none("A slot", meshes);
    let help = "The shape of the keyhole: a plain slot, or an imported mesh with a hole through \
                its middle.";
    choice_row(ui, "Shape", help, &hole.generator, &choices)
        .filter(|generator| *generator != hole.generator)
}

fn side_row(ui: &mut Ui, label: &str, side_m: f32, default_m: f32) -> Option<f32> {
    let field = NumberField {
        label,
        unit: "m",
        help: "The size of the opening.",
        default: default_m,
        slider_range: default_m * SLIDER_START..=default_m * SLIDER_END,
        decimals: 3,
    };
    let changed_m = field.show_row(ui, side_m)?;
    Some(changed_m.clamp(MIN_SIDE_M, MAX_SIDE_M))
}
