//! What the designer decided about single towns and the things in them. Each edit names its subject by id, and stays
//! in the project whether or not the subject is there.

use super::{Frozen, Parameter, Piece, Project, SourceFile};
use glam::Vec2;
use std::collections::BTreeSet;
use std::sync::Arc;
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Overrides {
    pub towns: Vec<TownOverride>,
    pub pieces: Vec<Piece>,
    /// The ids of generated buildings, props, streets and roads.
    pub removed: BTreeSet<String>,
}

/// What is `None` is left to the generator.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct TownOverride {
    pub id: String,
    /// As a share of the world. A town with a place needs no generated site.
    pub place: Option<Vec2>,
    pub radius_m: Option<f32>,
    pub name: Option<String>,
    pub style: Option<String>,
    /// Each number gives another plan.
    pub roll: u32,
    pub is_capital: bool,
    pub is_deleted: bool,
    pub frozen: Option<Arc<Frozen>>,
}

impl TownOverride {
    pub const RADIUS: Parameter<f32> = Parameter {
        key: "radius",
        label: "Radius",
        unit: "m",
        help: "How far its houses reach from its square.",
        default: 120.0,
        range: 35.0..=600.0,
        decimals: 0,
        field: |radius_m| radius_m,
    };

    pub fn of(id: &str) -> Self {
        Self {
            id: id.into(),
            ..Self::default()
        }
    }

    /// Whether the designer added it, so that nothing is left of it when it is deleted.
    pub fn is_founded(&self) -> bool {
        self.id.starts_with('d')
    }

    fn file_name(&self) -> String {
        format!("towns/{}.json", self.id)
    }

    fn read(element: &Element, file: &dyn Fn(&Element) -> Result<SourceFile>) -> Result<Self> {
        element.allow(
            &[
                "id", "name", "style", "radius", "roll", "capital", "deleted",
            ],
            &["Centre", "Frozen"],
        )?;
        let is_set = |flag| {
            element
                .optional(flag, Element::flag)
                .map(Option::unwrap_or_default)
        };
        let thaw = |frozen: &Element| {
            frozen
                .allow(&["file"], &[])
                .and_then(|()| Frozen::decode(file(frozen)?))
        };
        Ok(Self {
            id: read_id(element)?,
            place: element
                .optional_child("Centre")?
                .map(super::read_place)
                .transpose()?,
            radius_m: element.optional("radius", |town, radius| {
                town.number_in(radius, Self::RADIUS.range)
            })?,
            name: element.get("name").map(str::to_owned),
            style: element.get("style").map(str::to_owned),
            roll: element.optional("roll", Element::whole)?.unwrap_or(0),
            is_capital: is_set("capital")?,
            is_deleted: is_set("deleted")?,
            frozen: element
                .optional_child("Frozen")?
                .map(thaw)
                .transpose()?
                .map(Arc::new),
        })
    }

    fn element(&self) -> Element {
        let mut town = Element::new("Town").with("id", &self.id);
        let attributes = [
            ("name", self.name.clone()),
            ("style", self.style.clone()),
            ("radius", self.radius_m.map(|radius_m| radius_m.to_string())),
            ("roll", (self.roll > 0).then(|| self.roll.to_string())),
            ("capital", self.is_capital.then(|| true.to_string())),
            ("deleted", self.is_deleted.then(|| true.to_string())),
        ];
        for (name, value) in attributes {
            value.into_iter().for_each(|value| town.set(name, value));
        }
        town.with_children(
            self.place
                .map(|place| super::place_element("Centre", place)),
        )
        .with_children(
            self.frozen
                .as_ref()
                .map(|_| Element::new("Frozen").with("file", self.file_name())),
        )
    }
}

/// An id may become a file's name, on a system that ignores case.
pub(super) fn read_id(element: &Element) -> Result<String> {
    let is_plain = |id: &&str| {
        (1..=80).contains(&id.len())
            && id
                .bytes()
                .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
    };
    let id = Some(element.text("id")?).filter(is_plain);
    id.map(str::to_owned)
        .ok_or_else(|| element.wrong_value("id", "must be small letters, digits and hyphens"))
}

/// The prefix, and a number that no other id with it has.
fn unused_id<'a>(prefix: char, ids: impl Iterator<Item = &'a String>) -> String {
    let numbers = ids.filter_map(|id| {
        id.strip_prefix(prefix)?
            .split('-')
            .next()?
            .parse::<u32>()
            .ok()
    });
    format!(
        "{prefix}{}",
        numbers.max().map_or(1, |highest| u64::from(highest) + 1)
    )
}

impl Overrides {
    pub fn town(&self, id: &str) -> Option<&TownOverride> {
        self.towns.iter().find(|town| town.id == id)
    }

    pub fn piece(&self, id: &str) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.id == id)
    }

    pub fn unused_town_id(&self) -> String {
        unused_id(
            'd',
            self.towns
                .iter()
                .map(|town| &town.id)
                .chain(self.pieces.iter().map(|piece| &piece.id))
                .chain(&self.removed),
        )
    }

    pub fn unused_piece_id(&self) -> String {
        unused_id('p', self.pieces.iter().map(|piece| &piece.id))
    }

    /// A generated thing in words, such as "a street of Ashford". Its id is its town's, a letter and its place.
    pub fn describe(&self, id: &str) -> String {
        let mut own = self.towns.iter().filter_map(|town| {
            Some((
                town.name.as_ref()?,
                id.strip_prefix(&town.id)?.strip_prefix('-')?,
            ))
        });
        match own.next() {
            Some((town, rest)) if rest.starts_with('b') => format!("a building of {town}"),
            Some((town, rest)) if rest.starts_with('f') => format!("a prop of {town}"),
            Some((town, _)) => format!("a street of {town}"),
            None if id.starts_with("r-") => "a road".into(),
            None => id.into(),
        }
    }

    /// An edit that decides nothing is not kept.
    pub fn set_town(&mut self, edit: TownOverride) {
        match self.towns.iter().position(|town| town.id == edit.id) {
            Some(index) => self.towns[index] = edit,
            None => self.towns.push(edit),
        }
        self.towns.retain(|town| {
            *town != TownOverride::of(&town.id) && !(town.is_founded() && town.is_deleted)
        });
    }

    pub fn set_piece(&mut self, piece: Piece) {
        self.removed.remove(&piece.id);
        match self.pieces.iter().position(|other| other.id == piece.id) {
            Some(index) => self.pieces[index] = piece,
            None => self.pieces.push(piece),
        }
    }

    /// Takes away a building, a prop, a marker, a street or a road, whoever put it there.
    pub fn remove(&mut self, id: &str) {
        // The id of one that the designer placed may be given out again, even if it is gone already.
        if !id.starts_with('p') {
            self.removed.insert(id.into());
        }
        self.pieces.retain(|piece| piece.id != id);
    }

    /// Leaves the subject to the generator again.
    pub fn forget(&mut self, id: &str) {
        self.towns.retain(|town| town.id != id);
        self.pieces.retain(|piece| piece.id != id);
        self.removed.remove(id);
    }

    pub(super) fn read(
        root: &Element,
        file: &dyn Fn(&Element) -> Result<SourceFile>,
    ) -> Result<Self> {
        let (mut edits, mut ids) = (Self::default(), BTreeSet::new());
        for element in root.elements() {
            match element.name.as_str() {
                "Town" => edits.towns.push(TownOverride::read(element, file)?),
                "Building" | "Prop" | "Marker" => edits.pieces.push(Piece::read(element)?),
                "Removed" => {
                    _ = edits.removed.insert(
                        element
                            .allow(&["id"], &[])
                            .and_then(|()| read_id(element))?,
                    )
                }
                _ => continue,
            }
            if !ids.insert(element.text("id")?) {
                return Err(element.wrong_value("id", "is used twice"));
            }
        }
        Ok(edits)
    }

    pub(super) fn elements(&self) -> impl Iterator<Item = Element> {
        let removed = self
            .removed
            .iter()
            .map(|id| Element::new("Removed").with("id", id));
        self.towns
            .iter()
            .map(TownOverride::element)
            .chain(self.pieces.iter().map(Piece::element))
            .chain(removed)
    }

    pub(super) fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let frozen = self
            .towns
            .iter()
            .filter_map(|town| Some((town.file_name(), town.frozen.as_ref()?)));
        frozen
            .map(|(name, frozen)| Ok((name, frozen.encode()?)))
            .collect()
    }
}

impl Project {
    /// A town's edit, with the place, size, name and crown that it has in a layout. An edit that starts from this keeps
    /// its subject when the generator would choose another site.
    pub fn pinned(
        &self,
        id: &str,
        layout: &worldloom_runtime::world::layout::Layout,
    ) -> TownOverride {
        let edit = self
            .overrides
            .town(id)
            .cloned()
            .unwrap_or_else(|| TownOverride::of(id));
        let Some(town) = layout.towns.iter().find(|town| town.id == id) else {
            return edit;
        };
        TownOverride {
            is_capital: edit.is_capital || town.capital && edit.place.is_none(),
            place: edit.place.or(Some(
                self.share_of(worldloom_runtime::world::layout::flat(town.centre)),
            )),
            radius_m: edit.radius_m.or(Some(town.radius_m)),
            name: edit.name.or(Some(town.name.clone())),
            ..edit
        }
    }

    /// Adds a town, and a community for it if there is none. Returns its id.
    pub fn found_town(&mut self, at_m: Vec2, radius_m: f32) -> String {
        let (id, place) = (self.overrides.unused_town_id(), self.share_of(at_m));
        if self.communities.is_empty() && self.add_community(place).is_some() {
            self.communities[0].growth.settlement = 0.0;
        }
        let is_capital = self.overrides.towns.is_empty()
            && self.communities.len() == 1
            && self.communities[0].growth.settlement == 0.0;
        self.overrides.set_town(TownOverride {
            place: Some(place),
            radius_m: Some(radius_m),
            is_capital,
            ..TownOverride::of(&id)
        });
        id
    }
}
