//! The results of the keyhole test, which drops a model on a hole in many orientations. They are
//! shown as a table of axes and angles, and clicking a cell plays that drop.

use super::pass_mark::pass_mark;
use crate::features::props::state::GalleryState;
use crate::ui::{labelled_button, note, row};
use egui::{Button, Grid, Response, RichText, Role, Ui, Vec2, WidgetInfo, vec2};
use glam::Quat;
use lucide_icons::Icon;
use worldloom_authoring::breed::{BestDrop, CaseResult, Evaluation, TestCase};

const AXIS_NAMES: [&str; 3] = ["X", "Y", "Z"];
const DEGREES_PER_COLUMN: usize = 45;

// Sizes, in points.
const CELL_SIZE: Vec2 = vec2(30.0, 22.0);
const CELL_GAP: f32 = 2.0;
const MIN_ROW_HEIGHT: f32 = 20.0;

pub fn show(ui: &mut Ui, evaluation: &Evaluation, state: &mut GalleryState) {
    note(
        ui,
        "The model is dropped on a hole in 24 orientations. Click a result to watch that drop. \
         The score affects only automatic breeding with Evolve.",
    );
    let Some(BestDrop {
        rotation,
        spare,
        passes,
    }) = evaluation.best
    else {
        return;
    };

    Grid::new("drops")
        .min_col_width(CELL_SIZE.x)
        .min_row_height(MIN_ROW_HEIGHT)
        .spacing(Vec2::splat(CELL_GAP))
        .show(ui, |ui| {
            ui.spacing_mut().button_padding.x = 0.0;
            angle_headings(ui);
            result_rows(ui, evaluation, state);
        });

    let help = "The orientation in which the model fits the hole best, found by a search.";
    row(ui, "Best way", help, |ui, _| {
        if labelled_button(ui, Icon::Play, "Watch", "Watch the best orientation").clicked() {
            state.watch_drop(rotation);
        }
        ui.label(pass_mark(passes));
        note(ui, describe_fit(spare));
    });
}

fn angle_headings(ui: &mut Ui) {
    ui.label("");
    for degrees in (0..360).step_by(DEGREES_PER_COLUMN) {
        ui.label(RichText::new(format!("{degrees}°")).small().weak());
    }
}

/// Shows a row for each axis. It relies on the cases being grouped by axis, each group starting at
/// 0 degrees.
fn result_rows(ui: &mut Ui, evaluation: &Evaluation, state: &mut GalleryState) {
    let watched: Option<Quat> = state.drop.map(|drop| drop.rotation);
    for &CaseResult { case, passes } in &evaluation.cases {
        let TestCase::Drop { axis, degrees } = case else {
            continue;
        };
        let axis_name = AXIS_NAMES[axis];
        if degrees == 0 {
            ui.end_row();
            ui.label(axis_name);
        }

        let outcome = if passes { "passes" } else { "sticks" };
        let name = format!("{degrees}° about {axis_name}: the model {outcome}");
        if result_button(ui, &name, passes, watched == case.rotation()).clicked()
            && let Some(rotation) = case.rotation()
        {
            state.watch_drop(rotation);
        }
    }
}

fn result_button(ui: &mut Ui, name: &str, passes: bool, is_watched: bool) -> Response {
    let button = Button::new(pass_mark(passes)).selected(is_watched);
    let response = ui.add_sized(CELL_SIZE, button);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    response.on_hover_text(format!("{name}. Click to watch."))
}

/// Describes `spare`, the fraction of the opening that the model leaves free. It is negative if the
/// model is too large.
fn describe_fit(spare: f32) -> String {
    let percent = spare.abs() * 100.0;
    if spare < 0.0 {
        format!("{percent:.0} % too large")
    } else {
        format!("{percent:.0} % to spare")
    }
}
