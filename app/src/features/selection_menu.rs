//! The commands for a selection, as the Edit menu and the right-click menus list them.

use super::{Request, SelectionAction};
use crate::document::OpenProject;
use crate::ui::name_field;
use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};
use glam::Vec2;

pub struct SelectionCommand {
    pub label: &'static str,
    pub keys: Option<KeyboardShortcut>,
    pub request: Request,
}

/// Returns the commands, in the groups that a menu separates.
pub fn commands() -> [Vec<SelectionCommand>; 3] {
    let command = |label, keys, request| SelectionCommand {
        label,
        keys,
        request,
    };
    let action = |label, keys, action| command(label, keys, Request::Selection(action));
    let ctrl = |key| Some(KeyboardShortcut::new(Modifiers::COMMAND, key));
    let plain = |key| Some(KeyboardShortcut::new(Modifiers::NONE, key));
    [
        vec![
            action("Cut", ctrl(Key::X), SelectionAction::Cut),
            action("Copy", ctrl(Key::C), SelectionAction::Copy),
            action("Paste", ctrl(Key::V), SelectionAction::PASTE),
            action("Duplicate", ctrl(Key::D), SelectionAction::Duplicate),
            action("Delete", plain(Key::Delete), SelectionAction::Delete),
        ],
        vec![
            command("Go There", plain(Key::F), Request::FrameSelection),
            command("Rename", plain(Key::F2), Request::Rename),
            action("Hide", None, SelectionAction::Hide),
            action("Show All Hidden", None, SelectionAction::ShowAll),
            action("Lock", None, SelectionAction::Lock),
        ],
        vec![
            action("Save as Prefab", None, SelectionAction::SavePrefab),
            action("Forget My Changes", None, SelectionAction::Forget),
            action("Copy Id", None, SelectionAction::CopyIds),
        ],
    ]
}

/// Returns whether a command has anything to work on.
pub fn is_available(request: &Request, document: &OpenProject) -> bool {
    let selected = document.selected();
    let overrides = &document.project().overrides;
    match request {
        Request::Selection(SelectionAction::Paste { .. }) => document.clipboard.is_some(),
        Request::Selection(SelectionAction::ShowAll) => !document.project().hidden.is_empty(),
        Request::Selection(SelectionAction::Forget) => match &selected[..] {
            // Forgetting a frozen town would lose its plan.
            [only] => {
                overrides.changes_generated(&only.id())
                    && overrides
                        .town(&only.id())
                        .is_none_or(|town| town.frozen.is_none())
            }
            _ => false,
        },
        Request::Rename => selected.len() == 1,
        _ => !selected.is_empty(),
    }
}

/// Shows the commands, and returns the one that was clicked. Paste goes to `clicked_m`, if given.
pub fn show(ui: &mut Ui, document: &OpenProject, clicked_m: Option<Vec2>) -> Option<Request> {
    let mut clicked = None;
    for (index, group) in commands().into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for SelectionCommand {
            label,
            keys,
            request,
        } in group
        {
            let keys = keys.map(|keys| ui.ctx().format_shortcut(&keys));
            let button = Button::new(label).shortcut_text(keys.unwrap_or_default());
            let response = ui.add_enabled(is_available(&request, document), button);
            name_field(ui, &response, label);
            if response.clicked() {
                clicked = Some(request);
            }
        }
    }
    if let Some(Request::Selection(SelectionAction::Paste { at_m, .. })) = &mut clicked {
        *at_m = clicked_m;
    }
    clicked
}
