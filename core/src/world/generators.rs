//! A world's library, and the tapes compiled from it: once for each generator, set of aspects and level.

use super::layout::Layout;
use super::{Batch, Config};
use crate::error::Result;
use crate::geometry::Key;
use crate::weave::{Level, Library, Tape};
use crate::xml::Element;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Debug)]
pub(super) struct Generators {
    pub library: Library,
    fingerprint: Key,
    compiled: Mutex<HashMap<Key, Arc<Tapes>>>,
}

#[derive(Debug)]
pub(super) struct Tapes {
    /// From level 0 to the library's coarsest.
    detail: Vec<Tape>,
    physics: Tape,
    pub fingerprint: Key,
}

impl Tapes {
    pub fn at(&self, level: Level) -> &Tape {
        match level {
            Level::Detail(level) => &self.detail[usize::from(level).min(self.detail.len() - 1)],
            Level::Physics => &self.physics,
        }
    }

    pub fn reads_ground(&self) -> bool {
        self.detail.iter().any(|tape| tape.reads_ground)
    }
}

impl Generators {
    pub fn load(world: &Element, earlier: Option<&Arc<Self>>) -> Result<Arc<Self>> {
        let fingerprint = world.named("Library").fold(Key::default(), |key, library| key.label(&library.to_string()));
        match earlier.filter(|earlier| earlier.fingerprint == fingerprint) {
            Some(earlier) => Ok(earlier.clone()),
            None => Ok(Arc::new(Self {
                library: Library::load(world.named("Library"))?,
                fingerprint,
                compiled: Mutex::default(),
            })),
        }
    }

    pub fn tapes_for(&self, batch: &Batch, config: &Config, layout: &Layout) -> Result<Arc<Tapes>> {
        let (header, library, inputs) = (&batch.header, &self.library, batch.properties());
        let community = config.communities.iter().find(|community| community.id() == header.community);
        let town = layout.towns.iter().find(|town| town.id == header.town);
        let mut tags = vec![("style", header.style.as_str()), ("community", &header.community), ("town", &header.town)];
        tags.extend(community.map(|community| ("community", community.name.as_str())));
        tags.extend(town.map(|town| ("town", town.name.as_str())));
        tags.retain(|(_, value)| !value.is_empty());
        let node = library.generator(&header.generator)?;
        let aspects = library.aspects_for(&node, &tags);

        let fingerprint = inputs.iter().fold(self.fingerprint.label(&node.name), |key, input| key.label(input));
        let fingerprint = aspects.iter().fold(fingerprint, |key, &aspect| key.with(aspect as u64));
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(tapes) = compiled.get(&fingerprint) {
            return Ok(tapes.clone());
        }
        let mut woven = library.weave(&node, &tags, Level::Detail(0))?;
        let mut physics = woven.clone();
        library.apply_rules(&mut physics, &node, Level::Physics)?;
        let mut detail = Vec::new();
        for level in 0..=library.coarsest_level() {
            library.apply_rules(&mut woven, &node, Level::Detail(level))?;
            detail.push(woven.compile(&inputs)?);
        }
        let tapes = Arc::new(Tapes { detail, physics: physics.compile(&inputs)?, fingerprint });
        compiled.insert(fingerprint, tapes.clone());
        Ok(tapes)
    }
}
