//! The 2D map canvas. It pans and zooms, and draws the shaded terrain, the colour overlay, the
//! towns and the labels.

use super::canvases::CanvasFrame;
use super::map_marks::draw_mark;
use super::options::Focus;
use super::pointer::Pointer;
use super::shading::Shading;
use super::surface::{PickedInstance, Projection, Surface};
use super::wash::WashKind;
use super::{to_egui, to_glam, zoom_factor};
use crate::ui::theme;
use egui::{
    Color32, ColorImage, Painter, PointerButton, Pos2, Rect, Response, Role, Sense, TextureHandle,
    TextureOptions, Ui, WidgetInfo,
};
use glam::Vec3;
use glam::{Vec2, Vec3Swizzles};
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::map::MapLayer;
use worldloom_authoring::map::{self, MapView, Rgba};
use worldloom_authoring::project::Viewpoint;
use worldloom_runtime::World;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::layout;

/// When the whole world is shown, the view is this many times the world's size.
const WORLD_MARGIN: f32 = 1.02;
/// A view that frames a town spans this many town radii, plus a margin for its fields.
const TOWN_SPAN_RADII: f32 = 2.2;
const TOWN_MARGIN_M: f32 = 140.0;
/// The span of a view that frames one building, prop or marker.
const ITEM_SPAN_M: f32 = 220.0;
const SPAN_PER_SIZE: f32 = 1.5;
/// A map spans this multiple of the distance from which a camera shows as much.
const SPAN_PER_DISTANCE: f32 = 0.75;
/// From its target to such a camera, which looks north and steeply down.
const TOWARDS_EYE: Vec3 = Vec3::new(0.0, 0.8, 0.6);
/// The limit of zooming in.
const MIN_METRES_PER_POINT: f32 = 0.015;
/// The limit of zooming out, as a multiple of the scale that fits the whole world.
const MAX_ZOOM_OUT: f32 = 3.0;

/// The part of the world that the designer panned and zoomed to. It is stored in metres, so that
/// resizing the canvas does not change it.
#[derive(Clone, Copy)]
struct VisibleArea {
    centre_m: Vec2,
    /// The distance that is visible along the canvas's shorter side.
    span_m: f32,
}

/// A map view and its position on the screen.
#[derive(Clone, Copy)]
struct MapProjection {
    top_left: Pos2,
    view: MapView,
}

impl MapProjection {
    /// Converts a position in the view to a position on the screen.
    fn view_to_screen(&self, at_px: Vec2) -> Pos2 {
        self.top_left + to_egui(at_px)
    }
}

impl Projection for MapProjection {
    fn ground_at(&self, at: Pos2) -> Option<Vec2> {
        Some(self.view.to_metres(to_glam(at - self.top_left)))
    }

    fn screen_position(&self, at_m: Vec2) -> Option<Pos2> {
        Some(self.view_to_screen(self.view.to_pixels(at_m)))
    }

    fn instance_at(&self, _: Pos2) -> Option<PickedInstance> {
        None
    }

    fn project(&self, point: Vec3) -> Option<Pos2> {
        self.screen_position(point.xz())
    }

    fn eye(&self) -> Option<Vec3> {
        None
    }
}

/// The designer's image to trace over, and its copy on the GPU.
struct ReferenceTexture {
    pixels: Arc<Grid<Rgba>>,
    texture: TextureHandle,
}

pub struct MapCanvas {
    /// `None` shows the whole world.
    visible_area: Option<VisibleArea>,
    /// Whether the designer has panned or zoomed it since the views last showed the same place.
    pub was_navigated: bool,
    /// The projection that the last frame used.
    projection: Option<MapProjection>,
    pointer: Pointer,
    shading: Shading,
    reference: Option<ReferenceTexture>,
}

impl MapCanvas {
    pub fn new(context: &egui::Context) -> Self {
        Self {
            visible_area: None,
            was_navigated: false,
            projection: None,
            pointer: Pointer::default(),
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

    pub fn view(&self) -> Option<MapView> {
        Some(self.projection?.view)
    }

    pub fn screen_position(&self, at_m: Vec2) -> Option<Pos2> {
        self.projection?.screen_position(at_m)
    }

    /// Returns a view in 3D of about what the map shows.
    pub fn viewpoint(&self, world: &World) -> Option<Viewpoint> {
        let view = self.view()?;
        let target = world.parts.ground.point_at(view.centre_m);
        let span_m = view.metres_per_pixel * view.size_px.min_element();
        Some(Viewpoint {
            eye: target + TOWARDS_EYE * span_m / SPAN_PER_DISTANCE,
            target,
        })
    }

    /// Pans and zooms to show `focus`.
    pub fn focus_on(&mut self, focus: Focus<'_>) {
        self.was_navigated = false;
        self.visible_area = match focus {
            Focus::World => None,
            Focus::Town(town) => Some(VisibleArea {
                centre_m: layout::flat(town.centre),
                span_m: town.radius_m * TOWN_SPAN_RADII + TOWN_MARGIN_M,
            }),
            Focus::View(view) => Some(VisibleArea {
                centre_m: view.target.xz(),
                span_m: view.eye.distance(view.target) * SPAN_PER_DISTANCE,
            }),
            Focus::Item {
                position, size_m, ..
            } => Some(VisibleArea {
                centre_m: position.xz(),
                span_m: ITEM_SPAN_M.max(size_m * SPAN_PER_SIZE),
            }),
        };
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, frame: &mut CanvasFrame<'_, '_>) {
        let response = ui.interact(rect, ui.scope_id().with("map"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map canvas"));
        let view = self.navigate(ui, &response, frame.draft.world.config.size_m);
        let projection = MapProjection {
            top_left: rect.min,
            view,
        };
        self.projection = Some(projection);
        self.shading.update(
            frame.draft,
            &view,
            ui.pixels_per_point(),
            frame.options.shows_contours,
        );

        let painter = ui.painter_at(rect);
        self.draw_land(&painter, &projection, frame);
        draw_marks(&painter, &projection, frame);

        let surface = Surface {
            ui,
            response: &response,
            painter: &painter,
            projection: &projection,
        };
        frame.run_tools(ui, &mut self.pointer, &surface);
    }

    /// Pans and zooms, and returns the view to draw.
    fn navigate(&mut self, ui: &Ui, response: &Response, world_size_m: Vec2) -> MapView {
        let size_px = to_glam(response.rect.size()).max(Vec2::splat(2.0));
        let fitting_scale = MapView::fitting(world_size_m * WORLD_MARGIN, size_px).metres_per_pixel;
        let before = match self.visible_area {
            Some(visible_area) => MapView {
                centre_m: visible_area.centre_m,
                metres_per_pixel: visible_area.span_m / size_px.min_element(),
                size_px,
            },
            None => MapView {
                centre_m: world_size_m / 2.0,
                metres_per_pixel: fitting_scale,
                size_px,
            },
        };

        let mut view = before;
        let drag_pans =
            self.pointer.is_moving_view() || !response.dragged_by(PointerButton::Primary);
        if response.dragged() && drag_pans {
            view.centre_m -= to_glam(response.drag_delta()) * view.metres_per_pixel;
        }
        let zoom = zoom_factor(ui);
        if let Some(pointer) = response.hover_pos()
            && zoom != 1.0
        {
            // Keep the world position under the pointer fixed.
            let pointer_px = to_glam(pointer - response.rect.min);
            let anchor_m = view.to_metres(pointer_px);
            view.metres_per_pixel = (view.metres_per_pixel / zoom)
                .min(fitting_scale * MAX_ZOOM_OUT)
                .max(MIN_METRES_PER_POINT);
            view.centre_m += anchor_m - view.to_metres(pointer_px);
        }

        if view != before {
            view.centre_m = view.centre_m.clamp(Vec2::ZERO, world_size_m);
            self.was_navigated = true;
            self.visible_area = Some(VisibleArea {
                centre_m: view.centre_m,
                span_m: view.metres_per_pixel * size_px.min_element(),
            });
        }
        view
    }

    /// Draws the map's images from back to front: the sea, the shaded relief, the image to trace
    /// over and the colour overlay (`wash`).
    fn draw_land(
        &mut self,
        painter: &Painter,
        projection: &MapProjection,
        frame: &CanvasFrame<'_, '_>,
    ) {
        let world = &frame.draft.world;
        if world.is_island() {
            painter.rect_filled(painter.clip_rect(), 0.0, theme::colour(map::SEA_COLOUR));
        }
        for image in self.shading.images() {
            let corners_m =
                [Vec2::ZERO, image.view.size_px].map(|corner| image.view.to_metres(corner));
            draw_image(painter, projection, &image.texture, corners_m, 1.0);
        }
        self.draw_reference(painter, projection, frame.document.project());
        if frame.options.layers.shows(MapLayer::Overlay) {
            draw_image(
                painter,
                projection,
                &frame.wash.texture,
                [Vec2::ZERO, world.config.size_m],
                1.0,
            );
        }
    }

    fn draw_reference(&mut self, painter: &Painter, projection: &MapProjection, project: &Project) {
        let Some(image) = &project.textures.reference else {
            self.reference = None;
            return;
        };
        self.reference
            .take_if(|cached| !Arc::ptr_eq(&cached.pixels, &image.pixels));
        let reference = self.reference.get_or_insert_with(|| {
            let pixels = image.pixels.clone();
            let colours = ColorImage::from_rgba_unmultiplied(
                pixels.size().into(),
                pixels.cells().as_flattened(),
            );
            let texture = painter
                .ctx()
                .load_texture("reference", colours, TextureOptions::LINEAR);
            ReferenceTexture { pixels, texture }
        });
        let corners_m = image.corners_m(project.size_m());
        draw_image(
            painter,
            projection,
            &reference.texture,
            corners_m,
            image.strength / 100.0,
        );
    }
}

/// Stretches a texture between its north-west and south-east corners.
fn draw_image(
    painter: &Painter,
    projection: &MapProjection,
    texture: &TextureHandle,
    corners_m: [Vec2; 2],
    opacity: f32,
) {
    let [min, max] =
        corners_m.map(|corner| projection.view_to_screen(projection.view.to_pixels(corner)));
    let whole_texture = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
    painter.image(
        texture.id(),
        Rect { min, max },
        whole_texture,
        Color32::WHITE.gamma_multiply(opacity),
    );
}

/// Draws the map's vector shapes: rivers, borders, towns and labels.
fn draw_marks(painter: &Painter, projection: &MapProjection, frame: &CanvasFrame<'_, '_>) {
    let world = &frame.draft.world;
    let mut label_positions = Vec::new();
    // With the territory overlay on, each community is labelled at its main centre.
    if frame.options.wash == WashKind::Territory {
        for community in &frame.document.project().communities {
            label_positions.push((
                community.id,
                community.growth.centres[0] * world.config.size_m,
            ));
        }
    }
    let wash = frame.wash;
    for mark in map::marks(
        &projection.view,
        world,
        &wash.borders,
        wash.communities(),
        &label_positions,
        &frame.options.layers,
    ) {
        draw_mark(painter, projection.top_left, mark);
    }
}
