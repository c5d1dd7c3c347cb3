//! Writes a map as an SVG document.

use super::drawing::{Face, Mark, Rgba};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use glam::Vec2;
use quick_xml::escape::escape;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Colour, Grid};
use worldloom_runtime::world::picture;
use worldloom_runtime::xml::{Document, Element};

/// How far the baseline lies below the middle of a line of text, in font sizes.
const BASELINE_DROP: f32 = 0.35;
const HALO_STYLE: &str = r#"stroke-width="3" opacity="0.85""#;

/// Builds an SVG document of `size` units, with the background stretched over it and the marks on
/// top.
pub fn document(background: &Grid<[u8; 3]>, size: Vec2, marks: &[Mark]) -> Result<String> {
    let png = BASE64.encode(picture::encode(background)?);
    let image = Element::new("image")
        .with("width", size.x)
        .with("height", size.y)
        .with("xlink:href", format!("data:image/png;base64,{png}"));

    let root = Element::new("svg")
        .with("xmlns", "http://www.w3.org/2000/svg")
        .with("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .with("viewBox", format!("0 0 {} {}", size.x, size.y))
        .with("stroke-linecap", "round")
        .with("stroke-linejoin", "round")
        .with("font-family", "Libertinus Serif, Georgia, serif")
        .with("text-anchor", "middle")
        .with_child(image)
        .with_children(marks.iter().filter_map(shape_element));
    let without_labels = Document::stamped(root).to_string();

    // An `Element` cannot hold text, so the labels are spliced in. They lie above all else.
    let labels: String = marks.iter().filter_map(label_markup).collect();
    Ok(without_labels.replace("</svg>", &format!("{labels}</svg>")))
}

/// Converts a mark to an SVG element. Returns `None` for a label.
fn shape_element(mark: &Mark) -> Option<Element> {
    match mark {
        Mark::Line {
            points,
            width,
            colour,
        } => {
            let line = Element::new("polyline")
                .with("points", point_list(points))
                .with("fill", "none")
                .with("stroke-width", width);
            Some(with_paint(line, "stroke", *colour))
        }
        Mark::Polygon { points, colour } => {
            let polygon = Element::new("polygon").with("points", point_list(points));
            Some(with_paint(polygon, "fill", *colour))
        }
        Mark::Disc {
            centre,
            radius,
            colour,
        } => {
            let circle = Element::new("circle")
                .with("cx", centre.x)
                .with("cy", centre.y)
                .with("r", radius);
            Some(with_paint(circle, "fill", *colour))
        }
        Mark::Label { .. } => None,
    }
}

fn point_list(points: &[Vec2]) -> String {
    let pairs: Vec<String> = points
        .iter()
        .map(|point| format!("{:.2},{:.2}", point.x, point.y))
        .collect();
    pairs.join(" ")
}

/// Sets the colour of `attribute`, which is `fill` or `stroke`, and its opacity if it is
/// translucent.
fn with_paint(mut element: Element, attribute: &str, colour: Rgba) -> Element {
    let [rgb @ .., alpha] = colour;
    element.set(attribute, Colour(rgb));
    if alpha != u8::MAX {
        let opacity = f32::from(alpha) / 255.0;
        element.set(&format!("{attribute}-opacity"), format!("{opacity:.2}"));
    }
    element
}

/// Returns two `<text>` elements for a label: its halo, then its text. Returns `None` for any other
/// mark.
fn label_markup(mark: &Mark) -> Option<String> {
    let Mark::Label {
        centre,
        text,
        size,
        colour: [colour @ .., _],
        halo: [halo @ .., halo_alpha],
        style,
    } = mark
    else {
        return None;
    };

    let text = escape(text);
    let baseline = centre.y + size * BASELINE_DROP;
    let Vec2 { x, y } = centre;
    let mut position = format!(r#"x="{x:.1}" y="{baseline:.1}" font-size="{size}""#);
    position += match style.face {
        Face::Sans => r#" font-family="Ubuntu, sans-serif""#,
        Face::Serif => "",
        Face::Italic => r#" font-style="italic""#,
        Face::Bold => r#" font-weight="bold""#,
    };
    if style.starts_there {
        position += r#" text-anchor="start""#;
    }
    if style.spacing != 0.0 {
        position += &format!(r#" letter-spacing="{:.1}""#, style.spacing * size);
    }
    if style.angle != 0.0 {
        position += &format!(
            r#" transform="rotate({:.1} {x:.1} {y:.1})""#,
            style.angle.to_degrees()
        );
    }

    let stroke = Colour(*halo);
    let fill = Colour(*colour);
    let outline = format!(r#"<text {position} stroke="{stroke}" {HALO_STYLE}>{text}</text>"#);
    let letters = format!(r#"<text {position} fill="{fill}">{text}</text>"#);
    Some(match halo_alpha {
        0 => format!("  {letters}\n"),
        _ => format!("  {outline}\n  {letters}\n"),
    })
}
