//! Draws the Props tab's selected model with the software renderer, and lets a drag turn it. It can
//! also play back a drop: the model falling on the keyhole of the fitness test.

use super::framing::camera_around;
use super::markers;
use super::playback::Playback;
use crate::features::props::population::{Candidate, GrownPopulation};
use crate::features::props::state::{GalleryState, WatchedDrop};
use crate::features::props::triangles::{Palette, ViewAngles, model_triangles};
use crate::render::thumbnail::OrthographicCamera;
use crate::ui::theme;
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, Role, Sense, TextureHandle, TextureId,
    TextureOptions, Ui, WidgetInfo, pos2, vec2,
};
use glam::Vec2;
use std::sync::Arc;
use worldloom_authoring::breed::{BredModel, ModelBuilder, RigidTransform};

/// Nothing is drawn in a space narrower than this many points.
const MIN_SIDE: f32 = 8.0;
const CAPTION_MARGIN: f32 = 12.0;

const RADIANS_PER_POINT: f32 = 0.01;
/// How far a drag may tilt the view from where it starts, in radians.
const MIN_DRAGGED_PITCH: f32 = -1.6;
const MAX_DRAGGED_PITCH: f32 = 1.0;
/// A drop is seen from this much higher up, so that the hole shows.
const DROP_EXTRA_PITCH: f32 = 0.2;

/// The samples along each side of a pixel. A moving image has fewer, to be drawn faster.
const STILL_SUPERSAMPLING: usize = 2;
const MOVING_SUPERSAMPLING: usize = 1;

#[derive(Default)]
pub struct ModelViewer {
    /// The yaw and pitch that dragging has added to the default view.
    dragged_yaw: f32,
    dragged_pitch: f32,
    subject: Option<ShownCandidate>,
}

/// The candidate (a model of the current generation) that is shown, with its cached playback and
/// image.
struct ShownCandidate {
    candidate: Arc<Candidate>,
    drop: Option<WatchedDrop>,
    /// `Some` exactly when `drop` is.
    playback: Option<Playback>,
    image: Option<DrawnImage>,
}

/// The last image, which is reused until its inputs change.
struct DrawnImage {
    inputs: ImageInputs,
    texture: TextureHandle,
}

/// Everything that the image of one subject depends on.
#[derive(Clone, Copy, PartialEq)]
struct ImageInputs {
    camera: OrthographicCamera,
    pose: RigidTransform,
    palette: Palette,
    supersampling: usize,
}

impl ModelViewer {
    /// Shows the selected candidate in all the room that is left.
    pub fn show(&mut self, ui: &Ui, population: &GrownPopulation, state: &GalleryState) {
        let rect = ui.available_rect_before_wrap();
        let Some(candidate) = population.selected(state) else {
            return;
        };
        if rect.size().min_elem() <= MIN_SIDE {
            return;
        }

        let response = ui.interact(rect, ui.scope_id().with("model viewer"), Sense::drag());
        let angles = self.turn(&response, state);

        let now_s = ui.input(|input| input.time);
        if let Some(shown) = &self.subject
            && (!Arc::ptr_eq(&shown.candidate, candidate) || shown.drop != state.drop)
        {
            self.subject = None;
        }
        let subject = self.subject.get_or_insert_with(|| {
            ShownCandidate::new(&population.builder, candidate, state.drop, now_s)
        });
        if let Some(playback) = &mut subject.playback {
            playback.advance(now_s);
        }
        if subject.is_falling() {
            ui.ctx().request_repaint();
        }

        let inputs = subject.image_inputs(ui, &response, angles, state);
        let texture = subject.texture(ui, &population.builder, inputs);
        let painter = ui.painter_at(rect);
        let whole_texture = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.rect_filled(rect, 0.0, theme::BAR);
        painter.image(texture, rect, whole_texture, Color32::WHITE);

        markers::draw(&painter, &candidate.model, state, |point| {
            let at = inputs.camera.project(inputs.pose.apply(point)) / ui.pixels_per_point();
            rect.min + vec2(at.x, at.y)
        });
        caption(&painter, &response, subject.playback.as_ref());
    }

    /// Applies this frame's drag, and returns the direction to look from.
    fn turn(&mut self, response: &Response, state: &GalleryState) -> ViewAngles {
        let turn = response.drag_delta() * RADIANS_PER_POINT;
        self.dragged_yaw += turn.x;
        self.dragged_pitch =
            (self.dragged_pitch + turn.y).clamp(MIN_DRAGGED_PITCH, MAX_DRAGGED_PITCH);

        let mut angles = ViewAngles::DEFAULT;
        angles.yaw += self.dragged_yaw;
        angles.pitch += self.dragged_pitch;
        if state.drop.is_some() {
            angles.pitch += DROP_EXTRA_PITCH;
        }
        angles
    }
}

impl ShownCandidate {
    fn new(
        builder: &ModelBuilder,
        candidate: &Arc<Candidate>,
        drop: Option<WatchedDrop>,
        now_s: f64,
    ) -> Self {
        Self {
            candidate: candidate.clone(),
            drop,
            playback: drop
                .map(|drop| Playback::start(builder, &candidate.model, drop.rotation, now_s)),
            image: None,
        }
    }

    fn model(&self) -> &BredModel {
        &self.candidate.model
    }

    fn is_falling(&self) -> bool {
        self.playback.as_ref().is_some_and(Playback::is_falling)
    }

    fn image_inputs(
        &self,
        ui: &Ui,
        response: &Response,
        angles: ViewAngles,
        state: &GalleryState,
    ) -> ImageInputs {
        let extent = match &self.playback {
            Some(playback) => playback.extent(self.model()),
            None => self.model().bounds.corners().to_vec(),
        };
        let size = Vec2::new(response.rect.width(), response.rect.height());
        let size_px = (size * ui.pixels_per_point()).as_usizevec2();

        let palette = if state.shows_density {
            Palette::Density
        } else {
            Palette::Materials
        };
        let supersampling = if self.is_falling() || response.dragged() {
            MOVING_SUPERSAMPLING
        } else {
            STILL_SUPERSAMPLING
        };

        ImageInputs {
            camera: camera_around(&extent, angles, size_px),
            pose: self
                .playback
                .as_ref()
                .map(Playback::pose)
                .unwrap_or_default(),
            palette,
            supersampling,
        }
    }

    /// Returns the rendered image, which is redrawn only if its inputs have changed.
    fn texture(&mut self, ui: &Ui, builder: &ModelBuilder, inputs: ImageInputs) -> TextureId {
        if let Some(image) = &self.image
            && image.inputs == inputs
        {
            return image.texture.id();
        }

        let mut triangles = model_triangles(builder, self.model(), inputs.pose, inputs.palette);
        if let Some(playback) = &self.playback {
            triangles.extend_from_slice(&playback.plate);
        }
        let pixels = inputs.camera.render(&triangles, inputs.supersampling);
        let texture = ui
            .ctx()
            .load_texture("model viewer", pixels, TextureOptions::LINEAR);

        let id = texture.id();
        self.image = Some(DrawnImage { inputs, texture });
        id
    }
}

/// Shows the result of the drop at the top of the view, and gives it to screen readers.
fn caption(painter: &Painter, response: &Response, playback: Option<&Playback>) {
    let (text, colour) = match playback {
        None => ("Drag to turn the model", theme::QUIET_TEXT),
        Some(playback) if playback.is_falling() => ("Falling…", theme::QUIET_TEXT),
        Some(playback) if playback.passes() => ("The model fell through", theme::SUCCESS),
        Some(_) => ("The model got stuck", theme::ERROR),
    };
    painter.text(
        response.rect.center_top() + vec2(0.0, CAPTION_MARGIN),
        Align2::CENTER_TOP,
        text,
        FontId::proportional(theme::BODY_FONT),
        colour,
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, text));
}
