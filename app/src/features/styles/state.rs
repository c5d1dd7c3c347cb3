//! The selections of the Styles page, which edits architectural styles: the style, the building to
//! preview, and the sheet (sub-page) that is open. None of it is saved or undone.
//!
//! A blueprint is a class of building, such as a house. "Open" means selected for editing.

use worldloom_authoring::Project;
use worldloom_authoring::project::{FloorPlan, Style, row_applies_to};

/// The part of a style that is being edited.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StyleSheet {
    Materials,
    Blocks,
    FloorPlans,
    Rooms,
    Towns,
}

/// The buildings that are affected when a block, such as a kind of door, is changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlockTarget {
    /// All buildings that share the block.
    AllAlike,
    /// Only the blueprint that is being previewed.
    OpenBlueprint,
}

/// The designer's choices on the Styles page. If a named style, blueprint or part does not exist,
/// the first one is used.
pub struct StylePageState {
    pub style: String,
    pub blueprint: String,
    /// What the previewed building is made of: wood, iron or stone.
    pub resource: String,
    pub sheet: StyleSheet,
    /// The part of a building whose material is being edited.
    pub part: String,
    pub block_target: BlockTarget,
    /// An index into the open blueprint's floor plans.
    pub plan_index: usize,
    /// The height class that is painted into a floor plan's cells: see [`FloorPlan`].
    pub paint_height: u8,
    /// Whether the preview uses the open floor plan on the other sheets too. Opening the Floor
    /// plans sheet sets this, and asking for another variant clears it.
    pub keeps_plan: bool,
    /// On the Rooms sheet: the function whose rooms are listed, the ground floor or the one above,
    /// the kind of furniture that is open, and the room that is painted into a plan.
    pub function: String,
    pub room_storey: u8,
    pub furniture: String,
    pub paint_room: u8,
    /// The random seed of the previewed model, on the Kit page too.
    pub seed: u32,
}

/// A floor plan, and where it is in the style's XML.
#[derive(Clone, Copy)]
pub struct PlanRow {
    /// The index of its `<Plan>` among the style's child elements.
    pub row: usize,
    pub plan: FloorPlan,
}

impl Default for StylePageState {
    fn default() -> Self {
        Self {
            style: String::new(),
            blueprint: String::new(),
            resource: String::new(),
            sheet: StyleSheet::Materials,
            part: String::new(),
            block_target: BlockTarget::AllAlike,
            plan_index: 0,
            paint_height: 0,
            keeps_plan: false,
            function: String::new(),
            room_storey: 0,
            furniture: String::new(),
            paint_room: 0,
            seed: 0,
        }
    }
}

impl StylePageState {
    /// Returns the open style, or `None` if the project has no styles or they cannot be parsed.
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

    /// Returns an index into the functions of the style's rooms, or `None` if it has no rooms.
    pub fn open_function(&self, style: &Style) -> Option<usize> {
        let name = style.rooms_function(&self.function, self.open_blueprint(style))?;
        style.rooms.function_named(name)
    }

    /// Returns the `storeys` of a new row for the floor that is listed.
    pub fn room_storeys(&self) -> &'static str {
        if self.room_storey == 0 {
            "ground"
        } else {
            "upper"
        }
    }

    /// Returns the floor plans of the open blueprint.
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
