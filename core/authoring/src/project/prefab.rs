//! Prefabs: groups of objects that are kept outside the world, to be placed in it any number of
//! times. What is copied to the clipboard is one too.

use super::{Gameplay, Line, Object, Objects, Overrides, Piece, PlacedSite, Shape, TownOverride};
use glam::Vec2;
use std::ops::RangeInclusive;
use worldloom_runtime::{Error, Result};

/// The place of a prefab's pivot in its square.
const MIDDLE: Vec2 = Vec2::splat(0.5);

/// Its objects are stored as a world's are, in a square of its own whose middle is its pivot.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Prefab {
    pub name: String,
    pub side_m: f32,
    /// Its towns, pieces and sites. Each town has a place, and none is frozen.
    pub overrides: Overrides,
    pub lines: Vec<Line>,
    pub gameplay: Gameplay,
}

impl Prefab {
    pub const SIDE_RANGE_M: RangeInclusive<f32> = 1.0..=1e8;
    pub const MAX_OBJECTS: usize = 5000;

    /// Creates a prefab of one piece, which stands on its pivot.
    pub fn of_piece(piece: Piece) -> Self {
        let mut prefab = Self {
            side_m: *Self::SIDE_RANGE_M.start(),
            ..Self::default()
        };
        prefab.overrides.pieces.push(Piece {
            place: MIDDLE,
            ..piece
        });
        prefab
    }

    /// Copies some objects of a world. Fails for one of a kind that cannot be copied.
    pub fn of(name: &str, chosen: &[Object], objects: Objects<'_>) -> Result<Self> {
        let Some([min_m, max_m]) = objects.bounds_m(chosen) else {
            return Err(Error::invalid("objects", "there is nothing to copy"));
        };
        if chosen.len() > Self::MAX_OBJECTS {
            let cause = format!("at most {} can be copied at once", Self::MAX_OBJECTS);
            return Err(Error::invalid("objects", cause));
        }
        let pivot_m = objects.pivot_m(chosen).unwrap_or(min_m);
        let reach_m = (max_m - pivot_m).max(pivot_m - min_m).max_element();
        let mut prefab = Self {
            name: name.into(),
            side_m: (2.0 * reach_m).ceil() + Self::SIDE_RANGE_M.start(),
            ..Self::default()
        };
        for object in chosen {
            if let Object::Town(id) = object
                && objects.town(id).is_some_and(|town| town.traced.is_some())
            {
                let cause = "an imported town cannot be copied; import its file again";
                return Err(Error::invalid(objects.name(object), cause));
            }
            prefab.add(object, objects, pivot_m).ok_or_else(|| {
                let cause = "only a town, a site, a building, a prop, a marker, an area, a path \
                             or a drawn line can be copied";
                Error::invalid(objects.name(object), cause)
            })?;
        }
        Ok(prefab)
    }

    fn add(&mut self, object: &Object, objects: Objects<'_>, pivot_m: Vec2) -> Option<()> {
        let project = objects.project;
        let side_m = self.side_m;
        let inside = |place: Vec2| MIDDLE + (place * project.size_m() - pivot_m) / side_m;
        let all_inside = |places: &[Vec2]| places.iter().copied().map(inside).collect();
        match object {
            Object::Town(id) => {
                let town = objects.town(id)?;
                let mut copy = TownOverride {
                    place: Some(inside(project.fraction_of(objects.position_m(object)?))),
                    radius_m: town.radius_m,
                    style: town.style,
                    ruin: town.ruin,
                    ..TownOverride::blank(id)
                };
                let built = objects.built_town(id).map(|built| built.pattern.clone());
                copy.design.pattern = town.design.pattern.or(built);
                copy.design.has_wall = town.design.has_wall;
                copy.design.outline = town.design.outline;
                copy.design.districts = town.design.districts;
                self.overrides.towns.push(copy);
            }
            Object::Site(id) => {
                let site = objects.site(id)?;
                self.overrides.sites.push(PlacedSite {
                    place: inside(site.place),
                    // A scattered site is named by its place.
                    name: project
                        .overrides
                        .site(id)
                        .and_then(|placed| placed.name.clone()),
                    ..site
                });
            }
            Object::Item(id) => {
                let mut piece = objects.piece(id)?;
                piece.place = inside(piece.place);
                piece.looks_like = Some(piece.look_id().to_owned());
                self.overrides.pieces.push(piece);
            }
            Object::Shape(id) => {
                let shape = project.gameplay.shape(id)?;
                self.gameplay.shapes.push(Shape {
                    points: all_inside(&shape.points),
                    ..shape.clone()
                });
            }
            Object::Line(id) => {
                let line = project.line(*id)?;
                self.lines.push(Line {
                    points: all_inside(&line.points),
                    ..line.clone()
                });
            }
            Object::Community(_) | Object::Landform(_) => return None,
        }
        let id = object.id();
        self.gameplay.copy_from(&project.gameplay, &id, &id);
        Some(())
    }

    /// Returns how far a place in its square is from its pivot.
    pub fn offset_m(&self, place: Vec2) -> Vec2 {
        (place - MIDDLE) * self.side_m
    }

    pub fn anchors(&self) -> impl Iterator<Item = Vec2> {
        anchors(&self.overrides, &self.lines, &self.gameplay)
    }

    pub fn object_count(&self) -> usize {
        let Overrides {
            towns,
            pieces,
            sites,
            ..
        } = &self.overrides;
        towns.len() + pieces.len() + sites.len() + self.lines.len() + self.gameplay.shapes.len()
    }
}

/// Returns the place of each placed object, and of each point of a line or a shape.
pub fn anchors<'a>(
    overrides: &'a Overrides,
    lines: &'a [Line],
    gameplay: &'a Gameplay,
) -> impl Iterator<Item = Vec2> {
    let pieces = overrides.pieces.iter().map(|piece| piece.place);
    let sites = overrides.sites.iter().map(|site| site.place);
    let towns = overrides.towns.iter().filter_map(|town| town.place);
    let lines = lines.iter().flat_map(|line| &line.points);
    let shapes = gameplay.shapes.iter().flat_map(|shape| &shape.points);
    pieces
        .chain(sites)
        .chain(towns)
        .chain(lines.chain(shapes).copied())
}
