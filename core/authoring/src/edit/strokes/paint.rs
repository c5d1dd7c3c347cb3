//! Paints the territory, zone, vegetation, resource and ground layers with a brush.
//!
//! A stroke is a swept disc, and each sample takes the greatest opacity that it receives. So the
//! result depends only on the path, not on mouse speed or frame rate.

use super::Brush;
use crate::project::{Layer, MAP_RESOLUTION, NATURAL_DENSITY, Project};
use glam::Vec2;
use worldloom_runtime::geometry::{Grid, Region, lerp, polyline};
use worldloom_runtime::world::layout::Resource;
use worldloom_runtime::world::{GroundMaterial, GroundWeights};

/// The smallest radius, in cell diagonals. Just over a half always reaches the nearest sample.
const MIN_RADIUS_DIAGONALS: f32 = 0.51;
/// Smoothing averages a square of this many samples a side, taken this many samples apart.
const BLUR_SIDE: usize = 5;
const BLUR_STRIDE: usize = 2;

/// What a stroke paints, and so on which layer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Paint {
    /// An owner: a community's numeric id, `TERRITORY_AUTOMATIC` or `TERRITORY_UNCLAIMED`.
    Territory(u16),
    /// Marks the area as a no-build zone.
    ForbidBuilding,
    /// Erases the no-build zone.
    AllowBuilding,
    /// A tree density: 0 for none, [`NATURAL_DENSITY`] for the generated density, 255 for the most.
    Vegetation(u8),
    /// Raises a resource to its maximum density.
    AddResource {
        resource: Resource,
        replaces_others: bool,
    },
    /// Removes a resource.
    EraseResource(Resource),
    /// Resets all resources to their generated densities.
    RestoreResources,
    /// Blurs the resource paint.
    SmoothResources,
    /// A ground material. `None` erases the paint, so that height decides the ground's colour.
    Ground(Option<GroundMaterial>),
}

/// A paint stroke that is under way.
pub struct PaintStroke {
    brush: Brush,
    paint: Paint,
    last_m: Option<Vec2>,
    // The layers as they were when the stroke began.
    resources_before: Layer<[u8; 3]>,
    ground_before: Layer<GroundWeights>,
    vegetation_before: Layer<[u8; 1]>,
    /// For each sample of the painted layer, the greatest opacity so far.
    opacities: Grid<f32>,
}

/// The area that the brush covers between two points of a stroke.
struct Sweep {
    brush: Brush,
    from_m: Vec2,
    to_m: Vec2,
    radius_m: f32,
    world_size_m: Vec2,
    /// The number of cells each way in the painted layer.
    cell_counts: Vec2,
    /// The samples that the brush may touch.
    region: Region,
}

impl PaintStroke {
    pub fn new(project: &Project, brush: Brush, paint: Paint) -> Self {
        // Every layer but the ground paint has the same size as the resource layer.
        let size = match paint {
            Paint::Ground(_) => project.ground_paint.size(),
            _ => project.resources.size(),
        };
        Self {
            brush,
            paint,
            last_m: None,
            resources_before: project.resources.clone(),
            ground_before: project.ground_paint.clone(),
            vegetation_before: project.vegetation.clone(),
            opacities: Grid::filled(size.x, size.y, 0.0),
        }
    }

    pub fn paint(&self) -> Paint {
        self.paint
    }

    /// Paints from where the stroke was to `to_m`.
    pub fn extend(&mut self, project: &mut Project, to_m: Vec2) {
        let from_m = self.last_m.replace(to_m).unwrap_or(to_m);
        let sweep = self.sweep(from_m, to_m, project.size_m());
        let opacities = &mut self.opacities;

        match self.paint {
            Paint::Territory(owner) => sweep.fill(&mut project.territory, owner),
            Paint::ForbidBuilding => sweep.fill(&mut project.zones, [u8::MAX]),
            Paint::AllowBuilding => sweep.fill(&mut project.zones, [0]),
            Paint::Vegetation(target) => {
                let before = &self.vegetation_before;
                sweep.blend(&mut project.vegetation, before, opacities, |_, _| [target]);
            }
            Paint::Ground(material) => {
                let target =
                    GroundMaterial::ALL.map(|other| u8::MAX * u8::from(material == Some(other)));
                sweep.blend(
                    &mut project.ground_paint,
                    &self.ground_before,
                    opacities,
                    |_, _| target,
                );
            }
            paint @ (Paint::AddResource { .. }
            | Paint::EraseResource(_)
            | Paint::RestoreResources
            | Paint::SmoothResources) => {
                let before = &self.resources_before;
                let target = |x, z| target_resources(paint, before, x, z);
                sweep.blend(&mut project.resources, before, opacities, target);
            }
        }
    }

    fn sweep(&self, from_m: Vec2, to_m: Vec2, world_size_m: Vec2) -> Sweep {
        let cell_counts = self.opacities.steps();
        let min_radius_m = (world_size_m / cell_counts).length() * MIN_RADIUS_DIAGONALS;
        let radius_m = (self.brush.diameter_m / 2.0).max(min_radius_m);
        let corners_m = [from_m.min(to_m) - radius_m, from_m.max(to_m) + radius_m];
        let corners = corners_m.map(|corner_m| corner_m / world_size_m);
        Sweep {
            brush: self.brush,
            from_m,
            to_m,
            radius_m,
            world_size_m,
            cell_counts,
            region: Region::between(corners, self.opacities.size()),
        }
    }
}

impl Sweep {
    /// Returns the distance from a sample to the path of the brush's centre.
    #[inline]
    fn distance_m(&self, x: usize, z: usize) -> f32 {
        let at_m = Vec2::new(x as f32, z as f32) / self.cell_counts * self.world_size_m;
        polyline::nearest_on_segment(self.from_m, self.to_m, at_m).distance(at_m)
    }

    /// Paints with a hard edge, for a layer whose values cannot be mixed.
    fn fill<T: Copy + Eq>(&self, layer: &mut Layer<T>, value: T) {
        layer.edit(self.region, |x, z, old| {
            if self.distance_m(x, z) <= self.radius_m {
                value
            } else {
                old
            }
        });
    }

    /// Blends from the layer as it was before the stroke towards `target`, wherever the brush's
    /// opacity exceeds the greatest so far.
    fn blend<const N: usize>(
        &self,
        layer: &mut Layer<[u8; N]>,
        before: &Layer<[u8; N]>,
        opacities: &mut Grid<f32>,
        target: impl Fn(usize, usize) -> [u8; N],
    ) {
        layer.edit(self.region, |x, z, old| {
            let weight = self.brush.weight(self.distance_m(x, z), self.radius_m);
            let opacity = weight * self.brush.strength / 100.0;
            if opacity > opacities[(x, z)] {
                opacities[(x, z)] = opacity;
                mix(before.get(x, z), target(x, z), opacity)
            } else {
                old
            }
        });
    }
}

/// Returns the value that a fully opaque brush would leave at a sample of the resource layer. The
/// layer has a channel for each [`Resource`], in the enum's order.
fn target_resources(paint: Paint, before: &Layer<[u8; 3]>, x: usize, z: usize) -> [u8; 3] {
    let mut target = before.get(x, z);
    match paint {
        Paint::AddResource {
            resource,
            replaces_others,
        } => {
            if replaces_others {
                target = [0; 3];
            }
            target[resource as usize] = u8::MAX;
        }
        Paint::EraseResource(resource) => target[resource as usize] = 0,
        Paint::RestoreResources => target = [NATURAL_DENSITY; 3],
        Paint::SmoothResources => target = blurred(before, x, z),
        Paint::Territory(_)
        | Paint::ForbidBuilding
        | Paint::AllowBuilding
        | Paint::Vegetation(_)
        | Paint::Ground(_) => {}
    }
    target
}

/// Returns the box-blurred value of a sample.
fn blurred(layer: &Layer<[u8; 3]>, x: usize, z: usize) -> [u8; 3] {
    let reach = BLUR_SIDE / 2 * BLUR_STRIDE;
    let tap = |middle: usize, step: usize| {
        (middle + BLUR_STRIDE * step)
            .saturating_sub(reach)
            .min(MAP_RESOLUTION - 1)
    };

    let mut sums = [0; 3];
    for row in 0..BLUR_SIDE {
        for column in 0..BLUR_SIDE {
            let sample = layer.get(tap(x, column), tap(z, row));
            for (sum, channel) in sums.iter_mut().zip(sample) {
                *sum += usize::from(channel);
            }
        }
    }
    sums.map(|sum| (sum / (BLUR_SIDE * BLUR_SIDE)) as u8)
}

fn mix<const N: usize>(from: [u8; N], to: [u8; N], amount: f32) -> [u8; N] {
    std::array::from_fn(|channel| {
        (lerp(from[channel].into(), to[channel].into(), amount) + 0.5) as u8
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Paints one straight stroke of iron in `steps` segments, and returns the resource layer.
    fn painted_in(steps: usize) -> Grid<[u8; 3]> {
        let mut project = Project::preset("blank").unwrap();
        let brush = Brush {
            diameter_m: 300.0,
            strength: 60.0,
            falloff: 50.0,
        };
        let iron = Paint::AddResource {
            resource: Resource::Iron,
            replaces_others: false,
        };
        let mut stroke = PaintStroke::new(&project, brush, iron);
        for step in 0..=steps {
            let east_m = 512.0 + 2048.0 * step as f32 / steps as f32;
            stroke.extend(&mut project, Vec2::new(east_m, 1024.0));
        }
        project.resources.to_grid()
    }

    #[test]
    fn a_fast_stroke_paints_what_a_slow_one_does() {
        let fast = painted_in(1);
        let slow = painted_in(64);

        let iron = Resource::Iron as usize;
        for (fast, slow) in fast.cells().iter().zip(slow.cells()) {
            assert!(fast[iron].abs_diff(slow[iron]) <= 1);
        }
        assert_eq!(fast[(200, 128)], [NATURAL_DENSITY, 204, NATURAL_DENSITY]);
        assert_eq!(fast[(200, 200)], [NATURAL_DENSITY; 3]);
    }
}
