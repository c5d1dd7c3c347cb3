//! Draws a generator's `PolyLine` and `Profile` properties (a path, and the cross-section to sweep
//! along it) over the preview of that generator. Until a stage of the generator has made a mesh,
//! these guides are all there is to see.

use crate::document::generator_preview::GeneratorPreview;
use crate::ui::theme;
use egui::{Color32, Painter, Pos2, Shape};
use glam::Vec3;

const LINE_WIDTH: f32 = 2.0;
const POINT_RADIUS: f32 = 4.0;

/// Draws the guides. `to_screen` projects a model point, or returns `None` behind the camera.
pub fn draw(
    painter: &Painter,
    preview: &GeneratorPreview,
    to_screen: impl Fn(Vec3) -> Option<Pos2>,
) {
    let line = preview.default_points("PolyLine").unwrap_or_default();
    let line_on_screen: Vec<Pos2> = line.iter().copied().filter_map(&to_screen).collect();
    painter.add(Shape::line(
        line_on_screen.clone(),
        (LINE_WIDTH, Color32::WHITE),
    ));

    // Until there is a mesh, the profile is drawn across the start of each segment.
    if preview.finest().mesh.indices.is_empty() {
        let profile = preview.default_points("Profile").unwrap_or_default();
        for segment in line.windows(2) {
            let start = segment[0];
            let right = (segment[1] - start).cross(Vec3::Y).normalize_or_zero();
            let section = profile
                .iter()
                .filter_map(|point| to_screen(start + right * point.x + Vec3::Y * point.y))
                .collect();
            painter.add(Shape::line(section, (LINE_WIDTH, theme::ACCENT)));
        }
    }

    for point in line_on_screen {
        painter.circle_filled(point, POINT_RADIUS, Color32::WHITE);
    }
}
