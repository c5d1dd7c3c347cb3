//! Builds the wash: the translucent territory or resource colours, and the borders, that are drawn
//! over the terrain. It is built from the project's current paint rather than the generated world,
//! so it responds to the brush without waiting for generation.

use super::shading::upload;
use egui::TextureHandle;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::generate::Generated;
use worldloom_authoring::map::{self, BorderLine, Rgba};
use worldloom_authoring::project::{Layer, MAP_RESOLUTION, NATURAL_DENSITY, richness};
use worldloom_runtime::World;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::Community;

const TERRITORY_OPACITY: f32 = 0.2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WashKind {
    /// No overlay.
    None,
    /// Only the communities' borders.
    Borders,
    /// Borders, each community's colour and name, and the zones where nothing is built.
    Territory,
    /// Borders, each resource's colour, and where trees were planted or cleared.
    Resources,
}

impl WashKind {
    pub(super) fn has_colours(self) -> bool {
        matches!(self, Self::Territory | Self::Resources)
    }
}

/// The cache key of a wash: everything that it depends on, besides the world.
#[derive(PartialEq)]
struct WashInputs {
    kind: WashKind,
    communities: Vec<Community>,
    territory: Layer<u16>,
    resources: Layer<[u8; 3]>,
    zones: Layer<[u8; 1]>,
    vegetation: Layer<[u8; 1]>,
}

impl WashInputs {
    fn of(kind: WashKind, project: &Project) -> Self {
        Self {
            kind,
            communities: project
                .communities
                .iter()
                .map(Community::without_growth)
                .collect(),
            territory: project.territory.clone(),
            resources: project.resources.clone(),
            zones: project.zones.clone(),
            vegetation: project.vegetation.clone(),
        }
    }
}

pub struct Wash {
    world: Arc<World>,
    inputs: WashInputs,
    pub borders: Vec<BorderLine>,
    /// The colours, for the 3D view to drape over the ground.
    pub pixels: Arc<Grid<Rgba>>,
    /// The colours as an egui texture, for the map.
    pub texture: TextureHandle,
}

impl Wash {
    pub fn new(
        context: &egui::Context,
        kind: WashKind,
        project: &Project,
        generated: &Generated,
    ) -> Self {
        let inputs = WashInputs::of(kind, project);
        let world = &generated.world;
        let owners = project.owners(&generated.automatic_territory);

        let pixels = match kind {
            WashKind::Territory => {
                let mut pixels =
                    map::territory_wash(world, &owners, &inputs.communities, TERRITORY_OPACITY);
                map::shade_zones(&mut pixels, |x, z| project.zones.get(x, z) != [0]);
                pixels
            }
            WashKind::Resources => resource_pixels(project, generated),
            WashKind::None | WashKind::Borders => Grid::filled(2, 2, [0; 4]),
        };
        let borders = match kind {
            WashKind::None => Vec::new(),
            _ => map::trace_borders(&world.parts.ground, world.sea_level_m(), &owners),
        };
        Self {
            world: world.clone(),
            inputs,
            borders,
            texture: upload(context, &pixels),
            pixels: pixels.into(),
        }
    }

    /// Returns whether this wash is still valid for these inputs.
    pub fn is_current(&self, kind: WashKind, project: &Project, generated: &Generated) -> bool {
        Arc::ptr_eq(&self.world, &generated.world) && self.inputs == WashInputs::of(kind, project)
    }

    /// Returns the project's communities, which may be newer than the generated world's.
    pub fn communities(&self) -> &[Community] {
        &self.inputs.communities
    }
}

/// Colours the terrain by resource density, and stipples where trees were planted or cleared.
fn resource_pixels(project: &Project, generated: &Generated) -> Grid<Rgba> {
    let densities = Grid::from_fn(MAP_RESOLUTION, MAP_RESOLUTION, |x, z| {
        richness(
            generated.natural_resources[(x, z)],
            project.resources.get(x, z),
        )
    });
    let mut pixels = map::resource_wash(&generated.world, &densities);
    map::stipple_planting(&mut pixels, |x, z| {
        i16::from(project.vegetation.get(x, z)[0]) - i16::from(NATURAL_DENSITY)
    });
    pixels
}
