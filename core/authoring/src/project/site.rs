//! The sites, such as farms and camps, that the designer placed or changed.

use glam::Vec2;

/// The first letter of the id of a site that the designer added, and of one that was scattered.
pub(super) const PLACED_SITE_PREFIX: char = 's';
pub(super) const SCATTERED_SITE_PREFIX: char = 'v';

/// One that has the id of a scattered site replaces that site.
#[derive(Debug, Clone, PartialEq)]
pub struct PlacedSite {
    pub id: String,
    /// The name of one of the catalogue's sites.
    pub kind: String,
    /// With `None`, it is named in the style of the land around it.
    pub name: Option<String>,
    /// The middle of its yard, from 0 to 1 from the world's north-west corner.
    pub place: Vec2,
}

impl PlacedSite {
    /// Returns the id of the site that is scattered in a cell of the world.
    pub fn scattered_id(x: i32, z: i32) -> String {
        format!("{SCATTERED_SITE_PREFIX}{x}-{z}")
    }

    /// Returns whether the designer added it, so that it exists only through this override.
    pub fn is_added(&self) -> bool {
        self.id.starts_with(PLACED_SITE_PREFIX)
    }
}
