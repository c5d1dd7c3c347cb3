//! The state of the Generators tab: which generator is open, and how it is being looked at.

use super::layout;
use crate::canvas::{ScopePick, TurntableOptions};
use crate::document::study::{StudyRequest, StudyStatus};
use crate::features::Context;
use egui::Ui;
use worldloom_authoring::edit::generators::{Address, AdviceForm, Destination, Verb};
use worldloom_authoring::edit::{Edit, WriteAdvice};
use worldloom_runtime::weave::{Level, Pointcut, Value};

/// The generator that the tab opens with.
const FIRST_GENERATOR: &str = "LampWall";

/// The open generator, and the tab's settings. None of it is saved or undone.
pub struct GeneratorEditor {
    pub generator: String,
    /// The level that is shown, and the pointcut. The pointcut is also the target of the form.
    pub view: TurntableOptions,
    /// How many stages are shown. `None` is all of them.
    pub stage_limit: Option<usize>,
    /// Values being tried in place of the defaults, by the property's name.
    pub values: Vec<(String, Value)>,
    pub seed: u32,
    pub(super) page: InspectorPage,
    /// While it is open, it takes the place of the inspector's page.
    pub(super) form: Option<OpenForm>,
    /// The index of the aspect whose settings are shown.
    pub(super) open_aspect: usize,
    pub(super) shows_xml: bool,
    /// `None` until the XML panel is first shown.
    pub(super) xml_source: Option<XmlSource>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum InspectorPage {
    Stages,
    Levels,
    Aspects,
}

/// Advice that is being written or changed.
#[derive(Debug, Clone)]
pub(super) struct OpenForm {
    pub destination: Destination,
    /// Its pointcut is ignored in favour of the editor's.
    pub advice: AdviceForm,
}

/// What the XML panel shows.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum XmlSource {
    /// The world's `world.xml`, which can only be read.
    Emitted,
    /// A generator file, by its path in the project.
    File(String),
}

impl Default for GeneratorEditor {
    fn default() -> Self {
        Self::new(FIRST_GENERATOR)
    }
}

impl GeneratorEditor {
    fn new(generator: &str) -> Self {
        Self {
            generator: generator.to_owned(),
            view: TurntableOptions::default(),
            stage_limit: None,
            values: Vec::new(),
            seed: 0,
            page: InspectorPage::Stages,
            form: None,
            open_aspect: 0,
            shows_xml: false,
            xml_source: None,
        }
    }

    /// Shows one level of a generator, and resets everything else.
    pub fn open(&mut self, generator: &str, level: Level) {
        *self = Self::new(generator);
        self.view.level = level;
    }

    pub fn study_request(&self) -> StudyRequest {
        StudyRequest {
            generator: self.generator.clone(),
            stage_limit: self.stage_limit,
            values: self.values.clone(),
            seed: self.seed,
            trial: self.form_edit(),
        }
    }

    pub fn turntable_options(&self) -> TurntableOptions {
        self.view.clone()
    }

    /// Shows all of the tab's panels, the inspector included.
    pub fn show(&mut self, ui: &mut Ui, context: &mut Context<'_>, status: StudyStatus<'_>) {
        layout::show(ui, self, context, status);
    }

    /// Selects what was clicked on the turntable.
    pub fn pick_scope(&mut self, pick: ScopePick) {
        if let Some(level) = pick.level {
            self.view.level = level;
        }
        self.view.pointcut = pick.pointcut;
    }

    /// Shows another generator, with the panels and the turntable arranged as they are.
    pub(super) fn switch_generator(&mut self, generator: &str) {
        *self = Self {
            view: TurntableOptions {
                side_by_side: self.view.side_by_side,
                spins: self.view.spins,
                ..TurntableOptions::default()
            },
            page: self.page,
            shows_xml: self.shows_xml,
            ..Self::new(generator)
        };
    }

    /// Shows the finest level as its first `shown` stages leave it.
    pub(super) fn show_first_stages(&mut self, shown: usize, stage_count: usize) {
        self.show_all_stages();
        if shown < stage_count {
            self.stage_limit = Some(shown);
        }
    }

    /// Shows the finest level alone, with every stage woven in.
    pub(super) fn show_all_stages(&mut self) {
        self.show_level(Level::Detail(0));
        self.view.side_by_side = false;
    }

    /// Levels are made from all the stages, so this lifts any limit on them.
    pub(super) fn show_level(&mut self, level: Level) {
        self.view.level = level;
        self.stage_limit = None;
    }

    /// Opens an empty form.
    pub(super) fn begin_new_advice(&mut self, destination: Destination, verb: Verb) {
        let advice = AdviceForm {
            verb,
            pointcut: String::new(),
            fragment: String::new(),
            bindings: Vec::new(),
        };
        self.form = Some(OpenForm {
            destination,
            advice,
        });
    }

    /// Opens the form on advice that is in a file.
    pub(super) fn begin_changing_advice(&mut self, address: Address, advice: AdviceForm) {
        self.view.pointcut.clone_from(&advice.pointcut);
        self.form = Some(OpenForm {
            destination: Destination::Existing(address),
            advice,
        });
    }

    pub(super) fn close_form(&mut self) {
        self.form = None;
        self.view.pointcut.clear();
        self.stage_limit = None;
    }

    /// The edit that the form would make. `None` until it is filled in.
    pub(super) fn form_edit(&self) -> Option<Edit> {
        let form = self.form.as_ref()?;
        let lacks_fragment = form.advice.verb != Verb::Delete && form.advice.fragment.is_empty();
        if lacks_fragment || Pointcut::parse(&self.view.pointcut).is_err() {
            return None;
        }
        let edit = WriteAdvice {
            to: form.destination.clone(),
            advice: AdviceForm {
                pointcut: self.view.pointcut.clone(),
                ..form.advice.clone()
            },
        };
        Some(edit.into())
    }
}
