//! The command line. Each command has a file, with its arguments beside the code that runs it.
//!
//! Build scripts rely on the names of the commands, their flags and their JSON fields, and on the
//! exit status: 0 for success, 1 for bad input or a failed check, and 2 for bad usage. The doc
//! comments on arguments are the text of `--help`.

mod breed;
mod build;
mod check;
mod diff;
mod edit;
mod export;
mod height_flags;
mod inspect;
mod interrupt;
mod load_world;
mod mesh;
mod new;
mod presets;
mod progress;
mod render;
mod report;
mod sheet_flags;
mod value_parsers;
mod weave;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand, value_parser};
use rayon::ThreadPoolBuilder;
use report::{OutputFormat, Report};
use std::path::PathBuf;
use std::process::ExitCode;
use worldloom_authoring::store::Replace;
use worldloom_runtime::Result;

/// Generates game worlds with towns from the terrain, territories and resources that you paint.
/// With no command, opens the editor.
#[derive(Parser)]
#[command(name = "worldloom", version)]
struct Arguments {
    /// A project to edit: its folder, its project.xml, or a preset's name
    source: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
    /// Print one JSON object on standard output
    #[arg(long, global = true)]
    json: bool,
    /// How many threads to work on [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Replace files that Worldloom did not write, an existing project, or another engine's export
    #[arg(long, global = true)]
    force: bool,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in worlds, starting with the default
    Presets,
    /// Make a project
    New(new::NewArgs),
    /// Apply a script of edits to a project and save it; if any edit fails, nothing changes
    Edit(edit::EditArgs),
    /// Generate a world, and write the files that a game loads
    Build(build::BuildArgs),
    /// Write a world in another program's format
    Export(export::ExportArgs),
    /// Render an image to a file, without opening a window
    Render(render::RenderArgs),
    /// Describe a height map, a painted map or a mesh file, without importing it
    Inspect(inspect::InspectArgs),
    /// Convert a height map to one crack-free mesh, at its real size
    Mesh(mesh::MeshArgs),
    /// Compile a mesh generator's XML file, and print its scopes (named blocks)
    Weave(weave::WeaveArgs),
    /// Assemble a prop from parts and two random seeds; cross-breed, test or evolve it
    Breed(breed::BreedArgs),
    /// List the settings, layers and towns that differ between two projects
    Diff(diff::DiffArgs),
    /// Report every problem in a world, without changing any file
    Check(check::CheckArgs),
}

/// Runs the program: one command, or else the editor.
pub fn run() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        // This is the text of `--help` or `--version`.
        Err(text) => {
            return match report::check_printed(text.print()) {
                Ok(()) => ExitCode::SUCCESS,
                Err(error) => report::print_error(&error, OutputFormat::Text),
            };
        }
    };
    if arguments.source.is_some() && arguments.command.is_some() {
        Arguments::command()
            .error(
                ErrorKind::ArgumentConflict,
                "the command must come before the project's path",
            )
            .exit();
    }
    if let Some(threads) = arguments.threads {
        // This fails only if the global pool already exists, which it cannot this early.
        _ = ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global();
    }

    let format = if arguments.json {
        OutputFormat::Json
    } else {
        OutputFormat::Text
    };
    let status = match execute(&arguments) {
        Ok(report) => report.print(format),
        Err(error) => report::print_error(&error, format),
    };
    interrupt::exit_status().map_or(status, ExitCode::from)
}

fn execute(arguments: &Arguments) -> Result<Report> {
    let Some(command) = &arguments.command else {
        crate::shell::launch(arguments.source.as_deref())?;
        return Ok(Report::empty());
    };

    let replace = if arguments.force {
        Replace::Anything
    } else if matches!(command, Command::New(_)) {
        // Other commands may replace files that Worldloom wrote, but an existing project holds the
        // designer's work.
        Replace::Nothing
    } else {
        Replace::Own
    };

    let _progress = progress::Shown::start("Opening");
    match command {
        Command::Presets => Ok(presets::run()),
        Command::New(args) => new::run(args, replace),
        Command::Edit(args) => edit::run(args),
        Command::Build(args) => build::run(args, replace),
        Command::Export(args) => export::run(args, replace),
        Command::Render(args) => render::run(args, replace),
        Command::Inspect(args) => inspect::run(args),
        Command::Mesh(args) => mesh::run(args, replace),
        Command::Weave(args) => weave::run(args, replace),
        Command::Breed(args) => breed::run(args, replace),
        Command::Diff(args) => diff::run(args),
        Command::Check(args) => Ok(check::run(args)),
    }
}
