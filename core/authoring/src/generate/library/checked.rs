//! Remembers the last libraries that passed their check with no warning.
//!
//! The check runs every generator at every level, which takes most of a second. An edit checks a
//! library, the pipeline then checks the same one, and undo brings an earlier one back.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Key;
use worldloom_runtime::weave::{Assets, Library};
use worldloom_runtime::xml::Element;

const REMEMBERED: usize = 4;

#[derive(PartialEq)]
struct SoundLibrary {
    assets: Key,
    roots: Vec<Element>,
}

/// The most recently used comes first.
static SOUND: Mutex<VecDeque<SoundLibrary>> = Mutex::new(VecDeque::new());

/// Returns the warnings of a library that was loaded from `roots` and `assets`.
pub fn check_library(library: &Library, roots: &[Element], assets: &Assets) -> Result<Vec<Error>> {
    let sound = || SOUND.lock().unwrap_or_else(PoisonError::into_inner);
    let this = SoundLibrary {
        assets: assets.fingerprint(),
        roots: roots.to_vec(),
    };
    if !sound().contains(&this) {
        // A warning names a line, which the comparison of elements ignores.
        let warnings = library.check(&library.generators())?;
        if !warnings.is_empty() {
            return Ok(warnings);
        }
    }

    let mut sound = sound();
    sound.retain(|other| *other != this);
    sound.push_front(this);
    sound.truncate(REMEMBERED);
    Ok(Vec::new())
}
