//! The tool that places a building, a prop or a marker where the designer clicks.

use super::generator_list;
use crate::canvas::{Drag, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::features::choices;
use crate::ui::Choice;
use egui::Ui;
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::edit::{AddBuilding, AddMarker, AddProp, Edit};
use worldloom_authoring::project::PieceKind;

pub(super) const DEFAULT_BLUEPRINT: &str = "House";

/// What the next click places.
pub struct PlaceTool {
    kind: PieceKind,
    /// The name of the mesh generator: for a building, its blueprint. A marker has none.
    generator: String,
}

impl Default for PlaceTool {
    fn default() -> Self {
        Self {
            kind: PieceKind::Building,
            generator: DEFAULT_BLUEPRINT.into(),
        }
    }
}

impl PlaceTool {
    pub const NAME: &str = "Place";

    pub fn for_prop(generator: String) -> Self {
        Self {
            kind: PieceKind::Prop,
            generator,
        }
    }

    fn edit_at(&self, at_m: Vec2) -> Edit {
        match self.kind {
            PieceKind::Building => Edit::AddBuilding(AddBuilding {
                blueprint: self.generator.clone(),
                at: Some(at_m),
                ..AddBuilding::default()
            }),
            PieceKind::Prop => Edit::AddProp(AddProp {
                generator: self.generator.clone(),
                at: at_m,
                turn: None,
            }),
            PieceKind::Marker => Edit::AddMarker(AddMarker {
                at: at_m,
                ..AddMarker::default()
            }),
        }
    }
}

impl Tool for PlaceTool {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            tooltip: "Place a building, a prop or a marker",
            hint: Some("Click the ground to place the building, prop or marker."),
            ..ToolInfo::new(Self::NAME, Icon::HousePlus)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let ground = &context.world.parts.ground;
        let Some(at_m) = press.at_m.filter(|&at_m| ground.contains(at_m)) else {
            return Drag::Ignored;
        };
        context.document.edit(&self.edit_at(at_m));
        Drag::Nothing
    }

    fn options(&mut self, ui: &mut Ui, document: &mut OpenProject) {
        let label_id = ui.label("Place").id;
        for kind in PieceKind::ALL {
            if ui
                .selectable_label(kind == self.kind, kind.name())
                .clicked()
            {
                let first = generators(document, kind).into_iter().next();
                self.kind = kind;
                self.generator = first.map(|choice| choice.value).unwrap_or_default();
            }
        }
        if self.kind != PieceKind::Marker {
            let offered = generators(document, self.kind);
            generator_list::show(ui, label_id, &mut self.generator, &offered);
        }
    }
}

/// Lists the generators that a building or a prop can use. A marker has none.
fn generators(document: &OpenProject, kind: PieceKind) -> Vec<Choice<String>> {
    match kind {
        PieceKind::Building => choices::blueprints(document.project()),
        PieceKind::Prop => choices::props(document.generator_index()),
        PieceKind::Marker => Vec::new(),
    }
}
