//! The result of a command, and the code that prints it as text or as JSON.

use serde_json::{Value, json};
use std::io::{Write, stdout};
use std::process::ExitCode;
use worldloom_runtime::Error;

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
            eprintln!("warning: {warning}");
        }
        self.json["warnings"] = self.warnings.into();

        match format {
            OutputFormat::Json => print_line(&self.json.to_string()),
            OutputFormat::Text if self.text.is_empty() => {}
            OutputFormat::Text => print_line(&self.text),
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

    eprintln!("error: {message}");
    if let OutputFormat::Json = format {
        print_line(&json!({"error": message}).to_string());
    }
    ExitCode::FAILURE
}

fn print_line(text: &str) {
    // A reader such as `head` may close the pipe early, and `println!` would then panic.
    _ = writeln!(stdout(), "{text}");
}
