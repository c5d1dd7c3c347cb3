//! Sorts a map's features into a tracing, by their tags.

use super::TracedTown;
use super::earth::offset_m;
use super::feature::{Feature, Shape};
use super::multipolygons::joined;
use super::rules::{Role, Rule, Rules};
use super::tidying::{drop_repeats, tag_occupants};
use super::tracing::*;
use crate::import::input::ReadResult;
use glam::{DVec2, Vec2};
use std::collections::BTreeMap;
use worldloom_runtime::geometry::polygon::Polygon;
use worldloom_runtime::world::layout::StreetKind;

const OSM_CREDIT: &str = "© OpenStreetMap contributors, ODbL (openstreetmap.org/copyright)";
/// Points are stored in steps of this many a metre.
const STEPS_PER_M: f64 = 100.0;
const USUAL_STOREY_M: f32 = 3.0;
/// A pitched roof with no height of its own is this share of its building's, up to the most.
const ROOF_SHARE: f32 = 0.3;
const MAX_ROOF_M: f32 = 4.5;
const USUAL_WIDTH_M: f32 = 2.0;

/// What a reader found, and could not use.
#[derive(Default)]
pub struct Omissions {
    /// The buildings, by the reason.
    buildings: BTreeMap<&'static str, Vec<String>>,
    /// How many there are of anything else, by the rest of a sentence about them.
    counts: BTreeMap<String, usize>,
    /// How many lines and areas there are of each `key=value` that nothing is built for.
    kinds: BTreeMap<String, usize>,
}

impl Omissions {
    /// `reason` follows "left out, since each".
    pub fn building(&mut self, source: &str, reason: &'static str) {
        self.buildings
            .entry(reason)
            .or_default()
            .push(source.into());
    }

    pub fn count(&mut self, what: impl Into<String>) {
        *self.counts.entry(what.into()).or_default() += 1;
    }

    fn kind(&mut self, key: &str, value: &str) {
        *self.kinds.entry(format!("{key}={value}")).or_default() += 1;
    }

    fn notes(self) -> Vec<String> {
        let buildings = self.buildings.into_iter().map(|(reason, sources)| {
            format!(
                "buildings left out, since each {reason}: {}",
                sources.join(", ")
            )
        });
        let others = self
            .counts
            .into_iter()
            .map(|(what, count)| format!("{what}: {count}"));
        let kinds = Vec::from_iter(
            self.kinds
                .iter()
                .map(|(tag, count)| format!("{tag} ({count})")),
        );
        let kinds =
            (!kinds.is_empty()).then(|| format!("nothing is built for {}", kinds.join(", ")));
        buildings.chain(others).chain(kinds).collect()
    }
}

/// Makes a town of features whose points are longitudes and latitudes.
pub fn real_town(mut features: Vec<Feature>, omissions: Omissions) -> ReadResult<TracedTown> {
    drop_repeats(&mut features);
    let Some(origin_deg) = middle_deg(&mut features) else {
        return Err(no_buildings(omissions.notes()));
    };
    for point in features.iter_mut().flat_map(Feature::points_mut) {
        *point = offset_m(origin_deg, *point);
    }
    tag_occupants(&mut features);
    let name = ["city", "town", "village", "hamlet"]
        .into_iter()
        .find_map(|rank| {
            let mut places = features
                .iter()
                .filter(|place| place.tag("place") == Some(rank));
            places.find_map(|place| place.tag("name"))
        });

    let mut town = town("OpenStreetMap", &features, omissions)?;
    town.name = name.map(str::to_owned);
    town.origin_deg = Some(origin_deg);
    town.tracing.credit = Some(OSM_CREDIT.into());
    Ok(town)
}

fn no_buildings(notes: Vec<String>) -> String {
    [vec!["has no buildings".into()], notes].concat().join("; ")
}

/// Returns the middle of the buildings, or of most of them if they are spread too far for one town.
fn middle_deg(features: &mut [Feature]) -> Option<DVec2> {
    let buildings = features.iter_mut().filter(|feature| feature.is_building());
    let mut corners = Vec::from_iter(
        buildings
            .flat_map(Feature::points_mut)
            .map(|corner| *corner),
    );
    let first = *corners.first()?;
    for corner in &mut corners {
        corner.x = first.x + libm::remainder(corner.x - first.x, 360.0);
    }
    let middle = corners
        .iter()
        .fold(first, |min, &at| min.min(at))
        .midpoint(corners.iter().fold(first, |max, &at| max.max(at)));
    let is_in_reach =
        |&corner: &DVec2| offset_m(middle, corner).length() < Tracing::MAX_RADIUS_M.into();
    if corners.iter().all(is_in_reach) {
        return Some(middle);
    }
    Some(DVec2::from([0, 1].map(|axis| {
        corners.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
        corners[corners.len() / 2][axis]
    })))
}

/// Makes a town of features whose points are metres east and south of its centre.
pub fn town(
    source: &'static str,
    features: &[Feature],
    mut omissions: Omissions,
) -> ReadResult<TracedTown> {
    let mut tracing = Tracing::default();
    for feature in features {
        if feature.is_building() {
            match building(feature) {
                Ok(building) => {
                    if building.particulars.storeys == Some(*Particulars::STOREYS.end()) {
                        omissions.count("buildings held to the limit of 60 storeys");
                    }
                    tracing.buildings.push(building);
                }
                Err(reason) => omissions.building(&feature.source, reason),
            }
        } else if let Some((rule, key)) = Rules::built_in().of(feature) {
            match rule.role {
                Role::Ignored => {}
                Role::Underground => omissions.count("tunnels and culverts left out"),
                Role::Unsupported if matches!(feature.shape, Shape::Point(_)) => {}
                Role::Unsupported => omissions.kind(key, feature.tag(key).unwrap_or_default()),
                _ => _ = add(&mut tracing, feature, rule),
            }
        }
    }
    let notes = omissions.notes();
    if tracing.buildings.is_empty() {
        return Err(no_buildings(notes));
    }
    tracing
        .squares
        .sort_by(|a, b| area_m2(&b.rings).total_cmp(&area_m2(&a.rings)));
    tracing.rivers = whole_rivers(&tracing.rivers);

    match tracing.fault() {
        Some(fault) => Err(fault),
        None => Ok(TracedTown {
            source,
            name: None,
            tracing,
            origin_deg: None,
            notes,
        }),
    }
}

/// Returns `None` if the feature's shape does not suit its rule.
fn add(tracing: &mut Tracing, feature: &Feature, rule: &Rule) -> Option<()> {
    let name = feature.tag("name").map(str::to_owned);
    let area = || {
        Some(TracedArea {
            name: name.clone(),
            kind: rule.name.clone(),
            rings: rings_of(&feature.shape)?,
        })
    };
    let width_m = feature
        .length_m("width")
        .or(rule.width_m)
        .unwrap_or(USUAL_WIDTH_M);
    let widths_m = if rule.role == Role::River {
        Tracing::RIVER_WIDTH_M
    } else {
        Tracing::WAY_WIDTH_M
    };
    let width_m = width_m.clamp(*widths_m.start(), *widths_m.end());
    let line = |name| {
        Some(TracedLine {
            name,
            width_m,
            points: line_of(&feature.shape)?,
        })
    };
    let is_paved_area =
        feature.tag("area") == Some("yes") || feature.tag("type") == Some("multipolygon");

    match rule.role {
        Role::Street if !is_paved_area => tracing.streets.push(TracedStreet {
            kind: rule.kind.unwrap_or(StreetKind::Link),
            width_m,
            points: line_of(&feature.shape)?,
        }),
        Role::Square | Role::Street => tracing.squares.push(area()?),
        Role::Pier => tracing.piers.push(line(None)?),
        Role::Water => tracing.waters.push(area()?),
        Role::River => tracing.rivers.push(line(name.clone())?),
        Role::Wall => tracing.walls.push(line(None)?),
        Role::Fence => tracing.fences.push(line(rule.name.clone())?),
        Role::Green => tracing.greens.push(area()?),
        Role::Field => tracing.fields.push(area()?),
        Role::Wood => tracing.woods.push(area()?),
        Role::District => tracing.districts.push(area()?),
        Role::Prop => tracing.props.push(TracedProp {
            generator: rule.name.clone()?,
            at: point_of(&feature.shape)?,
        }),
        Role::Monument => tracing.monuments.push(point_of(&feature.shape)?),
        Role::Ignored | Role::Underground | Role::Unsupported => {}
    }
    Some(())
}

fn building(feature: &Feature) -> Result<TracedBuilding, &'static str> {
    let rings = rings_of(&feature.shape).ok_or("has no closed outline")?;
    if feature.tag("location") == Some("underground") {
        return Err("is underground");
    }
    if rings[0]
        .iter()
        .any(|corner| corner.length() > Tracing::MAX_RADIUS_M)
    {
        return Err("lies over 5 km from the middle of the town");
    }
    let rule = Rules::built_in().of_building(feature, area_m2(&rings));
    let roof = feature.tag("roof:shape").map(roof_shape);

    let walls_m = feature.length_m("height").map(|height_m| {
        let is_flat = roof == Some(RoofShape::Flat);
        let usual_roof_m = if is_flat {
            0.0
        } else {
            (ROOF_SHARE * height_m).min(MAX_ROOF_M)
        };
        height_m - feature.length_m("roof:height").unwrap_or(usual_roof_m)
    });
    let storeys = feature
        .length_m("building:levels")
        .or(walls_m.map(|walls_m| walls_m / USUAL_STOREY_M));
    let storeys =
        storeys.map(|storeys| (storeys.round() as u8).clamp(1, *Particulars::STOREYS.end()));
    let storey_m = walls_m.zip(storeys).map(|(walls_m, storeys)| {
        (walls_m / f32::from(storeys))
            .clamp(*Particulars::STOREY_M.start(), *Particulars::STOREY_M.end())
    });
    Ok(TracedBuilding {
        source: feature.source.clone(),
        rings,
        particulars: Particulars {
            name: feature.tag("name").map(str::to_owned),
            functions: rule.map(|rule| rule.functions.clone()).unwrap_or_default(),
            storeys: storeys.or(rule.and_then(|rule| rule.storeys)),
            storey_m,
            roof,
        },
    })
}

/// Returns the nearest shape that can be built.
fn roof_shape(tag: &str) -> RoofShape {
    match tag {
        "flat" => RoofShape::Flat,
        "skillion" | "lean_to" | "sawtooth" => RoofShape::Shed,
        "mansard" | "gambrel" => RoofShape::Mansard,
        "hipped" | "half-hipped" | "pyramidal" | "dome" | "cone" | "onion" => RoofShape::Hip,
        _ => RoofShape::Gable,
    }
}

/// Joins the stretches of each river, which a map cuts wherever a tag changes.
fn whole_rivers(stretches: &[TracedLine]) -> Vec<TracedLine> {
    let mut by_river = BTreeMap::<_, Vec<_>>::new();
    for stretch in stretches {
        let river = (stretch.name.clone(), stretch.width_m.to_bits());
        by_river
            .entry(river)
            .or_default()
            .push(stretch.points.clone());
    }
    let mut rivers = Vec::new();
    for ((name, width_bits), lines) in by_river {
        let width_m = f32::from_bits(width_bits);
        rivers.extend(joined(lines).into_iter().map(|points| TracedLine {
            name: name.clone(),
            width_m,
            points,
        }));
    }
    rivers
}

fn stored(point: DVec2) -> Vec2 {
    let most_m = Vec2::splat(Tracing::MAX_COORDINATE_M);
    ((point * STEPS_PER_M).round() / STEPS_PER_M)
        .as_vec2()
        .clamp(-most_m, most_m)
}

fn stored_line(points: &[DVec2]) -> Vec<Vec2> {
    let mut line = Vec::from_iter(points.iter().copied().map(stored));
    line.dedup();
    line
}

fn point_of(shape: &Shape) -> Option<Vec2> {
    if let Shape::Point(point) = shape {
        return Some(stored(*point));
    }
    let outline = rings_of(shape)?.swap_remove(0);
    Some(outline.iter().sum::<Vec2>() / outline.len() as f32)
}

fn line_of(shape: &Shape) -> Option<Vec<Vec2>> {
    let line = match shape {
        Shape::Point(_) => return None,
        Shape::Line(points) => stored_line(points),
        Shape::Area(rings) => {
            let outline = rings.first()?;
            stored_line(&[outline, outline.get(..1)?].concat())
        }
    };
    (line.len() > 1).then_some(line)
}

/// Returns an outline and its holes, none of which repeats its first corner.
fn rings_of(shape: &Shape) -> Option<Vec<Vec<Vec2>>> {
    let rings = match shape {
        Shape::Area(rings) => rings,
        Shape::Line(points) if points.first() == points.last() => std::slice::from_ref(points),
        _ => return None,
    };
    let mut rings = Vec::from_iter(rings.iter().map(|ring| stored_line(ring)));
    for ring in rings.iter_mut().filter(|ring| ring.first() == ring.last()) {
        ring.pop();
    }
    let has_outline = rings.first()?.len() > 2;
    rings.retain(|ring| ring.len() > 2);
    has_outline.then_some(rings)
}

fn area_m2(rings: &[Vec<Vec2>]) -> f32 {
    Polygon::through(rings[0].iter().copied(), ()).area().abs()
}
