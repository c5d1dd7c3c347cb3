//! The changes that clicks make to generator files.

use super::{Address, Catalogue, Draft};
use crate::project::{Project, SourceFile};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::weave::{LIBRARY_VERSION, Level, Type};
use worldloom_runtime::xml::{Child, Document, Element};

/// Where a draft goes.
#[derive(Debug, Clone, PartialEq)]
pub enum Destination {
    /// A new last stage of a generator.
    Stage(String),
    /// A new last stage of an aspect.
    AspectStage(Address),
    Rule(String, Level),
    /// In place of some advice.
    Existing(Address),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Edit {
    Write(Destination, Draft),
    /// An empty value takes the attribute away.
    SetAttribute(Address, &'static str, String),
    /// Swaps an element with the next of its kind, or with the one before.
    Move {
        address: Address,
        later: bool,
    },
    Remove(Address),
    /// A generator, and the properties to give new defaults, as expressions.
    SetDefaults(String, Vec<(String, Type, String)>),
    /// An aspect for a class, in a file of its own.
    NewAspect(String),
    SetText {
        file: String,
        text: String,
    },
}

impl Edit {
    /// On an error the project is unchanged.
    pub fn apply(&self, project: &mut Project) -> Result<()> {
        let mut files = Files {
            project: project.clone(),
        };
        match self {
            Self::Write(destination, draft) => files.write(destination, draft),
            Self::SetAttribute(address, name, value) if value.is_empty() => {
                files.change(address, |it| it.unset(name))
            }
            Self::SetAttribute(address, name, value) => {
                files.change(address, |it| it.set(name, value))
            }
            Self::Move { address, later } => files.among_siblings(address, |siblings, index| {
                swap_with_kin(siblings, index, *later)
            }),
            Self::Remove(address) if address.path.is_empty() => {
                files
                    .project
                    .generators
                    .retain(|file| file.name != address.file);
                Ok(())
            }
            Self::Remove(address) => {
                files.among_siblings(address, |siblings, index| _ = siblings.remove(index))
            }
            Self::SetDefaults(generator, defaults) => files.set_defaults(generator, defaults),
            Self::NewAspect(class) => {
                files.new_aspect(None, class);
                Ok(())
            }
            Self::SetText { file, text } => files
                .file(file)
                .map(|file| file.bytes = text.as_bytes().into()),
        }?;
        *project = files.project;
        Ok(())
    }
}

fn swap_with_kin(siblings: &mut [Child], index: usize, later: bool) {
    let is_kin = |&other: &usize| match (&siblings[index], &siblings[other]) {
        (Child::Element(this), Child::Element(other)) => this.name == other.name,
        _ => false,
    };
    let Some(other) = (if later {
        (index + 1..siblings.len()).find(is_kin)
    } else {
        (0..index).rfind(is_kin)
    }) else {
        return;
    };
    // A comment just above an element is about it, and goes with it.
    let with_comments = |end: usize| {
        end - siblings[..end]
            .iter()
            .rev()
            .take_while(|it| matches!(it, Child::Comment(_)))
            .count()..end + 1
    };
    let (first, second) = (
        with_comments(index.min(other)),
        with_comments(index.max(other)),
    );
    let swapped = [
        &siblings[second.clone()],
        &siblings[first.end..second.start],
        &siblings[first.clone()],
    ]
    .concat();
    siblings[first.start..second.end].clone_from_slice(&swapped);
}

struct Files {
    project: Project,
}

impl Files {
    fn file(&mut self, name: &str) -> Result<&mut SourceFile> {
        let file = self
            .project
            .generators
            .iter_mut()
            .find(|file| file.name == name);
        file.ok_or_else(|| Error::invalid(name, "is no longer in the project"))
    }

    fn change<T>(
        &mut self,
        address: &Address,
        change: impl FnOnce(&mut Element) -> T,
    ) -> Result<T> {
        let file = self.file(&address.file)?;
        let mut document = file.document()?;
        let element = address
            .path
            .iter()
            .try_fold(&mut document.root, |parent, &index| {
                parent.elements_mut().nth(index)
            });
        let result = change(element.ok_or_else(|| {
            Error::invalid(&address.file, "has changed, and that part of it is gone")
        })?);
        file.bytes = document.to_string().into_bytes().into();
        Ok(result)
    }

    fn among_siblings(
        &mut self,
        address: &Address,
        change: impl FnOnce(&mut Vec<Child>, usize),
    ) -> Result<()> {
        let Some((&last, path)) = address.path.split_last() else {
            return Ok(());
        };
        self.change(
            &Address {
                file: address.file.clone(),
                path: path.into(),
            },
            |parent| {
                let index = (0..parent.children.len())
                    .filter(|&index| matches!(parent.children[index], Child::Element(_)))
                    .nth(last);
                index
                    .into_iter()
                    .zip([change])
                    .for_each(|(index, change)| change(&mut parent.children, index));
            },
        )
    }

    /// Adds a child after the last of its kind, and returns its address.
    fn append(&mut self, parent: &Address, child: Element) -> Result<Address> {
        self.change(parent, |element| {
            let kin = element.children.iter().rposition(
                |other| matches!(other, Child::Element(other) if other.name == child.name),
            );
            let at = kin.map_or(element.children.len(), |kin| kin + 1);
            element.children.insert(at, Child::Element(child));
            parent.child(
                element.children[..at]
                    .iter()
                    .filter(|other| matches!(other, Child::Element(_)))
                    .count(),
            )
        })
    }

    fn new_aspect(&mut self, name: Option<&str>, class: &str) -> Address {
        let catalogue = Catalogue::of(&self.project);
        let is_free = |number: &usize| {
            self.project
                .generators
                .iter()
                .all(|file| file.name != format!("generators/aspect-{number}.xml"))
                && catalogue
                    .aspects()
                    .all(|(_, aspect)| aspect.get("name") != Some(&format!("Aspect {number}")))
        };
        let number = (1..).find(is_free).unwrap_or_default();
        let root = Element::new("Aspect")
            .with("version", LIBRARY_VERSION)
            .with(
                "name",
                name.map_or(format!("Aspect {number}"), str::to_owned),
            );
        let text = Document {
            before: Vec::new(),
            root: root.with("class", class),
            after: Vec::new(),
        }
        .to_string();
        let file = format!("generators/aspect-{number}.xml");
        self.project.generators.push(SourceFile {
            name: file.clone(),
            bytes: text.into_bytes().into(),
        });
        Address {
            file,
            path: Vec::new(),
        }
    }

    /// What holds a generator's own stages. A bare class gets a node. A style's node is emitted, so it gets an aspect.
    fn stage_holder(&mut self, generator: &str) -> Result<Address> {
        let catalogue = Catalogue::of(&self.project);
        match catalogue.definition(generator) {
            Some((Some(address), node)) if node.name == "Node" => Ok(address.clone()),
            Some((Some(class), _)) => self.append(
                &Address {
                    path: Vec::new(),
                    ..class.clone()
                },
                Element::new("Node").with("type", generator),
            ),
            Some((None, _)) => {
                let name = format!("Stages of {generator}");
                let known = catalogue
                    .aspects()
                    .find(|(_, aspect)| aspect.get("name") == Some(&name));
                Ok(known.map_or_else(
                    || self.new_aspect(Some(&name), generator),
                    |(address, _)| address.clone(),
                ))
            }
            None => Err(catalogue
                .error
                .unwrap_or_else(|| Error::invalid(generator, "is no longer in the project"))),
        }
    }

    /// The last set of a level that applies, so that a new rule sees what the others leave. A shared set is
    /// not widened.
    fn rule_holder(&mut self, generator: &str, level: Level) -> Result<Address> {
        let catalogue = Catalogue::of(&self.project);
        let level = if let Level::Detail(level) = level {
            level.to_string()
        } else {
            "physics".into()
        };
        let last = catalogue
            .rule_sets(generator)
            .into_iter()
            .rfind(|(_, set)| set.get("level") == Some(&level));
        let set = Element::new("Lod").with("level", &level);
        let file = match (last, catalogue.definition(generator)) {
            (Some((address, set)), node)
                if set.get("class") == Some(generator)
                    || node.is_some_and(|(_, node)| {
                        node.elements().any(|own| std::ptr::eq(own, set))
                    }) =>
            {
                return Ok(address);
            }
            (Some((address, _)), _) => address.file,
            (None, Some((Some(address), node))) if node.name == "Node" => {
                return self.append(address, set);
            }
            (None, _) => catalogue.file_of(generator).unwrap_or(generator).to_owned(),
        };
        self.append(
            &Address {
                file,
                path: Vec::new(),
            },
            set.with("class", generator),
        )
    }

    fn write(&mut self, destination: &Destination, draft: &Draft) -> Result<()> {
        let mut advice = Element::default();
        draft.write_into(&mut advice);
        let holder = match destination {
            Destination::Existing(address) => {
                return self.change(address, |advice| _ = draft.write_into(advice));
            }
            Destination::Rule(generator, level) => {
                let set = self.rule_holder(generator, *level)?;
                return self.change(&set, |set| set.push(advice));
            }
            Destination::Stage(generator) => self.stage_holder(generator)?,
            Destination::AspectStage(aspect) => aspect.clone(),
        };
        let last_word = |text: &str| {
            text.split(|c: char| !c.is_alphanumeric())
                .rfind(|word| !matches!(*word, "" | "ctor"))
                .unwrap_or("scopes")
                .to_owned()
        };
        let name = if draft.verb == super::Verb::Delete {
            format!("No {}", last_word(&draft.pointcut))
        } else {
            last_word(&draft.fragment)
        };
        self.append(
            &holder,
            Element::new("Stage").with("name", name).with_child(advice),
        )
        .map(drop)
    }

    /// Rewrites the last introduction of each property, or else introduces it in a stage named Defaults.
    fn set_defaults(&mut self, generator: &str, defaults: &[(String, Type, String)]) -> Result<()> {
        let holder = self.stage_holder(generator)?;
        for (name, of_type, default) in defaults {
            let rewrite = |holder: &mut Element| {
                let stages = holder
                    .elements_mut()
                    .filter(|stage| stage.get("enabled") != Some("false"));
                let introductions = stages
                    .flat_map(Element::elements_mut)
                    .filter(|child| child.name == "Introduction");
                let property = introductions
                    .flat_map(Element::elements_mut)
                    .filter(|it| it.get("name") == Some(name))
                    .last();
                property
                    .map(|property| property.set("default", default))
                    .is_some()
            };
            if self.change(&holder, rewrite)? {
                continue;
            }
            let is_for_defaults = |stage: &Element| {
                stage.get("name") == Some("Defaults") && stage.get("enabled") != Some("false")
            };
            let stage = match self.change(&holder, |holder| {
                holder.elements().position(is_for_defaults)
            })? {
                Some(index) => holder.child(index),
                None => self.append(&holder, Element::new("Stage").with("name", "Defaults"))?,
            };
            let property = Element::new("Property")
                .with("name", name)
                .with("type", of_type.name())
                .with("default", default);
            self.append(&stage, Element::new("Introduction").with_child(property))?;
        }
        Ok(())
    }
}
