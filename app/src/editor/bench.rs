//! The Generators tab's state: what is on the bench, and the study of it that a worker keeps up to date.

use super::worker::Latest;
use crate::editor::study::{Inquiry, LevelStudy, Study};
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::edit::generators::{Catalogue, Destination, Draft, Edit, Verb};
use worldloom_authoring::project::Recipes;
use worldloom_runtime::Error;
use worldloom_runtime::weave::{Level, Pointcut, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Stages,
    Levels,
    Aspects,
}

/// Like the rest of the workspace, it is neither saved nor undone.
#[derive(Debug, Clone, PartialEq)]
pub struct Bench {
    pub generator: String,
    pub page: Page,
    /// How many stages are shown; `None` is all of them.
    pub stage_limit: Option<usize>,
    pub level: Level,
    pub side_by_side: bool,
    pub spins: bool,
    /// Values being tried in place of the defaults.
    pub values: Vec<(String, Value)>,
    pub seed: u32,
    /// What is lit up, and the target of the form.
    pub pointcut: String,
    pub form: Option<(Destination, Draft)>,
    /// The place of the aspect whose settings are open.
    pub aspect: usize,
    pub shows_xml: bool,
    /// `None` is the generator's own file, and an empty name the emitted XML.
    pub xml_file: Option<String>,
}

impl Bench {
    pub fn with(generator: &str) -> Self {
        Self {
            generator: generator.to_owned(),
            page: Page::Stages,
            stage_limit: None,
            level: Level::Detail(0),
            side_by_side: false,
            spins: false,
            values: Vec::new(),
            seed: 0,
            pointcut: String::new(),
            form: None,
            aspect: 0,
            shows_xml: false,
            xml_file: None,
        }
    }

    /// What the form would do, once it is filled in.
    pub fn edit(&self) -> Option<Edit> {
        let (destination, draft) = self.form.clone()?;
        let is_filled = Pointcut::parse(&self.pointcut).is_ok()
            && (draft.verb == Verb::Delete || !draft.fragment.is_empty());
        is_filled.then(|| {
            Edit::Write(
                destination,
                Draft {
                    pointcut: self.pointcut.clone(),
                    ..draft
                },
            )
        })
    }

    /// The level that the tree shows.
    pub fn level_in<'a>(&self, study: &'a Study) -> &'a LevelStudy {
        study
            .levels
            .iter()
            .find(|level| level.level == self.level)
            .unwrap_or(&study.levels[0])
    }

    fn inquiry(&self) -> Inquiry {
        Inquiry {
            generator: self.generator.clone(),
            stage_limit: self.stage_limit,
            values: self.values.clone(),
            seed: self.seed,
            trial: self.edit(),
        }
    }
}

pub struct Workshop {
    pub catalogue: Catalogue,
    /// The last that succeeded.
    pub study: Option<Arc<Study>>,
    pub error: Option<Error>,
    files: Recipes,
    requested: Option<Inquiry>,
    worker: Latest<(Project, Inquiry), Arc<Study>>,
}

impl Workshop {
    pub fn new(context: &egui::Context, project: &Project) -> Self {
        let worker = Latest::new(context, |(project, inquiry): (Project, Inquiry)| {
            Study::of(&project, inquiry).map(Arc::new)
        });
        Self {
            catalogue: Catalogue::of(project),
            study: None,
            error: None,
            files: project.recipes(),
            requested: None,
            worker,
        }
    }

    /// Nothing is studied while the bench is out of sight.
    pub fn follow(&mut self, project: &Project, bench: Option<&Bench>) {
        while let Some(result) = self.worker.poll() {
            self.error = result.map(|study| self.study = Some(study)).err();
        }
        if self.files != project.recipes() {
            (self.files, self.requested) = (project.recipes(), None);
            let fresh = Catalogue::of(project);
            // While a file is half typed, the lists stay as they were.
            if fresh.error.is_none() || self.catalogue.error.is_some() {
                self.catalogue = fresh;
            }
        }
        if let Some(inquiry) = bench
            .map(Bench::inquiry)
            .filter(|inquiry| self.requested.as_ref() != Some(inquiry))
        {
            self.worker
                .request((project.clone(), self.requested.insert(inquiry).clone()));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
