//! Finds the voids that a TIFF marks other than by a value: with alpha, with a mask, or by leaving
//! blocks out.

use crate::import::heights::Heights;
use crate::import::input::ReadResult;
use crate::import::pictures::tiff::Tiff;
use tiff_reader::Ifd;

const SUBFILE_TYPE_TAG: u16 = 254;
/// The subfile type of a mask at full resolution.
const MASK_SUBFILE: u32 = 4;

/// `mask_file` is the `.msk` that GDAL writes beside a TIFF.
pub fn hide_masked_samples(
    tiff: &Tiff,
    mask_file: Option<&[u8]>,
    heights: &mut Heights,
) -> ReadResult<()> {
    let mut masks = Vec::new();
    if let Some(band) = tiff.alpha_band() {
        masks.push(tiff.band(&tiff.directory, band)?);
    }
    if let Some(directory) = tiff
        .file
        .ifds()
        .iter()
        .find(|directory| is_mask_of(tiff, directory))
    {
        masks.push(tiff.band(directory, 0)?);
    }
    if let Some(bytes) = mask_file {
        let mask = Tiff::open(bytes).map_err(|reason| format!("has a .msk file that {reason}"))?;
        if [mask.width, mask.depth] != [tiff.width, tiff.depth] {
            return Err("has a .msk file of another size".into());
        }
        masks.push(mask.band(&mask.directory, 0)?);
    }
    for mask in masks {
        heights.hide(|index| mask.get(index) == Some(&0.0));
    }
    hide_missing_blocks(tiff, heights);
    Ok(())
}

fn is_mask_of(tiff: &Tiff, directory: &Ifd) -> bool {
    let subfile_type = directory
        .tag(SUBFILE_TYPE_TAG)
        .and_then(|tag| tag.value.as_u32());
    subfile_type == Some(MASK_SUBFILE)
        && directory.width() as usize == tiff.width
        && directory.height() as usize == tiff.depth
}

/// Hides the tiles or strips that a sparse file does not store.
fn hide_missing_blocks(tiff: &Tiff, heights: &mut Heights) {
    let directory = &tiff.directory;
    let byte_counts = directory
        .tile_byte_counts()
        .or(directory.strip_byte_counts())
        .unwrap_or_default();
    if !byte_counts.contains(&0) {
        return;
    }

    let block_width = directory.tile_width().unwrap_or(directory.width()).max(1) as usize;
    let block_depth = directory
        .tile_height()
        .unwrap_or(directory.rows_per_strip())
        .max(1) as usize;
    let blocks_across = tiff.width.div_ceil(block_width);
    heights.hide(|index| {
        let block_column = index % tiff.width / block_width;
        let block_row = index / tiff.width / block_depth;
        byte_counts.get(block_row * blocks_across + block_column) == Some(&0)
    });
}
