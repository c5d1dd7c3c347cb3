//! Looks up anything in a world that can be selected, whether it was placed or generated: its name,
//! where it is, and the form in which a project would store it.

use super::{Piece, PieceKind, PlacedSite, Project, TownOverride};
use glam::Vec2;
use serde::{Serialize, Serializer};
use std::collections::BTreeSet;
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::layout::{self, Layout, corners, flat, flattened};

const LINE_PREFIX: &str = "line-";
const LANDFORM_PREFIX: &str = "landform-";

/// Something that the designer can select, by its id.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Object {
    Community(CommunityId),
    Town(String),
    /// A farm, a camp or the like.
    Site(String),
    /// A building, a prop, a marker, a street or a road.
    Item(String),
    /// An area or a path.
    Shape(String),
    /// A drawn street, wall or hedge.
    Line(u32),
    /// A drawn river, lake or piece of land.
    Landform(u32),
}

impl Object {
    /// Returns the id by which edits and the project refer to it. No two objects share one.
    pub fn id(&self) -> String {
        match self {
            Self::Community(id) => id.to_string(),
            Self::Town(id) | Self::Site(id) | Self::Item(id) | Self::Shape(id) => id.clone(),
            Self::Line(id) => format!("{LINE_PREFIX}{id}"),
            Self::Landform(id) => format!("{LANDFORM_PREFIX}{id}"),
        }
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&self.id())
    }
}

/// An object with its name and its kind, as [`Objects`] gives those.
#[derive(Debug, Clone)]
pub struct ListedObject {
    pub object: Object,
    pub name: String,
    pub kind: String,
}

/// The id of what a town or a site generates starts with its own, and a hyphen.
pub fn is_part_of(id: &str, owner: &str) -> bool {
    id.strip_prefix(owner)
        .is_some_and(|rest| rest.starts_with('-'))
}

fn name_or_kind(name: Option<String>, kind: &str) -> String {
    let name = name.filter(|name| !name.trim().is_empty());
    name.unwrap_or_else(|| format!("Unnamed {kind}"))
}

/// A project and its generated layout. What the project says counts first, since it may be newer.
#[derive(Clone, Copy)]
pub struct Objects<'a> {
    pub project: &'a Project,
    pub layout: Option<&'a Layout>,
}

impl<'a> Objects<'a> {
    /// About how far a site reaches from the middle of its yard.
    pub const SITE_RADIUS_M: f32 = 25.0;

    pub fn find(self, id: &str) -> Option<Object> {
        let number_after = |prefix| id.strip_prefix(prefix)?.parse().ok();
        let mut communities = self.project.communities.iter();
        let community = communities.find(|community| community.id.to_string() == id);
        let guesses = [
            community.map(|community| Object::Community(community.id)),
            number_after(LINE_PREFIX).map(Object::Line),
            number_after(LANDFORM_PREFIX).map(Object::Landform),
            Some(Object::Shape(id.into())),
            Some(Object::Town(id.into())),
            Some(Object::Site(id.into())),
            Some(Object::Item(id.into())),
        ];
        let mut guesses = guesses.into_iter().flatten();
        guesses.find(|object| self.exists(object))
    }

    pub fn exists(self, object: &Object) -> bool {
        let project = self.project;
        match object {
            Object::Community(id) => project.community(*id).is_some(),
            Object::Town(id) => self.town(id).is_some(),
            Object::Site(id) => self.site(id).is_some(),
            Object::Item(id) => self.piece(id).is_some() || !self.way_m(id).is_empty(),
            Object::Shape(id) => project.gameplay.shape(id).is_some(),
            Object::Line(id) => project.line(*id).is_some(),
            Object::Landform(id) => project.landform(*id).is_some(),
        }
    }

    /// Returns every object. Generated buildings, props and ways are too many, so one is listed
    /// only if it is hidden or locked, or has game data.
    pub fn listed(self) -> Vec<ListedObject> {
        let project = self.project;
        let overrides = &project.overrides;
        let communities = project.communities.iter();
        let mut all = Vec::from_iter(communities.map(|known| Object::Community(known.id)));
        if let Some(layout) = self.layout {
            all.extend(
                layout
                    .towns
                    .iter()
                    .map(|town| Object::Town(town.id.clone())),
            );
            all.extend(
                layout
                    .sites
                    .iter()
                    .map(|site| Object::Site(site.id.clone())),
            );
        }
        let unbuilt_towns = overrides
            .towns
            .iter()
            .filter(|town| self.built_town(&town.id).is_none());
        all.extend(unbuilt_towns.map(|town| Object::Town(town.id.clone())));
        let unbuilt_sites = overrides
            .sites
            .iter()
            .filter(|site| self.built_site(&site.id).is_none());
        all.extend(unbuilt_sites.map(|site| Object::Site(site.id.clone())));
        all.extend(
            project
                .gameplay
                .shapes
                .iter()
                .map(|shape| Object::Shape(shape.id.clone())),
        );
        all.extend(project.lines.iter().map(|line| Object::Line(line.id)));
        all.extend(
            project
                .landforms
                .iter()
                .map(|drawn| Object::Landform(drawn.id)),
        );
        all.extend(self.marked_generated_items());
        all.retain(|object| self.exists(object));

        let mut listed = Vec::from_iter(all.into_iter().map(|object| ListedObject {
            name: self.name(&object),
            kind: self.kind(&object),
            object,
        }));
        // There may be too many pieces to look each one up again.
        for piece in &overrides.pieces {
            let kind = piece.kind.name().to_lowercase();
            listed.push(ListedObject {
                object: Object::Item(piece.id.clone()),
                name: name_or_kind(Some(piece.title().into()), &kind),
                kind,
            });
        }
        listed
    }

    fn marked_generated_items(self) -> Vec<Object> {
        let project = self.project;
        let mut marked = BTreeSet::from_iter(project.hidden.union(&project.locked));
        marked.extend(project.gameplay.described_ids());
        for piece in &project.overrides.pieces {
            marked.remove(&piece.id);
        }
        let found = marked.into_iter().filter_map(|id| self.find(id));
        found
            .filter(|object| matches!(object, Object::Item(_)))
            .collect()
    }

    pub fn built_town(self, id: &str) -> Option<&'a layout::Town> {
        self.layout?.towns.iter().find(|town| town.id == id)
    }

    pub fn built_site(self, id: &str) -> Option<&'a layout::Site> {
        self.layout?.sites.iter().find(|site| site.id == id)
    }

    /// Returns a town's override, with any missing position, radius, name and capital status taken
    /// from the layout. A deleted town has none.
    pub fn town(self, id: &str) -> Option<TownOverride> {
        let stored = self.project.overrides.town(id);
        let Some(built) = self.built_town(id) else {
            return stored.filter(|town| !town.is_deleted).cloned();
        };
        let stored = match stored {
            Some(stored) if stored.is_deleted => return None,
            Some(stored) => stored.clone(),
            // The layout is behind, and shows a town whose founding has been undone.
            None if TownOverride::blank(id).is_founded() => return None,
            None => TownOverride::blank(id),
        };
        Some(stored.pinned_to(built, self.project))
    }

    /// Returns a site as the project stores it, or would.
    pub fn site(self, id: &str) -> Option<PlacedSite> {
        let overrides = &self.project.overrides;
        if let Some(placed) = overrides.site(id) {
            return Some(placed.clone());
        }
        let built = self.built_site(id)?;
        let site = PlacedSite {
            id: id.into(),
            kind: built.kind.clone(),
            name: Some(built.name.clone()),
            place: self.project.fraction_of(flat(built.position)),
        };
        (!site.is_added() && !overrides.removed.contains(id)).then_some(site)
    }

    /// Returns a placed piece, or the piece that would replace a generated building or prop.
    pub fn piece(self, id: &str) -> Option<Piece> {
        let overrides = &self.project.overrides;
        if let Some(placed) = overrides.piece(id) {
            return Some(placed.clone());
        }
        Piece::replacing(id, self.layout?)
            .filter(|piece| piece.replaces_generated() && !overrides.removed.contains(id))
    }

    /// Returns the points of every stretch of a street or a road.
    fn way_m(self, id: &str) -> Vec<Vec2> {
        if self.project.overrides.removed.contains(id) {
            return Vec::new();
        }
        let ways = self.layout.into_iter().flat_map(Layout::ways);
        ways.filter(|(way_id, _)| *way_id == id)
            .flat_map(|(_, points)| flattened(points))
            .collect()
    }

    /// Returns what the designer knows an object by. It is never an id.
    pub fn name(self, object: &Object) -> String {
        let project = self.project;
        let name = match object {
            Object::Community(id) => project.community(*id).map(|known| known.name.clone()),
            Object::Town(id) => self.town(id).and_then(|town| town.name),
            Object::Site(id) => self.site(id).map(|site| {
                let built = self.built_site(id).map(|built| built.name.clone());
                site.name.or(built).unwrap_or(site.kind)
            }),
            Object::Item(id) => self.piece(id).map(|piece| piece.title().to_owned()),
            Object::Shape(id) => project.gameplay.shape(id).map(|shape| shape.name.clone()),
            Object::Line(id) => project.line(*id).map(|line| line.title()),
            Object::Landform(id) => project.landform(*id).map(|drawn| drawn.name.clone()),
        };
        name_or_kind(name, &self.kind(object))
    }

    /// Returns a word for what an object is, such as "marker" or "camp".
    pub fn kind(self, object: &Object) -> String {
        let project = self.project;
        let kind = match object {
            Object::Community(_) => Some("community".into()),
            Object::Town(id) => Some(
                self.built_town(id)
                    .map_or("town", |town| town.rank.name())
                    .into(),
            ),
            Object::Site(id) => self.site(id).map(|site| site.kind),
            Object::Item(id) => Some(
                self.piece(id)
                    .map_or("Street", |piece| piece.kind.name())
                    .to_lowercase(),
            ),
            Object::Shape(id) => project
                .gameplay
                .shape(id)
                .map(|shape| shape.kind.name().to_lowercase()),
            Object::Line(_) => Some("line".into()),
            Object::Landform(id) => project.landform(*id).map(|drawn| drawn.kind.name().into()),
        };
        kind.unwrap_or_else(|| "object".into())
    }

    /// Returns the point by which an object is placed, if it has one and not several.
    pub fn position_m(self, object: &Object) -> Option<Vec2> {
        let place = match object {
            Object::Community(id) => *self.project.community(*id)?.growth.centres.first()?,
            Object::Town(id) => {
                let town = self.town(id)?;
                // A frozen town is built from its stored plan, whatever place it has.
                let frozen_m = town.frozen.as_ref().map(|frozen| frozen.plan.centre_m);
                return frozen_m.or(town.centre_m(self.project.size_m()));
            }
            Object::Site(id) => self.site(id)?.place,
            Object::Item(id) => self.piece(id)?.place,
            Object::Shape(_) | Object::Line(_) | Object::Landform(_) => return None,
        };
        Some(place * self.project.size_m())
    }

    /// Returns some points that together span an object.
    pub fn extent_m(self, object: &Object) -> Vec<Vec2> {
        let project = self.project;
        let size_m = project.size_m();
        let in_metres = |places: &[Vec2]| places.iter().map(|&place| place * size_m).collect();
        let around = |radius_m: f32| {
            let centre_m = self.position_m(object)?;
            Some(vec![centre_m - radius_m, centre_m + radius_m])
        };
        let points_m = match object {
            Object::Community(id) => {
                let towns = self.layout.iter().flat_map(|layout| &layout.towns);
                let own = towns.filter(|town| town.community == *id);
                let outlines = own.flat_map(|town| corners(&town.outline));
                Some(outlines.chain(self.position_m(object)).collect())
            }
            Object::Town(id) => self.town(id).and_then(|town| around(town.radius_m?)),
            Object::Site(_) => around(Self::SITE_RADIUS_M),
            Object::Item(id) => Some(match self.piece(id) {
                Some(piece) => piece.corners_m(size_m),
                None => self.way_m(id),
            }),
            Object::Shape(id) => project
                .gameplay
                .shape(id)
                .map(|shape| shape.points_m(size_m)),
            Object::Line(id) => project.line(*id).map(|line| in_metres(&line.points)),
            Object::Landform(id) => project.landform(*id).map(|drawn| in_metres(&drawn.points)),
        };
        points_m.unwrap_or_default()
    }

    /// Returns the north-west and south-east corners of the rectangle round some objects.
    pub fn bounds_m(self, chosen: &[Object]) -> Option<[Vec2; 2]> {
        let points_m = chosen.iter().flat_map(|object| self.extent_m(object));
        points_m
            .map(|point_m| [point_m; 2])
            .reduce(|[min, max], [point_m, _]| [min.min(point_m), max.max(point_m)])
    }

    /// Returns the point that some objects are placed by, and turn about. It is the mean of their
    /// positions, which a turn leaves where it is.
    pub fn pivot_m(self, chosen: &[Object]) -> Option<Vec2> {
        let mean = |points: Vec<Vec2>| {
            let count = points.len() as f32;
            (count > 0.0).then(|| points.into_iter().sum::<Vec2>() / count)
        };
        let middle = |object| {
            self.position_m(object)
                .or_else(|| mean(self.extent_m(object)))
        };
        mean(chosen.iter().filter_map(middle).collect())
    }

    /// Returns whether an object is a marker, an area or a path.
    pub fn is_for_gameplay(self, object: &Object) -> bool {
        match object {
            Object::Item(id) => self
                .project
                .overrides
                .piece(id)
                .is_some_and(|piece| piece.kind == PieceKind::Marker),
            Object::Shape(_) => true,
            _ => false,
        }
    }

    /// Returns whether an object can have a type, tags and properties.
    pub fn takes_game_data(self, object: &Object) -> bool {
        match object {
            Object::Item(id) => self.piece(id).is_some(),
            Object::Shape(_) => true,
            _ => false,
        }
    }

    /// Returns whether `transform` can move an object.
    pub fn is_movable(self, object: &Object) -> bool {
        match object {
            Object::Community(_) | Object::Landform(_) => false,
            Object::Item(id) => self.piece(id).is_some(),
            _ => true,
        }
    }

    /// Drawn land is part of the ground, and a generated street is part of its town's paving.
    pub fn can_hide(self, object: &Object) -> bool {
        match object {
            Object::Landform(id) => self
                .project
                .landform(*id)
                .is_some_and(|drawn| drawn.kind.is_water()),
            Object::Item(id) => self.piece(id).is_some(),
            _ => true,
        }
    }

    pub fn is_hidden(self, object: &Object) -> bool {
        self.has_flag(object, &self.project.hidden) || self.is_built_in_a_hidden_town(object)
    }

    /// What is built in a town goes out of sight with it, whoever placed it.
    fn is_built_in_a_hidden_town(self, object: &Object) -> bool {
        let (Object::Item(id), Some(layout)) = (object, self.layout) else {
            return false;
        };
        let is_hidden = |town: &&layout::Town| {
            self.has_flag(&Object::Town(town.id.clone()), &self.project.hidden)
        };
        layout.towns.iter().filter(is_hidden).any(|town| {
            let mut own_props = layout
                .props
                .iter()
                .filter(|prop| prop.town.as_ref() == Some(&town.id));
            town.buildings.iter().any(|building| building.id == *id)
                || own_props.any(|prop| prop.id == *id)
        })
    }

    pub fn is_locked(self, object: &Object) -> bool {
        self.has_flag(object, &self.project.locked)
    }

    /// A town has its community's flags, and what a town or a site generated has its flags.
    fn has_flag(self, object: &Object, flagged: &BTreeSet<String>) -> bool {
        if flagged.is_empty() {
            return false;
        }
        flagged.contains(&object.id())
            || self
                .parent(object)
                .is_some_and(|parent| self.has_flag(&parent, flagged))
    }

    /// Returns a town's community, or the town or the site that generated an item.
    pub fn parent(self, object: &Object) -> Option<Object> {
        match object {
            Object::Town(id) => Some(Object::Community(self.built_town(id)?.community)),
            Object::Item(id) => self.generator_of(id),
            _ => None,
        }
    }

    fn generator_of(self, id: &str) -> Option<Object> {
        let owns = |owner: &str| is_part_of(id, owner);
        let layout = self.layout?;
        if let Some(town) = layout.towns.iter().find(|town| owns(&town.id)) {
            return Some(Object::Town(town.id.clone()));
        }
        let site = layout.sites.iter().find(|site| owns(&site.id))?;
        Some(Object::Site(site.id.clone()))
    }

    /// Returns the kind of a piece, or `None` for any other object.
    pub fn piece_kind(self, object: &Object) -> Option<PieceKind> {
        match object {
            Object::Item(id) => Some(self.piece(id)?.kind),
            _ => None,
        }
    }
}
