//! Every colour, size and font of the editor: quiet dark greys, one accent, and an 8-point grid.

use egui::{
    Color32, CornerRadius, FontData, FontFamily, FontId, Margin, RichText, Stroke, TextStyle, vec2,
};
use lucide_icons::Icon;
use worldloom_runtime::geometry::Colour;

pub const ACCENT: Color32 = Color32::from_rgb(240, 176, 84);
pub const ACCENT_WASH: Color32 = Color32::from_rgb(84, 66, 40);
pub const TEXT: Color32 = Color32::from_rgb(226, 227, 230);
pub const QUIET_TEXT: Color32 = Color32::from_rgb(158, 162, 170);
pub const ERROR: Color32 = Color32::from_rgb(255, 138, 128);
pub const SUCCESS: Color32 = Color32::from_rgb(140, 210, 140);
pub const WATER: Color32 = Color32::from_rgb(86, 142, 176);
pub const LAND: Color32 = Color32::from_rgb(128, 150, 96);
pub const XML_NAME: Color32 = Color32::from_rgb(126, 184, 230);
pub const LINE_NUMBER: Color32 = Color32::from_rgb(98, 102, 110);
pub const BACKDROP: Color32 = Color32::from_rgb(22, 23, 26);
pub const BAR: Color32 = Color32::from_rgb(28, 29, 33);
pub const PANEL: Color32 = Color32::from_rgb(36, 38, 42);
pub const CONTROL: Color32 = Color32::from_rgb(54, 57, 63);
const HOVERED: Color32 = Color32::from_rgb(70, 74, 82);

pub const GAP: f32 = 8.0;
pub const ROW_HEIGHT: f32 = 24.0;
pub const LABEL_WIDTH: f32 = 88.0;
pub const VALUE_WIDTH: f32 = 72.0;
pub const INSPECTOR_WIDTH: f32 = 320.0;

const ICONS: &str = "icons";

pub fn colour(Colour([r, g, b]): Colour) -> Color32 {
    Color32::from_rgb(r, g, b)
}

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).size(16.0)
}

pub fn frame(fill: Color32, across: i8, down: i8) -> egui::Frame {
    egui::Frame::new()
        .fill(fill)
        .inner_margin(Margin::symmetric(across, down))
}

pub fn install(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    fonts.font_data.insert(
        ICONS.into(),
        FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).into(),
    );
    // Right after the text font, since the emoji fonts use some of the same private code points.
    fonts
        .families
        .entry(FontFamily::Proportional)
        .or_default()
        .insert(1, ICONS.into());
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        for (kind, size) in [
            (TextStyle::Small, 12.0),
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Heading, 18.0),
        ] {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style
            .text_styles
            .insert(TextStyle::Monospace, FontId::monospace(12.0));
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(GAP, GAP / 2.0);
        style.spacing.button_padding = vec2(GAP, 2.0);
        style.spacing.interact_size = vec2(ROW_HEIGHT, ROW_HEIGHT);
        style.spacing.slider_rail_height = 4.0;

        let visuals = &mut style.visuals;
        (
            visuals.panel_fill,
            visuals.window_fill,
            visuals.extreme_bg_color,
        ) = (PANEL, PANEL, BACKDROP);
        (visuals.selection.bg_fill, visuals.selection.stroke) =
            (ACCENT_WASH, Stroke::new(1.0, ACCENT));
        (
            visuals.error_fg_color,
            visuals.warn_fg_color,
            visuals.weak_text_color,
        ) = (ERROR, ACCENT, Some(QUIET_TEXT));
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.45 };
        let widgets = &mut visuals.widgets;
        (
            widgets.noninteractive.fg_stroke.color,
            widgets.noninteractive.bg_stroke.color,
        ) = (TEXT, CONTROL);
        for (widget, fill) in [
            (&mut widgets.inactive, CONTROL),
            (&mut widgets.hovered, HOVERED),
            (&mut widgets.active, HOVERED),
            (&mut widgets.open, CONTROL),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, TEXT);
            (widget.corner_radius, widget.bg_stroke) = (CornerRadius::same(4), Stroke::NONE);
        }
    });
}
