//! Drives the editor in tests, with no window: finds widgets by their labels, and simulates the
//! mouse and keyboard.
//!
//! Unless it says otherwise, each action waits for the editor's background jobs to finish.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Role};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use glam::Vec2;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};
use worldloom::document::generator_preview::GeneratorPreview;
use worldloom::features::FileDialog;
use worldloom::shell::{Command, Editor};
use worldloom_authoring::Project;
use worldloom_authoring::edit::Edit;
use worldloom_runtime::World;

const WINDOW_SIZE: [f32; 2] = [1280.0, 720.0];
/// A longer wait counts as a hang.
const TIMEOUT: Duration = Duration::from_secs(120);
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How many idle frames in a row mean that all work is done. One job's result may start another
/// job.
const IDLE_FRAMES: usize = 3;
/// Enough frames for any of egui's animations to end.
const ANIMATION_FRAMES: usize = 20;

/// An editor under test.
pub struct Driver {
    pub harness: Harness<'static, Editor>,
    /// The modifier keys that are down.
    held: Modifiers,
}

// Starting, and running frames.
impl Driver {
    /// Opens a preset, as a project that has never been saved.
    pub fn start(preset: &str) -> Self {
        Self::with(Project::preset(preset).unwrap(), None, None)
    }

    /// Opens a project. `folder` is where it is saved, and `home` is where the editor keeps
    /// autosaves and locks.
    pub fn with(project: Project, folder: Option<PathBuf>, home: Option<PathBuf>) -> Self {
        let harness = Harness::builder()
            .with_size(WINDOW_SIZE)
            .build_eframe(|creation| Editor::new(creation, project, folder, home));
        let mut driver = Self {
            harness,
            held: Modifiers::NONE,
        };
        driver.settle();
        driver
    }

    /// Runs frames until every background job has finished.
    pub fn settle(&mut self) {
        let started = Instant::now();
        let mut idle_frames = 0;
        while idle_frames < IDLE_FRAMES {
            self.harness.step();
            if self.state().is_busy() {
                assert!(started.elapsed() < TIMEOUT, "the editor never became idle");
                idle_frames = 0;
                sleep(POLL_INTERVAL);
            } else {
                idle_frames += 1;
            }
        }
    }

    /// Runs frames until a condition holds.
    #[track_caller]
    pub fn wait_until(&mut self, condition: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !condition(self) {
            assert!(started.elapsed() < TIMEOUT, "the condition never held");
            sleep(POLL_INTERVAL);
            self.harness.step();
        }
        self.settle();
    }

    /// Runs one frame with all of these events, and does not wait for background jobs.
    pub fn step_with(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.harness.step();
    }

    /// Lets animations end, then counts how many of the next twenty frames request a repaint.
    pub fn repaints_at_rest(&mut self) -> usize {
        self.harness.run_steps(ANIMATION_FRAMES);

        let mut repaints = 0;
        for _ in 0..20 {
            self.harness.step();
            if self.harness.ctx.has_requested_repaint() {
                repaints += 1;
            }
        }
        repaints
    }
}

// Reading what the editor holds and shows.
impl Driver {
    pub fn state(&self) -> &Editor {
        self.harness.state()
    }

    pub fn state_mut(&mut self) -> &mut Editor {
        self.harness.state_mut()
    }

    pub fn project(&self) -> &Project {
        self.state().document.project()
    }

    /// Returns the last world that was generated without error.
    pub fn world(&self) -> &World {
        self.state().document.world().expect("there is no world")
    }

    /// Returns the meshes and properties of the generator on the turntable, the single-model
    /// viewer.
    pub fn preview(&self) -> &GeneratorPreview {
        self.state().preview().expect("the turntable is empty")
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.state().document.has_unsaved_work()
    }

    /// Returns whether any widget's label contains this text.
    pub fn shows(&self, text: &str) -> bool {
        let mut widgets = self.harness.query_all_by_label_contains(text);
        widgets.next().is_some()
    }

    /// Returns a widget's rectangle on the screen.
    #[track_caller]
    pub fn rect_of(&self, label: &str) -> Rect {
        self.widget(label).rect()
    }

    /// Converts a position in the world to its position on the screen, in the map view.
    pub fn map_position(&self, at_m: Vec2) -> Pos2 {
        let position = self.state().canvases.map_position(at_m);
        position.expect("the map has not been shown")
    }

    /// Finds a widget by its label. If several match, returns the last, which is on top.
    #[track_caller]
    fn widget<'a>(&'a self, label: &'a str) -> Node<'a> {
        match self.harness.query_all_by_label(label).last() {
            Some(widget) => widget,
            None => panic!("nothing is labelled {label}"),
        }
    }
}

// Commands and edits, given directly.
impl Driver {
    pub fn run(&mut self, command: Command) {
        self.state_mut().run(command);
        self.settle();
    }

    /// Applies an edit, which must be accepted, as one step to undo.
    #[track_caller]
    pub fn edit(&mut self, edit: impl Into<Edit>) {
        let document = &mut self.state_mut().document;
        let applied = document.edit_as_step(&edit.into());
        assert!(applied.is_some(), "{:?}", document.messages.failure);
        self.settle();
    }
}

// The keyboard.
impl Driver {
    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn undo(&mut self, steps: usize) {
        for _ in 0..steps {
            self.press(Modifiers::COMMAND, Key::Z);
        }
    }

    /// Replaces a field's text, and confirms it with Enter.
    pub fn fill(&mut self, role: Role, label: &str, text: &str) {
        self.type_into(role, label, text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub fn fill_number(&mut self, label: &str, number: &str) {
        self.fill(Role::SpinButton, label, number);
    }

    pub fn fill_text(&mut self, label: &str, text: &str) {
        self.fill(Role::TextInput, label, text);
    }

    /// Replaces a field's text and leaves the focus there. Does not wait for background jobs.
    pub fn type_into(&mut self, role: Role, label: &str, text: &str) {
        let fields = self.harness.get_all_by_role_and_label(role, label);
        fields.last().unwrap().focus();
        self.harness.run_steps(2);

        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.harness.step();
    }
}

// The mouse.
impl Driver {
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.widget(label).scroll_to_me();
        self.harness.run_steps(3);
        self.widget(label).click();
        self.settle();
    }

    /// Clicks several widgets, in order.
    #[track_caller]
    pub fn click_each(&mut self, labels: &[&str]) {
        for label in labels {
            self.click(label);
        }
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.press_at(at);
        self.release_at(at);
    }

    /// Clicks on the map, at a position in the world.
    pub fn click_on_map(&mut self, at_m: Vec2) {
        self.drag_through(&[at_m]);
    }

    /// Runs `act` with some modifier keys held.
    pub fn holding(&mut self, modifiers: Modifiers, act: impl FnOnce(&mut Self)) {
        self.held = modifiers;
        self.step_with([Event::ModifiersChanged(modifiers)]);
        act(self);
        self.held = Modifiers::NONE;
        self.step_with([Event::ModifiersChanged(Modifiers::NONE)]);
    }

    pub fn right_click_at(&mut self, pos: Pos2) {
        self.step_with([Event::PointerMoved(pos)]);
        self.step_with([true, false].map(|pressed| Event::PointerButton {
            pos,
            button: PointerButton::Secondary,
            pressed,
            modifiers: Modifiers::NONE,
        }));
        self.settle();
    }

    /// Drags between two points of the screen, by way of a third.
    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.press_at(from);
        for point in [from.lerp(to, 0.5), to] {
            self.step_with([Event::PointerMoved(point)]);
        }
        self.release_at(to);
    }

    /// Drags a labelled handle to a position in the world, on the map.
    pub fn drag_handle(&mut self, label: &str, to_m: Vec2) {
        self.drag(self.rect_of(label).center(), self.map_position(to_m));
    }

    /// Finds something in the Objects tab's library, and picks it to be placed.
    pub fn choose_from_library(&mut self, name: &str) {
        self.click("Objects tab");
        self.fill_text("Search the library", name);
        self.click(&format!("Place {name}"));
    }

    /// Drags on the map, through a list of positions in the world.
    pub fn drag_through(&mut self, places_m: &[Vec2]) {
        let end = self.hold_through(places_m);
        self.release_at(end);
    }

    /// Drags on the map without releasing the button, and returns the pointer's last position. Does
    /// not wait for background jobs.
    pub fn hold_through(&mut self, places_m: &[Vec2]) -> Pos2 {
        let points: Vec<Pos2> = places_m
            .iter()
            .map(|&at_m| self.map_position(at_m))
            .collect();

        self.press_at(points[0]);
        for &point in &points {
            self.harness.hover_at(point);
        }
        self.harness.step();
        points[points.len() - 1]
    }

    pub fn release_at(&mut self, at: Pos2) {
        self.harness.event(release_event(at));
        self.harness.step();
        self.settle();
    }

    fn press_at(&mut self, at: Pos2) {
        self.harness.hover_at(at);
        self.harness.event(press_event(at, self.held));
        self.harness.step();
    }
}

// The file dialogs.
impl Driver {
    /// Answers the open dialog, which asks for a folder.
    pub fn give_folder(&mut self, folder: &Path) {
        self.fill_text("Folder", folder.to_str().unwrap());
    }

    /// Answers the open dialog, which asks for a file.
    pub fn give_file(&mut self, file: &Path) {
        self.fill_text("File", file.to_str().unwrap());
    }

    /// Answers the open dialog, which takes either a file or a folder.
    pub fn give_file_or_folder(&mut self, path: &Path) {
        self.fill_text("File or folder", path.to_str().unwrap());
    }

    /// Presses Ctrl+S. If the project has no folder yet, that opens a dialog.
    pub fn save(&mut self) {
        self.press(Modifiers::COMMAND, Key::S);
    }

    pub fn save_as(&mut self, folder: &Path) {
        self.prepare_save_as(folder);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Fills in the Save As dialog, so that Enter starts the save.
    pub fn prepare_save_as(&mut self, folder: &Path) {
        self.run(Command::ask(FileDialog::SaveAs));
        self.type_into(Role::TextInput, "Folder", folder.to_str().unwrap());
    }

    /// Exports through the dialog. `format` is a format's label there, such as "glTF".
    pub fn export(&mut self, format: &str, folder: &Path) {
        self.prepare_export(format, folder);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Fills in the Export dialog, so that Enter starts the export.
    pub fn prepare_export(&mut self, format: &str, folder: &Path) {
        self.click_each(&["Export…", format]);
        self.type_into(Role::TextInput, "Folder", folder.to_str().unwrap());
    }

    /// Chooses a preset in the New dialog.
    pub fn start_from(&mut self, preset: &str) {
        self.press(Modifiers::COMMAND, Key::N);
        self.click(&format!("Start from {preset}"));
    }
}

/// Returns a press of the left mouse button.
pub fn press_event(pos: Pos2, modifiers: Modifiers) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: true,
        modifiers,
    }
}

/// Returns a release of the left mouse button.
pub fn release_event(pos: Pos2) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: false,
        modifiers: Modifiers::NONE,
    }
}

/// Snapshots of the project after each of a series of actions, for checking that each action is one
/// undo step.
pub struct UndoLog {
    /// The first snapshot is the project before any action.
    states: Vec<Project>,
}

impl UndoLog {
    pub fn new(editor: &Driver) -> Self {
        Self {
            states: vec![editor.project().clone()],
        }
    }

    /// Records the result of one action, which must have changed the project.
    #[track_caller]
    pub fn record(&mut self, editor: &Driver) {
        let number = self.states.len();
        let has_changed = self.states.last() != Some(editor.project());
        assert!(has_changed, "action {number} changed nothing");
        self.states.push(editor.project().clone());
    }

    /// Presses Ctrl+Z once for each action, and checks the project each time.
    #[track_caller]
    pub fn assert_undoes_each(&self, editor: &mut Driver) {
        for (index, expected) in self.states.iter().enumerate().rev().skip(1) {
            editor
                .harness
                .key_press_modifiers(Modifiers::COMMAND, Key::Z);
            editor.harness.step();
            assert!(editor.project() == expected, "undoing action {}", index + 1);
        }
    }

    /// Presses Ctrl+Y once for each action, and checks the project each time. Every action must
    /// have been undone first.
    #[track_caller]
    pub fn assert_redoes_each(&self, editor: &mut Driver) {
        for (index, expected) in self.states.iter().enumerate().skip(1) {
            editor
                .harness
                .key_press_modifiers(Modifiers::COMMAND, Key::Y);
            editor.harness.step();
            assert!(editor.project() == expected, "redoing action {index}");
        }
    }
}
