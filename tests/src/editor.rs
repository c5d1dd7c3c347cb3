//! Drives the editor with no window: by its widgets' labels, with a simulated mouse and keyboard.
//!
//! Unless it says otherwise, each action returns once the editor's workers have caught up with it.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Role};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use glam::Vec2;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};
use worldloom::document::study::Study;
use worldloom::features::FileDialog;
use worldloom::shell::{Command, Editor};
use worldloom_authoring::Project;
use worldloom_authoring::edit::Edit;
use worldloom_runtime::World;

const WINDOW_SIZE: [f32; 2] = [1280.0, 720.0];
/// Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_secs(120);
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// One worker's answer may start another, so one idle frame does not mean that all is done.
const IDLE_FRAMES: usize = 3;
/// Enough for any of egui's animations to end.
const ANIMATION_FRAMES: usize = 20;

/// An editor under test.
pub struct Driver {
    pub harness: Harness<'static, Editor>,
}

// Starting, and running frames.
impl Driver {
    /// Opens a preset, as a project that has never been saved.
    pub fn start(preset: &str) -> Self {
        Self::with(Project::preset(preset).unwrap(), None, None)
    }

    /// `folder` is the project's own, and `home` is where the editor keeps autosaves and locks.
    pub fn with(project: Project, folder: Option<PathBuf>, home: Option<PathBuf>) -> Self {
        let harness = Harness::builder()
            .with_size(WINDOW_SIZE)
            .build_eframe(|creation| Editor::new(creation, project, folder, home));
        let mut driver = Self { harness };
        driver.settle();
        driver
    }

    /// Runs frames until every worker has answered.
    pub fn settle(&mut self) {
        let started = Instant::now();
        let mut idle_frames = 0;
        while idle_frames < IDLE_FRAMES {
            self.harness.step();
            if self.state().is_busy() {
                assert!(started.elapsed() < TIMEOUT, "the editor never came to rest");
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

    /// Runs one frame with all of these events, and does not wait for the workers.
    pub fn step_with(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.harness.step();
    }

    /// How many of twenty frames ask for another, once any animation has had its time.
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

    /// The last world that was generated without error.
    pub fn world(&self) -> &World {
        self.state().document.world().expect("there is no world")
    }

    /// What the turntable shows.
    pub fn study(&self) -> &Study {
        self.state().study().expect("the turntable is empty")
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.state().document.has_unsaved_work()
    }

    /// Whether any widget's label contains this text.
    pub fn shows(&self, text: &str) -> bool {
        let mut widgets = self.harness.query_all_by_label_contains(text);
        widgets.next().is_some()
    }

    /// Where a widget is on the screen.
    #[track_caller]
    pub fn rect_of(&self, label: &str) -> Rect {
        self.widget(label).rect()
    }

    /// Where a place of the world is on the screen.
    pub fn map_position(&self, at_m: Vec2) -> Pos2 {
        let position = self.state().canvases.map_position(at_m);
        position.expect("the map has not been shown")
    }

    /// Of several widgets with that label, the last, which is on top.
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

    /// Replaces what a field holds, and confirms that with Enter.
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

    /// Replaces what a field holds, leaves the focus in it, and does not wait for the workers.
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

    /// Clicks on a place of the world.
    pub fn click_on_map(&mut self, at_m: Vec2) {
        self.drag_through(&[at_m]);
    }

    /// Drags on the map, through some places of the world.
    pub fn drag_through(&mut self, places_m: &[Vec2]) {
        let end = self.hold_through(places_m);
        self.release_at(end);
    }

    /// Starts such a drag, and returns where the pointer is left, with its button still down. It
    /// does not wait for the workers.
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
        self.harness.event(press_event(at, Modifiers::NONE));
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

    /// `format` is the label of a format in the dialog, such as "glTF".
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

/// The left button going down.
pub fn press_event(pos: Pos2, modifiers: Modifiers) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: true,
        modifiers,
    }
}

/// The left button coming up.
pub fn release_event(pos: Pos2) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: false,
        modifiers: Modifiers::NONE,
    }
}

/// The project after each of a series of actions, to check that each is one step of undo.
pub struct UndoLog {
    /// The first is the project before any action.
    states: Vec<Project>,
}

impl UndoLog {
    pub fn new(editor: &Driver) -> Self {
        Self {
            states: vec![editor.project().clone()],
        }
    }

    /// Notes the result of one action, which must have changed the project.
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

    /// The same with Ctrl+Y, once all has been undone.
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
