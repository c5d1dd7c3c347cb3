//! Exports the world, or each tile of it, as one GLB. Each town is a node. Under it is a node for
//! each building, street and prop (`nodes`), or else for each cell (`merged`).

mod interior;
mod merged;
mod nodes;

use crate::export::estimate::{Estimate, Estimator, ground_bytes};
use crate::export::exporter::Exporter;
use crate::export::gameplay;
use crate::export::glb::{GlbStyle, GlbWriter, buffer_bytes};
use crate::export::job::{ExportRequest, Exported, Job, Levels};
use crate::export::names::ground_node_name;
use crate::export::options::SupportedOptions;
use crate::export::palette::Palette;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use crate::export::shared_meshes::{Inflated, SharedMeshes};
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::Level;

/// The measured sizes of the JSON that describes a node and a mesh.
const NODE_JSON_BYTES: f64 = 190.0;
const MESH_JSON_BYTES: f64 = 2500.0;
/// Godot turns a node whose name ends in `-colonly` into a collider, and does not draw it.
const COLLIDER_NODE_NAME: &str = "Collider-colonly";

pub const EXPORTER: Exporter = Exporter {
    name: "gltf",
    title: "glTF",
    description: "world.glb: the ground, the water, and a named node for everything on them.",
    command_line_help: Some("world.glb"),
    supports: SupportedOptions {
        level: true,
        town: true,
        tiles: true,
        colliders: true,
        instancing: true,
        interiors: true,
        merge: true,
        encoding: true,
        lightmap_uvs: true,
        own_origin: true,
        ..SupportedOptions::NONE
    },
    estimate_region,
    write,
};

fn estimate_region(estimator: &mut Estimator<'_>, region: &ExportRegion<'_>) -> Result<Estimate> {
    let options = estimator.options;
    let size_of = match (options.merge, options.instancing) {
        (true, false) => baked_bytes,
        _ => instance_bytes,
    };
    let colliders = if options.colliders {
        estimator.collider_bytes(region)?
    } else {
        0.0
    };
    let mut instances = estimator.instance_bytes(region, Level::Detail(options.level), size_of)?;
    if options.interiors {
        instances += estimator.interior_bytes(region, size_of)?;
    }
    let bytes = (instances * options.size_factor() + colliders + ground_bytes(region)) as u64;
    Ok(Estimate {
        bytes,
        largest_glb_bytes: bytes,
    })
}

fn instance_bytes(inflated: &Inflated, _: &SharedMeshes) -> f64 {
    let buffer = buffer_bytes(&inflated.mesh);
    let mesh_json = if buffer > 0.0 { MESH_JSON_BYTES } else { 0.0 };
    buffer + mesh_json + NODE_JSON_BYTES * inflated.copies.len() as f64
}

fn baked_bytes(inflated: &Inflated, shared: &SharedMeshes) -> f64 {
    let copies = inflated.copies.iter().map(|copy| shared.asset(&copy.asset));
    copies.chain([&inflated.mesh]).map(buffer_bytes).sum()
}

fn write(request: &ExportRequest<'_>) -> Result<Exported> {
    let mut job = Job::start(request, Levels::Chosen)?;
    for region in &request.regions {
        write_region(&mut job, region)?;
    }
    job.finish()
}

fn write_region(job: &mut Job<'_>, region: &ExportRegion<'_>) -> Result<()> {
    let options = job.options;
    let mut palette = if options.merge {
        Palette::new(job.atlas().materials(), region.world)
    } else {
        Palette::new(region.world.materials(), region.world)
    };
    // A picture that the designer stretched over the ground is finer than vertices could hold.
    let has_layers = options.merge && region.world.parts.ground_texture.is_none();
    if !has_layers {
        palette.paint_ground(region);
    }
    let style = GlbStyle {
        encoding: options.encoding,
        has_lightmap_uvs: options.lightmap_uvs,
        shares_textures: options.merge && options.tiles > 1,
        folder: "",
        world_pose: Pose::at(-region.origin),
    };
    let mut glb = GlbWriter::new(&palette.materials, style, job);

    let ground = if has_layers {
        job.layered_ground(region, &palette)
    } else {
        job.ground(region, &palette)
    };
    glb.add_root_land(ground_node_name(options.colliders), &ground)?;
    for water in job.water(region, &palette) {
        glb.add_root_land(water.name, &water.mesh)?;
    }

    if options.merge {
        merged::add_instances(job, &mut glb, region, &palette)?;
    } else {
        nodes::add_instances(job, &mut glb, region, &palette)?;
    }
    gameplay::add_nodes(&mut glb, region);
    glb.save(
        &mut job.staging,
        &format!("world{}.glb", region.file_suffix()),
    )
}
