//! The state of the Generators tab: the open generator, how it is shown, and the open form.
//!
//! A generator is built up in stages. Each stage holds advice: instructions to insert, replace or
//! delete statements at the scopes that a pointcut (a path expression) selects.

use super::layout;
use crate::canvas::{ScopePick, TurntableOptions};
use crate::document::generator_preview::{PreviewRequest, PreviewStatus};
use crate::features::Context;
use egui::Ui;
use worldloom_authoring::edit::generators::{Address, AdviceForm, AdviceKind, Destination};
use worldloom_authoring::edit::{Edit, WriteAdvice};
use worldloom_runtime::weave::{Level, Pointcut, Value};

/// The generator that the tab opens with.
const DEFAULT_GENERATOR: &str = "LampWall";

/// The open generator, and the tab's settings. None of it is saved or undone.
pub struct GeneratorEditor {
    pub generator: String,
    /// The level of detail that is shown, and the pointcut that is highlighted. The open form uses
    /// the same pointcut as its target.
    pub view: TurntableOptions,
    /// How many stages are applied to the model that is shown. `None` applies them all.
    pub stage_limit: Option<usize>,
    /// Property values that override the defaults in the preview only, by property name.
    pub values: Vec<(String, Value)>,
    pub seed: u32,
    pub(super) page: InspectorPage,
    /// The open advice form, which replaces the inspector's page.
    pub(super) form: Option<OpenForm>,
    /// The index of the aspect (stages shared by many generators) whose settings are shown.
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
    /// Its pointcut is ignored: the form uses `GeneratorEditor::view`'s.
    pub advice: AdviceForm,
}

/// What the XML panel shows.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum XmlSource {
    /// The generated `world.xml`, which is read-only.
    Emitted,
    /// A generator file, by its path in the project.
    File(String),
}

impl Default for GeneratorEditor {
    fn default() -> Self {
        Self::new(DEFAULT_GENERATOR)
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

    /// Describes the preview to build in the background, and the form's edit to validate with it.
    pub fn preview_request(&self) -> PreviewRequest {
        PreviewRequest {
            stage_limit: self.stage_limit,
            values: self.values.clone(),
            seed: self.seed,
            trial: self.form_edit(),
            ..PreviewRequest::new(&self.generator)
        }
    }

    pub fn turntable_options(&self) -> TurntableOptions {
        self.view.clone()
    }

    /// Shows all of the tab's panels, the inspector included.
    pub fn show(&mut self, ui: &mut Ui, context: &mut Context<'_>, status: PreviewStatus<'_>) {
        layout::show(ui, self, context, status);
    }

    /// Selects the scope that was clicked on the turntable (the 3D preview).
    pub fn pick_scope(&mut self, pick: ScopePick) {
        if let Some(level) = pick.level {
            self.view.level = level;
        }
        self.view.pointcut = pick.pointcut;
    }

    /// Opens another generator, keeping the arrangement of the panels and the turntable.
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

    /// Shows the finest level with only the first `shown` stages applied.
    pub(super) fn show_first_stages(&mut self, shown: usize, stage_count: usize) {
        self.show_all_stages();
        if shown < stage_count {
            self.stage_limit = Some(shown);
        }
    }

    /// Shows the finest level alone, with every stage applied.
    pub(super) fn show_all_stages(&mut self) {
        self.show_level(Level::Detail(0));
        self.view.side_by_side = false;
    }

    /// Shows one level. Levels are derived from the finished model, so this clears the stage limit.
    pub(super) fn show_level(&mut self, level: Level) {
        self.view.level = level;
        self.stage_limit = None;
    }

    /// Opens an empty advice form.
    pub(super) fn begin_new_advice(&mut self, destination: Destination, verb: AdviceKind) {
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

    /// Opens the form on existing advice, which is at `address` in a generator file.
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

    /// Returns the edit that the form would make, or `None` if the form is incomplete.
    pub(super) fn form_edit(&self) -> Option<Edit> {
        let form = self.form.as_ref()?;
        let lacks_fragment =
            form.advice.verb != AdviceKind::Delete && form.advice.fragment.is_empty();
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
