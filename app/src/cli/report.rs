//! The result of a command, and the code that prints it as text or as JSON.

use serde_json::{Value, json};
use std::io::{self, Write, stderr, stdout};
use std::path::Path;
use std::process::ExitCode;
use worldloom_runtime::{Error, Result};

/// The format of standard output. Warnings and errors always go to standard error.
#[derive(Clone, Copy)]
pub enum OutputFormat {
    Text,
    Json,
}

/// The output of a command, in both formats.
pub struct Report {
    pub text: String,
    /// The object to print with `--json`. A non-empty `problems` array makes the exit status a
    /// failure.
    pub json: Value,
    pub warnings: Vec<String>,
}

impl Report {
    pub fn new(text: String, json: Value) -> Self {
        Self {
            text,
            json,
            warnings: Vec::new(),
        }
    }

    pub fn empty() -> Self {
        Self::new(String::new(), json!({}))
    }

    /// Prints the report, and returns the program's exit status.
    pub fn print(mut self, format: OutputFormat) -> ExitCode {
        for warning in &self.warnings {
            print_aside(&format!("warning: {warning}\n"));
        }
        self.json["warnings"] = self.warnings.into();

        let printed = match format {
            OutputFormat::Json => print_line(&self.json.to_string()),
            OutputFormat::Text if self.text.is_empty() => Ok(()),
            OutputFormat::Text => print_line(&self.text),
        };
        if let Err(error) = printed {
            return print_error(&error, OutputFormat::Text);
        }

        match self.json["problems"].as_array() {
            Some(problems) if !problems.is_empty() => ExitCode::FAILURE,
            _ => ExitCode::SUCCESS,
        }
    }
}

/// Prints why a command failed, and returns the program's exit status.
pub fn print_error(error: &Error, format: OutputFormat) -> ExitCode {
    let mut message = error.to_string();
    if matches!(error, Error::WouldReplace { .. }) {
        message += "; use --force to replace it";
    }

    print_aside(&format!("error: {message}\n"));
    if let OutputFormat::Json = format {
        // The status is a failure already.
        _ = print_line(&json!({"error": message}).to_string());
    }
    ExitCode::FAILURE
}

/// Prints to standard error. If that is closed or full there is nobody left to tell, and the work
/// goes on.
pub fn print_aside(text: &str) {
    _ = stderr().write_all(text.as_bytes());
}

fn print_line(text: &str) -> Result<()> {
    check_printed(writeln!(stdout(), "{text}"))
}

/// Turns a failure to write to standard output into an error. A reader such as `head` may close the
/// pipe once it has enough, which is no failure.
pub fn check_printed(result: io::Result<()>) -> Result<()> {
    match result.and_then(|()| stdout().flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Error::io(
            Path::new("standard output"),
            "write to it",
            &cause,
        )),
        _ => Ok(()),
    }
}
