//! Simplifies an imported mesh for a coarser level of detail, keeping its outline, its materials and
//! its textures. meshoptimizer's algorithm collapses the edges. This file decides what it may touch.

use super::model::ImportedModel;
use glam::Vec3;
use optimesh::simplifier::{self, Attributes, SIMPLIFY_ERROR_ABSOLUTE, SimplifyTarget, VertexData};
use std::collections::HashMap;
use worldloom_runtime::geometry::{Bounds, Mesh};
use worldloom_runtime::weave::Alpha;

/// So that a leg stays a leg, a part's error is also limited by its own thickness: to this many times
/// the relative error, and never more than the second fraction.
const THIN_PART_LENIENCE: f32 = 8.0;
const MAX_ERROR_PER_THICKNESS: f32 = 0.3;
/// Parts too small to see are left out, until they add up to this fraction of the mesh's area. So
/// nails go, but a roof of small tiles stays.
const MAX_PRUNED_AREA: f32 = 0.05;
/// A part is too small to see if its longest side is under this multiple of the allowed error.
const MAX_PRUNED_SIZE: f32 = 1.5;
/// A part that loses its extent or this fraction of its area is simplified again, less.
const MAX_LOST_AREA: f32 = 0.4;
const ATTEMPTS: usize = 3;
/// A corner keeps one of its old normals only if that is this close to its new triangle's.
const MIN_NORMAL_COSINE: f32 = 0.5;
/// A texture that slides by its whole width counts as this fraction of the part's extent.
const UV_WEIGHT: f32 = 0.2;
/// How much a vertex colour may change, from 0 to 1.
const MAX_COLOUR_CHANGE: f32 = 0.2;
/// U, V, red, green and blue.
const ATTRIBUTE_COUNT: usize = 5;

/// Returns a mesh with fewer triangles, which differs from the model's by about `relative_error`
/// times its longest side.
pub fn simplify(model: &ImportedModel, relative_error: f32) -> Mesh {
    let error = relative_error * model.bounds().size().max_element();
    let mut parts = connected_parts(model);
    prune(&mut parts, error);

    let error_per_thickness = (THIN_PART_LENIENCE * relative_error).min(MAX_ERROR_PER_THICKNESS);
    let mut simplified = Mesh::default();
    for part in &parts {
        part.append(
            &part.simplified(error, error_per_thickness),
            &model.mesh,
            &mut simplified,
        );
    }
    simplified
}

/// A connected set of triangles, whose vertices are merged wherever only their normals differ.
#[derive(Default)]
struct Part {
    positions: Vec<[f32; 3]>,
    attributes: Vec<[f32; ATTRIBUTE_COUNT]>,
    /// For each vertex, the model's vertices that were merged into it.
    sources: Vec<Vec<usize>>,
    indices: Vec<u32>,
    /// Whether it has a cut-out, whose picture would be cropped if its edges moved.
    has_cut_outs: bool,
}

/// What makes two vertices the same, apart from their normals.
#[derive(PartialEq, Eq, Hash)]
struct VertexKey {
    position: [u32; 3],
    attributes: [u32; ATTRIBUTE_COUNT],
    material: u16,
}

/// Returns a position as a key. Adding zero turns -0 into 0.
fn position_key(position: [f32; 3]) -> [u32; 3] {
    position.map(|coordinate| (coordinate + 0.0).to_bits())
}

fn connected_parts(model: &ImportedModel) -> Vec<Part> {
    let mesh = &model.mesh;
    let part_of_vertex = label_parts(mesh);
    let mut parts: Vec<Part> = Vec::new();
    let mut merged = HashMap::new();

    for vertex in mesh.indices.iter().map(|&index| index as usize) {
        if part_of_vertex[vertex] == parts.len() {
            parts.push(Part::default());
        }
        let part = &mut parts[part_of_vertex[vertex]];
        let material = &model.materials[usize::from(mesh.materials[vertex])];
        part.has_cut_outs |= matches!(material.surface.alpha, Alpha::CutOut { .. });

        let is_textured = material.maps().iter().any(Option::is_some);
        let [u, v] = if is_textured {
            mesh.uvs[vertex]
        } else {
            [0.0; 2]
        };
        let [red, green, blue, _] = mesh
            .vertex_colour(vertex)
            .map(|channel| f32::from(channel) / 255.0);
        let attributes = [u, v, red, green, blue];
        let key = VertexKey {
            position: position_key(mesh.positions[vertex]),
            attributes: attributes.map(f32::to_bits),
            material: mesh.materials[vertex],
        };

        let index = *merged.entry(key).or_insert_with(|| {
            part.positions.push(mesh.positions[vertex]);
            part.attributes.push(attributes);
            part.sources.push(Vec::new());
            part.positions.len() - 1
        });
        part.sources[index].push(vertex);
        part.indices.push(index as u32);
    }
    parts
}

/// Numbers the sets of triangles that share corners, in the order of the mesh's indices, and returns
/// each vertex's number.
fn label_parts(mesh: &Mesh) -> Vec<usize> {
    let (triangles, _) = mesh.indices.as_chunks::<3>();
    let key_of = |vertex: u32| position_key(mesh.positions[vertex as usize]);
    let mut triangles_at = HashMap::<[u32; 3], Vec<usize>>::new();
    for (triangle, corners) in triangles.iter().enumerate() {
        for &corner in corners {
            triangles_at
                .entry(key_of(corner))
                .or_default()
                .push(triangle);
        }
    }

    let mut labels = vec![0; mesh.positions.len()];
    let mut part_count = 0;
    for seed in triangles {
        let Some(mut frontier) = triangles_at.remove(&key_of(seed[0])) else {
            continue;
        };
        while let Some(triangle) = frontier.pop() {
            for corner in triangles[triangle] {
                labels[corner as usize] = part_count;
                frontier.extend(triangles_at.remove(&key_of(corner)).unwrap_or_default());
            }
        }
        part_count += 1;
    }
    labels
}

/// Removes the smallest parts, as far as they would not be missed.
fn prune(parts: &mut Vec<Part>, error: f32) {
    let mut allowance = MAX_PRUNED_AREA
        * parts
            .iter()
            .map(|part| part.area(&part.indices))
            .sum::<f32>();
    parts.sort_by_cached_key(|part| part.size(&part.indices).max_element().to_bits());
    parts.retain(|part| {
        allowance -= part.area(&part.indices);
        allowance < 0.0 || part.size(&part.indices).max_element() > MAX_PRUNED_SIZE * error
    });
}

impl Part {
    /// Returns the indices of the part's simplified triangles.
    fn simplified(&self, allowed_error: f32, error_per_thickness: f32) -> Vec<u32> {
        let size = self.size(&self.indices);
        let area = self.area(&self.indices);
        // The middle side is a rod's thickness, and a board's width.
        let thickness = size.element_sum() - size.max_element() - size.min_element();
        let mut error = allowed_error.min(error_per_thickness * thickness);

        for _ in 0..ATTEMPTS {
            let indices = self.collapse_edges(error, size.max_element());
            let has_shrunk = (size - self.size(&indices)).max_element() > 2.0 * error;
            if !has_shrunk && self.area(&indices) >= (1.0 - MAX_LOST_AREA) * area {
                return indices;
            }
            error /= 2.0;
        }
        self.indices.clone()
    }

    fn collapse_edges(&self, error: f32, extent: f32) -> Vec<u32> {
        let vertices = VertexData {
            positions: self.positions.as_flattened(),
            count: self.positions.len(),
            stride: size_of::<[f32; 3]>(),
        };
        // The weights turn a change of an attribute into a fraction of the part's extent.
        let uv_weight = if self.has_cut_outs { 1.0 } else { UV_WEIGHT };
        let colour_weight = error / extent.max(f32::MIN_POSITIVE) / MAX_COLOUR_CHANGE;
        let attributes = Attributes {
            data: self.attributes.as_flattened(),
            stride: size_of::<[f32; ATTRIBUTE_COUNT]>(),
            weights: &[
                uv_weight,
                uv_weight,
                colour_weight,
                colour_weight,
                colour_weight,
            ],
            count: ATTRIBUTE_COUNT,
        };
        let target = SimplifyTarget {
            target_index_count: 0,
            target_error: error,
            options: SIMPLIFY_ERROR_ABSOLUTE,
        };

        let mut indices = vec![0; self.indices.len()];
        let (count, _) = simplifier::simplify_with_attributes(
            &mut indices,
            &self.indices,
            &vertices,
            &attributes,
            None,
            &target,
        );
        indices.truncate(count);
        indices
    }

    /// Appends triangles of this part to `output`. Each corner becomes whichever of its vertices in
    /// `source` faces most like the triangle, so flat shading stays flat, and smooth stays smooth.
    fn append(&self, indices: &[u32], source: &Mesh, output: &mut Mesh) {
        let mut copies = HashMap::new();
        for triangle in indices.as_chunks::<3>().0 {
            let face_normal = self.double_area_normal(triangle).normalize_or(Vec3::Y);
            let cosine = |vertex: usize| face_normal.dot(source.normals[vertex].into());
            let material = source.materials[self.sources[triangle[0] as usize][0]];

            for &corner in triangle {
                let candidates = &self.sources[corner as usize];
                let best = candidates
                    .iter()
                    .copied()
                    .max_by(|&a, &b| cosine(a).total_cmp(&cosine(b)));
                let vertex = best.unwrap_or(candidates[0]);
                let normal = if cosine(vertex) >= MIN_NORMAL_COSINE {
                    source.normals[vertex]
                } else {
                    face_normal.into()
                };

                let index = *copies
                    .entry((corner, normal.map(f32::to_bits), material))
                    .or_insert_with(|| {
                        let index = output.push_vertex(
                            source.positions[vertex].into(),
                            normal.into(),
                            source.uvs[vertex].into(),
                            material,
                        );
                        output.set_vertex_colour(index as usize, source.vertex_colour(vertex));
                        index
                    });
                output.indices.push(index);
            }
        }
    }

    fn double_area_normal(&self, triangle: &[u32; 3]) -> Vec3 {
        let [a, b, c] = triangle.map(|corner| Vec3::from(self.positions[corner as usize]));
        (b - a).cross(c - a)
    }

    fn area(&self, indices: &[u32]) -> f32 {
        let (triangles, _) = indices.as_chunks();
        triangles
            .iter()
            .map(|triangle| self.double_area_normal(triangle).length() / 2.0)
            .sum()
    }

    fn size(&self, indices: &[u32]) -> Vec3 {
        let corners = indices
            .iter()
            .map(|&corner| self.positions[corner as usize].into());
        Bounds::around(corners).map_or(Vec3::ZERO, |bounds| bounds.size())
    }
}
