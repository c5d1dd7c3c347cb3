//! The previews of a catalogue's rows: a model on the turntable, or the colours of the ground.

use crate::document::generator_preview::PreviewRequest;
use crate::ui::legend_entry;
use egui::Ui;
use worldloom_authoring::Project;
use worldloom_runtime::catalogue::{Catalogue, ColumnKind, Place, Table};
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::weave::Value;
use worldloom_runtime::xml::Element;

/// Returns the model of the row at `index`: a plant, a field of a crop, a house that is built of a
/// resource, or what fills a role.
pub fn model(
    project: &Project,
    catalogue: &Catalogue,
    table: Table,
    index: usize,
) -> Option<PreviewRequest> {
    let with_number = |generator: &str, property: &str, number: f32| {
        let mut request = PreviewRequest::new(generator);
        request
            .values
            .push((property.to_owned(), Value::Number(number)));
        request
    };
    match table {
        Table::Species => {
            let species = &catalogue.species[index];
            Some(with_number(
                &species.generator,
                "Height",
                species.heights_m[1],
            ))
        }
        Table::Crops => {
            let field = catalogue
                .roles
                .iter()
                .find(|role| role.place == Place::Field)?;
            Some(with_number(&field.generator, "Crop", index as f32))
        }
        Table::Resources => {
            let styles = project.read_styles().ok()?;
            let style = styles.first()?;
            let blueprint = &style.buildings.first()?.blueprint;
            Some(with_number(
                &style.generator(blueprint),
                "Resource",
                index as f32,
            ))
        }
        Table::Roles => Some(PreviewRequest::new(&catalogue.roles[index].generator)),
        Table::Districts => catalogue.districts[index]
            .yard
            .as_deref()
            .map(PreviewRequest::new),
        Table::Sites => {
            let blueprint = catalogue.sites[index].buildings.first()?;
            let styles = project.read_styles().ok()?;
            let style = styles
                .iter()
                .find(|style| style.blueprints().contains(&blueprint.as_str()))?;
            Some(PreviewRequest::new(&style.generator(blueprint)))
        }
        Table::Deposits | Table::Layers | Table::Biomes | Table::Roads => None,
    }
}

/// Shows the colour of each ground layer that a row names, as this project's height bands tint it.
pub fn swatches(
    ui: &mut Ui,
    project: &Project,
    catalogue: &Catalogue,
    table: Table,
    row: &Element,
) {
    let mut names = Vec::new();
    for column in table.columns() {
        if column.kind == ColumnKind::Row(Table::Layers)
            && let Some(name) = row.get(column.key).filter(|name| !names.contains(name))
        {
            names.push(name);
        }
    }
    ui.horizontal_wrapped(|ui| {
        for layer in catalogue
            .layers
            .iter()
            .filter(|layer| names.contains(&layer.name.as_str()))
        {
            let colour = Colour::from_unit(project.colouring.colour_of(layer));
            legend_entry(ui, colour, &layer.name);
        }
    });
}
