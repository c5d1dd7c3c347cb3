//! Grows a map's areas over its shading, lettering and lines. A pixel goes to the area from which it
//! can be reached with the least change of colour in all, so two areas meet at their border.

use super::palette::{OpaquePixels, squared_contrast};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use worldloom_runtime::geometry::{Grid, Region};

/// An area's offer to take a pixel. Offers are taken in ascending order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    /// The sum of the changes of colour on the way from the area, plus one for each step.
    cost: i32,
    pixel: (usize, usize),
    class: u16,
}

/// Gives every opaque pixel that has no class that of the area from which it is easiest to reach.
pub fn grow(classes: &mut Grid<Option<u16>>, pixels: &OpaquePixels) {
    let mut offers = BinaryHeap::new();
    for pixel in Region::whole(classes.size()).samples() {
        if let Some(class) = classes[pixel] {
            let seed = Offer {
                cost: 0,
                pixel,
                class,
            };
            offer_neighbours(&seed, classes, pixels, &mut offers);
        }
    }
    while let Some(Reverse(offer)) = offers.pop() {
        if classes[offer.pixel].is_none() {
            classes[offer.pixel] = Some(offer.class);
            offer_neighbours(&offer, classes, pixels, &mut offers);
        }
    }
}

fn offer_neighbours(
    taken: &Offer,
    classes: &Grid<Option<u16>>,
    pixels: &OpaquePixels,
    offers: &mut BinaryHeap<Reverse<Offer>>,
) {
    let (x, z) = taken.pixel;
    // Below 0 an index wraps, and fails the test of bounds.
    for pixel in [
        (x + 1, z),
        (x.wrapping_sub(1), z),
        (x, z + 1),
        (x, z.wrapping_sub(1)),
    ] {
        if pixel.0 < classes.width()
            && pixel.1 < classes.depth()
            && classes[pixel].is_none()
            && let (Some(from), Some(to)) = (pixels[taken.pixel], pixels[pixel])
        {
            offers.push(Reverse(Offer {
                cost: taken.cost + 1 + squared_contrast(from, to).isqrt(),
                pixel,
                class: taken.class,
            }));
        }
    }
}
