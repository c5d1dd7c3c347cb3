//! Reads OpenStreetMap's XML, as its site, Overpass, JOSM and osmium write it.

use super::feature::{Feature, Shape, Tags, is_building};
use super::multipolygons::assembled;
use super::rules::Rules;
use super::sorting::{self, Omissions};
use super::{TracedTown, Tracing, not_a_map};
use crate::import::input::ReadResult;
use glam::DVec2;
use serde::Deserialize;
use std::collections::{HashMap, HashSet};

const LACKS_NODES: &str = "has nodes that the file lacks (export complete ways and relations)";

#[derive(Deserialize)]
struct File {
    #[serde(rename = "$value", default)]
    items: Vec<Item>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Item {
    Node(Element),
    Way(Element),
    Relation(Element),
    /// Overpass says here why a query failed.
    Remark(String),
    #[serde(other)]
    Other,
}

/// A node, a way or a relation.
#[derive(Deserialize)]
struct Element {
    #[serde(rename = "@id")]
    id: i64,
    #[serde(rename = "@lon")]
    longitude: Option<f64>,
    #[serde(rename = "@lat")]
    latitude: Option<f64>,
    #[serde(rename = "@action")]
    action: Option<String>,
    #[serde(rename = "@visible")]
    visible: Option<bool>,
    #[serde(rename = "$value", default)]
    children: Vec<Child>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Child {
    Tag {
        #[serde(rename = "@k")]
        key: String,
        #[serde(rename = "@v", default)]
        value: String,
    },
    Nd(NodeReference),
    Member(Member),
    #[serde(other)]
    Other,
}

/// Overpass may give its position too.
#[derive(Deserialize)]
struct NodeReference {
    #[serde(rename = "@ref")]
    id: Option<i64>,
    #[serde(rename = "@lon")]
    longitude: Option<f64>,
    #[serde(rename = "@lat")]
    latitude: Option<f64>,
}

#[derive(Deserialize)]
struct Member {
    #[serde(rename = "@ref")]
    id: i64,
    #[serde(rename = "@type")]
    kind: String,
    #[serde(rename = "@role", default)]
    role: String,
    /// Overpass may give these.
    #[serde(rename = "nd", default)]
    nodes: Vec<NodeReference>,
}

fn position(longitude: Option<f64>, latitude: Option<f64>) -> Option<DVec2> {
    let position = DVec2::new(longitude?, latitude?);
    (position.x.abs() <= 180.0 && position.y.abs() <= 90.0).then_some(position)
}

impl Element {
    fn is_live(&self) -> bool {
        self.action.as_deref() != Some("delete") && self.visible != Some(false)
    }

    fn tags(&self) -> Tags {
        let mut tags = Tags::new();
        for child in &self.children {
            if let Child::Tag { key, value } = child {
                tags.insert(key.clone(), value.clone());
            }
        }
        tags
    }
}

/// A way, with `None` for each node that the file lacks.
struct Way {
    tags: Tags,
    points: Vec<Option<DVec2>>,
}

#[derive(Default)]
struct Reader {
    nodes: HashMap<i64, DVec2>,
    ways: HashMap<i64, Way>,
    /// The ways that a relation has made a building or an area of already.
    absorbed: HashSet<i64>,
    features: Vec<Feature>,
    omissions: Omissions,
}

pub fn read(text: &str) -> ReadResult<TracedTown> {
    if !text.contains("<osm") {
        return Err(not_a_map());
    }
    // Counted before the slow part.
    let buildings = text.matches("k=\"building\"").count() + text.matches("k='building'").count();
    if buildings > Tracing::MAX_BUILDINGS {
        return Err(Tracing::too_many_buildings(buildings));
    }
    let mut parser = quick_xml::de::Deserializer::from_str(text);
    let file = File::deserialize(&mut parser).map_err(|cause| {
        let reader = parser.get_ref().get_ref();
        // Only ill-formed XML has a position of its own. The reader is a little past any other fault.
        let read = match reader.error_position() {
            0 => reader.buffer_position() as usize,
            position => position as usize,
        };
        let line = 1 + text
            .bytes()
            .take(read)
            .filter(|&byte| byte == b'\n')
            .count();
        format!("is damaged or cut short, near line {line} ({cause})")
    })?;

    let mut reader = Reader::default();
    let (mut ways, mut relations) = (Vec::new(), Vec::new());
    for item in &file.items {
        match item {
            Item::Node(node) if node.is_live() => reader.add_node(node),
            Item::Way(way) if way.is_live() => ways.push(way),
            Item::Relation(relation) if relation.is_live() => relations.push(relation),
            Item::Remark(remark) => reader
                .omissions
                .count(format!("remarks that say “{}”", remark.trim())),
            _ => {}
        }
    }
    let has_position =
        |child: &Child| matches!(child, Child::Nd(node) if reader.position_of(node).is_some());
    if !ways.is_empty() && !ways.iter().flat_map(|way| &way.children).any(has_position) {
        return Err(
            "has ways, but not where their nodes are; in Overpass, end the query with `out geom;`"
                .into(),
        );
    }
    for way in &ways {
        let nodes = way.children.iter().filter_map(|child| match child {
            Child::Nd(node) => Some(reader.position_of(node)),
            _ => None,
        });
        let read = Way {
            tags: way.tags(),
            points: nodes.collect(),
        };
        // Overpass may list a way a second time, with no tags.
        if !read.tags.is_empty() || !reader.ways.contains_key(&way.id) {
            reader.ways.insert(way.id, read);
        }
    }
    for relation in relations {
        reader.add_relation(relation);
    }
    for way in ways {
        reader.add_way(way.id);
    }
    sorting::real_town(reader.features, reader.omissions)
}

impl Reader {
    fn position_of(&self, node: &NodeReference) -> Option<DVec2> {
        position(node.longitude, node.latitude).or_else(|| self.nodes.get(&node.id?).copied())
    }

    fn add_node(&mut self, node: &Element) {
        let Some(at) = position(node.longitude, node.latitude) else {
            return;
        };
        self.nodes.insert(node.id, at);
        if !node.children.is_empty() {
            self.features.push(Feature {
                source: format!("node {}", node.id),
                tags: node.tags(),
                shape: Shape::Point(at),
            });
        }
    }

    fn add_way(&mut self, id: i64) {
        let Some(way) = self
            .ways
            .remove(&id)
            .filter(|_| !self.absorbed.contains(&id))
        else {
            return;
        };
        let source = format!("way {id}");
        let is_whole = !way.points.contains(&None);
        if !is_whole && is_building(&way.tags) {
            return self.omissions.building(&source, LACKS_NODES);
        }
        if !is_whole {
            self.omissions
                .count("ways cut short, since the file lacks some of their nodes");
        }
        for run in way.points.split(Option::is_none) {
            self.features.push(Feature {
                source: source.clone(),
                tags: way.tags.clone(),
                shape: Shape::Line(run.iter().flatten().copied().collect()),
            });
        }
    }

    fn add_relation(&mut self, relation: &Element) {
        let mut tags = relation.tags();
        if tags.get("type").is_none_or(|kind| kind != "multipolygon") {
            return;
        }
        let (mut outer, mut inner, mut outer_ids) = (Vec::new(), Vec::new(), Vec::new());
        for child in &relation.children {
            let Child::Member(member) = child else {
                continue;
            };
            let points = match self.ways.get(&member.id).filter(|_| member.kind == "way") {
                Some(way) => way.points.iter().copied().collect(),
                None => member
                    .nodes
                    .iter()
                    .map(|node| self.position_of(node))
                    .collect(),
            };
            let points: Option<Vec<DVec2>> = points;
            let points = points.filter(|points| points.len() > 1);
            if member.role == "inner" {
                inner.extend(points);
            } else if member.kind == "way" {
                outer.extend(points);
                outer_ids.push(member.id);
            }
        }

        let mut feature = Feature {
            source: format!("relation {}", relation.id),
            tags: tags.clone(),
            shape: Shape::Area(Vec::new()),
        };
        // Older maps tag the outline, and not the relation.
        let has_meaning =
            |feature: &Feature| feature.is_building() || Rules::built_in().of(feature).is_some();
        if !has_meaning(&feature)
            && let [id] = outer_ids[..]
            && let Some(way) = self.ways.get(&id)
        {
            tags.extend(way.tags.clone());
            feature.tags = tags;
            self.absorbed.insert(id);
        }
        let is_also_built = |id: &&i64| self.ways.get(id).is_some_and(|way| is_building(&way.tags));
        if feature.is_building() {
            self.absorbed.extend(outer_ids.iter().filter(is_also_built));
        }

        let (polygons, has_open) = assembled(outer, inner);
        if (has_open || polygons.is_empty()) && feature.is_building() {
            self.omissions.building(&feature.source, LACKS_NODES);
        } else if (has_open || polygons.is_empty()) && has_meaning(&feature) {
            self.omissions
                .count("areas left out, since the file lacks part of their outlines");
        }
        for rings in polygons {
            self.features.push(Feature {
                shape: Shape::Area(rings),
                ..feature.clone()
            });
        }
    }
}
