//! The Props tab's "Kept" section. It lists the models that the designer has bred with the genetic
//! algorithm and saved as mesh generators, with buttons to place, export, breed from or discard the
//! selected model.

use crate::features::Thing;
use crate::features::props::actions;
use crate::features::props::state::GalleryState;
use crate::features::{Context, FileDialog, Request};
use crate::ui::{self, labelled_button, list_row, note, small_icon_button, spaced};
use egui::{ScrollArea, Ui};
use lucide_icons::Icon;
use worldloom_authoring::Project;
use worldloom_authoring::breed::monument_of;
use worldloom_authoring::edit::{ChangeCommunity, DiscardModel, RestartBreeding};
use worldloom_authoring::project::KeptModel;
use worldloom_runtime::weave::Level;

const MAX_LIST_HEIGHT: f32 = 112.0;
const MONUMENT_HELP: &str = "Choose the communities whose town squares show this model on a \
                             plinth, in place of the well";

pub fn section(ui: &mut Ui, context: &mut Context<'_>, state: &mut GalleryState) {
    let models = &context.project.breeding.kept;
    let chosen = models
        .iter()
        .find(|kept| kept.generator == state.selected_kept_model);
    let Some(open) = chosen.or(models.last()) else {
        return;
    };
    let generator = &open.generator;
    // The name of a second generator, which draws the model on a plinth.
    let monument = monument_of(generator);

    ui::section(ui, "Kept");
    list(ui, models, generator, state);
    ui.horizontal(|ui| {
        if labelled_button(ui, Icon::MapPin, "Place", "Place the model on the map").clicked() {
            context.request(Request::Place(Thing::Prop(generator.clone())));
        }
        ui.menu_button("Monument of…", |ui| monument_menu(ui, context, &monument))
            .response
            .on_hover_text(MONUMENT_HELP);
    });
    ui.horizontal(|ui| icon_buttons(ui, context, generator, state));
    monument_note(ui, context.project, &monument);
}

fn list(ui: &mut Ui, models: &[KeptModel], open_generator: &str, state: &mut GalleryState) {
    ScrollArea::vertical()
        .id_salt("kept")
        .max_height(MAX_LIST_HEIGHT)
        .show(ui, |ui| {
            for kept in models {
                let is_open = kept.generator == open_generator;
                if list_row(ui, is_open, None, &spaced(&kept.generator), &kept.kit).clicked() {
                    state.selected_kept_model.clone_from(&kept.generator);
                }
            }
        });
}

/// Shows a checkbox for each community, which sets the community's monument to `monument`.
fn monument_menu(ui: &mut Ui, context: &mut Context<'_>, monument: &str) {
    let communities = &context.project.communities;
    if communities.is_empty() {
        ui.weak("There are no communities yet");
    }

    for community in communities {
        let mut has_monument = community.growth.monument.as_deref() == Some(monument);
        if ui.checkbox(&mut has_monument, &community.name).changed() {
            context.edit(ChangeCommunity {
                community: community.id.to_string(),
                monument: Some(has_monument.then(|| monument.to_owned())),
                ..Default::default()
            });
        }
    }
}

fn icon_buttons(ui: &mut Ui, context: &mut Context<'_>, generator: &str, state: &mut GalleryState) {
    if small_icon_button(ui, Icon::Download, "Save the model as a GLB file").clicked() {
        context.request(Request::Ask(FileDialog::SaveModel(generator.to_owned())));
    }
    let show_generator = "See the model's levels of detail, and set its height";
    if small_icon_button(ui, Icon::Workflow, show_generator).clicked() {
        context.request(Request::ShowGenerator {
            name: generator.to_owned(),
            level: Level::Detail(0),
        });
    }
    if small_icon_button(ui, Icon::Heart, "Restart breeding from this model").clicked() {
        let edit = RestartBreeding {
            from: Some(generator.to_owned()),
        };
        actions::replace_candidates(context.document, state, edit);
    }
    let discard = "Discard the model, and remove it from the world";
    if small_icon_button(ui, Icon::Trash, discard).clicked() {
        context.edit(DiscardModel {
            generator: generator.to_owned(),
        });
    }
}

/// Names the communities that use `monument`, if there are any.
fn monument_note(ui: &mut Ui, project: &Project, monument: &str) {
    let owners: Vec<&str> = project
        .communities
        .iter()
        .filter(|community| community.growth.monument.as_deref() == Some(monument))
        .map(|community| community.name.as_str())
        .collect();
    if !owners.is_empty() {
        let names = owners.join(", ");
        note(
            ui,
            format!("This model stands in the town squares of {names}."),
        );
    }
}
