//! What the GPU holds a copy of, and which parts of that copy are out of date.

use std::ops::{Deref, Range};

/// Two changes with no more than this many items between them are sent together, which is cheaper than two calls.
const LARGEST_GAP: usize = 8;

#[derive(Default)]
pub struct Buffer<T> {
    items: Vec<T>,
    /// A bit for each item.
    is_changed: Vec<u64>,
}

impl<T> Buffer<T> {
    /// One past the end adds an item.
    pub(super) fn set(&mut self, index: usize, item: T) {
        if index == self.items.len() {
            self.items.push(item)
        } else {
            self.items[index] = item
        }
        self.is_changed
            .resize(self.is_changed.len().max(index / 64 + 1), 0);
        self.is_changed[index / 64] |= 1 << (index % 64);
    }

    pub(super) fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    /// The items that were set since the last call.
    pub fn take_changes(&mut self) -> Vec<Range<usize>> {
        let mut runs = Vec::<Range<usize>>::new();
        for (word, bits) in self.is_changed.iter_mut().enumerate() {
            while *bits != 0 {
                let index = word * 64 + bits.trailing_zeros() as usize;
                *bits &= *bits - 1;
                match runs.last_mut() {
                    _ if index >= self.items.len() => {}
                    Some(run) if index <= run.end + LARGEST_GAP => run.end = index + 1,
                    _ => runs.push(index..index + 1),
                }
            }
        }
        runs
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}
