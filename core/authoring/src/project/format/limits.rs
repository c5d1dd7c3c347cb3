//! How many of each thing a project may hold. With more, generating its world would take too long
//! or too much memory.

use super::PROJECT_FILE;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::xml::Element;

const MAX_COUNT_BY_ELEMENT: [(&str, usize); 9] = [
    ("Community", 2000),
    ("Town", 2000),
    ("Line", 10_000),
    ("Building", 20_000),
    ("Prop", 50_000),
    ("Picture", 64),
    ("Style", 100),
    ("Generators", 1000),
    ("PartKit", 100),
];

/// Fails if a `<Project>` has too many children of some kind.
pub(super) fn check(root: &Element) -> Result<()> {
    for (kind, max_count) in MAX_COUNT_BY_ELEMENT {
        if root.named(kind).count() > max_count {
            let cause = format!("a project holds at most {max_count} of <{kind}>");
            return Err(Error::invalid(PROJECT_FILE, cause));
        }
    }
    Ok(())
}
