//! Encodes each picture once, though each of an export's tiles may embed it.

use std::sync::{Arc, Mutex, PoisonError, Weak};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::picture;

type Pixels = Grid<[u8; 4]>;

struct Encoded {
    /// While this exists, no other picture can have the same address.
    pixels: Weak<Pixels>,
    png: Arc<[u8]>,
}

static ENCODED: Mutex<Vec<Encoded>> = Mutex::new(Vec::new());

pub fn png_of(pixels: &Arc<Pixels>) -> Result<Arc<[u8]>> {
    let mut encoded = ENCODED.lock().unwrap_or_else(PoisonError::into_inner);
    encoded.retain(|entry| entry.pixels.strong_count() > 0);
    let is_the_same = |entry: &&Encoded| entry.pixels.as_ptr() == Arc::as_ptr(pixels);
    if let Some(entry) = encoded.iter().find(is_the_same) {
        return Ok(entry.png.clone());
    }

    let png: Arc<[u8]> = picture::encode(pixels)?.into();
    encoded.push(Encoded {
        pixels: Arc::downgrade(pixels),
        png: png.clone(),
    });
    Ok(png)
}
