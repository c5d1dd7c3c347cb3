//! The editor's selection. It is not saved with the project, and is not part of the undo history.

use worldloom_authoring::Project;
use worldloom_authoring::edit::Created;
use worldloom_authoring::project::Object;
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
    /// In the order that they were picked. Undo, for example, may have removed some of them.
    pub objects: Vec<Object>,
}

impl Selection {
    /// Returns the resource to paint, or the catalogue's first if it has none of that name.
    pub fn resource_in<'a>(&self, catalogue: &'a Catalogue) -> &'a Resource {
        catalogue
            .resource(&self.resource)
            .unwrap_or(&catalogue.resources[0])
    }

    /// Returns the selected object, if there is only one. The methods below need that too.
    pub fn object(&self) -> Option<&Object> {
        match &self.objects[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    pub fn town(&self) -> Option<&str> {
        match self.object()? {
            Object::Town(id) => Some(id),
            _ => None,
        }
    }

    pub fn item(&self) -> Option<&str> {
        match self.object()? {
            Object::Item(id) => Some(id),
            _ => None,
        }
    }

    pub fn shape(&self) -> Option<&str> {
        match self.object()? {
            Object::Shape(id) => Some(id),
            _ => None,
        }
    }

    pub fn line(&self) -> Option<u32> {
        match self.object()? {
            Object::Line(id) => Some(*id),
            _ => None,
        }
    }

    /// Selects one object in place of any others.
    pub fn select(&mut self, object: Object) {
        match object {
            Object::Community(id) => self.community = Some(id),
            Object::Landform(id) => self.landform = Some(id),
            _ => {}
        }
        self.objects = vec![object];
    }

    /// Adds an object to the selection, or takes it out.
    pub fn toggle(&mut self, object: Object) {
        if self.objects.contains(&object) {
            self.objects.retain(|other| *other != object);
        } else {
            self.objects.push(object);
        }
    }

    pub fn clear(&mut self) {
        self.objects.clear();
    }

    /// Selects a town, and the community that it belongs to in `world`.
    pub fn select_town(&mut self, id: &str, world: &World) {
        if let Ok(town) = world.parts.layout.town(id) {
            self.community = Some(town.community);
        }
        self.select(Object::Town(id.to_owned()));
    }

    /// Selects what an edit has created, if it is selectable.
    pub(super) fn select_created(&mut self, created: &Created) {
        match created {
            Created::Community(id) => self.community = Some(*id),
            Created::Town(id) => self.select(Object::Town(id.clone())),
            Created::Site(id) => self.select(Object::Site(id.clone())),
            Created::Piece(id) => self.select(Object::Item(id.clone())),
            Created::Line(id) => self.select(Object::Line(*id)),
            Created::Objects(objects) => self.objects.clone_from(objects),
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
