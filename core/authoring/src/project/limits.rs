//! The maximum numbers of communities, buildings, styles and other items in a project. Beyond
//! these, generating its world would take too long or too much memory.

use super::{PieceKind, Project, ShapeKind};

/// The limit on one kind of item.
pub struct CountLimit {
    /// The name of the item's element in `project.xml`.
    pub element: &'static str,
    /// The plural noun for messages.
    pub plural: &'static str,
    pub max: usize,
    /// Counts the items of this kind in a project.
    pub count: fn(&Project) -> usize,
}

pub const COUNT_LIMITS: [CountLimit; 18] = [
    CountLimit {
        element: "Site",
        plural: "placed sites",
        max: 2000,
        count: |project| project.overrides.sites.len(),
    },
    CountLimit {
        element: "Landform",
        plural: "drawn rivers, lakes and landforms",
        max: 1000,
        count: |project| project.landforms.len(),
    },
    CountLimit {
        element: "Community",
        plural: "communities",
        max: 2000,
        count: |project| project.communities.len(),
    },
    CountLimit {
        element: "Town",
        plural: "edited towns",
        max: 2000,
        count: |project| project.overrides.towns.len(),
    },
    CountLimit {
        element: "Line",
        plural: "lines",
        max: 10_000,
        count: |project| project.lines.len(),
    },
    CountLimit {
        element: "Building",
        plural: "placed buildings",
        max: 20_000,
        count: |project| count_pieces(project, PieceKind::Building),
    },
    CountLimit {
        element: "Prop",
        plural: "placed props",
        max: 50_000,
        count: |project| count_pieces(project, PieceKind::Prop),
    },
    CountLimit {
        element: "Area",
        plural: "areas",
        max: 5000,
        count: |project| count_shapes(project, ShapeKind::Area),
    },
    CountLimit {
        element: "Path",
        plural: "paths",
        max: 5000,
        count: |project| count_shapes(project, ShapeKind::Path),
    },
    CountLimit {
        element: "GameData",
        plural: "objects with game data",
        max: 100_000,
        count: |project| project.gameplay.data.len(),
    },
    CountLimit {
        element: "Interior",
        plural: "buildings whose interior was changed",
        max: 100_000,
        count: |project| project.gameplay.interiors.buildings.len(),
    },
    CountLimit {
        element: "Prefab",
        plural: "prefabs",
        max: 500,
        count: |project| project.prefabs.len(),
    },
    CountLimit {
        element: "Bookmark",
        plural: "bookmarks",
        max: 500,
        count: |project| project.bookmarks.len(),
    },
    CountLimit {
        element: "CameraPath",
        plural: "camera paths",
        max: 100,
        count: |project| project.camera_paths.len(),
    },
    CountLimit {
        element: "Picture",
        plural: "finish pictures",
        max: 64,
        count: |project| project.pictures.len(),
    },
    CountLimit {
        element: "Style",
        plural: "styles",
        max: 100,
        count: |project| project.styles.len(),
    },
    CountLimit {
        element: "Generators",
        plural: "generator files",
        max: 1000,
        count: |project| project.generators.len(),
    },
    CountLimit {
        element: "PartKit",
        plural: "kits of parts",
        max: 100,
        count: |project| project.part_kits.len(),
    },
];

fn count_pieces(project: &Project, kind: PieceKind) -> usize {
    let pieces = project.overrides.pieces.iter();
    pieces.filter(|piece| piece.kind == kind).count()
}

fn count_shapes(project: &Project, kind: ShapeKind) -> usize {
    let shapes = project.gameplay.shapes.iter();
    shapes.filter(|shape| shape.kind == kind).count()
}
