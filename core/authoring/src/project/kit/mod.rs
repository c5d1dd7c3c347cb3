//! A studio's own meshes. The files are kept byte for byte, and each piece says how its mesh is to be used.

mod emit;
mod stand_ins;

use super::{Parameter, SourceFile};
use crate::import::{MESH_EXTENSIONS, Model, read_model};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::xml::Element;

const MOST_TRIANGLES: usize = 100_000;
const MOST_DEPTH: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    Keep,
    Repeat,
    Stretch,
}

impl Fit {
    pub const NAMES: &[(&str, Self)] = &[
        ("keep", Self::Keep),
        ("repeat", Self::Repeat),
        ("stretch", Self::Stretch),
    ];
}

#[derive(Debug, Clone)]
pub struct KitPiece {
    /// The name of its class.
    pub name: String,
    pub fit: Fit,
    pub scale: f32,
    /// The index in [`Self::FRONTS`] of the file's axis that is its front.
    pub front: usize,
    /// Whether it stands on the file's origin, or else on the middle of its foot.
    pub keeps_origin: bool,
    /// For level 0, and for each coarser one that the artist made: the file and its mesh.
    pub levels: [Option<(String, Arc<Model>)>; 4],
}

/// The meshes follow from the files.
impl PartialEq for KitPiece {
    fn eq(&self, other: &Self) -> bool {
        self.element() == other.element()
    }
}

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Kit {
    pub pieces: Vec<KitPiece>,
    /// The meshes, and all that they name.
    pub files: Vec<SourceFile>,
}

/// A path from a file's folder, as a path from the project. `None` if it leads out of `imports`.
fn resolve(file: &str, relative: &str) -> Option<String> {
    let mut parts: Vec<&str> = file.split('/').collect();
    parts.pop();
    for part in relative
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "."))
    {
        if part == ".." {
            _ = parts.pop().filter(|_| parts.len() >= 2)?
        } else {
            parts.push(part)
        }
    }
    Some(parts.join("/")).filter(|name| worldloom_runtime::world::Folder::is_safe_name(name))
}

/// Reads a mesh, and notes every file that it took.
fn load(
    name: &str,
    source: &dyn Fn(&str) -> Result<Vec<u8>>,
    files: &RefCell<BTreeMap<String, Arc<[u8]>>>,
) -> Result<Arc<Model>> {
    let read = |name: &str| {
        source(name).inspect(|bytes| _ = files.borrow_mut().insert(name.into(), bytes[..].into()))
    };
    let neighbour = |relative: &str| {
        read(
            &resolve(name, relative)
                .ok_or_else(|| Error::invalid(relative, "lies outside the kit's folder"))?,
        )
    };
    let model = read_model(name, &read(name)?, &neighbour)?;
    match model.mesh.triangle_count() {
        count @ MOST_TRIANGLES.. => Err(Error::invalid(
            name,
            format!("has {count} triangles; a piece of a kit has under {MOST_TRIANGLES}"),
        )),
        _ => Ok(model.into()),
    }
}

/// The mesh files under a folder, as paths from it.
fn mesh_files(folder: &Path, depth: usize) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in std::fs::read_dir(folder)
        .map_err(|cause| Error::io(folder, "list it", &cause))?
        .flatten()
    {
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_dir() && depth < MOST_DEPTH && !name.starts_with('.') {
            names.extend(
                mesh_files(&entry.path(), depth + 1)?
                    .iter()
                    .map(|inner| format!("{name}/{inner}")),
            );
        } else if crate::import::is_mesh(&name, &[]) && !name.starts_with('.') {
            names.push(name);
        }
    }
    Ok(names)
}

/// A file's class, its level, and how good its format is. `wall-gate_LOD2.glb` is level 2 of `KitWallGate`.
fn classify(file: &str) -> (String, usize, Option<usize>) {
    let (stem, extension) = file
        .rsplit('/')
        .next()
        .and_then(|name| name.rsplit_once('.'))
        .unwrap_or((file, ""));
    let level = stem.rsplit_once('_').and_then(|(stem, suffix)| {
        Some((
            stem,
            suffix.to_lowercase().strip_prefix("lod")?.parse().ok()?,
        ))
    });
    let (stem, level) = level.unwrap_or((stem, 0));
    let words = stem.split(|character: char| !character.is_alphanumeric());
    let name: String = words
        .flat_map(|word| {
            word.chars()
                .take(1)
                .flat_map(char::to_uppercase)
                .chain(word.chars().skip(1))
        })
        .collect();
    (
        format!("Kit{name}"),
        level,
        MESH_EXTENSIONS
            .iter()
            .position(|known| extension.eq_ignore_ascii_case(known)),
    )
}

impl KitPiece {
    pub const FRONTS: [&str; 4] = ["+z", "+x", "-z", "-x"];
    pub const SCALE: Parameter<Self> = Parameter {
        key: "scale",
        label: "Scale",
        unit: "×",
        help: "The metres in one of the file's units.",
        default: 1.0,
        range: 0.001..=1000.0,
        decimals: 3,
        field: |piece| &mut piece.scale,
    };
    const FILES: [&str; 4] = ["file", "level1", "level2", "level3"];

    fn element(&self) -> Element {
        let mut element = Element::new("Piece").with("name", &self.name);
        for (attribute, level) in Self::FILES.into_iter().zip(&self.levels) {
            level
                .iter()
                .for_each(|(file, _)| element.set(attribute, file));
        }
        let element = element
            .with("fit", Fit::NAMES[self.fit as usize].0)
            .with("front", Self::FRONTS[self.front]);
        element
            .with("pivot", if self.keeps_origin { "origin" } else { "foot" })
            .with("scale", self.scale)
    }

    /// The node that lays it along a line.
    pub fn line_generator(&self) -> Option<String> {
        (self.fit == Fit::Repeat).then(|| format!("{}Line", self.name))
    }
}

impl Kit {
    /// Reads a folder of meshes, or one mesh. What cannot be read is left out, with a warning.
    pub fn from_path(path: &Path) -> Result<(Self, Vec<String>)> {
        let path = &std::path::absolute(path).unwrap_or(path.into());
        let own_name = |path: &Path| {
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        let (folder, mut names) = match path.parent().filter(|_| path.is_file()) {
            Some(folder) => (folder, vec![own_name(path)]),
            None => (path.as_path(), mesh_files(path, 0)?),
        };
        let prefix = format!(
            "imports/kit-{}/",
            own_name(folder).replace(|character: char| !character.is_alphanumeric(), "-")
        );
        let source = |name: &str| {
            let file = folder.join(
                name.strip_prefix(&prefix)
                    .ok_or_else(|| Error::invalid(name, "lies outside the kit's folder"))?,
            );
            worldloom_runtime::world::read_file(&file)
        };
        names.retain(|name| worldloom_runtime::world::Folder::is_safe_name(name));
        names.sort_by_cached_key(|name| (classify(name), name.clone()));
        let (mut pieces, mut warnings, files) =
            (Vec::<KitPiece>::new(), Vec::new(), RefCell::default());
        for file in names {
            let ((name, level, _), stored) = (classify(&file), format!("{prefix}{file}"));
            let known = pieces.last_mut().filter(|piece| piece.name == name);
            if level > 3
                || known
                    .as_ref()
                    .map_or(level > 0, |piece| piece.levels[level].is_some())
            {
                continue;
            }
            let model = load(&stored, &source, &files)
                .map_err(|error| warnings.push(error.to_string().replace(&prefix, "")));
            let Ok(model) = model else { continue };
            warnings.extend(
                model
                    .warnings
                    .iter()
                    .map(|warning| format!("{file}: {warning}")),
            );
            let is_like =
                |words: &[&str]| words.iter().any(|word| name.to_lowercase().contains(word));
            let fit = if is_like(&["building", "house", "gate"]) {
                Fit::Stretch
            } else if is_like(&["wall", "fence"]) {
                Fit::Repeat
            } else {
                Fit::Keep
            };
            match known {
                Some(piece) => piece.levels[level] = Some((stored, model)),
                None => pieces.push(KitPiece {
                    name,
                    fit,
                    scale: 1.0,
                    front: 0,
                    keeps_origin: false,
                    levels: [Some((stored, model)), None, None, None],
                }),
            }
        }
        if pieces.is_empty() {
            return Err(Error::invalid(
                path.display(),
                warnings
                    .into_iter()
                    .next()
                    .unwrap_or("holds no OBJ, glTF or GLB file".into()),
            ));
        }
        Ok((
            Self {
                pieces,
                files: files
                    .into_inner()
                    .into_iter()
                    .map(|(name, bytes)| SourceFile { name, bytes })
                    .collect(),
            },
            warnings,
        ))
    }

    /// A piece that is brought again keeps its settings, and gets the new meshes.
    pub fn merge(&mut self, other: Self) {
        self.files
            .retain(|file| other.files.iter().all(|new| new.name != file.name));
        self.files.extend(other.files);
        self.files.sort_by(|a, b| a.name.cmp(&b.name));
        for piece in other.pieces {
            match self.pieces.iter_mut().find(|old| old.name == piece.name) {
                Some(old) => old.levels = piece.levels,
                None => self.pieces.push(piece),
            }
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.pieces.retain(|piece| piece.name != name);
        let folder = |file: &str| file.split('/').nth(1).map(str::to_owned);
        let meshes: Vec<&String> = self
            .pieces
            .iter()
            .flat_map(|piece| piece.levels.iter().flatten())
            .map(|(file, _)| file)
            .collect();
        let is_needed = |file: &String| {
            meshes.iter().any(|mesh| {
                *mesh == file || folder(mesh) == folder(file) && !crate::import::is_mesh(file, &[])
            })
        };
        self.files.retain(|file| is_needed(&file.name));
    }

    pub(super) fn read(
        root: &Element,
        file: &dyn Fn(&Element) -> Result<SourceFile>,
    ) -> Result<Self> {
        let Some(kit) = root.optional_child("Kit")? else {
            return Ok(Self::default());
        };
        kit.allow(&[], &["Piece", "File"])?;
        let files: Vec<SourceFile> = kit
            .named("File")
            .map(|it| it.allow(&["file"], &[]).and_then(|()| file(it)))
            .collect::<Result<_>>()?;
        let source = |name: &str| {
            files
                .iter()
                .find(|file| file.name == name)
                .map(|file| file.bytes.to_vec())
                .ok_or_else(|| Error::invalid(name, "is not among the kit's files"))
        };
        let piece = |element: &Element| {
            element.allow_attributes(&[
                &["name", "fit", "front", "pivot", "scale"],
                &KitPiece::FILES,
            ])?;
            element.text("file")?;
            let [a, b, c, d] = KitPiece::FILES.map(|level| {
                element
                    .get(level)
                    .map(|name| Ok((name.into(), load(name, &source, &RefCell::default())?)))
                    .transpose()
            });
            Ok(KitPiece {
                name: element.text("name")?.into(),
                fit: element.choice("fit", Fit::NAMES)?,
                scale: element.number_in("scale", KitPiece::SCALE.range)?,
                front: element.choice(
                    "front",
                    &[0, 1, 2, 3].map(|index| (KitPiece::FRONTS[index], index)),
                )?,
                keeps_origin: element.choice("pivot", &[("foot", false), ("origin", true)])?,
                levels: [a?, b?, c?, d?],
            })
        };
        Ok(Self {
            pieces: kit.named("Piece").map(piece).collect::<Result<_>>()?,
            files,
        })
    }

    pub(super) fn element(&self) -> Option<Element> {
        let files = self
            .files
            .iter()
            .map(|file| Element::new("File").with("file", &file.name));
        (!self.pieces.is_empty()).then(|| {
            Element::new("Kit")
                .with_children(self.pieces.iter().map(KitPiece::element).chain(files))
        })
    }
}
