//! The tick or cross that shows whether a bred prop passes one case of its fitness test.

use crate::ui::theme;
use egui::RichText;
use lucide_icons::Icon;

pub fn pass_mark(passes: bool) -> RichText {
    let mark = if passes {
        theme::icon(Icon::Check).color(theme::SUCCESS)
    } else {
        theme::icon(Icon::X).color(theme::ERROR)
    };
    mark.size(theme::BODY_FONT)
}
