//! What is built, as seen from above: fields, roads, streets, roofs and walls.

use super::marks::{Drawing, INK, PAVING};
use super::{Mark, Rgba};
use glam::Vec2;
use worldloom_runtime::geometry::{OrientedRect, polyline};
use worldloom_runtime::world::layout::{
    Building, Layout, Span, Street, StreetKind, Town, flat, flattened,
};

const HEDGE: Rgba = [38, 96, 48, 255];
const ROAD: Rgba = [233, 214, 166, 255];
const KERB: Rgba = [112, 88, 58, 190];
const TIMBER: Rgba = [122, 86, 55, 255];
/// Wood, iron, stone.
const ROOFS: [Rgba; 3] = [
    [186, 108, 62, 255],
    [122, 58, 52, 255],
    [108, 118, 140, 255],
];
const LANDMARK: Rgba = [84, 62, 92, 255];
/// In the order of the crops.
const FIELDS: [Rgba; 4] = [
    [226, 198, 104, 215],
    [122, 160, 72, 215],
    [158, 124, 84, 215],
    [190, 196, 110, 215],
];
/// Nearer than this, in metres a pixel, outlines, ridges, furrows and steps show.
const FINE: f32 = 1.2;

impl Drawing<'_> {
    fn sees(&self, at_m: Vec2, margin_m: f32) -> bool {
        ((at_m - self.view.centre_m).abs() - margin_m)
            .cmplt(self.view.size_px * self.view.metres_per_pixel / 2.0)
            .all()
    }

    /// Of a width in metres, but no thinner than some pixels.
    fn stroke(&mut self, points_m: &[Vec2], width_m: f32, least_px: f32, colour: Rgba) {
        let mut points = self.pixels(points_m.iter().copied());
        let last = points.pop();
        points.dedup_by(|next, kept| next.distance(*kept) < 1.5);
        points.extend(last);
        self.line(
            points,
            (width_m / self.view.metres_per_pixel).max(least_px),
            colour,
        );
    }

    fn shape(&mut self, corners_m: impl IntoIterator<Item = Vec2>, colour: Rgba) {
        self.marks.push(Mark::Polygon {
            points: self.pixels(corners_m),
            colour,
        });
    }

    pub(super) fn plans(&mut self, layout: &Layout, towns: &[&Town]) {
        let scale = self.view.metres_per_pixel;
        for field in layout.fields.iter().filter(|_| scale < 20.0) {
            let Some(rect) = OrientedRect::from_corners(&field.outline)
                .filter(|rect| self.sees(rect.centre, 50.0))
            else {
                continue;
            };
            self.shape(rect.corners(), FIELDS[field.crop as usize]);
            for furrow in (1..(rect.size.x / 4.0) as usize).filter(|_| scale < FINE) {
                let across = furrow as f32 / (rect.size.x / 4.0).floor() - 0.5;
                self.stroke(
                    &[-0.48, 0.48].map(|along| rect.point(Vec2::new(across, along) * rect.size)),
                    0.0,
                    0.6,
                    [60, 50, 20, 50],
                );
            }
        }
        let streets = || {
            towns
                .iter()
                .flat_map(|town| &town.streets)
                .filter(|_| scale < 12.0)
        };
        let roads: Vec<_> = layout
            .roads
            .iter()
            .map(|road| (flattened(&road.points), road.width_m))
            .collect();
        roads
            .iter()
            .for_each(|(points, width_m)| self.stroke(points, width_m + 1.4 * scale, 2.8, KERB));
        for street in streets().filter(|_| scale < FINE) {
            self.stroke(
                &flattened(&street.points),
                street.width_m + 1.2 * scale,
                0.0,
                KERB,
            );
        }
        roads
            .iter()
            .for_each(|(points, width_m)| self.stroke(points, *width_m, 1.5, ROAD));
        for street in streets() {
            self.stroke(
                &flattened(&street.points),
                street.width_m,
                if street.kind == StreetKind::Main {
                    1.5
                } else {
                    0.6
                },
                PAVING,
            );
        }
        for plaza in towns.iter().flat_map(|town| &town.plazas) {
            self.shape(plaza.outline.iter().copied().map(Vec2::from), PAVING);
        }
        streets()
            .filter(|street| street.kind == StreetKind::Stairs && scale < FINE)
            .for_each(|stairs| self.steps(stairs));
        layout
            .bridges
            .iter()
            .filter(|_| scale < 6.0)
            .for_each(|bridge| self.parapets(bridge));
        layout
            .jetties
            .iter()
            .for_each(|jetty| self.stroke(&flattened(&jetty.points), jetty.width_m, 1.2, TIMBER));
        towns
            .iter()
            .flat_map(|town| &town.buildings)
            .chain(&layout.buildings)
            .for_each(|building| self.roof(building));
        for prop in layout
            .props
            .iter()
            .filter(|prop| scale < 1.5 || prop.town.is_none())
        {
            self.marks.push(Mark::Disc {
                centre: self.view.to_pixels(flat(prop.position)),
                radius: (1.3 / scale).max(1.2),
                colour: TIMBER,
            });
        }
        self.walls(layout);
    }

    fn steps(&mut self, stairs: &Street) {
        let line = flattened(&stairs.points);
        for (at_m, way) in (0..)
            .map_while(|step| {
                polyline::point_along(
                    &line,
                    step as f32 * (3.0 * self.view.metres_per_pixel).max(0.8),
                )
            })
            .collect::<Vec<_>>()
        {
            self.stroke(
                &[-0.5, 0.5].map(|side| at_m + way.perp() * side * stairs.width_m),
                0.0,
                0.7,
                KERB,
            );
        }
    }

    fn parapets(&mut self, bridge: &Span) {
        let deck = OrientedRect::along(
            flat(bridge.points[0]),
            flat(bridge.points[1]),
            (bridge.width_m + 0.6).max(3.0 * self.view.metres_per_pixel),
        );
        let [a, b, c, d] = deck.corners();
        [[a, d], [b, c]]
            .iter()
            .for_each(|side| self.stroke(side, 0.6, 0.9, INK));
    }

    fn roof(&mut self, building: &Building) {
        let Some(rect) = OrientedRect::from_corners(&building.footprint)
            .filter(|rect| self.sees(rect.centre, 40.0))
        else {
            return;
        };
        self.shape(
            rect.corners(),
            if rect.size.element_product() < 135.0 {
                ROOFS[building.resource as usize]
            } else {
                LANDMARK
            },
        );
        if self.view.metres_per_pixel < FINE {
            // The slope that faces south-east is in shade, as the hills are.
            let across = if rect.size.y > rect.size.x {
                Vec2::X
            } else {
                Vec2::Y
            };
            let side = (rect.point(across) - rect.centre).element_sum().signum();
            let shaded = OrientedRect {
                centre: rect.point(across * side * rect.size / 4.0),
                size: rect.size * (1.0 - across / 2.0),
                ..rect
            };
            self.shape(shaded.corners(), [30, 16, 24, 60]);
            self.stroke(&rect.ring(), 0.0, 0.7, INK);
        }
    }

    fn walls(&mut self, layout: &Layout) {
        layout
            .gates
            .iter()
            .for_each(|gate| self.stroke(&flattened(&gate.points), 3.6, 1.1, [120, 112, 104, 255]));
        for wall in &layout.walls {
            let (points, radius) = (flattened(&wall.points), 3.2 / self.view.metres_per_pixel);
            let towers = self.pixels(
                points
                    .iter()
                    .copied()
                    .filter(|_| wall.generator == "TownWall"),
            );
            self.marks
                .extend(towers.into_iter().map(|centre| Mark::Disc {
                    centre,
                    radius,
                    colour: INK,
                }));
            let (width_m, least_px, colour) = match wall.generator.as_str() {
                "TownWall" => (2.2, 1.1, INK),
                "Hedge" => (1.4, 2.2, HEDGE),
                "Fence" => (0.5, 1.6, TIMBER),
                _ => (0.8, 1.8, INK),
            };
            self.stroke(&points, width_m, least_px, colour);
        }
    }
}
