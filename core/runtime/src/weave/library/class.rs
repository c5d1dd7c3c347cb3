use super::identifier;
use crate::error::Result;
use crate::weave::Type;
use crate::weave::program::CONSTRUCTOR;
use crate::xml::Element;

/// Method bodies stay XML until they are inlined, since each inlining binds their names anew.
#[derive(Debug, Clone)]
pub struct Class {
    pub name: String,
    pub properties: Vec<Declaration>,
    /// The constructor is always among them.
    pub methods: Vec<Method>,
    /// The most triangles that one instance should have, for each level from 0.
    pub budget: Vec<usize>,
    /// The element, without its children.
    pub site: Element,
}

#[derive(Debug, Clone)]
pub struct Method {
    pub name: String,
    pub parameters: Vec<Declaration>,
    pub element: Element,
}

/// A `Property` or a `Parameter`.
#[derive(Debug, Clone)]
pub struct Declaration {
    pub name: String,
    pub of_type: Type,
    pub range: Option<(f32, f32)>,
    pub element: Element,
}

impl Class {
    pub(super) fn read(element: &Element) -> Result<Self> {
        element.allow(
            &["name", "description", "budget"],
            &["Property", "Constructor", "Method"],
        )?;
        let budget: std::result::Result<_, _> = element
            .get("budget")
            .unwrap_or_default()
            .split_whitespace()
            .map(str::parse)
            .collect();
        let budget = budget.map_err(|_| {
            element.wrong_value(
                "budget",
                "must be a whole number of triangles for each level",
            )
        })?;
        let mut methods: Vec<Method> = Vec::new();
        if element.optional_child("Constructor")?.is_none() {
            methods.push(Method::read(&Element {
                name: "Constructor".into(),
                attributes: Vec::new(),
                ..bare(element)
            })?);
        }
        for child in element.elements().filter(|child| child.name != "Property") {
            let method = Method::read(child)?;
            if methods.iter().any(|other| other.name == method.name) {
                return Err(child.error(format!("the method `{}` is defined twice", method.name)));
            }
            methods.push(method);
        }
        let properties = Declaration::read_all(element, "Property")?;
        Ok(Self {
            name: identifier(element, "name")?.to_owned(),
            properties,
            methods,
            budget,
            site: bare(element),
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

/// An element's name, attributes and place, which is all that a message needs.
pub(super) fn bare(element: &Element) -> Element {
    Element {
        name: element.name.clone(),
        attributes: element.attributes.clone(),
        children: Vec::new(),
        file: element.file.clone(),
        line: element.line,
    }
}

impl Method {
    fn read(element: &Element) -> Result<Self> {
        let is_constructor = element.name == "Constructor";
        element.allow_attributes(&[
            &["description"],
            if is_constructor { &[] } else { &["name"] },
        ])?;
        let name = if is_constructor {
            CONSTRUCTOR
        } else {
            identifier(element, "name")?
        };
        let parameters = Declaration::read_all(element, "Parameter")?;
        Ok(Self {
            name: name.to_owned(),
            parameters,
            element: element.clone(),
        })
    }

    pub fn is_constructor(&self) -> bool {
        self.name == CONSTRUCTOR
    }
}

impl Declaration {
    pub(super) fn read_all(parent: &Element, kind: &str) -> Result<Vec<Self>> {
        let mut declarations: Vec<Self> = Vec::new();
        for element in parent.named(kind) {
            element.allow(
                &[
                    "name",
                    "type",
                    "default",
                    "min",
                    "max",
                    "unit",
                    "description",
                ],
                &[],
            )?;
            let name = Self::variable_name(element, "name")?.to_owned();
            if declarations.len() >= 1000 {
                return Err(
                    element.error(format!("<{}> may hold at most 1000 <{kind}>", parent.name))
                );
            }
            if declarations.iter().any(|other| other.name == name) {
                return Err(element.error(format!("`{name}` is declared twice")));
            }
            let range = element
                .optional("min", Element::number)?
                .zip(element.optional("max", Element::number)?);
            if range.is_some_and(|(min, max)| min > max) {
                return Err(element.wrong_value("min", "is above the maximum"));
            }
            let of_type = element.choice("type", Type::NAMES)?;
            declarations.push(Self {
                name,
                of_type,
                range,
                element: element.clone(),
            });
        }
        Ok(declarations)
    }

    pub(in crate::weave) fn variable_name<'a>(
        element: &'a Element,
        attribute: &str,
    ) -> Result<&'a str> {
        match identifier(element, attribute)? {
            name if !super::is_variable_name(name) => {
                Err(element
                    .wrong_value(attribute, "is a word of the language; choose another name"))
            }
            name => Ok(name),
        }
    }
}
