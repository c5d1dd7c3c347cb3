//! Something that the designer should know about a world that was built anyway.

use crate::project::Object;
use std::fmt;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    /// In the designer's terms, with no id.
    pub text: String,
    /// What it is about, if that has a place in the world.
    pub subject: Option<Object>,
}

impl Warning {
    pub fn about(subject: Object, text: String) -> Self {
        Self {
            text,
            subject: Some(subject),
        }
    }
}

impl From<String> for Warning {
    fn from(text: String) -> Self {
        Self {
            text,
            subject: None,
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(formatter)
    }
}
