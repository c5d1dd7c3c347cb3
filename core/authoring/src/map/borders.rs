//! Traces the borders of territories for the map, as smooth polylines. The input is a grid that
//! holds the id of the community that owns each sample.

use glam::Vec2;
use std::collections::BTreeMap;
use worldloom_runtime::geometry::{Grid, HeightField, polyline};
use worldloom_runtime::world::CommunityId;

const SMOOTHING_PASSES: usize = 14;
/// A stretch of border with fewer points is dropped.
const MIN_POINTS: usize = 4;

/// A stretch of border on land, in world metres, with its community's land on the right.
#[derive(Debug, Clone, PartialEq)]
pub struct BorderLine {
    pub community: CommunityId,
    pub points: Vec<Vec2>,
}

/// The X and Z of a point between four samples. Corner (x, z) lies north-west of sample (x, z).
type Corner = (usize, usize);

/// Traces the borders of every community. A border between two communities is traced once for each.
pub fn trace_borders(field: &HeightField, sea_level_m: f32, owners: &Grid<u16>) -> Vec<BorderLine> {
    let mut edges = Edges::between_owners(owners);

    // Lines that start at the map's edge are traced first, so that each is traced whole.
    let is_inside = |(x, z): Corner| x > 1 && z > 1 && x < owners.width() && z < owners.depth();
    let mut starts: Vec<_> = edges.ends.keys().copied().collect();
    starts.sort_by_key(|&(_, corner)| is_inside(corner));

    let mut borders = Vec::new();
    for (community, start) in starts {
        let mut line: Vec<Vec2> = edges
            .take_path(community, start)
            .map(|(x, z)| (Vec2::new(x as f32, z as f32) - 0.5) / owners.steps() * field.size_m)
            .collect();
        polyline::relax(&mut line, SMOOTHING_PASSES);

        for on_land in line.split(|&point| field.height_at(point) < sea_level_m) {
            if on_land.len() >= MIN_POINTS {
                borders.push(BorderLine {
                    community,
                    points: on_land.into(),
                });
            }
        }
    }
    borders
}

/// The directed edges that separate samples of different owners.
#[derive(Default)]
struct Edges {
    /// For a community and a corner, the end corners of the edges that start there and have that
    /// community on their right.
    ends: BTreeMap<(CommunityId, Corner), Vec<Corner>>,
}

impl Edges {
    fn between_owners(owners: &Grid<u16>) -> Self {
        let mut edges = Self::default();
        for z in 1..owners.depth() {
            for x in 1..owners.width() {
                let owner = owners[(x, z)];

                let north = owners[(x, z - 1)];
                if owner != north {
                    edges.add(owner, (x, z), (x + 1, z));
                    edges.add(north, (x + 1, z), (x, z));
                }

                let west = owners[(x - 1, z)];
                if owner != west {
                    edges.add(owner, (x, z + 1), (x, z));
                    edges.add(west, (x, z), (x, z + 1));
                }
            }
        }
        edges
    }

    /// Adds an edge with `owner` on its right. Unclaimed land has no border.
    fn add(&mut self, owner: u16, from: Corner, to: Corner) {
        if let Some(community) = CommunityId::from_cell(owner) {
            self.ends.entry((community, from)).or_default().push(to);
        }
    }

    /// Follows a community's edges from a corner until none is left, and removes them.
    fn take_path(&mut self, community: CommunityId, start: Corner) -> impl Iterator<Item = Corner> {
        std::iter::successors(Some(start), move |&corner| {
            self.ends.get_mut(&(community, corner))?.pop()
        })
    }
}
