//! Writes Wavefront OBJ, with its MTL and that one's pictures.

use super::Pose;
use super::delivery::{Delivery, Stream};
use super::plot::Palette;
use super::shared_meshes::file_safe;
use glam::Vec3;
use std::collections::BTreeSet;
use std::io::Write;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::weave::Material;
use worldloom_runtime::world::picture;

pub struct Obj<'a> {
    palette: &'a [Material],
    /// Its folder with the `/`, and its name with no extension.
    path: (&'a str, &'a str),
    stream: Stream,
    vertex_count: usize,
    used: BTreeSet<u16>,
}

/// Far quicker than formatting a float, and as exact as a world needs.
fn push_numbers<const N: usize>(text: &mut Vec<u8>, keyword: &[u8], numbers: [f32; N]) {
    text.extend(keyword);
    for number in numbers {
        let units = (f64::from(number).abs() * 1e4).round() as u64;
        _ = write!(
            text,
            " {}{}.{:04}",
            if number < 0.0 && units > 0 { "-" } else { "" },
            units / 10_000,
            units % 10_000
        );
    }
    text.push(b'\n');
}

impl<'a> Obj<'a> {
    pub fn new(
        delivery: &mut Delivery,
        path @ (folder, name): (&'a str, &'a str),
        palette: &'a [Material],
    ) -> Result<Self> {
        let mut stream = delivery.create(&format!("{folder}{name}.obj"))?;
        stream.write(|file| writeln!(file, "# {}\nmtllib {name}.mtl", worldloom_runtime::STAMP))?;
        Ok(Self {
            palette,
            path,
            stream,
            vertex_count: 0,
            used: BTreeSet::new(),
        })
    }

    pub fn object(&mut self, name: &str) -> Result<()> {
        // A backslash would join the next line to it.
        self.stream.write(|file| {
            writeln!(
                file,
                "o {}",
                name.replace(|it: char| it.is_control() || it == '\\', " ")
            )
        })
    }

    pub fn add(&mut self, mesh: &Mesh, pose: Pose) -> Result<()> {
        let mut text = Vec::new();
        for (((&position, &normal), uv), &material) in mesh
            .positions
            .iter()
            .zip(&mesh.normals)
            .zip(&mesh.uvs)
            .zip(&mesh.materials)
        {
            push_numbers(&mut text, b"v", pose.place(position.into()).to_array());
            push_numbers(
                &mut text,
                b"vt",
                uv.map(|along_m| along_m / self.palette[usize::from(material)].span_m),
            );
            push_numbers(
                &mut text,
                b"vn",
                (pose.rotation * (Vec3::from(normal) / pose.scale).normalize_or(Vec3::Y))
                    .to_array(),
            );
        }
        let (mut triangles, material_of) = (
            mesh.indices.as_chunks::<3>().0.to_vec(),
            |corners: &[u32; 3]| mesh.materials[corners[0] as usize],
        );
        triangles.sort_by_key(material_of);
        for run in triangles.chunk_by(|a, b| material_of(a) == material_of(b)) {
            self.used.insert(material_of(&run[0]));
            _ = writeln!(
                text,
                "usemtl {}",
                file_safe(&self.palette[usize::from(material_of(&run[0]))].name)
            );
            for [a, b, c] in run
                .iter()
                .map(|corners| corners.map(|corner| self.vertex_count + corner as usize + 1))
            {
                _ = writeln!(text, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}");
            }
        }
        self.vertex_count += mesh.positions.len();
        self.stream.write(|file| file.write_all(&text))
    }

    /// Blender reads an MTL's colours as linear, and Godot as sRGB.
    pub fn finish(self, delivery: &mut Delivery, is_srgb: bool) -> Result<()> {
        let ((folder, name), mut text) = (self.path, format!("# {}\n", worldloom_runtime::STAMP));
        for material in self
            .used
            .iter()
            .map(|&index| &self.palette[usize::from(index)])
        {
            let Vec3 { x: r, y: g, z: b } = if is_srgb {
                material.colour.unit()
            } else {
                material.colour.linear()
            };
            text += &format!(
                "\nnewmtl {}\nKd {r:.4} {g:.4} {b:.4}\nKs 0 0 0\n",
                file_safe(&material.name)
            );
            text.extend(material.glows.then(|| format!("Ke {r:.4} {g:.4} {b:.4}\n")));
            text.extend(
                (material.name == Palette::WATER)
                    .then(|| format!("d {}\n", Palette::WATER_OPACITY)),
            );
            let [_, normal, roughness] = material.pictures.clone();
            for (keyword, picture) in [
                ("map_Kd", material.colour_picture()),
                ("map_Bump", normal),
                ("map_Pr", roughness),
            ] {
                let Some((picture, pixels)) = picture else {
                    continue;
                };
                // A reader would take the picture in place of the colour, so the colour is baked in.
                let tint = (keyword == "map_Kd" && material.srgb() != [u8::MAX; 3])
                    .then(|| material.srgb());
                let file = format!(
                    "textures/{}.png",
                    file_safe(if tint.is_some() {
                        &material.name
                    } else {
                        &picture
                    })
                );
                if !delivery.has(&format!("{folder}{file}")) {
                    let [r, g, b] = tint.unwrap_or([u8::MAX; 3]).map(u16::from);
                    let tinted = pixels.map(|pixel| {
                        [0, 1, 2, 3].map(|channel| {
                            (u16::from(pixel[channel]) * [r, g, b, 255][channel] / 255) as u8
                        })
                    });
                    delivery.add(&format!("{folder}{file}"), &picture::encode(&tinted)?)?;
                }
                text += &format!(
                    "{}{keyword} {file}\n",
                    if tint.is_some() { "Kd 1 1 1\n" } else { "" }
                );
            }
        }
        delivery.add(&format!("{folder}{name}.mtl"), text.as_bytes())?;
        self.stream.end(|_| Ok(()))
    }
}
