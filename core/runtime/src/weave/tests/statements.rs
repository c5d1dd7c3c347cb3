use super::*;
use glam::Vec3;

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
        assert_eq!(
            Case::new(&format!("<Box size=\"({text}, 1, 1)\"/>"), "").widths(),
            [value],
            "{text}"
        );
    }
}

#[test]
fn frames_split_repeat_and_take_sides() {
    for (body, widths) in [
        (
            "<Split axis='x'><Part length='2'><Box/></Part><Part><Box/></Part><Part stretch='3'><Box/></Part></Split>",
            &[2.0, 2.0, 6.0][..],
        ),
        (
            "<Split axis='x'><Part length='15'><Box/></Part><Part length='5'><Box/></Part></Split>",
            &[7.5, 2.5],
        ),
        ("<Repeat axis='x' every='4.5'><Box/></Repeat>", &[5.0, 5.0]),
        (
            "<Sides><Rectangle/></Sides><Box inset='(1, 0, 0)'/>",
            &[10.0, 4.0, 10.0, 4.0, 8.0],
        ),
        (
            "<Segments path='[(0, 0, 0), (3, 9, 4), (3, 9, 6)]'><Box/></Segments>",
            &[5.0, 2.0],
        ),
        (
            "<Scope name='A' size='(1, 1, 1)'><Let name='Size' value='9'/></Scope><Box size='(width + Size, 1, 1)'/>",
            &[12.0],
        ),
    ] {
        assert_eq!(
            Case::new(&format!("<Frame size='(10, 3, 4)'>{body}</Frame>"), "").widths(),
            widths,
            "{body}"
        );
    }
    let along = Case::new(
        "<Along path='[(0, 0, 0), (10, 0, 0), (10, 0, 12)]' every='10'><Box/></Along>",
        "",
    )
    .run::<Frames>("Thing", 0)
    .unwrap();
    assert_eq!(
        along
            .0
            .iter()
            .map(|(_, frame)| Vec3::from(frame.origin))
            .collect::<Vec<_>>(),
        [Vec3::new(6.0, 0.0, 0.0), Vec3::new(10.0, 0.0, 6.0)]
    );
}

#[test]
fn every_solid_is_closed_faces_outwards_and_has_its_volume() {
    let square = "(-1, 0, 0), (-1, 1, 0), (1, 1, 0), (1, 0, 0), (-1, 0, 0)";
    for (shape, expected) in [
        ("<Box/>".to_owned(), 24.0),
        ("<GableRoof/>".into(), 12.0),
        ("<GableRoof thickness='0.5'/>".into(), 4.0),
        ("<HipRoof/>".into(), 10.0),
        ("<Cylinder sides='4'/>".into(), 12.0),
        ("<Cone sides='4'/>".into(), 4.0),
        ("<Dome sides='64' rings='32'/>".into(), 12.55),
        (
            "<Prism outline='[(0, 0, 0), (2, 0, 0), (2, 0, 1), (1, 0, 1), (1, 0, 2), (0, 0, 2)]'/>"
                .into(),
            9.0,
        ),
        (
            "<Prism outline='[(0, 0, 2), (2, 0, 0), (0, 0, 0)]'/>".into(),
            6.0,
        ),
        (
            format!("<Sweep path='[(0, 0, 0), (5, 0, 0), (5, 0, 4)]' profile='[{square}]'/>"),
            18.0,
        ),
    ] {
        let mesh: Mesh = Case::new(
            &format!("<Frame move='(3, 1, 2)' size='(4, 3, 2)' turn='30'>{shape}</Frame>"),
            "",
        )
        .run("Thing", 0)
        .unwrap();
        assert!(
            (volume(&mesh) - expected).abs() < 0.03,
            "{shape} holds {}",
            volume(&mesh)
        );
        assert!(
            mesh.tangents()
                .iter()
                .zip(&mesh.normals)
                .all(
                    |(tangent, &normal)| Vec3::from_slice(tangent).dot(normal.into()).abs() < 1e-3
                )
        );
    }
}

#[test]
fn a_choice_follows_its_weights_once_an_instance_or_once_a_turn() {
    let narrow_share = |per: &str, seed| {
        let options = "<Option weight='3'><Box size='(1, 1, 1)'/></Option><Option><Box size='(2, 1, 1)'/></Option>";
        let case = Case::new(
            &format!("<For times='400'><Choose label='door' per='{per}'>{options}</Choose></For>"),
            "",
        );
        let frames: Frames = inflate(
            &case.weave("Thing", 0).unwrap().compile(&[]).unwrap(),
            &Instance {
                seed,
                ..Instance::default()
            },
        )
        .unwrap();
        frames
            .widths()
            .iter()
            .filter(|&&width| width == 1.0)
            .count()
    };
    assert!((270..330).contains(&narrow_share("loop", 1)));
    assert_eq!(
        (0..12)
            .map(|seed| narrow_share("instance", seed))
            .collect::<std::collections::BTreeSet<_>>(),
        [0, 400].into()
    );
}
