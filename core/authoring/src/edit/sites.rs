//! Edits to sites, such as farms and camps, which are identified by id or name. Changing a
//! scattered one stores it in the project, so that it stays.

use super::context::{Action, Context, Created};
use super::{checks, lookup};
use crate::project::PlacedSite;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::error::Result;
use worldloom_runtime::world::layout::flat;

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddSite {
    pub kind: String,
    pub at: Vec2,
    pub name: Option<String>,
}

/// Changes the given fields of a site.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeSite {
    pub site: String,
    pub kind: Option<String>,
    pub at: Option<Vec2>,
    pub name: Option<String>,
}

/// Removes a site, whether it was placed or scattered.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveSite {
    pub site: String,
}

/// Returns a site as the project stores it, or would.
fn find_site(context: &mut Context<'_>, wanted: &str) -> Result<PlacedSite> {
    let world = context.world()?;
    let layout = world.as_ref().map(|world| &*world.parts.layout);
    let project = &context.project;
    let id = lookup::site(project, layout, wanted)?;
    let built = layout.and_then(|layout| layout.sites.iter().find(|site| site.id == id));
    let scattered = built.map(|site| PlacedSite {
        id: id.clone(),
        kind: site.kind.clone(),
        name: Some(site.name.clone()),
        place: project.fraction_of(flat(site.position)),
    });
    project
        .overrides
        .site(&id)
        .cloned()
        .or(scattered)
        .ok_or_else(|| checks::unknown("site", wanted, [""; 0]))
}

impl Action for AddSite {
    fn undo_name(&self) -> String {
        "add site".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let site = PlacedSite {
            id: context.project.overrides.unused_site_id(),
            kind: lookup::row(&context.project, Table::Sites, &self.kind)?,
            name: self.name.as_ref().map(|name| context.saveable_name(name)),
            place: checks::normalised_position("at", self.at, &context.project)?,
        };
        context.report_created(Created::Site(site.id.clone()));
        context.project.overrides.set_site(site);
        Ok(())
    }
}

impl Action for ChangeSite {
    fn undo_name(&self) -> String {
        let name = if self.at.is_some() {
            "move site"
        } else {
            "change site"
        };
        name.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let mut site = find_site(context, &self.site)?;
        if let Some(kind) = &self.kind {
            site.kind = lookup::row(&context.project, Table::Sites, kind)?;
        }
        if let Some(at_m) = self.at {
            site.place = checks::normalised_position("at", at_m, &context.project)?;
        }
        if let Some(name) = &self.name {
            site.name = Some(context.saveable_name(name));
        }
        context.project.overrides.set_site(site);
        Ok(())
    }
}

impl Action for RemoveSite {
    fn undo_name(&self) -> String {
        "remove site".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let site = find_site(context, &self.site)?;
        context.project.overrides.remove(&site.id);
        Ok(())
    }
}
