//! Builds the Generators tab's labels for levels of detail, fragments (methods that can be
//! inserted) and advice (instructions to insert, replace or delete statements).

use crate::ui::{sentence_case, spaced};
use worldloom_authoring::edit::generators::{AdviceForm, AdviceKind};
use worldloom_runtime::weave::Level;

pub fn level_name(level: Level) -> String {
    sentence_case(&level.to_string())
}

/// Returns a fragment's label: its method's name, or its class's name if it is a constructor.
pub fn fragment_name(fragment: &str) -> String {
    // A fragment is `Class.Method`, and a constructor is named `.ctor`: hence two dots.
    let name = fragment.strip_suffix("..ctor");
    spaced(name.unwrap_or_else(|| last_step(fragment)))
}

/// Describes advice in a few words, such as "Lamp last in pole".
pub fn describe_advice(advice: &AdviceForm) -> String {
    let target = describe_target(&advice.pointcut);
    let fragment = fragment_name(&advice.fragment).to_lowercase();
    let description = match advice.verb {
        AdviceKind::Delete => format!("delete {target}"),
        AdviceKind::Substitute => format!("{target} as {fragment}"),
        AdviceKind::AtEnd => format!("{fragment} last in {target}"),
        AdviceKind::AtStart => format!("{fragment} first in {target}"),
        AdviceKind::Before => format!("{fragment} before {target}"),
        AdviceKind::After => format!("{fragment} after {target}"),
    };
    sentence_case(&description)
}

/// Returns the scope names in the last step of a pointcut (a path of scopes), without punctuation.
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

/// Returns the text after the last dot.
fn last_step(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}
