//! Walks a glTF scene's nodes, and adds each mesh to the model where its node puts it.

use super::file::{GltfFile, extension};
use super::materials::UvSource;
use super::{accessors, primitive};
use crate::import::input::ReadResult;
use crate::import::meshes::model::{ImportedMaterial, ImportedModel, TriangleList};
use glam::{Mat3, Mat4, Quat, Vec3, Vec4};
use gltf::json::{Accessor, Index, Mesh, Node, Skin};
use serde::Deserialize;
use std::collections::BTreeSet;
use worldloom_runtime::geometry::Colour;

/// Stops a file whose nodes form a loop.
const MAX_NODES: usize = 100_000;
/// Stops a small file whose instances would fill the memory.
const MAX_VERTICES_AND_INDICES: usize = 60_000_000;
const INSTANCING_EXTENSION: &str = "EXT_mesh_gpu_instancing";

/// A node that has yet to be visited.
struct PendingNode {
    node: Index<Node>,
    parent_transform: Mat4,
}

/// Adds the meshes of the file's scene. `uv_sources` has an entry for each of the file's materials.
pub fn add_meshes(
    file: &GltfFile,
    uv_sources: &[UvSource],
    model: &mut ImportedModel,
) -> ReadResult<()> {
    let pending = |node, parent_transform| PendingNode {
        node,
        parent_transform,
    };
    let mut stack = Vec::from_iter(
        root_nodes(file)
            .into_iter()
            .map(|node| pending(node, Mat4::IDENTITY)),
    );
    model.materials.push(ImportedMaterial::default());

    for _ in 0..MAX_NODES {
        let Some(PendingNode {
            node,
            parent_transform,
        }) = stack.pop()
        else {
            return Ok(());
        };
        let node = file.get(node, "node")?;
        let transform = parent_transform * local_transform(node);
        stack.extend(
            node.children
                .iter()
                .flatten()
                .map(|&child| pending(child, transform)),
        );

        if let Some(mesh) = node.mesh {
            let placed = match node.skin {
                Some(skin) => skinned_transform(file, file.get(skin, "skin")?)?,
                None => transform,
            };
            let transforms = instance_transforms(file, node, placed)?;
            add_mesh(
                file,
                file.get(mesh, "mesh")?,
                &transforms,
                uv_sources,
                model,
            )?;
        }
    }
    Err(format!(
        "the scene has {MAX_NODES} nodes or more, or the nodes form a loop"
    ))
}

/// Returns the roots of the default scene, or else of the first that is not empty, or else of the
/// whole file.
fn root_nodes(file: &GltfFile) -> Vec<Index<Node>> {
    let root = &file.root;
    let default_scene = root.scene.and_then(|scene| root.get(scene));
    if let Some(scene) = default_scene
        .into_iter()
        .chain(&root.scenes)
        .find(|scene| !scene.nodes.is_empty())
    {
        return scene.nodes.clone();
    }

    let mut roots = BTreeSet::from_iter(0..root.nodes.len() as u32);
    for child in root
        .nodes
        .iter()
        .flat_map(|node| node.children.iter().flatten())
    {
        roots.remove(&(child.value() as u32));
    }
    roots.into_iter().map(Index::new).collect()
}

/// Returns where a skin puts its mesh, taking its first joint for all of them. The transform of a
/// skinned mesh's own node has no effect.
fn skinned_transform(file: &GltfFile, skin: &Skin) -> ReadResult<Mat4> {
    let mut transform = Mat4::IDENTITY;
    if let Some(accessor) = skin.inverse_bind_matrices {
        let matrices: Vec<[f32; 16]> = accessors::read(file, accessor)?.vectors("bind matrices")?;
        transform = matrices.first().map_or(transform, Mat4::from_cols_array);
    }

    let nodes = &file.root.nodes;
    let mut next = skin.joints.first().copied();
    // The limit ends a loop of nodes.
    for _ in 0..nodes.len() {
        let Some(joint) = next else {
            break;
        };
        transform = local_transform(file.get(joint, "node")?) * transform;
        let parent = nodes
            .iter()
            .position(|node| node.children.iter().flatten().any(|&child| child == joint));
        next = parent.map(|index| Index::new(index as u32));
    }
    Ok(transform)
}

fn local_transform(node: &Node) -> Mat4 {
    if let Some(matrix) = &node.matrix {
        return Mat4::from_cols_array(matrix);
    }
    Mat4::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from),
        node.rotation
            .map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)),
        node.translation.map_or(Vec3::ZERO, Vec3::from),
    )
}

#[derive(Deserialize)]
struct Instancing {
    attributes: InstanceAttributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct InstanceAttributes {
    translation: Option<Index<Accessor>>,
    rotation: Option<Index<Accessor>>,
    scale: Option<Index<Accessor>>,
}

/// Returns the transform of each copy of a node's mesh. There is one unless the node is instanced.
fn instance_transforms(file: &GltfFile, node: &Node, transform: Mat4) -> ReadResult<Vec<Mat4>> {
    fn read<const N: usize, V: From<[f32; N]>>(
        file: &GltfFile,
        accessor: Option<Index<Accessor>>,
    ) -> ReadResult<Vec<V>> {
        accessor.map_or(Ok(Vec::new()), |accessor| {
            accessors::read(file, accessor)?.vectors("instances")
        })
    }

    let extensions = node.extensions.as_ref().map(|all| &all.others);
    let Some(Instancing { attributes }) = extension(extensions, INSTANCING_EXTENSION)? else {
        return Ok(vec![transform]);
    };
    let translations: Vec<Vec3> = read(file, attributes.translation)?;
    let rotations: Vec<Vec4> = read(file, attributes.rotation)?;
    let scales: Vec<Vec3> = read(file, attributes.scale)?;

    let mut transforms = Vec::new();
    for index in 0..translations.len().max(rotations.len()).max(scales.len()) {
        let rotation = rotations
            .get(index)
            .map_or(Vec4::W, |rotation| rotation.normalize_or(Vec4::W));
        transforms.push(
            transform
                * Mat4::from_scale_rotation_translation(
                    scales.get(index).copied().unwrap_or(Vec3::ONE),
                    Quat::from_vec4(rotation),
                    translations.get(index).copied().unwrap_or_default(),
                ),
        );
    }
    Ok(transforms)
}

fn add_mesh(
    file: &GltfFile,
    mesh: &Mesh,
    transforms: &[Mat4],
    uv_sources: &[UvSource],
    model: &mut ImportedModel,
) -> ReadResult<()> {
    // The default material comes after the file's own.
    let default_material = uv_sources.len();
    for source in &mesh.primitives {
        let material = source.material.map_or(default_material, |index| {
            index.value().min(default_material)
        });
        let uv_source = uv_sources.get(material).copied().unwrap_or_default();
        let Some(triangles) = primitive::read(file, source, material as u16, uv_source)? else {
            model.warn("its points and lines were dropped");
            continue;
        };
        if source.targets.is_some() {
            model.warn("its morph targets were dropped");
        }
        if material == default_material && !triangles.colours.is_empty() {
            // The default grey would dull the vertices' own colours.
            model.materials[material].colour = Colour([u8::MAX; 3]);
        }

        let added =
            (triangles.positions.len() + triangles.indices.len()).saturating_mul(transforms.len());
        if added
            > MAX_VERTICES_AND_INDICES
                .saturating_sub(model.mesh.positions.len() + model.mesh.indices.len())
        {
            return Err(format!(
                "the scene has more than {MAX_VERTICES_AND_INDICES} vertices and indices"
            ));
        }
        for &transform in transforms {
            model.add(&transformed(triangles.clone(), transform));
        }
    }
    Ok(())
}

fn transformed(mut list: TriangleList, transform: Mat4) -> TriangleList {
    for position in &mut list.positions {
        *position = transform.transform_point3(*position);
    }
    let normal_matrix = Mat3::from_mat4(transform).inverse().transpose();
    for normal in &mut list.normals {
        *normal = normal_matrix * *normal;
    }
    // A mirroring transform reverses the winding order.
    if transform.determinant() < 0.0 {
        for triangle in list.indices.chunks_exact_mut(3) {
            triangle.swap(1, 2);
        }
    }
    list
}
