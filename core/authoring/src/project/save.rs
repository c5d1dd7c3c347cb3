//! Writing a project: all of its files, or none.

use super::{AUTOMATIC, Growth, HeightMap, NATURAL, PROJECT_FILE, PROJECT_VERSION, Parameter};
use super::{Project, Terrain, TextureUse};
use crate::store::{Replace, write_folder};
use std::path::Path;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::{Folder, picture};
use worldloom_runtime::xml::{Document, Element};

impl Project {
    /// A hash of what the editor alone writes in a folder: `project.xml`, its layers and its copied files.
    pub fn fingerprint_on_disk(path: &Path) -> Option<Key> {
        let folder = Folder(path.to_owned());
        let layers = listed_layers(&folder)
            .into_iter()
            .filter_map(|name| folder.read(&name).ok());
        Some(layers.fold(
            Key::default().bytes(&folder.read(PROJECT_FILE).ok()?),
            |key, bytes| key.bytes(&bytes),
        ))
    }

    /// Like `save`, but it does not wait for land to be made that is not known yet.
    pub fn write(&self, path: &Path, replace: Replace) -> Result<()> {
        let folder = Folder(path.to_owned());
        folder.spare_newer(PROJECT_FILE, "Project", PROJECT_VERSION)?;
        if replace != Replace::Anything && folder.has(PROJECT_FILE) {
            return Err(Error::WouldReplace {
                path: path.to_owned(),
                what: "a project",
            });
        }
        let (files, before) = (self.files()?, listed_layers(&folder));
        write_folder(path, &files, replace)?;
        // Names that differ only in case are one file on some systems.
        let is_kept = |old: &&String| {
            files
                .iter()
                .any(|(name, _)| name.to_lowercase() == old.to_lowercase())
        };
        for stale in before.iter().filter(|old| !is_kept(old)) {
            // The save is whole without this; a file that cannot be removed is merely unused.
            _ = folder.path_of(stale).map(std::fs::remove_file);
        }
        Ok(())
    }

    fn terrain_element(&self, files: &mut Vec<(String, Vec<u8>)>) -> Result<Element> {
        let mut land = Element::new("Terrain")
            .with("base", self.terrain.base.name())
            .with("island", self.terrain.island)
            .with_children(Parameter::elements(Terrain::PARAMETERS, &self.terrain))
            .with_children(self.height_map.iter().map(HeightMap::element));
        files.extend(
            self.height_map
                .iter()
                .map(|map| (map.file.name.clone(), map.file.bytes.to_vec())),
        );
        let is_painted = !self.ground_paint.is_all(Default::default());
        let layers = [
            (
                "KeptLand",
                "layers/land.png",
                self.current_land()
                    .filter(|_| self.keeps_land())
                    .map(|it| it.encode()),
            ),
            (
                "Sculpt",
                "layers/sculpt.png",
                (!self.sculpt.is_blank()).then(|| self.sculpt.encode()),
            ),
            (
                "GroundPaint",
                "layers/ground.png",
                is_painted.then(|| picture::encode_stacked(&self.ground_paint.to_grid())),
            ),
        ];
        for (kind, name, bytes) in layers {
            if let Some(bytes) = bytes {
                land.push(Element::new(kind).with("file", name));
                files.push((name.to_owned(), bytes?));
            }
        }
        for (texture, purpose) in self.textures.iter().zip(TextureUse::ALL) {
            if let Some(texture) = texture {
                land.push(texture.element(purpose));
                files.push((texture.file.name.clone(), texture.file.bytes.to_vec()));
            }
        }
        Ok(land
            .with_children(self.springs.elements())
            .with_child(self.colouring.element()))
    }

    /// The last is `project.xml`.
    pub(super) fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let mut files = self.overrides.files()?;
        let land = self.terrain_element(&mut files)?;
        let mut root = Element::new("Project")
            .with("version", PROJECT_VERSION)
            .with("name", &self.name)
            .with("seed", self.seed)
            .with_child(land)
            .with_children(self.communities.iter().map(Growth::element))
            .with_children(self.lines.iter().map(super::Line::element))
            .with_children(self.overrides.elements())
            .with_child(
                Element::new("Trees")
                    .with("lowland", &self.trees[0])
                    .with("upland", &self.trees[1]),
            )
            .with_child(self.viewing.element())
            .with_children(self.kit.element())
            .with_children(self.breeding.element())
            .with_children(
                self.pictures
                    .iter()
                    .map(|picture| picture.element(TextureUse::Finish)),
            );
        let brought = self
            .kit
            .files
            .iter()
            .chain(self.pictures.iter().map(|picture| &picture.file));
        files.extend(brought.map(|file| (file.name.clone(), file.bytes.to_vec())));
        let mut list = |kind: &str, name: &str, bytes: Vec<u8>| {
            root.push(Element::new(kind).with("file", name));
            files.push((name.to_owned(), bytes));
        };
        if !self.territory.is_all(AUTOMATIC) {
            list(
                "TerritoryPaint",
                "layers/territory.png",
                picture::encode(&self.territory.to_grid())?,
            );
        }
        if !self.resources.is_all([NATURAL; 3]) {
            list(
                "ResourcePaint",
                "layers/resources.png",
                picture::encode(&self.resources.to_grid())?,
            );
        }
        if !self.vegetation.is_all([NATURAL]) {
            list(
                "VegetationPaint",
                "layers/vegetation.png",
                picture::encode(&self.vegetation.to_grid())?,
            );
        }
        if !self.zones.is_all([0]) {
            list(
                "ZonePaint",
                "layers/zones.png",
                picture::encode(&self.zones.to_grid())?,
            );
        }
        self.styles
            .iter()
            .for_each(|file| list("Style", &file.name, file.bytes.to_vec()));
        self.generators
            .iter()
            .for_each(|file| list("Generators", &file.name, file.bytes.to_vec()));
        self.part_kits
            .iter()
            .for_each(|file| list("PartKit", &file.name, file.bytes.to_vec()));
        // What could not be opened again must not replace what can.
        super::load::check_counts(&root)?;
        files.push((
            PROJECT_FILE.to_owned(),
            Document::stamped(root).to_string().into_bytes(),
        ));
        Ok(files)
    }
}

/// The painted layers and the copied files of the project now in a folder. Files that people write are left out.
fn listed_layers(folder: &Folder) -> Vec<String> {
    let Ok(Document { root, .. }) = folder
        .read(PROJECT_FILE)
        .and_then(|bytes| Document::from_bytes(PROJECT_FILE, &bytes))
    else {
        return Vec::new();
    };
    let is_ours = |name: &&str| {
        Folder::is_safe_name(name)
            && ["layers/", "imports/", "towns/"]
                .iter()
                .any(|own| name.starts_with(own))
    };
    let elements = root
        .elements()
        .flat_map(|child| child.elements().chain([child]));
    elements
        .filter_map(|element| element.get("file"))
        .filter(is_ours)
        .map(str::to_owned)
        .collect()
}
