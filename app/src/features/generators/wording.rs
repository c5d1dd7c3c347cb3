//! Levels, fragments and advice, put into words.

use crate::ui::{sentence_case, spaced};
use worldloom_authoring::edit::generators::{AdviceForm, Verb};
use worldloom_runtime::weave::Level;

pub fn level_name(level: Level) -> String {
    sentence_case(&level.to_string())
}

/// What a fragment is listed as: its method's name, or its class's if it is a constructor.
pub fn fragment_name(fragment: &str) -> String {
    let name = fragment.strip_suffix("..ctor");
    spaced(name.unwrap_or_else(|| last_step(fragment)))
}

/// Advice in a few words, such as "Lamp last in pole".
pub fn describe_advice(advice: &AdviceForm) -> String {
    let target = describe_target(&advice.pointcut);
    let fragment = fragment_name(&advice.fragment).to_lowercase();
    let description = match advice.verb {
        Verb::Delete => format!("delete {target}"),
        Verb::Substitute => format!("{target} as {fragment}"),
        Verb::AtEnd => format!("{fragment} last in {target}"),
        Verb::AtStart => format!("{fragment} first in {target}"),
        Verb::Before => format!("{fragment} before {target}"),
        Verb::After => format!("{fragment} after {target}"),
    };
    sentence_case(&description)
}

/// The names of the scopes in a pointcut's last step, without its punctuation.
fn describe_target(pointcut: &str) -> String {
    let mut step = last_step(pointcut);
    if let Some(method) = step.strip_prefix("MethodScope(") {
        step = method.trim_end_matches(')');
    }
    let names: Vec<String> = step
        .split('|')
        .map(|name| spaced(name.trim_matches(['(', ')', '[', ']', '*'])).to_lowercase())
        .collect();
    names.join(", ")
}

/// What follows the last dot.
fn last_step(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}
