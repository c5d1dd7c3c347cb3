//! Reads OBJ, glTF and GLB files as triangles with materials, in the file's own units and with its nodes' transforms.

use glam::{Vec2, Vec3};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Bounds, Colour, Mesh};
use worldloom_runtime::weave::Picture;

pub const MESH_EXTENSIONS: [&str; 3] = ["glb", "gltf", "obj"];
pub(super) const MOST_PICTURE_PIXELS: u32 = 2048;

/// Gives the bytes of a file that a model names, by its path from the model's folder.
pub type Neighbours<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>>;

#[derive(Debug, Clone, PartialEq)]
pub struct Skin {
    pub colour: Colour,
    /// Its colour, its normals and its roughness.
    pub pictures: [Option<Picture>; 3],
}

impl Default for Skin {
    fn default() -> Self {
        Self {
            colour: Colour::hex(0xc8c4bc),
            pictures: Default::default(),
        }
    }
}

/// V runs up a picture.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Model {
    /// Its material numbers are indices into `skins`.
    pub mesh: Mesh,
    pub skins: Vec<Skin>,
    pub warnings: Vec<String>,
}

pub fn is_mesh(file: &str, bytes: &[u8]) -> bool {
    bytes.starts_with(b"glTF")
        || MESH_EXTENSIONS
            .iter()
            .any(|extension| file.to_lowercase().ends_with(&format!(".{extension}")))
}

pub fn read_model(file: &str, bytes: &[u8], neighbours: Neighbours<'_>) -> Result<Model> {
    let model = if bytes.starts_with(b"glTF") {
        super::gltf_model::read(file, bytes, neighbours)?
    } else {
        match worldloom_runtime::xml::decode_text(file, bytes)? {
            text if text.trim_start().starts_with('{') => {
                super::gltf_model::read(file, text.as_bytes(), neighbours)?
            }
            text => super::obj_model::read(file, &text, neighbours)?,
        }
    };
    match model
        .mesh
        .positions
        .as_flattened()
        .iter()
        .all(|number| number.abs() < 1e9)
    {
        _ if model.mesh.indices.is_empty() => Err(Error::invalid(file, "holds no triangles")),
        true => Ok(model),
        false => Err(Error::invalid(
            file,
            "has a vertex that is not a finite place",
        )),
    }
}

/// Rounded to the nearest byte.
pub(super) fn from_linear(rgb: Vec3) -> Colour {
    Colour::from_unit(rgb.map(|light| {
        if light < 0.0031308 {
            12.92 * light
        } else {
            1.055 * libm::powf(light, 1.0 / 2.4) - 0.055
        }
    }))
}

impl Model {
    /// Of the vertices that its triangles use.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.mesh.triangles().flatten()).unwrap_or(Bounds {
            min: Vec3::ZERO,
            max: Vec3::ZERO,
        })
    }

    /// Missing normals make flat faces. Returns false if a corner names no vertex.
    pub(super) fn add(
        &mut self,
        skin: u16,
        positions: &[Vec3],
        normals: &[Vec3],
        uvs: &[Vec2],
        corners: &[u32],
    ) -> bool {
        if corners
            .iter()
            .any(|&corner| corner as usize >= positions.len())
        {
            return false;
        }
        let (first, uv) = (self.mesh.positions.len() as u32, |vertex: usize| {
            uvs.get(vertex)
                .copied()
                .filter(|uv| uv.is_finite())
                .unwrap_or_default()
        });
        if normals.len() == positions.len() {
            (0..positions.len()).for_each(|vertex| {
                _ = self.mesh.push_vertex(
                    positions[vertex],
                    normals[vertex].normalize_or(Vec3::Y),
                    uv(vertex),
                    skin,
                )
            });
            self.mesh.indices.extend(
                corners
                    .as_chunks::<3>()
                    .0
                    .as_flattened()
                    .iter()
                    .map(|corner| first + corner),
            );
            return true;
        }
        for triangle in corners.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|corner| positions[corner as usize]);
            for vertex in triangle.map(|corner| corner as usize) {
                let index = self.mesh.push_vertex(
                    positions[vertex],
                    (b - a).cross(c - a).normalize_or(Vec3::Y),
                    uv(vertex),
                    skin,
                );
                self.mesh.indices.push(index);
            }
        }
        true
    }

    /// A picture that cannot be read is a warning, and its material keeps its plain colour.
    pub(super) fn picture(&mut self, name: &str, bytes: Result<Vec<u8>>) -> Option<Picture> {
        let pixels = bytes.and_then(|bytes| super::read_colours(name, &bytes, MOST_PICTURE_PIXELS));
        pixels
            .map_err(|error| {
                self.warnings
                    .push(format!("a texture was left out. {error}"))
            })
            .ok()
            .map(Into::into)
    }

    /// The mean colour of a triangle, by its first corner's place in `mesh.indices`.
    pub fn colour_of(&self, first_corner: usize) -> Vec3 {
        let corners = &self.mesh.indices[first_corner..first_corner + 3];
        let skin = &self.skins[usize::from(self.mesh.materials[corners[0] as usize])];
        let uv = corners
            .iter()
            .map(|&corner| Vec2::from(self.mesh.uvs[corner as usize]))
            .sum::<Vec2>()
            / 3.0;
        let texel = skin.pictures[0].as_ref().map_or([u8::MAX; 4], |picture| {
            picture.nearest((uv * Vec2::new(1.0, -1.0)).fract_gl())
        });
        skin.colour.unit() * Colour([texel[0], texel[1], texel[2]]).unit()
    }
}
