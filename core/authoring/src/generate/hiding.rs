//! Makes the world that the editor shows: the generated one, less what the designer has hidden.
//!
//! An instance carries no id, so it is matched to its object by position.

use super::generated::Generated;
use crate::project::{Line, Object, Objects, Project};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::HashSet;
use std::sync::Arc;
use worldloom_runtime::Result;
use worldloom_runtime::geometry::{Buckets, polyline};
use worldloom_runtime::weave::{Invocation, Value};
use worldloom_runtime::world::layout::{Layout, flat, flattened};
use worldloom_runtime::world::{Batch, Category, assemble};

/// An instance is an object's if it stands this near to it.
const MATCH_M: f32 = 0.3;
/// What is built along a drawn line is smoothed, and may stray this far from it.
const LINE_MATCH_M: f32 = 4.0;
/// A site's fence lies within this distance of the middle of its yard.
const FENCE_REACH_M: f32 = 2.0 * Objects::SITE_RADIUS_M;
const BUCKET_SIDE_M: f32 = 16.0;

/// Returns a copy of `generated` whose world lacks the project's hidden objects.
pub fn without_hidden(generated: &Generated, project: &Project) -> Result<Generated> {
    let mut parts = generated.world.parts.clone();
    let hidden = Hidden::of(project, &generated.world.parts.layout);
    hidden.remove_from(Arc::make_mut(&mut parts.layout));
    parts
        .batches
        .retain(|batch| !hidden.ids.contains(&batch.header.town));
    for batch in &mut parts.batches {
        let shown = batch.filtered(|instance| !hidden.has_instance(batch, instance));
        if shown.instance_count() < batch.instance_count() {
            *batch = shown.into();
        }
    }
    parts.batches.retain(|batch| batch.instance_count() > 0);

    let mut shown = generated.clone();
    shown.world = assemble(parts, Some(&generated.world))?.into();
    Ok(shown)
}

struct Hidden<'a> {
    /// With the towns of hidden communities, and the buildings and the props of hidden sites.
    ids: HashSet<String>,
    pieces: Buckets<(Category, Vec2)>,
    lines: Vec<HiddenLine>,
    sites_m: Vec<Vec2>,
    water_names: Vec<&'a String>,
}

struct HiddenLine {
    points_m: Vec<Vec2>,
    is_roadway: bool,
}

impl<'a> Hidden<'a> {
    fn of(project: &'a Project, layout: &Layout) -> Self {
        let objects = Objects {
            project,
            layout: Some(layout),
        };
        let size_m = project.size_m();
        let is_hidden = |object: Object| objects.is_hidden(&object);
        let mut ids = HashSet::from_iter(project.hidden.iter().cloned());
        for town in layout
            .towns
            .iter()
            .filter(|town| is_hidden(Object::Town(town.id.clone())))
        {
            ids.insert(town.id.clone());
        }
        let mut sites_m = Vec::new();
        for site in layout
            .sites
            .iter()
            .filter(|site| is_hidden(Object::Site(site.id.clone())))
        {
            sites_m.push(flat(site.position));
            let prefix = format!("{}-", site.id);
            let props = layout
                .props
                .iter()
                .filter(|prop| prop.id.starts_with(&prefix));
            ids.extend(props.map(|prop| prop.id.clone()));
            ids.extend(site.buildings.iter().map(|building| building.id.clone()));
        }

        let mut pieces = Buckets::new(BUCKET_SIDE_M, size_m.max_element());
        for building in layout
            .all_buildings()
            .filter(|building| ids.contains(&building.id))
        {
            let placed_m = project
                .overrides
                .piece(&building.id)
                .map(|piece| piece.place * size_m);
            if let Some(at_m) = placed_m.or(building.bounds().map(|bounds| bounds.centre)) {
                pieces.insert(at_m, Vec2::ZERO, (Category::Buildings, at_m));
            }
        }
        for prop in layout.props.iter().filter(|prop| ids.contains(&prop.id)) {
            let at_m = flat(prop.position);
            pieces.insert(at_m, Vec2::ZERO, (Category::Props, at_m));
        }

        let lines = project
            .lines
            .iter()
            .filter(|line| is_hidden(Object::Line(line.id)));
        let lines = lines.map(|line| HiddenLine {
            points_m: objects.extent_m(&Object::Line(line.id)),
            is_roadway: line.is_roadway(),
        });
        let waters = project
            .landforms
            .iter()
            .filter(|drawn| is_hidden(Object::Landform(drawn.id)));
        Self {
            ids,
            pieces,
            lines: lines.collect(),
            sites_m,
            water_names: waters.map(|drawn| &drawn.name).collect(),
        }
    }

    /// Returns whether what is built along some points belongs to a hidden line or site.
    fn has_line(&self, points_m: &[Vec2], is_roadway: bool) -> bool {
        let follows = |line: &HiddenLine| {
            line.is_roadway == is_roadway
                && points_m
                    .iter()
                    .all(|&at_m| polyline::distance_to(&line.points_m, at_m) < LINE_MATCH_M)
        };
        let fences = |site_m: &Vec2| {
            !is_roadway
                && points_m
                    .iter()
                    .all(|at_m| at_m.distance(*site_m) < FENCE_REACH_M)
        };
        self.lines.iter().any(follows) || self.sites_m.iter().any(fences)
    }

    fn has_instance(&self, batch: &Batch, instance: &Invocation<'_>) -> bool {
        let position = batch.origin + instance.position;
        let category = batch.header.category;
        if let Some(Value::Points(line)) = instance.values.first() {
            let points_m = Vec::from_iter(line.iter().map(|&point: &Vec3| (position + point).xz()));
            return self.has_line(&points_m, category == Category::Streets);
        }
        let mut near = self.pieces.near(position.xz(), Vec2::ONE);
        near.any(|&(kind, at_m)| kind == category && at_m.distance(position.xz()) < MATCH_M)
    }

    fn remove_from(&self, layout: &mut Layout) {
        let is_shown = |id: &String| !self.ids.contains(id);
        let is_shown_town = |town: &Option<String>| town.as_ref().is_none_or(is_shown);
        let is_shown_way = |id: &str| {
            Line::id_from_roadway(id).is_none_or(|line| is_shown(&Object::Line(line).id()))
        };
        let is_shown_water = |name: &Option<String>| {
            name.as_ref()
                .is_none_or(|name| !self.water_names.contains(&name))
        };

        layout.towns.retain(|town| is_shown(&town.id));
        layout.sites.retain(|site| is_shown(&site.id));
        for town in &mut layout.towns {
            town.buildings.retain(|building| is_shown(&building.id));
            town.streets.retain(|street| is_shown_way(&street.id));
        }
        for site in &mut layout.sites {
            site.buildings.retain(|building| is_shown(&building.id));
        }
        layout.buildings.retain(|building| is_shown(&building.id));
        layout
            .props
            .retain(|prop| is_shown(&prop.id) && is_shown_town(&prop.town));
        layout.markers.retain(|marker| is_shown(&marker.id));
        layout.areas.retain(|area| is_shown(&area.id));
        layout.paths.retain(|path| is_shown(&path.id));
        layout.roads.retain(|road| is_shown_way(&road.id));
        layout.walls.retain(|wall| {
            is_shown_town(&wall.town) && !self.has_line(&flattened(&wall.points), false)
        });
        layout.quays.retain(|quay| is_shown(&quay.town));
        layout.fields.retain(|field| is_shown(&field.town));
        for spans in [&mut layout.gates, &mut layout.bridges, &mut layout.jetties] {
            spans.retain(|span| is_shown_town(&span.town));
        }
        layout.rivers.retain(|river| is_shown_water(&river.name));
        layout.lakes.retain(|lake| is_shown_water(&lake.name));
    }
}
