//! The part of the Rooms sheet in which the designer paints where each room of a floor is. That is
//! a `<RoomPlan>` row.

use super::cell_grid;
use super::open_style::OpenStyle;
use crate::ui::{Choice, choice_row, labelled_button, note, section, sentence_case};
use egui::ecolor::Hsva;
use egui::{Color32, RichText, Role, Ui, WidgetInfo};
use lucide_icons::Icon;
use worldloom_runtime::interior::FixedPlan;
use worldloom_runtime::xml::Element;

/// Successive rooms are this far apart round the circle of hues, which keeps any two distinct.
const HUE_STEP: f32 = 0.382;
const FIRST_HUE: f32 = 0.08;
const SATURATION: f32 = 0.65;
const BRIGHTNESS: f32 = 0.7;

type Cells = [[u8; FixedPlan::SIDE]; FixedPlan::SIDE];

pub fn show(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, function: usize) {
    section(ui, "Room plan");
    let table = &open_style.style.rooms;
    let storey = usize::from(open_style.state.room_storey);
    let offered = table
        .rooms
        .iter()
        .filter(|room| room.is_for(function, storey));
    let offered = Vec::from_iter(offered.map(|room| room.name.as_str()));
    let mut plans = open_style.rows("RoomPlan").into_iter().zip(&table.plans);
    let Some((row, plan)) =
        plans.find(|(_, plan)| plan.function == function && plan.storeys.include(storey))
    else {
        note(
            ui,
            "Without one, each building's rooms are planned to fit it.",
        );
        if !offered.is_empty()
            && labelled_button(ui, Icon::Brush, "Paint a plan", "Fix where these rooms are")
                .clicked()
        {
            let plan = Element::new("RoomPlan")
                .with("function", &table.functions[function])
                .with("storeys", open_style.state.room_storeys())
                .with(
                    "rooms",
                    offered[..offered.len().min(FixedPlan::MAX_ROOMS)].join(", "),
                )
                .with("cells", cells_text(Cells::default()));
            open_style.add_row(&plan);
        }
        return;
    };

    let mut names = Vec::from_iter(
        plan.rooms
            .iter()
            .map(|&room| table.rooms[room].name.as_str()),
    );
    let paint = &mut open_style.state.paint_room;
    *paint = (*paint).min(names.len() as u8 - 1);
    ui.horizontal_wrapped(|ui| {
        for (digit, name) in (0..).zip(&names) {
            let label = RichText::new(sentence_case(name)).color(colour_of(digit));
            let button = ui.selectable_value(paint, digit, label);
            button.widget_info(|| {
                WidgetInfo::selected(
                    Role::Button,
                    true,
                    *paint == digit,
                    format!("Paint the {name}"),
                )
            });
        }
    });
    let painted = cell_grid::show(ui, "Room plan", plan.cells, *paint, colour_of);
    if painted != plan.cells {
        open_style.set_attribute(row.index, "cells", cells_text(painted));
    }

    let more = Choice::or_none(
        "…",
        offered
            .iter()
            .map(|&name| Choice::new(name, sentence_case(name))),
    );
    let help = "Adds a colour to paint with, such as for a second bedroom.";
    if names.len() < FixedPlan::MAX_ROOMS
        && let Some(Some(name)) = choice_row(ui, "One more", help, &None, &more)
    {
        open_style.state.paint_room = names.len() as u8;
        names.push(name);
        open_style.set_attribute(row.index, "rooms", names.join(", "));
    }
    note(
        ui,
        "The plan stretches over each floor, with the street at the bottom. Its walls move a little to miss the windows.",
    );
    if labelled_button(
        ui,
        Icon::Trash2,
        "Remove the plan",
        "Let these rooms be planned freely",
    )
    .clicked()
    {
        open_style.remove_row(row.index, "remove room plan");
    }
}

fn colour_of(digit: u8) -> Color32 {
    Hsva::new(
        (FIRST_HUE + HUE_STEP * f32::from(digit)).fract(),
        SATURATION,
        BRIGHTNESS,
        1.0,
    )
    .into()
}

fn cells_text(cells: Cells) -> String {
    cells
        .map(|row| row.map(|digit| digit.to_string()).concat())
        .join(" ")
}
