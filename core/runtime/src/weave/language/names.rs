//! Names in a mesh generator: the rules for identifiers, and the ids that replace names once they
//! are resolved.

/// The name under which a class's constructor is listed among its methods.
pub const CONSTRUCTOR: &str = ".ctor";
/// The method that draws an instance.
pub const BUILD_METHOD: &str = "BuildMesh";

/// Words that have a meaning of their own in expressions.
const RESERVED_WORDS: [&str; 9] = [
    "width", "height", "depth", "size", "true", "false", "and", "or", "not",
];

/// A property, argument or local, as an index into the generator's variables.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct VariableId(pub usize);

/// Identifies a scope (a named block) or a loop. Patching a generator gives new code new ids, and
/// never changes existing ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
pub struct ScopeId(pub u32);

pub(super) fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Returns whether `name` is a valid identifier: letters, digits and `_`, with no leading digit.
pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && name.chars().all(is_name_character)
}

/// Returns whether `name` is an identifier and not a reserved word.
pub fn is_variable_name(name: &str) -> bool {
    is_identifier(name) && !RESERVED_WORDS.contains(&name)
}
