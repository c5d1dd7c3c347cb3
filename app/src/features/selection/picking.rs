//! Finds the object under a press, and the objects in a box. Small objects take priority over large
//! ones, but only once the view is zoomed in enough to see them. Hidden and locked objects are
//! passed over. Screen distances are in points.

use crate::canvas::{Surface, ToolContext};
use crate::features::selected::town_around;
use egui::{Pos2, Rect};
use glam::{Vec2, Vec3Swizzles};
use worldloom_authoring::project::{Line, Object, Objects, ShapeKind};
use worldloom_runtime::geometry::{OrientedRect, polyline};
use worldloom_runtime::world::Category;
use worldloom_runtime::world::layout::{Layout, corners, flat, flattened};

/// A press within this distance of the centre of a small item hits it.
const POINT_REACH: f32 = 10.0;
/// An item narrower than this counts as small.
const SMALL_WIDTH: f32 = 16.0;
/// A press hits a line within this distance, and a street within this many metres too.
const LINE_REACH: f32 = 7.0;
const STREET_REACH_M: f32 = 4.0;
/// Generated buildings and props can be picked only below these scales, in metres per point.
/// Farther out, a press picks the town.
const MAX_BUILDING_SCALE: f32 = 2.0;
const MAX_PROP_SCALE: f32 = 0.5;
/// The side of the square that a generated prop is taken to cover.
const PROP_SIDE_M: f32 = 3.0;
/// A mesh in the 3D view is that of the building or the prop which stands this near its position.
const INSTANCE_MATCH_M: f32 = 0.5;

pub struct Hit {
    pub object: Object,
    /// Whether a drag from here moves it even if it was not selected. The inside of a town, for
    /// example, is left for drawing a box.
    pub is_grip: bool,
}

/// One press, and the scene that it is tested against.
pub struct Picker<'a> {
    objects: Objects<'a>,
    /// It lacks what is hidden.
    shown: &'a Layout,
    surface: &'a Surface<'a>,
    at: Pos2,
    at_m: Vec2,
    metres_per_point: f32,
}

impl<'a> Picker<'a> {
    /// Creates a picker for a press at a screen point. In the sky, it can still hit a mesh.
    pub fn new(context: &'a ToolContext<'_>, at: Pos2) -> Self {
        let at_m = context.surface.ground_at(at).unwrap_or(Vec2::MIN);
        Self {
            objects: context.document.objects(),
            shown: &context.world.parts.layout,
            surface: context.surface,
            at,
            at_m,
            metres_per_point: context.surface.metres_per_point(at_m).min(f32::MAX.sqrt()),
        }
    }

    /// Returns what the press has hit, trying the smallest kinds of object first.
    pub fn hit(&self) -> Option<Hit> {
        let gripped = self.marker().or_else(|| self.mesh());
        let on_ground = self.at_m != Vec2::MIN;
        let gripped = gripped.or_else(|| {
            let finders = [
                Self::placed_piece,
                Self::shape_edge,
                Self::generated_prop,
                Self::generated_building,
                Self::drawn_line,
                Self::site,
                Self::town_square,
            ];
            finders
                .iter()
                .filter(|_| on_ground)
                .find_map(|find| find(self))
        });
        if let Some(object) = gripped {
            return Some(Hit {
                object,
                is_grip: true,
            });
        }
        let finders = [Self::area, Self::street, Self::town];
        let object = finders
            .iter()
            .filter(|_| on_ground)
            .find_map(|find| find(self))?;
        Some(Hit {
            object,
            is_grip: false,
        })
    }

    fn first_open(&self, mut found: impl Iterator<Item = Object>) -> Option<Object> {
        found.find(|object| is_open(self.objects, object))
    }

    fn is_near(&self, place_m: Vec2) -> bool {
        let position = self.surface.screen_position(place_m);
        position.is_some_and(|position| position.distance(self.at) <= POINT_REACH)
    }

    fn is_on_line(&self, line_m: &[Vec2]) -> bool {
        polyline::distance_to(line_m, self.at_m) < LINE_REACH * self.metres_per_point
    }

    fn shows_buildings(&self) -> bool {
        self.metres_per_point < MAX_BUILDING_SCALE
    }

    /// Returns whether the press is inside a footprint, or near one that is too small to hit.
    fn touches(&self, footprint: &OrientedRect) -> bool {
        let is_small = footprint.size.x < SMALL_WIDTH * self.metres_per_point;
        footprint.contains(self.at_m) || (is_small && self.is_near(footprint.centre))
    }

    /// Markers are drawn over everything.
    fn marker(&self) -> Option<Object> {
        let near = self.shown.markers.iter().rev().filter(|marker| {
            let head = self.surface.project(marker.position.into());
            self.is_near(flat(marker.position))
                || head.is_some_and(|head| head.distance(self.at) <= POINT_REACH)
        });
        self.first_open(near.map(|marker| Object::Item(marker.id.clone())))
    }

    /// Returns the building or the prop whose mesh is under the press, in the 3D view.
    fn mesh(&self) -> Option<Object> {
        let picked = self.surface.instance_at(self.at)?;
        let batch = &picked.world.parts.batches[picked.batch];
        let mut positions_m = Vec::new();
        let unpacked = batch.each_instance(&mut Vec::new(), |instance| {
            positions_m.push((batch.origin + instance.position).xz());
            Ok(())
        });
        let at_m = *unpacked.ok().and(positions_m.get(picked.instance))?;
        let is_there = |other_m: Vec2| other_m.distance(at_m) < INSTANCE_MATCH_M;

        let project = self.objects.project;
        let pieces = project.overrides.pieces.iter();
        let placed = pieces.filter(|piece| is_there(piece.place * project.size_m()));
        let mut ids = Vec::from_iter(placed.map(|piece| &piece.id));
        if self.surface.metres_per_point(at_m) < MAX_BUILDING_SCALE {
            if batch.header.category == Category::Buildings {
                let buildings = self.shown.all_buildings();
                let there = buildings.filter(|building| {
                    building
                        .bounds()
                        .is_some_and(|bounds| is_there(bounds.centre))
                });
                ids.extend(there.map(|building| &building.id));
            } else {
                let there = self
                    .shown
                    .props
                    .iter()
                    .filter(|prop| is_there(flat(prop.position)));
                ids.extend(there.map(|prop| &prop.id));
            }
        }
        self.first_open(ids.into_iter().map(|id| Object::Item(id.clone())))
    }

    /// Returns the newest placed building or prop under the press.
    fn placed_piece(&self) -> Option<Object> {
        let project = self.objects.project;
        let under = project.overrides.pieces.iter().rev().filter(|piece| {
            let footprint = piece.footprint(project.size_m());
            let is_on_outline = || {
                piece
                    .outline
                    .as_ref()
                    .is_none_or(|outline| outline.polygon_m(&footprint).contains(self.at_m))
            };
            self.touches(&footprint) && (!self.shows_buildings() || is_on_outline())
        });
        self.first_open(under.map(|piece| Object::Item(piece.id.clone())))
    }

    fn shape_edge(&self) -> Option<Object> {
        let project = self.objects.project;
        let shapes = project.gameplay.shapes.iter().rev();
        let under = shapes.filter(|shape| self.is_on_line(&shape.line_m(project.size_m())));
        self.first_open(under.map(|shape| Object::Shape(shape.id.clone())))
    }

    fn area(&self) -> Option<Object> {
        let project = self.objects.project;
        let areas = project
            .gameplay
            .shapes
            .iter()
            .rev()
            .filter(|shape| shape.kind == ShapeKind::Area);
        let under =
            areas.filter(|area| polyline::encloses(&area.points_m(project.size_m()), self.at_m));
        self.first_open(under.map(|area| Object::Shape(area.id.clone())))
    }

    fn drawn_line(&self) -> Option<Object> {
        let project = self.objects.project;
        let points_m =
            |line: &Line| Vec::from_iter(line.points.iter().map(|&point| point * project.size_m()));
        let under = project
            .lines
            .iter()
            .rev()
            .filter(|line| self.is_on_line(&points_m(line)));
        self.first_open(under.map(|line| Object::Line(line.id)))
    }

    fn generated_prop(&self) -> Option<Object> {
        if self.metres_per_point >= MAX_PROP_SCALE {
            return None;
        }
        let props = self.shown.props.iter();
        let under = props
            .filter(|prop| self.touches(&OrientedRect::square(flat(prop.position), PROP_SIDE_M)));
        self.first_open(under.map(|prop| Object::Item(prop.id.clone())))
    }

    fn generated_building(&self) -> Option<Object> {
        if !self.shows_buildings() {
            return None;
        }
        let buildings = self.shown.all_buildings();
        let under = buildings
            .filter(|building| polyline::encloses(&corners(&building.footprint), self.at_m));
        self.first_open(under.map(|building| Object::Item(building.id.clone())))
    }

    /// A site that cannot be built where it was put can still be dragged elsewhere, as a town can.
    fn site(&self) -> Option<Object> {
        let project = self.objects.project;
        let built = self.shown.sites.iter().filter(|site| {
            let middle_m = flat(site.position);
            self.is_near(middle_m) || middle_m.distance(self.at_m) < Objects::SITE_RADIUS_M
        });
        let placed = project
            .overrides
            .sites
            .iter()
            .filter(|site| self.is_near(site.place * project.size_m()));
        let ids = built
            .map(|site| &site.id)
            .chain(placed.map(|site| &site.id));
        self.first_open(ids.map(|id| Object::Site(id.clone())))
    }

    fn town_square(&self) -> Option<Object> {
        let project = self.objects.project;
        let built = self.shown.towns.iter().filter(|town| {
            let plaza = town.plazas.first();
            self.is_near(flat(town.centre))
                || plaza
                    .is_some_and(|plaza| polyline::encloses(&corners(&plaza.outline), self.at_m))
        });
        let placed = project.overrides.towns.iter().filter(|town| {
            town.centre_m(project.size_m())
                .is_some_and(|centre_m| self.is_near(centre_m))
        });
        let ids = built
            .map(|town| &town.id)
            .chain(placed.map(|town| &town.id));
        self.first_open(ids.map(|id| Object::Town(id.clone())))
    }

    /// Returns the nearest street or road, if it is within reach.
    fn street(&self) -> Option<Object> {
        if !self.shows_buildings() && town_around(self.shown, self.at_m).is_some() {
            return None;
        }
        let mut nearest = None;
        let mut nearest_m = (LINE_REACH * self.metres_per_point).max(STREET_REACH_M);
        for (id, points) in self.shown.ways() {
            let distance_m = polyline::distance_to(&flattened(points), self.at_m);
            if distance_m < nearest_m {
                nearest =
                    Some(Line::id_from_roadway(id).map_or(Object::Item(id.into()), Object::Line));
                nearest_m = distance_m;
            }
        }
        self.first_open(nearest.into_iter())
    }

    fn town(&self) -> Option<Object> {
        let around = town_around(self.shown, self.at_m).into_iter();
        self.first_open(around.map(|town| Object::Town(town.id.clone())))
    }
}

fn is_open(objects: Objects<'_>, object: &Object) -> bool {
    !objects.is_hidden(object) && !objects.is_locked(object)
}

/// Returns the objects in a box on the screen. A town that lies wholly in it is taken as one, and
/// any other gives its buildings, if they are large enough to be picked.
pub fn in_box(rect: Rect, context: &ToolContext<'_>) -> Vec<Object> {
    let objects = context.document.objects();
    let project = objects.project;
    let shown = &context.world.parts.layout;
    let surface = context.surface;
    let holds = |at_m: Vec2| {
        surface
            .screen_position(at_m)
            .is_some_and(|at| rect.contains(at))
    };
    let holds_all = |places: &[Vec2]| places.iter().all(|&place| holds(place * project.size_m()));

    let mut found = Vec::new();
    for town in &shown.towns {
        let centre_m = flat(town.centre);
        let shows_buildings = surface.metres_per_point(centre_m) < MAX_BUILDING_SCALE;
        let is_whole = || {
            town.buildings
                .iter()
                .all(|building| holds(flat(building.door)))
        };
        if holds(centre_m) && (!shows_buildings || is_whole()) {
            found.push(Object::Town(town.id.clone()));
        } else if shows_buildings {
            // A placed building is found below.
            let generated = town.buildings.iter().filter(|building| {
                building.bounds().is_some_and(|bounds| holds(bounds.centre))
                    && project.overrides.piece(&building.id).is_none()
            });
            found.extend(generated.map(|building| Object::Item(building.id.clone())));
        }
    }
    let sites = shown.sites.iter().filter(|site| holds(flat(site.position)));
    found.extend(sites.map(|site| Object::Site(site.id.clone())));
    let pieces = project
        .overrides
        .pieces
        .iter()
        .filter(|piece| holds_all(&[piece.place]));
    found.extend(pieces.map(|piece| Object::Item(piece.id.clone())));
    let shapes = project
        .gameplay
        .shapes
        .iter()
        .filter(|shape| holds_all(&shape.points));
    found.extend(shapes.map(|shape| Object::Shape(shape.id.clone())));
    let lines = project.lines.iter().filter(|line| holds_all(&line.points));
    found.extend(lines.map(|line| Object::Line(line.id)));
    found.retain(|object| is_open(objects, object));
    found
}
