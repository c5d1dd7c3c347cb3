//! Turns the meshes of a kit's pieces into assets, and their materials into XML.
//!
//! A mesh is normalised to a unit cube with the middle of its base at the origin. The piece's
//! generator then scales that cube to size.

use crate::import::ImportedMaterial;
use crate::project::{DrawnLevel, KitPiece};
use glam::{Mat3, Vec2, Vec3};
use std::collections::HashMap;
use std::sync::Arc;
use worldloom_runtime::Mesh;
use worldloom_runtime::geometry::{Bounds, Grid, Key};
use worldloom_runtime::weave::{Assets, Material, SharedImage, Submesh};
use worldloom_runtime::xml::Element;

/// From the unit cube's corner to the middle of its base.
const BASE_CENTRE: Vec3 = Vec3::new(0.5, 0.0, 0.5);

/// Adds a kit's meshes and images to some assets. Equal materials are shared between levels and
/// between pieces, since an engine pays a draw call for each.
pub(super) struct KitAssets<'a> {
    assets: &'a mut Assets,
    /// The name of each material, by its XML without the name.
    material_names: HashMap<String, String>,
    /// The name of each image, by its address, so that it is hashed once.
    image_names: HashMap<*const Grid<[u8; 4]>, String>,
    /// The `<Material>`s that have been made.
    pub materials: Vec<Element>,
}

impl<'a> KitAssets<'a> {
    pub fn new(assets: &'a mut Assets) -> Self {
        Self {
            assets,
            material_names: HashMap::new(),
            image_names: HashMap::new(),
            materials: Vec::new(),
        }
    }

    /// Adds one level of a piece, and returns the name of its mesh.
    pub fn add_level(&mut self, piece: &KitPiece, level: usize, drawn: DrawnLevel<'_>) -> String {
        // The file may have equal materials, whose triangles then become one submesh.
        let mut indices_by_material: Vec<(String, Vec<u32>)> = Vec::new();
        for (index, imported) in drawn.materials.iter().enumerate() {
            let indices = indices_with_material(drawn.mesh, index);
            if indices.is_empty() {
                continue;
            }
            let material = self.material_name(imported, format!("{}_{level}_{index}", piece.name));
            match indices_by_material
                .iter_mut()
                .find(|(name, _)| *name == material)
            {
                Some((_, earlier)) => earlier.extend(indices),
                None => indices_by_material.push((material, indices)),
            }
        }
        let submeshes = indices_by_material
            .into_iter()
            .map(|(material, indices)| submesh(piece, drawn.mesh, &indices, material))
            .collect();

        let mesh_name = format!("{}/{level}", piece.name);
        self.assets.meshes.insert(mesh_name.clone(), submeshes);
        mesh_name
    }

    /// Returns the name of an equal material, or else defines the material as `new_name`.
    fn material_name(&mut self, imported: &ImportedMaterial, new_name: String) -> String {
        let mut element = Element::new("Material")
            .with("name", "")
            .with("colour", imported.colour)
            .with("span", 1);
        let attributes = Material::IMAGE_ATTRIBUTES
            .into_iter()
            .chain([Material::EMISSION_IMAGE_ATTRIBUTE]);
        for (attribute, image) in attributes.zip(imported.maps()) {
            if let Some(image) = image {
                element.set(attribute, self.image_name(image));
            }
        }
        imported.surface.write(&mut element);

        let name = self
            .material_names
            .entry(element.to_string())
            .or_insert_with(|| {
                self.materials.push(element.with("name", &new_name));
                new_name
            });
        name.clone()
    }

    /// Names an image by its contents, since the pieces of a kit often share one atlas.
    fn image_name(&mut self, image: &SharedImage) -> String {
        let name = self
            .image_names
            .entry(Arc::as_ptr(image))
            .or_insert_with(|| {
                let hash = Key::new(image.width() as u64).bytes(image.cells().as_flattened());
                let name = format!("kit/{:016x}", hash.0);
                self.assets.images.insert(name.clone(), image.clone());
                name
            });
        name.clone()
    }
}

/// Returns the part of a mesh's index list that has one material.
fn indices_with_material(mesh: &Mesh, material: usize) -> Vec<u32> {
    let has_material = |vertex: &u32| usize::from(mesh.materials[*vertex as usize]) == material;
    mesh.indices.iter().copied().filter(has_material).collect()
}

/// Builds a submesh of the triangles that `indices` lists, with only the vertices that they use.
fn submesh(piece: &KitPiece, mesh: &Mesh, indices: &[u32], material: String) -> Submesh {
    let mut used_vertices = indices.to_vec();
    used_vertices.sort_unstable();
    used_vertices.dedup();
    let has_colours = used_vertices
        .iter()
        .any(|&vertex| mesh.vertex_colour(vertex as usize) != [u8::MAX; 4]);

    let unit_cube = UnitCubeTransform::new(piece);
    let mut vertices = Vec::new();
    for &vertex in &used_vertices {
        let vertex = vertex as usize;
        let [red, green, blue, alpha] = mesh.vertex_colour(vertex).map(f32::from);
        vertices.push(unit_cube.position(mesh.positions[vertex].into()));
        vertices.push(unit_cube.normal(mesh.normals[vertex].into()));
        vertices.push(Vec2::from(mesh.uvs[vertex]).extend(alpha));
        if has_colours {
            vertices.push(Vec3::new(red, green, blue));
        }
    }

    let new_index = |old_index: u32| used_vertices.partition_point(|&used| used < old_index) as f32;
    let (triangles, _) = indices.as_chunks::<3>();
    Submesh {
        material,
        size_m: piece.size_m(),
        has_colours,
        vertices: vertices.into(),
        triangles: triangles
            .iter()
            .map(|corners| Vec3::from(corners.map(new_index)))
            .collect(),
    }
}

/// Transforms a piece's mesh from its file's space into the unit cube, with its front towards +Z.
struct UnitCubeTransform {
    rotation: Mat3,
    bounds: Bounds,
}

impl UnitCubeTransform {
    fn new(piece: &KitPiece) -> Self {
        Self {
            rotation: piece.rotation(),
            bounds: piece.bounds(),
        }
    }

    fn position(&self, position: Vec3) -> Vec3 {
        (self.rotation * position - self.bounds.min) / self.bounds.size() - BASE_CENTRE
    }

    /// Normals take the inverse transpose, so they are multiplied by the size, not divided by it.
    fn normal(&self, normal: Vec3) -> Vec3 {
        (self.rotation * normal * self.bounds.size()).normalize_or(Vec3::Y)
    }
}
