//! Puts a copy of a prefab's objects into the world, each with an id of its own.

use super::context::{Action, Context, Created};
use super::lines::{line_generator, road_class, unused_line_id};
use super::pieces::store_piece;
use super::similarity::Similarity;
use super::{AddTown, ChangeTown, checks, lookup};
use crate::project::{
    Line, Object, Piece, PieceKind, PlacedSite, Prefab, Project, Shape, TownOverride,
};
use glam::Vec2;
use worldloom_runtime::Result;
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::world::layout::Layout;

/// Returns the new objects. `similarity` takes offsets from the prefab's pivot to the world.
pub fn place_copy(
    prefab: &Prefab,
    similarity: Similarity,
    context: &mut Context<'_>,
    layout: Option<&Layout>,
) -> Result<Vec<Object>> {
    let copier = Copier { prefab, similarity };
    let mut placed = Vec::new();
    for town in &prefab.overrides.towns {
        placed.extend(copier.town(town, context)?);
    }
    let project = &mut context.project;
    for site in &prefab.overrides.sites {
        placed.push(copier.site(site, project)?);
    }
    for piece in &prefab.overrides.pieces {
        placed.push(copier.piece(piece, project, layout)?);
    }
    for line in &prefab.lines {
        placed.push(copier.line(line, project)?);
    }
    for shape in &prefab.gameplay.shapes {
        placed.push(copier.shape(shape, project)?);
    }
    Ok(placed)
}

/// Names a copy: "Spawn 1" gives "Spawn 2", so that the two can be told apart.
fn name_of_copy<'a>(original: &str, taken: impl Iterator<Item = &'a String> + Clone) -> String {
    if taken.clone().all(|name| name != original) {
        return original.into();
    }
    let stem = match original.rsplit_once(' ') {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
        _ => original,
    };
    checks::numbered_name(stem, taken)
}

struct Copier<'a> {
    prefab: &'a Prefab,
    similarity: Similarity,
}

impl Copier<'_> {
    fn place(&self, place: Vec2, name: &str, project: &Project) -> Result<Vec2> {
        self.similarity
            .place(self.prefab.offset_m(place), name, project)
    }

    fn places(&self, places: &[Vec2], name: &str, project: &Project) -> Result<Vec<Vec2>> {
        places
            .iter()
            .map(|&place| self.place(place, name, project))
            .collect()
    }

    /// The copy has the original's outline, pattern and districts, and grows streets of its own.
    fn town(&self, original: &TownOverride, context: &mut Context<'_>) -> Result<Option<Object>> {
        let project = &context.project;
        let place = self.place(original.place.unwrap_or_default(), "The town", project)?;
        let founding = AddTown {
            at: Some(place * project.size_m()),
            radius_m: original.radius_m,
            pattern: original.design.pattern.clone(),
            style: original.style.clone(),
            ..AddTown::default()
        };
        founding.apply(context)?;
        let Some(Created::Town(id)) = context.applied.created.take() else {
            return Ok(None);
        };
        let mut towns = context.project.overrides.towns.iter_mut();
        if let Some(town) = towns.find(|town| town.id == id) {
            town.design = original.design.clone();
            town.ruin = original.ruin;
        }
        if let Some(radius_m) = original.radius_m.filter(|_| self.similarity.scale != 1.0) {
            let radius_m = Some((radius_m * self.similarity.scale).round());
            ChangeTown {
                radius_m,
                ..ChangeTown::of(&id)
            }
            .apply(context)?;
        }
        Ok(Some(Object::Town(id)))
    }

    fn site(&self, original: &PlacedSite, project: &mut Project) -> Result<Object> {
        let id = project.overrides.unused_site_id();
        let taken = project.overrides.sites.iter().flat_map(|other| &other.name);
        let site = PlacedSite {
            id: id.clone(),
            kind: lookup::row(project, Table::Sites, &original.kind)?,
            name: original.name.as_ref().map(|name| name_of_copy(name, taken)),
            place: self.place(original.place, &original.kind, project)?,
        };
        project.overrides.set_site(site);
        Ok(Object::Site(id))
    }

    fn piece(
        &self,
        original: &Piece,
        project: &mut Project,
        layout: Option<&Layout>,
    ) -> Result<Object> {
        let id = project.overrides.unused_piece_id();
        let mut piece = Piece {
            id: id.clone(),
            ..original.clone()
        };
        self.similarity
            .move_piece(&mut piece, self.prefab.offset_m(original.place), project)?;
        if piece.kind == PieceKind::Marker {
            let taken = project.overrides.pieces.iter().map(|other| &other.name);
            piece.name = name_of_copy(&original.name, taken);
        }
        store_piece(project, layout, piece);
        project
            .gameplay
            .copy_from(&self.prefab.gameplay, &original.id, &id);
        Ok(Object::Item(id))
    }

    fn line(&self, original: &Line, project: &mut Project) -> Result<Object> {
        let id = unused_line_id(project)?;
        let line = Line {
            id,
            name: original.name.clone(),
            generator: line_generator(project, &original.generator)?,
            class: road_class(project, original.class.as_deref())?,
            points: self.places(&original.points, &original.title(), project)?,
        };
        project.lines.push(line);
        Ok(Object::Line(id))
    }

    fn shape(&self, original: &Shape, project: &mut Project) -> Result<Object> {
        let id = project.gameplay.unused_shape_id();
        let taken = project.gameplay.shapes.iter().map(|other| &other.name);
        let shape = Shape {
            id: id.clone(),
            kind: original.kind,
            name: name_of_copy(&original.name, taken),
            points: self.places(&original.points, &original.name, project)?,
        };
        project.gameplay.shapes.push(shape);
        project
            .gameplay
            .copy_from(&self.prefab.gameplay, &original.id, &id);
        Ok(Object::Shape(id))
    }
}
