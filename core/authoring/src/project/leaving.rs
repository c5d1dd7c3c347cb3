//! Edits that are methods of [`Project`]. `edit::apply` takes their place.

use super::{AUTOMATIC, Growth, Kept, Project, SourceFile, TownOverride};
use crate::breed::{Hole, Model, ModelBuilder, PartKit, monument_of};
use glam::Vec2;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Colour, Grid, Key, Region};
use worldloom_runtime::world::{Community, CommunityId, World};
use worldloom_runtime::xml::{Document, Element};

#[derive(Debug, Clone, PartialEq)]
pub enum PartKitEdit {
    SetHole(Hole),
    /// A piece of the designer's kit, and the kind of point that it goes on.
    AddMesh(String, String),
    /// An index into the kit's parts.
    RemovePart(usize),
}

fn file_of(generator: &str) -> String {
    format!("generators/bred-{}.xml", generator.to_lowercase())
}

impl Project {
    /// Adds a community with a colour of its own and the least used style, and returns its number.
    #[deprecated = "use edit::apply"]
    pub fn add_community(&mut self, centre: Vec2) -> Option<CommunityId> {
        let styles: Vec<String> = self
            .read_styles()
            .ok()?
            .into_iter()
            .map(|style| style.name)
            .collect();
        self.add_community_among(&styles, centre)
    }

    #[deprecated = "use edit::apply"]
    pub(crate) fn add_community_among(
        &mut self,
        styles: &[String],
        centre: Vec2,
    ) -> Option<CommunityId> {
        let others = &self.communities;
        let highest = others
            .iter()
            .map(|other| other.id.cell())
            .max()
            .unwrap_or(0);
        let id = CommunityId::from_cell(highest + 1)?;
        let number = id.cell();
        let [first, second] =
            [0, 1].map(|draw| Growth::COLOURS[Key::new(number.into()).with(draw).below(8)]);
        let mixed = first
            .mix(second, 0.4)
            .mix(Colour::hex(Key::new(number.into()).0 as u32), 0.35);
        let is_unused = |colour: &Colour| others.iter().all(|other| other.colour != *colour);
        let colour = Growth::COLOURS.into_iter().find(is_unused).unwrap_or(mixed);
        let style = styles.iter().min_by_key(|style| {
            others
                .iter()
                .filter(|other| other.growth.chief_style() == *style)
                .count()
        })?;
        self.communities.push(Community {
            id,
            name: format!("Community {number}"),
            colour,
            growth: Growth {
                centres: vec![centre.clamp(Vec2::ZERO, Vec2::ONE)],
                influence: Growth::INFLUENCE.default,
                settlement: Growth::SETTLEMENT.default,
                monument: None,
                styles: vec![(style.clone(), Growth::STYLE_WEIGHT.default)],
            },
        });
        Some(id)
    }

    /// Paints all that is joined to a place, has the same owner, and lies on the same side of the shore.
    #[deprecated = "use edit::apply"]
    pub fn fill_territory(&mut self, world: &World, automatic: &Grid<u16>, at_m: Vec2, paint: u16) {
        let (owners, ground) = (self.owners(automatic), &world.parts.ground);
        let kind = |(x, z)| {
            (
                owners[(x, z)],
                ground.height_at(owners.fraction_of(x, z) * ground.size_m) < world.sea_level_m(),
            )
        };
        let start = owners.nearest_cell(at_m / ground.size_m);
        let filled = owners.flood(start, |cell| kind(cell) == kind(start));
        self.territory
            .edit(Region::whole(owners.size()), |x, z, old| {
                if filled[(x, z)] { paint } else { old }
            });
    }

    /// Its painted territory goes with it.
    #[deprecated = "use edit::apply"]
    pub fn remove_community(&mut self, id: CommunityId) {
        self.communities.retain(|community| community.id != id);
        let whole = Region::whole(self.territory.size());
        self.territory.edit(
            whole,
            |_, _, owner| if owner == id.cell() { AUTOMATIC } else { owner },
        );
    }

    /// A town's edit, with the place, size, name and crown that it has in a layout. An edit that starts from this keeps
    /// its subject when the generator would choose another site.
    #[deprecated = "use edit::apply"]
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
    #[deprecated = "use edit::apply"]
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

    /// Adds a model's generator under a name that is not among those `taken`, and returns that name.
    #[deprecated = "use edit::apply"]
    pub fn keep(
        &mut self,
        nursery: &ModelBuilder,
        model: &Model,
        wanted: &str,
        taken: &[&str],
    ) -> String {
        let words = wanted.split(|character: char| !character.is_alphanumeric());
        let stem: String = words
            .flat_map(|word| {
                word.chars()
                    .take(1)
                    .flat_map(char::to_uppercase)
                    .chain(word.chars().skip(1))
            })
            .collect();
        let stem = if stem.starts_with(char::is_alphabetic) {
            stem
        } else {
            format!("Prop{stem}")
        };
        let is_free = |name: &String| {
            taken
                .iter()
                .all(|other| other != name && *other != monument_of(name))
                && self
                    .generators
                    .iter()
                    .all(|file| file.name != file_of(name))
        };
        let name = std::iter::once(stem.clone())
            .chain((2..).map(|number| format!("{stem}{number}")))
            .find(is_free)
            .unwrap_or(stem);
        let text = Document::stamped(nursery.generator(model, &name)).to_string();
        self.generators.push(SourceFile {
            name: file_of(&name),
            bytes: text.as_bytes().into(),
        });
        self.breeding.kept.push(Kept {
            generator: name.clone(),
            kit: nursery.kit.name.clone(),
            genome: model.genome.clone(),
        });
        name
    }

    /// Its generator goes, and so does all that it was placed as.
    #[deprecated = "use edit::apply"]
    pub fn discard(&mut self, generator: &str) {
        let is_it = |name: &String| name == generator || *name == monument_of(generator);
        self.breeding
            .kept
            .retain(|kept| kept.generator != generator);
        self.generators
            .retain(|file| file.name != file_of(generator));
        self.overrides
            .pieces
            .retain(|piece| !is_it(&piece.generator));
        self.communities
            .iter_mut()
            .for_each(|community| _ = community.growth.monument.take_if(|name| is_it(name)));
    }

    /// Changes nothing if the kit would be left unreadable.
    #[deprecated = "use edit::apply"]
    pub fn edit_part_kit(&mut self, name: &str, edit: &PartKitEdit) -> Result<()> {
        let (index, kit) = self.part_kit(name)?;
        let mut document = self.part_kits[index].document()?;
        let root = &mut document.root;
        match edit {
            PartKitEdit::SetHole(Hole {
                length_m,
                width_m,
                generator,
            }) => root
                .elements_mut()
                .filter(|it| it.name == "Keyhole")
                .for_each(|hole| {
                    *hole = Element::new("Keyhole")
                        .with("length", length_m)
                        .with("width", width_m);
                    generator
                        .iter()
                        .for_each(|name| hole.set("generator", name));
                }),
            PartKitEdit::AddMesh(piece, kind) => {
                let own = self
                    .kit
                    .pieces
                    .iter()
                    .find(|it| it.name == *piece)
                    .ok_or_else(|| Error::invalid(piece, "is no piece of the kit"))?;
                // It keeps its proportions, and takes the size, the points and the traits of a part that it stands beside.
                let (like, peer) = root
                    .named("Part")
                    .zip(&kit.parts)
                    .find(|(_, it)| it.fits == *kind)
                    .ok_or_else(|| Error::invalid(kind, "is no kind of point"))?;
                let size = own.size_m() * peer.size.max_element() / own.size_m().max_element();
                let size = size
                    .to_array()
                    .map(|side_m| format!("{:.4}", side_m.max(0.001)))
                    .join(" ");
                let part = Element::new("Part")
                    .with("name", piece)
                    .with("fits", kind)
                    .with("mesh", piece)
                    .with("size", size);
                let part = part.with_children(like.elements().cloned());
                root.push(part);
            }
            PartKitEdit::RemovePart(number) => {
                let mut numbers = 0..;
                root.retain(|it| it.name != "Part" || numbers.next() != Some(*number));
            }
        }
        PartKit::read(&document.root)
            .map(|_| self.part_kits[index].bytes = document.to_string().as_bytes().into())
    }
}
