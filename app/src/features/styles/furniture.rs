//! The part of the Rooms sheet that edits one `<Furniture>` row: its model, its size and its place.

use super::blocks::{KIT_METHOD_SUFFIX, method_label};
use super::open_style::OpenStyle;
use crate::ui::{Choice, choice_row, row, section, sentence_case, spaced, typed_number};
use egui::Ui;
use std::collections::BTreeSet;
use worldloom_authoring::Project;
use worldloom_runtime::interior::{FurnitureKind, Stands};
use worldloom_runtime::xml::Element;

const DRAG_M_PER_POINT: f32 = 0.01;

pub fn show(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>) {
    let kinds = &open_style.style.rooms.furniture;
    section(ui, "Furniture");
    let open = kinds
        .iter()
        .position(|kind| kind.name == open_style.state.furniture)
        .unwrap_or(0);
    if let Some(kind) = kinds.get(open) {
        let names = Choice::of_names(kinds.iter().map(|kind| &kind.name));
        if let Some(name) = choice_row(
            ui,
            "Piece",
            "The kind of furniture to edit.",
            &kind.name,
            &names,
        ) {
            open_style.state.furniture = name;
        }
        ui.push_id(open, |ui| kind_rows(ui, open_style, open, kind));
    }
    add_row(ui, open_style);
}

fn kind_rows(
    ui: &mut Ui,
    open_style: &mut OpenStyle<'_, '_>,
    position: usize,
    kind: &FurnitureKind,
) {
    let style_row = open_style.rows("Furniture")[position];
    let method = style_row
        .element
        .get("method")
        .unwrap_or_default()
        .to_owned();
    let help = "What is drawn. A mesh from the kit is stretched to the size below.";
    if let Some(method) = choice_row(
        ui,
        "Model",
        help,
        &method,
        &method_choices(open_style.context.project),
    ) {
        open_style.set_attribute(style_row.index, "method", method);
    }

    let mut size_m = kind.size_m.to_array();
    for (length_m, name) in size_m.iter_mut().zip(["Width", "Height", "Depth"]) {
        row(ui, name, "Of the box that it fills.", |ui, _| {
            *length_m =
                typed_number(ui, name, "m", *length_m, DRAG_M_PER_POINT).unwrap_or(*length_m);
        });
    }
    if size_m != kind.size_m.to_array() {
        open_style.set_attribute(style_row.index, "size", size_text(size_m));
    }

    let places = Vec::from_iter(
        Stands::NAMES
            .iter()
            .map(|&(name, _)| Choice::new(name.to_owned(), sentence_case(name))),
    );
    let current = Stands::NAMES
        .iter()
        .position(|&(_, stands)| stands == kind.stands)
        .unwrap_or(0);
    let help = "Where in its room it goes. The focus faces the door, and rows face the focus.";
    if let Some(place) = choice_row(ui, "Stands", help, &places[current].value, &places) {
        open_style.set_attribute(style_row.index, "stands", place);
    }
    let lift_m = row(
        ui,
        "Hung at",
        "How far above the floor it hangs on its wall.",
        |ui, _| typed_number(ui, "Lift", "m", kind.lift_m, DRAG_M_PER_POINT),
    );
    if let Some(lift_m) = lift_m {
        open_style.set_attribute(style_row.index, "lift", format!("{:.2}", lift_m.max(0.0)));
    }
}

/// Offers each mesh of the kit as a new kind of furniture, at its own size.
fn add_row(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>) {
    let kinds = &open_style.style.rooms.furniture;
    let pieces = &open_style.context.project.kit.pieces;
    let unused = pieces
        .iter()
        .enumerate()
        .filter(|(_, piece)| kinds.iter().all(|kind| kind.name != piece.name));
    let offered = Choice::or_none(
        "…",
        unused.map(|(index, piece)| Choice::new(index, spaced(&piece.name))),
    );
    let help = "Makes a mesh of the kit a new kind of furniture, which rooms can then list.";
    if let Some(Some(index)) = choice_row(ui, "New from kit", help, &None, &offered) {
        let piece = &pieces[index];
        let furniture = Element::new("Furniture")
            .with("name", &piece.name)
            .with("size", size_text(piece.size_m().to_array()))
            .with("method", format!("{}{KIT_METHOD_SUFFIX}", piece.name));
        open_style.add_row(&furniture);
        open_style.state.furniture = piece.name.clone();
    }
}

fn size_text(size_m: [f32; 3]) -> String {
    let least_m = *FurnitureKind::SIZE_M.start();
    size_m
        .map(|length_m| format!("{:.2}", length_m.max(least_m)))
        .join(" ")
}

/// Lists the methods that any style furnishes with, and the meshes of the kit.
fn method_choices(project: &Project) -> Vec<Choice<String>> {
    let mut methods = BTreeSet::new();
    for style in project.read_styles().unwrap_or_default() {
        methods.extend(
            style
                .table
                .named("Furniture")
                .filter_map(|row| Some(row.get("method")?.to_owned())),
        );
    }
    methods.extend(
        project
            .kit
            .pieces
            .iter()
            .map(|piece| format!("{}{KIT_METHOD_SUFFIX}", piece.name)),
    );
    let choice = |method: &String| {
        let class = method.split('.').next().unwrap_or_default();
        let label = if method.ends_with(KIT_METHOD_SUFFIX) {
            "kit".into()
        } else {
            spaced(class).to_lowercase()
        };
        Choice::new(
            method.clone(),
            format!("{} ({label})", method_label(method)),
        )
    };
    methods.iter().map(choice).collect()
}
