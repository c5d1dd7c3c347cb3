//! Tests of pointcuts, the path patterns that select scopes (named blocks) in a mesh generator.
//!
//! In a pointcut, `A.B` is a `B` directly inside `A`, and `->` skips any number of levels. `(A|B)`
//! is a run of adjacent siblings, not a choice. In such a run, `[B]*` is any number of `B`.

use super::case::Case;
use crate::weave::{Pointcut, glob_matches};

/// Builds a generator named `Thing` from a sketch of its tree. A capital letter is a scope, and
/// `A(B C)` is a scope that holds two more. `{…}` is a loop, `?…!` a condition, and `;` any other
/// statement.
fn from_sketch(sketch: &str) -> Case {
    let mut xml = String::new();
    let mut characters = sketch.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            'A'..='Z' => {
                let has_children = characters.next_if_eq(&'(').is_some();
                let tag_end = if has_children { ">" } else { "/>" };
                xml += &format!("<Scope name='{character}'{tag_end}");
            }
            ')' => xml += "</Scope>",
            '{' => xml += "<For times='2'>",
            '}' => xml += "</For>",
            '?' => xml += "<If test='Size > 0'>",
            '!' => xml += "</If>",
            ';' => xml += "<Box/>",
            _ => {}
        }
    }
    Case::new(&xml, "")
}

#[test]
fn paths_and_groups_match_as_documented() {
    for (sketch, pointcut, expected) in [
        (
            "A(B) B",
            "ClassScope(Thing).MethodScope(BuildMesh).B",
            &["B"][..],
        ),
        ("A(B) B", " ClassScope( *ing ) . -> . B ", &["A.B", "B"]),
        ("A(A(B))", "->.A.->.B", &["A.A.B"]),
        ("A(A(B))", "->.A", &["A", "A.A"]),
        ("A(?{B}!)", "->.A.B", &["A.B"]),
        ("A(B C)", "->.A.*", &["A.B", "A.C"]),
        ("A", "A", &[]),
        ("A", "ClassScope(Other).->.A", &[]),
        (
            "A",
            "ClassScope(*).ConsScope()",
            &["ClassScope(Thing).ConsScope"],
        ),
        ("B A B A", "->.(A|B)", &["A|B"]),
        ("A A A", "->.(A|A)", &["A|A"]),
        ("A ; B", "->.(A|B)", &[]),
        ("A ?B!", "->.(A|B)", &[]),
        ("A C A B B C", "->.(A|[B]*|C)", &["A|C", "A|B|B|C"]),
        ("A B B B", "->.(A|[B]*|B)", &["A|B|B|B"]),
        ("A {B} C", "->.(A|[B]*|C)", &["A|B|C"]),
        ("A {B ;} C", "->.(A|[B]*|C)", &[]),
        ("A {B} C", "->.(A|B|C)", &[]),
        ("A B {B} C", "->.([B]*)", &["B|B"]),
        ("A(A B) B", "->.(A|B)", &["A|B", "A.A|A.B"]),
    ] {
        assert_eq!(
            from_sketch(sketch).select("Thing", pointcut),
            expected,
            "{pointcut} in {sketch}"
        );
    }
}

#[test]
fn a_star_stands_for_any_run_of_characters() {
    let names = ["Window", "WindowSill", "BayWindow", "Wow"];
    for (pattern, expected_count) in [
        ("Window*", 2),
        ("*Window", 2),
        ("W*w", 2),
        ("*in*ow*", 3),
        ("*", 4),
        ("Wow*ow", 0),
    ] {
        let matching = names.iter().filter(|name| glob_matches(pattern, name));
        assert_eq!(matching.count(), expected_count, "{pattern}");
    }
}

#[test]
fn errors_point_at_the_column() {
    for (text, column) in [
        ("", 1),
        ("A..B", 3),
        ("A.->", 5),
        ("(A|B).C", 6),
        ("->.(A|[B]|C)", 10),
        ("ClassScope(X", 13),
        ("->.[B]*", 4),
        ("É B", 3),
    ] {
        assert_eq!(Pointcut::parse(text).unwrap_err().column, column, "{text}");
    }
}

#[test]
fn a_called_method_is_found_where_it_was_inlined() {
    let class = r#"<Class name="Hut">
        <Method name="BuildMesh"><Call method="Roof"/></Method>
        <Method name="Roof"><Scope name="Tile"/></Method>
    </Class>"#;

    assert_eq!(
        Case::new("", class).select("Hut", "ClassScope(Hut).MethodScope(Roof).Tile"),
        ["ClassScope(Hut).MethodScope(BuildMesh).Roof.Tile"]
    );
}
