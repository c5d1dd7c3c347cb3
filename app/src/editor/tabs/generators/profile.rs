//! Draws a cross-section: drag a point, press anywhere else to add one, and right-click to remove one.

use crate::editor::theme;
use crate::editor::widgets::note;
use egui::{Pos2, Sense, Shape, Ui, vec2};
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::{Bounds, polyline};

const HEIGHT: f32 = 176.0;
const REACH: f32 = 8.0;
const SNAP: f32 = 100.0;

/// Kept while a point is held, and until the study has caught up with it, so that nothing shifts under the pointer.
#[derive(Clone)]
struct Sketch {
    points: Vec<Vec3>,
    window: Bounds,
    held: Option<usize>,
}

/// Returns the points if they have changed.
pub fn show(ui: &mut Ui, saved: &[Vec3], is_catching_up: bool) -> Option<Vec<Vec3>> {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Profile canvas"));
    let kept = ui
        .data(|data| data.get_temp::<Sketch>(response.id))
        .filter(|sketch| sketch.held.is_some() || is_catching_up);
    let mut sketch = kept.unwrap_or_else(|| {
        let window = Bounds::around(
            saved
                .iter()
                .copied()
                .chain([Vec3::new(-0.2, 0.0, 0.0), Vec3::new(0.2, 0.5, 0.0)]),
        );
        Sketch {
            points: saved.into(),
            window: window.unwrap_or(Bounds {
                min: -Vec3::ONE,
                max: Vec3::ONE,
            }),
            held: None,
        }
    });
    let (centre, before) = (sketch.window.centre().xy(), sketch.points.clone());
    // Wider than life, since most profiles are tall and thin.
    let scale = Vec2::new(rect.width() * 0.4, -HEIGHT * 0.8) / sketch.window.size().xy();
    let to_screen =
        |point: Vec3| rect.center() + egui::Vec2::from(((point.xy() - centre) * scale).to_array());
    let to_profile = |at: Pos2| {
        ((Vec2::new(at.x - rect.center().x, at.y - rect.center().y) / scale + centre) * SNAP)
            .round()
            .extend(0.0)
            / SNAP
    };
    let hit = |points: &[Vec3], at: Pos2| {
        points
            .iter()
            .map(|&point| to_screen(point).distance(at))
            .enumerate()
            .filter(|(_, away)| *away <= REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    };

    let (pressed_at, is_down) =
        ui.input(|input| (input.pointer.press_origin(), input.pointer.primary_down()));
    match (response.interact_pointer_pos(), sketch.held) {
        (Some(at), _) if response.secondary_clicked() && sketch.points.len() > 2 => {
            hit(&sketch.points, at)
                .into_iter()
                .for_each(|index| _ = sketch.points.remove(index))
        }
        (Some(at), Some(held)) if response.dragged() || response.drag_stopped() => {
            sketch.points[held] = to_profile(rect.clamp(at))
        }
        (Some(at), None) if response.drag_started() && is_down || response.clicked() => {
            let start = pressed_at.unwrap_or(at);
            sketch.held = hit(&sketch.points, start).or_else(|| {
                let flat = |at: Pos2| Vec2::new(at.x, at.y);
                let away = |side: &usize| {
                    polyline::distance_to(
                        &[side - 1, *side].map(|end| flat(to_screen(sketch.points[end]))),
                        flat(start),
                    )
                };
                let index = (1..sketch.points.len())
                    .min_by(|a, b| away(a).total_cmp(&away(b)))
                    .unwrap_or(sketch.points.len());
                sketch.points.insert(index, to_profile(start));
                Some(index)
            });
        }
        _ => {}
    }
    sketch.held = sketch.held.filter(|_| is_down);

    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 4.0, theme::BACKDROP);
    painter.hline(
        rect.x_range(),
        to_screen(Vec3::ZERO).y,
        (1.0, theme::CONTROL),
    );
    painter.vline(
        to_screen(Vec3::ZERO).x,
        rect.y_range(),
        (1.0, theme::CONTROL),
    );
    let outline: Vec<Pos2> = sketch
        .points
        .iter()
        .map(|&point| to_screen(point))
        .collect();
    painter.add(Shape::line(outline.clone(), (1.5, theme::ACCENT)));
    outline
        .into_iter()
        .for_each(|point| _ = painter.circle_filled(point, 3.5, theme::TEXT));
    note(
        ui,
        "Drag a point, click to add one, or right-click to remove one.",
    );
    let changed = (sketch.points != before).then(|| sketch.points.clone());
    ui.data_mut(|data| data.insert_temp(response.id, sketch));
    changed
}
