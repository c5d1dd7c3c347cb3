//! Keeps a world generated from the newest project, while the last good one stays on screen.

use crate::worker::Latest;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use worldloom_authoring::Project;
use worldloom_authoring::generate::{Generated, Pipeline};
use worldloom_runtime::Error;

/// How soon the progress bar follows a new step. Steps that pass faster are not worth a frame.
const PROGRESS_DELAY: Duration = Duration::from_millis(100);

struct Request {
    /// Counts up from 1.
    number: usize,
    project: Arc<Project>,
}

/// What the UI thread and the worker tell each other while a world is being generated.
#[derive(Default)]
struct Signals {
    /// The index of the pipeline's step that is running.
    step: AtomicUsize,
    /// Requests with a lower number are no longer wanted.
    oldest_wanted: AtomicUsize,
}

pub struct WorldGeneration {
    worker: Latest<Request, Generated>,
    signals: Arc<Signals>,
    request_count: usize,
    requested: Option<Arc<Project>>,
    result: Option<Arc<Generated>>,
    error: Option<Error>,
}

impl WorldGeneration {
    pub(super) fn new(context: &egui::Context) -> Self {
        let signals = Arc::new(Signals::default());
        let worker_signals = signals.clone();
        let window = context.clone();
        let mut pipeline = Pipeline::default();

        let worker = Latest::new(context, move |request: Request| {
            let report_step = |step| {
                if worker_signals.step.swap(step, Relaxed) != step {
                    window.request_repaint_after(PROGRESS_DELAY);
                }
                request.number >= worker_signals.oldest_wanted.load(Relaxed)
            };
            pipeline.generate(&request.project, &report_step)
        });
        Self {
            worker,
            signals,
            request_count: 0,
            requested: None,
            result: None,
            error: None,
        }
    }

    /// Asks for the project's world, if it has changed. Stale work is stopped, except during a
    /// drag, where that would leave nothing to preview.
    pub(super) fn follow(&mut self, project: &Arc<Project>, is_dragging: bool) {
        if !self.has_requested(project) {
            self.request_count += 1;
            self.requested = Some(project.clone());
            self.worker.request(Request {
                number: self.request_count,
                project: project.clone(),
            });
        }
        if !is_dragging {
            self.signals
                .oldest_wanted
                .fetch_max(self.request_count, Relaxed);
        }
    }

    pub(super) fn poll(&mut self) {
        while let Some(result) = self.worker.poll() {
            self.error = None;
            match result {
                Ok(generated) => self.result = Some(generated.into()),
                // It made way for a newer request.
                Err(Error::Cancelled) if self.worker.is_busy() => {}
                Err(error) => self.error = Some(error),
            }
        }
    }

    /// Stops all that has been asked for so far.
    pub fn cancel(&self) {
        self.signals
            .oldest_wanted
            .store(self.request_count + 1, Relaxed);
    }

    /// Starts again what was cancelled.
    pub fn resume(&mut self) {
        self.requested = None;
        self.error = None;
    }

    /// The last world that was generated without error.
    pub fn result(&self) -> Option<&Arc<Generated>> {
        self.result.as_ref()
    }

    /// Why the newest project has no world.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// The index of the pipeline's step that is running.
    pub fn running_step(&self) -> Option<usize> {
        self.worker
            .is_busy()
            .then_some(self.signals.step.load(Relaxed))
    }

    pub(super) fn is_behind(&self, project: &Arc<Project>) -> bool {
        self.worker.is_busy() || !self.has_requested(project)
    }

    fn has_requested(&self, project: &Arc<Project>) -> bool {
        self.requested
            .as_ref()
            .is_some_and(|requested| Arc::ptr_eq(requested, project) || requested == project)
    }
}
