//! Runs the real program in a real window, on an X server of its own.
//!
//! It needs Xvfb, xdotool and ImageMagick.

use image::RgbImage;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const WIDTH_PX: u32 = 1440;
const HEIGHT_PX: u32 = 900;
/// A longer wait counts as a hang.
const TIMEOUT: Duration = Duration::from_secs(180);
const TOOL_TIMEOUT_S: &str = "120";
/// A window is "at rest" once it has not changed for this long. This exceeds both one frame of a
/// software renderer and the editor's delay before it draws at full quality.
const REST_TIME: Duration = Duration::from_secs(8);
const POLL_INTERVAL: Duration = Duration::from_millis(300);
/// The editor is at work if it uses more CPU than this between two polls, in hundredths of a
/// second.
const IDLE_TICKS: u64 = 5;

/// A process that is ended when this is dropped.
struct OwnedProcess(Child);

impl Drop for OwnedProcess {
    fn drop(&mut self) {
        // Both fail harmlessly if the process has already ended.
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// An X server that draws into memory.
struct XServer {
    _process: OwnedProcess,
    /// The value of `DISPLAY` that reaches it.
    display: String,
}

impl XServer {
    fn start() -> Self {
        let screen = format!("{WIDTH_PX}x{HEIGHT_PX}x24");
        let child = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", &screen])
            .stdout(Stdio::piped())
            .spawn()
            .expect("Xvfb is needed");
        let mut process = OwnedProcess(child);

        // Xvfb picks a free display, and prints its number when ready.
        let mut number = String::new();
        let mut output = BufReader::new(process.0.stdout.take().unwrap());
        output.read_line(&mut number).unwrap();
        Self {
            _process: process,
            display: format!(":{}", number.trim()),
        }
    }

    /// Runs a tool on this display, and returns what it printed.
    fn run(&self, tool: &str, arguments: &str) -> Vec<u8> {
        let output = Command::new("timeout")
            .args([TOOL_TIMEOUT_S, tool])
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{tool} {arguments}: {errors}");
        output.stdout
    }
}

/// The editor's window, which fills its screen.
pub struct Window {
    /// Declared first, so that the editor is dropped before the X server.
    editor: OwnedProcess,
    server: XServer,
    /// Stands in for the user's own settings and autosaves.
    _data_folder: TempDir,
}

impl Window {
    /// Starts the program, and waits until it has drawn its first world.
    pub fn open(program: &str) -> Self {
        Self::open_source(program, "isles".as_ref())
    }

    /// Like [`Self::open`], but on a project or a preset.
    pub fn open_source(program: &str, source: &Path) -> Self {
        let server = XServer::start();
        let data_folder = tempfile::tempdir().unwrap();
        let editor = Command::new(program)
            .arg(source)
            .env("DISPLAY", &server.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_DATA_HOME", data_folder.path())
            .spawn()
            .unwrap();

        let mut window = Self {
            editor: OwnedProcess(editor),
            server,
            _data_folder: data_folder,
        };
        window.input("search --sync --onlyvisible --name Worldloom windowmove 0 0 windowfocus");
        window.wait_for_rest();
        window
    }

    /// Sends mouse and keyboard input, written as xdotool's commands.
    pub fn input(&self, commands: &str) {
        self.server.run("xdotool", commands);
    }

    pub fn click(&self, [x, y]: [u32; 2]) {
        self.input(&format!("mousemove {x} {y} sleep 0.5 click 1 sleep 0.5"));
    }

    /// Types words into whatever has the focus.
    pub fn type_text(&self, text: &str) {
        for (index, word) in text.split(' ').enumerate() {
            if index > 0 {
                self.input("key space");
            }
            self.input(&format!("type {word}"));
        }
    }

    /// Runs the first command, or goes to the first place, that Ctrl+P finds.
    pub fn find(&self, query: &str) {
        self.input("key ctrl+p sleep 2");
        self.type_text(query);
        self.input("sleep 2 key Return sleep 2");
    }

    /// Returns the CPU time that the editor has used.
    fn cpu_ticks(&self) -> u64 {
        /// Where the user time and the system time stand, after the program's name.
        const TIME_FIELDS: std::ops::Range<usize> = 11..13;
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.editor.0.id())).unwrap();
        let (_, after_name) = stat.rsplit_once(')').unwrap();
        let fields = Vec::from_iter(after_name.split_whitespace());
        fields[TIME_FIELDS]
            .iter()
            .map(|field| field.parse::<u64>().unwrap())
            .sum()
    }

    /// Waits until the window has stopped changing.
    pub fn wait_for_rest(&mut self) {
        self.screenshot_at_rest();
    }

    /// Waits until the window has stopped changing, and returns what it shows.
    pub fn screenshot_at_rest(&mut self) -> RgbImage {
        let started = Instant::now();
        let mut changed_at = started;
        let mut pixels = Vec::new();
        let mut ticks = self.cpu_ticks();

        while changed_at.elapsed() < REST_TIME {
            let exit_status = self.editor.0.try_wait().unwrap();
            assert!(exit_status.is_none(), "the editor has ended");
            assert!(started.elapsed() < TIMEOUT, "the window never came to rest");

            let latest = self.server.run("import", "-window root -depth 8 rgb:-");
            let is_black = latest.iter().all(|&channel| channel == 0);
            // On a busy machine, one frame can take longer than the time of rest.
            let earlier_ticks = std::mem::replace(&mut ticks, self.cpu_ticks());
            let is_working = ticks > earlier_ticks + IDLE_TICKS;
            if latest != pixels || is_black || is_working {
                pixels = latest;
                changed_at = Instant::now();
            }
            std::thread::sleep(POLL_INTERVAL);
        }
        RgbImage::from_raw(WIDTH_PX, HEIGHT_PX, pixels).unwrap()
    }
}
