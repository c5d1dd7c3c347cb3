//! The map as a picture of its own.

use super::{Mark, Relief, Rgba, SEA_COLOUR, View, marks, territory_wash, trace_borders};
use base64::Engine;
use glam::Vec2;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Colour, Grid};
use worldloom_runtime::world::layout::{Town, flat};
use worldloom_runtime::world::{World, picture};
use worldloom_runtime::xml::{Document, Element};

const MARGIN_COLOUR: [u8; 3] = [232, 226, 208];

pub struct Sheet {
    /// The relief and the territories.
    pub ground: Grid<[u8; 3]>,
    /// The pixels of `ground` in one unit of the marks.
    pub scale: f32,
    pub marks: Vec<Mark>,
}

impl Sheet {
    /// The whole world, or one town's plan.
    pub fn of(world: &World, town: Option<&Town>, [width, height]: [usize; 2], scale: f32) -> Self {
        let (size_m, nations, layout) = (
            world.config.size_m,
            &world.config.communities,
            &world.parts.layout,
        );
        let [fine, view] = [1.0, scale]
            .map(|scale| Vec2::new(width as f32, height as f32) / scale)
            .map(|size_px| {
                town.map_or(View::fitting(size_m, size_px), |town| View {
                    centre_m: flat(town.centre),
                    ..View::fitting(Vec2::splat(2.0 * town.radius_m + 140.0), size_px)
                })
            });
        let (relief, wash) = (
            Relief::new(world, &fine, false).whole(),
            territory_wash(world, &world.parts.communities, nations, 0.12),
        );
        let margin = if world.is_island() {
            SEA_COLOUR.0
        } else {
            MARGIN_COLOUR
        };
        let ground = Grid::from_fn_parallel(width, height, |x, y| {
            let (land, tint) = (
                relief[(x, y)],
                wash.channels(fine.to_metres(Vec2::new(x as f32, y as f32)) / size_m),
            );
            let washed = |channel: usize| {
                (f32::from(land[channel]) * (1.0 - tint[3]) + tint[channel] * 255.0) as u8
            };
            if land[3] == 0 {
                margin
            } else {
                [0, 1, 2].map(washed)
            }
        });
        let capital = |id| {
            layout
                .towns
                .iter()
                .find(|town| town.capital && town.community == id)
        };
        let named = nations.iter().filter(|_| town.is_none());
        let name_places = Vec::from_iter(
            named.filter_map(|nation| Some((nation.id, flat(capital(nation.id)?.centre)))),
        );
        let borders = trace_borders(
            &world.parts.ground,
            world.sea_level_m(),
            &world.parts.communities,
        );
        Self {
            ground,
            scale,
            marks: marks(&view, layout, &borders, nations, &name_places),
        }
    }

    /// The ground is a picture in it, and all else is shapes and text.
    pub fn svg(&self) -> Result<String> {
        let size = self.ground.size().as_vec2() / self.scale;
        let png = base64::engine::general_purpose::STANDARD.encode(picture::encode(&self.ground)?);
        let ground = Element::new("image")
            .with("width", size.x)
            .with("height", size.y)
            .with("xlink:href", format!("data:image/png;base64,{png}"));
        let root = Element::new("svg")
            .with("xmlns", "http://www.w3.org/2000/svg")
            .with("xmlns:xlink", "http://www.w3.org/1999/xlink")
            .with("viewBox", format!("0 0 {} {}", size.x, size.y))
            .with("stroke-linecap", "round")
            .with("stroke-linejoin", "round")
            .with("font-family", "Ubuntu, sans-serif")
            .with("text-anchor", "middle")
            .with_child(ground)
            .with_children(self.marks.iter().filter_map(shape));
        // An element of ours holds no text, so the labels are written out here. They lie above all else.
        let labels: String = self.marks.iter().filter_map(label).collect();
        Ok(Document::stamped(root)
            .to_string()
            .replace("</svg>", &format!("{labels}</svg>")))
    }
}

fn painted(element: Element, part: &str, [r, g, b, a]: Rgba) -> Element {
    let element = element.with(part, Colour([r, g, b]));
    if a == u8::MAX {
        element
    } else {
        element.with(
            &format!("{part}-opacity"),
            format!("{:.2}", f32::from(a) / 255.0),
        )
    }
}

fn shape(mark: &Mark) -> Option<Element> {
    let through = |name, points: &[Vec2]| {
        Element::new(name).with(
            "points",
            Vec::from_iter(points.iter().map(|at| format!("{:.2},{:.2}", at.x, at.y))).join(" "),
        )
    };
    Some(match mark {
        Mark::Line {
            points,
            width,
            colour,
        } => painted(
            through("polyline", points)
                .with("fill", "none")
                .with("stroke-width", width),
            "stroke",
            *colour,
        ),
        Mark::Polygon { points, colour } => painted(through("polygon", points), "fill", *colour),
        Mark::Disc {
            centre,
            radius,
            colour,
        } => painted(
            Element::new("circle")
                .with("cx", centre.x)
                .with("cy", centre.y)
                .with("r", radius),
            "fill",
            *colour,
        ),
        Mark::Label { .. } => return None,
    })
}

fn label(mark: &Mark) -> Option<String> {
    let Mark::Label {
        centre,
        text,
        size,
        colour,
        halo,
    } = mark
    else {
        return None;
    };
    let ([ink, halo], text) = (
        [colour, halo].map(|&[r, g, b, _]| Colour([r, g, b])),
        quick_xml::escape::escape(text),
    );
    let place = format!(
        r#"x="{:.1}" y="{:.1}" font-size="{size}""#,
        centre.x,
        centre.y + size * 0.35
    );
    Some(format!(
        "  <text {place} stroke=\"{halo}\" stroke-width=\"3\" opacity=\"0.85\">{text}</text>\n  <text {place} fill=\"{ink}\">{text}</text>\n"
    ))
}
