//! Writes the MTL file of an OBJ, and its textures.

use super::names::{file_safe, texture_file};
use super::staging::Staging;
use glam::Vec3;
use std::collections::BTreeSet;
use std::fmt::Write;
use worldloom_runtime::STAMP;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Colour, Grid};
use worldloom_runtime::weave::{Alpha, Material, NamedImage, Wrap};
use worldloom_runtime::world::picture;

const WHITE: [u8; 3] = [u8::MAX; 3];
/// Godot uses a texture's alpha only if `d` is under 0.99.
const GODOT_MAX_OPACITY: f32 = 0.98;

/// The program that an MTL file is written for.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Colours are linear, and the keywords for metal and roughness are known.
    Blender,
    /// Colours are sRGB, and few keywords are known.
    Godot,
}

/// An MTL file that is being written.
pub struct MtlWriter<'a> {
    staging: &'a mut Staging,
    /// The sub-folder of the export, which is empty or ends in `/`.
    folder: &'a str,
    dialect: Dialect,
    text: String,
    /// What the materials have that the format cannot hold.
    losses: BTreeSet<&'static str>,
}

impl<'a> MtlWriter<'a> {
    pub fn new(staging: &'a mut Staging, folder: &'a str, dialect: Dialect) -> Self {
        Self {
            staging,
            folder,
            dialect,
            text: format!("# {STAMP}\n"),
            losses: BTreeSet::new(),
        }
    }

    pub fn add(&mut self, material: &Material) -> Result<()> {
        _ = writeln!(self.text, "\nnewmtl {}", file_safe(&material.name));
        self.add_colour(material)?;
        self.add_shine(material)?;

        let surface = &material.surface;
        for (is_lost, what) in [
            (surface.is_two_sided, "two-sidedness"),
            (surface.is_unlit, "unlit materials"),
            (surface.sampler.is_pixelated, "sharp pixels"),
            (
                surface.sampler.wrap.contains(&Wrap::Mirror),
                "mirrored textures",
            ),
        ] {
            if is_lost {
                self.losses.insert(what);
            }
        }
        Ok(())
    }

    /// Writes the file, and returns a warning for each thing that it could not hold.
    pub fn finish(self, name: &str) -> Result<Vec<String>> {
        self.staging
            .add(&format!("{}{name}.mtl", self.folder), self.text.as_bytes())?;
        let warnings = self
            .losses
            .iter()
            .map(|what| format!("OBJ has no way to keep {what}; glTF has"));
        Ok(warnings.collect())
    }

    fn add_colour(&mut self, material: &Material) -> Result<()> {
        let surface = &material.surface;
        let is_opaque = surface.alpha == Alpha::Opaque;
        match material.colour_image() {
            None => self.add_rgb("Kd", material.colour, 1.0),
            // Importers use the texture instead of the colour, so the colour is baked into it.
            Some(NamedImage { name, pixels }) => {
                self.text += "Kd 1 1 1\n";
                let has_unused_alpha = is_opaque
                    && self.dialect == Dialect::Blender
                    && pixels.cells().iter().any(|&[.., alpha]| alpha < u8::MAX);
                let is_as_imported = material.srgb() == WHITE && !has_unused_alpha;
                let name = if is_as_imported {
                    &name
                } else {
                    &material.name
                };
                let baked = || pixels.map(|pixel| tinted(pixel, material.srgb(), is_opaque));
                self.add_texture("map_Kd", name, material, baked)?;
                if !is_opaque {
                    self.add_texture("map_d", name, material, baked)?;
                }
            }
        }

        let opacity = match self.dialect {
            _ if is_opaque => 1.0,
            Dialect::Godot => surface.opacity.min(GODOT_MAX_OPACITY),
            Dialect::Blender => surface.opacity,
        };
        if opacity < 1.0 {
            _ = writeln!(self.text, "d {opacity}");
        }
        Ok(())
    }

    fn add_shine(&mut self, material: &Material) -> Result<()> {
        let Material {
            surface, images, ..
        } = material;
        _ = writeln!(
            self.text,
            "Ks 0 0 0\nPr {}\nPm {}",
            surface.roughness, surface.metallic
        );
        if surface.emits_light() {
            self.add_rgb("Ke", Colour(surface.emission), surface.emission_strength);
        }
        if let Some(NamedImage { name, pixels }) = &images.emission {
            self.add_texture("map_Ke", name, material, || Grid::clone(pixels))?;
        }
        if let Some(NamedImage { name, pixels }) = &material.normal_image() {
            let keyword = if self.dialect == Dialect::Godot {
                "map_bump"
            } else {
                "map_Bump"
            };
            self.add_texture(keyword, name, material, || Grid::clone(pixels))?;
        }

        // An MTL has a grey picture for each, where glTF has a channel and a factor.
        let roughness = images.roughness.as_ref();
        let Some(NamedImage { pixels, .. }) =
            roughness.filter(|_| self.dialect == Dialect::Blender)
        else {
            return Ok(());
        };
        for (keyword, channel, factor) in [
            ("map_Pr", 1, surface.roughness),
            ("map_Pm", 2, surface.metallic),
        ] {
            let grey = || {
                pixels.map(|pixel| {
                    let level = (f32::from(pixel[channel]) * factor).round() as u8;
                    [level, level, level, u8::MAX]
                })
            };
            if factor > 0.0 {
                self.add_texture(
                    keyword,
                    &format!("{}_{keyword}", material.name),
                    material,
                    grey,
                )?;
            }
        }
        Ok(())
    }

    fn add_rgb(&mut self, keyword: &str, colour: Colour, strength: f32) {
        let Vec3 { x, y, z } = strength
            * match self.dialect {
                Dialect::Blender => colour.linear(),
                Dialect::Godot => colour.unit(),
            };
        _ = writeln!(self.text, "{keyword} {x:.4} {y:.4} {z:.4}");
    }

    /// Refers to a texture, and writes it unless a file of that name has been written already.
    fn add_texture(
        &mut self,
        keyword: &str,
        name: &str,
        material: &Material,
        pixels: impl Fn() -> Grid<[u8; 4]>,
    ) -> Result<()> {
        let path = texture_file(name);
        let relative_path = format!("{}{path}", "../".repeat(self.folder.matches('/').count()));
        if !self.staging.has(&path) {
            self.staging.add(&path, &picture::encode(&pixels())?)?;
        }

        // Godot would take an option for part of the name.
        let clamps =
            material.surface.sampler.wrap == [Wrap::Clamp; 2] && self.dialect == Dialect::Blender;
        let option = if clamps { "-clamp on " } else { "" };
        _ = writeln!(self.text, "{keyword} {option}{relative_path}");
        Ok(())
    }
}

fn tinted([red, green, blue, alpha]: [u8; 4], tint: [u8; 3], is_opaque: bool) -> [u8; 4] {
    let scale = |value: u8, by: u8| (u16::from(value) * u16::from(by) / 255) as u8;
    [
        scale(red, tint[0]),
        scale(green, tint[1]),
        scale(blue, tint[2]),
        if is_opaque { u8::MAX } else { alpha },
    ]
}
