//! Chooses the neighbour that each height sample drains to, called its receiver, and sorts the
//! samples from upstream to downstream.

use glam::Vec2;
use worldloom_runtime::geometry::{Grid, Key};

/// The steps east and south to a sample's eight neighbours.
pub const DIRECTIONS: [(isize, isize); 8] = [
    (1, 0),
    (0, 1),
    (1, 1),
    (-1, 1),
    (-1, 0),
    (0, -1),
    (-1, -1),
    (1, -1),
];

/// Each slope is weighted by this plus a random byte. The larger it is, the less water wanders.
const MIN_SLOPE_WEIGHT: f32 = 150.0;

/// One of the eight samples around any sample that is not on the edge.
#[derive(Clone, Copy)]
pub struct Neighbour {
    /// What to add to the sample's index.
    pub offset: isize,
    pub distance_m: f32,
}

/// Returns the index offset of each neighbour, in a grid of this width.
pub fn neighbour_offsets(width: usize) -> [isize; 8] {
    DIRECTIONS.map(|(east, south)| south * width as isize + east)
}

/// Returns a sample's neighbours, in a grid of this width and spacing.
pub fn neighbours(width: usize, cell_m: Vec2) -> [Neighbour; 8] {
    DIRECTIONS.map(|(east, south)| Neighbour {
        offset: south * width as isize + east,
        distance_m: (Vec2::new(east as f32, south as f32) * cell_m).length(),
    })
}

/// Returns each sample's receiver: the neighbour with the steepest descent, after random weighting.
/// Outlets (samples in the sea or on the edge) and pits are their own receivers.
pub fn steepest_receivers(
    heights_m: &Grid<f32>,
    cell_m: Vec2,
    sea_level_m: f32,
    key: Key,
) -> Vec<u32> {
    let width = heights_m.width();
    let cells_m = heights_m.cells();
    let offsets = neighbour_offsets(width);
    let inverse_distances = neighbours(width, cell_m).map(|neighbour| neighbour.distance_m.recip());

    let receivers = Grid::from_fn_parallel(width, heights_m.depth(), |x, z| {
        let sample = z * width + x;
        if heights_m.is_on_edge(x, z) || cells_m[sample] < sea_level_m {
            return sample as u32;
        }

        let random_bytes = key.with(sample as u64).0.to_le_bytes();
        let mut steepest = 0.0;
        let mut receiver = sample;
        for (direction, random) in random_bytes.into_iter().enumerate() {
            let neighbour = sample.wrapping_add_signed(offsets[direction]);
            let weight = MIN_SLOPE_WEIGHT + f32::from(random);
            let drop_m = cells_m[sample] - cells_m[neighbour];
            let slope = drop_m * inverse_distances[direction] * weight;
            if slope > steepest {
                steepest = slope;
                receiver = neighbour;
            }
        }
        receiver as u32
    });
    receivers.into_cells()
}

/// Sorts the samples topologically: each comes after its donors, the samples that drain to it.
pub fn downstream_order(receivers: &[u32]) -> Vec<u32> {
    /// Replaces the count of a sample that has been listed. No true count is above 8.
    const LISTED: u8 = u8::MAX;

    let mut donors_left = vec![0_u8; receivers.len()];
    for (sample, &receiver) in receivers.iter().enumerate() {
        donors_left[receiver as usize] += u8::from(receiver as usize != sample);
    }

    let mut order = Vec::with_capacity(receivers.len());
    for mut sample in 0..receivers.len() {
        while donors_left[sample] == 0 {
            donors_left[sample] = LISTED;
            order.push(sample as u32);
            // An outlet is its own receiver, so it decrements `LISTED`. That is still not 0, so the
            // loop ends.
            sample = receivers[sample] as usize;
            donors_left[sample] -= 1;
        }
    }
    order
}
