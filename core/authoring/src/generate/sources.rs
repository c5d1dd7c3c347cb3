//! Parses and validates a project's mesh generators and building styles, and writes them into
//! `world.xml`. Generators are copied unchanged. Styles become stages: XML patches to the
//! generators, which are applied when those are woven (compiled).

use super::library::{
    NaturalSize, ROOMS_FOR, blame_blueprint, check_library, crop_library, kit_library,
    resource_library, role_errors, rooms_library, settlement_errors, species_errors, style_library,
};
use super::towns::Pattern;
use crate::breed::{ModelBuilder, PartKit};
use crate::project::{Project, SourceFile, Style};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};
use worldloom_runtime::catalogue::{Catalogue, Table};
use worldloom_runtime::error::{Error, Result, suggest};
use worldloom_runtime::weave::{Assets, LIBRARY_VERSION, Level, Library};
use worldloom_runtime::world::{BatchHeader, Config};
use worldloom_runtime::xml::{Child, Document, Element};

/// A project's styles and generators, known to compile without error.
pub struct Sources {
    pub catalogue: Arc<Catalogue>,
    pub styles: Vec<Style>,
    pub warnings: Vec<String>,
    /// The names of all the generators that can be placed in a world.
    pub generators: Vec<String>,
    pub assets: Arc<Assets>,
    /// The library as it was read, whose elements know their lines in the designer's own files.
    pub library: Library,
    libraries: Vec<Element>,
    tags: BTreeMap<String, Vec<String>>,
    /// The answers of [`Self::can_set`], by generator and property.
    settable: Mutex<BTreeMap<(String, String), bool>>,
    /// The answers of [`Self::can_enter`], by generator.
    enterable: Mutex<BTreeMap<String, bool>>,
}

impl Sources {
    /// Reads and validates the sources. Unless all are built in, every generator is compiled once
    /// here, so that an error is reported in the designer's own file and not in `world.xml`.
    pub fn read(project: &Project) -> Result<Self> {
        let styles = project.read_styles()?;
        let LibraryXml { libraries, assets } = LibraryXml::read(project, &styles)?;
        let blame = |error| blame_blueprint(error, &styles, &libraries);
        let library = Library::load(&libraries, assets.clone()).map_err(blame)?;
        check_names(&styles, &libraries, &library)?;
        // The check takes most of a second, and a test below holds the built-in files to it.
        let warnings = if project.has_built_in_generators() {
            Vec::new()
        } else {
            check_library(&library, &libraries, &assets).map_err(blame)?
        };

        let catalogue = project.read_catalogue()?;
        if let Some(error) = catalogue_errors(project, &catalogue, &styles, &library)
            .into_iter()
            .next()
        {
            return Err(error);
        }

        Ok(Self {
            catalogue: catalogue.into(),
            styles,
            warnings: warnings.iter().map(ToString::to_string).collect(),
            generators: generator_names(&libraries),
            assets,
            library,
            tags: tags_by_class(&libraries),
            libraries,
            settable: Mutex::default(),
            enterable: Mutex::default(),
        })
    }

    /// Returns whether an instance of a generator can set a property, which an aspect may give it.
    pub fn can_set(&self, generator: &str, property: &str) -> bool {
        let mut settable = self.settable.lock().unwrap_or_else(PoisonError::into_inner);
        *settable
            .entry((generator.to_owned(), property.to_owned()))
            .or_insert_with(|| {
                let tags = [(BatchHeader::SETS_TAG, property)];
                let node = self.library.generator(generator);
                let woven =
                    node.and_then(|node| self.library.weave(&node, &tags, Level::Detail(0)));
                woven
                    .is_ok_and(|woven| woven.members().iter().any(|member| member.name == property))
            })
    }

    /// Returns whether a generator can have an interior. It needs a style with rooms, and walls that
    /// can be hollow, which a kit's whole building has not.
    pub fn can_enter(&self, generator: &str) -> bool {
        let mut enterable = self
            .enterable
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        *enterable.entry(generator.to_owned()).or_insert_with(|| {
            let tags = [(BatchHeader::SETS_TAG, ROOMS_FOR)];
            let node = self.library.generator(generator);
            let woven = node.and_then(|node| self.library.weave(&node, &tags, Level::Detail(0)));
            woven.is_ok_and(|woven| woven.has_interior())
        })
    }

    /// Returns whether the class of this name has a tag.
    pub fn has_tag(&self, class: &str, tag: &str) -> bool {
        let mut tags = self.tags.get(class).into_iter().flatten();
        tags.any(|known| known == tag)
    }

    /// Returns the size and the storeys that a blueprint has by default.
    pub fn natural_size(&self, blueprint: &str) -> NaturalSize {
        NaturalSize::of(blueprint, &self.libraries)
    }

    /// Loads the project's generators and styles without compiling them.
    pub fn library(project: &Project) -> Result<Library> {
        let xml = LibraryXml::read(project, &project.read_styles()?)?;
        Library::load(&xml.libraries, xml.assets)
    }

    /// Fails if the catalogue names a generator that is missing, or lacks a property that it needs.
    pub fn check_catalogue(project: &Project) -> Result<()> {
        let errors = catalogue_errors(
            project,
            &project.read_catalogue()?,
            &project.read_styles()?,
            &Self::library(project)?,
        );
        errors.into_iter().next().map_or(Ok(()), Err)
    }

    /// Fails if a style names a street pattern, a district or a site that does not exist.
    pub fn check_town_rules(style: &Style, catalogue: &Catalogue) -> Result<()> {
        let Some(rules) = &style.towns else {
            return Ok(());
        };
        let patterns = Vec::from_iter(Pattern::names().into_iter().map(|name| (name, ())));
        for row in style.table.named("Pattern") {
            row.choice("name", &patterns)?;
        }
        for (table, names) in [
            (Table::Districts, &rules.districts),
            (Table::Sites, &rules.sites),
        ] {
            if let Some(name) = names
                .iter()
                .find(|name| catalogue.index_of(table, name).is_none())
            {
                let cause = format!(
                    "the catalogue has no {} `{name}`{}",
                    table.noun(),
                    suggest(name, catalogue.names(table))
                );
                return Err(style.table.child("Towns")?.error(cause));
            }
        }
        Ok(())
    }

    /// Returns every error in a project's generators, and in the kits of parts that props are bred
    /// from. Styles are checked too, if they can be parsed.
    pub fn errors(project: &Project) -> Vec<Error> {
        let mut errors = library_errors(project);

        let kits: Vec<Result<PartKit>> = project
            .part_kits
            .iter()
            .map(|file| PartKit::read(&file.document()?.root))
            .collect();
        // Compiling a kit would only repeat the errors that were already found.
        let can_compile_kits = errors.is_empty() && kits.iter().all(Result::is_ok);
        for kit in kits {
            match kit {
                Err(error) => errors.push(error),
                Ok(kit) if can_compile_kits => {
                    if let Err(error) = Self::model_builder(project, &kit.name) {
                        errors.push(error);
                    }
                }
                Ok(_) => {}
            }
        }
        errors
    }

    /// Returns a builder of prop models from the named kit of parts.
    pub fn model_builder(project: &Project, kit: &str) -> Result<ModelBuilder> {
        let LibraryXml { libraries, assets } = LibraryXml::read(project, &[])?;
        ModelBuilder::new(project.find_part_kit(kit)?.kit, |kit_library| {
            Library::load(libraries.iter().chain([&kit_library]), assets)
        })
    }

    /// Returns the text of `world.xml`.
    pub(super) fn world_xml(&self, config: &Config) -> String {
        let libraries = self.libraries.iter().cloned();
        Document::stamped(config.element().with_children(libraries)).to_string()
    }
}

/// A `<Library>` element for each generator file, for the imported meshes and for each style, with
/// the images and meshes that they refer to.
struct LibraryXml {
    libraries: Vec<Element>,
    assets: Arc<Assets>,
}

impl LibraryXml {
    fn read(project: &Project, styles: &[Style]) -> Result<Self> {
        let mut assets = Assets::default();
        for picture in &project.pictures {
            let name = picture.file.name.clone();
            assets.images.insert(name, picture.pixels.clone());
        }

        let mut libraries = Vec::new();
        for file in &project.generators {
            libraries.push(file_as_library(file)?);
        }
        // `project.kit` holds the imported meshes, and is not a kit of parts.
        if !project.kit.pieces.is_empty() {
            libraries.push(kit_library(&project.kit, &mut assets));
        }
        let catalogue = project.read_catalogue()?;
        libraries.push(resource_library(&catalogue));
        if !styles.is_empty() {
            libraries.extend(crop_library(&catalogue, &libraries));
            for style in styles {
                libraries.push(style_library(style, &catalogue, &libraries)?);
                // It goes first, so that the designer's aspects find the furniture that it adds.
                libraries.splice(..0, rooms_library(style)?);
            }
        }

        Ok(Self {
            libraries,
            assets: assets.into(),
        })
    }
}

/// Returns an error for each generator that the catalogue cannot use. Format 1 did not check a role
/// until a town used it, so its projects are not refused for one.
fn catalogue_errors(
    project: &Project,
    catalogue: &Catalogue,
    styles: &[Style],
    library: &Library,
) -> Vec<Error> {
    let mut errors = species_errors(catalogue, library);
    if project.trees.is_none() {
        errors.extend(role_errors(catalogue, styles, library));
    }
    errors.extend(settlement_errors(catalogue, library));
    errors.extend(
        styles
            .iter()
            .filter_map(|style| Sources::check_town_rules(style, catalogue).err()),
    );
    errors
}

/// Converts a generator file to a `<Library>` element that can be nested in another document. The
/// comments above the file's root move inside the element.
fn file_as_library(file: &SourceFile) -> Result<Element> {
    let document = file.document()?;
    let mut root = document.root;
    if matches!(root.name.as_str(), "Node" | "Aspect") {
        root = Element::new("Library").with_child(root);
    }
    root.attributes
        .retain(|(name, _)| !name.starts_with("xmlns") && !name.starts_with("xsi:"));

    let mut comments = document.before;
    comments.retain(|child| *child != Child::BlankLine);
    root.children.splice(..0, comments);

    let version = match root.get("version") {
        Some(version) => version.to_owned(),
        None => LIBRARY_VERSION.to_string(),
    };
    Ok(root.with("version", version).with("name", &file.name))
}

fn tags_by_class(libraries: &[Element]) -> BTreeMap<String, Vec<String>> {
    let mut by_class: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for class in libraries.iter().flat_map(|library| library.named("Class")) {
        if let (Some(name), Some(tags)) = (class.get("name"), class.get("tags")) {
            let known = by_class.entry(name.to_owned()).or_default();
            known.extend(tags.split([',', ' ']).map(str::to_owned));
        }
    }
    by_class
}

fn generator_names(libraries: &[Element]) -> Vec<String> {
    libraries
        .iter()
        .flat_map(Element::elements)
        .filter(|element| matches!(element.name.as_str(), "Node" | "Class"))
        .filter_map(|element| element.get("name").or(element.get("type")))
        .map(str::to_owned)
        .collect()
}

/// Returns the errors in a project's generators. Styles are checked too, if they can be parsed.
fn library_errors(project: &Project) -> Vec<Error> {
    let styles = project.read_styles().unwrap_or_default();
    match LibraryXml::read(project, &styles) {
        Ok(xml) => {
            let errors = Library::find_errors(&xml.libraries, xml.assets).into_iter();
            errors
                .map(|error| blame_blueprint(error, &styles, &xml.libraries))
                .collect()
        }
        Err(error) => {
            // Reading stopped at the first bad file, and there may be more.
            let files = project.generators.iter();
            let mut errors: Vec<Error> = files.filter_map(|file| file.document().err()).collect();
            errors.push(error);
            errors
        }
    }
}

/// Checks that the styles name only scopes and generators that exist. A style's `<Block>` fills the
/// scopes (named groups of statements) that its `function` names in a blueprint (a building's
/// class). Not every blueprint has every scope, so a misspelt name would otherwise go unnoticed.
fn check_names(styles: &[Style], libraries: &[Element], library: &Library) -> Result<()> {
    let scopes = scope_names(libraries);
    for entry in styles.iter().flat_map(|style| style.table.elements()) {
        match (entry.name.as_str(), entry.get("function")) {
            ("Block", Some(function)) if !scopes.contains(function) => {
                let cause = format!(
                    "is not the name of a scope in any blueprint{}",
                    suggest(function, &scopes)
                );
                return Err(entry.wrong_value("function", cause));
            }
            ("Use", _) => {
                if let Err(error) = library.generator(entry.text("generator")?) {
                    return Err(entry.error(error));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Returns the name of every `<Scope>`, at any depth.
fn scope_names(libraries: &[Element]) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    let mut unvisited = Vec::from_iter(libraries);
    while let Some(element) = unvisited.pop() {
        if element.name == "Scope"
            && let Some(name) = element.get("name")
        {
            names.insert(name);
        }
        unvisited.extend(element.elements());
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_files_pass_the_check_that_only_changed_ones_are_given() {
        let mut project = Project::preset("blank").unwrap();
        assert!(project.has_built_in_generators());
        let library = Sources::library(&project).unwrap();
        let warnings = library.check(&library.generators()).unwrap();
        assert!(warnings.is_empty(), "{warnings:?}");

        let with_a_blank_line = [&*project.styles[0].bytes, b"\n"].concat();
        project.styles[0].bytes = with_a_blank_line.into();
        assert!(!project.has_built_in_generators());
    }
}
