//! The Materials sheet of the Styles page. It lists the parts of a building, such as walls and
//! roof, each with its finish: the `<Finish>` row of the style that gives its colours and texture.
//!
//! A finish may be limited to one blueprint (a kind of building) or one resource (wood, iron or
//! stone).

use super::finish_settings::{self, colours_of};
use super::open_style::{OpenStyle, StyleRow};
use crate::ui::{labelled_button, list_row, note, section, theme};
use egui::{Response, Ui};
use lucide_icons::Icon;
use worldloom_authoring::project::row_applies_to;
use worldloom_runtime::xml::Element;

pub fn show(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>) {
    let finishes = finishes_in_use(open_style);
    let chosen = finishes
        .iter()
        .find(|finish| part_of(finish.element) == open_style.state.part);
    let Some(&selected) = chosen.or(finishes.first()) else {
        return;
    };

    for finish in &finishes {
        if part_row(ui, finish.element, finish.index == selected.index).clicked() {
            open_style.state.part = part_of(finish.element).to_owned();
        }
    }

    section(ui, part_of(selected.element));
    ui.push_id(selected.index, |ui| {
        finish_settings::show(ui, open_style, selected)
    });
    show_applicability(ui, open_style, selected.element);
}

fn part_of(finish: &Element) -> &str {
    finish.get("part").unwrap_or_default()
}

/// Returns, for each part, the most specific finish for the previewed blueprint and resource.
fn finishes_in_use<'a>(open_style: &OpenStyle<'a, '_>) -> Vec<StyleRow<'a>> {
    let blueprint = open_style.blueprint();
    let resource = &open_style.state.resource;

    let mut in_use: Vec<StyleRow<'a>> = Vec::new();
    for finish in open_style.rows("Finish") {
        let element = finish.element;
        let suits_resource = element.get("resource").is_none_or(|name| name == resource);
        if !suits_resource || !row_applies_to(element, blueprint) {
            continue;
        }

        let is_same_part = |other: &StyleRow<'_>| part_of(other.element) == part_of(element);
        match in_use.iter().position(is_same_part) {
            None => in_use.push(finish),
            Some(index) if specificity(element) > specificity(in_use[index].element) => {
                in_use[index] = finish;
            }
            Some(_) => {}
        }
    }
    in_use
}

/// Ranks a finish. Naming a blueprint counts for more than naming a resource.
fn specificity(finish: &Element) -> u8 {
    match (finish.get("blueprint"), finish.get("resource")) {
        (None, None) => 0,
        (None, Some(_)) => 1,
        (Some(_), None) => 2,
        (Some(_), Some(_)) => 3,
    }
}

fn part_row(ui: &mut Ui, finish: &Element, is_selected: bool) -> Response {
    let swatch = colours_of(finish).first().copied().map(theme::colour);
    let remark = match finish.get("image") {
        Some(_) => "picture",
        None => finish.get("pattern").unwrap_or_default(),
    };
    list_row(ui, is_selected, swatch, part_of(finish), remark)
}

/// Says which buildings share a finish, and offers to copy it for the previewed resource alone.
fn show_applicability(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, finish: &Element) {
    let blueprints = finish.get("blueprint").unwrap_or("every blueprint");
    let resources = finish.get("resource").unwrap_or("any resource");
    note(
        ui,
        format!("This finish applies to {blueprints}, built of {resources}."),
    );

    if finish.get("resource").is_none() {
        let resource = open_style.state.resource.clone();
        let text = format!("Set {resource} apart");
        let tooltip = "Give this resource a finish of its own";
        if labelled_button(ui, Icon::Split, &text, tooltip).clicked() {
            open_style.add_row(&finish.clone().with("resource", resource));
        }
    }
}
