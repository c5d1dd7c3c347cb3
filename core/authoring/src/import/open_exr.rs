//! OpenEXR: the first of the channels Y, R and Z, or else any but alpha.

use super::{Heights, Read};
use exr::prelude::{ReadChannels, ReadLayers};

pub(super) const SIGNATURE: [u8; 4] = [0x76, 0x2f, 0x31, 0x01];

pub(super) fn read(bytes: &[u8]) -> Read<Heights> {
    for header in exr::meta::MetaData::read_from_buffered(bytes, false)
        .map_err(super::damaged)?
        .headers
    {
        super::check_size(header.layer_size.0, header.layer_size.1)?;
    }
    let reader = exr::prelude::read()
        .no_deep_data()
        .largest_resolution_level()
        .all_channels()
        .first_valid_layer();
    let layer = reader
        .all_attributes()
        .non_parallel()
        .from_buffered(std::io::Cursor::new(bytes))
        .map_err(super::damaged)?
        .layer_data;
    let rank = |name: String| {
        ["Y", "R", "Z", "", "A"]
            .iter()
            .position(|known| *known == name)
            .unwrap_or(3)
    };
    let channel = layer
        .channel_data
        .list
        .iter()
        .min_by_key(|channel| rank(channel.name.to_string()))
        .ok_or("has no channels")?;
    Heights::in_metres(
        layer.size.0,
        layer.size.1,
        channel.sample_data.values_as_f32().collect(),
        None,
    )
}
