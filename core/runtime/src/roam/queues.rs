//! The two priority queues of ROAM, the adaptive ground mesh: the diamonds (pairs of triangles)
//! that could be split, and those that could be merged. A priority is a screen-space error.
//!
//! Recomputing every priority in every frame would cost too much. So a diamond is queued under a
//! bound on its priority, which expires when the camera has travelled far enough to break it.

use super::triangulation::Id;
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Queue {
    /// The highest priority comes first, and keys are upper bounds.
    Split,
    /// The lowest priority comes first, and keys are lower bounds.
    Merge,
}

/// A diamond's sort key, and how long it stays valid.
#[derive(Clone, Copy)]
pub(super) struct QueueKey {
    /// A bound on its priority. It is never negative.
    pub priority_px: f32,
    /// The bound holds until the camera has travelled more than this.
    pub slack_m: f32,
}

/// The first diamond of a queue.
#[derive(Clone, Copy)]
pub(super) struct Head {
    pub id: Id,
    pub priority_px: f32,
    /// Whether `priority_px` is the exact priority, and not just a bound.
    pub is_exact: bool,
}

/// Where a diamond is in the sets. Floats are kept as their bits, which sort in the same order,
/// since none is negative.
#[derive(Clone, Copy)]
struct QueueEntry {
    queue: Queue,
    priority_bits: u32,
    /// The odometer's reading after which the key may be wrong.
    expiry_bits: u64,
    is_exact: bool,
}

#[derive(Default)]
pub(super) struct Queues {
    /// Indexed by diamond id.
    entries: Vec<Option<QueueEntry>>,
    /// `(priority_bits, id)` of each diamond in the split queue.
    splits: BTreeSet<(u32, Id)>,
    /// `(priority_bits, id)` of each diamond in the merge queue.
    merges: BTreeSet<(u32, Id)>,
    /// `(expiry_bits, id)` of each queued diamond whose key can expire.
    by_expiry: BTreeSet<(u64, Id)>,
    /// How far the camera has travelled in all.
    odometer_m: f64,
}

impl Queues {
    /// Adds to the distance that the camera has travelled.
    pub fn travel(&mut self, distance_m: f32) {
        self.odometer_m += f64::from(distance_m);
    }

    /// Adds a diamond that is in neither queue.
    pub fn insert(&mut self, id: Id, queue: Queue, key: QueueKey) {
        let entry = QueueEntry {
            queue,
            priority_bits: key.priority_px.to_bits(),
            expiry_bits: (self.odometer_m + f64::from(key.slack_m)).to_bits(),
            // A key with infinite slack does not depend on the camera's position at all.
            is_exact: key.slack_m == 0.0 || key.slack_m == f32::INFINITY,
        };

        let index = id as usize;
        if index >= self.entries.len() {
            self.entries.resize(index + 1, None);
        }
        self.entries[index] = Some(entry);
        self.set_of(queue).insert((entry.priority_bits, id));
        if key.slack_m.is_finite() {
            self.by_expiry.insert((entry.expiry_bits, id));
        }
    }

    /// Removes a diamond from its queue, if it is in one.
    pub fn remove(&mut self, id: Id) {
        if let Some(entry) = self.entries.get_mut(id as usize).and_then(Option::take) {
            self.set_of(entry.queue).remove(&(entry.priority_bits, id));
            self.by_expiry.remove(&(entry.expiry_bits, id));
        }
    }

    /// Returns the diamonds whose keys may no longer hold.
    pub fn expired(&self) -> impl Iterator<Item = Id> {
        let now = (self.odometer_m.to_bits(), 0);
        self.by_expiry.range(..now).map(|&(_, id)| id)
    }

    pub fn head(&self, queue: Queue) -> Option<Head> {
        let &(priority_bits, id) = match queue {
            Queue::Split => self.splits.last()?,
            Queue::Merge => self.merges.first()?,
        };
        Some(Head {
            id,
            priority_px: f32::from_bits(priority_bits),
            is_exact: self.entries[id as usize]?.is_exact,
        })
    }

    fn set_of(&mut self, queue: Queue) -> &mut BTreeSet<(u32, Id)> {
        match queue {
            Queue::Split => &mut self.splits,
            Queue::Merge => &mut self.merges,
        }
    }
}
