//! Exports the world, or each tile of it, as one Wavefront OBJ file, with a named object for each
//! building.

use crate::export::estimate::{Estimate, Estimator, ground_bytes};
use crate::export::exporter::Exporter;
use crate::export::job::{ExportRequest, Exported, Job, Levels};
use crate::export::land::NamedMesh;
use crate::export::mtl_writer::Dialect;
use crate::export::names::{InstanceNames, TownGroup, group_by_town};
use crate::export::obj_writer::ObjWriter;
use crate::export::options::SupportedOptions;
use crate::export::palette::Palette;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use crate::export::shared_meshes::{Inflated, SharedMeshes};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::Category;
use worldloom_runtime::world::has_vertex_colours;

/// The measured sizes of the text for a vertex and for a triangle.
const BYTES_PER_VERTEX: f64 = 88.0;
const BYTES_PER_COLOUR: f64 = 18.0;
const BYTES_PER_TRIANGLE: f64 = 66.0;

pub const EXPORTER: Exporter = Exporter {
    name: "obj",
    title: "OBJ",
    description: "world.obj, with its materials and their textures.",
    command_line_help: Some("world.obj, with its materials"),
    supports: SupportedOptions {
        level: true,
        town: true,
        tiles: true,
        interiors: true,
        own_origin: true,
        ..SupportedOptions::NONE
    },
    estimate_region,
    write,
};

fn estimate_region(estimator: &mut Estimator<'_>, region: &ExportRegion<'_>) -> Result<Estimate> {
    let level = Level::Detail(estimator.options.level);
    let mut instances = estimator.instance_bytes(region, level, instance_bytes)?;
    if estimator.options.interiors {
        instances += estimator.interior_bytes(region, instance_bytes)?;
    }
    Ok(Estimate::without_glb(instances + ground_bytes(region)))
}

/// Estimates the size of an instance's generated ("inflated") geometry. OBJ has no instancing, so
/// each copy of a shared mesh counts in full.
fn instance_bytes(inflated: &Inflated, shared: &SharedMeshes) -> f64 {
    let copies = inflated
        .copies
        .iter()
        .map(|copy| mesh_bytes(shared.asset(&copy.asset)));
    mesh_bytes(&inflated.mesh) + copies.sum::<f64>()
}

fn mesh_bytes(mesh: &Mesh) -> f64 {
    mesh.positions.len() as f64 * BYTES_PER_VERTEX
        + mesh.colours.len() as f64 * BYTES_PER_COLOUR
        + mesh.triangle_count() as f64 * BYTES_PER_TRIANGLE
}

fn write(request: &ExportRequest<'_>) -> Result<Exported> {
    let mut job = Job::start(request, Levels::Chosen)?;
    for region in &request.regions {
        write_region(&mut job, region)?;
    }
    job.finish()
}

fn write_region(job: &mut Job<'_>, region: &ExportRegion<'_>) -> Result<()> {
    let mut palette = Palette::new(region.world.materials(), region.world);
    palette.paint_ground(region);
    let world_pose = Pose::at(-region.origin);
    let file_name = format!("world{}", region.file_suffix());
    let mut obj = ObjWriter::new(
        &mut job.staging,
        "",
        &file_name,
        &palette.materials,
        has_vertex_colours(region.world),
    )?;

    let ground = NamedMesh {
        name: "Ground",
        mesh: job.ground(region, &palette),
    };
    let [sea, inland_water] = job.water(region, &palette);
    for NamedMesh { name, mesh } in [ground, sea, inland_water] {
        if !mesh.indices.is_empty() {
            obj.start_object(name)?;
            obj.add_mesh(&mesh, world_pose)?;
        }
    }

    let names = InstanceNames::new(region.world);
    let instances = region.instances();
    for group in group_by_town(region.world, &instances) {
        write_group(job, &mut obj, &group, &names, world_pose)?;
    }
    job.warnings
        .extend(obj.finish(&mut job.staging, Dialect::Blender)?);
    Ok(())
}

/// Writes the instances (buildings, streets, trees and so on) of one group, such as a town.
fn write_group(
    job: &mut Job<'_>,
    obj: &mut ObjWriter<'_>,
    group: &TownGroup<'_>,
    names: &InstanceNames<'_>,
    world_pose: Pose,
) -> Result<()> {
    let level = Level::Detail(job.options.level);
    let mut inflated = Inflated::default();
    let mut current_object = String::new();

    for instance in &group.instances {
        let pivot = world_pose.compose(job.inflate_about_pivot(instance, level, &mut inflated)?);

        // Only buildings get an object each. An object for each tree would take minutes to import.
        let object = if instance.category() == Category::Buildings {
            format!("{} {}", group.name, names.name_of(instance))
        } else {
            format!("{} {}", group.name, instance.generator)
        };
        if object != current_object && !inflated.is_empty() {
            obj.start_object(&object)?;
            current_object = object;
        }

        obj.add_mesh(&inflated.mesh, pivot)?;
        for copy in &inflated.copies {
            obj.add_mesh(job.shared.asset(&copy.asset), pivot.compose(copy.pose))?;
        }
        if job.options.interiors && instance.is_enterable() {
            let mesh =
                job.inflate_interior(instance, level, 0..usize::MAX, instance.position.into())?;
            obj.start_object(&format!("{current_object} interior"))?;
            obj.add_mesh(&mesh, pivot)?;
            current_object.clear();
        }
    }
    Ok(())
}
