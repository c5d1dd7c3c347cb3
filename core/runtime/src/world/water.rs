//! Builds the mesh of a world's rivers and lakes, and a lookup grid of lake surface heights.

use super::layout::{Lake, Layout, River, RiverMouth, flat};
use crate::geometry::{Grid, Mesh};
use glam::{USizeVec2, Vec2, Vec3};

/// How far a river reaches into a lake that it crosses, so that no gap shows between them.
const LAKE_OVERLAP_M: f32 = 12.0;

/// Where a lake's outline crosses the middle of a row of cells. They sort by row, then by column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Crossing {
    z: usize,
    x: usize,
}

/// Rasterises the lakes into a grid of `size` samples. Each cell, indexed by its north-west sample,
/// holds the height of the lake's surface. A cell with no lake holds `f32::MIN`, so that taking the
/// maximum with the sea level gives the sea level.
pub fn lake_levels(lakes: &[Lake], size_m: Vec2, size: USizeVec2) -> Grid<f32> {
    let mut levels_m = Grid::filled(size.x, size.y, f32::MIN);
    let samples_per_m = levels_m.steps() / size_m;

    for lake in lakes {
        let outline: Vec<Vec2> = lake
            .outline
            .iter()
            .map(|&corner| Vec2::from(corner) * samples_per_m)
            .collect();

        // A scanline fill: in each row, the water lies between pairs of crossings.
        for &[west, east] in sorted_crossings(&outline, size).as_chunks().0 {
            for x in west.x..east.x {
                let level_m = &mut levels_m[(x, west.z)];
                *level_m = lake.level_m.max(*level_m);
            }
        }
    }
    levels_m
}

/// Returns where a closed outline crosses each row, sorted. The outline is in grid units.
fn sorted_crossings(outline: &[Vec2], size: USizeVec2) -> Vec<Crossing> {
    let nearest_row = |z: f32| ((z + 0.5) as usize).min(size.y);
    let nearest_column = |x: f32| ((x + 0.5) as usize).min(size.x);

    let mut crossings = Vec::new();
    for (index, from) in outline.iter().enumerate() {
        let to = outline[(index + 1) % outline.len()];
        for z in nearest_row(from.y.min(to.y))..nearest_row(from.y.max(to.y)) {
            let x = from.x + (to.x - from.x) * (z as f32 + 0.5 - from.y) / (to.y - from.y);
            crossings.push(Crossing {
                z,
                x: nearest_column(x),
            });
        }
    }
    crossings.sort_unstable();
    crossings
}

/// The rivers and lakes.
pub struct Waters {
    pub mesh: Mesh,
    /// One for each vertex.
    pub currents: Vec<Current>,
}

/// Where on its river a vertex lies. A lake's is all zeros.
#[derive(Clone, Copy, Default)]
pub struct Current {
    /// Measured along the water, and so down a fall too.
    pub from_head_m: f32,
    pub half_width_m: f32,
}

/// Builds the rivers and lakes. See [`World::water_mesh`](super::World::water_mesh).
pub fn waters(layout: &Layout) -> Waters {
    let mut mesh = Mesh::default();
    for lake in &layout.lakes {
        add_lake(&mut mesh, lake);
    }
    let mut waters = Waters {
        currents: vec![Current::default(); mesh.positions.len()],
        mesh,
    };
    for river in &layout.rivers {
        add_river(&mut waters, river);
    }
    waters
}

/// Adds a flat polygon.
fn add_lake(mesh: &mut Mesh, lake: &Lake) {
    let first_vertex = mesh.positions.len() as u32;
    for &[x, z] in &lake.outline {
        mesh.push_vertex(Vec3::new(x, lake.level_m, z), Vec3::Y, Vec2::ZERO, 0);
    }

    let mut indices: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(lake.outline.iter().copied(), &[], &mut indices);
    for &[a, b, c] in indices.as_chunks().0 {
        let point = |index: u32| Vec2::from(lake.outline[index as usize]);
        let faces_up = (point(b) - point(a)).perp_dot(point(c) - point(a)) < 0.0;
        let triangle = if faces_up { [a, b, c] } else { [a, c, b] };
        mesh.indices
            .extend(triangle.map(|index| first_vertex + index));
    }
}

/// Adds a ribbon, with a vertex on each bank for each point of the centre line. U runs from -1 to 1
/// across it, and V is the distance in metres to the nearest end at which the river fades out.
fn add_river(waters: &mut Waters, river: &River) {
    let Waters { mesh, currents } = waters;
    let mut from_head_m = 0.0;
    let points = &river.points;
    let fade_distances_m = fade_distances_m(river);

    for (index, (&point, width_m)) in points.iter().zip(&river.widths_m).enumerate() {
        let before = points[index.saturating_sub(1)];
        let after = points[(index + 1).min(points.len() - 1)];
        let downstream = (Vec3::from(after) - Vec3::from(before)).normalize_or(Vec3::X);
        let leftwards = Vec3::Y.cross(downstream).normalize_or(Vec3::Z);
        let normal = downstream.cross(leftwards);

        let to_fade_m = fade_distances_m[index];
        let mut add_bank = |side: f32| {
            let position = Vec3::from(point) + leftwards * side * width_m / 2.0;
            mesh.push_vertex(position, normal, Vec2::new(side, to_fade_m), 0)
        };
        let right = add_bank(-1.0);
        let left = add_bank(1.0);
        from_head_m += Vec3::from(point).distance(before.into());
        currents.extend(
            [Current {
                from_head_m,
                half_width_m: width_m / 2.0,
            }; 2],
        );

        if index > 0 {
            let previous_right = right - 2;
            let previous_left = left - 2;
            mesh.indices.extend([previous_right, right, left]);
            mesh.indices.extend([previous_right, left, previous_left]);
        }
    }
}

/// Returns the distance from each point of a river to where it fades out: its head, its mouth in
/// still water, or the middle of a lake that it crosses.
fn fade_distances_m(river: &River) -> Vec<f32> {
    let mut from_head_m = Vec::new();
    let mut length_m = 0.0;
    for (index, &point) in river.points.iter().enumerate() {
        length_m += flat(point).distance(flat(river.points[index.saturating_sub(1)]));
        from_head_m.push(length_m);
    }

    let fades_at_mouth = matches!(river.ends_in, RiverMouth::Sea | RiverMouth::Lake);
    let mut distances_m = Vec::new();
    for &along_m in &from_head_m {
        let mut distance_m = along_m;
        if fades_at_mouth {
            distance_m = distance_m.min(length_m - along_m);
        }
        for &[first, last] in &river.in_lakes {
            if let (Some(enters_m), Some(leaves_m)) =
                (from_head_m.get(first), from_head_m.get(last))
            {
                let from_lake_m = (enters_m - along_m).max(along_m - leaves_m);
                distance_m = distance_m.min(from_lake_m + LAKE_OVERLAP_M);
            }
        }
        distances_m.push(distance_m.max(0.0));
    }
    distances_m
}
