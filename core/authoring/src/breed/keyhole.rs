//! The paper's test: a model is dropped on a plate with a hole in it, and passes if it falls right through.

use super::{Model, PartKit, Place};
use glam::{Mat3, Quat, Vec2, Vec3, Vec3Swizzles};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};
use worldloom_runtime::geometry::{Bounds, Key, Mesh};

/// Axes and degrees, in the order of the paper's Figure I.
pub const ORIENTATIONS: [(usize, u16); 24] = {
    let (mut all, mut index) = ([(0, 0); 24], 0);
    while index < all.len() {
        all[index] = ([1, 0, 2][index / 8], index as u16 % 8 * 45);
        index += 1;
    }
    all
};

/// Every drop is simulated with the hole this long, since the solver's tolerances suit such sizes.
const LENGTH: f32 = 6.0;
const THICKNESS: f32 = 0.5;
const RELEASE_HEIGHT: f32 = 0.3;
const MOST_STEPS: usize = 360;
/// It has stopped when it has sunk by less than this in so many steps.
const STUCK: (f32, usize) = (0.02, 24);

#[derive(Debug, Clone, PartialEq)]
pub struct Keyhole {
    /// Of the opening, along X and along Z.
    pub opening_m: Vec2,
    /// The designer's mesh, lying with its top at 0 and its hole about the origin. Slabs lie all round it.
    pub triangles: Vec<[Vec3; 3]>,
    rim: Bounds,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Fall {
    pub passes: bool,
    /// Where the model is in each sixtieth of a second.
    pub frames: Vec<Place>,
}

/// A model at the scale of the simulation.
pub(super) struct Body {
    colliders: Vec<ColliderBuilder>,
    corners: Vec<Vec3>,
}

/// How far a line from the origin runs along an axis, seen from above, before it meets a triangle's side.
fn reach(triangles: &[[Vec3; 3]], way: Vec2) -> Option<f32> {
    let sides = triangles
        .iter()
        .flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)])
        .map(|(from, to)| (from.xz(), to.xz()));
    let crossing = |(from, to): (Vec2, Vec2)| {
        let share = way.perp_dot(from) / way.perp_dot(from - to);
        (0.0..=1.0)
            .contains(&share)
            .then(|| from.lerp(to, share).dot(way))
            .filter(|&along| along > 0.0)
    };
    sides.filter_map(crossing).min_by(f32::total_cmp)
}

impl Keyhole {
    pub fn slot(length_m: f32, width_m: f32) -> Self {
        let half = Vec3::new(length_m, 0.0, width_m) / 2.0;
        let rim = Bounds {
            min: -half.with_y(THICKNESS * length_m / LENGTH),
            max: half,
        };
        Self {
            opening_m: Vec2::new(length_m, width_m),
            triangles: Vec::new(),
            rim,
        }
    }

    /// It is laid on its thinnest side, with the longer way of its hole along X. `None` if its middle is closed.
    pub(super) fn from_mesh(mesh: &Mesh, length_m: f32) -> Option<Self> {
        let bounds = mesh.bounds()?;
        let up = bounds.size().min_position();
        let flat = Mat3::from_cols(
            Vec3::AXES[(up + 2) % 3],
            Vec3::AXES[up],
            Vec3::AXES[(up + 1) % 3],
        )
        .transpose();
        let triangles = Vec::from_iter(
            mesh.triangles()
                .map(|corners| corners.map(|corner| flat * (corner - bounds.centre()))),
        );
        let covers = |corners: &[Vec3; 3]| {
            let [a, b, c] = corners.map(Vec3::xz);
            let turns = Vec3::new(a.perp_dot(b), b.perp_dot(c), c.perp_dot(a));
            turns.min_element() * turns.max_element() >= 0.0 && turns.element_sum().abs() > 1e-12
        };
        let half = (flat * bounds.size()).abs() / 2.0;
        let [east, west, south, north] = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y]
            .map(|way| reach(&triangles, way).unwrap_or(half.xz().dot(way.abs())));
        let (opening, middle) = (
            Vec2::new(east + west, south + north),
            Vec3::new(east - west, 2.0 * half.y, south - north) / 2.0,
        );
        if triangles.iter().any(covers) || opening.min_element() <= 0.0 {
            return None;
        }
        let scale = length_m / opening.max_element();
        let lay = |corner: Vec3| if opening.x < opening.y { (corner - middle).zyx() * Vec3::new(-1.0, 1.0, 1.0) } else { corner - middle } * scale;
        let triangles = Vec::from_iter(triangles.iter().map(|corners| corners.map(lay)));
        let rim = Bounds::around(triangles.iter().flatten().copied())?;
        Some(Self {
            opening_m: Vec2::new(length_m, opening.min_element() * scale),
            triangles,
            rim,
        })
    }

    /// The plate around the hole, out to some distance.
    pub fn slabs(&self, reach_m: f32) -> [Bounds; 4] {
        let Bounds { min, max } = self.rim;
        let (low, high) = (
            (min - reach_m).with_y(min.y.min(-THICKNESS * self.opening_m.x / LENGTH)),
            (max + reach_m).with_y(0.0),
        );
        let slabs = [
            (low, high.with_z(min.z)),
            (low.with_z(max.z), high),
            (low.with_z(min.z), max.with_x(min.x)),
            (low.with_x(max.x).with_z(min.z), high.with_z(max.z)),
        ];
        slabs.map(|(min, max)| Bounds { min, max })
    }

    /// A brought mesh or a prism falls as its convex hull.
    pub(super) fn body(&self, model: &Model, kit: &PartKit) -> Body {
        let (scale, mut colliders, mut corners) =
            (LENGTH / self.opening_m.x, Vec::new(), Vec::new());
        for (component, hull) in model
            .components
            .iter()
            .flat_map(|it| it.placed_hulls().map(move |hull| (it, hull)))
        {
            let (hull, density) = (
                Vec::from_iter(hull.iter().map(|&corner| corner * scale)),
                kit.substances[component.substance].density / 1000.0,
            );
            // Weighed here, or rapier would weigh it again in every step.
            colliders.extend(
                ColliderBuilder::convex_hull(&hull)
                    .map(|it| (it.shape.mass_properties(density), it))
                    .map(|(mass, it)| it.mass_properties(mass)),
            );
            corners.extend(hull);
        }
        Body { colliders, corners }
    }

    pub(super) fn let_fall(
        &self,
        model: &Model,
        Body { colliders, corners }: &Body,
        rotation: Quat,
    ) -> Fall {
        let (scale, mut physics) = (LENGTH / self.opening_m.x, PhysicsWorld::new());
        let turned =
            Bounds::around(corners.iter().map(|&corner| rotation * corner)).unwrap_or(model.bounds);
        for slab in self.slabs(4.0 * (model.bounds.size().length() + self.opening_m.x)) {
            let half = slab.size() * scale / 2.0;
            physics.insert_collider(
                ColliderBuilder::cuboid(half.x, half.y, half.z).translation(slab.centre() * scale),
                None,
            );
        }
        let positions = Vec::from_iter(
            self.triangles
                .iter()
                .flatten()
                .map(|&corner| corner * scale),
        );
        let indices = (0..positions.len() as u32)
            .step_by(3)
            .map(|first| [first, first + 1, first + 2])
            .collect();
        ColliderBuilder::trimesh(positions, indices)
            .into_iter()
            .for_each(|mesh| _ = physics.insert_collider(mesh, None));

        let start = -turned.centre().with_y(turned.min.y - RELEASE_HEIGHT);
        let body = RigidBodyBuilder::dynamic()
            .translation(start)
            .rotation(rotation.to_scaled_axis())
            .soft_ccd_prediction(THICKNESS);
        let body = physics.bodies.insert(body);
        colliders
            .iter()
            .for_each(|collider| _ = physics.insert_collider(collider.clone(), Some(body)));

        let (mut frames, mut heights) = (Vec::new(), Vec::new());
        for step in 0..MOST_STEPS {
            let body = &physics.bodies[body];
            let place = Place {
                origin: body.translation(),
                rotation: *body.rotation(),
            };
            frames.push(Place {
                origin: place.origin / scale,
                ..place
            });
            heights.push(place.of(model.mass.centre * scale).y);
            let is_below =
                |&corner: &Vec3| place.of(corner).y < (self.rim.min.y * scale).min(-THICKNESS);
            if heights[step] < 0.0 && corners.iter().all(is_below) {
                return Fall {
                    passes: true,
                    frames,
                };
            }
            if step.checked_sub(STUCK.1).is_some_and(|before| {
                heights[before..]
                    .iter()
                    .all(|height| (height - heights[step]).abs() < STUCK.0)
            }) {
                break;
            }
            physics.step();
        }
        Fall {
            passes: false,
            frames,
        }
    }

    /// The rotation in which the model's shadow is smallest against the opening, and the share of it that is to spare.
    pub fn best_orientation(&self, model: &Model) -> (Quat, f32) {
        let corners = Vec::from_iter(model.components.iter().flat_map(|it| it.corners()));
        let rate = |rotation: Quat| {
            let turn = Mat3::from_quat(rotation);
            let shadow = Bounds::around(corners.iter().map(|&corner| turn * corner))
                .map_or(Vec2::ZERO, |it| it.size().xz());
            (rotation, 1.0 - (shadow / self.opening_m).max_element())
        };
        let better = |a: (Quat, f32), b: (Quat, f32)| if b.1 > a.1 { b } else { a };
        // From each way of laying its axes along the world's, it climbs by ever smaller turns.
        let climb = |start: Quat| {
            (0..120).fold(rate(start), |best, step| {
                let nudge =
                    Vec3::from([0, 1, 2].map(|axis| Key::new(step).with(axis).between(-0.7, 0.7)));
                better(
                    best,
                    rate(
                        (Quat::from_scaled_axis(nudge * libm::powf(0.96, step as f32)) * best.0)
                            .normalize(),
                    ),
                )
            })
        };
        let quarter = |axis| Quat::from_axis_angle(axis, std::f32::consts::FRAC_PI_2);
        let starts = [Quat::IDENTITY, quarter(Vec3::X), quarter(Vec3::Z)]
            .into_iter()
            .flat_map(|laid| [laid, quarter(Vec3::Y) * laid]);
        starts.map(climb).fold(rate(Quat::IDENTITY), better)
    }
}
