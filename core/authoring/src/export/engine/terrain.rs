//! Writes the `terrain` sub-folder of a game-engine export: the height map, the weights of the
//! ground's material layers, and the masks of communities and resources.

use super::game_engine::GameEngine;
use super::road_beds;
use super::terrain_grid::{TerrainGrid, WantedTerrain};
use crate::export::job::Job;
use crate::export::region::ExportRegion;
use crate::export::staging::Staging;
use glam::{Vec2, Vec3};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use worldloom_runtime::catalogue::MAX_BASE_LAYERS;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Colour, Grid};
use worldloom_runtime::world::picture::{self, Pixel};
use worldloom_runtime::world::{GroundPainter, World};

/// Above this many communities, only the image of their ids is written, and no separate masks.
const MAX_COMMUNITY_MASKS: usize = 32;
/// A flat world is given this range, so that its heights can still be scaled.
const MIN_HEIGHT_RANGE_M: f32 = 1.0;

/// Writes the terrain of a region (one tile of the export), and returns the `terrain` object for
/// the JSON manifest that lists the export's files.
pub fn write(
    job: &mut Job<'_>,
    engine: &dyn GameEngine,
    region: &ExportRegion<'_>,
) -> Result<Value> {
    let wanted = WantedTerrain::new(region, job.options.resolution)?;
    let mut writer = TerrainWriter {
        grid: engine.terrain_grid(&wanted)?,
        wanted: &wanted,
        warnings: &mut job.warnings,
        world: region.world,
        engine,
        staging: &mut job.staging,
        file_suffix: engine.file_suffix(region),
    };

    let mut terrain = engine.write_heights(&mut writer)?;
    let surface = engine.write_surface(&mut writer)?;
    terrain["weights"] = surface.weights.into();
    terrain["colours"] = surface.colours.into();
    terrain["layers"] = json!(writer.layer_names());
    terrain["materials"] = writer.write_materials()?;

    let mut masks = json!({});
    writer.write_community_masks(&mut masks)?;
    writer.write_resource_masks(&mut masks)?;
    terrain["biomes"] = writer.write_biome_masks()?;
    terrain["masks"] = masks;
    Ok(terrain)
}

/// What the ground looks like at one sample.
#[derive(Clone, Copy, Default)]
pub struct SurfaceSample {
    pub colour: [u8; 3],
    /// The weight of each material layer. The weights add up to 255.
    pub weights: [u8; MAX_BASE_LAYERS],
}

/// The file names of the ground's weight and colour images.
pub struct SurfaceFiles {
    pub weights: Vec<String>,
    pub colours: String,
}

/// Samples the world on a region's terrain grid, and adds the images to the export.
pub struct TerrainWriter<'a> {
    pub grid: TerrainGrid,
    pub wanted: &'a WantedTerrain<'a>,
    pub warnings: &'a mut BTreeSet<String>,
    world: &'a World,
    engine: &'a dyn GameEngine,
    staging: &'a mut Staging,
    file_suffix: String,
}

impl TerrainWriter<'_> {
    /// Adds a file to the export, and returns its path for the manifest.
    pub fn add_file(&mut self, name: &str, extension: &str, bytes: &[u8]) -> Result<String> {
        let file = format!("terrain/{name}{}.{extension}", self.file_suffix);
        self.staging.add(&file, bytes)?;
        Ok(file)
    }

    /// Adds a PNG image to the export, and returns its path for the manifest.
    pub fn add_png(&mut self, name: &str, pixels: &Grid<impl Pixel>) -> Result<String> {
        self.add_file(name, "png", &picture::encode(pixels)?)
    }

    /// Adds the image of one of the catalogue's rows. It is named after the row, with `kind` in
    /// front if another image could have that name.
    fn add_row_png(&mut self, kind: &str, name: &str, pixels: &Grid<impl Pixel>) -> Result<String> {
        let is_taken = is_fixed_name(name)
            || (kind != "layer"
                && self
                    .layer_names()
                    .iter()
                    .any(|layer| layer.eq_ignore_ascii_case(name)));
        let file = if is_taken {
            format!("{kind}-{name}")
        } else {
            name.into()
        };
        self.add_png(&file, pixels)
    }

    /// Returns the names of the ground layers that have weights.
    pub fn layer_names(&self) -> Vec<String> {
        self.world
            .config
            .catalogue
            .base_layers()
            .map(|layer| layer.name.clone())
            .collect()
    }

    pub fn heights_m(&self) -> Grid<f32> {
        road_beds::heights_m(self.world, &self.grid)
    }

    /// Returns the lowest height of the whole world, so that all tiles are scaled alike.
    pub fn lowest_m(&self) -> f32 {
        self.world.height_range_m.low
    }

    /// Returns the difference between the whole world's highest and lowest heights.
    pub fn height_range_m(&self) -> f32 {
        let range_m = self.world.height_range_m;
        (range_m.high - range_m.low).max(MIN_HEIGHT_RANGE_M)
    }

    /// Returns the point at `height_m` over a place, in the engine's axes and units.
    pub fn engine_position(&self, at_m: Vec2, height_m: f32) -> [f32; 3] {
        let point = Vec3::new(at_m.x, height_m, at_m.y);
        self.engine
            .to_engine_point(point, self.wanted.region)
            .into()
    }

    pub fn sample_surface(&self, grid: &TerrainGrid) -> Grid<SurfaceSample> {
        let painter = GroundPainter::new(self.world);
        grid.sample(|at_m| {
            let surface = painter.surface_at(at_m);
            SurfaceSample {
                colour: Colour::from_unit(surface.colour.into()).0,
                weights: quantise_weights(surface.shares),
            }
        })
    }

    /// Writes a grey image for each layer, and one image of the ground's colours.
    pub fn write_weight_maps(&mut self) -> Result<SurfaceFiles> {
        let samples = self.sample_surface(&self.grid);

        let mut weights = Vec::new();
        for (index, layer) in self.layer_names().into_iter().enumerate() {
            let image = samples.map(|sample| [sample.weights[index]]);
            weights.push(self.add_row_png("layer", &layer, &image)?);
        }
        let colours = self.add_png("colours", &samples.map(|sample| sample.colour))?;
        Ok(SurfaceFiles { weights, colours })
    }

    /// Writes each layer's tiling colours and normals, which all tiles share, and lists them.
    fn write_materials(&mut self) -> Result<Value> {
        let mut entries = Vec::new();
        for material in self.world.ground_materials() {
            let mut entry = json!({"layer": material.name, "span_m": material.span_m});
            let colours = material.colour_image().map(|image| {
                image.pixels.map(|[red, green, blue, _]| {
                    Colour::from_unit(Colour([red, green, blue]).unit() * material.colour.unit()).0
                })
            });
            let normals = material
                .normal_image()
                .map(|image| image.pixels.map(|[x, y, z, _]| [x, y, z]));
            for (key, pixels) in [("colour", colours), ("normal", normals)] {
                let Some(pixels) = pixels else { continue };
                let file = format!("terrain/materials/{}.{key}.png", material.name);
                if !self.staging.has(&file) {
                    self.staging.add(&file, &picture::encode(&pixels)?)?;
                }
                entry[key] = file.into();
            }
            entries.push(entry);
        }
        Ok(entries.into())
    }

    /// Writes an image of the communities' ids and a mask for each, and lists them in `masks`.
    fn write_community_masks(&mut self, masks: &mut Value) -> Result<()> {
        let world = self.world;
        let owners = self
            .grid
            .sample(|at_m| world.parts.communities.nearest(at_m / world.config.size_m));
        masks["communities"] = self.add_png("communities", &owners)?.into();

        if world.config.communities.len() <= MAX_COMMUNITY_MASKS {
            for community in &world.config.communities {
                let id = community.id;
                let mask = owners.map(|owner| [if owner == id.cell() { u8::MAX } else { 0 }]);
                masks[id.to_string()] = self.add_png(&format!("community-{id}"), &mask)?.into();
            }
        } else {
            self.warnings.insert(format!(
                "with more than {MAX_COMMUNITY_MASKS} communities, there is \
                 one picture of their ids and no mask for each"
            ));
        }
        Ok(())
    }

    /// Writes the density of each resource, and lists the images in `masks`.
    fn write_resource_masks(&mut self, masks: &mut Value) -> Result<()> {
        let world = self.world;
        for (resource, plane) in world
            .config
            .catalogue
            .resources
            .iter()
            .zip(&world.parts.maps.resources)
        {
            let name = &resource.name;
            let key = if masks.get(name).is_some() {
                format!("resource-{name}")
            } else {
                name.clone()
            };
            masks[key] = self
                .add_row_png("resource", name, &self.sample_plane(plane))?
                .into();
        }
        Ok(())
    }

    /// Writes the weight of each biome, and returns the images by the biomes' names.
    fn write_biome_masks(&mut self) -> Result<Value> {
        let world = self.world;
        let mut masks = json!({});
        for (biome, plane) in world
            .config
            .catalogue
            .biomes
            .iter()
            .zip(&world.parts.maps.biomes)
        {
            let name = &biome.name;
            masks[name] = self
                .add_png(&format!("biome-{name}"), &self.sample_plane(plane))?
                .into();
        }
        Ok(masks)
    }

    fn sample_plane(&self, plane: &Grid<u8>) -> Grid<u8> {
        let size_m = self.world.config.size_m;
        self.grid
            .sample(|at_m| (plane.unit_at(at_m / size_m) * 255.0).round() as u8)
    }
}

/// Returns whether a name starts as one of the terrain's other images does.
fn is_fixed_name(name: &str) -> bool {
    const STARTS: [&str; 7] = [
        "height",
        "colours",
        "splat",
        "communit",
        "biome-",
        "layer-",
        "resource-",
    ];
    STARTS
        .iter()
        .any(|start| name.to_lowercase().starts_with(start))
}

/// Quantises fractions to bytes that add up to 255, by rounding down and adding the remainder to
/// the largest.
fn quantise_weights(fractions: [f32; MAX_BASE_LAYERS]) -> [u8; MAX_BASE_LAYERS] {
    let mut weights = fractions.map(|fraction| (fraction.clamp(0.0, 1.0) * 255.0) as u8);
    let sum: u32 = weights.iter().map(|&weight| u32::from(weight)).sum();
    let largest = (0..MAX_BASE_LAYERS)
        .max_by_key(|&layer| weights[layer])
        .unwrap_or(0);
    weights[largest] += 255_u32.saturating_sub(sum) as u8;
    weights
}
