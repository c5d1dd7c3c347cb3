//! `worldloom weave`: lets an author try out a generator (a mesh-building program in XML) without a
//! project. It weaves the generator, which applies its stages and aspects (patches to the program),
//! runs it, and prints its tree of scopes (named groups of statements).

use super::interrupt;
use super::report::Report;
use super::value_parsers::level;
use clap::Args;
use serde_json::json;
use std::path::PathBuf;
use worldloom_authoring::Project;
use worldloom_authoring::export::mesh_glb;
use worldloom_authoring::generate::style_library;
use worldloom_authoring::store::{Replace, write_file};
use worldloom_presets::WORLDS;
use worldloom_runtime::weave::{Invocation, Level, Library, Machine, Pointcut, ScopeTree, Woven};
use worldloom_runtime::world::read_file;
use worldloom_runtime::xml::{Document, Element};
use worldloom_runtime::{Error, Mesh, Result};

#[derive(Args)]
pub struct WeaveArgs {
    /// A generator file, whose root element is a Library, a Node or an Aspect
    #[arg(value_name = "FILE.xml")]
    file: PathBuf,
    /// The generator (a Node or a Class) to weave [default: the file's first]
    #[arg(long, value_name = "NAME")]
    node: Option<String>,
    /// The level of detail; 0 is the finest
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = level())]
    lod: u8,
    /// List the scopes that a pointcut, a selector expression, matches
    #[arg(long, value_name = "POINTCUT", allow_hyphen_values = true)]
    select: Option<String>,
    /// Write the generator's mesh, built with the default properties, to this file
    #[arg(long, value_name = "FILE.glb")]
    mesh: Option<PathBuf>,
}

pub fn run(args: &WeaveArgs, replace: Replace) -> Result<Report> {
    let file = args.file.display().to_string();
    let root = Document::from_bytes(&file, &read_file(&args.file)?)?.root;
    let library = Library::load_over(&built_in_libraries()?, [&root])?;
    let WovenFile { woven, warnings } = weave_file(&library, &root, &file, args)?;

    let mut mesh = Mesh::default();
    Machine::default()
        .run(&woven.compile(&[])?, &Invocation::default(), &mut mesh)
        .map_err(|error| Error::invalid(&file, error))?;

    let scope_tree = ScopeTree::of(&woven);
    let mut report = Report {
        warnings,
        ..describe(&woven, &scope_tree, &mesh)
    };
    if let Some(expression) = &args.select {
        add_matches(&mut report, &scope_tree, expression)?;
    }
    if let Some(path) = &args.mesh {
        interrupt::defer();
        write_file(
            path,
            &mesh_glb(&woven.name, &mesh, &library.materials)?,
            replace,
        )?;
        report.text += &format!("\nWrote {}", path.display());
    }
    Ok(report)
}

/// Parses the generators and styles of the default preset.
fn built_in_libraries() -> Result<Vec<Element>> {
    let project = Project::preset(WORLDS[0].name)?;
    let styles = project.read_styles()?;
    let catalogue = project.read_catalogue()?;

    let mut libraries = Vec::new();
    for file in project.generators.iter() {
        let name = format!("built-in {}", file.name);
        libraries.push(Document::from_bytes(&name, &file.bytes)?.root);
    }
    for style in styles.iter() {
        libraries.push(style_library(style, &catalogue)?);
    }
    Ok(libraries)
}

/// The chosen generator, and the warnings about the file that was given.
struct WovenFile {
    woven: Woven,
    warnings: Vec<String>,
}

/// Weaves the generator that `--node` names, or by default the file's first.
fn weave_file(
    library: &Library,
    root: &Element,
    file: &str,
    args: &WeaveArgs,
) -> Result<WovenFile> {
    // Sort the file's `<Node>` elements before its other generators, and then by line.
    let mut generators = library.generators();
    generators.retain(|generator| *generator.site.file == *file);
    generators.sort_by_key(|generator| (generator.site.name != "Node", generator.site.line));

    let first_name = match generators.first() {
        Some(generator) => Some(generator.name.as_str()),
        None => root
            .named("Class")
            .next()
            .and_then(|class| class.get("name")),
    };
    let Some(name) = args.node.as_deref().or(first_name) else {
        return Err(Error::invalid(
            file,
            "defines no <Node> or <Class>; name a built-in generator with --node",
        ));
    };
    let chosen = library
        .generator(name)
        .map_err(|error| Error::invalid(file, error))?;
    let woven = library.weave(&chosen, &[], Level::Detail(args.lod))?;

    generators.push(chosen);
    let warnings = library
        .check(&generators)?
        .iter()
        .filter(|warning| matches!(warning, Error::Text { file: named, .. } if named == file))
        .map(Error::to_string)
        .collect();
    Ok(WovenFile { woven, warnings })
}

/// Reports the scopes as an indented tree, and the number of triangles.
fn describe(woven: &Woven, scope_tree: &ScopeTree, mesh: &Mesh) -> Report {
    let mut text = String::new();
    let mut scopes = Vec::new();
    for (index, entry) in scope_tree.entries.iter().enumerate() {
        text += &format!("{}{}\n", "  ".repeat(entry.depth), entry.step());
        scopes.push(scope_tree.path(index));
    }

    let triangles = mesh.triangle_count();
    text += &format!("{triangles} triangles");
    Report::new(
        text,
        json!({"node": woven.name, "triangles": triangles, "scopes": scopes}),
    )
}

/// Adds the scopes that a pointcut matches, or a warning that says why it matches none.
fn add_matches(report: &mut Report, scope_tree: &ScopeTree, expression: &str) -> Result<()> {
    let pointcut =
        Pointcut::parse(expression).map_err(|error| Error::invalid("--select", error))?;

    let mut matches = Vec::new();
    for found in scope_tree.search(&pointcut) {
        let paths: Vec<String> = found
            .entries
            .iter()
            .map(|&index| scope_tree.path(index))
            .collect();
        report.text += &format!("\nmatch: {}", paths.join(" | "));
        matches.push(paths);
    }

    if matches.is_empty() {
        report.warnings.push(scope_tree.explain_miss(&pointcut));
    }
    report.json["matches"] = json!(matches);
    Ok(())
}
