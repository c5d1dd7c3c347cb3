//! A set of painted layers, one for each row of one of the catalogue's tables: the resources, the
//! ground layers or the biomes. They go by the rows' names, so they survive a change of order.

use super::Layer;
use glam::USizeVec2;
use std::collections::BTreeMap;

/// Layers of one size. A row that was never painted has none.
#[derive(Debug, Clone)]
pub struct PaintLayers {
    /// The value of a sample that has no paint.
    blank: u8,
    size: USizeVec2,
    layers: BTreeMap<String, Layer<u8>>,
}

/// A layer with no paint on it is not saved, so it does not count.
impl PartialEq for PaintLayers {
    fn eq(&self, other: &Self) -> bool {
        self.layers == other.layers || self.painted().eq(other.painted())
    }
}

impl PaintLayers {
    pub fn new(blank: u8, size: USizeVec2) -> Self {
        Self {
            blank,
            size,
            layers: BTreeMap::new(),
        }
    }

    pub fn blank(&self) -> u8 {
        self.blank
    }

    pub fn size(&self) -> USizeVec2 {
        self.size
    }

    /// Returns the layers that have paint on them, by name.
    pub fn painted(&self) -> impl Iterator<Item = (&str, &Layer<u8>)> {
        let layers = self
            .layers
            .iter()
            .map(|(name, layer)| (name.as_str(), layer));
        layers.filter(|(_, layer)| !layer.is_all(self.blank))
    }

    pub fn is_blank(&self) -> bool {
        self.painted().next().is_none()
    }

    /// Returns a row's layer, unless it has no paint.
    pub fn get(&self, name: &str) -> Option<&Layer<u8>> {
        self.layers
            .get(name)
            .filter(|layer| !layer.is_all(self.blank))
    }

    /// Returns a copy of a row's layer, which is blank if it has no paint. Copies share their
    /// tiles.
    pub fn get_or_blank(&self, name: &str) -> Layer<u8> {
        let layer = self.layers.get(name).cloned();
        layer.unwrap_or_else(|| Layer::sized(self.size, self.blank))
    }

    /// Returns a row's layer to paint on.
    pub fn get_mut(&mut self, name: &str) -> &mut Layer<u8> {
        let entry = self.layers.entry(name.into());
        entry.or_insert_with(|| Layer::sized(self.size, self.blank))
    }

    /// Sets a row's layer. All the layers then have the finest of their sizes.
    pub fn insert(&mut self, name: &str, layer: Layer<u8>) {
        let size = if self.is_blank() {
            layer.size()
        } else {
            layer.size().max(self.size)
        };
        self.layers.insert(name.into(), layer);
        self.resize(size);
    }

    pub fn remove(&mut self, name: &str) {
        self.layers.remove(name);
    }

    pub fn clear(&mut self) {
        self.layers.clear();
    }

    /// Returns the size that the layers should have for a stroke: see [`Layer::size_to_paint`].
    pub fn size_to_paint(&self, wanted: USizeVec2) -> USizeVec2 {
        self.painted()
            .next()
            .map_or(wanted, |(_, layer)| layer.size_to_paint(wanted))
    }

    pub fn resize(&mut self, size: USizeVec2) {
        self.size = size;
        for layer in self.layers.values_mut() {
            *layer = layer.resampled(size);
        }
    }

    /// Returns how many bytes of these layers are not shared with `other`.
    pub(super) fn unshared_bytes(&self, other: &Self) -> usize {
        let layers = self.layers.iter();
        layers
            .map(|(name, layer)| layer.unshared_bytes(&other.get_or_blank(name)))
            .sum()
    }
}
