//! The table of keyboard shortcuts, which drives key handling, the menus' hints and the help
//! dialog. Each tool declares its own key.

use super::command::Command;
use super::tab::Tab;
use crate::canvas::ToolInfo;
use crate::features::{FileDialog, Request};
use crate::features::{SelectionAction, selection_menu};
use egui::Event;
use egui::{Key, KeyboardShortcut, Modifiers};

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const NO_MODIFIERS: Modifiers = Modifiers::NONE;

const BRUSH_SIZE_STEP: f32 = 1.25;
const BRUSH_STRENGTH_STEP: f32 = 10.0;

pub struct Shortcut {
    keys: KeyboardShortcut,
    /// The shortcut's name in the help dialog.
    pub label: &'static str,
    pub command: Command,
}

impl Shortcut {
    fn new(modifiers: Modifiers, key: Key, label: &'static str, command: Command) -> Self {
        Self {
            keys: KeyboardShortcut::new(modifiers, key),
            label,
            command,
        }
    }

    /// Formats the keys as this platform writes them.
    pub fn keys_text(&self, window: &egui::Context) -> String {
        if self.keys.modifiers == NO_MODIFIERS {
            return self.keys.logical_key.symbol_or_name().to_owned();
        }
        window.format_shortcut(&self.keys)
    }

    /// Returns whether a text field has its own use for these keys.
    fn is_for_typing(&self) -> bool {
        self.keys.modifiers == NO_MODIFIERS
            || matches!(
                self.command,
                Command::Undo | Command::Redo | Command::Request(Request::Selection(_))
            )
    }
}

/// Returns the shortcuts for files, undo and tabs. A shortcut with Shift must come before the same
/// key without Shift, since egui lets the latter match both.
pub fn window_keys() -> Vec<Shortcut> {
    let mut shortcuts = vec![
        Shortcut::new(CTRL, Key::N, "New", Command::ask(FileDialog::New)),
        Shortcut::new(CTRL, Key::O, "Open", Command::ask(FileDialog::Open)),
        Shortcut::new(
            CTRL_SHIFT,
            Key::S,
            "Save as",
            Command::ask(FileDialog::SaveAs),
        ),
        Shortcut::new(CTRL, Key::S, "Save", Command::Save),
        Shortcut::new(CTRL, Key::E, "Export", Command::ask(FileDialog::Export)),
        Shortcut::new(
            CTRL,
            Key::P,
            "Find a command or a place",
            Command::ShowPalette,
        ),
        Shortcut::new(CTRL, Key::B, "Bookmark this view", Command::AddBookmark),
        Shortcut::new(
            Modifiers::NONE,
            Key::F9,
            "Photo mode",
            Command::Request(Request::TogglePhotoMode),
        ),
        Shortcut::new(CTRL, Key::Q, "Quit", Command::Quit),
        Shortcut::new(CTRL, Key::Y, "Redo", Command::Redo),
        Shortcut::new(CTRL_SHIFT, Key::Z, "Redo", Command::Redo),
        Shortcut::new(CTRL, Key::Z, "Undo", Command::Undo),
    ];
    for tab in Tab::ALL {
        shortcuts.push(Shortcut::new(
            NO_MODIFIERS,
            tab.key(),
            tab.name(),
            Command::ShowTab(tab),
        ));
    }
    shortcuts
}

/// Returns the shortcuts for `tools`, without duplicate keys, followed by those for the brush, the
/// selection and the view.
pub fn canvas_keys(tools: &[ToolInfo]) -> Vec<Shortcut> {
    let mut shortcuts: Vec<Shortcut> = Vec::new();
    for tool in tools {
        if let Some(key) = tool.key
            && shortcuts.iter().all(|known| known.keys.logical_key != key)
        {
            shortcuts.push(Shortcut::new(
                NO_MODIFIERS,
                key,
                tool.name,
                Command::PickToolByKey(key),
            ));
        }
    }

    let plain = |key, label, command| Shortcut::new(NO_MODIFIERS, key, label, command);
    shortcuts.extend([
        // The key that a Mac calls Delete.
        plain(
            Key::Backspace,
            "Delete",
            Command::Request(Request::Selection(SelectionAction::Delete)),
        ),
        plain(
            Key::OpenBracket,
            "Smaller brush",
            Command::ScaleBrush(1.0 / BRUSH_SIZE_STEP),
        ),
        plain(
            Key::CloseBracket,
            "Larger brush",
            Command::ScaleBrush(BRUSH_SIZE_STEP),
        ),
        plain(
            Key::Minus,
            "Weaker brush",
            Command::StrengthenBrush(-BRUSH_STRENGTH_STEP),
        ),
        plain(
            Key::Equals,
            "Stronger brush",
            Command::StrengthenBrush(BRUSH_STRENGTH_STEP),
        ),
        plain(Key::Home, "Frame the world", Command::FrameWorld),
        plain(Key::F1, "Keys and mouse", Command::ShowHelp),
    ]);
    for command in selection_menu::commands().into_iter().flatten() {
        if let Some(keys) = command.keys {
            shortcuts.push(Shortcut {
                keys,
                label: command.label,
                command: Command::Request(command.request),
            });
        }
    }
    shortcuts
}

fn all_keys(tools: &[ToolInfo]) -> impl Iterator<Item = Shortcut> {
    window_keys().into_iter().chain(canvas_keys(tools))
}

/// Consumes this frame's shortcut key presses, and returns their commands.
pub fn read(window: &egui::Context, tools: &[ToolInfo]) -> Vec<Command> {
    let is_typing = window.text_edit_focused();
    let mut commands = Vec::new();
    for shortcut in all_keys(tools) {
        if is_typing && shortcut.is_for_typing() {
            continue;
        }
        let KeyboardShortcut {
            modifiers,
            logical_key,
        } = shortcut.keys;
        let presses = window.input_mut(|input| input.count_and_consume_key(modifiers, logical_key));
        commands.extend(std::iter::repeat_n(shortcut.command, presses));
    }
    if !is_typing {
        commands.extend(clipboard_commands(window));
    }
    // A shortcut such as Ctrl+S ends the typing in a text field.
    if is_typing && !commands.is_empty() {
        window.memory_mut(egui::Memory::stop_text_input);
    }
    commands
}

/// Returns the commands of the few keys that work while the tabs and the selection are out of
/// sight.
pub fn read_in_photo_mode(window: &egui::Context) -> Vec<Command> {
    let mut commands = read(window, &[]);
    commands.retain(|command| {
        matches!(
            command,
            Command::Undo
                | Command::Redo
                | Command::Save
                | Command::Quit
                | Command::Request(Request::TogglePhotoMode)
        )
    });
    commands
}

/// The system turns the keys for cut, copy and paste into events of their own.
fn clipboard_commands(window: &egui::Context) -> Vec<Command> {
    let action_of = |event: &Event| match event {
        Event::Cut => Some(SelectionAction::Cut),
        Event::Copy => Some(SelectionAction::Copy),
        Event::Paste(text) => Some(SelectionAction::Paste {
            text: Some(text.clone()),
            at_m: None,
        }),
        _ => None,
    };
    let actions = window.input(|input| Vec::from_iter(input.events.iter().filter_map(action_of)));
    actions
        .into_iter()
        .map(|action| Command::Request(Request::Selection(action)))
        .collect()
}

/// Returns a command's shortcut as text for its menu item, or an empty string if it has none.
pub fn hint(window: &egui::Context, command: &Command) -> String {
    match all_keys(&[]).find(|shortcut| shortcut.command == *command) {
        Some(shortcut) => shortcut.keys_text(window),
        None => String::new(),
    }
}
