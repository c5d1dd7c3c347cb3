//! Inflates the inside of an enterable building, and lists its rooms.

use super::layout::{Building, flat};
use super::{Category, Inflater, Instance, World};
use crate::error::Result;
use crate::geometry::Mesh;
use crate::weave::{Attachments, Collider, Interior, InteriorRequest, Level, Sink};
use glam::Vec3;
use std::ops::{Bound, Range, RangeBounds};

/// One run draws this many storeys, so that a tower keeps within the limits of an instance.
const STOREYS_PER_RUN: usize = 4;
/// An instance stands within this of the middle of its building, despite rounding.
const SEARCH_M: f32 = 2.0;

/// Accessors for the editor and the exporters. They are not part of the stable API.
#[doc(hidden)]
impl World {
    /// Returns whether the instances of a stored batch are enterable.
    pub fn is_batch_enterable(&self, batch: usize) -> bool {
        self.tapes[batch].at(Level::Detail(0)).is_enterable()
    }

    /// Returns the instance that draws a building of the layout.
    pub fn instance_of(&self, building: &Building) -> Option<Instance<'_>> {
        let centre = building.bounds()?.centre;
        let near = self.stored_instances_in((centre - SEARCH_M).into(), (centre + SEARCH_M).into());
        let distance_m = |instance: &Instance<'_>| flat(instance.position).distance(centre);
        let buildings = near
            .into_iter()
            .filter(|instance| instance.category() == Category::Buildings);
        buildings.min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)))
    }
}

impl Instance<'_> {
    /// Returns whether it is a building that can be walked into. Its level 0 and its colliders are
    /// then a hollow shell with open doors, which [`Inflater::inflate_interior`] fills.
    pub fn is_enterable(&self) -> bool {
        self.tapes.at(Level::Detail(0)).is_enterable()
    }
}

/// The interior is the level that is finer than 0. It is drawn with level 0, and not in place of it.
/// All of it is measured from the world position `origin`, and is empty unless the instance
/// [is enterable](Instance::is_enterable).
impl Inflater {
    /// Adds the upper floors, stairs, inner walls and furniture of some storeys. The ground floor is
    /// 0, and `..` is all of them.
    pub fn inflate_interior(
        &mut self,
        instance: &Instance<'_>,
        storeys: impl RangeBounds<u8>,
        origin: [f32; 3],
        mesh: &mut Mesh,
    ) -> Result<()> {
        self.run_interior(
            instance,
            Level::Detail(0),
            indices(storeys),
            origin.into(),
            mesh,
        )
    }

    /// Adds the colliders of the same, to go with those of [`Self::colliders`].
    pub fn interior_colliders(
        &mut self,
        instance: &Instance<'_>,
        storeys: impl RangeBounds<u8>,
        origin: [f32; 3],
        colliders: &mut Vec<Collider>,
    ) -> Result<()> {
        self.run_interior(
            instance,
            Level::Physics,
            indices(storeys),
            origin.into(),
            colliders,
        )
    }

    /// Lists the rooms, doors, stairs, lights and sockets of every storey.
    pub fn interior(&mut self, instance: &Instance<'_>, origin: [f32; 3]) -> Result<Interior> {
        let mut interior = self.plan_interior(instance, indices(..), origin.into())?;
        let mut attachments = Attachments::default();
        self.run_interior(
            instance,
            Level::Detail(0),
            indices(..),
            origin.into(),
            &mut attachments,
        )?;
        interior.lights = attachments.lights;
        interior.sockets = attachments.sockets;
        Ok(interior)
    }
}

/// Variants for the editor and the exporters. They are not part of the stable API.
#[doc(hidden)]
impl Inflater {
    /// Runs some storeys of an interior. `level` is 0 or physics.
    pub fn run_interior(
        &mut self,
        instance: &Instance<'_>,
        level: Level,
        storeys: Range<usize>,
        origin: Vec3,
        sink: &mut impl Sink,
    ) -> Result<()> {
        let Some(tape) = &instance.tapes.at(level).interior else {
            return Ok(());
        };
        for first in storeys.clone().step_by(STOREYS_PER_RUN) {
            let end = (first + STOREYS_PER_RUN).min(storeys.end);
            self.machine.request = InteriorRequest {
                storeys: first..end,
                lists_plan: false,
            };
            self.run_tape(instance, tape, origin, sink)?;
            if end >= self.machine.storey_count() {
                break;
            }
        }
        Ok(())
    }

    /// Lists every floor, and the rooms of some storeys, with no lights or sockets.
    pub fn plan_interior(
        &mut self,
        instance: &Instance<'_>,
        storeys: Range<usize>,
        origin: Vec3,
    ) -> Result<Interior> {
        let mut interior = Interior::default();
        if let Some(tape) = &instance.tapes.at(Level::Detail(0)).interior {
            self.machine.request = InteriorRequest {
                storeys,
                lists_plan: true,
            };
            self.run_tape(instance, tape, origin, &mut interior)?;
        }
        Ok(interior)
    }
}

fn indices(storeys: impl RangeBounds<u8>) -> Range<usize> {
    let start = match storeys.start_bound() {
        Bound::Included(&first) => usize::from(first),
        Bound::Excluded(&before) => usize::from(before) + 1,
        Bound::Unbounded => 0,
    };
    let end = match storeys.end_bound() {
        Bound::Included(&last) => usize::from(last) + 1,
        Bound::Excluded(&end) => usize::from(end),
        Bound::Unbounded => usize::from(u8::MAX),
    };
    start..end
}
