//! A sink that keeps all that the renderer needs of a run: its mesh, its lights, and which of its
//! vertices are indoors.

use crate::weave::{Attachment, PlacedPrimitive, Sink};
use crate::{Attachments, Light, Mesh};
use glam::Vec3;
use std::ops::Range;
use std::sync::Arc;

#[derive(Default)]
pub struct LitMesh {
    pub mesh: Mesh,
    pub indoors: Vec<Range<usize>>,
    attachments: Attachments,
    /// Where each light is in the end. A run may move an instance after it has drawn it.
    pub light_positions: Vec<[f32; 3]>,
}

/// How much a [`LitMesh`] held at some time.
#[derive(Clone, Copy)]
pub struct LitMeshEnd {
    pub vertices: usize,
    lights: usize,
}

impl LitMesh {
    pub fn lights(&self) -> Arc<[Light]> {
        let mut lights = self.attachments.lights.clone();
        for (light, &position) in lights.iter_mut().zip(&self.light_positions) {
            light.position = position;
        }
        lights.into()
    }

    pub fn end(&self) -> LitMeshEnd {
        LitMeshEnd {
            vertices: self.mesh.positions.len(),
            lights: self.light_positions.len(),
        }
    }

    /// Moves all that was added after `start`.
    pub fn move_since(&mut self, start: LitMeshEnd, offset: Vec3) {
        if offset == Vec3::ZERO {
            return;
        }
        let lights = &mut self.light_positions[start.lights..];
        for position in self.mesh.positions[start.vertices..]
            .iter_mut()
            .chain(lights)
        {
            *position = (Vec3::from(*position) + offset).into();
        }
    }

    pub fn clear(&mut self) {
        self.mesh.clear();
        self.indoors.clear();
        self.attachments.lights.clear();
        self.light_positions.clear();
    }

    pub fn append(&mut self, other: &Self) {
        let first = self.mesh.positions.len();
        for indoors in &other.indoors {
            self.mark_indoors(first + indoors.start..first + indoors.end);
        }
        self.mesh.append(&other.mesh);
        (self.attachments.lights).extend_from_slice(&other.attachments.lights);
        self.light_positions.extend(&other.light_positions);
    }

    pub fn add_lights(&mut self, lights: &[Light]) {
        for light in lights {
            self.light_positions.push(light.position);
            self.attachments.lights.push(light.clone());
        }
    }

    /// Marks vertices that come after all those marked so far.
    pub fn mark_indoors(&mut self, vertices: Range<usize>) {
        match self.indoors.last_mut() {
            Some(last) if last.end == vertices.start => last.end = vertices.end,
            _ => self.indoors.push(vertices),
        }
    }
}

impl Sink for LitMesh {
    fn add(&mut self, primitive: &PlacedPrimitive<'_>) {
        let first = self.mesh.positions.len();
        self.mesh.add(primitive);
        if primitive.frame.is_indoors {
            self.mark_indoors(first..self.mesh.positions.len());
        }
    }

    fn attach(&mut self, attachment: Attachment<'_>) {
        if let Attachment::Light { frame, .. } = attachment {
            self.light_positions.push(frame.origin.into());
            self.attachments.attach(attachment);
        }
    }

    fn triangles_held(&self) -> usize {
        self.mesh.triangle_count()
    }

    fn as_mesh(&mut self) -> Option<&mut Mesh> {
        Some(&mut self.mesh)
    }

    fn light_positions(&mut self) -> &mut [[f32; 3]] {
        &mut self.light_positions
    }
}
