//! The steps that close an instance's shell, plan its interior, and loop over the parts of those.

use super::{Modeller, STEPS_PER_FACE};
use crate::interior::{PlannedBuilding, RoomTable};
use crate::weave::modelling::StepCall;
use crate::weave::modelling::indoors::{IndoorKind, Indoors, InteriorRequest};
use crate::weave::shapes::{Attachment, LocalFrame, Sink};
use std::ops::Range;

impl Modeller {
    pub(super) fn indoors(&mut self) -> &mut Indoors {
        self.indoors
            .get_or_insert_with(|| Indoors::of(&self.instance).into())
    }

    /// Makes the shell of what the surveys have marked.
    pub fn close_shell(&mut self, request: InteriorRequest) {
        // A survey may have begun a sample, but never finishes one.
        self.sample = None;
        if let Some(indoors) = &mut self.indoors {
            self.steps += indoors.close(&self.masses);
            indoors.request = request;
        }
    }

    pub fn storey_count(&self) -> usize {
        self.indoors
            .as_ref()
            .map_or(0, |indoors| indoors.plan.storey_count())
    }

    /// Lists parts of the inside for a loop. [`Self::enter_part`] takes the indices.
    pub fn list_parts(&mut self, kind: IndoorKind, number: f32) -> Range<u32> {
        let first = self.parts.len();
        if let Some(indoors) = &self.indoors {
            self.parts.extend(indoors.parts(kind, number, |faces| {
                self.steps += STEPS_PER_FACE * faces.len();
                self.figures.add_roof(faces)
            }));
        }
        self.steps += STEPS_PER_FACE * (self.parts.len() - first);
        first as u32..self.parts.len() as u32
    }

    pub fn enter_part(&self, index: u32, frame: &mut LocalFrame) {
        self.parts[index as usize].enter(frame);
    }

    pub(super) fn enter_interior(
        &mut self,
        table: &RoomTable,
        call: &StepCall<'_>,
        frame: &mut LocalFrame,
        sink: &mut dyn Sink,
    ) -> bool {
        let [function, seed] = call.numbers();
        let Some(indoors) = &mut self.indoors else {
            return false;
        };
        self.steps += indoors.make_plan(table, function, self.key.label("rooms").with(seed as u64));
        if indoors.request.lists_plan {
            let building = PlannedBuilding {
                shell: &indoors.shell,
                table,
                plan: &indoors.plan,
            };
            sink.attach(Attachment::Plan {
                building,
                frame: &self.instance,
            });
        }
        frame.is_indoors = true;
        !indoors.request.lists_plan
    }
}
