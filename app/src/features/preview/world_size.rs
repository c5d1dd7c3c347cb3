//! Measures the total size of a built world's files, for the 3D tab's chart. That means encoding
//! them all, so it runs on a worker thread, once for each world.

use crate::worker::Latest;
use std::sync::{Arc, OnceLock, Weak};
use worldloom_runtime::world::encode_files;
use worldloom_runtime::{Result, World};

/// The size on disk of the world that was last passed to [`Self::measure`].
#[derive(Default)]
pub struct WorldSize {
    /// Started when it is first needed.
    worker: Option<Latest<Job, ()>>,
    /// The world being measured. It is used only for comparison, so a weak reference is enough.
    world: Weak<World>,
    /// Where the worker stores the size. Nothing polls the worker while the chart is hidden, so the
    /// result cannot come through the worker's queue.
    bytes: Arc<OnceLock<usize>>,
    /// The size of an earlier world, shown meanwhile so that the chart does not flicker.
    earlier_bytes: Option<usize>,
}

struct Job {
    world: Arc<World>,
    bytes: Arc<OnceLock<usize>>,
}

impl Job {
    fn run(self) -> Result<()> {
        let files = encode_files(&self.world.parts)?;
        let total = files.iter().map(|file| file.bytes.len()).sum();
        self.bytes.get_or_init(|| total);
        Ok(())
    }
}

impl WorldSize {
    /// Starts measuring a world, unless it is the same as the last.
    pub fn measure(&mut self, window: &egui::Context, world: &Arc<World>) {
        let requested = Arc::downgrade(world);
        if self.world.ptr_eq(&requested) {
            return;
        }
        self.earlier_bytes = self.bytes();
        self.world = requested;
        self.bytes = Arc::default();

        let worker = self
            .worker
            .get_or_insert_with(|| Latest::new(window, Job::run));
        // Discard old results. Errors can be ignored: the size stays unknown, and an export reports
        // them.
        while worker.poll().is_some() {}
        worker.request(Job {
            world: world.clone(),
            bytes: self.bytes.clone(),
        });
    }

    /// Returns the total size of the files, if it is known.
    pub fn bytes(&self) -> Option<usize> {
        // Check this before reading the size, since the worker may finish between the two reads.
        let is_busy = self.is_busy();
        match self.bytes.get() {
            Some(&bytes) => Some(bytes),
            None if is_busy => self.earlier_bytes,
            None => None,
        }
    }

    pub fn is_busy(&self) -> bool {
        // The job holds the only other reference, and drops it whether it succeeds or fails.
        Arc::strong_count(&self.bytes) > 1
    }
}
