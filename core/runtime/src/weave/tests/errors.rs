//! Tests of the errors and warnings for invalid or oversized mesh generators.

use super::case::{Case, advice, cube, lod};
use crate::geometry::Mesh;

/// Asserts that loading, compiling or running the test generator `Thing` fails with a message that
/// contains `expected`. `body` is the generator's code, and `definitions` is the rest of its file.
#[track_caller]
fn assert_error(body: &str, definitions: &str, expected: &str) {
    let result = Case::try_new(body, definitions).and_then(|case| case.run::<Mesh>("Thing", 0));
    let Err(error) = result else {
        panic!("there was no error, but expected: {expected}");
    };
    assert!(error.to_string().contains(expected), "{error}");
}

#[test]
fn errors_in_a_class_name_the_file_the_line_and_the_nearest_name() {
    for (body, expected) in [
        ("<Bocks/>", "case.xml:1: <Bocks> is not a statement"),
        ("<Box sizee='size'/>", "did you mean `size`?"),
        ("<Box size='(Sise, 1, 1)'/>", "did you mean `Size`?"),
        ("<Box size='Size'/>", "must be a vector, but is a number"),
        ("<Box turn='12,5'/>", "column 3: unexpected comma"),
        ("<Box material='@Masonary'/>", "did you mean `Masonry`?"),
        (
            "<Scope name='A'><Let name='a' value='1'/></Scope><Box turn='a'/>",
            "`a` is not known here",
        ),
    ] {
        assert_error(body, "", expected);
    }
}

#[test]
fn errors_in_a_stage_name_the_stage_too() {
    let node = |advice: String| {
        format!("<Node type='Thing'><Stage/>\n<Stage name='Trim'>{advice}</Stage></Node>")
    };

    assert_error(
        "<Scope name='Post'/>",
        &node(advice("Delete", "->.Pots", "")),
        "case.xml:3: stage Trim of Thing: `->.Pots` matches nothing in Thing: \
         there is no scope `Pots`; did you mean `Post`?",
    );
    assert_error(
        "<Scope name='A'/>",
        &node(advice(
            "After",
            "->.A",
            "<ExtrudeMethod method='Unit.Cub'/>",
        )),
        "stage Trim of Thing: Unit has no method `Cub`; did you mean `Cube`?",
    );
    assert_error(
        "<Scope name='A'/>",
        &node(advice("After", "->.A", &cube("true"))),
        "must be a number, but is true or false",
    );
}

#[test]
fn a_cycle_is_reported_with_its_steps() {
    let methods = "<Class name='C'>
        <Method name='A'><Call method='B'/></Method>
        <Method name='B'><Call method='A'/></Method>
    </Class>";
    assert_error("", methods, "C.A -> C.B -> C.A");

    let property = "<Class name='C'><Property name='P' type='Number' default='P'/></Class>";
    assert_error("", property, "C.P -> C.P");
}

/// Writes a class with a chain of `length` methods, each of which calls the next `calls` times.
fn chain_of_calls(length: usize, calls: usize) -> String {
    let mut methods = String::new();
    for index in 0..length {
        let body = format!("<Call method='M{}'/>", index + 1).repeat(calls);
        methods += &format!("<Method name='M{index}'>{body}</Method>");
    }
    format!("<Class name='C'>{methods}<Method name='M{length}'><Box/></Method></Class>")
}

#[test]
fn a_generator_that_grows_too_large_or_too_deep_is_an_error() {
    assert_error("", &chain_of_calls(40, 2), "50000 statements");
    assert_error("", &chain_of_calls(200, 1), "nested more than 128");

    let doubling_stage = format!("<Stage>{}</Stage>", advice("After", "->.*", &cube("1")));
    let node = format!("<Node type='Thing'>{}</Node>", doubling_stage.repeat(40));
    assert_error("<Scope name='A'/>", &node, "50000 statements");
}

#[test]
fn a_run_that_exceeds_a_limit_is_an_error() {
    let endless_sum = "<For times='1e9'><For times='1e9'>
            <Set name='Size' value='Size + 1'/>
        </For></For>
        <Box turn='Size'/>";
    assert_error(endless_sum, "", "5000000 steps");

    let endless_boxes = "<Repeat axis='x' every='0'><Box/></Repeat>";
    assert_error(endless_boxes, "", "500000 triangles");

    let endless_list = "<Let name='p' value='[]'/>
        <For times='1e9'><Append name='p' value='size'/></For>
        <Prism outline='p'/>";
    assert_error(endless_list, "", "10000 points");
}

#[test]
fn an_aspect_or_a_rule_warns_only_if_it_misses_every_generator() {
    let matches_some = advice("After", "->.Lamppost", &cube("1"));
    let aspect = format!("<Aspect name='a'><Stage>{matches_some}</Stage></Aspect>");
    let matches_none = lod(1, &advice("Delete", "->.Nowhere", ""));
    let library = Case::new("", &format!("{aspect}\n{matches_none}")).library;

    let all_warnings = library.check(&library.generators()).unwrap();

    let warnings: Vec<String> = all_warnings
        .iter()
        .map(ToString::to_string)
        .filter(|warning| warning.starts_with("case.xml"))
        .collect();
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    assert!(warnings[0].contains("`->.Nowhere` matches nothing"));
}
