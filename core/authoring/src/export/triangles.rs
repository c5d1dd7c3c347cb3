//! Counts triangles by category, for an export's report and the 3D view's statistics.

use worldloom_runtime::world::Category;

/// Numbers of triangles. The field names appear in the command line's JSON.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub struct Triangles {
    pub terrain: usize,
    pub buildings: usize,
    pub other: usize,
}

impl Triangles {
    /// Counts the triangles of an instance of `category`.
    pub fn add(&mut self, category: Category, count: usize) {
        if category == Category::Buildings {
            self.buildings += count;
        } else {
            self.other += count;
        }
    }

    pub fn total(&self) -> usize {
        self.terrain + self.buildings + self.other
    }
}
