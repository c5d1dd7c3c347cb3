//! The map canvas.

use super::shading::Shading;
use super::tools::{Grip, Surface};
use super::{Layers, Shown, flat, on_screen, zoom_factor};
use crate::editor::command::{Command, Tab};
use crate::editor::theme;
use egui::{Color32, PointerButton, Pos2, Rect, Sense, Shape, TextureHandle, Ui};
use glam::Vec2;
use std::sync::Arc;
use worldloom_authoring::map::{self, Mark, Rgba, View};
use worldloom_authoring::project::TextureUse;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::layout::{self, Town};

pub struct MapCanvas {
    /// The middle of the view and its height, in metres. `None` fits the world.
    focus: Option<(Vec2, f32)>,
    shown: Option<(Pos2, View)>,
    grip: Grip,
    shading: Shading,
    /// The picture to trace over, and its pixels on the GPU.
    reference: Option<(Arc<Grid<Rgba>>, TextureHandle)>,
}

impl MapCanvas {
    pub fn new(context: &egui::Context) -> Self {
        Self {
            focus: None,
            shown: None,
            grip: Grip::Nothing,
            shading: Shading::new(context),
            reference: None,
        }
    }

    pub fn poll(&mut self) {
        self.shading.poll();
    }

    pub fn is_busy(&self) -> bool {
        self.shading.is_busy()
    }

    pub fn view(&self) -> Option<View> {
        self.shown.map(|(_, view)| view)
    }

    pub fn frame(&mut self, town: Option<&Town>) {
        self.focus = town.map(|town| (layout::flat(town.centre), town.radius_m * 2.2 + 140.0));
    }

    pub fn frame_place(&mut self, at_m: Vec2) {
        self.focus = Some((at_m, 220.0));
    }

    pub fn position_of(&self, at_m: Vec2) -> Option<Pos2> {
        self.shown
            .map(|(origin, view)| on_screen(origin, view.to_pixels(at_m)))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        shown: &Shown<'_>,
        layers: &Layers<'_>,
        commands: &mut Vec<Command>,
    ) -> Option<Vec2> {
        let (world, overlay) = (&layers.draft.world, layers.overlay);
        let response = ui.interact(rect, ui.scope_id().with("map"), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Map canvas"));
        let view = self.navigate(ui, &response, world.config.size_m);
        self.shown = Some((rect.min, view));
        let (to_world, to_screen) = (
            |at: Pos2| Some(view.to_metres(flat(at - rect.min))),
            |at_m| Some(on_screen(rect.min, view.to_pixels(at_m))),
        );
        let surface = Surface {
            response: &response,
            to_world: &to_world,
            to_screen: &to_screen,
        };
        surface.interact(ui, &mut self.grip, shown, world, commands);

        self.shading.follow(
            layers.draft,
            &view,
            ui.pixels_per_point(),
            shown.workspace.shows_contours,
        );
        let painter = ui.painter_at(rect);
        if world.is_island() {
            painter.rect_filled(rect, 0.0, theme::colour(map::SEA_COLOUR));
        }
        let picture = |texture: &TextureHandle, corners_m: [Vec2; 2], opacity: f32| {
            let [min, max] = corners_m.map(|corner| on_screen(rect.min, view.to_pixels(corner)));
            painter.image(
                texture.id(),
                Rect { min, max },
                Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)),
                Color32::WHITE.gamma_multiply(opacity),
            );
        };
        for (covered, texture) in self.shading.pictures() {
            picture(
                texture,
                [Vec2::ZERO, covered.size_px].map(|corner| covered.to_metres(corner)),
                1.0,
            );
        }
        let reference = shown.project.textures[TextureUse::Reference as usize].as_ref();
        self.reference.take_if(|(pixels, _)| {
            reference.is_none_or(|reference| !Arc::ptr_eq(pixels, &reference.pixels))
        });
        if let Some(reference) = reference {
            let (_, texture) = self.reference.get_or_insert_with(|| {
                let image = egui::ColorImage::from_rgba_unmultiplied(
                    reference.pixels.size().into(),
                    reference.pixels.cells().as_flattened(),
                );
                (
                    reference.pixels.clone(),
                    ui.ctx()
                        .load_texture("reference", image, egui::TextureOptions::LINEAR),
                )
            });
            picture(
                texture,
                reference.corners_m(world.config.size_m),
                reference.strength / 100.0,
            );
        }
        picture(&overlay.texture, [Vec2::ZERO, world.config.size_m], 1.0);
        let named = shown
            .project
            .communities
            .iter()
            .filter(|_| shown.workspace.tab == Tab::Communities);
        let name_places: Vec<_> = named
            .map(|community| {
                (
                    community.id,
                    community.growth.centres[0] * world.config.size_m,
                )
            })
            .collect();
        for mark in map::marks(
            &view,
            &world.parts.layout,
            &overlay.borders,
            &overlay.nations,
            &name_places,
        ) {
            draw(&painter, rect.min, mark);
        }
        surface.decorate(ui, self.grip, shown, world)
    }

    fn navigate(&mut self, ui: &Ui, response: &egui::Response, world_m: Vec2) -> View {
        let size_px = flat(response.rect.size()).max(Vec2::splat(2.0));
        let whole = View::fitting(world_m * 1.02, size_px);
        let mut view = match self.focus {
            Some((centre_m, span_m)) => View {
                centre_m,
                metres_per_pixel: span_m / size_px.min_element(),
                size_px,
            },
            None => View {
                centre_m: world_m / 2.0,
                ..whole
            },
        };
        let before = view;
        if response.dragged()
            && (self.grip == Grip::View || !response.dragged_by(PointerButton::Primary))
        {
            view.centre_m -= flat(response.drag_delta()) * view.metres_per_pixel;
        }
        if let Some(pointer) = response
            .hover_pos()
            .map(|at| flat(at - response.rect.min))
            .filter(|_| zoom_factor(ui) != 1.0)
        {
            let held_m = view.to_metres(pointer);
            view.metres_per_pixel = (view.metres_per_pixel / zoom_factor(ui))
                .min(whole.metres_per_pixel * 3.0)
                .max(0.05);
            view.centre_m += held_m - view.to_metres(pointer);
        }
        if view != before {
            view.centre_m = view.centre_m.clamp(Vec2::ZERO, world_m);
            self.focus = Some((view.centre_m, view.metres_per_pixel * size_px.min_element()));
        }
        view
    }
}

fn draw(painter: &egui::Painter, origin: Pos2, mark: Mark) {
    let tint = |[r, g, b, a]: Rgba| Color32::from_rgba_unmultiplied(r, g, b, a);
    let placed = |points: Vec<Vec2>| {
        points
            .into_iter()
            .map(|point| on_screen(origin, point))
            .collect()
    };
    match mark {
        Mark::Line {
            points,
            width,
            colour,
        } => _ = painter.add(Shape::line(placed(points), (width, tint(colour)))),
        Mark::Polygon { points, colour } => {
            _ = painter.add(Shape::convex_polygon(
                placed(points),
                tint(colour),
                egui::Stroke::NONE,
            ))
        }
        Mark::Disc {
            centre,
            radius,
            colour,
        } => _ = painter.circle_filled(on_screen(origin, centre), radius, tint(colour)),
        Mark::Label {
            centre,
            text,
            size,
            colour,
            halo,
        } => {
            let galley = painter.layout_no_wrap(
                text,
                egui::FontId::proportional(size),
                Color32::PLACEHOLDER,
            );
            let corner = (on_screen(origin, centre) - galley.size() / 2.0).round();
            for way in
                (0..9).map(|index| egui::vec2((index % 3 - 1) as f32, (index / 3 - 1) as f32))
            {
                painter.galley(corner + way, galley.clone(), tint(halo));
            }
            // Twice, to give the light font enough weight.
            (0..2).for_each(|_| painter.galley(corner, galley.clone(), tint(colour)));
        }
    }
}
