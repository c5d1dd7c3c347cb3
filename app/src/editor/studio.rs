//! What the Resources tab has open besides its paint: a style, or a piece of the kit. It is neither saved nor undone.

use super::bench::Bench;
use worldloom_authoring::Project;
use worldloom_authoring::project::{FloorPlan, Style, is_for};
use worldloom_runtime::weave::Value;
use worldloom_runtime::world::layout::Resource;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Page {
    #[default]
    Paint,
    Styles,
    Kit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Sheet {
    #[default]
    Materials,
    Blocks,
    Plans,
}

/// A name that the project lacks stands for its first.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Studio {
    pub page: Page,
    pub sheet: Sheet,
    pub style: String,
    pub blueprint: String,
    /// An index into [`Resource::ALL`].
    pub resource: usize,
    /// The part whose finish is open.
    pub part: String,
    /// An index into the blueprint's plans, and the level that the pen draws.
    pub plan: usize,
    pub pen: u8,
    /// Whether the open plan is shown on every sheet, as it is from a visit to its own until another variant is asked for.
    pub holds_plan: bool,
    /// Whether a change of block is for the open blueprint alone.
    pub is_particular: bool,
    pub piece: String,
    pub seed: u32,
    pub side_by_side: bool,
}

impl Studio {
    pub fn style(&self, project: &Project) -> Option<Style> {
        let mut styles = project.read_styles().ok()?;
        let index = styles
            .iter()
            .position(|style| style.name == self.style)
            .unwrap_or(0);
        (index < styles.len()).then(|| styles.swap_remove(index))
    }

    pub fn blueprint<'a>(&self, style: &'a Style) -> &'a str {
        style
            .blueprints()
            .into_iter()
            .find(|name| *name == self.blueprint)
            .unwrap_or(&style.buildings[0].blueprint)
    }

    pub fn resource(&self) -> Resource {
        Resource::ALL[self.resource]
    }

    /// The open blueprint's plans, each with its row.
    pub fn plans(&self, style: &Style) -> Vec<(usize, FloorPlan)> {
        let rows = style
            .table
            .elements()
            .enumerate()
            .filter(|(_, row)| row.name == "Plan" && is_for(row, self.blueprint(style)));
        rows.filter_map(|(index, row)| Some((index, FloorPlan::read(row).ok()?)))
            .collect()
    }

    pub fn piece<'a>(
        &self,
        project: &'a Project,
    ) -> Option<&'a worldloom_authoring::project::KitPiece> {
        project
            .kit
            .pieces
            .iter()
            .find(|piece| piece.name == self.piece)
            .or(project.kit.pieces.first())
    }

    /// What the turntable should show.
    pub fn bench(&self, project: &Project) -> Option<Bench> {
        let showing = |generator: &str| Bench {
            seed: self.seed,
            side_by_side: self.side_by_side,
            ..Bench::with(generator)
        };
        match self.page {
            Page::Paint => None,
            Page::Kit => self.piece(project).map(|piece| showing(&piece.name)),
            Page::Styles => {
                let style = self.style(project)?;
                let mut values = vec![("Resource".into(), Value::Number(self.resource as f32))];
                if let Some((_, plan)) = self
                    .plans(&style)
                    .get(self.plan)
                    .filter(|_| self.sheet == Sheet::Plans || self.holds_plan)
                {
                    let wings = plan.wings();
                    values.extend([
                        ("WingCount".into(), Value::Number(wings.len() as f32)),
                        ("Plans".into(), Value::Points(wings.concat())),
                    ]);
                }
                Some(Bench {
                    values,
                    ..showing(&style.generator(self.blueprint(&style)))
                })
            }
        }
    }
}
