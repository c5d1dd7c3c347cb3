//! Finds the height maps among several files: those of a folder, of an archive, or a grid and its
//! `.prj`.

use super::formats::FileKind;
use super::input::{InputFile, NamedBytes, ReadResult, Sidecars, damaged};
use flate2::read::MultiGzDecoder;
use std::borrow::Cow;
use std::io::{Cursor, Read};
use worldloom_runtime::world::MAX_FILE_BYTES;
use zip::ZipArchive;

pub const ARCHIVE_EXTENSIONS: [&str; 2] = ["zip", "gz"];
const SIDECAR_EXTENSIONS: [&str; 3] = ["prj", "tfw", "msk"];
/// How the names of the layers end that ASTER, ALOS and Copernicus deliver beside their heights.
const QUALITY_LAYERS: [&str; 8] = [
    "_num", "_att", "_msk", "_stk", "_edm", "_flm", "_hem", "_wbm",
];
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// Gzip's signature, and its one method of compression.
const GZIP_SIGNATURE: &[u8] = &[0x1f, 0x8b, 8];

/// A file that was given, or unpacked from one.
pub struct Member<'a> {
    pub name: String,
    pub bytes: Cow<'a, [u8]>,
}

/// The files that make up one height map.
#[derive(Default)]
pub struct Bundle<'a> {
    pub maps: Vec<Member<'a>>,
    sidecars: Vec<Member<'a>>,
    /// The names of pictures that were left out, such as a survey's thumbnail.
    pub passed_over: Vec<String>,
    unpacked_bytes: u64,
}

/// Returns whether a file in a folder or an archive may be part of a height map, by its name.
pub fn may_belong_to_height_map(name: &str) -> bool {
    let file = InputFile::new(name, &[]);
    // macOS adds a hidden twin for each file.
    let is_hidden = name
        .split('/')
        .any(|part| part.starts_with('.') || part == "__MACOSX");
    let is_known = FileKind::HeightMap
        .extensions()
        .contains(&file.extension.as_str());
    !is_hidden && (is_known || is_sidecar(name))
}

fn is_sidecar(name: &str) -> bool {
    SIDECAR_EXTENSIONS.contains(&InputFile::new(name, &[]).extension.as_str())
}

/// Returns the names that a height map's sidecars would have.
pub fn sidecar_names(name: &str) -> [String; 3] {
    let unpacked = name.strip_suffix(".gz").unwrap_or(name);
    let stem = stem(unpacked);
    [
        format!("{stem}.prj"),
        format!("{stem}.tfw"),
        format!("{unpacked}.msk"),
    ]
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

impl<'a> Bundle<'a> {
    /// Unpacks the archives among `files`, and sorts everything into maps and sidecars.
    pub fn gather(files: &[NamedBytes<'a>]) -> ReadResult<Self> {
        let mut bundle = Self::default();
        for file in files {
            if file.bytes.starts_with(ZIP_SIGNATURE) {
                bundle.unzip(file.bytes)?;
            } else if file.bytes.starts_with(GZIP_SIGNATURE) && !super::is_named_raw(file.name) {
                bundle.unpack(stem(file.name), MultiGzDecoder::new(file.bytes))?;
            } else {
                bundle.add(file.name, file.bytes.into());
            }
        }

        // A survey often comes with a picture of itself, and tables and layers about its quality.
        let is_extra = |map: &Member<'_>| {
            let extension = InputFile::new(&map.name, &[]).extension;
            let stem = stem(&map.name).to_lowercase();
            QUALITY_LAYERS.iter().any(|layer| stem.ends_with(layer))
                || matches!(
                    extension.as_str(),
                    "png" | "jpg" | "jpeg" | "webp" | "bmp" | "csv"
                )
        };
        if !bundle.maps.iter().all(is_extra) {
            let extras = bundle.maps.extract_if(.., |map| is_extra(map));
            bundle.passed_over = extras.map(|extra| extra.name).collect();
        }
        if bundle.maps.is_empty() {
            return Err(format!(
                "holds no height map that Worldloom reads: {}",
                FileKind::HeightMap.format_names()
            ));
        }
        bundle.maps.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(bundle)
    }

    /// Returns the sidecars that have a map's name. A lone `.prj` serves every map.
    pub fn sidecars_of(&self, map: &Member<'_>) -> Sidecars<'_> {
        let own = |extension: &str| {
            let names = sidecar_names(&map.name);
            let is_its_own = |name: &str| names.iter().any(|own| own.eq_ignore_ascii_case(name));
            self.sidecars_with(extension)
                .find(|sidecar| is_its_own(&sidecar.name))
        };
        let lone_prj = self
            .sidecars_with("prj")
            .next()
            .filter(|_| self.sidecars_with("prj").count() == 1);
        Sidecars {
            prj: own("prj").or(lone_prj).map(|member| &*member.bytes),
            world_file: own("tfw").map(|member| &*member.bytes),
            mask: own("msk").map(|member| &*member.bytes),
        }
    }

    fn sidecars_with(&self, extension: &str) -> impl Iterator<Item = &Member<'a>> {
        let suffix = format!(".{extension}");
        self.sidecars
            .iter()
            .filter(move |sidecar| sidecar.name.to_lowercase().ends_with(&suffix))
    }

    fn add(&mut self, name: &str, bytes: Cow<'a, [u8]>) {
        let member = Member {
            name: name.into(),
            bytes,
        };
        if is_sidecar(name) {
            self.sidecars.push(member);
        } else {
            self.maps.push(member);
        }
    }

    fn unzip(&mut self, bytes: &[u8]) -> ReadResult<()> {
        let unreadable = |cause| {
            format!(
                "is a zip archive that cannot be read ({cause}); unpack it, \
                 and import what it holds"
            )
        };
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(unreadable)?;
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            if entry.is_file() && may_belong_to_height_map(&name) {
                self.unpack(&name, entry)?;
            }
        }
        Ok(())
    }

    fn unpack(&mut self, name: &str, packed: impl Read) -> ReadResult<()> {
        let mut bytes = Vec::new();
        let allowance = MAX_FILE_BYTES - self.unpacked_bytes;
        packed
            .take(allowance + 1)
            .read_to_end(&mut bytes)
            .map_err(damaged)?;
        self.unpacked_bytes += bytes.len() as u64;
        if self.unpacked_bytes > MAX_FILE_BYTES {
            return Err(format!(
                "unpacks to more than the limit of {} MB",
                MAX_FILE_BYTES >> 20
            ));
        }
        self.add(name, bytes.into());
        Ok(())
    }
}
