//! Trees at every level of detail, and the cover underfoot.

use crate::default_world;
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::catalogue::SpeciesKind;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{corners, flat, flattened};
use worldloom_runtime::world::plants::{Grower, specimens};
use worldloom_runtime::{Inflater, Mesh, World};

/// The height, the width and the mean colour of a mesh's leaves.
fn crown_of(mesh: &Mesh, world: &World) -> Option<(f32, f32, Vec3)> {
    let material = |vertex: usize| &world.materials()[usize::from(mesh.materials[vertex])];
    let leaves = Vec::from_iter(
        (0..mesh.positions.len()).filter(|&vertex| material(vertex).pattern.is_foliage()),
    );
    let positions = || {
        leaves
            .iter()
            .map(|&vertex| Vec3::from(mesh.positions[vertex]))
    };
    let top_m = positions().map(|position| position.y).reduce(f32::max)?;
    let reach_m = positions()
        .map(|position| position.xz().length())
        .reduce(f32::max)?;
    let colours = leaves
        .iter()
        .map(|&vertex| material(vertex).colour.unit() * f32::from(mesh.vertex_colour(vertex)[0]));
    Some((top_m, reach_m, colours.sum::<Vec3>() / leaves.len() as f32))
}

#[test]
fn every_tree_keeps_its_size_and_its_colour_from_level_to_level() {
    let world = default_world();
    let mut checked = 0;
    for plant in specimens(world) {
        let species = &world.config.catalogue.species[plant.species];
        let crown_at = |level| {
            let mut mesh = Mesh::default();
            Inflater::default()
                .inflate_instance(&plant.instance(world, 0), level, [0.0; 3], &mut mesh)
                .unwrap();
            crown_of(&mesh, world)
        };
        let Some((top_m, reach_m, colour)) =
            crown_at(0).filter(|_| species.kind == SpeciesKind::Tree)
        else {
            continue;
        };
        for level in 1..world.level_count() {
            let (coarse_top_m, coarse_reach_m, coarse_colour) = crown_at(level).unwrap();
            let name = format!("{} at level {level}", species.name);
            // A card's corners are holes, and larger cards have larger corners.
            assert!(
                (0.9..1.3).contains(&(coarse_top_m / top_m)),
                "{name}: {coarse_top_m} against {top_m}"
            );
            assert!(
                (0.75..1.7).contains(&(coarse_reach_m / reach_m)),
                "{name}: {coarse_reach_m} against {reach_m}"
            );
            assert!(
                (coarse_colour - colour).abs().max_element() < 20.0,
                "{name}: {coarse_colour} against {colour}"
            );
        }
        checked += 1;
    }
    assert!(checked > 100);
}

#[test]
fn cover_keeps_off_roads_and_crops_stand_only_in_their_fields() {
    let world = default_world();
    let layout = &world.parts.layout;
    let species = &world.config.catalogue.species;
    let grower = Grower::new(world);

    let mut wild = 0;
    for road in layout.roads.iter().take(12) {
        let line = flattened(&road.points);
        for plant in grower.grow_cover(flat(road.points[road.points.len() / 2]) - 8.0, 16.0) {
            assert_eq!(species[plant.species].kind, SpeciesKind::Cover);
            assert!(polyline::distance_to(&line, plant.position.xz()) > road.width_m / 2.0);
            wild += 1;
        }
    }
    assert!(wild > 500, "{wild}");

    let field = layout
        .fields
        .iter()
        .find(|field| field.crop == "wheat")
        .unwrap();
    let grown = grower.grow_cover(Vec2::from(field.outline[0]) - 16.0, 32.0);
    let corn = Vec::from_iter(
        grown
            .iter()
            .filter(|plant| species[plant.species].name == "corn"),
    );
    assert!(corn.len() > 100);
    for plant in corn {
        let mut fields = layout.fields.iter();
        let sown =
            fields.find(|field| polyline::encloses(&corners(&field.outline), plant.position.xz()));
        assert!(["wheat", "barley", "millet"].contains(&sown.unwrap().crop.as_str()));
    }
}

#[test]
fn waterside_cover_keeps_to_the_banks() {
    const BANK_M: f32 = 6.0;
    let world = default_world();
    let species = &world.config.catalogue.species;
    let rivers = &world.parts.layout.rivers;
    let grower = Grower::new(world);
    let is_on_a_bank = |at_m: Vec2| {
        let is_by_lake = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .iter()
            .any(|&way| world.water_level_m(at_m + way * BANK_M) > world.sea_level_m());
        is_by_lake
            || rivers.iter().any(|river| {
                let half_width_m = river.widths_m.iter().copied().fold(0.0, f32::max) / 2.0;
                polyline::distance_to(&flattened(&river.points), at_m) < half_width_m + BANK_M
            })
    };

    let mut found = 0;
    for river in rivers
        .iter()
        .filter(|river| river.in_lakes.is_empty())
        .take(6)
    {
        for plant in grower.grow_cover(flat(river.points[river.points.len() / 2]) - 24.0, 48.0) {
            if species[plant.species].is_waterside {
                assert!(is_on_a_bank(plant.position.xz()), "{}", plant.position);
                found += 1;
            }
        }
    }
    assert!(found > 100, "{found}");
}
