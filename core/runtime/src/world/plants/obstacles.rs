//! Indexes the ground that plants must keep off: all that is built or sown, and the rivers.

use crate::geometry::{Buckets, OrientedRect};
use crate::world::layout::{Layout, flat};
use glam::Vec2;

const BUCKET_M: f32 = 24.0;
/// The width that a wall keeps clear, with its towers, and the side of a prop's square.
const WALL_WIDTH_M: f32 = 4.0;
const PROP_SIDE_M: f32 = 3.0;

pub(super) fn index(layout: &Layout) -> Buckets<OrientedRect> {
    let mut index = Buckets::new(BUCKET_M, Vec2::from(layout.size_m).max_element());

    let plazas = layout.towns.iter().flat_map(|town| &town.plazas);
    for bounds in layout
        .all_buildings()
        .filter_map(|building| building.bounds())
    {
        index.add(bounds);
    }
    let yards = layout.towns.iter().flat_map(|town| &town.yards);
    let outlines = (plazas.map(|plaza| &plaza.outline))
        .chain(yards.map(|yard| &yard.outline))
        .chain(layout.sites.iter().map(|site| &site.yard))
        .chain(layout.fields.iter().map(|field| &field.outline));
    for rect in outlines.flat_map(|outline| OrientedRect::covering(outline)) {
        index.add(rect);
    }
    for quay in &layout.quays {
        add_line(&mut index, &quay.points, quay.width_m);
    }
    for prop in &layout.props {
        index.add(OrientedRect::square(flat(prop.position), PROP_SIDE_M));
    }

    for street in layout.towns.iter().flat_map(|town| &town.streets) {
        add_line(&mut index, &street.points, street.width_m);
    }
    for road in &layout.roads {
        add_line(&mut index, &road.points, road.width_m);
    }
    for wall in &layout.walls {
        add_line(&mut index, &wall.points, WALL_WIDTH_M);
    }
    for span in layout
        .bridges
        .iter()
        .chain(&layout.jetties)
        .chain(&layout.gates)
    {
        add_line(&mut index, &span.points, span.width_m);
    }
    for river in &layout.rivers {
        for (points, widths_m) in river.points.windows(2).zip(river.widths_m.windows(2)) {
            add_line(&mut index, points, widths_m[0].max(widths_m[1]));
        }
    }
    index
}

fn add_line(index: &mut Buckets<OrientedRect>, points: &[[f32; 3]], width_m: f32) {
    for &[from, to] in points.array_windows() {
        let mut strip = OrientedRect::along(flat(from), flat(to), width_m);
        // Running on a little closes the wedge on the outside of each bend.
        strip.size.y += width_m / 2.0;
        index.add(strip);
    }
}
