//! The real program in a real window, on an X server of its own. Needs Xvfb, xdotool and ImageMagick.

use image::RgbImage;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub const SIZE: [u32; 2] = [1440, 900];
const PATIENCE: Duration = Duration::from_secs(180);
/// Longer than one frame of a software renderer, and the editor's wait before it draws in full.
const STILLNESS: Duration = Duration::from_secs(3);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The editor is declared first, so that it ends before its server.
pub struct Window {
    editor: Running,
    _server: Running,
    display: String,
    _settings: tempfile::TempDir,
}

impl Window {
    pub fn open(program: &str) -> Self {
        let screen = format!("{}x{}x24", SIZE[0], SIZE[1]);
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", &screen])
            .stdout(Stdio::piped())
            .spawn();
        let (mut server, mut number) = (Running(server.expect("Xvfb is needed")), String::new());
        BufReader::new(server.0.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        let (display, settings) = (format!(":{}", number.trim()), tempfile::tempdir().unwrap());
        let editor = Command::new(program)
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_DATA_HOME", settings.path())
            .spawn();
        let mut window = Self {
            editor: Running(editor.unwrap()),
            _server: server,
            display,
            _settings: settings,
        };
        window.input("search --sync --onlyvisible --name Worldloom windowmove 0 0 windowfocus");
        window.picture_at_rest();
        window
    }

    fn run(&self, program: &str, arguments: &str) -> Vec<u8> {
        let output = Command::new("timeout")
            .arg("120")
            .arg(program)
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{program} {arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }

    /// Takes xdotool's commands.
    pub fn input(&self, commands: &str) {
        self.run("xdotool", commands);
    }

    pub fn click(&self, x: u32, y: u32) {
        self.input(&format!("mousemove {x} {y} sleep 0.5 click 1 sleep 0.5"));
    }

    pub fn picture_at_rest(&mut self) -> RgbImage {
        let (started, mut last_change, mut last) = (Instant::now(), Instant::now(), Vec::new());
        while last_change.elapsed() < STILLNESS {
            assert!(
                self.editor.0.try_wait().unwrap().is_none(),
                "the editor has ended"
            );
            assert!(
                started.elapsed() < PATIENCE,
                "the window never came to rest"
            );
            let now = self.run("import", "-window root -depth 8 rgb:-");
            if now != last || now.iter().all(|&channel| channel == 0) {
                (last, last_change) = (now, Instant::now());
            }
            std::thread::sleep(Duration::from_millis(300));
        }
        RgbImage::from_raw(SIZE[0], SIZE[1], last).unwrap()
    }
}
