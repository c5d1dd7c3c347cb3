//! Tests polygons, walls with openings, masses, mouldings, wear, decay, sockets and lights.

use super::case::{Case, DrawLog, advice, area_of, lod, mesh_of};
use crate::geometry::Mesh;
use crate::weave::{Attachments, Collider};
use glam::Vec3;

/// An L of 10 by 8 m, whose area is 56 m².
const L_SHAPE: &str =
    "[(-5, street, 4), (5, party, 4), (5, yard, 0), (-1, yard, 0), (-1, yard, -4), (-5, yard, -4)]";

fn on_l_shape(body: &str) -> String {
    format!(r#"<Polygon outline="{L_SHAPE}"><Extrude by="3">{body}</Extrude></Polygon>"#)
}

fn assert_area(body: &str, expected_m2: f32) {
    let area_m2 = area_of(&mesh_of(body));
    assert!(
        (area_m2 - expected_m2).abs() < 0.02,
        "{body} has {area_m2} m²"
    );
}

#[test]
fn faces_are_chosen_by_kind_and_by_where_they_point() {
    let widths = |filter: &str| {
        let mut widths = Case::new(
            &on_l_shape(&format!("<Faces {filter}><Rectangle/></Faces>")),
            "",
        )
        .widths();
        widths.sort_by(f32::total_cmp);
        widths
    };
    assert_eq!(widths("kind='street'"), [10.0]);
    assert_eq!(widths("kind='party'"), [4.0]);
    assert_eq!(widths("kind='yard'"), [4.0, 4.0, 6.0, 8.0]);
    assert_eq!(widths("facing='back'"), [4.0, 6.0]);
    assert_eq!(widths("kind='yard' facing='right'"), [4.0]);
    assert_area(&on_l_shape("<Fill kind='top'/>"), 56.0);
}

#[test]
fn a_polygon_is_offset_hollowed_and_split() {
    assert_area(
        &on_l_shape("<Offset street='1'><Fill kind='top'/></Offset>"),
        66.0,
    );
    assert_area(
        &on_l_shape("<Offset by='-1'><Fill kind='top'/></Offset>"),
        24.0,
    );
    assert_area(
        &on_l_shape("<Offset by='-1' hollow='true'><Fill kind='top'/></Offset>"),
        32.0,
    );
    assert_area(&on_l_shape("<Offset by='-3'><Box/></Offset>"), 0.0);

    let halves = "<Repeat axis='x' every='5'><Crop cuts='party'><Box size='(area(), 1, 1)'/></Crop></Repeat>";
    assert_eq!(Case::new(&on_l_shape(halves), "").widths(), [36.0, 20.0]);
    let cut_walls =
        "<Crop size='(5, 3, 8)' anchor='(0, 0, 0.5)' cuts='party'><Fill kind='party'/></Crop>";
    assert_area(&on_l_shape(cut_walls), 12.0);
}

#[test]
fn a_ring_after_the_first_is_a_hole() {
    let outline = "[(0, 0, 0), (9, 0, 0), (9, 0, 9), (0, 0, 9), (0, 0, 0), (3, 0, 3), (6, 0, 3), (6, 0, 6), (3, 0, 6)]";
    assert_area(
        &format!("<Polygon outline='{outline}'><Fill kind='top'/></Polygon>"),
        72.0,
    );
    assert_area(
        &format!("<Polygon outline='{outline}'><Fill kind='wall'/></Polygon>"),
        48.0,
    );
}

#[test]
fn an_opening_cuts_the_wall_and_has_reveals() {
    let wall = |opening: &str| {
        format!(
            "<Wall size='(6, 4, 0)'><Opening move='(0, 1, 0)' size='(2, 2, 0)' reveal='0.5' {opening}</Wall>"
        )
    };
    assert_area(&wall("/>"), 24.0 - 4.0 + 8.0 * 0.5);

    // How far a ray goes through the middle, a bottom corner and a top corner of the opening.
    for (form, expected) in [
        ("square", [1.5; 3]),
        ("arched", [1.5, 1.5, 1.0]),
        ("pointed", [1.5, 1.5, 1.0]),
        ("round", [1.5, 1.0, 1.0]),
    ] {
        let mesh = mesh_of(&wall(&format!("form='{form}'><Fill/></Opening>")));
        let distances = [(0.1, 2.1), (0.9, 1.1), (0.9, 2.9)].map(|(x, y)| {
            mesh.cast_ray(Vec3::new(x, y, 1.0), Vec3::NEG_Z)
                .unwrap()
                .distance
        });
        assert_eq!(distances, expected, "{form}");
    }
}

#[test]
fn a_slot_runs_only_where_the_wall_has_room() {
    let slot = |x: f32, width: f32| {
        format!("<Slot move='({x}, 1, 0)' size='({width}, 1, 0)'><Box/></Slot>")
    };
    let slots = [
        slot(0.0, 1.0),
        slot(0.5, 1.1),
        slot(2.8, 1.2),
        slot(-2.0, 1.3),
    ]
    .concat();
    assert_eq!(
        Case::new(&format!("<Wall size='(6, 4, 0)'>{slots}</Wall>"), "").widths(),
        [1.0, 1.3, 6.0]
    );
}

#[test]
fn a_place_is_covered_by_a_mass_that_comes_later_in_the_method() {
    let body = "<Faces kind='wall' size='(4, 3, 6)'><Rectangle when='not covered()'/></Faces>
                <Mass move='(4, 0, 0)' size='(4, 3, 6.2)'/>";
    assert_eq!(Case::new(body, "").widths(), [4.0, 4.0, 6.0]);
}

#[test]
fn bands_meet_in_mitres_and_rims_follow_an_opening() {
    // A band 1 m high and 0.5 m out, round a 4 m square: its fronts, and its top and its bottom.
    assert_area(
        "<Faces kind='wall' size='(4, 1, 4)'><Band out='0.5'/></Faces>",
        20.0 + 2.0 * 9.0,
    );
    assert_area("<Rim size='(2, 2, 0)' breadth='0.5' out='0'/>", 5.0);
}

#[test]
fn a_lathe_and_a_loft_follow_their_profiles() {
    let vase = mesh_of(
        "<Lathe size='(2, 4, 2)' profile='[(0.5, 0, 0), (1, 0.25, 0), (0, 1, 0)]' sides='8'/>",
    );
    assert_eq!(vase.bounds().unwrap().max, Vec3::new(1.0, 4.0, 1.0));

    let eaves = mesh_of("<Loft size='(4, 2, 4)' sections='[(1, 0, 0.5), (0, 1, 0)]'/>");
    assert!(
        eaves.positions.contains(&[2.0, 0.5, 2.0]) && eaves.positions.contains(&[0.0, 0.0, 2.0])
    );
}

#[test]
fn wear_darkens_the_foot_of_a_wall_an_underside_and_an_inner_corner() {
    let red_at = |mesh: &Mesh, place: [f32; 3]| {
        let vertices = (0..mesh.positions.len()).filter(|&vertex| mesh.positions[vertex] == place);
        vertices
            .map(|vertex| mesh.vertex_colour(vertex)[0])
            .min()
            .unwrap()
    };
    let grimy = mesh_of("<Wear grime='1' reach='2'/><Rectangle size='(2, 2, 0)'/>");
    assert!(red_at(&grimy, [1.0, 0.0, 0.0]) < 140 && red_at(&grimy, [1.0, 2.0, 0.0]) == 255);
    assert!(red_at(&mesh_of("<Wear occlusion='1'/><Box/>"), [0.5, 0.0, 0.5]) < 140);

    let walls = mesh_of(&on_l_shape(
        "<Wear occlusion='1'/><Mass/><Fill kind='wall'/>",
    ));
    assert!(red_at(&walls, [-1.0, 0.0, 0.0]) < 220 && red_at(&walls, [-5.0, 0.0, 4.0]) == 255);
    assert!(!mesh_of("<Box/>").has_vertex_colours());
}

#[test]
fn decay_lowers_the_walls_gives_them_a_thickness_and_drops_what_hung_on_them() {
    let ruin = mesh_of(&on_l_shape(
        "<Decay amount='1' thickness='0.5'/><Fill kind='wall'/><Box at='(0.5, 1, 0.5)'/>",
    ));
    assert!(ruin.bounds().unwrap().max.y < 2.5);
    let from_inside = ruin.cast_ray(Vec3::new(0.0, 0.3, 2.0), Vec3::Z).unwrap();
    assert!((from_inside.distance - 1.5).abs() < 1e-4);
    assert!(
        ruin.cast_ray(Vec3::new(0.1, 9.0, 3.75), Vec3::NEG_Y)
            .is_some(),
        "the wall has no top"
    );
}

#[test]
fn an_opening_stays_open_when_the_wall_above_it_falls() {
    let mesh = mesh_of(
        "<Polygon size='(10, 6, 10)'><Decay amount='0.9'/><Faces facing='front'><Wall>
             <Slot size='(2, 5.5, 0)'><Opening><Fill/></Opening></Slot>
         </Wall></Faces></Polygon>",
    );
    let is_wall_at = |x: f32| mesh.cast_ray(Vec3::new(x, 0.2, 9.0), Vec3::NEG_Z).is_some();
    assert!(mesh.bounds().unwrap().max.y < 5.0);
    assert!(is_wall_at(-1.1) && is_wall_at(1.1) && !is_wall_at(0.0));
}

#[test]
fn a_sample_draws_nothing_and_gives_the_mean_colour_that_level_0_has() {
    let materials =
        r##"<Material name="Red" colour="#ff0000"/><Material name="Blue" colour="#0000ff"/>"##;
    let body = "<Sample size='(4, 2, 0)'>
                    <Rectangle material='@Red'/>
                    <Scope name='Stripe' move='(0, 0, 0.001)' size='(1, 2, 0)' material='@Blue'><Rectangle/></Scope>
                </Sample>
                <Box size='(sampled().x, 1, 1)'/><Box size='(sampled().z, 1, 1)'/>";
    let case = Case::new(
        body,
        &[materials, &lod(1, &advice("Delete", "->.Stripe", ""))].concat(),
    );
    for level in [0, 1] {
        assert_eq!(
            case.run::<DrawLog>("Thing", level).unwrap().widths(),
            [0.75, 0.25]
        );
    }
}

#[test]
fn flattened_openings_and_mouldings_keep_only_their_fronts() {
    let wall = "<Wall size='(6, 4, 0)'><Frame move='(0, 1, 0)' size='(2, 2, 0)'><Band/><Opening><Fill/></Opening></Frame></Wall>";
    assert_eq!(mesh_of(wall).triangle_count(), 8 + 8 + 10 + 2);
    assert_eq!(
        mesh_of(&format!("<Flatten/>{wall}")).triangle_count(),
        3 * 2
    );
}

#[test]
fn sockets_and_lights_are_put_out_where_their_frames_are() {
    let case = Case::new(
        "<Socket name='Hook' move='(1, 2, 3)' turn='180'/><Light move='(0, 4, 0)' colour='(1, 0, 0)' range='5'/>",
        "",
    );
    let Attachments { sockets, lights } = case.run("Thing", 0).unwrap();
    assert_eq!(
        (sockets[0].name.as_str(), sockets[0].position),
        ("Hook", [1.0, 2.0, 3.0])
    );
    assert!(sockets[0].rotation[1].abs() > 0.999);
    assert_eq!(
        (lights[0].position, lights[0].srgb, lights[0].range_m),
        ([0.0, 4.0, 0.0], [255, 0, 0], 5.0)
    );
}

#[test]
fn a_convex_solid_collides_as_a_hull_and_any_other_as_triangles() {
    let colliders = |body: &str| {
        Case::new(body, "")
            .run::<Vec<Collider>>("Thing", 0)
            .unwrap()
    };
    assert!(matches!(
        colliders("<Polygon sides='6'><Fill/></Polygon>")[..],
        [Collider::ConvexHull(_)]
    ));
    assert!(matches!(
        colliders(&on_l_shape("<Fill/>"))[..],
        [Collider::Triangles { .. }]
    ));
}

#[test]
fn a_polygon_with_too_many_corners_is_refused_by_name() {
    let error = Case::new("<Polygon sides='300'><Fill/></Polygon>", "")
        .run::<Mesh>("Thing", 0)
        .unwrap_err();
    assert!(error.to_string().contains("256 corners"), "{error}");
}
