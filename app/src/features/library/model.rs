//! Builds the model of something in the library, at its natural size: a thumbnail, and the few
//! triangles of the ghost that follows the pointer.

use crate::document::generator_preview::PreviewProperty;
use crate::features::Thing;
use crate::render::thumbnail::{ColouredTriangle, OrthographicCamera};
use egui::{TextureHandle, TextureOptions};
use glam::{Quat, USizeVec2, Vec2, Vec3};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use worldloom_authoring::Project;
use worldloom_authoring::project::{Piece, PieceKind, Prefab, Style};
use worldloom_runtime::geometry::Bounds;
use worldloom_runtime::weave::{Invocation, Level, Machine, Tape, Value};
use worldloom_runtime::{Error, Mesh, Result, World};

/// Large enough for a screen with two pixels per point.
const THUMBNAIL_PX: usize = 128;
const SUPERSAMPLING: usize = 2;
const THUMBNAIL_YAW: f32 = -0.6;
const THUMBNAIL_PITCH: f32 = 0.4;
/// A ghost is sorted and drawn in every frame. If no level has so few triangles, it has none.
const MAX_GHOST_TRIANGLES: usize = 4000;
/// A prefab of more pieces than this is pictured at the coarsest level.
const MAX_DETAILED_PIECES: usize = 40;

pub struct Model {
    /// `None` if nothing is built for it, as for a prefab of markers.
    pub thumbnail: Option<TextureHandle>,
    /// Round its pivot, facing south.
    pub ghost: Vec<ColouredTriangle>,
    pub bounds: Option<Bounds>,
    /// A prop's.
    pub properties: Vec<PreviewProperty>,
}

/// One run of a generator.
struct Part {
    generator: String,
    values: Vec<(String, f32)>,
    offset_m: Vec2,
    heading: f32,
    scale: f32,
}

impl Part {
    fn natural(generator: String) -> Self {
        Self {
            generator,
            values: Vec::new(),
            offset_m: Vec2::ZERO,
            heading: 0.0,
            scale: 1.0,
        }
    }

    /// A drawn building is pictured as the rectangle round it.
    fn of_piece(piece: &Piece, prefab: &Prefab, styles: &[Style]) -> Option<Self> {
        let (generator, values) = match piece.kind {
            PieceKind::Marker => return None,
            PieceKind::Prop => (
                piece.generator.clone(),
                piece.values.clone().into_iter().collect(),
            ),
            PieceKind::Building => {
                let sizes = [
                    ("Width", piece.width_m),
                    ("Depth", piece.depth_m),
                    ("Storeys", piece.storeys),
                ];
                let generator =
                    building_generator(&piece.generator, piece.style.as_deref(), styles)?;
                (
                    generator,
                    sizes.map(|(name, value)| (name.into(), value)).into(),
                )
            }
        };
        Some(Self {
            generator,
            values,
            offset_m: prefab.offset_m(piece.place),
            heading: piece.turn_degrees.to_radians(),
            scale: piece.scale,
        })
    }
}

/// Returns a blueprint's generator in the wanted style, or else in the first style that has it.
fn building_generator(blueprint: &str, wanted: Option<&str>, styles: &[Style]) -> Option<String> {
    let able = styles
        .iter()
        .filter(|style| style.blueprints().contains(&blueprint));
    let style = able.min_by_key(|style| Some(style.name.as_str()) != wanted)?;
    Some(style.generator(blueprint))
}

/// A site is pictured by its first building.
fn parts_of(thing: &Thing, project: &Project, world: &World) -> Result<Vec<Part>> {
    let styles = project.read_styles()?;
    let building = |blueprint: &str| {
        Vec::from_iter(building_generator(blueprint, None, &styles).map(Part::natural))
    };
    Ok(match thing {
        Thing::Prop(generator) => vec![Part::natural(generator.clone())],
        Thing::Building(blueprint) => building(blueprint),
        Thing::Site(kind) => {
            let sites = world.config.catalogue.sites.iter();
            let mut blueprints = sites
                .filter(|site| site.name == *kind)
                .flat_map(|site| &site.buildings);
            blueprints
                .next()
                .map_or(Vec::new(), |first| building(first))
        }
        Thing::Prefab(name) => {
            let prefab = project
                .prefab(name)
                .ok_or_else(|| Error::invalid(name, "there is no such prefab"))?;
            let pieces = prefab.overrides.pieces.iter();
            pieces
                .filter_map(|piece| Part::of_piece(piece, prefab, &styles))
                .collect()
        }
    })
}

fn mesh_of(parts: &[Part], level: u8, world: &World) -> Result<Mesh> {
    let library = world.library();
    let mut tapes: HashMap<(&str, Vec<&str>), Tape> = HashMap::new();
    let mut machine = Machine::default();
    let mut mesh = Mesh::default();
    for part in parts {
        let names = Vec::from_iter(part.values.iter().map(|(name, _)| name.as_str()));
        let tape = match tapes.entry((&part.generator, names.clone())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => {
                let node = library.generator(&part.generator)?;
                slot.insert(
                    library
                        .weave(&node, &[], Level::Detail(level))?
                        .compile(&names)?,
                )
            }
        };
        let invocation = Invocation {
            position: Vec3::new(part.offset_m.x, 0.0, part.offset_m.y),
            heading: part.heading,
            scale: Some(part.scale),
            values: &Vec::from_iter(part.values.iter().map(|&(_, value)| Value::Number(value))),
            ..Invocation::default()
        };
        machine.run(tape, &invocation, &mut mesh)?;
    }
    Ok(mesh)
}

impl Model {
    /// That is slow, so call it on a worker.
    pub fn build(
        thing: &Thing,
        project: &Project,
        world: &World,
        window: &egui::Context,
    ) -> Result<Self> {
        let parts = parts_of(thing, project, world)?;
        let coarsest = world.level_count() - 1;
        let mut level = if parts.len() > MAX_DETAILED_PIECES {
            coarsest
        } else {
            0
        };
        let mut mesh = mesh_of(&parts, level, world)?;
        let bounds = mesh.bounds();
        let thumbnail =
            bounds.map(|_| thumbnail_of(&ColouredTriangle::all(&mesh, world.materials()), window));

        while mesh.triangle_count() > MAX_GHOST_TRIANGLES {
            level += 1;
            mesh = if level > coarsest {
                Mesh::default()
            } else {
                mesh_of(&parts, level, world)?
            };
        }
        let mut properties = Vec::new();
        if let Thing::Prop(generator) = thing {
            let library = world.library();
            let woven = library.weave(&library.generator(generator)?, &[], Level::Detail(0))?;
            properties = PreviewProperty::all(&woven);
        }
        Ok(Self {
            thumbnail,
            ghost: ColouredTriangle::all(&mesh, world.materials()),
            bounds,
            properties,
        })
    }

    /// Describes its width, its depth and its height above the ground.
    pub fn size_text(&self) -> Option<String> {
        let bounds = self.bounds?;
        let size_m = bounds.size();
        Some(format!(
            "{:.1} × {:.1} m, and {:.1} m high",
            size_m.x, size_m.z, bounds.max.y
        ))
    }
}

fn thumbnail_of(triangles: &[ColouredTriangle], window: &egui::Context) -> TextureHandle {
    let rotation = Quat::from_rotation_x(THUMBNAIL_PITCH) * Quat::from_rotation_y(THUMBNAIL_YAW);
    let corners = triangles.iter().flat_map(|triangle| triangle.corners);
    let camera = OrthographicCamera::fitting(corners, rotation, USizeVec2::splat(THUMBNAIL_PX));
    window.load_texture(
        "library",
        camera.render(triangles, SUPERSAMPLING),
        TextureOptions::LINEAR,
    )
}
