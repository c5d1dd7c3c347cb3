use super::{AUTOMATIC, Parameter, Project};
use crate::error::Result;
use crate::geometry::Colour;
use crate::world::Nation;
use crate::xml::Element;
use glam::Vec2;

#[derive(Debug, Clone, PartialEq)]
pub struct Community {
    pub nation: Nation,
    /// As a share of the world's width and depth, so that it follows the land when the size changes.
    pub centre: Vec2,
    pub influence: f32,
    /// The name of one of the project's styles.
    pub style: String,
}

impl Community {
    /// Told apart from each other, and from the land's greens and the sea.
    pub const COLOURS: [Colour; 8] = [
        Colour::hex(0xd1495b),
        Colour::hex(0x3d7ec9),
        Colour::hex(0xedae49),
        Colour::hex(0x8e5fbf),
        Colour::hex(0x17a398),
        Colour::hex(0xe0772f),
        Colour::hex(0xd96ba8),
        Colour::hex(0x6b7280),
    ];
    pub const INFLUENCE: Parameter<Self> = Parameter {
        key: "influence",
        label: "Influence",
        unit: "",
        help: "How far its territory spreads from its centre, and how large its towns grow.",
        default: 50.0,
        range: 1.0..=100.0,
        decimals: 0,
        field: |community| &mut community.influence,
    };

    pub(super) fn read(element: &Element) -> Result<Self> {
        element.allow(&["id", "name", "colour", "style"], &["Centre", "Setting"])?;
        let centre = super::read_place(element.child("Centre")?)?;
        let mut community =
            Self { nation: Nation::read(element)?, centre, influence: 0.0, style: element.text("style")?.to_owned() };
        Parameter::read_all(&[Self::INFLUENCE], &mut community, element).map(|()| community)
    }

    pub(super) fn element(&self) -> Element {
        let centre = Element::new("Centre").with("east", self.centre.x).with("south", self.centre.y);
        let element = self.nation.element().with("style", &self.style).with_child(centre);
        element.with_children(Parameter::elements(&[Self::INFLUENCE], self))
    }
}

#[doc(hidden)]
impl Project {
    pub fn community(&self, number: u16) -> Option<&Community> {
        self.communities.iter().find(|community| community.nation.number == number)
    }

    /// Adds a community with the least used colour and style, and returns its number. `None` if no number is left.
    pub fn add_community(&mut self, centre: Vec2) -> Option<u16> {
        let others = &self.communities;
        let number = others.iter().map(|other| other.nation.number).max().unwrap_or(0).checked_add(1)?;
        let uses = |is_used_by: &dyn Fn(&Community) -> bool| others.iter().filter(|other| is_used_by(other)).count();
        let colour =
            Community::COLOURS.into_iter().min_by_key(|&colour| uses(&|other| other.nation.colour == colour))?;
        let styles = self.read_styles().unwrap_or_default().into_iter().map(|style| style.name);
        let style = styles.min_by_key(|style| uses(&|other| other.style == *style))?;
        let nation = Nation { number, name: format!("Community {number}"), colour };
        let centre = centre.clamp(Vec2::ZERO, Vec2::ONE);
        self.communities.push(Community { nation, centre, influence: Community::INFLUENCE.default, style });
        Some(number)
    }

    /// Its painted territory goes with it.
    pub fn remove_community(&mut self, number: u16) {
        self.communities.retain(|community| community.nation.number != number);
        let whole = crate::geometry::Region::whole(self.territory.size());
        self.territory.edit(whole, |_, _, owner| if owner == number { AUTOMATIC } else { owner });
    }
}
