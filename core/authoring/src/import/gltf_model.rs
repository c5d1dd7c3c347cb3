use super::model::{Model, Neighbours, Skin, from_linear};
use base64::Engine;
use glam::{Affine2, Mat3, Mat4, Vec2, Vec3};
use gltf::mesh::{Mode, Semantic};
use worldloom_runtime::error::{Error, Result};

/// A file whose nodes form a loop would go on for ever.
const MOST_NODES: usize = 100_000;

fn fetch(uri: &str, neighbours: Neighbours<'_>) -> Result<Vec<u8>> {
    match uri
        .strip_prefix("data:")
        .and_then(|data| data.split_once(";base64,"))
    {
        Some((_, data)) => base64::prelude::BASE64_STANDARD
            .decode(data)
            .map_err(|cause| Error::invalid("its embedded data", cause)),
        None => neighbours(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy()),
    }
}

/// The `gltf` crate panics on some faults. Those that are known are named first, and any other is caught.
pub(super) fn read(file: &str, bytes: &[u8], neighbours: Neighbours<'_>) -> Result<Model> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        read_unguarded(file, bytes, neighbours)
    }))
    .unwrap_or_else(|_| {
        Err(Error::invalid(
            file,
            "is not a glTF file that can be read; export it again",
        ))
    })
}

/// The first of a primitive's lists that holds another type of number than glTF allows.
fn mistyped(primitive: &gltf::Primitive<'_>) -> Option<&'static str> {
    use gltf::accessor::DataType::{F32, U8, U16, U32};
    use gltf::accessor::Dimensions;
    let lists = primitive
        .attributes()
        .filter_map(|(semantic, list)| match semantic {
            Semantic::Positions => Some(("positions", list, Dimensions::Vec3, &[F32][..])),
            Semantic::Normals => Some(("normals", list, Dimensions::Vec3, &[F32][..])),
            Semantic::TexCoords(_) => Some(("UVs", list, Dimensions::Vec2, &[U8, U16, F32][..])),
            _ => None,
        });
    lists
        .chain(
            primitive
                .indices()
                .map(|list| ("indices", list, Dimensions::Scalar, &[U8, U16, U32][..])),
        )
        .find(|(_, list, shape, types)| {
            list.dimensions() != *shape || !types.contains(&list.data_type())
        })
        .map(|(name, ..)| name)
}

fn read_unguarded(file: &str, bytes: &[u8], neighbours: Neighbours<'_>) -> Result<Model> {
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::invalid(
            file,
            format!("is not a glTF file that can be read ({cause})"),
        )
    };
    let gltf::Gltf { document, blob } =
        gltf::Gltf::from_slice_without_validation(bytes).map_err(|cause| damaged(&cause))?;
    let root = document.into_json();
    let mut attributes = root
        .meshes
        .iter()
        .flat_map(|mesh| &mesh.primitives)
        .flat_map(|it| it.attributes.values());
    if attributes.any(|accessor| accessor.value() >= root.accessors.len()) {
        return Err(damaged(&"a mesh names an accessor that it lacks"));
    }
    if root.images.iter().any(|image| {
        image
            .buffer_view
            .map_or(image.uri.is_none(), |_| image.mime_type.is_none())
    }) {
        return Err(damaged(&"an image has no source, or no type"));
    }
    let document = gltf::Document::from_json(root).map_err(|cause| damaged(&cause))?;
    let buffer = |buffer: gltf::Buffer<'_>| match buffer.source() {
        gltf::buffer::Source::Bin => blob
            .clone()
            .ok_or_else(|| damaged(&"its binary part is missing")),
        gltf::buffer::Source::Uri(uri) => {
            fetch(uri, neighbours).map_err(|error| Error::invalid(file, error))
        }
    };
    let buffers: Vec<Vec<u8>> = document.buffers().map(buffer).collect::<Result<_>>()?;
    if document
        .accessors()
        .any(|accessor| accessor.count() == 0 || accessor.count() > 50_000_000)
    {
        return Err(damaged(&"an accessor has an impossible count"));
    }
    let mut model = Model::default();
    let mut picture = |image: gltf::Image<'_>| match image.source() {
        gltf::image::Source::Uri { uri, .. } => model.picture(
            if uri.starts_with("data:") { file } else { uri },
            fetch(uri, neighbours),
        ),
        gltf::image::Source::View { view, .. } => {
            let bytes = buffers[view.buffer().index()]
                .get(view.offset()..)
                .and_then(|rest| rest.get(..view.length()));
            model.picture(
                file,
                bytes
                    .map(Vec::from)
                    .ok_or_else(|| damaged(&"it is cut short")),
            )
        }
    };
    let pictures: Vec<_> = document.images().map(&mut picture).collect();
    for material in document.materials() {
        let surface = material.pbr_metallic_roughness();
        let textures = [
            surface.base_color_texture().map(|it| it.texture()),
            material.normal_texture().map(|it| it.texture()),
            surface.metallic_roughness_texture().map(|it| it.texture()),
        ];
        let pictures = textures.map(|texture| pictures[texture?.source().index()].clone());
        model.skins.push(Skin {
            colour: from_linear(Vec3::from_slice(&surface.base_color_factor())),
            pictures,
        });
    }
    model.skins.push(Skin::default());

    let roots = document
        .default_scene()
        .or(document.scenes().next())
        .into_iter()
        .flat_map(|scene| scene.nodes());
    let (mut ahead, mut visits): (Vec<_>, _) = (
        roots.map(|node| (node, Mat4::IDENTITY)).collect(),
        0..MOST_NODES,
    );
    while let Some((node, outer)) = ahead.pop() {
        visits
            .next()
            .ok_or_else(|| damaged(&"it has too many nodes, or they form a loop"))?;
        let transform = outer * Mat4::from_cols_array_2d(&node.transform().matrix());
        ahead.extend(node.children().map(|child| (child, transform)));
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            if let Some(list) = mistyped(&primitive) {
                return Err(damaged(&format!("a mesh's {list} are of the wrong type")));
            }
            add(&mut model, &primitive, &buffers, transform)
                .ok_or_else(|| damaged(&"a mesh's data is cut short"))?;
        }
    }
    Ok(model)
}

fn add(
    model: &mut Model,
    primitive: &gltf::Primitive<'_>,
    buffers: &[Vec<u8>],
    transform: Mat4,
) -> Option<()> {
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let positions: Vec<Vec3> = reader
        .read_positions()?
        .map(|position| transform.transform_point3(position.into()))
        .collect();
    let turn = Mat3::from_mat4(transform).inverse().transpose();
    let normals: Vec<Vec3> = reader
        .read_normals()
        .into_iter()
        .flatten()
        .map(|normal| turn * Vec3::from(normal))
        .collect();
    let texture = primitive
        .material()
        .pbr_metallic_roughness()
        .base_color_texture();
    let shift = texture
        .as_ref()
        .and_then(|texture| texture.texture_transform());
    let shift = shift.map_or(Affine2::IDENTITY, |it| {
        Affine2::from_scale_angle_translation(it.scale().into(), -it.rotation(), it.offset().into())
    });
    let uvs = reader
        .read_tex_coords(texture.map_or(0, |texture| texture.tex_coord()))
        .into_iter()
        .flat_map(|uvs| uvs.into_f32());
    let uvs: Vec<Vec2> = uvs
        .map(|uv| shift.transform_point2(uv.into()) * Vec2::new(1.0, -1.0) + Vec2::Y)
        .collect();
    let order: Vec<u32> = if primitive.indices().is_some() {
        reader.read_indices()?.into_u32().collect()
    } else {
        (0..positions.len() as u32).collect()
    };
    let mut corners: Vec<u32> = match primitive.mode() {
        Mode::Triangles => order,
        Mode::TriangleStrip => order
            .windows(3)
            .enumerate()
            .flat_map(|(index, it)| [it[0], it[1 + index % 2], it[2 - index % 2]])
            .collect(),
        Mode::TriangleFan => order
            .windows(2)
            .skip(1)
            .flat_map(|it| [order[0], it[0], it[1]])
            .collect(),
        _ => return Some(()),
    };
    // A mirror turns every triangle over.
    corners
        .chunks_exact_mut(3)
        .filter(|_| transform.determinant() < 0.0)
        .for_each(|triangle| triangle.swap(1, 2));
    let skin = primitive
        .material()
        .index()
        .unwrap_or(model.skins.len() - 1);
    model
        .add(skin as u16, &positions, &normals, &uvs, &corners)
        .then_some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_that_the_crate_would_panic_on_is_named() {
        let whole = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "images": [],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [0, 0, 0]}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}]}"#;
        let try_it = |text: &str| read("a.gltf", text.as_bytes(), &|_| Ok(vec![0; 36])).map(drop);
        assert_eq!(try_it(whole), Ok(()));
        for (right, wrong, words) in [
            (
                r#""POSITION": 0}"#,
                r#""POSITION": 0}, "indices": 0"#,
                "indices are of the wrong type",
            ),
            (
                r#""POSITION": 0"#,
                r#""POSITION": 7"#,
                "an accessor that it lacks",
            ),
            ("5126", "5123", "positions are of the wrong type"),
            (r#""images": []"#, r#""images": [{}]"#, "no source"),
        ] {
            let message = try_it(&whole.replace(right, wrong))
                .unwrap_err()
                .to_string();
            assert!(message.contains(words), "{message}");
        }
    }
}
