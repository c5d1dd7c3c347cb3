//! Heights, weights and masks, each in an engine's format, size and row order.

use super::Engine;
use crate::export::{Job, Plot, Pose};
use glam::{USizeVec2, Vec2, Vec3};
use serde_json::{Value, json};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Colour, Grid};
use worldloom_runtime::world::layout::Resource;
use worldloom_runtime::world::{GroundMaterial, GroundPainter, picture};

/// The quads in one of Unreal's sections, and the sections along a component.
const COMPONENTS: [(usize, usize); 12] = [
    (63, 1),
    (63, 2),
    (127, 1),
    (127, 2),
    (255, 1),
    (255, 2),
    (31, 1),
    (31, 2),
    (15, 1),
    (15, 2),
    (7, 1),
    (7, 2),
];
const MOST_COMPONENTS: usize = 32;
const MOST_SAMPLES: usize = 8193;
/// Beyond this there is only the one picture of all their numbers.
const MOST_MASKS: usize = 32;

/// Where a plot's samples lie. They are counted across all tiles, so that a shared border is the same to the bit.
pub struct Raster {
    origin_m: Vec2,
    step_m: Vec2,
    first: USizeVec2,
    pub size: USizeVec2,
}

fn component_for(samples: USizeVec2) -> Option<(usize, usize)> {
    let fits = |quads: usize| {
        (samples - 1) % quads == USizeVec2::ZERO && samples.max_element() / quads <= MOST_COMPONENTS
    };
    COMPONENTS
        .into_iter()
        .find(|(quads, sections)| fits(quads * sections))
}

impl Raster {
    /// Unless told, the smallest that the engine takes and that loses no detail.
    pub fn of(engine: Engine, plot: &Plot<'_>, resolution: Option<usize>) -> Result<Self> {
        let (extent_m, tiles) = (plot.whole[1] - plot.whole[0], plot.tiles);
        let own = (extent_m / tiles as f32 / plot.world.parts.ground.cell_m() - 1e-3)
            .ceil()
            .max_element() as usize;
        let (steps, refuse) = (
            resolution.map_or(own, |samples| samples.saturating_sub(1)),
            |why: &str| Err(Error::invalid("--resolution", why)),
        );
        let shaped = |steps: usize| {
            (extent_m / extent_m.max_element() * steps as f32 - 1e-3)
                .ceil()
                .max(Vec2::ONE)
                .as_usizevec2()
        };
        let size = 1 + match engine {
            _ if !(1..MOST_SAMPLES).contains(&steps) => return refuse("must be from 2 to 8193"),
            Engine::Unity => USizeVec2::splat(steps.next_power_of_two().clamp(32, 4096)),
            Engine::Unreal => {
                let exact = resolution.and_then(|samples| component_for(USizeVec2::splat(samples)));
                let (quads, sections) = exact
                    .or(COMPONENTS
                        .into_iter()
                        .find(|(quads, sections)| quads * sections * MOST_COMPONENTS >= steps))
                    .unwrap_or_default();
                shaped(steps).map(|steps| steps.next_multiple_of(quads * sections))
            }
            Engine::Godot => shaped(steps),
        };
        if resolution.is_some_and(|samples| samples != size.max_element()) {
            return refuse(&format!(
                "{} cannot take that size; the nearest that it can is {}",
                engine.name(),
                size.max_element()
            ));
        }
        // Unreal's tiles abut, and the others' share their borders. Godot's cells are square.
        let stride = if engine == Engine::Unreal {
            size
        } else {
            size - 1
        };
        let step_m = extent_m / (stride * (tiles - 1) + size - 1).as_vec2();
        let step_m = if engine == Engine::Godot {
            Vec2::splat(step_m.max_element())
        } else {
            step_m
        };
        Ok(Self {
            origin_m: plot.whole[0],
            step_m,
            first: plot.tile * stride,
            size,
        })
    }

    fn place(&self, x: usize, z: usize) -> Vec2 {
        self.origin_m + (self.first + USizeVec2::new(x, z)).as_vec2() * self.step_m
    }

    fn grid<T: Copy + Send + Sync + Default>(&self, at: impl Fn(Vec2) -> T + Sync) -> Grid<T> {
        Grid::from_fn_parallel(self.size.x, self.size.y, |x, z| at(self.place(x, z)))
    }
}

/// As bytes that add up to 255.
fn weights(shares: [f32; 5]) -> [u8; 5] {
    let mut bytes = shares.map(|share| (share.clamp(0.0, 1.0) * 255.0) as u8);
    let (largest, sum) = (
        (0..5).max_by_key(|&index| bytes[index]).unwrap_or(0),
        bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>(),
    );
    bytes[largest] += 255_u32.saturating_sub(sum) as u8;
    bytes
}

fn exr(heights_m: &Grid<f32>) -> Result<Vec<u8>> {
    use exr::prelude::{Encoding, Image, SpecificChannels, Vec2, WritableImage};
    let channels = SpecificChannels::rgb(|Vec2(x, z)| {
        (heights_m[(x, z)], heights_m[(x, z)], heights_m[(x, z)])
    });
    let (image, mut bytes) = (
        Image::from_encoded_channels(
            (heights_m.width(), heights_m.depth()),
            Encoding::SMALL_LOSSLESS,
            channels,
        ),
        Vec::new(),
    );
    image
        .write()
        .to_buffered(std::io::Cursor::new(&mut bytes))
        .map_err(|cause| Error::invalid("EXR", cause))
        .map(|()| bytes)
}

/// Returns the manifest's part about them.
pub(super) fn write(job: &mut Job<'_>, engine: Engine, plot: &Plot<'_>) -> Result<Value> {
    let (world, raster, suffix) = (
        plot.world,
        Raster::of(engine, plot, job.options.resolution)?,
        engine.suffix(plot),
    );
    let mut add = |name: &str, extension: &str, bytes: &[u8]| {
        let file = format!("terrain/{name}{suffix}.{extension}");
        job.delivery.add(&file, bytes).map(|()| file)
    };
    let (heights_m, (low_m, high_m)) = (
        raster.grid(|at_m| world.parts.ground.height_at(at_m)),
        world.height_range_m,
    );
    let (range_m, size, step_m) = ((high_m - low_m).max(1.0), raster.size, raster.step_m);
    let corner = |x, z, height_m| {
        let at_m = raster.place(x, z);
        engine
            .transform(
                Pose::at(Vec3::new(at_m.x, height_m, at_m.y)),
                world.config.size_m.y,
            )
            .translation
            .to_array()
    };
    let mut terrain = match engine {
        Engine::Unity => {
            let south_first = heights_m.cells().chunks(size.x).rev().flatten();
            let raw = Vec::from_iter(south_first.flat_map(|height_m| {
                (((height_m - low_m) / range_m * 65535.0).round() as u16).to_le_bytes()
            }));
            let extent_m = step_m * (size - 1).as_vec2();
            json!({"heights": add("heights", "raw", &raw)?, "depth": "Bit 16", "resolution": size.x, "byte_order": "Windows", "flip_vertically": false,
                "size": [extent_m.x, range_m, extent_m.y], "position": corner(0, size.y - 1, low_m)})
        }
        Engine::Unreal => {
            let png = picture::encode(
                &heights_m.map(|height_m| ((height_m - low_m) / range_m * 65536.0).round() as u16),
            )?;
            let (quads, sections) = component_for(size).unwrap_or_default();
            json!({"heights": add("heights", "png", &png)?, "resolution": size.to_array(), "section_size": quads, "sections_per_component": sections,
                "components": ((size - 1) / (quads * sections).max(1)).to_array(), "scale": [step_m.x * 100.0, step_m.y * 100.0, range_m * 100.0 / 512.0],
                "location": corner(0, 0, low_m + range_m / 2.0)})
        }
        Engine::Godot => {
            json!({"heights": add("heights", "exr", &exr(&heights_m)?)?, "resolution": size.to_array(), "vertex_spacing": step_m.x,
            "position": corner(0, 0, 0.0), "height_scale": 1})
        }
    };
    drop(heights_m);

    let painter = GroundPainter::new(world);
    let surface = |at_m| {
        let surface = painter.surface_at(at_m);
        (Colour::from_unit(surface.colour).0, weights(surface.shares))
    };
    let layers = GroundMaterial::ALL.map(GroundMaterial::name);
    if engine == Engine::Unity {
        // Its splat maps are a power of two, with their outer pixels on the terrain's edges.
        let side = size.x - 1;
        let surfaces = Raster {
            origin_m: raster.place(0, 0),
            step_m: step_m * side as f32 / (side - 1) as f32,
            first: USizeVec2::ZERO,
            size: size - 1,
        }
        .grid(surface);
        let splats = [
            surfaces.map(|(_, [a, b, c, d, _])| [a, b, c, d]),
            surfaces.map(|(_, [.., e])| [e, 0, 0, 0]),
        ];
        terrain["weights"] = json!([
            add("splat0", "png", &picture::encode(&splats[0])?)?,
            add("splat1", "png", &picture::encode(&splats[1])?)?
        ]);
        terrain["colours"] = add(
            "colours",
            "png",
            &picture::encode(&surfaces.map(|(colour, _)| colour))?,
        )?
        .into();
    } else {
        let surfaces = raster.grid(surface);
        let layer = |(index, name): (usize, &&str)| {
            add(
                name,
                "png",
                &picture::encode(&surfaces.map(|(_, weights)| [weights[index]]))?,
            )
        };
        terrain["weights"] = layers
            .iter()
            .enumerate()
            .map(layer)
            .collect::<Result<Vec<_>>>()?
            .into();
        terrain["colours"] = add(
            "colours",
            "png",
            &picture::encode(&surfaces.map(|(colour, _)| colour))?,
        )?
        .into();
    }
    terrain["layers"] = json!(layers);

    let (owners, nations) = (
        raster.grid(|at_m| world.parts.communities.nearest(at_m / world.config.size_m)),
        &world.config.communities,
    );
    let mut masks = json!({"communities": add("communities", "png", &picture::encode(&owners)?)?});
    for nation in nations.iter().filter(|_| nations.len() <= MOST_MASKS) {
        let mask = owners.map(|owner| [u8::MAX * u8::from(owner == nation.id.cell())]);
        masks[nation.id.to_string()] = add(
            &format!("community-{}", nation.id.to_string()),
            "png",
            &picture::encode(&mask)?,
        )?
        .into();
    }
    let densities = raster.grid(|at_m| {
        world
            .parts
            .resources
            .channels(at_m / world.config.size_m)
            .map(|share| (share * 255.0).round() as u8)
    });
    for resource in Resource::ALL {
        masks[resource.name()] = add(
            resource.name(),
            "png",
            &picture::encode(&densities.map(|all| [all[resource as usize]]))?,
        )?
        .into();
    }
    terrain["masks"] = masks;
    Ok(terrain)
}
