//! The eight ways in which a file may store a grid mirrored or turned.

use image::metadata::Orientation;
use worldloom_runtime::geometry::Grid;

/// How to turn a stored grid upright: it is mirrored first, and then transposed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Turn {
    pub reverses_columns: bool,
    pub reverses_rows: bool,
    pub transposes: bool,
}

impl Turn {
    /// Returns the turn that an Exif or TIFF orientation tag asks for.
    pub(super) fn of(orientation: Orientation) -> Self {
        use Orientation::*;
        Self {
            reverses_columns: matches!(
                orientation,
                FlipHorizontal | Rotate180 | Rotate270 | Rotate270FlipH
            ),
            reverses_rows: matches!(
                orientation,
                FlipVertical | Rotate180 | Rotate90 | Rotate270FlipH
            ),
            transposes: matches!(
                orientation,
                Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH
            ),
        }
    }

    pub fn is_none(self) -> bool {
        self == Self::default()
    }

    pub(super) fn apply<T: Copy>(self, stored: &Grid<T>) -> Grid<T> {
        let last = stored.size() - 1;
        let mirrored = |x: usize, z: usize| {
            let x = if self.reverses_columns { last.x - x } else { x };
            let z = if self.reverses_rows { last.y - z } else { z };
            stored[(x, z)]
        };
        if self.transposes {
            Grid::from_fn(stored.depth(), stored.width(), |x, z| mirrored(z, x))
        } else {
            Grid::from_fn(stored.width(), stored.depth(), mirrored)
        }
    }

    /// Converts a crop of the stored grid into the same part of the upright one.
    pub fn apply_to_crop(
        self,
        [mut x, mut z, width, depth]: [usize; 4],
        upright_size: [usize; 2],
    ) -> [usize; 4] {
        let [mut stored_width, mut stored_depth] = upright_size;
        if self.transposes {
            std::mem::swap(&mut stored_width, &mut stored_depth);
        }
        if self.reverses_columns {
            x = stored_width.saturating_sub(x + width);
        }
        if self.reverses_rows {
            z = stored_depth.saturating_sub(z + depth);
        }
        if self.transposes {
            [z, x, depth, width]
        } else {
            [x, z, width, depth]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use image::{DynamicImage, GrayImage};

    #[test]
    fn every_exif_orientation_turns_a_grid_and_its_crop_as_it_turns_a_photograph() {
        let stored = Grid::from_fn(4, 3, |x, z| (4 * z + x) as u8);
        for tag in 1..=8 {
            let orientation = Orientation::from_exif(tag).unwrap();
            let pixels = GrayImage::from_raw(4, 3, stored.cells().to_vec()).unwrap();
            let mut photograph = DynamicImage::from(pixels);
            photograph.apply_orientation(orientation);

            let turn = Turn::of(orientation);
            let upright = turn.apply(&stored);
            assert_eq!(upright.cells(), photograph.as_bytes(), "{tag}");
            let [x, z, ..] = turn.apply_to_crop([1, 0, 1, 1], upright.size().into());
            assert_eq!(upright[(x, z)], stored[(1, 0)], "{tag}");
        }
    }
}
