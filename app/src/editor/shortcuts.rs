//! The one table of keys, which drives the keyboard, the menus' hints and the help sheet.

use super::command::{Command, Decision, Question, Tab, Tool};
use egui::{Key, KeyboardShortcut, Modifiers};
use worldloom_authoring::edit::SculptMode;

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const PLAIN: Modifiers = Modifiers::NONE;

/// A shortcut with Shift comes before the same one without, which would match it too.
pub static TABLE: [(Modifiers, Key, &str, Command); 29] = [
    (CTRL, Key::N, "New", Command::Ask(Question::New)),
    (CTRL, Key::O, "Open", Command::Ask(Question::Open)),
    (
        CTRL_SHIFT,
        Key::S,
        "Save as",
        Command::Ask(Question::SaveAs),
    ),
    (CTRL, Key::S, "Save", Command::Save),
    (CTRL, Key::E, "Export", Command::Ask(Question::Export)),
    (CTRL, Key::Y, "Redo", Command::Redo),
    (CTRL_SHIFT, Key::Z, "Redo", Command::Redo),
    (CTRL, Key::Z, "Undo", Command::Undo),
    (PLAIN, Key::Num1, "Terrain", Command::ShowTab(Tab::Terrain)),
    (
        PLAIN,
        Key::Num2,
        "Communities",
        Command::ShowTab(Tab::Communities),
    ),
    (
        PLAIN,
        Key::Num3,
        "Resources",
        Command::ShowTab(Tab::Resources),
    ),
    (PLAIN, Key::Num4, "3D", Command::ShowTab(Tab::Preview)),
    (
        PLAIN,
        Key::Num5,
        "Generators",
        Command::ShowTab(Tab::Generators),
    ),
    (PLAIN, Key::Num6, "Props", Command::ShowTab(Tab::Props)),
    (PLAIN, Key::H, "Hand", Command::PickTool(Tool::Hand)),
    (PLAIN, Key::B, "Brush", Command::PickTool(Tool::Paint)),
    (
        PLAIN,
        Key::R,
        "Raise",
        Command::PickTool(Tool::Sculpt(SculptMode::Raise)),
    ),
    (PLAIN, Key::L, "Line", Command::PickTool(Tool::Line)),
    (PLAIN, Key::G, "Fill", Command::PickTool(Tool::Fill)),
    (
        PLAIN,
        Key::I,
        "Pick a community",
        Command::PickTool(Tool::Pick),
    ),
    (
        PLAIN,
        Key::V,
        "Select and move",
        Command::PickTool(Tool::Arrange),
    ),
    (
        PLAIN,
        Key::Delete,
        "Delete the selection",
        Command::Decide(Decision::Delete),
    ),
    (
        PLAIN,
        Key::OpenBracket,
        "Smaller brush",
        Command::ScaleBrush(0.8),
    ),
    (
        PLAIN,
        Key::CloseBracket,
        "Larger brush",
        Command::ScaleBrush(1.25),
    ),
    (
        PLAIN,
        Key::Minus,
        "Weaker brush",
        Command::StrengthenBrush(-10.0),
    ),
    (
        PLAIN,
        Key::Equals,
        "Stronger brush",
        Command::StrengthenBrush(10.0),
    ),
    (
        PLAIN,
        Key::F,
        "Frame the selection",
        Command::FrameSelection,
    ),
    (PLAIN, Key::Home, "Frame the world", Command::FrameWorld),
    (
        PLAIN,
        Key::F1,
        "Keys and mouse",
        Command::Ask(Question::Shortcuts),
    ),
];

pub const MOUSE: [(&str, &str); 9] = [
    ("Wheel or pinch", "Zoom at the pointer"),
    ("Middle drag", "Pan the map; orbit in 3D"),
    ("Space + drag", "Pan"),
    ("Alt + drag", "Orbit in 3D"),
    ("Shift + middle drag", "Pan in 3D"),
    ("Right button + WASD, Q, E", "Fly in 3D"),
    ("Ctrl + stroke", "Do the opposite, or erase"),
    ("Shift + stroke", "Smooth"),
    ("Esc", "Abandon the stroke"),
];

pub fn read(context: &egui::Context) -> Vec<Command> {
    let mut commands = Vec::new();
    let is_typing = context.text_edit_focused();
    for (modifiers, key, _, command) in &TABLE {
        let belongs_to_the_field =
            is_typing && (*modifiers == PLAIN || matches!(command, Command::Undo | Command::Redo));
        let presses = if belongs_to_the_field {
            0
        } else {
            context.input_mut(|input| input.count_and_consume_key(*modifiers, *key))
        };
        commands.extend(std::iter::repeat_n(command.clone(), presses));
    }
    if is_typing && !commands.is_empty() {
        context.memory_mut(egui::Memory::stop_text_input);
    }
    commands
}

pub fn spelled(context: &egui::Context, modifiers: Modifiers, key: Key) -> String {
    if modifiers == PLAIN {
        key.symbol_or_name().to_owned()
    } else {
        context.format_shortcut(&KeyboardShortcut::new(modifiers, key))
    }
}

pub fn hint(context: &egui::Context, command: &Command) -> String {
    TABLE
        .iter()
        .find(|entry| entry.3 == *command)
        .map_or(String::new(), |entry| spelled(context, entry.0, entry.1))
}
