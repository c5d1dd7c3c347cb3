//! Washes and borders made from the paint as it is now, so that they answer under the brush before any town does.

use super::Shown;
use crate::editor::command::Tab;
use std::sync::Arc;
use worldloom_authoring::generate::Generated;
use worldloom_authoring::map::{self, Border, Rgba};
use worldloom_authoring::project::{Layer, MAP_SIDE, NATURAL, richness};
use worldloom_runtime::World;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::Community;

/// The tab, and the paint: territory, resources, zones and vegetation.
type Inputs = (Tab, Layer<u16>, Layer<[u8; 3]>, [Layer<[u8; 1]>; 2]);

pub struct Overlay {
    world: Arc<World>,
    inputs: Inputs,
    pub nations: Vec<Community>,
    pub borders: Vec<Border>,
    pub wash: Arc<Grid<Rgba>>,
    pub texture: egui::TextureHandle,
}

impl Overlay {
    pub fn update<'a>(
        slot: &'a mut Option<Self>,
        context: &egui::Context,
        shown: &Shown<'_>,
        generated: &Generated,
    ) -> &'a Self {
        let (project, world, tab) = (shown.project, &generated.world, shown.workspace.tab);
        let nations: Vec<Community> = project
            .communities
            .iter()
            .map(|community| community.without_growth())
            .collect();
        let inputs = (
            tab,
            project.territory.clone(),
            project.resources.clone(),
            [project.zones.clone(), project.vegetation.clone()],
        );
        slot.take_if(|known| {
            !Arc::ptr_eq(&known.world, world) || known.inputs != inputs || known.nations != nations
        });
        slot.get_or_insert_with(|| {
            let owners = project.owners(&generated.automatic_territory);
            let density = |x, z| {
                richness(
                    generated.natural_resources[(x, z)],
                    project.resources.get(x, z),
                )
            };
            let wash = match tab {
                Tab::Resources => {
                    let mut wash =
                        map::resource_wash(world, &Grid::from_fn(MAP_SIDE, MAP_SIDE, density));
                    map::stipple_planting(&mut wash, |x, z| {
                        i16::from(project.vegetation.get(x, z)[0]) - i16::from(NATURAL)
                    });
                    wash
                }
                Tab::Communities => {
                    let mut wash = map::territory_wash(world, &owners, &nations, 0.2);
                    map::shade_zones(&mut wash, |x, z| project.zones.get(x, z) != [0]);
                    wash
                }
                _ => Grid::filled(2, 2, [0; 4]),
            };
            let borders = if tab == Tab::Terrain {
                Vec::new()
            } else {
                map::trace_borders(&world.parts.ground, world.sea_level_m(), &owners)
            };
            let texture = upload(context, &wash);
            Self {
                world: world.clone(),
                inputs,
                nations,
                borders,
                wash: wash.into(),
                texture,
            }
        })
    }
}

pub fn image(pixels: &Grid<Rgba>) -> egui::ColorImage {
    egui::ColorImage::from_rgba_premultiplied(
        [pixels.width(), pixels.depth()],
        pixels.cells().as_flattened(),
    )
}

pub fn upload(context: &egui::Context, pixels: &Grid<Rgba>) -> egui::TextureHandle {
    context.load_texture("map", image(pixels), egui::TextureOptions::LINEAR)
}
