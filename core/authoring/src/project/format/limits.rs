//! Checks that `project.xml` does not exceed the limits on the numbers of towns, lines and so on.
//! This runs before a project is parsed, and before one is saved.

use super::PROJECT_FILE;
use crate::project::COUNT_LIMITS;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::xml::{Element, MAX_BYTES};

/// Fails if a `<Project>` has too many children of some kind.
pub(super) fn check(root: &Element) -> Result<()> {
    for limit in COUNT_LIMITS {
        let parents = root.named("Terrain").chain([root]);
        if parents
            .flat_map(|parent| parent.named(limit.element))
            .count()
            > limit.max
        {
            let cause = format!(
                "a project holds at most {} <{}> elements",
                limit.max, limit.element
            );
            return Err(Error::invalid(PROJECT_FILE, cause));
        }
    }
    Ok(())
}

/// Fails if the text of `project.xml` is too long to be read again.
pub(super) fn check_length(xml: &str) -> Result<()> {
    if xml.len() > MAX_BYTES {
        let cause = format!(
            "would be over the limit of {} MB for XML; remove some prefabs or placed objects",
            MAX_BYTES >> 20
        );
        return Err(Error::invalid(PROJECT_FILE, cause));
    }
    Ok(())
}
