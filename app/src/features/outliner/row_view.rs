//! Shows one row of the outliner, and acts on what is done to it.

use super::rows::{Row, Subject};
use crate::features::{Context, Request, selection_menu};
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::{icon_button, list_row, name_field, right_aligned, small_icon_button};
use egui::text::{CCursor, CCursorRange};
use egui::{Align, Key, Layout, Response, TextEdit, Ui};
use lucide_icons::Icon;
use worldloom_authoring::edit::{Forget, RemoveBookmark, Rename, SetBookmark, SetFlags};
use worldloom_authoring::project::Object;

const INDENT: f32 = 12.0;
/// The scroll bar floats over this much of a row.
const SCROLL_BAR_ROOM: f32 = 8.0;

/// A name that is being typed. Enter or a click elsewhere keeps it, and Esc does not.
pub struct Renaming {
    pub subject: Subject,
    text: String,
    /// Whether its field has yet to be shown.
    pub is_new: bool,
}

impl Renaming {
    pub fn of(row: &Row) -> Self {
        Self {
            subject: row.subject.clone(),
            text: row.stored_name.clone(),
            is_new: true,
        }
    }
}

pub struct RowState<'a> {
    /// `None` for a row that cannot be opened.
    pub is_open: Option<bool>,
    pub renaming: &'a mut Option<Renaming>,
}

/// Returns whether the row is to be opened or closed.
pub fn show(ui: &mut Ui, context: &mut Context<'_>, row: &Row, state: RowState<'_>) -> bool {
    let scope = ui.push_id(&row.subject, |ui| {
        right_aligned(ui, |ui| {
            ui.add_space(SCROLL_BAR_ROOM);
            buttons(ui, context, row);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                contents(ui, context, row, state)
            })
            .inner
        })
    });
    scope.inner
}

fn contents(ui: &mut Ui, context: &mut Context<'_>, row: &Row, state: RowState<'_>) -> bool {
    ui.add_space(INDENT * row.depth as f32);
    let mut is_toggled = false;
    if let Some(is_open) = state.is_open {
        let (icon, verb) = if is_open {
            (Icon::ChevronDown, "Close")
        } else {
            (Icon::ChevronRight, "Open")
        };
        is_toggled = small_icon_button(ui, icon, &format!("{verb} {}", row.name)).clicked();
    } else if row.depth > 0 {
        ui.add_space(ROW_HEIGHT - INDENT);
    }
    if let Some(renaming) = state
        .renaming
        .as_mut()
        .filter(|renaming| renaming.subject == row.subject)
    {
        if name_is_finished(ui, context, row, renaming) {
            *state.renaming = None;
        }
        return is_toggled;
    }

    let selection = &context.document.selection;
    let is_selected =
        matches!(&row.subject, Subject::Object(object) if selection.objects.contains(object));
    let response = list_row(
        ui,
        is_selected,
        row.colour.map(theme::colour),
        &row.name,
        &row.remark,
    );
    if response.double_clicked() && matches!(row.subject, Subject::Object(_) | Subject::Bookmark(_))
    {
        *state.renaming = Some(Renaming::of(row));
    }
    if let Subject::Object(object) = &row.subject {
        act_on_object(ui, context, object, &response);
    } else if let Some(view) = row.view.filter(|_| response.clicked()) {
        context.request(Request::GoToView(view));
    }
    is_toggled || (response.clicked() && matches!(row.subject, Subject::Group(_)))
}

fn act_on_object(ui: &Ui, context: &mut Context<'_>, object: &Object, row: &Response) {
    let selection = &mut context.document.selection;
    if row.secondary_clicked() && !selection.objects.contains(object) {
        selection.select(object.clone());
    }
    if row.clicked() && ui.input(|input| input.modifiers.shift || input.modifiers.command) {
        selection.toggle(object.clone());
    } else if row.clicked() {
        context.request(Request::GoTo(object.clone()));
    }
    row.context_menu(|ui| {
        if let Some(request) = selection_menu::show(ui, context.document, None) {
            context.request(request);
        }
    });
}

fn name_is_finished(
    ui: &mut Ui,
    context: &mut Context<'_>,
    row: &Row,
    renaming: &mut Renaming,
) -> bool {
    let mut field = TextEdit::singleline(&mut renaming.text)
        .desired_width(f32::INFINITY)
        .show(ui);
    name_field(ui, &field.response, "New name");
    if std::mem::take(&mut renaming.is_new) {
        field.response.request_focus();
        let whole = CCursorRange::two(CCursor::new(0), CCursor::new(renaming.text.chars().count()));
        field.state.cursor.set_char_range(Some(whole));
        field.state.store(ui.ctx(), field.response.id);
        return false;
    }
    if field.response.has_focus() {
        return false;
    }
    let name = renaming.text.trim().to_owned();
    if name.is_empty()
        || name == row.stored_name
        || ui.input(|input| input.key_pressed(Key::Escape))
    {
        return true;
    }
    match (&row.subject, row.view) {
        (Subject::Object(object), _) => context.edit(Rename {
            object: object.id(),
            name,
        }),
        (Subject::Bookmark(old), Some(view)) => context.edit(SetBookmark {
            name,
            eye: view.eye,
            target: view.target,
            replaces: Some(old.clone()),
            ..SetBookmark::default()
        }),
        _ => None,
    };
    true
}

/// Shows the buttons at the end of a row, from right to left.
fn buttons(ui: &mut Ui, context: &mut Context<'_>, row: &Row) {
    let name = &row.name;
    match &row.subject {
        Subject::Object(object) => flag_buttons(ui, context, object, name),
        Subject::Bookmark(bookmark) => {
            if small_icon_button(ui, Icon::Trash2, &format!("Remove {name}")).clicked() {
                context.edit(RemoveBookmark {
                    name: bookmark.clone(),
                });
            }
        }
        Subject::Deleted(id) => {
            if small_icon_button(ui, Icon::RotateCcw, &format!("Restore {name}")).clicked() {
                context.edit(Forget { id: id.clone() });
            }
        }
        Subject::Group(_) | Subject::NaturalWater(_) => {}
    }
}

fn flag_buttons(ui: &mut Ui, context: &mut Context<'_>, object: &Object, name: &str) {
    let unchanged = SetFlags {
        objects: vec![object.id()],
        ..SetFlags::default()
    };
    let is_locked = context.project.locked.contains(&object.id());
    let (icon, verb) = if is_locked {
        (Icon::Lock, "Unlock")
    } else {
        (Icon::LockOpen, "Lock")
    };
    if icon_button(ui, icon, &format!("{verb} {name}"), ROW_HEIGHT, is_locked).clicked() {
        context.edit(SetFlags {
            locked: Some(!is_locked),
            ..unchanged.clone()
        });
    }
    if !context.document.objects().can_hide(object) {
        return ui.add_space(ROW_HEIGHT);
    }
    let is_hidden = context.project.hidden.contains(&object.id());
    let (icon, verb) = if is_hidden {
        (Icon::EyeOff, "Show")
    } else {
        (Icon::Eye, "Hide")
    };
    if icon_button(ui, icon, &format!("{verb} {name}"), ROW_HEIGHT, is_hidden).clicked() {
        context.edit(SetFlags {
            hidden: Some(!is_hidden),
            ..unchanged
        });
    }
}
