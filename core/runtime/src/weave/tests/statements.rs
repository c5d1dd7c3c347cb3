//! Tests of the mesh generator language: expressions, frames, loops, primitives and random choices.
//!
//! `Case::new(body, _)` builds a generator called `Thing`, whose property `Size` is 2. Most tests
//! draw boxes and compare their widths. A frame is the box that statements draw in.

use super::case::{Case, DrawLog, run_tape};
use crate::geometry::Mesh;
use crate::weave::Invocation;
use glam::Vec3;
use std::collections::BTreeSet;

#[test]
fn expressions_give_their_values() {
    for (text, value) in [
        ("1 + 2 * 3 - 4 / 2", 5.0),
        ("-7 % 3 + 1 / 0", 2.0),
        ("not Size > 3 and Size != 1 ? 4 : 5", 4.0),
        ("(2 * (1, 2, 3) + 1).z", 7.0),
        ("[(1, 0, 0), (8, 0, 0)][5].x + count([])", 8.0),
        ("pick(1.9, 10, 20, 30) + pick(9, 1, 2)", 22.0),
        ("length((3, 4, 0)) * sin(30) + clamp(9, 0, 1e0)", 3.5),
    ] {
        let case = Case::new(&format!("<Box size='({text}, 1, 1)'/>"), "");
        assert_eq!(case.widths(), [value], "{text}");
    }
}

/// Returns the widths of what `body` draws in a frame 10 m wide, 3 m high and 4 m deep.
fn widths_in_frame(body: &str) -> Vec<f32> {
    Case::new(&format!("<Frame size='(10, 3, 4)'>{body}</Frame>"), "").widths()
}

#[test]
fn stretching_parts_share_what_fixed_parts_leave() {
    let split = "<Split axis='x'>
        <Part length='2'><Box/></Part><Part><Box/></Part><Part stretch='3'><Box/></Part>
    </Split>";
    assert_eq!(widths_in_frame(split), [2.0, 2.0, 6.0]);
}

#[test]
fn fixed_parts_that_do_not_fit_shrink_together() {
    let split = "<Split axis='x'>
        <Part length='15'><Box/></Part><Part length='5'><Box/></Part>
    </Split>";
    assert_eq!(widths_in_frame(split), [7.5, 2.5]);
}

#[test]
fn loops_give_each_iteration_its_frame() {
    let repeat = "<Repeat axis='x' every='4.5'><Box/></Repeat>";
    assert_eq!(widths_in_frame(repeat), [5.0, 5.0]);

    let sides_then_inset = "<Sides><Rectangle/></Sides><Box inset='(1, 0, 0)'/>";
    assert_eq!(
        widths_in_frame(sides_then_inset),
        [10.0, 4.0, 10.0, 4.0, 8.0]
    );

    let segments = "<Segments path='[(0, 0, 0), (3, 9, 4), (3, 9, 6)]'><Box/></Segments>";
    assert_eq!(widths_in_frame(segments), [5.0, 2.0]);
}

#[test]
fn a_scope_ends_its_locals_and_restores_the_frame() {
    let body = "<Scope name='A' size='(1, 1, 1)'><Let name='Size' value='9'/></Scope>
        <Box size='(width + Size, 1, 1)'/>";
    assert_eq!(widths_in_frame(body), [12.0]);
}

#[test]
fn steps_along_a_path_are_centred_on_it() {
    let along = "<Along path='[(0, 0, 0), (10, 0, 0), (10, 0, 12)]' every='10'><Box/></Along>";

    let log: DrawLog = Case::new(along, "").run("Thing", 0).unwrap();

    let origins: Vec<Vec3> = log
        .draws
        .iter()
        .map(|draw| draw.frame.origin.into())
        .collect();
    assert_eq!(
        origins,
        [Vec3::new(6.0, 0.0, 0.0), Vec3::new(10.0, 0.0, 6.0)]
    );
}

/// Returns a mesh's volume, which is correct only if it is closed and its faces point outwards.
fn signed_volume(mesh: &Mesh) -> f32 {
    mesh.triangles()
        .map(|[a, b, c]| a.dot(b.cross(c)) / 6.0)
        .sum()
}

#[test]
fn every_solid_is_closed_faces_outwards_and_has_its_volume() {
    let concave_prism = "<Prism
        outline='[(0, 0, 0), (2, 0, 0), (2, 0, 1), (1, 0, 1), (1, 0, 2), (0, 0, 2)]'/>";
    let bent_sweep = "<Sweep path='[(0, 0, 0), (5, 0, 0), (5, 0, 4)]'
        profile='[(-1, 0, 0), (-1, 1, 0), (1, 1, 0), (1, 0, 0), (-1, 0, 0)]'/>";

    for (shape, expected_volume) in [
        ("<Box/>", 24.0),
        ("<GableRoof/>", 12.0),
        ("<GableRoof thickness='0.5'/>", 4.0),
        ("<HipRoof/>", 10.0),
        ("<Cylinder sides='4'/>", 12.0),
        ("<Cone sides='4'/>", 4.0),
        ("<Dome sides='64' rings='32'/>", 12.55),
        (concave_prism, 9.0),
        ("<Prism outline='[(0, 0, 2), (2, 0, 0), (0, 0, 0)]'/>", 6.0),
        (bent_sweep, 18.0),
    ] {
        let body = format!("<Frame move='(3, 1, 2)' size='(4, 3, 2)' turn='30'>{shape}</Frame>");
        let mesh: Mesh = Case::new(&body, "").run("Thing", 0).unwrap();

        let volume = signed_volume(&mesh);
        assert!(
            (volume - expected_volume).abs() < 0.03,
            "{shape} holds {volume}"
        );
        for (tangent, &normal) in mesh.tangents().iter().zip(&mesh.normals) {
            let cosine = Vec3::from_slice(tangent).dot(normal.into());
            assert!(cosine.abs() < 1e-3, "{shape} has a tangent off its surface");
        }
    }
}

/// Chooses 400 times between options with weights of 3 and 1, and counts the first.
fn times_first_option_is_chosen(per: &str, seed: u32) -> usize {
    let body = format!(
        "<For times='400'><Choose label='door' per='{per}'>
            <Option weight='3'><Box size='(1, 1, 1)'/></Option>
            <Option><Box size='(2, 1, 1)'/></Option>
        </Choose></For>"
    );
    let tape = Case::new(&body, "").compile("Thing", 0, &[]);

    let invocation = Invocation {
        seed,
        ..Invocation::default()
    };
    let log: DrawLog = run_tape(&tape, &invocation).unwrap();
    log.widths().iter().filter(|&&width| width == 1.0).count()
}

#[test]
fn a_choice_per_loop_follows_its_weights() {
    assert!((270..330).contains(&times_first_option_is_chosen("loop", 1)));
}

#[test]
fn a_choice_per_instance_is_the_same_throughout_and_depends_on_the_seed() {
    let counts: BTreeSet<usize> = (0..12)
        .map(|seed| times_first_option_is_chosen("instance", seed))
        .collect();
    assert_eq!(counts, [0, 400].into());
}

#[test]
fn a_drape_covers_its_outline_once_and_repeats_its_section() {
    let body = "<Drape outline='[(0, 0, 0), (8, 0, 0), (8, 0, 3), (4, 0, 3), (4, 0, 6), (0, 0, 6)]'
        section='[(0, 0.1, 0), (1, 0.5, 0), (2, 0.1, 0)]' every='2'/>";
    let mesh: Mesh = Case::new(body, "").run("Thing", 0).unwrap();

    let from_above_m2 = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).y / 2.0;
    assert!(
        mesh.triangles()
            .all(|triangle| from_above_m2(triangle) >= 0.0)
    );
    assert!((mesh.triangles().map(from_above_m2).sum::<f32>() - 36.0).abs() < 0.01);
    let ridges = mesh.triangles().flatten().filter(|corner| corner.y > 0.49);
    assert_eq!(
        BTreeSet::from_iter(ridges.map(|corner| corner.x.round() as i32)).len(),
        4
    );
}
