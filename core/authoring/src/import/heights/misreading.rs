//! The mistakes that format 1 made in reading height maps. A project that was saved with one keeps
//! its land until the designer accepts the right reading.

use std::fmt;

/// One kind of mistake.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Misreading {
    Unit,
    CellSize,
    Orientation,
    Voids,
    Channel,
}

/// A clause about the height map.
impl fmt::Display for Misreading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Unit => "its heights were not converted to metres",
            Self::CellSize => "its cell size was not converted to metres on the ground",
            Self::Orientation => "it was mirrored or turned",
            Self::Voids => "its transparent or missing samples were taken for heights",
            Self::Channel => "the wrong channel was read",
        })
    }
}
