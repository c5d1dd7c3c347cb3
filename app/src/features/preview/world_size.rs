//! Measures the files of a built world. That means encoding them all, so a worker does it, once
//! for each world that it is asked about.

use crate::worker::Latest;
use std::sync::{Arc, OnceLock, Weak};
use worldloom_runtime::world::encode_files;
use worldloom_runtime::{Result, World};

/// The size of the last world that was asked about.
#[derive(Default)]
pub struct WorldSize {
    /// Started when it is first needed.
    worker: Option<Latest<Job, ()>>,
    /// The last world that was asked about. It is only compared, so it is not kept alive.
    world: Weak<World>,
    /// Where the worker puts that world's size. Nothing polls the worker while the chart is out of
    /// sight, so the answer does not come through its queue.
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
        let asked = Arc::downgrade(world);
        if self.world.ptr_eq(&asked) {
            return;
        }
        self.earlier_bytes = self.bytes();
        self.world = asked;
        self.bytes = Arc::default();

        let worker = self
            .worker
            .get_or_insert_with(|| Latest::new(window, Job::run));
        // Empty its queue. A world that cannot be encoded has no size, and exporting it says why.
        while worker.poll().is_some() {}
        worker.request(Job {
            world: world.clone(),
            bytes: self.bytes.clone(),
        });
    }

    /// The total size of the files, if it is known.
    pub fn bytes(&self) -> Option<usize> {
        // Asked first, since the worker may finish between the two questions.
        let is_busy = self.is_busy();
        match self.bytes.get() {
            Some(&bytes) => Some(bytes),
            None if is_busy => self.earlier_bytes,
            None => None,
        }
    }

    pub fn is_busy(&self) -> bool {
        // The job holds the other reference until it ends, in whatever way.
        Arc::strong_count(&self.bytes) > 1
    }
}
