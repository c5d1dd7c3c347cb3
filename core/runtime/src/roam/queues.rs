//! The split and merge queues, with priorities that are recomputed only when the camera has travelled far enough for
//! one to matter.

use super::triangulation::Id;
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Queue {
    Split,
    Merge,
}

#[derive(Clone, Copy)]
struct Entry {
    queue: Queue,
    /// The bits of a float that is not negative, which sort as it does.
    key: u32,
    expires: u64,
    is_exact: bool,
}

/// A key is a bound on the priority: from above in the split queue, and from below in the merge queue.
#[derive(Default)]
pub(super) struct Queues {
    entries: Vec<Option<Entry>>,
    by_key: [BTreeSet<(u32, Id)>; 2],
    by_expiry: BTreeSet<(u64, Id)>,
    /// How far the camera has travelled in all.
    pub odometer_m: f64,
}

impl Queues {
    pub fn remove(&mut self, id: Id) {
        if let Some(entry) = self.entries.get_mut(id as usize).and_then(Option::take) {
            self.by_key[entry.queue as usize].remove(&(entry.key, id));
            self.by_expiry.remove(&(entry.expires, id));
        }
    }

    /// The key holds until the camera has travelled more than `slack_m` from here.
    pub fn insert(&mut self, id: Id, queue: Queue, key: f32, slack_m: f32) {
        let expires = (self.odometer_m + f64::from(slack_m)).to_bits();
        let entry = Entry {
            queue,
            key: key.to_bits(),
            expires,
            is_exact: slack_m == 0.0 || slack_m == f32::INFINITY,
        };
        self.entries
            .resize(self.entries.len().max(id as usize + 1), None);
        self.entries[id as usize] = Some(entry);
        self.by_key[queue as usize].insert((entry.key, id));
        if slack_m.is_finite() {
            self.by_expiry.insert((expires, id));
        }
    }

    pub fn expired(&self) -> impl Iterator<Item = Id> {
        self.by_expiry
            .range(..(self.odometer_m.to_bits(), 0))
            .map(|&(_, id)| id)
    }

    /// The next to split or to merge, its key, and whether that is its very priority.
    pub fn first(&self, queue: Queue) -> Option<(Id, f32, bool)> {
        let keys = &self.by_key[queue as usize];
        let &(key, id) = if queue == Queue::Split {
            keys.last()
        } else {
            keys.first()
        }?;
        Some((id, f32::from_bits(key), self.entries[id as usize]?.is_exact))
    }
}
