//! Helpers for edits that change an XML file. They work on the parsed tree, which preserves the
//! file's comments.

use super::checks;
use crate::project::SourceFile;
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::{Child, Element};

/// Parses a file, changes its root, and writes it back.
pub fn rewrite<T>(
    file: &mut SourceFile,
    change: impl FnOnce(&mut Element) -> Result<T>,
) -> Result<T> {
    let mut document = file.document()?;
    let result = change(&mut document.root)?;
    file.bytes = document.to_string().into_bytes().into();
    Ok(result)
}

/// Sets an attribute, or removes it if the value is empty.
pub fn set_or_unset(element: &mut Element, attribute: &str, value: &str) -> Result<()> {
    checks::xml_name("attribute", attribute)?;
    if value.is_empty() {
        element.unset(attribute);
    } else {
        element.set(attribute, checks::printable(value));
    }
    Ok(())
}

/// Returns the index in `parent.children`, which include comments and blank lines, of the parent's
/// `nth` element. `field` is the name for `nth` in an error.
pub fn child_index(parent: &Element, field: &str, nth: usize) -> Result<usize> {
    let is_element = |index: &usize| matches!(parent.children[*index], Child::Element(_));
    let indices: Vec<usize> = (0..parent.children.len()).filter(is_element).collect();
    Ok(indices[checks::index(field, nth, indices.len())?])
}

/// Returns whether a child is an element with the given name.
pub fn is_named(child: &Child, name: &str) -> bool {
    matches!(child, Child::Element(element) if element.name == name)
}

/// Inserts an element after the last child of the same name, or else at the end. Returns its index
/// among the parent's elements.
pub fn insert_after_same_kind(parent: &mut Element, element: Element) -> usize {
    let children = &mut parent.children;
    let last = children
        .iter()
        .rposition(|child| is_named(child, &element.name));
    let index = last.map_or(children.len(), |last| last + 1);
    children.insert(index, Child::Element(element));

    let earlier = children[..index].iter();
    earlier
        .filter(|child| matches!(child, Child::Element(_)))
        .count()
}
