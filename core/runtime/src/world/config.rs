//! The settings of a built (fully generated) world, such as its size, colours and communities. They
//! are stored in `world.xml`, beside the mesh generators.

use super::checksums;
use super::{Colouring, Community, Viewing};
use crate::catalogue::Catalogue;
use crate::error::Result;
use crate::xml::Element;
use glam::Vec2;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The format version of `world.xml`.
pub const WORLD_VERSION: u32 = 2;

const SIDE_RANGE_M: RangeInclusive<f32> = 1.0..=1e7;
const SEA_LEVEL_RANGE_M: RangeInclusive<f32> = -1e6..=1e6;
const WOODLAND_RANGE: RangeInclusive<f32> = 0.0..=10.0;
const TEXTURE_SPAN_RANGE_M: RangeInclusive<f32> = 0.01..=1e6;

/// A built world's settings.
#[derive(Debug, Clone, PartialEq)]
pub struct Config {
    pub name: String,
    pub seed: u32,
    /// The world's extent from west to east, and from north to south.
    pub size_m: Vec2,
    pub sea_level_m: f32,
    /// How the ground is coloured.
    pub colouring: Colouring,
    /// How many trees stand outside the woods, as a multiple of the usual number.
    pub woodland: f32,
    pub catalogue: Arc<Catalogue>,
    pub viewing: Viewing,
    /// If a texture is stretched over the whole ground, how strongly it shows, from 0 to 1.
    pub ground_texture_strength: Option<f32>,
    pub detail_texture: Option<DetailTexture>,
    pub communities: Vec<Community>,
}

/// The settings of a texture that repeats over the ground, for a close look.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DetailTexture {
    /// How strongly it shows, from 0 to 1.
    pub strength: f32,
    /// The width of ground that one copy covers.
    pub span_m: f32,
}

impl Config {
    /// Reads the root of `world.xml`.
    pub(super) fn read(root: &Element) -> Result<Self> {
        root.expect_format("World", WORLD_VERSION)?;
        root.reject_unknown(
            &["version", "name", "seed"],
            &[
                "Ground",
                "Viewing",
                "Community",
                "Catalogue",
                "Library",
                checksums::ELEMENT,
            ],
        )?;
        let ground = root.child("Ground")?;
        ground.reject_unknown(
            &["width", "depth", "seaLevel", "woodland"],
            &["Colours", "GroundTexture", "DetailTexture"],
        )?;

        let catalogue = match root.optional_child("Catalogue")? {
            Some(element) => Catalogue::read(element)?,
            None => Catalogue::of_version_1()?,
        };

        Ok(Self {
            name: root.text("name")?.to_owned(),
            seed: root.integer("seed")?,
            size_m: Vec2::new(
                ground.number_in("width", SIDE_RANGE_M)?,
                ground.number_in("depth", SIDE_RANGE_M)?,
            ),
            sea_level_m: ground.number_in("seaLevel", SEA_LEVEL_RANGE_M)?,
            colouring: Colouring::read(ground.child("Colours")?)?,
            woodland: ground.number_in_or("woodland", WOODLAND_RANGE, 1.0)?,
            catalogue: catalogue.into(),
            ground_texture_strength: read_ground_texture(ground)?,
            detail_texture: read_detail_texture(ground)?,
            viewing: Viewing::read(root)?,
            communities: root
                .named("Community")
                .map(|element| Community::read(element, ()))
                .collect::<Result<_>>()?,
        })
    }

    /// Builds the root of `world.xml`, to which the generator libraries are then added.
    pub fn element(&self) -> Element {
        Element::new("World")
            .with("version", WORLD_VERSION)
            .with("name", &self.name)
            .with("seed", self.seed)
            .with_child(self.ground_element())
            .with_child(self.viewing.element())
            .with_children(self.communities.iter().map(Community::element))
            .with_child(self.catalogue.element.clone())
    }

    fn ground_element(&self) -> Element {
        let mut ground = Element::new("Ground")
            .with("width", self.size_m.x)
            .with("depth", self.size_m.y)
            .with("seaLevel", self.sea_level_m)
            .with("woodland", self.woodland)
            .with_child(self.colouring.element());
        if let Some(strength) = self.ground_texture_strength {
            ground.push(Element::new("GroundTexture").with("strength", strength));
        }
        if let Some(DetailTexture { strength, span_m }) = self.detail_texture {
            ground.push(
                Element::new("DetailTexture")
                    .with("strength", strength)
                    .with("span", span_m),
            );
        }
        ground
    }
}

fn read_ground_texture(ground: &Element) -> Result<Option<f32>> {
    let Some(texture) = ground.optional_child("GroundTexture")? else {
        return Ok(None);
    };
    texture.reject_unknown(&["strength"], &[])?;
    Ok(Some(texture.number_in("strength", 0.0..=1.0)?))
}

fn read_detail_texture(ground: &Element) -> Result<Option<DetailTexture>> {
    let Some(texture) = ground.optional_child("DetailTexture")? else {
        return Ok(None);
    };
    texture.reject_unknown(&["strength", "span"], &[])?;
    let strength = texture.number_in("strength", 0.0..=1.0)?;
    let span_m = texture.number_in("span", TEXTURE_SPAN_RANGE_M)?;
    Ok(Some(DetailTexture { strength, span_m }))
}
