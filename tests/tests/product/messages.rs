//! Tests that a slip gets one message, which names its true cause.

use crate::Shell;
use crate::kits::PYLON;
use crate::saving::shell_with_project;
use crate::shell::{items, warnings};
use image::{Rgb, RgbImage};
use serde_json::{Value, json};

fn apply(shell: &Shell, script: &Value) -> Value {
    shell.write("script.json", script.to_string());
    shell.json("edit p --script script.json")
}

/// Makes a project `p` with two hamlets of these names.
fn shell_with_towns([west, east]: [&str; 2]) -> Shell {
    let shell = shell_with_project();
    apply(
        &shell,
        &json!([
            {"do": "add-town", "name": west, "at": [1000, 2000], "radius_m": 40},
            {"do": "add-town", "name": east, "at": [3000, 2000], "radius_m": 40},
        ]),
    );
    shell
}

#[test]
fn a_name_that_two_towns_share_is_refused_with_their_ids() {
    let shell = shell_with_towns(["Twin", "Twin"]);
    shell.json("export p --to json --out out");
    let layout = shell.read_json("out/layout.json");
    let twins = items(&layout["towns"])
        .iter()
        .filter(|town| town["name"] == "Twin");
    let ids = Vec::from_iter(twins.map(|town| town["id"].as_str().unwrap()));
    assert_eq!(ids.len(), 2);

    shell.refuses("export p --to gltf --town Twin --out out", &ids);
    shell.refuses("render p --view map --town twin --out a.png", &ids);
    shell.json(&format!("export p --to gltf --town {} --out out", ids[1]));
}

/// Returns the warnings of the project `p` with an aspect that deletes the windows of houses.
fn warnings_with_aspect(shell: &Shell, selector: &str) -> String {
    let stage =
        r#"<Stage name="Blind"><Delete><Pointcut expression="->.Window"/></Delete></Stage>"#;
    shell.write(
        "p/generators/blind.xml",
        format!(r#"<Aspect name="Blind" {selector}>{stage}</Aspect>"#),
    );
    warnings(&shell.json("check p"))
}

#[test]
fn an_aspect_gets_a_warning_only_if_what_it_names_does_not_exist() {
    let shell = shell_with_towns(["Otwich", "Elsewhere"]);
    shell.edit(
        "p/project.xml",
        "<Generators ",
        r#"<Generators file="generators/blind.xml"/><Generators "#,
    );

    assert_eq!(warnings_with_aspect(&shell, r#"town="Otwich""#), "");
    assert_eq!(warnings_with_aspect(&shell, r#"town="Otw*""#), "");
    for (selector, words) in [
        (r#"town="Otwick""#, ["town `Otwick`", "Otwich"]),
        (r#"style="Nothern""#, ["style `Nothern`", "Northern"]),
        (
            r#"community="Nobody""#,
            ["community `Nobody`", "does not exist"],
        ),
    ] {
        let warning = warnings_with_aspect(&shell, selector);
        assert!(warning.contains("blind.xml:1"), "{warning}");
        assert!(words.iter().all(|word| warning.contains(word)), "{warning}");
    }
}

#[test]
fn a_blueprint_that_lacks_properties_gets_one_error_at_its_own_line_that_lists_them_all() {
    let shell = shell_with_towns(["West", "East"]);
    shell.edit(
        "p/project.xml",
        "<Generators ",
        r#"<Generators file="generators/hut.xml"/><Generators "#,
    );
    for style in ["northern", "southern", "timbered", "desert"] {
        shell.edit(
            &format!("p/styles/{style}.xml"),
            r#"blueprint="Cottage" centrality"#,
            r#"blueprint="Hut" centrality"#,
        );
    }

    let resource = r#"<Property name="Resource" type="Number"/>"#;
    for (properties, size) in [
        ("", "(1, 1, 1)"),
        ("", "(Width, 1, 1)"),
        (resource, "(1, 1, 1)"),
    ] {
        let body =
            format!(r#"<Method name="BuildMesh"><Scope name="Whole" size="{size}"/></Method>"#);
        shell.write(
            "p/generators/hut.xml",
            format!("<Library>\n\n<Class name='Hut'>{properties}\n{body}</Class></Library>"),
        );

        let report: Value = serde_json::from_slice(&shell.run("check p --json").stdout).unwrap();

        assert_eq!(items(&report["problems"]).len(), 1, "{report}");
        shell.refuses(
            "build p --out world",
            &["hut.xml:3", "Hut", "`Width`", "`Depth`", "`JoinedRight`"],
        );
    }
}

#[test]
fn many_townless_communities_get_one_warning() {
    let shell = Shell::new();
    let patches = RgbImage::from_fn(140, 140, |x, y| {
        Rgb([(x / 10 * 18) as u8, (y / 10 * 18) as u8, 90])
    });
    patches.save(shell.path("patches.png")).unwrap();
    shell.json("new p --samples 129 --community-map patches.png");

    for report in [shell.json("build p --out world"), apply(&shell, &json!([]))] {
        let text = warnings(&report);
        assert_eq!(text.matches("no town").count(), 1, "{text}");
        assert!(
            text.contains("communities have no town") && text.contains(" more"),
            "{text}"
        );
        assert!(text.len() < 1000, "{text}");
    }
}

#[test]
fn a_file_on_disk_that_is_missing_from_the_kit_says_so() {
    let shell = shell_with_project();
    shell.write("kit/pylon.obj", PYLON);
    shell.write("kit/pylon.mtl", "newmtl Paint\nKd 1 0 0\n");
    apply(&shell, &json!([{"do": "import-kit", "folder": "kit"}]));
    let intact = shell.read_text("p/project.xml");

    for file in ["pylon.mtl", "pylon.obj"] {
        let is_listing = |line: &&str| line.contains("<File ") && line.contains(file);
        let others = Vec::from_iter(intact.lines().filter(|line| !is_listing(line)));
        shell.write("p/project.xml", others.join("\n"));

        let output = shell.run("build p --out world");

        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            message.contains(file) && message.contains("is missing from <Kit>"),
            "{message}"
        );
    }
}
