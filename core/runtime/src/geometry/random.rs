//! Stateless random numbers. Each value is a hash of what it is for (a seed, an item, a purpose),
//! so no value depends on how many were drawn before it.
//!
//! Built from FNV-1a and the SplitMix64 finaliser. Saved worlds depend on these exact outputs.

use glam::Vec2;

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

/// A hash that stands in for a random number generator. Derive a key for each choice, and then
/// read one value from it: `town_key.label("lot").with(7).between(8.0, 12.0)`.
///
/// The same key always gives the same value. Keys also serve as fingerprints of data.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Key(pub u64);

impl Key {
    /// Creates the root key for a seed. All other keys are derived from it.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(0).with(seed)
    }

    /// Derives the key of a numbered item.
    #[must_use]
    #[inline]
    pub const fn with(self, number: u64) -> Self {
        let mut z = (self.0.rotate_left(23) ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(z ^ (z >> 31))
    }

    /// Derives the key of a named purpose.
    #[must_use]
    #[inline]
    pub fn label(self, purpose: &str) -> Self {
        self.bytes(purpose.as_bytes())
    }

    /// Derives a key from any data.
    #[must_use]
    #[inline]
    pub fn bytes(self, bytes: &[u8]) -> Self {
        let mut hash = FNV_OFFSET_BASIS;
        for &byte in bytes {
            hash = (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        }
        self.with(hash)
    }

    /// Derives the key of a point on a lattice.
    #[must_use]
    #[inline]
    pub fn cell(self, x: i32, z: i32) -> Self {
        self.with((u64::from(x as u32) << 32) | u64::from(z as u32))
    }

    /// Returns a uniform value that is at least 0 and less than 1.
    #[inline]
    pub fn unit(self) -> f32 {
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    /// Returns a uniform point in the unit square.
    #[inline]
    pub fn unit_pair(self) -> Vec2 {
        Vec2::new(self.unit(), Self(self.0 << 24).unit())
    }

    /// Returns a uniform value from `low` to `high`.
    #[inline]
    pub fn between(self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// Returns a uniform whole number below `count`, or 0 if `count` is 0.
    #[inline]
    pub fn below(self, count: usize) -> usize {
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mixer_gives_the_published_first_output_of_splitmix64() {
        assert_eq!(Key::new(0).0, 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn neighbouring_cells_fill_the_unit_range_evenly() {
        let mut tenths = [0; 10];
        for i in 0..10_000 {
            tenths[Key::new(1).cell(i % 100, i / 100).below(10)] += 1;
        }
        assert!(
            tenths.iter().all(|count| (900..1100).contains(count)),
            "{tenths:?}"
        );
    }
}
