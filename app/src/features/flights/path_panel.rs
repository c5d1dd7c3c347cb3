//! The inspector's section for choosing, building and flying a camera path.

use super::FlightsFeature;
use crate::features::Context;
use crate::ui::{
    Choice, choice_row, counted, labelled_button, note, section, small_icon_button, typed_row,
};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::{RemoveCameraPath, SetCameraPath, numbered_name};
use worldloom_authoring::project::{CameraPath, Viewpoint};

pub fn show(ui: &mut Ui, context: &mut Context<'_>, flights: &mut FlightsFeature) {
    section(ui, "Camera path");
    let paths = &context.project.camera_paths;
    match flights.open_path(context) {
        Some(path) => path_rows(ui, context, flights, path),
        None => note(
            ui,
            "Save a few views as a path. Flying it plots the triangles, the draws and each pop along it.",
        ),
    }
    if labelled_button(
        ui,
        Icon::Video,
        "New path",
        "Start a camera path at this view",
    )
    .clicked()
        && let Some(view) = context.canvases.viewpoint()
    {
        flights.chosen = numbered_name("Path", paths.iter().map(|path| &path.name));
        set_views(context, &flights.chosen, vec![view]);
    }
}

fn set_views(context: &mut Context<'_>, name: &str, views: Vec<Viewpoint>) {
    let edit = SetCameraPath {
        name: name.into(),
        views,
        replaces: None,
    };
    context.document.edit_as_step(&edit.into());
}

fn path_rows(
    ui: &mut Ui,
    context: &mut Context<'_>,
    flights: &mut FlightsFeature,
    path: &CameraPath,
) {
    let paths = &context.project.camera_paths;
    let choices = Vec::from_iter(
        paths
            .iter()
            .map(|path| Choice::new(path.name.clone(), &path.name)),
    );
    if paths.len() > 1
        && let Some(name) = choice_row(
            ui,
            "Path",
            "The path to change and to fly.",
            &path.name,
            &choices,
        )
    {
        flights.chosen = name;
    }
    // A name that is empty or taken is only on the way to another.
    if let Some(name) = typed_row(
        ui,
        "Path name",
        "Its name in the list, and in scripts.",
        &path.name,
    )
    .map(|typed| typed.trim().to_owned())
        && !name.is_empty()
        && paths.iter().all(|other| other.name != name)
    {
        flights.chosen.clone_from(&name);
        context.edit(SetCameraPath {
            name,
            views: path.views.clone(),
            replaces: Some(path.name.clone()),
        });
    }

    ui.horizontal(|ui| {
        if labelled_button(
            ui,
            Icon::Plus,
            "Add view",
            "Add this view to the end of the path",
        )
        .clicked()
        {
            let views = path
                .views
                .iter()
                .copied()
                .chain(context.canvases.viewpoint());
            set_views(context, &path.name, views.collect());
        }
        if let [earlier @ .., _] = &path.views[..]
            && !earlier.is_empty()
            && small_icon_button(ui, Icon::Minus, "Remove the path's last view").clicked()
        {
            set_views(context, &path.name, earlier.to_vec());
        }
        if small_icon_button(ui, Icon::Trash2, "Remove this camera path").clicked() {
            context.edit(RemoveCameraPath {
                name: path.name.clone(),
            });
        }
        ui.weak(counted(path.views.len(), "view"));
    });
    if path.views.len() < 2 {
        note(ui, "Move the camera, and add another view.");
    } else if flights.is_flying {
        flights.is_flying = !labelled_button(ui, Icon::Square, "Stop", "Stop flying").clicked();
    } else if labelled_button(
        ui,
        Icon::Play,
        "Fly and measure",
        "Fly the path, and plot its costs and pops",
    )
    .clicked()
    {
        (flights.fraction, flights.is_flying, flights.shows_plots) = (0.0, true, true);
    }
}
