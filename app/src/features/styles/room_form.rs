//! The settings of one kind of room, which are the attributes of its `<Room>` row.

use super::open_style::OpenStyle;
use crate::ui::{
    Choice, NumberField, check_row, choice_row, labelled_button, row, sentence_case,
    small_icon_button, spaced, typed_row,
};
use egui::{DragValue, Ui};
use lucide_icons::Icon;
use std::collections::BTreeSet;
use worldloom_runtime::interior::{Furnishing, RoomKind, RoomTable, Storeys};

pub const USUAL_AREA_M2: f32 = 12.0;
const MAX_SLIDER_AREA_M2: f32 = 300.0;
const MAX_DRAGGED_COUNT: usize = 40;

/// `index` is that of the room's row in the style.
pub fn show(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, index: usize, room: &RoomKind) {
    let table = &open_style.style.rooms;
    let functions = Vec::from_iter(
        room.functions
            .iter()
            .map(|&function| table.functions[function].as_str()),
    );
    let mut set = |attribute: &str, value: Option<String>| {
        if let Some(value) = value {
            open_style.set_attribute(index, attribute, value);
        }
    };
    set(
        "name",
        typed_row(ui, "Room name", "What a game knows it by.", &room.name),
    );
    set(
        "function",
        typed_row(
            ui,
            "Found in",
            "The functions that have it, with commas between.",
            &functions.join(", "),
        ),
    );

    let storeys = Vec::from_iter(
        Storeys::NAMES
            .iter()
            .map(|&(name, _)| Choice::new(name.to_owned(), sentence_case(name))),
    );
    let current = Storeys::NAMES
        .iter()
        .position(|&(_, storeys)| storeys == room.storeys)
        .unwrap_or(0);
    set(
        "storeys",
        choice_row(
            ui,
            "On floors",
            "The floors that have it.",
            &storeys[current].value,
            &storeys,
        ),
    );

    size_rows(ui, room, &mut set);

    let others = table.rooms.iter().filter(|other| {
        other.name != room.name
            && other
                .functions
                .iter()
                .any(|function| room.functions.contains(function))
    });
    let names = BTreeSet::from_iter(others.map(|other| &other.name));
    let neighbours = Choice::or_none(
        "The first room",
        names
            .into_iter()
            .map(|name| Choice::new(name.clone(), sentence_case(name))),
    );
    let beside = choice_row(
        ui,
        "Opens off",
        "The room that its door should be in.",
        &room.beside,
        &neighbours,
    );
    set("beside", beside.map(Option::unwrap_or_default));

    let hearth = check_row(
        ui,
        "Hearth",
        "Whether it is a good place for the hearth.",
        room.wants_hearth,
    );
    set("hearth", hearth.map(|is_on| is_on.to_string()));
    let corridor = check_row(
        ui,
        "Corridor",
        "Whether it may be a passage with rooms along it.",
        room.is_corridor,
    );
    set("corridor", corridor.map(|is_on| is_on.to_string()));
    set("furniture", furnishing_rows(ui, table, &room.furnishings));

    if labelled_button(ui, Icon::Trash2, "Remove", "Remove this kind of room").clicked() {
        open_style.remove_row(index, "remove room");
    }
}

/// Shows a room's list of furniture. Returns it as an attribute, if it was changed.
fn furnishing_rows(ui: &mut Ui, table: &RoomTable, before: &[Furnishing]) -> Option<String> {
    let mut list = Vec::new();
    for (position, furnishing) in before.iter().enumerate() {
        let name = spaced(&table.furniture[furnishing.kind].name);
        let help = "How many a room of the wanted area has. At the least, it has just one whatever its size.";
        ui.push_id(position, |ui| {
            row(ui, &name, help, |ui, label_id| {
                let mut count = furnishing.count.unwrap_or(0);
                let field = DragValue::new(&mut count)
                    .range(0..=MAX_DRAGGED_COUNT)
                    .clamp_existing_to_range(false)
                    .custom_formatter(|count, _| {
                        if count < 1.0 {
                            "Just one".into()
                        } else {
                            count.to_string()
                        }
                    });
                ui.add(field).labelled_by(label_id);
                if !small_icon_button(
                    ui,
                    Icon::X,
                    &format!("Take out the {}", name.to_lowercase()),
                )
                .clicked()
                {
                    list.push(Furnishing {
                        count: (count > 0).then_some(count),
                        ..*furnishing
                    });
                }
            });
        });
    }
    let kinds = table
        .furniture
        .iter()
        .enumerate()
        .map(|(index, kind)| Choice::new(index, spaced(&kind.name)));
    let help = "Adds a kind of furniture. Earlier kinds are placed first.";
    if let Some(Some(kind)) = choice_row(
        ui,
        "Furnish with",
        help,
        &None,
        &Choice::or_none("…", kinds),
    ) {
        list.push(Furnishing { kind, count: None });
    }

    let items = list.iter().map(|furnishing| {
        let name = &table.furniture[furnishing.kind].name;
        furnishing
            .count
            .map_or_else(|| name.clone(), |count| format!("{name}*{count}"))
    });
    (list != before).then(|| Vec::from_iter(items).join(", "))
}

fn size_rows(ui: &mut Ui, room: &RoomKind, mut set: impl FnMut(&str, Option<String>)) {
    let area = NumberField {
        label: "Area",
        unit: "m²",
        help: "The size that it wants. A floor's spare area is shared out in proportion.",
        default: USUAL_AREA_M2,
        slider_range: *RoomKind::AREA_M2.start()..=MAX_SLIDER_AREA_M2,
        decimals: 0,
    };
    set(
        "area",
        area.show_row(ui, room.area_m2)
            .map(|area_m2| area_m2.to_string()),
    );
    let most = NumberField {
        label: "At most",
        unit: "",
        help: "How many one floor may have.",
        default: 1.0,
        slider_range: 1.0..=RoomKind::MAX_COUNT as f32,
        decimals: 0,
    };
    set(
        "most",
        most.show_row(ui, room.most as f32)
            .map(|most| most.round().to_string()),
    );
}
