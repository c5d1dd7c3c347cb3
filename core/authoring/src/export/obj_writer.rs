//! Writes a Wavefront OBJ file, with its MTL file and textures. Files go through [`Staging`], which
//! holds them back until the whole export has succeeded.

use super::names::file_safe;
use super::palette::{WATER_MATERIAL, WATER_OPACITY};
use super::pose::Pose;
use super::staging::{StagedFile, Staging};
use std::collections::BTreeSet;
use std::io::Write;
use worldloom_runtime::STAMP;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::weave::{Material, NamedImage, SharedImage};
use worldloom_runtime::world::picture;

/// The fixed-point scale. Numbers are written with four decimals, or 0.1 mm.
const FIXED_POINT_SCALE: u64 = 10_000;
const WHITE: [u8; 3] = [u8::MAX; 3];

/// How an MTL's colours are written. Blender reads them as linear, and Godot as sRGB.
#[derive(Clone, Copy)]
pub enum ColourSpace {
    Linear,
    Srgb,
}

/// An OBJ file that is being written.
pub struct ObjWriter<'a> {
    materials: &'a [Material],
    /// The sub-folder of the export, which is empty or ends in `/`.
    folder: &'a str,
    /// The file's name, without an extension.
    name: &'a str,
    file: StagedFile,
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
    ) -> Result<Self> {
        let mut file = staging.create(&format!("{folder}{name}.obj"))?;
        file.write(|writer| writeln!(writer, "# {STAMP}\nmtllib {name}.mtl"))?;
        Ok(Self {
            materials,
            folder,
            name,
            file,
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
        for ((&position, &normal), (uv_m, &material)) in geometry.zip(texturing) {
            // A mesh's UVs are in metres, and a texture repeats every `span_m`.
            let span_m = self.materials[usize::from(material)].span_m;
            push_line(text, b"v", pose.transform_point(position.into()).to_array());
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

    /// Writes the materials that were used, and closes the file.
    pub fn finish(self, staging: &mut Staging, colour_space: ColourSpace) -> Result<()> {
        let mut text = format!("# {STAMP}\n");
        for &index in &self.used_materials {
            let material = &self.materials[usize::from(index)];
            text += &colour_lines(material, colour_space);
            text += &self.texture_lines(staging, material)?;
        }
        staging.add(
            &format!("{}{}.mtl", self.folder, self.name),
            text.as_bytes(),
        )?;
        self.file.close()
    }

    /// Writes a material's textures, and returns the MTL lines that refer to them.
    fn texture_lines(&self, staging: &mut Staging, material: &Material) -> Result<String> {
        let mut text = String::new();

        if let Some(NamedImage { name, pixels }) = material.colour_image() {
            // Importers use the texture instead of the colour, so bake the colour into the texture.
            let tint = material.srgb();
            let is_tinted = tint != WHITE;
            if is_tinted {
                // This overrides the `Kd` from `colour_lines`, so that the tint is not applied
                // twice.
                text += "Kd 1 1 1\n";
            }
            let name = if is_tinted { &material.name } else { &name };
            text += &format!(
                "map_Kd {}\n",
                self.add_texture(staging, name, &pixels, tint)?
            );
        }

        let normal_map = &material.images.normal;
        let roughness_map = &material.images.roughness;
        if let Some(NamedImage { name, pixels }) = normal_map {
            text += &format!(
                "map_Bump {}\n",
                self.add_texture(staging, name, pixels, WHITE)?
            );
        }
        if let Some(NamedImage { name, pixels }) = roughness_map {
            text += &format!(
                "map_Pr {}\n",
                self.add_texture(staging, name, pixels, WHITE)?
            );
        }
        Ok(text)
    }

    /// Writes a texture multiplied by `tint`, and returns its path relative to the MTL file.
    fn add_texture(
        &self,
        staging: &mut Staging,
        name: &str,
        pixels: &SharedImage,
        tint: [u8; 3],
    ) -> Result<String> {
        let relative_path = format!("textures/{}.png", file_safe(name));
        let path = format!("{}{relative_path}", self.folder);
        if !staging.has(&path) {
            let scale = |value: u8, by: u8| (u16::from(value) * u16::from(by) / 255) as u8;
            let tinted = pixels.map(|[r, g, b, alpha]| {
                [
                    scale(r, tint[0]),
                    scale(g, tint[1]),
                    scale(b, tint[2]),
                    alpha,
                ]
            });
            staging.add(&path, &picture::encode(&tinted)?)?;
        }
        Ok(relative_path)
    }
}

/// Formats the start of a material in the MTL file: its name, colour, emission and opacity.
fn colour_lines(material: &Material, colour_space: ColourSpace) -> String {
    let colour = match colour_space {
        ColourSpace::Linear => material.colour.linear(),
        ColourSpace::Srgb => material.colour.unit(),
    };
    let rgb = format!("{:.4} {:.4} {:.4}", colour.x, colour.y, colour.z);

    let mut text = format!(
        "\nnewmtl {}\nKd {rgb}\nKs 0 0 0\n",
        file_safe(&material.name)
    );
    if material.glows {
        text += &format!("Ke {rgb}\n");
    }
    if material.name == WATER_MATERIAL {
        text += &format!("d {WATER_OPACITY}\n");
    }
    text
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
