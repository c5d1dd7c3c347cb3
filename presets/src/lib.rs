//! The worlds, styles and generators that Worldloom ships. A new project gets its own copy of the last two.

#![doc(hidden)]

pub struct World {
    pub name: &'static str,
    pub description: &'static str,
    pub xml: &'static str,
}

pub struct File {
    /// Its path, here and inside a project.
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! worlds {
    ($($name:literal: $description:literal,)*) => {
        &[$(World { name: $name, description: $description, xml: include_str!(concat!("../worlds/", $name, ".xml")) }),*]
    };
}

macro_rules! files {
    ($($name:literal,)*) => { &[$(File { name: $name, text: include_str!(concat!("../", $name)) }),*] };
}

/// The default comes first.
pub const WORLDS: &[World] = worlds![
    "isles": "A green island with a snowy heart, shared by four nations",
    "valley": "A broad river valley, with fields between two ranges",
    "highlands": "Mountain valleys and lakes, with three hardy clans",
    "desert": "Red mesas, and domed towns along the wadis",
    "continent": "Sixteen kilometres and twelve nations. It takes half a minute to make.",
    "blank": "A level plain with no communities",
];

pub const STYLES: &[File] = files![
    "styles/timbered.xml",
    "styles/northern.xml",
    "styles/southern.xml",
    "styles/desert.xml",
];

pub const GENERATORS: &[File] = files![
    "generators/basics.xml",
    "generators/wall.xml",
    "generators/house.xml",
    "generators/blocks.xml",
    "generators/roofs.xml",
    "generators/ornaments.xml",
    "generators/ways.xml",
    "generators/town.xml",
    "generators/nature.xml",
    "generators/parts.xml",
];

pub const PART_KITS: &[File] = files![
    "kits/cuboids.xml",
    "kits/keys.xml",
    "kits/swords.xml",
    "kits/shrines.xml",
];
