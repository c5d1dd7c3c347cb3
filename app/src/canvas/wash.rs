//! Builds the wash: the translucent colours of territories, resources or the climate, and the
//! borders, that are drawn over the terrain. It is built from the project's current paint rather
//! than the generated world, so it responds to the brush without waiting for generation.

use super::shading::upload;
use egui::TextureHandle;
use glam::{USizeVec2, Vec2};
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::generate::Generated;
use worldloom_authoring::map::{self, BorderLine, RAIN_KEY, Rgba, TEMPERATURE_KEY};
use worldloom_authoring::project::{Layer, NATURAL_DENSITY, PaintLayers};
use worldloom_runtime::World;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::{Community, painted_density};

const TERRITORY_OPACITY: f32 = 0.2;
/// The pixels along a wash's side. It is made again at each step of a stroke, so it is no finer
/// than the paint, and has a limit.
const SIDE_PX: usize = 512;
const FINE_SIDE_PX: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WashKind {
    /// No overlay.
    None,
    /// Only the communities' borders.
    Borders,
    /// Borders, each community's colour and name, and the zones where nothing is built.
    Territory,
    /// Borders, and the zones where nothing is built.
    Zones,
    /// Borders, each resource's colour, and where trees were planted or cleared.
    Resources,
    /// Each biome's colour.
    Biomes,
    Temperature,
    Rain,
}

impl WashKind {
    pub(super) fn has_colours(self) -> bool {
        !matches!(self, Self::None | Self::Borders)
    }
}

/// The cache key of a wash: everything that it depends on, besides the world.
#[derive(PartialEq)]
struct WashInputs {
    kind: WashKind,
    communities: Vec<Community>,
    territory: Layer<u16>,
    resources: PaintLayers,
    biomes: PaintLayers,
    zones: Layer<u8>,
    vegetation: Layer<u8>,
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
            biomes: project.biome_paint.clone(),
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
        let is_fine = project.paint_size().max_element() > FINE_SIDE_PX;
        let size = USizeVec2::splat(if is_fine { FINE_SIDE_PX } else { SIDE_PX });
        let maps = &world.parts.maps;
        let owners = project.owners(&generated.automatic_territory, size);

        let is_zoned = |x, z| project.zones.nearest(owners.fraction_of(x, z)) != 0;
        let pixels = match kind {
            WashKind::Territory => {
                let mut pixels =
                    map::territory_wash(world, &owners, &inputs.communities, TERRITORY_OPACITY);
                map::shade_zones(&mut pixels, is_zoned);
                pixels
            }
            WashKind::Zones => {
                let mut pixels = Grid::filled(size.x, size.y, [0; 4]);
                map::shade_zones(&mut pixels, is_zoned);
                pixels
            }
            WashKind::Resources => resource_pixels(project, generated, size),
            WashKind::Biomes => biome_pixels(project, generated, size),
            WashKind::Temperature => TEMPERATURE_KEY.wash(world, &maps.temperature, size),
            WashKind::Rain => RAIN_KEY.wash(world, &maps.rain, size),
            WashKind::None | WashKind::Borders => Grid::filled(2, 2, [0; 4]),
        };
        let borders = match kind {
            WashKind::None | WashKind::Biomes | WashKind::Temperature | WashKind::Rain => {
                Vec::new()
            }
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
fn resource_pixels(project: &Project, generated: &Generated, size: USizeVec2) -> Grid<Rgba> {
    let resources = generated.world.config.catalogue.resources.iter();
    let paint = Vec::from_iter(resources.map(|resource| project.resources.get(&resource.name)));
    let mut pixels = map::resource_wash(&generated.world, size, |index, fraction| {
        let natural = generated.natural_resources[index].nearest(fraction);
        let paint = paint[index].map_or(NATURAL_DENSITY, |layer| layer.nearest(fraction));
        painted_density(natural.into(), paint.into()) as u8
    });
    map::stipple_planting(&mut pixels, |x, z| {
        let fraction = Vec2::new(x as f32, z as f32) / (size - 1).as_vec2();
        i16::from(project.vegetation.nearest(fraction)) - i16::from(NATURAL_DENSITY)
    });
    pixels
}

fn biome_pixels(project: &Project, generated: &Generated, size: USizeVec2) -> Grid<Rgba> {
    let biomes = generated.world.config.catalogue.biomes.iter();
    let paint = Vec::from_iter(biomes.map(|biome| project.biome_paint.get(&biome.name)));
    map::biome_wash(
        &generated.world,
        size,
        |index, fraction| generated.natural_biomes[index].nearest(fraction),
        |index, fraction| paint[index].map_or(0, |layer| layer.nearest(fraction)),
    )
}
