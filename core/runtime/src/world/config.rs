//! The part of `world.xml` that is not generators.

use super::{Colouring, Community, Viewing};
use crate::error::Result;
use crate::xml::Element;
use glam::Vec2;

pub const WORLD_VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq)]
pub struct Config {
    pub name: String,
    pub seed: u32,
    pub size_m: Vec2,
    pub sea_level_m: f32,
    pub colouring: Colouring,
    pub viewing: Viewing,
    /// How strongly the designer's picture over the whole ground shows, from 0 to 1.
    pub ground_texture: Option<f32>,
    /// The same for the repeated picture, and the metres that one copy covers.
    pub detail_texture: Option<(f32, f32)>,
    pub communities: Vec<Community>,
}

impl Config {
    pub(super) fn read(root: &Element) -> Result<Self> {
        root.expect_format("World", WORLD_VERSION)?;
        root.allow(
            &["version", "name", "seed"],
            &["Ground", "Viewing", "Community", "Library"],
        )?;
        let ground = root.child("Ground")?;
        ground.allow(
            &["width", "depth", "seaLevel"],
            &["Colours", "GroundTexture", "DetailTexture"],
        )?;
        let strength = |texture: &Element, attributes: &[&str]| {
            texture
                .allow(attributes, &[])
                .and_then(|()| texture.number_in("strength", 0.0..=1.0))
        };
        let detail = |it: &Element| {
            Result::Ok((
                strength(it, &["strength", "span"])?,
                it.number_in("span", 0.01..=1e6)?,
            ))
        };
        Ok(Self {
            name: root.text("name")?.to_owned(),
            seed: root.whole("seed")?,
            size_m: Vec2::new(
                ground.number_in("width", 1.0..=1e7)?,
                ground.number_in("depth", 1.0..=1e7)?,
            ),
            sea_level_m: ground.number_in("seaLevel", -1e6..=1e6)?,
            colouring: Colouring::read(ground.child("Colours")?)?,
            ground_texture: ground
                .optional_child("GroundTexture")?
                .map(|it| strength(it, &["strength"]))
                .transpose()?,
            detail_texture: ground
                .optional_child("DetailTexture")?
                .map(detail)
                .transpose()?,
            viewing: Viewing::read(root)?,
            communities: root
                .named("Community")
                .map(|element| Community::read(element, ()))
                .collect::<Result<_>>()?,
        })
    }

    /// The root of `world.xml`, to which the libraries are then added.
    pub fn element(&self) -> Element {
        let ground = Element::new("Ground")
            .with("width", self.size_m.x)
            .with("depth", self.size_m.y)
            .with("seaLevel", self.sea_level_m)
            .with_child(self.colouring.element())
            .with_children(
                self.ground_texture
                    .map(|strength| Element::new("GroundTexture").with("strength", strength)),
            )
            .with_children(self.detail_texture.map(|(strength, span_m)| {
                Element::new("DetailTexture")
                    .with("strength", strength)
                    .with("span", span_m)
            }));
        Element::new("World")
            .with("version", WORLD_VERSION)
            .with("name", &self.name)
            .with("seed", self.seed)
            .with_child(ground)
            .with_child(self.viewing.element())
            .with_children(self.communities.iter().map(Community::element))
    }
}
