//! Compiles the shader programs. GLSL has no `#include`, so shared code is prepended here.

use three_d::core::{Context, CoreError, Program};
use worldloom_runtime::{Error, Result};

const LIGHT: &str = include_str!("../shaders/light.glsl");
const MATERIAL: &str = include_str!("../shaders/material.glsl");
const WATER: &str = include_str!("../shaders/water.glsl");

const FRESH_WATER_VERT: &str = include_str!("../shaders/fresh_water.vert");
const OBJECT_VERT: &str = include_str!("../shaders/object.vert");
const SCREEN_VERT: &str = include_str!("../shaders/screen.vert");
const SOLID_VERT: &str = include_str!("../shaders/solid.vert");
const WIREFRAME_VERT: &str = include_str!("../shaders/wireframe.vert");

const COPY_FRAG: &str = include_str!("../shaders/copy.frag");
const CUT_FACE_FRAG: &str = include_str!("../shaders/cut_face.frag");
const CUT_OUT_DEPTH_FRAG: &str = include_str!("../shaders/cut_out_depth.frag");
const DEPTH_ONLY_FRAG: &str = "void main() {}";
const FRESH_WATER_FRAG: &str = include_str!("../shaders/fresh_water.frag");
const GROUND_FRAG: &str = include_str!("../shaders/ground.frag");
const OBJECT_FRAG: &str = include_str!("../shaders/object.frag");
const SEA_FRAG: &str = include_str!("../shaders/sea.frag");
const SKY_FRAG: &str = include_str!("../shaders/sky.frag");
const WIREFRAME_FRAG: &str = include_str!("../shaders/wireframe.frag");

/// A program for each kind of surface.
pub struct SurfacePrograms {
    /// Buildings, streets, trees and props.
    pub object: Program,
    /// The vertical faces under the edges of a world that is not an island.
    pub cut_face: Program,
    pub ground: Program,
    /// Takes the place of `ground` to show its triangles.
    pub wireframe: Program,
    pub sky: Program,
    /// Rivers and lakes.
    pub fresh_water: Program,
    pub sea: Program,
}

impl SurfacePrograms {
    pub fn new(context: &Context) -> Result<Self> {
        Ok(Self {
            object: compile(context, OBJECT_VERT, &[LIGHT, MATERIAL, OBJECT_FRAG])?,
            cut_face: compile(context, SOLID_VERT, &[LIGHT, CUT_FACE_FRAG])?,
            ground: compile(context, SOLID_VERT, &[LIGHT, GROUND_FRAG])?,
            wireframe: compile(context, WIREFRAME_VERT, &[LIGHT, WIREFRAME_FRAG])?,
            sky: compile(context, SCREEN_VERT, &[LIGHT, SKY_FRAG])?,
            fresh_water: compile(context, FRESH_WATER_VERT, &[LIGHT, WATER, FRESH_WATER_FRAG])?,
            sea: compile(context, SCREEN_VERT, &[LIGHT, WATER, SEA_FRAG])?,
        })
    }
}

/// Compiles the program that writes a mesh's depth and no colour.
pub fn depth_only(context: &Context) -> Result<Program> {
    compile(context, SOLID_VERT, &[DEPTH_ONLY_FRAG])
}

/// Compiles the program that writes a mesh's depth, except in its materials' holes.
pub fn cut_out_depth(context: &Context) -> Result<Program> {
    compile(context, OBJECT_VERT, &[MATERIAL, CUT_OUT_DEPTH_FRAG])
}

/// Compiles the program that stretches a texture over the viewport.
pub fn copy(context: &Context) -> Result<Program> {
    compile(context, SCREEN_VERT, &[COPY_FRAG])
}

fn compile(context: &Context, vertex: &str, fragment_parts: &[&str]) -> Result<Program> {
    Program::from_source(context, vertex, &fragment_parts.concat()).map_err(opengl_error)
}

pub fn opengl_error(cause: CoreError) -> Error {
    Error::invalid("OpenGL 3.3", cause)
}
