//! Tests offsets, intersections and the straight skeleton, on shapes where many events coincide.

use super::{Corner, Polygon, Skeleton};
use crate::geometry::Key;
use glam::Vec2;

fn polygon(rings: &[&[(f32, f32)]]) -> Polygon<u8> {
    let corners = |ring: &&[(f32, f32)]| {
        ring.iter()
            .zip(0..)
            .map(|(&at, label)| Corner {
                at: at.into(),
                label,
            })
            .collect()
    };
    Polygon::untangled(rings.iter().map(corners).collect())
}

/// Returns the union of some cells of a small grid: right angles, with holes and equal widths.
fn cells(key: Key) -> Polygon<u8> {
    let mut window = Polygon::default();
    for cell in 0..25 {
        let min = Vec2::new((cell % 5) as f32, (cell / 5) as f32) * 3.0;
        if key.with(cell).unit() < 0.7 {
            window
                .rings
                .extend(Polygon::rectangle(min, min + 3.0, ()).rings);
        }
    }
    Polygon::rectangle(Vec2::splat(-1.0), Vec2::splat(16.0), 0).intersection(&window, 0)
}

const SQUARE: &[(f32, f32)] = &[(0.0, 0.0), (10.0, 0.0), (10.0, 10.0), (0.0, 10.0)];
const COURT: &[(f32, f32)] = &[(4.0, 4.0), (6.0, 4.0), (6.0, 6.0), (4.0, 6.0)];

#[test]
fn an_offset_moves_each_edge_by_its_own_distance() {
    let grown = polygon(&[SQUARE]).offset(|label| [1.0, 0.0, -2.0, 0.5][usize::from(label)]);
    assert_eq!(
        grown.bounds(),
        [Vec2::new(-0.5, -1.0), Vec2::new(10.0, 8.0)]
    );
}

#[test]
fn growing_closes_a_small_hole_and_shrinking_can_leave_nothing() {
    let court = polygon(&[SQUARE, COURT]);
    assert!((court.offset(|_| 0.5).area() - 120.0).abs() < 1e-3);
    assert_eq!(court.offset(|_| 1.5).rings.len(), 1);
    assert!((court.offset(|_| -1.0).area() - 48.0).abs() < 1e-3);
    assert!(court.offset(|_| -2.5).is_empty());
}

#[test]
fn an_intersection_keeps_the_labels_of_old_edges_and_marks_the_cuts() {
    let window = Polygon::rectangle(Vec2::new(-1.0, -1.0), Vec2::new(4.0, 11.0), ());
    let left = polygon(&[SQUARE]).intersection(&window, 9);
    let mut labels = Vec::from_iter(
        left.edges()
            .map(|edge| (edge.label, edge.length().round() as u8)),
    );
    labels.sort_unstable();
    assert_eq!(labels, [(0, 4), (2, 4), (3, 10), (9, 10)]);
}

#[test]
fn a_ring_that_crosses_itself_becomes_two() {
    let bow = polygon(&[&[(0.0, 0.0), (4.0, 4.0), (4.0, 0.0), (0.0, 4.0)]]);
    assert_eq!(bow.rings.len(), 2);
    assert!((bow.area() - 8.0).abs() < 1e-3);
}

#[test]
fn the_skeleton_of_a_courtyard_has_its_ridge_halfway_across() {
    let skeleton = Skeleton::of(&polygon(&[SQUARE, COURT]).relabelled(|_, _| 1.0)).unwrap();
    assert_eq!(skeleton.faces.len(), 8);
    assert!((skeleton.greatest_depth() - 2.0).abs() < 0.01);
}

#[test]
fn every_shape_of_right_angles_has_a_skeleton_and_an_offset() {
    for seed in 0..300 {
        let shape = cells(Key::new(seed));
        assert!(
            Skeleton::of(&shape.relabelled(|_, _| 1.0)).is_some(),
            "seed {seed}"
        );
        let grown = shape.offset(|_| 0.4);
        assert!(grown.area() > shape.area() + 10.0, "seed {seed}");
        assert!(
            shape.points().all(|point| grown.contains(point)),
            "seed {seed}"
        );
    }
}
