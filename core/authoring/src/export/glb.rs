//! Writes binary glTF 2.0. Large buffers wait on disk, so a file may be larger than the memory that it takes.

use super::Pose;
use glam::{Quat, Vec3};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};
use std::io::{self, Seek, Write};
use std::path::Path;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Bounds, Key, Mesh};
use worldloom_runtime::weave::Material;

pub const MOST_BYTES: u64 = u32::MAX as u64;
const MOST_BYTES_IN_MEMORY: usize = 64 << 20;
const FLOAT: u32 = 5126;
const SHORT_INDEX: u32 = 5123;
const LONG_INDEX: u32 = 5125;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;
/// A position, a normal and a UV.
pub const VERTEX_BYTES: usize = 32;
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

pub struct Glb<'a> {
    pub(super) palette: &'a [Material],
    /// The file's top-level lists by name, each as a count and as text.
    lists: BTreeMap<&'static str, (usize, String)>,
    binary: tempfile::SpooledTempFile,
    length: u64,
    /// By the hash of their contents.
    meshes: HashMap<Key, usize>,
    pub(super) materials: BTreeMap<u16, (usize, bool)>,
    pub(super) textures: BTreeMap<String, usize>,
    is_instanced: bool,
}

pub fn too_large(bytes: u64) -> Error {
    let mend = "export it in more tiles, at a coarser level, or one town at a time";
    Error::invalid(
        "glTF",
        format!(
            "a file would take about {:.1} GB, and a GLB holds only 4; {mend}",
            bytes as f64 / 1e9
        ),
    )
}

/// A material's triangles, with only the vertices that they use.
struct Primitive {
    material: u16,
    vertices: Vec<u32>,
    corners: Vec<u32>,
}

fn primitives(mesh: &Mesh) -> Vec<Primitive> {
    let (mut all, mut numbers) = (BTreeMap::new(), vec![u32::MAX; mesh.positions.len()]);
    for run in mesh
        .indices
        .chunk_by(|&a, &b| mesh.materials[a as usize] == mesh.materials[b as usize])
    {
        let material = mesh.materials[run[0] as usize];
        let own = all.entry(material).or_insert(Primitive {
            material,
            vertices: Vec::new(),
            corners: Vec::new(),
        });
        for &vertex in run {
            if numbers[vertex as usize] == u32::MAX {
                numbers[vertex as usize] = own.vertices.len() as u32;
                own.vertices.push(vertex);
            }
            own.corners.push(numbers[vertex as usize]);
        }
    }
    all.into_values().collect()
}

fn bytes_of(numbers: impl IntoIterator<Item = f32>) -> impl Iterator<Item = u8> {
    numbers.into_iter().flat_map(f32::to_le_bytes)
}

impl<'a> Glb<'a> {
    /// Without a folder to wait in, all is kept in memory.
    pub fn new(palette: &'a [Material], scratch: Option<&Path>) -> Self {
        let binary = scratch.map_or_else(
            || tempfile::spooled_tempfile(usize::MAX),
            |folder| tempfile::spooled_tempfile_in(MOST_BYTES_IN_MEMORY, folder),
        );
        let (lists, meshes, materials, textures) = Default::default();
        Self {
            palette,
            lists,
            binary,
            length: 0,
            meshes,
            materials,
            textures,
            is_instanced: false,
        }
    }

    pub(super) fn push(&mut self, list: &'static str, entry: impl std::fmt::Display) -> usize {
        let (count, text) = self.lists.entry(list).or_default();
        _ = std::fmt::Write::write_fmt(
            text,
            format_args!("{}{entry}", if *count > 0 { "," } else { "" }),
        );
        std::mem::replace(count, *count + 1)
    }

    /// `more` is further fields, each after a comma.
    pub(super) fn view(&mut self, bytes: &[u8], more: &str) -> Result<usize> {
        let (start, padding) = (
            self.length,
            &[0; 3][..bytes.len().next_multiple_of(4) - bytes.len()],
        );
        let written = self
            .binary
            .write_all(bytes)
            .and_then(|()| self.binary.write_all(padding));
        written.map_err(|cause| Error::io(Path::new("glTF"), "write it", &cause))?;
        self.length += (bytes.len() + padding.len()) as u64;
        Ok(self.push(
            "bufferViews",
            format_args!(
                r#"{{"buffer":0,"byteOffset":{start},"byteLength":{}{more}}}"#,
                bytes.len()
            ),
        ))
    }

    fn accessor(
        &mut self,
        (view, offset): (usize, usize),
        component: u32,
        count: usize,
        kind: &str,
        more: &str,
    ) -> usize {
        let fields = format_args!(
            r#""bufferView":{view},"byteOffset":{offset},"componentType":{component},"count":{count}"#
        );
        self.push(
            "accessors",
            format_args!(r#"{{{fields},"type":"{kind}"{more}}}"#),
        )
    }

    fn floats<const N: usize>(
        &mut self,
        values: impl Iterator<Item = [f32; N]>,
        more: &str,
    ) -> Result<usize> {
        let bytes = Vec::from_iter(bytes_of(values.flatten()));
        let view = self.view(&bytes, more)?;
        Ok(self.accessor(
            (view, 0),
            FLOAT,
            bytes.len() / 4 / N,
            &format!("VEC{N}"),
            "",
        ))
    }

    /// `None` if it is empty. Equal meshes are written once.
    pub fn mesh(&mut self, name: &str, mesh: &Mesh) -> Result<Option<usize>> {
        let (primitives, mut vertices, mut corners, mut starts) =
            (primitives(mesh), Vec::new(), Vec::new(), Vec::new());
        for primitive in &primitives {
            let (span_m, is_short) = (
                self.palette[usize::from(primitive.material)].span_m,
                primitive.vertices.len() < usize::from(u16::MAX),
            );
            starts.push((
                vertices.len(),
                corners.len(),
                if is_short { SHORT_INDEX } else { LONG_INDEX },
            ));
            for vertex in primitive.vertices.iter().map(|&vertex| vertex as usize) {
                let ([x, y, z], [i, j, k], [u, v]) = (
                    mesh.positions[vertex],
                    mesh.normals[vertex],
                    mesh.uvs[vertex],
                );
                vertices.extend_from_slice(
                    [x, y, z, i, j, k, u / span_m, 1.0 - v / span_m]
                        .map(f32::to_le_bytes)
                        .as_flattened(),
                );
            }
            primitive.corners.iter().for_each(|corner| {
                corners.extend_from_slice(&corner.to_le_bytes()[..if is_short { 2 } else { 4 }])
            });
            corners.resize(corners.len().next_multiple_of(4), 0);
        }
        let words = vertices
            .as_chunks()
            .0
            .iter()
            .map(|&word| u64::from_le_bytes(word));
        let key = words
            .chain(primitives.iter().map(|it| it.material.into()))
            .fold(Key::default(), Key::with)
            .bytes(&corners);
        if primitives.is_empty() || self.meshes.contains_key(&key) {
            return Ok(self.meshes.get(&key).copied());
        }
        let vertex_view = self.view(
            &vertices,
            &format!(r#","byteStride":{VERTEX_BYTES},"target":{VERTEX_BUFFER}"#),
        )?;
        let (corner_view, mut entries) = (
            self.view(&corners, &format!(r#","target":{INDEX_BUFFER}"#))?,
            Vec::new(),
        );
        for (
            Primitive {
                material,
                vertices,
                corners,
            },
            (start, first_corner, component),
        ) in primitives.iter().zip(starts)
        {
            let bounds = Bounds::around(
                vertices
                    .iter()
                    .map(|&vertex| mesh.positions[vertex as usize].into()),
            );
            let bounds = bounds.map_or(String::new(), |it| {
                format!(
                    r#","min":{:?},"max":{:?}"#,
                    it.min.to_array(),
                    it.max.to_array()
                )
            });
            let (number, is_textured) = self.material(*material)?;
            let mut attribute = |offset, kind, more| {
                self.accessor(
                    (vertex_view, start + offset),
                    FLOAT,
                    vertices.len(),
                    kind,
                    more,
                )
            };
            let mut attributes = json!({"POSITION": attribute(0, "VEC3", &bounds), "NORMAL": attribute(12, "VEC3", "")});
            if is_textured {
                attributes["TEXCOORD_0"] = attribute(24, "VEC2", "").into();
            }
            if self.palette[usize::from(*material)].pictures[1].is_some() {
                let all = mesh.tangents();
                attributes["TANGENT"] = self
                    .floats(
                        vertices.iter().map(|&vertex| all[vertex as usize]),
                        &format!(r#","target":{VERTEX_BUFFER}"#),
                    )?
                    .into();
            }
            let indices = self.accessor(
                (corner_view, first_corner),
                component,
                corners.len(),
                "SCALAR",
                "",
            );
            entries.push(json!({"attributes": attributes, "indices": indices, "material": number}));
        }
        let number = self.push("meshes", json!({"name": name, "primitives": entries}));
        Ok(Some(*self.meshes.entry(key).or_insert(number)))
    }

    /// `None` if it would hold nothing.
    pub fn node(
        &mut self,
        name: &str,
        mesh: Option<usize>,
        pose: Pose,
        children: &[usize],
    ) -> Option<usize> {
        let Pose {
            translation,
            rotation,
            scale,
        } = pose;
        let mut text = format!(r#"{{"name":{}"#, Value::from(name));
        text.extend(mesh.map(|mesh| format!(r#","mesh":{mesh}"#)));
        text.extend(
            (translation != Vec3::ZERO)
                .then(|| format!(r#","translation":{:?}"#, translation.to_array())),
        );
        text.extend(
            (rotation != Quat::IDENTITY)
                .then(|| format!(r#","rotation":{:?}"#, rotation.to_array())),
        );
        text.extend((scale != Vec3::ONE).then(|| format!(r#","scale":{:?}"#, scale.to_array())));
        text.extend((!children.is_empty()).then(|| format!(r#","children":{children:?}"#)));
        (mesh.is_some() || !children.is_empty()).then(|| self.push("nodes", text + "}"))
    }

    pub fn mesh_node(&mut self, name: &str, mesh: &Mesh, pose: Pose) -> Result<Option<usize>> {
        self.mesh(name, mesh)
            .map(|mesh| self.node(name, mesh, pose, &[]))
    }

    pub fn instanced_node(&mut self, name: &str, mesh: usize, poses: &[Pose]) -> Result<usize> {
        let attributes = json!({
            "TRANSLATION": self.floats(poses.iter().map(|pose| pose.translation.to_array()), "")?,
            "ROTATION": self.floats(poses.iter().map(|pose| pose.rotation.to_array()), "")?,
            "SCALE": self.floats(poses.iter().map(|pose| pose.scale.to_array()), "")?,
        });
        self.is_instanced = true;
        Ok(self
            .push("nodes", json!({"name": name, "mesh": mesh, "extensions": {INSTANCING: {"attributes": attributes}}})))
    }

    /// Returns what writes the file.
    pub fn finish<W: Write>(
        mut self,
        roots: &[usize],
    ) -> Result<impl FnOnce(&mut W) -> io::Result<()> + use<W>> {
        self.push(
            "scenes",
            if roots.is_empty() {
                json!({})
            } else {
                json!({"nodes": roots})
            },
        );
        if self.length > 0 {
            self.push("buffers", json!({"byteLength": self.length}));
        }
        if self.is_instanced {
            self.push("extensionsUsed", Value::from(INSTANCING));
        }
        // The asset comes first, so that the stamp is near the start of the file.
        let mut text = format!(
            r#"{{"asset":{},"scene":0"#,
            json!({"version": "2.0", "generator": worldloom_runtime::STAMP})
        );
        self.lists
            .into_iter()
            .for_each(|(name, (_, entries))| text.extend([",\"", name, "\":[", &entries, "]"]));
        text.push('}');
        text.extend(std::iter::repeat_n(
            ' ',
            text.len().next_multiple_of(4) - text.len(),
        ));
        let (length, mut binary) = (self.length, self.binary);
        let total = 20 + text.len() as u64 + if length > 0 { 8 + length } else { 0 };
        let [total, text_length] = [
            u32::try_from(total).map_err(|_| too_large(total))?,
            text.len() as u32,
        ]
        .map(u32::to_le_bytes);
        Ok(move |file: &mut W| {
            file.write_all(
                [*b"glTF", 2_u32.to_le_bytes(), total, text_length, *b"JSON"].as_flattened(),
            )?;
            file.write_all(text.as_bytes())?;
            if length > 0 {
                file.write_all([(length as u32).to_le_bytes(), *b"BIN\0"].as_flattened())?;
            }
            binary
                .rewind()
                .and_then(|()| io::copy(&mut binary, file))
                .map(drop)
        })
    }
}

/// One mesh alone.
pub fn mesh_glb(name: &str, mesh: &Mesh, materials: &[Material]) -> Result<Vec<u8>> {
    let (mut glb, mut bytes) = (Glb::new(materials, None), Vec::new());
    let node = glb.mesh_node(name, mesh, Pose::at(Vec3::ZERO))?;
    glb.finish(node.as_slice())?(&mut bytes)
        .map_err(|cause| Error::invalid("glTF", cause))
        .map(|()| bytes)
}
