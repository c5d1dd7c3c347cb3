//! Builds every footprint of three real towns, in each style.

use crate::buildings::{assert_valid, built_in};
use crate::samples::shared;
use glam::{Vec2, Vec3};
use serde_json::{Value, json};
use std::fs;
use worldloom_authoring::edit::{self, Edit, WorldSource};
use worldloom_authoring::{Project, generate};
use worldloom_runtime::geometry::polygon::{Corner, Polygon};
use worldloom_runtime::world::Category;
use worldloom_runtime::world::layout::Building;
use worldloom_runtime::{Inflater, Mesh};

/// Where each town's origin is put in the blank world.
const ORIGINS_M: [Vec2; 3] = [
    Vec2::new(1200.0, 1400.0),
    Vec2::new(2800.0, 1400.0),
    Vec2::new(2000.0, 2600.0),
];

pub fn footprints() -> Vec<Vec<Vec2>> {
    let read = |name: &str| -> Value {
        serde_json::from_slice(&fs::read(shared(&format!("samples/{name}"))).unwrap()).unwrap()
    };
    let list = |value: &Value| value.as_array().unwrap().clone();
    let mut towns = Vec::new();
    for town in list(&read("towns/old-towns.json")["towns"]) {
        towns.push(Vec::from_iter(
            list(&town["buildings"])
                .iter()
                .map(|building| building["footprint"].clone()),
        ));
    }
    let features = list(&read("towns/watabou_trunwick.json")["features"]);
    let buildings = features
        .iter()
        .find(|feature| feature["id"] == "buildings")
        .unwrap();
    towns.push(
        list(&buildings["coordinates"])
            .iter()
            .map(|rings| rings[0].clone())
            .collect(),
    );

    let mut footprints = Vec::new();
    for (town, origin_m) in towns.into_iter().zip(ORIGINS_M) {
        for ring in town {
            let corners: Vec<Vec2> = serde_json::from_value(ring).unwrap();
            footprints.push(
                corners
                    .into_iter()
                    .map(|corner| corner + origin_m)
                    .collect(),
            );
        }
    }
    footprints
}

fn project_with(footprints: &[Vec<Vec2>]) -> Project {
    let mut project = built_in();
    for outline in footprints {
        let edit: Edit = serde_json::from_value(
            json!({"do": "add-building", "blueprint": "House", "outline": outline}),
        )
        .unwrap();
        edit::apply(
            &edit,
            &mut project,
            WorldSource::Shown {
                generated: None,
                is_current: true,
            },
        )
        .unwrap();
    }
    project
}

/// Returns the normal of what rain would fall on, at points all over a footprint.
fn roof_normals(building: &Building, mesh: &Mesh) -> Vec<Vec3> {
    let floor = Vec3::from(building.door);
    let corners = building.footprint.iter().map(|&[x, z]| Corner {
        at: Vec2::new(x - floor.x, z - floor.z),
        label: (),
    });
    let footprint = Polygon::oriented(vec![corners.collect()]);
    let inside = |depth_m: f32| footprint.offset(|()| -depth_m);

    let mut normals = Vec::new();
    for edge in [0.12, 0.9, 2.3, 4.1]
        .map(inside)
        .iter()
        .flat_map(Polygon::edges)
    {
        for at in [edge.from.lerp(edge.to, 0.07), edge.from.lerp(edge.to, 0.46)] {
            let roof_over = |at: Vec2| {
                let hit = mesh.cast_ray(Vec3::new(at.x, 60.0, at.y), Vec3::NEG_Y);
                hit.filter(|hit| 60.0 - hit.distance > 7.5)
            };
            // A ray can slip through the seam between two slopes, so it has a second try.
            let roof = roof_over(at).or_else(|| roof_over(at + Vec2::new(0.007, 0.004)));
            let roof = roof.unwrap_or_else(|| {
                panic!("{} {} has no roof over {at}", building.style, building.id)
            });
            normals.push(mesh.normals[roof.vertex].into());
        }
    }
    normals
}

#[test]
#[ignore = "needs the samples"]
fn every_real_footprint_gets_a_sound_roof_in_every_style() {
    let footprints = footprints();
    let mut project = project_with(&footprints);
    let mut inflater = Inflater::default();

    for style in project.read_styles().unwrap() {
        for piece in &mut project.overrides.pieces {
            piece.style = Some(style.name.clone());
        }
        let world = generate::world(&project).unwrap();
        let buildings = &world.parts.layout.buildings;
        assert_eq!(buildings.len(), footprints.len());

        let mut instances = world.instances_in([0.0; 2], [4000.0; 2]);
        instances.retain(|instance| instance.category() == Category::Buildings);
        let mut flat = 0;
        for building in buildings {
            let centre = building.bounds().unwrap().centre;
            let distance = |[x, _, z]: [f32; 3]| centre.distance(Vec2::new(x, z));
            let instance = instances
                .iter()
                .min_by(|a, b| distance(a.position).total_cmp(&distance(b.position)))
                .unwrap();
            for level in 0..4 {
                let mut mesh = Mesh::default();
                inflater
                    .inflate_instance(instance, level, building.door, &mut mesh)
                    .unwrap();
                assert_valid(&mesh, world.materials(), &building.id);
                let normals = roof_normals(building, &mesh);
                flat += usize::from(level == 3 && normals.iter().all(|normal| normal.y > 0.9999));
            }
        }

        println!(
            "{}: {flat} of {} roofs are flat",
            style.name,
            buildings.len()
        );
        // The desert's roofs are flat by design.
        assert!(
            style.name == "Desert" || flat * 50 <= buildings.len(),
            "{}: {flat}",
            style.name
        );
    }
}
