//! Draws an Azgaar map as its generator's political layer does.

use super::frame::Frame;
use crate::import::maps::{AzgaarMap, MapCell};
use glam::Vec2;
use worldloom_runtime::geometry::{Colour, Grid, HeightField, Region};

const SIDE_PX: usize = 600;
const WATER: Colour = Colour::hex(0x5f8fb4);
const NOBODYS_LAND: Colour = Colour::hex(0xd8d2bd);
const BURG: Colour = Colour::hex(0x202020);

pub fn draw(map: &AzgaarMap) -> Grid<[u8; 3]> {
    let frame = Frame::new(map, Vec2::ZERO, map.size_px, Some(map.size_px.x));
    let colour_of = |cell: &MapCell| {
        let state = map.states.iter().find(|state| state.number == cell.state);
        state.and_then(|state| state.colour).unwrap_or(NOBODYS_LAND)
    };
    let size = HeightField::grid_size(map.size_px, SIDE_PX);
    let mut picture = frame.raster(size).map(|cell| {
        cell.filter(|cell| cell.is_land())
            .map_or(WATER, colour_of)
            .0
    });

    for burg in map.burgs.iter().filter(|burg| frame.holds(burg.at_px)) {
        let dot = Region::between([frame.place(burg.at_px); 2], size).grown(1, size);
        for sample in dot.samples() {
            picture[sample] = BURG.0;
        }
    }
    picture
}
