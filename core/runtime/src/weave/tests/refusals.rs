use super::*;

fn refusal(body: &str, rest: &str) -> String {
    Case::try_new(body, rest)
        .and_then(|case| case.run::<Mesh>("Thing", 0))
        .map(|mesh| mesh.triangle_count())
        .unwrap_err()
        .to_string()
}

#[test]
fn faults_name_the_file_the_line_the_stage_and_the_nearest_name() {
    let node = |advice: String| {
        format!("<Node type='Thing'><Stage/>\n<Stage name='Trim'>{advice}</Stage></Node>")
    };
    for (body, rest, expected) in [
        (
            "<Bocks/>",
            String::new(),
            "case.xml:1: <Bocks> is not a statement",
        ),
        ("<Box sizee='size'/>", String::new(), "did you mean `size`?"),
        (
            "<Box size='(Sise, 1, 1)'/>",
            String::new(),
            "did you mean `Size`?",
        ),
        (
            "<Box size='Size'/>",
            String::new(),
            "must be a vector, but is a number",
        ),
        (
            "<Box turn='12,5'/>",
            String::new(),
            "column 3: unexpected comma",
        ),
        (
            "<Box material='@Masonary'/>",
            String::new(),
            "did you mean `Masonry`?",
        ),
        (
            "<Scope name='A'><Let name='a' value='1'/></Scope><Box turn='a'/>",
            String::new(),
            "`a` is not known here",
        ),
        (
            "<Scope name='Post'/>",
            node(advice("Delete", "->.Pots", "")),
            "case.xml:3: stage Trim of Thing: `->.Pots` matches nothing in Thing: there is no scope `Pots`; did you mean `Post`?",
        ),
        (
            "<Scope name='A'/>",
            node(advice(
                "After",
                "->.A",
                "<ExtrudeMethod method='Unit.Cub'/>",
            )),
            "stage Trim of Thing: Unit has no method `Cub`; did you mean `Cube`?",
        ),
        (
            "<Scope name='A'/>",
            node(advice("After", "->.A", &cube("true"))),
            "must be a number, but is true or false",
        ),
    ] {
        assert!(
            refusal(body, &rest).contains(expected),
            "{}",
            refusal(body, &rest)
        );
    }
}

#[test]
fn cycles_runaway_loops_and_oversized_output_are_refused() {
    let chain = |calls: usize, length: usize| {
        let method = |index| {
            format!(
                "<Method name='M{index}'>{}</Method>",
                format!("<Call method='M{}'/>", index + 1).repeat(calls)
            )
        };
        format!(
            "<Class name='C'>{}<Method name='M{length}'><Box/></Method></Class>",
            (0..length).map(method).collect::<String>()
        )
    };
    let cycle = "<Class name='C'><Method name='A'><Call method='B'/></Method><Method name='B'><Call method='A'/></Method></Class>";
    let doubling = format!(
        "<Node type='Thing'>{}</Node>",
        format!("<Stage>{}</Stage>", advice("After", "->.*", &cube("1"))).repeat(40)
    );
    for (body, rest, expected) in [
        ("", cycle.to_owned(), "C.A -> C.B -> C.A"),
        (
            "",
            "<Class name='C'><Property name='P' type='Number' default='P'/></Class>".into(),
            "C.P -> C.P",
        ),
        ("", chain(2, 40), "50000 statements"),
        ("", chain(1, 200), "nested more than 128"),
        ("<Scope name='A'/>", doubling, "50000 statements"),
        (
            "<For times='1e9'><For times='1e9'><Set name='Size' value='Size + 1'/></For></For><Box turn='Size'/>",
            String::new(),
            "5000000 steps",
        ),
        (
            "<Repeat axis='x' every='0'><Box/></Repeat>",
            String::new(),
            "500000 triangles",
        ),
        (
            "<Let name='p' value='[]'/><For times='1e9'><Append name='p' value='size'/></For><Prism outline='p'/>",
            String::new(),
            "10000 points",
        ),
    ] {
        assert!(
            refusal(body, &rest).contains(expected),
            "{}",
            refusal(body, &rest)
        );
    }
}

#[test]
fn an_aspect_or_a_rule_warns_only_if_it_misses_every_generator() {
    let rest = format!(
        "<Aspect name='a'><Stage>{}</Stage></Aspect>\n<Lod level='1'>{}</Lod>",
        advice("After", "->.Lamppost", &cube("1")),
        advice("Delete", "->.Nowhere", "")
    );
    let library = Case::new("", &rest).library;
    let warnings: Vec<String> = library
        .check(&library.generators())
        .unwrap()
        .iter()
        .map(ToString::to_string)
        .filter(|text| text.starts_with("case.xml"))
        .collect();
    assert!(
        warnings.len() == 1 && warnings[0].contains("`->.Nowhere` matches nothing"),
        "{warnings:?}"
    );
}
