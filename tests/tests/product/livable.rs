//! The rules that every generated world keeps, so that its towns could be lived in.

use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Buckets, OrientedRect, polyline};
use worldloom_runtime::world::layout::{Building, StreetKind, Town, flat, flattened};

pub fn footprint(building: &Building) -> OrientedRect {
    OrientedRect::from_corners(&building.footprint).unwrap()
}

/// A segment of a street or a road, or a square, which has no line.
#[derive(Clone, Copy)]
struct Paved<'a> {
    rect: OrientedRect,
    line: Option<&'a [[f32; 3]]>,
    number: usize,
}

fn paving<'a>(world: &'a World, town: &'a Town) -> Buckets<Paved<'a>> {
    let streets = town
        .streets
        .iter()
        .map(|street| (&street.points, street.width_m));
    let ways = streets.chain(
        world
            .parts
            .layout
            .roads
            .iter()
            .map(|road| (&road.points, road.width_m)),
    );
    let mut paving = Buckets::new(16.0, 2048.0);
    let mut add =
        |paved: Paved<'a>| paving.insert(paved.rect.centre, paved.rect.half_extent(), paved);
    for (number, plaza) in town.plazas.iter().enumerate() {
        add(Paved {
            rect: OrientedRect::from_corners(&plaza.outline).unwrap(),
            line: None,
            number,
        });
    }
    for ((points, width_m), number) in ways.zip(town.plazas.len()..) {
        let strips = points
            .windows(2)
            .map(|pair| OrientedRect::along(flat(pair[0]), flat(pair[1]), width_m));
        strips
            .filter(|rect| rect.centre.distance(flat(town.centre)) < 2.0 * town.radius_m + 100.0)
            .for_each(|rect| {
                add(Paved {
                    rect,
                    line: Some(points),
                    number,
                })
            });
    }
    paving
}

fn under<'a, 'b>(
    paving: &'b Buckets<Paved<'a>>,
    rect: OrientedRect,
) -> impl Iterator<Item = &'b Paved<'a>> {
    paving
        .near(rect.centre, rect.half_extent())
        .filter(move |paved| paved.rect.overlaps(&rect))
}

fn height_beside(line: &[[f32; 3]], at_m: Vec2) -> f32 {
    let nearest = |pair: &[[f32; 3]]| {
        let [from, to] = [pair[0], pair[1]].map(Vec3::from);
        from.lerp(
            to,
            polyline::nearest_on_segment(from.xz(), to.xz(), at_m).distance(from.xz())
                / from.xz().distance(to.xz()).max(1e-3),
        )
    };
    line.windows(2)
        .map(nearest)
        .min_by(|a, b| a.xz().distance(at_m).total_cmp(&b.xz().distance(at_m)))
        .unwrap()
        .y
}

fn check_buildings(world: &World, town: &Town, paving: &Buckets<Paved<'_>>) {
    let (ground, mut standing) = (&world.parts.ground, Buckets::new(16.0, 2048.0));
    for building in &town.buildings {
        assert!(
            !standing.overlaps(&footprint(building).grown(-0.03)),
            "{} overlaps another",
            building.id
        );
        standing.add(footprint(building));
    }
    for building in &town.buildings {
        let (id, plot, door, floor_m) = (
            &building.id,
            footprint(building),
            flat(building.door),
            building.door[1],
        );
        assert_eq!(
            under(paving, plot.grown(-0.05))
                .next()
                .map(|paved| (paved.number, paved.rect)),
            None,
            "{id} stands on a street"
        );
        assert!(
            door.distance(plot.front()) < 0.01
                && plot.facing.distance(building.facing.into()) < 0.01,
            "{id} has its door elsewhere"
        );
        assert!(
            (0.0..2.0).contains(&(floor_m - ground.height_at(door))),
            "{id} has a buried or a perched door"
        );
        let rivers = world
            .parts
            .layout
            .rivers
            .iter()
            .flat_map(|river| river.points.iter().zip(&river.widths_m));
        let is_in_a_river = rivers
            .into_iter()
            .any(|(&point, width_m)| flat(point).distance(door) < width_m / 2.0);
        assert!(
            ground.height_at(door) > world.water_level_m(door),
            "{id} has its door under water"
        );
        assert!(!is_in_a_river, "{id} has its door in a river");
        let sight =
            (1..60).map(|step| OrientedRect::square(door + plot.facing * step as f32 / 4.0, 0.05));
        let seen = sight
            .take_while(|spot| !standing.overlaps(spot))
            .find_map(|spot| under(paving, spot).next());
        let street = seen.unwrap_or_else(|| panic!("{id} faces no street")).line;
        assert!(
            street.is_none_or(|line| (height_beside(line, door) - floor_m).abs() <= 1.5),
            "{id} is off its street's level"
        );
    }
}

fn check_streets(town: &Town, paving: &Buckets<Paved<'_>>) {
    let (first, name) = (town.plazas.len(), &town.name);
    let mut joins = Vec::new();
    for (street, number) in town.streets.iter().zip(first..) {
        let strips = street.points.windows(2).map(|pair| {
            OrientedRect::along(flat(pair[0]), flat(pair[1]), street.width_m).grown(0.5)
        });
        joins.extend(
            strips
                .flat_map(|strip| under(paving, strip))
                .flat_map(|other| [(number, other.number), (other.number, number)]),
        );
    }
    let mut reached = std::collections::BTreeSet::from([0]);
    while let Some(&(_, next)) = joins
        .iter()
        .find(|(from, to)| reached.contains(from) && !reached.contains(to))
    {
        reached.insert(next);
        joins.retain(|(_, to)| *to != next);
    }
    assert!(
        (0..first + town.streets.len()).all(|number| reached.contains(&number)),
        "{name} falls apart"
    );
    if town.buildings.len() < 100 {
        return;
    }
    let through = town
        .streets
        .iter()
        .zip(first..)
        .filter(|(street, _)| street.kind != StreetKind::Access);
    let ends = through.flat_map(|(street, number)| {
        [street.points[0], street.points[street.points.len() - 1]].map(|end| (end, number))
    });
    let dead = ends.clone().filter(|&(end, number)| {
        under(paving, OrientedRect::square(flat(end), 0.7)).all(|paved| paved.number == number)
    });
    assert!(
        dead.count() * 10 <= ends.count() * 3,
        "{name} has too many dead ends"
    );
    let steps = town
        .streets
        .iter()
        .filter(|street| street.kind != StreetKind::Stairs)
        .flat_map(|street| street.points.windows(2));
    let steps = steps.map(|pair| {
        (
            flat(pair[0]).distance(flat(pair[1])),
            (pair[1][1] - pair[0][1]).abs(),
        )
    });
    let steep_m: f32 = steps
        .clone()
        .filter(|(run_m, rise_m)| *rise_m > run_m / 4.0)
        .map(|(run_m, _)| run_m)
        .sum();
    assert!(
        steep_m <= 0.05 * steps.map(|(run_m, _)| run_m).sum::<f32>(),
        "{name} is too steep"
    );

    let mut plots: Vec<_> = town.buildings.iter().map(footprint).collect();
    plots.sort_by(|a, b| {
        a.centre
            .distance(flat(town.centre))
            .total_cmp(&b.centre.distance(flat(town.centre)))
    });
    plots.truncate(plots.len() / 2);
    let cells = std::collections::BTreeSet::from_iter(
        plots
            .iter()
            .map(|plot| (plot.centre / 15.0).as_ivec2().to_array()),
    );
    assert!(
        plots
            .iter()
            .map(|plot| plot.size.element_product())
            .sum::<f32>()
            > 0.25 * 225.0 * cells.len() as f32,
        "{name} is sparse"
    );
}

pub fn check_town(world: &World, town: &Town) {
    let paving = paving(world, town);
    check_buildings(world, town, &paving);
    check_streets(town, &paving);
}

pub fn check(world: &World) {
    let layout = &world.parts.layout;
    assert!(layout.towns.len() >= 5 && layout.building_count() >= 500);
    let ids =
        std::collections::BTreeSet::from_iter(layout.all_buildings().map(|building| &building.id));
    assert_eq!(ids.len(), layout.building_count());
    let mut on_a_road = 0;
    for town in &layout.towns {
        check_town(world, town);
        assert_eq!(
            layout
                .towns
                .iter()
                .filter(|other| other.community == town.community && other.capital)
                .count(),
            1
        );
        assert_eq!(
            layout
                .towns
                .iter()
                .filter(|other| other.name == town.name)
                .count(),
            1
        );
        let ends = layout.roads.iter().flat_map(|road| {
            [
                (&road.from, road.points[0]),
                (&road.to, road.points[road.points.len() - 1]),
            ]
        });
        let ends: Vec<Vec2> = ends
            .filter(|(id, _)| **id == town.id)
            .map(|(_, end)| flat(end))
            .collect();
        let meets = |&end: &Vec2| {
            town.streets
                .iter()
                .any(|street| polyline::distance_to(&flattened(&street.points), end) < 1.0)
        };
        assert!(ends.iter().all(meets), "a road misses {}", town.name);
        on_a_road += usize::from(!ends.is_empty());
    }
    assert!(2 * on_a_road >= layout.towns.len());
    for point in layout.roads.iter().flat_map(|road| &road.points) {
        assert!(
            point[1] > world.water_level_m(flat(*point)),
            "a road is under water at {point:?}"
        );
    }
}
