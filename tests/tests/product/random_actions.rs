//! Fuzzes the editor with thousands of seeded actions, in any order and with any values: edits,
//! commands, and pointer input with every tool.
//!
//! The test waits for background jobs only at its periodic checks, so most actions meet a world
//! that is out of date, and many arrive in the middle of a drag. `WORLDLOOM_MUTATIONS` sets the
//! seed.

mod dice;
mod edits;

use crate::Shell;
use dice::Dice;
use edits::{ImportFiles, random_edit};
use egui::{Event, Key, Modifiers, Pos2, Rect, pos2};
use worldloom::features::Request;
use worldloom::features::{SelectionAction, Thing};
use worldloom::shell::{Command, Tab};
use worldloom_authoring::Project;
use worldloom_authoring::map::MapLayer;
use worldloom_authoring::project::Object;
use worldloom_authoring::store::Replace;
use worldloom_runtime::weave::Level;
use worldloom_tests::editor::{Driver, press_event, release_event};

const ACTION_COUNT: usize = 3000;
const ACTIONS_PER_FRAME: usize = 10;
const ACTIONS_PER_CHECK: usize = 200;

/// The pointer stays in this rectangle, clear of the panels whose buttons open dialogs.
const CANVAS: Rect = Rect::from_min_max(pos2(70.0, 100.0), pos2(900.0, 670.0));
/// The buttons that choose what the canvas shows. One is clicked after each check.
const PANE_BUTTONS: [&str; 4] = ["Map", "Split", "Map", "3D"];
const TABS_WITH_TOOLS: [Tab; 7] = [
    Tab::Terrain,
    Tab::Communities,
    Tab::Towns,
    Tab::Objects,
    Tab::Gameplay,
    Tab::Resources,
    Tab::Preview,
];

const SELECTION_ACTIONS: [SelectionAction; 11] = [
    SelectionAction::Cut,
    SelectionAction::Copy,
    SelectionAction::PASTE,
    SelectionAction::Duplicate,
    SelectionAction::Delete,
    SelectionAction::Hide,
    SelectionAction::ShowAll,
    SelectionAction::Lock,
    SelectionAction::SavePrefab,
    SelectionAction::CopyIds,
    SelectionAction::Forget,
];

#[derive(Clone, Copy)]
struct TabTool {
    tab: Tab,
    name: &'static str,
}

/// A simulated user who acts at random.
struct RandomUser {
    editor: Driver,
    dice: Dice,
    files: ImportFiles,
    /// Every tool. Clicks and drags cycle through them, so that none is left out.
    tools: Vec<TabTool>,
    pointer: Pos2,
    is_button_down: bool,
    gesture_count: usize,
    accepted_edit_count: usize,
}

impl RandomUser {
    fn new(project: Project, seed: u64) -> Self {
        let mut editor = Driver::with(project, None, None);
        let mut tools = Vec::new();
        for tab in TABS_WITH_TOOLS {
            editor.state_mut().run(Command::ShowTab(tab));
            for tool in editor.state_mut().tools() {
                tools.push(TabTool {
                    tab,
                    name: tool.name,
                });
            }
        }
        Self {
            editor,
            dice: Dice::new(seed),
            files: ImportFiles::write(),
            tools,
            pointer: CANVAS.center(),
            is_button_down: false,
            gesture_count: 0,
            accepted_edit_count: 0,
        }
    }

    fn act(&mut self) {
        match self.dice.below(100) {
            0..8 => self.use_next_tool(),
            8..14 => self.send_stray_input(),
            14..18 => self.pick_any_tool(),
            18..32 => self.run_command(),
            _ => self.edit(),
        }
    }

    fn edit(&mut self) {
        let edit = random_edit(&self.dice, &self.editor.state().document, &self.files);
        if self.editor.state_mut().document.edit(&edit).is_some() {
            self.accepted_edit_count += 1;
        }
    }

    fn run_command(&mut self) {
        let dice = &self.dice;
        let generator = dice.text(&["LampWall", "Well", "Nothing"]);
        let listed = self.editor.state().document.objects().listed();
        let object = dice
            .item(&listed)
            .map_or(Object::Line(7), |entry| entry.object.clone());
        let command = dice.pick(&[
            Command::Undo,
            Command::Undo,
            Command::Redo,
            Command::Redo,
            Command::ShowTab(dice.pick(&Tab::ALL)),
            Command::ShowTab(dice.pick(&Tab::ALL)),
            Command::PickToolByKey(dice.pick(&[Key::B, Key::G, Key::I, Key::R, Key::V])),
            Command::ScaleBrush(dice.between(0.5, 1.6)),
            Command::StrengthenBrush(dice.between(-30.0, 30.0)),
            Command::AddBookmark,
            Command::ToggleLayer(dice.pick(&MapLayer::IN_EDITOR)),
            Command::Request(Request::Selection(dice.pick(&SELECTION_ACTIONS))),
            Command::Request(Request::Selection(dice.pick(&SELECTION_ACTIONS))),
            Command::Request(Request::Selection(dice.pick(&SELECTION_ACTIONS))),
            Command::Request(Request::Selection(dice.pick(&SELECTION_ACTIONS))),
            Command::Request(Request::GoTo(object.clone())),
            Command::Request(Request::GoTo(object.clone())),
            Command::Request(Request::Open(object)),
            Command::Request(Request::Place(dice.pick(&[
                Thing::Building("Inn".into()),
                Thing::Site("camp".into()),
                Thing::Prefab("Prefab 1".into()),
            ]))),
            Command::FrameWorld,
            Command::Request(Request::FrameSelection),
            Command::Request(Request::Place(Thing::Prop(generator.clone()))),
            Command::Request(Request::ShowGenerator {
                name: generator,
                level: Level::Detail(dice.below(4) as u8),
            }),
        ]);
        self.editor.state_mut().run(command);
    }

    /// Picks a random tool, even one from another tab, and even during a drag.
    fn pick_any_tool(&mut self) {
        let tool = self.dice.pick(&self.tools);
        self.editor
            .state_mut()
            .run(Command::Request(Request::PickTool(tool.name)));
    }

    /// Clicks or drags with the next tool. One time in four, the button is left down.
    fn use_next_tool(&mut self) {
        let tool = self.tools[self.gesture_count % self.tools.len()];
        self.gesture_count += 1;
        self.release_button();
        let editor = self.editor.state_mut();
        editor.run(Command::ShowTab(tool.tab));
        editor.run(Command::Request(Request::PickTool(tool.name)));

        let plain = Modifiers::NONE;
        let modifiers =
            self.dice
                .pick(&[plain, plain, plain, Modifiers::SHIFT, Modifiers::COMMAND]);
        self.move_pointer();
        self.queue(press_event(self.pointer, modifiers));
        self.is_button_down = true;
        self.editor.harness.step();

        for _ in 0..self.dice.below(3) {
            self.move_pointer();
        }
        if self.dice.below(4) > 0 {
            self.release_button();
        }
        self.editor.harness.step();
    }

    /// Sends input that continues or ends a drag or a drawn line.
    fn send_stray_input(&mut self) {
        match self.dice.below(5) {
            0 => self.tap(Key::Escape),
            1 => self.tap(Key::Enter),
            2 => self.release_button(),
            _ => self.move_pointer(),
        }
    }

    fn move_pointer(&mut self) {
        let target_m = self
            .dice
            .target_m(self.editor.project(), self.editor.world());
        self.pointer = CANVAS.clamp(self.editor.map_position(target_m));
        self.queue(Event::PointerMoved(self.pointer));
    }

    fn release_button(&mut self) {
        if self.is_button_down {
            self.is_button_down = false;
            self.queue(release_event(self.pointer));
        }
    }

    fn tap(&mut self, key: Key) {
        for pressed in [true, false] {
            self.queue(Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            });
        }
    }

    /// Queues an event for the next frame.
    fn queue(&mut self, event: Event) {
        self.editor.harness.input_mut().events.push(event);
    }

    /// Ends any drag, and waits for the background jobs.
    fn finish_and_wait(&mut self) {
        self.release_button();
        self.editor.harness.step();
        self.editor.state_mut().document.end_gesture();
        self.editor.settle();
    }

    fn switch_panes(&mut self) {
        self.editor.state_mut().run(Command::ShowTab(Tab::Terrain));
        self.editor.harness.step();
        self.editor.click(self.dice.pick(&PANE_BUTTONS));
    }
}

/// Returns the default preset, made small and sparse enough to generate many times.
fn small_project() -> Project {
    let mut project = Project::preset("island").unwrap();
    project.terrain.samples = 129.0;
    project.breeding.kit = "cuboids".into();
    for community in &mut project.communities {
        community.growth.influence = 12.0;
        community.growth.settlement = 3.0;
    }
    project
}

fn assert_saves_and_reopens(project: &Project, shell: &Shell, action: usize) {
    project.write(&shell.path("p"), Replace::Anything).unwrap();
    let opened = Project::open(shell.path("p")).unwrap();

    // The parts that can be printed come first, to show what differs.
    assert_eq!(
        opened.overrides.pieces, project.overrides.pieces,
        "by action {action}"
    );
    assert_eq!(opened.gameplay, project.gameplay, "by action {action}");
    assert_eq!(opened.prefabs, project.prefabs, "by action {action}");
    assert_eq!(opened.lines, project.lines, "by action {action}");
    assert_eq!(
        opened.communities, project.communities,
        "by action {action}"
    );
    assert_eq!(opened.springs, project.springs, "by action {action}");
    assert!(opened.overrides == project.overrides, "by action {action}");
    assert!(opened == *project, "by action {action}");
}

/// The editor's pipeline reuses parts of every world that it has made.
fn assert_shows_what_a_new_pipeline_makes(editor: &Driver, action: usize) {
    if let Ok(fresh) = worldloom_authoring::generate::world(editor.project()) {
        let shown = editor.state().document.world().unwrap();
        assert!(shown.parts == fresh.parts, "by action {action}");
    }
}

#[test]
fn three_thousand_random_actions_never_panic_stay_saveable_and_undo_to_the_start() {
    let shell = Shell::new();
    let start = small_project();
    let seed = std::env::var("WORLDLOOM_MUTATIONS").map_or(0, |text| text.parse().unwrap());
    let mut user = RandomUser::new(start.clone(), seed);

    for action in 1..=ACTION_COUNT {
        user.act();
        if action % ACTIONS_PER_FRAME == 0 {
            user.editor.harness.step();
        }
        if action % ACTIONS_PER_CHECK == 0 {
            user.finish_and_wait();
            // The editor catches a panic in a background job, and shows it with this text.
            assert!(!user.editor.shows("internal error"), "by action {action}");
            // A dialog would block pointer input to the tools.
            assert!(
                !user.editor.state().files.has_dialog(),
                "by action {action}"
            );
            assert_saves_and_reopens(user.editor.project(), &shell, action);
            assert_shows_what_a_new_pipeline_makes(&user.editor, action);
            user.switch_panes();
        }
    }
    assert!(user.gesture_count >= 3 * user.tools.len());
    assert!(user.accepted_edit_count > ACTION_COUNT / 10);
    assert!(*user.editor.project() != start);

    let mut editor = user.editor;
    while editor.state().document.undo_name().is_some() {
        editor.state_mut().run(Command::Undo);
    }
    assert!(*editor.project() == start);
    assert!(!editor.has_unsaved_work());
}
