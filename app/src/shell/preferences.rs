//! Loads and saves the editor's preferences, which persist between runs and belong to no project.

use super::editor::Editor;
use super::tab::Tab;
use crate::canvas::{BrushSlot, Graphics, Panes};
use crate::render::Quality;
use eframe::{Storage, get_value, set_value};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use worldloom_authoring::edit::Brush;
use worldloom_authoring::export::find_exporter;
use worldloom_authoring::map::MapLayer;

// The keys in eframe's storage.
const RECENT: &str = "recent projects";
const ZOOM: &str = "zoom";
const CONTOURS: &str = "contours";
const LAYERS_OFF: &str = "map layers that are off";
const QUALITY: &str = "quality";
const MOVING_WATER: &str = "moving water";
const TAB: &str = "tab";
const SPLIT: &str = "split";
const EXPORTER: &str = "export";
/// A `(strength, falloff)` pair for each of [`SAVED_BRUSHES`]. Sizes are not saved, since they
/// depend on the size of the world.
const BRUSHES: &str = "strengths and falloffs";

const SAVED_BRUSHES: [BrushSlot; 2] = [BrushSlot::Terrain, BrushSlot::Paint];
/// A stored zoom outside this would leave the window unusable.
const ZOOM_RANGE: RangeInclusive<f32> = 0.5..=3.0;

/// Returns the folder of the project that was last opened or saved.
pub fn last_project(storage: &dyn Storage) -> Option<PathBuf> {
    get_value::<Vec<PathBuf>>(storage, RECENT)?
        .into_iter()
        .next()
}

/// Loads the preferences. Any that is missing or unreadable keeps its default.
pub fn load(editor: &mut Editor, storage: &dyn Storage) {
    editor.files.recent = get_value(storage, RECENT).unwrap_or_default();
    if let Some(name) = storage.get_string(EXPORTER)
        && let Some(exporter) = find_exporter(&name)
    {
        editor.files.last_export.exporter = exporter;
    }
    if let Some(zoom) = get_value(storage, ZOOM)
        && ZOOM_RANGE.contains(&zoom)
    {
        editor.window.set_zoom_factor(zoom);
    }

    let quality_name = storage.get_string(QUALITY).unwrap_or_default();
    editor.canvases.set_graphics(Graphics {
        quality: Quality::ALL
            .into_iter()
            .find(|quality| quality.name() == quality_name),
        moves_water: get_value(storage, MOVING_WATER).unwrap_or_default(),
    });

    let workspace = &mut editor.workspace;
    workspace.shows_contours = get_value(storage, CONTOURS).unwrap_or_default();
    let layers_off: Vec<String> = get_value(storage, LAYERS_OFF).unwrap_or_default();
    for layer in MapLayer::IN_EDITOR {
        workspace
            .layers
            .set(layer, layers_off.iter().all(|name| name != layer.name()));
    }
    if get_value(storage, SPLIT) == Some(true) {
        workspace.paint_panes = Panes::Split;
    }
    let tab_name = storage.get_string(TAB).unwrap_or_default();
    if let Some(tab) = Tab::ALL.into_iter().find(|tab| tab.name() == tab_name) {
        workspace.tab = tab;
    }

    let brushes: Vec<(f32, f32)> = get_value(storage, BRUSHES).unwrap_or_default();
    for (slot, (strength, falloff)) in SAVED_BRUSHES.into_iter().zip(brushes) {
        let brush = workspace.brushes.get_mut(slot);
        Brush::STRENGTH.set(brush, strength);
        Brush::FALLOFF.set(brush, falloff);
    }
}

pub fn save(editor: &Editor, storage: &mut dyn Storage) {
    set_value(storage, RECENT, &editor.files.recent);
    storage.set_string(EXPORTER, editor.files.last_export.exporter.name.into());
    set_value(storage, ZOOM, &editor.window.zoom_factor());

    let graphics = editor.canvases.graphics();
    storage.set_string(QUALITY, graphics.quality.map_or("", Quality::name).into());
    set_value(storage, MOVING_WATER, &graphics.moves_water);

    let workspace = &editor.workspace;
    set_value(storage, CONTOURS, &workspace.shows_contours);
    let layers_off = MapLayer::IN_EDITOR
        .into_iter()
        .filter(|&layer| !workspace.layers.shows(layer));
    set_value(
        storage,
        LAYERS_OFF,
        &Vec::from_iter(layers_off.map(MapLayer::name)),
    );
    set_value(storage, SPLIT, &(workspace.paint_panes == Panes::Split));
    storage.set_string(TAB, workspace.tab.name().into());

    let mut brushes = Vec::new();
    for slot in SAVED_BRUSHES {
        let brush = workspace.brushes.get(slot);
        brushes.push((brush.strength, brush.falloff));
    }
    set_value(storage, BRUSHES, &brushes);
}
