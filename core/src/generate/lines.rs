//! The walls, fences and hedges that the designer drew, laid on the ground.

use crate::geometry::{Grid, HeightField, Key};
use crate::project::Project;
use crate::weave::Value;
use crate::world::layout::{Layout, Wall, flat};
use crate::world::{Batch, BatchHeader, Placement};
use glam::Vec2;
use std::sync::Arc;

/// A coarse level may draw a segment as one flat piece, so a segment is cut where the ground strays farther from it.
const MOST_SAG_M: f32 = 0.6;
const SHORTEST_CUT_M: f32 = 12.0;
const LONGEST_SEGMENT_M: f32 = 80.0;
/// A longer line becomes several instances, so that none nears an instance's limits.
const MOST_SEGMENTS: usize = 64;

/// Each line in world metres, without repeated points.
pub fn in_metres(project: &Project) -> Vec<Vec<Vec2>> {
    let in_metres = |line: &crate::project::Line| {
        let mut points: Vec<Vec2> = line.points.iter().map(|&point| point * project.size_m()).collect();
        points.dedup_by(|next, kept| next.distance(*kept) < 0.05);
        points
    };
    project.lines.iter().map(in_metres).collect()
}

/// A line belongs to the community and the town in which it starts, so that their aspects reach it.
pub fn build(
    project: &Project,
    ground: &HeightField,
    owners: &Grid<u16>,
    layout: &mut Layout,
    batches: &mut Vec<Arc<Batch>>,
) {
    for (line, drawn) in project.lines.iter().zip(in_metres(project)).filter(|(_, drawn)| drawn.len() > 1) {
        let mut points = vec![drawn[0]];
        drawn.windows(2).for_each(|pair| follow_ground(ground, pair[0], pair[1], &mut points));
        let points: Vec<_> = points.into_iter().map(|point| ground.point_at(point)).collect();
        let instance = |first: usize| {
            let piece = &points[first..points.len().min(first + MOST_SEGMENTS + 1)];
            let values = vec![Value::Points(piece.iter().map(|&point| point - piece[0]).collect())];
            Placement { position: piece[0], heading: 0.0, seed: Key::new(line.id.into()).0 as u16, values }
        };
        let placements: Vec<Placement> = (0..points.len() - 1).step_by(MOST_SEGMENTS).map(instance).collect();
        let community = project.community(owners.nearest(line.points[0]));
        let town = layout
            .towns
            .iter()
            .find(|town| flat(town.centre).distance(drawn[0]) < town.radius_m)
            .map(|town| town.id.clone());
        let header = BatchHeader {
            generator: line.generator.clone(),
            community: community.map(|community| community.nation.id()).unwrap_or_default(),
            style: community.map(|community| community.style.clone()).unwrap_or_default(),
            town: town.clone().unwrap_or_default(),
            ..BatchHeader::default()
        };
        batches.extend(Batch::pack(header, &["PolyLine"], &placements).map(Arc::new));
        layout.walls.push(Wall {
            generator: line.generator.clone(),
            town,
            points: points.into_iter().map(Into::into).collect(),
        });
    }
}

/// Adds `to`, after any points that are needed on the way.
fn follow_ground(ground: &HeightField, from: Vec2, to: Vec2, points: &mut Vec<Vec2>) {
    let (start, end, length_m) = (ground.point_at(from), ground.point_at(to), from.distance(to));
    let sags = |share: f32| (ground.height_at(from.lerp(to, share)) - start.lerp(end, share).y).abs() > MOST_SAG_M;
    if length_m > LONGEST_SEGMENT_M || length_m > SHORTEST_CUT_M && [0.25, 0.5, 0.75].into_iter().any(sags) {
        follow_ground(ground, from, from.midpoint(to), points);
        follow_ground(ground, from.midpoint(to), to, points);
    } else {
        points.push(to);
    }
}
