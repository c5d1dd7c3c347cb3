//! Writes binary glTF 2.0. Only the materials and textures that some triangle uses go into the file.

use crate::error::{Error, Result};
use crate::geometry::{Bounds, Colour, Grid, Mesh};
use crate::weave::{Material, Pattern};
use crate::world::picture;
use glam::{Vec2, Vec3};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const FLOAT: u32 = 5126;
const SHORT_INDEX: u32 = 5123;
const LONG_INDEX: u32 = 5125;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;
const CLAMP_TO_EDGE: u32 = 33071;
const REPEAT: u32 = 10497;

pub struct Glb<'a> {
    palette: &'a [Material],
    /// The file's top-level lists, by name.
    lists: BTreeMap<&'static str, Vec<Value>>,
    binary: Vec<u8>,
    materials: BTreeMap<u16, usize>,
    textures: BTreeMap<String, usize>,
}

impl<'a> Glb<'a> {
    pub fn new(palette: &'a [Material]) -> Self {
        Self {
            palette,
            lists: BTreeMap::new(),
            binary: Vec::new(),
            materials: BTreeMap::new(),
            textures: BTreeMap::new(),
        }
    }

    fn push(&mut self, list: &'static str, entry: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(entry);
        list.len() - 1
    }

    fn view(&mut self, bytes: impl Iterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.binary.len();
        self.binary.extend(bytes);
        let mut view = json!({"buffer": 0, "byteOffset": start, "byteLength": self.binary.len() - start});
        target.inspect(|&target| view["target"] = target.into());
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn attribute<const N: usize>(&mut self, values: &[[f32; N]], bounds: Option<Bounds>) -> usize {
        let view = self.view(values.as_flattened().iter().flat_map(|number| number.to_le_bytes()), Some(VERTEX_BUFFER));
        let mut accessor =
            json!({"bufferView": view, "componentType": FLOAT, "count": values.len(), "type": format!("VEC{N}")});
        if let Some(Bounds { min, max }) = bounds {
            (accessor["min"], accessor["max"]) = (json!(min.to_array()), json!(max.to_array()));
        }
        self.push("accessors", accessor)
    }

    /// Some of a mesh's triangles, with only the vertices that they use. `uv_span_m` is what one texture covers.
    fn primitive(
        &mut self,
        mesh: &Mesh,
        corners: &[u32],
        material: usize,
        uv_span_m: Option<Vec2>,
        has_tangents: bool,
    ) -> Value {
        let mut used = corners.to_vec();
        used.sort_unstable();
        used.dedup();
        let gather = |all: &[[f32; 3]]| used.iter().map(|&vertex| all[vertex as usize]).collect::<Vec<_>>();
        let positions = gather(&mesh.positions);
        let mut attributes = json!({
            "POSITION": self.attribute(&positions, Bounds::around(positions.iter().map(|&point| point.into()))),
            "NORMAL": self.attribute(&gather(&mesh.normals), None),
        });
        if let Some(span_m) = uv_span_m {
            let uvs: Vec<[f32; 2]> =
                used.iter().map(|&vertex| (Vec2::from(mesh.uvs[vertex as usize]) / span_m).into()).collect();
            attributes["TEXCOORD_0"] = self.attribute(&uvs, None).into();
        }
        if has_tangents {
            let tangents = mesh.tangents();
            attributes["TANGENT"] =
                self.attribute(&Vec::from_iter(used.iter().map(|&vertex| tangents[vertex as usize])), None).into();
        }
        let (component, size) = if used.len() < usize::from(u16::MAX) { (SHORT_INDEX, 2) } else { (LONG_INDEX, 4) };
        let indices = corners.iter().map(|corner| used.partition_point(|vertex| vertex < corner) as u32);
        let view = self.view(indices.flat_map(|index| index.to_le_bytes().into_iter().take(size)), Some(INDEX_BUFFER));
        let indices = json!({"bufferView": view, "componentType": component, "count": corners.len(), "type": "SCALAR"});
        json!({"attributes": attributes, "indices": self.push("accessors", indices), "material": material})
    }

    fn texture(&mut self, png: Vec<u8>, wrap: u32) -> usize {
        let view = self.view(png.into_iter(), None);
        let source = self.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
        let sampler = self.push("samplers", json!({"wrapS": wrap, "wrapT": wrap}));
        self.push("textures", json!({"source": source, "sampler": sampler}))
    }

    fn shared_texture(&mut self, name: &str, png: impl FnOnce() -> Result<Vec<u8>>) -> Result<usize> {
        if !self.textures.contains_key(name) {
            let texture = self.texture(png()?, REPEAT);
            self.textures.insert(name.into(), texture);
        }
        Ok(self.textures[name])
    }

    fn surface(name: &str, colour: Colour, alpha: f32, roughness: f32, texture: Option<usize>) -> Value {
        let factor = colour.linear().min(Vec3::ONE).extend(alpha).to_array();
        let mut surface = json!({"baseColorFactor": factor, "metallicFactor": 0, "roughnessFactor": roughness});
        texture.inspect(|texture| surface["baseColorTexture"] = json!({"index": texture}));
        json!({"name": name, "pbrMetallicRoughness": surface})
    }

    fn material(&mut self, index: u16) -> Result<usize> {
        if let Some(&known) = self.materials.get(&index) {
            return Ok(known);
        }
        let Material { name, colour, pattern, glows, pictures: [image, normal, roughness], .. } =
            &self.palette[usize::from(index)];
        let texture = match image {
            Some((name, pixels)) => Some(self.shared_texture(name, || picture::encode(pixels))?),
            None if *pattern == Pattern::Plain => None,
            // Turned over, since V runs up a pattern's rows and down a picture's.
            None => Some(self.shared_texture(pattern.name(), || {
                let greys = pattern.texture();
                picture::encode(&Grid::from_fn(greys.width(), greys.depth(), |x, y| {
                    [greys[(x, greys.depth() - 1 - y)]; 3]
                }))
            })?),
        };
        let mut material =
            Self::surface(name, *colour, 1.0, if *pattern == Pattern::Glass { 0.15 } else { 0.9 }, texture);
        if image.as_ref().is_some_and(|(_, pixels)| pixels.cells().iter().any(|pixel| pixel[3] < 128)) {
            material["alphaMode"] = "MASK".into();
        }
        if let Some((name, pixels)) = normal {
            material["normalTexture"] = json!({"index": self.shared_texture(name, || picture::encode(pixels))?});
        }
        if let Some((name, pixels)) = roughness {
            let surface = &mut material["pbrMetallicRoughness"];
            surface["metallicRoughnessTexture"] =
                json!({"index": self.shared_texture(name, || picture::encode(pixels))?});
            surface["roughnessFactor"] = 1.into();
        }
        if *glows {
            material["emissiveFactor"] = json!(colour.linear().min(Vec3::ONE).to_array());
        }
        let written = self.push("materials", material);
        Ok(*self.materials.entry(index).or_insert(written))
    }

    fn node(&mut self, name: &str, primitives: Vec<Value>, origin: [f32; 3]) -> Option<usize> {
        let mesh =
            (!primitives.is_empty()).then(|| self.push("meshes", json!({"name": name, "primitives": primitives})))?;
        Some(self.push("nodes", json!({"name": name, "mesh": mesh, "translation": origin})))
    }

    /// Returns its node, unless it is empty.
    pub fn add_mesh(&mut self, name: &str, mesh: &Mesh, origin: [f32; 3]) -> Result<Option<usize>> {
        let mut by_material: BTreeMap<u16, Vec<u32>> = BTreeMap::new();
        for triangle in mesh.indices.chunks_exact(3) {
            by_material.entry(mesh.materials[triangle[0] as usize]).or_default().extend(triangle);
        }
        let mut primitives = Vec::new();
        for (index, corners) in by_material {
            let Material { pattern, pictures, span_m, .. } = &self.palette[usize::from(index)];
            let is_textured = *pattern != Pattern::Plain || pictures.iter().any(Option::is_some);
            let material = self.material(index)?;
            primitives.push(self.primitive(
                mesh,
                &corners,
                material,
                is_textured.then_some(Vec2::new(*span_m, -span_m)),
                pictures[1].is_some(),
            ));
        }
        Ok(self.node(name, primitives, origin))
    }

    pub fn add_ground(&mut self, mesh: &Mesh, colours: &Grid<[u8; 3]>, size_m: Vec2) -> Result<Option<usize>> {
        if mesh.indices.is_empty() {
            return Ok(None);
        }
        let texture = self.texture(picture::encode(colours)?, CLAMP_TO_EDGE);
        let material = self.push("materials", Self::surface("Ground", Colour::hex(0xffffff), 1.0, 1.0, Some(texture)));
        let primitive = self.primitive(mesh, &mesh.indices, material, Some(size_m), false);
        Ok(self.node("Ground", vec![primitive], [0.0; 3]))
    }

    pub fn add_sea(&mut self, size_m: Vec2, level_m: f32) -> Option<usize> {
        let mut mesh = Mesh::default();
        for corner in [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|corner| corner * size_m) {
            mesh.push_vertex(Vec3::new(corner.x, 0.0, corner.y), Vec3::Y, corner, 0);
        }
        mesh.indices = vec![0, 1, 2, 0, 2, 3];
        self.add_water("Sea", &mesh, level_m)
    }

    pub fn add_water(&mut self, name: &str, mesh: &Mesh, lift_m: f32) -> Option<usize> {
        if mesh.indices.is_empty() {
            return None;
        }
        let mut material = Self::surface(name, Colour::hex(0x2f7591), 0.85, 0.15, None);
        material["alphaMode"] = "BLEND".into();
        let material = self.push("materials", material);
        let primitive = self.primitive(mesh, &mesh.indices, material, None, false);
        self.node(name, vec![primitive], [0.0, lift_m, 0.0])
    }

    pub fn add_group(&mut self, name: &str, children: Vec<usize>) -> Option<usize> {
        (!children.is_empty()).then(|| self.push("nodes", json!({"name": name, "children": children})))
    }

    pub fn finish(mut self, roots: &[usize]) -> Result<Vec<u8>> {
        self.push("scenes", if roots.is_empty() { json!({}) } else { json!({"nodes": roots}) });
        if !self.binary.is_empty() {
            self.push("buffers", json!({"byteLength": self.binary.len()}));
        }
        // The asset comes first, so that the stamp is near the start of the file.
        let asset = json!({"version": "2.0", "generator": crate::STAMP});
        let mut text = format!("{{\"asset\":{asset},\"scene\":0,{}", &json!(self.lists).to_string()[1..]).into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let chunks = [(b"JSON", &text), (b"BIN\0", &self.binary)].into_iter().filter(|(_, bytes)| !bytes.is_empty());
        let length = u32::try_from(12 + chunks.clone().map(|(_, bytes)| 8 + bytes.len()).sum::<usize>())
            .map_err(|_| Error::invalid("glTF", "the file would pass 4 GB; export a coarser level, or one town"))?;
        let mut file = [*b"glTF", 2_u32.to_le_bytes(), length.to_le_bytes()].concat();
        for (kind, bytes) in chunks {
            file.extend((bytes.len() as u32).to_le_bytes().iter().chain(kind));
            file.extend_from_slice(bytes);
        }
        Ok(file)
    }
}
