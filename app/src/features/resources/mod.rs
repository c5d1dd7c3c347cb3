//! The Paint page of the Resources tab, and its brushes, which paint the density of resources
//! and trees on the map.

mod painting;
mod picture;
mod tools;
mod trees;

pub use picture::picture_section;

use super::Context;
use crate::canvas::Tool;
use egui::Ui;
use tools::{ResourceBrush, ResourceMode, RestoreBrush, TreeBrush};

/// The brushes of the Resources tab. The resource to paint is stored in the document's selection.
pub struct ResourcesFeature {
    brush: ResourceBrush,
    eraser: ResourceBrush,
    restore: RestoreBrush,
    trees: TreeBrush,
}

impl Default for ResourcesFeature {
    fn default() -> Self {
        Self {
            brush: ResourceBrush::new(ResourceMode::Add),
            eraser: ResourceBrush::new(ResourceMode::Erase),
            restore: RestoreBrush,
            trees: TreeBrush,
        }
    }
}

impl ResourcesFeature {
    /// Returns the tools, in the toolbar's order.
    pub fn tools(&mut self) -> Vec<&mut dyn Tool> {
        vec![
            &mut self.brush,
            &mut self.eraser,
            &mut self.restore,
            &mut self.trees,
        ]
    }

    /// Shows the list of resources, the painting options and the tree settings.
    pub fn inspector(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        painting::show(ui, context, &mut self.brush.replaces_others);
        // With Ctrl held, the eraser paints as the brush does.
        self.eraser.replaces_others = self.brush.replaces_others;
        trees::show(ui, context);
    }
}
