//! The buildings, props and markers that the designer placed.

use super::buildings::Design;
use super::{Builder, rounded, standing, to_mm};
use crate::generate::land::Land;
use crate::generate::{Sources, Unapplied};
use crate::project::{Piece, PieceKind, Project};
use glam::Vec2;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::{Category, layout};

/// Returns the pieces that can be built, and lists the rest.
pub fn unapplied_pieces<'a>(
    project: &'a Project,
    land: &Land,
    sources: &Sources,
    unapplied: &mut Vec<Unapplied>,
) -> Vec<&'a Piece> {
    let fault = |piece: &Piece| match piece.kind {
        PieceKind::Building
            if sources
                .styles
                .iter()
                .all(|style| !style.blueprints().contains(&&*piece.generator)) =>
        {
            Some(format!("there is no blueprint `{}`", piece.generator))
        }
        PieceKind::Building if land.is_under_water(piece.footprint(land.field.size_m).front()) => {
            Some("its door would be in the water".into())
        }
        PieceKind::Prop if !sources.generators.contains(&piece.generator) => {
            Some(format!("there is no generator `{}`", piece.generator))
        }
        _ => None,
    };
    let is_sound = |piece: &&Piece| {
        fault(piece)
            .map(|why| unapplied.push(Unapplied::piece(piece, why)))
            .is_none()
    };
    project.overrides.pieces.iter().filter(is_sound).collect()
}

impl Builder<'_> {
    pub(super) fn prop(&mut self, id: &str, generator: &str, at_m: Vec2, facing: Vec2) {
        let position = self.setting.ground.point_at(at_m);
        self.add(
            generator,
            Category::Props,
            &[],
            standing(position, facing, Key::default().label(id), &[]),
        );
        let (id, generator, town, facing) = (
            id.into(),
            generator.into(),
            self.town_id(),
            facing.map(to_mm).into(),
        );
        self.layout.props.push(layout::Prop {
            id,
            generator,
            town,
            position: rounded(position),
            facing,
        });
    }

    pub(super) fn pieces(&mut self, is_own: impl Fn(Vec2) -> bool) {
        let setting = self.setting;
        for piece in setting
            .pieces
            .iter()
            .filter(|piece| is_own(piece.place * setting.ground.size_m))
        {
            let (id, footprint) = (&piece.id, piece.footprint(setting.ground.size_m));
            match piece.kind {
                PieceKind::Building => {
                    let wanted = setting.style(
                        piece
                            .style
                            .as_deref()
                            .unwrap_or(self.owner_at(footprint.centre).1),
                    );
                    let Some(style) = wanted
                        .into_iter()
                        .chain(setting.styles)
                        .find(|style| style.blueprints().contains(&&*piece.generator))
                    else {
                        continue;
                    };
                    let Piece {
                        name: function,
                        generator: blueprint,
                        resource,
                        storeys,
                        ..
                    } = piece;
                    self.building(Design {
                        id,
                        footprint,
                        function,
                        blueprint,
                        style,
                        resource: *resource,
                        storeys: *storeys,
                        party_walls: [false; 2],
                    });
                }
                PieceKind::Prop => {
                    self.prop(id, &piece.generator, footprint.centre, footprint.facing)
                }
                PieceKind::Marker => self.layout.markers.push(layout::Marker {
                    id: id.clone(),
                    name: piece.name.clone(),
                    town: self.town_id(),
                    position: rounded(setting.ground.point_at(footprint.centre)),
                    facing: footprint.facing.map(to_mm).into(),
                }),
            }
        }
    }
}
