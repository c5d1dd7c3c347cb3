//! Edits that open or close buildings and reroll their rooms, and the finding of a room for a marker.

use super::context::{Action, Context, world_not_ready};
use super::locks::require_unlocked;
use super::objects::with_objects;
use super::pieces::pin_town_around;
use super::{checks, lookup};
use crate::project::{Extent, InteriorChoice, Object, PieceKind, Project};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::world::layout::{Building, flat};
use worldloom_runtime::{Error, Inflater, Interior, Result, Room, World};

/// Switches some buildings, a town, a kind of district, or with none of those the whole world.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetEnterable {
    /// `None` takes the switch away, so that a wider one or the style decides. It must be given.
    #[serde(deserialize_with = "Option::deserialize")]
    pub enterable: Option<bool>,
    pub buildings: Option<Vec<String>>,
    pub town: Option<String>,
    pub district: Option<String>,
}

/// Gives a building other rooms and furniture.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RerollInterior {
    pub building: String,
}

/// One room of a building.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a kind of room, or a room's index")]
pub enum RoomChoice {
    Index(usize),
    /// The first of this kind.
    Kind(String),
}

impl From<&str> for RoomChoice {
    fn from(text: &str) -> Self {
        text.parse()
            .map_or_else(|_| Self::Kind(text.into()), Self::Index)
    }
}

impl RoomChoice {
    pub fn find<'a>(&self, interior: &'a Interior, building: &Building) -> Result<&'a Room> {
        let rooms = &interior.rooms;
        let (found, wanted) = match self {
            Self::Index(index) => (rooms.get(*index), index.to_string()),
            Self::Kind(kind) => (
                rooms
                    .iter()
                    .find(|room| room.kind.eq_ignore_ascii_case(kind)),
                kind.clone(),
            ),
        };
        found.ok_or_else(|| {
            let kinds = Vec::from_iter(BTreeSet::from_iter(
                rooms.iter().map(|room| room.kind.as_str()),
            ));
            let cause = format!(
                "has no room `{wanted}`; it has {}, of these kinds: {}",
                rooms.len(),
                kinds.join(", ")
            );
            Error::invalid(&building.id, cause)
        })
    }
}

/// The floors and rooms of a building, in world metres.
pub struct PlannedInterior {
    /// Of the building's instance.
    pub position: Vec3,
    pub interior: Interior,
}

impl PlannedInterior {
    /// Fails for a building that is not enterable.
    pub fn of(world: &World, building: &Building) -> Result<Self> {
        let Some(instance) = world
            .instance_of(building)
            .filter(|instance| instance.is_enterable())
        else {
            return Err(Error::invalid(
                &building.id,
                "has no rooms; make it enterable first",
            ));
        };
        Ok(Self {
            position: instance.position.into(),
            interior: Inflater::default().plan_interior(&instance, 0..usize::MAX, Vec3::ZERO)?,
        })
    }
}

fn require_rooms(project: &Project) -> Result<()> {
    if project
        .read_styles()?
        .iter()
        .any(|style| !style.rooms.rooms.is_empty())
    {
        return Ok(());
    }
    let cause =
        "no style of this project has rooms; in an older project, try Update built-in styles";
    Err(Error::invalid("enterable", cause))
}

/// Changes what the project holds of each of some buildings.
fn change_buildings(
    context: &mut Context<'_>,
    wanted: &[String],
    change: impl Fn(&mut InteriorChoice),
) -> Result<()> {
    with_objects(context, wanted, |context, chosen, layout| {
        let objects = context.objects(layout);
        require_unlocked(objects, chosen)?;
        let is_building = |object: &Object| match object {
            Object::Item(id) => objects
                .piece(id)
                .is_some_and(|piece| piece.kind == PieceKind::Building),
            _ => false,
        };
        if let Some(other) = chosen.iter().find(|object| !is_building(object)) {
            return Err(Error::invalid(
                objects.name(other),
                "only a building has an interior",
            ));
        }

        let project = &mut context.project;
        for object in chosen {
            let id = checks::storable_id(object)?;
            let mut choice = project.gameplay.interiors.choice_of(&id);
            change(&mut choice);
            project.gameplay.interiors.set_choice(&id, choice);
            pin_town_around(project, layout, &id, None);
        }
        Ok(())
    })
}

impl SetEnterable {
    fn extent(&self, context: &mut Context<'_>) -> Result<Extent> {
        let mut extent = Extent::default();
        if let Some(wanted) = &self.town {
            let world = context.world()?;
            let layout = world.as_ref().map(|world| &*world.parts.layout);
            let id = lookup::town(&context.project, layout, wanted)?;
            require_unlocked(context.objects(layout), &[Object::Town(id.clone())])?;
            extent.town = Some(id);
        }
        if let Some(kind) = &self.district {
            extent.district = Some(lookup::row(&context.project, Table::Districts, kind)?);
        }
        Ok(extent)
    }
}

impl Action for SetEnterable {
    fn undo_name(&self) -> String {
        "change what is enterable".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        if self.enterable == Some(true) {
            require_rooms(&context.project)?;
        }
        if let Some(buildings) = &self.buildings {
            if self.town.is_some() || self.district.is_some() {
                return Err(Error::invalid(
                    "buildings",
                    "cannot be given with `town` or `district`",
                ));
            }
            return change_buildings(context, buildings, |choice| {
                choice.is_enterable = self.enterable
            });
        }

        let extent = self.extent(context)?;
        let switches = &mut context.project.gameplay.interiors.switches;
        match self.enterable {
            Some(is_enterable) => switches.insert(extent, is_enterable),
            None => switches.remove(&extent),
        };
        Ok(())
    }
}

impl Action for RerollInterior {
    fn undo_name(&self) -> String {
        "reroll interior".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        require_rooms(&context.project)?;
        change_buildings(context, std::slice::from_ref(&self.building), |choice| {
            choice.roll = choice.roll % InteriorChoice::MAX_ROLL + 1;
        })
    }
}

/// A place for a marker in a room.
pub(super) struct RoomPlace {
    pub at_m: Vec2,
    /// Above the building's ground floor.
    pub height_m: f32,
}

pub(super) fn find_room(
    context: &mut Context<'_>,
    building: &str,
    room: &RoomChoice,
) -> Result<RoomPlace> {
    let world = context.world()?.ok_or_else(world_not_ready)?;
    let layout = &*world.parts.layout;
    let objects = lookup::objects(context.objects(Some(layout)), &[building.to_owned()])?;
    let is_wanted = |built: &&Building| objects.iter().any(|object| object.id() == built.id);
    let Some(built) = layout.all_buildings().find(is_wanted) else {
        return Err(Error::invalid(building, "is not a building"));
    };
    let planned = PlannedInterior::of(&world, built)?;
    let spot = room.find(&planned.interior, built)?.spot;
    Ok(RoomPlace {
        at_m: flat(spot),
        height_m: spot[1] - built.door[1],
    })
}
