//! Reads one glTF primitive as a list of triangles in the scene's space.

use crate::import::input::ReadResult;
use crate::import::meshes::model::TriangleList;
use glam::{Affine2, Mat3, Mat4, Vec2, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::{Mode, Semantic};
use gltf::texture::Info;
use gltf::{Accessor, Primitive};

const CUT_SHORT: &str = "a mesh's data is cut short";

/// Reads a primitive and applies `transform` to it. Returns `None` for points or lines.
pub fn read(
    primitive: &Primitive<'_>,
    buffers: &[Vec<u8>],
    transform: Mat4,
    default_material: usize,
) -> ReadResult<Option<TriangleList>> {
    check_types(primitive)?;
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));

    let positions = reader.read_positions().ok_or(CUT_SHORT)?;
    let positions: Vec<Vec3> = positions
        .map(|position| transform.transform_point3(position.into()))
        .collect();

    let normal_matrix = Mat3::from_mat4(transform).inverse().transpose();
    let normals = match reader.read_normals() {
        Some(normals) => normals
            .map(|normal| normal_matrix * Vec3::from(normal))
            .collect(),
        None => Vec::new(),
    };

    // A mesh has one set of UVs, so it takes the set that the colour texture uses.
    let texture = primitive
        .material()
        .pbr_metallic_roughness()
        .base_color_texture();
    let uv_transform = texture.as_ref().map_or(Affine2::IDENTITY, uv_transform);
    let uvs = match reader.read_tex_coords(texture.map_or(0, |texture| texture.tex_coord())) {
        Some(uvs) => uvs
            .into_f32()
            .map(|uv| flip_v(uv_transform.transform_point2(uv.into())))
            .collect(),
        None => Vec::new(),
    };

    let vertex_order = match primitive.indices() {
        Some(_) => reader.read_indices().ok_or(CUT_SHORT)?.into_u32().collect(),
        None => (0..positions.len() as u32).collect(),
    };
    let Some(mut indices) = triangulate(vertex_order, primitive.mode()) else {
        return Ok(None);
    };
    // A mirroring transform reverses the winding order.
    if transform.determinant() < 0.0 {
        for triangle in indices.chunks_exact_mut(3) {
            triangle.swap(1, 2);
        }
    }

    let material = primitive.material().index().unwrap_or(default_material) as u16;
    let triangles = TriangleList {
        material,
        positions,
        normals,
        uvs,
        indices,
    };
    if !triangles.has_valid_indices() {
        return Err(CUT_SHORT.into());
    }
    Ok(Some(triangles))
}

/// Refuses an accessor with a type that glTF does not allow, on which the `gltf` crate would panic.
fn check_types(primitive: &Primitive<'_>) -> ReadResult<()> {
    use DataType::{F32, U8, U16, U32};

    for (semantic, accessor) in primitive.attributes() {
        match semantic {
            Semantic::Positions => check_type("positions", &accessor, Dimensions::Vec3, &[F32])?,
            Semantic::Normals => check_type("normals", &accessor, Dimensions::Vec3, &[F32])?,
            Semantic::TexCoords(_) => {
                check_type("UVs", &accessor, Dimensions::Vec2, &[U8, U16, F32])?
            }
            _ => {}
        }
    }
    if let Some(accessor) = primitive.indices() {
        check_type("indices", &accessor, Dimensions::Scalar, &[U8, U16, U32])?;
    }
    Ok(())
}

fn check_type(
    name: &str,
    accessor: &Accessor<'_>,
    dimensions: Dimensions,
    allowed: &[DataType],
) -> ReadResult<()> {
    if accessor.dimensions() != dimensions || !allowed.contains(&accessor.data_type()) {
        return Err(format!("a mesh's {name} are of the wrong type"));
    }
    Ok(())
}

/// Returns a texture's `KHR_texture_transform` as a matrix.
fn uv_transform(texture: &Info<'_>) -> Affine2 {
    let Some(transform) = texture.texture_transform() else {
        return Affine2::IDENTITY;
    };
    Affine2::from_scale_angle_translation(
        transform.scale().into(),
        -transform.rotation(),
        transform.offset().into(),
    )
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
