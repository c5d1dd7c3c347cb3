//! Lists the parts of a building's inside for an `Indoors` loop, each as a box or as some faces.

use super::Indoors;
use super::lining::Liner;
use crate::geometry::OrientedRect;
use crate::geometry::polygon::Polygon;
use crate::interior::{Ceiling, Floor, Layer, Layout, Portal, SLAB_M, Stretch, joinery};
use crate::weave::modelling::face::Face;
use crate::weave::shapes::{Figure, LocalFrame};
use glam::{Vec2, Vec3A};

/// The underside of a roof is drawn this far below the top of its walls, where the roof may be.
const UNDER_ROOF_M: f32 = 0.03;

/// What an `Indoors` loop goes over. The first six need no plan, and so no `Interior` round them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IndoorKind {
    Lining,
    Ground,
    Ledge,
    Soffit,
    Entrance,
    Stoop,
    Floor,
    Ceiling,
    Beam,
    Partition,
    Doorway,
    Skirting,
    Window,
    Stairs,
    Railing,
    Hearth,
    Flue,
    Arcade,
    Furniture,
}

impl IndoorKind {
    pub const NAMES: &[(&str, Self)] = &[
        ("lining", Self::Lining),
        ("ground", Self::Ground),
        ("ledge", Self::Ledge),
        ("soffit", Self::Soffit),
        ("entrance", Self::Entrance),
        ("stoop", Self::Stoop),
        ("floor", Self::Floor),
        ("ceiling", Self::Ceiling),
        ("beam", Self::Beam),
        ("partition", Self::Partition),
        ("doorway", Self::Doorway),
        ("skirting", Self::Skirting),
        ("window", Self::Window),
        ("stairs", Self::Stairs),
        ("railing", Self::Railing),
        ("hearth", Self::Hearth),
        ("flue", Self::Flue),
        ("arcade", Self::Arcade),
        ("furniture", Self::Furniture),
    ];
}

/// The frame of one iteration.
#[derive(Debug, Clone, Copy)]
pub struct Part {
    origin: Vec3A,
    front: Vec3A,
    size: Vec3A,
    pub figure: Figure,
    is_indoors: bool,
}

impl Part {
    pub fn enter(&self, frame: &mut LocalFrame) {
        frame.origin = self.origin;
        frame.axes = [Vec3A::Y.cross(self.front), Vec3A::Y, self.front];
        frame.size = self.size;
        frame.figure = self.figure;
        frame.is_indoors = self.is_indoors;
    }
}

impl Liner {
    /// Returns the box over a rectangle.
    fn part(&self, place: &OrientedRect, bottom_m: f32, height_m: f32) -> Part {
        Part {
            origin: self.point(place.centre, bottom_m),
            front: self.site.direction(place.facing),
            size: Vec3A::new(place.size.x, height_m, place.size.y),
            figure: Figure::Box,
            is_indoors: true,
        }
    }

    fn stretch(&self, stretch: &Stretch, floor_m: f32) -> Part {
        self.part(&stretch.place, floor_m + stretch.bottom_m, stretch.height_m)
    }

    /// Returns the box that fills an opening from a depth to the inner face, and faces inwards.
    fn opening(&self, portal: &Portal, from_m: f32) -> Part {
        let from_m = from_m.min(portal.thickness_m);
        let place = OrientedRect {
            centre: portal.foot - portal.outward * from_m.midpoint(portal.thickness_m),
            facing: -portal.outward,
            size: portal.size_m.with_y(portal.thickness_m - from_m),
        };
        self.part(&place, portal.sill_m, portal.size_m.y)
    }

    /// Returns a flat frame on the outer face of a door, which faces out.
    fn stoop(&self, door: &Portal) -> Part {
        let place = OrientedRect {
            centre: door.foot,
            facing: door.outward,
            size: door.size_m.with_y(0.0),
        };
        Part {
            is_indoors: false,
            ..self.part(&place, door.sill_m, door.size_m.y)
        }
    }
}

impl Indoors {
    fn liner(&self) -> Liner {
        Liner {
            site: self.site,
            base_y: self.base_y,
        }
    }

    /// Returns the parts of a kind. `number` is the index of some furniture, or the spacing of
    /// beams. A kind that is made of faces has one part, whose figure `keep` makes of them.
    pub fn parts(
        &self,
        kind: IndoorKind,
        number: f32,
        keep: impl FnOnce(Vec<Face>) -> Figure,
    ) -> Vec<Part> {
        let liner = self.liner();
        let doors = self.shell.portals.iter().filter(|portal| portal.is_door);
        match kind {
            IndoorKind::Entrance => doors.map(|door| liner.opening(door, 0.0)).collect(),
            IndoorKind::Stoop => doors.map(|door| liner.stoop(door)).collect(),
            IndoorKind::Beam => self.beams(number),
            IndoorKind::Lining
            | IndoorKind::Ground
            | IndoorKind::Ledge
            | IndoorKind::Soffit
            | IndoorKind::Floor
            | IndoorKind::Ceiling => {
                let whole = liner.part(&OrientedRect::square(Vec2::ZERO, 1.0), 0.0, 1.0);
                let figure = keep(self.faces(kind));
                vec![Part { figure, ..whole }]
            }
            _ => {
                let floors = self.plan.floors.iter().enumerate();
                let wanted =
                    floors.filter(|(_, floor)| self.request.storeys.contains(&floor.storey));
                wanted
                    .flat_map(|(index, _)| self.parts_on(index, kind, number))
                    .collect()
            }
        }
    }

    fn faces(&self, kind: IndoorKind) -> Vec<Face> {
        let liner = self.liner();
        let layers = self.shell.layers.iter();
        let ledges = |is_lowest: bool| {
            let having = |layer: &&Layer| layer.is_lowest == is_lowest && !layer.ledges.is_empty();
            let layers = self.shell.layers.iter().filter(having);
            layers
                .map(|layer| liner.facing_up(&layer.ledges, layer.bottom_m))
                .collect()
        };
        let slabs_under = |storeys_above: usize| {
            self.plan.ceilings.iter().filter(move |ceiling| {
                ceiling.is_slab
                    && self
                        .request
                        .storeys
                        .contains(&(ceiling.storey + storeys_above))
            })
        };

        match kind {
            IndoorKind::Ground => ledges(true),
            IndoorKind::Ledge => ledges(false),
            IndoorKind::Soffit => layers
                .filter(|layer| !layer.soffits.is_empty())
                .map(|layer| liner.facing_down(&layer.soffits, layer.top_m - UNDER_ROOF_M))
                .collect(),
            IndoorKind::Floor => slabs_under(1)
                .map(|slab| liner.facing_up(&slab.outline, slab.height_m + SLAB_M))
                .collect(),
            IndoorKind::Ceiling => {
                let mut faces = Vec::new();
                for slab in slabs_under(0) {
                    faces.push(liner.facing_down(&slab.outline, slab.height_m));
                    faces.extend(liner.sides(&slab.outline, slab.height_m, SLAB_M));
                }
                faces
            }
            _ => {
                let mut faces =
                    Vec::from_iter(layers.flat_map(|layer| liner.walls(layer, &self.shell)));
                faces.extend(
                    self.shell
                        .portals
                        .iter()
                        .flat_map(|portal| liner.reveals(portal)),
                );
                faces
            }
        }
    }

    fn beams(&self, spacing_m: f32) -> Vec<Part> {
        let is_wanted = |ceiling: &&Ceiling| self.request.storeys.contains(&ceiling.storey);
        let mut parts = Vec::new();
        for ceiling in self.plan.ceilings.iter().filter(is_wanted) {
            let outlines: Vec<Polygon<()>> = ceiling.outline.parts();
            let beams = outlines
                .iter()
                .flat_map(|outline| joinery::beams(outline, spacing_m));
            parts.extend(beams.map(|beam| self.liner().part(&beam, ceiling.height_m, 0.0)));
        }
        parts
    }

    /// Returns the parts of a kind that stand on one floor.
    fn parts_on(&self, index: usize, kind: IndoorKind, number: f32) -> Vec<Part> {
        let liner = self.liner();
        let floor: &Floor = &self.plan.floors[index];
        let clear_m = |at| self.plan.clear_height_m(at, floor, &self.shell);
        let standing = |place: &OrientedRect, height_m| liner.part(place, floor.floor_m, height_m);
        let to_ceiling = |place: &OrientedRect| standing(place, clear_m(place.centre));
        let of_layout = |list: &dyn Fn(&Layout) -> Vec<Stretch>| {
            let stretches = self.plan.layouts[index].iter().flat_map(list);
            stretches
                .map(|stretch| liner.stretch(&stretch, floor.floor_m))
                .collect()
        };

        match kind {
            IndoorKind::Partition => of_layout(&|layout| joinery::partitions(layout, floor)),
            IndoorKind::Doorway => of_layout(&joinery::doorways),
            IndoorKind::Skirting => of_layout(&|layout| joinery::skirtings(layout, floor)),
            IndoorKind::Railing => of_layout(&|_| joinery::railings(floor)),
            IndoorKind::Window => {
                let windows = floor.windows.iter();
                windows
                    .map(|window| liner.opening(window, window.reveal_m))
                    .collect()
            }
            IndoorKind::Stairs => {
                let rise_m = |upper: usize| self.plan.floors[upper].floor_m - floor.floor_m;
                let all = floor.departures.iter();
                all.map(|stairs| standing(&stairs.place, rise_m(stairs.upper)))
                    .collect()
            }
            IndoorKind::Hearth => floor.hearths.iter().map(to_ceiling).collect(),
            IndoorKind::Flue => floor.flues.iter().map(to_ceiling).collect(),
            IndoorKind::Arcade => floor
                .arcade
                .iter()
                .map(|bay| standing(&bay.place, bay.height_m))
                .collect(),
            _ => {
                let pieces = self.plan.pieces[index].iter();
                let own = pieces.filter(|piece| piece.kind as f32 == number);
                own.map(|piece| {
                    let heights_m = &piece.heights_m;
                    let bottom_m = floor.floor_m + heights_m.start;
                    liner.part(&piece.place, bottom_m, heights_m.end - heights_m.start)
                })
                .collect()
            }
        }
    }
}
