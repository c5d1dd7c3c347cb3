//! The Floor plans sheet of the Styles page. It lists the floor plans of a blueprint (a building
//! class), and edits the selected plan as a grid in which each cell is painted with a height.

use super::cell_grid;
use super::open_style::OpenStyle;
use super::state::PlanRow;
use crate::ui::{note, small_icon_button};
use egui::{Color32, RichText, Ui};
use lucide_icons::Icon;
use worldloom_authoring::project::FloorPlan;
use worldloom_runtime::xml::Element;

const PLAN_BUTTON_GAP: f32 = 2.0;
/// A height's name is written in its colour, mixed with this much white.
const LABEL_LIGHTENING: f32 = 0.35;

/// The name and the colour of one of the heights that a cell can have.
struct CellHeight {
    name: &'static str,
    colour: Color32,
}

/// The height of a cell that has no building on it.
const YARD: u8 = 0;

/// Indexed by the value of a [`FloorPlan`]'s cell.
const HEIGHTS: [CellHeight; 4] = [
    CellHeight {
        name: "Yard",
        colour: Color32::from_rgb(74, 96, 62),
    },
    CellHeight {
        name: "Low",
        colour: Color32::from_rgb(150, 112, 76),
    },
    CellHeight {
        name: "Full",
        colour: Color32::from_rgb(214, 150, 84),
    },
    CellHeight {
        name: "Tower",
        colour: Color32::from_rgb(250, 226, 170),
    },
];

pub fn show(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>) {
    let plans = open_style.state.floor_plans(open_style.style);
    open_style.state.plan_index = open_style
        .state
        .plan_index
        .min(plans.len().saturating_sub(1));
    let selected = plans.get(open_style.state.plan_index).copied();
    ui.horizontal_wrapped(|ui| plan_buttons(ui, open_style, plans.len(), selected));

    let Some(PlanRow {
        row: xml_index,
        plan,
    }) = selected
    else {
        note(ui, "Without a floor plan, the building fills its lot.");
        return;
    };
    ui.horizontal(|ui| {
        for (height, CellHeight { name, colour }) in (0..).zip(HEIGHTS) {
            let text_colour = colour.lerp_to_gamma(Color32::WHITE, LABEL_LIGHTENING);
            let label = RichText::new(name).color(text_colour);
            ui.selectable_value(&mut open_style.state.paint_height, height, label);
        }
    });

    let painted = edit_plan_grid(ui, plan, open_style.state.paint_height);
    if painted != plan {
        open_style.set_attribute(xml_index, "cells", painted.to_string());
    }

    let element = open_style.style.table.elements().nth(xml_index);
    let blueprints = element.and_then(|element| element.get("blueprint"));
    let explanation = format!(
        "The plan stretches to fit the lot, and its bottom edge faces the street. Applies to: {}. \
         A lot with a side under 6.8 m always uses the first plan.",
        blueprints.unwrap_or("every blueprint")
    );
    note(ui, explanation);
}

/// Shows a button for each plan, and buttons that copy and remove the selected plan.
fn plan_buttons(
    ui: &mut Ui,
    open_style: &mut OpenStyle<'_, '_>,
    plan_count: usize,
    selected: Option<PlanRow>,
) {
    ui.spacing_mut().item_spacing.x = PLAN_BUTTON_GAP;
    for index in 0..plan_count {
        ui.selectable_value(
            &mut open_style.state.plan_index,
            index,
            format!("Plan {}", index + 1),
        );
    }

    if small_icon_button(ui, Icon::Plus, "Add a floor plan").clicked() {
        let cells = selected.map_or(FloorPlan::FULL, |selected| selected.plan);
        let element = Element::new("Plan")
            .with("blueprint", open_style.blueprint())
            .with("cells", cells);
        open_style.add_row(&element);
        open_style.state.plan_index = plan_count;
    }

    if let Some(selected) = selected
        && small_icon_button(ui, Icon::Trash2, "Remove this floor plan").clicked()
    {
        open_style.remove_row(selected.row, "remove floor plan");
    }
}

/// Draws a plan, and returns it with the cells under the pressed pointer set to `paint_height`.
fn edit_plan_grid(ui: &mut Ui, plan: FloorPlan, paint_height: u8) -> FloorPlan {
    let colour_of = |height: u8| HEIGHTS[usize::from(height)].colour;
    let mut cells = cell_grid::show(ui, "Floor plan", plan.0, paint_height, colour_of);
    // The door must have a building to open into.
    let door = &mut cells[FloorPlan::DOOR_ROW][FloorPlan::DOOR_COLUMN];
    if *door == YARD {
        *door = plan.0[FloorPlan::DOOR_ROW][FloorPlan::DOOR_COLUMN];
    }
    FloorPlan(cells)
}
