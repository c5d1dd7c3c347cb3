//! Reading a project, from a folder or from a preset.

use super::{
    AUTOMATIC, Growth, HeightMap, Layer, NATURAL, PROJECT_FILE, PROJECT_VERSION, Parameter,
};
use super::{
    Base, BaseLand, KeptLand, Project, Sculpt, SourceFile, Springs, Terrain, Texture, TextureUse,
};
use std::path::Path;
use worldloom_runtime::error::{Error, Result, suggest};
use worldloom_runtime::world::picture::{self, Pixel};
use worldloom_runtime::world::{Colouring, Folder};
use worldloom_runtime::xml::{Document, Element};

type Source<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>>;

/// Beyond these, generating would take too long or too much memory.
const MOST_OF_EACH: [(&str, usize); 9] = [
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

pub(super) fn check_counts(root: &Element) -> Result<()> {
    match MOST_OF_EACH
        .into_iter()
        .find(|(kind, most)| root.named(kind).count() > *most)
    {
        Some((kind, most)) => Err(Error::invalid(
            PROJECT_FILE,
            format!("a project holds at most {most} of <{kind}>"),
        )),
        None => Ok(()),
    }
}

/// A project with a lost layer does not open, so that no save can make the loss final.
fn with_mend(error: Error) -> Error {
    let is_layer = |path: &Path| {
        path.parent()
            .is_some_and(|parent| parent.ends_with("layers"))
    };
    let mend = format!(
        "; restore it from a backup, or delete its line from {PROJECT_FILE} to go on without it"
    );
    match error {
        Error::Io {
            path,
            action,
            cause,
        } if is_layer(&path) => Error::Io {
            path,
            action,
            cause: cause + &mend,
        },
        Error::Invalid { subject, message } if is_layer(subject.as_ref()) => Error::Invalid {
            subject,
            message: message + &mend,
        },
        other => other,
    }
}

impl Project {
    /// Opens a project's folder, or its `project.xml`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (path, folder) = (path.as_ref(), Folder::of(path.as_ref()));
        let name = path
            .file_name()
            .and_then(|name| name.to_str())
            .filter(|_| path.is_file())
            .unwrap_or(PROJECT_FILE);
        let project = Document::from_bytes(name, &folder.read(name)?)
            .and_then(|file| Self::read(&file.root, &|name| folder.read(name)));
        project.map_err(|error| with_mend(folder.locate(error)))
    }

    /// Opens what it can of a project, and lists all that is wrong with its files. The rest is left out.
    pub fn open_in_part(path: &Path) -> (Option<Self>, Vec<Error>) {
        let folder = Folder::of(path);
        let name = path
            .file_name()
            .and_then(|name| name.to_str())
            .filter(|_| path.is_file())
            .unwrap_or(PROJECT_FILE);
        let (source, mut faults) = (|name: &str| folder.read(name), Vec::new());
        let mut read = || {
            let mut root = Document::from_bytes(name, &folder.read(name)?)?.root;
            root.expect_format("Project", PROJECT_VERSION)?;
            // Each element is tried alone, on a blank world.
            let blank = Document::parse(
                name,
                worldloom_presets::WORLDS[worldloom_presets::WORLDS.len() - 1].xml,
            )?
            .root;
            let mut is_sound = |trial: Element| {
                Self::read_settings(&trial, &source)
                    .map_err(|fault| faults.push(fault))
                    .is_ok()
            };
            let land = blank.child("Terrain")?;
            for own in root.elements_mut().filter(|it| it.name == "Terrain") {
                own.retain(|child| {
                    is_sound(
                        blank
                            .clone()
                            .in_place_of_its_kind(land.clone().in_place_of_its_kind(child.clone())),
                    )
                });
                if own.named("Colours").next().is_none() {
                    own.push(land.child("Colours")?.clone());
                }
            }
            root.retain(|child| {
                child.name == "Terrain"
                    || is_sound(blank.clone().in_place_of_its_kind(child.clone()))
            });
            let project = Self::read_settings(&root, &source)?;
            faults.extend(project.styles.iter().filter_map(|file| {
                file.document()
                    .and_then(|it| super::Style::read(&it.root))
                    .err()
            }));
            faults.extend(Self::read(&root, &source).err());
            Ok(project)
        };
        let project = read().map_err(|fault| faults.push(fault)).ok();
        (
            project,
            faults
                .into_iter()
                .map(|fault| with_mend(folder.locate(fault)))
                .collect(),
        )
    }

    /// One of the built-in worlds, with its own copy of the styles and generators.
    pub fn preset(name: &str) -> Result<Self> {
        let presets = worldloom_presets::WORLDS;
        let preset = presets
            .iter()
            .find(|preset| preset.name.eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                let nearest = suggest(name, presets.iter().map(|preset| preset.name));
                Error::invalid(name, format!("there is no such preset{nearest}"))
            })?;
        let no_files = |name: &str| Err(Error::invalid(name, "a preset has no files of its own"));
        let copy = |files: &[worldloom_presets::File]| {
            files
                .iter()
                .map(|file| SourceFile {
                    name: file.name.to_owned(),
                    bytes: file.text.as_bytes().into(),
                })
                .collect()
        };
        let project =
            Self::read_settings(&Document::parse(preset.name, preset.xml)?.root, &no_files)?;
        Ok(Self {
            styles: copy(worldloom_presets::STYLES),
            generators: copy(worldloom_presets::GENERATORS),
            part_kits: copy(worldloom_presets::PART_KITS),
            ..project
        })
    }

    fn read(root: &Element, source: Source<'_>) -> Result<Self> {
        let project = Self::read_settings(root, source)?;
        let styles: Vec<String> = project
            .read_styles()?
            .into_iter()
            .map(|style| style.name)
            .collect();
        for (index, (element, community)) in root
            .named("Community")
            .zip(&project.communities)
            .enumerate()
        {
            for (row, (style, _)) in element.named("Style").zip(&community.growth.styles) {
                if !styles.contains(style) {
                    return Err(
                        row.wrong_value("name", format!("is unknown{}", suggest(style, styles)))
                    );
                }
            }
            if project.communities[..index]
                .iter()
                .any(|other| other.id.cell() == community.id.cell())
            {
                return Err(element.wrong_value("id", "is used twice"));
            }
        }
        Ok(project)
    }

    fn read_settings(root: &Element, source: Source<'_>) -> Result<Self> {
        root.expect_format("Project", PROJECT_VERSION)?;
        root.allow(
            &["version", "name", "seed"],
            &[
                "Terrain",
                "Community",
                "Line",
                "Town",
                "Building",
                "Prop",
                "Marker",
                "Removed",
                "TerritoryPaint",
                "ResourcePaint",
                "ZonePaint",
                "VegetationPaint",
                "Trees",
                "Viewing",
                "Kit",
                "Picture",
                "Style",
                "Generators",
                "PartKit",
                "Breeding",
            ],
        )?;
        check_counts(root)?;
        let land = root.child("Terrain")?;
        land.allow(
            &["base", "island"],
            &[
                "Setting",
                "HeightMap",
                "KeptLand",
                "Sculpt",
                "Spring",
                "DrySpring",
                "Colours",
                "GroundPaint",
                "GroundTexture",
                "DetailTexture",
                "ReferencePicture",
            ],
        )?;
        let base = land
            .optional("base", |land, base| land.choice(base, Base::NAMES))?
            .unwrap_or_default();
        let mut terrain = Terrain {
            base,
            island: land.flag("island")?,
            ..Terrain::default()
        };
        Parameter::read_all(Terrain::PARAMETERS, &mut terrain, land)?;
        let files = |kind| {
            root.named(kind)
                .map(|element| {
                    element
                        .allow(&["file"], &[])
                        .and_then(|()| file(element, source))
                })
                .collect::<Result<_>>()
        };
        let texture = |purpose: TextureUse| {
            let element = land.optional_child(purpose.element_name())?;
            element
                .map(|element| Texture::read(element, file(element, source)?, purpose))
                .transpose()
        };
        let ground_paint = match listed(land, "GroundPaint", source)? {
            Some(file) => Self::blank_ground_paint()
                .with_grid(&picture::decode_stacked(&file.name, &file.bytes)?),
            None => Self::blank_ground_paint(),
        };
        Ok(Self {
            name: root.text("name")?.to_owned(),
            seed: root.whole("seed")?,
            terrain,
            height_map: land
                .optional_child("HeightMap")?
                .map(|map| HeightMap::read(map, file(map, source)?))
                .transpose()?,
            kept_land: KeptLand(
                listed(land, "KeptLand", source)?
                    .map(BaseLand::decode)
                    .transpose()?
                    .map(Into::into),
            ),
            sculpt: listed(land, "Sculpt", source)?
                .as_ref()
                .map(Sculpt::decode)
                .transpose()?
                .unwrap_or_default(),
            springs: Springs::read(land)?,
            colouring: Colouring::read(land.child("Colours")?)?,
            ground_paint,
            textures: [
                texture(TextureUse::Ground)?,
                texture(TextureUse::Detail)?,
                texture(TextureUse::Reference)?,
            ],
            communities: root
                .named("Community")
                .map(Growth::read)
                .collect::<Result<_>>()?,
            territory: layer(listed(root, "TerritoryPaint", source)?, AUTOMATIC)?,
            resources: layer(listed(root, "ResourcePaint", source)?, [NATURAL; 3])?,
            lines: super::Line::read_all(root)?,
            overrides: super::Overrides::read(root, &|element| file(element, source))?,
            zones: layer(listed(root, "ZonePaint", source)?, [0])?,
            kit: super::Kit::read(root, &|element| file(element, source))?,
            pictures: root
                .named("Picture")
                .map(|it| Texture::read(it, file(it, source)?, TextureUse::Finish))
                .collect::<Result<_>>()?,
            vegetation: layer(listed(root, "VegetationPaint", source)?, [NATURAL])?,
            trees: match root.optional_child("Trees")? {
                Some(trees) => {
                    trees.allow(&["lowland", "upland"], &[])?;
                    [trees.text("lowland")?.into(), trees.text("upland")?.into()]
                }
                None => ["Broadleaf".into(), "Conifer".into()],
            },
            viewing: worldloom_runtime::world::Viewing::read(root)?,
            styles: files("Style")?,
            generators: files("Generators")?,
            part_kits: files("PartKit")?,
            breeding: super::Breeding::read(root)?,
        })
    }
}

fn file(element: &Element, source: Source<'_>) -> Result<SourceFile> {
    let name = element.text("file")?;
    if !Folder::is_safe_name(name) {
        return Err(element.wrong_value(
            "file",
            "must be a path inside the project, written with `/`",
        ));
    }
    Ok(SourceFile {
        name: name.to_owned(),
        bytes: source(name)?.into(),
    })
}

/// The file that a child names, if there is such a child.
fn listed(parent: &Element, kind: &str, source: Source<'_>) -> Result<Option<SourceFile>> {
    let read = |element: &Element| {
        element
            .allow(&["file"], &[])
            .and_then(|()| file(element, source))
    };
    parent.optional_child(kind)?.map(read).transpose()
}

fn layer<T: Pixel + Eq>(file: Option<SourceFile>, blank: T) -> Result<Layer<T>> {
    let Some(file) = file else {
        return Ok(Layer::filled(blank));
    };
    Ok(Layer::filled(blank).with_grid(&picture::decode(&file.name, &file.bytes)?))
}
