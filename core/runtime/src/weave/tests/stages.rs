//! Tests of weaving: applying edits (advice) to a mesh generator's code, from its own stages, from
//! shared aspects and from level of detail rules. A stage is advice that is applied as one step.
//!
//! An advice selects scopes (named blocks) with a path such as `->.A`, and inserts a fragment of
//! code at them. The generator under test is `Thing`, whose property `Size` is 2. Most tests tell
//! boxes apart by width. "The paper" is Cazzola et al. (2009), whose example is the `LampWall`.

use super::case::{Case, DrawLog, advice, cube, lod, run_tape, stage_elements};
use crate::weave::{Form, Invocation, Level, PrimitiveList, Value};
use glam::Vec3;

/// Draws a box 1 wide, then one 2 wide inside a scope whose frame is 20 wide, then one 3 wide.
const THREE_BOXES: &str = r#"<Box size="(1, 1, 1)"/>
    <Scope name="A" size="(20, 1, 1)"><Box size="(2, 1, 1)"/></Scope>
    <Box size="(3, 1, 1)"/>"#;

#[test]
fn each_kind_of_advice_runs_at_its_place_and_in_its_frame() {
    // The woven-in box is 10 wide outside the scope, and 29 wide inside it.
    let fragment = cube("width + 9");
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
        let case = Case::with_stages(THREE_BOXES, &[advice(tag, "->.A", &fragment)], "");
        assert_eq!(case.widths(), expected, "{tag}");
    }

    let deleted = Case::with_stages(THREE_BOXES, &[advice("Delete", "->.A", "")], "");
    assert_eq!(deleted.widths(), [1.0, 3.0]);
}

#[test]
fn a_later_stage_sees_earlier_scopes_and_values_and_a_stage_never_sees_its_own() {
    let introduction = r#"<Introduction>
        <Property name="Tall" type="Number" default="Size * 3"/>
    </Introduction>"#;
    let stages = [
        introduction.to_owned() + &advice("After", "->.A", &cube("Tall")),
        advice("After", "->.Cube", &cube("_width + 0.1")),
    ];

    let in_two_stages = Case::with_stages(THREE_BOXES, &stages, "");
    assert_eq!(in_two_stages.widths(), [1.0, 2.0, 6.0, 6.1, 3.0]);

    let in_one_stage = Case::with_stages(THREE_BOXES, &[stages.concat()], "");
    assert!(in_one_stage.weave("Thing", 0).is_err());
}

#[test]
fn a_fragment_neither_captures_nor_is_captured_and_assigns_through_its_bindings() {
    let body = r#"<Let name="t" value="1"/><Let name="u" value="2"/>
        <Scope name="A"/>
        <Box size="(t, 1, 1)"/><Box size="(u, 1, 1)"/>"#;
    let class_with_the_same_locals = r#"<Class name="F"><Method name="Grow">
        <Parameter name="p" type="Number"/><Parameter name="once" type="Number"/>
        <Let name="t" value="100"/><Let name="u" value="200"/>
        <Set name="p" value="p + t"/>
        <Box size="(once, 1, 1)"/>
    </Method></Class>"#;
    let fragment = r#"<ExtrudeMethod method="F.Grow">
        <ParameterMapping name="p"><Var name="t" scope="locals"/></ParameterMapping>
        <ParameterMapping name="once" value="t + u"/>
    </ExtrudeMethod>"#;

    let stage = advice("After", "->.A", fragment);
    let case = Case::with_stages(body, &[stage], class_with_the_same_locals);

    assert_eq!(case.widths(), [3.0, 101.0, 2.0]);
}

#[test]
fn a_fragment_property_takes_its_mapping_else_the_host_value_else_its_default() {
    let class = r#"<Class name="F">
        <Property name="Size" type="Number" default="50"/>
        <Property name="Own" type="Number" default="7"/>
        <Method name="Draw"><Box size="(Size, 1, 1)"/><Box size="(Own, 1, 1)"/></Method>
    </Class>"#;
    let widths_with = |mapping: &str| {
        let fragment = format!("<ExtrudeMethod method='F.Draw'>{mapping}</ExtrudeMethod>");
        let stage = advice("After", "->.A", &fragment);
        Case::with_stages("<Scope name='A'/>", &[stage], class).widths()
    };

    assert_eq!(widths_with(""), [2.0, 7.0]);
    let mapping = "<ParameterMapping name='Own' scope='members' value='Size + 1'/>";
    assert_eq!(widths_with(mapping), [2.0, 3.0]);
}

#[test]
fn deleting_a_scope_drops_what_only_it_used() {
    let body = "<Box/><Scope name='A'><Box size='(Size, 1, 1)'/></Scope>";
    let case = Case::with_stages(body, &[advice("Delete", "->.A", "")], "");

    let tape = case.compile("Thing", 0, &["Size"]);

    assert_eq!(tape.ops.len(), 1);
    assert_eq!(tape.inputs[0].slot, None);
}

#[test]
fn constants_are_folded_and_dead_branches_removed() {
    let body = "<Let name='twice' value='Size * 2'/>
        <If test='twice > 5'><Cone/><Else><Box/></Else></If>";
    let case = Case::new(body, "");

    assert_eq!(case.compile("Thing", 0, &[]).ops.len(), 1);
    assert!(case.compile("Thing", 0, &["Size"]).ops.len() > 4);
}

#[test]
fn stages_come_first_then_aspects_in_order_then_each_level_on_the_last() {
    let aspect = |selector: &str, pointcut, width| {
        let stage = advice("Inject at='AfterEnd'", pointcut, &cube(width));
        format!("<Aspect name='a{width}' {selector}><Stage>{stage}</Stage></Aspect>")
    };
    let definitions = [
        lod(2, &advice("Delete", "->.A.Cube.Cube", "")),
        lod(1, &advice("Substitute", "->.A.Cube", &cube("9"))),
        aspect("class='Th*' community='Other, c1'", "->.Cube", "5"),
        aspect("town='t1' style='Northern'", "->.A", "6"),
        aspect("enabled='false'", "->.A", "7"),
    ];
    let stage = advice("After", "->.A", &cube("4"));
    let library = Case::with_stages("<Scope name='A'/>", &[stage], &definitions.concat()).library;

    let node = library.generator("Thing").unwrap();
    let widths = |tags, level| {
        let woven = library.weave(&node, tags, Level::Detail(level)).unwrap();
        let log: DrawLog = run_tape(&woven.compile(&[]).unwrap(), &Invocation::default()).unwrap();
        log.widths()
    };

    let all_tags = [("community", "c1"), ("town", "t1"), ("style", "Northern")];
    assert_eq!(widths(&[("town", "t1")], 0), [4.0]);
    assert_eq!(widths(&all_tags, 0), [4.0, 5.0, 6.0]);
    assert_eq!(widths(&all_tags, 1), [9.0, 9.0, 6.0]);
    assert_eq!(widths(&all_tags, 2), [6.0]);
}

#[test]
fn the_papers_wall_simplifies_as_the_paper_says() {
    let case = Case::new("", "");
    let forms = |level| -> Vec<Form> {
        let list: PrimitiveList = case.run("LampWall", level).unwrap();
        list.instances
            .iter()
            .map(|instance| instance.shape.form)
            .collect()
    };

    // Its three segments, of 14.8, 13 and 10.8 m, have four poles, ten extrusions and three
    // lampposts. At level 1 a pole is one box, a lamppost two, and an extrusion a rectangle.
    let level_1 = forms(1);
    let count = |wanted| level_1.iter().filter(|&&form| form == wanted).count();
    assert_eq!(count(Form::Box), 4 + 3 * 2);
    assert_eq!(count(Form::Rectangle), 10);
    assert_eq!(level_1.len(), 20);

    // At level 2 a whole segment is one rectangle.
    assert_eq!(forms(2), [Form::Rectangle; 3]);

    let segment = "ClassScope(ProceduralWall).MethodScope(BuildMesh).->.(Pole|[Extrusion]*|Pole)";
    assert_eq!(case.select("LampWall", segment).len(), 1);
}

#[test]
fn collapsing_a_polyline_in_the_constructor_joins_its_short_segments() {
    let collapse = r#"<ExtrudeMethod method="DataLoader.CollapsePolylineSegments">
        <ParameterMapping name="path"><Var name="PolyLine" scope="members"/></ParameterMapping>
    </ExtrudeMethod>"#;
    let lay_out = r#"<ExtrudeMethod method="WallLayout.Run">
        <ParameterMapping name="_path" value="_path"/>
    </ExtrudeMethod>"#;
    let stages = stage_elements(&[
        advice("After", "ClassScope(*).ConsScope.LoadData", collapse),
        advice("After", "->.MethodScope(BuildMesh)", lay_out),
        advice("After", "->.Segment", &cube("width")),
    ]);
    let node = format!("<Node type='ProceduralWall' name='W'>{stages}</Node>");
    let tape = Case::new("", &node).compile("W", 0, &["PolyLine"]);

    let path = [0.0, 0.5, 1.0, 5.0, 5.5, 9.0, 9.5].map(|x| Vec3::X * x);
    let invocation = Invocation {
        values: &[Value::Points(path.into())],
        ..Invocation::default()
    };
    let log: DrawLog = run_tape(&tape, &invocation).unwrap();

    assert_eq!(log.widths(), [5.0, 4.5]);
}
