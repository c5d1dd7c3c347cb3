//! Benchmarks the editor in the default world: the time to the first scene, brush strokes and
//! UI frame times. Each `row` call prints one line of the report.

use crate::report::row;
use crate::strokes::{self, Gesture};
use crate::timing::{ROUNDS, Rounds, timed};
use cpu_time::ThreadTime;
use egui::{Key, Modifiers};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use worldloom::render::{Camera, Detail, SceneBuilder};
use worldloom::shell::{Command, Tab};
use worldloom_authoring::edit::Set;
use worldloom_authoring::{Project, generate};
use worldloom_tests::editor::Driver;

const VIEW_SIZE_PX: [usize; 2] = [1920, 1080];
const VIEW_ASPECT: f32 = VIEW_SIZE_PX[0] as f32 / VIEW_SIZE_PX[1] as f32;
const FRAME_INTERVAL: Duration = Duration::from_millis(16);
/// The editor is at rest once it has not been busy for this many frames.
const QUIET_FRAMES: usize = 3;

pub fn measure() {
    let project = Project::preset("isles").unwrap();
    first_scene(&project);
    strokes::measure(&project, "default world", &Gesture::ALL);
    ui_frames();
}

fn first_scene(project: &Project) {
    let rounds = Rounds::of(ROUNDS, |_| {
        let world = Arc::new(generate::world(project).unwrap());
        let view =
            Camera::overview(&world, VIEW_ASPECT).lod_view(Detail::BySize, VIEW_SIZE_PX[1] as f32);
        SceneBuilder::default()
            .build_one_pass(&world, view)
            .unwrap()
    });
    row(
        "The default world from nothing, to its first coarse scene",
        rounds,
    );
}

/// Steps the editor as a window would, and keeps the time of every frame.
struct FrameTimer {
    editor: Driver,
    /// Each frame's CPU time on the UI thread.
    cpu: Rounds,
    /// Each frame's wall-clock time.
    clock: Rounds,
}

impl FrameTimer {
    /// Runs `action`, and steps frames until the editor is idle. The time of `action` counts
    /// towards the first frame.
    fn run_to_rest(&mut self, action: impl FnOnce(&mut Driver)) {
        let mut action = Some(action);
        let mut quiet_frames = 0;
        while quiet_frames < QUIET_FRAMES {
            let cpu_start = ThreadTime::now();
            let frame = timed(|| {
                if let Some(action) = action.take() {
                    action(&mut self.editor);
                }
                self.editor.harness.step();
            });
            self.cpu.add(cpu_start.elapsed().as_secs_f32() * 1000.0);
            self.clock.add(frame.ms);

            quiet_frames = if self.editor.harness.state().is_busy() {
                0
            } else {
                quiet_frames + 1
            };
            std::thread::sleep(FRAME_INTERVAL);
        }
    }

    /// Presses Enter in a dialog that is ready to write to `folder`, and times what follows.
    fn confirm_folder(&mut self, folder: &Path) {
        self.run_to_rest(|editor| {
            editor
                .harness
                .key_press_modifiers(Modifiers::NONE, Key::Enter)
        });
        assert!(folder.is_dir(), "nothing was written");
    }
}

/// Times UI frames during background work, and counts the repaints of an idle editor.
fn ui_frames() {
    let folder = tempfile::tempdir().unwrap();
    let mut timer = FrameTimer {
        editor: Driver::start("isles"),
        cpu: Rounds::default(),
        clock: Rounds::default(),
    };
    for seed in [1_u32, 8] {
        timer.run_to_rest(|editor| {
            editor
                .harness
                .state_mut()
                .document
                .edit(&Set::new("seed", seed).into());
        });
    }
    let project_folder = folder.path().join("project");
    timer.editor.prepare_save_as(&project_folder);
    timer.confirm_folder(&project_folder);
    let export_folder = folder.path().join("export");
    timer.editor.prepare_export("glTF", &export_folder);
    timer.confirm_folder(&export_folder);

    row(
        "A UI frame while generating, saving or exporting",
        format!(
            "{} of the thread's CPU; {} by the clock",
            timer.cpu, timer.clock
        ),
    );

    let mut repaints = 0;
    for tab in Tab::ALL {
        timer.editor.run(Command::ShowTab(tab));
        repaints += timer.editor.repaints_at_rest();
    }
    row(
        "The editor at rest, in each tab",
        format!("{repaints} repaints"),
    );
}
