//! Painting. A stroke is a swept disc, and each sample takes the strongest touch of the whole stroke. So the result
//! depends on the path alone, and not on the speed of the mouse or the frame rate.

use crate::project::{Layer, MAP_SIDE, NATURAL, Parameter, Project};
use glam::Vec2;
use worldloom_runtime::geometry::{Grid, Region, lerp, polyline, smoothstep};
use worldloom_runtime::world::layout::Resource;
use worldloom_runtime::world::{GroundMaterial, GroundWeights};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Brush {
    pub diameter_m: f32,
    /// Percent.
    pub strength: f32,
    /// Percent of the radius over which it fades.
    pub falloff: f32,
}

impl Brush {
    pub const SIZE: Parameter<Self> = Parameter {
        key: "size",
        label: "Size",
        unit: "m",
        help: "The width of the brush. Keys: [ and ]",
        default: 400.0,
        range: 10.0..=100_000.0,
        decimals: 0,
        field: |brush| &mut brush.diameter_m,
    };
    pub const STRENGTH: Parameter<Self> = Parameter {
        key: "strength",
        label: "Strength",
        unit: "%",
        help: "How much one stroke changes. Keys: - and =",
        default: 100.0,
        range: 1.0..=100.0,
        decimals: 0,
        field: |brush| &mut brush.strength,
    };
    pub const FALLOFF: Parameter<Self> = Parameter {
        key: "falloff",
        label: "Falloff",
        unit: "%",
        help: "How much of the brush fades out towards its rim.",
        default: 40.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |brush| &mut brush.falloff,
    };

    /// From 1 in its middle to 0 at its rim, for a radius that may be more than its own.
    #[inline]
    pub fn weight(&self, distance_m: f32, radius_m: f32) -> f32 {
        smoothstep(
            radius_m,
            radius_m * (0.999 - self.falloff / 100.0),
            distance_m,
        )
    }
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            diameter_m: Self::SIZE.default,
            strength: Self::STRENGTH.default,
            falloff: Self::FALLOFF.default,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Paint {
    /// A community's number, `AUTOMATIC` or `UNCLAIMED`.
    Territory(u16),
    /// Whether building is forbidden.
    Zone(bool),
    /// What the vegetation layer is to hold.
    Vegetation(u8),
    Add {
        resource: Resource,
        replaces_others: bool,
    },
    Erase(Resource),
    /// All resources, back to what nature gave.
    Restore,
    /// Blurs the resource paint.
    Smooth,
    /// `None` gives the ground back to the height bands.
    Ground(Option<GroundMaterial>),
}

pub struct Stroke {
    brush: Brush,
    paint: Paint,
    last_m: Option<Vec2>,
    before: Layer<[u8; 3]>,
    ground_before: Layer<GroundWeights>,
    vegetation_before: Layer<[u8; 1]>,
    touch: Grid<f32>,
}

impl Stroke {
    pub fn new(project: &Project, brush: Brush, paint: Paint) -> Self {
        let size = if matches!(paint, Paint::Ground(_)) {
            project.ground_paint.size()
        } else {
            project.resources.size()
        };
        Self {
            brush,
            paint,
            last_m: None,
            before: project.resources.clone(),
            ground_before: project.ground_paint.clone(),
            vegetation_before: project.vegetation.clone(),
            touch: Grid::filled(size.x, size.y, 0.0),
        }
    }

    pub fn paint(&self) -> Paint {
        self.paint
    }

    /// Paints from where the stroke was to `to_m`.
    pub fn extend(&mut self, project: &mut Project, to_m: Vec2) {
        let (size_m, from_m) = (project.size_m(), self.last_m.replace(to_m).unwrap_or(to_m));
        // However small the brush, it reaches the nearest sample.
        let steps = self.touch.steps();
        let radius_m = (self.brush.diameter_m / 2.0).max((size_m / steps).length() * 0.51);
        let corners = [from_m.min(to_m) - radius_m, from_m.max(to_m) + radius_m]
            .map(|corner| corner / size_m);
        let region = Region::between(corners, self.touch.size());
        let distance_m = |x: usize, z: usize| {
            let at_m = Vec2::new(x as f32, z as f32) / steps * size_m;
            polyline::nearest_on_segment(from_m, to_m, at_m).distance(at_m)
        };
        let mut stronger_touch = |x, z| {
            let touch = self.brush.weight(distance_m(x, z), radius_m) * self.brush.strength / 100.0;
            (touch > self.touch[(x, z)])
                .then_some(touch)
                .inspect(|&touch| self.touch[(x, z)] = touch)
        };
        match self.paint {
            Paint::Territory(owner) => project.territory.edit(region, |x, z, old| {
                if distance_m(x, z) <= radius_m {
                    owner
                } else {
                    old
                }
            }),
            Paint::Zone(forbids) => {
                let goal = [u8::MAX * u8::from(forbids)];
                project.zones.edit(region, |x, z, old| {
                    if distance_m(x, z) <= radius_m {
                        goal
                    } else {
                        old
                    }
                })
            }
            Paint::Vegetation(goal) => project.vegetation.edit(region, |x, z, old| {
                stronger_touch(x, z).map_or(old, |touch| {
                    blend(self.vegetation_before.get(x, z), [goal], touch)
                })
            }),
            Paint::Ground(material) => {
                let goal = GroundMaterial::ALL
                    .map(|other| if material == Some(other) { u8::MAX } else { 0 });
                project.ground_paint.edit(region, |x, z, old| {
                    stronger_touch(x, z).map_or(old, |touch| {
                        blend(self.ground_before.get(x, z), goal, touch)
                    })
                })
            }
            paint => project.resources.edit(region, |x, z, old| {
                let touched = |touch| {
                    blend(
                        self.before.get(x, z),
                        Self::goal(paint, &self.before, x, z),
                        touch,
                    )
                };
                stronger_touch(x, z).map_or(old, touched)
            }),
        }
    }

    /// What a full touch leaves.
    fn goal(paint: Paint, before: &Layer<[u8; 3]>, x: usize, z: usize) -> [u8; 3] {
        let mut goal = before.get(x, z);
        match paint {
            Paint::Add {
                resource,
                replaces_others,
            } => {
                goal = if replaces_others { [0; 3] } else { goal };
                goal[resource as usize] = u8::MAX;
            }
            Paint::Erase(resource) => goal[resource as usize] = 0,
            Paint::Restore => goal = [NATURAL; 3],
            Paint::Smooth => {
                let near =
                    |at: usize, step: usize| (at + 2 * step).saturating_sub(4).min(MAP_SIDE - 1);
                let around = (0..25).map(|step| before.get(near(x, step % 5), near(z, step / 5)));
                goal = std::array::from_fn(|channel| {
                    (around.clone().map(|s| u32::from(s[channel])).sum::<u32>() / 25) as u8
                });
            }
            Paint::Territory(_) | Paint::Zone(_) | Paint::Vegetation(_) | Paint::Ground(_) => {}
        }
        goal
    }
}

fn blend<const N: usize>(from: [u8; N], to: [u8; N], share: f32) -> [u8; N] {
    std::array::from_fn(|channel| {
        (lerp(from[channel].into(), to[channel].into(), share) + 0.5) as u8
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fast_stroke_paints_what_a_slow_one_does() {
        let painted = |steps: usize| {
            let mut project = Project::preset("blank").unwrap();
            let brush = Brush {
                diameter_m: 300.0,
                strength: 60.0,
                falloff: 50.0,
            };
            let mut stroke = Stroke::new(
                &project,
                brush,
                Paint::Add {
                    resource: Resource::Iron,
                    replaces_others: false,
                },
            );
            for step in 0..=steps {
                stroke.extend(
                    &mut project,
                    Vec2::new(512.0 + 2048.0 * step as f32 / steps as f32, 1024.0),
                );
            }
            project.resources.to_grid()
        };
        let (fast, slow) = (painted(1), painted(64));
        assert!(
            fast.cells()
                .iter()
                .zip(slow.cells())
                .all(|(a, b)| a[1].abs_diff(b[1]) <= 1)
        );
        assert_eq!(
            [fast[(200, 128)], fast[(200, 200)]],
            [[NATURAL, 204, NATURAL], [NATURAL; 3]]
        );
    }
}
