//! The command line. Exit status: 0 done, 1 bad input or a failed check, 2 bad usage.

mod arguments;
mod breed;
mod check;
mod colours;
mod diff;
mod heights;
mod meshes;
mod new;
mod output;
mod weave;

use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use serde_json::{Value, json};
use std::io::Write;
use std::process::ExitCode;
use worldloom_authoring::store::Replace;
use worldloom_runtime::{Error, Result};

/// What a command did, for a person and for a script.
struct Report {
    text: String,
    json: Value,
    warnings: Vec<String>,
}

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.source.is_some() && arguments.command.is_some() {
        Arguments::command()
            .error(
                clap::error::ErrorKind::ArgumentConflict,
                "the command must come first",
            )
            .exit();
    }
    if let Some(threads) = arguments.threads {
        // This fails only if the pool already exists, and nothing has used it yet.
        _ = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global();
    }
    let (status, text, json) = match execute(&arguments) {
        Ok(Report {
            text,
            mut json,
            warnings,
        }) => {
            warnings
                .iter()
                .for_each(|warning| eprintln!("warning: {warning}"));
            json["warnings"] = warnings.into();
            let has_failed = json["problems"]
                .as_array()
                .is_some_and(|problems| !problems.is_empty());
            (
                if has_failed {
                    ExitCode::FAILURE
                } else {
                    ExitCode::SUCCESS
                },
                text,
                json,
            )
        }
        Err(error) => {
            let mend = if matches!(error, Error::WouldReplace { .. }) {
                "; use --force to replace it"
            } else {
                ""
            };
            eprintln!("error: {error}{mend}");
            (
                ExitCode::FAILURE,
                String::new(),
                json!({"error": format!("{error}{mend}")}),
            )
        }
    };
    let text = if arguments.json {
        json.to_string()
    } else {
        text
    };
    if !text.is_empty() {
        // A reader that has seen enough may close the pipe.
        _ = writeln!(std::io::stdout(), "{text}");
    }
    status
}

fn execute(arguments: &Arguments) -> Result<Report> {
    let replace = |otherwise| {
        if arguments.force {
            Replace::Anything
        } else {
            otherwise
        }
    };
    match &arguments.command {
        None => crate::shell::launch(arguments.source.as_deref()).map(|()| Report {
            text: String::new(),
            json: json!({}),
            warnings: Vec::new(),
        }),
        Some(Command::Presets) => Ok(presets()),
        Some(Command::New(new)) => new::run(new, replace(Replace::Nothing)),
        Some(Command::Build(build)) => output::build(build, replace(Replace::Own)),
        Some(Command::Export(export)) => output::export(export, replace(Replace::Own)),
        Some(Command::Render(render)) => output::render(render, replace(Replace::Own)),
        Some(Command::Check { source }) => check::run(source),
        Some(Command::Inspect(inspect)) if meshes::is_mesh(&inspect.file) => {
            meshes::inspect(&inspect.file)
        }
        Some(Command::Diff(diff)) => diff::run(diff),
        Some(Command::Inspect(inspect)) if inspect.kind == "colours" => {
            colours::inspect(&inspect.file)
        }
        Some(Command::Inspect(inspect)) => heights::inspect(inspect),
        Some(Command::Mesh(mesh)) => heights::mesh(mesh, replace(Replace::Own)),
        Some(Command::Breed(breed)) => breed::run(breed, replace(Replace::Own)),
        Some(Command::Weave(weave)) => weave::run(weave, replace(Replace::Own)),
    }
}

fn presets() -> Report {
    let presets = worldloom_presets::WORLDS.iter();
    let lines: Vec<String> = presets
        .clone()
        .map(|preset| format!("{:<12}{}", preset.name, preset.description))
        .collect();
    let listed: Vec<Value> = presets
        .map(|preset| json!({"name": preset.name, "description": preset.description}))
        .collect();
    Report {
        text: lines.join("\n"),
        json: json!({"presets": listed}),
        warnings: Vec::new(),
    }
}
