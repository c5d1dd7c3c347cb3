//! Compiles the shader programs. GLSL has no `#include`, so shared code is prepended here.

use three_d::core::{Context, CoreError, Program};
use worldloom_runtime::{Error, Result};

macro_rules! shader {
    ($file:literal) => {
        include_str!(concat!("../shaders/", $file))
    };
}

const COMMON: &str = shader!("common.glsl");
const GROUND_COLOUR: &str = shader!("ground_colour.glsl");
const MATERIAL: &str = shader!("material.glsl");
const SURFACE: &str = shader!("surface.glsl");
/// What a shader needs to keep a surface, to light one, and to draw water.
const KEEPING: &str = concat!(shader!("surface.glsl"), shader!("surface_outputs.glsl"));
const LIGHTING: &str = concat!(
    shader!("surface.glsl"),
    shader!("sky.glsl"),
    shader!("light.glsl")
);
const WATER: &str = shader!("water.glsl");

const OBJECT_VERT: &str = shader!("object.vert");
const SCREEN_VERT: &str = shader!("screen.vert");
const SOLID_VERT: &str = shader!("solid.vert");
const SPRITE_VERT: &str = shader!("sprite.vert");

/// The programs that draw the meshes of buildings, streets, trees and props.
pub struct ObjectPrograms {
    pub solid: Program,
    /// These two can leave pixels out.
    pub holed: Program,
    pub holed_depth: Program,
    pub cover: Program,
    pub blended: Program,
}

impl ObjectPrograms {
    fn new(context: &Context, define: &str) -> Result<Self> {
        const HOLES: &str = "#define HOLES\n";
        const OBJECT_FRAG: &str = shader!("object.frag");
        let holed_frag = [define, HOLES, KEEPING, MATERIAL, OBJECT_FRAG];
        Ok(Self {
            solid: compile(
                context,
                &[OBJECT_VERT],
                &[define, KEEPING, MATERIAL, OBJECT_FRAG],
            )?,
            holed: compile(context, &[OBJECT_VERT], &holed_frag)?,
            holed_depth: compile(
                context,
                &[OBJECT_VERT],
                &[define, SURFACE, MATERIAL, shader!("holed_depth.frag")],
            )?,
            cover: compile(
                context,
                &["#define COVER\n", GROUND_COLOUR, OBJECT_VERT],
                &holed_frag,
            )?,
            blended: compile(
                context,
                &[OBJECT_VERT],
                &[define, LIGHTING, MATERIAL, shader!("blended.frag")],
            )?,
        })
    }
}

/// Every program. Each is named after its fragment shader, which says what it does.
pub struct Programs {
    /// For a scene with no imported image. A software renderer pays for every texture that a shader
    /// might read.
    pub patterned_objects: ObjectPrograms,
    pub pictured_objects: ObjectPrograms,
    pub depth: Program,
    pub cut_face: Program,
    pub ground: Program,
    pub plain_ground: Program,
    pub wireframe: Program,
    pub ranges: Program,
    pub occlusion: Program,
    pub occlusion_blur: Program,
    pub light: Program,
    pub lamp: Program,
    pub fresh_water: Program,
    pub sea: Program,
    pub spray: Program,
    pub glow: Program,
    pub glow_blur: Program,
    pub meter: Program,
    pub develop: Program,
    pub smooth_edges: Program,
}

impl Programs {
    pub fn new(context: &Context) -> Result<Self> {
        const GROUND_FRAG: &str = concat!(shader!("terrain.glsl"), shader!("ground.frag"));
        let solid = |fragment: &[&str]| compile(context, &[SOLID_VERT], fragment);
        let screen = |fragment: &[&str]| compile(context, &[SCREEN_VERT], fragment);
        let sprite = |fragment: &str| compile(context, &[SPRITE_VERT], &[LIGHTING, fragment]);
        Ok(Self {
            patterned_objects: ObjectPrograms::new(context, "")?,
            pictured_objects: ObjectPrograms::new(context, "#define IMAGES\n")?,
            depth: solid(&["void main() {}"])?,
            cut_face: solid(&[KEEPING, shader!("cut_face.frag")])?,
            ground: solid(&[KEEPING, GROUND_COLOUR, GROUND_FRAG])?,
            plain_ground: solid(&["#define PLAIN\n", KEEPING, GROUND_COLOUR, GROUND_FRAG])?,
            wireframe: compile(
                context,
                &[shader!("wireframe.vert")],
                &[KEEPING, shader!("sky.glsl"), shader!("wireframe.frag")],
            )?,
            ranges: screen(&[shader!("ranges.frag")])?,
            occlusion: screen(&[SURFACE, shader!("occlusion.frag")])?,
            occlusion_blur: screen(&[shader!("occlusion_blur.frag")])?,
            light: screen(&[LIGHTING, shader!("light.frag")])?,
            lamp: sprite(shader!("lamp.frag"))?,
            fresh_water: compile(
                context,
                &[shader!("fresh_water.vert")],
                &[LIGHTING, WATER, shader!("fresh_water.frag")],
            )?,
            sea: screen(&[LIGHTING, WATER, shader!("sea.frag")])?,
            spray: sprite(shader!("spray.frag"))?,
            glow: screen(&[shader!("glow.frag")])?,
            glow_blur: screen(&["#define BLURS\n", shader!("glow.frag")])?,
            meter: screen(&[shader!("meter.frag")])?,
            develop: screen(&[shader!("develop.frag")])?,
            smooth_edges: screen(&[shader!("smooth_edges.frag")])?,
        })
    }
}

/// Compiles the program that stretches a texture over the viewport.
pub fn copy(context: &Context) -> Result<Program> {
    compile(context, &[SCREEN_VERT], &[shader!("copy.frag")])
}

fn compile(context: &Context, vertex_parts: &[&str], fragment_parts: &[&str]) -> Result<Program> {
    let [vertex, fragment] =
        [vertex_parts, fragment_parts].map(|parts| COMMON.to_owned() + &parts.concat());
    Program::from_source(context, &vertex, &fragment).map_err(opengl_error)
}

pub fn opengl_error(cause: CoreError) -> Error {
    Error::invalid("OpenGL 3.3", cause)
}
