//! The state of the two pages of the Styles tab: Styles, which edits building styles, and Kit,
//! which lists imported meshes. Each previews a model on the turntable, an orbiting 3D view. The
//! "open" style or mesh is the one that is selected for editing.

use super::state::{StylePageState, StyleSheet};
use super::{kit_page, style_page};
use crate::canvas::TurntableOptions;
use crate::document::generator_preview::{GeneratorPreview, InteriorView, PreviewRequest};
use crate::features::Context;
use crate::ui::labelled_button;
use egui::{Label, RichText, Ui};
use lucide_icons::Icon;
use worldloom_authoring::Project;
use worldloom_authoring::generate::plan_values;
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::weave::Value;

/// A page of the Styles tab.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StylePage {
    Styles,
    Kit,
}

/// The selections of the two pages. None of it is saved or undone.
#[derive(Default)]
pub struct StyleEditor {
    styles: StylePageState,
    /// The name of the imported mesh that is open on the Kit page.
    kit_piece: String,
    shows_all_levels: bool,
}

impl StyleEditor {
    /// Fills the inspector with a page. `preview` holds the meshes of the building on the
    /// turntable.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut Context<'_>,
        page: StylePage,
        preview: Option<&GeneratorPreview>,
    ) {
        match page {
            StylePage::Styles => style_page::show(ui, &mut self.styles, context, preview),
            StylePage::Kit => kit_page::show(ui, &mut self.kit_piece, context),
        }
    }

    /// Describes the preview to build for a page. Returns `None` if the page has nothing to show.
    pub fn preview_request(&self, project: &Project, page: StylePage) -> Option<PreviewRequest> {
        let mut request = match page {
            StylePage::Styles => building_request(&self.styles, project)?,
            StylePage::Kit => {
                PreviewRequest::new(&kit_page::open_piece(project, &self.kit_piece)?.name)
            }
        };
        request.seed = self.styles.seed;
        Some(request)
    }

    pub fn turntable_options(&self) -> TurntableOptions {
        TurntableOptions {
            side_by_side: self.shows_all_levels,
            ..TurntableOptions::default()
        }
    }

    /// Shows the contents of the bar above the turntable.
    pub fn turntable_bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if labelled_button(ui, Icon::Dices, "Another", "Show another variant").clicked() {
                self.styles.seed += 1;
                self.styles.keeps_plan = false;
            }
            ui.toggle_value(&mut self.shows_all_levels, "All levels");

            let hint = RichText::new("Drag to turn the model, and scroll to zoom.").weak();
            ui.add(Label::new(hint).truncate());
        });
    }

    pub fn open_kit_piece(&mut self, name: String) {
        self.kit_piece = name;
    }
}

/// Describes the building to preview: the open blueprint (kind of building) in the open style and
/// resource, and on the open floor plan if the page is showing that.
fn building_request(state: &StylePageState, project: &Project) -> Option<PreviewRequest> {
    let style = state.open_style(project)?;
    let mut request = PreviewRequest::new(&style.generator(state.open_blueprint(&style)));
    let mut set = |property: &str, value| request.values.push((property.to_owned(), value));
    // A generator takes the resource as its position in the catalogue.
    let resource = project
        .read_catalogue()
        .ok()?
        .index_of(Table::Resources, &state.resource);
    set("Resource", Value::Number(resource.unwrap_or(0) as f32));

    let shows_plan = state.sheet == StyleSheet::FloorPlans || state.keeps_plan;
    if shows_plan && let Some(open_style) = state.floor_plans(&style).get(state.plan_index) {
        for (property, value) in plan_values(&open_style.plan) {
            set(property, value);
        }
    }
    if state.sheet == StyleSheet::Rooms {
        request.interior = state.open_function(&style).map(|function| InteriorView {
            function,
            storey: state.room_storey,
        });
    }
    Some(request)
}
