//! Floor plans, drawn on a grid.

use super::Table;
use crate::editor::theme::{self, ROW_HEIGHT};
use crate::editor::widgets::{icon_button, note};
use egui::{Color32, Rect, Sense, Ui, vec2};
use lucide_icons::Icon;
use worldloom_authoring::edit::StyleEdit;
use worldloom_authoring::project::FloorPlan;
use worldloom_runtime::xml::Element;

const CELL: f32 = 30.0;
const LEVELS: [(&str, Color32); 4] = [
    ("Yard", Color32::from_rgb(74, 96, 62)),
    ("Low", Color32::from_rgb(150, 112, 76)),
    ("Full", Color32::from_rgb(214, 150, 84)),
    ("Tower", Color32::from_rgb(250, 226, 170)),
];

pub(super) fn show(ui: &mut Ui, table: &mut Table<'_>) {
    let plans = table.studio.plans(table.style);
    table.studio.plan = table.studio.plan.min(plans.len().saturating_sub(1));
    let open = plans.get(table.studio.plan).copied();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        (0..plans.len()).for_each(|index| {
            _ = ui.selectable_value(&mut table.studio.plan, index, format!("Plan {}", index + 1))
        });
        if icon_button(ui, Icon::Plus, "Add a floor plan", ROW_HEIGHT, false).clicked() {
            let cells = open.map_or(FloorPlan::FULL, |(_, plan)| plan);
            table.edit(
                "add floor plan",
                StyleEdit::Add(
                    Element::new("Plan")
                        .with("blueprint", table.blueprint())
                        .with("cells", cells),
                ),
            );
            table.studio.plan = plans.len();
        }
        if let Some((row, _)) = open.filter(|_| {
            icon_button(
                ui,
                Icon::Trash2,
                "Remove this floor plan",
                ROW_HEIGHT,
                false,
            )
            .clicked()
        }) {
            table.edit("remove floor plan", StyleEdit::Remove(row));
        }
    });
    let Some((row, plan)) = open else {
        return note(ui, "With no plan, it fills its lot.");
    };
    ui.horizontal(|ui| {
        for ((name, colour), level) in LEVELS.into_iter().zip(0..) {
            ui.selectable_value(
                &mut table.studio.pen,
                level,
                egui::RichText::new(name).color(colour.lerp_to_gamma(Color32::WHITE, 0.35)),
            );
        }
    });
    let drawn = grid(ui, plan, table.studio.pen);
    if drawn != plan {
        table.edit(
            "draw floor plan",
            StyleEdit::Set(row, "cells", drawn.to_string()),
        );
    }
    let users = table
        .style
        .table
        .elements()
        .nth(row)
        .and_then(|row| row.get("blueprint"))
        .unwrap_or("every blueprint");
    note(
        ui,
        format!(
            "It is stretched over the lot, with the street at its foot. It is for {users}. A lot under 6.8 m takes the first plan."
        ),
    );
}

fn grid(ui: &mut Ui, mut plan: FloorPlan, pen: u8) -> FloorPlan {
    let (whole, response) = ui.allocate_exact_size(
        egui::Vec2::splat(CELL * FloorPlan::SIDE as f32),
        Sense::click_and_drag(),
    );
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Floor plan"));
    let path = response
        .interact_pointer_pos()
        .map(|at| (0..=16).map(move |step| at - response.drag_delta() * step as f32 / 16.0));
    let path: Vec<_> = path.into_iter().flatten().collect();
    for (row, column) in
        (0..FloorPlan::SIDE).flat_map(|row| (0..FloorPlan::SIDE).map(move |column| (row, column)))
    {
        let (cell, is_door) = (
            Rect::from_min_size(
                whole.min + vec2(column as f32, row as f32) * CELL,
                egui::Vec2::splat(CELL),
            ),
            (row, column) == FloorPlan::DOOR,
        );
        if path.iter().any(|&at| cell.contains(at)) && !(is_door && pen == 0) {
            plan.0[row][column] = pen;
        }
        ui.painter().rect_filled(
            cell.shrink(1.0),
            2.0,
            LEVELS[usize::from(plan.0[row][column])].1,
        );
        if is_door {
            ui.painter().text(
                cell.center(),
                egui::Align2::CENTER_CENTER,
                Icon::DoorOpen.unicode(),
                egui::FontId::proportional(16.0),
                theme::BACKDROP,
            );
        }
    }
    plan
}
