//! `worldloom weave`: lets an author try out a generator (a mesh-building program in XML) without a
//! project. It weaves the generator, which applies its stages and aspects (patches to the program),
//! runs it, and prints its tree of scopes (named groups of statements).

use super::interrupt;
use super::report::Report;
use super::value_parsers::{level_or_physics, named_number};
use clap::Args;
use serde_json::json;
use std::path::PathBuf;
use worldloom_authoring::Project;
use worldloom_authoring::export::mesh_glb;
use worldloom_authoring::generate::{resource_library, style_library};
use worldloom_authoring::store::{Replace, write_file};
use worldloom_presets::WORLDS;
use worldloom_runtime::weave::{Attachment, Attachments, Collider, PlacedPrimitive, Sink, Value};
use worldloom_runtime::weave::{Invocation, Level, Library, Machine, Pointcut, ScopeTree, Woven};
use worldloom_runtime::world::{BatchHeader, read_file};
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
    /// The level of detail, where 0 is the finest, or `physics` for the colliders
    #[arg(long, value_name = "N", default_value = "0", value_parser = level_or_physics)]
    lod: Level,
    /// Give a number property a value, as an instance does, such as Ruin=0.5; may be repeated
    #[arg(long = "set", value_name = "NAME=NUMBER", value_parser = named_number)]
    settings: Vec<(String, f32)>,
    /// Seeds the generator's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// List the scopes that a pointcut, a selector expression, matches
    #[arg(long, value_name = "POINTCUT", allow_hyphen_values = true)]
    select: Option<String>,
    /// Write the generator's mesh to this file
    #[arg(long, value_name = "FILE.glb")]
    mesh: Option<PathBuf>,
}

pub fn run(args: &WeaveArgs, replace: Replace) -> Result<Report> {
    let file = args.file.display().to_string();
    let root = Document::from_bytes(&file, &read_file(&args.file)?)?.root;
    let library = Library::load_over(&built_in_libraries()?, [&root])?;
    let WovenFile { woven, warnings } = weave_file(&library, &root, &file, args)?;

    let names = Vec::from_iter(args.settings.iter().map(|(name, _)| name.as_str()));
    let values = Vec::from_iter(
        args.settings
            .iter()
            .map(|&(_, number)| Value::Number(number)),
    );
    let instance = Invocation {
        seed: args.seed,
        values: &values,
        ..Invocation::default()
    };
    let mut outputs = Outputs {
        colliders: (args.lod == Level::Physics).then(Vec::new),
        ..Outputs::default()
    };
    Machine::default()
        .run(&woven.compile(&names)?, &instance, &mut outputs)
        .map_err(|error| Error::invalid(&file, error))?;

    let scope_tree = ScopeTree::of(&woven);
    let mut report = Report {
        warnings,
        ..describe(&woven, &scope_tree, &outputs)
    };
    let is_empty =
        outputs.mesh.triangle_count() == 0 && outputs.attachments == Attachments::default();
    if is_empty {
        let warning = format!(
            "`{}` draws nothing; shapes go in its method `BuildMesh`",
            woven.name
        );
        report.warnings.push(warning);
    }
    if let Some(expression) = &args.select {
        add_matches(&mut report, &scope_tree, expression)?;
    }
    if let Some(path) = &args.mesh {
        interrupt::defer();
        write_file(
            path,
            &mesh_glb(&woven.name, &outputs.mesh, &library.materials)?,
            replace,
        )?;
        report.text += &format!("\nWrote {}", path.display());
    }
    Ok(report)
}

/// Everything that one run puts out.
#[derive(Default)]
struct Outputs {
    mesh: Mesh,
    attachments: Attachments,
    /// `None` unless the level is `physics`.
    colliders: Option<Vec<Collider>>,
}

impl Sink for Outputs {
    fn add(&mut self, primitive: &PlacedPrimitive<'_>) {
        self.mesh.add(primitive);
        if let Some(colliders) = &mut self.colliders {
            colliders.add(primitive);
        }
    }

    fn attach(&mut self, attachment: Attachment<'_>) {
        self.attachments.attach(attachment);
    }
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
    libraries.push(resource_library(&catalogue));
    for style in styles.iter() {
        libraries.push(style_library(style, &catalogue, &libraries)?);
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
    let tags = Vec::from_iter(
        args.settings
            .iter()
            .map(|(name, _)| (BatchHeader::SETS_TAG, name.as_str())),
    );
    let woven = library.weave(&chosen, &tags, args.lod)?;

    generators.push(chosen);
    let warnings = library
        .check(&generators)?
        .iter()
        .filter(|warning| matches!(warning, Error::Text { file: named, .. } if named == file))
        .map(Error::to_string)
        .collect();
    Ok(WovenFile { woven, warnings })
}

/// Reports the scopes as an indented tree, and what the run put out.
fn describe(woven: &Woven, scope_tree: &ScopeTree, outputs: &Outputs) -> Report {
    let mut text = String::new();
    let mut scopes = Vec::new();
    for (index, entry) in scope_tree.entries.iter().enumerate() {
        text += &format!("{}{}\n", "  ".repeat(entry.depth), entry.step());
        scopes.push(scope_tree.path(index));
    }

    let Attachments {
        sockets, lights, ..
    } = &outputs.attachments;
    for socket in sockets {
        text += &format!("socket {} at {:.2?}\n", socket.name, socket.position);
    }
    for light in lights {
        text += &format!(
            "light at {:.2?}, reaching {} m\n",
            light.position, light.range_m
        );
    }
    let triangles = outputs.mesh.triangle_count();
    let mut json = json!({
        "node": woven.name,
        "triangles": triangles,
        "scopes": scopes,
        "sockets": sockets,
        "lights": lights,
    });
    if let Some(colliders) = &outputs.colliders {
        text += &format!("{} colliders\n", colliders.len());
        json["colliders"] = colliders.len().into();
    }
    text += &format!("{triangles} triangles");
    Report::new(text, json)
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
