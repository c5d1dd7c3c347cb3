//! Rivers and lakes, as a mesh and as a map.

use super::World;
use super::layout::{Lake, River, RiverMouth, flat};
use crate::geometry::{Grid, Mesh};
use glam::{USizeVec2, Vec2, Vec3};

/// For each cell of a grid of that size, named by its north-west sample: the level of the lake over it, or `f32::MIN`.
pub fn lake_levels(lakes: &[Lake], size_m: Vec2, size: USizeVec2) -> Grid<f32> {
    let mut levels_m = Grid::filled(size.x, size.y, f32::MIN);
    let per_metre = levels_m.steps() / size_m;
    for lake in lakes {
        let corners: Vec<Vec2> = lake
            .outline
            .iter()
            .map(|&corner| Vec2::from(corner) * per_metre)
            .collect();
        let row = |at: f32| ((at + 0.5) as usize).min(size.y);
        let mut crossings = Vec::new();
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            for z in row(from.y.min(to.y))..row(from.y.max(to.y)) {
                let x = from.x + (to.x - from.x) * (z as f32 + 0.5 - from.y) / (to.y - from.y);
                crossings.push((z, ((x + 0.5) as usize).min(size.x)));
            }
        }
        crossings.sort_unstable();
        for &[(z, from), (_, to)] in crossings.as_chunks().0 {
            (from..to).for_each(|x| levels_m[(x, z)] = lake.level_m.max(levels_m[(x, z)]));
        }
    }
    levels_m
}

impl World {
    /// The surface of the sea, or of a lake if there is one. Where the ground is higher, it is dry.
    #[doc(hidden)]
    #[inline]
    pub fn water_level_m(&self, at_m: Vec2) -> f32 {
        let levels_m = &self.lake_levels_m;
        let (x, z, _) = levels_m.locate(at_m / self.config.size_m * levels_m.steps());
        levels_m[(x, z)].max(self.sea_level_m())
    }

    /// The surfaces of the rivers and lakes, in world metres. A lake's rim lies under its shore. A river's U runs from
    /// -1 to 1 across it, and its V is the metres to the nearest end at which it should fade; a lake's are 0.
    pub fn water_mesh(&self) -> Mesh {
        let (mut mesh, layout) = (Mesh::default(), &self.parts.layout);
        layout
            .lakes
            .iter()
            .for_each(|lake| add_lake(&mut mesh, lake));
        layout
            .rivers
            .iter()
            .for_each(|river| add_river(&mut mesh, river));
        mesh
    }
}

fn add_lake(mesh: &mut Mesh, lake: &Lake) {
    let (mut corners, first) = (Vec::<u32>::new(), mesh.positions.len() as u32);
    earcut::Earcut::new().earcut(lake.outline.iter().copied(), &[], &mut corners);
    for &[x, z] in &lake.outline {
        mesh.push_vertex(Vec3::new(x, lake.level_m, z), Vec3::Y, Vec2::ZERO, 0);
    }
    for &[a, b, c] in corners.as_chunks().0 {
        let [from, left, right] = [a, b, c].map(|corner| Vec2::from(lake.outline[corner as usize]));
        let faces_up = (left - from).perp_dot(right - from) < 0.0;
        mesh.indices
            .extend(if faces_up { [a, b, c] } else { [a, c, b] }.map(|corner| first + corner));
    }
}

fn add_river(mesh: &mut Mesh, river: &River) {
    let (points, mut run_m) = (&river.points, 0.0);
    let length_m: f32 = points
        .windows(2)
        .map(|pair| flat(pair[0]).distance(flat(pair[1])))
        .sum();
    let fades_at_mouth = matches!(river.ends_in, RiverMouth::Sea | RiverMouth::Lake);
    for (index, (&point, width_m)) in points.iter().zip(&river.widths_m).enumerate() {
        let [before, after] =
            [index.saturating_sub(1), (index + 1).min(points.len() - 1)].map(|index| points[index]);
        let way = (Vec3::from(after) - Vec3::from(before)).normalize_or(Vec3::X);
        let aside = Vec3::Y.cross(way).normalize_or(Vec3::Z);
        run_m += flat(point).distance(flat(before));
        let [right, left] = [-1.0, 1.0].map(|side| {
            let place = Vec3::from(point) + aside * side * width_m / 2.0;
            mesh.push_vertex(
                place,
                way.cross(aside),
                Vec2::new(
                    side,
                    if fades_at_mouth {
                        run_m.min(length_m - run_m).max(0.0)
                    } else {
                        run_m
                    },
                ),
                0,
            )
        });
        if index > 0 {
            mesh.indices
                .extend([right - 2, right, left, right - 2, left, left - 2]);
        }
    }
}
