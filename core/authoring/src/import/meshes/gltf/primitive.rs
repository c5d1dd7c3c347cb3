//! Reads one glTF primitive as a list of triangles.

use super::accessors::{self, Elements};
use super::compression::DracoMesh;
use super::file::GltfFile;
use super::materials::UvSource;
use crate::import::input::ReadResult;
use crate::import::meshes::model::{TriangleList, vertex_colour_from_linear};
use glam::{Vec2, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

/// Reads a primitive in its node's space. Returns `None` for points or lines.
pub fn read(
    file: &GltfFile,
    primitive: &Primitive,
    material: u16,
    uv_source: UvSource,
) -> ReadResult<Option<TriangleList>> {
    let draco = DracoMesh::decode(file, primitive)?;
    let attribute = |semantic: Semantic| -> ReadResult<Option<Elements>> {
        let name = semantic.to_string();
        let Some(&accessor) = primitive.attributes.get(&Valid(semantic)) else {
            return Ok(None);
        };
        if let Some(draco) = &draco
            && let Some(elements) = draco.attribute(&name, file.get(accessor, "accessor")?)?
        {
            return Ok(Some(elements));
        }
        accessors::read(file, accessor).map(Some)
    };

    let (Some(positions), Valid(mode)) = (attribute(Semantic::Positions)?, primitive.mode) else {
        return Ok(None);
    };
    let positions: Vec<Vec3> = positions.vectors("positions")?;
    let normals = match attribute(Semantic::Normals)? {
        Some(normals) => normals.vectors::<3, _>("normals")?,
        None => Vec::new(),
    };
    let uvs: Vec<Vec2> = match attribute(Semantic::TexCoords(uv_source.set))? {
        Some(uvs) => uvs.vectors("UVs")?,
        None => Vec::new(),
    };
    let colours: Vec<Vec4> = match attribute(Semantic::Colors(0))? {
        Some(rgb) if rgb.width == 3 => rgb
            .vectors::<3, Vec3>("colours")?
            .into_iter()
            .map(|rgb| rgb.extend(1.0))
            .collect(),
        Some(rgba) => rgba.vectors("colours")?,
        None => Vec::new(),
    };

    let indices = match (&draco, primitive.indices) {
        (Some(draco), _) => Some(draco.indices()),
        (None, Some(accessor)) => triangulate(accessors::read(file, accessor)?.indices()?, mode),
        (None, None) => triangulate((0..positions.len() as u32).collect(), mode),
    };
    let Some(indices) = indices else {
        return Ok(None);
    };

    let triangles = TriangleList {
        material,
        positions,
        normals,
        uvs: uvs
            .into_iter()
            .map(|uv| flip_v(uv_source.transform.transform_point2(uv)))
            .collect(),
        colours: colours.into_iter().map(vertex_colour_from_linear).collect(),
        indices,
    };
    if !triangles.has_valid_indices() {
        return Err("a triangle refers to a missing vertex".into());
    }
    Ok(Some(triangles))
}

/// glTF's V runs down a texture, and Worldloom's runs up it.
fn flip_v(uv: Vec2) -> Vec2 {
    uv * Vec2::new(1.0, -1.0) + Vec2::Y
}

/// Converts a strip or a fan to a triangle list. Returns `None` for points or lines.
fn triangulate(vertices: Vec<u32>, mode: Mode) -> Option<Vec<u32>> {
    let mut indices = Vec::new();
    match mode {
        Mode::Triangles => indices = vertices,
        Mode::TriangleStrip => {
            for (number, window) in vertices.windows(3).enumerate() {
                // Every second triangle of a strip is wound backwards.
                if number.is_multiple_of(2) {
                    indices.extend([window[0], window[1], window[2]]);
                } else {
                    indices.extend([window[0], window[2], window[1]]);
                }
            }
        }
        Mode::TriangleFan => {
            for edge in vertices.windows(2).skip(1) {
                indices.extend([vertices[0], edge[0], edge[1]]);
            }
        }
        _ => return None,
    }
    Some(indices)
}
