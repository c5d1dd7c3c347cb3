//! Renders the 2D map's shaded relief into textures.
//!
//! A worker thread shades the current view. Until it finishes, the earlier textures are stretched
//! to fit. Only the pixels under a brush are shaded on the UI thread.

use crate::render::DraftWorld;
use crate::worker::Latest;
use egui::{ColorImage, TextureHandle, TextureOptions};
use glam::Vec2;
use std::sync::Arc;
use worldloom_authoring::map::{MapView, Relief, Rgba};
use worldloom_runtime::World;
use worldloom_runtime::geometry::Grid;

/// The size of the low-resolution image of the whole world, which is drawn behind the sharp image.
const OVERVIEW_SIDE_PX: f32 = 512.0;
/// A larger view is shaded at a lower resolution.
const MAX_PIXELS: f32 = 3e6;

/// An image, and the part of the world that it covers.
#[derive(Clone)]
pub struct MapImage {
    pub view: MapView,
    pub texture: TextureHandle,
}

#[derive(Clone)]
struct ShadeRequest {
    world: Arc<World>,
    view: MapView,
    has_contours: bool,
}

impl PartialEq for ShadeRequest {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.world, &other.world)
            && self.view == other.view
            && self.has_contours == other.has_contours
    }
}

/// The worker's result: an overview of the whole world, and a sharp image of the requested view.
struct ShadedImages {
    request: ShadeRequest,
    overview: MapImage,
    sharp: MapImage,
    /// The revision of the draft world that `sharp` shows.
    revision: usize,
}

pub struct Shading {
    worker: Latest<ShadeRequest, ShadedImages>,
    requested: Option<ShadeRequest>,
    shaded: Option<ShadedImages>,
}

impl Shading {
    pub fn new(context: &egui::Context) -> Self {
        let mut shading_worker = ShadingWorker {
            context: context.clone(),
            overview: None,
        };
        Self {
            worker: Latest::new(context, move |request| Ok(shading_worker.shade(request))),
            requested: None,
            shaded: None,
        }
    }

    pub fn poll(&mut self) {
        while let Some(shaded) = self.worker.poll() {
            self.shaded = shaded.ok();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// Returns the images, from back to front.
    pub fn images(&self) -> Vec<&MapImage> {
        match &self.shaded {
            Some(shaded) => vec![&shaded.overview, &shaded.sharp],
            None => Vec::new(),
        }
    }

    /// Requests new images if the world or the view has changed, and patches in the latest brush
    /// strokes from `draft`, the generated world plus later strokes. `view` is measured in points,
    /// not physical pixels.
    pub fn update(
        &mut self,
        draft: &DraftWorld,
        view: &MapView,
        pixels_per_point: f32,
        has_contours: bool,
    ) {
        let max_density = (MAX_PIXELS / view.size_px.element_product()).sqrt();
        let density = pixels_per_point.min(max_density);
        let request = ShadeRequest {
            world: draft.generated.clone(),
            view: MapView {
                centre_m: view.centre_m,
                metres_per_pixel: view.metres_per_pixel / density,
                size_px: (view.size_px * density).ceil(),
            },
            has_contours,
        };
        if self.requested.as_ref() != Some(&request) {
            self.worker.request(request.clone());
            self.requested = Some(request);
        }

        if let Some(shaded) = &mut self.shaded
            && Arc::ptr_eq(&shaded.request.world, &draft.generated)
        {
            shaded.reshade_changes(draft);
        }
    }
}

impl ShadedImages {
    /// Reshades the area that has been sculpted or painted since the last frame.
    fn reshade_changes(&mut self, draft: &DraftWorld) {
        let changed = draft.changed_since(self.revision);
        self.revision = draft.revision();
        let Some(corners) = changed else { return };

        let relief = Relief::new(&draft.world, &self.sharp.view, self.request.has_contours);
        if let Some((region, pixels)) = relief.part(corners) {
            self.sharp.texture.set_partial(
                region.first.into(),
                colour_image(&pixels),
                TextureOptions::LINEAR,
            );
        }
    }
}

/// The state that lives on the worker thread.
struct ShadingWorker {
    context: egui::Context,
    /// The cached overview, which is valid until the world changes.
    overview: Option<Overview>,
}

struct Overview {
    world: Arc<World>,
    image: MapImage,
}

impl ShadingWorker {
    fn shade(&mut self, request: ShadeRequest) -> ShadedImages {
        ShadedImages {
            overview: self.overview(&request.world),
            sharp: self.image(&request.world, request.view, request.has_contours),
            request,
            revision: 0,
        }
    }

    fn overview(&mut self, world: &Arc<World>) -> MapImage {
        if let Some(cached) = &self.overview
            && Arc::ptr_eq(&cached.world, world)
        {
            return cached.image.clone();
        }
        let view = MapView::fitting(world.config.size_m, Vec2::splat(OVERVIEW_SIDE_PX));
        let has_contours = false;
        let image = self.image(world, view, has_contours);
        self.overview = Some(Overview {
            world: world.clone(),
            image: image.clone(),
        });
        image
    }

    fn image(&self, world: &World, view: MapView, has_contours: bool) -> MapImage {
        let pixels = Relief::new(world, &view, has_contours).whole();
        MapImage {
            view,
            texture: upload(&self.context, &pixels),
        }
    }
}

fn colour_image(pixels: &Grid<Rgba>) -> ColorImage {
    ColorImage::from_rgba_premultiplied(pixels.size().into(), pixels.cells().as_flattened())
}

pub fn upload(context: &egui::Context, pixels: &Grid<Rgba>) -> TextureHandle {
    context.load_texture("map", colour_image(pixels), TextureOptions::LINEAR)
}
