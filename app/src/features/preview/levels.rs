//! The "Level of detail" section: which levels the 3D view shows, and where they switch.

use super::viewing;
use crate::canvas::{Canvases, SceneOptions};
use crate::features::Context;
use crate::render::Detail;
use crate::ui::{self, check_row, counted, list_row, row};
use egui::{Color32, Ui};
use worldloom_runtime::World;

/// The colour with which the 3D view tints each level.
const TINTS: [Color32; 4] = [
    Color32::from_rgb(226, 92, 80),
    Color32::from_rgb(236, 196, 70),
    Color32::from_rgb(66, 190, 182),
    Color32::from_rgb(140, 112, 226),
];

/// A wipe splits the view between two levels. It starts with the finest level and this one.
const DEFAULT_WIPE_LEVEL: u8 = 2;

pub fn section(ui: &mut Ui, context: &mut Context<'_>, world: &World, options: &mut SceneOptions) {
    ui::section(ui, "Level of detail");
    by_size_row(ui, context.canvases, &mut options.detail);
    for level in 0..world.level_count() {
        level_row(ui, context.canvases, level, &mut options.detail);
    }
    wipe_rows(ui, world.level_count(), &mut options.detail);
    if list_row(
        ui,
        options.detail == Detail::Colliders,
        None,
        "Colliders",
        "what physics gets",
    )
    .clicked()
    {
        options.detail = Detail::Colliders;
    }

    let help = "Colours each object by the level of detail at which it is drawn.";
    if let Some(is_on) = check_row(ui, "Tint", help, options.tints_levels) {
        options.tints_levels = is_on;
    }
    viewing::switch_rows(ui, context);
    viewing::budget_row(ui, context);
}

/// Shows the option that picks each instance's level by its size on screen.
fn by_size_row(ui: &mut Ui, canvases: &Canvases, detail: &mut Detail) {
    let mut remark = String::new();
    if let Some(scene) = canvases.scene()
        && scene.detail == Detail::BySize
    {
        let reports = canvases.ground_reports();
        let ground = reports.last().map_or(0, |report| report.triangles);
        let instances: usize = scene.shown_triangles().iter().sum();
        remark = counted(ground + instances, "triangle");
    }

    let is_selected = *detail == Detail::BySize;
    if list_row(ui, is_selected, None, "By size on screen", &remark).clicked() {
        *detail = Detail::BySize;
    }
}

/// Shows the option that draws the whole world at one level.
fn level_row(ui: &mut Ui, canvases: &Canvases, level: u8, detail: &mut Detail) {
    let index = usize::from(level);
    let triangles = canvases
        .scene()
        .and_then(|scene| scene.triangles.get(index));
    let remark = match triangles {
        Some(triangles) => counted(triangles.total(), "triangle"),
        None => String::new(),
    };

    let is_selected = *detail == Detail::Level(level);
    let tint = TINTS[index.min(TINTS.len() - 1)];
    let name = format!("Level {level}");
    if list_row(ui, is_selected, Some(tint), &name, &remark).clicked() {
        *detail = Detail::Level(level);
    }
}

/// Shows the option that starts a wipe and, during a wipe, the choice of level for each side.
fn wipe_rows(ui: &mut Ui, level_count: u8, detail: &mut Detail) {
    let is_wiping = matches!(detail, Detail::Wipe(_));
    if list_row(ui, is_wiping, None, "Wipe between two", "").clicked() {
        *detail = Detail::Wipe([0, DEFAULT_WIPE_LEVEL.min(level_count - 1)]);
    }

    if let Detail::Wipe([left, right]) = detail {
        wipe_side_row(ui, "Left", level_count, left);
        wipe_side_row(ui, "Right", level_count, right);
    }
}

fn wipe_side_row(ui: &mut Ui, label: &str, level_count: u8, chosen: &mut u8) {
    row(
        ui,
        label,
        "The level of detail shown on this side of the dividing line.",
        |ui, _| {
            for level in 0..level_count {
                ui.selectable_value(chosen, level, level.to_string());
            }
        },
    );
}
