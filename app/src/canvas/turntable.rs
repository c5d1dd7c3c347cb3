//! One generator on a lawn of its own: one level, or all of them side by side, with a pointcut's matches lit up.

use super::screen::{Screen, project_point, ray_through};
use super::{flat, zoom_factor};
use crate::editor::bench::Bench;
use crate::editor::command::Command;
use crate::editor::study::{LevelStudy, Study};
use crate::editor::theme;
use crate::editor::widgets::{counted, sentence_case};
use crate::editor::worker::Latest;
use crate::render::{Camera, Detail, LodView, Part, Scene, SceneBuilder};
use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Shape, Ui};
use glam::{Vec2, Vec3};
use std::collections::HashSet;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_runtime::geometry::{Bounds, Colour, Key};
use worldloom_runtime::weave::{Pattern, Pointcut, ScopeId, Value};
use worldloom_runtime::{Mesh, Result};

const TURNS_A_SECOND: f32 = 0.08;

/// What a scene was made from: the study, the levels shown, and the pointcut.
type Arrangement = (Arc<Study>, Vec<usize>, String);

pub struct Turntable {
    lawn: Option<Scene>,
    gardener: Option<Latest<(), Scene>>,
    staged: Option<(Arrangement, Arc<Scene>)>,
    /// With the generator and the number of levels that it was set up for.
    camera: Option<(String, usize, Camera)>,
    scene_count: u64,
}

fn lawn(_: ()) -> Result<Scene> {
    let mut project = Project::preset("blank")?;
    (
        project.terrain.width_m,
        project.terrain.depth_m,
        project.terrain.samples,
    ) = (3000.0, 3000.0, 129.0);
    project
        .colouring
        .bands
        .iter_mut()
        .for_each(|band| band.colour = Colour::hex(0x7d8a72));
    project.terrain.woodland = 0.0;
    project.resources = worldloom_authoring::project::Layer::filled([0; 3]);
    SceneBuilder::default().build(
        &worldloom_authoring::generate::world(&project)?.into(),
        LodView {
            detail: Detail::Level(3),
            eye: Vec3::ZERO,
            focal_px: 1.0,
        },
    )
}

/// The scopes that a pointcut matches, and all inside them.
fn lit_scopes(level: &LevelStudy, pointcut: &str) -> HashSet<ScopeId> {
    let (entries, matches) = (
        &level.outline.entries,
        Pointcut::parse(pointcut).map(|pointcut| level.outline.search(&pointcut)),
    );
    matches
        .iter()
        .flatten()
        .flat_map(|found| &found.entries)
        .flat_map(|&index| &entries[index..entries[index].end])
        .map(|entry| entry.id)
        .collect()
}

/// Long things stand one behind another, and the rest in a row.
fn is_long(bounds: Bounds) -> bool {
    bounds.size().x > 2.0 * bounds.size().z
}

fn points_of<'a>(study: &'a Study, name: &str) -> &'a [Vec3] {
    match study
        .properties
        .iter()
        .find(|(member, _)| member.name == name)
    {
        Some((_, Some(Value::Points(points)))) => points,
        _ => &[],
    }
}

impl Turntable {
    pub fn new() -> Self {
        Self {
            lawn: None,
            gardener: None,
            staged: None,
            camera: None,
            scene_count: 0,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.gardener.as_ref().is_some_and(Latest::is_busy)
    }

    pub fn poll(&mut self) {
        self.lawn = self
            .gardener
            .as_mut()
            .and_then(Latest::poll)
            .and_then(Result::ok)
            .or(self.lawn.take());
    }

    pub fn reframe(&mut self) {
        self.camera = None;
    }

    /// Where a point of the first model that is shown lies on the screen.
    pub fn position_of(&self, rect: Rect, point: Vec3) -> Option<Pos2> {
        project_point(
            &self.camera.as_ref()?.2,
            rect,
            self.staged.as_ref()?.1.parts.first()?.origin + point,
        )
    }

    fn stage(&mut self, arrangement: Arrangement) -> Option<Arc<Scene>> {
        let is_current = |((study, levels, pointcut), _): &&(Arrangement, _)| {
            Arc::ptr_eq(study, &arrangement.0)
                && (levels, pointcut) == (&arrangement.1, &arrangement.2)
        };
        if let Some((_, scene)) = self.staged.as_ref().filter(is_current) {
            return Some(scene.clone());
        }
        let (lawn, (study, levels, pointcut)) = (self.lawn.as_ref()?, &arrangement);
        let mut materials = study.materials.clone();
        let mut lit = materials[0].clone();
        (lit.colour, lit.pattern) = (Colour::hex(0xff8c1a), Pattern::Plain);
        materials.push(lit);
        let guides = Bounds::around(points_of(study, "PolyLine").iter().copied());
        let extent = study.levels[0]
            .mesh
            .bounds()
            .into_iter()
            .chain(guides)
            .reduce(Bounds::union)
            .unwrap_or(Bounds {
                min: -Vec3::ONE,
                max: Vec3::ONE,
            });

        let step = if is_long(extent) {
            Vec3::NEG_Z * (extent.size().z * 0.8 + extent.size().y * 2.6)
        } else {
            Vec3::X * extent.size().x * 1.5
        };
        let middle = lawn
            .world
            .parts
            .ground
            .point_at(lawn.world.config.size_m / 2.0)
            + Vec3::Y * 0.02;
        self.scene_count += 1;
        let part = |(place, &index): (usize, &usize)| {
            let (level, origin) = (&study.levels[index], middle + step * place as f32);
            let (mut mesh, scopes): (Mesh, _) = (level.mesh.clone(), lit_scopes(level, pointcut));
            let lit_vertices = mesh
                .materials
                .iter_mut()
                .zip(&level.scopes)
                .filter(|(_, scope)| scopes.contains(scope));
            lit_vertices.for_each(|(material, _)| *material = materials.len() as u16 - 1);
            let bounds = mesh
                .bounds()
                .map_or(extent, |own| own.union(extent))
                .moved(origin);
            Part {
                key: Key::new(self.scene_count).with(place as u64),
                origin,
                bounds,
                mesh: mesh.into(),
                members: Arc::new([]),
                side: None,
            }
        };
        let parts = levels.iter().enumerate().map(part).collect();
        let scene = Scene {
            parts,
            materials,
            ..lawn.clone()
        };
        Some(self.staged.insert((arrangement, scene.into())).1.clone())
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        screen: &mut Screen,
        study: &Arc<Study>,
        bench: &Bench,
        commands: &mut Vec<Command>,
    ) {
        self.gardener.get_or_insert_with(|| {
            let mut gardener = Latest::new(ui.ctx(), lawn);
            gardener.request(());
            gardener
        });
        let chosen = bench.level_in(study).level;
        let levels: Vec<usize> = (0..study.levels.len())
            .filter(|&index| bench.side_by_side || study.levels[index].level == chosen)
            .collect();
        let Some(scene) = self.stage((study.clone(), levels.clone(), bench.pointcut.clone()))
        else {
            return egui::Spinner::new()
                .paint_at(ui, Rect::from_center_size(rect.center(), [32.0; 2].into()));
        };
        let response = ui.interact(
            rect,
            ui.scope_id().with("turntable"),
            Sense::click_and_drag(),
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Turntable"));

        self.camera.take_if(|(generator, count, _)| {
            (&*generator, *count) != (&study.inquiry.generator, levels.len())
        });
        let whole = scene
            .parts
            .iter()
            .map(|part| part.bounds)
            .reduce(Bounds::union);
        let Some(fitted) = whole.map(|whole| Camera::around(whole, rect.aspect_ratio())) else {
            return;
        };
        let camera = &mut self
            .camera
            .get_or_insert((study.inquiry.generator.clone(), levels.len(), fitted))
            .2;
        let drag = flat(response.drag_delta());
        if ui.input(|input| input.modifiers.shift) {
            camera.pan(drag / rect.height())
        } else {
            camera.orbit(drag * 0.008)
        }
        if response.hovered() {
            camera.zoom(camera.target, 1.0 / zoom_factor(ui), &scene.world);
        }
        if bench.spins {
            camera.orbit(
                Vec2::X
                    * std::f32::consts::TAU
                    * TURNS_A_SECOND
                    * ui.input(|input| input.stable_dt.min(0.3)),
            );
            ui.ctx().request_repaint();
        }
        let camera = *camera;
        screen.paint(
            ui,
            rect,
            Some(crate::render::Frame::new(scene.clone(), camera)),
            response.dragged(),
        );

        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.clicked())
        {
            let shown = scene
                .parts
                .iter()
                .zip(&levels)
                .map(|(part, &index)| (part, &study.levels[index]));
            commands.push(pick(
                shown,
                camera.eye(),
                ray_through(&camera, rect, pointer),
                &bench.pointcut,
            ));
        }
        let painter = ui.painter_at(rect);
        if study.inquiry.stage_limit.is_some() {
            guides(&painter, study, |point| self.position_of(rect, point));
        }
        for (part, level) in scene
            .parts
            .iter()
            .zip(levels.iter().map(|&index| &study.levels[index]))
        {
            let (middle, size) = (
                part.bounds.centre().with_y(part.origin.y),
                part.bounds.size(),
            );
            let (place, align) = match bench.side_by_side {
                false => (
                    Some(rect.center_bottom() - egui::vec2(0.0, 24.0)),
                    Align2::CENTER_BOTTOM,
                ),
                true if is_long(part.bounds) => (
                    project_point(
                        &camera,
                        rect,
                        part.bounds.min.with_y(middle.y) - Vec3::X * size.x * 0.06,
                    ),
                    Align2::RIGHT_BOTTOM,
                ),
                true => (
                    project_point(&camera, rect, middle + Vec3::Z * size.z * 0.7),
                    Align2::CENTER_TOP,
                ),
            };
            let text = format!(
                "{} · {}",
                sentence_case(&level.level.to_string()),
                counted(level.mesh.triangle_count(), "triangle")
            );
            let galley = painter.layout_no_wrap(text, FontId::proportional(12.0), theme::TEXT);
            let Some(label) = place.map(|place| align.anchor_size(place, galley.size())) else {
                continue;
            };
            painter.rect_filled(
                label.expand2(egui::vec2(6.0, 3.0)),
                4.0,
                Color32::from_black_alpha(170),
            );
            painter.galley(label.min, galley, theme::TEXT);
        }
    }
}

/// While stepping through stages, the polyline and the profile are drawn too, since at first there is nothing else.
fn guides(painter: &egui::Painter, study: &Study, project: impl Fn(Vec3) -> Option<Pos2>) {
    let path = points_of(study, "PolyLine");
    let section = |pair: &[Vec3]| {
        let right = (pair[1] - pair[0]).cross(Vec3::Y).normalize_or_zero();
        points_of(study, "Profile")
            .iter()
            .map(|point| pair[0] + right * point.x + Vec3::Y * point.y)
            .collect::<Vec<_>>()
    };
    let sections = path
        .windows(2)
        .filter(|_| study.levels[0].mesh.indices.is_empty())
        .map(section);
    for (line, colour) in [(path.to_vec(), Color32::WHITE)]
        .into_iter()
        .chain(sections.map(|section| (section, theme::ACCENT)))
    {
        painter.add(Shape::line(
            line.iter().filter_map(|&point| project(point)).collect(),
            (2.0, colour),
        ));
    }
    path.iter()
        .filter_map(|&point| project(point))
        .for_each(|point| _ = painter.circle_filled(point, 4.0, Color32::WHITE));
}

/// Selects the scope that drew what a ray meets. If that lies in the selection already, it goes one scope outwards.
fn pick<'a>(
    shown: impl Iterator<Item = (&'a Part, &'a LevelStudy)>,
    eye: Vec3,
    direction: Vec3,
    selected: &str,
) -> Command {
    let hits = shown.filter_map(|(part, level)| {
        Some((level.mesh.first_hit(eye - part.origin, direction)?, level))
    });
    let Some(((_, vertex), level)) = hits.min_by(|a, b| a.0.0.total_cmp(&b.0.0)) else {
        return Command::PickScope(None, String::new());
    };
    let outline = &level.outline;
    let outwards = std::iter::successors(outline.index_of(level.scopes[vertex]), |&index| {
        outline.entries[index].parent
    });
    let pointcuts: Vec<String> = outwards
        .filter(|&index| index > 0)
        .map(|index| outline.short_path(index))
        .collect();
    let next = pointcuts
        .iter()
        .position(|pointcut| pointcut == selected)
        .map_or(0, |current| (current + 1) % pointcuts.len());
    Command::PickScope(
        Some(level.level),
        pointcuts.get(next).cloned().unwrap_or_default(),
    )
}
