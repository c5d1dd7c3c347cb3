//! Tests of the adaptive ground mesh, which follows a camera.

use super::checks::height_above;
use super::flight::{Flight, FrameCost, is_built};
use crate::geometry::{Key, Region};
use crate::roam::priority::MIN_DISTANCE_M;
use crate::roam::triangulation::{Id, present};
use crate::roam::{Bintree, Goal, Tolerance, Visibility};
use glam::{USizeVec2, Vec3};

/// Returns a goal with triangles to spare and no morphing.
fn within(error_px: f32) -> Goal {
    Goal {
        error_px,
        max_triangles: 100_000,
        morph_seconds: 0.0,
    }
}

/// Returns a goal that only the number of triangles limits, with no morphing.
fn on_budget(triangles: usize) -> Goal {
    Goal {
        error_px: 0.0,
        max_triangles: triangles,
        morph_seconds: 0.0,
    }
}

#[test]
fn on_any_flight_the_mesh_is_watertight_and_within_its_pixel_error() {
    let mut worst_fraction = 0.0_f32;
    for key in (0..16).map(Key::new) {
        let mut flight = Flight::random(key);
        let goal = within(key.with(7).between(1.0, 12.0));
        for frame in 0..36 {
            flight.wander(key, frame);
            flight.run_frame(goal);
            flight.assert_watertight();
            worst_fraction = worst_fraction.max(flight.worst_error_px() / goal.error_px);
        }
        assert!(
            worst_fraction <= 1.001,
            "{worst_fraction} of the bound with {key:?}"
        );
    }
    assert!(worst_fraction > 0.6, "a bound so loose wastes triangles");
}

#[test]
fn on_any_flight_with_morphs_the_budget_holds_and_at_rest_so_does_the_reported_error() {
    for key in (20..36).map(Key::new) {
        let mut flight = Flight::random(key);
        let min_triangles = flight.tree.triangle_count(Tolerance::uniform(f32::MAX));
        for frame in 0..36 {
            // The budget changes halfway through.
            let budget = min_triangles + 10 + key.with(frame / 18).below(1500);
            let goal = Goal {
                morph_seconds: 0.2,
                ..on_budget(budget)
            };
            flight.wander(key, frame);
            flight.run_frame(goal);
            assert!(flight.drawn_count() <= budget, "over budget with {key:?}");
            flight.assert_watertight();

            if frame % 9 == 8 {
                flight.settle(goal);
                let reported_px = flight.roam.error_px();
                assert!(
                    flight.worst_error_px() <= reported_px + 0.01,
                    "with {key:?}"
                );
                let uses_budget = flight.drawn_count() + 30 >= budget;
                assert!(reported_px == 0.0 || uses_budget, "with {key:?}");
                assert_eq!(
                    flight.run_frame(goal),
                    FrameCost::default(),
                    "work at rest with {key:?}"
                );
            }
        }
    }
}

/// The mean cost of a frame, and the size of the mesh at the end.
#[derive(Debug, Default)]
struct MeanCost {
    splits_and_merges: f32,
    priorities: f32,
    items_sent: f32,
    triangles: f32,
}

/// Flies east by `step_m` a frame, and returns the mean cost of a frame.
fn cost_of_straight_flight(step_m: f32, goal: Goal) -> MeanCost {
    const WARM_UP_FRAMES: usize = 20;
    const COUNTED_FRAMES: usize = 40;
    let per_frame = |count: usize| count as f32 / COUNTED_FRAMES as f32;

    let mut flight = Flight::over(Key::new(1), 257, 257);
    let mut mean = MeanCost::default();
    for frame in 0..WARM_UP_FRAMES + COUNTED_FRAMES {
        let eye = Vec3::new(100.0 + step_m * frame as f32, 60.0, 500.0);
        flight.look(eye, eye + Vec3::new(1.0, -0.3, 0.0));
        let FrameCost { stats, items_sent } = flight.run_frame(goal);
        if frame >= WARM_UP_FRAMES {
            mean.splits_and_merges += per_frame(stats.splits + stats.merges);
            mean.priorities += per_frame(stats.priorities);
            mean.items_sent += per_frame(items_sent);
        }
    }
    mean.triangles = flight.drawn_count() as f32;
    mean
}

#[test]
fn a_slow_camera_costs_in_proportion_to_its_travel() {
    for goal in [within(2.0), on_budget(12_000)] {
        let slow = cost_of_straight_flight(0.25, goal);
        let fast = cost_of_straight_flight(1.0, goal);

        let ratio = fast.splits_and_merges / slow.splits_and_merges;
        assert!((2.0..8.0).contains(&ratio), "{slow:?} against {fast:?}");
        for count in [slow.splits_and_merges, slow.priorities, slow.items_sent] {
            assert!(count < slow.triangles / 25.0, "{slow:?}");
        }
    }
}

/// Returns the height of the drawn surface at a lattice of points on a grid of 33 × 33 samples.
fn drawn_heights_m(flight: &Flight) -> Vec<f32> {
    let mut heights_m = Vec::new();
    for (x, z) in Region::whole(USizeVec2::splat(9)).samples() {
        let point = flight.field.sample_point(3 * x + 3, 3 * z + 3).with_y(0.0);
        let above_m = flight
            .drawn()
            .find_map(|triangle| height_above(triangle, point));
        heights_m.push(-above_m.unwrap());
    }
    heights_m
}

/// Returns the most that the surface moves in one frame, after the goal changes from one error to
/// another.
fn largest_step_m(morph_seconds: f32, from_px: f32, to_px: f32) -> f32 {
    let goal = |error_px| Goal {
        morph_seconds,
        ..within(error_px)
    };
    let mut flight = Flight::over(Key::new(2), 33, 33);
    flight.look(Vec3::new(-150.0, 150.0, 64.0), Vec3::new(64.0, 0.0, 64.0));
    flight.settle(goal(from_px));

    let mut largest_m = 0.0_f32;
    for _ in 0..60 {
        let before = drawn_heights_m(&flight);
        flight.run_frame(goal(to_px));
        for (before_m, after_m) in before.iter().zip(drawn_heights_m(&flight)) {
            largest_m = largest_m.max((after_m - before_m).abs());
        }
    }
    largest_m
}

#[test]
fn a_morph_moves_the_surface_in_small_steps_where_without_one_it_jumps() {
    for (from_px, to_px) in [(60.0, 2.0), (2.0, 60.0)] {
        let morphing_m = largest_step_m(0.5, from_px, to_px);
        let jumping_m = largest_step_m(0.0, from_px, to_px);
        assert!(morphing_m < jumping_m / 4.0, "from {from_px} to {to_px} px");
    }
}

/// Raises or lowers a random rectangle of the ground, and returns it.
fn sculpt(flight: &mut Flight, key: Key) -> Region {
    let corner = key.unit_pair();
    let opposite = corner + 0.15 * key.label("size").unit_pair();
    let region = Region::between([corner, opposite], flight.field.heights_m.size());
    for sample in region.samples() {
        flight.field.heights_m[sample] += key.between(-25.0, 25.0);
    }
    region
}

#[test]
fn after_sculpting_the_bounds_still_hold_and_so_does_the_mesh() {
    for key in (40..52).map(Key::new) {
        let mut flight = Flight::random(key);
        for frame in 0..10 {
            let region = sculpt(&mut flight, key.with(frame));
            flight.tree.update(&flight.field, region);
            let fresh_tree = Bintree::new(&flight.field, is_built);
            for (updated, fresh) in flight
                .tree
                .bounds
                .cells()
                .iter()
                .zip(fresh_tree.bounds.cells())
            {
                assert!(updated.error_m() >= fresh.error_m() - 1e-4, "with {key:?}");
            }

            flight.roam.reshape(&flight.field, &flight.tree, region);
            flight.wander(key, frame / 3);
            flight.run_frame(within(4.0));
            flight.assert_watertight();
            assert!(flight.worst_error_px() <= 4.01, "with {key:?}");
        }
    }
}

#[test]
fn no_triangle_has_a_higher_priority_than_its_parent() {
    let mut flight = Flight::over(Key::new(3), 65, 50);
    flight.look(Vec3::new(20.0, 40.0, 20.0), Vec3::new(100.0, 0.0, 100.0));
    flight.run_frame(within(2.0));

    let mesh = &flight.roam.mesh;
    let priority = |id: Id| {
        let triangle = mesh.triangle(id);
        let diamond = mesh.diamonds.get(triangle.diamond as usize);
        let error_m = diamond.map_or(0.0, |diamond| diamond.bound.error_m());
        error_m
            / triangle
                .bounds
                .distance_to(flight.view.eye)
                .max(MIN_DISTANCE_M)
    };

    let mut visibilities = Vec::new();
    let mut stack = mesh.roots.clone();
    while let Some(parent) = stack.pop() {
        visibilities.push(mesh.triangle(parent).flags.visibility());
        for child in present(mesh.triangle(parent).children) {
            assert!(priority(child) <= priority(parent));
            stack.push(child);
        }
    }
    for visibility in [Visibility::AllIn, Visibility::PartlyIn, Visibility::Out] {
        assert!(
            visibilities.contains(&visibility),
            "no triangle is {visibility:?}"
        );
    }
}
