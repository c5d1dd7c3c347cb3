//! Arranges the panels of the Generators tab, which edits mesh generators (programs that build
//! meshes). They surround the turntable, the 3D view of the open generator.

use super::editor::{GeneratorEditor, InspectorPage};
use super::{
    advice_form, aspects, cost_plots, options_bar, parameters, rules, scope_tree, stages,
    xml_editor,
};
use crate::document::generator_preview::PreviewStatus;
use crate::features::Context;
use crate::ui::{panels, theme};
use egui::{Panel, Ui};

const SCOPE_TREE_WIDTH: f32 = 216.0;
const NARROW_SCOPE_TREE_WIDTH: f32 = 152.0;
const PLOTS_HEIGHT: f32 = 168.0;

/// Shows the panels. `status.preview` is the open generator, meshed at each level of detail.
pub fn show(
    ui: &mut Ui,
    editor: &mut GeneratorEditor,
    context: &mut Context<'_>,
    status: PreviewStatus<'_>,
) {
    let is_narrow = panels::is_narrow(ui);
    if is_narrow {
        panels::options_bar(ui, |ui| options_bar::show(ui, editor, context));
    }
    panels::inspector(ui, |ui| {
        // The form for an advice (one change to the generator's code) takes over the inspector.
        if editor.form.is_some() {
            panels::inspector_body(ui, "advice", |ui| {
                advice_form::show(ui, editor, context, status.preview);
            });
        } else {
            panels::inspector_body(ui, "generator", |ui| {
                inspector_pages(ui, editor, context, status);
            });
        }
    });

    Panel::left("scopes")
        .exact_size(if is_narrow {
            NARROW_SCOPE_TREE_WIDTH
        } else {
            SCOPE_TREE_WIDTH
        })
        .resizable(false)
        .frame(theme::frame(theme::PANEL, 0, 0))
        .show(ui, |ui| {
            theme::frame(theme::PANEL, 8, 8).show(ui, |ui| {
                scope_tree::show(ui, editor, context.generator_index, status.preview);
            });
        });
    if !is_narrow {
        panels::options_bar(ui, |ui| options_bar::show(ui, editor, context));
    }
    if editor.shows_xml {
        panels::xml(ui, |ui| xml_editor::show(ui, editor, context, status.error));
    } else if editor.view.side_by_side
        && let Some(preview) = status.preview
    {
        Panel::bottom("plots")
            .exact_size(PLOTS_HEIGHT)
            .resizable(false)
            .frame(theme::frame(theme::PANEL, 12, 8))
            .show(ui, |ui| cost_plots::show(ui, preview));
    }
}

fn inspector_pages(
    ui: &mut Ui,
    editor: &mut GeneratorEditor,
    context: &mut Context<'_>,
    status: PreviewStatus<'_>,
) {
    ui.add_space(theme::GAP / 2.0);
    ui.horizontal(|ui| {
        ui.selectable_value(&mut editor.page, InspectorPage::Stages, "Stages and shape");
        ui.selectable_value(&mut editor.page, InspectorPage::Levels, "Levels");
        ui.selectable_value(&mut editor.page, InspectorPage::Aspects, "Aspects");
    });

    match editor.page {
        InspectorPage::Stages => {
            stages::show(ui, editor, context);
            parameters::show(ui, editor, context, status);
        }
        InspectorPage::Levels => rules::show(ui, editor, context),
        InspectorPage::Aspects => aspects::show(ui, editor, context),
    }
}
