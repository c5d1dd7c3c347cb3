//! Tests of a mesh generator's outputs (triangles, GPU instances and colliders), and of drawing on
//! terrain. `Case::new` wraps its XML in a generator named `Thing`, and the type that `run` returns
//! picks the sink that collects the output.

use super::case::{Case, mesh_of, run_tape};
use crate::geometry::{Bounds, Grid, HeightField, Mesh};
use crate::weave::{Collider, GroundSampler, Invocation, PrimitiveList, Value};
use glam::{Vec2, Vec3};

/// Expands instanced primitives into triangles, dropping any that the transform flattens.
fn expand_instances(list: &PrimitiveList) -> Vec<[Vec3; 3]> {
    let mut triangles = Vec::new();
    for instance in &list.instances {
        for corners in instance.unit_mesh().triangles() {
            let [a, b, c] = corners.map(|corner| instance.mesh_from_unit.transform_point3(corner));
            if (b - a).cross(c - a).length() > 1e-5 {
                triangles.push([a, b, c]);
            }
        }
    }
    triangles
}

#[test]
fn expanding_primitive_instances_gives_the_triangle_sinks_mesh() {
    let body = "<Call method='Stall.BuildMesh'/>
        <GableRoof size='(8, 4, 6)' thickness='0.3'/>
        <HipRoof size='(9, 2, 4)'/>
        <Call method='Well.BuildMesh'/>";
    let case = Case::new(body, "");
    let mesh: Mesh = case.run("Thing", 0).unwrap();
    let list: PrimitiveList = case.run("Thing", 0).unwrap();

    let expanded = expand_instances(&list);

    assert_eq!(
        expanded.len() + list.uninstanced.triangle_count(),
        mesh.triangle_count()
    );
    // They come in the same order, with the uninstanced ones among them.
    let mut direct = mesh.triangles();
    for expanded in expanded {
        let is_same = |triangle: [Vec3; 3]| {
            triangle
                .iter()
                .zip(expanded)
                .all(|(a, b)| a.distance(b) < 1e-3)
        };
        assert!(direct.any(is_same), "{expanded:?}");
    }
}

#[test]
fn colliders_are_the_simplest_shapes_that_fit() {
    let case = Case::new(
        "<Box size='(4, 2, 6)' omit='top'/><GableRoof/><Rectangle/>",
        "",
    );

    let colliders: Vec<Collider> = case.run("Thing", 0).unwrap();

    let [cuboid, roof, rectangle] = &colliders[..] else {
        panic!("expected three colliders: {colliders:?}");
    };
    let expected_cuboid = Collider::Cuboid {
        centre: [0.0, 1.0, 0.0],
        rotation: [0.0, 0.0, 0.0, 1.0],
        half_size: [2.0, 1.0, 3.0],
    };
    assert_eq!(*cuboid, expected_cuboid);
    assert!(matches!(roof, Collider::ConvexHull(points) if points.len() == 6));
    assert!(matches!(rectangle, Collider::Triangles { indices, .. } if indices.len() == 2));
}

#[test]
fn a_wall_follows_the_ground_between_its_points() {
    let hill = HeightField {
        heights_m: Grid::from_fn(5, 2, |x, _| [0.0, 4.0, 8.0, 4.0, 0.0][x]),
        size_m: Vec2::splat(40.0),
    };
    let tape = Case::new("", "").compile("LampWall", 1, &["PolyLine"]);
    let over_the_hill = Invocation {
        values: &[Value::Points(vec![Vec3::ZERO, Vec3::X * 40.0])],
        ground: Some(GroundSampler {
            field: &hill,
            origin: Vec3::ZERO,
            read: &Default::default(),
        }),
        ..Invocation::default()
    };

    let mesh: Mesh = run_tape(&tape, &over_the_hill).unwrap();

    let above_ground = mesh
        .positions
        .iter()
        .map(|&[x, y, z]| Vec3::Y * (y - hill.height_at(Vec2::new(x, z))));
    let Bounds { min, max } = Bounds::around(above_ground).unwrap();
    assert!((-0.8..-0.4).contains(&min.y), "its footing is at {min}");
    assert!((4.5..4.8).contains(&max.y), "its top is at {max}");
}

#[test]
fn the_courses_on_a_coursed_cap_are_level() {
    let mesh = mesh_of(
        "<Sweep path='[(0, 0, 1), (0, 0, -1)]' caps='true' coursed='true'
                profile='[(-3, 0, 0), (-3, 4, 0), (3, 4, 0), (3, 0, 0), (1, 3, 0), (-2, 2, 0)]'/>",
    );
    let on_caps = Vec::from_iter(
        (0..mesh.positions.len()).filter(|&vertex| mesh.normals[vertex][2].abs() > 0.99),
    );
    assert_eq!(on_caps.len(), 24);
    for vertex in on_caps {
        let [x, y, _] = mesh.positions[vertex];
        assert_eq!(mesh.uvs[vertex], [x, y]);
    }
}
