//! Keeps a study up to date with the project, off the UI thread.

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

/// What a [`StudyWorker`] knows, for panels to read.
#[derive(Clone, Copy, Default)]
pub struct StudyStatus<'a> {
    /// The last study that succeeded.
    pub study: Option<&'a Study>,
    /// Why the latest study failed, if it did.
    pub error: Option<&'a Error>,
    /// Whether a newer study is on its way.
    pub is_busy: bool,
}

struct StudyJob {
    project: Arc<Project>,
    request: StudyRequest,
}

/// All that a study depends on.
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

    /// Takes in finished studies, and starts another if need be. Nothing is studied while there is
    /// no request.
    pub fn follow(&mut self, project: &Arc<Project>, request: Option<StudyRequest>) {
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

    /// The last study that succeeded.
    pub fn study(&self) -> Option<&Arc<Study>> {
        self.study.as_ref()
    }

    /// Why the latest study failed, if it did.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
