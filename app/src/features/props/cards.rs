//! The Props tab's grid of cards. Each card shows a candidate model's thumbnail and test score, and
//! a heart that picks it as a parent of the next generation.

use super::population::GrownPopulation;
use super::state::GalleryState;
use crate::ui::theme;
use egui::{
    Align2, Color32, FontId, Panel, Pos2, Rect, Response, Role, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;

/// The fraction of the width beside the inspector that the gallery takes.
const WIDTH_FRACTION: f32 = 0.6;

// Sizes, in points.
const CARD_MARGIN: f32 = 3.0;
const CARD_CORNER: f32 = 6.0;
const SELECTED_OUTLINE: f32 = 1.5;
const CAPTION_HEIGHT: f32 = 22.0;
const SCORE_OFFSET: Vec2 = vec2(8.0, -1.0);
const HEART_SIZE: Vec2 = vec2(30.0, 28.0);

pub fn panel(
    ui: &mut Ui,
    population: &GrownPopulation,
    state: &mut GalleryState,
    is_enabled: bool,
) {
    Panel::left("gallery")
        .exact_size((ui.available_width() * WIDTH_FRACTION).round())
        .resizable(false)
        .frame(theme::frame(theme::BACKDROP, 8, 8))
        .show(ui, |ui| {
            if !is_enabled {
                ui.disable();
            }
            grid(ui, population, state);
        });
}

/// Fills the panel with cards, in the number of columns that makes the thumbnails largest.
fn grid(ui: &Ui, population: &GrownPopulation, state: &mut GalleryState) {
    let area = ui.available_rect_before_wrap();
    let count = population.candidates.len();
    let columns = (1..=count)
        .max_by_key(|&columns| thumbnail_side(cell_size(area, count, columns)) as usize)
        .unwrap_or(1);
    let cell = cell_size(area, count, columns);

    for index in 0..count {
        let column = index % columns;
        let row = index / columns;
        let corner = area.min + cell * vec2(column as f32, row as f32);
        let rect = Rect::from_min_size(corner, cell).shrink(CARD_MARGIN);
        card(ui, rect, population, index, state);
    }
}

fn cell_size(area: Rect, count: usize, columns: usize) -> Vec2 {
    let rows = count.div_ceil(columns);
    area.size() / vec2(columns as f32, rows as f32)
}

/// Returns the side of the largest square that fits above a card's caption.
fn thumbnail_side(card_size: Vec2) -> f32 {
    (card_size - vec2(0.0, CAPTION_HEIGHT)).min_elem()
}

fn card(ui: &Ui, rect: Rect, population: &GrownPopulation, index: usize, state: &mut GalleryState) {
    let response = ui.interact(rect, ui.scope_id().with(index), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("Candidate {}", index + 1))
    });

    let is_parent = state.parents.contains(&index);
    paint_background(ui, &response, is_parent, index == state.selected);
    paint_contents(ui, rect, population, index);
    let heart = heart_button(ui, rect, index, is_parent);

    if heart.clicked() || response.double_clicked() {
        state.toggle_parent(index);
    }
    if response.clicked() {
        state.selected = index;
    }
}

fn paint_background(ui: &Ui, card: &Response, is_parent: bool, is_selected: bool) {
    let fill = if is_parent {
        theme::ACCENT_WASH
    } else if card.hovered() {
        theme::CONTROL
    } else {
        theme::PANEL
    };
    let outline_width = if is_selected { SELECTED_OUTLINE } else { 0.0 };
    let outline = (outline_width, theme::ACCENT);
    ui.painter()
        .rect(card.rect, CARD_CORNER, fill, outline, StrokeKind::Inside);
}

/// Paints the thumbnail, and the score under it.
fn paint_contents(ui: &Ui, card: Rect, population: &GrownPopulation, index: usize) {
    let candidate = &population.candidates[index];
    let (above_caption, caption) = card.split_top_bottom_at_y(card.max.y - CAPTION_HEIGHT);

    let side = thumbnail_side(card.size());
    ui.painter().image(
        candidate.thumbnail.id(),
        Rect::from_center_size(above_caption.center(), Vec2::splat(side)),
        Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    ui.painter().text(
        caption.left_center() + SCORE_OFFSET,
        Align2::LEFT_CENTER,
        population.describe_score(candidate.evaluation.score),
        FontId::proportional(theme::SMALL_FONT),
        theme::QUIET_TEXT,
    );
}

/// Shows the heart in a card's lower right corner.
fn heart_button(ui: &Ui, card: Rect, index: usize, is_parent: bool) -> Response {
    let name = format!("Pick candidate {} as a parent", index + 1);
    let rect = Rect::from_min_max(card.max - HEART_SIZE, card.max);
    let heart = ui.interact(rect, ui.scope_id().with(&name), Sense::click());
    heart.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));

    let colour = if is_parent || heart.hovered() {
        theme::ACCENT
    } else {
        theme::QUIET_TEXT
    };
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        Icon::Heart.unicode(),
        FontId::proportional(theme::ICON_SIZE),
        colour,
    );
    heart.on_hover_text("Pick as a parent")
}
