//! What the editor remembers from one run to the next, whatever the project.

use super::Editor;
use super::command::{Panes, Tab};
use eframe::{Storage, get_value, set_value};
use worldloom_authoring::edit::Brush;
use worldloom_authoring::export::{Engine, Target};

const RECENT: &str = "recent projects";
const ZOOM: &str = "zoom";
const CONTOURS: &str = "contours";
const TAB: &str = "tab";
const SPLIT: &str = "split";
const EXPORT: &str = "export";
/// Sizes are not kept, since they follow the world's.
const BRUSHES: &str = "strengths and falloffs";

impl Editor {
    /// What is missing or unreadable keeps its default.
    pub(super) fn recall_settings(&mut self, storage: &dyn Storage) {
        let workspace = &mut self.workspace;
        self.recent = get_value(storage, RECENT).unwrap_or_default();
        get_value::<f32>(storage, ZOOM)
            .filter(|zoom| (0.5..=3.0).contains(zoom))
            .inspect(|&zoom| self.context.set_zoom_factor(zoom));
        workspace.shows_contours = get_value(storage, CONTOURS).unwrap_or_default();
        workspace.panes = if get_value(storage, SPLIT) == Some(true) {
            Panes::Split
        } else {
            Panes::Map
        };
        let is_kept = |key, name: &str| storage.get_string(key).is_some_and(|kept| kept == name);
        Tab::ALL
            .into_iter()
            .filter(|(_, name)| is_kept(TAB, name))
            .for_each(|(tab, _)| workspace.tab = tab);
        let targets = [Engine::Unity, Engine::Unreal, Engine::Godot]
            .map(Target::Engine)
            .into_iter()
            .chain([Target::Gltf, Target::Obj, Target::Json, Target::Map]);
        targets
            .filter(|target| is_kept(EXPORT, target.name()))
            .for_each(|target| workspace.export.target = target);
        let kept: Vec<(f32, f32)> = get_value(storage, BRUSHES).unwrap_or_default();
        for (brush, (strength, falloff)) in
            [&mut workspace.terrain_brush, &mut workspace.paint_brush]
                .into_iter()
                .zip(kept)
        {
            Brush::STRENGTH.set(brush, strength);
            Brush::FALLOFF.set(brush, falloff);
        }
    }

    pub(super) fn keep_settings(&self, storage: &mut dyn Storage) {
        let workspace = &self.workspace;
        set_value(storage, RECENT, &self.recent);
        set_value(storage, ZOOM, &self.context.zoom_factor());
        set_value(storage, CONTOURS, &workspace.shows_contours);
        set_value(storage, SPLIT, &(workspace.panes == Panes::Split));
        storage.set_string(TAB, Tab::ALL[workspace.tab as usize].1.into());
        storage.set_string(EXPORT, workspace.export.target.name().into());
        set_value(
            storage,
            BRUSHES,
            &Vec::from(
                [workspace.terrain_brush, workspace.paint_brush]
                    .map(|it| (it.strength, it.falloff)),
            ),
        );
    }
}
