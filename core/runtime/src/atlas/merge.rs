//! Moves a mesh's texture coordinates onto the trim sheet, and its colours into its vertices.

use super::Atlas;
use super::sheet::Band;
use crate::geometry::Mesh;
use crate::weave::{Alpha, Material};
use glam::{Vec2, Vec3, Vec4};
use std::collections::BTreeMap;
use std::ops::Range;

/// A triangle may reach this many repeats beyond its band, where the pattern runs on.
const OVERHANG_REPEATS: f32 = 0.01;
/// A triangle that would need more slices gets its pattern stretched.
const MAX_SLICES: f32 = 64.0;

/// A mesh whose triangles are sorted by material, so that each part is one draw call.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Merged {
    /// Its material indices refer to [`Atlas::materials`].
    pub mesh: Mesh,
    /// In the order of their materials.
    pub parts: Vec<MergedPart>,
    /// For each vertex, one of the original mesh's that is on the same triangle.
    pub sources: Vec<u32>,
}

/// The triangles of one material.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct MergedPart {
    /// An index into [`Atlas::materials`].
    pub material: u16,
    /// Where they are in the mesh's `indices`.
    pub indices: Range<usize>,
}

#[derive(Clone, Copy)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
    /// In metres.
    uv: Vec2,
    /// In sRGB, out of 255.
    colour: Vec4,
    source: u32,
}

impl Vertex {
    fn of(mesh: &Mesh, source: u32) -> Self {
        let index = source as usize;
        Self {
            position: mesh.positions[index].into(),
            normal: mesh.normals[index].into(),
            uv: mesh.uvs[index].into(),
            colour: mesh.vertex_colour(index).map(f32::from).into(),
            source,
        }
    }

    /// Returns where the edge to another vertex reaches `v`. It is the same from either end.
    fn towards(self, other: Self, v: f32) -> Self {
        let [low, high] = if self.uv.y < other.uv.y {
            [self, other]
        } else {
            [other, self]
        };
        let share = (v - low.uv.y) / (high.uv.y - low.uv.y);
        Self {
            position: low.position.lerp(high.position, share),
            normal: low.normal.lerp(high.normal, share).normalize_or(low.normal),
            uv: low.uv.lerp(high.uv, share).with_y(v),
            colour: low.colour.lerp(high.colour, share),
            source: low.source,
        }
    }
}

/// How the vertices of one triangle change.
#[derive(Clone, Copy, PartialEq)]
struct Mapping {
    material: u16,
    uv_scale: Vec2,
    v_offset: f32,
    tint: Vec4,
}

impl Mapping {
    /// Puts the V of `first_repeat` at the bottom of a band, and `stretch` repeats on each of its.
    fn onto(band: Band, own: &Material, material: u16, first_repeat: f32, stretch: f32) -> Self {
        let opacity = if own.surface.alpha == Alpha::Opaque {
            1.0
        } else {
            own.surface.opacity
        };
        let repeat_scale = if band.repeats == 0 {
            Vec2::ZERO
        } else {
            Vec2::new(1.0, band.repeat_v / stretch)
        };
        Self {
            material,
            uv_scale: repeat_scale / own.span_m,
            v_offset: band.bottom_v - first_repeat * repeat_scale.y,
            tint: own.colour.unit().extend(opacity),
        }
    }

    fn unchanged(material: u16) -> Self {
        Self {
            material,
            uv_scale: Vec2::ONE,
            v_offset: 0.0,
            tint: Vec4::ONE,
        }
    }
}

struct Merger<'a> {
    source: &'a Mesh,
    merged: Merged,
    triangles: BTreeMap<u16, Vec<u32>>,
    /// For each of the source's vertices, its latest copy and that copy's `v_offset`.
    copies: Vec<Option<(u32, f32)>>,
}

pub fn merge(atlas: &Atlas, mesh: &Mesh) -> Merged {
    let band_of = |material: u16| atlas.bands.get(usize::from(material)).copied().flatten();
    let own = |material: u16| &atlas.materials[usize::from(material)];
    let has_holes = mesh.materials.iter().any(|&material| {
        band_of(material).is_some() && own(material).surface.alpha == Alpha::CUT_OUT
    });
    let opaque = atlas.material_with(if has_holes {
        Alpha::CUT_OUT
    } else {
        Alpha::Opaque
    });

    let mut merger = Merger {
        source: mesh,
        merged: Merged::default(),
        triangles: BTreeMap::new(),
        copies: vec![None; mesh.positions.len()],
    };
    for &triangle in mesh.indices.as_chunks::<3>().0 {
        let index = mesh.materials[triangle[0] as usize];
        let Some(band) = band_of(index) else {
            merger.add_whole(triangle, Mapping::unchanged(index));
            continue;
        };
        let material = if own(index).surface.alpha == Alpha::Blend {
            atlas.material_with(Alpha::Blend)
        } else {
            opaque
        };
        merger.add_to_band(triangle, band, own(index), material);
    }
    merger.finish()
}

impl Merger<'_> {
    fn add_to_band(&mut self, triangle: [u32; 3], band: Band, own: &Material, material: u16) {
        let onto =
            |first_repeat, stretch| Mapping::onto(band, own, material, first_repeat, stretch);
        if band.repeats == 0 {
            return self.add_whole(triangle, onto(0.0, 1.0));
        }
        let vs =
            Vec3::from(triangle.map(|vertex| self.source.uvs[vertex as usize][1])) / own.span_m;
        let [low, high] = [
            vs.min_element() + OVERHANG_REPEATS,
            vs.max_element() - OVERHANG_REPEATS,
        ];
        let repeats = band.repeats as f32;
        if high - low.floor() <= repeats {
            return self.add_whole(triangle, onto(low.floor(), 1.0));
        }

        // Cuts lie on whole multiples of the band, so that neighbours are cut at the same points.
        let [first, end] = [(low / repeats).floor(), (high / repeats).ceil()];
        if !(0.0..=MAX_SLICES).contains(&(end - first)) {
            return self.add_whole(triangle, onto(first * repeats, end - first));
        }
        let mut rest = triangle
            .map(|vertex| Vertex::of(self.source, vertex))
            .to_vec();
        for slice in 0..(end - first) as usize {
            let first_repeat = (first + slice as f32) * repeats;
            let is_last = first + slice as f32 + 1.0 == end;
            let polygon = if is_last {
                std::mem::take(&mut rest)
            } else {
                take_below(&mut rest, (first_repeat + repeats) * own.span_m)
            };
            self.add_polygon(&polygon, onto(first_repeat, 1.0));
        }
    }

    fn add_whole(&mut self, triangle: [u32; 3], mapping: Mapping) {
        let copies = triangle.map(|vertex| match self.copies[vertex as usize] {
            Some((copy, v_offset)) if v_offset == mapping.v_offset => copy,
            _ => {
                let copy = self.add_vertex(Vertex::of(self.source, vertex), mapping);
                self.copies[vertex as usize] = Some((copy, mapping.v_offset));
                copy
            }
        });
        let triangles = self.triangles.entry(mapping.material).or_default();
        triangles.extend(copies);
    }

    fn add_polygon(&mut self, corners: &[Vertex], mapping: Mapping) {
        if corners.len() < 3 {
            return;
        }
        let first = self.merged.sources.len() as u32;
        for &corner in corners {
            self.add_vertex(corner, mapping);
        }
        let triangles = self.triangles.entry(mapping.material).or_default();
        for second in first + 1..first + corners.len() as u32 - 1 {
            triangles.extend([first, second, second + 1]);
        }
    }

    fn add_vertex(&mut self, vertex: Vertex, mapping: Mapping) -> u32 {
        let Merged { mesh, sources, .. } = &mut self.merged;
        let uv = vertex.uv * mapping.uv_scale + Vec2::Y * mapping.v_offset;
        let colour = (vertex.colour * mapping.tint + 0.5).to_array();
        sources.push(vertex.source);
        mesh.colours.push(colour.map(|channel| channel as u8));
        mesh.push_vertex(vertex.position, vertex.normal, uv, mapping.material)
    }

    fn finish(mut self) -> Merged {
        let Merged { mesh, parts, .. } = &mut self.merged;
        for (material, indices) in self.triangles {
            let start = mesh.indices.len();
            mesh.indices.extend(indices);
            parts.push(MergedPart {
                material,
                indices: start..mesh.indices.len(),
            });
        }
        self.merged
    }
}

/// Cuts a convex polygon where its V is `v`. Returns the part below, and leaves the rest.
fn take_below(polygon: &mut Vec<Vertex>, v: f32) -> Vec<Vertex> {
    let mut below = Vec::new();
    let mut above = Vec::new();
    for (index, &corner) in polygon.iter().enumerate() {
        let next = polygon[(index + 1) % polygon.len()];
        if corner.uv.y <= v {
            below.push(corner);
        }
        if corner.uv.y >= v {
            above.push(corner);
        }
        if (corner.uv.y - v) * (next.uv.y - v) < 0.0 {
            let crossing = corner.towards(next, v);
            below.push(crossing);
            above.push(crossing);
        }
    }
    *polygon = above;
    below
}
