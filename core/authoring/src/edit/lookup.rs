//! Finds the community, town, style or other item that an edit refers to by id or by name. An id
//! takes precedence over a name, and names ignore case.

use super::checks;
use super::generators::GeneratorIndex;
use crate::project::{Object, Objects};
use crate::project::{Project, TERRITORY_AUTOMATIC, TERRITORY_UNCLAIMED};
use std::collections::HashSet;
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::layout::Layout;

/// Something that an edit can refer to.
struct Named<'a> {
    id: String,
    name: &'a str,
}

/// Returns the index of the candidate whose id or name is `wanted`. An ambiguous name is an error.
fn find(kind: &str, wanted: &str, candidates: &[Named<'_>]) -> Result<usize> {
    if let Some(index) = candidates
        .iter()
        .position(|candidate| candidate.id == wanted)
    {
        return Ok(index);
    }

    let lower_case = wanted.trim().to_lowercase();
    let has_name = |index: &usize| candidates[*index].name.trim().to_lowercase() == lower_case;
    let matches: Vec<usize> = (0..candidates.len()).filter(has_name).collect();
    match matches[..] {
        [index] => Ok(index),
        [] => Err(checks::unknown(
            kind,
            wanted,
            candidates.iter().map(|known| known.name),
        )),
        _ => {
            let ids: Vec<&str> = matches
                .iter()
                .map(|&index| &*candidates[index].id)
                .collect();
            let message = format!(
                "more than one {kind} has that name; use an id: {}",
                ids.join(", ")
            );
            Err(Error::invalid(wanted, message))
        }
    }
}

/// Finds objects of any kinds, each by its id or its name. There must be some.
pub fn objects(objects: Objects<'_>, wanted: &[String]) -> Result<Vec<Object>> {
    if wanted.is_empty() {
        return Err(Error::invalid("objects", "the list is empty"));
    }
    let mut seen = HashSet::new();
    let mut found = Vec::new();
    for id_or_name in wanted {
        let object = match objects.find(id_or_name) {
            Some(object) => object,
            None => named_object(objects, id_or_name)?,
        };
        if seen.insert(object.clone()) {
            found.push(object);
        }
    }
    Ok(found)
}

fn named_object(objects: Objects<'_>, wanted: &str) -> Result<Object> {
    let mut listed = objects.listed();
    let candidates = listed.iter().map(|entry| Named {
        id: entry.object.id(),
        name: &entry.name,
    });
    let index = find("object", wanted, &Vec::from_iter(candidates))?;
    Ok(listed.swap_remove(index).object)
}

/// Returns the index of the prefab, the bookmark or the like that has a name.
pub fn by_name<'a>(
    kind: &str,
    wanted: &str,
    names: impl Iterator<Item = &'a String>,
) -> Result<usize> {
    let candidates = names.map(|name| Named {
        id: name.clone(),
        name,
    });
    find(kind, wanted, &Vec::from_iter(candidates))
}

/// Returns a community's index in the project's list.
pub fn community(project: &Project, wanted: &str) -> Result<usize> {
    let communities = project.communities.iter();
    let candidates = communities.map(|community| Named {
        id: community.id.to_string(),
        name: &community.name,
    });
    find("community", wanted, &Vec::from_iter(candidates))
}

/// Converts a community, `automatic` or `unclaimed` to its value in the territory layer.
pub fn territory_value(project: &Project, wanted: &str) -> Result<u16> {
    match wanted {
        "automatic" => Ok(TERRITORY_AUTOMATIC),
        "unclaimed" => Ok(TERRITORY_UNCLAIMED),
        _ => Ok(project.communities[community(project, wanted)?].id.cell()),
    }
}

/// Converts a value of the territory layer to text. It is the inverse of [`territory_value`].
pub fn territory_name(value: u16) -> String {
    match CommunityId::from_cell(value) {
        Some(community) => community.to_string(),
        None if value == TERRITORY_UNCLAIMED => "unclaimed".into(),
        None => "automatic".into(),
    }
}

/// Returns the id of a town that is in the generated world (`layout`) or in the designer's manual
/// changes (the overrides).
pub fn town(project: &Project, layout: Option<&Layout>, wanted: &str) -> Result<String> {
    let mut candidates = Vec::new();
    for town in layout.map_or(&[][..], |layout| &layout.towns) {
        candidates.push(Named {
            id: town.id.clone(),
            name: &town.name,
        });
    }
    for town in &project.overrides.towns {
        // A deleted town is found only by id, since another town may have its name now.
        let is_hidden = town.is_deleted && town.id != wanted;
        if !is_hidden && candidates.iter().all(|built| built.id != town.id) {
            candidates.push(Named {
                id: town.id.clone(),
                name: town.name.as_ref().unwrap_or(&town.id),
            });
        }
    }
    let index = find("town", wanted, &candidates)?;
    Ok(candidates.swap_remove(index).id)
}

/// Returns the id of a site that is in the generated world, or that the designer placed.
pub fn site(project: &Project, layout: Option<&Layout>, wanted: &str) -> Result<String> {
    let built = layout.map_or(&[][..], |layout| &layout.sites);
    let mut candidates = Vec::from_iter(built.iter().map(|site| Named {
        id: site.id.clone(),
        name: &site.name,
    }));
    for site in project
        .overrides
        .sites
        .iter()
        .filter(|site| built.iter().all(|other| other.id != site.id))
    {
        candidates.push(Named {
            id: site.id.clone(),
            name: site.name.as_ref().unwrap_or(&site.id),
        });
    }
    let index = find("site", wanted, &candidates)?;
    Ok(candidates.swap_remove(index).id)
}

/// Returns the index in the project's list of a placed building, prop or marker.
pub fn placed_piece(project: &Project, wanted: &str) -> Result<usize> {
    let candidates = project.overrides.pieces.iter().map(|piece| Named {
        id: piece.id.clone(),
        name: piece.title(),
    });
    find("piece", wanted, &Vec::from_iter(candidates))
}

/// Returns the index in the project's list of a drawn river, lake or other landform.
pub fn landform(project: &Project, wanted: &str) -> Result<usize> {
    let candidates = project.landforms.iter().map(|landform| Named {
        id: landform.id.to_string(),
        name: &landform.name,
    });
    find(
        "river, lake or landform",
        wanted,
        &Vec::from_iter(candidates),
    )
}

/// Returns the index in the project's list of an area or a path.
pub fn shape(project: &Project, wanted: &str) -> Result<usize> {
    let candidates = project.gameplay.shapes.iter().map(|shape| Named {
        id: shape.id.clone(),
        name: &shape.name,
    });
    find("area or path", wanted, &Vec::from_iter(candidates))
}

/// Finds a row of the catalogue, and returns its exact name.
pub fn row(project: &Project, table: Table, wanted: &str) -> Result<String> {
    checks::one_of(
        &table.noun(),
        wanted,
        &project.read_catalogue()?.names(table),
    )
}

/// Returns a style's index in the project's list, matching its name or else its title.
pub fn style_index(project: &Project, wanted: &str) -> Result<usize> {
    let styles = project.read_styles()?;
    let names: Vec<&str> = styles.iter().map(|style| style.name.as_str()).collect();
    let name = checks::one_of("style", wanted, &names);
    let by_name = names.iter().position(|known| name.as_deref() == Ok(known));
    let by_title = || styles.iter().position(|style| style.title == wanted);
    by_name
        .or_else(by_title)
        .ok_or_else(|| checks::unknown("style", wanted, names))
}

/// Returns a style's name, as the project spells it.
pub fn style(project: &Project, wanted: &str) -> Result<String> {
    let index = style_index(project, wanted)?;
    Ok(project.read_styles()?.swap_remove(index).name)
}

/// Finds a blueprint (a kind of building) in the project's styles, and returns its exact name.
pub fn blueprint(project: &Project, wanted: &str) -> Result<String> {
    let styles = project.read_styles()?;
    let blueprints: Vec<&str> = styles.iter().flat_map(|style| style.blueprints()).collect();
    checks::one_of("blueprint", wanted, &blueprints).map_err(|error| {
        if GeneratorIndex::of(project).find_class(wanted).is_none() {
            return error;
        }
        let cause = format!(
            "no style builds the class `{wanted}`; give one a <Building> row for it, with \
             weight=\"0\" if it is only to be placed"
        );
        Error::invalid("blueprint", cause)
    })
}

/// Finds a generator that can be placed as a prop, and returns its exact name.
pub fn prop_generator(project: &Project, wanted: &str) -> Result<String> {
    checks::one_of(
        "prop generator",
        wanted,
        &GeneratorIndex::of(project).placeable(),
    )
}
