//! The editor's selection. It is not saved with the project, and is not part of the undo history.

use worldloom_authoring::Project;
use worldloom_authoring::edit::Created;
use worldloom_runtime::World;
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::layout::Resource;

#[derive(Debug, Clone, PartialEq)]
pub struct Selection {
    /// The community whose territory is painted, and whose settings are shown. `None` only if the
    /// project has no communities.
    pub community: Option<CommunityId>,
    /// The resource to paint.
    pub resource: Resource,
    /// The id of the selected line that the designer drew on the map, such as a road.
    pub line: Option<u32>,
    pub object: Option<Selected>,
}

/// The id of a selected object in the world.
#[derive(Debug, Clone, PartialEq)]
pub enum Selected {
    Town(String),
    /// A building, a prop, a marker, a street or a road.
    Item(String),
}

impl Default for Selection {
    fn default() -> Self {
        Self {
            community: None,
            resource: Resource::Stone,
            line: None,
            object: None,
        }
    }
}

impl Selection {
    pub fn town(&self) -> Option<&str> {
        match &self.object {
            Some(Selected::Town(id)) => Some(id),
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
            Created::Piece(id) => self.object = Some(Selected::Item(id.clone())),
            Created::Line(id) => self.line = Some(*id),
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
