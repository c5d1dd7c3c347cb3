//! The kit: the meshes that the designer imported. Their files are stored unchanged. Each mesh is a
//! "piece", with settings for its scale, its orientation and how it fills a space.

use super::kit_import::kit_folder_of;
use super::{PROJECT_FILE, Parameter, SourceFile};
use crate::import::{ImportedMaterial, ImportedModel, is_mesh, simplify};
use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};
use worldloom_runtime::geometry::{Bounds, Mesh};

/// A flat mesh is given this thickness, as a fraction of its longest side.
const MIN_THICKNESS_FRACTION: f32 = 1e-3;
/// The lower limit on a mesh's longest side, in its file's units, so that no size is zero.
const MIN_LONGEST_SIDE: f32 = 1e-3;

/// How far a simplified level may be from its source, as a fraction of the piece's longest side. It
/// is about a pixel at the size on the screen where that level starts by default.
const LEVEL_ERRORS: [f32; KitPiece::LEVEL_COUNT] = [0.0, 0.012, 0.035, 0.08];
/// A simplified level is kept only if it has less than this fraction of the last one's triangles.
const MAX_KEPT_FRACTION: f32 = 0.9;

/// How a piece fills the space that a generator gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// It keeps its own size.
    Keep,
    /// Copies of it fill the width.
    Repeat,
    /// It is stretched to fill the space.
    Stretch,
}

impl Fit {
    /// Every fit, with its name in files.
    pub const NAMES: &[(&str, Self)] = &[
        (Self::Keep.name(), Self::Keep),
        (Self::Repeat.name(), Self::Repeat),
        (Self::Stretch.name(), Self::Stretch),
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Keep => "keep",
            Self::Repeat => "repeat",
            Self::Stretch => "stretch",
        }
    }
}

/// The axis of a mesh's file that faces the street.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Front {
    PlusZ,
    PlusX,
    MinusZ,
    MinusX,
}

impl Front {
    /// Every front, with its name in files.
    pub const NAMES: &[(&str, Self)] = &[
        (Self::PlusZ.name(), Self::PlusZ),
        (Self::PlusX.name(), Self::PlusX),
        (Self::MinusZ.name(), Self::MinusZ),
        (Self::MinusX.name(), Self::MinusX),
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::PlusZ => "+z",
            Self::PlusX => "+x",
            Self::MinusZ => "-z",
            Self::MinusX => "-x",
        }
    }

    fn direction(self) -> Vec3 {
        match self {
            Self::PlusZ => Vec3::Z,
            Self::PlusX => Vec3::X,
            Self::MinusZ => Vec3::NEG_Z,
            Self::MinusX => Vec3::NEG_X,
        }
    }
}

/// The point that a kit piece stands on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pivot {
    /// The middle of the bottom of its bounds.
    Foot,
    /// The origin of its file.
    Origin,
}

impl Pivot {
    /// Every pivot, with its name in files.
    pub const NAMES: &[(&str, Self)] = &[
        (Self::Foot.name(), Self::Foot),
        (Self::Origin.name(), Self::Origin),
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Foot => "foot",
            Self::Origin => "origin",
        }
    }
}

/// The artist's mesh for one of a piece's levels of detail.
#[derive(Debug, Clone)]
pub struct LevelMesh {
    /// The name of its file, among the kit's files.
    pub file: String,
    pub model: Arc<ImportedModel>,
    /// The mesh as simplified for each level, which is slow, so it is done once and on demand.
    simplified: Arc<[OnceLock<Mesh>; KitPiece::LEVEL_COUNT]>,
}

impl LevelMesh {
    pub fn new(file: String, model: Arc<ImportedModel>) -> Self {
        Self {
            file,
            model,
            simplified: Arc::default(),
        }
    }

    fn simplified_for(&self, level: usize) -> &Mesh {
        self.simplified[level].get_or_init(|| simplify(&self.model, LEVEL_ERRORS[level]))
    }
}

/// The mesh that a piece is drawn with at one level of detail.
#[derive(Clone, Copy)]
pub struct DrawnLevel<'a> {
    pub mesh: &'a Mesh,
    /// What the mesh's material numbers refer to.
    pub materials: &'a [ImportedMaterial],
}

/// One mesh of the kit, with its levels of detail and its settings.
#[derive(Debug, Clone)]
pub struct KitPiece {
    /// The name of the generator class that draws it.
    pub name: String,
    pub fit: Fit,
    /// Metres per unit of the mesh's file.
    pub scale: f32,
    pub front: Front,
    pub pivot: Pivot,
    /// The mesh for each level of detail, finest first. Level 0 is always present.
    pub levels: [Option<LevelMesh>; Self::LEVEL_COUNT],
}

/// The meshes are derived from the files, so they are not compared.
impl PartialEq for KitPiece {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.fit == other.fit
            && self.scale.to_bits() == other.scale.to_bits()
            && self.front == other.front
            && self.pivot == other.pivot
            && self.level_files() == other.level_files()
    }
}

impl KitPiece {
    pub const LEVEL_COUNT: usize = 4;

    pub const SCALE: Parameter<Self> = Parameter {
        key: "scale",
        label: "Scale",
        unit: "×",
        help: "Metres per unit of the mesh's file.",
        default: 1.0,
        range: 0.001..=1000.0,
        decimals: 3,
        field: |piece| &mut piece.scale,
    };

    /// Returns the name of the generator that repeats the piece along a drawn line, or `None` if
    /// the piece does not repeat.
    pub fn line_generator(&self) -> Option<String> {
        match self.fit {
            Fit::Repeat => Some(format!("{}Line", self.name)),
            Fit::Keep | Fit::Stretch => None,
        }
    }

    /// Returns the mesh of each level: the artist's, or else the nearest finer one, simplified.
    /// `None` means that the level before is used again.
    pub fn drawn_levels(&self) -> [Option<DrawnLevel<'_>>; Self::LEVEL_COUNT] {
        let mut drawn = [None; Self::LEVEL_COUNT];
        let mut finer_triangles = usize::MAX;
        for (level, slot) in drawn.iter_mut().enumerate() {
            let Some(source) = self.levels[..=level].iter().flatten().next_back() else {
                continue;
            };
            let is_the_artists = self.levels[level].is_some();
            let mesh = if is_the_artists {
                &source.model.mesh
            } else {
                source.simplified_for(level)
            };

            let coarser = self.levels[level + 1..].iter().flatten().next();
            let min_triangles = coarser.map_or(1, |coarser| coarser.model.mesh.triangle_count());
            let useful_counts =
                min_triangles..(finer_triangles as f32 * MAX_KEPT_FRACTION) as usize;
            if is_the_artists || useful_counts.contains(&mesh.triangle_count()) {
                finer_triangles = mesh.triangle_count();
                *slot = Some(DrawnLevel {
                    mesh,
                    materials: &source.model.materials,
                });
            }
        }
        drawn
    }

    /// Returns the piece's width, height and depth.
    pub fn size_m(&self) -> Vec3 {
        self.bounds().size() * self.scale
    }

    /// Returns the rotation that turns the file's front to +Z.
    pub(crate) fn rotation(&self) -> Mat3 {
        let front = self.front.direction();
        Mat3::from_cols(Vec3::Y.cross(front), Vec3::Y, front).transpose()
    }

    /// Returns the bounds of level 0 after [`Self::rotation`], in the file's units. No side is
    /// zero.
    pub(crate) fn bounds(&self) -> Bounds {
        let Bounds { min, max } = self.mesh_bounds().unwrap_or(Bounds {
            min: Vec3::ZERO,
            max: Vec3::ONE,
        });
        let longest_side = (max - min).max_element().max(MIN_LONGEST_SIDE);
        Bounds {
            min,
            max: max.max(min + longest_side * MIN_THICKNESS_FRACTION),
        }
    }

    fn mesh_bounds(&self) -> Option<Bounds> {
        let model = &self.levels[0].as_ref()?.model;
        let rotation = self.rotation();
        let corners = model.bounds().corners().into_iter();
        Bounds::around(corners.map(|corner| rotation * corner))
    }

    /// Returns the name of each level's file.
    pub(super) fn level_files(&self) -> [Option<&str>; Self::LEVEL_COUNT] {
        let levels = self.levels.each_ref();
        levels.map(|level| level.as_ref().map(|mesh| mesh.file.as_str()))
    }
}

/// All the meshes that were imported into a project.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Kit {
    pub pieces: Vec<KitPiece>,
    /// The mesh files, and the material, buffer and image files that they name.
    pub files: Vec<SourceFile>,
    /// The files that meshes name and that are in the project's folder, but are not among `files`.
    pub unlisted_files: Vec<String>,
}

impl Kit {
    /// Says that a file is not listed, and how to list it.
    pub fn describe_unlisted(file: &str) -> String {
        format!(
            r#"is on disk, but is missing from <Kit>; add <File file="{file}"/> there, in {PROJECT_FILE}"#
        )
    }

    /// Returns whether another kit has a different file of the same name, in a folder where some piece
    /// would remain that it does not replace. Two packs often have a folder and a texture of one name.
    fn would_lose_a_file_to(&self, other: &Self) -> bool {
        let remaining = self
            .pieces
            .iter()
            .filter(|old| other.pieces.iter().all(|new| new.name != old.name));
        let meshes = remaining.flat_map(|piece| piece.levels.iter().flatten());
        let used_folders = BTreeSet::from_iter(meshes.map(|mesh| kit_folder_of(&mesh.file)));

        let mut used_files = self
            .files
            .iter()
            .filter(|file| used_folders.contains(kit_folder_of(&file.name)));
        used_files.any(|old| {
            other
                .files
                .iter()
                .any(|new| new.name.eq_ignore_ascii_case(&old.name) && new != old)
        })
    }

    /// Moves every file to another kit's folder, such as `imports/kit-castle-2`.
    fn move_to(&mut self, folder: &str) {
        let meshes = self
            .pieces
            .iter_mut()
            .flat_map(|piece| piece.levels.iter_mut().flatten());
        let files = self.files.iter_mut().map(|file| &mut file.name);
        for name in files.chain(meshes.map(|mesh| &mut mesh.file)) {
            name.replace_range(..kit_folder_of(name).len(), folder);
        }
    }

    /// Adds another kit's pieces. If a piece of the same name exists, it keeps its settings and
    /// gets the new meshes.
    pub fn merge(&mut self, mut other: Self) {
        let folder = other
            .files
            .first()
            .map(|file| kit_folder_of(&file.name).to_owned())
            .unwrap_or_default();
        let mut copy_number = 1;
        while self.would_lose_a_file_to(&other) {
            copy_number += 1;
            other.move_to(&format!("{folder}-{copy_number}"));
        }

        self.files
            .retain(|old| other.files.iter().all(|new| new.name != old.name));
        self.files.extend(other.files);
        self.unlisted_files
            .retain(|name| self.files.iter().all(|file| file.name != *name));
        self.files.sort_by(|a, b| a.name.cmp(&b.name));

        for piece in other.pieces {
            match self.pieces.iter_mut().find(|old| old.name == piece.name) {
                Some(old) => old.levels = piece.levels,
                None => self.pieces.push(piece),
            }
        }
    }

    /// Removes a piece, and the files that no other piece may need.
    pub fn remove(&mut self, name: &str) {
        self.pieces.retain(|piece| piece.name != name);

        let meshes: Vec<&str> = self
            .pieces
            .iter()
            .flat_map(KitPiece::level_files)
            .flatten()
            .collect();
        self.files
            .retain(|file| meshes.iter().any(|mesh| may_need(mesh, &file.name)));
    }
}

/// Returns whether the mesh file `mesh` may depend on `file`: either they are the same, or `file`
/// was imported from the same folder and is not a mesh.
fn may_need(mesh: &str, file: &str) -> bool {
    mesh == file || (import_folder(mesh) == import_folder(file) && !is_mesh(file, &[]))
}

/// Returns the folder under `imports` that a file lies in.
fn import_folder(file: &str) -> Option<&str> {
    file.split('/').nth(1)
}
