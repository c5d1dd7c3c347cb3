//! Reads an OBJ's materials from its MTL files.

use super::text::{Statement, statements};
use crate::import::meshes::linked_files::LinkedFiles;
use crate::import::meshes::model::{ImportedMaterial, ImportedModel};
use glam::{Vec2, Vec3};
use std::collections::HashMap;
use worldloom_runtime::geometry::{Colour, Grid};
use worldloom_runtime::weave::{Alpha, SharedImage, Wrap, has_holes};
use worldloom_runtime::xml::decode_text_lossily;

const WHITE: Colour = Colour([u8::MAX; 3]);
/// The specular exponent of a mirror.
const MAX_EXPONENT: f32 = 1000.0;
/// The statements that name a texture which no Worldloom material has.
const DROPPED_MAPS: [&str; 4] = ["map_ks", "map_ns", "disp", "decal"];
/// The options of a texture that are followed by up to three numbers. Any other takes one word.
const VECTOR_OPTIONS: [&str; 4] = ["-o", "-s", "-t", "-mm"];

/// One of an MTL file's materials.
#[derive(Clone, Copy)]
pub struct MtlMaterial {
    /// Its index among the model's materials.
    pub index: usize,
    /// A face's UVs are multiplied by the scale, and then the offset is added.
    pub uv_scale: Vec2,
    pub uv_offset: Vec2,
}

/// Adds the materials that one `mtllib` statement names to the model, and to `by_name`. A file that
/// cannot be read is a warning.
pub fn read_library(
    names: &str,
    linked: &LinkedFiles<'_>,
    model: &mut ImportedModel,
    by_name: &mut HashMap<String, MtlMaterial>,
) {
    let bytes = match linked.find(names.trim_matches('"')) {
        Ok(bytes) => bytes,
        // A space is part of the name, or else separates several.
        Err(_) if names.to_lowercase().contains(".mtl ") => {
            for name in names.split_whitespace() {
                read_library(name, linked, model, by_name);
            }
            return;
        }
        Err(error) => {
            return model.warn(format!(
                "the mesh was imported without its materials. {error}"
            ));
        }
    };

    let statements: Vec<Statement> = statements(&decode_text_lossily(&bytes)).collect();
    let mut reader = MtlReader {
        file_name: names,
        linked,
        model,
        textures: HashMap::new(),
    };
    for definition in statements.chunk_by(|_, next| next.keyword != "newmtl") {
        if definition[0].keyword == "newmtl" {
            by_name.insert(
                definition[0].arguments.clone(),
                reader.add_material(definition),
            );
        }
    }
}

struct MtlReader<'a> {
    file_name: &'a str,
    linked: &'a LinkedFiles<'a>,
    model: &'a mut ImportedModel,
    /// Each texture that has been asked for, since materials often share one.
    textures: HashMap<String, Option<SharedImage>>,
}

fn find<'a>(definition: &'a [Statement], keywords: &[&str]) -> Option<&'a Statement> {
    definition
        .iter()
        .rfind(|statement| keywords.contains(&statement.keyword.as_str()))
}

impl MtlReader<'_> {
    fn add_material(&mut self, definition: &[Statement]) -> MtlMaterial {
        let mut material = ImportedMaterial::default();
        self.read_colour_and_alpha(definition, &mut material);
        self.read_shine(definition, &mut material);
        material.normal_map = self.normal_map(definition);
        for keyword in DROPPED_MAPS
            .into_iter()
            .filter(|keyword| find(definition, &[keyword]).is_some())
        {
            self.model
                .warn(format!("its `{keyword}` textures were dropped"));
        }

        // A mesh has one set of UVs, so all its textures follow the colour's.
        let main_map =
            find(definition, &["map_kd"]).or(find(definition, &["norm", "map_bump", "bump"]));
        let options = TextureOptions::parse(main_map.map_or("", |statement| &statement.arguments));
        if options.clamps {
            material.surface.sampler.wrap = [Wrap::Clamp; 2];
        }
        self.model.materials.push(material);
        MtlMaterial {
            index: self.model.materials.len() - 1,
            uv_scale: options.scale,
            uv_offset: options.offset,
        }
    }

    fn read_colour_and_alpha(&mut self, definition: &[Statement], material: &mut ImportedMaterial) {
        material.colour_map = self.texture(definition, &["map_kd"]);
        if material.colour_map.is_some() {
            // In an MTL, a texture takes the place of the colour.
            material.colour = WHITE;
        } else if let Some(rgb) = self.colour(definition, "kd") {
            material.colour = Colour::from_linear(rgb);
        }
        if let Some(mask) = self.texture(definition, &["map_d"])
            && material.colour_map.as_ref() != Some(&mask)
        {
            material.colour_map = Some(with_alpha_from(material.colour_map.as_ref(), &mask));
        }

        let transparency = self.fraction(definition, "tr");
        let surface = &mut material.surface;
        surface.opacity = self
            .fraction(definition, "d")
            .or(transparency.map(|tr| 1.0 - tr))
            .unwrap_or(1.0);
        if surface.opacity == 0.0 {
            // Some exporters write `Tr 1` for a solid surface, and nobody models an invisible one.
            surface.opacity = 1.0;
        }
        if surface.opacity < 1.0 {
            surface.alpha = Alpha::Blend;
        } else if material.colour_map.as_ref().is_some_and(has_holes) {
            surface.alpha = Alpha::CUT_OUT;
            // An OBJ cannot say so, and a card of leaves is always meant to be seen from both sides.
            surface.is_two_sided = true;
        }
    }

    fn read_shine(&mut self, definition: &[Statement], material: &mut ImportedMaterial) {
        let roughness_map = self.texture(definition, &["map_pr"]);
        let metal_map = self.texture(definition, &["map_pm"]);
        let is_shiny = self
            .colour(definition, "ks")
            .is_some_and(|specular| specular.max_element() > 0.0);
        // Blender's conversion, which most exporters follow.
        let exponent = self
            .numbers(definition, "ns")
            .first()
            .copied()
            .filter(|_| is_shiny);
        let from_exponent =
            exponent.map(|exponent| 1.0 - (exponent / MAX_EXPONENT).clamp(0.0, 1.0).sqrt());

        let surface = &mut material.surface;
        let stated_roughness = self.fraction(definition, "pr").or(from_exponent);
        surface.roughness = if roughness_map.is_some() {
            1.0
        } else {
            stated_roughness.unwrap_or(surface.roughness)
        };
        surface.metallic = if metal_map.is_some() {
            1.0
        } else {
            self.fraction(definition, "pm").unwrap_or(0.0)
        };
        material.roughness_map = packed(roughness_map.as_ref(), metal_map.as_ref());

        material.emission_map = self.texture(definition, &["map_ke"]);
        let emission = if material.emission_map.is_some() {
            Some(Vec3::ONE)
        } else {
            self.colour(definition, "ke")
        };
        if let Some(light) = emission {
            surface.emission_strength = light.max_element().max(1.0);
            surface.emission = Colour::from_linear(light / surface.emission_strength).0;
        }
    }

    /// Reads the normal map. Exporters also put grey maps of heights under the same keywords.
    fn normal_map(&mut self, definition: &[Statement]) -> Option<SharedImage> {
        let map = self.texture(definition, &["norm", "map_bump", "bump"])?;
        if map.cells().iter().all(|&[red, _, blue, _]| red == blue) {
            self.model
                .warn("a grey bump map was dropped; bake it to a normal map");
            return None;
        }
        Some(map)
    }

    /// Returns a statement's numbers, or none if it is missing. One that is not valid is a warning.
    fn numbers(&mut self, definition: &[Statement], keyword: &str) -> Vec<f32> {
        let Some(statement) = find(definition, &[keyword]) else {
            return Vec::new();
        };
        let mut numbers = statement.numbers().unwrap_or_else(|message| {
            self.model.warn(format!(
                "{}:{} was ignored: {message}",
                self.file_name, statement.line
            ));
            Vec::new()
        });
        numbers.retain(|number| number.is_finite());
        numbers
    }

    fn fraction(&mut self, definition: &[Statement], keyword: &str) -> Option<f32> {
        Some(self.numbers(definition, keyword).first()?.clamp(0.0, 1.0))
    }

    /// Reads a colour. One number is a grey.
    fn colour(&mut self, definition: &[Statement], keyword: &str) -> Option<Vec3> {
        match self.numbers(definition, keyword)[..] {
            [red, green, blue, ..] => Some(Vec3::new(red, green, blue)),
            [grey, ..] => Some(Vec3::splat(grey)),
            [] => None,
        }
    }

    fn texture(&mut self, definition: &[Statement], keywords: &[&str]) -> Option<SharedImage> {
        let name = TextureOptions::parse(&find(definition, keywords)?.arguments).file_name;
        if !self.textures.contains_key(name) {
            let texture = self
                .linked
                .texture(name, self.linked.find(name), self.model);
            self.textures.insert(name.into(), texture);
        }
        self.textures[name].clone()
    }
}

/// What follows a keyword such as `map_Kd`: options, and then a name that may hold spaces.
struct TextureOptions<'a> {
    scale: Vec2,
    offset: Vec2,
    clamps: bool,
    file_name: &'a str,
}

impl<'a> TextureOptions<'a> {
    fn parse(mut text: &'a str) -> Self {
        let split_word = |text: &'a str| {
            text.split_once(char::is_whitespace)
                .map(|(word, rest)| (word, rest.trim_start()))
        };
        let mut options = Self {
            scale: Vec2::ONE,
            offset: Vec2::ZERO,
            clamps: false,
            file_name: "",
        };

        while let Some((option, rest)) = split_word(text).filter(|(word, _)| word.starts_with('-'))
        {
            text = rest;
            if !VECTOR_OPTIONS.contains(&option) {
                let (value, rest) = split_word(text).unwrap_or(("", text));
                options.clamps |= option == "-clamp" && value == "on";
                text = rest;
                continue;
            }
            for axis in 0..3 {
                let Some((Ok(number), rest)) =
                    split_word(text).map(|(word, rest)| (word.parse(), rest))
                else {
                    break;
                };
                text = rest;
                match option {
                    "-s" if axis < 2 => options.scale[axis] = number,
                    "-o" if axis < 2 => options.offset[axis] = number,
                    _ => {}
                }
            }
        }
        options.file_name = text.trim_matches('"');
        options
    }
}

/// Returns a colour map, or else white, with the alpha that a mask gives: the mask's own alpha if it
/// has holes, and otherwise its grey.
fn with_alpha_from(colour_map: Option<&SharedImage>, mask: &SharedImage) -> SharedImage {
    let alpha_channel = if has_holes(mask) { 3 } else { 0 };
    let main = colour_map.unwrap_or(mask);
    let image = Grid::from_fn(main.width(), main.depth(), |x, y| {
        let [red, green, blue, _] = colour_map.map_or([u8::MAX; 4], |map| map[(x, y)]);
        [
            red,
            green,
            blue,
            mask.nearest(main.fraction_of(x, y))[alpha_channel],
        ]
    });
    image.into()
}

/// Packs grey maps of roughness and metal into green and blue.
fn packed(roughness: Option<&SharedImage>, metal: Option<&SharedImage>) -> Option<SharedImage> {
    let main = roughness.or(metal)?;
    let image = Grid::from_fn(main.width(), main.depth(), |x, y| {
        let grey = |map: Option<&SharedImage>| {
            map.map_or(u8::MAX, |map| map.nearest(main.fraction_of(x, y))[1])
        };
        [0, grey(roughness), grey(metal), u8::MAX]
    });
    Some(image.into())
}
