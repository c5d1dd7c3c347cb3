//! Paints the territory, zone, vegetation, resource, ground and biome layers with a brush.
//!
//! A stroke is a swept disc, and each sample takes the greatest opacity that it receives. So the
//! result depends only on the path, not on mouse speed or frame rate.

use super::Brush;
use crate::project::{Layer, NATURAL_DENSITY, PaintLayers, Project};
use glam::{USizeVec2, Vec2};
use worldloom_runtime::geometry::{Grid, Region, lerp, polyline};

/// The smallest radius, in cell diagonals. Just over a half always reaches the nearest sample.
const MIN_RADIUS_DIAGONALS: f32 = 0.51;
/// Smoothing averages a square of this many samples a side, taken this many samples apart.
const BLUR_SIDE: usize = 5;
const BLUR_STRIDE: usize = 2;

/// What a stroke paints, and so on which layer.
#[derive(Debug, Clone, PartialEq)]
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
        resource: String,
        replaces_others: bool,
    },
    /// Removes a resource.
    EraseResource(String),
    /// Resets all resources to their generated densities.
    RestoreResources,
    /// Blurs the resource paint.
    SmoothResources,
    /// A ground layer. `None` erases the paint, so that the biome decides.
    Ground(Option<String>),
    /// A biome. `None` erases the paint, so that the climate decides.
    Biome(Option<String>),
}

/// A paint stroke that is under way.
pub struct PaintStroke {
    brush: Brush,
    paint: Paint,
    last_m: Option<Vec2>,
    /// Each layer that the stroke blends, with its goal. Empty for a hard brush.
    blends: Vec<Blend>,
    /// For each sample of the painted layer, the greatest opacity so far.
    opacities: Grid<f32>,
}

/// One layer that a soft stroke changes.
struct Blend {
    /// Its name in its set.
    name: String,
    /// The layer as it was when the stroke began, at the stroke's resolution.
    before: Layer<u8>,
    /// The value that a fully opaque brush leaves, or `None` to blur.
    goal: Option<u8>,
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
        let wanted = project.paint_size();
        let (size, blends) = match &paint {
            Paint::Territory(_) => (project.territory.size_to_paint(wanted), Vec::new()),
            Paint::ForbidBuilding | Paint::AllowBuilding => {
                (project.zones.size_to_paint(wanted), Vec::new())
            }
            Paint::Vegetation(goal) => {
                let size = project.vegetation.size_to_paint(wanted);
                let blend = Blend {
                    name: String::new(),
                    before: project.vegetation.resampled(size),
                    goal: Some(*goal),
                };
                (size, vec![blend])
            }
            Paint::Ground(name) => weight_blends(
                &project.ground_paint,
                name.as_deref(),
                project.ground_paint_size(),
            ),
            Paint::Biome(name) => weight_blends(&project.biome_paint, name.as_deref(), wanted),
            resource_paint => resource_blends(project, resource_paint),
        };
        Self {
            brush,
            paint,
            last_m: None,
            blends,
            opacities: Grid::filled(size.x, size.y, 0.0),
        }
    }

    /// Paints from where the stroke was to `to_m`.
    pub fn extend(&mut self, project: &mut Project, to_m: Vec2) {
        let from_m = self.last_m.replace(to_m).unwrap_or(to_m);
        let sweep = self.sweep(from_m, to_m, project.size_m());
        let size = self.opacities.size();

        let layers = match self.paint {
            Paint::Territory(owner) => return sweep.fill(&mut project.territory, size, owner),
            Paint::ForbidBuilding => return sweep.fill(&mut project.zones, size, u8::MAX),
            Paint::AllowBuilding => return sweep.fill(&mut project.zones, size, 0),
            Paint::Vegetation(_) => None,
            Paint::Ground(_) => Some(&mut project.ground_paint),
            Paint::Biome(_) => Some(&mut project.biome_paint),
            _ => Some(&mut project.resources),
        };

        sweep.raise_opacities(&mut self.opacities);
        match layers {
            Some(layers) => {
                layers.resize(size);
                for blend in &self.blends {
                    sweep.blend(layers.get_mut(&blend.name), blend, &self.opacities);
                }
            }
            None => {
                project.vegetation = project.vegetation.resampled(size);
                sweep.blend(&mut project.vegetation, &self.blends[0], &self.opacities);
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
    fn fill<T: Copy + Eq>(&self, layer: &mut Layer<T>, size: USizeVec2, value: T) {
        *layer = layer.resized(size);
        layer.edit(self.region, |x, z, old| {
            if self.distance_m(x, z) <= self.radius_m {
                value
            } else {
                old
            }
        });
    }

    /// Raises each sample's opacity to the brush's, where that is greater.
    fn raise_opacities(&self, opacities: &mut Grid<f32>) {
        for (x, z) in self.region.samples() {
            let weight = self.brush.weight(self.distance_m(x, z), self.radius_m);
            opacities[(x, z)] = opacities[(x, z)].max(weight * self.brush.strength / 100.0);
        }
    }

    /// Blends from the layer as it was before the stroke towards its goal.
    fn blend(&self, layer: &mut Layer<u8>, blend: &Blend, opacities: &Grid<f32>) {
        layer.edit(self.region, |x, z, old| {
            if opacities[(x, z)] == 0.0 {
                return old;
            }
            let goal = blend.goal.unwrap_or_else(|| blurred(&blend.before, x, z));
            (lerp(
                blend.before.get(x, z).into(),
                goal.into(),
                opacities[(x, z)],
            ) + 0.5) as u8
        });
    }
}

/// Returns the size and the blends of a stroke that gives one of a set of weights all the weight.
fn weight_blends(
    layers: &PaintLayers,
    chosen: Option<&str>,
    wanted: USizeVec2,
) -> (USizeVec2, Vec<Blend>) {
    let others = layers
        .painted()
        .map(|(name, _)| name)
        .filter(|&name| Some(name) != chosen);
    let goals = others
        .map(|name| (name, Some(0)))
        .chain(chosen.map(|name| (name, Some(u8::MAX))));
    blends_of(layers, wanted, goals)
}

/// Returns the size and the blends of a stroke on the resources.
fn resource_blends(project: &Project, paint: &Paint) -> (USizeVec2, Vec<Blend>) {
    let layers = &project.resources;
    let catalogue = project.read_catalogue().ok();
    let painted = layers.painted().map(|(name, _)| name);

    let mut goals = Vec::new();
    match paint {
        Paint::AddResource {
            resource,
            replaces_others,
        } => {
            goals.push((resource.as_str(), Some(u8::MAX)));
            for other in catalogue.iter().flat_map(|catalogue| &catalogue.resources) {
                if *replaces_others && other.name != *resource {
                    goals.push((&other.name, Some(0)));
                }
            }
        }
        Paint::EraseResource(resource) => goals.push((resource, Some(0))),
        Paint::SmoothResources => goals.extend(painted.map(|name| (name, None))),
        _ => goals.extend(painted.map(|name| (name, Some(NATURAL_DENSITY)))),
    }
    blends_of(layers, project.paint_size(), goals)
}

fn blends_of<'a>(
    layers: &PaintLayers,
    wanted: USizeVec2,
    goals: impl IntoIterator<Item = (&'a str, Option<u8>)>,
) -> (USizeVec2, Vec<Blend>) {
    let size = layers.size_to_paint(wanted);
    let blends = goals.into_iter().map(|(name, goal)| Blend {
        name: name.into(),
        before: layers.get_or_blank(name).resampled(size),
        goal,
    });
    (size, blends.collect())
}

/// Returns the box-blurred value of a sample.
fn blurred(layer: &Layer<u8>, x: usize, z: usize) -> u8 {
    let reach = BLUR_SIDE / 2 * BLUR_STRIDE;
    let tap = |middle: usize, step: usize, count: usize| {
        (middle + BLUR_STRIDE * step)
            .saturating_sub(reach)
            .min(count - 1)
    };

    let mut sum = 0;
    for row in 0..BLUR_SIDE {
        for column in 0..BLUR_SIDE {
            sum +=
                usize::from(layer.get(tap(x, column, layer.size().x), tap(z, row, layer.size().y)));
        }
    }
    (sum / (BLUR_SIDE * BLUR_SIDE)) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Paints one straight stroke of iron in `steps` segments, and returns its layer.
    fn painted_in(steps: usize) -> Grid<u8> {
        let mut project = Project::preset("blank").unwrap();
        let brush = Brush {
            diameter_m: 300.0,
            strength: 60.0,
            falloff: 50.0,
        };
        let iron = Paint::AddResource {
            resource: "iron".into(),
            replaces_others: false,
        };
        let mut stroke = PaintStroke::new(&project, brush, iron);
        for step in 0..=steps {
            let east_m = 512.0 + 2048.0 * step as f32 / steps as f32;
            stroke.extend(&mut project, Vec2::new(east_m, 1024.0));
        }
        assert_eq!(project.resources.painted().count(), 1);
        project.resources.get_or_blank("iron").to_grid()
    }

    #[test]
    fn a_fast_stroke_paints_what_a_slow_one_does() {
        let fast = painted_in(1);
        let slow = painted_in(64);

        for (fast, slow) in fast.cells().iter().zip(slow.cells()) {
            assert!(fast.abs_diff(*slow) <= 1);
        }
        assert_eq!(fast[(200, 128)], 204);
        assert_eq!(fast[(200, 200)], NATURAL_DENSITY);
    }
}
