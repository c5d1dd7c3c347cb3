//! Lists the rows of the outliner's tree, each before its children.

use crate::document::OpenProject;
use crate::ui::{counted, sentence_case, spaced};
use glam::{Vec2, Vec3};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use worldloom_authoring::project::{ListedObject, Object, Objects, Viewpoint};
use worldloom_runtime::geometry::{Colour, polyline};
use worldloom_runtime::world::layout::{Building, Layout, RiverMouth, Town, corners, flattened};

/// From a water to a camera that shows it, in multiples of its size.
const TOWARDS_EYE: Vec3 = Vec3::new(0.0, 1.6, 1.2);
const MIN_WATER_SIZE_M: f32 = 100.0;
const MAX_ALIKE_LANDMARKS: usize = 3;

/// What a row stands for.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Group(&'static str),
    Object(Object),
    Bookmark(String),
    /// A river or a lake that was not drawn, by its number in the list.
    NaturalWater(usize),
    /// A generated object that the designer has deleted, by its id.
    Deleted(String),
}

pub struct Row {
    pub subject: Subject,
    pub depth: usize,
    pub name: String,
    /// The name as the project stores it, which renaming starts from.
    pub stored_name: String,
    /// What it is.
    pub remark: String,
    /// Its game data's tags, which a search looks at too.
    pub tags: String,
    pub colour: Option<Colour>,
    /// Where a click goes, for what cannot be selected.
    pub view: Option<Viewpoint>,
    pub starts_open: bool,
}

impl Row {
    fn new(subject: Subject, name: String, remark: String) -> Self {
        Self {
            subject,
            depth: 1,
            stored_name: name.clone(),
            name,
            remark,
            tags: String::new(),
            colour: None,
            view: None,
            starts_open: false,
        }
    }

    fn of(listed: &ListedObject, objects: Objects<'_>) -> Self {
        let mut row = Self::new(
            Subject::Object(listed.object.clone()),
            listed.name.clone(),
            listed.kind.clone(),
        );
        let project = objects.project;
        match &listed.object {
            Object::Community(id) => row.colour = project.community(*id).map(|known| known.colour),
            Object::Town(id) => {
                let count = objects
                    .built_town(id)
                    .map(|town| counted(town.buildings.len(), "building"));
                row.remark += &format!(" · {}", count.as_deref().unwrap_or("not built"));
            }
            Object::Item(_) | Object::Line(_) if listed.kind != "marker" => {
                row.name = spaced(&row.name)
            }
            _ => {}
        }
        if let Some(data) = project.gameplay.data.get(&listed.object.id()) {
            if !data.kind.is_empty() {
                row.remark = format!("{} · {}", data.kind, row.remark);
            }
            row.tags = data.tags.join(" ");
        }
        row
    }
}

pub fn rows(document: &OpenProject) -> Vec<Row> {
    let objects = document.objects();
    let listed = objects.listed();
    let those = |wanted: &dyn Fn(&ListedObject) -> bool| {
        let matching = listed.iter().filter(|entry| wanted(entry));
        Vec::from_iter(matching.map(|entry| Row::of(entry, objects)))
    };
    let is_gameplay =
        |entry: &ListedObject| matches!(entry.object, Object::Shape(_)) || entry.kind == "marker";
    let mut waters = those(&|entry| matches!(entry.object, Object::Landform(_)));
    waters.extend(objects.layout.map(natural_waters).unwrap_or_default());
    let mut sites = those(&|entry| matches!(entry.object, Object::Site(_)));
    sites.sort_by_key(|row| !is_placed_site(row, objects));
    let bookmarks = objects.project.bookmarks.iter().map(|bookmark| Row {
        view: Some(bookmark.view),
        ..Row::new(
            Subject::Bookmark(bookmark.name.clone()),
            bookmark.name.clone(),
            "bookmark".into(),
        )
    });

    let mut all = Vec::new();
    for (title, starts_open, rows) in [
        ("Gameplay", true, those(&is_gameplay)),
        ("Communities and towns", true, communities(&listed, objects)),
        (
            "Buildings and props",
            false,
            those(&|entry| matches!(entry.object, Object::Item(_)) && !is_gameplay(entry)),
        ),
        (
            "Streets and walls",
            false,
            those(&|entry| matches!(entry.object, Object::Line(_))),
        ),
        ("Sites", false, sites),
        ("Waters and drawn land", false, waters),
        ("Bookmarks", true, bookmarks.collect()),
        ("Deleted", false, deleted(objects)),
    ] {
        if !rows.is_empty() {
            let count = rows.iter().filter(|row| row.depth == 1).count();
            let group = Row::new(Subject::Group(title), title.into(), count.to_string());
            all.push(Row {
                depth: 0,
                starts_open,
                ..group
            });
            all.extend(rows);
        }
    }
    all
}

fn is_placed_site(row: &Row, objects: Objects<'_>) -> bool {
    matches!(&row.subject, Subject::Object(Object::Site(id)) if objects.project.overrides.site(id).is_some())
}

/// Lists each community with its towns under it, the largest first, and then the unbuilt towns.
fn communities(listed: &[ListedObject], objects: Objects<'_>) -> Vec<Row> {
    let mut towns = Vec::from_iter(
        listed
            .iter()
            .filter(|entry| matches!(entry.object, Object::Town(_))),
    );
    towns.sort_by_cached_key(|entry| {
        Reverse(
            objects
                .built_town(&entry.object.id())
                .map(|town| town.buildings.len()),
        )
    });

    let elsewhere = HashSet::from_iter(listed.iter().map(|entry| &entry.object));
    let mut rows = Vec::new();
    for community in listed
        .iter()
        .filter(|entry| matches!(entry.object, Object::Community(_)))
    {
        let is_its = |town: &mut &ListedObject| {
            objects.parent(&town.object).as_ref() == Some(&community.object)
        };
        let own = Vec::from_iter(towns.extract_if(.., is_its));
        rows.push(Row {
            remark: counted(own.len(), "town"),
            ..Row::of(community, objects)
        });
        for town in own {
            rows.push(Row {
                depth: 2,
                ..Row::of(town, objects)
            });
            let built = objects.built_town(&town.object.id());
            rows.extend(
                built
                    .map(|built| landmarks(built, &elsewhere))
                    .unwrap_or_default(),
            );
        }
    }
    rows.extend(towns.into_iter().map(|town| Row::of(town, objects)));
    rows
}

/// Lists the buildings of a town whose function is rare in it, such as its castle, apart from those
/// that have a row `elsewhere`.
fn landmarks(town: &Town, elsewhere: &HashSet<&Object>) -> Vec<Row> {
    let mut by_function = BTreeMap::<&str, Vec<&Building>>::new();
    for building in &town.buildings {
        by_function
            .entry(&building.function)
            .or_default()
            .push(building);
    }
    let rare = by_function
        .into_values()
        .filter(|alike| alike.len() <= MAX_ALIKE_LANDMARKS);
    let mut rows = Vec::new();
    for building in rare.flatten() {
        let object = Object::Item(building.id.clone());
        if !elsewhere.contains(&object) {
            let row = Row::new(
                Subject::Object(object),
                spaced(&building.function),
                format!("in {}", town.name),
            );
            rows.push(Row { depth: 3, ..row });
        }
    }
    rows
}

/// Lists the lakes, and the rivers that are no tributaries, the largest of each first.
fn natural_waters(layout: &Layout) -> Vec<Row> {
    let mut found = Vec::new();
    for river in &layout.rivers {
        if river.name.is_none() && river.ends_in != RiverMouth::River && !river.points.is_empty() {
            let line_m = flattened(&river.points);
            found.push((
                "river",
                polyline::length(&line_m),
                view_of(&line_m, river.points[0][1]),
            ));
        }
    }
    for lake in layout.lakes.iter().filter(|lake| lake.name.is_none()) {
        let outline_m = corners(&lake.outline);
        found.push((
            "lake",
            span_m(&outline_m).1,
            view_of(&outline_m, lake.level_m),
        ));
    }
    found.sort_by(|a, b| b.0.cmp(a.0).then(b.1.total_cmp(&a.1)));

    let row = |(number, (kind, length_m, view))| Row {
        view: Some(view),
        ..Row::new(
            Subject::NaturalWater(number),
            format!("{}, {length_m:.0} m long", sentence_case(kind)),
            "natural".into(),
        )
    };
    found.into_iter().enumerate().map(row).collect()
}

/// Returns the middle and the longer side of the rectangle round some points.
fn span_m(points_m: &[Vec2]) -> (Vec2, f32) {
    let min_m = points_m.iter().copied().fold(Vec2::MAX, Vec2::min);
    let max_m = points_m.iter().copied().fold(Vec2::MIN, Vec2::max);
    (min_m.midpoint(max_m), (max_m - min_m).max_element())
}

fn view_of(points_m: &[Vec2], height_m: f32) -> Viewpoint {
    let (middle_m, size_m) = span_m(points_m);
    let target = Vec3::new(middle_m.x, height_m, middle_m.y);
    Viewpoint {
        eye: target + TOWARDS_EYE * size_m.max(MIN_WATER_SIZE_M),
        target,
    }
}

fn deleted(objects: Objects<'_>) -> Vec<Row> {
    let overrides = &objects.project.overrides;
    let towns = overrides.towns.iter().filter(|town| town.is_deleted);
    let towns = towns.map(|town| (&town.id, town.name.clone().unwrap_or("A town".into())));
    let others = overrides
        .removed
        .iter()
        .map(|id| (id, sentence_case(&overrides.describe(id))));
    towns
        .chain(others)
        .map(|(id, name)| Row::new(Subject::Deleted(id.clone()), name, "deleted".into()))
        .collect()
}
