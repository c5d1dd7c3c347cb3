//! The tool that places the library's chosen thing where the designer clicks, and shows its ghost
//! under the pointer.

use super::ghost;
use super::model::Model;
use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::features::Thing;
use crate::ui::theme;
use crate::ui::typed_number;
use egui::{Color32, Key, Ui};
use glam::Vec2;
use lucide_icons::Icon;
use std::sync::Arc;
use worldloom_authoring::edit::{
    AddBuilding, AddProp, AddSite, Edit, PlacePrefab, Similarity, usual_facing,
};
use worldloom_authoring::project::{Objects, PieceKind};

const RING_WIDTH: f32 = 1.0;
const TURN_SPEED: f32 = 1.0;

#[derive(Default)]
pub struct PlaceTool {
    pub thing: Option<Thing>,
    pub model: Option<Arc<Model>>,
    /// With `None`, a piece faces the nearest street, and a prefab is not turned.
    turn_degrees: Option<f32>,
}

impl PlaceTool {
    pub const NAME: &str = "Place";

    fn edit_at(&self, at: Vec2) -> Option<Edit> {
        let turn = self.turn_degrees;
        Some(match self.thing.clone()? {
            Thing::Building(blueprint) => AddBuilding {
                blueprint,
                at: Some(at),
                turn,
                ..AddBuilding::default()
            }
            .into(),
            Thing::Prop(generator) => AddProp {
                generator,
                at,
                turn,
                ..AddProp::default()
            }
            .into(),
            Thing::Site(kind) => AddSite {
                kind,
                at,
                name: None,
            }
            .into(),
            Thing::Prefab(prefab) => PlacePrefab {
                prefab,
                at,
                turn,
                scale: None,
            }
            .into(),
        })
    }
}

impl Tool for PlaceTool {
    fn info(&self) -> ToolInfo {
        let hint = match self.thing {
            Some(_) => "Click the ground to place it. V selects and moves it afterwards.",
            None => "Choose something from the library below.",
        };
        ToolInfo {
            tooltip: "Place one from the library",
            key: Some(Key::P),
            hint: Some(hint),
            ..ToolInfo::new(Self::NAME, Icon::HousePlus)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let ground = &context.world.parts.ground;
        let at_m = press.at_m.filter(|&at_m| ground.contains(at_m));
        let Some(edit) = at_m.and_then(|at_m| self.edit_at(at_m)) else {
            return Drag::Ignored;
        };
        context.document.edit_as_step(&edit);
        Drag::Nothing
    }

    fn draw(&self, context: &ToolContext<'_>) {
        let surface = context.surface;
        let Some(at_m) = surface
            .response
            .hover_pos()
            .and_then(|pointer| surface.ground_at(pointer))
        else {
            return;
        };
        let mut turn_degrees = self.turn_degrees.unwrap_or(0.0);
        match &self.thing {
            None => return,
            Some(Thing::Site(_)) => {
                surface.draw_ring(at_m, Objects::SITE_RADIUS_M, RING_WIDTH, Color32::WHITE)
            }
            Some(Thing::Prefab(name)) => {
                let similarity = Similarity {
                    from_m: Vec2::ZERO,
                    to_m: at_m,
                    turn_degrees,
                    scale: 1.0,
                };
                draw_unbuilt_parts(name, similarity, context);
            }
            Some(_) if self.turn_degrees.is_none() => {
                let facing = usual_facing(&context.world.parts.layout, at_m);
                turn_degrees = facing.x.atan2(facing.y).to_degrees();
            }
            Some(_) => {}
        }
        if let Some(model) = &self.model {
            ghost::draw(model, at_m, turn_degrees, context);
        }
    }

    fn options(&mut self, ui: &mut Ui, _document: &mut OpenProject) {
        let mut is_turned = self.turn_degrees.is_some();
        let help = "Without this, a building or a prop faces the nearest street.";
        if ui
            .checkbox(&mut is_turned, "Fixed turn")
            .on_hover_text(help)
            .changed()
        {
            self.turn_degrees = is_turned.then_some(0.0);
        }
        if let Some(old) = self.turn_degrees
            && let Some(degrees) = typed_number(ui, "Turn of new ones", "°", old, TURN_SPEED)
        {
            self.turn_degrees = Some(degrees % 360.0);
        }
    }
}

/// Draws what a prefab's model lacks: its lines, and a dot for each marker, site and town.
fn draw_unbuilt_parts(name: &str, similarity: Similarity, context: &ToolContext<'_>) {
    let Some(prefab) = context.document.project().prefab(name) else {
        return;
    };
    let in_world = |&place: &Vec2| similarity.point(prefab.offset_m(place));
    let lines = prefab.lines.iter().map(|line| &line.points);
    for points in lines.chain(prefab.gameplay.shapes.iter().map(|shape| &shape.points)) {
        context
            .surface
            .draw_line(points.iter().map(in_world), RING_WIDTH, Color32::WHITE);
    }
    let overrides = &prefab.overrides;
    let markers = overrides
        .pieces
        .iter()
        .filter(|piece| piece.kind == PieceKind::Marker);
    let sites = overrides.sites.iter().map(|site| site.place);
    let towns = overrides.towns.iter().filter_map(|town| town.place);
    for place in markers.map(|marker| marker.place).chain(sites).chain(towns) {
        context
            .surface
            .draw_handle(in_world(&place), theme::GAMEPLAY);
    }
}
