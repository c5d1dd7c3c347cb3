//! Indexes the ground that plants must keep off: all that is built or sown, and the rivers.

use crate::geometry::{Buckets, Key, OrientedRect};
use crate::world::layout::{Layout, flat};
use glam::Vec2;
use std::collections::HashSet;

const BUCKET_M: f32 = 24.0;
/// The width that a wall keeps clear, with its towers, and the side of a prop's square.
const WALL_WIDTH_M: f32 = 4.0;
const PROP_SIDE_M: f32 = 3.0;

pub(super) fn index(layout: &Layout) -> Buckets<OrientedRect> {
    let mut index = Buckets::new(BUCKET_M, Vec2::from(layout.size_m).max_element());
    for rect in list(layout) {
        index.add(rect);
    }
    index
}

/// Returns the obstacles that only one of two layouts has.
pub(super) fn differences(before: &Layout, after: &Layout) -> Vec<OrientedRect> {
    let [mut before, mut after] = [before, after].map(list);
    let unmatched = before.iter().zip(&after).position(|(old, new)| old != new);
    let shared = unmatched.unwrap_or(before.len().min(after.len()));
    before.drain(..shared);
    after.drain(..shared);

    let identity = |rect: &OrientedRect| {
        let numbers = [rect.centre, rect.facing, rect.size].map(|pair| pair.to_array());
        let numbers = numbers.as_flattened().iter();
        numbers.fold(Key::default(), |key, number| {
            key.with(number.to_bits().into())
        })
    };
    let [old, new] =
        [&before, &after].map(|rects| HashSet::<Key>::from_iter(rects.iter().map(identity)));
    before.retain(|rect| !new.contains(&identity(rect)));
    after.retain(|rect| !old.contains(&identity(rect)));
    [before, after].concat()
}

fn list(layout: &Layout) -> Vec<OrientedRect> {
    let mut rects = Vec::new();
    let plazas = layout.towns.iter().flat_map(|town| &town.plazas);
    for bounds in layout
        .all_buildings()
        .filter_map(|building| building.bounds())
    {
        rects.push(bounds);
    }
    let yards = layout.towns.iter().flat_map(|town| &town.yards);
    let outlines = (plazas.map(|plaza| &plaza.outline))
        .chain(yards.map(|yard| &yard.outline))
        .chain(layout.sites.iter().map(|site| &site.yard))
        .chain(layout.fields.iter().map(|field| &field.outline));
    for rect in outlines.flat_map(|outline| OrientedRect::covering(outline)) {
        rects.push(rect);
    }
    for quay in &layout.quays {
        add_line(&mut rects, &quay.points, quay.width_m);
    }
    for prop in &layout.props {
        rects.push(OrientedRect::square(flat(prop.position), PROP_SIDE_M));
    }

    for street in layout.towns.iter().flat_map(|town| &town.streets) {
        add_line(&mut rects, &street.points, street.width_m);
    }
    for road in &layout.roads {
        add_line(&mut rects, &road.points, road.width_m);
    }
    for wall in &layout.walls {
        add_line(&mut rects, &wall.points, WALL_WIDTH_M);
    }
    for span in layout
        .bridges
        .iter()
        .chain(&layout.jetties)
        .chain(&layout.gates)
    {
        add_line(&mut rects, &span.points, span.width_m);
    }
    for river in &layout.rivers {
        for (points, widths_m) in river.points.windows(2).zip(river.widths_m.windows(2)) {
            add_line(&mut rects, points, widths_m[0].max(widths_m[1]));
        }
    }
    rects
}

fn add_line(rects: &mut Vec<OrientedRect>, points: &[[f32; 3]], width_m: f32) {
    for &[from, to] in points.array_windows() {
        let mut strip = OrientedRect::along(flat(from), flat(to), width_m);
        // Running on a little closes the wedge on the outside of each bend.
        strip.size.y += width_m / 2.0;
        rects.push(strip);
    }
}
