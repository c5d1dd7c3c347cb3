//! Imports mesh files from disk as a kit, the project's collection of imported meshes. Each mesh
//! becomes a "piece". Its file name decides the piece's name, its level of detail and its default
//! [`Fit`]: whether it is stretched or repeated to fill a space, or keeps its size.

use super::{Fit, Front, Kit, KitPiece, LevelMesh, Pivot, SourceFile};
use crate::import::{FileKind, ImportedModel, is_mesh, read_model};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::{self, Path};
use std::sync::Arc;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::{Folder, read_file_ignoring_case};

/// Every mesh of a kit has fewer triangles than this.
const TRIANGLE_LIMIT: usize = 100_000;
/// How many folders deep to look for meshes.
const MAX_FOLDER_DEPTH: usize = 4;
/// The number of components in a path such as `imports/kit-castle`, where a kit's files are stored.
const KIT_FOLDER_PARTS: usize = 2;

/// A piece whose name contains one of these words defaults to `Fit::Stretch`.
const STRETCHED_WORDS: &[&str] = &["building", "house", "gate"];
/// A piece whose name contains one of these words defaults to `Fit::Repeat`.
const REPEATED_WORDS: &[&str] = &["wall", "fence"];

/// A kit that was read from disk.
#[derive(Debug, Clone)]
pub struct ImportedKit {
    pub kit: Kit,
    /// Messages about whatever was skipped or dropped.
    pub warnings: Vec<String>,
}

impl ImportedKit {
    /// Reads a folder of meshes, or one mesh. It fails only if no mesh can be read.
    pub fn from_path(path: &Path) -> Result<Self> {
        let path = path::absolute(path).unwrap_or(path.into());
        let mut importer;
        let files = match path.parent() {
            Some(folder) if path.is_file() => {
                importer = KitImporter::new(folder);
                vec![file_name(&path)]
            }
            _ => {
                importer = KitImporter::new(&path);
                find_meshes(&path, 0, &mut importer.warnings)?
            }
        };

        let mut meshes = Vec::new();
        for file in files {
            if Folder::is_safe_name(&file) {
                meshes.push(MeshFile::new(file));
            } else {
                importer.warnings.push(format!(
                    "{file} was skipped; take the colon or backslash out of its name"
                ));
            }
        }
        meshes.sort();
        for mesh in meshes {
            importer.add(mesh);
        }

        let imported = importer.finish();
        if imported.kit.pieces.is_empty() {
            let first_warning = imported.warnings.first().map(String::as_str);
            let cause = first_warning.unwrap_or("holds no OBJ, glTF or GLB file");
            return Err(Error::invalid(path.display(), cause));
        }
        Ok(imported)
    }
}

/// A mesh file, and what its name says: `wall-gate_LOD2.glb` is level of detail 2 of `KitWallGate`.
///
/// Sorting puts each piece's files together, the finest level first, and the best format first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MeshFile {
    piece_name: String,
    level: usize,
    /// The index of its extension among the mesh formats, which are listed best first. A format
    /// that cannot be read comes last.
    format_rank: usize,
    /// The file's path, relative to the folder that is being imported.
    path: String,
}

impl MeshFile {
    fn new(path: String) -> Self {
        let name = path.rsplit('/').next().unwrap_or_default();
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&path, ""));
        let (stem, level) = split_level(stem).unwrap_or((stem, 0));
        Self {
            piece_name: format!("Kit{}", pascal_case(stem)),
            level,
            format_rank: FileKind::Mesh
                .extensions()
                .iter()
                .position(|known| extension.eq_ignore_ascii_case(known))
                .unwrap_or(usize::MAX),
            path,
        }
    }
}

/// Splits `gate_LOD2` into `gate` and 2.
fn split_level(stem: &str) -> Option<(&str, usize)> {
    let (stem, suffix) = stem.rsplit_once('_')?;
    let level = suffix.to_lowercase().strip_prefix("lod")?.parse().ok()?;
    Some((stem, level))
}

/// Turns `wall-gate` into `WallGate`.
fn pascal_case(text: &str) -> String {
    let mut joined = String::new();
    for word in text.split(|character: char| !character.is_alphanumeric()) {
        let mut characters = word.chars();
        if let Some(first) = characters.next() {
            joined.extend(first.to_uppercase());
            joined.push_str(characters.as_str());
        }
    }
    joined
}

/// Gathers the pieces of one folder, and every file that was read for them.
struct KitImporter<'a> {
    folder: &'a Path,
    /// The path in the project that the files of `folder` are stored under, with a final slash.
    prefix: String,
    /// In a `RefCell`, since the mesh readers take an `Fn` to read files with.
    files: RefCell<BTreeMap<String, Arc<[u8]>>>,
    pieces: Vec<KitPiece>,
    /// The path of the mesh that was added last.
    last_path: String,
    warnings: Vec<String>,
}

impl<'a> KitImporter<'a> {
    fn new(folder: &'a Path) -> Self {
        let name = file_name(folder).replace(|character: char| !character.is_alphanumeric(), "-");
        Self {
            folder,
            prefix: format!("imports/kit-{name}/"),
            files: RefCell::default(),
            pieces: Vec::new(),
            last_path: String::new(),
            warnings: Vec::new(),
        }
    }

    /// Adds a mesh as a new piece, or as a level of the last piece. Meshes must come in sorted
    /// order. A mesh that cannot be read becomes a warning.
    fn add(&mut self, mesh: MeshFile) {
        let Some(level) = self.level_for(&mesh) else {
            return;
        };

        let stored_name = format!("{}{}", self.prefix, mesh.path);
        let model = match read_mesh(&stored_name, &|name| self.read_and_record(name)) {
            Ok(model) => model,
            Err(error) => {
                self.warnings
                    .push(error.to_string().replace(&self.prefix, ""));
                return;
            }
        };
        for warning in &model.warnings {
            self.warnings.push(format!("{}: {warning}", mesh.path));
        }

        let level_mesh = Some(LevelMesh::new(stored_name, model));
        self.last_path = mesh.path;
        match self.pieces.last_mut() {
            Some(piece) if piece.name == mesh.piece_name => piece.levels[level] = level_mesh,
            _ => self.pieces.push(KitPiece {
                fit: guess_fit(&mesh.piece_name),
                name: mesh.piece_name,
                scale: KitPiece::SCALE.default,
                front: Front::PlusZ,
                pivot: Pivot::Foot,
                levels: [level_mesh, None, None, None],
            }),
        }
    }

    /// Returns the level of detail that a mesh becomes, or `None` if its piece does not need it.
    fn level_for(&mut self, mesh: &MeshFile) -> Option<usize> {
        let Some(piece) = self
            .pieces
            .last()
            .filter(|piece| piece.name == mesh.piece_name)
        else {
            if mesh.level > 0 && mesh.format_rank != usize::MAX {
                self.warnings.push(format!(
                    "{} has no finer mesh, so it is used as level 0",
                    mesh.path
                ));
            }
            return Some(0);
        };

        let stem = |path: &str| Path::new(path).file_stem().map(ToOwned::to_owned);
        let extension = |path: &str| Path::new(path).extension().map(ToOwned::to_owned);
        let is_in_another_format = stem(&mesh.path) == stem(&self.last_path)
            && extension(&mesh.path) != extension(&self.last_path);
        let reason = match piece.levels.get(mesh.level) {
            _ if is_in_another_format => return None,
            Some(None) => return Some(mesh.level),
            Some(Some(_)) => format!("{} has the same name", self.last_path),
            None => format!("a piece has only levels 0 to {}", KitPiece::LEVEL_COUNT - 1),
        };
        self.warnings
            .push(format!("{} was skipped, because {reason}", mesh.path));
        None
    }

    /// Reads a file from disk by its name in the project, and records it among the kit's files.
    fn read_and_record(&self, stored_name: &str) -> Result<Vec<u8>> {
        let Some(path) = stored_name.strip_prefix(&self.prefix) else {
            return Err(outside_the_kit(stored_name));
        };
        let bytes = read_file_ignoring_case(&self.folder.join(path))?;
        self.files
            .borrow_mut()
            .insert(stored_name.into(), bytes.as_slice().into());
        Ok(bytes)
    }

    fn finish(self) -> ImportedKit {
        let files = self.files.into_inner().into_iter();
        ImportedKit {
            kit: Kit {
                unlisted_files: Vec::new(),
                pieces: self.pieces,
                files: files
                    .map(|(name, bytes)| SourceFile { name, bytes })
                    .collect(),
            },
            warnings: self.warnings,
        }
    }
}

fn guess_fit(piece_name: &str) -> Fit {
    let name = piece_name.to_lowercase();
    let has_any = |words: &[&str]| words.iter().any(|word| name.contains(word));
    if has_any(STRETCHED_WORDS) {
        Fit::Stretch
    } else if has_any(REPEATED_WORDS) {
        Fit::Repeat
    } else {
        Fit::Keep
    }
}

/// Reads one mesh of a kit. `read` gives the bytes of any file by its name in the project.
pub(super) fn read_mesh(
    name: &str,
    read: &dyn Fn(&str) -> Result<Vec<u8>>,
) -> Result<Arc<ImportedModel>> {
    let read_neighbour = |relative: &str| match resolve(name, relative) {
        Some(neighbour) => read(&neighbour),
        None => Err(outside_the_kit(relative)),
    };
    let model = read_model(name, &read(name)?, &read_neighbour)?;

    let count = model.mesh.triangle_count();
    if count >= TRIANGLE_LIMIT {
        let cause =
            format!("has {count} triangles; a kit piece must have fewer than {TRIANGLE_LIMIT}");
        return Err(Error::invalid(name, cause));
    }
    Ok(model.into())
}

/// Resolves a path that is relative to `file`'s folder into a name in the project. Returns `None`
/// if it leads outside the kit's folder.
fn resolve(file: &str, relative: &str) -> Option<String> {
    let mut parts: Vec<&str> = file.split('/').collect();
    parts.pop();

    for part in relative.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.len() <= KIT_FOLDER_PARTS => return None,
            ".." => parts.truncate(parts.len() - 1),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/")).filter(|name| Folder::is_safe_name(name))
}

/// Returns the start of a file's name in the project, such as `imports/kit-castle`.
pub(super) fn kit_folder_of(name: &str) -> &str {
    let end = name.match_indices('/').nth(KIT_FOLDER_PARTS - 1);
    end.map_or(name, |(index, _)| &name[..index])
}

fn outside_the_kit(file: &str) -> Error {
    Error::invalid(file, "lies outside the kit's folder")
}

/// Returns the mesh files under a folder, as relative paths. Hidden files and folders are skipped.
fn find_meshes(folder: &Path, depth: usize, warnings: &mut Vec<String>) -> Result<Vec<String>> {
    let entries = fs::read_dir(folder).map_err(|cause| Error::io(folder, "list it", &cause))?;

    let mut paths = Vec::new();
    for entry in entries.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.path().is_dir() && depth < MAX_FOLDER_DEPTH {
            for inner in find_meshes(&entry.path(), depth + 1, warnings)? {
                paths.push(format!("{name}/{inner}"));
            }
        } else if entry.path().is_dir() {
            warnings.push(format!(
                "{} was skipped, being more than {MAX_FOLDER_DEPTH} folders deep",
                entry.path().display()
            ));
        } else if is_mesh(&name, &[]) {
            paths.push(name);
        }
    }
    Ok(paths)
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
