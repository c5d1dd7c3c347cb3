//! Writes the generator XML for one level of detail of a kit piece (an imported mesh). The level is
//! either the artist's mesh or a few boxes that approximate it.
//!
//! Both are normalised to a unit cube with the middle of its base at the origin. The piece's
//! generator then scales that cube to size.

use super::proxy_boxes::{ColouredTriangle, proxy_boxes};
use crate::import::{ImportedMaterial, ImportedModel};
use crate::project::KitPiece;
use glam::{Mat3, Vec2, Vec3};
use worldloom_runtime::Mesh;
use worldloom_runtime::geometry::{Bounds, Key};
use worldloom_runtime::weave::{Assets, Material, Submesh};

/// How many boxes may replace a mesh at each level. Level 0 is always a mesh.
const MAX_BOXES: [usize; KitPiece::LEVEL_COUNT] = [0, 6, 3, 2];
/// A box has four sides and a top.
const TRIANGLES_PER_BOX: usize = 10;
/// Boxes replace a mesh only if it has over this many times their triangles.
const MIN_REDUCTION: usize = 2;
/// From the unit cube's corner to the middle of its base.
const BASE_CENTRE: Vec3 = Vec3::new(0.5, 0.0, 0.5);

/// The XML that draws one level.
#[derive(Default)]
pub(super) struct LevelXml {
    /// The `<Material>`s that the shapes name.
    pub materials: String,
    /// The body of the level's method.
    pub shapes: String,
}

/// Formats a vector as a generator expression.
pub(super) fn vector_text(vector: Vec3) -> String {
    format!("({:.4}, {:.4}, {:.4})", vector.x, vector.y, vector.z)
}

/// Returns XML that draws the artist's mesh, and adds that mesh to `assets` with its images.
pub(super) fn mesh_level(
    piece: &KitPiece,
    level: usize,
    model: &ImportedModel,
    assets: &mut Assets,
) -> LevelXml {
    let mut materials = String::new();
    let mut submeshes = Vec::new();
    for (index, imported) in model.materials.iter().enumerate() {
        let indices = indices_with_material(&model.mesh, index);
        if indices.is_empty() {
            continue;
        }
        let material = format!("{}_{level}_{index}", piece.name);
        materials += &textured_material(&material, imported, assets);
        submeshes.push(submesh(piece, &model.mesh, &indices, material));
    }

    let mesh_name = format!("{}/{level}", piece.name);
    let shapes = format!(r#"<Mesh file="{mesh_name}"/>"#);
    assets.meshes.insert(mesh_name, submeshes);
    LevelXml { materials, shapes }
}

/// Returns the part of a mesh's index list that has one material.
fn indices_with_material(mesh: &Mesh, material: usize) -> Vec<u32> {
    let has_material = |vertex: &u32| usize::from(mesh.materials[*vertex as usize]) == material;
    mesh.indices.iter().copied().filter(has_material).collect()
}

/// Returns the XML of a material, whose images are added to `assets`.
fn textured_material(name: &str, imported: &ImportedMaterial, assets: &mut Assets) -> String {
    let mut xml = format!(
        r#"<Material name="{name}" colour="{}" span="1""#,
        imported.colour
    );
    for (attribute, image) in Material::IMAGE_ATTRIBUTES
        .into_iter()
        .zip(&imported.pictures)
    {
        let Some(image) = image else { continue };
        // Named by content, since the pieces of a kit often share one atlas.
        let hash = Key::default().bytes(image.cells().as_flattened());
        let image_name = format!("kit/{:016x}", hash.0);
        xml += &format!(r#" {attribute}="{image_name}""#);
        assets.images.insert(image_name, image.clone());
    }
    xml + "/>"
}

/// Builds a submesh of the triangles that `indices` lists, with only the vertices that they use.
fn submesh(piece: &KitPiece, mesh: &Mesh, indices: &[u32], material: String) -> Submesh {
    let mut used_vertices = indices.to_vec();
    used_vertices.sort_unstable();
    used_vertices.dedup();

    let unit_cube = UnitCubeTransform::new(piece);
    // A `Submesh` stores everything as `Vec3`s, the only lists that a generator can pass on. So
    // each vertex is three entries (position, normal, UV), and indices are floats.
    let mut vertices = Vec::with_capacity(used_vertices.len() * 3);
    for &vertex in &used_vertices {
        let vertex = vertex as usize;
        vertices.push(unit_cube.position(mesh.positions[vertex].into()));
        vertices.push(unit_cube.normal(mesh.normals[vertex].into()));
        vertices.push(Vec2::from(mesh.uvs[vertex]).extend(0.0));
    }

    let new_index = |old_index: u32| used_vertices.partition_point(|&used| used < old_index) as f32;
    let (triangles, _) = indices.as_chunks::<3>();
    Submesh {
        material,
        size_m: piece.size_m(),
        vertices: vertices.into(),
        triangles: triangles
            .iter()
            .map(|corners| Vec3::from(corners.map(new_index)))
            .collect(),
    }
}

/// Returns XML that approximates a finer mesh with boxes, or `None` if that saves too few
/// triangles.
pub(super) fn proxy_level(
    piece: &KitPiece,
    level: usize,
    model: &ImportedModel,
) -> Option<LevelXml> {
    let max_boxes = MAX_BOXES[level];
    if model.mesh.triangle_count() <= MIN_REDUCTION * max_boxes * TRIANGLES_PER_BOX {
        return None;
    }

    let unit_cube = UnitCubeTransform::new(piece);
    let triangles = model
        .mesh
        .triangles()
        .enumerate()
        .map(|(index, corners)| ColouredTriangle {
            corners: corners.map(|corner| unit_cube.position(corner)),
            colour: model.triangle_colour(index * 3),
        });

    let mut xml = LevelXml::default();
    for (index, proxy) in proxy_boxes(triangles, max_boxes).iter().enumerate() {
        let bounds = proxy.bounds;
        let at = vector_text(bounds.centre().with_y(bounds.min.y) + BASE_CENTRE);
        let size = vector_text(bounds.size());

        // A box has one material, so the sides and the top are each drawn as a box of their own.
        let colours_and_omitted_faces = [
            (proxy.side_colour(), "top bottom"),
            (proxy.top_colour(), "front right back left bottom"),
        ];
        for (face_set, (colour, omit)) in colours_and_omitted_faces.into_iter().enumerate() {
            let material = format!("{}_{level}_box{index}_{face_set}", piece.name);
            xml.materials += &format!(r#"<Material name="{material}" colour="{colour}"/>"#);
            xml.shapes += &format!(
                r#"<Box at="{at}" size="size * {size}" omit="{omit}" material="@{material}"/>"#
            );
        }
    }
    Some(xml)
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
