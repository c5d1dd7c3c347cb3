//! Writes `world.xml`: the project's generators as they are, and its styles as stages.

use crate::breed::{ModelBuilder, PartKit};
use crate::project::{Project, Style};
use std::sync::Arc;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::weave::{Assets, LIBRARY_VERSION, Library};
use worldloom_runtime::world::Config;
use worldloom_runtime::xml::{Child, Document, Element};

pub struct Sources {
    pub styles: Vec<Style>,
    pub warnings: Vec<String>,
    /// The names of all that can be placed.
    pub generators: Vec<String>,
    pub assets: Arc<Assets>,
    libraries: Vec<Element>,
}

impl Sources {
    /// Everything is woven once here, so that a fault is reported in the designer's file and not in `world.xml`.
    pub fn read(project: &Project) -> Result<Self> {
        let styles = project.read_styles()?;
        let (libraries, assets) = Self::libraries(project, &styles)?;
        let library = Library::load(&libraries, assets.clone())?;
        check_names(&styles, &libraries, &library)?;
        let warnings = library
            .check(&library.generators())?
            .iter()
            .map(ToString::to_string)
            .collect();
        let names = libraries
            .iter()
            .flat_map(Element::elements)
            .filter(|it| matches!(it.name.as_str(), "Node" | "Class"));
        let generators = names
            .filter_map(|it| it.get("name").or(it.get("type")))
            .map(str::to_owned)
            .collect();
        Ok(Self {
            styles,
            warnings,
            generators,
            assets,
            libraries,
        })
    }

    /// Loaded, and not yet woven.
    pub fn library(project: &Project) -> Result<Library> {
        let (libraries, assets) = Self::libraries(project, &project.read_styles()?)?;
        Library::load(&libraries, assets)
    }

    /// All that is wrong with a project's generators and kits of parts, and with its styles if those can be read.
    pub fn faults(project: &Project) -> Vec<Error> {
        let unread = Vec::from_iter(
            project
                .generators
                .iter()
                .filter_map(|file| file.document().err()),
        );
        let mut faults = match Self::libraries(project, &project.read_styles().unwrap_or_default())
        {
            Ok((libraries, assets)) => Library::faults(&libraries, assets),
            Err(fault) => [unread, vec![fault]].concat(),
        };
        let kits = Vec::from_iter(
            project
                .part_kits
                .iter()
                .map(|file| PartKit::read(&file.document()?.root)),
        );
        let can_grow = faults.is_empty() && kits.iter().all(Result::is_ok);
        faults.extend(kits.into_iter().filter_map(|kit| {
            kit.map(|kit| can_grow.then(|| Self::nursery(project, &kit.name).err()))
                .map_or_else(Some, Option::flatten)
        }));
        faults
    }

    pub fn nursery(project: &Project, kit: &str) -> Result<ModelBuilder> {
        let (libraries, assets) = Self::libraries(project, &[])?;
        ModelBuilder::new(project.part_kit(kit)?.1, |own| {
            Library::load(libraries.iter().chain([&own]), assets)
        })
    }

    fn libraries(project: &Project, styles: &[Style]) -> Result<(Vec<Element>, Arc<Assets>)> {
        let (mut libraries, mut assets) = (Vec::new(), Assets::default());
        assets.pictures.extend(
            project
                .pictures
                .iter()
                .map(|picture| (picture.file.name.clone(), picture.pixels.clone())),
        );
        for file in &project.generators {
            let Document {
                before, mut root, ..
            } = file.document()?;
            if matches!(root.name.as_str(), "Node" | "Aspect") {
                root = Element::new("Library").with_child(root);
            }
            root.attributes
                .retain(|(name, _)| !name.starts_with("xmlns") && !name.starts_with("xsi:"));
            root.children.splice(
                ..0,
                before
                    .into_iter()
                    .filter(|child| *child != Child::BlankLine),
            );
            let version = root
                .get("version")
                .map_or(LIBRARY_VERSION.to_string(), str::to_owned);
            libraries.push(root.with("version", version).with("name", &file.name));
        }
        if !project.kit.pieces.is_empty() {
            libraries.push(project.kit.library(&mut assets)?);
        }
        for style in styles {
            libraries.push(style.library()?);
        }
        Ok((libraries, assets.into()))
    }

    pub fn world_xml(&self, config: &Config) -> String {
        Document::stamped(
            config
                .element()
                .with_children(self.libraries.iter().cloned()),
        )
        .to_string()
    }
}

/// A block's stage may match nothing in some blueprints, so a misspelt function would otherwise go unnoticed.
fn check_names(styles: &[Style], libraries: &[Element], library: &Library) -> Result<()> {
    let (mut scopes, mut ahead) = (std::collections::BTreeSet::new(), Vec::from_iter(libraries));
    while let Some(element) = ahead.pop() {
        scopes.extend(element.get("name").filter(|_| element.name == "Scope"));
        ahead.extend(element.elements());
    }
    for row in styles.iter().flat_map(|style| style.table.elements()) {
        match (row.name.as_str(), row.get("function")) {
            ("Block", Some(function)) if !scopes.contains(function) => {
                return Err(row.wrong_value(
                    "function",
                    format!(
                        "is a scope of no blueprint{}",
                        worldloom_runtime::error::suggest(function, &scopes)
                    ),
                ));
            }
            ("Use", _) => {
                _ = library
                    .generator(row.text("generator")?)
                    .map_err(|error| row.error(error))?
            }
            _ => {}
        }
    }
    Ok(())
}
