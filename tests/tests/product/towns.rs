use crate::{empty_land, island, livable};
use glam::Vec2;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Brush, Paint, Stroke};
use worldloom_authoring::edit::{SculptMode, SculptStroke};
use worldloom_authoring::generate::{Pipeline, changed_towns};
use worldloom_runtime::geometry::{Key, polyline};
use worldloom_runtime::world::layout::{Rank, Resource, StreetKind, flat, flattened};

#[test]
fn towns_could_be_lived_in_on_any_seed() {
    for (preset, seed) in [7, 21, 22, 23, 24]
        .into_iter()
        .flat_map(|seed| [("isles", seed), ("highlands", seed)])
    {
        let mut project = Project::preset(preset).unwrap();
        (project.seed, project.terrain.samples) = (seed, 257.0);
        worldloom_authoring::generate::settle_communities(&mut project);
        livable::check(&worldloom_authoring::generate::world(&project).unwrap());
    }
}

#[test]
fn the_default_world_has_every_kind_of_place() {
    let world = worldloom_authoring::generate::world(&Project::preset("isles").unwrap()).unwrap();
    livable::check(&world);
    let (layout, towns) = (&world.parts.layout, &world.parts.layout.towns);
    assert!(
        towns.iter().filter(|town| town.capital).count() >= 4
            && towns.len() >= 12
            && layout.building_count() >= 3000
    );
    assert!(layout.largest_town().unwrap().buildings.len() >= 500);
    assert!(
        [Rank::Hamlet, Rank::Village, Rank::Town]
            .iter()
            .all(|rank| towns.iter().any(|town| town.rank == *rank))
    );
    for kind in [
        StreetKind::Main,
        StreetKind::Secondary,
        StreetKind::Link,
        StreetKind::Access,
        StreetKind::Stairs,
    ] {
        assert!(
            towns
                .iter()
                .flat_map(|town| &town.streets)
                .any(|street| street.kind == kind),
            "{kind:?}"
        );
    }
    assert!(
        [
            layout.gates.len(),
            layout.jetties.len(),
            layout.fields.len(),
            layout.borders.len()
        ]
        .iter()
        .all(|&count| count > 3)
    );
    let functions = layout
        .largest_town()
        .unwrap()
        .buildings
        .iter()
        .map(|building| &building.function);
    assert!(std::collections::BTreeSet::from_iter(functions).len() >= 4);

    let is_bridged = |at_m| {
        layout
            .bridges
            .iter()
            .any(|bridge| polyline::distance_to(&flattened(&bridge.points), at_m) < bridge.width_m)
    };
    let ways: Vec<_> = layout.ways().map(|(_, points)| flattened(points)).collect();
    let river = layout
        .rivers
        .iter()
        .flat_map(|river| polyline::subdivided(&flattened(&river.points), 2.0));
    let crossings: Vec<Vec2> = river
        .filter(|&at_m| {
            ways.iter()
                .any(|way| way[0].distance(at_m) < 2500.0 && polyline::distance_to(way, at_m) < 1.0)
        })
        .collect();
    assert!(crossings.len() > 5 && crossings.into_iter().all(is_bridged));
    let shares =
        |a: &[[f32; 3]], b: &[[f32; 3]]| a.iter().filter(|point| b.contains(point)).count() > 5;
    assert!(layout.roads.iter().any(|a| {
        layout
            .roads
            .iter()
            .any(|b| a.id != b.id && shares(&a.points, &b.points))
    }));
}

#[test]
fn streets_are_cut_level_into_a_hillside_and_the_designers_heights_stay() {
    let (mut project, mut generate) = island();
    project.terrain.samples = 513.0;
    let built = generate(&project).world;
    let bare = generate(&empty_land("isles", 513.0)).world;
    let tilt = |world: &worldloom_runtime::World| {
        let sides = built
            .parts
            .layout
            .ways()
            .flat_map(|(_, points)| points.windows(2))
            .map(|pair| {
                (
                    flat(pair[0]),
                    (flat(pair[1]) - flat(pair[0])).normalize().perp(),
                )
            });
        sides
            .map(|(at_m, across)| world.parts.ground.gradient(at_m, 2.0).dot(across).abs())
            .sum::<f32>()
    };
    assert!(
        tilt(&built) < 0.6 * tilt(&bare),
        "{} against {}",
        tilt(&built),
        tilt(&bare)
    );
}

#[test]
fn a_stroke_deep_inside_one_community_leaves_the_others_towns_identical() {
    let (project, mut generate) = island();
    let before = generate(&project);
    let layout = &before.world.parts.layout;
    for community in &project.communities {
        let (id, brush) = (
            community.id,
            Brush {
                diameter_m: 160.0,
                ..Brush::default()
            },
        );
        let mut painted = project.clone();
        let depth_m = |at_m: &Vec2| {
            layout
                .borders
                .iter()
                .flat_map(|border| &border.points)
                .map(|&point| at_m.distance(point.into()) as u32)
                .min()
        };
        let at_m = layout
            .towns
            .iter()
            .filter(|town| town.community == id)
            .map(|town| flat(town.centre))
            .max_by_key(depth_m)
            .unwrap();
        for paint in [
            Paint::Add {
                resource: Resource::Iron,
                replaces_others: true,
            },
            Paint::Territory(community.id.cell()),
        ] {
            Stroke::new(&project, brush, paint).extend(&mut painted, at_m);
        }
        let mut sculpted = project.clone();
        SculptStroke::start(
            &mut sculpted,
            before.base.clone(),
            brush,
            SculptMode::Raise,
            at_m,
        );
        for (stroke, after) in [("paint", painted), ("sculpt", sculpted)]
            .map(|(stroke, project)| (stroke, generate(&project).world))
        {
            let changed = changed_towns(layout, &after.parts.layout);
            let owner = |town: &str| {
                layout
                    .town(town)
                    .or_else(|_| after.parts.layout.town(town))
                    .unwrap()
                    .community
                    .clone()
            };
            assert!(
                !changed.is_empty() && changed.iter().all(|town| owner(&town.id) == id),
                "{stroke} in {id}: {changed:?}"
            );
        }
    }
}

#[test]
fn influence_resources_and_paint_each_extend_a_territory() {
    let mut project = Project::preset("blank").unwrap();
    project.terrain.samples = 129.0;
    let number = project.add_community(Vec2::splat(0.5)).unwrap();
    project.communities[0].growth.influence = 20.0;
    let area = |project: &Project| {
        worldloom_authoring::generate::world(&project)
            .unwrap()
            .parts
            .communities
            .cells()
            .iter()
            .filter(|&&owner| owner == number.cell())
            .count()
    };
    let painted = |paint, diameter_m, at_m| {
        let mut project = project.clone();
        Stroke::new(
            &project,
            Brush {
                diameter_m,
                ..Brush::default()
            },
            paint,
        )
        .extend(&mut project, Vec2::splat(at_m));
        area(&project)
    };
    let plain = area(&project);
    assert!(
        painted(
            Paint::Add {
                resource: Resource::Iron,
                replaces_others: true
            },
            4000.0,
            2048.0
        ) > plain * 5 / 4
    );
    assert!(painted(Paint::Territory(number.cell()), 400.0, 300.0) > plain + 1500);
    project.communities[0].growth.influence = 30.0;
    assert!(area(&project) > 2 * plain);
}

#[test]
fn a_border_comes_to_rest_on_a_ridge() {
    let (mut project, mut generator) = (empty_land("blank", 129.0), Pipeline::default());
    [0.3, 0.7]
        .into_iter()
        .for_each(|east| _ = project.add_community(Vec2::new(east, 0.5)));
    let base = generator.generate(&project, &|_| true).unwrap().base;
    let mut stroke = SculptStroke::start(
        &mut project,
        base,
        Brush {
            diameter_m: 260.0,
            ..Brush::default()
        },
        SculptMode::Flatten(Some(260.0)),
        Vec2::new(2300.0, 0.0),
    );
    stroke.extend(&mut project, Vec2::new(2300.0, 4096.0));
    let owners = generator
        .generate(&project, &|_| true)
        .unwrap()
        .world
        .parts
        .communities
        .clone();
    assert_eq!(
        [2150.0, 2450.0].map(|east_m| owners.nearest(Vec2::new(east_m / 4096.0, 0.5))),
        [1, 2]
    );
}

#[test]
fn a_new_style_or_material_keeps_every_street_and_id() {
    let (mut project, mut generate) = island();
    let before = generate(&project).world.parts.layout.clone();
    project.communities[0].growth.styles =
        vec![("Southern".into(), 75.0), ("Northern".into(), 25.0)];
    let capital = before
        .towns
        .iter()
        .position(|town| town.community.cell() == 1 && town.capital)
        .unwrap();
    let stone = Paint::Add {
        resource: Resource::Stone,
        replaces_others: true,
    };
    Stroke::new(
        &project,
        Brush {
            diameter_m: 900.0,
            ..Brush::default()
        },
        stone,
    )
    .extend(&mut project, flat(before.towns[capital].centre));
    let after = generate(&project).world.parts.layout.clone();
    for old in before.towns.iter().filter(|town| town.capital) {
        let new = after.town(&old.id).unwrap();
        assert!(
            old.streets == new.streets
                && old
                    .buildings
                    .iter()
                    .map(|it| &it.id)
                    .eq(new.buildings.iter().map(|it| &it.id))
        );
    }
    let buildings = &after.town(&before.towns[capital].id).unwrap().buildings;
    let share = |style| {
        buildings
            .iter()
            .filter(|building| building.style == style)
            .count() as f32
            / buildings.len() as f32
    };
    assert!((0.55..0.9).contains(&share("Southern")) && share("Northern") > 0.1);
    assert!(
        buildings
            .iter()
            .all(|building| building.resource == Resource::Stone)
    );
}

#[test]
fn a_town_under_two_communities_mixes_their_styles_and_a_style_prevails_over_resources() {
    let mut project = empty_land("blank", 129.0);
    [0.3, 0.7]
        .into_iter()
        .for_each(|east| _ = project.add_community(Vec2::new(east, 0.5)));
    for (paint, east_m) in [
        (Paint::Territory(1), 1648.0),
        (Paint::Territory(2), 2568.0),
        (
            Paint::Add {
                resource: Resource::Stone,
                replaces_others: true,
            },
            2048.0,
        ),
    ] {
        Stroke::new(
            &project,
            Brush {
                diameter_m: 1000.0,
                ..Brush::default()
            },
            paint,
        )
        .extend(&mut project, Vec2::new(east_m, 2048.0));
    }
    let wooden = String::from_utf8_lossy(&project.styles[1].bytes)
        .replace(r#"iron="1" stone="0.8""#, r#"iron="0" stone="0""#);
    project.styles[1].bytes = wooden.as_bytes().into();
    let id = project.found_town(Vec2::splat(2048.0), 150.0);
    let world = worldloom_authoring::generate::world(&project).unwrap();
    let kinds = world
        .parts
        .layout
        .town(&id)
        .unwrap()
        .buildings
        .iter()
        .map(|building| (&*building.style, building.resource.name()));
    assert_eq!(
        Vec::from_iter(std::collections::BTreeSet::from_iter(kinds)),
        [("Northern", "wood"), ("Timbered", "stone")]
    );
}

#[test]
fn hopeless_and_crowded_worlds_give_a_result_or_a_reason() {
    let generate = |project: &Project| Pipeline::default().generate(project, &|_| true).unwrap();
    let (mut sea, mut cliffs) = (island().0, island().0);
    (sea.terrain.sea_level_m, sea.terrain.samples) = (1000.0, 129.0);
    (
        cliffs.terrain.peak_m,
        cliffs.terrain.flattening,
        cliffs.terrain.erosion,
        cliffs.terrain.samples,
    ) = (9000.0, 1.0, 0.0, 129.0);
    for generated in [sea, cliffs].iter().map(generate) {
        assert_eq!(
            (
                generated.world.parts.layout.towns.len(),
                generated.townless.len()
            ),
            (0, 4)
        );
    }
    let mut crowded = empty_land("isles", 129.0);
    assert!(generate(&crowded).world.parts.layout.towns.is_empty());
    (0..200).for_each(|number| _ = crowded.add_community(Key::new(number).unit_pair()));
    let generated = generate(&crowded);
    let capitals = generated
        .world
        .parts
        .layout
        .towns
        .iter()
        .filter(|town| town.capital)
        .count();
    assert!(capitals > 8 && capitals + generated.townless.len() == 200);
}
