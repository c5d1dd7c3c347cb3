use super::Report;
use super::arguments::Weave;
use serde_json::json;
use worldloom_authoring::store::{Replace, write_file};
use worldloom_authoring::{Project, export};
use worldloom_runtime::weave::{Instance, Level, Library, Machine, Outline, Pointcut};
use worldloom_runtime::xml::{Document, Element};
use worldloom_runtime::{Error, Mesh, Result};

fn built_in_libraries() -> Result<Vec<Element>> {
    let project = Project::preset(worldloom_presets::WORLDS[0].name)?;
    let generators = project
        .generators
        .iter()
        .map(|file| Document::from_bytes(&format!("built-in {}", file.name), &file.bytes));
    generators
        .map(|file| Ok(file?.root))
        .chain(project.read_styles()?.iter().map(|style| style.library()))
        .collect()
}

pub(super) fn run(weave: &Weave, replace: Replace) -> Result<Report> {
    let file = weave.file.display().to_string();
    let bytes = worldloom_runtime::world::read_file(&weave.file)?;
    let root = Document::from_bytes(&file, &bytes)?.root;
    let library = Library::load_over(&built_in_libraries()?, [&root])?;

    let mut own = library.generators();
    own.retain(|node| *node.site.file == file);
    own.sort_by_key(|node| (node.site.name != "Node", node.site.line));
    let first = own
        .first()
        .map(|node| node.name.as_str())
        .or_else(|| root.named("Class").next()?.get("name"));
    let name = weave
        .node
        .as_deref()
        .or(first)
        .ok_or_else(|| Error::invalid(&file, "holds no node or class; name one with --node"))?;
    let node = library
        .generator(name)
        .map_err(|error| Error::invalid(&file, error))?;
    let woven = library.weave(&node, &[], Level::Detail(weave.lod))?;
    own.push(node);
    let is_about_this_file =
        |warning: &&Error| matches!(warning, Error::Text { file: named, .. } if *named == file);
    let mut warnings: Vec<String> = library
        .check(&own)?
        .iter()
        .filter(is_about_this_file)
        .map(Error::to_string)
        .collect();

    let mut mesh = Mesh::default();
    Machine::default()
        .run(&woven.compile(&[])?, &Instance::default(), &mut mesh)
        .map_err(|error| Error::invalid(&file, error))?;
    let outline = Outline::of(&woven);
    let scopes: Vec<String> = (0..outline.entries.len())
        .map(|index| outline.path(index))
        .collect();
    let mut lines: Vec<String> = outline
        .entries
        .iter()
        .map(|entry| "  ".repeat(entry.depth) + &entry.step())
        .collect();
    lines.push(format!("{} triangles", mesh.triangle_count()));
    let mut json =
        json!({"node": woven.name, "triangles": mesh.triangle_count(), "scopes": scopes});

    if let Some(text) = &weave.select {
        let pointcut = Pointcut::parse(text).map_err(|fault| Error::invalid("--select", fault))?;
        let found = outline.search(&pointcut);
        let matches: Vec<Vec<&str>> = found
            .iter()
            .map(|found| {
                found
                    .entries
                    .iter()
                    .map(|&index| scopes[index].as_str())
                    .collect()
            })
            .collect();
        warnings.extend(matches.is_empty().then(|| outline.explain_miss(&pointcut)));
        lines.extend(
            matches
                .iter()
                .map(|paths| format!("match: {}", paths.join(" | "))),
        );
        json["matches"] = json!(matches);
    }
    if let Some(path) = &weave.mesh {
        write_file(
            path,
            &export::mesh_glb(&woven.name, &mesh, &library.materials)?,
            replace,
        )?;
        lines.push(format!("Wrote {}", path.display()));
    }
    Ok(Report {
        text: lines.join("\n"),
        json,
        warnings,
    })
}
