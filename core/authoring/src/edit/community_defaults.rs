//! Chooses the defaults for a new community (a group that owns territory and builds towns): its id,
//! colour, building style and centre, the point that its territory spreads from.
//!
//! Positions run from 0 to 1, from the world's north-west corner.

use crate::generate::{Generated, room_for_a_town};
use crate::project::{Growth, Style, WeightedStyle};
use crate::project::{Project, TERRITORY_AUTOMATIC};
use glam::Vec2;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Colour, Key};
use worldloom_runtime::world::layout::flat;
use worldloom_runtime::world::{Community, CommunityId, World};

/// The search for a free position tries a grid with this many points a side.
const SEARCH_SIDE: usize = 81;
/// A centre needs this fraction of the room that the best position has.
const MIN_ROOM_FRACTION: f32 = 0.6;
/// A new capital needs about this much room outside any other town.
const TOWN_CLEARANCE_M: f32 = 100.0;
/// The distance to the world's edge is multiplied by this, so that centres may lie nearer to the
/// edge than to each other.
const EDGE_WEIGHT: f32 = 1.6;
/// Once the palette is used up, a new colour mixes two palette colours and a random colour, with
/// these weights.
const SECOND_COLOUR_WEIGHT: f32 = 0.4;
const RANDOM_COLOUR_WEIGHT: f32 = 0.35;

/// Creates a community with an id and a colour that `others` do not use, and their least used
/// style.
pub fn new_community(
    others: &[Community<Growth>],
    styles: &[Style],
    centre: Vec2,
) -> Result<Community<Growth>> {
    let id = match others.iter().map(|other| other.id).max() {
        Some(highest) => highest.next(),
        None => Some(CommunityId::FIRST),
    };
    let id = id.ok_or_else(|| {
        Error::invalid(
            "communities",
            "the highest community id is in use, so none can be added",
        )
    })?;

    let use_count = |style: &&Style| {
        let users = others
            .iter()
            .filter(|other| other.growth.main_style() == style.name);
        users.count()
    };
    let Some(style) = styles.iter().min_by_key(use_count) else {
        return Err(Error::invalid(
            "styles",
            "the project has no building style, and a community needs one",
        ));
    };

    Ok(Community {
        id,
        name: format!("Community {}", id.cell()),
        colour: unused_colour(others, id),
        growth: Growth {
            town_count: None,
            town_size: Growth::TOWN_SIZE.default,
            centres: vec![centre.clamp(Vec2::ZERO, Vec2::ONE)],
            influence: Growth::INFLUENCE.default,
            settlement: Growth::SETTLEMENT.default,
            ruin: Growth::RUIN.default,
            monument: None,
            styles: vec![WeightedStyle::new(
                &style.name,
                Growth::STYLE_WEIGHT.default,
            )],
        },
    })
}

fn unused_colour(others: &[Community<Growth>], id: CommunityId) -> Colour {
    let is_unused = |colour: &Colour| others.iter().all(|other| other.colour != *colour);
    if let Some(colour) = Growth::COLOURS.into_iter().find(is_unused) {
        return colour;
    }

    let key = Key::new(id.cell().into());
    let from_palette = |draw| Growth::COLOURS[key.with(draw).below(Growth::COLOURS.len())];
    from_palette(0)
        .mix(from_palette(1), SECOND_COLOUR_WEIGHT)
        .mix(Colour::hex(key.0 as u32), RANDOM_COLOUR_WEIGHT)
}

/// Finds the position farthest from every community's centre, among those where a town can stand.
/// It prefers one outside all towns, and then the land of `owner`, or unclaimed land if that is
/// `None`.
pub fn free_position(
    project: &Project,
    generated: Option<&Generated>,
    owner: Option<CommunityId>,
) -> Vec2 {
    let lattice = (0..SEARCH_SIDE * SEARCH_SIDE).map(|index| {
        let point = Vec2::new((index % SEARCH_SIDE) as f32, (index / SEARCH_SIDE) as f32);
        point / (SEARCH_SIDE - 1) as f32
    });
    let rooms = lattice.map(|position| {
        let room = generated.map_or(1.0, |generated| {
            room_at(position, project, generated, owner)
        });
        (position, room)
    });
    let rooms = Vec::from_iter(rooms);
    let most_room = rooms.iter().map(|&(_, room)| room).fold(0.0, f32::max);

    let score = |position: Vec2| {
        let preference = generated.map_or(0.0, |generated| {
            preference_at(position, &generated.world, owner)
        });
        // Clearance is below 1, so the preferred land always outscores the rest.
        clearance_at(position, &project.communities) + preference
    };
    rooms
        .into_iter()
        .filter(|&(_, room)| room >= MIN_ROOM_FRACTION * most_room)
        .map(|(position, _)| (position, score(position)))
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(Vec2::splat(0.5), |(position, _)| position)
}

/// Land that is closed to building, or painted for anyone but `owner`, has no room.
fn room_at(
    position: Vec2,
    project: &Project,
    generated: &Generated,
    owner: Option<CommunityId>,
) -> f32 {
    let paint = project.territory.nearest(position);
    let is_open = paint == TERRITORY_AUTOMATIC || Some(paint) == owner.map(CommunityId::cell);
    if !is_open || project.zones.nearest(position) != 0 {
        return 0.0;
    }
    room_for_a_town(&generated.land, position * project.size_m())
}

fn preference_at(position: Vec2, world: &World, owner: Option<CommunityId>) -> f32 {
    let at_m = position * world.config.size_m;
    let mut towns = world.parts.layout.towns.iter();
    let is_clear =
        towns.all(|town| flat(town.centre).distance(at_m) > town.radius_m + TOWN_CLEARANCE_M);
    let is_owned = CommunityId::from_cell(world.parts.communities.nearest(position)) == owner;
    2.0 * f32::from(is_clear) + f32::from(is_owned)
}

/// Returns the distance to the nearest centre or world edge, where the world's side is 1.
fn clearance_at(position: Vec2, communities: &[Community<Growth>]) -> f32 {
    let from_edge = position.min(1.0 - position).min_element();
    let centres = communities
        .iter()
        .flat_map(|community| &community.growth.centres);
    centres
        .map(|centre| centre.distance(position))
        .fold(EDGE_WEIGHT * from_edge, f32::min)
}
