//! The inspector's rows for the type, the tags and the properties of the selected objects.

use crate::features::Context;
use crate::ui::theme::{GAP, ROW_HEIGHT};
use crate::ui::{
    name_field, note, row, search_field, section, small_icon_button, typed_field, typed_row,
};
use egui::{Key, Ui};
use lucide_icons::Icon;
use worldloom_authoring::edit::SetGameData;
use worldloom_authoring::project::Object;
use worldloom_runtime::PropertyValue;

const VALUE_HELP: &str =
    "A number, true, false, or any text. Put quotes round text that looks like one of the others.";

/// Shows nothing unless every selected object can have game data.
pub fn data_rows(ui: &mut Ui, context: &mut Context<'_>, selected: &[Object]) {
    let objects = context.document.objects();
    let takes_data = selected
        .iter()
        .all(|object| objects.takes_game_data(object));
    let Some(first) = selected.first().filter(|_| takes_data) else {
        return;
    };
    let data = context.project.gameplay.data_of(&first.id());
    let mut change = SetGameData::default();

    section(ui, "Game data");
    if selected.len() > 1 {
        note(
            ui,
            "These are the first object's. A change is made to all of them.",
        );
    }
    let help = "What it is to your game, such as spawn or shop.";
    change.kind = typed_row(ui, "Type", help, &data.kind).map(|kind| kind.trim().to_owned());
    let tags = typed_row(
        ui,
        "Tags",
        "Any words, with commas between them.",
        &data.tags.join(", "),
    );
    change.tags = tags.map(|tags| split_tags(&tags));
    for (name, value) in &data.properties {
        if let Some(new) = property_row(ui, name, value) {
            change.properties = Some([(name.clone(), new)].into());
        }
    }
    if let Some(name) = new_property_row(ui).filter(|name| !data.properties.contains_key(name)) {
        change.properties = Some([(name, Some(PropertyValue::Text(String::new())))].into());
    }

    if change != SetGameData::default() {
        change.objects = selected.iter().map(Object::id).collect();
        context.edit(change);
    }
}

fn split_tags(text: &str) -> Vec<String> {
    let tags = text.split(',').map(str::trim).filter(|tag| !tag.is_empty());
    tags.map(str::to_owned).collect()
}

/// Returns a changed value, which is `None` if the property is to be removed.
fn property_row(ui: &mut Ui, name: &str, value: &PropertyValue) -> Option<Option<PropertyValue>> {
    row(ui, name, VALUE_HELP, |ui, _| {
        let width = ui.available_width() - ROW_HEIGHT - GAP;
        let (field, typed) = typed_field(
            ui,
            ui.scope_id().with(("property", name)),
            &as_typed(value),
            width,
        );
        name_field(
            ui,
            &field.on_hover_text(VALUE_HELP),
            &format!("Value of {name}"),
        );
        if small_icon_button(ui, Icon::X, &format!("Remove the property {name}")).clicked() {
            return Some(None);
        }
        typed.map(|text| Some(parse_value(&text)))
    })
}

/// Returns the name of a property to add.
fn new_property_row(ui: &mut Ui) -> Option<String> {
    let id = ui.scope_id().with("new property");
    let mut name: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let is_confirmed = row(ui, "Add", "Type a name, and press Enter.", |ui, _| {
        let width = ui.available_width() - ROW_HEIGHT - GAP;
        let field = search_field(ui, "New property's name", &mut name, width);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        small_icon_button(ui, Icon::Plus, "Add the property").clicked() || is_entered
    });
    let added = (is_confirmed && !name.trim().is_empty()).then(|| std::mem::take(&mut name));
    ui.data_mut(|data| data.insert_temp(id, name));
    added.map(|name| name.trim().to_owned())
}

fn parse_value(typed: &str) -> PropertyValue {
    let unquoted = typed
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    if let Some(text) = unquoted {
        return PropertyValue::Text(text.into());
    }
    match (typed.trim().parse::<bool>(), typed.trim().parse::<f64>()) {
        (Ok(flag), _) => PropertyValue::Flag(flag),
        (_, Ok(number)) if number.is_finite() => PropertyValue::Number(number),
        _ => PropertyValue::Text(typed.into()),
    }
}

/// Returns what [`parse_value`] turns into the value.
fn as_typed(value: &PropertyValue) -> String {
    let plain = value.to_string();
    if parse_value(&plain) == *value {
        plain
    } else {
        format!("\"{plain}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_is_shown_as_text_that_gives_it_back() {
        assert_eq!(parse_value(" 2.5"), PropertyValue::Number(2.5));
        assert_eq!(parse_value("true"), PropertyValue::Flag(true));
        for text in [
            "007",
            "true",
            "nan",
            "inf",
            "\"quoted\"",
            "\"",
            "",
            "two words",
        ] {
            let value = PropertyValue::Text(text.into());
            assert_eq!(parse_value(&as_typed(&value)), value);
        }
    }
}
