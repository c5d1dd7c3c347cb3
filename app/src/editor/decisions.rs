//! Adding, moving, changing and deleting single towns, and single things in them.

use super::Editor;
use super::apply::printable;
use super::command::{Command, Decision, Tab, Tool};
use worldloom_authoring::project::{Line, Piece, PieceKind, TownOverride};
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Town, flat, flattened};

/// A placed building turns its door to a street or a road that is this near.
const FRONTAGE_REACH_M: f32 = 40.0;

impl Editor {
    /// The selected building, prop or marker, as the piece that it is or would become.
    pub(super) fn selected_piece(&self) -> Option<Piece> {
        self.workspace.selected_piece(self.project(), self.world()?)
    }

    /// What the next edit to a town starts from.
    pub(super) fn town_edit(&self, id: &str) -> TownOverride {
        self.world().map_or_else(
            || TownOverride::of(id),
            |world| self.project().pinned(id, &world.parts.layout),
        )
    }

    /// Keeps the town in which the designer has begun to work, as part of the same step.
    fn pin_town_of(&mut self, step: &'static str, id: &str, at_m: Option<glam::Vec2>) {
        let is_home = |town: &&Town| {
            id.starts_with(&format!("{}-", town.id))
                || at_m.is_some_and(|at_m| at_m.distance(flat(town.centre)) < town.radius_m)
        };
        if let Some(town) = self
            .world()
            .and_then(|world| world.parts.layout.towns.iter().find(is_home))
        {
            self.decide(Decision::SetTown(step, self.town_edit(&town.id)));
        }
    }

    pub(super) fn decide(&mut self, decision: Decision) {
        self.failure = None;
        match decision {
            Decision::FoundTown(at_m) => {
                let id = self
                    .document
                    .edit("add town")
                    .found_town(at_m, self.workspace.founding_radius_m);
                self.apply(Command::SelectTown(Some(id)));
            }
            Decision::SetTown(step, edit) => {
                self.document.edit(step).overrides.set_town(TownOverride {
                    name: edit.name.as_deref().map(printable),
                    ..edit
                })
            }
            Decision::MakeCapital(id) => {
                let towns = self
                    .world()
                    .map_or(&[][..], |world| &world.parts.layout.towns);
                let community = towns
                    .iter()
                    .find(|town| town.id == id)
                    .map(|town| &town.community);
                let own = towns.iter().filter(|town| {
                    Some(&town.community) == community
                        && (town.id == id || self.project().overrides.town(&town.id).is_some())
                });
                let edits: Vec<_> = own
                    .map(|town| TownOverride {
                        is_capital: town.id == id,
                        ..self.town_edit(&town.id)
                    })
                    .collect();
                edits
                    .into_iter()
                    .for_each(|edit| self.decide(Decision::SetTown("change capital", edit)));
            }
            Decision::Freeze(id) => {
                let current = self.generation.result().filter(|_| {
                    !self.generation.is_behind(self.project()) && self.generation.error.is_none()
                });
                match current.and_then(|generated| generated.frozen(&id, self.project())) {
                    Some(edit) => self.decide(Decision::SetTown("freeze town", edit)),
                    None => {
                        self.failure =
                            Some("The town is still being made. Freeze it once it stands.".into())
                    }
                }
            }
            Decision::Place(at_m) => self.place(at_m),
            Decision::SetPiece(step, piece) => {
                self.pin_town_of(step, &piece.id, Some(piece.place * self.project().size_m()));
                self.document.edit(step).overrides.set_piece(Piece {
                    name: printable(&piece.name),
                    ..piece
                })
            }
            Decision::Forget(id) => self.document.edit("forget edit").overrides.forget(&id),
            Decision::Delete if matches!(self.workspace.tab, Tab::Generators | Tab::Props) => {}
            Decision::Delete if self.workspace.active_tool() == Tool::Line => self
                .workspace
                .line
                .into_iter()
                .for_each(|id| self.apply(Command::RemoveLine(id))),
            decision => match (self.workspace.thing.clone(), self.workspace.town.clone()) {
                (Some(id), _) => self.change_thing(&id, decision),
                (None, Some(id)) => self.change_town(&id, decision),
                (None, None) => {}
            },
        }
    }

    fn place(&mut self, at_m: glam::Vec2) {
        let (project, (kind, what)) = (self.project(), &self.workspace.piece);
        let mut piece = Piece::new(
            project.overrides.unused_piece_id(),
            *kind,
            what,
            project.share_of(at_m),
        );
        if *kind == PieceKind::Marker {
            let is_free = |name: &String| {
                project
                    .overrides
                    .pieces
                    .iter()
                    .all(|other| other.name != *name)
            };
            piece.name = (1..)
                .map(|number| format!("Marker {number}"))
                .find(is_free)
                .unwrap_or_default();
        } else if *kind == PieceKind::Building && what == "House" {
            piece.depth_m = 10.0;
        }
        let ways = self
            .world()
            .into_iter()
            .flat_map(|world| world.parts.layout.ways());
        let offsets = ways
            .filter_map(|(_, points)| polyline::nearest(&flattened(points), at_m))
            .map(|nearest| nearest - at_m);
        let to_street = offsets
            .filter(|offset| offset.length() < FRONTAGE_REACH_M)
            .min_by(|a, b| a.length().total_cmp(&b.length()));
        let piece = piece.turned_towards(to_street.unwrap_or(glam::Vec2::Y));
        self.apply(Command::SelectThing(Some(piece.id.clone())));
        self.decide(Decision::SetPiece(
            ["place building", "place prop", "place marker"][piece.kind as usize],
            piece,
        ));
    }

    fn change_thing(&mut self, id: &str, decision: Decision) {
        match (decision, self.selected_piece()) {
            (Decision::Move(to_m), Some(piece)) => self.decide(Decision::SetPiece(
                "move",
                Piece {
                    place: self.project().share_of(to_m),
                    ..piece
                },
            )),
            (Decision::TurnTowards(at_m), Some(piece)) => {
                let facing = at_m - piece.place * self.project().size_m();
                self.decide(Decision::SetPiece("turn", piece.turned_towards(facing)));
            }
            (Decision::Delete, piece) => {
                let drawn = Line::behind(id).filter(|&drawn| {
                    piece.is_none() && self.project().lines.iter().any(|line| line.id == drawn)
                });
                match drawn {
                    Some(line) => self.apply(Command::RemoveLine(line)),
                    None => {
                        self.pin_town_of("remove", id, None);
                        self.document.edit("remove").overrides.remove(id);
                    }
                }
                self.workspace.thing = None;
            }
            _ => {}
        }
    }

    fn change_town(&mut self, id: &str, decision: Decision) {
        let edit = self.town_edit(id);

        let (step, edit) = match decision {
            Decision::Move(_) | Decision::Resize(_) if edit.frozen.is_some() => {
                return self.failure =
                    Some("This town is frozen. Thaw it to move or resize it.".into());
            }
            Decision::Move(to_m) => (
                "move town",
                TownOverride {
                    place: Some(self.project().share_of(to_m)),
                    ..edit
                },
            ),
            Decision::Resize(wanted_m) => {
                let mut radius_m = 0.0;
                TownOverride::RADIUS.set(&mut radius_m, wanted_m);
                (
                    "resize town",
                    TownOverride {
                        radius_m: Some(radius_m),
                        ..edit
                    },
                )
            }
            Decision::Delete => {
                self.workspace.town = None;
                (
                    "delete town",
                    TownOverride {
                        is_deleted: true,
                        name: edit.name,
                        ..TownOverride::of(id)
                    },
                )
            }
            _ => return,
        };
        self.decide(Decision::SetTown(step, edit));
    }
}
