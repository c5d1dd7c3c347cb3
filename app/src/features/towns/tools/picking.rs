//! Hit-testing for the Select tool. Small objects take priority over large ones, but only once the
//! view is zoomed in enough to see them. Screen distances are in points (logical pixels).

use crate::canvas::{Surface, ToolContext};
use crate::features::towns::selection::town_around;
use egui::Pos2;
use glam::Vec2;
use worldloom_authoring::Project;
use worldloom_runtime::World;
use worldloom_runtime::geometry::{OrientedRect, polyline};
use worldloom_runtime::world::layout::{corners, flat, flattened};

/// A press within this many points of a handle, or of the centre of a small item, hits it.
const POINT_REACH: f32 = 10.0;
/// An item narrower than this many points on screen counts as small.
const SMALL_WIDTH: f32 = 16.0;
/// A press hits a street within this many points, or this many metres, of its centre line.
const STREET_REACH: f32 = 8.0;
const STREET_REACH_M: f32 = 4.0;
/// Generated buildings and props can be picked only below these scales, in metres per point.
/// Farther out, a press picks the town.
const MAX_BUILDING_SCALE: f32 = 2.0;
const MAX_PROP_SCALE: f32 = 0.5;
/// The side of the square that a generated prop is taken to cover.
const PROP_SIDE_M: f32 = 3.0;

/// A building, prop, marker, site or town that can be dragged.
pub struct Movable<'a> {
    pub id: &'a str,
    pub centre_m: Vec2,
}

/// What a press has hit.
pub enum Hit<'a> {
    /// A building, a prop or a marker.
    Piece(Movable<'a>),
    /// The square in the middle of a town, by which the town is dragged.
    TownSquare(Movable<'a>),
    /// The yard of a site.
    Site(Movable<'a>),
    /// A street or a road, by its id.
    Street(&'a str),
    /// Anywhere else in a town, by the town's id.
    Town(&'a str),
    Nothing,
}

/// One press, and the scene that it is tested against.
pub struct Picker<'a> {
    project: &'a Project,
    world: &'a World,
    surface: &'a Surface<'a>,
    at: Pos2,
    at_m: Vec2,
    metres_per_point: f32,
}

impl<'a> Picker<'a> {
    /// Creates a picker for a press that is at `at` on the screen, and at `at_m` on the ground.
    pub fn new(project: &'a Project, context: &ToolContext<'a>, at: Pos2, at_m: Vec2) -> Self {
        Self {
            project,
            world: context.world,
            surface: context.surface,
            at,
            at_m,
            metres_per_point: context.surface.metres_per_point(at_m),
        }
    }

    /// Returns what the press has hit, trying the smallest kinds of object first.
    pub fn hit(&self) -> Hit<'a> {
        if let Some(piece) = self.piece() {
            return Hit::Piece(piece);
        }
        if let Some(site) = self.site() {
            return Hit::Site(site);
        }
        if let Some(square) = self.town_square() {
            return Hit::TownSquare(square);
        }

        let town = town_around(&self.world.parts.layout, self.at_m);
        if (self.shows_buildings() || town.is_none())
            && let Some(id) = self.street()
        {
            return Hit::Street(id);
        }
        match town {
            Some(town) => Hit::Town(&town.id),
            None => Hit::Nothing,
        }
    }

    /// Returns whether a point on the ground is close to the press on the screen.
    pub fn is_near(&self, place_m: Vec2) -> bool {
        let position = self.surface.screen_position(place_m);
        position.is_some_and(|position| position.distance(self.at) <= POINT_REACH)
    }

    fn shows_buildings(&self) -> bool {
        self.metres_per_point < MAX_BUILDING_SCALE
    }

    /// Returns whether the press is inside a footprint, or near a footprint that is too small to
    /// hit.
    fn touches(&self, footprint: &OrientedRect) -> bool {
        let is_small = footprint.size.x < SMALL_WIDTH * self.metres_per_point;
        footprint.contains(self.at_m) || (is_small && self.is_near(footprint.centre))
    }

    fn piece(&self) -> Option<Movable<'a>> {
        self.placed_piece()
            .or_else(|| self.generated_prop())
            .or_else(|| self.generated_building())
    }

    /// Returns the newest hand-placed building, prop or marker under the press.
    fn placed_piece(&self) -> Option<Movable<'a>> {
        for piece in self.project.overrides.pieces.iter().rev() {
            let footprint = piece.footprint(self.world.config.size_m);
            let is_on_outline = piece
                .outline
                .as_ref()
                .is_none_or(|outline| outline.polygon_m(&footprint).contains(self.at_m));
            if self.touches(&footprint) && (is_on_outline || !self.shows_buildings()) {
                return Some(Movable {
                    id: &piece.id,
                    centre_m: footprint.centre,
                });
            }
        }
        None
    }

    fn generated_prop(&self) -> Option<Movable<'a>> {
        if self.metres_per_point >= MAX_PROP_SCALE {
            return None;
        }
        for prop in &self.world.parts.layout.props {
            let centre_m = flat(prop.position);
            if self.touches(&OrientedRect::square(centre_m, PROP_SIDE_M)) {
                return Some(Movable {
                    id: &prop.id,
                    centre_m,
                });
            }
        }
        None
    }

    fn generated_building(&self) -> Option<Movable<'a>> {
        if !self.shows_buildings() {
            return None;
        }
        for building in self.world.parts.layout.all_buildings() {
            if let Some(footprint) = building.bounds()
                && footprint.contains(self.at_m)
                && polyline::encloses(&corners(&building.footprint), self.at_m)
            {
                return Some(Movable {
                    id: &building.id,
                    centre_m: footprint.centre,
                });
            }
        }
        None
    }

    fn site(&self) -> Option<Movable<'a>> {
        for site in &self.world.parts.layout.sites {
            let centre_m = flat(site.position);
            if self.is_near(centre_m) || polyline::encloses(&corners(&site.yard), self.at_m) {
                return Some(Movable {
                    id: &site.id,
                    centre_m,
                });
            }
        }
        // A site that cannot be built where it was put can still be dragged elsewhere.
        let placed = self.project.overrides.sites.iter();
        let mut placed = placed.map(|site| Movable {
            id: &site.id,
            centre_m: site.place * self.world.config.size_m,
        });
        placed.find(|site| self.is_near(site.centre_m))
    }

    fn town_square(&self) -> Option<Movable<'a>> {
        for town in &self.world.parts.layout.towns {
            let centre_m = flat(town.centre);
            let plaza = town.plazas.first();
            let is_on_square =
                plaza.is_some_and(|plaza| polyline::encloses(&corners(&plaza.outline), self.at_m));
            if self.is_near(centre_m) || is_on_square {
                return Some(Movable {
                    id: &town.id,
                    centre_m,
                });
            }
        }

        // A town that cannot be built where it was put can still be dragged elsewhere.
        for town in &self.project.overrides.towns {
            let Some(place) = town.place else { continue };
            let centre_m = place * self.world.config.size_m;
            if self.is_near(centre_m) {
                return Some(Movable {
                    id: &town.id,
                    centre_m,
                });
            }
        }
        None
    }

    /// Returns the id of the nearest street or road, if it is within reach.
    fn street(&self) -> Option<&'a str> {
        let mut nearest = None;
        let mut nearest_m = (STREET_REACH * self.metres_per_point).max(STREET_REACH_M);
        for (id, points) in self.world.parts.layout.ways() {
            let distance_m = polyline::distance_to(&flattened(points), self.at_m);
            if distance_m < nearest_m {
                nearest = Some(id);
                nearest_m = distance_m;
            }
        }
        nearest
    }
}
