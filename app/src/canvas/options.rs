//! The display options that the editor's window passes to the map and the 3D view in each frame.

use super::wash::WashKind;
use crate::render::{Camera, Cutaway, DepthOfField, Detail, GroundOptions, Quality};
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_authoring::map::MapLayers;
use worldloom_authoring::project::Viewpoint;
use worldloom_runtime::weave::FloorDrawing;
use worldloom_runtime::world::layout::Town;

/// Which views of the world are shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Panes {
    Map,
    /// The map at the left, and the 3D view at the right.
    Split,
    /// The 3D view alone.
    Scene,
}

#[derive(Clone)]
pub struct CanvasOptions {
    pub panes: Panes,
    /// The colour overlay on the terrain.
    pub wash: WashKind,
    pub shows_contours: bool,
    pub layers: MapLayers,
    pub scene: SceneOptions,
    pub open_floor: Option<OpenFloor>,
    /// False while a dialog is open.
    pub takes_input: bool,
    /// False while Enter and Esc are meant for a text field, a menu or a dialog.
    pub takes_keys: bool,
}

/// A storey of a building that the map shows as a plan, and that the pointer can reach.
#[derive(Clone)]
pub struct OpenFloor {
    pub parts: Vec<FloorDrawing>,
    pub ground_floor_y: f32,
    /// With `None`, the 3D view shows the building whole.
    pub cutaway: Option<Cutaway>,
}

impl OpenFloor {
    /// Returns where a ray that falls on the storey meets it.
    pub(super) fn hit(&self, from: Vec3, direction: Vec3) -> Option<Vec3> {
        self.parts.iter().find_map(|floor| {
            let distance = (floor.floor_y - from.y) / direction.y;
            let point = from + direction * distance;
            (distance > 0.0 && floor.covers(point.xz())).then_some(point)
        })
    }

    pub(super) fn point_at(&self, at_m: Vec2) -> Option<Vec3> {
        let floor = self.parts.iter().find(|floor| floor.covers(at_m))?;
        Some(Vec3::new(at_m.x, floor.floor_y, at_m.y))
    }
}

/// How the 3D view is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SceneOptions {
    /// How levels of detail are chosen.
    pub detail: Detail,
    /// Whether each level of detail gets a colour of its own.
    pub tints_levels: bool,
    pub ground: GroundOptions,
    pub lens_mm: f32,
    pub depth_of_field: DepthOfField,
}

impl Default for SceneOptions {
    fn default() -> Self {
        Self {
            detail: Detail::BySize,
            tints_levels: false,
            ground: GroundOptions::default(),
            lens_mm: Camera::NORMAL_LENS_MM,
            depth_of_field: DepthOfField::default(),
        }
    }
}

/// How well every 3D view is drawn. It belongs to the machine, and not to a project.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Graphics {
    /// With `None`, the quality that suits the renderer.
    pub quality: Option<Quality>,
    /// Whether water moves, which redraws the view all the time.
    pub moves_water: bool,
}

/// The target that the map and the 3D camera move to show.
#[derive(Clone, Copy)]
pub enum Focus<'a> {
    World,
    Town(&'a Town),
    /// A saved view. The map shows about as much ground as it does.
    View(Viewpoint),
    /// An object or a group, which the 3D view shows from its front.
    Item {
        /// The centre of the item's base.
        position: Vec3,
        size_m: f32,
        /// In radians.
        heading: f32,
    },
}
