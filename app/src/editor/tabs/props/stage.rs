//! The selected model, large: at rest, or falling on the keyhole.

use crate::editor::gallery::{Candidate, FIRST_VIEW, Litter, Pen, facets, turn_of};
use crate::editor::theme;
use crate::render::thumbnail::{Facet, Lens};
use egui::{Align2, Color32, FontId, Rect, Sense, Ui, pos2, vec2};
use glam::{Quat, Vec2, Vec3};
use std::sync::Arc;
use worldloom_authoring::breed::{Fall, Keyhole};
use worldloom_runtime::geometry::{Bounds, Colour};

/// Slower than life, to be followed.
const FRAMES_A_SECOND: f64 = 40.0;
const PLATE_COLOUR: Colour = Colour::hex(0x9c4a42);

/// What a picture was drawn from: a lens, a frame of the fall, whether by density, and how finely.
type Exposure = (Lens, usize, bool, usize);

#[derive(Default)]
pub struct Stage {
    /// Added to the first view's yaw and pitch.
    turned: Vec2,
    subject: Option<Arc<Candidate>>,
    drop: Option<(Quat, u32)>,
    /// With the time at which it began.
    fall: Option<(Fall, f64)>,
    picture: Option<(Exposure, egui::TextureHandle)>,
}

fn plate(keyhole: &Keyhole, reach_m: f32) -> Vec<Facet> {
    const FACES: [[usize; 4]; 6] = [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ];
    let slabs = keyhole
        .slabs(reach_m)
        .map(Bounds::corners)
        .into_iter()
        .flat_map(|corners| FACES.map(|face| face.map(|it| corners[it])));
    let triangles = slabs
        .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]])
        .chain(keyhole.triangles.iter().copied());
    let facet = |corners @ [a, b, c]: [Vec3; 3]| Facet {
        corners,
        normals: [(b - a).cross(c - a); 3],
        colour: PLATE_COLOUR,
        glows: false,
    };
    triangles.map(facet).collect()
}

impl Stage {
    pub fn show(&mut self, ui: &mut Ui, litter: &Litter, pen: &Pen) {
        let (rect, now) = (
            ui.available_rect_before_wrap(),
            ui.input(|input| input.time),
        );
        let Some(candidate) = litter
            .selected(pen)
            .filter(|_| rect.size().min_elem() > 8.0)
        else {
            return;
        };
        let (model, nursery, painter) = (&candidate.model, &litter.nursery, ui.painter_at(rect));
        if self
            .subject
            .as_ref()
            .is_none_or(|shown| !Arc::ptr_eq(shown, candidate))
            || self.drop != pen.drop
        {
            (self.subject, self.drop, self.picture) = (Some(candidate.clone()), pen.drop, None);
            self.fall = pen
                .drop
                .map(|(rotation, _)| (nursery.let_fall(model, rotation), now));
        }
        let response = ui.interact(rect, ui.scope_id().with("stage"), Sense::drag());
        self.turned += Vec2::new(response.drag_delta().x, response.drag_delta().y) * 0.01;
        self.turned.y = self.turned.y.clamp(-1.6, 1.0);

        let frames = self.fall.as_ref().map_or(&[][..], |(fall, _)| &fall.frames);
        let frame = self.fall.as_ref().map_or(0, |(_, began)| {
            (((now - began) * FRAMES_A_SECOND) as usize).min(frames.len() - 1)
        });
        let (place, is_falling) = (
            frames.get(frame).copied().unwrap_or_default(),
            frame + 1 < frames.len(),
        );
        let plate = if frames.is_empty() {
            Vec::new()
        } else {
            plate(&nursery.keyhole, 0.35 * model.bounds.size().max_element())
        };
        // Fitted to all that it sweeps when it is turned, so that its size holds still.
        let ends = [frames.first(), frames.last()].map(|place| place.copied().unwrap_or_default());
        let points = ends
            .iter()
            .flat_map(|end| model.bounds.corners().map(|corner| end.of(corner)))
            .chain(plate.iter().flat_map(|it| it.corners));
        let (radius_m, heights) =
            points.fold((0.0, Vec2::ZERO), |(radius_m, heights): (f32, Vec2), at| {
                (
                    at.with_y(0.0).length().max(radius_m),
                    Vec2::new(heights.x.min(at.y), heights.y.max(at.y)),
                )
            });
        let [yaw, pitch] = (Vec2::from(FIRST_VIEW)
            + self.turned
            + Vec2::Y * if frames.is_empty() { 0.0 } else { 0.2 })
        .into();
        let around = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
            .map(|way| Quat::from_rotation_y(-yaw) * way * radius_m);
        let swept = around
            .into_iter()
            .flat_map(|at| [at.with_y(heights.x), at.with_y(heights.y)]);
        let size_px =
            (Vec2::new(rect.width(), rect.height()) * ui.pixels_per_point()).as_usizevec2();
        let (lens, fineness) = (
            Lens::fitting(swept, turn_of([yaw, pitch]), size_px),
            if is_falling || response.dragged() {
                1
            } else {
                2
            },
        );

        let wanted = (lens, frame, pen.shows_density, fineness);
        self.picture.take_if(|(drawn, _)| *drawn != wanted);
        let (_, picture) = self.picture.get_or_insert_with(|| {
            let picture = lens.paint(
                &[facets(nursery, model, place, pen.shows_density), plate].concat(),
                fineness,
            );
            (
                wanted,
                ui.ctx()
                    .load_texture("stage", picture, egui::TextureOptions::LINEAR),
            )
        });
        painter.rect_filled(rect, 0.0, theme::BAR);
        painter.image(
            picture.id(),
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );

        let on_screen = |point: Vec3| {
            let at = lens.project(place.of(point)) / ui.pixels_per_point();
            rect.min + vec2(at.x, at.y)
        };
        for &(point, is_taken) in model.points.iter().filter(|_| pen.shows_points) {
            painter.circle(
                on_screen(point),
                4.0,
                if is_taken {
                    theme::WATER
                } else {
                    Color32::WHITE
                },
                (1.5, theme::BACKDROP),
            );
        }
        if pen.shows_centre {
            painter.circle_filled(on_screen(model.mass.centre), 10.0, theme::BACKDROP);
            painter.text(
                on_screen(model.mass.centre),
                Align2::CENTER_CENTER,
                lucide_icons::Icon::Crosshair.unicode(),
                FontId::proportional(18.0),
                theme::ACCENT,
            );
        }
        let (caption, colour) = match &self.fall {
            None => ("Drag to turn it", theme::QUIET_TEXT),
            Some(_) if is_falling => ("Falling…", theme::QUIET_TEXT),
            Some((fall, _)) if fall.passes => ("It fell through", theme::SUCCESS),
            Some(_) => ("It stuck", theme::ERROR),
        };
        painter.text(
            rect.center_top() + vec2(0.0, 12.0),
            Align2::CENTER_TOP,
            caption,
            FontId::proportional(14.0),
            colour,
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, caption));
        is_falling.then(|| ui.ctx().request_repaint());
    }
}
