//! Exports the world, or each tile of it, as one GLB. Each town is a node, with a child node for
//! each of its buildings, streets and props.

use crate::export::estimate::{Estimate, Estimator, ground_bytes};
use crate::export::exporter::Exporter;
use crate::export::gameplay;
use crate::export::glb::{GlbWriter, buffer_bytes};
use crate::export::interiors;
use crate::export::job::{ExportRequest, Exported, Job, Levels};
use crate::export::names::{InstanceNames, ground_node_name, group_by_town};
use crate::export::options::SupportedOptions;
use crate::export::palette::Palette;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use crate::export::shared_meshes::{AssetName, Inflated, SharedMeshes};
use std::collections::BTreeMap;
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::Level;
use worldloom_runtime::{Inflater, Instance};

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
        ..SupportedOptions::NONE
    },
    estimate_region,
    write,
};

fn estimate_region(estimator: &mut Estimator<'_>, region: &ExportRegion<'_>) -> Result<Estimate> {
    let level = Level::Detail(estimator.options.level);
    let colliders = estimator.collider_bytes(region, instance_bytes)?;
    let mut instances = estimator.instance_bytes(region, level, instance_bytes)?;
    if estimator.options.interiors {
        instances += estimator.interior_bytes(region, instance_bytes)?;
    }
    let bytes = (instances + colliders + ground_bytes(region)) as u64;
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

fn write(request: &ExportRequest<'_>) -> Result<Exported> {
    let mut job = Job::start(request, Levels::Chosen)?;
    for region in &request.regions {
        write_region(&mut job, region)?;
    }
    job.finish()
}

fn write_region(job: &mut Job<'_>, region: &ExportRegion<'_>) -> Result<()> {
    let palette = Palette::with_ground_texture(region);
    let mut glb = GlbWriter::new(&palette.materials, &job.staging);

    let ground = job.ground(region, &palette);
    glb.add_root_mesh(
        ground_node_name(job.options.colliders),
        &ground,
        Pose::IDENTITY,
    )?;
    for water in job.water(region, &palette) {
        glb.add_root_mesh(water.name, &water.mesh, Pose::IDENTITY)?;
    }

    let mut writer = InstanceWriter {
        glb: &mut glb,
        palette: &palette,
        names: InstanceNames::new(region.world),
        assets: BTreeMap::new(),
        inflated: Inflated::default(),
    };
    let instances = region.instances();
    for group in group_by_town(region.world, &instances) {
        let mut nodes = Vec::new();
        for instance in group.instances {
            writer.add_instance(job, instance, &mut nodes)?;
        }
        writer.glb.add_root_group(&group.name, &nodes);
    }
    writer.add_instanced_assets()?;
    gameplay::add_nodes(&mut glb, region);

    glb.save(
        &mut job.staging,
        &format!("world{}.glb", region.file_suffix()),
    )
}

/// An asset (a repeated mesh, such as a tree) that the file uses.
struct UsedAsset {
    /// The index of the asset's mesh in the file. `None` if the mesh is empty.
    mesh: Option<usize>,
    /// The poses of the copies to place with GPU instancing.
    instanced_poses: Vec<Pose>,
}

/// Adds a region's instances to its GLB.
struct InstanceWriter<'a, 'glb> {
    glb: &'a mut GlbWriter<'glb>,
    palette: &'a Palette,
    names: InstanceNames<'a>,
    assets: BTreeMap<AssetName, UsedAsset>,
    /// A scratch buffer for one instance's geometry.
    inflated: Inflated,
}

impl InstanceWriter<'_, '_> {
    /// Adds an instance's nodes to the file, and appends the top-level ones to `town_nodes`.
    fn add_instance(
        &mut self,
        job: &mut Job<'_>,
        instance: &Instance<'_>,
        town_nodes: &mut Vec<usize>,
    ) -> Result<()> {
        let Self {
            glb,
            palette,
            names,
            assets,
            inflated,
        } = self;
        let name = names.name_of(instance);
        // To inflate is to run the instance's generator. That gives a mesh of its own, and copies
        // of shared assets, both relative to the pivot.
        let pivot =
            job.inflate_about_pivot(instance, Level::Detail(job.options.level), inflated)?;
        let mesh = glb.add_mesh(instance.generator, &inflated.mesh)?;

        // An instance that is just one copy of an asset, such as a tree, needs no parent node.
        let extras = names.extras_of(instance);
        let is_single_copy = mesh.is_none() && inflated.copies.len() == 1 && extras.is_none();
        let mut children = Vec::new();
        for copy in &inflated.copies {
            let asset = match assets.get_mut(&copy.asset) {
                Some(asset) => asset,
                None => assets.entry(copy.asset.clone()).or_insert(UsedAsset {
                    mesh: glb.add_mesh(&copy.asset, job.shared.asset(&copy.asset))?,
                    instanced_poses: Vec::new(),
                }),
            };

            if job.options.instancing {
                asset.instanced_poses.push(pivot.compose(copy.pose));
            } else if is_single_copy {
                if let Some(node) = glb.add_node(&name, asset.mesh, pivot.compose(copy.pose), &[]) {
                    town_nodes.push(node);
                }
            } else if let Some(node) = glb.add_node(&copy.asset, asset.mesh, copy.pose, &[]) {
                children.push(node);
            }
        }

        if job.options.colliders {
            job.inflate_about_pivot(instance, Level::Physics, inflated)?;
            palette.make_invisible(&mut inflated.mesh);
            if let Some(node) =
                glb.add_mesh_node(COLLIDER_NODE_NAME, &inflated.mesh, Pose::IDENTITY)?
            {
                children.push(node);
            }
        }

        if job.options.interiors && instance.is_enterable() {
            children.push(add_interior(glb, palette, job, instance)?);
        }

        town_nodes.extend(match extras {
            Some(extras) => Some(glb.add_described_node(&name, mesh, pivot, &children, &extras)),
            None => glb.add_node(&name, mesh, pivot, &children),
        });
        Ok(())
    }

    /// Adds one node for each asset whose copies were left to GPU instancing.
    fn add_instanced_assets(self) -> Result<()> {
        for (name, asset) in &self.assets {
            if let Some(mesh) = asset.mesh
                && !asset.instanced_poses.is_empty()
            {
                self.glb
                    .add_root_instances(name, mesh, &asset.instanced_poses)?;
            }
        }
        Ok(())
    }
}

/// Adds a node that has a child for each storey, and lists the rooms in its `extras`. All of it is
/// measured from the building's node.
fn add_interior(
    glb: &mut GlbWriter<'_>,
    palette: &Palette,
    job: &mut Job<'_>,
    instance: &Instance<'_>,
) -> Result<usize> {
    let origin = instance.position.into();
    let interior = Inflater::default().interior(instance, instance.position)?;
    let mut children = Vec::new();
    for storey in 0..usize::from(interior.storey_count) {
        let mesh = job.inflate_interior(instance, Level::Detail(0), storey..storey + 1, origin)?;
        children.extend(glb.add_mesh_node(&format!("Storey {storey}"), &mesh, Pose::IDENTITY)?);
    }
    if job.options.colliders {
        let mut mesh = job.inflate_interior(instance, Level::Physics, 0..usize::MAX, origin)?;
        palette.make_invisible(&mut mesh);
        children.extend(glb.add_mesh_node(COLLIDER_NODE_NAME, &mesh, Pose::IDENTITY)?);
    }
    let extras = interiors::description(&interior, |point| point);
    Ok(glb.add_described_node("Interior", None, Pose::IDENTITY, &children, &extras))
}
