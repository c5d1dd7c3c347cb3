//! Checks the markers, the areas, the paths and the game data, in a world whose layout is given
//! some.

use crate::fixture;
use std::fs;
use worldloom_core::{GameData, GameShape, Marker, PropertyValue, Result, TaggedObject, World};

const SHAPES: &str = r#"{
    "areas": [{"id": "g1", "name": "Trap", "points": [[0, 1, 0], [9, 1, 0], [0, 1, 9]],
        "type": "trigger", "tags": ["act 1"], "properties": {"n": 2, "on": true, "say": "Boo"}}],
    "paths": [{"id": "g2", "name": "Round", "town": "d1", "points": [[0, 1, 0], [9, 1, 0]]}],"#;

pub fn check() -> Result<()> {
    let world = World::from_source(|name| {
        let bytes = fs::read(fixture("world").join(name))?;
        if name != "layout.json" {
            return Ok(bytes);
        }
        let text = String::from_utf8_lossy(&bytes).replacen('{', SHAPES, 1);
        Ok(text
            .replacen(r#""blueprint":"#, r#""type":"shop","blueprint":"#, 1)
            .into_bytes())
    })?;

    let marker: &Marker = &world.markers()[0];
    let _: (&String, &String, &Option<String>, [f32; 3], [f32; 2]) = (
        &marker.id,
        &marker.name,
        &marker.town,
        marker.position,
        marker.facing,
    );
    assert!(marker.data.is_empty());

    let area: &GameShape = &world.areas()[0];
    assert_eq!((area.id.as_str(), area.name.as_str()), ("g1", "Trap"));
    assert!(area.contains([1.0, 1.0]) && !area.contains([8.0, 8.0]));
    let data: &GameData = &area.data;
    assert_eq!(
        (data.kind.as_str(), data.tags[0].as_str()),
        ("trigger", "act 1")
    );
    assert_eq!(data.properties["n"], PropertyValue::Number(2.0));
    assert_eq!(data.properties["on"], PropertyValue::Flag(true));
    assert_eq!(data.properties["say"], PropertyValue::Text("Boo".into()));

    let path: &GameShape = &world.paths()[0];
    assert_eq!(
        (path.town.as_deref(), path.points[1]),
        (Some("d1"), [9.0, 1.0, 0.0])
    );

    let tagged: Vec<TaggedObject<'_>> = world.tagged_objects();
    let _: (&str, &str, [f32; 3], [f32; 2]) = (
        tagged[0].id,
        tagged[0].name,
        tagged[0].position,
        tagged[0].facing,
    );
    assert_eq!((tagged.len(), tagged[0].data.kind.as_str()), (1, "shop"));
    Ok(())
}
