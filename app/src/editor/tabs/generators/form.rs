//! The form for a stage or a rule: what to do, where, with which fragment, and how its parameters are bound.

use super::Desk;
use crate::editor::theme;
use crate::editor::widgets::{
    choice_row, list_row, note, primary_button, row, section, sentence_case, spaced,
};
use egui::Ui;
use worldloom_authoring::edit::generators::{Destination, Draft, Verb};
use worldloom_runtime::weave::{Level, Type};
use worldloom_runtime::xml::Element;

const VERBS: [(Verb, &str); 6] = [
    (Verb::AtEnd, "Add inside it, last"),
    (Verb::AtStart, "Add inside it, first"),
    (Verb::Before, "Add before it"),
    (Verb::After, "Add after it"),
    (Verb::Substitute, "Replace it"),
    (Verb::Delete, "Delete it"),
];

fn short_name(fragment: &str) -> &str {
    fragment
        .strip_suffix("..ctor")
        .or(fragment.rsplit('.').next())
        .unwrap_or(fragment)
}

/// In a few words.
pub fn describe(draft: &Draft) -> String {
    let (target, fragment) = (
        draft.pointcut.rsplit('.').next().unwrap_or_default(),
        short_name(&draft.fragment),
    );
    let target = target
        .strip_prefix("MethodScope(")
        .map_or(target, |method| method.trim_end_matches(')'));
    let scopes = target
        .split('|')
        .map(|name| spaced(name.trim_matches(['(', ')', '[', ']', '*'])).to_lowercase());
    let (target, fragment) = (
        scopes.collect::<Vec<_>>().join(", "),
        spaced(fragment).to_lowercase(),
    );
    sentence_case(&match draft.verb {
        Verb::Delete => format!("delete {target}"),
        Verb::Substitute => format!("{target} as {fragment}"),
        Verb::AtEnd => format!("{fragment} last in {target}"),
        Verb::AtStart => format!("{fragment} first in {target}"),
        Verb::Before => format!("{fragment} before {target}"),
        Verb::After => format!("{fragment} after {target}"),
    })
}

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    let Some((mut destination, mut draft)) = desk.bench.form.clone() else {
        return;
    };
    let is_rule = match &destination {
        Destination::Existing(address) => desk
            .catalogue
            .rules(&desk.bench.generator)
            .iter()
            .any(|rule| rule.address == *address),
        other => matches!(other, Destination::Rule(..)),
    };
    let is_new = !matches!(destination, Destination::Existing(_));
    let what = if is_rule {
        "rule"
    } else if matches!(destination, Destination::AspectStage(_)) {
        "stage of the aspect"
    } else {
        "stage"
    };
    section(
        ui,
        &format!("{} {what}", if is_new { "New" } else { "Change a" }),
    );
    if let Destination::Rule(_, level) = &mut destination {
        let next = desk
            .editor
            .world()
            .map_or(3, |world| world.level_count())
            .min(worldloom_runtime::weave::limits::COARSEST_LEVEL);
        let levels: Vec<_> = (1..=next)
            .map(Level::Detail)
            .chain([Level::Physics])
            .map(|level| (level, sentence_case(&level.to_string())))
            .collect();
        if let Some(chosen) = choice_row(
            ui,
            "Level",
            "The rule holds at this level and at all coarser ones.",
            level,
            &levels,
        ) {
            (*level, desk.bench.level) = (
                chosen,
                if chosen == Level::Detail(next) {
                    Level::Detail(next - 1)
                } else {
                    chosen
                },
            );
        }
    }
    row(
        ui,
        "Scope",
        "Where it goes. Click a scope in the tree or on the model, or type a pointcut above the tree.",
        |ui, _| match desk.bench.pointcut.trim() {
            "" => ui.colored_label(theme::ACCENT, "Click one in the tree or model"),
            pointcut => {
                ui.add(egui::Label::new(egui::RichText::new(pointcut).monospace()).truncate())
            }
        },
    );
    let verbs: Vec<_> = VERBS[if is_rule { 4 } else { 0 }..]
        .iter()
        .map(|&(verb, name)| (verb, name.to_owned()))
        .collect();
    draft.verb = choice_row(
        ui,
        "Action",
        "What happens at each match.",
        &draft.verb,
        &verbs,
    )
    .unwrap_or(draft.verb);
    if draft.verb != Verb::Delete {
        fragments(ui, desk, &mut draft);
    }
    desk.bench.form = Some((destination, draft));

    let edit = desk.bench.edit();
    let fault = desk
        .study
        .filter(|study| study.inquiry.trial == edit)
        .and_then(|study| study.trial_error.as_ref());
    ui.add_space(theme::GAP);
    ui.horizontal(|ui| {
        let is_accepted = ui
            .add_enabled_ui(edit.is_some() && fault.is_none(), |ui| {
                primary_button(ui, if is_new { "Add it" } else { "Apply" })
            })
            .inner
            .clicked();
        if is_accepted || ui.button("Cancel").clicked() {
            if let Some((Destination::Rule(_, level), _)) =
                desk.bench.form.take().filter(|_| is_accepted)
            {
                desk.bench.level = level;
            }
            (desk.bench.pointcut, desk.bench.stage_limit) = (String::new(), None);
        }
        let step = if !is_new {
            "change advice"
        } else if is_rule {
            "add rule"
        } else {
            "add stage"
        };
        edit.filter(|_| is_accepted)
            .into_iter()
            .for_each(|edit| desk.edit(step, edit));
    });
    if let Some(
        worldloom_runtime::Error::Text { message, .. }
        | worldloom_runtime::Error::Invalid { message, .. },
    ) = fault
    {
        ui.colored_label(theme::ERROR, sentence_case(message));
    }
}

fn fragments(ui: &mut Ui, desk: &Desk<'_>, draft: &mut Draft) {
    section(ui, "Fragment");
    let mut fragments = desk.catalogue.fragments();
    // Those that fit any frame come first.
    let first = if draft.verb == Verb::Substitute {
        ["Plain.", "Rectangle3D."]
    } else {
        ["Ornaments.", "WallParts."]
    };
    fragments.sort_by_key(|(name, _)| {
        first
            .iter()
            .position(|class| name.starts_with(class))
            .unwrap_or(first.len())
    });
    theme::frame(theme::BACKDROP, 2, 2).show(ui, |ui| {
        egui::ScrollArea::vertical()
            .id_salt("fragments")
            .max_height(200.0)
            .show(ui, |ui| {
                for (name, _) in &fragments {
                    let class = name.split('.').next().unwrap_or_default();
                    if list_row(
                        ui,
                        *name == draft.fragment,
                        None,
                        &spaced(short_name(name)),
                        &spaced(class),
                    )
                    .clicked()
                        && *name != draft.fragment
                    {
                        (draft.fragment, draft.bindings) = (name.clone(), Vec::new());
                    }
                }
            })
    });
    if let Some((_, method)) = fragments.iter().find(|(name, _)| *name == draft.fragment) {
        method
            .get("description")
            .into_iter()
            .for_each(|description| note(ui, description));
        for parameter in method
            .named("Parameter")
            .filter(|parameter| parameter.get("type") != Some("Mesh"))
        {
            binding(ui, desk, draft, parameter);
        }
    }
}

/// A field for a value or an expression, and a list of what the generator has of the right type.
fn binding(ui: &mut Ui, desk: &Desk<'_>, draft: &mut Draft, parameter: &Element) {
    let (name, of_type) = (
        parameter.get("name").unwrap_or_default(),
        parameter.choice("type", Type::NAMES).ok(),
    );
    let old = draft
        .bindings
        .iter()
        .find(|(bound, _)| bound == name)
        .map(|(_, text)| text.clone())
        .unwrap_or_default();
    let help = parameter.get("description").map_or_else(
        || {
            of_type
                .map(|it| sentence_case(&it.to_string()))
                .unwrap_or_default()
        },
        str::to_owned,
    );
    let mut text = old.clone();
    row(ui, &spaced(name), &help, |ui, label| {
        let field = egui::TextEdit::singleline(&mut text)
            .hint_text(parameter.get("default").unwrap_or("needed"))
            .margin(4.0);
        ui.add(field.desired_width(ui.available_width() - 48.0))
            .labelled_by(label)
            .on_hover_text(&help);
        egui::ComboBox::from_id_salt(name)
            .selected_text("")
            .width(24.0)
            .show_ui(ui, |ui| {
                ui.set_min_width(160.0);
                let members = desk
                    .study
                    .into_iter()
                    .flat_map(|study| &study.properties)
                    .filter(|(member, _)| Some(member.of_type) == of_type);
                let others: Vec<String> = match of_type {
                    Some(Type::Number) => ["width", "height", "depth"].map(Into::into).into(),
                    Some(Type::Boolean) => ["true", "false"].map(Into::into).into(),
                    Some(Type::Material) => desk
                        .study
                        .into_iter()
                        .flat_map(|study| &study.materials)
                        .map(|material| format!("@{}", material.name))
                        .collect(),
                    _ => Vec::new(),
                };
                ui.selectable_value(&mut text, String::new(), "Its default");
                members
                    .map(|(member, _)| member.name.clone())
                    .chain(others)
                    .for_each(|option| _ = ui.selectable_value(&mut text, option.clone(), option));
            });
    });
    if text != old {
        draft.bindings.retain(|(bound, _)| bound != name);
        draft.bindings.push((name.to_owned(), text));
    }
}
