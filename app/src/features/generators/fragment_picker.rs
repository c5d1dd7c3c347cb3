//! Part of the Generators tab's form for advice (a patch to a mesh generator). It picks the
//! fragment, the method whose statements the patch inserts, and sets the fragment's parameters.

use super::wording::fragment_name;
use crate::document::generator_preview::GeneratorPreview;
use crate::ui::{list_row, note, row, section, sentence_case, spaced, theme};
use egui::{ComboBox, ScrollArea, TextEdit, Ui};
use worldloom_authoring::edit::generators::{AdviceForm, AdviceKind, GeneratorIndex};
use worldloom_runtime::weave::Type;
use worldloom_runtime::xml::Element;

const LIST_HEIGHT: f32 = 200.0;
/// Widths for a parameter's suggestions: the button, the space reserved for it, and the list.
const SUGGESTIONS_BUTTON_WIDTH: f32 = 24.0;
const SUGGESTIONS_ROOM: f32 = 48.0;
const SUGGESTIONS_LIST_WIDTH: f32 = 160.0;

/// The classes whose fragments work in any scope, and so are listed first.
const GENERAL_REPLACEMENTS: [&str; 2] = ["Plain.", "Rectangle3D."];
const GENERAL_ADDITIONS: [&str; 2] = ["Ornaments.", "WallParts."];

/// Shows the picker. `preview` holds the meshes of the generator that is being patched.
pub fn show(
    ui: &mut Ui,
    advice: &mut AdviceForm,
    generator_index: &GeneratorIndex,
    preview: Option<&GeneratorPreview>,
) {
    section(ui, "Fragment");
    let mut fragments = generator_index.fragments();
    fragments.sort_by_key(|(name, _)| list_rank(name, advice.verb));

    theme::frame(theme::BACKDROP, 2, 2).show(ui, |ui| {
        ScrollArea::vertical()
            .id_salt("fragments")
            .max_height(LIST_HEIGHT)
            .show(ui, |ui| {
                for (name, _) in &fragments {
                    fragment_row(ui, advice, name);
                }
            });
    });

    let Some((_, method)) = fragments.iter().find(|(name, _)| *name == advice.fragment) else {
        return;
    };
    if let Some(description) = method.get("description") {
        note(ui, description);
    }
    for parameter in method.named("Parameter") {
        // A `Mesh` parameter is bound automatically when the fragment is inserted.
        if parameter.get("type") != Some("Mesh") {
            binding_row(ui, advice, parameter, preview);
        }
    }
}

/// Returns a fragment's sort key. Lower ranks are listed first.
fn list_rank(fragment: &str, verb: AdviceKind) -> usize {
    let listed_first = match verb {
        AdviceKind::Substitute => GENERAL_REPLACEMENTS,
        _ => GENERAL_ADDITIONS,
    };
    let position = listed_first
        .iter()
        .position(|class| fragment.starts_with(class));
    position.unwrap_or(listed_first.len())
}

fn fragment_row(ui: &mut Ui, advice: &mut AdviceForm, fragment: &str) {
    let is_chosen = fragment == advice.fragment;
    let class = fragment.split('.').next().unwrap_or_default();
    let row = list_row(
        ui,
        is_chosen,
        None,
        &fragment_name(fragment),
        &spaced(class),
    );
    if row.clicked() && !is_chosen {
        advice.fragment = fragment.to_owned();
        advice.bindings.clear();
    }
}

/// Shows a field for a parameter's value or expression, and a list of suggestions.
fn binding_row(
    ui: &mut Ui,
    advice: &mut AdviceForm,
    parameter: &Element,
    preview: Option<&GeneratorPreview>,
) {
    let name = parameter.get("name").unwrap_or_default();
    let value_type = parameter.choice("type", Type::NAMES).ok();
    let help = match (parameter.get("description"), value_type) {
        (Some(description), _) => description.to_owned(),
        (None, Some(value_type)) => sentence_case(&value_type.to_string()),
        (None, None) => String::new(),
    };

    let binding = advice.bindings.iter().find(|(bound, _)| bound == name);
    let old_text = binding.map(|(_, text)| text.clone()).unwrap_or_default();
    let mut text = old_text.clone();
    row(ui, &spaced(name), &help, |ui, label_id| {
        let field = TextEdit::singleline(&mut text)
            .hint_text(parameter.get("default").unwrap_or("required"))
            .margin(theme::FIELD_MARGIN)
            .desired_width(ui.available_width() - SUGGESTIONS_ROOM);
        ui.add(field).labelled_by(label_id).on_hover_text(&help);

        ComboBox::from_id_salt(name)
            .selected_text("")
            .width(SUGGESTIONS_BUTTON_WIDTH)
            .show_ui(ui, |ui| {
                ui.set_min_width(SUGGESTIONS_LIST_WIDTH);
                ui.selectable_value(&mut text, String::new(), "Its default");
                for suggestion in suggestions(parameter, value_type, preview) {
                    ui.selectable_value(&mut text, suggestion.clone(), suggestion);
                }
            });
    });

    if text != old_text {
        advice.bindings.retain(|(bound, _)| bound != name);
        advice.bindings.push((name.to_owned(), text));
    }
}

/// Lists the previewed generator's properties of a type, and then that type's built-in values.
fn suggestions(
    parameter: &Element,
    value_type: Option<Type>,
    preview: Option<&GeneratorPreview>,
) -> Vec<String> {
    let mut names = Vec::new();
    if let (Some("Record"), Some(record)) = (parameter.get("type"), parameter.get("of")) {
        names.push(format!("{record}()"));
    }
    if let Some(preview) = preview {
        for choice in preview
            .choices
            .iter()
            .filter(|choice| parameter.get("of") == Some(&choice.name))
        {
            names.extend(choice.options.iter().cloned());
        }
        for property in &preview.properties {
            if Some(property.member.of_type) == value_type {
                names.push(property.member.name.clone());
            }
        }
    }

    match (value_type, preview) {
        (Some(Type::Number), _) => names.extend(["width", "height", "depth"].map(String::from)),
        (Some(Type::Boolean), _) => names.extend(["true", "false"].map(String::from)),
        (Some(Type::Material), Some(preview)) => {
            for material in &preview.materials {
                names.push(format!("@{}", material.name));
            }
        }
        _ => {}
    }
    names
}
