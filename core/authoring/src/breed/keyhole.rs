//! The geometry of the keyhole fitness test, in which a model is dropped on a plate with a hole in
//! it. This builds the plate, and searches for the orientation in which a model best fits the hole.

use super::model::BredModel;
use glam::{Mat3, Quat, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::FRAC_PI_2;
use worldloom_runtime::geometry::{Bounds, Key, Mesh};

/// The hole's length and the plate's thickness in the simulation. Every drop is scaled to this
/// size, which suits the physics solver's tolerances.
pub const SIMULATED_LENGTH: f32 = 6.0;
pub const SIMULATED_THICKNESS: f32 = 0.5;

/// A triangle counts as vertical if its doubled area, seen from above, is below this.
const MIN_DOUBLED_AREA: f32 = 1e-12;

/// The search for the best orientation tries this many random rotations from each start.
const SEARCH_STEPS: u64 = 120;
/// The maximum angle about each axis in the first step of the search.
const FIRST_TURN_RADIANS: f32 = 0.7;
/// Each step multiplies the maximum angle by this.
const TURN_DECAY: f32 = 0.96;

/// A level plate with its top at Y = 0, and a hole around the origin.
#[derive(Debug, Clone, PartialEq)]
pub struct Keyhole {
    /// The size of the hole along X and along Z.
    pub opening_m: Vec2,
    /// The designer's mesh, which contains the hole. It is empty for a plain rectangular slot.
    pub triangles: Vec<[Vec3; 3]>,
    /// The bounding box of the mesh or the slot. [`Self::slabs`] form the rest of the plate.
    pub(super) rim: Bounds,
}

/// How well a model fits the hole in one orientation.
#[derive(Clone, Copy)]
pub struct OrientationFit {
    pub rotation: Quat,
    /// The fraction of the opening that the model's outline, seen from above, leaves free. It is
    /// negative if the model is too large.
    pub spare: f32,
}

impl Keyhole {
    /// Creates a plate with a rectangular hole.
    pub fn slot(length_m: f32, width_m: f32) -> Self {
        let half_m = Vec3::new(length_m, 0.0, width_m) / 2.0;
        Self {
            opening_m: Vec2::new(length_m, width_m),
            triangles: Vec::new(),
            rim: Bounds {
                min: -half_m.with_y(thickness_m(length_m)),
                max: half_m,
            },
        }
    }

    /// Lays a mesh flat, and scales it so that its hole is `length_m` long, along X. Returns `None`
    /// if it has no hole through its middle.
    pub(super) fn from_mesh(mesh: &Mesh, length_m: f32) -> Option<Self> {
        let bounds = mesh.bounds()?;
        let lay_flat = axis_to_y(bounds.size().min_position());
        let flat: Vec<[Vec3; 3]> = mesh
            .triangles()
            .map(|corners| corners.map(|corner| lay_flat * (corner - bounds.centre())))
            .collect();

        // Measure the hole by casting a ray from the centre in each compass direction.
        let half_size = (lay_flat * bounds.size()).abs() / 2.0;
        let [east, west, south, north] =
            [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|direction| {
                let to_outside = half_size.xz().dot(direction.abs());
                distance_to_edge(&flat, direction).unwrap_or(to_outside)
            });
        let opening = Vec2::new(east + west, south + north);
        if flat.iter().any(covers_origin) || opening.min_element() <= 0.0 {
            return None;
        }

        // Move the top of the hole to the origin, and turn its longer side along X.
        let top_of_hole = Vec3::new(east - west, 2.0 * half_size.y, south - north) / 2.0;
        let scale = length_m / opening.max_element();
        let place = |corner: Vec3| {
            let centred = corner - top_of_hole;
            if opening.x < opening.y {
                Vec3::new(-centred.z, centred.y, centred.x) * scale
            } else {
                centred * scale
            }
        };
        let triangles: Vec<[Vec3; 3]> = flat.iter().map(|corners| corners.map(place)).collect();

        Some(Self {
            opening_m: Vec2::new(length_m, opening.min_element() * scale),
            rim: Bounds::around(triangles.iter().flatten().copied())?,
            triangles,
        })
    }

    /// Returns the four boxes that make up the plate around the rim, out to `width_m` from it.
    pub fn slabs(&self, width_m: f32) -> [Bounds; 4] {
        let rim = self.rim;
        let bottom_m = rim.min.y.min(-thickness_m(self.opening_m.x));
        let min = (rim.min - width_m).with_y(bottom_m);
        let max = (rim.max + width_m).with_y(0.0);

        let north = Bounds {
            min,
            max: max.with_z(rim.min.z),
        };
        let south = Bounds {
            min: min.with_z(rim.max.z),
            max,
        };
        let west = Bounds {
            min: min.with_z(rim.min.z),
            max: rim.max.with_x(rim.min.x),
        };
        let east = Bounds {
            min: min.with_x(rim.max.x).with_z(rim.min.z),
            max: max.with_z(rim.max.z),
        };
        [north, south, west, east]
    }

    /// Searches for the rotation in which a model, seen from above, is smallest relative to the
    /// opening. It runs a hill climb from each of six axis-aligned orientations.
    pub(super) fn best_orientation(&self, model: &BredModel) -> OrientationFit {
        let corners: Vec<Vec3> = model.corners().collect();
        let quarter_turn = |axis| Quat::from_axis_angle(axis, FRAC_PI_2);

        let mut best = self.fit(&corners, Quat::IDENTITY);
        for tilt in [Quat::IDENTITY, quarter_turn(Vec3::X), quarter_turn(Vec3::Z)] {
            for start in [tilt, quarter_turn(Vec3::Y) * tilt] {
                let found = self.climb(&corners, start);
                if found.spare > best.spare {
                    best = found;
                }
            }
        }
        best
    }

    /// Improves an orientation by trying ever smaller random rotations, and keeping those that
    /// help.
    fn climb(&self, corners: &[Vec3], start: Quat) -> OrientationFit {
        let mut best = self.fit(corners, start);
        for step in 0..SEARCH_STEPS {
            let key = Key::new(step);
            let angles = [0, 1, 2].map(|axis| {
                key.with(axis)
                    .between(-FIRST_TURN_RADIANS, FIRST_TURN_RADIANS)
            });
            let decay = libm::powf(TURN_DECAY, step as f32);
            let turn = Quat::from_scaled_axis(Vec3::from(angles) * decay);

            let tried = self.fit(corners, (turn * best.rotation).normalize());
            if tried.spare > best.spare {
                best = tried;
            }
        }
        best
    }

    /// Measures how well the rotated corners fit the opening, seen from above.
    fn fit(&self, corners: &[Vec3], rotation: Quat) -> OrientationFit {
        let matrix = Mat3::from_quat(rotation);
        let turned = Bounds::around(corners.iter().map(|&corner| matrix * corner));
        let footprint_m = turned.map_or(Vec2::ZERO, |bounds| bounds.size().xz());
        OrientationFit {
            rotation,
            spare: 1.0 - (footprint_m / self.opening_m).max_element(),
        }
    }
}

/// Returns the thickness of a plate whose hole has this length.
fn thickness_m(length_m: f32) -> f32 {
    SIMULATED_THICKNESS * length_m / SIMULATED_LENGTH
}

/// Returns the rotation that turns the axis with this index (0 is X) to point up.
fn axis_to_y(axis: usize) -> Mat3 {
    let [x, y, z] = [axis + 2, axis, axis + 1].map(|axis| Vec3::AXES[axis % 3]);
    Mat3::from_cols(x, y, z).transpose()
}

/// Returns whether a triangle covers the origin, seen from above.
fn covers_origin(corners: &[Vec3; 3]) -> bool {
    let [a, b, c] = corners.map(Vec3::xz);
    let areas = Vec3::new(a.perp_dot(b), b.perp_dot(c), c.perp_dot(a));
    let have_one_sign = areas.min_element() * areas.max_element() >= 0.0;
    have_one_sign && areas.element_sum().abs() > MIN_DOUBLED_AREA
}

/// Returns the distance from the origin to the first triangle edge along a ray, seen from above.
fn distance_to_edge(triangles: &[[Vec3; 3]], direction: Vec2) -> Option<f32> {
    triangles
        .iter()
        .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]])
        .filter_map(|edge| ray_hit(direction, edge.map(Vec3::xz)))
        .min_by(f32::total_cmp)
}

/// Returns the distance along a ray from the origin at which it crosses a segment.
fn ray_hit(direction: Vec2, [from, to]: [Vec2; 2]) -> Option<f32> {
    let along_segment = direction.perp_dot(from) / direction.perp_dot(from - to);
    let distance = from.lerp(to, along_segment).dot(direction);
    if (0.0..=1.0).contains(&along_segment) && distance > 0.0 {
        Some(distance)
    } else {
        None
    }
}
