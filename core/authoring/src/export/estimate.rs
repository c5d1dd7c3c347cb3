//! How large an export will be, from a sample of its instances.

use super::engine::Raster;
use super::glb::VERTEX_BYTES;
use super::shared_meshes::SharedMeshes;
use super::{Options, Plot, Target};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::{Category, World};

const SAMPLES: usize = 300;
/// What each of these was seen to take.
const NODE_BYTES: f64 = 190.0;
const MESH_BYTES: f64 = 2500.0;
const OBJ_BYTES: [f64; 2] = [88.0, 66.0];
const TERRAIN_BYTES_A_SAMPLE: f64 = 6.0;
const GROUND_BYTES_A_SAMPLE: f64 = 12.0;
const LAYOUT_BYTES_A_BUILDING: f64 = 520.0;
const MAP_BYTES: f64 = 18e6;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Estimate {
    pub bytes: u64,
    pub largest_glb_bytes: u64,
}

/// Of a plot's instances at one level.
fn instance_bytes(
    plot: &Plot<'_>,
    level: Level,
    target: Target,
    stock: &mut SharedMeshes,
) -> Result<f64> {
    let (mut total, mut mesh, mut copies, instances) =
        (0.0, Mesh::default(), Vec::new(), plot.instances());
    for category in [
        Category::Buildings,
        Category::Streets,
        Category::Props,
        Category::Nature,
    ] {
        let own = Vec::from_iter(instances.iter().filter(|it| it.category() == category));
        let sample = own
            .iter()
            .step_by(own.len() / (SAMPLES / plot.tiles).max(20) + 1);
        let weight = own.len() as f64 / sample.len().max(1) as f64;
        for instance in sample {
            mesh.clear();
            stock.inflate(
                instance,
                level,
                instance.position.into(),
                &mut mesh,
                &mut copies,
            )?;
            let as_text = |mesh: &Mesh| {
                mesh.positions.len() as f64 * OBJ_BYTES[0]
                    + mesh.triangle_count() as f64 * OBJ_BYTES[1]
            };
            let binary = (mesh.positions.len() * VERTEX_BYTES + mesh.indices.len() * 2) as f64;
            total += weight
                * match target {
                    Target::Obj => {
                        as_text(&mesh)
                            + copies
                                .iter()
                                .map(|(asset, _)| as_text(&stock.assets[asset]))
                                .sum::<f64>()
                    }
                    Target::Gltf if binary > 0.0 => {
                        binary + MESH_BYTES + NODE_BYTES * copies.len() as f64
                    }
                    _ => {
                        binary
                            + NODE_BYTES * copies.len() as f64
                                / if target == Target::Gltf { 1.0 } else { 4.0 }
                    }
                };
            copies.clear();
        }
    }
    Ok(total)
}

/// It also finds whatever is wrong with the options.
pub fn estimate(world: &World, options: &Options) -> Result<Estimate> {
    options.check()?;
    let (target, mut stock, mut estimate) = (
        options.target,
        SharedMeshes::new(world),
        Estimate::default(),
    );
    let layout = world.parts.layout.building_count() as f64 * LAYOUT_BYTES_A_BUILDING;
    for plot in Plot::all(world, options)? {
        let [min, max] = plot.corners();
        let samples = f64::from(((max - min) / world.parts.ground.cell_m()).element_product());
        let mut at = |level| instance_bytes(&plot, level, target, &mut stock);
        let colliders = if options.colliders && target != Target::Obj {
            at(Level::Physics)?
        } else {
            0.0
        };
        let bytes = match target {
            Target::Config => 6.0 * samples + 1.3 * layout + world.parts.xml.len() as f64,
            Target::Json => layout,
            Target::Map => MAP_BYTES,
            Target::Gltf | Target::Obj => {
                at(Level::Detail(options.level))?
                    + colliders
                    + samples.min(2e6) * GROUND_BYTES_A_SAMPLE
            }
            Target::Engine(engine) => {
                let terrain = Raster::of(engine, &plot, options.resolution)?
                    .size
                    .element_product() as f64
                    * TERRAIN_BYTES_A_SAMPLE;
                (0..world.level_count())
                    .map(|level| at(Level::Detail(level)))
                    .sum::<Result<f64>>()?
                    + colliders
                    + terrain
            }
        } as u64;
        estimate.bytes += bytes;
        estimate.largest_glb_bytes = estimate.largest_glb_bytes.max(if target == Target::Gltf {
            bytes
        } else {
            colliders as u64
        });
    }
    Ok(estimate)
}
