//! `worldloom render`: draws the map or a 3D view into a PNG file, with no window.

use super::interrupt;
use super::load_world::{LoadedWorld, load_world};
use super::report::Report;
use super::value_parsers::{level, whole_numbers};
use crate::render::map_picture;
use crate::render::{Camera, Detail, render_picture};
use clap::{Args, ValueEnum};
use glam::Vec3;
use serde_json::json;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use worldloom_authoring::map::MapSheet;
use worldloom_authoring::store::{Replace, write_file};
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::picture;
use worldloom_runtime::{Error, Result, World};

const MAX_COORDINATE_M: f32 = 1e7;
const SIDES_PX: RangeInclusive<usize> = 16..=8192;

#[derive(Args)]
pub struct RenderArgs {
    /// A project, a built world, or a preset's name
    source: PathBuf,
    /// The PNG file to write
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
    /// What to show; `map` needs no OpenGL [default: overview, or town if one is named]
    #[arg(long)]
    view: Option<Viewpoint>,
    /// The town to show, by name or id [default: the largest]
    #[arg(long, value_name = "NAME")]
    town: Option<String>,
    /// Look from this point, in world metres, in place of a view
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    #[arg(requires = "target", conflicts_with_all = ["view", "town"])]
    eye: Option<Vec3>,
    /// The point that --eye looks at
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    #[arg(requires = "eye")]
    target: Option<Vec3>,
    /// Draw everything at this level of detail; 0 is the finest [default: by distance]
    #[arg(long, value_name = "N", value_parser = level())]
    lod: Option<u8>,
    /// The picture's size, in pixels
    #[arg(long, value_name = "WxH", default_value = "1600x1000", value_parser = parse_size)]
    size: [usize; 2],
}

/// The values of `--view`.
#[derive(Clone, Copy, ValueEnum)]
enum Viewpoint {
    Map,
    Overview,
    Town,
    Street,
}

fn parse_size(text: &str) -> std::result::Result<[usize; 2], String> {
    let size = whole_numbers(text)?;
    if !size.iter().all(|side| SIDES_PX.contains(side)) {
        return Err(format!(
            "each side must be from {} to {}",
            SIDES_PX.start(),
            SIDES_PX.end()
        ));
    }
    Ok(size)
}

fn parse_point(text: &str) -> std::result::Result<Vec3, String> {
    let numbers = Vec::from_iter(text.split(',').map(|number| number.trim().parse::<f32>()));
    match numbers[..] {
        [Ok(x), Ok(y), Ok(z)]
            if Vec3::new(x, y, z)
                .abs()
                .cmple(Vec3::splat(MAX_COORDINATE_M))
                .all() =>
        {
            Ok(Vec3::new(x, y, z))
        }
        _ => Err("must be three numbers of metres, such as 2000,150,1800".into()),
    }
}

pub fn run(args: &RenderArgs, replace: Replace) -> Result<Report> {
    // The output is checked first, since generating the world is slow.
    let is_png = args
        .out
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    if !is_png {
        return Err(Error::invalid(
            args.out.display(),
            "pictures are written as PNG, so the name must end in .png",
        ));
    }
    replace.check(&args.out)?;

    let LoadedWorld { world, warnings } = load_world(&args.source)?;
    let pixels = draw(&world, args)?;
    interrupt::defer();
    write_file(&args.out, &picture::encode(&pixels)?, replace)?;

    let file = args.out.display().to_string();
    let [width, height] = args.size;
    Ok(Report {
        text: format!("Wrote {file}"),
        json: json!({"files": [file], "width": width, "height": height}),
        warnings,
    })
}

fn draw(world: &Arc<World>, args: &RenderArgs) -> Result<Grid<[u8; 3]>> {
    let detail = args.lod.map_or(Detail::BySize, Detail::Level);
    if let (Some(eye), Some(target)) = (args.eye, args.target) {
        if eye == target {
            return Err(Error::invalid("--target", "must differ from --eye"));
        }
        return render_picture(world, Camera::looking(eye, target), detail, args.size);
    }

    let layout = &world.parts.layout;
    let named_town = match &args.town {
        Some(name) => Some(layout.town(name)?),
        None => None,
    };
    // This is an error only for the views that need a town.
    let town = named_town
        .or(layout.largest_town())
        .ok_or_else(|| Error::invalid(args.source.display(), "has no town to show"));

    let default_view = if named_town.is_some() {
        Viewpoint::Town
    } else {
        Viewpoint::Overview
    };
    let [width, height] = args.size;
    let camera = match args.view.unwrap_or(default_view) {
        Viewpoint::Map => return map_picture(&MapSheet::of(world, named_town, args.size, 1.0)),
        Viewpoint::Overview => Camera::overview(world, width as f32 / height as f32),
        Viewpoint::Town => Camera::over_town(town?),
        Viewpoint::Street => Camera::in_street(town?),
    };
    render_picture(world, camera, detail, args.size)
}
