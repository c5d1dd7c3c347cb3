//! The controls for one finish, the material that a style gives a part of a building: its colours,
//! its pattern, its images, and how often they repeat.

use super::open_style::{OpenStyle, StyleRow};
use crate::features::{FileDialog, Request};
use crate::ui::{
    Choice, NumberField, choice_row, colour_button, labelled_button, row, small_icon_button,
};
use egui::{Label, Ui};
use lucide_icons::Icon;
use std::ops::RangeInclusive;
use worldloom_authoring::project::Style;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::weave::{Material, Pattern, TEXTURE_SPAN_M};
use worldloom_runtime::xml::Element;

const MAX_COLOURS: usize = 5;
const SWATCH_GAP: f32 = 4.0;
/// A new colour is the last one, darkened by this much.
const NEW_COLOUR_DARKENING: f32 = 0.15;
/// How many random seeds are tried, in search of a preview building that has a given colour.
const MAX_SEEDS_TRIED: usize = 200;

/// In the order of [`Material::IMAGE_ATTRIBUTES`].
const IMAGE_LABELS: [&str; 3] = ["Picture", "Normals", "Roughness"];
const IMAGE_HELP: &str =
    "Your own texture image. In a normal map, green points up. In a roughness map, white is rough.";

/// The slider's range for the size of one texture repeat, and then the limits of a typed size.
const SLIDER_SPAN_M: RangeInclusive<f32> = 0.2..=12.0;
const MIN_SPAN_M: f32 = 0.05;
const MAX_SPAN_M: f32 = 200.0;

pub fn show(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, finish: StyleRow<'_>) {
    colours_row(ui, open_style, finish);
    pattern_row(ui, open_style, finish);
    for (attribute, label) in Material::IMAGE_ATTRIBUTES.into_iter().zip(IMAGE_LABELS) {
        row(ui, label, IMAGE_HELP, |ui, _| {
            image_controls(ui, open_style, finish, attribute);
        });
    }
    span_row(ui, open_style, finish);
}

pub fn colours_of(finish: &Element) -> Vec<Colour> {
    let words = finish.get("colours").unwrap_or_default().split_whitespace();
    words.filter_map(|word| word.parse().ok()).collect()
}

fn colours_row(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, finish: StyleRow<'_>) {
    let old = colours_of(finish.element);
    let mut colours = old.clone();
    row(
        ui,
        "Colours",
        "Each building uses one of these colours.",
        |ui, _| {
            colour_buttons(ui, &mut colours);
        },
    );
    if colours == old {
        return;
    }

    // Switch the preview to a building that has the changed colour.
    let part = finish.element.get("part").unwrap_or_default();
    let changed = (0..colours.len()).find(|&index| old.get(index) != Some(&colours[index]));
    if let Some(changed) = changed {
        let has_colour = |&seed: &u32| Style::colour_index(part, seed, colours.len()) == changed;
        if let Some(seed) = (open_style.state.seed..)
            .take(MAX_SEEDS_TRIED)
            .find(has_colour)
        {
            open_style.state.seed = seed;
        }
    }

    let words: Vec<String> = colours.iter().map(Colour::to_string).collect();
    open_style.set_attribute(finish.index, "colours", words.join(" "));
}

/// Shows a swatch for each colour, and buttons to add a colour and to remove the last.
fn colour_buttons(ui: &mut Ui, colours: &mut Vec<Colour>) {
    ui.spacing_mut().item_spacing.x = SWATCH_GAP;
    for (index, colour) in colours.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            if let Some(picked) = colour_button(ui, &format!("Colour {}", index + 1), *colour) {
                *colour = picked;
            }
        });
    }

    if colours.len() < MAX_COLOURS
        && small_icon_button(ui, Icon::Plus, "Add a colour").clicked()
        && let Some(last) = colours.last()
    {
        let black = Colour::hex(0x000000);
        colours.push(last.mix(black, NEW_COLOUR_DARKENING));
    }
    if colours.len() > 1 && small_icon_button(ui, Icon::Minus, "Remove the last colour").clicked() {
        colours.pop();
    }
}

fn pattern_row(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, finish: StyleRow<'_>) {
    let patterns = Choice::of_names(Pattern::NAMES.iter().map(|(name, _)| name));
    let current = finish.element.get("pattern").unwrap_or_default().to_owned();
    let help = "The built-in texture, which is used unless you choose a picture.";
    if let Some(pattern) = choice_row(ui, "Pattern", help, &current, &patterns) {
        open_style.set_attribute(finish.index, "pattern", pattern);
    }
}

/// Shows an image's file name and a button to remove it, or else a button to choose an image.
fn image_controls(
    ui: &mut Ui,
    open_style: &mut OpenStyle<'_, '_>,
    finish: StyleRow<'_>,
    attribute: &'static str,
) {
    if let Some(path) = finish.element.get(attribute) {
        let name = format!("Remove the {attribute} picture");
        if small_icon_button(ui, Icon::Trash2, &name).clicked() {
            open_style.set_attribute(finish.index, attribute, String::new());
        }
        ui.add(Label::new(path.rsplit('/').next().unwrap_or_default()).truncate());
    } else {
        let name = format!("Choose the {attribute} picture");
        if labelled_button(ui, Icon::ImagePlus, "Choose…", &name).clicked() {
            let dialog = FileDialog::ImportFinishPicture {
                style: open_style.style.name.clone(),
                row: finish.index,
                attribute,
            };
            open_style.context.request(Request::Ask(dialog));
        }
    }
}

fn span_row(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, finish: StyleRow<'_>) {
    let field = NumberField {
        label: "Repeats every",
        unit: "m",
        help: "The width that one copy of the texture covers.",
        default: TEXTURE_SPAN_M,
        slider_range: SLIDER_SPAN_M,
        decimals: 1,
    };
    let span_m = finish.element.number("span").unwrap_or(TEXTURE_SPAN_M);
    // The field's own label is too long for the column.
    let changed = row(ui, "Repeats", field.help, |ui, label_id| {
        field.show(ui, span_m, label_id)
    });
    if let Some(span_m) = changed {
        let span_m = span_m.clamp(MIN_SPAN_M, MAX_SPAN_M);
        open_style.set_attribute(finish.index, "span", span_m.to_string());
    }
}
