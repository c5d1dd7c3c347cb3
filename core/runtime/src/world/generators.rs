//! A world's library of generators (XML programs that build meshes), and a cache of their tapes. A
//! tape is a generator compiled to a flat list of operations, for one level of detail.
//!
//! Batches of instances share tapes if they have the same generator, set the same properties, and
//! are modified by the same aspects (rules that patch generators).

use super::layout::Layout;
use super::{BatchHeader, Config};
use crate::error::Result;
use crate::geometry::Key;
use crate::patterns::version_1;
use crate::weave::{Assets, Level, Library, Tape};
use crate::xml::Element;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Filled by the first thread that needs it. Other threads wait for the result.
type CacheEntry = OnceLock<Result<Arc<Tapes>>>;

/// A library and its compiled tapes. Successive worlds share it while the library is unchanged.
#[derive(Debug)]
pub(super) struct Generators {
    pub library: Library,
    /// A hash of the library's XML and its assets.
    fingerprint: Key,
    assets_fingerprint: Key,
    /// Keyed by [`Tapes::fingerprint`].
    cache: Mutex<HashMap<Key, Arc<CacheEntry>>>,
}

/// One generator, compiled for every level of detail.
#[derive(Debug)]
pub(super) struct Tapes {
    /// The tapes from level 0 to the library's coarsest. One more, the last, makes the physics
    /// shape.
    levels: Vec<Tape>,
    /// A hash of everything that they were compiled from.
    pub fingerprint: Key,
}

impl Tapes {
    /// Returns the tape for a level. A level beyond the coarsest is clamped to the coarsest.
    #[inline]
    pub fn at(&self, level: Level) -> &Tape {
        let physics = self.levels.len() - 1;
        let coarsest = physics - 1;
        match level {
            Level::Detail(level) => &self.levels[usize::from(level).min(coarsest)],
            Level::Physics => &self.levels[physics],
        }
    }

    pub fn colours_vertices(&self) -> bool {
        self.levels.iter().any(Tape::colours_vertices)
    }

    pub fn reads_ground(&self) -> bool {
        self.levels.iter().any(|tape| tape.reads_ground)
    }
}

impl Generators {
    /// Loads the libraries under the root of `world.xml`, or returns `earlier` if they and the
    /// assets are unchanged.
    pub fn load(
        root: &Element,
        config: &Config,
        assets: &Arc<Assets>,
        earlier: Option<&Arc<Self>>,
    ) -> Result<Arc<Self>> {
        let assets_fingerprint = match earlier {
            Some(earlier) if Arc::ptr_eq(&earlier.library.assets, assets) => {
                earlier.assets_fingerprint
            }
            _ => assets.fingerprint(),
        };
        let has_flat_patterns = config.catalogue.has_flat_patterns;
        let mut fingerprint = assets_fingerprint.with(has_flat_patterns.into());
        for library in root.named("Library") {
            fingerprint = fingerprint.label(&library.to_string());
        }

        if let Some(earlier) = earlier
            && earlier.fingerprint == fingerprint
        {
            return Ok(earlier.clone());
        }
        let mut library = Library::load(root.named("Library"), assets.clone())?;
        for material in &mut library.materials {
            material.is_flat = has_flat_patterns && version_1::has(material.pattern);
        }
        Ok(Arc::new(Self {
            library,
            fingerprint,
            assets_fingerprint,
            cache: Mutex::default(),
        }))
    }

    /// Returns a batch's tapes from the cache, compiling them first if they are not there. `inputs`
    /// are the properties that its instances set.
    pub fn tapes_for(
        &self,
        header: &BatchHeader,
        inputs: &[&str],
        config: &Config,
        layout: &Layout,
    ) -> Result<Arc<Tapes>> {
        let generator = self.library.generator(&header.generator)?;

        let mut tags = header.tags(config, layout);
        tags.extend(inputs.iter().map(|&input| (BatchHeader::SETS_TAG, input)));

        let mut fingerprint = self.fingerprint.label(&generator.name);
        for input in inputs {
            fingerprint = fingerprint.label(input);
        }
        for aspect in self.library.aspects_for(&generator, &tags) {
            fingerprint = fingerprint.with(aspect as u64);
        }
        fingerprint = fingerprint.label("rules");
        for rule_set in self.library.rule_sets_for(&generator, &tags) {
            fingerprint = fingerprint.with(rule_set as u64);
        }

        let compile = || {
            let levels = self.library.compile_levels(&generator, &tags, inputs)?;
            Ok(Arc::new(Tapes {
                levels,
                fingerprint,
            }))
        };
        self.cache_entry(fingerprint).get_or_init(compile).clone()
    }

    /// Finds or adds a cache entry. The lock is released on return, so that different generators
    /// compile in parallel.
    fn cache_entry(&self, fingerprint: Key) -> Arc<CacheEntry> {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        cache.entry(fingerprint).or_default().clone()
    }
}

impl BatchHeader {
    /// The attribute by which an aspect selects the batches whose instances set a property.
    pub const SETS_TAG: &str = "sets";
    /// The tag of a batch that stands in snow.
    pub const SNOW_TAG: (&str, &str) = ("weather", "snow");

    /// Returns the attributes and values by which an aspect may select this batch. Its community
    /// and its town are listed both by id and by name.
    pub fn tags<'a>(
        &'a self,
        config: &'a Config,
        layout: &'a Layout,
    ) -> Vec<(&'static str, &'a str)> {
        let mut tags = vec![
            ("style", self.style.as_str()),
            ("community", &self.community),
            ("town", &self.town),
        ];

        let mut communities = config.communities.iter();
        if let Some(community) = communities.find(|other| other.id.to_string() == self.community) {
            tags.push(("community", &community.name));
        }
        if let Some(town) = layout.towns.iter().find(|town| town.id == self.town) {
            tags.push(("town", &town.name));
        }

        if self.is_snowy {
            tags.push(Self::SNOW_TAG);
        }
        tags.retain(|(_, value)| !value.is_empty());
        tags
    }
}
