//! Writes `world.xml`: the project's generators as they are, and its styles as stages.

use crate::error::Result;
use crate::project::{Project, Style};
use crate::weave::{LIBRARY_VERSION, Library};
use crate::world::Config;
use crate::xml::{Child, Document, Element};

pub struct Sources {
    pub styles: Vec<Style>,
    pub warnings: Vec<String>,
    /// The names of all that can be placed.
    pub generators: Vec<String>,
    libraries: Vec<Element>,
}

impl Sources {
    /// Everything is woven once here, so that a fault is reported in the designer's file and not in `world.xml`.
    pub fn read(project: &Project) -> Result<Self> {
        let styles = project.read_styles()?;
        let libraries = Self::libraries(project, &styles)?;
        let library = Library::load(&libraries)?;
        let warnings = library.check(&library.generators())?.iter().map(ToString::to_string).collect();
        let names =
            libraries.iter().flat_map(Element::elements).filter(|it| matches!(it.name.as_str(), "Node" | "Class"));
        let generators = names.filter_map(|it| it.get("name").or(it.get("type"))).map(str::to_owned).collect();
        Ok(Self { styles, warnings, generators, libraries })
    }

    /// Loaded, and not yet woven.
    pub fn library(project: &Project) -> Result<Library> {
        Library::load(&Self::libraries(project, &project.read_styles()?)?)
    }

    fn libraries(project: &Project, styles: &[Style]) -> Result<Vec<Element>> {
        let mut libraries = Vec::new();
        for file in &project.generators {
            let Document { before, mut root, .. } = file.document()?;
            if matches!(root.name.as_str(), "Node" | "Aspect") {
                root = Element::new("Library").with_child(root);
            }
            root.attributes.retain(|(name, _)| !name.starts_with("xmlns") && !name.starts_with("xsi:"));
            root.children.splice(..0, before.into_iter().filter(|child| *child != Child::BlankLine));
            let version = root.get("version").map_or(LIBRARY_VERSION.to_string(), str::to_owned);
            libraries.push(root.with("version", version).with("name", &file.name));
        }
        for style in styles {
            libraries.push(style.library()?);
        }
        Ok(libraries)
    }

    pub fn world_xml(&self, config: &Config) -> String {
        Document::stamped(config.element().with_children(self.libraries.iter().cloned())).to_string()
    }
}
