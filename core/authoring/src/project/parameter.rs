//! The description of a numeric setting, which the file format, validation and the editor share.

use std::ops::RangeInclusive;
use worldloom_runtime::geometry::Key;

/// One numeric setting of a `T`: its names, its limits, and the field that holds it.
pub struct Parameter<T> {
    /// Its name in files and scripts.
    pub key: &'static str,
    /// Its name on screen.
    pub label: &'static str,
    pub unit: &'static str,
    /// What it does, for a tooltip.
    pub help: &'static str,
    pub default: f32,
    pub range: RangeInclusive<f32>,
    /// How many decimals to show. With 0, only whole numbers are valid.
    pub decimals: usize,
    /// Returns the field of a `T` that holds the setting.
    pub field: fn(&mut T) -> &mut f32,
}

impl<T: Clone> Parameter<T> {
    pub fn get(&self, owner: &T) -> f32 {
        // `field` needs mutable access, and owners are cheap to clone.
        *(self.field)(&mut owner.clone())
    }

    /// Sets the nearest valid value, so that whatever is set can be saved and opened again.
    pub fn set(&self, owner: &mut T, value: f32) {
        let mut valid = if value.is_nan() {
            self.default
        } else {
            value.clamp(*self.range.start(), *self.range.end())
        };
        if self.decimals == 0 {
            valid = valid.round();
        }
        *(self.field)(owner) = valid;
    }

    /// Mixes the setting into the hash `key`. A default value leaves the hash unchanged.
    pub(super) fn hash(&self, owner: &T, key: Key) -> Key {
        let value = self.get(owner);
        if value == self.default {
            key
        } else {
            key.label(self.key).with(value.to_bits().into())
        }
    }
}
