//! Reads one channel of an OpenEXR image as heights in metres.

use super::survey::Survey;
use super::{Heights, Misreading, check_size};
use crate::import::input::{InputFile, ReadResult, damaged};
use exr::meta::MetaData;
use exr::prelude::{ReadChannels, ReadLayers};
use std::io::Cursor;

const SIGNATURE: [u8; 4] = [0x76, 0x2f, 0x31, 0x01];
/// Words in the name of the layer that holds the heights, among a render's other passes.
const PICTURE_LAYERS: [&str; 4] = ["height", "displace", "combined", "composite"];

pub fn recognises(file: &InputFile<'_>) -> bool {
    file.bytes.starts_with(&SIGNATURE)
}

pub fn read(file: &InputFile<'_>) -> ReadResult<Heights> {
    let pedantic = false;
    let metadata = MetaData::read_from_buffered(file.bytes, pedantic).map_err(damaged)?;
    for header in metadata.headers {
        check_size(header.layer_size.width(), header.layer_size.height())?;
    }

    let image = exr::prelude::read()
        .no_deep_data()
        .largest_resolution_level()
        .all_channels()
        .first_valid_layer()
        .all_attributes()
        .non_parallel()
        .from_buffered(Cursor::new(file.bytes))
        .map_err(damaged)?;
    let layer = image.layer_data;
    let channels = &layer.channel_data.list;
    let names: Vec<String> = channels
        .iter()
        .map(|channel| channel.name.to_string())
        .collect();

    let best = |rank: fn(&str) -> u8| (0..names.len()).min_by_key(|&index| rank(&names[index]));
    let right_channel = best(rank_in_layers).ok_or("has no channels")?;
    let format_1_channel = best(rank).unwrap_or(right_channel);
    let chosen = if file.options.as_format_1 {
        format_1_channel
    } else {
        right_channel
    };

    let values = |index: usize| channels[index].sample_data.values_as_f32();
    let survey = Survey::new(
        layer.size.width(),
        layer.size.height(),
        values(chosen).collect(),
    )?;
    let mut heights = survey.into_metres(None, file.options);
    if !values(right_channel).eq(values(format_1_channel)) && right_channel != format_1_channel {
        heights.corrects(Misreading::Channel);
    }
    if names[chosen].contains('.') {
        heights.notes.push(format!(
            "heights were read from the channel {}",
            names[chosen]
        ));
    }

    let layer_prefix = names[chosen].trim_end_matches(|character| character != '.');
    if let Some(alpha) = names
        .iter()
        .position(|name| *name == format!("{layer_prefix}A"))
        && alpha != chosen
    {
        let is_transparent: Vec<bool> = values(alpha).map(|alpha| alpha == 0.0).collect();
        heights.hide(|index| is_transparent.get(index) == Some(&true));
    }
    Ok(heights)
}

/// Ranks a channel whose name may start with its layer's, as in `ViewLayer.Combined.R`. The lowest
/// rank is read.
fn rank_in_layers(name: &str) -> u8 {
    let Some((layer, channel)) = name.rsplit_once('.') else {
        return rank(name);
    };
    let layer = layer.to_lowercase();
    let is_the_picture = PICTURE_LAYERS.iter().any(|word| layer.contains(word));
    match channel {
        // In a layer such as `Normal`, X, Y and Z are parts of a vector.
        "R" | "V" | "Y" | "Z" if is_the_picture => rank("R"),
        "R" => rank("Z"),
        "A" => rank("A"),
        _ => rank("any other"),
    }
}

/// Ranks a channel, where the lowest rank is read: luminance, red, depth, any other, then alpha.
fn rank(channel_name: &str) -> u8 {
    match channel_name {
        "Y" => 0,
        "R" => 1,
        "Z" => 2,
        "A" => 4,
        _ => 3,
    }
}
