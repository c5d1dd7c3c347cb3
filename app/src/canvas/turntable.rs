use super::gl_view::GlView;
use crate::document::study::Study;
pub struct TurntableOptions;
pub struct ScopePick;
#[derive(Default)]
pub struct Turntable;
impl Turntable {
    pub fn poll(&mut self) {
        todo!()
    }
    pub fn is_busy(&self) -> bool {
        todo!()
    }
    pub fn reframe(&mut self) {
        todo!()
    }
    pub fn screen_position(&self, rect: egui::Rect, point: glam::Vec3) -> Option<egui::Pos2> {
        todo!()
    }
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        rect: egui::Rect,
        gl_view: &mut GlView,
        study: &std::sync::Arc<Study>,
        options: &TurntableOptions,
    ) -> Option<ScopePick> {
        todo!()
    }
}
