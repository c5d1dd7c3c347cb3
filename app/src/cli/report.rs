//! What a command has to say, and how that is printed for a person or for a script.

use serde_json::{Value, json};
use std::io::{Write, stdout};
use std::process::ExitCode;
use worldloom_runtime::Error;

/// What goes to standard output. Warnings and errors go to standard error in either case.
#[derive(Clone, Copy)]
pub enum OutputFormat {
    Text,
    Json,
}

/// What a command did.
pub struct Report {
    pub text: String,
    /// An object, which is printed with `--json`. If it lists `problems`, the command has failed.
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

    /// Prints it, and returns the program's exit status.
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
    // A reader that has seen enough may close the pipe, and `println!` would then panic.
    _ = writeln!(stdout(), "{text}");
}
