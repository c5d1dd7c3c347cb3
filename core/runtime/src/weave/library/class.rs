//! Parses the `Class` elements of mesh generators, with their properties, methods and parameters.

use super::SourceStatement;
use super::element::{read_identifier, read_variable_name, without_children};
use crate::error::Result;
use crate::geometry::ValueRange;
use crate::weave::language::{CONSTRUCTOR, RecordId, Type};
use crate::xml::Element;
use std::sync::OnceLock;

/// How many properties or parameters one element may declare.
const MAX_DECLARATIONS: usize = 1000;

const DECLARATION_ATTRIBUTES: [&str; 8] = [
    "name",
    "type",
    "of",
    "default",
    "min",
    "max",
    "unit",
    "description",
];

/// A `Class` element: the code that a generator starts from before it is patched, or a collection
/// of methods that other classes inline.
#[derive(Debug, Clone)]
pub struct Class {
    pub name: String,
    /// Words by which aspects and LOD rules can select it, such as `building`.
    pub tags: Vec<String>,
    pub properties: Vec<Declaration>,
    /// Always includes a constructor, which may be empty.
    pub methods: Vec<Method>,
    /// The triangle budget of one instance, indexed by level of detail.
    pub budget: Vec<usize>,
    /// The element without its children, which gives error messages their source location.
    pub site: Element,
}

/// A `Method` or a `Constructor`.
#[derive(Debug, Clone)]
pub struct Method {
    pub name: String,
    pub parameters: Vec<Declaration>,
    pub element: Element,
    /// Parsed when it is first needed, so that a class which a later file replaces may be faulty.
    body: OnceLock<Result<Vec<SourceStatement>>>,
}

/// A `Property`, a `Parameter`, or a record's `Field`.
#[derive(Debug, Clone)]
pub struct Declaration {
    pub name: String,
    pub of_type: Type,
    /// The choice whose options it holds, which makes it a number.
    pub choice: Option<String>,
    /// The minimum and the maximum, if both are given.
    pub range: Option<ValueRange>,
    /// Holds the default, the unit and the description.
    pub element: Element,
}

impl Class {
    pub(super) fn read(element: &Element) -> Result<Self> {
        element.reject_unknown(
            &["name", "description", "budget", "tags"],
            &["Property", "Constructor", "Method"],
        )?;

        let budget = read_budget(element)?;
        let methods = Method::read_all(element)?;
        let properties = Declaration::read_all(element, "Property")?;
        let name = read_identifier(element, "name")?.to_owned();
        Ok(Self {
            name,
            tags: element
                .get("tags")
                .unwrap_or_default()
                .split_whitespace()
                .map(str::to_owned)
                .collect(),
            properties,
            methods,
            budget,
            site: without_children(element),
        })
    }

    pub fn property(&self, name: &str) -> Option<&Declaration> {
        self.properties
            .iter()
            .find(|property| property.name == name)
    }

    pub fn method(&self, name: &str) -> Option<&Method> {
        self.methods.iter().find(|method| method.name == name)
    }
}

fn read_budget(class: &Element) -> Result<Vec<usize>> {
    let invalid = |_| {
        class.wrong_value(
            "budget",
            "must be a whole number of triangles for each level",
        )
    };
    let counts = class.get("budget").unwrap_or_default().split_whitespace();
    counts.map(|count| count.parse().map_err(invalid)).collect()
}

impl Method {
    /// Reads a class's methods, and gives it an empty constructor if it has none.
    fn read_all(class: &Element) -> Result<Vec<Self>> {
        let mut methods = Vec::new();
        if class.optional_child("Constructor")?.is_none() {
            let empty_constructor = Element {
                name: "Constructor".into(),
                attributes: Vec::new(),
                ..without_children(class)
            };
            methods.push(Self::read(&empty_constructor)?);
        }

        for child in class.elements().filter(|child| child.name != "Property") {
            let method = Self::read(child)?;
            if methods.iter().any(|other| other.name == method.name) {
                return Err(child.error(format!("the method `{}` is defined twice", method.name)));
            }
            methods.push(method);
        }
        Ok(methods)
    }

    fn read(element: &Element) -> Result<Self> {
        let name = if element.name == "Constructor" {
            element.allow_attributes(&[&["description"]])?;
            CONSTRUCTOR
        } else {
            element.allow_attributes(&[&["description", "name"]])?;
            read_identifier(element, "name")?
        };

        Ok(Self {
            name: name.to_owned(),
            parameters: Declaration::read_all(element, "Parameter")?,
            element: element.clone(),
            body: OnceLock::new(),
        })
    }

    pub(in crate::weave) fn body(&self) -> Result<&[SourceStatement]> {
        let statements = || {
            self.element
                .elements()
                .filter(|element| element.name != "Parameter")
        };
        let body = self
            .body
            .get_or_init(|| statements().map(SourceStatement::read).collect());
        body.as_deref().map_err(Clone::clone)
    }

    pub fn is_constructor(&self) -> bool {
        self.name == CONSTRUCTOR
    }
}

impl Declaration {
    /// Reads the children of `parent` that are named `kind`: `Property` or `Parameter`.
    pub(super) fn read_all(parent: &Element, kind: &str) -> Result<Vec<Self>> {
        let mut declarations: Vec<Self> = Vec::new();
        for element in parent.named(kind) {
            element.reject_unknown(&DECLARATION_ATTRIBUTES, &[])?;
            let name = read_variable_name(element, "name")?.to_owned();

            if declarations.len() >= MAX_DECLARATIONS {
                let message = format!(
                    "<{}> may hold at most {MAX_DECLARATIONS} <{kind}>",
                    parent.name
                );
                return Err(element.error(message));
            }
            if declarations.iter().any(|other| other.name == name) {
                return Err(element.error(format!("`{name}` is declared twice")));
            }

            declarations.push(Self {
                name,
                range: read_range(element)?,
                of_type: read_type(element)?,
                choice: element
                    .get("of")
                    .filter(|_| element.get("type") == Some("Choice"))
                    .map(str::to_owned),
                element: element.clone(),
            });
        }
        Ok(declarations)
    }

    /// Returns whether this is a method's parameter, as opposed to a class's property.
    pub(in crate::weave) fn is_parameter(&self) -> bool {
        self.element.name == "Parameter"
    }
}

/// Reads `type`, and the `of` that a choice, a record or a list of records needs.
fn read_type(declaration: &Element) -> Result<Type> {
    let record = RecordId::of(declaration.get("of").unwrap_or_default());
    let named = [
        ("Choice", Type::Number),
        ("Record", Type::Record(record)),
        ("Records", Type::Records(record)),
    ];
    let of_type = declaration.choice("type", &[Type::NAMES, &named].concat())?;

    if named
        .iter()
        .any(|(name, _)| declaration.get("type") == Some(name))
    {
        read_identifier(declaration, "of")?;
    } else if declaration.get("of").is_some() {
        return Err(
            declaration.wrong_value("of", "is only for the types Choice, Record and Records")
        );
    }
    Ok(of_type)
}

fn read_range(declaration: &Element) -> Result<Option<ValueRange>> {
    let min = declaration.optional("min", Element::number)?;
    let max = declaration.optional("max", Element::number)?;

    let (Some(low), Some(high)) = (min, max) else {
        return Ok(None);
    };
    if low > high {
        return Err(declaration.wrong_value("min", "is above the maximum"));
    }
    Ok(Some(ValueRange { low, high }))
}
