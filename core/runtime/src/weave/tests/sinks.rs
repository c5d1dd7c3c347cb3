use super::*;
use crate::geometry::{Bounds, Grid, HeightField};
use glam::{Vec2, Vec3};

#[test]
fn expanding_primitive_instances_gives_the_triangle_sinks_mesh() {
    let body = "<Call method='House.BuildMesh'/><Call method='Roofs.Horned' size='(8, 4, 6)'/><HipRoof size='(9, 2, \
        4)'/><Call method='Well.BuildMesh'/>";
    let case = Case::new(body, "");
    let (mesh, list): (Mesh, PrimitiveList) =
        (case.run("Thing", 0).unwrap(), case.run("Thing", 0).unwrap());
    let expand = |instance: &PrimitiveInstance| {
        instance
            .unit_mesh()
            .triangles()
            .map(|corners| corners.map(|corner| instance.mesh_from_unit.transform_point3(corner)))
            .collect::<Vec<_>>()
    };
    let expanded: Vec<[Vec3; 3]> = list
        .instances
        .iter()
        .flat_map(expand)
        .filter(|[a, b, c]| (*b - *a).cross(*c - *a).length() > 1e-5)
        .collect();
    assert_eq!(expanded.len(), mesh.triangle_count());
    assert!(mesh.triangles().zip(expanded).all(|(direct, expanded)| {
        direct
            .iter()
            .zip(expanded)
            .all(|(a, b)| a.distance(b) < 1e-3)
    }));
}

#[test]
fn colliders_are_the_simplest_shapes_that_fit() {
    let case = Case::new(
        "<Box size='(4, 2, 6)' omit='top'/><GableRoof/><Rectangle/>",
        "",
    );
    let colliders: Vec<Collider> = case.run("Thing", 0).unwrap();
    assert_eq!(
        colliders[0],
        Collider::Cuboid {
            centre: [0.0, 1.0, 0.0],
            rotation: [0.0, 0.0, 0.0, 1.0],
            half_size: [2.0, 1.0, 3.0]
        }
    );
    assert!(
        matches!(&colliders[1..], [Collider::ConvexHull(points), Collider::Triangles { indices, .. }] if points.len() == 6 && indices.len() == 2)
    );
}

#[test]
fn a_wall_follows_the_ground_between_its_points() {
    let field = HeightField {
        heights_m: Grid::from_fn(5, 2, |x, _| [0.0, 4.0, 8.0, 4.0, 0.0][x]),
        size_m: Vec2::splat(40.0),
    };
    let tape = Case::new("", "")
        .weave("LampWall", 1)
        .unwrap()
        .compile(&["PolyLine"])
        .unwrap();
    let values = [Value::Points(vec![Vec3::ZERO, Vec3::X * 40.0])];
    let mesh: Mesh = inflate(
        &tape,
        &Instance {
            values: &values,
            ground: Some(Ground {
                field: &field,
                origin: Vec3::ZERO,
            }),
            ..Instance::default()
        },
    )
    .unwrap();
    let above_ground = mesh
        .positions
        .iter()
        .map(|&[x, y, z]| Vec3::Y * (y - field.height_at(Vec2::new(x, z))));
    let Bounds { min, max } = Bounds::around(above_ground).unwrap();
    assert!(
        (-0.8..-0.4).contains(&min.y) && (4.5..4.8).contains(&max.y),
        "{min} {max}"
    );
}
