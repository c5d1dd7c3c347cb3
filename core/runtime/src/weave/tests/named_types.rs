//! Tests comparisons in words, choices, records, tags, and expressions that are written back out.

use super::case::{Case, DrawLog, advice, run_tape};
use super::random_program::{Assignments, random_program};
use crate::weave::language::parse_expression;
use crate::weave::{Invocation, Level};
use crate::xml::{Document, Element};

const TYPES: &str = r#"<Choice name="Wood" options="oak elm ash"/>
    <Record name="Beam">
        <Field name="span" type="Number" default="3"/>
        <Field name="wood" type="Choice" of="Wood" default="elm"/>
    </Record>"#;

fn body_for(expression: &str) -> String {
    format!(
        r#"<Let name="beams" value="[Beam(span: Size), Beam(span: 7, wood: ash), Beam()]"/>
           <Let name="second" value="beams[Size - 1]"/>
           <Box size="({expression}, 1, 1)"/>"#
    )
}

fn value_of(expression: &str) -> f32 {
    Case::new(&body_for(expression), TYPES).widths()[0]
}

#[test]
fn comparisons_can_be_words() {
    for holds in [
        "Size is 2",
        "Size is not 3",
        "Size below 3",
        "Size above 1",
        "Size at most 2",
        "Size at least 2",
    ] {
        assert_eq!(value_of(&format!("{holds} ? 1 : 5")), 1.0, "{holds}");
    }
    for fails in [
        "Size is 3",
        "Size is not 2",
        "Size below 2",
        "Size above 2",
        "Size at most 1",
        "Size at least 3",
    ] {
        assert_eq!(value_of(&format!("{fails} ? 1 : 5")), 5.0, "{fails}");
    }
}

#[test]
fn the_new_words_can_still_name_variables() {
    let body = r#"<Let name="below" value="1"/><Let name="street" value="4"/><Let name="area" value="2"/>
                  <Box size="(below below street ? street + area : 0, 1, 1)"/>"#;
    assert_eq!(Case::new(body, "").widths(), [6.0]);
}

#[test]
fn records_have_named_fields_with_defaults_and_choices_have_named_options() {
    let cases = [
        ("count(beams)", 3.0),
        ("beams[0].span", 2.0),
        ("second.span", 7.0),
        ("beams[99].span", 3.0),
        ("second.wood is ash ? 1 : 0", 1.0),
        ("beams[0].wood is ash ? 1 : 0", 0.0),
        ("Wood.ash", 2.0),
    ];
    for (expression, expected) in cases {
        assert_eq!(value_of(expression), expected, "{expression}");
    }
}

#[test]
fn a_wrong_option_or_field_is_named_with_what_would_do() {
    let cases = [
        ("second.wood is pine ? 1 : 0", "oak, elm, ash"),
        (
            "second.wood is RoofForm.hip ? 1 : 0",
            "an option of RoofForm, and not of Wood",
        ),
        ("second.spam", "`span`"),
        ("Beam(span: true).span", "`span` must be a number"),
        ("Bean(span: 1).span", "`Beam`"),
    ];
    for (expression, expected) in cases {
        let error = Case::try_new(&body_for(expression), TYPES)
            .err()
            .unwrap()
            .to_string();
        assert!(
            error.contains(expected) && error.contains("case.xml:3"),
            "{error}"
        );
    }
}

#[test]
fn a_rule_selects_by_tag_and_by_what_an_aspect_can() {
    let rule = |selector: &str, scope: &str| {
        format!(
            "<Lod level='1' {selector}>{}</Lod>",
            advice("Delete", &format!("->.{scope}"), "")
        )
    };
    let body = "<Scope name='A'><Box/></Scope><Scope name='B'><Box size='(2, 1, 1)'/></Scope>";
    let tagged = format!(
        "<Class name='Tagged' tags='big barn'><Method name='BuildMesh'>{body}</Method></Class>"
    );
    let case = Case::new(
        body,
        &[tagged, rule("tag='barn'", "A"), rule("town='Ash*'", "B")].concat(),
    );

    let widths = |generator: &str, town: &str| {
        let node = case.library.generator(generator).unwrap();
        let woven = case
            .library
            .weave(&node, &[("town", town)], Level::Detail(1))
            .unwrap();
        run_tape::<DrawLog>(&woven.compile(&[]).unwrap(), &Invocation::default())
            .unwrap()
            .widths()
    };
    assert_eq!(widths("Thing", "Elmton"), [1.0, 2.0]);
    assert_eq!(widths("Tagged", "Elmton"), [2.0]);
    assert_eq!(widths("Thing", "Ashford"), [1.0]);
}

/// Replaces each expression with what its syntax tree writes.
fn rewrite_expressions(element: &mut Element) {
    for (name, text) in &mut element.attributes {
        if [
            "value", "test", "when", "size", "move", "turn", "times", "weight", "length",
        ]
        .contains(&name.as_str())
        {
            *text = parse_expression(text).unwrap().to_string();
        }
    }
    element.elements_mut().for_each(rewrite_expressions);
}

#[test]
fn an_expression_that_is_written_out_means_the_same() {
    for seed in 0..60 {
        let body = format!(
            "<Frame>{}</Frame>",
            random_program(seed, Assignments::Allowed)
        );
        let mut rewritten = Document::parse("a", &body).unwrap().root;
        rewrite_expressions(&mut rewritten);
        let [before, after] = [body, rewritten.to_string()]
            .map(|body| Case::new(&body, "").run::<DrawLog>("Thing", 0).unwrap());
        assert_eq!(before, after, "seed {seed}");
    }
}
