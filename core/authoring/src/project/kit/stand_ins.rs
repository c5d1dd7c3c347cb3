//! A few boxes that stand in for a mesh from afar: layers of it, merged where that wastes the least room.

use glam::Vec3;
use worldloom_runtime::geometry::{Bounds, Colour};

const LAYERS: usize = 16;

#[derive(Debug, Clone, Copy)]
pub struct Slab {
    pub bounds: Bounds,
    /// The colours of its walls and of its top, each weighted by area, with that area last.
    sums: [glam::Vec4; 2],
}

impl Slab {
    fn merged(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.union(other.bounds),
            sums: [0, 1].map(|face| self.sums[face] + other.sums[face]),
        }
    }

    fn volume(&self) -> f32 {
        (self.bounds.size() + 0.01).element_product()
    }

    /// Of its walls, and of its top.
    pub fn colours(&self) -> [Colour; 2] {
        let both = self.sums[0] + self.sums[1];
        self.sums
            .map(|sum| sum + both * 1e-3)
            .map(|sum| Colour::from_unit(sum.truncate() / sum.w.max(1e-12)))
    }
}

/// The triangles lie in a frame of one metre, and each has its colour.
pub fn slabs(triangles: impl Iterator<Item = ([Vec3; 3], Vec3)>, count: usize) -> Vec<Slab> {
    let mut layers: [Option<Slab>; LAYERS] = [None; LAYERS];
    for (corners @ [a, b, c], colour) in triangles {
        let (normal, layer_of) = ((b - a).cross(c - a), |height: f32| {
            ((height * LAYERS as f32 - 1e-3) as usize).min(LAYERS - 1)
        });
        let (low, high) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
        let crossed = layer_of((low + 2e-3).min(high))..=layer_of(high);
        let mut sums = [glam::Vec4::ZERO; 2];
        if normal.y > -0.5 * normal.length() {
            sums[usize::from(normal.y > 0.5 * normal.length())] =
                colour.extend(1.0) * normal.length() / crossed.clone().count() as f32;
        }
        for layer in crossed {
            let [floor, ceiling] = [layer, layer + 1].map(|level| level as f32 / LAYERS as f32);
            let cut = |(from, to): (Vec3, Vec3)| {
                [floor, ceiling].map(|level| {
                    from.lerp(
                        to,
                        ((level - from.y) / (to.y - from.y + 1e-9)).clamp(0.0, 1.0),
                    )
                })
            };
            let points = [(a, b), (b, c), (c, a)]
                .into_iter()
                .flat_map(cut)
                .chain(corners)
                .filter(|point| (floor - 1e-3..=ceiling + 1e-3).contains(&point.y));
            let Some(Bounds { min, max }) = Bounds::around(points) else {
                continue;
            };
            let slab = Slab {
                bounds: Bounds {
                    min: min.with_y(floor),
                    max: max.with_y(ceiling),
                },
                sums,
            };
            layers[layer] = Some(layers[layer].map_or(slab, |known| known.merged(slab)));
        }
    }
    let mut slabs: Vec<Slab> = layers.into_iter().flatten().collect();
    let waste =
        |pair: &[Slab]| pair[0].merged(pair[1]).volume() - pair[0].volume() - pair[1].volume();
    while let Some((index, _)) = slabs
        .windows(2)
        .map(waste)
        .enumerate()
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .filter(|(_, waste)| slabs.len() > count || *waste < 1e-3)
    {
        slabs[index] = slabs[index].merged(slabs[index + 1]);
        slabs.remove(index + 1);
    }
    slabs
}
