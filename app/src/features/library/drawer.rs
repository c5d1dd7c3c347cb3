//! The panel that shows the library as cards, with a search and its shelves.

use super::entries::{Entry, Shelf, entries};
use super::model::Model;
use super::models::Models;
use crate::features::{Context, Request, Thing};
use crate::ui::theme::{self, GAP};
use crate::ui::{matches_query, note, panels, search_field};
use egui::accesskit::Role;
use egui::{
    Image, Label, Panel, Rect, RichText, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;
use std::sync::Arc;
use worldloom_authoring::edit::generators::GeneratorIndex;
use worldloom_authoring::project::Prefab;

const CARD: Vec2 = vec2(84.0, 88.0);
const SMALL_CARD: Vec2 = vec2(72.0, 56.0);
const CAPTION_HEIGHT: f32 = 18.0;
const CARD_CORNER: f32 = 4.0;
const CARD_MARGIN: f32 = 2.0;
const SEARCH_WIDTH: f32 = 168.0;
/// The room that the search and the margins take above one row of cards.
const HEADER_HEIGHT: f32 = 52.0;
const MAX_HEIGHT_FRACTION: f32 = 0.5;

#[derive(Default)]
pub struct Drawer {
    query: String,
    /// `None` shows every shelf.
    shelf: Option<Shelf>,
    entries: Vec<Entry>,
    /// What `entries` were listed from.
    listed: Option<(Arc<GeneratorIndex>, Vec<Arc<Prefab>>)>,
}

impl Drawer {
    /// Turns to the shelf of the prefabs when one is chosen elsewhere, as a new one is.
    pub fn reveal(&mut self, thing: &Thing) {
        if matches!(thing, Thing::Prefab(_))
            && self.entries.iter().all(|entry| entry.thing != *thing)
        {
            self.query.clear();
            self.shelf = Some(Shelf::Prefabs);
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut Context<'_>,
        models: &mut Models,
        chosen: Option<&Thing>,
    ) {
        let (index, prefabs) = (context.document.generator_index(), &context.project.prefabs);
        if !self
            .listed
            .as_ref()
            .is_some_and(|listed| Arc::ptr_eq(&listed.0, index) && listed.1 == *prefabs)
        {
            self.entries = entries(context.document);
            self.listed = Some((index.clone(), prefabs.clone()));
        }
        let card_size = if panels::is_low(ui) { SMALL_CARD } else { CARD };
        let min_height = HEADER_HEIGHT + card_size.y;
        Panel::bottom("library")
            .resizable(true)
            .default_size(min_height)
            .size_range(min_height..=(ui.available_height() * MAX_HEIGHT_FRACTION).max(min_height))
            .frame(theme::frame(theme::PANEL, 8, 8))
            .show(ui, |ui| {
                ui.horizontal(|ui| self.filters(ui));
                self.cards(ui, context, models, chosen, card_size);
            });
    }

    fn filters(&mut self, ui: &mut Ui) {
        let has_room_for_shelves = ui.available_width() > 3.5 * SEARCH_WIDTH;
        search_field(ui, "Search the library", &mut self.query, SEARCH_WIDTH);
        if has_room_for_shelves {
            ui.spacing_mut().item_spacing.x = GAP / 4.0;
            ui.selectable_value(&mut self.shelf, None, "All");
            for shelf in Shelf::ALL {
                ui.selectable_value(&mut self.shelf, Some(shelf), shelf.name());
            }
        } else {
            // A search finds a shelf by its name.
            self.shelf = None;
        }
    }

    fn cards(
        &self,
        ui: &mut Ui,
        context: &mut Context<'_>,
        models: &mut Models,
        chosen: Option<&Thing>,
        size: Vec2,
    ) {
        // A search looks on every shelf.
        let is_shown = |entry: &&Entry| match self.shelf {
            Some(shelf) if self.query.is_empty() => entry.shelf == shelf,
            _ => matches_query(
                &self.query,
                &[&entry.label, entry.shelf.name(), &entry.description],
            ),
        };
        let shown = Vec::from_iter(self.entries.iter().filter(is_shown));
        if shown.is_empty() {
            let is_prefabs = self.query.is_empty() && self.shelf == Some(Shelf::Prefabs);
            note(
                ui,
                if is_prefabs {
                    "Select some objects, right-click, and choose Save as Prefab."
                } else {
                    "Nothing matches."
                },
            );
        }
        ui.spacing_mut().item_spacing = Vec2::splat(GAP / 2.0);
        // A bar that stays in sight says that there are more rows.
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        ui.spacing_mut().scroll.foreground_color = true;
        let columns = ((ui.available_width() - 2.0 * GAP) / (size.x + GAP / 2.0)).max(1.0) as usize;
        let rows = Vec::from_iter(shown.chunks(columns));
        let area = ScrollArea::vertical()
            .id_salt((&self.query, self.shelf.map(Shelf::name)))
            .auto_shrink(false)
            .min_scrolled_height(size.y);
        area.show_rows(ui, size.y, rows.len(), |ui, visible| {
            for row in &rows[visible] {
                ui.horizontal(|ui| {
                    for entry in *row {
                        let model = models.get(&entry.thing, context.document);
                        if card(
                            ui,
                            entry,
                            model.as_deref(),
                            chosen == Some(&entry.thing),
                            size,
                        ) {
                            context.request(Request::Place(entry.thing.clone()));
                        }
                    }
                });
            }
        });
    }
}

/// Returns whether it was clicked.
fn card(ui: &mut Ui, entry: &Entry, model: Option<&Model>, is_chosen: bool, size: Vec2) -> bool {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let name = format!("Place {}", entry.label);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &name));
    let (fill, rim) = match (is_chosen, response.hovered()) {
        (true, _) => (theme::ACCENT_WASH, 1.0),
        (false, true) => (theme::CONTROL, 0.0),
        (false, false) => (theme::BAR, 0.0),
    };
    ui.painter().rect(
        rect,
        CARD_CORNER,
        fill,
        (rim, theme::ACCENT),
        StrokeKind::Inside,
    );

    let (picture, caption) = rect
        .shrink(CARD_MARGIN)
        .split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
    let square = Rect::from_center_size(picture.center(), Vec2::splat(picture.height()));
    match model.map(|model| &model.thumbnail) {
        Some(Some(thumbnail)) => Image::new(thumbnail).paint_at(ui, square),
        Some(None) => _ = ui.place(square, Label::new(theme::icon(Icon::Package).weak())),
        None => {}
    }
    let text = Label::new(RichText::new(&entry.label).small()).truncate();
    ui.place(caption, text.show_tooltip_when_elided(false));

    let size_text = model.and_then(Model::size_text).unwrap_or_default();
    let lines = [&entry.label, &entry.description, &size_text].map(String::as_str);
    let tooltip = Vec::from_iter(lines.into_iter().filter(|line| !line.is_empty())).join("\n");
    response.on_hover_text(tooltip).clicked()
}
