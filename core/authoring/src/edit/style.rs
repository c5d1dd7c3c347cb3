//! Changes to a style's table. They keep its comments.

use crate::project::{Project, SourceFile, Texture};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::weave::Material;
use worldloom_runtime::xml::{Child, Element};

/// Rows are counted among all of a table's.
#[derive(Debug, Clone, PartialEq)]
pub enum StyleEdit {
    /// An empty value takes the attribute away.
    Set(usize, &'static str, String),
    Add(Element),
    Remove(usize),
    Retitle(String),
    /// A row, the attribute that names the picture, and the picture.
    SetPicture(usize, &'static str, Texture),
    Copy,
    Delete,
}

impl StyleEdit {
    /// Returns the name of the style to show next. On an error the project is unchanged.
    pub fn apply(self, project: &mut Project, style: &str) -> Result<String> {
        let (mut changed, styles) = (project.clone(), project.read_styles()?);
        let index = styles
            .iter()
            .position(|other| other.name == style)
            .ok_or_else(|| Error::invalid(style, "there is no such style"))?;
        let (mut document, mut shown) = (changed.styles[index].document()?, index);
        let root = &mut document.root;
        let place_of = |root: &Element, row| {
            (0..root.children.len())
                .filter(|&child| matches!(root.children[child], Child::Element(_)))
                .nth(row)
        };
        match self {
            Self::Set(row, name, value) => {
                root.elements_mut().nth(row).into_iter().for_each(|row| {
                    if value.is_empty() {
                        row.unset(name)
                    } else {
                        row.set(name, &value)
                    }
                })
            }
            Self::Add(row) => {
                let last = root.children.iter().rposition(
                    |child| matches!(child, Child::Element(other) if other.name == row.name),
                );
                root.children.insert(
                    last.map_or(root.children.len(), |last| last + 1),
                    Child::Element(row),
                );
            }
            Self::Remove(row) => _ = place_of(root, row).map(|child| root.children.remove(child)),
            Self::Retitle(title) => root.set("title", title),
            Self::SetPicture(row, attribute, texture) => {
                if let Some(row) = root.elements_mut().nth(row) {
                    row.set(attribute, &texture.file.name);
                    // Its colours would tint the picture.
                    (attribute == Material::PICTURES[0]).then(|| row.set("colours", "#ffffff"));
                }
                changed
                    .pictures
                    .retain(|other| other.file.name != texture.file.name);
                changed.pictures.push(texture);
            }
            Self::Copy => {
                let is_free = |name: &String| {
                    styles
                        .iter()
                        .all(|other| !other.name.eq_ignore_ascii_case(name))
                        && project
                            .styles
                            .iter()
                            .all(|file| file.name != format!("styles/{}.xml", name.to_lowercase()))
                };
                let name = (2..)
                    .map(|number| {
                        format!(
                            "{}{number}",
                            style.trim_end_matches(|last: char| last.is_ascii_digit())
                        )
                    })
                    .find(is_free)
                    .unwrap_or_default();
                root.set("name", &name);
                root.set("title", format!("{} copy", styles[index].title));
                changed.styles.push(SourceFile {
                    name: format!("styles/{}.xml", name.to_lowercase()),
                    bytes: Default::default(),
                });
                shown = styles.len();
            }
            Self::Delete => {
                let user = project.communities.iter().find(|community| {
                    community
                        .growth
                        .styles
                        .iter()
                        .any(|(name, _)| name == style)
                });
                if let Some(why) = user
                    .map(|user| format!("{} builds in it", user.name))
                    .or((styles.len() == 1).then(|| "it is the last style".into()))
                {
                    return Err(Error::invalid(
                        &styles[index].title,
                        format!("cannot be deleted, since {why}"),
                    ));
                }
                project.styles.remove(index);
                return Ok(styles[usize::from(index == 0)].name.clone());
            }
        }
        changed.styles[shown].bytes = document.to_string().into_bytes().into();
        let styles = changed.read_styles()?;
        styles[shown].library()?;
        let is_named = |name: &str, files: &[SourceFile]| {
            files.iter().any(|file| {
                file.document().is_ok_and(|it| {
                    it.root
                        .elements()
                        .flat_map(|row| &row.attributes)
                        .any(|(_, value)| value == name)
                })
            })
        };
        changed.pictures.retain(|picture| {
            is_named(&picture.file.name, &changed.styles)
                || is_named(&picture.file.name, &changed.generators)
        });
        *project = changed;
        Ok(styles[shown].name.clone())
    }
}
