//! A small canvas to draw a generator's cross-section on. Drag a point to move it, press anywhere
//! else to add one, and right-click one to remove it.

use crate::canvas::to_glam;
use crate::ui::{note, theme};
use egui::{Pos2, Rect, Response, Role, Sense, Shape, Ui, WidgetInfo, vec2};
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::{Bounds, polyline};

const HEIGHT: f32 = 176.0;
/// The fractions of the canvas that the profile fills. It is stretched horizontally, since most
/// profiles are tall and thin.
const WIDTH_FRACTION: f32 = 0.4;
const HEIGHT_FRACTION: f32 = 0.8;
/// The region that is always in view, however small the profile is.
const MIN_VIEW_M: Bounds = Bounds {
    min: Vec3::new(-0.2, 0.0, 0.0),
    max: Vec3::new(0.2, 0.5, 0.0),
};
/// Points snap to centimetres.
const SNAP_STEPS_PER_M: f32 = 100.0;
const MIN_POINT_COUNT: usize = 2;
/// How near the pointer must be to grab a point.
const GRAB_RADIUS: f32 = 8.0;
const POINT_RADIUS: f32 = 3.5;
const LINE_WIDTH: f32 = 1.5;
const CORNER_RADIUS: f32 = 4.0;

/// Shows the canvas, and returns the points if they have changed. `is_saved_stale` means that
/// `saved` may lack the last change, because the generator's preview is still being rebuilt.
pub fn show(ui: &mut Ui, saved: &[Vec3], is_saved_stale: bool) -> Option<Vec<Vec3>> {
    let size = vec2(ui.available_width(), HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Profile canvas"));

    let mut sketch = match ui.data(|data| data.get_temp::<DraftProfile>(response.id)) {
        Some(sketch) if sketch.held.is_some() || is_saved_stale => sketch,
        _ => DraftProfile::new(saved),
    };
    let mapping = ScreenMapping::new(rect, sketch.view_m);
    let before = sketch.points.clone();
    sketch.follow_pointer(ui, &response, &mapping);

    paint(ui, &sketch.points, &mapping);
    note(
        ui,
        "Drag a point, click to add one, or right-click to remove one.",
    );

    let points = sketch.points.clone();
    ui.data_mut(|data| data.insert_temp(response.id, sketch));
    (points != before).then_some(points)
}

/// A working copy of the profile. It is used while a point is dragged, and until the preview has
/// been rebuilt, so that nothing shifts under the pointer.
#[derive(Clone)]
struct DraftProfile {
    points: Vec<Vec3>,
    /// The part of the profile's plane that is in view.
    view_m: Bounds,
    /// The index of the point that is being dragged.
    held: Option<usize>,
}

impl DraftProfile {
    fn new(points: &[Vec3]) -> Self {
        let bounds = Bounds::around(points.iter().copied());
        Self {
            points: points.to_vec(),
            view_m: bounds.map_or(MIN_VIEW_M, |bounds| bounds.union(MIN_VIEW_M)),
            held: None,
        }
    }

    /// Removes, moves or inserts a point, according to this frame's input.
    fn follow_pointer(&mut self, ui: &Ui, response: &Response, mapping: &ScreenMapping) {
        let is_down = ui.input(|input| input.pointer.primary_down());
        if let Some(pointer) = response.interact_pointer_pos() {
            if response.secondary_clicked() && self.points.len() > MIN_POINT_COUNT {
                if let Some(index) = self.point_near(pointer, mapping) {
                    self.points.remove(index);
                }
            } else if let Some(held) = self.held {
                if (response.dragged() || response.drag_stopped())
                    && let Some(point) = self.points.get_mut(held)
                {
                    *point = mapping.to_profile(mapping.rect.clamp(pointer));
                }
            } else if (response.drag_started() && is_down) || response.clicked() {
                let press = ui.input(|input| input.pointer.press_origin());
                self.held = Some(self.grab_or_insert(press.unwrap_or(pointer), mapping));
            }
        }
        if !is_down {
            self.held = None;
        }
    }

    /// Returns the index of the nearest point within the grab radius.
    fn point_near(&self, at: Pos2, mapping: &ScreenMapping) -> Option<usize> {
        let distance = |index: usize| mapping.to_screen(self.points[index]).distance(at);
        (0..self.points.len())
            .filter(|&index| distance(index) <= GRAB_RADIUS)
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }

    /// Returns the index of the point under the pointer. If there is none, inserts a point into the
    /// nearest segment.
    fn grab_or_insert(&mut self, at: Pos2, mapping: &ScreenMapping) -> usize {
        if let Some(index) = self.point_near(at, mapping) {
            return index;
        }

        let on_screen = |index: usize| to_glam(mapping.to_screen(self.points[index]).to_vec2());
        let distance_to_segment = |end: usize| {
            polyline::distance_to(&[on_screen(end - 1), on_screen(end)], to_glam(at.to_vec2()))
        };
        let index = (1..self.points.len())
            .min_by(|&a, &b| distance_to_segment(a).total_cmp(&distance_to_segment(b)))
            .unwrap_or(self.points.len());
        self.points.insert(index, mapping.to_profile(at));
        index
    }
}

/// Converts between the profile's metres and the screen.
struct ScreenMapping {
    rect: Rect,
    centre_m: Vec2,
    /// The scale. Its Y is negative, since screen Y runs downwards.
    screen_units_per_m: Vec2,
}

impl ScreenMapping {
    fn new(rect: Rect, view_m: Bounds) -> Self {
        let filled = Vec2::new(rect.width() * WIDTH_FRACTION, -HEIGHT * HEIGHT_FRACTION);
        Self {
            rect,
            centre_m: view_m.centre().xy(),
            screen_units_per_m: filled / view_m.size().xy(),
        }
    }

    fn to_screen(&self, point: Vec3) -> Pos2 {
        let offset = (point.xy() - self.centre_m) * self.screen_units_per_m;
        self.rect.center() + vec2(offset.x, offset.y)
    }

    /// Converts a screen position to a profile point, snapped to the centimetre.
    fn to_profile(&self, at: Pos2) -> Vec3 {
        let at_m = to_glam(at - self.rect.center()) / self.screen_units_per_m + self.centre_m;
        (at_m * SNAP_STEPS_PER_M).round().extend(0.0) / SNAP_STEPS_PER_M
    }
}

fn paint(ui: &Ui, points: &[Vec3], mapping: &ScreenMapping) {
    let rect = mapping.rect;
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, CORNER_RADIUS, theme::BACKDROP);

    let origin = mapping.to_screen(Vec3::ZERO);
    painter.hline(rect.x_range(), origin.y, (1.0, theme::CONTROL));
    painter.vline(origin.x, rect.y_range(), (1.0, theme::CONTROL));

    let outline: Vec<Pos2> = points
        .iter()
        .map(|&point| mapping.to_screen(point))
        .collect();
    painter.add(Shape::line(outline.clone(), (LINE_WIDTH, theme::ACCENT)));
    for point in outline {
        painter.circle_filled(point, POINT_RADIUS, theme::TEXT);
    }
}
