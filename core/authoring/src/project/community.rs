use super::{AUTOMATIC, MAP_SIDE, Parameter, Project, UNCLAIMED};
use glam::Vec2;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Colour, Grid, Key, Region};
use worldloom_runtime::world::{Community, CommunityId, World};
use worldloom_runtime::xml::Element;

/// How a community spreads and builds.
#[derive(Debug, Clone, PartialEq)]
pub struct Growth {
    /// At least one, the chief first. As shares of the world, so that they follow the land when the size changes.
    pub centres: Vec<Vec2>,
    pub influence: f32,
    pub settlement: f32,
    /// At least one of the project's styles, by name, each with its weight.
    pub styles: Vec<(String, f32)>,
    /// The generator that stands in the middle of its squares, in place of a well.
    pub monument: Option<String>,
}

impl Growth {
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
        help: "How far its territory spreads from its centres, and how large its towns grow.",
        default: 50.0,
        range: 1.0..=100.0,
        decimals: 0,
        field: |community| &mut community.influence,
    };

    pub const SETTLEMENT: Parameter<Self> = Parameter {
        key: "settlement",
        label: "Settlement",
        unit: "%",
        help: "How much of its flat land has a town. At 0 it has only its capital, and the towns that you add.",
        default: 30.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |community| &mut community.settlement,
    };
    pub const PARAMETERS: &[Parameter<Self>] = &[Self::INFLUENCE, Self::SETTLEMENT];
    pub const STYLE_WEIGHT: Parameter<f32> = Parameter {
        key: "weight",
        label: "Weight",
        unit: "",
        help: "How many of its buildings take this style, beside its other styles.",
        default: 50.0,
        range: 1.0..=100.0,
        decimals: 0,
        field: |weight| weight,
    };

    /// The first of the heaviest. It names the towns, and builds their main buildings.
    pub fn chief_style(&self) -> &str {
        self.styles
            .iter()
            .rev()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or("", |(name, _)| name)
    }

    pub(super) fn read(element: &Element) -> Result<Community<Self>> {
        element.allow(
            &["id", "name", "colour", "monument"],
            &["Centre", "Style", "Setting"],
        )?;
        let style = |style: &Element| {
            style.allow(&["name", "weight"], &[])?;
            let weight = style.optional("weight", |style, weight| {
                style.number_in(weight, Self::STYLE_WEIGHT.range)
            })?;
            Ok((
                style.text("name")?.to_owned(),
                weight.unwrap_or(Self::STYLE_WEIGHT.default),
            ))
        };
        let mut community = Self {
            centres: element
                .named("Centre")
                .map(super::read_place)
                .collect::<Result<_>>()?,
            influence: 0.0,
            settlement: 0.0,
            monument: element.get("monument").map(Into::into),
            styles: element.named("Style").map(style).collect::<Result<_>>()?,
        };
        if community.centres.is_empty() || community.styles.is_empty() {
            return Err(element.error("a community needs at least one `Centre` and one `Style`"));
        }
        Parameter::read_all(Self::PARAMETERS, &mut community, element)?;
        Community::read(element, community)
    }

    pub(super) fn element(community: &Community<Self>) -> Element {
        let growth = &community.growth;
        let style = |(name, weight): &(String, f32)| {
            Element::new("Style")
                .with("name", name)
                .with("weight", weight)
        };
        growth
            .monument
            .iter()
            .fold(community.element(), |element, name| {
                element.with("monument", name)
            })
            .with_children(
                growth
                    .centres
                    .iter()
                    .map(|&centre| super::place_element("Centre", centre)),
            )
            .with_children(growth.styles.iter().map(style))
            .with_children(Parameter::elements(Self::PARAMETERS, growth))
    }
}

impl Project {
    pub fn community(&self, id: CommunityId) -> Option<&Community<Growth>> {
        self.communities.iter().find(|community| community.id == id)
    }

    /// Adds a community with a colour of its own and the least used style, and returns its number.
    pub fn add_community(&mut self, centre: Vec2) -> Option<CommunityId> {
        let styles: Vec<String> = self
            .read_styles()
            .ok()?
            .into_iter()
            .map(|style| style.name)
            .collect();
        self.add_community_among(&styles, centre)
    }

    pub(crate) fn add_community_among(
        &mut self,
        styles: &[String],
        centre: Vec2,
    ) -> Option<CommunityId> {
        let others = &self.communities;
        let highest = others
            .iter()
            .map(|other| other.id.cell())
            .max()
            .unwrap_or(0);
        let id = CommunityId::from_cell(highest + 1)?;
        let number = id.cell();
        let [first, second] =
            [0, 1].map(|draw| Growth::COLOURS[Key::new(number.into()).with(draw).below(8)]);
        let mixed = first
            .mix(second, 0.4)
            .mix(Colour::hex(Key::new(number.into()).0 as u32), 0.35);
        let is_unused = |colour: &Colour| others.iter().all(|other| other.colour != *colour);
        let colour = Growth::COLOURS.into_iter().find(is_unused).unwrap_or(mixed);
        let style = styles.iter().min_by_key(|style| {
            others
                .iter()
                .filter(|other| other.growth.chief_style() == *style)
                .count()
        })?;
        self.communities.push(Community {
            id,
            name: format!("Community {number}"),
            colour,
            growth: Growth {
                centres: vec![centre.clamp(Vec2::ZERO, Vec2::ONE)],
                influence: Growth::INFLUENCE.default,
                settlement: Growth::SETTLEMENT.default,
                monument: None,
                styles: vec![(style.clone(), Growth::STYLE_WEIGHT.default)],
            },
        });
        Some(id)
    }

    /// Each sample's community, or 0. Paint overrides influence, unless it is for a community that the project lacks.
    pub fn owners(&self, automatic: &Grid<u16>) -> Grid<u16> {
        let mut exists = vec![false; 1 << 16];
        self.communities
            .iter()
            .for_each(|community| exists[usize::from(community.id.cell())] = true);
        Grid::from_fn(MAP_SIDE, MAP_SIDE, |x, z| match self.territory.get(x, z) {
            UNCLAIMED => 0,
            owner if exists[usize::from(owner)] => owner,
            _ => automatic[(x, z)],
        })
    }

    /// Paints all that is joined to a place, has the same owner, and lies on the same side of the shore.
    pub fn fill_territory(&mut self, world: &World, automatic: &Grid<u16>, at_m: Vec2, paint: u16) {
        let (owners, ground) = (self.owners(automatic), &world.parts.ground);
        let kind = |(x, z)| {
            (
                owners[(x, z)],
                ground.height_at(owners.fraction_of(x, z) * ground.size_m) < world.sea_level_m(),
            )
        };
        let start = owners.nearest_cell(at_m / ground.size_m);
        let filled = owners.flood(start, |cell| kind(cell) == kind(start));
        self.territory
            .edit(Region::whole(owners.size()), |x, z, old| {
                if filled[(x, z)] { paint } else { old }
            });
    }

    /// Its painted territory goes with it.
    pub fn remove_community(&mut self, id: CommunityId) {
        self.communities.retain(|community| community.id != id);
        let whole = Region::whole(self.territory.size());
        self.territory.edit(
            whole,
            |_, _, owner| if owner == id.cell() { AUTOMATIC } else { owner },
        );
    }
}
