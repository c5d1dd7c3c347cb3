//! `serde` adapters for the fields of edits: values that JSON holds as strings, such as enums and
//! colours, and fields that `null` clears.

use crate::breed::FitnessTest;
use crate::import::{Encoding, HeightUnit};
use crate::project::{Fit, ImageUse};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use worldloom_runtime::error::suggest;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::weave::limits::COARSEST_LEVEL;
use worldloom_runtime::weave::{Level, Type};

/// A value that JSON holds as a string.
pub trait Word: Sized {
    fn to_word(&self) -> String;

    /// Parses the string. The error says what would be valid.
    fn from_word(word: &str) -> Result<Self, String>;
}

/// Looks up a name in a table of names and values. The error suggests the closest name.
pub fn named<T: Copy>(word: &str, table: &[(&str, T)]) -> Result<T, String> {
    match table.iter().find(|(name, _)| *name == word) {
        Some((_, value)) => Ok(*value),
        None => {
            let nearest = suggest(word, table.iter().map(|(name, _)| name));
            Err(format!("`{word}` is unknown{nearest}"))
        }
    }
}

/// Implements [`Word`] for an enum, from its table of names.
macro_rules! word_from_table {
    ($type:ty, $table:expr) => {
        impl Word for $type {
            fn to_word(&self) -> String {
                let row = $table.iter().find(|(_, value)| value == self);
                row.map_or("", |(name, _)| name).to_owned()
            }

            fn from_word(word: &str) -> Result<Self, String> {
                named(word, $table)
            }
        }
    };
}

/// The names of a project's three texture slots.
const TEXTURES: &[(&str, ImageUse)] = &[
    ("ground", ImageUse::Ground),
    ("detail", ImageUse::Detail),
    ("reference", ImageUse::Reference),
];

word_from_table!(Encoding, Encoding::NAMES);
word_from_table!(HeightUnit, HeightUnit::NAMES);
word_from_table!(Fit, Fit::NAMES);
word_from_table!(ImageUse, TEXTURES);
word_from_table!(FitnessTest, FitnessTest::NAMES);
word_from_table!(Type, Type::NAMES);

impl Word for Colour {
    fn to_word(&self) -> String {
        self.to_string()
    }

    fn from_word(word: &str) -> Result<Self, String> {
        word.parse()
            .map_err(|()| format!("`{word}` is not a colour such as #d1495b"))
    }
}

impl Word for Level {
    fn to_word(&self) -> String {
        match self {
            Self::Detail(level) => level.to_string(),
            Self::Physics => "physics".into(),
        }
    }

    fn from_word(word: &str) -> Result<Self, String> {
        match word.parse() {
            Ok(level) if level <= COARSEST_LEVEL => Ok(Self::Detail(level)),
            _ if word == "physics" => Ok(Self::Physics),
            _ => Err(format!(
                "`{word}` is not a level from 0 to {COARSEST_LEVEL}, or physics"
            )),
        }
    }
}

/// For `#[serde(with)]` on a field that is a [`Word`].
pub mod word {
    use super::{Deserialize, Deserializer, Error, Serializer, Word};

    pub fn serialize<T: Word, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&value.to_word())
    }

    pub fn deserialize<'a, T: Word, D: Deserializer<'a>>(from: D) -> Result<T, D::Error> {
        T::from_word(&String::deserialize(from)?).map_err(D::Error::custom)
    }
}

/// For `#[serde(with)]` on a field that is an optional [`Word`].
pub mod optional_word {
    use super::{Deserialize, Deserializer, Error, Serialize, Serializer, Word};

    pub fn serialize<T: Word, S: Serializer>(value: &Option<T>, to: S) -> Result<S::Ok, S::Error> {
        value.as_ref().map(T::to_word).serialize(to)
    }

    pub fn deserialize<'a, T: Word, D: Deserializer<'a>>(from: D) -> Result<Option<T>, D::Error> {
        match Option::<String>::deserialize(from)? {
            Some(word) => T::from_word(&word).map(Some).map_err(D::Error::custom),
            None => Ok(None),
        }
    }
}

/// Deserialises a field that can be cleared: `null` gives `Some(None)`, and an absent field `None`.
pub fn clearable<'a, T: Deserialize<'a>, D: Deserializer<'a>>(
    from: D,
) -> Result<Option<Option<T>>, D::Error> {
    Option::deserialize(from).map(Some)
}
