//! The outlines of territories as smooth lines.

use glam::Vec2;
use std::collections::BTreeMap;
use worldloom_runtime::geometry::{Grid, HeightField, polyline};
use worldloom_runtime::world::CommunityId;

/// A stretch of border on land, in world metres, with its community on the right.
#[derive(Debug, Clone, PartialEq)]
pub struct Border {
    pub community: CommunityId,
    pub points: Vec<Vec2>,
}

type Corner = (usize, usize);

pub fn trace_borders(field: &HeightField, sea_level_m: f32, owners: &Grid<u16>) -> Vec<Border> {
    // Corner (x, z) lies to the north-west of sample (x, z).
    let mut edges: BTreeMap<(CommunityId, Corner), Vec<Corner>> = BTreeMap::new();
    let mut divide = |right: u16, left: u16, from: Corner, to: Corner| {
        for (owner, from, to) in [(right, from, to), (left, to, from)] {
            if right != left
                && let Some(owner) = CommunityId::from_cell(owner)
            {
                edges.entry((owner, from)).or_default().push(to);
            }
        }
    };
    for z in 1..owners.depth() {
        for x in 1..owners.width() {
            divide(owners[(x, z)], owners[(x, z - 1)], (x, z), (x + 1, z));
            divide(owners[(x, z)], owners[(x - 1, z)], (x, z + 1), (x, z));
        }
    }
    // Lines that start at the map's edge are traced first, so that each is traced whole.
    let is_inside = |(x, z): Corner| x > 1 && z > 1 && x < owners.width() && z < owners.depth();
    let mut starts: Vec<_> = edges.keys().copied().collect();
    starts.sort_by_key(|(_, corner)| is_inside(*corner));

    let mut borders = Vec::new();
    for (community, start) in starts {
        let corners = std::iter::successors(Some(start), |&corner| {
            edges.get_mut(&(community, corner))?.pop()
        });
        let mut line: Vec<Vec2> = corners
            .map(|(x, z)| (Vec2::new(x as f32, z as f32) - 0.5) / owners.steps() * field.size_m)
            .collect();
        polyline::relax(&mut line, 14);
        let on_land = line.split(|&point| field.height_at(point) < sea_level_m);
        borders.extend(
            on_land
                .filter(|points| points.len() > 3)
                .map(|points| Border {
                    community,
                    points: points.into(),
                }),
        );
    }
    borders
}
