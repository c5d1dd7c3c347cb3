//! A sink that keeps all that the renderer needs of a run: its mesh, its lights, and which of its
//! vertices are indoors.

use crate::weave::{Attachment, PlacedPrimitive, Sink};
use crate::{Attachments, Light, Mesh};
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

impl LitMesh {
    pub fn lights(&self) -> Arc<[Light]> {
        let mut lights = self.attachments.lights.clone();
        for (light, &position) in lights.iter_mut().zip(&self.light_positions) {
            light.position = position;
        }
        lights.into()
    }
}

impl Sink for LitMesh {
    fn add(&mut self, primitive: &PlacedPrimitive<'_>) {
        let first = self.mesh.positions.len();
        self.mesh.add(primitive);
        if primitive.frame.is_indoors {
            let end = self.mesh.positions.len();
            match self.indoors.last_mut() {
                Some(last) if last.end == first => last.end = end,
                _ => self.indoors.push(first..end),
            }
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
