//! The colours, pattern and pictures of each part of a building.

use super::{Table, named};
use crate::editor::colour_picker::colour_button;
use crate::editor::command::{Command, Question};
use crate::editor::theme::{self, ROW_HEIGHT};
use crate::editor::widgets::{
    NumberField, choice_row, icon_button, labelled_button, list_row, note, row, section,
};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::StyleEdit;
use worldloom_authoring::project::{Style, is_for};
use worldloom_runtime::Material;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::weave::{Pattern, TEXTURE_SPAN_M};
use worldloom_runtime::xml::Element;

const MOST_COLOURS: usize = 5;

fn colours_of(finish: &Element) -> Vec<Colour> {
    finish
        .get("colours")
        .unwrap_or_default()
        .split_whitespace()
        .filter_map(|colour| colour.parse().ok())
        .collect()
}

pub(super) fn show(ui: &mut Ui, table: &mut Table<'_>) {
    let (resource, blueprint, mut shown) = (
        table.studio.resource().name(),
        table.blueprint(),
        Vec::<(&str, usize, &Element)>::new(),
    );
    let rank = |finish: &Element| {
        (
            finish.get("blueprint").is_some(),
            finish.get("resource").is_some(),
        )
    };
    for (index, finish) in table.rows("Finish").filter(|(_, it)| {
        is_for(it, blueprint) && it.get("resource").is_none_or(|own| own == resource)
    }) {
        let part = finish.get("part").unwrap_or_default();
        match shown.iter_mut().find(|(other, ..)| *other == part) {
            Some(known) if rank(finish) > rank(known.2) => *known = (part, index, finish),
            Some(_) => {}
            None => shown.push((part, index, finish)),
        }
    }
    let Some(&(open, index, finish)) = shown
        .iter()
        .find(|(part, ..)| *part == table.studio.part)
        .or(shown.first())
    else {
        return;
    };
    for (part, _, finish) in &shown {
        let look = if finish.get("image").is_some() {
            "picture"
        } else {
            finish.get("pattern").unwrap_or_default()
        };
        if list_row(
            ui,
            *part == open,
            colours_of(finish)
                .first()
                .map(|&colour| theme::colour(colour)),
            part,
            look,
        )
        .clicked()
        {
            table.studio.part = (*part).into();
        }
    }
    section(ui, open);
    ui.push_id(index, |ui| details(ui, table, index, finish));
    note(
        ui,
        format!(
            "It is for {}, built of {}.",
            finish.get("blueprint").unwrap_or("every blueprint"),
            finish.get("resource").unwrap_or("any resource")
        ),
    );
    if finish.get("resource").is_none()
        && labelled_button(
            ui,
            Icon::Split,
            &format!("Set {resource} apart"),
            "Give this resource a finish of its own",
        )
        .clicked()
    {
        table.edit(
            "add finish",
            StyleEdit::Add(finish.clone().with("resource", resource)),
        );
    }
}

fn details(ui: &mut Ui, table: &mut Table<'_>, index: usize, finish: &Element) {
    let mut colours = colours_of(finish);
    row(
        ui,
        "Colours",
        "Each building keeps to one of them.",
        |ui, _| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (number, colour) in colours.iter_mut().enumerate() {
                *colour = ui
                    .push_id(number, |ui| {
                        colour_button(ui, &format!("Colour {}", number + 1), *colour)
                    })
                    .inner
                    .unwrap_or(*colour);
            }
            if colours.len() < MOST_COLOURS
                && icon_button(ui, Icon::Plus, "Add a colour", ROW_HEIGHT, false).clicked()
            {
                colours.extend(colours.last().map(|last| last.mix(Colour::default(), 0.15)));
            }
            if colours.len() > 1
                && icon_button(ui, Icon::Minus, "Remove the last colour", ROW_HEIGHT, false)
                    .clicked()
            {
                colours.pop();
            }
        },
    );
    if colours != colours_of(finish) {
        // The preview moves on to a building that has the changed colour.
        let (part, old) = (finish.get("part").unwrap_or_default(), colours_of(finish));
        let changed = (0..colours.len()).find(|&number| old.get(number) != Some(&colours[number]));
        let shows = |seed: &u32| Some(Style::colour_number(part, *seed, colours.len())) == changed;
        table.studio.seed = (table.studio.seed..)
            .take(200)
            .find(shows)
            .unwrap_or(table.studio.seed);
        table.edit(
            "change colours",
            StyleEdit::Set(
                index,
                "colours",
                Vec::from_iter(colours.iter().map(Colour::to_string)).join(" "),
            ),
        );
    }
    let patterns = named(Pattern::NAMES.iter().map(|(name, _)| *name));
    let pattern = choice_row(
        ui,
        "Pattern",
        "Its built-in texture, unless it has a picture.",
        &finish.get("pattern").unwrap_or_default().into(),
        &patterns,
    );
    pattern.into_iter().for_each(|pattern| {
        table.edit("change pattern", StyleEdit::Set(index, "pattern", pattern))
    });
    for (attribute, label) in
        Material::PICTURES
            .into_iter()
            .zip(["Picture", "Normals", "Roughness"])
    {
        row(
            ui,
            label,
            "A picture of your own. Green is up in a normal map, and white is rough.",
            |ui, _| match finish.get(attribute) {
                Some(file) => {
                    if icon_button(
                        ui,
                        Icon::Trash2,
                        &format!("Remove the {attribute} picture"),
                        ROW_HEIGHT,
                        false,
                    )
                    .clicked()
                    {
                        table.edit(
                            "remove picture",
                            StyleEdit::Set(index, attribute, String::new()),
                        );
                    }
                    ui.add(
                        egui::Label::new(file.rsplit('/').next().unwrap_or_default()).truncate(),
                    );
                }
                None => {
                    let choose = labelled_button(
                        ui,
                        Icon::ImagePlus,
                        "Choose…",
                        &format!("Choose the {attribute} picture"),
                    );
                    table.commands.extend(
                        choose
                            .clicked()
                            .then_some(Command::Ask(Question::Finish(index, attribute))),
                    );
                }
            },
        );
    }
    let field = NumberField {
        label: "Repeats every",
        unit: "m",
        help: "What one copy of its texture covers.",
        default: TEXTURE_SPAN_M,
        span: 0.2..=12.0,
        decimals: 1,
    };
    let span_m = row(ui, "Repeats", field.help, |ui, label| {
        field.show(ui, finish.number("span").unwrap_or(field.default), label)
    });
    span_m.into_iter().for_each(|span_m| {
        table.edit(
            "change texture size",
            StyleEdit::Set(index, "span", span_m.clamp(0.05, 200.0).to_string()),
        )
    });
}
