//! Keeps a world generated from the newest snapshot, while the last good one stays on screen.

use super::worker::Latest;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use worldloom_core::generate::{Generated, Generator};
use worldloom_core::{Error, Project};

#[derive(Default)]
struct Signals {
    step: AtomicUsize,
    cancel: AtomicBool,
}

pub struct Generation {
    worker: Latest<Project, Generated>,
    signals: Arc<Signals>,
    requested: Option<Project>,
    result: Option<Generated>,
    pub error: Option<Error>,
}

impl Generation {
    pub fn new(context: &egui::Context) -> Self {
        let (signals, mut generator) = (Arc::new(Signals::default()), Generator::default());
        let (shared, repaint) = (signals.clone(), context.clone());
        let worker = Latest::new(context, move |project: Project| {
            shared.step.store(0, Relaxed);
            generator.generate(&project, &mut |step| {
                shared.step.store(step, Relaxed);
                repaint.request_repaint_after(std::time::Duration::from_millis(100));
                !shared.cancel.load(Relaxed)
            })
        });
        Self { worker, signals, requested: None, result: None, error: None }
    }

    pub fn follow(&mut self, project: &Project) {
        if self.requested.as_ref() != Some(project) {
            self.signals.cancel.store(false, Relaxed);
            self.requested = Some(project.clone());
            self.worker.request(project.clone());
        }
    }

    pub fn poll(&mut self) {
        while let Some(result) = self.worker.poll() {
            self.error = result.map(|generated| self.result = Some(generated)).err();
        }
    }

    pub fn cancel(&self) {
        self.signals.cancel.store(true, Relaxed);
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
        self.worker.is_busy().then(|| self.signals.step.load(Relaxed))
    }
}
