//! The editor's selection. It is not saved with the project, and is not part of the undo history.

use worldloom_authoring::Project;
use worldloom_authoring::edit::Created;
use worldloom_runtime::World;
use worldloom_runtime::catalogue::{Catalogue, Resource};
use worldloom_runtime::world::CommunityId;

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Selection {
    /// The community whose territory is painted, and whose settings are shown. `None` only if the
    /// project has no communities.
    pub community: Option<CommunityId>,
    /// The name of the resource to paint: see [`Self::resource_in`].
    pub resource: String,
    /// The id of the selected river, lake or other landform.
    pub landform: Option<u32>,
    /// The id of the selected line that the designer drew on the map, such as a road.
    pub line: Option<u32>,
    pub object: Option<Selected>,
}

/// The id of a selected object in the world.
#[derive(Debug, Clone, PartialEq)]
pub enum Selected {
    Town(String),
    /// A farm, a camp or the like.
    Site(String),
    /// A building, a prop, a marker, a street or a road.
    Item(String),
}

impl Selection {
    /// Returns the resource to paint, or the catalogue's first if it has none of that name.
    pub fn resource_in<'a>(&self, catalogue: &'a Catalogue) -> &'a Resource {
        catalogue
            .resource(&self.resource)
            .unwrap_or(&catalogue.resources[0])
    }

    pub fn town(&self) -> Option<&str> {
        match &self.object {
            Some(Selected::Town(id)) => Some(id),
            _ => None,
        }
    }

    pub fn site(&self) -> Option<&str> {
        match &self.object {
            Some(Selected::Site(id)) => Some(id),
            _ => None,
        }
    }

    pub fn item(&self) -> Option<&str> {
        match &self.object {
            Some(Selected::Item(id)) => Some(id),
            _ => None,
        }
    }

    /// Selects a town, and the community that it belongs to in `world`.
    pub fn select_town(&mut self, id: &str, world: &World) {
        if let Ok(town) = world.parts.layout.town(id) {
            self.community = Some(town.community);
        }
        self.object = Some(Selected::Town(id.to_owned()));
    }

    /// Selects what an edit has created, if it is selectable.
    pub(super) fn select_created(&mut self, created: &Created) {
        match created {
            Created::Community(id) => self.community = Some(*id),
            Created::Town(id) => self.object = Some(Selected::Town(id.clone())),
            Created::Site(id) => self.object = Some(Selected::Site(id.clone())),
            Created::Piece(id) => self.object = Some(Selected::Item(id.clone())),
            Created::Line(id) => self.line = Some(*id),
            Created::Landform(id) => self.landform = Some(*id),
            _ => {}
        }
    }

    /// Selects a community that undo or redo has brought back.
    pub(super) fn select_restored_community(&mut self, before: &Project, after: &Project) {
        let mut ids = after.communities.iter().map(|community| community.id);
        if let Some(restored) = ids.find(|&id| before.community(id).is_none()) {
            self.community = Some(restored);
        }
    }

    /// Falls back to the first community if the selected one is gone.
    pub(super) fn keep_community_valid(&mut self, project: &Project) {
        if self
            .community
            .and_then(|id| project.community(id))
            .is_none()
        {
            self.community = project.communities.first().map(|community| community.id);
        }
    }
}
