//! A world's library, and the tapes compiled from it: once for each generator, set of aspects and level.

use super::layout::Layout;
use super::{Batch, Config};
use crate::error::Result;
use crate::geometry::Key;
use crate::weave::{Assets, Level, Library, Tape};
use crate::xml::Element;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

type Compiled = OnceLock<Result<Arc<Tapes>>>;

#[derive(Debug)]
pub(super) struct Generators {
    pub library: Library,
    fingerprint: Key,
    assets_fingerprint: Key,
    compiled: Mutex<HashMap<Key, Arc<Compiled>>>,
}

#[derive(Debug)]
pub(super) struct Tapes {
    /// From level 0 to the library's coarsest, and then the physics shape.
    levels: Vec<Tape>,
    pub fingerprint: Key,
}

impl Tapes {
    #[inline]
    pub fn at(&self, level: Level) -> &Tape {
        match level {
            Level::Detail(level) => &self.levels[usize::from(level).min(self.levels.len() - 2)],
            Level::Physics => &self.levels[self.levels.len() - 1],
        }
    }

    pub fn reads_ground(&self) -> bool {
        self.levels.iter().any(|tape| tape.reads_ground)
    }
}

impl Generators {
    pub fn load(
        world: &Element,
        assets: &Arc<Assets>,
        earlier: Option<&Arc<Self>>,
    ) -> Result<Arc<Self>> {
        let same_assets = earlier.filter(|earlier| Arc::ptr_eq(&earlier.library.assets, assets));
        let assets_fingerprint = same_assets.map_or_else(
            || assets.fingerprint(),
            |earlier| earlier.assets_fingerprint,
        );
        let fingerprint = world
            .named("Library")
            .fold(assets_fingerprint, |key, library| {
                key.label(&library.to_string())
            });
        match earlier.filter(|earlier| earlier.fingerprint == fingerprint) {
            Some(earlier) => Ok(earlier.clone()),
            None => Ok(Arc::new(Self {
                library: Library::load(world.named("Library"), assets.clone())?,
                assets_fingerprint,
                fingerprint,
                compiled: Mutex::default(),
            })),
        }
    }

    pub fn tapes_for(&self, batch: &Batch, config: &Config, layout: &Layout) -> Result<Arc<Tapes>> {
        let (header, library, inputs) = (&batch.header, &self.library, batch.properties());
        let tags = header.tags(config, layout);
        let node = library.generator(&header.generator)?;
        let aspects = library.aspects_for(&node, &tags);

        let fingerprint = inputs
            .iter()
            .fold(self.fingerprint.label(&node.name), |key, input| {
                key.label(input)
            });
        let fingerprint = aspects
            .iter()
            .fold(fingerprint, |key, &aspect| key.with(aspect as u64));
        let slot = self
            .compiled
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(fingerprint)
            .or_default()
            .clone();
        slot.get_or_init(|| {
            library.compile_levels(&node, &tags, &inputs).map(|levels| {
                Tapes {
                    levels,
                    fingerprint,
                }
                .into()
            })
        })
        .clone()
    }
}

impl super::BatchHeader {
    /// What aspects may select its batch by.
    pub fn tags<'a>(
        &'a self,
        config: &'a Config,
        layout: &'a Layout,
    ) -> Vec<(&'static str, &'a str)> {
        let community = config
            .communities
            .iter()
            .find(|community| community.id.to_string() == self.community);
        let town = layout.towns.iter().find(|town| town.id == self.town);
        let mut tags = vec![
            ("style", self.style.as_str()),
            ("community", &self.community),
            ("town", &self.town),
        ];
        tags.extend(community.map(|community| ("community", community.name.as_str())));
        tags.extend(town.map(|town| ("town", town.name.as_str())));
        tags.retain(|(_, value)| !value.is_empty());
        tags
    }
}
