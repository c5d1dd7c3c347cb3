//! Lays out the window in photo mode: the picture, in the shape that it will be saved in, and a
//! panel that floats over it.

use super::editor::Editor;
use crate::canvas::{CanvasOptions, Panes, WashKind};
use crate::ui::theme;
use egui::{Align2, Color32, Key, Rect, Ui, UiBuilder, Window, vec2};
use worldloom_authoring::map::MapLayers;

/// The state of photo mode while it is open.
pub struct PhotoView {
    shows_panel: bool,
}

pub fn toggle(editor: &mut Editor) {
    editor.photo_view = match editor.photo_view {
        Some(_) => None,
        None => Some(PhotoView { shows_panel: true }),
    };
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let takes_input = !editor.has_dialog();
    let takes_keys = takes_input && !editor.were_keys_taken;
    let window = ui.available_rect_before_wrap();
    ui.painter().rect_filled(window, 0.0, Color32::BLACK);

    let photo = &mut editor.workspace.photo;
    let height = window.height().min(window.width() / photo.aspect());
    let picture = Rect::from_center_size(window.center(), vec2(height * photo.aspect(), height));
    let options = CanvasOptions {
        panes: Panes::Scene,
        wash: WashKind::None,
        shows_contours: false,
        layers: MapLayers::default(),
        scene: photo.scene_options(editor.canvases.camera()),
        open_floor: None,
        takes_input,
        takes_keys,
    };
    let mut canvas = ui.new_child(UiBuilder::new().max_rect(picture));
    editor.canvases.show_world(
        &mut canvas,
        &mut editor.document,
        &options,
        &mut [],
        &editor.workspace.brushes,
    );
    if let Some(range_m) = editor.canvases.clicked_range_m() {
        photo.focus_at(range_m);
    }

    let was_pressed = |key| takes_keys && ui.input(|input| input.key_pressed(key));
    editor.photo_view.take_if(|_| was_pressed(Key::Escape));
    let Some(view) = &mut editor.photo_view else {
        return ui.ctx().request_repaint();
    };
    view.shows_panel ^= was_pressed(Key::H);
    if view.shows_panel {
        Window::new("Photo")
            .pivot(Align2::RIGHT_TOP)
            .default_pos(window.right_top() + vec2(-theme::GAP, theme::GAP))
            .resizable(false)
            .show(ui.ctx(), |ui| {
                ui.set_width(theme::INSPECTOR_WIDTH);
                editor.with_context(|workspace, context| workspace.photo.panel(ui, context));
                show_message(ui, editor);
            });
    }
}

/// Stands in for the status bar.
fn show_message(ui: &mut Ui, editor: &Editor) {
    let messages = &editor.document.messages;
    if let Some(failure) = &messages.failure {
        ui.colored_label(theme::ERROR, failure);
    } else if let Some(error) = editor.canvases.error() {
        ui.colored_label(theme::ERROR, error.to_string());
    } else if let Some(notice) = messages.notice(editor.document.has_unsaved_work()) {
        ui.weak(notice);
    }
}
