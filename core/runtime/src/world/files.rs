//! Which files a built world has, and how its [`Parts`] are written to them and read back.

use super::checksums::{self, Checksum};
use super::layout::Layout;
use super::version_1_maps::{self, COVER_FILE, PAINT_FILE, RESOURCES_FILE};
use super::{Config, Folder, Maps, Parts, World, assemble, maps};
use super::{assets_file, heights_file, instances_file, picture};
use crate::error::{Error, Result};
use crate::geometry::{Grid, HeightField};
use crate::xml::{Document, decode_text};
use std::sync::Arc;

/// The main file, with the settings and the generators.
pub const WORLD_FILE: &str = "world.xml";
const COMMUNITIES_FILE: &str = "communities.png";
const WETNESS_FILE: &str = "wetness.png";
const GROUND_TEXTURE_FILE: &str = "ground-texture.png";
const DETAIL_TEXTURE_FILE: &str = "detail-texture.png";

/// A file in memory, ready to be written to a folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NamedFile {
    /// Its path from the folder.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl NamedFile {
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self {
            name: name.into(),
            bytes,
        }
    }
}

/// Encodes every file of a built world.
pub fn encode_files(parts: &Parts) -> Result<Vec<NamedFile>> {
    let mut files = Vec::new();
    let mut add = |name: &str, bytes: Vec<u8>| files.push(NamedFile::new(name, bytes));

    add(
        WORLD_FILE,
        checksums::main_file_listing(parts, &checksums_of(parts)?)?.into_bytes(),
    );
    add(
        instances_file::FILE,
        instances_file::encode_batches(&parts.batches),
    );
    add(assets_file::FILE, assets_file::encode(&parts.assets)?);
    add(
        heights_file::FILE,
        heights_file::encode(&parts.ground.heights_m),
    );
    add(COMMUNITIES_FILE, picture::encode(&parts.communities)?);
    add(maps::FILE, parts.maps.encode()?);
    let Maps {
        resources,
        stains,
        paint,
        ..
    } = &parts.maps;
    add(
        RESOURCES_FILE,
        picture::encode(&version_1_maps::first_planes::<3>(resources))?,
    );
    add(
        COVER_FILE,
        picture::encode(&version_1_maps::cover_picture(&parts.cover, stains))?,
    );
    add(
        PAINT_FILE,
        picture::encode_stacked(&version_1_maps::first_planes::<5>(paint))?,
    );
    add(WETNESS_FILE, picture::encode(&parts.wetness)?);
    add(Layout::FILE, parts.layout.to_json()?);
    if let Some(texture) = &parts.ground_texture {
        add(GROUND_TEXTURE_FILE, picture::encode(texture)?);
    }
    if let Some(texture) = &parts.detail_texture {
        add(DETAIL_TEXTURE_FILE, picture::encode(texture)?);
    }
    Ok(files)
}

/// Hashes what each file holds, and not its bytes, so that a picture may be compressed again and
/// text may change its line endings.
fn checksums_of(parts: &Parts) -> Result<Vec<Checksum>> {
    let mut checksums = vec![
        Checksum::of(
            instances_file::FILE,
            &instances_file::encode_batches(&parts.batches),
        ),
        Checksum::of(
            assets_file::FILE,
            &parts.assets.fingerprint().0.to_le_bytes(),
        ),
        Checksum::of(
            heights_file::FILE,
            &heights_file::encode(&parts.ground.heights_m),
        ),
        Checksum::of(
            COMMUNITIES_FILE,
            parts
                .communities
                .map(u16::to_le_bytes)
                .cells()
                .as_flattened(),
        ),
        Checksum::of(maps::FILE, &parts.maps.fingerprint().0.to_le_bytes()),
        Checksum::of(COVER_FILE, parts.cover.cells().as_flattened()),
        Checksum::of(WETNESS_FILE, parts.wetness.cells().as_flattened()),
        Checksum::of(Layout::FILE, &parts.layout.to_json()?),
    ];
    for (name, texture) in [
        (GROUND_TEXTURE_FILE, &parts.ground_texture),
        (DETAIL_TEXTURE_FILE, &parts.detail_texture),
    ] {
        checksums.extend(
            texture
                .iter()
                .map(|pixels| Checksum::of(name, pixels.cells().as_flattened())),
        );
    }
    Ok(checksums)
}

/// Returns an error for each file of a world that was not built together with its `world.xml`.
pub fn mismatched_files(world: &World) -> Vec<Error> {
    let mismatches =
        checksums_of(&world.parts).and_then(|actual| checksums::mismatches(world, &actual));
    mismatches.unwrap_or_else(|error| vec![error])
}

/// Returns an error for each file of a built world that cannot be read, or else for each that
/// belongs to another world.
pub fn file_errors(folder: &Folder) -> Vec<Error> {
    match read_world(|name| folder.read(name)) {
        Ok(world) => mismatched_files(&world),
        Err(errors) => errors,
    }
}

/// Reads a world through `source`, which gives a file's bytes by its name. On failure there is at
/// least one error.
pub(super) fn read_world(
    source: impl FnMut(&str) -> Result<Vec<u8>>,
) -> std::result::Result<World, Vec<Error>> {
    let mut loader = Loader {
        source,
        errors: Vec::new(),
    };
    match loader.load_parts() {
        Some(parts) if loader.errors.is_empty() => {
            assemble(parts, None).map_err(|error| vec![error])
        }
        _ => Err(loader.errors),
    }
}

/// The text of `world.xml`, and the settings in it.
pub(super) struct MainFile {
    pub xml: String,
    pub config: Config,
    /// Whether its maps are in the pictures of format 1, and not in `maps.bin`.
    has_version_1_maps: bool,
}

impl MainFile {
    pub fn decode(file: &str, bytes: &[u8]) -> Result<Self> {
        let xml = decode_text(file, bytes)?;
        let root = Document::parse(file, &xml)?.root;
        Ok(Self {
            config: Config::read(&root)?,
            has_version_1_maps: root.named("Catalogue").next().is_none(),
            xml,
        })
    }
}

/// Keeps reading after an error, so that all of them can be reported at once.
struct Loader<S> {
    source: S,
    errors: Vec<Error>,
}

impl<S: FnMut(&str) -> Result<Vec<u8>>> Loader<S> {
    /// Reads and decodes one file. If that fails, it records the error and returns `None`.
    fn load<T>(&mut self, name: &str, decode: impl FnOnce(&str, &[u8]) -> Result<T>) -> Option<T> {
        match (self.source)(name).and_then(|bytes| decode(name, &bytes)) {
            Ok(decoded) => Some(decoded),
            Err(error) => {
                self.errors.push(error);
                None
            }
        }
    }

    fn load_maps(&mut self, main: &MainFile, cover: Option<&Grid<[u8; 4]>>) -> Option<Maps> {
        if !main.has_version_1_maps {
            return self.load(maps::FILE, Maps::decode);
        }
        let resources = self.load(RESOURCES_FILE, picture::decode);
        let paint = self.load(PAINT_FILE, picture::decode_stacked);
        Some(version_1_maps::maps(
            &main.config.catalogue,
            &resources?,
            cover?,
            &paint?,
        ))
    }

    /// Reads all the files, even after one has failed. Returns `None` if a required file failed.
    fn load_parts(&mut self) -> Option<Parts> {
        let main = self.load(WORLD_FILE, MainFile::decode);

        let mut ground_texture = None;
        let mut detail_texture = None;
        if let Some(MainFile { config, .. }) = &main {
            if config.ground_texture_strength.is_some() {
                ground_texture = self.load(GROUND_TEXTURE_FILE, picture::decode);
            }
            if config.detail_texture.is_some() {
                detail_texture = self.load(DETAIL_TEXTURE_FILE, picture::decode);
            }
        }

        let heights_m = self.load(heights_file::FILE, heights_file::decode);
        let communities = self.load(COMMUNITIES_FILE, picture::decode);
        let cover: Option<Grid<[u8; 4]>> = self.load(COVER_FILE, picture::decode);
        let maps = main
            .as_ref()
            .and_then(|main| self.load_maps(main, cover.as_ref()));
        let wetness = self.load(WETNESS_FILE, picture::decode);
        let layout: Option<Layout> = self.load(Layout::FILE, Layout::from_json);
        let assets = self.load(assets_file::FILE, assets_file::decode);
        let batches = self.load(instances_file::FILE, instances_file::decode);

        let MainFile { xml, config, .. } = main?;
        let mut layout = layout?;
        if layout.resources.is_empty() {
            layout.resources = config
                .catalogue
                .resources
                .iter()
                .map(|resource| resource.name.clone())
                .collect();
        }
        Some(Parts {
            xml: xml.into(),
            ground: Arc::new(HeightField {
                heights_m: heights_m?,
                size_m: config.size_m,
            }),
            communities: Arc::new(communities?),
            maps: maps?,
            cover: Arc::new(cover?.map(|[trodden, forest, ..]| [trodden, forest])),
            wetness: Arc::new(wetness?),
            ground_texture: ground_texture.map(Arc::new),
            detail_texture: detail_texture.map(Arc::new),
            layout: Arc::new(layout),
            assets: Arc::new(assets?),
            batches: batches?,
        })
    }
}
