//! The inspector's sections for the selected town or object, for the lines that the designer drew,
//! and for the designer's manual changes to what was generated (overrides).

mod heading;
mod lines;
mod overrides;
mod piece;
mod ruin;
mod site;
mod street;
mod structure;
mod town;
mod town_form;

pub use lines::lines_section;
pub use overrides::{overrides_section, unapplied_section};
pub use town_form::all_towns_section;

use super::selection::selected_piece;
use crate::document::Selected;
use crate::features::Context;
use egui::Ui;

/// Shows the selected town, site, building, prop, marker or street. A town's controls are shown
/// only if `can_edit_town`.
pub fn selection_panel(ui: &mut Ui, context: &mut Context<'_>, can_edit_town: bool) {
    let Some(generated) = context.generated else {
        return;
    };
    match context.document.selection.object.clone() {
        Some(Selected::Town(id)) => town::show(ui, context, generated, &id, can_edit_town),
        Some(Selected::Site(id)) => site::show(ui, context, generated, &id),
        Some(Selected::Item(id)) => match selected_piece(context.document, &generated.world) {
            Some(piece) => piece::show(ui, context, &piece),
            None => street::show(ui, context, &generated.world.parts.layout, &id),
        },
        None => {}
    }
}
