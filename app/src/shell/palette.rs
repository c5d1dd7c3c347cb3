//! The dialog that Ctrl+P opens, which finds any command, tool, place or thing in the library by
//! name.

use super::{Command, Editor, Tab, menu_bar, shortcuts};
use crate::features::outliner::{self, Subject};
use crate::features::{Request, library, selection_menu};
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::{list_row, matches_query, modal, note, search_field};
use egui::{Key, Modifiers, Ui};
use worldloom_authoring::map::MapLayer;

const MAX_ROWS: usize = 12;
/// The height that the field, the note and the dialog's frame need.
const OTHER_HEIGHT: f32 = 140.0;

struct Entry {
    label: String,
    /// What it is, or its keys.
    remark: String,
    /// More words that find it.
    keywords: String,
    command: Command,
}

impl Entry {
    fn new(label: impl Into<String>, remark: impl Into<String>, command: Command) -> Self {
        Self {
            label: label.into(),
            remark: remark.into(),
            keywords: String::new(),
            command,
        }
    }

    /// Lower is better: the whole name, its start, any part of it, and then the other words.
    fn rank(&self, query: &str) -> Option<u8> {
        let (label, wanted) = (self.label.to_lowercase(), query.trim().to_lowercase());
        let tests = [
            label == wanted,
            label.starts_with(&wanted),
            matches_query(query, &[&label]),
            matches_query(query, &[&label, &self.remark, &self.keywords]),
        ];
        tests
            .iter()
            .position(|&passes| passes)
            .map(|rank| rank as u8)
    }
}

pub struct Palette {
    query: String,
    entries: Vec<Entry>,
    /// The indices of the entries that match, the best first.
    matches: Vec<usize>,
    /// The position among those of the one that Enter runs.
    highlighted: usize,
}

/// What the designer has done with the dialog in a frame.
pub enum Outcome {
    StaysOpen,
    Closed(Option<Command>),
}

impl Palette {
    pub fn open(editor: &mut Editor) -> Self {
        let mut entries = commands(editor);
        entries.extend(tools(editor));
        entries.extend(places(editor));
        for entry in library::entries(&editor.document) {
            let place = Command::Request(Request::Place(entry.thing));
            entries.push(Entry {
                keywords: entry.description,
                ..Entry::new(format!("Place {}", entry.label), "library", place)
            });
        }
        Self {
            query: String::new(),
            matches: (0..entries.len()).collect(),
            entries,
            highlighted: 0,
        }
    }

    pub fn show(&mut self, window: &egui::Context) -> Outcome {
        let mut chosen = None;
        let is_dismissed = modal::show(window, "palette", modal::NARROW, |ui| {
            chosen = self.contents(ui)
        });
        match chosen {
            Some(index) => Outcome::Closed(Some(self.entries[index].command.clone())),
            None if is_dismissed => Outcome::Closed(None),
            None => Outcome::StaysOpen,
        }
    }

    /// Returns the index of the entry to run.
    fn contents(&mut self, ui: &mut Ui) -> Option<usize> {
        let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (is_down, is_up, is_entered) = (
            is_pressed(Key::ArrowDown),
            is_pressed(Key::ArrowUp),
            is_pressed(Key::Enter),
        );
        let field = search_field(
            ui,
            "Find a command or a place",
            &mut self.query,
            f32::INFINITY,
        );
        field.request_focus();
        if field.changed() {
            self.search();
        }
        let last = self.matches.len().saturating_sub(1);
        self.highlighted = (self.highlighted + usize::from(is_down))
            .saturating_sub(is_up.into())
            .min(last);

        ui.spacing_mut().item_spacing.y = 0.0;
        let fitting = (ui.ctx().content_rect().height() - OTHER_HEIGHT) / ROW_HEIGHT;
        let row_count = (fitting as usize).clamp(1, MAX_ROWS);
        let first = (self.highlighted + 1).saturating_sub(row_count);
        let mut chosen = self
            .matches
            .get(self.highlighted)
            .copied()
            .filter(|_| is_entered);
        // The dialog keeps its height, so that the field stays where it is.
        let bottom = ui.cursor().top() + row_count as f32 * ROW_HEIGHT;
        for (position, &index) in self.matches.iter().enumerate().skip(first).take(row_count) {
            let entry = &self.entries[index];
            if list_row(
                ui,
                position == self.highlighted,
                None,
                &entry.label,
                &entry.remark,
            )
            .clicked()
            {
                chosen = Some(index);
            }
        }
        ui.add_space((bottom - ui.cursor().top()).max(0.0) + theme::GAP);
        note(
            ui,
            format!(
                "{} found. The arrow keys choose, and Enter goes.",
                self.matches.len()
            ),
        );
        chosen
    }

    fn search(&mut self) {
        let ranked = self.entries.iter().enumerate();
        let mut ranked = Vec::from_iter(
            ranked.filter_map(|(index, entry)| Some((entry.rank(&self.query)?, index))),
        );
        ranked.sort_unstable();
        self.matches = ranked.into_iter().map(|(_, index)| index).collect();
        self.highlighted = 0;
    }
}

fn commands(editor: &Editor) -> Vec<Entry> {
    let mut listed: Vec<(String, Command)> = Vec::new();
    for shortcut in shortcuts::window_keys()
        .into_iter()
        .chain(shortcuts::canvas_keys(&[]))
    {
        listed.push((shortcut.label.into(), shortcut.command));
    }
    for (label, dialog) in menu_bar::TRANSFERS {
        listed.push((label.into(), Command::ask(dialog)));
    }
    for command in selection_menu::commands().into_iter().flatten() {
        listed.push((command.label.into(), Command::Request(command.request)));
    }
    for layer in MapLayer::IN_EDITOR {
        listed.push((
            format!("Switch the layer: {}", layer.name()),
            Command::ToggleLayer(layer),
        ));
    }
    listed.push(("Switch the layer: Contours".into(), Command::ToggleContours));
    listed.push((
        "Show or hide the inspector".into(),
        Command::ToggleInspector,
    ));
    listed.push(("Show or hide the problems".into(), Command::ToggleProblems));
    for folder in &editor.files.recent {
        listed.push((
            format!("Open {}", folder.display()),
            Command::Open(folder.clone()),
        ));
    }

    let mut entries: Vec<Entry> = Vec::new();
    for (label, command) in listed {
        if command != Command::ShowPalette && entries.iter().all(|entry| entry.command != command) {
            let mut entry = Entry::new(label, shortcuts::hint(&editor.window, &command), command);
            if let Command::ShowTab(tab) = entry.command {
                entry.remark = "tab".into();
                entry.keywords = tab.purpose().into();
            }
            entries.push(entry);
        }
    }
    entries
}

/// Lists each tool once, on the open tab if that has it.
fn tools(editor: &mut Editor) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    let tabs = [editor.workspace.tab].into_iter().chain(Tab::ALL);
    for tab in tabs.filter(|tab| tab.shows_world()) {
        for tool in editor.workspace.features.infos(tab) {
            if entries.iter().all(|entry| entry.label != tool.tooltip) {
                let entry = Entry::new(
                    tool.tooltip,
                    format!("{} tool", tab.name()),
                    Command::ShowTool(tab, tool.name),
                );
                entries.push(Entry {
                    keywords: tool.name.into(),
                    ..entry
                });
            }
        }
    }
    entries
}

fn places(editor: &Editor) -> Vec<Entry> {
    let entry_of = |row: outliner::Row| {
        let request = match row.subject {
            Subject::Object(object) => Request::GoTo(object),
            _ => Request::GoToView(row.view?),
        };
        Some(Entry {
            keywords: row.tags,
            ..Entry::new(row.name, row.remark, Command::Request(request))
        })
    };
    outliner::rows(&editor.document)
        .into_iter()
        .filter_map(entry_of)
        .collect()
}
