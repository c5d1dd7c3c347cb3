//! The map's pictures of the land. A worker shades the current view; until it answers, earlier pictures are stretched.
//! Only the pixels under a brush are shaded on the UI thread.

use super::overlay::{image, upload};
use crate::editor::worker::Latest;
use crate::render::DraftWorld;
use egui::{TextureHandle, TextureOptions};
use glam::Vec2;
use std::sync::Arc;
use worldloom_authoring::map::{Relief, Rgba, View};
use worldloom_runtime::World;
use worldloom_runtime::geometry::Grid;

const BACKING_SIDE_PX: f32 = 512.0;
const MOST_PIXELS: f32 = 3e6;

#[derive(Clone)]
struct Request {
    world: Arc<World>,
    view: View,
    has_contours: bool,
}

struct Shaded {
    request: Request,
    /// The whole world, coarsely, and then the view.
    pictures: [(View, TextureHandle); 2],
    /// Of the world's draft.
    revision: usize,
}

pub struct Shading {
    worker: Latest<Request, Shaded>,
    requested: Option<Request>,
    shaded: Option<Shaded>,
}

impl Shading {
    pub fn new(context: &egui::Context) -> Self {
        let (textures, mut backing) = (context.clone(), None::<(Arc<World>, Grid<Rgba>)>);
        let worker = Latest::new(context, move |request: Request| {
            let (world, whole) = (
                &request.world,
                View::fitting(request.world.config.size_m, Vec2::splat(BACKING_SIDE_PX)),
            );
            backing.take_if(|(earlier, _)| !Arc::ptr_eq(earlier, world));
            let (_, coarse) = backing
                .get_or_insert_with(|| (world.clone(), Relief::new(world, &whole, false).whole()));
            let sharp = Relief::new(world, &request.view, request.has_contours).whole();
            let pictures = [
                (whole, upload(&textures, coarse)),
                (request.view, upload(&textures, &sharp)),
            ];
            Ok(Shaded {
                request,
                pictures,
                revision: 0,
            })
        });
        Self {
            worker,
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

    pub fn pictures(&self) -> impl Iterator<Item = &(View, TextureHandle)> {
        self.shaded.iter().flat_map(|shaded| &shaded.pictures)
    }

    /// `view` is in points.
    pub fn follow(
        &mut self,
        draft: &DraftWorld,
        view: &View,
        pixels_per_point: f32,
        has_contours: bool,
    ) {
        let density = pixels_per_point.min((MOST_PIXELS / view.size_px.element_product()).sqrt());
        let view = View {
            metres_per_pixel: view.metres_per_pixel / density,
            size_px: (view.size_px * density).ceil(),
            ..*view
        };
        let is_current = |it: &Request| {
            Arc::ptr_eq(&it.world, &draft.origin)
                && (it.view, it.has_contours) == (view, has_contours)
        };
        if !self.requested.as_ref().is_some_and(is_current) {
            self.worker.request(
                self.requested
                    .insert(Request {
                        world: draft.origin.clone(),
                        view,
                        has_contours,
                    })
                    .clone(),
            );
        }
        let Some(shaded) = self
            .shaded
            .as_mut()
            .filter(|it| Arc::ptr_eq(&it.request.world, &draft.origin))
        else {
            return;
        };
        let Some(corners) =
            draft.changed_since(std::mem::replace(&mut shaded.revision, draft.revision()))
        else {
            return;
        };
        let [_, (view, texture)] = &mut shaded.pictures;
        if let Some((region, pixels)) =
            Relief::new(&draft.world, view, shaded.request.has_contours).part(corners)
        {
            texture.set_partial(region.first.into(), image(&pixels), TextureOptions::LINEAR);
        }
    }
}
