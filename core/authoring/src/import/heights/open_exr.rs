//! Reads one channel of an OpenEXR image as heights in metres.

use super::{Heights, check_size};
use crate::import::input::{InputFile, ReadResult, damaged};
use exr::meta::MetaData;
use exr::prelude::{ReadChannels, ReadLayers};
use std::io::Cursor;

const SIGNATURE: [u8; 4] = [0x76, 0x2f, 0x31, 0x01];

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

    let channels = layer.channel_data.list.iter();
    let channel = channels
        .min_by_key(|channel| rank(&channel.name.to_string()))
        .ok_or("has no channels")?;
    let cells = channel.sample_data.values_as_f32().collect();
    Heights::in_metres(layer.size.width(), layer.size.height(), cells, None)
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
