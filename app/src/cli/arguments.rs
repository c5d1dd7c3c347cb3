//! The commands and flags. Build scripts rely on these names.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use std::path::PathBuf;
use worldloom_authoring::import::Encoding;
use worldloom_runtime::weave::limits::COARSEST_LEVEL;

const READING_FLAGS: [&str; 5] = ["encoding", "height_range", "cell_size", "raw_size", "crop"];

/// Paint terrain, communities and resources, and towns grow from the paint. With no command, opens the editor.
#[derive(Parser)]
#[command(name = "worldloom", version)]
pub struct Arguments {
    /// A project to edit: its folder, its project.xml, or a preset's name
    pub source: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print one JSON object on standard output
    #[arg(long, global = true)]
    pub json: bool,
    /// How many threads to work on [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Replace files that Worldloom did not write, or an existing project
    #[arg(long, global = true)]
    pub force: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the built-in worlds, the default first
    Presets,
    /// Make a project
    New(New),
    /// Write the world config that a game loads
    Build(Build),
    /// Write a world in another program's format
    Export(Export),
    /// Draw a picture, with no window
    Render(Render),
    /// Say what an import would read from a height map, a painted map or a mesh
    Inspect(Inspect),
    /// Turn a height map into one mesh with no cracks, at its true extent
    Mesh(MeshGround),
    /// Weave a file against the built-in generators, and print its scopes
    Weave(Weave),
    /// Grow a model from two seeds; cross it, test it, or evolve it
    Breed(super::breed::Breed),
    /// Name the settings, layers and towns that differ between two projects
    Diff(Diff),
    /// Report every problem of a world, and change nothing
    Check {
        /// A project, a built world, or a preset's name
        source: PathBuf,
    },
}

#[derive(Args)]
pub struct Diff {
    /// A project's folder, its project.xml, or a preset's name
    pub a: PathBuf,
    /// The one to compare it with
    pub b: PathBuf,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("reading").args(READING_FLAGS).multiple(true).requires("heightmap"))]
pub struct New {
    /// The folder to make it in
    pub dir: PathBuf,
    /// The built-in world to start from [default: the first]
    #[arg(long, value_name = "NAME")]
    pub preset: Option<String>,
    /// Another seed gives other land and towns
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// Heights along the longer side, from 129 to 4097
    #[arg(long, value_name = "N")]
    pub samples: Option<u32>,
    /// Take the land from a height map, which is copied in
    #[arg(long, value_name = "FILE")]
    pub heightmap: Option<PathBuf>,
    /// Take the territories from a picture: each colour is a community, and transparent is unclaimed
    #[arg(long, value_name = "FILE")]
    pub community_map: Option<PathBuf>,
    /// Take the resources from a picture: red is wood, green is iron and blue is stone
    #[arg(long, value_name = "FILE")]
    pub resource_map: Option<PathBuf>,
    #[command(flatten)]
    pub flags: HeightFlags,
}

#[derive(Args)]
pub struct Inspect {
    /// A height map, a painted map, or a mesh
    pub file: PathBuf,
    /// What to read it as
    #[arg(long = "as", value_parser = ["heights", "colours"], default_value = "heights")]
    pub kind: String,
    #[command(flatten)]
    pub flags: HeightFlags,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("budget").required(true))]
pub struct MeshGround {
    /// A height map
    pub heightmap: PathBuf,
    /// How far the mesh may stray from any sample, in metres
    #[arg(long, group = "budget", value_name = "M", value_parser = tolerance)]
    pub max_error: Option<f32>,
    /// The most triangles that it may have
    #[arg(long, group = "budget", value_name = "N")]
    pub triangles: Option<usize>,
    /// The file to write
    #[arg(long, value_name = "FILE.glb")]
    pub out: PathBuf,
    #[command(flatten)]
    pub flags: HeightFlags,
}

#[derive(Args)]
pub struct HeightFlags {
    /// How the height map stores its heights [default: detected]
    #[arg(long, value_parser = encodings())]
    pub encoding: Option<Encoding>,
    /// The heights of black and white, in metres
    #[arg(long, value_name = "MIN,MAX", allow_hyphen_values = true, value_parser = height_range)]
    pub height_range: Option<[f32; 2]>,
    /// The metres between samples
    #[arg(long, value_name = "M", value_parser = length)]
    pub cell_size: Option<f32>,
    /// The size of a RAW file, in samples
    #[arg(long, value_name = "WxH", value_parser = whole_numbers::<2>)]
    pub raw_size: Option<[usize; 2]>,
    /// The part of the height map to keep, in samples
    #[arg(long, value_name = "X,Y,W,H", value_parser = whole_numbers::<4>)]
    pub crop: Option<[usize; 4]>,
    /// The height of the sea, in metres
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = metres)]
    pub sea_level: Option<f32>,
}

#[derive(Args)]
pub struct Build {
    /// A project's folder, its project.xml, or a preset's name
    pub source: PathBuf,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// world.glb
    Gltf,
    /// world.obj, with its materials
    Obj,
    /// A folder with RAW heights, splat maps, and meshes at every level
    Unity,
    /// A folder with PNG heights, weight maps, and meshes at every level
    Unreal,
    /// A folder with a scene for Godot 4, and heights for Terrain3D
    Godot,
    /// layout.json
    Json,
    /// map.png and map.svg
    Map,
}

#[derive(Args)]
pub struct Export {
    /// A project, a built world, or a preset's name
    pub source: PathBuf,
    /// The format
    #[arg(long)]
    pub to: Format,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The level of detail; 0 is the finest
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = levels())]
    pub lod: u8,
    /// Only this town, by name or id
    #[arg(long, value_name = "NAME")]
    pub town: Option<String>,
    /// Cut it into so many tiles a side
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=worldloom_authoring::export::MAX_TILES as i64))]
    pub tiles: Option<u8>,
    /// Only this tile; 0,0 is the north-west one
    #[arg(long, value_name = "X,Z", requires = "tiles", value_parser = whole_numbers::<2>)]
    pub tile: Option<[usize; 2]>,
    /// Along the longer side of an engine's heights (of each tile's), or of the map
    #[arg(long, value_name = "SAMPLES", value_parser = value_parser!(u16).range(8..=8193))]
    pub resolution: Option<u16>,
    /// Add meshes for collisions, named as Godot expects
    #[arg(long)]
    pub colliders: bool,
    /// In glTF, place repeated meshes with EXT_mesh_gpu_instancing, which Godot does not read
    #[arg(long)]
    pub instancing: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum View {
    Map,
    Overview,
    Town,
    Street,
}

#[derive(Args)]
pub struct Render {
    /// A project, a built world, or a preset's name
    pub source: PathBuf,
    /// The picture to write
    #[arg(long, value_name = "FILE.png")]
    pub out: PathBuf,
    /// What to show; `map` needs no OpenGL [default: overview, or town if one is named]
    #[arg(long)]
    pub view: Option<View>,
    /// The town to show, by name or id [default: the largest]
    #[arg(long, value_name = "NAME")]
    pub town: Option<String>,
    /// One level of detail for everything [default: by distance]
    #[arg(long, value_name = "N", value_parser = levels())]
    pub lod: Option<u8>,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1600x1000", value_parser = picture_size)]
    pub size: [usize; 2],
}

#[derive(Args)]
pub struct Weave {
    /// A library, a node or an aspect
    #[arg(value_name = "FILE.xml")]
    pub file: PathBuf,
    /// The node or class to weave [default: the file's first]
    #[arg(long, value_name = "NAME")]
    pub node: Option<String>,
    /// The level of detail; 0 is the finest
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = levels())]
    pub lod: u8,
    /// List what a pointcut matches
    #[arg(long, value_name = "POINTCUT", allow_hyphen_values = true)]
    pub select: Option<String>,
    /// Inflate it with its default properties, into this file
    #[arg(long, value_name = "FILE.glb")]
    pub mesh: Option<PathBuf>,
}

fn levels() -> impl TypedValueParser<Value = u8> {
    value_parser!(u8).range(..=i64::from(COARSEST_LEVEL))
}

fn encodings() -> impl TypedValueParser<Value = Encoding> {
    PossibleValuesParser::new(Encoding::NAMES.iter().map(|(name, _)| name)).try_map(|text| {
        Encoding::NAMES
            .iter()
            .find(|(name, _)| *name == text)
            .map(|named| named.1)
            .ok_or("unknown")
    })
}

fn metres(text: &str) -> Result<f32, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f32| number.is_finite())
        .ok_or("expected a number, such as 12.5")
}

fn height_range(text: &str) -> Result<[f32; 2], &'static str> {
    let (min, max) = text
        .split_once(',')
        .ok_or("expected two numbers, such as -10,40")?;
    Some([metres(min)?, metres(max)?])
        .filter(|[min, max]| min < max)
        .ok_or("the minimum must be below the maximum")
}

fn whole_numbers<const N: usize>(text: &str) -> Result<[usize; N], String> {
    let numbers: Option<Vec<usize>> = text
        .split([',', 'x', 'X', '×'])
        .map(|part| part.trim().parse().ok())
        .collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or(format!("expected {N} whole numbers"))
}

fn picture_size(text: &str) -> Result<[usize; 2], String> {
    let fits = |size: &[usize; 2]| size.iter().all(|side| (16..=8192).contains(side));
    Some(whole_numbers(text)?)
        .filter(fits)
        .ok_or("each side must be from 16 to 8192".into())
}

fn tolerance(text: &str) -> Result<f32, &'static str> {
    Some(metres(text)?)
        .filter(|&metres| metres >= 0.0)
        .ok_or("it cannot be negative")
}

fn length(text: &str) -> Result<f32, &'static str> {
    Some(metres(text)?)
        .filter(|metres| (1e-3..1e6).contains(metres))
        .ok_or("it must be from 0.001 to 1000000")
}
