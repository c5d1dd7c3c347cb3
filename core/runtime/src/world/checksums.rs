//! Tells whether the files in a built world's folder were built together. `world.xml` lists a
//! checksum for each. A world in format 1 has none, so its files are compared with each other.

use super::layout::{Layout, flat};
use super::{Category, Parts, WORLD_FILE, WORLD_VERSION, World, heights_file, instances_file};
use crate::error::{Error, Result};
use crate::geometry::Key;
use crate::xml::{Document, Element};

/// The child of `<World>` that holds one file's checksum.
pub(super) const ELEMENT: &str = "File";
/// How far the layout may round the world's size.
const SIZE_TOLERANCE_M: f32 = 0.1;
/// In a world's own heights, the ground lies this close to all but a few of its doors.
const MAX_DOOR_HEIGHT_M: f32 = 2.0;
const MAX_STRAY_DOORS_FRACTION: f32 = 0.1;

/// A hash of what one file holds.
pub(super) struct Checksum {
    file: &'static str,
    hash: String,
}

impl Checksum {
    pub fn of(file: &'static str, contents: &[u8]) -> Self {
        let (words, rest) = contents.as_chunks();
        let key = words.iter().fold(Key::default(), |key, &word| {
            key.with(u64::from_le_bytes(word))
        });
        Self {
            file,
            hash: format!("{:016x}", key.bytes(rest).0),
        }
    }
}

/// Returns the text of `world.xml`, with these checksums in place of any that it had.
pub(super) fn main_file_listing(parts: &Parts, checksums: &[Checksum]) -> Result<String> {
    let mut document = Document::parse(WORLD_FILE, &parts.xml)?;
    document.root.set("version", WORLD_VERSION);
    document.root.retain(|child| child.name != ELEMENT);
    for Checksum { file, hash } in checksums {
        document.root.push(
            Element::new(ELEMENT)
                .with("name", file)
                .with("checksum", hash),
        );
    }
    Ok(document.to_string())
}

/// Returns an error for each file whose `actual` checksum is not the listed one.
pub(super) fn mismatches(world: &World, actual: &[Checksum]) -> Result<Vec<Error>> {
    let root = Document::parse(WORLD_FILE, &world.parts.xml)?.root;
    let mut files = Vec::new();
    for listed in root.named(ELEMENT) {
        let name = listed.text("name")?;
        let hash = listed.text("checksum")?;
        let changed = actual
            .iter()
            .find(|checksum| checksum.file == name && checksum.hash != hash);
        files.extend(changed.map(|checksum| checksum.file));
    }
    if root.named(ELEMENT).next().is_none() {
        files.extend(odd_one_out(world));
    }

    let message = format!(
        "was changed, or belongs to another world than this {WORLD_FILE}; build the world again"
    );
    Ok(files
        .into_iter()
        .map(|file| Error::invalid(file, &message))
        .collect())
}

/// Returns a file that contradicts the others, in a world with no checksums.
fn odd_one_out(world: &World) -> Option<&'static str> {
    let Parts {
        layout,
        ground,
        batches,
        ..
    } = &world.parts;

    let building_batches = batches
        .iter()
        .filter(|batch| batch.header.category == Category::Buildings);
    let instance_count: usize = building_batches.map(|batch| batch.count).sum();
    let has_town = |id: &str| id.is_empty() || layout.towns.iter().any(|town| town.id == id);
    let instances_agree = instance_count == layout.building_count()
        && batches.iter().all(|batch| has_town(&batch.header.town));

    let stray_doors = layout.all_buildings().filter(|building| {
        (building.door[1] - ground.height_at(flat(building.door))).abs() > MAX_DOOR_HEIGHT_M
    });
    let heights_agree =
        stray_doors.count() as f32 <= MAX_STRAY_DOORS_FRACTION * layout.building_count() as f32;

    let size_agrees = world
        .config
        .size_m
        .abs_diff_eq(layout.size_m.into(), SIZE_TOLERANCE_M);
    match (size_agrees, instances_agree, heights_agree) {
        (true, true, true) => None,
        (true, false, true) => Some(instances_file::FILE),
        (true, true, false) => Some(heights_file::FILE),
        _ => Some(Layout::FILE),
    }
}
