//! Rebuilds the preview (one generator's mesh at each level of detail) on a worker thread.

use super::build::GeneratorPreview;
use super::request::PreviewRequest;
use crate::worker::Latest;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::project::GeneratorInputs;
use worldloom_runtime::Error;

/// Builds a preview again whenever the request or the project's generators change.
pub struct PreviewWorker {
    worker: Latest<PreviewJob, GeneratorPreview>,
    last_sent: Option<PreviewInputs>,
    preview: Option<Arc<GeneratorPreview>>,
    error: Option<Error>,
}

/// The state of a [`PreviewWorker`], for panels to read.
#[derive(Clone, Copy, Default)]
pub struct PreviewStatus<'a> {
    /// The last preview that succeeded.
    pub preview: Option<&'a GeneratorPreview>,
    /// Why the latest preview failed, if it did.
    pub error: Option<&'a Error>,
    /// Whether a newer preview is being built.
    pub is_busy: bool,
}

struct PreviewJob {
    project: Arc<Project>,
    request: PreviewRequest,
}

/// The cache key of a preview: everything that it depends on.
#[derive(PartialEq)]
struct PreviewInputs {
    generator_inputs: GeneratorInputs,
    request: PreviewRequest,
}

impl PreviewWorker {
    pub fn new(window: &egui::Context) -> Self {
        Self {
            worker: Latest::new(window, |job: PreviewJob| {
                GeneratorPreview::of(&job.project, job.request)
            }),
            last_sent: None,
            preview: None,
            error: None,
        }
    }

    /// Collects finished previews, and starts a new one if `request` or the generators have
    /// changed.
    pub fn update(&mut self, project: &Arc<Project>, request: Option<PreviewRequest>) {
        while let Some(result) = self.worker.poll() {
            match result {
                Ok(preview) => {
                    self.preview = Some(Arc::new(preview));
                    self.error = None;
                }
                Err(error) => self.error = Some(error),
            }
        }

        let Some(request) = request else {
            return;
        };
        let inputs = PreviewInputs {
            generator_inputs: project.generator_inputs(),
            request,
        };
        if self.last_sent.as_ref() != Some(&inputs) {
            self.worker.request(PreviewJob {
                project: project.clone(),
                request: inputs.request.clone(),
            });
            self.last_sent = Some(inputs);
        }
    }

    /// Returns the last preview that succeeded.
    pub fn preview(&self) -> Option<&Arc<GeneratorPreview>> {
        self.preview.as_ref()
    }

    /// Returns why the latest preview failed, if it did.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
