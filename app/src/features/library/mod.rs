//! The Objects tab: a library of buildings, props, sites and prefabs with thumbnails, and the tools
//! that place and scatter them.

mod drawer;
mod entries;
mod ghost;
mod model;
mod models;
mod panels;
mod place;
mod scatter;

use super::{Context, Thing};
use crate::canvas::Tool;
use crate::document::OpenProject;
use drawer::Drawer;
use egui::Ui;
use models::Models;
use place::PlaceTool;
use scatter::ScatterBrush;
use worldloom_authoring::project::Object;

pub use entries::entries;

pub struct LibraryFeature {
    drawer: Drawer,
    models: Models,
    /// What the tools place.
    chosen: Option<Thing>,
    place: PlaceTool,
    scatter: ScatterBrush,
}

impl LibraryFeature {
    pub fn new(window: &egui::Context) -> Self {
        Self {
            drawer: Drawer::default(),
            models: Models::new(window),
            chosen: None,
            place: PlaceTool::default(),
            scatter: ScatterBrush::default(),
        }
    }

    /// Returns the tools, in the toolbar's order.
    pub fn tools(&mut self) -> Vec<&mut dyn Tool> {
        vec![&mut self.place, &mut self.scatter]
    }

    /// Chooses what is placed next. Returns the tool to use, which is the brush if that is active
    /// and can strew it.
    pub fn choose(&mut self, thing: Thing, active_tool: &str) -> &'static str {
        let keeps_brush = active_tool == ScatterBrush::NAME && ScatterBrush::can_strew(&thing);
        self.drawer.reveal(&thing);
        self.chosen = Some(thing);
        if keeps_brush {
            ScatterBrush::NAME
        } else {
            PlaceTool::NAME
        }
    }

    /// Collects finished models, and hands the chosen one to the tools. Call it each frame.
    pub fn follow(&mut self, document: &OpenProject) {
        self.models.follow(document);
        self.place.model = self
            .chosen
            .as_ref()
            .and_then(|thing| self.models.get(thing, document));
        self.place.thing.clone_from(&self.chosen);
        self.scatter.thing.clone_from(&self.chosen);
    }

    /// Shows the thumbnails, at the bottom of `ui`.
    pub fn drawer(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        self.drawer
            .show(ui, context, &mut self.models, self.chosen.as_ref());
    }

    pub fn inspector(&mut self, ui: &mut Ui, context: &mut Context<'_>, active_tool: &str) {
        let tools = Vec::from_iter(self.tools().iter().map(|tool| tool.info()));
        panels::chosen_section(ui, context, &mut self.chosen, self.place.model.as_deref());
        super::tool_list::show(ui, context, "Tools", &tools, active_tool);
    }

    /// Shows the generator's properties, if the selection is one prop.
    pub fn prop_rows(&mut self, ui: &mut Ui, context: &mut Context<'_>, object: &Object) {
        panels::prop_rows(ui, context, object, &mut self.models);
    }

    pub fn is_busy(&self) -> bool {
        self.models.is_busy()
    }
}
