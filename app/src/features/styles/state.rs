//! What the Styles page has open. None of it is saved or undone.

use worldloom_authoring::Project;
use worldloom_authoring::project::{FloorPlan, Style, row_applies_to};
use worldloom_runtime::world::layout::Resource;

/// The part of a style that is being edited.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StyleSheet {
    Materials,
    Blocks,
    FloorPlans,
}

/// The buildings that a change of block is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlockTarget {
    /// All those that share the block.
    AllAlike,
    OpenBlueprint,
}

/// The designer's choices on the Styles page. Where the project lacks a name, its first is used.
pub struct StylePageState {
    pub style: String,
    pub blueprint: String,
    pub resource: Resource,
    pub sheet: StyleSheet,
    /// The part of a building whose finish is open.
    pub part: String,
    pub block_target: BlockTarget,
    /// An index into the open blueprint's floor plans.
    pub plan_index: usize,
    /// What is painted into a floor plan's cells: see [`FloorPlan`].
    pub paint_height: u8,
    /// Whether the turntable keeps to the open floor plan on the other sheets too. It does from a
    /// visit to the floor plans until another variant is asked for.
    pub keeps_plan: bool,
    /// Picks the variant on the turntable, on the Kit page too.
    pub seed: u32,
}

/// A floor plan, with the index of its row in the style's table.
#[derive(Clone, Copy)]
pub struct PlanRow {
    pub row: usize,
    pub plan: FloorPlan,
}

impl Default for StylePageState {
    fn default() -> Self {
        Self {
            style: String::new(),
            blueprint: String::new(),
            resource: Resource::ALL[0],
            sheet: StyleSheet::Materials,
            part: String::new(),
            block_target: BlockTarget::AllAlike,
            plan_index: 0,
            paint_height: 0,
            keeps_plan: false,
            seed: 0,
        }
    }
}

impl StylePageState {
    /// `None` if the project has no styles, or they cannot be read.
    pub fn open_style(&self, project: &Project) -> Option<Style> {
        let styles = project.read_styles().ok()?;
        let index = styles.iter().position(|style| style.name == self.style);
        styles.into_iter().nth(index.unwrap_or(0))
    }

    pub fn open_blueprint<'a>(&self, style: &'a Style) -> &'a str {
        let mut names = style.blueprints().into_iter();
        names
            .find(|name| *name == self.blueprint)
            .unwrap_or(&style.buildings[0].blueprint)
    }

    /// The floor plans of the open blueprint.
    pub fn floor_plans(&self, style: &Style) -> Vec<PlanRow> {
        let blueprint = self.open_blueprint(style);
        let mut plans = Vec::new();
        for (row, element) in style.table.elements().enumerate() {
            if element.name == "Plan"
                && row_applies_to(element, blueprint)
                && let Ok(plan) = FloorPlan::read(element)
            {
                plans.push(PlanRow { row, plan });
            }
        }
        plans
    }
}
