//! Keeps a world generated from the newest snapshot, while the last good one stays on screen.

use super::worker::Latest;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use worldloom_authoring::Project;
use worldloom_authoring::generate::{Generated, Pipeline};
use worldloom_runtime::Error;

#[derive(Default)]
struct Signals {
    step: AtomicUsize,
    /// Requests with a lower number are no longer wanted.
    oldest_wanted: AtomicUsize,
}

pub struct Generation {
    worker: Latest<(usize, Project), Generated>,
    request_count: usize,
    signals: Arc<Signals>,
    requested: Option<Project>,
    result: Option<Generated>,
    pub error: Option<Error>,
}

impl Generation {
    pub fn new(context: &egui::Context) -> Self {
        let (signals, mut generator) = (Arc::new(Signals::default()), Pipeline::default());
        let (shared, repaint) = (signals.clone(), context.clone());
        let worker = Latest::new(context, move |(number, project): (usize, Project)| {
            generator.generate(&project, &|step| {
                if shared.step.swap(step, Relaxed) != step {
                    repaint.request_repaint_after(std::time::Duration::from_millis(100));
                }
                number >= shared.oldest_wanted.load(Relaxed)
            })
        });
        Self {
            worker,
            request_count: 0,
            signals,
            requested: None,
            result: None,
            error: None,
        }
    }

    /// Stale work is stopped, except during a drag, where that would leave nothing to preview.
    pub fn follow(&mut self, project: &Project, is_dragging: bool) {
        if self.requested.as_ref() != Some(project) {
            self.request_count += 1;
            self.requested = Some(project.clone());
            self.worker.request((self.request_count, project.clone()));
        }
        if !is_dragging {
            self.signals
                .oldest_wanted
                .fetch_max(self.request_count, Relaxed);
        }
    }

    pub fn poll(&mut self) {
        while let Some(result) = self.worker.poll() {
            let error = result.map(|generated| self.result = Some(generated)).err();
            self.error = error.filter(|error| *error != Error::Cancelled || !self.worker.is_busy());
        }
    }

    pub fn cancel(&self) {
        self.signals
            .oldest_wanted
            .store(self.request_count + 1, Relaxed);
    }

    pub fn resume(&mut self) {
        (self.requested, self.error) = (None, None);
    }

    pub fn result(&self) -> Option<&Generated> {
        self.result.as_ref()
    }

    pub fn is_behind(&self, project: &Project) -> bool {
        self.worker.is_busy() || self.requested.as_ref() != Some(project)
    }

    /// The index of the step that is running.
    pub fn step(&self) -> Option<usize> {
        self.worker
            .is_busy()
            .then(|| self.signals.step.load(Relaxed))
    }
}
