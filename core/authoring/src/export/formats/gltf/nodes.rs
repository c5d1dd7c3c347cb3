//! Adds a region's instances to a GLB, each as a node on its own pivot.

use super::COLLIDER_NODE_NAME;
use super::interior::add_interior;
use crate::export::glb::GlbWriter;
use crate::export::job::Job;
use crate::export::names::{InstanceNames, group_by_town};
use crate::export::palette::Palette;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use crate::export::shared_meshes::{AssetName, Inflated};
use std::collections::BTreeMap;
use worldloom_runtime::Instance;
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::Level;

pub fn add_instances(
    job: &mut Job<'_>,
    glb: &mut GlbWriter<'_>,
    region: &ExportRegion<'_>,
    palette: &Palette,
) -> Result<()> {
    let mut writer = InstanceWriter {
        glb,
        palette,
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
    writer.add_instanced_assets()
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
                    mesh: glb.add_asset(
                        &copy.asset,
                        job.shared.asset(&copy.asset),
                        &mut job.packed_assets,
                    )?,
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
