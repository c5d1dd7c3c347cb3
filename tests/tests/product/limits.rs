//! Tries the limits in `docs/limits.md`: the greatest size is accepted, and one more is refused.

use crate::Shell;
use glam::Vec2;
use serde_json::{Value, json};
use std::f32::consts::TAU;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{self, Edit, WorldSource};
use worldloom_authoring::generate::{Pipeline, Sources};
use worldloom_authoring::project::COUNT_LIMITS;
use worldloom_authoring::store::Replace;
use worldloom_runtime::Result;
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::xml::Document;

const CENTRE: &str = r#"<Centre east="0.5" south="0.5"/>"#;
const POINTS: &str = r#"<Point east="0.1" south="0.1"/><Point east="0.2" south="0.1"/>
    <Point east="0.2" south="0.2"/>"#;
const VIEW: &str = r#"<View><Eye x="1" y="90" z="1"/><Target x="90" y="0" z="90"/></View>"#;

/// Returns the `number`th element of a kind in `project.xml`, and writes any file that it names.
fn element(shell: &Shell, name: &str, number: usize) -> String {
    let file = |extension: &str, contents: &[u8]| {
        let path = format!("more/{number}.{extension}");
        shell.write(&format!("p/{path}"), contents);
        format!(r#"file="{path}""#)
    };
    let copy_of = |path: &str| file("xml", &shell.read(&format!("p/{path}")));
    let (attributes, children) = match name {
        "Site" => (format!(r#"id="s{number}" kind="camp""#), CENTRE),
        "Landform" => (
            format!(r#"id="{number}" kind="mesa" name="M" height="9""#),
            POINTS,
        ),
        "Community" => (
            format!(r##"id="c{number}" name="C" colour="#d1495b""##),
            r#"<Centre east="0.5" south="0.5"/><Style name="Timbered"/>"#,
        ),
        "Town" => (format!(r#"id="d{number}" radius="60""#), CENTRE),
        "Line" => (format!(r#"id="{number}" generator="Fence""#), POINTS),
        "Building" => (format!(r#"id="p{number}" blueprint="Inn""#), CENTRE),
        "Prop" => (format!(r#"id="p{number}" generator="Well""#), CENTRE),
        "Area" | "Path" => (format!(r#"id="g{number}" name="G""#), POINTS),
        "GameData" => (format!(r#"id="p{number}" type="chest""#), ""),
        "Interior" => (format!(r#"id="p{number}" enterable="true""#), ""),
        "Prefab" => (
            format!(r#"name="P{number}" side="3""#),
            r#"<Prop id="p1" generator="Well"><Centre east="0.5" south="0.5"/></Prop>"#,
        ),
        "Bookmark" | "CameraPath" => (format!(r#"name="V{number}""#), VIEW),
        "Picture" => {
            let png = std::fs::read(crate::fixtures::fixture("project/imports/hills.png"));
            (file("png", &png.unwrap()), "")
        }
        "Style" => (copy_of("styles/desert.xml"), ""),
        "Generators" => (file("xml", b"<Library/>"), ""),
        "PartKit" => (copy_of("kits/cuboids.xml"), ""),
        _ => panic!("there is no example of <{name}>"),
    };
    format!("<{name} {attributes}>{children}</{name}>\n")
}

#[test]
fn a_project_opens_with_the_most_of_each_thing_and_not_with_one_more() {
    let blank = Project::preset("blank").unwrap();
    for limit in COUNT_LIMITS {
        let shell = Shell::new();
        blank.write(&shell.path("p"), Replace::Nothing).unwrap();
        let is_land = limit.element == "Landform";
        let end = if is_land { "</Terrain>" } else { "</Project>" };
        let add = |elements: String| shell.edit("p/project.xml", end, &(elements + end));

        let numbers = (limit.count)(&blank) + 1..=limit.max;
        add(numbers
            .map(|number| element(&shell, limit.element, number))
            .collect());
        let full = Project::open(shell.path("p")).unwrap();
        assert_eq!((limit.count)(&full), limit.max, "{}", limit.plural);

        add(element(&shell, limit.element, limit.max + 1));
        let error = Project::open(shell.path("p")).err().unwrap().to_string();
        let expected = format!("at most {} <{}>", limit.max, limit.element);
        assert!(error.contains(&expected), "{error}");
    }
}

fn circle(count: usize, radius_m: f32) -> Vec<Vec2> {
    let directions = (0..count).map(|index| Vec2::from_angle(TAU * index as f32 / count as f32));
    Vec::from_iter(directions.map(|direction| 2000.0 + direction * radius_m))
}

/// An edit that holds a list, and how long the list may be.
struct ListLimit {
    max: usize,
    edit_with: fn(usize) -> Value,
}

const LIST_LIMITS: [ListLimit; 7] = [
    ListLimit {
        max: 2000,
        edit_with: |count| json!({"do": "add-landform", "kind": "mesa", "points": circle(count, 900.0)}),
    },
    ListLimit {
        max: 500,
        edit_with: |count| json!({"do": "add-town", "outline": circle(count, 150.0)}),
    },
    ListLimit {
        max: 1000,
        edit_with: |count| json!({"do": "add-area", "points": circle(count, 500.0)}),
    },
    ListLimit {
        max: 1000,
        edit_with: |count| json!({"do": "add-path", "points": circle(count, 500.0)}),
    },
    ListLimit {
        max: 200,
        edit_with: |count| {
            let view = json!({"eye": [0, 90, 0], "target": [90, 0, 90]});
            json!({"do": "set-camera-path", "name": "Tour", "views": vec![view; count]})
        },
    },
    ListLimit {
        max: 100,
        edit_with: |count| {
            let tags = Vec::from_iter((0..count).map(|number| format!("tag {number}")));
            json!({"do": "set-game-data", "objects": ["Start"], "tags": tags})
        },
    },
    ListLimit {
        max: 100,
        edit_with: |count| {
            let properties = Value::from_iter((0..count).map(|number| (format!("p{number}"), 1)));
            json!({"do": "set-game-data", "objects": ["Start"], "properties": properties})
        },
    },
];

fn after(project: &Project, edit: Value, pipeline: &mut Pipeline) -> Result<Project> {
    let mut project = project.clone();
    let generated = pipeline.generate(&project, &|_| true)?;
    let world = WorldSource::Shown {
        generated: Some(&generated),
        is_current: true,
    };
    let edit: Edit = serde_json::from_value(edit).unwrap();
    edit::apply(&edit, &mut project, world)?;
    Ok(project)
}

#[test]
fn the_longest_list_of_each_kind_is_saved_and_a_longer_one_is_refused() {
    let mut pipeline = Pipeline::default();
    let mut blank = Project::preset("blank").unwrap();
    blank.terrain.samples = 129.0;
    let marker = json!({"do": "add-marker", "name": "Start", "at": [100, 100]});
    let start = after(&blank, marker, &mut pipeline).unwrap();

    for ListLimit { max, edit_with } in LIST_LIMITS {
        let refusal = after(&start, edit_with(max + 1), &mut pipeline).err();
        let refusal = refusal.expect("one more was accepted").to_string();
        assert!(refusal.contains(&max.to_string()), "{refusal}");

        let full = after(&start, edit_with(max), &mut pipeline).unwrap();
        let shell = Shell::new();
        full.write(&shell.path("p"), Replace::Nothing).unwrap();
        assert!(Project::open(shell.path("p")).unwrap() == full, "{refusal}");
    }
}

/// A list inside one element of `project.xml`.
struct InnerLimit {
    max: usize,
    /// The element, with `LIST` where the list goes.
    parent: &'static str,
    item: fn(usize) -> String,
}

const IN_TOWN: &str = r#"<Town id="d1" radius="60"><Centre east="0.5" south="0.5"/>LIST</Town>"#;

const INNER_LIMITS: [InnerLimit; 6] = [
    InnerLimit {
        max: 200,
        parent: IN_TOWN,
        item: |_| r#"<District kind="slum" corners="0,0 9,0 9,9"/>"#.into(),
    },
    InnerLimit {
        max: 200,
        parent: IN_TOWN,
        item: |_| r#"<Lock corners="0,0 9,0 9,9"/>"#.into(),
    },
    InnerLimit {
        max: 200,
        parent: IN_TOWN,
        item: |number| format!(r#"<Regrown roll="{number}" corners="0,0 9,0 9,9"/>"#),
    },
    InnerLimit {
        max: 100,
        parent: r#"<Prop id="p1" generator="Well"><Centre east="0.5" south="0.5"/>LIST</Prop>"#,
        item: |number| format!(r#"<Value name="V{number}" value="1"/>"#),
    },
    InnerLimit {
        max: 120,
        parent: r#"<Building id="p1" blueprint="House"><Centre east="0.5" south="0.5"/>
            <Outline>LIST</Outline></Building>"#,
        item: |number| {
            let corner = Vec2::from_angle(TAU * number as f32 / 121.0) / 2.0;
            format!(r#"<Corner right="{}" front="{}"/>"#, corner.x, corner.y)
        },
    },
    InnerLimit {
        max: 5000,
        parent: r#"<Prefab name="P" side="3">LIST</Prefab>"#,
        item: |number| format!(r#"<Prop id="p{number}" generator="Well">{CENTRE}</Prop>"#),
    },
];

#[test]
fn an_element_opens_with_its_longest_list_and_not_with_a_longer_one() {
    let blank = Project::preset("blank").unwrap();
    for InnerLimit { max, parent, item } in INNER_LIMITS {
        let open_with = |count: usize| {
            let shell = Shell::new();
            blank.write(&shell.path("p"), Replace::Nothing).unwrap();
            let element = parent.replace("LIST", &String::from_iter((1..=count).map(item)));
            shell.edit("p/project.xml", "</Project>", &(element + "</Project>"));
            Project::open(shell.path("p"))
        };
        let refusal = open_with(max + 1).expect_err(parent).to_string();
        assert!(refusal.contains(&max.to_string()), "{refusal}");

        let full = open_with(max).unwrap();
        let shell = Shell::new();
        full.write(&shell.path("p"), Replace::Nothing).unwrap();
        assert!(Project::open(shell.path("p")).unwrap() == full, "{refusal}");
    }
}

#[test]
fn a_catalogue_opens_with_the_most_rows_of_each_table_and_not_with_one_more() {
    let blank = Project::preset("blank").unwrap();
    for table in Table::ALL {
        let most = *table.row_counts().end();
        let open_with = |count: usize| {
            let shell = Shell::new();
            blank.write(&shell.path("p"), Replace::Nothing).unwrap();
            let text = String::from_utf8(shell.read("p/catalogue.xml")).unwrap();
            let root = Document::parse("catalogue.xml", &text).unwrap().root;
            let rows = Vec::from_iter(root.named(table.element()));
            // The last layer is a shade of another, and only 16 may be none.
            let copy = |number| {
                rows[rows.len() - 1]
                    .clone()
                    .with("name", format!("copy{number}"))
            };
            let copies =
                String::from_iter((rows.len()..count).map(|number| copy(number).to_string()));
            shell.edit(
                "p/catalogue.xml",
                "</Catalogue>",
                &(copies + "</Catalogue>"),
            );
            Sources::read(&Project::open(shell.path("p"))?).map(drop)
        };
        open_with(most).unwrap();
        let refusal = open_with(most + 1).unwrap_err().to_string();
        assert!(refusal.contains(&most.to_string()), "{refusal}");
    }
}
