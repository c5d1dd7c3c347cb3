//! The stroke under way, whichever layer it changes.

use super::Editor;
use glam::Vec2;
use worldloom_authoring::edit::{Paint, Stroke};
use worldloom_authoring::edit::{SculptMode, SculptStroke};

pub enum ActiveStroke {
    Paint(Stroke),
    Sculpt(SculptStroke),
}

impl Editor {
    pub(super) fn start_painting(&mut self, paint: Paint, at_m: Vec2) {
        self.document.end_gesture();
        self.stroke = Some(ActiveStroke::Paint(Stroke::new(
            self.project(),
            self.workspace.brush(),
            paint,
        )));
        self.extend_stroke(Some(at_m));
    }

    pub(super) fn start_sculpting(&mut self, chisel: SculptMode, at_m: Vec2) {
        self.document.end_gesture();
        let Some(base) = self
            .generation
            .result()
            .map(|generated| generated.base.clone())
        else {
            return;
        };
        let stroke = SculptStroke::start(
            self.document.edit(&sculpting_name(chisel)),
            base,
            self.workspace.brush(),
            chisel,
            at_m,
        );
        self.stroke = Some(ActiveStroke::Sculpt(stroke));
    }

    /// With no place, it builds up where it is.
    pub(super) fn extend_stroke(&mut self, to_m: Option<Vec2>) {
        match (&mut self.stroke, to_m) {
            (Some(ActiveStroke::Paint(stroke)), Some(to_m)) => {
                stroke.extend(self.document.edit(&stroke_name(stroke.paint())), to_m)
            }
            (Some(ActiveStroke::Sculpt(stroke)), _) => {
                let project = self.document.edit(&sculpting_name(stroke.chisel));
                match to_m {
                    Some(to_m) => stroke.extend(project, to_m),
                    None => stroke.dwell(project),
                }
            }
            _ => {}
        }
    }
}

fn sculpting_name(chisel: SculptMode) -> String {
    format!("{} ground", chisel.name())
}

fn stroke_name(paint: Paint) -> String {
    match paint {
        Paint::Territory(worldloom_authoring::project::AUTOMATIC) => "erase territory".into(),
        Paint::Territory(_) => "paint territory".into(),
        Paint::Vegetation(0) => "clear trees".into(),
        Paint::Vegetation(u8::MAX) => "plant trees".into(),
        Paint::Vegetation(_) => "restore trees".into(),
        Paint::Zone(true) => "forbid building".into(),
        Paint::Zone(false) => "allow building".into(),
        Paint::Add { resource, .. } => format!("paint {}", resource.name()),
        Paint::Erase(resource) => format!("erase {}", resource.name()),
        Paint::Restore => "restore resources".into(),
        Paint::Ground(Some(material)) => format!("paint {}", material.name()),
        Paint::Ground(None) => "erase ground paint".into(),
        Paint::Smooth => "smooth resources".into(),
    }
}
