//! The inspector's panels for a selected town, site, piece, street or drawn line.

mod lines;
mod piece;
mod ruin;
mod site;
mod street;
mod structure;
mod town;
mod town_form;

use crate::features::Context;
use egui::Ui;
use worldloom_authoring::project::Object;

pub use town_form::all_towns_section;

/// How much of a town's panel is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Only why it is there, for the tabs that paint.
    Summary,
    Settings,
}

/// Shows the heading and the settings of an object, if it is of one of those kinds.
pub fn selection_panel(ui: &mut Ui, context: &mut Context<'_>, object: &Object, depth: Depth) {
    let Some(generated) = context.generated else {
        return;
    };
    match object {
        Object::Town(id) => town::show(ui, context, generated, id, depth == Depth::Settings),
        Object::Site(id) => site::show(ui, context, generated, id),
        Object::Line(id) => lines::show(ui, context, *id),
        Object::Item(id) => match context.document.objects().piece(id) {
            Some(piece) => piece::show(ui, context, &piece),
            None => street::show(ui, context, &generated.world.parts.layout, id),
        },
        _ => {}
    }
}
