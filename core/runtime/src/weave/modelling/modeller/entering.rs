//! The steps that make a new figure, and run their body in it.

use super::{MIN_AREA_M2, Modeller, STEPS_PER_FACE};
use crate::geometry::polygon::Polygon;
use crate::weave::language::{FaceKind, OpeningForm, RoofForm};
use crate::weave::limits::{self, ExceededLimit};
use crate::weave::modelling::face::{Face, Patch};
use crate::weave::modelling::plan::{Plan, between, rings_of};
use crate::weave::modelling::roof::{RoofDesign, roof_faces};
use crate::weave::modelling::sample::Sample;
use crate::weave::modelling::wall::REVEAL_LOSS;
use crate::weave::modelling::{Step, StepCall, opening};
use crate::weave::shapes::LocalFrame;
use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};

impl Modeller {
    pub(super) fn enter(
        &mut self,
        call: &StepCall<'_>,
        frame: &mut LocalFrame,
    ) -> Result<bool, ExceededLimit> {
        let [first] = call.numbers();
        match call.step {
            Step::Extrude => frame.size = frame.size.with_y(first.max(0.0)),
            Step::Roof => return Ok(self.enter_roof(call, frame)),
            Step::Wall => return Ok(self.enter_wall(first, frame)),
            Step::Slot => {
                self.steps += self
                    .figures
                    .face(frame.figure)
                    .map_or(0, |face| face.slots.len());
                return Ok(self
                    .figures
                    .face_mut(frame.figure)
                    .is_none_or(|face| opening::reserve(face, frame, first)));
            }
            Step::Sample => self.sample = Some(Sample::of(frame)),
            Step::Opening => return Ok(self.enter_opening(call, frame)),
            _ => return self.enter_plan(call, frame),
        }
        Ok(true)
    }

    fn enter_plan(
        &mut self,
        call: &StepCall<'_>,
        frame: &mut LocalFrame,
    ) -> Result<bool, ExceededLimit> {
        let [first, second, third, fourth, fifth] = call.numbers();
        let sides = if *call.step == Step::Polygon {
            first as usize
        } else {
            0
        };
        if call.list.len().max(sides) > limits::POLYGON_CORNERS {
            return Err(ExceededLimit::PolygonCorners);
        }
        let plan = match call.step {
            Step::Crop => {
                let window = crop_window(call.list, second != 0.0, frame);
                self.figures
                    .plan(frame)
                    .cropped(frame, window, FaceKind::of_edge(first))
            }
            Step::Offset => {
                let plan = self.figures.plan(frame);
                let polygon = plan
                    .polygon
                    .offset(|kind| first + [second, third, fourth][kind as usize]);
                let polygon = if fifth == 0.0 {
                    polygon
                } else {
                    between(&plan.polygon, &polygon)
                };
                Plan {
                    polygon,
                    site: plan.site,
                }
            }
            _ if !call.list.is_empty() => Plan::of_points(frame, call.list),
            _ if sides >= 3 => Plan::regular(frame, sides),
            _ => Plan::of_frame(frame),
        };

        let corners = plan.polygon.corner_count();
        if corners > limits::POLYGON_CORNERS {
            return Err(ExceededLimit::PolygonCorners);
        }
        self.steps += corners * corners;
        if plan.polygon.area() < MIN_AREA_M2 {
            return Ok(false);
        }
        plan.fit(frame);
        frame.figure = self.figures.add_plan(plan);
        Ok(true)
    }

    fn enter_roof(&mut self, call: &StepCall<'_>, frame: &mut LocalFrame) -> bool {
        let [
            form,
            pitch_degrees,
            overhang_m,
            thickness_m,
            max_rise_m,
            broadside,
            parapet_m,
        ] = call.numbers();
        let plan = self.figures.plan(frame);
        if plan.polygon.area() < MIN_AREA_M2 {
            return false;
        }
        let design = RoofDesign {
            form: RoofForm::from_number(form),
            pitch_degrees,
            overhang_m: overhang_m.max(0.0),
            thickness_m: thickness_m.max(0.0),
            max_rise_m: max_rise_m.max(0.0),
            is_broadside: broadside != 0.0,
            parapet_m,
            uphill: plan.site.heading(-frame.axes[2]).normalize_or(Vec2::Y),
        };
        let faces = roof_faces(&plan, frame.origin.y, &design);
        plan.fit(frame);
        self.steps += plan.polygon.corner_count().pow(2) * STEPS_PER_FACE;

        let summit = faces.iter().find(|face| face.kind == FaceKind::Summit);
        frame.size = frame
            .size
            .with_y(summit.map_or(0.0, |summit| summit.plane.origin.y - frame.origin.y));
        frame.figure = self.figures.add_roof(faces);
        true
    }

    fn enter_wall(&mut self, thickness_m: f32, frame: &mut LocalFrame) -> bool {
        let mut wall = Face {
            holes: Some(Vec::new()),
            thickness_m,
            ..self.figures.face_in_frame(frame)
        };
        if let Some(decay) = self.decay() {
            decay.damage(&mut wall);
        }
        let stands = wall
            .outline
            .as_ref()
            .is_none_or(|outline| !outline.is_empty());
        frame.figure = self.figures.add_face(wall);
        stands
    }

    fn enter_opening(&mut self, call: &StepCall<'_>, frame: &mut LocalFrame) -> bool {
        let [form, reveal_m] = call.numbers();
        let form = OpeningForm::from_number(form);
        let is_flat = self.is_flat(reveal_m);
        let wall = self.figures.face_mut(frame.figure);
        let kind = wall.as_ref().map_or(FaceKind::Yard, |wall| wall.kind);
        let neighbours = wall
            .as_ref()
            .and_then(|wall| wall.holes.as_ref())
            .map_or(0, Vec::len);
        // An opening that goes right through stays one.
        let mut wall = wall.filter(|wall| !is_flat || wall.thickness_m > 0.0);
        if wall
            .as_mut()
            .is_some_and(|wall| wall.holes.is_some() && opening::cut_notch(wall, frame, form))
        {
            return false;
        }
        let on_wall = *frame;
        let sunk_m = opening::cut(wall, frame, form, reveal_m);
        if let Some(indoors) = self.indoors.as_mut().filter(|_| sunk_m > 0.0) {
            let ring = || opening::ring(form, Patch::standing(on_wall.size.truncate()));
            indoors.note_hole(&on_wall, ring, sunk_m);
        }
        if reveal_m > 0.0 {
            frame.multiply_tint(Vec3A::splat(1.0 - self.occlusion() * REVEAL_LOSS / 2.0));
        }
        self.steps += neighbours;
        frame.figure = self.figures.add_face(Face {
            sunk_m,
            ..opening::pane(frame, form, kind)
        });
        true
    }
}

/// Returns the window of a `Crop`, in the coordinates of a plan in its frame.
fn crop_window(points: &[Vec3], is_in_shares: bool, frame: &LocalFrame) -> Polygon<()> {
    let size = frame.size.xz();
    if points.is_empty() {
        return Polygon::rectangle(-size / 2.0, size / 2.0, ());
    }
    let mut window = Polygon {
        rings: rings_of(points),
    }
    .relabelled(|_, _| ());
    if is_in_shares {
        window.move_corners(|share| (share - Vec2::new(0.5, -0.5)) * size);
    }
    window
}
