//! The Rooms sheet of a style: the rooms that one function of building has on a storey, and the
//! furniture that each lists. These are its `<Room>` rows and its `<Enterable>` row.

use super::open_style::OpenStyle;
use super::room_form::{self, USUAL_AREA_M2};
use super::{furniture, room_plans};
use crate::document::generator_preview::GeneratorPreview;
use crate::ui::{
    Choice, check_row, choice_row, labelled_button, note, row, section, sentence_case,
};
use egui::{CollapsingHeader, Ui};
use lucide_icons::Icon;
use worldloom_runtime::xml::Element;

/// `preview` is the cutaway on the turntable.
pub fn show(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, preview: Option<&GeneratorPreview>) {
    let style = open_style.style;
    let table = &style.rooms;
    let Some(function) = open_style.state.open_function(style) else {
        note(
            ui,
            "This style has no rooms, so none of its buildings is enterable.",
        );
        add_room_button(ui, open_style, &style.buildings[0].function);
        return;
    };
    let name = &table.functions[function];
    function_rows(ui, open_style, name);

    section(ui, "Rooms");
    note(
        ui,
        "One arrives in the first. Later ones are left out of a floor that is too small.",
    );
    let storey = usize::from(open_style.state.room_storey);
    for (style_row, room) in open_style.rows("Room").into_iter().zip(&table.rooms) {
        if room.is_for(function, storey) {
            let header = CollapsingHeader::new(sentence_case(&room.name)).id_salt(style_row.index);
            header.show(ui, |ui| {
                room_form::show(ui, open_style, style_row.index, room)
            });
        }
    }
    add_room_button(ui, open_style, name);

    room_plans::show(ui, open_style, function);
    let interior = preview.and_then(|preview| preview.finest().interior.as_ref());
    if interior.is_some_and(|interior| interior.has_dropped_fixed_plan) {
        note(
            ui,
            "A plan does not fit this building: a wall meets a door or the stairs, or a room cannot be reached.",
        );
    }
    furniture::show(ui, open_style);
}

fn function_rows(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, name: &str) {
    let style = open_style.style;
    let functions = Vec::from_iter(
        style
            .rooms
            .functions
            .iter()
            .map(|name| Choice::new(name.clone(), sentence_case(name))),
    );
    if let Some(function) = choice_row(
        ui,
        "Rooms for",
        "What the building is used for.",
        &name.to_owned(),
        &functions,
    ) {
        let mut kinds = style.buildings.iter().chain(&style.landmarks);
        if let Some(kind) = kinds.find(|kind| kind.function == function) {
            open_style.state.blueprint = kind.blueprint.clone();
        }
        open_style.state.function = function;
    }

    let mut enterable = style.enterable_functions.clone();
    let is_listed = enterable.iter().any(|listed| listed == name);
    let help = "Whether such buildings are enterable, where no switch says otherwise.";
    if let Some(is_on) = check_row(ui, "Enterable", help, is_listed) {
        enterable.retain(|listed| listed != name);
        enterable.extend(is_on.then(|| name.to_owned()));
        match open_style.rows("Enterable").pop() {
            Some(row) if enterable.is_empty() => {
                open_style.remove_row(row.index, "change what is enterable")
            }
            Some(row) => open_style.set_attribute(row.index, "functions", enterable.join(", ")),
            None => open_style.add_row(&Element::new("Enterable").with("functions", name)),
        }
    }

    row(ui, "Floor", "The floor to list and to show.", |ui, _| {
        ui.selectable_value(&mut open_style.state.room_storey, 0, "Ground");
        ui.selectable_value(&mut open_style.state.room_storey, 1, "Upper");
    });
}

fn add_room_button(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, function: &str) {
    if labelled_button(ui, Icon::Plus, "Add a room", "Add a kind of room").clicked() {
        let room = Element::new("Room")
            .with("name", "new room")
            .with("function", function)
            .with("storeys", open_style.state.room_storeys())
            .with("area", USUAL_AREA_M2);
        open_style.add_row(&room);
    }
}
