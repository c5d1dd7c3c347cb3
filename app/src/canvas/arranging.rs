//! Selecting towns, buildings, props, markers, streets and roads, and dragging them.

use super::Shown;
use super::tools::{Grip, Surface};
use crate::editor::command::{Command, Decision, Tool};
use crate::editor::theme;
use egui::{Color32, Painter, Pos2, Shape};
use glam::Vec2;
use worldloom_runtime::World;
use worldloom_runtime::geometry::{OrientedRect, polyline};
use worldloom_runtime::world::layout::{flat, flattened};

const REACH: f32 = 8.0;
/// A press that moves less than this is a click, and changes nothing.
const LEAST_DRAG: f32 = 4.0;
/// Farther out than this, in metres a pixel, a click means the town and not a house in it.
const TOWN_SCALE: f32 = 2.0;

/// What a drag does to the selection.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Handle {
    /// With the way from the pointer to the selection's middle, in metres.
    Move(Vec2),
    Turn,
    /// With the town's centre.
    Resize(Vec2),
}

impl Handle {
    pub(super) fn dragged(self, at_m: Vec2) -> Command {
        Command::Decide(match self {
            Self::Move(offset_m) => Decision::Move(at_m + offset_m),
            Self::Turn => Decision::TurnTowards(at_m),
            Self::Resize(centre_m) => Decision::Resize(at_m.distance(centre_m)),
        })
    }

    pub(super) fn has_left(pressed: Option<Pos2>, now: Pos2) -> bool {
        pressed.is_none_or(|pressed| pressed.distance(now) > LEAST_DRAG)
    }
}

/// The centre and the radius of the selected town, as they will be once it is generated.
fn selected_circle(shown: &Shown<'_>, world: &World) -> Option<(Vec2, f32)> {
    let id = shown.workspace.town.as_ref()?;
    let (town, edit) = (
        world.parts.layout.town(id).ok(),
        shown
            .project
            .overrides
            .town(id)
            .filter(|edit| edit.frozen.is_none()),
    );
    let centre_m = edit
        .and_then(|edit| edit.place)
        .map(|place| place * shown.project.size_m())
        .or(town.map(|town| flat(town.centre)));
    centre_m.zip(
        edit.and_then(|edit| edit.radius_m)
            .or(town.map(|town| town.radius_m)),
    )
}

impl Surface<'_> {
    fn metres_per_pixel(&self, at_m: Vec2) -> f32 {
        let pixels = |way: Vec2| {
            (self.to_screen)(at_m)
                .zip((self.to_screen)(at_m + way * 10.0))
                .map_or(0.0, |(from, to)| from.distance(to))
        };
        10.0 / pixels(Vec2::X).max(pixels(Vec2::Y)).max(1e-3)
    }

    /// Where the selection's handle is: before a piece's front, or on a town's circle.
    fn handle(&self, shown: &Shown<'_>, world: &World) -> Option<(Vec2, Handle)> {
        if let Some(footprint) = shown
            .workspace
            .selected_piece(shown.project, world)
            .map(|piece| piece.footprint(world.config.size_m))
        {
            return Some((
                footprint.front()
                    + footprint.facing * 24.0 * self.metres_per_pixel(footprint.centre),
                Handle::Turn,
            ));
        }
        selected_circle(shown, world)
            .map(|(centre_m, radius_m)| (centre_m + Vec2::X * radius_m, Handle::Resize(centre_m)))
    }

    pub(super) fn press_arrange(
        &self,
        shown: &Shown<'_>,
        world: &World,
        at: Pos2,
        commands: &mut Vec<Command>,
    ) -> Grip {
        let Some(at_m) = (self.to_world)(at) else {
            return Grip::View;
        };
        let (layout, scale) = (&world.parts.layout, self.metres_per_pixel(at_m));
        let is_near = |place_m: Vec2| {
            (self.to_screen)(place_m).is_some_and(|there| there.distance(at) <= REACH + 2.0)
        };
        if let Some((_, handle)) = self
            .handle(shown, world)
            .filter(|(place_m, _)| is_near(*place_m))
        {
            return Grip::Selection(handle, Some(at));
        }
        let is_close = scale < TOWN_SCALE;
        let pieces = shown
            .project
            .overrides
            .pieces
            .iter()
            .rev()
            .map(|piece| (&piece.id, piece.footprint(world.config.size_m)));
        let props = layout
            .props
            .iter()
            .filter(|_| scale < TOWN_SCALE / 4.0)
            .map(|prop| (&prop.id, OrientedRect::square(flat(prop.position), 3.0)));
        let mut lots = layout
            .all_buildings()
            .filter(|_| is_close)
            .filter_map(|it| Some((&it.id, OrientedRect::from_corners(&it.footprint)?)));
        let small = pieces.chain(props).find(|(_, rect)| {
            rect.contains(at_m) || is_near(rect.centre) && rect.size.x < 2.0 * REACH * scale
        });
        let thing = small.or_else(|| lots.find(|(_, rect)| rect.contains(at_m)));
        let squares = layout.towns.iter().map(|town| {
            (
                &town.id,
                flat(town.centre),
                town.plazas
                    .first()
                    .and_then(|it| OrientedRect::from_corners(&it.outline)),
            )
        });
        // A town that cannot be built where it was put can still be dragged elsewhere.
        let unbuilt = shown
            .project
            .overrides
            .towns
            .iter()
            .filter_map(|edit| Some((&edit.id, edit.place? * world.config.size_m, None)));
        let square = squares.chain(unbuilt).find(|(_, centre_m, square)| {
            is_near(*centre_m) || square.is_some_and(|square| square.contains(at_m))
        });
        let held = match (thing, square) {
            (Some((id, rect)), _) => Some((Command::SelectThing(Some(id.clone())), rect.centre)),
            (None, square) => {
                square.map(|(id, centre_m, _)| (Command::SelectTown(Some(id.clone())), centre_m))
            }
        };
        if let Some((select, centre_m)) = held {
            commands.push(select);
            return Grip::Selection(Handle::Move(centre_m - at_m), Some(at));
        }
        let town = layout
            .towns
            .iter()
            .find(|town| at_m.distance(flat(town.centre)) < town.radius_m);
        let ways = layout
            .ways()
            .map(|(id, points)| (polyline::distance_to(&flattened(points), at_m), id));
        let way = ways
            .filter(|(distance_m, _)| {
                (is_close || town.is_none()) && *distance_m < (REACH * scale).max(4.0)
            })
            .min_by(|a, b| a.0.total_cmp(&b.0));
        commands.push(way.map_or(
            Command::SelectTown(town.map(|town| town.id.clone())),
            |(_, id)| Command::SelectThing(Some(id.into())),
        ));
        Grip::View
    }

    /// A line on the ground, with a dark edge so that it shows on any colour.
    pub(super) fn outline(
        &self,
        painter: &Painter,
        points_m: impl IntoIterator<Item = Vec2>,
        width: f32,
        colour: Color32,
    ) {
        if let Some(points) = points_m
            .into_iter()
            .map(self.to_screen)
            .collect::<Option<Vec<Pos2>>>()
        {
            painter.add(Shape::line(
                points.clone(),
                (width + 1.5, Color32::from_black_alpha(110)),
            ));
            painter.add(Shape::line(points, (width, colour)));
        }
    }

    pub(super) fn ring(
        &self,
        painter: &Painter,
        centre_m: Vec2,
        radius_m: f32,
        width: f32,
        colour: Color32,
    ) {
        self.outline(
            painter,
            (0..=72).map(|step| {
                centre_m + Vec2::from_angle((step as f32 * 5.0).to_radians()) * radius_m
            }),
            width,
            colour,
        );
    }

    pub(super) fn draw_selection(&self, painter: &Painter, shown: &Shown<'_>, world: &World) {
        let (workspace, is_arranging) = (
            shown.workspace,
            shown.workspace.active_tool() == Tool::Arrange,
        );
        let dot = |at_m: Vec2, colour| {
            _ = (self.to_screen)(at_m)
                .map(|at| painter.circle(at, 5.5, colour, (1.5, theme::BACKDROP)))
        };
        if let Some((centre_m, radius_m)) = selected_circle(shown, world) {
            self.ring(painter, centre_m, radius_m, 1.5, theme::ACCENT);
            is_arranging.then(|| dot(centre_m, theme::ACCENT));
        }
        let footprint = workspace
            .selected_piece(shown.project, world)
            .map(|piece| piece.footprint(world.config.size_m));
        footprint.inspect(|footprint| {
            self.outline(painter, footprint.grown(0.4).ring(), 2.0, theme::ACCENT)
        });
        for (_, points) in world
            .parts
            .layout
            .ways()
            .filter(|(id, _)| workspace.thing.as_deref() == Some(id))
        {
            self.outline(painter, flattened(points), 3.0, theme::ACCENT);
        }
        if let Some((at_m, _)) = self.handle(shown, world).filter(|_| is_arranging) {
            footprint.inspect(|footprint| {
                self.outline(painter, [footprint.front(), at_m], 1.0, theme::ACCENT)
            });
            dot(at_m, Color32::WHITE);
        }
        let unapplied = shown
            .generated
            .iter()
            .flat_map(|generated| &generated.unapplied)
            .filter(|_| is_arranging);
        let edits = &shown.project.overrides;
        for place in unapplied.filter_map(|it| {
            edits
                .piece(&it.id)
                .map(|piece| piece.place)
                .or_else(|| edits.town(&it.id)?.place)
        }) {
            dot(place * world.config.size_m, theme::ERROR);
        }
    }
}
