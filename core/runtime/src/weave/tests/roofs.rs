//! Tests roofs: their forms, party walls, and seeded random outlines.

use super::case::{Case, area_of, mesh_of, run_tape};
use crate::geometry::polygon::{Corner, Polygon};
use crate::geometry::{Key, Mesh};
use crate::weave::{Invocation, Value};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

const RANDOM_OUTLINE_COUNT: u64 = 1500;

fn height_over(mesh: &Mesh, x: f32, z: f32) -> Option<f32> {
    mesh.cast_ray(Vec3::new(x, 500.0, z), Vec3::NEG_Y)
        .map(|hit| 500.0 - hit.distance)
}

#[test]
fn each_form_has_its_own_heights_over_a_rectangle() {
    // Over the middle, 1 m in from an end, and 1 m in from the front.
    let cases = [
        ("gable", [3.2, 3.2, 1.2]),
        ("hip", [3.2, 1.2, 1.2]),
        ("mansard", [3.49, 2.5, 2.5]),
        ("shed", [3.2, 3.2, 1.2]),
        ("flat", [0.0; 3]),
    ];
    for (form, expected) in cases {
        let mesh = mesh_of(&format!(
            "<Roof size='(10, 1, 6)' form='{form}' slope='45' thickness='0.2'><Fill/></Roof>"
        ));
        for ((x, z), expected) in [(0.01, 0.001), (4.0, 0.001), (0.01, 2.0)]
            .into_iter()
            .zip(expected)
        {
            let height = height_over(&mesh, x, z).unwrap();
            assert!(
                (height - expected).abs() < 0.01,
                "{form} is {height} over {x}, {z}"
            );
        }
    }
    let parapet = mesh_of("<Roof size='(10, 1, 6)' form='flat' parapet='0.7'><Fill/></Roof>");
    assert!((height_over(&parapet, 4.9, 0.0).unwrap() - 0.7).abs() < 1e-3);
}

#[test]
fn no_roof_hangs_over_a_party_wall() {
    let outline = "[(-4, street, 5), (4, party, 5), (4, yard, -5), (-4, yard, -5)]";
    for form in ["gable", "hip", "mansard", "shed"] {
        for broadside in [false, true] {
            let roof = format!(
                "<Roof form='{form}' overhang='0.5' broadside='{broadside}'><Fill/></Roof>"
            );
            let bounds = mesh_of(&format!("<Polygon outline='{outline}'>{roof}</Polygon>"))
                .bounds()
                .unwrap();
            assert!(
                bounds.max.x < 4.001 && bounds.min.x < -4.1 && bounds.max.z > 5.1,
                "{form}: {bounds:?}"
            );
        }
    }
}

#[test]
fn a_roof_that_would_be_too_high_takes_a_lower_pitch() {
    let mesh = mesh_of("<Roof size='(40, 1, 30)' form='hip' rise='4' thickness='0'><Fill/></Roof>");
    assert!((mesh.bounds().unwrap().max.y - 4.0).abs() < 1e-3);
}

/// Returns points whose Y is a kind of edge: a star, a sliver, a staircase of right angles, or a
/// scribble that crosses itself.
fn random_outline(key: Key) -> Vec<Vec3> {
    let count = 3 + key.label("count").below(14) as u64;
    let mut points: Vec<Vec2> = Vec::new();
    for index in 0..count {
        let random = key.with(index).unit_pair();
        let ray = Vec2::from_angle(TAU * (index as f32 + 0.9 * random.x) / count as f32)
            * (1.0 + 14.0 * random.y);
        match key.label("kind").below(4) {
            0 => points.push(ray),
            1 => points.push(ray * Vec2::new(1.0, key.label("thin").between(0.001, 0.1))),
            2 => {
                let height = 3.0 * (1 + key.with(index).below(3)) as f32;
                points.extend(
                    [index, index + 1].map(|column| Vec2::new(3.0 * column as f32, height)),
                );
                if index + 1 == count {
                    points.extend([Vec2::X * 3.0 * count as f32, Vec2::ZERO]);
                }
            }
            _ => points.push((random * 6.0).round() * 3.0),
        }
    }
    // A return to the first point would end the ring, and make the rest a hole.
    let first = points.remove(0);
    points.retain(|&point| point != first);
    points.insert(0, first);

    let turn = Vec2::from_angle(key.label("turn").below(3) as f32 * 0.7);
    let with_kind = |(point, index): (&Vec2, u64)| {
        let point = turn.rotate(*point);
        Vec3::new(
            point.x,
            key.label("edge").with(index).below(3) as f32,
            point.y,
        )
    };
    points.iter().zip(0..).map(with_kind).collect()
}

#[test]
fn random_outlines_get_sound_roofs_and_offsets() {
    let class = r#"<Class name="Roofed">
        <Property name="Outline" type="Points"/>
        <Method name="BuildMesh"><Polygon outline="Outline">
            <Roof form="floor(random('form') * 4)" broadside="random('ridge') below 0.5" parapet="0"><Fill/></Roof>
            <Offset by="random('offset') * 4 - 2" street="0.3" move="(0, -50, 0)"><Fill/></Offset>
        </Polygon></Method></Class>"#;
    let tape = Case::new("", class).compile("Roofed", 0, &["Outline"]);

    let (mut probes, mut flat) = (0, 0);
    for seed in 0..RANDOM_OUTLINE_COUNT {
        let outline = random_outline(Key::new(seed));
        let corners = outline.iter().map(|point| Corner {
            at: Vec2::new(point.x, point.z),
            label: (),
        });
        let whole = Polygon::untangled(vec![corners.collect()]);
        let inside = whole.offset(|()| -0.3);
        let instance = Invocation {
            seed: seed as u32,
            values: &[Value::Points(outline)],
            ..Invocation::default()
        };
        let mesh: Mesh = run_tape(&tape, &instance).unwrap();

        for ([a, b, c], vertices) in mesh.triangles().zip(mesh.indices.chunks(3)) {
            assert!(
                (b - a)
                    .cross(c - a)
                    .dot(mesh.normals[vertices[0] as usize].into())
                    > 0.0,
                "seed {seed}"
            );
        }
        let mut heights = Vec::new();
        for at in inside.edges().map(|edge| edge.from.lerp(edge.to, 0.37)) {
            if whole.edges().any(|edge| edge.distance_to(at) < 0.05) {
                continue;
            }
            // A slope under 3 mm wide is dropped, so a ray that slips through has a second try.
            let roof_over = |at: Vec2| height_over(&mesh, at.x, at.y).filter(|&y| y > -0.01);
            let height = roof_over(at).or_else(|| roof_over(at + Vec2::new(0.007, 0.004)));
            heights.push(height.unwrap_or_else(|| panic!("seed {seed} has no roof over {at}")));
        }
        probes += heights.len();
        flat += u64::from(!heights.is_empty() && heights.iter().all(|&height| height < 0.01));
    }
    println!("{flat} of {RANDOM_OUTLINE_COUNT} are flat");
    assert!(
        probes > 5000 && flat * 50 <= RANDOM_OUTLINE_COUNT,
        "{probes} probes, {flat} flat"
    );
}

#[test]
fn an_eave_is_closed_where_it_ends_at_a_party_wall() {
    let mesh = mesh_of(
        "<Polygon outline='[(-4, street, 3), (4, party, 3), (4, yard, -3), (-4, party, -3)]'>
           <Roof broadside='true' slope='45' overhang='0.5' thickness='0.2'><Fill kind='eave'/></Roof>
         </Polygon>",
    );
    let fascias_m2 = 2.0 * 8.0 * 0.2;
    let ends_m2 = 4.0 * 0.5 * 0.2;
    let area_m2 = area_of(&mesh);
    assert!((area_m2 - fascias_m2 - ends_m2).abs() < 1e-3, "{area_m2}");
}
