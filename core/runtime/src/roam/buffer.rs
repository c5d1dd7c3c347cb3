//! A list that tracks which items have changed, so that only those are uploaded to the GPU.

use std::ops::{Deref, Range};

/// Two changes with no more than this many items between them are sent together, which is cheaper
/// than two calls.
const MAX_GAP: usize = 8;
const WORD_BITS: usize = u64::BITS as usize;

/// A list that remembers which items were set. It reads as a slice.
#[derive(Default)]
pub struct Buffer<T> {
    items: Vec<T>,
    /// A bit for each item, set if it has changed.
    changed_bits: Vec<u64>,
}

impl<T> Buffer<T> {
    /// Replaces an item, or adds one if `index` is the length.
    pub(super) fn set(&mut self, index: usize, item: T) {
        if index == self.items.len() {
            self.items.push(item);
        } else {
            self.items[index] = item;
        }

        let word = index / WORD_BITS;
        if word >= self.changed_bits.len() {
            self.changed_bits.resize(word + 1, 0);
        }
        self.changed_bits[word] |= 1 << (index % WORD_BITS);
    }

    pub(super) fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    /// Returns ranges that cover every item set since the last call, and clears the record.
    pub fn take_changes(&mut self) -> Vec<Range<usize>> {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for (word, bits) in self.changed_bits.iter_mut().enumerate() {
            while *bits != 0 {
                let index = word * WORD_BITS + bits.trailing_zeros() as usize;
                // Clears the lowest bit that is set.
                *bits &= *bits - 1;

                let was_popped = index >= self.items.len();
                if was_popped {
                    continue;
                }
                match ranges.last_mut() {
                    Some(range) if index <= range.end + MAX_GAP => range.end = index + 1,
                    _ => ranges.push(index..index + 1),
                }
            }
        }
        ranges
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}
