//! Furnishes one room. Each piece takes the first place that is clear of the doors, the ways, the
//! windows and the earlier pieces. What finds no place is left out.

use super::floor::Floor;
use super::rooms::{Layout, PARTITION_M, Room, axis_of, extent};
use super::table::{Furnishing, FurnitureKind, RoomTable, Stands};
use super::walking::{APPROACH_M, CLEARANCE_M, Walkable, holds, standing_before, steps_along};
use crate::geometry::polygon::Edge;
use crate::geometry::{Key, OrientedRect, lerp};
use glam::{Vec2, Vec3Swizzles};
use std::ops::Range;

/// The most pieces on one floor. Its rooms share them by area.
const MAX_PIECES: f32 = 500.0;
/// What is lower than this, such as a rug, is walked over and stood on.
const UNDERFOOT_M: f32 = 0.05;
/// What hangs higher than this is walked under.
const HEADROOM_M: f32 = 1.9;
const DOOR_HEAD_M: f32 = 2.3;
/// A piece may rise this far above a window's sill.
const OVER_SILL_M: f32 = 0.1;

/// The gap behind a piece, which leaves room for panelling, and the depth kept free before it.
const WALL_GAP_M: f32 = 0.04;
const ACCESS_M: f32 = 0.5;
const WALL_STEP_M: f32 = 0.35;
/// The gap round a piece that stands free, and the least between two rows.
const FREE_GAP_M: f32 = 0.35;
const OFF_WALL_M: f32 = 0.12;
const ROW_GAP_M: Vec2 = Vec2::new(0.3, 0.65);
const AISLE_M: f32 = 1.8;
/// Free places are tried at least this far apart, and at most this many in a room for each piece.
const MIN_FREE_STEP_M: f32 = 0.35;
const FREE_PLACES_PER_PIECE: f32 = 70.0;
/// A focus needs a wall that faces the room's door within the angle of this cosine.
const FOCUS_COSINE: f32 = 0.8;
/// In a tall room, what hangs from the ceiling reaches down to this height.
const LOWEST_HANGING_M: f32 = 3.6;

/// A piece of furniture in its place.
#[derive(Debug, Clone)]
pub struct Piece {
    /// An index into the table's furniture.
    pub kind: usize,
    pub place: OrientedRect,
    /// Its bottom and its top, above the floor.
    pub heights_m: Range<f32>,
}

/// A part of a room that no piece may enter.
struct Claim {
    place: OrientedRect,
    heights_m: Range<f32>,
    /// Whether it is taken up, and not just kept free.
    is_solid: bool,
}

/// Returns the furniture of one of a floor's rooms. `ceiling_m` gives the clear height at a place.
pub fn furnish(
    room: &Room,
    layout: &Layout,
    floor: &Floor,
    table: &RoomTable,
    ceiling_m: impl Fn(Vec2) -> f32,
    key: Key,
) -> Vec<Piece> {
    let kind = &table.rooms[room.kind];
    let area_m2 = room.outline.area();
    let quota = (MAX_PIECES * area_m2 / floor.outline.area()).ceil();
    let count_of = |furnishing: &Furnishing| match furnishing.count {
        Some(count) => (count as f32 * (area_m2 / kind.area_m2).max(1.0)).round(),
        None => 1.0,
    };
    let thinning = (quota / kind.furnishings.iter().map(count_of).sum::<f32>()).min(1.0);

    let mut furnisher = Furnisher::new(room, layout, floor);
    for (index, furnishing) in kind.furnishings.iter().enumerate() {
        let order = Order {
            index: furnishing.kind,
            kind: &table.furniture[furnishing.kind],
            count: (count_of(furnishing) * thinning).ceil() as usize,
            key: key.with(index as u64),
        };
        match order.kind.stands {
            Stands::Wall | Stands::Corner => furnisher.line_walls(&order, ceiling_m(room.spot)),
            Stands::Free => furnisher.scatter(&order),
            Stands::Rows => furnisher.fill_rows(&order),
            Stands::Focus => furnisher.set_focus(&order, floor),
            Stands::Ceiling => furnisher.hang(&order, &ceiling_m),
        }
    }
    furnisher.pieces
}

/// Some pieces of one kind, to be placed.
struct Order<'a> {
    index: usize,
    kind: &'a FurnitureKind,
    count: usize,
    key: Key,
}

impl Order<'_> {
    fn piece_at(&self, place: OrientedRect) -> Piece {
        Piece {
            kind: self.index,
            place,
            heights_m: self.kind.lift_m..self.kind.lift_m + self.kind.size_m.y,
        }
    }

    fn against<Label>(&self, wall: &Edge<Label>, along_m: f32, off_m: f32) -> OrientedRect {
        let back = wall.from + wall.direction() * along_m - wall.outward() * off_m;
        standing_before(back, -wall.outward(), self.kind.size_m.xz())
    }
}

struct Furnisher<'a> {
    room: &'a Room,
    /// The direction of the room's walls that is nearest to the way in.
    inward: Vec2,
    /// Where the room's focus is, across that direction.
    aisle: Option<f32>,
    claims: Vec<Claim>,
    pieces: Vec<Piece>,
}

impl<'a> Furnisher<'a> {
    fn new(room: &'a Room, layout: &Layout, floor: &Floor) -> Self {
        let mut furnisher = Self {
            room,
            inward: axis_of(&room.outline, room.entry.inward),
            aisle: None,
            claims: Vec::new(),
            pieces: Vec::new(),
        };
        let [min, max] = room.outline.bounds();
        let mut claim = |place: OrientedRect, heights_m: Range<f32>, is_solid| {
            let reach = place.half_extent();
            if (place.centre + reach).cmpgt(min).all() && (place.centre - reach).cmplt(max).all() {
                furnisher.claims.push(Claim {
                    place,
                    heights_m,
                    is_solid,
                });
            }
        };
        for obstacle in floor.obstacles() {
            claim(obstacle, 0.0..f32::MAX, true);
        }
        let doors = layout.doorways.iter().map(|door| door.clearing());
        for clearing in floor.clearings().into_iter().chain(doors) {
            claim(clearing, UNDERFOOT_M..DOOR_HEAD_M, false);
        }
        for opening in floor.windows.iter().chain(&floor.entrances) {
            let sill_m = opening.sill_m - floor.floor_m;
            let heights_m = sill_m + OVER_SILL_M..sill_m + opening.size_m.y;
            claim(Floor::before_window(opening), heights_m, false);
        }
        for way in &room.ways {
            furnisher.keep_free(way, 2.0 * CLEARANCE_M);
        }
        furnisher
    }

    fn keep_free(&mut self, way: &[Vec2], width_m: f32) {
        for step in way.windows(2).filter(|step| step[0] != step[1]) {
            self.claims.push(Claim {
                place: OrientedRect::along(step[0], step[1], 0.0).grown(width_m / 2.0),
                heights_m: UNDERFOOT_M..HEADROOM_M,
                is_solid: false,
            });
        }
    }

    /// Adds a piece if it is clear, and if `access` holds nothing solid.
    fn try_to_add(&mut self, piece: Piece, access: OrientedRect) -> bool {
        let is_rug = piece.heights_m.end <= UNDERFOOT_M;
        let bottom_m = if is_rug {
            0.0
        } else {
            piece.heights_m.start.max(UNDERFOOT_M)
        };
        let in_the_way = |claim: &Claim| {
            claim.heights_m.start < piece.heights_m.end
                && bottom_m < claim.heights_m.end
                && claim.place.overlaps(if claim.is_solid {
                    &access
                } else {
                    &piece.place
                })
        };
        // What stands free may have one side near a wall.
        let within = if access.centre == piece.place.centre {
            piece.place.grown(OFF_WALL_M)
        } else {
            // The outline is the middle of an inner wall, which may meet the one behind at a slant.
            OrientedRect {
                size: access.size + Vec2::X * PARTITION_M,
                ..access
            }
        };
        if self.claims.iter().any(in_the_way) || !holds(&self.room.outline, &within) {
            return false;
        }

        for (place, is_solid) in [(piece.place, true), (access, false)] {
            self.claims.push(Claim {
                place,
                heights_m: bottom_m..piece.heights_m.end,
                is_solid,
            });
        }
        self.pieces.push(piece);
        true
    }

    /// Adds a piece that has its back to a wall, and space to stand before it.
    fn try_against_wall(&mut self, piece: Piece) -> bool {
        let place = piece.place;
        let back = place.centre - place.facing * place.size.y / 2.0;
        self.try_to_add(
            piece,
            standing_before(back, place.facing, place.size + Vec2::Y * ACCESS_M),
        )
    }

    fn line_walls(&mut self, order: &Order<'_>, ceiling_m: f32) {
        if order.kind.lift_m + order.kind.size_m.y > ceiling_m {
            return;
        }
        // Half an inner wall may stand at either end.
        let margin_m = order.kind.size_m.x / 2.0 + 2.0 * WALL_GAP_M;
        let mut places = Vec::new();
        for wall in self.room.outline.edges() {
            for along_m in steps_along(wall.length(), margin_m, WALL_STEP_M) {
                let from_corner_m = along_m.min(wall.length() - along_m) - margin_m;
                let jitter = order.key.with(places.len() as u64).unit();
                let rank = match order.kind.stands {
                    Stands::Corner => from_corner_m + jitter * WALL_STEP_M,
                    _ => jitter,
                };
                let off_m = wall.label.face_m() + WALL_GAP_M;
                places.push((rank, order.against(&wall, along_m, off_m)));
            }
        }
        self.take_best(places, order, |furnisher, place| {
            furnisher.try_against_wall(order.piece_at(place))
        });
    }

    /// Tries places in the order of their ranks, until an order is filled.
    fn take_best(
        &mut self,
        mut places: Vec<(f32, OrientedRect)>,
        order: &Order<'_>,
        mut try_at: impl FnMut(&mut Self, OrientedRect) -> bool,
    ) {
        places.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut left = order.count;
        for (_, place) in places {
            if left == 0 {
                break;
            }
            left -= usize::from(try_at(self, place));
        }
    }

    /// Returns the room's bounds, across the way in and along it.
    fn bounds(&self) -> [Vec2; 2] {
        let [left, right] = extent(self.room.outline.points(), self.inward.perp());
        let [near, far] = extent(self.room.outline.points(), self.inward);
        [Vec2::new(left, near), Vec2::new(right, far)]
    }

    /// Returns a piece's place from its coordinates in those bounds. Its front is away from the door.
    fn place_at(&self, at: Vec2, order: &Order<'_>) -> OrientedRect {
        OrientedRect {
            centre: self.inward.perp() * at.x + self.inward * at.y,
            facing: self.inward,
            size: order.kind.size_m.xz(),
        }
    }

    /// Puts one piece as near to the middle as it can be, or spreads several over the room.
    fn scatter(&mut self, order: &Order<'_>) {
        let [min, max] = self.bounds();
        let size = max - min;
        let places_wanted = FREE_PLACES_PER_PIECE * order.count as f32;
        let step_m = (size.element_product() / places_wanted)
            .sqrt()
            .max(MIN_FREE_STEP_M);
        let margin =
            Vec2::splat(order.kind.size_m.xz().min_element() / 2.0 + OFF_WALL_M + WALL_GAP_M);

        let mut places = Vec::new();
        for across_m in steps_along(size.x, margin.x, step_m) {
            for along_m in steps_along(size.y, margin.y, step_m) {
                let at = min + Vec2::new(across_m, along_m);
                let rank = match order.count {
                    1 => at.distance(min.midpoint(max)),
                    _ => order.key.with(places.len() as u64).unit(),
                };
                places.push((rank, self.place_at(at, order)));
            }
        }
        self.take_best(places, order, |furnisher, place| {
            let turned = OrientedRect {
                facing: place.facing.perp(),
                ..place
            };
            [place, turned]
                .into_iter()
                .any(|place| furnisher.try_to_add(order.piece_at(place), place.grown(FREE_GAP_M)))
        });
    }

    fn fill_rows(&mut self, order: &Order<'_>) {
        let [min, max] = self.bounds();
        let size = order.kind.size_m.xz();
        let pitch = size + ROW_GAP_M;
        let aisle = self.aisle.unwrap_or(min.x.midpoint(max.x));
        let columns = ((aisle - min.x).max(max.x - aisle) / pitch.x) as usize;
        let rows = ((max.y - min.y - ROW_GAP_M.y) / pitch.y) as usize;

        let mut places = Vec::new();
        for row in 0..rows {
            let from_middle_m = (row as f32 - (rows - 1) as f32 / 2.0) * pitch.y;
            for column in 0..columns {
                let from_aisle_m = (AISLE_M + size.x) / 2.0 + column as f32 * pitch.x;
                // The columns by the aisle fill first, from their middles.
                let rank = column as f32 + from_middle_m.abs() / (max.y - min.y);
                for hand in [-1.0, 1.0] {
                    let at = Vec2::new(
                        aisle + hand * from_aisle_m,
                        min.y.midpoint(max.y) + from_middle_m,
                    );
                    places.push((rank, self.place_at(at, order)));
                }
            }
        }
        self.take_best(places, order, |furnisher, place| {
            furnisher.try_to_add(
                order.piece_at(place),
                place.grown(ROW_GAP_M.x / 2.0 - WALL_GAP_M),
            )
        });
    }

    /// Puts a piece before the farthest wall that faces the way in, and keeps an aisle free to it.
    fn set_focus(&mut self, order: &Order<'_>, floor: &Floor) {
        /// It stands out from a window, rather than go elsewhere.
        const STAND_OFFS_M: [f32; 3] = [WALL_GAP_M, 0.5, 1.2];
        let room = self.room;
        let mut walls = Vec::from_iter(room.outline.edges());
        walls.retain(|wall| wall.outward().dot(self.inward) > FOCUS_COSINE);
        walls.sort_by(|a, b| {
            b.middle()
                .dot(self.inward)
                .total_cmp(&a.middle().dot(self.inward))
        });

        for wall in walls {
            for off_m in STAND_OFFS_M {
                let place = order.against(&wall, wall.length() / 2.0, wall.label.face_m() + off_m);
                if !self.try_against_wall(order.piece_at(place)) {
                    continue;
                }
                let before = place.front() + place.facing * (APPROACH_M + AISLE_M / 2.0);
                let walkable = Walkable::new(&room.outline, &floor.obstacles());
                if let Some(way) = walkable.way(room.spot, before) {
                    self.keep_free(&way, AISLE_M - ROW_GAP_M.x);
                }
                self.aisle = Some(place.centre.dot(self.inward.perp()));
                return;
            }
        }
        self.line_walls(order, f32::MAX);
    }

    /// Spreads pieces evenly over the ceiling. If none of those places is free, it tries the spot.
    fn hang(&mut self, order: &Order<'_>, ceiling_m: impl Fn(Vec2) -> f32) {
        let [min, max] = self.bounds();
        let size = max - min;
        let spacing_m = (self.room.outline.area() / order.count as f32).sqrt();
        let counts = (size / spacing_m).round().max(Vec2::ONE);
        let mut places = Vec::new();
        for column in 0..counts.x as usize {
            for row in 0..counts.y as usize {
                let share = (Vec2::new(column as f32, row as f32) + 0.5) / counts;
                let at = Vec2::new(lerp(min.x, max.x, share.x), lerp(min.y, max.y, share.y));
                places.push((share.distance(Vec2::splat(0.5)), self.place_at(at, order)));
            }
        }

        let try_at = |furnisher: &mut Self, place: OrientedRect| {
            let top_m = ceiling_m(place.centre);
            let bottom_m = (top_m - order.kind.size_m.y).clamp(HEADROOM_M, LOWEST_HANGING_M);
            let piece = Piece {
                heights_m: bottom_m..top_m,
                ..order.piece_at(place)
            };
            bottom_m < top_m && furnisher.try_to_add(piece, place)
        };
        let before = self.pieces.len();
        self.take_best(places, order, try_at);
        if self.pieces.len() == before {
            let place = OrientedRect {
                centre: self.room.spot + self.room.entry.inward * ACCESS_M,
                ..self.place_at(Vec2::ZERO, order)
            };
            try_at(self, place);
        }
    }
}
