//! Tests the meshes that engines want: merged, without hidden faces, unwrapped and compressed.

use crate::engines::build_asymmetric_world;
use crate::fixtures::fixture;
use crate::samples::assert_valid_gltf;
use crate::{Shell, default_world, files_in};
use glam::{Vec2, Vec3, Vec4};
use gltf::Gltf;
use rapier3d::parry::query::{Ray, RayCast};
use rapier3d::parry::shape::TriMesh;
use std::collections::BTreeSet;
use worldloom_runtime::geometry::{Bounds, Key};
use worldloom_runtime::{Inflater, Mesh, World};
use worldloom_tests::editor::Driver;
use worldloom_tests::glb::{self, MeshNode};

/// Exports a world's largest town as glTF, and returns the file's nodes.
fn export_town(shell: &Shell, world: &World, options: &str) -> Vec<MeshNode> {
    let town = &world.parts.layout.largest_town().unwrap().id;
    shell.json(&format!(
        "export world --to gltf --town {town} --out out {options}"
    ));
    glb::read(&shell.path("out/world.glb"))
}

fn all_triangles(nodes: &[MeshNode]) -> Vec<[Vec3; 3]> {
    nodes
        .iter()
        .flat_map(|node| node.triangles.clone())
        .collect()
}

fn area_m2(triangles: &[[Vec3; 3]]) -> f64 {
    let areas = triangles
        .iter()
        .map(|&[a, b, c]| (b - a).cross(c - a).length() / 2.0);
    areas.map(f64::from).sum()
}

fn solid(triangles: &[[Vec3; 3]]) -> TriMesh {
    let corners = triangles
        .as_flattened()
        .iter()
        .map(|corner| corner.to_array().into());
    let firsts = (0..triangles.len() as u32).map(|index| 3 * index);
    let indices = firsts.map(|first| [first, first + 1, first + 2]);
    TriMesh::new(corners.collect(), indices.collect()).unwrap()
}

/// Asserts that merging a town changes nothing that is seen from its streets or from the air, and
/// returns the share of its surface that is dropped.
fn share_dropped_unseen(shell: &Shell, world: &World) -> f64 {
    let built = |nodes: Vec<MeshNode>| {
        let is_built =
            |node: &&MeshNode| node.path.contains('/') && !node.path.starts_with("Countryside");
        let area = nodes
            .iter()
            .filter(is_built)
            .map(|node| area_m2(&node.triangles));
        (area.sum::<f64>(), solid(&all_triangles(&nodes)))
    };
    let (plain_m2, plain) = built(export_town(shell, world, "--lod 0"));
    let (merged_m2, merged) = built(export_town(shell, world, "--lod 0 --merge"));

    let town = world.parts.layout.largest_town().unwrap();
    let eyes = Vec::from_iter(town.streets.iter().flat_map(|street| street.points.clone()));
    let (mut hits, mut changed) = (0, 0);
    for round in 0..40_000 {
        let key = Key::new(round);
        let height_m = if round % 2 == 0 { 1.7 } else { 40.0 };
        let eye = Vec3::from(eyes[key.below(eyes.len())]) + Vec3::Y * height_m;
        let direction = Vec3::from([1, 2, 3].map(|axis| key.with(axis).unit() - 0.5)).normalize();
        let ray = Ray::new(eye.to_array().into(), direction.to_array().into());
        let [before, after] = [&plain, &merged].map(|it| it.cast_local_ray(&ray, 150.0, false));
        hits += usize::from(before.is_some());
        changed += usize::from((before.unwrap_or(0.0) - after.unwrap_or(0.0)).abs() > 0.05);
    }

    // A ray may graze an edge that has moved by rounding.
    assert!(
        hits > 15_000 && changed <= hits / 2000,
        "{changed} of {hits}"
    );
    1.0 - merged_m2 / plain_m2
}

#[test]
fn merging_drops_only_faces_that_cannot_be_seen() {
    let [modelled, boxy] = [Shell::new(), Shell::new()];
    boxy.copy_in(&fixture("eroded-world"), "world");

    let of_modelled = share_dropped_unseen(&modelled, &build_asymmetric_world(&modelled));
    // Format 1's buildings are piles of boxes.
    let of_boxy = share_dropped_unseen(&boxy, &World::open(boxy.path("world")).unwrap());

    println!("Dropped: {of_modelled} of a modelled town, and {of_boxy} of a town of boxes");
    assert!(of_modelled > 0.0 && of_boxy > 0.01);
}

#[test]
fn a_cell_has_one_or_two_materials_and_a_distant_town_is_one_mesh() {
    let shell = Shell::new();
    let world = build_asymmetric_world(&shell);
    let of_town = |nodes: &[MeshNode]| nodes.iter().filter(|it| it.path.contains("/town-")).count();

    assert!(of_town(&export_town(&shell, &world, "--lod 0 --merge")) > 1);
    let file = Gltf::open(shell.path("out/world.glb")).unwrap();
    for mesh in file
        .meshes()
        .filter(|mesh| mesh.name().unwrap().starts_with("town-"))
    {
        assert!(mesh.primitives().len() <= 2, "{:?}", mesh.name());
    }
    let layers = file
        .materials()
        .filter(|it| it.name().unwrap().starts_with("The ground's"));
    assert!(
        layers
            .filter(|layer| layer.normal_texture().is_some())
            .count()
            > 1
    );

    assert_eq!(of_town(&export_town(&shell, &world, "--lod 3 --merge")), 1);
}

#[test]
fn an_engines_folder_has_each_texture_once() {
    let shell = Shell::new();
    build_asymmetric_world(&shell);
    shell.json("export world --to unity --out out");

    let mut linked = BTreeSet::new();
    let files = files_in(&shell.path("out"));
    for (path, bytes) in files
        .iter()
        .filter(|(path, _)| path.extension() == Some("glb".as_ref()))
    {
        for image in Gltf::from_slice(bytes).unwrap().images() {
            let gltf::image::Source::Uri { uri, .. } = image.source() else {
                panic!("{} holds a picture", path.display());
            };
            let folder = shell.path("out").join(path.parent().unwrap());
            linked.insert(folder.join(uri).canonicalize().unwrap());
        }
    }
    assert!((3..10).contains(&linked.len()), "{linked:?}");
}

#[test]
fn a_town_at_its_own_origin_is_the_same_town_moved() {
    let shell = Shell::new();
    let world = build_asymmetric_world(&shell);
    let bounds = |options: &str| {
        let triangles = all_triangles(&export_town(&shell, &world, options));
        Bounds::around(triangles.concat()).unwrap()
    };

    let [in_place, moved] = ["--lod 2", "--lod 2 --own-origin"].map(bounds);

    let centre = Vec3::from(world.parts.layout.largest_town().unwrap().centre);
    assert!((in_place.min - centre).distance(moved.min) < 1.0);
    assert!(in_place.size().distance(moved.size()) < 0.01);
    shell.refuses(
        "export world --to godot --compress meshopt --out other",
        &["--compress"],
    );
}

/// Counts the triangles over the middle of each texel of a lightmap.
fn coverage(triangles: &[[Vec2; 3]], side_px: usize) -> Vec<u8> {
    let mut counts = vec![0_u8; side_px * side_px];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|uv| uv * side_px as f32);
        let [min, max] = [a.min(b).min(c), a.max(b).max(c)];
        assert!(min.min_element() >= 0.0 && max.max_element() <= side_px as f32);
        for y in min.y as usize..max.y.ceil() as usize {
            for x in min.x as usize..max.x.ceil() as usize {
                let point = Vec2::new(x as f32, y as f32) + 0.5;
                let sides =
                    [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(point - from));
                if sides.iter().all(|&side| side > 0.01) || sides.iter().all(|&side| side < -0.01) {
                    counts[y * side_px + x] += 1;
                }
            }
        }
    }
    counts
}

#[test]
fn no_two_triangles_share_a_texel_of_a_lightmap() {
    let shell = Shell::new();
    let world = build_asymmetric_world(&shell);
    export_town(&shell, &world, "--lod 1 --merge --lightmap-uvs");

    let file = Gltf::open(shell.path("out/world.glb")).unwrap();
    let (mut used, mut shared) = (0, 0);
    for mesh in file.meshes() {
        let mut corners = Vec::new();
        for primitive in mesh.primitives() {
            let reader = primitive.reader(|_| file.blob.as_deref());
            let uvs = Vec::from_iter(reader.read_tex_coords(1).unwrap().into_f32());
            let indices = reader.read_indices().unwrap().into_u32();
            corners.extend(indices.map(|index| Vec2::from(uvs[index as usize])));
        }
        let counts = coverage(corners.as_chunks().0, 2048);
        used += counts.iter().filter(|&&count| count > 0).count();
        shared += counts.iter().filter(|&&count| count > 1).count();
    }
    assert!(
        used > 1_000_000 && shared <= used / 10_000,
        "{shared} of {used}"
    );
}

/// A mesh, as the reference implementation of MikkTSpace reads it.
struct Oracle<'a> {
    mesh: &'a Mesh,
    tangents: Vec<Option<[f32; 4]>>,
}

impl Oracle<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.mesh.indices[3 * face + corner] as usize
    }
}

impl bevy_mikktspace::Geometry for Oracle<'_> {
    fn num_faces(&self) -> usize {
        self.mesh.triangle_count()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.positions[self.vertex(face, corner)]
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.normals[self.vertex(face, corner)]
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        self.mesh.uvs[self.vertex(face, corner)]
    }

    fn set_tangent(
        &mut self,
        space: Option<bevy_mikktspace::TangentSpace>,
        face: usize,
        corner: usize,
    ) {
        self.tangents[3 * face + corner] = space.map(|space| space.tangent_encoded());
    }
}

#[test]
fn tangents_are_those_of_mikktspace() {
    let world = default_world();
    let mut mesh = Mesh::default();
    for instance in world
        .instances_in([0.0; 2], world.size_m())
        .iter()
        .step_by(97)
    {
        let mut one = Mesh::default();
        Inflater::default()
            .inflate_instance(instance, 0, instance.position, &mut one)
            .unwrap();
        mesh.append(&one);
    }
    let mut oracle = Oracle {
        mesh: &mesh,
        tangents: vec![None; mesh.indices.len()],
    };
    bevy_mikktspace::generate_tangents(&mut oracle).unwrap();

    let tangents = mesh.corner_tangents().into_iter().zip(oracle.tangents);
    let mut compared = 0;
    for ((ours, theirs), &vertex) in tangents.zip(&mesh.indices) {
        let material = &world.materials()[usize::from(mesh.materials[vertex as usize])];
        // Leaves have two faces on each edge, and the result then depends on which are paired.
        if let Some(theirs) = theirs.filter(|_| !material.pattern.is_foliage()) {
            let [ours, theirs] = [ours, theirs].map(Vec4::from);
            assert!(
                ours.distance(theirs) < 0.02,
                "{}: {ours}, {theirs}",
                material.name
            );
            compared += 1;
        }
    }
    assert!(compared > 50_000);
}

#[test]
fn the_dialog_merges_and_compresses() {
    let shell = Shell::new();
    let mut editor = Driver::start("blank");

    editor.click_each(&["Export…", "glTF", "Merge", "Lightmap UVs"]);
    editor.click_each(&["Compression", "Quantised, with meshopt"]);
    editor.give_folder(&shell.path("out"));

    let text = String::from_utf8_lossy(&shell.read("out/world.glb")).into_owned();
    for word in ["The ground's", "TEXCOORD_1", "EXT_meshopt_compression"] {
        assert!(text.contains(word), "{word}");
    }
}

#[test]
#[ignore = "needs the glTF validator"]
fn the_validator_passes_merged_and_compressed_files_and_an_engines_meshes() {
    let shell = Shell::new();
    let world = build_asymmetric_world(&shell);
    let town = &world.parts.layout.largest_town().unwrap().id;
    for options in [
        "--merge --interiors --colliders --lightmap-uvs",
        "--merge --instancing --compress quantise --own-origin",
        "--merge --lod 3 --compress meshopt",
        "--compress quantise --colliders --instancing --lightmap-uvs",
    ] {
        shell.json(&format!(
            "export world --to gltf --town {town} --out out {options}"
        ));
        assert_valid_gltf(&shell.path("out/world.glb"));
    }

    shell.json(&format!(
        "export world --to unreal --town {town} --colliders --out engine"
    ));
    for file in std::fs::read_dir(shell.path("engine/meshes")).unwrap() {
        assert_valid_gltf(&file.unwrap().path());
    }
}
