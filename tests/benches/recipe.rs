//! The default world's instances, beside its level 0 meshes as meshoptimizer compresses them.

use worldloom_core::{Inflater, Mesh, Project};

/// As gltfpack does: 14 bits for a position, an octahedral normal and 12 bits for a UV, welded and put in the best order.
fn compressed_bytes(mesh: &Mesh) -> usize {
    let Some(bounds) = mesh.bounds() else { return 0 };
    let (step_m, span_m) = (
        bounds.size().max_element() / 16383.0,
        mesh.uvs.as_flattened().iter().fold(1.0, |most, at| at.abs().max(most)),
    );
    let quantised = |vertex: usize| {
        let [x, y, z] =
            ((glam::Vec3::from(mesh.positions[vertex]) - bounds.min) / step_m).to_array().map(|steps| steps as u16);
        let ([i, j, k], [u, v]) =
            (mesh.normals[vertex], mesh.uvs[vertex].map(|along_m| (along_m / span_m * 2047.0 + 2048.0) as u16));
        let fold = |own: f32, other: f32| {
            let [own, other] = [own, other].map(|part| part / (i.abs() + j.abs() + k.abs()));
            ((if k < 0.0 { (1.0 - other.abs()).copysign(own) } else { own }) * 127.0) as i8 as u8
        };
        [x, y, z, u16::from_le_bytes([fold(i, j), fold(j, i)]), u, v]
    };
    let vertices = Vec::from_iter((0..mesh.positions.len()).map(quantised));
    let (count, remap) = meshopt::generate_vertex_remap(&vertices, Some(&mesh.indices));
    let mut indices =
        meshopt::optimize_vertex_cache(&meshopt::remap_index_buffer(Some(&mesh.indices), count, &remap), count);
    let vertices =
        meshopt::optimize_vertex_fetch(&mut indices, &meshopt::remap_vertex_buffer(&vertices, count, &remap));
    meshopt::encode_vertex_buffer(&vertices).unwrap().len()
        + meshopt::encode_index_buffer(&indices, count).unwrap().len()
}

fn main() {
    let world = Project::preset("isles").unwrap().generate().unwrap();
    let recipe = world.files().unwrap().into_iter().find(|(name, _)| name == "instances.bin").unwrap().1.len();
    let (mut inflater, mut mesh, mut triangles, mut bytes) = (Inflater::default(), Mesh::default(), 0, 0);
    for batch in 0..world.batch_count() {
        mesh.clear();
        inflater.inflate(&world, batch, 0, &mut mesh).unwrap();
        (triangles, bytes) = (triangles + mesh.triangle_count(), bytes + compressed_bytes(&mesh));
    }
    println!("instances.bin: {recipe} bytes. {triangles} triangles, compressed: {bytes} bytes, or {}×", bytes / recipe);
}
