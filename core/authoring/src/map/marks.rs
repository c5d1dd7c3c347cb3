//! The display list: rivers, borders, towns as symbols or as plans, labels and the scale bar, in pixels and in drawing order.

use super::{Border, View};
use glam::Vec2;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::world::Community;
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::layout::{Layout, River, Town, flat};

pub type Rgba = [u8; 4];

pub(super) const INK: Rgba = [44, 38, 34, 255];
const HALO: Rgba = [250, 246, 234, 215];
const MARKER: Rgba = [128, 36, 110, 255];
const RIVER: Rgba = [92, 146, 176, 255];
pub(super) const PAVING: Rgba = [246, 239, 220, 255];
/// Nearer than this a town is drawn as its plan, and farther as a symbol on a faint plan.
const PLAN_METRES_PER_PIXEL: f32 = 3.0;

#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    Line {
        points: Vec<Vec2>,
        width: f32,
        colour: Rgba,
    },
    /// Convex.
    Polygon { points: Vec<Vec2>, colour: Rgba },
    Disc {
        centre: Vec2,
        radius: f32,
        colour: Rgba,
    },
    Label {
        centre: Vec2,
        text: String,
        size: f32,
        colour: Rgba,
        halo: Rgba,
    },
}

fn with_alpha(Colour([r, g, b]): Colour, alpha: u8) -> Rgba {
    [r, g, b, alpha]
}

pub(super) struct Drawing<'a> {
    pub view: &'a View,
    pub marks: Vec<Mark>,
    /// The centres and sizes of what a label must not cover.
    taken: Vec<(Vec2, Vec2)>,
}

/// `centres_m` gives the places where communities' names go.
pub fn marks(
    view: &View,
    layout: &Layout,
    borders: &[Border],
    nations: &[Community],
    centres_m: &[(CommunityId, Vec2)],
) -> Vec<Mark> {
    let mut drawing = Drawing {
        view,
        marks: Vec::new(),
        taken: Vec::new(),
    };
    layout
        .rivers
        .iter()
        .for_each(|river| drawing.river(river, layout.sea_level_m));
    let nation = |number: CommunityId| nations.iter().find(|nation| nation.id == number);
    borders.iter().for_each(|border| {
        nation(border.community)
            .into_iter()
            .for_each(|nation| drawing.border(border, nation.colour))
    });
    let in_sight = |town: &&Town| {
        let offset_m = (flat(town.centre) - view.centre_m).abs() - 1.3 * town.radius_m;
        offset_m
            .cmplt(view.size_px * view.metres_per_pixel / 2.0)
            .all()
    };
    let mut towns: Vec<&Town> = layout.towns.iter().filter(in_sight).collect();
    towns.sort_by_key(|town| (!town.capital, std::cmp::Reverse(town.buildings.len())));
    drawing.plans(layout, &towns);
    for town in towns
        .iter()
        .filter(|_| view.metres_per_pixel > PLAN_METRES_PER_PIXEL)
    {
        let owner = nations.iter().find(|nation| nation.id == town.community);
        drawing.symbol(
            town,
            owner.map_or(INK, |owner| with_alpha(owner.colour, u8::MAX)),
        );
    }
    drawing.scale_bar();
    drawing.taken.extend(
        centres_m
            .iter()
            .map(|(_, centre_m)| (view.to_pixels(*centre_m), Vec2::splat(26.0))),
    );
    for town in &towns {
        let clearance =
            (town.radius_m * 1.05 / view.metres_per_pixel).clamp(8.0, view.size_px.y / 2.4 + 8.0);
        drawing.label(
            flat(town.centre),
            clearance,
            &town.name,
            [11.0, 12.0, 13.5, 15.5][town.rank as usize],
            INK,
        );
    }
    for marker in &layout.markers {
        let (centre, rings) = (
            view.to_pixels(flat(marker.position)),
            [(5.5, PAVING), (4.3, MARKER), (1.5, PAVING)],
        );
        drawing
            .marks
            .extend(rings.map(|(radius, colour)| Mark::Disc {
                centre,
                radius,
                colour,
            }));
        drawing.label(flat(marker.position), 7.0, &marker.name, 12.0, MARKER);
    }
    drawing.taken.extend(towns.iter().map(|town| {
        (
            view.to_pixels(flat(town.centre)),
            Vec2::splat((1.8 * town.radius_m / view.metres_per_pixel).min(220.0)),
        )
    }));
    let named = centres_m
        .iter()
        .filter(|_| view.metres_per_pixel > PLAN_METRES_PER_PIXEL / 2.0);
    for (nation, centre_m) in
        named.filter_map(|&(number, centre_m)| Some((nation(number)?, centre_m)))
    {
        drawing.label(
            centre_m,
            14.0,
            &nation.name.to_uppercase(),
            17.0,
            with_alpha(nation.colour.mix(Colour::default(), 0.58), u8::MAX),
        );
    }
    drawing.marks
}

impl Drawing<'_> {
    pub fn pixels(&self, points_m: impl IntoIterator<Item = Vec2>) -> Vec<Vec2> {
        points_m
            .into_iter()
            .map(|point| self.view.to_pixels(point))
            .collect()
    }

    pub fn line(&mut self, points: Vec<Vec2>, width: f32, colour: Rgba) {
        self.marks.push(Mark::Line {
            points,
            width,
            colour,
        });
    }

    /// In stretches of one width each, which overlap so that no joint shows.
    fn river(&mut self, river: &River, sea_level_m: f32) {
        let (points, scale) = (
            self.pixels(river.points.iter().copied().map(flat)),
            self.view.metres_per_pixel,
        );
        let inland = river
            .points
            .iter()
            .take_while(|point| point[1] > sea_level_m + 0.01)
            .count();
        let count = points.len().min(river.widths_m.len()).min(inland + 1);
        let stride = (scale * 2.0).clamp(2.0, 10.0) as usize;
        for first in (0..count.saturating_sub(1)).step_by(stride) {
            let mut stretch = points[first..(first + stride + 2).min(count)].to_vec();
            let width = 0.4 + river.widths_m[(first + stride / 2).min(count - 1)] / scale;
            let is_in_sight =
                |point: &Vec2| point.min(self.view.size_px - *point).min_element() > -width - 200.0;
            stretch.dedup_by(|next, kept| next.distance(*kept) < 0.3);
            if stretch.len() > 1 && stretch.iter().any(is_in_sight) {
                self.line(stretch, width, RIVER);
            }
        }
    }

    /// A band and a line, both on the community's own side.
    fn border(&mut self, border: &Border, colour: Colour) {
        let mut points = self.pixels(border.points.iter().copied());
        points.dedup_by(|next, kept| next.distance(*kept) < 4.0);
        for (inset, width, alpha) in [(3.5, 6.0, 60), (0.8, 1.5, 235)]
            .into_iter()
            .filter(|_| points.len() > 1)
        {
            let way = |index: usize| {
                points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)]
            };
            let inner = (0..points.len())
                .map(|index| points[index] + way(index).normalize_or_zero().perp() * inset);
            self.line(inner.collect(), width, with_alpha(colour, alpha));
        }
    }

    fn symbol(&mut self, town: &Town, colour: Rgba) {
        let centre = self.view.to_pixels(flat(town.centre));
        let radius = [2.4, 3.4, 4.8, 6.5][town.rank as usize];
        let rings = [
            (radius + 1.2, INK),
            (radius, if town.capital { PAVING } else { colour }),
            (radius - 2.2, colour),
        ];
        self.marks.extend(rings.map(|(radius, colour)| Mark::Disc {
            centre,
            radius,
            colour,
        }));
        self.taken.push((centre, Vec2::splat(2.0 * radius)));
    }

    /// At the first free place around a point, or nowhere.
    fn label(&mut self, at_m: Vec2, clearance: f32, text: &str, size: f32, colour: Rgba) {
        let text: String = if text.chars().count() > 26 {
            text.chars().take(24).chain(['…']).collect()
        } else {
            text.into()
        };
        let (anchor, extent) = (
            self.view.to_pixels(at_m),
            Vec2::new(text.chars().count() as f32 * size * 0.6, size * 1.2),
        );
        let is_free = |centre: &Vec2| {
            let fits = centre
                .min(self.view.size_px - *centre)
                .cmpgt(extent / 2.0)
                .all();
            fits && self
                .taken
                .iter()
                .all(|(other, room)| ((*centre - *other).abs() * 2.0).cmpgt(extent + *room).any())
        };
        let around = |gap: f32| {
            [Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X]
                .map(|way| anchor + way * (gap + extent / 2.0))
        };
        if let Some(centre) = [0.0, 14.0, 28.0, 44.0, 64.0, 88.0, 116.0]
            .map(|more| clearance + more)
            .into_iter()
            .flat_map(around)
            .find(is_free)
        {
            self.taken.push((centre, extent));
            self.marks.push(Mark::Label {
                centre,
                text,
                size,
                colour,
                halo: HALO,
            });
        }
    }

    fn scale_bar(&mut self) {
        let most_m = 130.0 * self.view.metres_per_pixel;
        let round =
            (-1..8).flat_map(|power| [1.0, 2.0, 5.0].map(|first| first * 10_f32.powi(power)));
        let length_m = round
            .take_while(|&length_m| length_m <= most_m)
            .last()
            .unwrap_or(most_m);
        let left = Vec2::new(20.0, self.view.size_px.y - 18.0);
        let (right, tick) = (
            left + Vec2::X * length_m / self.view.metres_per_pixel,
            Vec2::NEG_Y * 5.0,
        );
        let backing = [
            left + Vec2::new(-8.0, -24.0),
            right + Vec2::new(8.0, -24.0),
            right + 8.0,
            left + Vec2::new(-8.0, 8.0),
        ];
        self.marks.push(Mark::Polygon {
            points: backing.into(),
            colour: HALO,
        });
        self.line(vec![left + tick, left, right, right + tick], 1.5, INK);
        self.taken
            .push(((backing[0] + backing[2]) / 2.0, backing[2] - backing[0]));
        let text = if length_m >= 1000.0 {
            format!("{} km", length_m / 1000.0)
        } else {
            format!("{length_m} m")
        };
        self.marks.push(Mark::Label {
            centre: (left + right) / 2.0 + 2.4 * tick,
            text,
            size: 12.5,
            colour: INK,
            halo: HALO,
        });
    }
}
