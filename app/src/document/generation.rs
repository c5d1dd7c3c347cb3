//! Regenerates the world on a worker thread whenever the project changes. The last good world stays
//! on screen meanwhile.

use crate::worker::Latest;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use worldloom_authoring::Project;
use worldloom_authoring::generate::without_hidden;
use worldloom_authoring::generate::{Generated, Pipeline};
use worldloom_runtime::Error;
use worldloom_runtime::Result;

/// The delay before repainting the progress bar for a new step, so that quick steps cost no frame.
const PROGRESS_DELAY: Duration = Duration::from_millis(100);

struct GenerationRequest {
    /// A sequence number, starting from 1.
    number: usize,
    project: Arc<Project>,
}

/// The state that the UI thread and the worker share while a world is being generated.
#[derive(Default)]
struct Signals {
    /// The index of the pipeline's step that is running.
    step: AtomicUsize,
    /// The worker cancels any request with a lower number.
    oldest_wanted: AtomicUsize,
}

struct Worlds {
    whole: Arc<Generated>,
    /// The same, without the objects that the designer has hidden.
    shown: Arc<Generated>,
}

impl Worlds {
    fn of(generated: Generated, project: &Project) -> Result<Self> {
        let whole = Arc::new(generated);
        let shown = if project.hidden.is_empty() {
            whole.clone()
        } else {
            without_hidden(&whole, project)?.into()
        };
        Ok(Self { whole, shown })
    }
}

pub struct WorldGeneration {
    worker: Latest<GenerationRequest, Worlds>,
    signals: Arc<Signals>,
    request_count: usize,
    requested: Option<Arc<Project>>,
    result: Option<Worlds>,
    error: Option<Error>,
}

impl WorldGeneration {
    pub(super) fn new(context: &egui::Context) -> Self {
        let signals = Arc::new(Signals::default());
        let worker_signals = signals.clone();
        let window = context.clone();
        let mut pipeline = Pipeline::default();

        let worker = Latest::new(context, move |request: GenerationRequest| {
            let report_step = |step| {
                if worker_signals.step.swap(step, Relaxed) != step {
                    window.request_repaint_after(PROGRESS_DELAY);
                }
                // Returning false cancels the generation.
                request.number >= worker_signals.oldest_wanted.load(Relaxed)
            };
            Worlds::of(
                pipeline.generate(&request.project, &report_step)?,
                &request.project,
            )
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

    /// Requests a new world if the project has changed, and cancels older requests. During a drag
    /// nothing is cancelled, since otherwise no request would finish and the preview would freeze.
    pub(super) fn update(&mut self, project: &Arc<Project>, is_dragging: bool) {
        if !self.has_requested(project) {
            self.request_count += 1;
            self.requested = Some(project.clone());
            self.worker.request(GenerationRequest {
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
                Ok(worlds) => self.result = Some(worlds),
                // The request was cancelled in favour of a newer one.
                Err(Error::Cancelled) if self.worker.is_busy() => {}
                Err(error) => self.error = Some(error),
            }
        }
    }

    /// Cancels every request made so far.
    pub fn cancel(&self) {
        self.signals
            .oldest_wanted
            .store(self.request_count + 1, Relaxed);
    }

    /// Undoes `cancel`: the next frame requests the world again.
    pub fn resume(&mut self) {
        self.requested = None;
        self.error = None;
    }

    /// Returns the last world that was generated without error.
    pub fn result(&self) -> Option<&Arc<Generated>> {
        Some(&self.result.as_ref()?.whole)
    }

    /// Returns that world as the canvases show it.
    pub fn shown(&self) -> Option<&Arc<Generated>> {
        Some(&self.result.as_ref()?.shown)
    }

    /// Returns the error of the latest request, if it failed.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// Returns the index of the pipeline's step that is running.
    pub fn running_step(&self) -> Option<usize> {
        self.worker
            .is_busy()
            .then_some(self.signals.step.load(Relaxed))
    }

    /// Returns whether the world of `project` is still being generated, or has yet to be requested.
    pub(super) fn is_behind(&self, project: &Arc<Project>) -> bool {
        self.worker.is_busy() || !self.has_requested(project)
    }

    fn has_requested(&self, project: &Arc<Project>) -> bool {
        self.requested
            .as_ref()
            .is_some_and(|requested| Arc::ptr_eq(requested, project) || requested == project)
    }
}
