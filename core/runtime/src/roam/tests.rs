//! Seeded flights over random ground, checked against the heights and the camera themselves.

use super::adapt::BUILT_WEIGHT;
use super::*;
use crate::geometry::{Grid, HeightField, Key, Region, noise};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use std::collections::HashSet;

const SIZE_PX: Vec2 = Vec2::new(640.0, 400.0);
const CELL_M: f32 = 4.0;
const FRAME_SECONDS: f32 = 0.05;

fn is_built(at_m: Vec2) -> bool {
    at_m.distance(Vec2::splat(60.0)) < 21.0
}

struct Flight {
    field: HeightField,
    tree: Bintree,
    roam: Roam,
    clip_from_world: Mat4,
    view: View,
    /// What a GPU would hold that was sent only the changes.
    sent: (Vec<[f32; 3]>, Vec<[u32; 3]>),
}

fn send<T: Copy + Default>(buffer: &mut Buffer<T>, copy: &mut Vec<T>) -> usize {
    copy.resize(buffer.len(), T::default());
    let changes = buffer.take_changes();
    changes
        .iter()
        .for_each(|run| copy[run.clone()].copy_from_slice(&buffer[run.clone()]));
    changes.iter().map(|run| run.len()).sum()
}

impl Flight {
    fn over(key: Key, width: usize, depth: usize) -> Self {
        let heights_m = Grid::from_fn(width, depth, |x, z| {
            30.0 * noise::fractal(key, Vec2::new(x as f32, z as f32) / 40.0, 4)
        });
        let field = HeightField {
            size_m: heights_m.steps() * CELL_M,
            heights_m,
        };
        let tree = Bintree::new(&field, is_built);
        let (roam, (clip_from_world, view, sent)) = (Roam::new(&field, &tree), Default::default());
        Self {
            field,
            tree,
            roam,
            clip_from_world,
            view,
            sent,
        }
    }

    fn random(key: Key) -> Self {
        let [width, depth] = [1, 2].map(|axis| {
            if key.below(3) == 0 {
                65
            } else {
                2 + key.with(axis).below(70)
            }
        });
        Self::over(key, width, depth)
    }

    fn look(&mut self, eye: Vec3, target: Vec3) {
        self.clip_from_world =
            glam::camera::rh::proj::opengl::perspective(0.8, SIZE_PX.x / SIZE_PX.y, 0.5, 5000.0)
                * glam::camera::rh::view::look_to_mat4(eye, (target - eye).normalize(), Vec3::Y);
        self.view = View::new(eye, self.clip_from_world, 0.8, SIZE_PX);
    }

    /// Along a smooth path, with a jump now and then.
    fn wander(&mut self, key: Key, frame: u64) {
        let (key, size_m) = (key.with(frame / 12), self.field.size_m);
        let drift =
            |axis: u64| noise::gradient(key.with(axis), Vec2::new(frame as f32 / 40.0, 0.3));
        let place = |axis| (0.5 + 1.5 * Vec2::new(drift(axis), drift(axis + 1))) * size_m;
        let eye = self.field.point_at(place(0)) + Vec3::Y * (3.0 + 900.0 * drift(4).abs());
        self.look(eye, self.field.point_at(place(2)) + Vec3::X);
    }

    /// Also returns how many items were sent.
    fn frame(&mut self, goal: Goal) -> (Work, usize) {
        let work = self
            .roam
            .update(&self.field, &self.tree, &self.view, goal, FRAME_SECONDS);
        (
            work,
            send(self.roam.vertices(), &mut self.sent.0)
                + send(self.roam.indices(), &mut self.sent.1),
        )
    }

    fn settle(&mut self, goal: Goal) {
        let is_at_rest = (0..200).any(|_| self.frame(goal).1 == 0 && !self.roam.is_morphing());
        assert!(is_at_rest, "it never came to rest");
    }

    fn drawn(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.sent
            .1
            .iter()
            .map(|corners| corners.map(|corner| self.sent.0[corner as usize].into()))
    }

    /// A crack or a T-junction leaves a side with no twin.
    fn assert_whole(&self) {
        let sides: HashSet<(u32, u32)> = self
            .sent
            .1
            .iter()
            .flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)])
            .collect();
        let outer = sides
            .iter()
            .filter(|&&(from, to)| !sides.contains(&(to, from)));
        for &(from, to) in outer.clone() {
            let middle = Vec3::from(self.sent.0[from as usize])
                .midpoint(self.sent.0[to as usize].into())
                .xz();
            assert!(
                middle.min(self.field.size_m - middle).min_element() < 1e-3,
                "a crack at {middle}"
            );
        }
        assert_eq!(self.roam.rim(&self.field).len(), outer.count());
        let area: f32 = self
            .drawn()
            .map(|[a, b, c]| (b - a).cross(c - a).y / 2.0)
            .inspect(|&area| assert!(area > 0.0))
            .sum();
        assert!((area / self.field.size_m.element_product() - 1.0).abs() < 1e-3);
    }

    /// The farthest that a sample in the picture is drawn from where it should be, with built ground weighted.
    fn worst_error_px(&self) -> f32 {
        let pixel = |point: Vec3| {
            let clip = self.clip_from_world * point.extend(1.0);
            (clip.truncate().abs().max_element() < clip.w)
                .then(|| Vec2::new(clip.x, clip.y) / clip.w * SIZE_PX / 2.0)
        };
        let mut worst_px = 0.0_f32;
        for [a, b, c] in self.drawn() {
            let (normal, corners) = ((b - a).cross(c - a), [a.min(b).min(c), a.max(b).max(c)]);
            for (x, z) in Region::between(
                corners.map(|it| it.xz() / self.field.size_m),
                self.field.heights_m.size(),
            )
            .samples()
            {
                let point = self.field.sample_point(x, z);
                let error_m = (point - a).dot(normal) / normal.y;
                if [(a, b), (b, c), (c, a)]
                    .iter()
                    .all(|&(p, q)| (q - p).cross(point - p).y >= -1e-3)
                    && let Some((true_px, drawn_px)) =
                        pixel(point).zip(pixel(point - Vec3::Y * error_m))
                {
                    let is_weighted =
                        is_built(point.xz()) && error_m.abs() > BUILT_TOLERANCE_M + 1e-4;
                    worst_px = worst_px.max(
                        true_px.distance(drawn_px) * if is_weighted { BUILT_WEIGHT } else { 1.0 },
                    );
                }
            }
        }
        worst_px
    }
}

#[test]
fn on_any_flight_the_mesh_is_whole_and_within_its_pixel_error() {
    let mut closest = 0.0_f32;
    for key in (0..16).map(Key::new) {
        let mut flight = Flight::random(key);
        let goal = Goal {
            error_px: key.with(7).between(1.0, 12.0),
            most_triangles: usize::MAX / 2,
            morph_seconds: 0.0,
        };
        for frame in 0..36 {
            flight.wander(key, frame);
            flight.frame(goal);
            flight.assert_whole();
            closest = closest.max(flight.worst_error_px() / goal.error_px);
        }
        assert!(closest <= 1.001, "{closest} of the bound with {key:?}");
    }
    assert!(closest > 0.6, "a bound so loose wastes triangles");
}

#[test]
fn on_any_flight_with_morphs_the_budget_holds_and_at_rest_so_does_the_reported_error() {
    for key in (20..36).map(Key::new) {
        let mut flight = Flight::random(key);
        let fewest = flight.tree.triangle_count(Tolerance {
            open_m: f32::MAX,
            built_m: f32::MAX,
        });
        for frame in 0..36 {
            let most_triangles = fewest + 10 + key.with(frame / 18).below(1500);
            let goal = Goal {
                error_px: 0.0,
                most_triangles,
                morph_seconds: 0.2,
            };
            flight.wander(key, frame);
            flight.frame(goal);
            assert!(
                flight.sent.1.len() <= most_triangles,
                "over budget with {key:?}"
            );
            flight.assert_whole();
            if frame % 9 == 8 {
                flight.settle(goal);
                assert!(
                    flight.worst_error_px() <= flight.roam.error_px() + 0.01,
                    "with {key:?}"
                );
                assert!(
                    flight.roam.error_px() == 0.0 || flight.sent.1.len() + 30 >= most_triangles,
                    "with {key:?}"
                );
                assert_eq!(
                    flight.frame(goal),
                    (Work::default(), 0),
                    "work at rest with {key:?}"
                );
            }
        }
    }
}

#[test]
fn a_slow_camera_costs_in_proportion_to_its_travel() {
    let cost = |step_m: f32, goal: Goal| {
        let (mut flight, mut sums) = (Flight::over(Key::new(1), 257, 257), [0; 3]);
        for frame in 0..60 {
            let eye = Vec3::new(100.0 + step_m * frame as f32, 60.0, 500.0);
            flight.look(eye, eye + Vec3::new(1.0, -0.3, 0.0));
            let (work, sent) = flight.frame(goal);
            let counts = [work.splits + work.merges, work.priorities, sent];
            (0..3)
                .filter(|_| frame >= 20)
                .for_each(|index| sums[index] += counts[index]);
        }
        (
            sums.map(|sum| sum as f32 / 40.0),
            flight.sent.1.len() as f32,
        )
    };
    for (error_px, most_triangles) in [(2.0, 100_000), (0.0, 12_000)] {
        let goal = Goal {
            error_px,
            most_triangles,
            morph_seconds: 0.0,
        };
        let ((slow, triangles), (fast, _)) = (cost(0.25, goal), cost(1.0, goal));
        assert!(
            (2.0..8.0).contains(&(fast[0] / slow[0])),
            "{slow:?} against {fast:?}"
        );
        assert!(
            slow.iter().all(|&count| count < triangles / 25.0),
            "{slow:?} of {triangles}"
        );
    }
}

#[test]
fn a_morph_moves_the_surface_in_small_steps_where_without_one_it_jumps() {
    let largest_step_m = |morph_seconds: f32, errors_px: [f32; 2]| {
        let goal = |error_px| Goal {
            error_px,
            most_triangles: 100_000,
            morph_seconds,
        };
        let mut flight = Flight::over(Key::new(2), 33, 33);
        flight.look(Vec3::new(-150.0, 150.0, 64.0), Vec3::new(64.0, 0.0, 64.0));
        flight.settle(goal(errors_px[0]));
        let surface = |flight: &Flight| {
            let height_m = |at: Vec3| {
                let holds = |&[a, b, c]: &[Vec3; 3]| {
                    [(a, b), (b, c), (c, a)]
                        .iter()
                        .all(|&(p, q)| (q - p).cross(at - p).y >= -1e-3)
                };
                flight
                    .drawn()
                    .find(holds)
                    .map(|[a, b, c]| -(at - a).dot((b - a).cross(c - a)) / (b - a).cross(c - a).y)
                    .unwrap()
            };
            Grid::from_fn(9, 9, |x, z| {
                height_m(flight.field.sample_point(3 * x + 3, 3 * z + 3).with_y(0.0))
            })
            .into_cells()
        };
        let step_m = |_| {
            let before = surface(&flight);
            flight.frame(goal(errors_px[1]));
            before
                .iter()
                .zip(surface(&flight))
                .map(|(before, after)| (after - before).abs())
                .fold(0.0, f32::max)
        };
        (0..60).map(step_m).fold(0.0, f32::max)
    };
    for errors_px in [[60.0, 2.0], [2.0, 60.0]] {
        assert!(
            largest_step_m(0.5, errors_px) < largest_step_m(0.0, errors_px) / 4.0,
            "from and to {errors_px:?}"
        );
    }
}

#[test]
fn after_sculpting_the_bounds_still_hold_and_so_does_the_mesh() {
    for key in (40..52).map(Key::new) {
        let (mut flight, goal) = (
            Flight::random(key),
            Goal {
                error_px: 4.0,
                most_triangles: 100_000,
                morph_seconds: 0.0,
            },
        );
        for frame in 0..10 {
            let (place, size) = (key.with(frame).unit_pair(), flight.field.heights_m.size());
            let region = Region::between(
                [
                    place,
                    place + 0.15 * key.with(frame).label("size").unit_pair(),
                ],
                size,
            );
            region.samples().for_each(|sample| {
                flight.field.heights_m[sample] += key.with(frame).between(-25.0, 25.0)
            });
            flight.tree.update(&flight.field, region);
            let exact = Bintree::new(&flight.field, is_built);
            let mut bounds = flight.tree.bounds.cells().iter().zip(exact.bounds.cells());
            assert!(
                bounds.all(|(kept, exact)| kept.error_m() >= exact.error_m() - 1e-4),
                "with {key:?}"
            );
            flight.roam.reshape(&flight.field, &flight.tree, region);
            flight.wander(key, frame / 3);
            flight.frame(goal);
            flight.assert_whole();
            assert!(flight.worst_error_px() <= 4.01, "with {key:?}");
        }
    }
}

#[test]
fn no_triangle_is_more_urgent_than_its_parent() {
    let (mut flight, goal) = (
        Flight::over(Key::new(3), 65, 50),
        Goal {
            error_px: 2.0,
            most_triangles: 100_000,
            morph_seconds: 0.0,
        },
    );
    flight.look(Vec3::new(20.0, 40.0, 20.0), Vec3::splat(100.0).with_y(0.0));
    flight.frame(goal);
    let (mesh, eye) = (&flight.roam.mesh, flight.view.eye);
    let priority = |id: usize| {
        let diamond = mesh.diamonds.get(mesh.triangles[id].diamond as usize);
        diamond.map_or(0.0, |diamond| diamond.bound.error_m())
            / mesh.triangles[id].bounds.distance_to(eye).max(0.01)
    };
    let (mut open, mut flags) = (
        mesh.roots
            .iter()
            .map(|&root| root as usize)
            .collect::<Vec<_>>(),
        Vec::new(),
    );
    while let Some(parent) = open.pop() {
        flags.push(mesh.triangles[parent].flags.visibility());
        open.extend(
            triangulation::present(mesh.triangles[parent].children)
                .inspect(|&child| assert!(priority(child) <= priority(parent))),
        );
    }
    assert!(
        [Visibility::AllIn, Visibility::DontKnow, Visibility::Out]
            .iter()
            .all(|flag| flags.contains(flag))
    );
}
