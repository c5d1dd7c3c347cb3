//! Finds the air inside a building's outer walls, and the doors and windows that reach it.
//!
//! Wings that meet or overlap share their air. It is held as a stack of layers, with a new one at
//! each height where some wing has a floor or a ceiling.

use super::walking::steps_along;
use crate::geometry::Key;
use crate::geometry::polygon::{Edge, Polygon};
use glam::Vec2;

/// Floors and ceilings that differ by less than this are level with each other.
pub const LEVEL_M: f32 = 0.05;
/// Wings are grown by this before they are united, so that no crack is left between them.
const WELD_M: f32 = 0.02;
/// Walls of two storeys that are nearer than this are in line. A ledge with arms of no width would
/// be triangulated right across the stairwell.
const HAIR_M: f32 = 0.001;
/// A corner that is nearer than this to a straight wall is left out.
const STRAIGHT_ENOUGH_M: f32 = 0.03;
/// An opening's jambs may miss the wall behind it by this much.
const BACKING_TOLERANCE_M: f32 = 0.07;
/// The cosine of the greatest angle between an opening and that wall.
const PARALLEL_COSINE: f32 = 0.995;

/// The doorway that is cut in a ground floor to which its generator gave none.
const PLAIN_DOOR_M: Vec2 = Vec2::new(1.1, 2.1);
const DOOR_STEP_M: f32 = 0.5;
/// It must have open air at these distances before it.
const DOOR_PROBES_M: [f32; 2] = [0.5, 1.5];
/// It goes this much farther from the wanted place, rather than over a window.
const WINDOW_DETOUR_M: f32 = 4.0;
const ON_PARTY_WALL_M: f32 = 0.7;

/// One storey of one wing, as its generator marked it.
#[derive(Debug, Clone)]
pub struct Hollow {
    /// The outer face of its walls. A party wall's label is true.
    pub outline: Polygon<bool>,
    pub floor_m: f32,
    pub height_m: f32,
    pub thickness_m: f32,
    /// Hollows of different units never join, as the houses of a terrace do not.
    pub unit: u32,
    /// Where its unit's front door should be, and the height of that.
    pub door: Vec2,
    pub door_sill_m: f32,
}

impl Hollow {
    pub fn top_m(&self) -> f32 {
        self.floor_m + self.height_m
    }
}

/// A door or a window in an outer wall.
#[derive(Debug, Clone)]
pub struct Portal {
    /// The middle of its sill, on the wall's outer face.
    pub foot: Vec2,
    pub sill_m: f32,
    pub outward: Vec2,
    pub size_m: Vec2,
    /// Its anticlockwise outline as seen from outside, measured from its foot.
    pub ring: Vec<Vec2>,
    /// How deep the generator has cut it, and how deep the wall is.
    pub reveal_m: f32,
    pub thickness_m: f32,
    pub is_door: bool,
    /// Whoever marked it can know it by this.
    pub mark: Key,
}

impl Portal {
    /// Makes a square opening that has not been cut.
    pub fn square(foot: Vec2, sill_m: f32, outward: Vec2, size_m: Vec2, is_door: bool) -> Self {
        let half_width_m = size_m.x / 2.0;
        let outline = Polygon::rectangle(
            Vec2::new(-half_width_m, 0.0),
            size_m.with_x(half_width_m),
            (),
        );
        Self {
            foot,
            sill_m,
            outward,
            size_m,
            ring: outline.points().collect(),
            reveal_m: 0.0,
            thickness_m: 0.0,
            is_door,
            mark: Key::default(),
        }
    }

    /// Returns the middle of its sill on the wall's inner face.
    pub fn inner_foot(&self) -> Vec2 {
        self.foot - self.outward * self.thickness_m
    }

    pub fn head_m(&self) -> f32 {
        self.sill_m + self.size_m.y
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.foot.distance(other.foot) < (self.size_m.x + other.size_m.x) / 2.0
            && self.sill_m < other.head_m()
            && other.sill_m < self.head_m()
    }
}

/// The air of one unit between two heights.
#[derive(Debug, Clone)]
pub struct Layer {
    pub unit: u32,
    pub bottom_m: f32,
    pub top_m: f32,
    pub thickness_m: f32,
    /// Its outline is the inner face of the walls round it.
    pub air: Polygon<()>,
    /// The part of its air that has air under it, and the part that has none.
    pub over_air: Polygon<()>,
    pub ledges: Polygon<()>,
    /// The part of its air that has none over it.
    pub soffits: Polygon<()>,
    pub is_lowest: bool,
    pub piercings: Vec<Piercing>,
}

/// An opening in one of a layer's walls.
#[derive(Debug, Clone, Copy)]
pub struct Piercing {
    /// Indices into the edges of the layer's air, and into the shell's portals.
    pub edge: usize,
    pub portal: usize,
}

impl Layer {
    /// Returns the index of the wall that lies behind the whole width of an opening.
    fn wall_behind(&self, portal: &Portal) -> Option<usize> {
        let behind = portal.foot - portal.outward * self.thickness_m;
        let to_jamb = portal.outward.perp() * portal.size_m.x / 2.0;
        self.air.edges().position(|edge| {
            edge.outward().dot(portal.outward) > PARALLEL_COSINE
                && edge.distance_to(behind + to_jamb) < BACKING_TOLERANCE_M
                && edge.distance_to(behind - to_jamb) < BACKING_TOLERANCE_M
        })
    }
}

#[derive(Debug, Clone, Default)]
pub struct Shell {
    pub hollows: Vec<Hollow>,
    /// Unit by unit, from the ground up.
    pub layers: Vec<Layer>,
    /// The openings that have air behind them.
    pub portals: Vec<Portal>,
}

impl Shell {
    /// `is_covered` says whether a place at a height is inside one of the building's masses.
    pub fn new(
        hollows: Vec<Hollow>,
        mut portals: Vec<Portal>,
        is_covered: impl Fn(Vec2, f32) -> bool,
    ) -> Self {
        let mut units = Vec::from_iter(hollows.iter().map(|hollow| hollow.unit));
        units.sort_unstable();
        units.dedup();
        let mut shell = Self {
            layers: units
                .iter()
                .flat_map(|&unit| layers_of(unit, &hollows))
                .collect(),
            hollows,
            portals: Vec::new(),
        };

        for door in portals.extract_if(.., |portal| portal.is_door) {
            shell.pierce(door);
        }
        for door in shell.missing_doors(&portals, is_covered) {
            portals.retain(|window| !window.overlaps(&door));
            shell.pierce(door);
        }
        for window in portals {
            shell.pierce(window);
        }
        shell
    }

    /// Adds an opening, if there is air behind all of it.
    fn pierce(&mut self, mut portal: Portal) {
        let mut walls = Vec::new();
        let mut backed_m = 0.0;
        for (index, layer) in self.layers.iter().enumerate() {
            let shared_m = layer.top_m.min(portal.head_m()) - layer.bottom_m.max(portal.sill_m);
            if shared_m > 0.0
                && let Some(edge) = layer.wall_behind(&portal)
            {
                walls.push((index, edge));
                backed_m += shared_m;
            }
        }
        if backed_m < portal.size_m.y - LEVEL_M {
            return;
        }
        for (index, edge) in walls {
            let layer = &mut self.layers[index];
            if let Some(wall) = layer.air.edges().nth(edge) {
                portal.thickness_m = wall.distance_to(portal.foot);
            }
            layer.piercings.push(Piercing {
                edge,
                portal: self.portals.len(),
            });
        }
        self.portals.push(portal);
    }

    /// Returns a doorway for each part of the ground floor that has none.
    fn missing_doors(
        &self,
        windows: &[Portal],
        is_covered: impl Fn(Vec2, f32) -> bool,
    ) -> Vec<Portal> {
        let mut doors = Vec::new();
        for layer in self.layers.iter().filter(|layer| layer.is_lowest) {
            let is_its_own = |hollow: &&Hollow| {
                hollow.unit == layer.unit && (hollow.door_sill_m - layer.bottom_m).abs() < LEVEL_M
            };
            let Some(wanted) = self.hollows.iter().find(is_its_own) else {
                continue;
            };
            for part in layer.air.parts() {
                let mut entrances = self.portals.iter();
                if entrances.any(|door| part.contains(door.inner_foot() - door.outward * LEVEL_M)) {
                    continue;
                }
                let cost = |door: &Portal| {
                    let covers_window = windows.iter().any(|window| window.overlaps(door));
                    door.foot.distance(wanted.door) + WINDOW_DETOUR_M * f32::from(covers_window)
                };
                let places = part.edges().flat_map(|wall| doors_along(wall, layer));
                let open = places.filter(|door| {
                    let is_blocked = DOOR_PROBES_M.into_iter().any(|out_m| {
                        is_covered(door.foot + door.outward * out_m, layer.bottom_m + 1.0)
                    });
                    !is_blocked && !self.is_on_party_wall(door.foot)
                });
                doors.extend(open.min_by(|a, b| cost(a).total_cmp(&cost(b))));
            }
        }
        doors
    }

    fn is_on_party_wall(&self, at: Vec2) -> bool {
        let mut walls = self
            .hollows
            .iter()
            .flat_map(|hollow| hollow.outline.edges());
        walls.any(|wall| wall.label && wall.distance_to(at) < ON_PARTY_WALL_M)
    }

    /// Returns the height of the highest ceiling over a place on a floor.
    pub fn ceiling_over(&self, at: Vec2, floor_m: f32) -> Option<f32> {
        let over = self.hollows.iter().filter(|hollow| {
            (hollow.floor_m - floor_m).abs() < LEVEL_M && hollow.outline.contains(at)
        });
        over.map(Hollow::top_m).max_by(f32::total_cmp)
    }
}

fn doors_along(wall: Edge<()>, layer: &Layer) -> impl Iterator<Item = Portal> {
    let size_m = PLAIN_DOOR_M.min(Vec2::splat(layer.top_m - layer.bottom_m));
    steps_along(wall.length(), size_m.x / 2.0 + LEVEL_M, DOOR_STEP_M).map(move |along_m| {
        let foot = wall.from + wall.direction() * along_m + wall.outward() * layer.thickness_m;
        Portal::square(foot, layer.bottom_m, wall.outward(), size_m, true)
    })
}

fn layers_of(unit: u32, all: &[Hollow]) -> Vec<Layer> {
    let hollows = Vec::from_iter(all.iter().filter(|hollow| hollow.unit == unit));
    let thickness_m = hollows
        .iter()
        .map(|hollow| hollow.thickness_m)
        .fold(0.0, f32::max);
    let ends = hollows
        .iter()
        .flat_map(|hollow| [hollow.floor_m, hollow.top_m()]);
    let mut heights_m = Vec::from_iter(ends);
    heights_m.sort_by(f32::total_cmp);
    heights_m.dedup_by(|upper, lower| *upper - *lower < LEVEL_M);

    let mut layers: Vec<Layer> = Vec::new();
    let mut last_wings = Vec::new();
    for pair in heights_m.windows(2) {
        let middle_m = pair[0].midpoint(pair[1]);
        let spanning = hollows
            .iter()
            .filter(|hollow| (hollow.floor_m..hollow.top_m()).contains(&middle_m));
        let wings = Vec::from_iter(spanning.map(|hollow| hollow.outline.relabelled(|_, _| ())));

        // Most storeys are like the one below, which saves the work.
        let air = match layers.last() {
            Some(below) if wings == last_wings => below.air.clone(),
            _ => air_within(&wings, thickness_m),
        };
        let mut layer = Layer {
            unit,
            bottom_m: pair[0],
            top_m: pair[1],
            thickness_m,
            over_air: Polygon::default(),
            ledges: air.clone(),
            soffits: air.clone(),
            air,
            is_lowest: layers.is_empty(),
            piercings: Vec::new(),
        };
        if let Some(below) = layers.last_mut() {
            stack(below, &mut layer);
        }
        layers.push(layer);
        last_wings = wings;
    }
    layers
}

fn air_within(wings: &[Polygon<()>], thickness_m: f32) -> Polygon<()> {
    if let [only] = wings {
        return only.offset(|()| -thickness_m);
    }
    let grown = wings.iter().flat_map(|wing| wing.offset(|()| WELD_M).rings);
    let mut outline = Polygon::united(grown.collect());
    outline.simplify(STRAIGHT_ENOUGH_M);
    outline.offset(|()| -thickness_m - WELD_M)
}

/// Finds where the air of two layers meets.
fn stack(below: &mut Layer, above: &mut Layer) {
    if below.air == above.air {
        above.over_air = above.air.clone();
        above.ledges = Polygon::default();
        below.soffits = Polygon::default();
    } else if !below.air.is_empty() && !above.air.is_empty() {
        above.over_air = above.air.overlap(&below.air);
        let beyond = |air: &Polygon<()>, other: &Polygon<()>| {
            air.exact_difference(&other.offset(|()| HAIR_M))
        };
        above.ledges = beyond(&above.air, &below.air);
        below.soffits = beyond(&below.air, &above.air);
    }
}
