use super::*;

/// `A(B C)` is a scope that holds two; `{…}` is a loop, `?…!` a condition, and `;` some other statement.
fn tree(sketch: &str) -> Case {
    let mut xml = String::new();
    let mut characters = sketch.chars().peekable();
    while let Some(character) = characters.next() {
        xml += &match character {
            'A'..='Z' if characters.next_if_eq(&'(').is_some() => {
                format!("<Scope name='{character}'>")
            }
            'A'..='Z' => format!("<Scope name='{character}'/>"),
            other => [
                (')', "</Scope>"),
                ('{', "<For times='2'>"),
                ('}', "</For>"),
                ('?', "<If test='Size > 0'>"),
                ('!', "</If>"),
                (';', "<Box/>"),
            ]
            .iter()
            .find(|(sign, _)| *sign == other)
            .map_or("", |(_, tag)| tag)
            .to_owned(),
        };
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
            tree(sketch).select("Thing", 0, pointcut),
            expected,
            "{pointcut} in {sketch}"
        );
    }
}

#[test]
fn a_star_stands_for_any_run_of_characters() {
    let names = ["Window", "WindowSill", "BayWindow", "Wow"];
    let matching = |pattern| {
        names
            .into_iter()
            .filter(|name| pointcut::glob_matches(pattern, name))
            .count()
    };
    assert_eq!(
        ["Window*", "*Window", "W*w", "*in*ow*", "*", "Wow*ow"].map(matching),
        [2, 2, 2, 3, 4, 0]
    );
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
    let class = r#"<Class name="Hut"><Method name="BuildMesh"><Call method="Roof"/></Method><Method name="Roof">
        <Scope name="Tile"/></Method></Class>"#;
    assert_eq!(
        Case::new("", class).select("Hut", 0, "ClassScope(Hut).MethodScope(Roof).Tile"),
        ["ClassScope(Hut).MethodScope(BuildMesh).Roof.Tile"]
    );
}
