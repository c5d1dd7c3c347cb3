//! `worldloom render`: draws the map or a 3D view into a PNG file, with no window.

use super::load_world::{LoadedWorld, load_world};
use super::report::Report;
use super::sheet_flags::SheetFlags;
use super::value_parsers::{level, whole_numbers};
use super::{interrupt, progress};
use crate::render::map_picture;
use crate::render::{Camera, Cutaway, DepthOfField, Detail, Quality, Shot, render_picture};
use crate::source::Source;
use clap::{Args, ValueEnum};
use glam::Vec3;
use serde_json::json;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use worldloom_authoring::edit::{PlannedInterior, RoomChoice};
use worldloom_authoring::map::MapSheet;
use worldloom_authoring::project::{Bookmark, Photo};
use worldloom_authoring::store::{Replace, write_file};
use worldloom_runtime::error::suggest;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::picture;
use worldloom_runtime::{Error, Result, World};

const MAX_COORDINATE_M: f32 = 1e7;
const FOCUS_M: RangeInclusive<f32> = 0.1..=1e6;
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
    /// Look as one of the project's bookmarks does, in place of a view
    #[arg(long, value_name = "NAME", conflicts_with_all = ["view", "town", "eye"])]
    bookmark: Option<String>,
    /// Show the inside of an enterable building, by its id or its name, in place of a view
    #[arg(long, value_name = "ID", conflicts_with_all = ["view", "town", "bookmark"])]
    building: Option<String>,
    /// Stand in this room of it: a kind such as `taproom`, or an index [default: its first]
    #[arg(long, requires = "building", conflicts_with = "eye")]
    room: Option<RoomChoice>,
    /// Cut it away above this storey, of which the ground floor is 0
    #[arg(
        long,
        value_name = "STOREY",
        requires = "building",
        conflicts_with = "room"
    )]
    cutaway: Option<u8>,
    /// Draw everything at this level of detail; 0 is the finest [default: by distance]
    #[arg(long, value_name = "N", value_parser = level())]
    lod: Option<u8>,
    /// The picture's size, in pixels
    #[arg(long, value_name = "WxH", default_value = "1600x1000", value_parser = parse_size)]
    size: [usize; 2],
    /// How much work goes into a 3D view
    #[arg(long, default_value = "high")]
    quality: Quality,
    /// The time of day, from 0 to 24 [default: the project's]
    #[arg(long, value_parser = number_in(Photo::HOUR.range))]
    hour: Option<f32>,
    /// The focal length, from 12 to 400 [default: 32]
    #[arg(long, value_name = "MM", value_parser = number_in(Photo::LENS.range))]
    lens: Option<f32>,
    /// How much is out of focus, from 0 to 100 [default: 0]
    #[arg(long, value_name = "PERCENT", value_parser = number_in(Photo::BLUR.range))]
    blur: Option<f32>,
    /// How far away things are sharp, in metres [default: at the target]
    #[arg(long, value_name = "M", value_parser = number_in(FOCUS_M))]
    focus: Option<f32>,
    #[command(flatten)]
    sheet: SheetFlags,
}

/// The values of `--view`.
#[derive(Clone, Copy, ValueEnum)]
enum Viewpoint {
    Map,
    Overview,
    Town,
    Street,
    Wood,
    River,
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

fn number_in(
    range: RangeInclusive<f32>,
) -> impl Fn(&str) -> std::result::Result<f32, String> + Clone {
    move |text| match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!(
            "must be a number from {} to {}",
            range.start(),
            range.end()
        )),
    }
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

    let bookmark = match &args.bookmark {
        Some(name) => Some(find_bookmark(&args.source, name)?),
        None => None,
    };

    let LoadedWorld {
        world, warnings, ..
    } = load_world(&args.source)?;
    progress::say("Drawing");
    let pixels = draw(&world, args, bookmark)?;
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

fn find_bookmark(source: &Path, name: &str) -> Result<Bookmark> {
    let Source::Project(opened) = Source::open(source)? else {
        return Err(Error::invalid(
            source.display(),
            "is a built world, which has no bookmarks; name its project instead",
        ));
    };
    let bookmarks = &opened.project.bookmarks;
    let exact = bookmarks.iter().find(|bookmark| bookmark.name == name);
    let found = exact.or(bookmarks
        .iter()
        .find(|bookmark| bookmark.name.to_lowercase() == name.to_lowercase()));
    found.cloned().ok_or_else(|| {
        let names = bookmarks.iter().map(|bookmark| bookmark.name.as_str());
        Error::invalid(
            name,
            format!("the project has no such bookmark{}", suggest(name, names)),
        )
    })
}

fn draw(
    world: &Arc<World>,
    args: &RenderArgs,
    bookmark: Option<Bookmark>,
) -> Result<Grid<[u8; 3]>> {
    if let Some(Bookmark { view, photo, .. }) = bookmark {
        return render_picture(
            world,
            shot(Camera::looking(view.eye, view.target), photo, args),
        );
    }
    if args.eye.is_some() && args.eye == args.target {
        return Err(Error::invalid("--target", "must differ from --eye"));
    }
    let given = args
        .eye
        .zip(args.target)
        .map(|(eye, target)| Camera::looking(eye, target));
    if let Some(name) = &args.building {
        let (camera, cutaway) = look_inside(world, name, args)?;
        return render_picture(
            world,
            Shot {
                cutaway,
                ..shot(given.unwrap_or(camera), None, args)
            },
        );
    }
    if let Some(camera) = given {
        return render_picture(world, shot(camera, None, args));
    }

    let layout = &world.parts.layout;
    let named_town = match &args.town {
        Some(name) => Some(layout.town(name)?),
        None => None,
    };
    let lacks =
        |what: &str| Error::invalid(args.source.display(), format!("has no {what} to show"));
    // This is an error only for the views that need a town.
    let town = named_town
        .or(layout.largest_town())
        .ok_or_else(|| lacks("town"));

    let default_view = if named_town.is_some() {
        Viewpoint::Town
    } else {
        Viewpoint::Overview
    };
    let [width, height] = args.size;
    let camera = match args.view.unwrap_or(default_view) {
        Viewpoint::Map => {
            return map_picture(&MapSheet::of(
                world,
                named_town,
                args.size,
                &args.sheet.style(),
            ));
        }
        Viewpoint::Overview => Camera::overview(world, width as f32 / height as f32),
        Viewpoint::Town => Camera::town_portrait(world, town?),
        Viewpoint::Street => Camera::in_street(world, town?),
        Viewpoint::Wood => Camera::in_wood(world).ok_or_else(|| lacks("wood"))?,
        Viewpoint::River => Camera::by_river(world).ok_or_else(|| lacks("river"))?,
    };
    render_picture(world, shot(camera, None, args))
}

fn look_inside(world: &World, name: &str, args: &RenderArgs) -> Result<(Camera, Option<Cutaway>)> {
    let mut buildings = world.parts.layout.all_buildings();
    let Some(building) = buildings.find(|building| building.id == name || building.title() == name)
    else {
        return Err(Error::invalid(
            name,
            "is the id or the name of no building; layout.json lists them",
        ));
    };
    let PlannedInterior { position, interior } = PlannedInterior::of(world, building)?;
    let Some(storey) = args.cutaway else {
        let room = args
            .room
            .as_ref()
            .unwrap_or(&RoomChoice::Index(0))
            .find(&interior, building)?;
        return Ok((Camera::in_room(&interior, room), None));
    };
    let Some(floor) = interior.floors.iter().find(|floor| floor.storey == storey) else {
        let top = interior.storey_count.saturating_sub(1);
        return Err(Error::invalid(
            "--cutaway",
            format!("must be from 0 to {top} for this building"),
        ));
    };
    Ok((
        Camera::over_floor(building, floor.floor_y),
        Some(Cutaway { position, storey }),
    ))
}

/// A flag overrides what a bookmark's photograph says.
fn shot(mut camera: Camera, photo: Option<Photo>, args: &RenderArgs) -> Shot {
    let lens_mm = args.lens.or(photo.map(|photo| photo.lens_mm));
    let blur_percent = args.blur.or(photo.map(|photo| photo.blur_percent));
    let focus_m = photo.map(|photo| photo.focus_range_m(camera.distance_m));
    camera.lens_mm = lens_mm.unwrap_or(camera.lens_mm);
    Shot {
        camera,
        size_px: args.size.map(|side_px| side_px as u32),
        detail: args.lod.map_or(Detail::BySize, Detail::Level),
        quality: args.quality,
        depth_of_field: DepthOfField {
            range_m: args.focus.or(focus_m).unwrap_or(camera.distance_m),
            blur: blur_percent.unwrap_or_default() / 100.0,
        },
        cutaway: None,
        hour: args.hour.or(photo.map(|photo| photo.hour)),
    }
}
