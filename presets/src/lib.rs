//! The built-in worlds, architectural styles, mesh generators and kits of parts, embedded as XML. A
//! new project starts from one world, and gets its own copy of all the other files.

#![doc(hidden)]

/// A world that a new project can start from.
pub struct World {
    pub name: &'static str,
    pub description: &'static str,
    /// The contents of its `project.xml`.
    pub xml: &'static str,
    /// The edit script that is then applied to it, if it has one.
    pub script: Option<&'static str>,
    /// A PNG of it, which the screenshots' program renders.
    pub picture: &'static [u8],
}

/// A file that is copied into each new project.
pub struct File {
    /// The file's path, both in this crate and in a project's folder.
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! world {
    ($name:literal, $description:literal) => {
        world!($name, $description, xml: $name, script: None)
    };
    ($name:literal, $description:literal, xml: $xml:literal, script: $script:expr) => {
        World {
            name: $name,
            description: $description,
            xml: include_str!(concat!("../worlds/", $xml, ".xml")),
            script: $script,
            picture: include_bytes!(concat!("../worlds/", $name, ".png")),
        }
    };
}

macro_rules! files {
    ($($name:literal,)*) => { &[$(File { name: $name, text: include_str!(concat!("../", $name)) }),*] };
}

/// The built-in worlds. The default must come first and the blank world last, because callers find
/// those two by position.
pub const WORLDS: &[World] = &[
    world!(
        "isles",
        "Green islands around a snowy peak, shared by four communities"
    ),
    world!(
        "island",
        "One large island with beaches all round, and the same four communities"
    ),
    world!(
        "valley",
        "A broad river valley, with fields between two ranges"
    ),
    world!(
        "highlands",
        "Mountain valleys and lakes, with three hardy communities"
    ),
    world!("desert", "Red mesas, and domed towns along the wadis"),
    world!(
        "metropolis",
        "A modern city two kilometres across on a coast, with avenues, parks and a skyline"
    ),
    world!(
        "marches",
        "Eight kilometres of coast, from snow to scrub, with a harbour capital and a ruined realm",
        xml: "blank",
        script: Some(include_str!("../worlds/marches.json"))
    ),
    world!(
        "continent",
        "Sixteen kilometres and twelve communities. It takes half a minute to generate."
    ),
    world!("blank", "A level plain with no communities"),
];

/// The architectural styles that towns are built in.
pub const STYLES: &[File] = files![
    "styles/timbered.xml",
    "styles/northern.xml",
    "styles/southern.xml",
    "styles/desert.xml",
    "styles/modern.xml",
];

/// The libraries of programs that build the meshes of buildings, roads, props and plants.
pub const GENERATORS: &[File] = files![
    "generators/basics.xml",
    "generators/wall.xml",
    "generators/construction.xml",
    "generators/house.xml",
    "generators/vernacular.xml",
    "generators/landmarks.xml",
    "generators/modern.xml",
    "generators/blocks.xml",
    "generators/roofs.xml",
    "generators/ornaments.xml",
    "generators/interiors.xml",
    "generators/furniture.xml",
    "generators/modern_furniture.xml",
    "generators/ways.xml",
    "generators/town.xml",
    "generators/paving.xml",
    "generators/harbour.xml",
    "generators/yards.xml",
    "generators/clutter.xml",
    "generators/folk.xml",
    "generators/fowl.xml",
    "generators/traffic.xml",
    "generators/nature.xml",
    "generators/trees.xml",
    "generators/plants.xml",
    "generators/rocks.xml",
    "generators/snow.xml",
    "generators/ruin.xml",
    "generators/parts.xml",
];

/// What a new project's world is made of: its resources, ground layers, biomes, species and so on.
pub const CATALOGUE: File = File {
    name: "catalogue.xml",
    text: include_str!("../catalogue.xml"),
};

/// What a new row of each of the catalogue's tables starts as.
pub const NEW_ROWS: File = File {
    name: "new-rows.xml",
    text: include_str!("../new-rows.xml"),
};

/// The generators that a project of format 1 lacks, and needs for the catalogue's species and snow.
pub const BIOME_GENERATORS: &[File] = files![
    "generators/trees.xml",
    "generators/plants.xml",
    "generators/rocks.xml",
    "generators/snow.xml",
];

/// The kits of parts from which the genetic algorithm assembles props.
pub const PART_KITS: &[File] = files![
    "kits/cuboids.xml",
    "kits/keys.xml",
    "kits/swords.xml",
    "kits/shrines.xml",
];

/// Each style and generator file of each release, with the hash that `update-styles` knows it by.
pub const RELEASED_FILES: &[(&str, u64)] = &[
    // Format 1
    ("generators/basics.xml", 0xf5bb_cac7_0c0b_16e2),
    ("generators/blocks.xml", 0x0e59_1419_efd8_96c0),
    ("generators/house.xml", 0xfd18_f3df_9bbe_53e3),
    ("generators/nature.xml", 0x37ef_9662_3156_09c3),
    ("generators/ornaments.xml", 0x3b19_6f83_2b54_3db9),
    ("generators/parts.xml", 0xeb23_62bf_329a_2d68),
    ("generators/roofs.xml", 0xfceb_4e34_59b0_d123),
    ("generators/town.xml", 0xe567_9cfd_886e_61a9),
    ("generators/wall.xml", 0x4ab6_d196_c4e8_7b3b),
    ("generators/ways.xml", 0xbe5b_5a6c_9ed8_2731),
    ("styles/desert.xml", 0xc2f9_12d5_f91c_508c),
    ("styles/northern.xml", 0xe471_f246_4cf8_f594),
    ("styles/southern.xml", 0x5a02_8976_437a_020f),
    ("styles/timbered.xml", 0x11d6_440b_a3e1_04fb),
];

/// What the things on other programs' maps become. It is not copied into a project.
pub const IMPORTS: &str = include_str!("../imports.xml");
