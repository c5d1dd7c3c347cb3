//! Tests what the planner puts where, and how a style changes that.

use super::walks::assert_all_walkable;
use super::*;
use crate::buildings::assert_valid;
use crate::worlds::{default_world, world_of};
use glam::Vec3Swizzles;
use std::collections::BTreeSet;
use worldloom_authoring::edit::AddStyleRow;
use worldloom_runtime::geometry::{OrientedRect, polyline};
use worldloom_runtime::weave::Attachments;
use worldloom_runtime::world::layout::{corners, flat};
use worldloom_runtime::{Mesh, Room};

/// Things that touch are shrunk by this, so that they do not count as overlapping.
const TOUCH_M: f32 = 0.02;

/// Returns about 300 of the default world's buildings, with their interiors.
fn sample() -> impl Iterator<Item = (&'static Building, Interior)> {
    let world = open_world();
    let all = Vec::from_iter(world.parts.layout.all_buildings());
    let stride = all.len() / 300;
    all.into_iter()
        .step_by(stride)
        .map(|building| (building, interior_of(world, building)))
}

fn room_at(interior: &Interior, storey: u8, at_m: Vec2) -> &Room {
    let mut rooms = interior.rooms.iter();
    let room = rooms
        .find(|room| room.storey == storey && polyline::encloses(&corners(&room.outline[0]), at_m));
    room.unwrap()
}

fn add_row(project: &mut Project, xml: &str) -> worldloom_runtime::Result<()> {
    let row = AddStyleRow {
        style: "Timbered".into(),
        xml: xml.into(),
    };
    let source = WorldSource::Shown {
        generated: None,
        is_current: true,
    };
    edit::apply(&row.into(), project, source).map(drop)
}

#[test]
fn inns_shops_and_landmarks_are_enterable_by_default_and_have_the_rooms_of_their_function() {
    let world = default_world();
    let mut seen = BTreeSet::new();
    let (mut open, mut too_steep) = (0, 0);
    for building in world.parts.layout.all_buildings() {
        let function = building.function.as_str();
        let first_room = match function {
            "inn" => "taproom",
            "shop" => "shop",
            "temple" => "nave",
            "keep" | "castle" => "hall",
            "house" | "cottage" | "barn" => {
                assert!(
                    !building.enterable && !world.instance_of(building).unwrap().is_enterable()
                );
                continue;
            }
            _ => continue,
        };
        if !building.enterable {
            too_steep += 1;
            continue;
        }
        open += 1;
        let interior = interior_of(world, building);
        assert_eq!(
            interior.rooms[interior.doors[0].to].kind, first_room,
            "{}",
            building.id
        );
        assert!(
            !interior.lights.is_empty(),
            "{building:?} {:?}",
            interior.rooms
        );
        seen.extend(
            interior
                .rooms
                .iter()
                .map(|room| format!("{function} {}", room.kind)),
        );
    }
    assert!(too_steep * 20 < open, "{too_steep} against {open}");
    for expected in [
        "inn kitchen",
        "inn bedroom",
        "shop workroom",
        "temple nave",
        "castle chamber",
    ] {
        assert!(seen.contains(expected), "{expected}");
    }
}

#[test]
fn walls_miss_the_windows_and_furniture_is_clear_of_walls_doors_and_stairs() {
    let (mut wall_count, mut piece_count) = (0, 0);
    for (building, interior) in sample() {
        for floor in &interior.floors {
            let id = format!("{} storey {}", building.id, floor.storey);
            let meets = |thing: &OrientedRect, others: &[OrientedRect]| {
                others
                    .iter()
                    .any(|other| other.grown(-TOUCH_M).overlaps(thing))
            };
            // Thicker ones are piers and chimneys, which stand where the outside puts them.
            for wall in floor
                .walls
                .iter()
                .filter(|wall| wall.size.min_element() < 0.2)
            {
                assert!(!meets(&wall.grown(2.0 * TOUCH_M), &floor.windows), "{id}");
                wall_count += 1;
            }
            let doors = interior
                .doors
                .iter()
                .filter(|door| interior.rooms[door.to].storey == floor.storey);
            for (name, place) in floor.furniture.iter().filter(|(name, _)| name != "Rug") {
                assert!(floor.covers(place.centre), "{name} in {id}");
                for others in [&floor.walls, &floor.stairs, &floor.hearths] {
                    assert!(!meets(place, others), "{name} in {id}");
                }
                assert!(
                    doors
                        .clone()
                        .all(|door| !place.grown(0.4).contains(flat(door.position))),
                    "{name} in {id}"
                );
                piece_count += 1;
            }
        }
    }
    assert!(
        wall_count > 1000 && piece_count > 5000,
        "{wall_count} {piece_count}"
    );
}

#[test]
fn each_hearth_lies_under_a_chimney() {
    let aspect = r#"<Library version="1">
        <Class name="Smoking"><Method name="Mark"><Socket name="Smoke"/></Method></Class>
        <Aspect tag="building"><Stage optional="true">
          <Before><Pointcut expression="->.Chimney"><ExtrudeMethod method="Smoking.Mark"/></Pointcut></Before>
        </Stage></Aspect>
      </Library>"#;
    let world = open_world().with_aspect(aspect).unwrap();
    let (mut houses, mut warm) = (0, 0);
    for (building, interior) in sample().filter(|(building, _)| building.function == "house") {
        let mut outside = Attachments::default();
        let instance = world.instance_of(building).unwrap();
        Inflater::default()
            .attachments(&instance, [0.0; 3], &mut outside)
            .unwrap();
        let chimneys = outside
            .sockets
            .iter()
            .filter(|socket| &*socket.name == "Smoke");
        let hearths = Vec::from_iter(interior.floors.iter().flat_map(|floor| &floor.hearths));
        for hearth in &hearths {
            let is_under = chimneys
                .clone()
                .any(|chimney| hearth.grown(0.6).contains(flat(chimney.position)));
            assert!(is_under, "{}", building.id);
        }
        houses += usize::from(chimneys.count() > 0);
        warm += usize::from(!hearths.is_empty());
    }
    assert!(houses > 50 && warm * 4 > houses * 3, "{warm} of {houses}");
}

#[test]
fn every_interior_is_a_valid_mesh_within_its_building() {
    let world = open_world();
    for (building, _) in sample() {
        let instance = world.instance_of(building).unwrap();
        let mut mesh = Mesh::default();
        Inflater::default()
            .inflate_interior(&instance, .., instance.position, &mut mesh)
            .unwrap();
        assert!(mesh.triangle_count() > 50, "{}", building.id);
        assert_valid(&mesh, world.materials(), &building.id);
        // An upper storey may jut out over the street.
        let bounds = building.bounds().unwrap().grown(1.5);
        let mut corners = mesh.triangles().flatten();
        assert!(
            corners.all(|corner| bounds.contains(corner.xz() + flat(instance.position))),
            "{}",
            building.id
        );
    }
}

#[test]
fn a_footprint_too_small_for_stairs_has_one_storey_of_rooms() {
    let mut project = empty_land("blank", 129.0);
    let outline =
        [Vec2::ZERO, Vec2::new(4.4, 0.0), Vec2::new(2.2, 4.0)].map(|corner| SITE_M + corner);
    place(
        &mut project,
        json!({"blueprint": "House", "outline": outline, "storeys": 3}),
    );
    open_everything(&mut project);
    let world = world_of(&project);
    let interior = &assert_all_walkable(&world, &[first_building(&world)])[0];
    assert_eq!(kinds_on(interior, 0).len(), 1);
    assert!(interior.rooms.len() == 1 && interior.stairs.is_empty());
}

#[test]
fn a_styles_room_plan_fixes_where_the_rooms_are() {
    for (rooms, west, east) in [
        ("taproom, kitchen, pantry", "kitchen", "pantry"),
        ("taproom, pantry, kitchen", "pantry", "kitchen"),
    ] {
        let mut project = plain_with("Inn", [14.0, 14.0], 1);
        let cells = "1111222 1111222 0000000 0000000 0000000 0000000 0000000";
        add_row(
            &mut project,
            &format!(
                r#"<RoomPlan function="inn" storeys="ground" rooms="{rooms}" cells="{cells}"/>"#
            ),
        )
        .unwrap();
        let world = world_of(&project);
        let building = first_building(&world);
        let interior = &assert_all_walkable(&world, &[building])[0];
        assert!(!interior.has_dropped_fixed_plan);

        // Left and right are as seen from the street.
        let front = Vec2::from(building.facing);
        let right = -front.perp();
        let kind_at = |offset_m: Vec2| room_at(interior, 0, SITE_M + offset_m).kind.as_str();
        assert_eq!(kind_at(front * 4.0), "taproom");
        assert_eq!(
            [-4.0, 4.0].map(|right_m| kind_at(right * right_m - front * 5.5)),
            [west, east]
        );
    }
}

#[test]
fn an_aspect_changes_one_kind_of_furniture() {
    let world = world_of(&plain_with("Inn", [12.0, 14.0], 2));
    let aspect = r#"<Library version="1">
        <Aspect tag="building" sets="RoomsFor"><Stage optional="true">
          <Delete><Pointcut expression="->.Bed"/></Delete>
        </Stage></Aspect>
      </Library>"#;
    let count = |world: &World, name: &str| {
        let sockets = interior_of(world, first_building(world)).sockets;
        sockets
            .iter()
            .filter(|socket| &*socket.name == name)
            .count()
    };
    let changed = world.with_aspect(aspect).unwrap();
    assert!(count(&world, "Bed") > 2 && count(&world, "Seat") > 4);
    assert_eq!(
        (count(&changed, "Bed"), count(&changed, "Seat")),
        (0, count(&world, "Seat"))
    );
}

#[test]
fn a_bad_row_is_refused_with_its_cause() {
    let mut project = plain_with("Inn", [12.0, 14.0], 1);
    let before = project.clone();
    for (row, words) in [
        (
            r#"<Room name="den" function="inn" area="9" furniture="Tabel"/>"#,
            "Table",
        ),
        (
            r#"<Room name="den" function="inn" area="9" furniture="Bed*0"/>"#,
            "from 1 to 200",
        ),
        (
            r#"<Room name="den" function="inn" area="9" beside="kichen"/>"#,
            "kitchen",
        ),
        (r#"<Room name="den" function="inn" area="0"/>"#, "area"),
        (
            r#"<Furniture name="Bed" size="1 1 1" method="Furniture.Bed"/>"#,
            "earlier furniture",
        ),
        (
            r#"<Furniture name="Cot" size="1 1" method="Furniture.Bed"/>"#,
            "a width, a height and a depth",
        ),
        (
            r#"<RoomPlan function="inn" rooms="taproom" cells="012"/>"#,
            "7 rows of 7 digits",
        ),
    ] {
        let error = add_row(&mut project, row).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
        assert!(project == before);
    }
}
