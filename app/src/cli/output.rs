//! The commands that turn a world into files: `build`, `export` and `render`.

use super::Report;
use super::arguments::{Build, Export, Format, Render, View};
use crate::render::map_picture;
use crate::render::{Camera, Detail, render_picture};
use crate::source::Source;
use rayon::prelude::*;
use serde_json::{Map, Value, json};
use std::path::Path;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::export::{self, Engine, Host, Options, Target};
use worldloom_authoring::generate::{Generated, Pipeline, STEPS};
use worldloom_authoring::store::{Replace, write_file};
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::{Batch, Folder, picture};
use worldloom_runtime::{Error, Inflater, Result, World};

fn generate(project: &Project, folder: Option<Folder>) -> Result<Generated> {
    let generated = Pipeline::default().generate(project, &|_| true);
    let mut generated = generated.map_err(|error| {
        folder
            .iter()
            .fold(error, |error, folder| folder.locate(error))
    })?;
    let name = |number| {
        project
            .community(number)
            .map_or("", |community| &community.name)
    };
    generated.warnings.extend(
        generated
            .townless
            .iter()
            .map(|&(number, why)| format!("{} has no town: {why}", name(number))),
    );
    generated.warnings.extend(
        generated
            .unapplied
            .iter()
            .map(|edit| format!("the edit {} does not apply. {edit}", edit.id)),
    );
    Ok(generated)
}

pub(super) fn open_world(path: &Path) -> Result<(Arc<World>, Vec<String>)> {
    let (world, warnings) = match Source::open(path)? {
        Source::Built(folder) => (World::open(folder.0)?.into(), Vec::new()),
        Source::Project(project, folder) => {
            generate(&project, folder).map(|it| (it.world, it.warnings))?
        }
    };
    try_every_instance(&world).map(|()| (world, warnings))
}

/// A generator that runs away should fail here, and not in the game.
fn try_every_instance(world: &World) -> Result<()> {
    let run = |batch| {
        (0..world.level_count()).try_for_each(|level| {
            Inflater::default().run(world, batch, Level::Detail(level), &mut ())
        })
    };
    (0..world.batch_count())
        .into_par_iter()
        .map(run)
        .find_first(Result::is_err)
        .unwrap_or(Ok(()))
}

pub(super) fn build(build: &Build, replace: Replace) -> Result<Report> {
    let (project, folder) = Source::open_project(&build.source)?;
    let Generated {
        world,
        warnings,
        timings_ms,
        ..
    } = generate(&project, folder)?;
    try_every_instance(&world)?;
    worldloom_authoring::store::save_world(&world, &build.out, replace)?;
    let (towns, buildings) = (
        world.parts.layout.towns.len(),
        world.parts.layout.building_count(),
    );
    let instance_bytes = Batch::write_all(&world.parts.batches).len();
    let timings: Map<String, Value> = STEPS
        .iter()
        .zip(timings_ms)
        .map(|((step, _), ms)| {
            (
                step.to_string(),
                json!((f64::from(ms) * 10.0).round() / 10.0),
            )
        })
        .collect();
    Ok(Report {
        text: format!(
            "Built {}: {towns} towns and {buildings} buildings",
            build.out.display()
        ),
        json: json!({"towns": towns, "buildings": buildings, "instance_bytes": instance_bytes, "timings_ms": timings}),
        warnings,
    })
}

pub(super) fn export(export: &Export, replace: Replace) -> Result<Report> {
    let (world, warnings) = open_world(&export.source)?;
    let target = match export.to {
        Format::Gltf => Target::Gltf,
        Format::Obj => Target::Obj,
        Format::Unity => Target::Engine(Engine::Unity),
        Format::Unreal => Target::Engine(Engine::Unreal),
        Format::Godot => Target::Engine(Engine::Godot),
        Format::Json => Target::Json,
        Format::Map => Target::Map,
    };
    let Export {
        lod: level,
        tile,
        colliders,
        instancing,
        ..
    } = *export;
    let (tiles, resolution) = (
        export.tiles.map_or(1, usize::from),
        export.resolution.map(usize::from),
    );
    let options = Options {
        target,
        level,
        town: export.town.clone(),
        tiles,
        tile,
        resolution,
        colliders,
        instancing,
    };
    let (shown, has_terminal) = (
        std::cell::Cell::new(0),
        std::io::IsTerminal::is_terminal(&std::io::stderr()),
    );
    let show = |share: f32| {
        let percent = (share * 100.0) as u8;
        if has_terminal && shown.replace(percent) != percent {
            eprint!("Exporting: {percent} %\r");
        }
        true
    };
    let (delivered, triangles) = export::export(
        &world,
        &options,
        &export.out,
        &Host {
            replace,
            progress: &show,
            paint_map: map_picture,
        },
    )?;
    let files = Vec::from_iter(
        delivered
            .files
            .iter()
            .map(|path| path.display().to_string()),
    );
    let what = if let [only] = &files[..] {
        only.clone()
    } else {
        format!("{} files to {}", files.len(), export.out.display())
    };
    let count = if triangles.total() > 0 {
        format!(": {} triangles", triangles.total())
    } else {
        String::new()
    };
    let (rewritten, removed) = (delivered.rewritten, delivered.removed);
    Ok(Report {
        text: format!("Exported {what}{count} ({rewritten} written, {removed} removed)"),
        json: json!({"files": files, "triangles": triangles, "rewritten": rewritten, "removed": removed}),
        warnings,
    })
}

pub(super) fn render(render: &Render, replace: Replace) -> Result<Report> {
    if !render
        .out
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
    {
        return Err(Error::invalid(
            render.out.display(),
            "pictures are written as PNG, so the name must end in .png",
        ));
    }
    replace.check(&render.out)?;
    let (world, warnings) = open_world(&render.source)?;
    let named = render
        .town
        .as_deref()
        .map(|name| world.parts.layout.town(name))
        .transpose()?;
    let town = || {
        named
            .or(world.parts.layout.largest_town())
            .ok_or_else(|| Error::invalid(render.source.display(), "has no town to show"))
    };
    let [width, height] = render.size;
    let in_3d = |camera| {
        render_picture(
            &world,
            camera,
            render.lod.map_or(Detail::BySize, Detail::Level),
            render.size,
        )
    };
    let pixels = match render.view.unwrap_or(if named.is_some() {
        View::Town
    } else {
        View::Overview
    }) {
        View::Map => map_picture(&worldloom_authoring::map::Sheet::of(
            &world,
            named,
            render.size,
            1.0,
        ))?,
        View::Overview => in_3d(Camera::overview(&world, width as f32 / height as f32))?,
        View::Town => in_3d(Camera::over_town(town()?))?,
        View::Street => in_3d(Camera::in_street(town()?))?,
    };
    write_file(&render.out, &picture::encode(&pixels)?, replace)?;
    let file = render.out.display().to_string();
    Ok(Report {
        text: format!("Wrote {file}"),
        json: json!({"files": [file], "width": width, "height": height}),
        warnings,
    })
}
