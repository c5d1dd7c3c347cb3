//! A built world's brought meshes and pictures, in one file.

use super::bytes::{self, Reader, push_text};
use super::picture;
use crate::error::{Error, Result};
use crate::weave::{Assets, Surface};
use glam::Vec3;

pub const ASSETS_FILE: &str = "assets.bin";
const MOST_PIXELS: usize = 256_000_000;
const VERSION: u16 = 1;

pub fn write(assets: &Assets) -> Result<Vec<u8>> {
    let (mut out, count) = (bytes::header("assets", VERSION), |count: usize| {
        (count as u32).to_le_bytes()
    });
    out.extend(count(assets.meshes.len()));
    for (name, surfaces) in &assets.meshes {
        push_text(&mut out, name);
        out.extend(count(surfaces.len()));
        for surface in surfaces {
            push_text(&mut out, &surface.material);
            out.extend(
                surface
                    .size_m
                    .to_array()
                    .into_iter()
                    .flat_map(f32::to_le_bytes),
            );
            for list in [&surface.vertices, &surface.triangles] {
                out.extend(count(list.len()));
                out.extend(
                    list.iter()
                        .flat_map(Vec3::to_array)
                        .flat_map(f32::to_le_bytes),
                );
            }
        }
    }
    out.extend(count(assets.pictures.len()));
    for (name, pixels) in &assets.pictures {
        let png = picture::encode(pixels)?;
        push_text(&mut out, name);
        out.extend(count(png.len()).into_iter().chain(png));
    }
    Ok(out)
}

fn surface(reader: &mut Reader<'_>) -> Result<Surface> {
    let (material, size_m) = (
        reader.text()?,
        Vec3::new(reader.number()?, reader.number()?, reader.number()?),
    );
    let mut list = || {
        (0..reader.count()?)
            .map(|_| {
                Ok(Vec3::new(
                    reader.number()?,
                    reader.number()?,
                    reader.number()?,
                ))
            })
            .collect::<Result<Vec<_>>>()
    };
    let (vertices, triangles) = (list()?, list()?);
    let is_whole = triangles.iter().all(|corners| {
        corners.max_element() < (vertices.len() / 3) as f32 && corners.min_element() >= 0.0
    });
    is_whole
        .then(|| Surface {
            material,
            size_m,
            vertices: vertices.into(),
            triangles: triangles.into(),
        })
        .ok_or_else(|| reader.damaged())
}

pub fn read(bytes: &[u8]) -> Result<Assets> {
    let (mut reader, mut assets) = (
        Reader::open(ASSETS_FILE, bytes, "assets", VERSION)?,
        Assets::default(),
    );
    for _ in 0..reader.count()? {
        assets.meshes.insert(
            reader.text()?,
            (0..reader.count()?)
                .map(|_| surface(&mut reader))
                .collect::<Result<_>>()?,
        );
    }
    let mut pixels = 0;
    for _ in 0..reader.count()? {
        let (name, length) = (reader.text()?, reader.count()?);
        let picture = picture::decode(ASSETS_FILE, reader.take(length)?)?;
        pixels += picture.cells().len();
        if pixels > MOST_PIXELS {
            return Err(Error::invalid(
                ASSETS_FILE,
                format!(
                    "its pictures pass the limit of {} million pixels",
                    MOST_PIXELS / 1_000_000
                ),
            ));
        }
        assets.pictures.insert(name, picture.into());
    }
    reader.finish().map(|()| assets)
}
