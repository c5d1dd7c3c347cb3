//! Deprecated wrappers that choose an exporter by an enum. Delete this file with its last caller.

#![expect(deprecated, reason = "the wrappers are written in terms of each other")]

use super::{
    EXPORTERS, Estimate, ExportContext, ExportOptions, Exporter, FolderChanges, Triangles,
    find_exporter,
};
use std::path::Path;
use worldloom_runtime::{Result, World};

#[deprecated = "use ExportContext"]
pub type Host<'a> = ExportContext<'a>;

#[deprecated = "use find_exporter"]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Unity,
    Unreal,
    Godot,
}

#[deprecated = "use find_exporter or EXPORTERS"]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Config,
    Gltf,
    Obj,
    Engine(Engine),
    Json,
    Map,
}

impl Target {
    pub fn name(self) -> &'static str {
        match self {
            Self::Config => "config",
            Self::Gltf => "gltf",
            Self::Obj => "obj",
            Self::Engine(Engine::Unity) => "unity",
            Self::Engine(Engine::Unreal) => "unreal",
            Self::Engine(Engine::Godot) => "godot",
            Self::Json => "json",
            Self::Map => "map",
        }
    }

    pub fn has_meshes(self) -> bool {
        self.exporter().supports.tiles
    }

    fn exporter(self) -> &'static Exporter {
        find_exporter(self.name()).unwrap_or(&EXPORTERS[0])
    }
}

#[deprecated = "use ExportOptions, with an Exporter"]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Options {
    pub target: Target,
    pub level: u8,
    pub town: Option<String>,
    pub tiles: usize,
    pub tile: Option<[usize; 2]>,
    pub resolution: Option<usize>,
    pub colliders: bool,
    pub instancing: bool,
}

impl Options {
    pub fn to(target: Target) -> Self {
        Self {
            target,
            level: 1,
            town: None,
            tiles: 1,
            tile: None,
            resolution: None,
            colliders: false,
            instancing: false,
        }
    }

    fn without_target(&self) -> ExportOptions {
        ExportOptions {
            level: self.level,
            town: self.town.clone(),
            tiles: self.tiles,
            tile: self.tile,
            resolution: self.resolution,
            colliders: self.colliders,
            instancing: self.instancing,
        }
    }
}

#[deprecated = "use Exporter::estimate"]
pub fn estimate(world: &World, options: &Options) -> Result<Estimate> {
    options
        .target
        .exporter()
        .estimate(world, &options.without_target())
}

#[deprecated = "use Exporter::export"]
pub fn export(
    world: &World,
    options: &Options,
    folder: &Path,
    context: &ExportContext<'_>,
) -> Result<(FolderChanges, Triangles)> {
    let exporter = options.target.exporter();
    let exported = exporter.export(world, &options.without_target(), folder, context)?;
    Ok((exported.changes, exported.triangles))
}
