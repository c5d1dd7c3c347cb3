//! The outliner: a searchable tree of the world's communities, towns, sites and waters, and of all
//! that the designer placed, where each can be renamed, hidden and locked.

mod row_view;
mod rows;

use super::Context;
use crate::document::OpenProject;
use crate::ui::theme::{self, GAP, ROW_HEIGHT};
use crate::ui::{matches_query, note, search_field};
use egui::accesskit::Role;
use egui::{Button, Panel, ScrollArea, Ui, WidgetInfo};
use lucide_icons::Icon;
use row_view::{Renaming, RowState};
use std::collections::HashSet;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::project::Object;
use worldloom_runtime::World;

pub use rows::{Row, Subject, rows};

const DEFAULT_HEIGHT: f32 = 216.0;
const MIN_HEIGHT: f32 = 96.0;
/// The outliner takes at most this much of the column, and at first at most the second fraction.
const MAX_HEIGHT_FRACTION: f32 = 0.8;
const DEFAULT_HEIGHT_FRACTION: f32 = 0.32;

#[derive(Default)]
pub struct Outliner {
    query: String,
    /// The rows that the designer has opened or closed, against their default.
    toggled: HashSet<Subject>,
    renaming: Option<Renaming>,
    rows: Vec<Row>,
    /// What `rows` were listed from.
    listed: Option<(Arc<Project>, Option<Arc<World>>)>,
}

impl Outliner {
    /// Shows the top of the inspector's column. Folded, it is one line.
    pub fn show(&mut self, ui: &mut Ui, context: &mut Context<'_>, is_open: &mut bool) {
        let frame = theme::frame(theme::BAR, 8, 4);
        if !*is_open {
            Panel::top("folded outliner")
                .frame(frame)
                .show(ui, |ui| fold_button(ui, is_open));
            return;
        }
        let height = ui.available_height();
        Panel::top("outliner")
            .resizable(true)
            .default_size(
                DEFAULT_HEIGHT
                    .min(height * DEFAULT_HEIGHT_FRACTION)
                    .max(MIN_HEIGHT),
            )
            .size_range(MIN_HEIGHT..=(height * MAX_HEIGHT_FRACTION).max(MIN_HEIGHT))
            .frame(frame)
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    fold_button(ui, is_open);
                    search_field(ui, "Search the world", &mut self.query, f32::INFINITY);
                });
                self.list(ui, context);
            });
    }

    /// Brings an object's row into sight, with a field for its name. Returns false if it has no
    /// row, as a generated building has none.
    pub fn start_renaming(&mut self, object: Object, document: &OpenProject) -> bool {
        let subject = Subject::Object(object);
        let Some(row) = rows(document)
            .into_iter()
            .find(|row| row.subject == subject)
        else {
            return false;
        };
        self.renaming = Some(Renaming::of(&row));
        true
    }

    fn list(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        self.refresh(context.document);
        let shown = self.shown_rows();
        if shown.is_empty() {
            note(
                ui,
                if self.query.is_empty() {
                    "The world is empty."
                } else {
                    "Nothing matches."
                },
            );
        }
        ui.spacing_mut().item_spacing = egui::vec2(GAP / 4.0, 0.0);
        let mut area = ScrollArea::vertical()
            .id_salt("outliner")
            .auto_shrink(false)
            .min_scrolled_height(ROW_HEIGHT);
        if let Some(renaming) = self.renaming.as_ref().filter(|renaming| renaming.is_new)
            && let Some(position) = shown
                .iter()
                .position(|&index| self.rows[index].subject == renaming.subject)
        {
            area = area.vertical_scroll_offset(position.saturating_sub(1) as f32 * ROW_HEIGHT);
        }
        area.show_rows(ui, ROW_HEIGHT, shown.len(), |ui, visible| {
            for &index in &shown[visible] {
                let row = &self.rows[index];
                let has_children = self
                    .rows
                    .get(index + 1)
                    .is_some_and(|next| next.depth > row.depth);
                let state = RowState {
                    is_open: (has_children && self.query.is_empty()).then(|| self.is_open(index)),
                    renaming: &mut self.renaming,
                };
                if row_view::show(ui, context, row, state) && !self.toggled.remove(&row.subject) {
                    self.toggled.insert(row.subject.clone());
                }
            }
        });
    }

    fn refresh(&mut self, document: &OpenProject) {
        let is_current = self.listed.as_ref().is_some_and(|(project, world)| {
            Arc::ptr_eq(project, document.project())
                && world.as_ref().map(Arc::as_ptr) == document.world().map(Arc::as_ptr)
        });
        if !is_current {
            self.rows = rows(document);
            self.listed = Some((document.project().clone(), document.world().cloned()));
        }
    }

    /// A row is open too while something under it is being renamed.
    fn is_open(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let holds_renamed = |renaming: &Renaming| {
            let mut under = self.rows[index + 1..]
                .iter()
                .take_while(|other| other.depth > row.depth);
            under.any(|other| other.subject == renaming.subject)
        };
        row.starts_open != self.toggled.contains(&row.subject)
            || self.renaming.as_ref().is_some_and(holds_renamed)
    }

    /// Returns the indices of the rows that match the search, or else that no closed row hides.
    fn shown_rows(&self) -> Vec<usize> {
        let mut shown = Vec::new();
        let mut closed_depth = None;
        for (index, row) in self.rows.iter().enumerate() {
            if !self.query.is_empty() {
                let is_renamed = self
                    .renaming
                    .as_ref()
                    .is_some_and(|renaming| renaming.subject == row.subject);
                let is_group = matches!(row.subject, Subject::Group(_));
                if is_renamed
                    || (!is_group
                        && matches_query(&self.query, &[&row.name, &row.remark, &row.tags]))
                {
                    shown.push(index);
                }
            } else if closed_depth.is_none_or(|depth| row.depth <= depth) {
                closed_depth = (!self.is_open(index)).then_some(row.depth);
                shown.push(index);
            }
        }
        shown
    }
}

fn fold_button(ui: &mut Ui, is_open: &mut bool) {
    let icon = if *is_open {
        Icon::ChevronDown
    } else {
        Icon::ChevronRight
    };
    let button = ui.add(Button::selectable(false, (theme::icon(icon), "Outliner")));
    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Outliner"));
    if button
        .on_hover_text("Everything in the world, by name")
        .clicked()
    {
        *is_open = !*is_open;
    }
}
