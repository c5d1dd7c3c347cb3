use glam::Vec2;
use worldloom_core::geometry::{OrientedRect, polyline};
use worldloom_core::project::{Brush, Paint, Stroke};
use worldloom_core::world::layout::{Building, Resource, Town, flat};
use worldloom_core::{Inflater, Mesh, Project, World};

fn footprint(building: &Building) -> OrientedRect {
    let [a, b, c] = [0, 1, 2].map(|corner| Vec2::from(building.footprint[corner]));
    OrientedRect {
        centre: (a + c) / 2.0,
        facing: building.facing.into(),
        size: Vec2::new(a.distance(b), b.distance(c)),
    }
}

fn check_town(world: &World, town: &Town) {
    let ground = &world.parts.ground;
    assert!(ground.gradient(flat(town.centre), 30.0).length() < 0.25, "{} is on a slope", town.name);
    let streets: Vec<(Vec<Vec2>, f32)> = town
        .streets
        .iter()
        .map(|street| (street.points.iter().copied().map(flat).collect(), street.width_m / 2.0))
        .collect();
    let square: Vec<Vec2> = town.plazas[0].outline.iter().cycle().take(5).map(|&corner| corner.into()).collect();
    let to_street = |at: Vec2| {
        streets.iter().map(|(line, half_m)| polyline::distance_to(line, at) - half_m).fold(f32::MAX, f32::min)
    };
    for (index, building) in town.buildings.iter().enumerate() {
        let (door, plot) = (flat(building.door), footprint(building));
        let outside = door + plot.facing * 1.5;
        assert!(
            to_street(outside).min(polyline::distance_to(&square, outside)) < 2.5,
            "{} faces no street",
            building.id
        );
        assert!(
            (0.0..1.5).contains(&(building.door[1] - ground.height_at(outside))),
            "{} is off its street",
            building.id
        );
        assert!(
            plot.corners()
                .iter()
                .all(|&corner| ground.height_at(corner) > world.sea_level_m() && to_street(corner) > 0.0),
            "{}",
            building.id
        );
        assert!(
            town.buildings[..index].iter().all(|other| other.id != building.id && !footprint(other).overlaps(&plot)),
            "{}",
            building.id
        );
    }
}

#[test]
fn towns_stand_on_flat_ground_with_every_door_to_a_street() {
    for (preset, seed) in [("isles", 7), ("isles", 21), ("isles", 22), ("highlands", 3), ("highlands", 23)] {
        let mut project = Project::preset(preset).unwrap();
        (project.seed, project.terrain.samples) = (seed, 257.0);
        project.settle_communities();
        let world = project.generate().unwrap();
        let towns = &world.parts.layout.towns;
        assert!(towns.len() > project.communities.len(), "{preset} {seed} has {} towns", towns.len());
        for id in project.communities.iter().map(|community| community.nation.id()) {
            assert_eq!(
                towns.iter().filter(|town| town.community == id && town.capital).count(),
                1,
                "{preset} {seed} {id}"
            );
        }
        towns.iter().for_each(|town| check_town(&world, town));
    }
}

#[test]
fn influence_resources_and_paint_each_extend_a_territory() {
    let mut project = Project::preset("blank").unwrap();
    project.terrain.samples = 129.0;
    let number = project.add_community(Vec2::splat(0.5)).unwrap();
    project.communities[0].influence = 20.0;
    let area = |project: &Project| {
        project.generate().unwrap().parts.communities.cells().iter().filter(|&&owner| owner == number).count()
    };
    let painted = |paint, diameter_m, at_m| {
        let mut project = project.clone();
        Stroke::new(&project, Brush { diameter_m, ..Brush::default() }, paint).extend(&mut project, Vec2::splat(at_m));
        area(&project)
    };
    let plain = area(&project);
    assert!(painted(Paint::Add { resource: Resource::Iron, replaces_others: true }, 4000.0, 2048.0) > plain * 5 / 4);
    assert!(painted(Paint::Territory(number), 400.0, 300.0) > plain + 1500);
    project.communities[0].influence = 30.0;
    assert!(area(&project) > 2 * plain);
}

#[test]
fn a_new_style_keeps_every_street_and_id() {
    let mut project = Project::preset("isles").unwrap();
    let plans = |project: &Project| {
        let towns = project.generate().unwrap().parts.layout.towns.clone();
        towns
            .into_iter()
            .map(|town| (town.id, town.streets, town.buildings.into_iter().map(|it| it.id).collect::<Vec<_>>()))
            .collect::<Vec<_>>()
    };
    let before = plans(&project);
    project.communities[0].style = "Southern".into();
    assert!(plans(&project) == before);
}

#[test]
fn a_drowned_world_has_no_towns_and_says_why() {
    let mut project = Project::preset("isles").unwrap();
    (project.terrain.sea_level_m, project.terrain.samples) = (1000.0, 129.0);
    let generated = worldloom_core::generate::Generator::default().generate(&project, &|_| true).unwrap();
    assert_eq!((generated.world.batch_count(), generated.townless.len()), (0, 4));
}

#[test]
fn no_triangle_of_the_default_world_is_degenerate_or_faces_against_its_normal() {
    let world = Project::preset("isles").unwrap().generate().unwrap();
    let (mut inflater, mut mesh) = (Inflater::default(), Mesh::default());
    for (batch, level) in (0..world.batch_count()).flat_map(|batch| (0..3).map(move |level| (batch, level))) {
        mesh.clear();
        inflater.inflate(&world, batch, level, &mut mesh).unwrap();
        for ([a, b, c], corners) in mesh.triangles().zip(mesh.indices.chunks(3)) {
            let agreement = (b - a).cross(c - a).dot(mesh.normals[corners[0] as usize].into());
            assert!(agreement > 0.0, "{} at level {level}", world.parts.batches[batch].header.generator);
        }
    }
}
