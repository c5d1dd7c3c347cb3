//! The part of `world.xml` that is not generators.

use crate::error::Result;
use crate::geometry::Colour;
use crate::xml::Element;
use glam::Vec2;

const WORLD_VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq)]
pub struct Config {
    pub name: String,
    pub seed: u32,
    pub size_m: Vec2,
    pub sea_level_m: f32,
    pub bands: [Band; 5],
    pub communities: Vec<Nation>,
}

/// One of SOLUM's five height bands.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Band {
    /// Where it starts: 0 is the lowest land and 1 the highest.
    pub from: f32,
    pub colour: Colour,
}

/// What a built world keeps of a community.
#[derive(Debug, Clone, PartialEq)]
pub struct Nation {
    /// Its value in the community map. Never 0.
    pub number: u16,
    pub name: String,
    pub colour: Colour,
}

impl Band {
    pub fn read_all(parent: &Element) -> Result<[Self; 5]> {
        let read = |band: &Element| {
            band.allow(&["from", "colour"], &[])?;
            Ok(Self { from: band.number_in("from", 0.0..=1.0)?, colour: band.colour("colour")? })
        };
        let bands: Vec<Self> = parent.named("Band").map(read).collect::<Result<_>>()?;
        let bands = <[Self; 5]>::try_from(bands).ok().filter(|bands| bands.is_sorted_by_key(|band| band.from));
        bands
            .ok_or_else(|| parent.error(format!("<{}> needs five <Band>, from the lowest to the highest", parent.name)))
    }

    pub fn element(&self) -> Element {
        Element::new("Band").with("from", self.from).with("colour", self.colour)
    }
}

impl Nation {
    pub fn id(&self) -> String {
        format!("c{}", self.number)
    }

    pub fn read(element: &Element) -> Result<Self> {
        let number = element.text("id")?.trim().strip_prefix('c').and_then(|digits| digits.parse().ok());
        Ok(Self {
            number: number
                .filter(|&number| number > 0)
                .ok_or_else(|| element.wrong_value("id", "must be c1 to c65535"))?,
            name: element.text("name")?.to_owned(),
            colour: element.colour("colour")?,
        })
    }

    pub fn element(&self) -> Element {
        Element::new("Community").with("id", self.id()).with("name", &self.name).with("colour", self.colour)
    }
}

impl Config {
    pub(super) fn read(root: &Element) -> Result<Self> {
        root.expect_format("World", WORLD_VERSION)?;
        root.allow(&["version", "name", "seed"], &["Ground", "Community", "Library"])?;
        let ground = root.child("Ground")?;
        ground.allow(&["width", "depth", "seaLevel"], &["Band"])?;
        Ok(Self {
            name: root.text("name")?.to_owned(),
            seed: root.whole("seed")?,
            size_m: Vec2::new(ground.number_in("width", 1.0..=1e7)?, ground.number_in("depth", 1.0..=1e7)?),
            sea_level_m: ground.number_in("seaLevel", -1e6..=1e6)?,
            bands: Band::read_all(ground)?,
            communities: root.named("Community").map(Nation::read).collect::<Result<_>>()?,
        })
    }

    /// The root of `world.xml`, to which the libraries are then added.
    pub fn element(&self) -> Element {
        let ground = Element::new("Ground").with("width", self.size_m.x).with("depth", self.size_m.y);
        Element::new("World")
            .with("version", WORLD_VERSION)
            .with("name", &self.name)
            .with("seed", self.seed)
            .with_child(ground.with("seaLevel", self.sea_level_m).with_children(self.bands.iter().map(Band::element)))
            .with_children(self.communities.iter().map(Nation::element))
    }
}
