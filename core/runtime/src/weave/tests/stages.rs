use super::*;

/// Draws 1, then 2 inside a scope whose frame is 20 wide, then 3.
const BODY: &str = r#"<Box size="(1, 1, 1)"/><Scope name="A" size="(20, 1, 1)"><Box size="(2, 1, 1)"/></Scope>
        <Box size="(3, 1, 1)"/>"#;

#[test]
fn each_kind_of_advice_lands_at_its_place_and_in_its_frame() {
    for (tag, expected) in [
        ("Inject at='BeforeStart'", &[1.0, 10.0, 2.0, 3.0][..]),
        ("Inject at='AfterStart'", &[1.0, 29.0, 2.0, 3.0]),
        ("Inject at='BeforeEnd'", &[1.0, 2.0, 29.0, 3.0]),
        ("Inject at='AfterEnd'", &[1.0, 2.0, 10.0, 3.0]),
        ("Before", &[1.0, 29.0, 2.0, 3.0]),
        ("After", &[1.0, 2.0, 29.0, 3.0]),
        ("Around original='before'", &[1.0, 2.0, 29.0, 3.0]),
        ("Around original='after'", &[1.0, 29.0, 2.0, 3.0]),
        ("Around original='none'", &[1.0, 29.0, 3.0]),
        ("Substitute", &[1.0, 29.0, 3.0]),
        ("After enabled='false'", &[1.0, 2.0, 3.0]),
    ] {
        assert_eq!(
            Case::staged(BODY, &[advice(tag, "->.A", &cube("width + 9"))], "").widths(),
            expected,
            "{tag}"
        );
    }
    assert_eq!(
        Case::staged(BODY, &[advice("Delete", "->.A", "")], "").widths(),
        [1.0, 3.0]
    );
}

#[test]
fn a_later_stage_sees_earlier_scopes_and_values_and_a_stage_never_sees_its_own() {
    let introduce =
        r#"<Introduction><Property name="Tall" type="Number" default="Size * 3"/></Introduction>"#;
    let stages = [
        introduce.to_owned() + &advice("After", "->.A", &cube("Tall")),
        advice("After", "->.Cube", &cube("_width + 0.1")),
    ];
    assert_eq!(
        Case::staged(BODY, &stages, "").widths(),
        [1.0, 2.0, 6.0, 6.1, 3.0]
    );
    assert!(
        Case::staged(BODY, &[stages.concat()], "")
            .weave("Thing", 0)
            .is_err()
    );
}

#[test]
fn a_fragment_neither_captures_nor_is_captured_and_assigns_through_its_bindings() {
    let body = r#"<Let name="t" value="1"/><Let name="u" value="2"/><Scope name="A"/><Box size="(t, 1, 1)"/>
        <Box size="(u, 1, 1)"/>"#;
    let swap = r#"<Class name="F"><Method name="Grow"><Parameter name="p" type="Number"/>
        <Parameter name="once" type="Number"/>
        <Let name="t" value="100"/><Let name="u" value="200"/><Set name="p" value="p + t"/><Box size="(once, 1, 1)"/>
        </Method></Class>"#;
    let fragment = r#"<ExtrudeMethod method="F.Grow"><ParameterMapping name="p"><Var name="t" scope="locals"/>
        </ParameterMapping>
        <ParameterMapping name="once" value="t + u"/></ExtrudeMethod>"#;
    assert_eq!(
        Case::staged(body, &[advice("After", "->.A", fragment)], swap).widths(),
        [3.0, 101.0, 2.0]
    );
}

#[test]
fn a_fragments_property_is_mapped_or_the_hosts_or_introduced() {
    let class = r#"<Class name="F"><Property name="Size" type="Number" default="50"/>
        <Property name="Own" type="Number" default="7"/>
        <Method name="Draw"><Box size="(Size, 1, 1)"/><Box size="(Own, 1, 1)"/></Method></Class>"#;
    let woven = |mapping: &str| {
        Case::staged(
            "<Scope name='A'/>",
            &[advice(
                "After",
                "->.A",
                &format!("<ExtrudeMethod method='F.Draw'>{mapping}</ExtrudeMethod>"),
            )],
            class,
        )
    };
    assert_eq!(woven("").widths(), [2.0, 7.0]);
    assert_eq!(
        woven("<ParameterMapping name='Own' scope='members' value='Size + 1'/>").widths(),
        [2.0, 3.0]
    );
}

#[test]
fn deleting_a_scope_drops_what_only_it_used() {
    let case = Case::staged(
        "<Box/><Scope name='A'><Box size='(Size, 1, 1)'/></Scope>",
        &[advice("Delete", "->.A", "")],
        "",
    );
    let tape = case.weave("Thing", 0).unwrap().compile(&["Size"]).unwrap();
    assert_eq!((tape.op_count(), tape.reads_input(0)), (1, false));
}

#[test]
fn constants_fold_and_dead_branches_go() {
    let case = Case::new(
        "<Let name='twice' value='Size * 2'/><If test='twice > 5'><Cone/><Else><Box/></Else></If>",
        "",
    );
    let ops = |inputs| {
        case.weave("Thing", 0)
            .unwrap()
            .compile(inputs)
            .unwrap()
            .op_count()
    };
    assert!(ops(&[]) == 1 && ops(&["Size"]) > 4);
}

#[test]
fn stages_come_first_then_aspects_in_order_then_each_level_on_the_last() {
    let aspect = |selector: &str, pointcut, width| {
        format!(
            "<Aspect name='a{width}' {selector}><Stage>{}</Stage></Aspect>",
            advice("Inject at='AfterEnd'", pointcut, &cube(width))
        )
    };
    let rest = [
        format!(
            "<Lod level='2'>{}</Lod>",
            advice("Delete", "->.A.Cube.Cube", "")
        ),
        format!(
            "<Lod level='1'>{}</Lod>",
            advice("Substitute", "->.A.Cube", &cube("9"))
        ),
        aspect("class='Th*' community='Other, c1'", "->.Cube", "5"),
        aspect("town='t1' style='Northern'", "->.A", "6"),
        aspect("enabled='false'", "->.A", "7"),
    ];
    let case = Case::staged(
        "<Scope name='A'/>",
        &[advice("After", "->.A", &cube("4"))],
        &rest.concat(),
    );
    let widths = |tags, level| {
        let woven = case
            .library
            .weave(
                &case.library.generator("Thing").unwrap(),
                tags,
                Level::Detail(level),
            )
            .unwrap();
        inflate::<Frames>(&woven.compile(&[]).unwrap(), &Instance::default())
            .unwrap()
            .widths()
    };
    let everything = [("community", "c1"), ("town", "t1"), ("style", "Northern")];
    assert_eq!(widths(&[("town", "t1")], 0), [4.0]);
    assert_eq!(
        [0, 1, 2].map(|level| widths(&everything, level)),
        [vec![4.0, 5.0, 6.0], vec![9.0, 9.0, 6.0], vec![6.0]]
    );
}

#[test]
fn the_papers_wall_simplifies_as_the_paper_says() {
    let case = Case::new("", "");
    let primitives = |level| case.run::<PrimitiveList>("LampWall", level).unwrap();
    let count = |level, form| {
        primitives(level)
            .instances
            .iter()
            .filter(|instance| instance.shape.form == form)
            .count()
    };
    // Three segments, of 14.8, 13 and 10.8 m: four poles, ten extrusions and three lampposts.
    assert_eq!(
        (
            count(1, run::Form::Box),
            count(1, run::Form::Rectangle),
            primitives(1).instances.len()
        ),
        (4 + 3 * 2, 10, 20)
    );
    assert_eq!(
        (
            count(2, run::Form::Rectangle),
            primitives(2).instances.len()
        ),
        (3, 3)
    );
    assert_eq!(
        case.select(
            "LampWall",
            0,
            "ClassScope(ProceduralWall).MethodScope(BuildMesh).->.(Pole|[Extrusion]*|Pole)"
        )
        .len(),
        1
    );
}

#[test]
fn collapsing_a_polyline_in_the_constructor_joins_its_short_segments() {
    let collapse = r#"<ExtrudeMethod method="DataLoader.CollapsePolylineSegments"><ParameterMapping name="path">
        <Var name="PolyLine" scope="members"/></ParameterMapping></ExtrudeMethod>"#;
    let run = r#"<ExtrudeMethod method="WallLayout.Run"><ParameterMapping name="_path" value="_path"/></ExtrudeMethod>"#;
    let stages = [
        advice("After", "ClassScope(*).ConsScope.LoadData", collapse),
        advice("After", "->.MethodScope(BuildMesh)", run),
        advice("After", "->.Segment", &cube("width")),
    ];
    let case = Case::new(
        "",
        &format!(
            "<Node type='ProceduralWall' name='W'><Stage>{}</Stage></Node>",
            stages.join("</Stage><Stage>")
        ),
    );
    let values = [Value::Points(
        [0.0, 0.5, 1.0, 5.0, 5.5, 9.0, 9.5]
            .map(|x| glam::Vec3::X * x)
            .into(),
    )];
    let tape = case.weave("W", 0).unwrap().compile(&["PolyLine"]).unwrap();
    assert_eq!(
        inflate::<Frames>(
            &tape,
            &Instance {
                values: &values,
                ..Instance::default()
            }
        )
        .unwrap()
        .widths(),
        [5.0, 4.5]
    );
}
