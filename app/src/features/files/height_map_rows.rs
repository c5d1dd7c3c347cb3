//! The rows of the height map dialog: how to read the file, and how to scale its land.

use super::height_map_crop::{MIN_SIDE, sample_field};
use crate::ui::{Choice, NumberChange, NumberField, choice_row, row};
use egui::Ui;
use std::ops::RangeInclusive;
use worldloom_authoring::edit::ImportHeightMap;
use worldloom_authoring::import::{Encoding, HeightUnit, is_named_raw};
use worldloom_authoring::project::{HeightMap, Parameter, Terrain};

/// The ranges of the sliders. A typed value may lie outside them.
const WIDTH_SPAN_M: RangeInclusive<f32> = 512.0..=65_536.0;
const LOWEST_SPAN_M: RangeInclusive<f32> = -500.0..=500.0;
const HIGHEST_SPAN_M: RangeInclusive<f32> = 0.0..=4000.0;
const CELL_SPAN_M: RangeInclusive<f32> = 0.5..=100.0;

const CELL_SIZE: Parameter<f32> = Parameter {
    key: "cellSize",
    label: "Cell size",
    unit: "m",
    help: "The distance between the file's samples.",
    default: 1.0,
    range: 0.001..=999_999.0,
    decimals: 3,
    field: |cell_m| cell_m,
};
const BLACK: Parameter<HeightMap> = Parameter {
    label: "Black",
    help: "The height that a black pixel stands for.",
    ..HeightMap::LOWEST
};
const WHITE: Parameter<HeightMap> = Parameter {
    label: "White",
    help: "The height that a white pixel stands for.",
    ..HeightMap::HIGHEST
};

const DEFAULT_RAW_SIZE: [usize; 2] = [513, 513];
const MAX_RAW_SIDE: usize = 16_385;

pub fn flip_row(ui: &mut Ui, edit: &mut ImportHeightMap) {
    row(
        ui,
        "Flip",
        "Mirrors the height map, for a file that was saved the other way round.",
        |ui, _| {
            ui.checkbox(&mut edit.flip_east_west, "East–west");
            ui.checkbox(&mut edit.flip_north_south, "North–south");
        },
    );
}

/// Shows the option that smooths the steps of an 8-bit height map.
pub fn terraces_row(ui: &mut Ui, edit: &mut ImportHeightMap) {
    let help = "Smooths the steps that an 8-bit height map's few grey levels leave on slopes.";
    let mut smooths = !edit.keep_terraces;
    row(ui, "Terraces", help, |ui, _| {
        ui.checkbox(&mut smooths, "Smooth them away")
            .on_hover_text(help)
    });
    edit.keep_terraces = !smooths;
}

/// Shows the world's size, heights, sea level and detail. `terrain` and `map` are those of the
/// preview, if there is one.
pub fn scale_rows(
    ui: &mut Ui,
    terrain: Option<&Terrain>,
    map: Option<&HeightMap>,
    edit: &mut ImportHeightMap,
) {
    let terrain = terrain.copied().unwrap_or_default();
    let low_m = map.map_or(HeightMap::LOWEST.default, |map| map.low_m);
    let high_m = map.map_or(HeightMap::HIGHEST.default, |map| map.high_m);

    // The width and the cell size are two ways to say one thing, so the later choice wins.
    let before = edit.clone();
    let cell_m = map.map_or(1.0, |map| terrain.width_m / map.heights.samples.steps().x);
    optional_row(
        ui,
        &Terrain::WIDTH,
        WIDTH_SPAN_M,
        &mut edit.width_m,
        terrain.width_m,
    );
    optional_row(ui, &CELL_SIZE, CELL_SPAN_M, &mut edit.cell_size_m, cell_m);
    if edit.cell_size_m != before.cell_size_m {
        edit.width_m = None;
    } else if edit.width_m != before.width_m {
        edit.cell_size_m = None;
    }

    match map.filter(|map| map.heights.full_scale.is_some()) {
        Some(grey_map) => grey_height_rows(ui, grey_map, edit),
        None => extreme_rows(ui, [low_m, high_m], edit),
    }

    // From the lowest ground to about half way up the land.
    let sea_span_m = low_m.min(0.0)..=(low_m + high_m).abs() / 2.0 + 1.0;
    optional_row(
        ui,
        &Terrain::SEA_LEVEL,
        sea_span_m,
        &mut edit.sea_level_m,
        terrain.sea_level_m,
    );
    optional_row(
        ui,
        &HeightMap::DETAIL,
        HeightMap::DETAIL.range,
        &mut edit.detail,
        0.0,
    );
}

fn extreme_rows(ui: &mut Ui, [low_m, high_m]: [f32; 2], edit: &mut ImportHeightMap) {
    optional_row(
        ui,
        &HeightMap::LOWEST,
        LOWEST_SPAN_M,
        &mut edit.lowest_m,
        low_m,
    );
    optional_row(
        ui,
        &HeightMap::HIGHEST,
        HIGHEST_SPAN_M,
        &mut edit.highest_m,
        high_m,
    );
}

/// Shows the heights of a map of grey levels: either of its extremes, or of black and white.
fn grey_height_rows(ui: &mut Ui, map: &HeightMap, edit: &mut ImportHeightMap) {
    let choices = [
        Choice::new(false, "Lowest and highest"),
        Choice::new(true, "Black and white"),
    ];
    let help = "Terrain programs often state the heights of black and white, \
         which the map may never reach.";
    let assumed_m = map.black_and_white_m();
    if let Some(by_greys) = choice_row(
        ui,
        "Heights of",
        help,
        &edit.height_range_m.is_some(),
        &choices,
    ) {
        edit.height_range_m = by_greys.then_some(assumed_m);
        edit.lowest_m = None;
        edit.highest_m = None;
    }

    let Some(range_m) = edit.height_range_m else {
        return extreme_rows(ui, [map.low_m, map.high_m], edit);
    };
    let [mut black_m, mut white_m] = range_m.map(Some);
    optional_row(ui, &BLACK, LOWEST_SPAN_M, &mut black_m, assumed_m[0]);
    optional_row(ui, &WHITE, HIGHEST_SPAN_M, &mut white_m, assumed_m[1]);
    edit.height_range_m = black_m.zip(white_m).map(Into::into);
}

/// Shows an optional number. While `chosen` is `None` the field shows `assumed`, and the reset
/// button sets `chosen` back to `None`.
pub fn optional_row<T>(
    ui: &mut Ui,
    parameter: &Parameter<T>,
    slider_range: RangeInclusive<f32>,
    chosen: &mut Option<f32>,
    assumed: f32,
) {
    let field = NumberField {
        label: parameter.label,
        unit: parameter.unit,
        help: parameter.help,
        default: assumed,
        slider_range,
        decimals: parameter.decimals,
    };
    // Once a value is chosen, the preview reports it as `assumed`, so the reset button cannot name
    // the number that it goes back to.
    let change = match *chosen {
        Some(value) => field.show_override_row(ui, value),
        None => field.show_row(ui, assumed).map(NumberChange::Set),
    };
    match change {
        Some(NumberChange::Reset) => *chosen = None,
        Some(NumberChange::Set(value)) => {
            *chosen = Some(value.clamp(*parameter.range.start(), *parameter.range.end()))
        }
        None => {}
    }
}

/// Shows how the file's numbers are read: their encoding, their unit, and a RAW file's size.
pub fn reading_rows(ui: &mut Ui, map: Option<&HeightMap>, edit: &mut ImportHeightMap) {
    let encodings = Choice::or_none(
        "Detect",
        [
            Choice::new(Encoding::Grey, "Grey, or plain numbers"),
            Choice::new(Encoding::TerrainRgb, "Terrain-RGB"),
            Choice::new(Encoding::Terrarium, "Terrarium"),
            Choice::new(Encoding::U8, "RAW, 8 bits"),
            Choice::new(Encoding::U16Le, "RAW, 16 bits, low byte first"),
            Choice::new(Encoding::U16Be, "RAW, 16 bits, high byte first"),
            Choice::new(Encoding::F32Le, "RAW, 32-bit floats"),
        ],
    );
    if let Some(encoding) = choice_row(
        ui,
        "Encoding",
        "How each sample is stored.",
        &edit.encoding,
        &encodings,
    ) {
        edit.encoding = encoding;
        edit.raw_size = edit
            .raw_size
            .filter(|_| encoding.is_none_or(Encoding::is_raw));
    }

    let detected_encoding = map.and_then(|map| map.heights.options.encoding);
    match edit.encoding.or(detected_encoding) {
        Some(encoding) if encoding.is_raw() => raw_size_row(ui, map, edit),
        None if is_named_raw(&edit.file.to_string_lossy()) => raw_size_row(ui, map, edit),
        Some(Encoding::TerrainRgb | Encoding::Terrarium) => {}
        _ if map.is_some_and(|map| map.heights.full_scale.is_some()) => {}
        _ => height_unit_row(ui, edit),
    }
}

fn height_unit_row(ui: &mut Ui, edit: &mut ImportHeightMap) {
    let units = Choice::or_none(
        "The file's own",
        [
            Choice::new(HeightUnit::Metres, "Metres"),
            Choice::new(HeightUnit::Decimetres, "Decimetres"),
            Choice::new(HeightUnit::Centimetres, "Centimetres"),
            Choice::new(HeightUnit::Feet, "Feet"),
            Choice::new(HeightUnit::UsSurveyFeet, "US survey feet"),
        ],
    );
    let help = "The unit of the file's heights, for a file that states none, or the wrong one.";
    if let Some(unit) = choice_row(ui, "Height unit", help, &edit.height_unit, &units) {
        edit.height_unit = unit;
    }
}

/// Shows the size of a RAW file, which has no header to give it.
fn raw_size_row(ui: &mut Ui, map: Option<&HeightMap>, edit: &mut ImportHeightMap) {
    let detected = map.and_then(|map| map.heights.options.raw_size);
    let shown = edit.raw_size.or(detected).unwrap_or(DEFAULT_RAW_SIZE);
    let [mut width, mut depth] = shown;
    row(
        ui,
        "Size",
        "The width and height in samples, which a RAW file does not store.",
        |ui, _| {
            sample_field(
                ui,
                "w ",
                "Samples in a row",
                &mut width,
                MIN_SIDE..=MAX_RAW_SIDE,
            );
            sample_field(ui, "h ", "Rows", &mut depth, MIN_SIDE..=MAX_RAW_SIDE);
        },
    );
    if [width, depth] != shown {
        edit.raw_size = Some([width, depth]);
        edit.crop = None;
    }
}
