//! The inspector's settings for the world, its generated land, and its erosion and water.

use super::height_map;
use crate::features::{Context, FileDialog, Request};
use crate::ui::theme::{self, GAP, ROW_HEIGHT};
use crate::ui::{
    Choice, check_row, choice_row, parameter_row, row, section, small_icon_button, text_row,
};
use egui::{DragValue, Ui};
use lucide_icons::Icon;
use std::ops::RangeInclusive;
use worldloom_authoring::Project;
use worldloom_authoring::edit::Set;
use worldloom_authoring::project::{BaseShape, Parameter, Terrain};
use worldloom_runtime::geometry::Key;

/// The range of the sliders for the world's width and depth.
const SIDE_SPAN_M: RangeInclusive<f32> = 512.0..=32_768.0;
/// How much the seed changes for each point that its field is dragged.
const SEED_DRAG_SPEED: f64 = 0.1;
/// Generated land reaches about this far below zero, as a fraction of its peak.
const SEA_BED_FRACTION: f32 = 0.1;

pub fn show(ui: &mut Ui, context: &mut Context<'_>, shows_contours: &mut bool) {
    world_section(ui, context, shows_contours);
    match &context.project.height_map {
        Some(map) => height_map::show(ui, context, map),
        None => land_section(ui, context),
    }
    water_section(ui, context);
}

fn world_section(ui: &mut Ui, context: &mut Context<'_>, shows_contours: &mut bool) {
    let project = context.project;
    section(ui, "World");
    if let Some(name) = text_row(ui, "Name", "What the world is called.", &project.name) {
        context.edit(Set::new("name", name));
    }
    if let Some(seed) = seed_row(ui, project.seed) {
        context.edit(Set::new("seed", seed));
    }

    setting_row(ui, context, &Terrain::WIDTH, Some(SIDE_SPAN_M));
    // With a height map, the depth follows from the map's proportions.
    if project.height_map.is_none() {
        setting_row(ui, context, &Terrain::DEPTH, Some(SIDE_SPAN_M));
    }
    setting_row(ui, context, &Terrain::SAMPLES, None);
    contours_row(ui, context, shows_contours);
}

fn seed_row(ui: &mut Ui, old_seed: u32) -> Option<u32> {
    let help = "Each seed generates different land, resources and towns. \
                Your sculpting and paint are kept.";
    let mut seed = old_seed;
    row(ui, "Seed", help, |ui, label_id| {
        let field = DragValue::new(&mut seed)
            .speed(SEED_DRAG_SPEED)
            .update_while_editing(false);
        ui.add_sized([ui.available_width() - ROW_HEIGHT - GAP, ROW_HEIGHT], field)
            .labelled_by(label_id)
            .on_hover_text(help);

        if small_icon_button(ui, Icon::Dices, "Roll a new seed").clicked() {
            seed = random_seed(seed, ui.input(|input| input.time));
        }
    });
    (seed != old_seed).then_some(seed)
}

/// Returns a random seed of at most six digits, which is easy to note down.
fn random_seed(old_seed: u32, time_s: f64) -> u32 {
    let key = Key::new(old_seed.into()).with(time_s.to_bits());
    key.below(1_000_000) as u32
}

fn contours_row(ui: &mut Ui, context: &Context<'_>, shows_contours: &mut bool) {
    let help = "Lines of equal height on the map.";
    let interval = match context.canvases.contour_interval_m() {
        Some(interval_m) if *shows_contours => format!("every {interval_m} m"),
        _ => String::new(),
    };
    row(ui, "Contours", help, |ui, label_id| {
        ui.checkbox(shows_contours, interval)
            .labelled_by(label_id)
            .on_hover_text(help);
    });
}

fn land_section(ui: &mut Ui, context: &mut Context<'_>) {
    let terrain = &context.project.terrain;
    section(ui, "Land");
    base_row(ui, context);
    for parameter in terrain.base.parameters() {
        setting_row(ui, context, parameter, None);
    }

    let help = "Gathers the land in the middle, with sea all round.";
    if !terrain.base.has_own_sea()
        && let Some(is_island) = check_row(ui, "Island", help, terrain.island)
    {
        context.edit(Set::new("island", is_island));
    }

    let import = ui
        .button((theme::icon(Icon::ImagePlus), "Use a height map…"))
        .on_hover_text("Import the land from a height map file, or drop the file on the window.");
    if import.clicked() {
        context.request(Request::Ask(FileDialog::ImportHeightMap));
    }
}

fn base_row(ui: &mut Ui, context: &mut Context<'_>) {
    let help = "The shape of the land, before erosion and your sculpting.";
    let bases = [
        Choice::new(BaseShape::Hills, "Piled hills"),
        Choice::new(BaseShape::Fractal, "Fractal noise"),
        Choice::new(BaseShape::Ridged, "Ridged noise"),
        Choice::new(BaseShape::Valley, "River valley"),
        Choice::new(BaseShape::Coast, "Coast"),
        Choice::new(BaseShape::Archipelago, "Archipelago"),
    ];
    if let Some(picked) = choice_row(ui, "Base", help, &context.project.terrain.base, &bases)
        && let Some(&(name, _)) = BaseShape::NAMES.iter().find(|(_, base)| *base == picked)
    {
        context.edit(Set::new("base", name));
    }
}

fn water_section(ui: &mut Ui, context: &mut Context<'_>) {
    let sea_span_m = sea_level_span_m(context.project);
    section(ui, "Erosion and water");
    setting_row(ui, context, &Terrain::EROSION, None);
    setting_row(ui, context, &Terrain::SCREE, None);
    setting_row(ui, context, &Terrain::SEA_LEVEL, Some(sea_span_m));
    setting_row(ui, context, &Terrain::SHORES, None);
    setting_row(ui, context, &Terrain::RIVERS, None);
    setting_row(ui, context, &Terrain::LAKES, None);
}

/// Returns the sea level slider's range: from the lowest ground to about half way up the land.
fn sea_level_span_m(project: &Project) -> RangeInclusive<f32> {
    let peak_m = project.terrain.peak_m;
    let (low_m, high_m) = match &project.height_map {
        Some(map) => (map.low_m.min(map.high_m), map.high_m.max(map.low_m)),
        None => (-SEA_BED_FRACTION * peak_m, peak_m),
    };
    // The extra metre keeps the range from having no width.
    low_m.min(0.0)..=(low_m + high_m).abs() / 2.0 + 1.0
}

/// Shows one terrain parameter. Its slider covers `span`, or else the parameter's whole range.
fn setting_row(
    ui: &mut Ui,
    context: &mut Context<'_>,
    parameter: &Parameter<Terrain>,
    span: Option<RangeInclusive<f32>>,
) {
    if let Some(value) = parameter_row(ui, parameter, &context.project.terrain, span) {
        context.edit(Set::new(parameter.key, value));
    }
}
