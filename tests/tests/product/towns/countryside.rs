//! Tests what lies between the towns: sites, parcels, classes of road and ferries.

use super::workshop::{MIDDLE_M, Workshop};
use crate::polygons::{Shape, ShapeIndex};
use crate::worlds::{default_world, island};
use glam::Vec2;
use serde_json::json;
use std::collections::BTreeSet;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Layout, Site, flat, flattened};

fn has_a_track(layout: &Layout, site: &Site) -> bool {
    let Some(track) = layout.roads.iter().find(|road| road.from == site.id) else {
        return false;
    };
    let end_m = flat(*track.points.last().unwrap());
    let mut others = layout.ways().filter(|(id, _)| *id != track.id);
    others.any(|(_, points)| polyline::distance_to(&flattened(points), end_m) < 3.0)
}

#[test]
fn each_kind_of_site_is_placed_with_a_track_and_can_be_moved_and_removed() {
    let mut workshop = Workshop::with_town("organic", 150.0);
    let kinds = ["farmstead", "monastery", "camp", "mine", "watchtower"];
    for (index, kind) in kinds.into_iter().enumerate() {
        let at_m = MIDDLE_M + Vec2::from_angle(index as f32) * 450.0;
        workshop.edit(json!({"do": "add-site", "kind": kind, "at": at_m, "name": kind}));
        let site = workshop
            .layout()
            .sites
            .iter()
            .find(|site| site.name == kind)
            .unwrap();
        assert!(
            flat(site.position).distance(at_m) < 1.0 && !site.buildings.is_empty(),
            "{kind}"
        );
        assert!(has_a_track(workshop.layout(), site), "{kind}");
    }

    workshop.edit(json!({"do": "change-site", "site": "camp", "at": [1200, 1200]}));
    workshop.edit(json!({"do": "remove-site", "site": "mine"}));
    let place_of = |name: &str| {
        workshop
            .layout()
            .sites
            .iter()
            .find(|site| site.name == name)
            .map(|site| flat(site.position).round())
    };
    assert_eq!(
        [place_of("camp"), place_of("mine")],
        [Some(Vec2::splat(1200.0)), None]
    );
    workshop.assert_equals_a_fresh_world();
    assert!(
        workshop
            .refusal(json!({"do": "add-site", "kind": "farm", "at": [500, 500]}))
            .contains("farmstead")
    );
}

#[test]
fn sites_are_scattered_and_roads_have_classes() {
    let layout = &default_world().parts.layout;
    assert!(BTreeSet::from_iter(layout.sites.iter().map(|site| &site.kind)).len() >= 2);
    for site in &layout.sites {
        assert!(has_a_track(layout, site), "{}", site.id);
    }
    let classes = BTreeSet::from_iter(
        layout
            .roads
            .iter()
            .map(|road| (road.class.as_deref().unwrap(), road.width_m.to_bits())),
    );
    assert!(classes.len() >= 3, "{classes:?}");
}

#[test]
fn parcels_fill_level_land_and_keep_off_its_roads_and_streams() {
    let mut workshop = Workshop::plain();
    workshop.edit(json!({"do": "add-river", "points": [[1300, 2330], [2048, 2300], [2800, 2340]], "width_m": 8}));
    workshop.edit(
        json!({"do": "add-line", "generator": "Road", "points": [[1300, 1780], [2800, 1800]]}),
    );
    workshop.edit(json!({"do": "add-town", "at": MIDDLE_M, "radius_m": 200}));
    let layout = workshop.layout();
    let fields = ShapeIndex::of(
        layout
            .fields
            .iter()
            .map(|field| (Shape::of(&field.outline), ())),
    );

    let round_town =
        (0..360).map(|degrees| MIDDLE_M + Vec2::from_angle((degrees as f32).to_radians()) * 270.0);
    let counts = Vec::from_iter(round_town.map(|at_m| fields.at(at_m, 0.0).count()));
    assert!(counts.iter().all(|&count| count <= 1));
    assert!(counts.iter().sum::<usize>() > 360 * 6 / 10);

    let rivers = layout.rivers.iter().map(|river| &river.points[..]);
    for points in layout.ways().map(|(_, points)| points).chain(rivers) {
        for at_m in polyline::subdivided(&flattened(points), 4.0) {
            assert_eq!(fields.at(at_m, 1.0).count(), 0, "a field lies on {at_m}");
        }
    }
}

#[test]
fn a_road_over_narrow_water_is_a_bridge_and_over_wide_water_a_ferry() {
    for (diameter_m, is_a_ferry) in [(100.0, false), (900.0, true)] {
        let mut workshop = Workshop::with_sea(diameter_m);
        workshop.edit(json!({"do": "add-line", "generator": "Road", "class": "highway", "points": [[1300, 2048], [2800, 2048]]}));
        let layout = workshop.layout();
        assert_eq!(
            (layout.ferries.len(), layout.bridges.len()),
            (usize::from(is_a_ferry), usize::from(!is_a_ferry))
        );
        for road in &layout.roads {
            assert_eq!(road.class.as_deref(), Some("highway"));
            assert!(
                road.points
                    .iter()
                    .all(|point| point[1] > layout.sea_level_m)
            );
        }
    }
}

#[test]
fn a_community_has_as_many_towns_as_it_is_told() {
    let mut workshop = Workshop::of(island().0);
    let ids_of = |layout: &Layout, is_first: bool| {
        let towns = layout
            .towns
            .iter()
            .filter(|town| (town.community.cell() == 1) == is_first);
        BTreeSet::from_iter(towns.map(|town| town.id.clone()))
    };
    let others = ids_of(workshop.layout(), false);
    for count in [3, 0, 1] {
        workshop.edit(json!({"do": "change-community", "community": "c1", "towns": count}));
        assert_eq!(ids_of(workshop.layout(), true).len(), count);
        assert!(ids_of(workshop.layout(), false).is_superset(&others));
        assert!(workshop.generated.townless.is_empty());
    }
}
