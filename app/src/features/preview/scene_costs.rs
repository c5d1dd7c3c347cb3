//! Shows what the 3D view's scene costs, in triangles and in bytes.

use super::size_chart;
use super::world_size::WorldSize;
use crate::render::Scene;
use crate::ui::{grouped, note, still_plot, theme};
use egui::Ui;
use egui_plot::Line;

const HISTORY_PLOT_HEIGHT: f32 = 40.0;
/// The history's plot has room for at least this many scenes.
const MIN_PLOTTED_SCENES: f64 = 10.0;

/// Shows the costs. `triangle_history` holds the triangle counts of recent scenes, oldest first.
pub fn show(ui: &mut Ui, scene: &Scene, triangle_history: &[usize], world_size: &mut WorldSize) {
    shown_triangles_note(ui, scene);
    history_plot(ui, triangle_history);
    size_chart::show(ui, scene, world_size);
    average_building_note(ui, scene);
    thinning_note(ui, scene);
}

fn shown_triangles_note(ui: &mut Ui, scene: &Scene) {
    let by_level: Vec<String> = scene.shown_triangles().into_iter().map(grouped).collect();
    let mut text = format!(
        "Triangles shown, finest level of detail first: {}",
        by_level.join(" + ")
    );
    if scene.is_budget_limited {
        text += ". Distant objects are coarsened to stay within the budget.";
    }
    note(ui, text);
}

fn history_plot(ui: &mut Ui, triangle_history: &[usize]) {
    let points: Vec<[f64; 2]> = triangle_history
        .iter()
        .enumerate()
        .map(|(index, &triangles)| [index as f64, triangles as f64])
        .collect();
    let line = Line::new("Triangles", points)
        .color(theme::ACCENT)
        .fill(0.0)
        .allow_hover(false);

    still_plot("shown triangles", HISTORY_PLOT_HEIGHT)
        .show_axes(false)
        .include_x(MIN_PLOTTED_SCENES)
        .include_y(0.0)
        .show(ui, |plot| plot.line(line));
}

fn thinning_note(ui: &mut Ui, scene: &Scene) {
    if scene.streamed.is_thinned {
        note(
            ui,
            "Far woods are drawn with fewer and larger trees. A game gets them all.",
        );
    }
}

fn average_building_note(ui: &mut Ui, scene: &Scene) {
    let buildings = scene.world.parts.layout.building_count();
    if buildings == 0 || scene.triangles.is_empty() {
        return;
    }

    let by_level: Vec<String> = scene
        .triangles
        .iter()
        .map(|triangles| grouped(triangles.buildings / buildings))
        .collect();
    let counts = by_level.join(", ");
    note(
        ui,
        format!("Triangles in an average building, finest level first: {counts}."),
    );
}
