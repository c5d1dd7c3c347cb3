use super::model::{Model, Neighbours, Skin, from_linear};
use glam::{Vec2, Vec3};
use std::cell::RefCell;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::xml::decode_text;

/// `tobj` says what is wrong, but not where.
fn check_numbers(file: &str, text: &str) -> Result<()> {
    for (line, number) in text.lines().zip(1..) {
        let mut words = line
            .split('#')
            .next()
            .unwrap_or_default()
            .split_whitespace();
        if matches!(words.next(), Some("v" | "vt" | "vn"))
            && let Some(word) = words.find(|word| word.parse::<f32>().is_err())
        {
            let mend = if word.contains(',') {
                "; write decimals with a point"
            } else {
                ""
            };
            return Err(Error::invalid(
                format!("{file}:{number}"),
                format!("`{word}` is not a number{mend}"),
            ));
        }
    }
    Ok(())
}

pub(super) fn read(file: &str, text: &str, neighbours: Neighbours<'_>) -> Result<Model> {
    check_numbers(file, text)?;
    let (options, warnings) = (
        tobj::LoadOptions {
            ignore_lines: true,
            ignore_points: true,
            ..tobj::GPU_LOAD_OPTIONS
        },
        RefCell::new(Vec::new()),
    );
    let library = |path: &std::path::Path| {
        let name = path.to_string_lossy();
        let read = neighbours(&name).and_then(|bytes| {
            tobj::load_mtl_buf(&mut decode_text(&name, &bytes)?.as_bytes())
                .map_err(|cause| Error::invalid(&name, cause))
        });
        Ok(read
            .map_err(|error| {
                warnings
                    .borrow_mut()
                    .push(format!("its materials were left out. {error}"))
            })
            .unwrap_or_default())
    };
    let (objects, materials) = tobj::load_obj_buf(&mut text.as_bytes(), &options, library)
        .map_err(|cause| Error::invalid(file, format!("is not a whole OBJ file ({cause})")))?;
    let mut model = Model {
        warnings: warnings.into_inner(),
        skins: vec![Skin::default()],
        ..Model::default()
    };
    for material in materials.unwrap_or_default() {
        let pictures = [
            material.diffuse_texture,
            material.normal_texture,
            material.unknown_param.get("map_Pr").cloned(),
        ]
        .map(|name| {
            // Options, such as `-bm 1`, come before the name.
            let name = name.map(|name| {
                if name.starts_with('-') {
                    name.split_whitespace().last().unwrap_or_default().into()
                } else {
                    name
                }
            })?;
            model.picture(&name, neighbours(&name))
        });
        let colour = if pictures[0].is_some() {
            Colour::hex(0xffffff)
        } else {
            material
                .diffuse
                .map_or(Skin::default().colour, |rgb| from_linear(rgb.into()))
        };
        model.skins.push(Skin { colour, pictures });
    }
    for tobj::Model { mesh, .. } in objects {
        let [positions, normals] = [&mesh.positions, &mesh.normals]
            .map(|numbers| Vec::from_iter(numbers.chunks_exact(3).map(Vec3::from_slice)));
        let uvs = Vec::from_iter(mesh.texcoords.chunks_exact(2).map(Vec2::from_slice));
        let skin = mesh
            .material_id
            .map(|index| index + 1)
            .filter(|&skin| skin < model.skins.len())
            .unwrap_or(0);
        if !model.add(skin as u16, &positions, &normals, &uvs, &mesh.indices) {
            return Err(Error::invalid(file, "a face names a vertex that it lacks"));
        }
    }
    Ok(model)
}
