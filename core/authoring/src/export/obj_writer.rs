//! Writes a Wavefront OBJ file. Files go through [`Staging`], which holds them back until the
//! whole export has succeeded.

use super::mtl_writer::{Dialect, MtlWriter};
use super::names::file_safe;
use super::pose::Pose;
use super::staging::{StagedFile, Staging};
use std::collections::BTreeSet;
use std::io::Write;
use worldloom_runtime::STAMP;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::weave::Material;

/// The fixed-point scale. Numbers are written with four decimals, or 0.1 mm.
const FIXED_POINT_SCALE: u64 = 10_000;

/// An OBJ file that is being written.
pub struct ObjWriter<'a> {
    materials: &'a [Material],
    /// The sub-folder of the export, which is empty or ends in `/`.
    folder: &'a str,
    /// The file's name, without an extension.
    name: &'a str,
    file: StagedFile,
    /// Importers ignore vertex colours unless every vertex of the file has one.
    has_vertex_colours: bool,
    vertex_count: usize,
    used_materials: BTreeSet<u16>,
}

impl<'a> ObjWriter<'a> {
    /// Starts `{folder}{name}.obj`.
    pub fn new(
        staging: &mut Staging,
        folder: &'a str,
        name: &'a str,
        materials: &'a [Material],
        has_vertex_colours: bool,
    ) -> Result<Self> {
        let mut file = staging.create(&format!("{folder}{name}.obj"))?;
        file.write(|writer| writeln!(writer, "# {STAMP}\nmtllib {name}.mtl"))?;
        Ok(Self {
            materials,
            folder,
            name,
            file,
            has_vertex_colours,
            vertex_count: 0,
            used_materials: BTreeSet::new(),
        })
    }

    /// Starts a named object, which holds the meshes that are added next.
    pub fn start_object(&mut self, name: &str) -> Result<()> {
        // A backslash would join the next line to this one.
        let name = name.replace(
            |character: char| character.is_control() || character == '\\',
            " ",
        );
        self.file.write(|writer| writeln!(writer, "o {name}"))
    }

    pub fn add_mesh(&mut self, mesh: &Mesh, pose: Pose) -> Result<()> {
        let mut text = Vec::new();
        self.push_vertices(&mut text, mesh, pose);
        self.push_faces(&mut text, mesh);
        self.vertex_count += mesh.positions.len();
        self.file.write(|writer| writer.write_all(&text))
    }

    fn push_vertices(&self, text: &mut Vec<u8>, mesh: &Mesh, pose: Pose) {
        let geometry = mesh.positions.iter().zip(&mesh.normals);
        let texturing = mesh.uvs.iter().zip(&mesh.materials);
        for (vertex, ((&position, &normal), (uv_m, &material))) in
            geometry.zip(texturing).enumerate()
        {
            // A mesh's UVs are in metres, and a texture repeats every `span_m`.
            let span_m = self.materials[usize::from(material)].span_m;
            let [x, y, z] = pose.transform_point(position.into()).to_array();
            if self.has_vertex_colours {
                let [red, green, blue, _] = mesh
                    .vertex_colour(vertex)
                    .map(|channel| f32::from(channel) / 255.0);
                push_line(text, b"v", [x, y, z, red, green, blue]);
            } else {
                push_line(text, b"v", [x, y, z]);
            }
            push_line(text, b"vt", uv_m.map(|along_m| along_m / span_m));
            push_line(text, b"vn", pose.transform_normal(normal.into()).to_array());
        }
    }

    /// Writes the triangles, grouped by material.
    fn push_faces(&mut self, text: &mut Vec<u8>, mesh: &Mesh) {
        let material_of = |triangle: &[u32; 3]| mesh.materials[triangle[0] as usize];
        let mut triangles = mesh.indices.as_chunks::<3>().0.to_vec();
        triangles.sort_by_key(material_of);

        for run in triangles.chunk_by(|a, b| material_of(a) == material_of(b)) {
            let material = material_of(&run[0]);
            self.used_materials.insert(material);
            let name = file_safe(&self.materials[usize::from(material)].name);
            _ = writeln!(text, "usemtl {name}");

            for triangle in run {
                // OBJ counts vertices from 1, across the whole file.
                let [a, b, c] = triangle.map(|index| self.vertex_count + index as usize + 1);
                _ = writeln!(text, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}");
            }
        }
    }

    /// Writes the materials that were used, and closes the file. Returns a warning for each thing
    /// that an MTL file cannot hold.
    pub fn finish(self, staging: &mut Staging, dialect: Dialect) -> Result<Vec<String>> {
        let mut mtl = MtlWriter::new(staging, self.folder, dialect);
        for &index in &self.used_materials {
            mtl.add(&self.materials[usize::from(index)])?;
        }
        self.file.close()?;
        mtl.finish(self.name)
    }
}

/// Writes a keyword and its numbers. Fixed point is far quicker than formatting floats.
fn push_line<const N: usize>(text: &mut Vec<u8>, keyword: &[u8], numbers: [f32; N]) {
    text.extend(keyword);
    for number in numbers {
        let units = (f64::from(number).abs() * FIXED_POINT_SCALE as f64).round() as u64;
        let sign = if number < 0.0 && units > 0 { "-" } else { "" };
        _ = write!(
            text,
            " {sign}{}.{:04}",
            units / FIXED_POINT_SCALE,
            units % FIXED_POINT_SCALE
        );
    }
    text.push(b'\n');
}
