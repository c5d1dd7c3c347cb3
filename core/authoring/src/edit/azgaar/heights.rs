//! Makes a height map of Azgaar's cells. The coast follows them closely, and the hills loosely.

use super::frame::Frame;
use crate::edit::height_scale::{Scale, use_height_map};
use crate::generate::terrain::eroded_base;
use crate::import::ReadOptions;
use crate::import::maps::MapCell;
use crate::project::{HeightMap, HeightSource, Project, SourceFile};
use glam::Vec2;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Grid, Key, lerp, noise, smoothstep};
use worldloom_runtime::world::picture;

const FILE: &str = "imports/azgaar-heights.png";

// These lengths are in the distances between two cells.
const COAST_BLUR: f32 = 0.1;
const INLAND_BLUR: f32 = 0.4;
const HILL_BLUR: f32 = 0.3;
const COVE_WAVELENGTH: f32 = 0.45;
const HILL_WAVELENGTH: f32 = 1.1;
/// The height of the highest land that a map can have.
const PEAK_SPACINGS: f32 = 2.0;

const MAX_PEAK_M: f32 = 1400.0;
const HEIGHT_EXPONENT: f32 = 1.35;
/// How far noise moves the share of land at which the coast lies.
const COVE_NOISE: f32 = 0.22;
const HILL_NOISE: f32 = 0.55;
const NOISE_OCTAVES: u32 = 4;
/// The plain behind a beach, and the hummocks on it.
const PLAIN_M: f32 = 6.0;
const HUMMOCK_M: f32 = 9.0;
/// The share of its height that a hill keeps on the coast.
const COASTAL_SHARE: f32 = 0.2;
const SHELF_DEPTH_M: f32 = 7.0;
const SEA_DEPTH_M: f32 = 45.0;
/// Land this high is eroded in full, but keeps this share of its height.
const UPLAND_M: f32 = 70.0;
const MIN_KEPT_SHARE: f32 = 0.3;
/// In percent.
const EROSION: f32 = 25.0;
const DETAIL: f32 = 30.0;

pub fn set(project: &mut Project, frame: &Frame<'_>) -> Result<()> {
    let smooth_m = heights_m(frame, Key::new(project.seed.into()));
    use_heights(project, &smooth_m, frame, DETAIL)?;
    project.terrain.erosion = EROSION;
    let eroded_m = eroded_base(project, &|| true)?
        .heights_m
        .resampled(smooth_m.size());

    // Erosion would fill the bays and wear the capes away, so the stored map has it only inland.
    let heights_m = Grid::from_fn_parallel(smooth_m.width(), smooth_m.depth(), |x, z| {
        let before_m = smooth_m[(x, z)];
        let after_m = eroded_m[(x, z)].max(MIN_KEPT_SHARE * before_m);
        lerp(before_m, after_m, smoothstep(PLAIN_M, UPLAND_M, before_m))
    });
    use_heights(project, &heights_m, frame, 0.0)
}

fn use_heights(
    project: &mut Project,
    heights_m: &Grid<f32>,
    frame: &Frame<'_>,
    detail: f32,
) -> Result<()> {
    let range = heights_m.range();
    let relief_m = (range.high - range.low).max(f32::MIN_POSITIVE);
    let levels = heights_m
        .map(|height_m| ((height_m - range.low) / relief_m * f32::from(u16::MAX)).round() as u16);
    let source = HeightSource {
        file: SourceFile {
            name: FILE.into(),
            bytes: picture::encode(&levels)?.into(),
        },
        companions: Vec::new(),
    };

    let mut map = HeightMap::from_source(source, ReadOptions::default())?;
    map.detail = detail;
    let scale = Scale {
        extremes_m: [Some(range.low), Some(range.high)],
        width_m: Some(frame.size_m().x.round()),
        sea_level_m: Some(0.0),
        ..Scale::default()
    };
    use_height_map(project, map, scale)?;
    let [width, depth] = heights_m.size().to_array();
    let mut samples = (0..depth).flat_map(|z| (0..width).map(move |x| (x, z)));
    project.terrain.island =
        samples.all(|(x, z)| !heights_m.is_on_edge(x, z) || heights_m[(x, z)] < 0.0);
    project.terrain.erosion = 0.0;
    Ok(())
}

fn heights_m(frame: &Frame<'_>, key: Key) -> Grid<f32> {
    let cells = frame.raster(frame.grid_size());
    // A lake is dug afterwards.
    let land =
        cells.map(|cell| f32::from(cell.is_some_and(|cell| cell.is_land() || cell.is_in_lake)));
    let coast = frame.blurred(&land, COAST_BLUR);
    let inland = frame.blurred(&land, INLAND_BLUR);
    let hills = frame.blurred(
        &cells.map(|cell| cell.map_or(0.0, |cell| altitude_of(cell, frame))),
        HILL_BLUR,
    );
    let peak_m = (PEAK_SPACINGS * frame.spacing_m()).min(MAX_PEAK_M);

    Grid::from_fn_parallel(land.width(), land.depth(), |x, z| {
        let at: Vec2 = land.fraction_of(x, z) * frame.size_m() / frame.spacing_m();
        let noise = |purpose, wavelength: f32| {
            noise::fractal(key.label(purpose), at / wavelength, NOISE_OCTAVES)
        };
        // From −1 at sea to 1 on land.
        let shore = 2.0 * coast[(x, z)] - 1.0;
        let shore = shore + COVE_NOISE * (1.0 - shore.abs()) * noise("coves", COVE_WAVELENGTH);
        let inland = inland[(x, z)];
        if shore < 0.0 {
            return shore * lerp(SHELF_DEPTH_M, SEA_DEPTH_M, smoothstep(0.5, 0.0, inland));
        }
        let swell = noise("hills", HILL_WAVELENGTH);
        let hill_m = peak_m
            * libm::powf(hills[(x, z)].max(0.0), HEIGHT_EXPONENT)
            * (1.0 + HILL_NOISE * swell).max(0.0);
        let upland_m = hill_m + HUMMOCK_M * (1.0 + swell).max(0.0);
        shore * (PLAIN_M + upland_m * lerp(COASTAL_SHARE, 1.0, smoothstep(0.5, 0.95, inland)))
    })
}

/// A lake lies as high as the lowest land beside it.
fn altitude_of(cell: &MapCell, frame: &Frame<'_>) -> f32 {
    let shores = cell.neighbours.iter().map(|&other| &frame.map.cells[other]);
    let shores = shores
        .filter(|other| cell.is_in_lake && other.is_land())
        .map(MapCell::altitude);
    shores.reduce(f32::min).unwrap_or(cell.altitude())
}
