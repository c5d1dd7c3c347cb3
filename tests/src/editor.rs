//! Drives the editor with no window, by its labels and with a simulated mouse.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::Vec2;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use worldloom::editor::Editor;
use worldloom::editor::command::Command;
use worldloom_authoring::Project;
use worldloom_runtime::World;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Driver(pub Harness<'static, Editor>);

impl Driver {
    pub fn start(preset: &str) -> Self {
        Self::with(Project::preset(preset).unwrap(), None, None)
    }

    /// `home` is where it keeps its autosaves and locks.
    pub fn with(project: Project, folder: Option<PathBuf>, home: Option<PathBuf>) -> Self {
        let mut driver = Self(
            Harness::builder()
                .with_size([1280.0, 720.0])
                .build_eframe(|creation| Editor::new(creation, project, folder, home)),
        );
        driver.settle();
        driver
    }

    pub fn project(&self) -> &Project {
        self.0.state().project()
    }

    pub fn world(&self) -> &World {
        self.0.state().world().unwrap()
    }

    /// Runs frames until every worker has answered.
    pub fn settle(&mut self) {
        let (started, mut quiet_frames) = (Instant::now(), 0);
        while quiet_frames < 3 {
            self.0.step();
            quiet_frames += 1;
            if self.0.state().is_busy() {
                assert!(
                    started.elapsed() < PATIENCE,
                    "the editor never came to rest"
                );
                quiet_frames = 0;
                std::thread::sleep(Duration::from_millis(20));
            }
        }
    }

    /// How many of twenty frames ask for another, once any animation has had its time.
    pub fn repaints_at_rest(&mut self) -> usize {
        self.0.run_steps(20);
        let asks = |_: &usize| {
            self.0.step();
            self.0.ctx.has_requested_repaint()
        };
        (0..20).filter(asks).count()
    }

    pub fn apply(&mut self, command: Command) {
        self.0.state_mut().apply(command);
        self.settle();
    }

    /// Of several with that label, the last, which is on top.
    fn widget<'a>(&'a self, label: &'a str) -> egui_kittest::Node<'a> {
        self.0
            .query_all_by_label(label)
            .last()
            .unwrap_or_else(|| panic!("nothing is labelled {label}"))
    }

    pub fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed() < PATIENCE, "it never happened");
            std::thread::sleep(Duration::from_millis(20));
            self.0.step();
        }
        self.settle();
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.0.hover_at(at);
        self.button(at, true);
        self.button(at, false);
        self.settle();
    }

    pub fn click(&mut self, label: &str) {
        self.widget(label).scroll_to_me();
        self.0.run_steps(3);
        self.widget(label).click();
        self.settle();
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn fill(&mut self, role: Role, label: &str, text: &str) {
        self.type_into(role, label, text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Replaces what a field holds.
    pub fn type_into(&mut self, role: Role, label: &str, text: &str) {
        self.0
            .get_all_by_role_and_label(role, label)
            .last()
            .unwrap()
            .focus();
        self.0.run_steps(2);
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.to_owned()));
        self.0.step();
    }

    pub fn give_folder(&mut self, folder: &Path) {
        self.fill(Role::TextInput, "Folder", folder.to_str().unwrap());
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool) {
        self.0.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.0.step();
    }

    /// Presses on the map and moves through some places of the world. Returns where the pointer is left.
    pub fn hold_through(&mut self, places_m: &[Vec2]) -> Pos2 {
        let points: Vec<Pos2> = places_m
            .iter()
            .map(|&at_m| self.0.state().map_position(at_m).unwrap())
            .collect();
        self.0.hover_at(points[0]);
        self.button(points[0], true);
        points.iter().for_each(|&point| self.0.hover_at(point));
        self.0.step();
        points[points.len() - 1]
    }

    pub fn drag_through(&mut self, places_m: &[Vec2]) {
        let end = self.hold_through(places_m);
        self.button(end, false);
        self.settle();
    }
}
