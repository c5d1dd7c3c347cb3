//! The one place where commands take effect.

use super::Editor;
use super::command::{Command, SpringEdit, Tab, Tool};
use glam::Vec2;
use worldloom_authoring::edit::Brush;
use worldloom_authoring::project::{AUTOMATIC, Growth, Layer};
use worldloom_runtime::world::Community;
use worldloom_runtime::world::CommunityId;

impl Editor {
    pub fn apply(&mut self, command: Command) {
        let workspace = &mut self.workspace;
        match command {
            Command::SetTerrain(setting, terrain) => {
                self.document
                    .edit(&format!("change {}", setting.to_lowercase()))
                    .terrain = terrain
            }
            Command::SetSeed(seed) => self.document.edit("change seed").seed = seed,
            Command::RenameWorld(name) => {
                self.document.edit("rename world").name = printable(&name)
            }
            Command::SetHeightMap(setting, map) => {
                self.document
                    .edit(&format!("change {}", setting.to_lowercase()))
                    .height_map = Some(map)
            }
            Command::RemoveHeightMap => self.document.edit("remove height map").remove_height_map(),
            Command::ClearSculpting => {
                self.document.edit("clear sculpting").sculpt = Default::default()
            }
            Command::EditSprings(edit) => self.edit_springs(edit),
            Command::SetColouring(setting, colouring) => {
                self.document
                    .edit(&format!("change {}", setting.to_lowercase()))
                    .colouring = colouring
            }
            Command::SetTexture(purpose, texture) => {
                self.document
                    .edit(&format!("change {} texture", purpose.name()))
                    .textures[purpose as usize] = texture
            }
            Command::AddCommunity => {
                let centre = self.emptiest_land(None);
                self.workspace.community =
                    self.document.edit("add community").add_community(centre);
                self.document.end_gesture();
            }
            Command::RemoveCommunity(number) => self
                .document
                .edit("remove community")
                .remove_community(number),
            Command::RenameCommunity(number, name) => {
                self.edit_community("rename community", number, |it| it.name = printable(&name))
            }
            Command::ColourCommunity(number, colour) => {
                self.edit_community("change colour", number, |it| it.colour = colour)
            }
            Command::SetCommunity(step, community) => {
                self.edit_community(step, community.id, |it| *it = community)
            }
            Command::MoveCentre(number, index, to_m) => {
                let place = self.project().share_of(to_m);
                self.edit_community("move centre", number, |it| {
                    it.growth
                        .centres
                        .get_mut(index)
                        .into_iter()
                        .for_each(|centre| *centre = place)
                });
            }
            Command::AddCentre(number) => {
                let place = self.emptiest_land(Some(number));
                self.edit_community("add centre", number, |it| it.growth.centres.push(place));
            }
            Command::RemoveCentre(number, index) => {
                self.edit_community("remove centre", number, |it| {
                    _ = (it.growth.centres.len() > index.max(1))
                        .then(|| it.growth.centres.remove(index))
                })
            }
            Command::FillTerritory(paint, at_m) => {
                if let Some(generated) = self.generation.result() {
                    self.document.edit("fill territory").fill_territory(
                        &generated.world,
                        &generated.automatic_territory,
                        at_m,
                        paint,
                    );
                }
            }
            Command::ClearTerritory => {
                self.document.edit("clear territory paint").territory = Layer::filled(AUTOMATIC)
            }
            Command::Breed(command) => self.breed(command),
            Command::Decide(decision) => self.decide(decision),
            Command::StartStroke(paint, at_m) => self.start_painting(paint, at_m),
            Command::StartSculpting(chisel, at_m) => self.start_sculpting(chisel, at_m),
            Command::ExtendStroke(to_m) => self.extend_stroke(Some(to_m)),
            Command::DwellStroke => self.extend_stroke(None),
            Command::AddLinePoint(at_m) => self.add_line_point(at_m),
            Command::InsertLinePoint(id, index, at_m) => self.insert_line_point(id, index, at_m),
            Command::MoveLinePoint(id, index, to_m) => self.move_line_point(id, index, to_m),
            Command::RemoveLinePoint(id, index) => self.edit_line("remove point", id, |line| {
                _ = (index < line.points.len()).then(|| line.points.remove(index))
            }),
            Command::FinishLine => self.finish_line(false),
            Command::CloseLine => self.finish_line(true),
            Command::SetLineGenerator(id, name) => {
                self.edit_line("change line", id, |line| line.generator = name)
            }
            Command::RemoveLine(id) => {
                self.edit_line("remove line", id, |line| line.points.clear())
            }
            Command::EditGenerators(step, edit) => {
                self.failure = edit
                    .apply(self.document.edit(step))
                    .err()
                    .map(|error| error.to_string())
            }
            Command::EditStyle(step, edit) => {
                let style = workspace
                    .studio
                    .style(self.document.project())
                    .map(|style| style.name)
                    .unwrap_or_default();
                let shown = edit.apply(self.document.edit(step), &style);
                self.failure = shown
                    .map(|style| workspace.studio.style = style)
                    .err()
                    .map(|error| error.to_string());
            }
            Command::SetKitPiece(piece) => self
                .document
                .edit("change kit piece")
                .kit
                .pieces
                .iter_mut()
                .find(|old| old.name == piece.name)
                .into_iter()
                .for_each(|old| *old = piece.clone()),
            Command::RemoveKitPiece(name) => {
                self.document.edit("remove kit piece").kit.remove(&name)
            }
            Command::SetTrees(land, generator) => {
                self.document.edit("change trees").trees[land] = generator
            }
            Command::SetViewing(setting, viewing) => {
                self.document
                    .edit(&format!("change {}", setting.to_lowercase()))
                    .viewing = viewing
            }
            Command::EndStroke | Command::AbandonGesture | Command::Undo | Command::Redo => {
                (self.stroke, workspace.pen.generations_left) = (None, 0);
                let before = self.project().clone();
                match command {
                    Command::AbandonGesture => self.document.abandon_gesture(),
                    Command::Undo => self.document.undo(),
                    Command::Redo => self.document.redo(),
                    _ => self.document.end_gesture(),
                }
                let mut numbers = self
                    .project()
                    .communities
                    .iter()
                    .map(|community| community.id);
                self.workspace.community = numbers
                    .find(|&number| before.community(number).is_none())
                    .or(self.workspace.community);
            }

            Command::ShowTab(tab) => {
                self.finish_line(false);
                // An eraser that was picked for one kind of paint must not be in hand for another.
                if self.workspace.tool == Tool::Erase && self.workspace.tab != tab {
                    self.workspace.tool = Tool::Paint;
                }
                self.workspace.tab = tab;
            }
            Command::ShowPanes(panes) if workspace.tab == Tab::Preview => {
                workspace.preview_panes = panes
            }
            Command::ShowPanes(panes) => workspace.panes = panes,
            Command::PickTool(tool) => {
                self.finish_line(false);
                self.workspace.pick_tool(tool);
                if self.workspace.active_tool() == Tool::Line {
                    (self.workspace.town, self.workspace.thing) = (None, None);
                }
            }
            Command::SelectLine(id) if workspace.line == Some(id) => {}
            Command::SelectLine(id) => {
                self.finish_line(false);
                self.workspace.line = Some(id);
            }
            Command::PickLineGenerator(name) => workspace.line_generator = name,
            Command::SetBench(bench) => workspace.bench = *bench,
            Command::PickScope(level, pointcut) => {
                (workspace.bench.level, workspace.bench.pointcut) =
                    (level.unwrap_or(workspace.bench.level), pointcut)
            }
            Command::SetBrush(brush) => *workspace.brush_mut() = brush,
            Command::ScaleBrush(by) => {
                let diameter_m = workspace.brush().diameter_m * by;
                Brush::SIZE.set(workspace.brush_mut(), diameter_m);
            }
            Command::StrengthenBrush(by) => {
                let strength = workspace.brush().strength + by;
                Brush::STRENGTH.set(workspace.brush_mut(), strength);
            }
            Command::SelectCommunity(number) => workspace.community = Some(number),
            Command::SelectTown(id) => {
                let world = self.generation.result().map(|generated| &generated.world);
                let owner = world.zip(id.as_ref()).and_then(|(world, id)| {
                    let town = world.parts.layout.town(id).ok()?;
                    world
                        .config
                        .communities
                        .iter()
                        .find(|nation| nation.id == town.community)
                });
                workspace.community = owner.map(|nation| nation.id).or(workspace.community);
                (workspace.town, workspace.thing) = (id, None);
            }
            Command::SelectThing(id) => (workspace.town, workspace.thing) = (None, id),
            Command::PickPiece(kind, what) => workspace.piece = (kind, what),
            Command::SetFoundingRadius(radius_m) => workspace.founding_radius_m = radius_m,
            Command::PlotCommunities(measure) => workspace.measure = measure,
            Command::PickResource(resource) => workspace.resource = resource,
            Command::ReplaceOthers(replaces) => workspace.replaces_others = replaces,
            Command::TintLevels(tints) => workspace.tints_levels = tints,
            Command::Inspect(anatomy) => workspace.inspected = anatomy,
            Command::SetStudio(studio) => workspace.studio = studio,
            Command::SetDetail(detail) => workspace.detail = detail,
            Command::SetGroundOptions(options) => workspace.ground = options,
            Command::PickMaterial(material) => workspace.material = material,
            Command::FlattenTo(height_m) => workspace.flatten_m = height_m,
            Command::SetProfile(ends_m) => workspace.profile = ends_m,
            Command::ShowContours(shows) => workspace.shows_contours = shows,
            Command::ShowXml(shows) => workspace.shows_xml = shows,
            Command::FrameSelection => {
                let layout = self
                    .generation
                    .result()
                    .map(|generated| &generated.world.parts.layout);
                match self.selected_piece() {
                    Some(piece) => {
                        let at_m = piece.place * self.project().size_m();
                        let height_m = self
                            .world()
                            .map_or(0.0, |world| world.parts.ground.height_at(at_m));
                        let reach_m = piece.footprint(self.project().size_m()).size.max_element();
                        self.canvases.frame_place(
                            glam::Vec3::new(at_m.x, height_m, at_m.y),
                            reach_m,
                            piece.turn_degrees.to_radians(),
                        );
                    }
                    None => self.canvases.frame(
                        self.workspace
                            .town
                            .as_ref()
                            .and_then(|id| layout?.town(id).ok()),
                    ),
                }
            }
            Command::FrameWorld => self.canvases.frame(None),
            Command::CancelGeneration => self.generation.cancel(),
            Command::ResumeGeneration => self.generation.resume(),
            Command::DismissFailure => self.failure = None,

            Command::Ask(question) => self.ask(question),
            Command::CloseDialog => self.dialog = None,
            Command::New(_) | Command::Open(_) | Command::Quit => self.leave_project(command),
            Command::Save => self.save_in_place(None),
            Command::SaveAs(folder, replace) => self.save_to(folder, replace),
            Command::Export(folder, options, replace) => self.export(folder, options, replace),
            Command::ReadHeightMap(path) => self.read_height_map(path),
            Command::AcceptHeightMap => self.accept_height_map(),
            Command::ReadTexture(purpose, path) => self.read_texture(purpose, path),
            Command::ReadKit(path) => self.read_kit(path),
            Command::ReadFinish(row, attribute, path) => self.read_finish(row, attribute, path),
            Command::ReadMap(map, path) => self.read_map(map, path),
            Command::WriteMap(map, path, replace) => self.write_map(map, path, replace),
            Command::Drop(path) => self.take_dropped(path),
            Command::Recover(recovers) => self.answer_recovery(recovers),
            Command::SaveAndGoOn => self.answer_unsaved(true),
            Command::DiscardAndGoOn => self.answer_unsaved(false),
        }
        let project = self.document.project();
        if self
            .workspace
            .community
            .and_then(|number| project.community(number))
            .is_none()
        {
            self.workspace.community = project.communities.first().map(|community| community.id);
        }
    }

    fn edit_springs(&mut self, edit: SpringEdit) {
        let adds = matches!(edit, SpringEdit::Add(_) | SpringEdit::Restore(_));
        let project = self.document.edit(if adds {
            "add river source"
        } else {
            "remove river source"
        });
        let remove = |places: &mut Vec<Vec2>, index| {
            _ = (index < places.len()).then(|| places.remove(index))
        };
        match edit {
            SpringEdit::Add(at_m) => project.springs.added.push(project.share_of(at_m)),
            SpringEdit::Dry(at_m) => project.springs.dried.push(project.share_of(at_m)),
            SpringEdit::Remove(index) => remove(&mut project.springs.added, index),
            SpringEdit::Restore(index) => remove(&mut project.springs.dried, index),
        }
        self.document.end_gesture();
    }

    fn edit_community(
        &mut self,
        step: &str,
        number: CommunityId,
        change: impl FnOnce(&mut Community<Growth>),
    ) {
        self.document
            .edit(step)
            .communities
            .iter_mut()
            .find(|community| community.id == number)
            .map(change);
    }

    /// The gentle, dry place farthest from every community's centre, as a share of the world. If it can, it keeps to the
    /// land of an owner.
    fn emptiest_land(&self, owner: Option<CommunityId>) -> Vec2 {
        let communities = &self.project().communities;
        let is_gentle = |place: &Vec2| {
            self.world().is_none_or(|world| {
                let (ground, at_m) = (&world.parts.ground, *place * world.config.size_m);
                ground.height_at(at_m) > world.water_level_m(at_m) + 4.0
                    && ground.gradient(at_m, 60.0).length() < 0.12
            })
        };
        let room = |place: &Vec2| {
            let from_edge = place.min(1.0 - *place).min_element();
            let is_own = self.world().is_some_and(|world| {
                CommunityId::from_cell(world.parts.communities.nearest(*place)) == owner
            });
            let centres = communities
                .iter()
                .flat_map(|community| &community.growth.centres);
            centres
                .map(|centre| centre.distance(*place))
                .fold(1.6 * from_edge, f32::min)
                + f32::from(is_own)
        };
        let places =
            (0..21 * 21).map(|index| Vec2::new((index % 21) as f32, (index / 21) as f32) / 20.0);
        places
            .filter(is_gentle)
            .max_by(|a, b| room(a).total_cmp(&room(b)))
            .unwrap_or(Vec2::splat(0.5))
    }
}

/// XML cannot hold control characters, so they would not survive a save.
pub(super) fn printable(name: &str) -> String {
    name.replace(
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}
