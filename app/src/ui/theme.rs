//! Every colour, size and font of the editor: quiet dark greys, one accent, and an 8-point grid.

use egui::style::HandleShape;
use egui::{
    Color32, CornerRadius, FontData, FontFamily, FontId, Margin, RichText, Stroke, Style,
    TextStyle, Visuals, vec2,
};
use lucide_icons::Icon;
use worldloom_runtime::geometry::Colour;

pub const ACCENT: Color32 = Color32::from_rgb(240, 176, 84);
/// The background of what is selected.
pub const ACCENT_WASH: Color32 = Color32::from_rgb(84, 66, 40);
pub const TEXT: Color32 = Color32::from_rgb(226, 227, 230);
pub const QUIET_TEXT: Color32 = Color32::from_rgb(158, 162, 170);
pub const ERROR: Color32 = Color32::from_rgb(255, 138, 128);
pub const SUCCESS: Color32 = Color32::from_rgb(140, 210, 140);
pub const WATER: Color32 = Color32::from_rgb(86, 142, 176);
pub const LAND: Color32 = Color32::from_rgb(128, 150, 96);
pub const GAMEPLAY: Color32 = Color32::from_rgb(226, 120, 205);
pub const XML_NAME: Color32 = Color32::from_rgb(126, 184, 230);
pub const LINE_NUMBER: Color32 = Color32::from_rgb(98, 102, 110);

// Backgrounds, from the darkest to the lightest.
pub const BACKDROP: Color32 = Color32::from_rgb(22, 23, 26);
pub const BAR: Color32 = Color32::from_rgb(28, 29, 33);
pub const PANEL: Color32 = Color32::from_rgb(36, 38, 42);
pub const CONTROL: Color32 = Color32::from_rgb(54, 57, 63);
const HOVERED: Color32 = Color32::from_rgb(70, 74, 82);

// Sizes, in points.
pub const GAP: f32 = 8.0;
pub const ROW_HEIGHT: f32 = 24.0;
pub const LABEL_WIDTH: f32 = 88.0;
pub const VALUE_WIDTH: f32 = 72.0;
pub const INSPECTOR_WIDTH: f32 = 320.0;
/// The gap between a text field's frame and its text.
pub const FIELD_MARGIN: f32 = 4.0;
pub const SMALL_FONT: f32 = 12.0;
pub const BODY_FONT: f32 = 14.0;
pub const ICON_SIZE: f32 = 16.0;
const HEADING_FONT: f32 = 18.0;
const CONTROL_CORNER: u8 = 4;
const SLIDER_RAIL_HEIGHT: f32 = 4.0;
const SLIDER_HANDLE_ASPECT: f32 = 0.45;

/// Icons are lowered by this part of their size, to stand level with the text beside them.
const ICON_DROP: f32 = 0.1;
const ICON_FONT: &str = "icons";

/// Converts a Worldloom colour to an egui colour.
pub fn colour(Colour([r, g, b]): Colour) -> Color32 {
    Color32::from_rgb(r, g, b)
}

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).size(ICON_SIZE)
}

/// Returns a panel's background, with its margins in points.
pub fn frame(fill: Color32, margin_x: i8, margin_y: i8) -> egui::Frame {
    egui::Frame::new()
        .fill(fill)
        .inner_margin(Margin::symmetric(margin_x, margin_y))
}

/// Gives a window the editor's fonts and style.
pub fn install(context: &egui::Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        set_sizes(style);
        set_colours(&mut style.visuals);
    });
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    let icons = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).tweak(egui::FontTweak {
        y_offset_factor: ICON_DROP,
        ..Default::default()
    });
    fonts.font_data.insert(ICON_FONT.into(), icons.into());

    // Put the icon font straight after the text font, and so before the emoji fonts, which use some
    // of the same private-use code points.
    let fallbacks = fonts.families.entry(FontFamily::Proportional).or_default();
    fallbacks.insert(1, ICON_FONT.into());
    fonts
}

fn set_sizes(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(SMALL_FONT)),
        (TextStyle::Body, FontId::proportional(BODY_FONT)),
        (TextStyle::Button, FontId::proportional(BODY_FONT)),
        (TextStyle::Heading, FontId::proportional(HEADING_FONT)),
        (TextStyle::Monospace, FontId::monospace(SMALL_FONT)),
    ]);
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(GAP, GAP / 2.0);
    style.spacing.button_padding = vec2(GAP, GAP / 4.0);
    style.spacing.interact_size = vec2(ROW_HEIGHT, ROW_HEIGHT);
    style.spacing.slider_rail_height = SLIDER_RAIL_HEIGHT;
}

fn set_colours(visuals: &mut Visuals) {
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = BACKDROP;
    visuals.selection.bg_fill = ACCENT_WASH;
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    visuals.error_fg_color = ERROR;
    visuals.warn_fg_color = ACCENT;
    visuals.weak_text_color = Some(QUIET_TEXT);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Rect {
        aspect_ratio: SLIDER_HANDLE_ASPECT,
    };

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = TEXT;
    widgets.noninteractive.bg_stroke.color = CONTROL;
    for (widget, fill) in [
        (&mut widgets.inactive, CONTROL),
        (&mut widgets.hovered, HOVERED),
        (&mut widgets.active, HOVERED),
        (&mut widgets.open, CONTROL),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.fg_stroke.color = TEXT;
        widget.corner_radius = CornerRadius::same(CONTROL_CORNER);
        widget.bg_stroke = Stroke::NONE;
    }
}
