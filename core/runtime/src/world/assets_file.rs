//! Reads and writes `assets.bin`, which holds a built world's imported meshes and then its textures
//! as PNG files, each under its name.

use super::binary::{Reader, Writer};
use super::picture;
use crate::error::{Error, Result};
use crate::weave::{Assets, Submesh};

pub(super) const FILE: &str = "assets.bin";
const KIND: &str = "assets";
const VERSION: u16 = 2;
/// The first version whose submeshes may have vertex colours.
const COLOURS_VERSION: u16 = 2;

/// The limit for all the textures together, so that a small file cannot unpack to fill the memory.
const MAX_PIXELS: usize = 256_000_000;

pub(super) fn encode(assets: &Assets) -> Result<Vec<u8>> {
    let mut writer = Writer::with_header(KIND, VERSION);

    writer.count(assets.meshes.len());
    for (name, submeshes) in &assets.meshes {
        writer.text(name);
        writer.count(submeshes.len());
        for submesh in submeshes {
            write_submesh(&mut writer, submesh);
        }
    }

    writer.count(assets.images.len());
    for (name, pixels) in &assets.images {
        let png = picture::encode(pixels)?;
        writer.text(name);
        writer.blob(&png);
    }
    Ok(writer.finish())
}

fn write_submesh(writer: &mut Writer, submesh: &Submesh) {
    writer.text(&submesh.material);
    writer.vector(submesh.size_m);
    writer.byte(submesh.has_colours.into());
    for list in [&submesh.vertices, &submesh.triangles] {
        writer.count(list.len());
        for &vector in list.iter() {
            writer.vector(vector);
        }
    }
}

pub(super) fn decode(file: &str, bytes: &[u8]) -> Result<Assets> {
    let mut reader = Reader::open(file, bytes, KIND, VERSION)?;
    let mut assets = Assets::default();

    for _ in 0..reader.count()? {
        let name = reader.text()?;
        let submeshes = reader.list(read_submesh)?;
        assets.meshes.insert(name, submeshes);
    }

    let mut pixel_count = 0;
    for _ in 0..reader.count()? {
        let name = reader.text()?;
        let pixels = picture::decode(file, reader.blob()?)?;

        pixel_count += pixels.cells().len();
        if pixel_count > MAX_PIXELS {
            let millions = MAX_PIXELS / 1_000_000;
            let message = format!("the textures exceed the limit of {millions} million pixels");
            return Err(Error::invalid(file, message));
        }
        assets.images.insert(name, pixels.into());
    }

    reader.finish()?;
    Ok(assets)
}

fn read_submesh(reader: &mut Reader<'_>) -> Result<Submesh> {
    let material = reader.text()?;
    let size_m = reader.vector()?;
    let has_colours = reader.version >= COLOURS_VERSION && reader.choice(&[false, true])?;
    let vertices = reader.list(Reader::vector)?;
    let triangles = reader.list(Reader::vector)?;

    // A `Submesh` stores each triangle's three vertex indices as the floats of a vector.
    let vertex_count = (vertices.len() / Submesh::entries_per_vertex(has_colours)) as f32;
    for indices in &triangles {
        if indices.min_element() < 0.0 || indices.max_element() >= vertex_count {
            return Err(reader.damaged());
        }
    }
    Ok(Submesh {
        material,
        size_m,
        has_colours,
        vertices: vertices.into(),
        triangles: triangles.into(),
    })
}
