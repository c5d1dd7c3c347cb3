//! Weaving and inflating, beside meshoptimizer.

use crate::{median, median_ms, row, timed_ms};
use meshopt::{SimplifyOptions, VertexDataAdapter};
use rayon::prelude::*;
use worldloom_authoring::Project;
use worldloom_authoring::generate::Sources;
use worldloom_runtime::world::Category;
use worldloom_runtime::{Inflater, Instance, Mesh, World};
use worldloom_tests::silhouette::overlap;

/// As gltfpack does: 14 bits for a position, an octahedral normal and 12 bits for a UV, welded and put in the best order.
fn compressed_bytes(mesh: &Mesh) -> usize {
    let Some(bounds) = mesh.bounds() else {
        return 0;
    };
    let (step_m, span_m) = (
        bounds.size().max_element() / 16383.0,
        mesh.uvs
            .as_flattened()
            .iter()
            .fold(1.0, |most, at| at.abs().max(most)),
    );
    let quantised = |vertex: usize| {
        let [x, y, z] = ((glam::Vec3::from(mesh.positions[vertex]) - bounds.min) / step_m)
            .to_array()
            .map(|steps| steps as u16);
        let ([i, j, k], [u, v]) = (
            mesh.normals[vertex],
            mesh.uvs[vertex].map(|along_m| (along_m / span_m * 2047.0 + 2048.0) as u16),
        );
        let fold = |own: f32, other: f32| {
            let [own, other] = [own, other].map(|part| part / (i.abs() + j.abs() + k.abs()));
            ((if k < 0.0 {
                (1.0 - other.abs()).copysign(own)
            } else {
                own
            }) * 127.0) as i8 as u8
        };
        [x, y, z, u16::from_le_bytes([fold(i, j), fold(j, i)]), u, v]
    };
    let vertices = Vec::from_iter((0..mesh.positions.len()).map(quantised));
    let (count, remap) = meshopt::generate_vertex_remap(&vertices, Some(&mesh.indices));
    let mut indices = meshopt::optimize_vertex_cache(
        &meshopt::remap_index_buffer(Some(&mesh.indices), count, &remap),
        count,
    );
    let vertices = meshopt::optimize_vertex_fetch(
        &mut indices,
        &meshopt::remap_vertex_buffer(&vertices, count, &remap),
    );
    meshopt::encode_vertex_buffer(&vertices).unwrap().len()
        + meshopt::encode_index_buffer(&indices, count).unwrap().len()
}

fn recipe(world: &World) {
    let recipe = world
        .files()
        .unwrap()
        .into_iter()
        .find(|(name, _)| name == "instances.bin")
        .unwrap()
        .1
        .len();
    let compressed = |batch| {
        let mut mesh = Mesh::default();
        Inflater::default()
            .inflate(world, batch, 0, &mut mesh)
            .map(|_| compressed_bytes(&mesh))
            .unwrap()
    };
    let bytes: usize = (0..world.batch_count())
        .into_par_iter()
        .map(compressed)
        .sum();
    let measured = format!(
        "{} kB; the level 0 meshes, compressed by meshoptimizer, {} MB: {}×",
        recipe / 1000,
        bytes / 1_000_000,
        bytes / recipe
    );
    row(
        "The default world's `instances.bin`",
        measured,
        "100× smaller",
        bytes >= 100 * recipe,
    );
}

/// Returns the triangles.
fn inflate_all(buildings: &[Instance<'_>], level: u8) -> usize {
    let (mut inflater, mut mesh) = (Inflater::default(), Mesh::default());
    let one = |building: &Instance<'_>| {
        mesh.clear();
        inflater
            .inflate_instance(building, level, building.position, &mut mesh)
            .unwrap();
        std::hint::black_box(&mesh).triangle_count()
    };
    buildings.iter().map(one).sum()
}

fn inflating(buildings: &[Instance<'_>]) {
    let millions = inflate_all(buildings, 0) as f32 / 1e6;
    let on_one = millions / median_ms(5, |_| inflate_all(buildings, 0)) * 1000.0;
    let on_two = millions
        / median_ms(5, |_| {
            buildings
                .par_chunks(64)
                .map(|some| inflate_all(some, 0))
                .sum::<usize>()
        })
        * 1000.0;
    let measured = format!(
        "{on_one:.0} M triangles/s on one core; {:.2}× that on two",
        on_two / on_one
    );
    row(
        "Inflating level 0 buildings into reused buffers",
        measured,
        "20 M; 1.7×",
        on_one >= 20.0 && on_two >= 1.7 * on_one,
    );
}

fn simplifying(buildings: &[Instance<'_>]) {
    let sample = Vec::from_iter(buildings.iter().step_by(12).cloned());
    let (own_ms, mut peer_ms, mut shares) = (
        median_ms(21, |_| inflate_all(&sample, 2)),
        0.0,
        [Vec::new(), Vec::new()],
    );
    let (mut inflater, mut fine, mut coarse) =
        (Inflater::default(), Mesh::default(), Mesh::default());
    for building in &sample {
        [&mut fine, &mut coarse].into_iter().for_each(Mesh::clear);
        inflater
            .inflate_instance(building, 2, building.position, &mut coarse)
            .unwrap();
        let (ms, indices) = timed_ms(|| {
            inflater
                .inflate_instance(building, 0, building.position, &mut fine)
                .unwrap();
            let positions =
                VertexDataAdapter::new(meshopt::typed_to_bytes(&fine.positions), 12, 0).unwrap();
            meshopt::simplify(
                &fine.indices,
                &positions,
                coarse.indices.len(),
                1.0,
                SimplifyOptions::Prune | SimplifyOptions::Permissive,
                None,
            )
        });
        peer_ms += ms;
        let whole = Vec::from_iter(fine.triangles());
        fine.indices = indices;
        shares
            .iter_mut()
            .zip([&coarse, &fine])
            .for_each(|(shares, mesh)| {
                shares.push(overlap([&whole, &Vec::from_iter(mesh.triangles())]))
            });
    }
    let ([own, peer], each_us) = (
        shares.map(|shares| 100.0 * median(shares)),
        1000.0 / sample.len() as f32,
    );
    let measured = format!(
        "{:.1} µs a building, with {own:.0} % of its silhouette; inflating and simplifying {:.0} µs, with {peer:.0} %: {:.0}×",
        own_ms * each_us,
        peer_ms * each_us,
        peer_ms / own_ms
    );
    row(
        "Level 2 by rules, against meshoptimizer",
        measured,
        "30× faster",
        peer_ms >= 30.0 * own_ms,
    );
}

pub fn rows() {
    let project = Project::preset("isles").unwrap();
    let (world, library) = (
        worldloom_authoring::generate::world(&project).unwrap(),
        Sources::library(&project).unwrap(),
    );
    let nodes = library.generators();
    let ms = median_ms(9, |_| {
        nodes
            .par_iter()
            .with_max_len(1)
            .for_each(|node| _ = library.compile_levels(node, &[], &[]).unwrap())
    });
    row(
        "Weaving and compiling every generator at every level",
        format!("{ms:.0} ms for {} generators", nodes.len()),
        "Under 100 ms",
        ms < 100.0,
    );

    let is_building = |it: &Instance<'_>| {
        world.parts.batches.iter().any(|batch| {
            batch.header.category == Category::Buildings && batch.header.generator == it.generator
        })
    };
    let buildings = Vec::from_iter(
        world
            .instances_in([0.0; 2], world.size_m())
            .into_iter()
            .filter(is_building),
    );
    inflating(&buildings);
    simplifying(&buildings);
    recipe(&world);
}
