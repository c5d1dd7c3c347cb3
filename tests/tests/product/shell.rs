//! Runs the `worldloom` program for tests as a user would, in a temporary folder.

use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_worldloom-under-test");

/// An empty folder to run the program in, with no display. File names are relative to it.
pub struct Shell(pub TempDir);

impl Shell {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Copies a file, or a folder with all that is in it.
    pub fn copy_in(&self, from: &Path, name: &str) {
        if from.is_file() {
            return self.write(name, fs::read(from).unwrap());
        }
        for entry in fs::read_dir(from).unwrap().flatten() {
            self.copy_in(
                &entry.path(),
                &format!("{name}/{}", entry.file_name().display()),
            );
        }
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn read_text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    /// Replaces the first occurrence of some text in a file. Panics if it is not there.
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        let text = self.read_text(name);
        assert!(text.contains(from), "{name} lacks {from}");
        self.write(name, text.replacen(from, to, 1));
    }

    /// Runs the program with arguments that are separated by spaces.
    pub fn run(&self, arguments: &str) -> Output {
        self.run_command(Command::new(PROGRAM), arguments)
    }

    /// Runs the program with `commands`, such as `ulimit -f 8; exec`, before it on an `sh` command
    /// line. Returns the exit code and the standard error.
    #[cfg(unix)]
    pub fn run_with_shell_prefix(&self, commands: &str, arguments: &str) -> (Option<i32>, String) {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{commands} \"$0\" \"$@\""), PROGRAM]);
        let output = self.run_command(shell, arguments);
        let errors = String::from_utf8_lossy(&output.stderr).into();
        (output.status.code(), errors)
    }

    /// Runs `command` with these arguments, in the folder and with no display.
    pub fn run_command(&self, mut command: Command, arguments: &str) -> Output {
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap()
    }

    /// Runs a command that must succeed, and returns its JSON report.
    pub fn json(&self, arguments: &str) -> Value {
        let output = self.run(&format!("{arguments} --json"));
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{arguments}: {errors}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Asserts that a command exits with status 1, prints all of `words` in its error, and changes
    /// no file.
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let before = files_in(self.0.path());
        let output = self.run(arguments);

        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{arguments}: {message}");
        for word in words {
            assert!(message.contains(word), "{arguments}: {message}");
        }
        let after = files_in(self.0.path());
        assert!(after == before, "{arguments} changed the folder's contents");
    }
}

/// Lists the relative path and the contents of everything under a folder, sorted. Subfolders are
/// listed with empty contents.
pub fn files_in(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = PathBuf::from(path.file_name().unwrap());
        if path.is_dir() {
            for (inner, bytes) in files_in(&path) {
                files.push((name.join(inner), bytes));
            }
        }
        files.push((name, fs::read(&path).unwrap_or_default()));
    }
    files.sort();
    files
}

/// Returns the items of a JSON array. Panics on any other value.
pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}

/// Returns the warnings in a command's JSON report, one to a line.
pub fn warnings(report: &Value) -> String {
    let lines = items(&report["warnings"]).iter().flat_map(Value::as_str);
    Vec::from_iter(lines).join("\n")
}
