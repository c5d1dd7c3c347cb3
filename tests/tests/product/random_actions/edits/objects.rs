//! Random edits to gameplay, to objects of any kinds, to prefabs and to views.

use super::source::EditSource;
use glam::{Vec2, Vec3};
use worldloom_authoring::edit::*;
use worldloom_authoring::project::{Objects, Prefab, Viewpoint};
use worldloom_runtime::PropertyValue;

fn known<'a>(source: &EditSource<'a>) -> Objects<'a> {
    Objects {
        project: source.project,
        layout: Some(source.layout),
    }
}

/// Picks up to three ids. Most are of what was placed last, since the sites far outnumber those.
fn some_ids(source: &EditSource<'_>) -> Vec<String> {
    const RECENT: usize = 12;
    let dice = source.dice;
    let listed = known(source).listed();
    let recent = &listed[listed.len().saturating_sub(RECENT)..];
    let pick = || match dice.item(dice.pick(&[&listed[..], recent, recent])) {
        Some(entry) if dice.below(5) > 0 => entry.object.id(),
        _ => source.piece_id(),
    };
    std::iter::repeat_with(pick)
        .take(1 + dice.below(3))
        .collect()
}

fn points(source: &EditSource<'_>) -> Vec<Vec2> {
    let (dice, at_m) = (source.dice, source.place_m());
    let point = || at_m + Vec2::new(dice.between(-80.0, 80.0), dice.between(-80.0, 80.0));
    std::iter::repeat_with(point).take(dice.below(6)).collect()
}

pub fn gameplay(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let (name, kind) = (dice.sometimes(dice.name()), dice.sometimes(dice.name()));
    let value = dice.pick(&[
        None,
        Some(PropertyValue::Flag(true)),
        Some(PropertyValue::Number(dice.pick(&[0.1, -1e300, f64::NAN]))),
        Some(PropertyValue::Text(dice.name())),
    ]);
    let shape = dice.item(&source.project.gameplay.shapes);
    edits![
        AddArea {
            name: name.clone(),
            points: points(source),
            kind: kind.clone()
        },
        AddPath {
            name,
            points: points(source),
            kind: kind.clone()
        },
        ChangeShape {
            shape: shape.map_or(dice.name(), |shape| shape.id.clone()),
            points: points(source)
        },
        SetGameData {
            objects: some_ids(source),
            kind,
            tags: dice.sometimes(vec![dice.name(), dice.name()]),
            properties: None
        },
        SetGameData {
            objects: vec![source.piece_id()],
            properties: Some([(dice.name(), value)].into()),
            ..Default::default()
        },
        SetEnterable {
            enterable: dice.sometimes(dice.flag()),
            buildings: dice.sometimes(vec![source.piece_id()]),
            town: None,
            district: dice.sometimes(dice.text(&["market", "nothing"])),
        },
        RerollInterior {
            building: source.piece_id()
        },
    ]
}

pub fn objects(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let by = Vec2::new(dice.between(-300.0, 300.0), dice.between(-300.0, 300.0));
    edits![
        Transform {
            objects: some_ids(source),
            by: dice.sometimes(by),
            turn: dice.sometimes(dice.between(-400.0, 400.0)),
            scale: dice.sometimes(dice.between(-0.2, 2.0)),
            about: dice.sometimes(source.place_m()),
        },
        Delete {
            objects: some_ids(source)
        },
        Rename {
            object: some_ids(source).remove(0),
            name: dice.name()
        },
        SetFlags {
            objects: some_ids(source),
            hidden: dice.sometimes(dice.flag()),
            locked: dice.sometimes(dice.flag())
        },
        Duplicate {
            objects: some_ids(source),
            by
        },
    ]
}

pub fn prefabs(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let saved = dice.item(&source.project.prefabs);
    let prefab = || saved.map_or(dice.name(), |prefab| prefab.name.clone());
    let copied = Vec::from_iter(
        some_ids(source)
            .iter()
            .filter_map(|id| known(source).find(id)),
    );
    let xml = Prefab::of("", &copied, known(source)).and_then(|copied| copied.to_xml());
    let generator = dice.sometimes(dice.text(&["Boulder", "Nothing"]));
    edits![
        SavePrefab {
            name: dice.sometimes(dice.name()),
            objects: some_ids(source)
        },
        SavePrefab {
            name: None,
            objects: vec![source.piece_id()]
        },
        Paste {
            xml: xml.unwrap_or(dice.name()),
            at: source.place_m()
        },
        PlacePrefab {
            prefab: prefab(),
            at: source.place_m(),
            turn: dice.sometimes(77.0),
            scale: dice.sometimes(1.3)
        },
        RenamePrefab {
            prefab: prefab(),
            name: dice.name()
        },
        RemovePrefab { prefab: prefab() },
        Scatter {
            prefab: generator.is_none().then(prefab),
            generator,
            points: points(source),
            diameter_m: dice.between(-10.0, 100.0),
            spacing_m: dice.pick(&[0.0, 60.0, 150.0]),
            variation: dice.sometimes(30.0),
            erase: dice.below(4) == 0,
        },
    ]
}

pub fn views(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let point = || dice.pick(&[source.place_m().extend(90.0), Vec3::ZERO, Vec3::NAN]);
    let view = || Viewpoint {
        eye: point(),
        target: point(),
    };
    edits![
        SetBookmark {
            name: dice.name(),
            eye: point(),
            target: point(),
            lens: dice.sometimes(85.0),
            blur: dice.sometimes(40.0),
            focus: dice.sometimes(12.0),
            hour: dice.sometimes(25.0),
            replaces: dice.sometimes(dice.name())
        },
        RemoveBookmark { name: dice.name() },
        SetCameraPath {
            name: dice.name(),
            views: std::iter::repeat_with(view).take(dice.below(3)).collect(),
            replaces: dice.sometimes(dice.name())
        },
        RemoveCameraPath { name: dice.name() },
    ]
}
