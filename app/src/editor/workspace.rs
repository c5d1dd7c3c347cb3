use super::command::{Measure, Panes, Tab, Tool};
use super::{FIRST_GENERATOR, bench};
use crate::render::{Detail, GroundOptions};
use glam::Vec2;
use worldloom_authoring::Project;
use worldloom_authoring::edit::Brush;
use worldloom_authoring::export::{Options, Target};
use worldloom_authoring::project::{Piece, PieceKind, TownOverride};
use worldloom_runtime::World;
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::GroundMaterial;
use worldloom_runtime::world::layout::Resource;

/// How the designer is looking at the project and what they hold. None of it is saved or undone.
#[derive(Debug, Clone, PartialEq)]
pub struct Workspace {
    pub tab: Tab,
    /// For the tabs that paint; the 3D tab has its own.
    pub panes: Panes,
    pub preview_panes: Panes,
    pub tool: Tool,
    pub paint_brush: Brush,
    pub zone_brush: Brush,
    /// The Terrain tab has a tool and a brush of its own.
    pub terrain_tool: Tool,
    pub terrain_brush: Brush,
    /// `None` erases.
    pub material: Option<GroundMaterial>,
    /// `None` flattens to the height at which each stroke starts.
    pub flatten_m: Option<f32>,
    pub profile: Option<[Vec2; 2]>,
    pub shows_contours: bool,
    pub ground: GroundOptions,
    pub community: Option<CommunityId>,
    pub town: Option<String>,
    /// The id of the selected building, prop, marker, street or road.
    pub thing: Option<String>,
    /// What the next click places.
    pub piece: (PieceKind, String),
    pub founding_radius_m: f32,
    pub measure: Measure,
    pub resource: Resource,
    pub replaces_others: bool,
    pub detail: Detail,
    pub tints_levels: bool,
    pub preview_tool: Tool,
    /// What was last clicked in the 3D tab.
    pub inspected: Option<Box<worldloom_authoring::breakdown::Breakdown>>,
    pub studio: super::studio::Studio,
    pub shows_xml: bool,
    pub line: Option<u32>,
    /// Whether a click extends `line`.
    pub is_drawing: bool,
    pub line_generator: String,
    pub bench: bench::Bench,
    pub pen: super::gallery::Pen,
    /// The last export, to offer again.
    pub export: Options,
    pub export_folder: Option<std::path::PathBuf>,
}

impl Workspace {
    pub fn shown_panes(&self) -> Panes {
        if self.tab == Tab::Preview {
            self.preview_panes
        } else {
            self.panes
        }
    }

    /// The chosen tool, if this tab has it.
    pub fn active_tool(&self) -> Tool {
        let tools = self.tab.tools();
        let tool = match self.tab {
            Tab::Terrain => self.terrain_tool,
            Tab::Preview => self.preview_tool,
            _ => self.tool,
        };
        if tools.contains(&tool) {
            tool
        } else {
            tools[1.min(tools.len() - 1)]
        }
    }

    /// One that this tab lacks is left where it is.
    pub fn pick_tool(&mut self, tool: Tool) {
        if self.tab.tools().contains(&tool) {
            *match self.tab {
                Tab::Terrain => &mut self.terrain_tool,
                Tab::Preview => &mut self.preview_tool,
                _ => &mut self.tool,
            } = tool;
        }
    }

    pub fn brush(&self) -> Brush {
        match (self.tab, self.active_tool()) {
            (Tab::Terrain, _) => self.terrain_brush,
            (_, Tool::Zone) => self.zone_brush,
            _ => self.paint_brush,
        }
    }

    pub fn brush_mut(&mut self) -> &mut Brush {
        match (self.tab, self.active_tool()) {
            (Tab::Terrain, _) => &mut self.terrain_brush,
            (_, Tool::Zone) => &mut self.zone_brush,
            _ => &mut self.paint_brush,
        }
    }

    /// The selected building, prop or marker, as the piece that it is or would become.
    pub fn selected_piece(&self, project: &Project, world: &World) -> Option<Piece> {
        let id = self.thing.as_ref()?;
        project
            .overrides
            .piece(id)
            .cloned()
            .or_else(|| Piece::taking_over(id, &world.parts.layout))
    }

    /// What the turntable shows, where it takes the place of the canvases.
    pub fn shown_bench(&self, project: &Project) -> Option<bench::Bench> {
        match self.tab {
            Tab::Generators => Some(self.bench.clone()),
            Tab::Resources => self.studio.bench(project),
            _ => None,
        }
    }

    pub fn shown_profile(&self) -> Option<[Vec2; 2]> {
        self.profile
            .filter(|[from_m, to_m]| self.tab == Tab::Terrain && from_m != to_m)
    }

    /// The wireframe and the frozen camera belong to the tab that has their switches.
    pub fn ground_options(&self) -> GroundOptions {
        let is_preview = self.tab == Tab::Preview;
        let GroundOptions {
            shows_wireframe,
            is_frozen,
            ..
        } = self.ground;
        GroundOptions {
            shows_wireframe: shows_wireframe && is_preview,
            is_frozen: is_frozen && is_preview,
            ..self.ground
        }
    }
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            tab: Tab::Terrain,
            panes: Panes::Map,
            preview_panes: Panes::Scene,
            tool: Tool::Paint,
            paint_brush: Brush::default(),
            zone_brush: Brush {
                diameter_m: 60.0,
                ..Brush::default()
            },
            terrain_tool: Tool::Hand,
            terrain_brush: Brush {
                falloff: 85.0,
                ..Brush::default()
            },
            material: Some(GroundMaterial::Earth),
            flatten_m: None,
            profile: None,
            shows_contours: false,
            ground: GroundOptions::default(),
            community: None,
            town: None,
            thing: None,
            piece: (PieceKind::Building, "House".into()),
            founding_radius_m: TownOverride::RADIUS.default,
            measure: Measure::Area,
            resource: Resource::Stone,
            replaces_others: true,
            detail: Detail::BySize,
            tints_levels: false,
            preview_tool: Tool::Hand,
            inspected: None,
            studio: Default::default(),
            shows_xml: false,
            line: None,
            is_drawing: false,
            line_generator: FIRST_GENERATOR.into(),
            bench: bench::Bench::with(FIRST_GENERATOR),
            export: Options::to(Target::Config),
            export_folder: None,
            pen: Default::default(),
        }
    }
}
