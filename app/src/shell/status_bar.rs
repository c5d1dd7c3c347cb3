//! The bar along the bottom: what is under the pointer, the progress of generation, and totals.

use super::command::Command;
use super::editor::Editor;
use crate::document::OpenProject;
use crate::ui::theme::{self, GAP};
use crate::ui::{counted, right_aligned, small_icon_button, truncated_label};
use egui::{Label, Panel, ProgressBar, RichText, Ui};
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::Project;
use worldloom_authoring::generate::STEPS;
use worldloom_runtime::World;
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::{GroundPainter, PlaneScale};

const PROGRESS_WIDTH: f32 = 120.0;
const PROGRESS_HEIGHT: f32 = 6.0;
const SEPARATOR: &str = "   ·   ";

pub fn show(ui: &mut Ui, editor: &mut Editor, problem_count: usize) {
    Panel::bottom("status")
        .frame(theme::frame(theme::BAR, 12, 2))
        .show(ui, |ui| {
            right_aligned(ui, |ui| {
                problems_button(ui, editor, problem_count);
                totals(ui, editor);
                progress(ui, &editor.document);
                if let Some(loss) = editor.document.loss().map(str::to_owned) {
                    if ui
                        .link("Undo")
                        .on_hover_text("Take back the last edit")
                        .clicked()
                    {
                        editor.commands.push(Command::Undo);
                    }
                    ui.add(Label::new(RichText::new(loss).color(theme::ACCENT)).truncate());
                }
                truncated_label(ui, RichText::new(message(editor)).weak());
            });
        });
}

fn totals(ui: &mut Ui, editor: &Editor) {
    let Some(generated) = editor.document.generation.result() else {
        return;
    };
    let layout = &generated.world.parts.layout;
    let towns = counted(layout.towns.len(), "town");
    let buildings = counted(layout.building_count(), "building");
    ui.label(format!("{towns} · {buildings}"));
    ui.add_space(2.0 * GAP);
}

fn problems_button(ui: &mut Ui, editor: &mut Editor, count: usize) {
    let (text, colour) = match count {
        0 => ("No problems".into(), theme::QUIET_TEXT),
        _ => (counted(count, "problem"), theme::ACCENT),
    };
    if ui
        .link(RichText::new(text).color(colour))
        .on_hover_text("Show or hide the list of problems")
        .clicked()
    {
        editor.commands.push(Command::ToggleProblems);
    }
    ui.add_space(GAP);
}

fn progress(ui: &mut Ui, document: &OpenProject) {
    let Some(step) = document.generation.running_step() else {
        return;
    };
    if small_icon_button(ui, Icon::X, "Stop generating").clicked() {
        document.generation.cancel();
    }
    // The running step counts as half done.
    let fraction_done = (step as f32 + 0.5) / STEPS.len() as f32;
    ui.add(
        ProgressBar::new(fraction_done)
            .desired_width(PROGRESS_WIDTH)
            .desired_height(PROGRESS_HEIGHT)
            .fill(theme::ACCENT),
    );
    ui.weak(STEPS[step].status);
}

/// Describes the terrain under the pointer, or else returns the latest notice.
fn message(editor: &Editor) -> String {
    if let Some(place) = under_pointer(editor) {
        return place;
    }
    let document = &editor.document;
    let notice = document.messages.notice(document.has_unsaved_work());
    notice.unwrap_or_default().to_owned()
}

fn under_pointer(editor: &Editor) -> Option<String> {
    let world = editor.document.world()?;
    let at_m = editor.canvases.pointer_m()?;
    if !world.parts.ground.contains(at_m) {
        return None;
    }
    // The draft includes the brush stroke in progress, which `world` does not.
    let height_m = editor
        .canvases
        .read_draft(|draft| draft.parts.ground.height_at(at_m))?;
    let land = if height_m < world.water_level_m(at_m) {
        "water".into()
    } else {
        describe_land(editor.document.project(), world, at_m)
    };
    Some(format!(
        "{:.0} m east, {:.0} m south, {height_m:.0} m high{SEPARATOR}{land}",
        at_m.x, at_m.y
    ))
}

/// Describes the owner, the biome, the climate and the resources at a world position.
fn describe_land(project: &Project, world: &World, at_m: Vec2) -> String {
    let map_uv = at_m / world.config.size_m;
    let owner = CommunityId::from_cell(world.parts.communities.nearest(map_uv))
        .and_then(|id| project.community(id))
        .map_or("unclaimed", |community| &community.name);

    let catalogue = &world.config.catalogue;
    let maps = &world.parts.maps;
    let mix = GroundPainter::new(world).biomes_at(at_m);
    let share = |index| mix.mean(|biome| f32::from(biome == index));
    let biome = (0..catalogue.biomes.len()).max_by(|&a, &b| share(a).total_cmp(&share(b)));
    let mut facts = vec![format!(
        "{owner}{SEPARATOR}{}, {:.0} °C, {:.0} mm",
        catalogue.biomes[biome.unwrap_or_default()].name,
        PlaneScale::TEMPERATURE_C.at(&maps.temperature, map_uv),
        PlaneScale::RAIN_MM.at(&maps.rain, map_uv),
    )];
    for (resource, plane) in catalogue.resources.iter().zip(&maps.resources) {
        let percent = (plane.unit_at(map_uv) * 100.0).round();
        if percent > 0.0 {
            facts.push(format!("{} {percent} %", resource.name));
        }
    }
    facts.join(", ")
}
