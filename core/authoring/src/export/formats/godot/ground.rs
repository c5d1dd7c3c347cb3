//! Writes the ground's material, and the pictures that `ground.gdshader` reads. They have no alpha,
//! since Godot's importer changes the colours under it.

use super::text::{GodotText, constructed};
use crate::export::names::texture_file;
use crate::export::palette::ground_texture_name;
use crate::export::region::ExportRegion;
use crate::export::staging::Staging;
use glam::Vec2;
use worldloom_engine_scripts::GODOT_GROUND_SHADER;
use worldloom_runtime::catalogue::MAX_BASE_LAYERS;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::{GroundPainter, picture};
use worldloom_runtime::{Material, NamedImage};

const RELIEFS_FILE: &str = "terrain/materials/reliefs.png";
const LAYERS_PER_PICTURE: usize = 3;
const MIN_WEIGHTS_SIDE_PX: usize = 64;
const MAX_WEIGHTS_SIDE_PX: usize = 2048;
const RELIEF_SIDE_PX: usize = 256;
const MARGIN_PX: usize = 8;
const BAND_PX: usize = RELIEF_SIDE_PX + 2 * MARGIN_PX;
const FLAT: u8 = 128;

/// Returns the name of the material's file.
pub fn write(staging: &mut Staging, region: &ExportRegion<'_>) -> Result<String> {
    let layers = region.world.ground_materials();
    if !staging.has(RELIEFS_FILE) {
        staging.add(RELIEFS_FILE, &picture::encode(&reliefs(layers))?)?;
    }
    let weights_file = format!("terrain/splat{}.png", region.file_suffix());
    staging.add(&weights_file, &picture::encode(&weights(region))?)?;

    let mut text = GodotText::default();
    let mut link = |class, file: &str| text.external(class, &format!("../{file}"));
    let shader = link("Shader", GODOT_GROUND_SHADER.name);
    let colours = link("Texture2D", &texture_file(&ground_texture_name(region)));
    let weights = link("Texture2D", &weights_file);
    let reliefs = link("Texture2D", RELIEFS_FILE);
    let spans_m = (0..MAX_BASE_LAYERS).map(|at| layers.get(at).map_or(1.0, |layer| layer.span_m));
    text.resource()
        .set("shader", shader)
        .set("shader_parameter/colours", colours)
        .set("shader_parameter/weights", weights)
        .set("shader_parameter/reliefs", reliefs)
        .set("shader_parameter/layer_count", layers.len())
        .set(
            "shader_parameter/spans_m",
            constructed("PackedFloat32Array", spans_m),
        )
        .set(
            "shader_parameter/band_margin",
            MARGIN_PX as f32 / BAND_PX as f32,
        );

    let file = format!("terrain/ground{}.tres", region.file_suffix());
    staging.add(&file, text.into_resource("ShaderMaterial").as_bytes())?;
    Ok(file)
}

fn weights(region: &ExportRegion<'_>) -> Grid<[u8; 3]> {
    let [min, max] = region.bounds_m();
    let samples = region.height_sample_count().sqrt() as usize;
    let side_px = (2 * samples).clamp(MIN_WEIGHTS_SIDE_PX, MAX_WEIGHTS_SIDE_PX);
    let painter = GroundPainter::new(region.world);
    let shares = Grid::from_fn_parallel(side_px, side_px, |x, z| {
        let at_m = min + (max - min) * (Vec2::new(x as f32, z as f32) + 0.5) / side_px as f32;
        painter
            .surface_at(at_m)
            .shares
            .map(|share| (share * 255.0 + 0.5) as u8)
    });

    let picture_count = region
        .world
        .ground_materials()
        .len()
        .div_ceil(LAYERS_PER_PICTURE);
    Grid::from_fn(side_px, side_px * picture_count.max(1), |x, row| {
        let first_layer = row / side_px * LAYERS_PER_PICTURE;
        let here = &shares[(x, row % side_px)];
        std::array::from_fn(|channel| here.get(first_layer + channel).copied().unwrap_or(0))
    })
}

fn reliefs(layers: &[Material]) -> Grid<[u8; 3]> {
    let mut picture = Grid::filled(RELIEF_SIDE_PX, BAND_PX * layers.len().max(1), [FLAT; 3]);
    for (layer, material) in layers.iter().enumerate() {
        let textures = material.textures();
        let colours = at_relief_size(textures.colour.as_ref());
        let normals = at_relief_size(textures.normal.as_ref());
        let greens = colours
            .cells()
            .iter()
            .map(|&[_, green, ..]| f32::from(green));
        let mean = (greens.sum::<f32>() / colours.cells().len() as f32).max(1.0);

        for row in 0..BAND_PX {
            for x in 0..RELIEF_SIDE_PX {
                let source = (x, (row + RELIEF_SIDE_PX - MARGIN_PX) % RELIEF_SIDE_PX);
                let [across, up, ..] = normals[source];
                let brightness = f32::from(colours[source][1]) / mean * f32::from(FLAT);
                picture[(x, layer * BAND_PX + row)] = [across, up, brightness as u8];
            }
        }
    }
    picture
}

fn at_relief_size(image: Option<&NamedImage>) -> Grid<[u8; 4]> {
    Grid::from_fn(RELIEF_SIDE_PX, RELIEF_SIDE_PX, |x, y| {
        let fraction = Vec2::new(x as f32, y as f32) / (RELIEF_SIDE_PX - 1) as f32;
        image.map_or([FLAT; 4], |image| image.pixels.nearest(fraction))
    })
}
