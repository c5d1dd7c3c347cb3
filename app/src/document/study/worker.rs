//! Rebuilds the study (one generator's meshes, for the editor to preview) on a worker thread.

use super::build::Study;
use super::request::StudyRequest;
use crate::worker::Latest;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::project::GeneratorInputs;
use worldloom_runtime::Error;

/// Builds a study again whenever the request or the project's generators change.
pub struct StudyWorker {
    worker: Latest<StudyJob, Study>,
    last_sent: Option<StudyInputs>,
    study: Option<Arc<Study>>,
    error: Option<Error>,
}

/// The state of a [`StudyWorker`], for panels to read.
#[derive(Clone, Copy, Default)]
pub struct StudyStatus<'a> {
    /// The last study that succeeded.
    pub study: Option<&'a Study>,
    /// Why the latest study failed, if it did.
    pub error: Option<&'a Error>,
    /// Whether a newer study is being built.
    pub is_busy: bool,
}

struct StudyJob {
    project: Arc<Project>,
    request: StudyRequest,
}

/// The cache key of a study: everything that it depends on.
#[derive(PartialEq)]
struct StudyInputs {
    generator_inputs: GeneratorInputs,
    request: StudyRequest,
}

impl StudyWorker {
    pub fn new(window: &egui::Context) -> Self {
        Self {
            worker: Latest::new(window, |job: StudyJob| Study::of(&job.project, job.request)),
            last_sent: None,
            study: None,
            error: None,
        }
    }

    /// Collects finished studies, and starts a new one if `request` or the generators have changed.
    pub fn update(&mut self, project: &Arc<Project>, request: Option<StudyRequest>) {
        while let Some(result) = self.worker.poll() {
            match result {
                Ok(study) => {
                    self.study = Some(Arc::new(study));
                    self.error = None;
                }
                Err(error) => self.error = Some(error),
            }
        }

        let Some(request) = request else {
            return;
        };
        let inputs = StudyInputs {
            generator_inputs: project.generator_inputs(),
            request,
        };
        if self.last_sent.as_ref() != Some(&inputs) {
            self.worker.request(StudyJob {
                project: project.clone(),
                request: inputs.request.clone(),
            });
            self.last_sent = Some(inputs);
        }
    }

    /// Returns the last study that succeeded.
    pub fn study(&self) -> Option<&Arc<Study>> {
        self.study.as_ref()
    }

    /// Returns why the latest study failed, if it did.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
