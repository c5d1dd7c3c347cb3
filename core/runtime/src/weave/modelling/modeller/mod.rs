//! Carries out a generator's modelling steps, on the figure that its frame holds.

mod entering;
mod inside;

use super::decay::{Decay, DecayDesign};
use super::figures::Figures;
use super::indoors::{Indoors, Part};
use super::masses::Masses;
use super::mouldings::{RimDesign, draw_band, draw_flat_band, draw_rim};
use super::sample::Sample;
use super::surface::Surface;
use super::wall::draw_face;
use super::{FaceFilter, Step, StepCall, loft};
use crate::geometry::{Key, Mesh};
use crate::weave::language::{FaceKind, Query};
use crate::weave::limits::{self, ExceededLimit};
use crate::weave::shapes::{
    Attachment, Figure, Form, LocalFrame, PlacedPrimitive, Shape, Side, Sink, Wear,
};
use glam::{Vec3, Vec3A};
use std::mem;
use std::ops::Range;

/// A step is skipped if any of its lengths is greater. Beyond it, floats cannot hold a polygon.
const MAX_LENGTH_M: f32 = 1e5;
/// A polygon that is smaller than this is nothing.
const MIN_AREA_M2: f32 = 0.01;
/// The interpreter's steps that making or drawing one face counts as.
const STEPS_PER_FACE: usize = 10;

/// The state of the modelling steps of one instance.
#[derive(Debug)]
pub struct Modeller {
    /// The frame that the instance began in, and its random key.
    instance: LocalFrame,
    key: Key,
    figures: Figures,
    masses: Masses,
    /// Only an instance that marks something of its inside has this.
    indoors: Option<Box<Indoors>>,
    /// What the loops over that inside have listed.
    parts: Vec<Part>,
    wear: Option<Wear>,
    decay: Option<Decay>,
    /// Openings and mouldings with less depth than this are drawn flat.
    flat_under_m: f32,
    /// While this is `Some`, it takes all that is drawn, whole and in full relief.
    sample: Option<Sample>,
    sampled_colour: Vec3A,
    surface: Surface,
    /// The work done and the triangles drawn so far, for the limits.
    pub steps: usize,
    pub triangles: usize,
}

impl Default for Modeller {
    fn default() -> Self {
        Self {
            instance: LocalFrame::standing_at(Vec3::ZERO, 0.0),
            key: Key::default(),
            figures: Figures::default(),
            masses: Masses::default(),
            indoors: None,
            parts: Vec::new(),
            wear: None,
            decay: None,
            flat_under_m: 0.0,
            sample: None,
            sampled_colour: Vec3A::ZERO,
            surface: Surface::default(),
            steps: 0,
            triangles: 0,
        }
    }
}

impl Modeller {
    /// Forgets the last instance, and begins one that stands in `frame`.
    #[inline]
    pub fn begin(&mut self, frame: &LocalFrame, seed: u32) {
        self.instance = *frame;
        self.key = Key::new(seed.into());
        self.figures.clear();
        self.masses.clear();
        self.indoors = None;
        self.parts.clear();
        self.wear = None;
        self.decay = None;
        self.flat_under_m = 0.0;
        self.sample = None;
        self.sampled_colour = Vec3A::ZERO;
        self.steps = 0;
        self.triangles = 0;
    }

    /// Hands a primitive to the sink with its wear and less what lies indoors, unless decay has
    /// dropped it or a sample takes it.
    #[inline(always)]
    pub fn hand_over<S: Sink + ?Sized>(&mut self, primitive: &PlacedPrimitive<'_>, sink: &mut S) {
        let is_plain = self.wear.is_none() && self.decay.is_none() && self.indoors.is_none();
        if is_plain && self.sample.is_none() {
            sink.add(primitive);
        } else if primitive.surface.is_some() || !self.has_fallen(primitive.frame) {
            let carved = self
                .indoors
                .as_ref()
                .and_then(|indoors| indoors.carver.carve(primitive));
            let worn = PlacedPrimitive {
                wear: self.wear.as_ref(),
                ..*primitive
            };
            match (&mut self.sample, &carved) {
                (Some(sample), _) => sample.mesh.add(&worn),
                (None, None) => sink.add(&worn),
                (None, Some(left)) if left.indices.is_empty() => {}
                (None, Some(left)) => sink.add(&as_surface(&worn, left)),
            }
        }
    }

    fn decay(&self) -> Option<Decay> {
        self.decay.filter(|_| self.sample.is_none())
    }

    fn has_fallen(&self, frame: &LocalFrame) -> bool {
        self.decay().is_some_and(|decay| decay.has_fallen(frame))
    }

    fn is_flat(&self, depth_m: f32) -> bool {
        depth_m < self.flat_under_m && self.sample.is_none()
    }

    /// Lists the current figure's faces for a loop. [`Self::enter_face`] takes the indices.
    pub fn list_faces(&mut self, frame: &LocalFrame, filter: FaceFilter) -> Range<u32> {
        if !is_in_range(frame.origin.abs() + frame.size) {
            return 0..0;
        }
        let listed = self.figures.list_faces(frame, filter);
        self.steps += STEPS_PER_FACE * listed.len();
        listed
    }

    pub fn enter_face(&self, index: u32, frame: &mut LocalFrame) {
        frame.figure = Figure::Face(index);
        if let Some(face) = self.figures.face(frame.figure) {
            face.fit(frame);
        }
    }

    /// Answers a question about the frame. A point is in metres from the frame's origin.
    pub fn answer(&mut self, query: Query, point: Vec3A, frame: &LocalFrame) -> Vec3A {
        let boolean = |holds: bool| Vec3A::splat(f32::from(holds));
        match query {
            Query::Covered => {
                self.steps += self.masses.len();
                boolean(self.masses.cover(frame.point(point)))
            }
            Query::Inside => {
                let plan = self.figures.plan(frame);
                boolean(
                    plan.polygon
                        .contains(plan.site.coordinates(frame.point(point))),
                )
            }
            Query::Local => frame.local(self.instance.point(point)),
            Query::Position => self.instance.local(frame.point(point)),
            Query::Facing => Vec3A::from(self.instance.axes.map(|axis| axis.dot(frame.axes[2]))),
            Query::Face => Vec3A::splat(
                self.figures
                    .face(frame.figure)
                    .map_or(FaceKind::Yard, |face| face.kind) as u8 as f32,
            ),
            Query::Reveal => Vec3A::splat(
                self.figures
                    .face(frame.figure)
                    .map_or(0.0, |face| face.sunk_m),
            ),
            Query::Sampled => self.sampled_colour,
            Query::Open => boolean(
                self.indoors
                    .as_ref()
                    .is_some_and(|indoors| indoors.is_open(frame)),
            ),
            Query::Flue => Vec3A::splat(self.indoors().distance_to_chimney_m(frame)),
            Query::Area => Vec3A::splat(match self.figures.face(frame.figure) {
                Some(_) => self
                    .figures
                    .face_in_frame(frame)
                    .outline_or_rectangle()
                    .area(),
                None => self.figures.plan(frame).polygon.area(),
            }),
        }
    }

    /// Carries out a step. One that has a body changes `frame`, and says whether to run the body.
    pub fn run(
        &mut self,
        call: &StepCall<'_>,
        frame: &mut LocalFrame,
        sink: &mut dyn Sink,
    ) -> Result<bool, ExceededLimit> {
        let points = if *call.step == Step::FinishSample {
            &[]
        } else {
            call.list
        };
        let lengths = call
            .values
            .iter()
            .copied()
            .chain(points.iter().map(|&point| point.into()));
        let [x, y, z] = frame.axes;
        if !lengths.chain([frame.size, x + y + z]).all(is_in_range) || !frame.origin.is_finite() {
            return Ok(false);
        }
        self.steps += STEPS_PER_FACE + points.len();

        let runs_body = match call.step {
            Step::Interior(table) => self.enter_interior(table, call, frame, sink),
            Step::Hollow => {
                let figure = self.figures.plan(frame).into_owned();
                self.indoors()
                    .add_hollow(&figure, frame, call.numbers(), call.values[2])?;
                false
            }
            step if step.has_body() => self.enter(call, frame)?,
            _ => {
                self.put_out(call, frame, sink);
                false
            }
        };
        if self.triangles > limits::TRIANGLES {
            return Err(ExceededLimit::Triangles);
        }
        if self.steps > limits::STEPS {
            return Err(ExceededLimit::Steps);
        }
        Ok(runs_body)
    }

    fn occlusion(&self) -> f32 {
        self.wear.map_or(0.0, |wear| wear.occlusion)
    }

    /// Carries out a step that has no body.
    fn put_out(&mut self, call: &StepCall<'_>, frame: &LocalFrame, sink: &mut dyn Sink) {
        let [first, second, third] = call.numbers();
        match call.step {
            Step::Mass => self.add_mass(frame),
            Step::Flue => self.indoors().add_chimney(frame),
            Step::Portal => self.indoors().add_portal(frame, first != 0.0),
            Step::Wear => {
                let wear = Wear {
                    grime: first.clamp(0.0, 1.0),
                    floor_y: frame.origin.y,
                    reach_m: second.max(MIN_AREA_M2),
                    occlusion: third.clamp(0.0, 1.0),
                };
                self.wear = (wear.grime + wear.occlusion > 0.0).then_some(wear);
            }
            Step::Decay => {
                let design = DecayDesign {
                    amount: first,
                    grain_m: second,
                    thickness_m: third.max(0.0),
                };
                self.decay =
                    (first > 0.0).then(|| Decay::new(&design, frame, &self.instance, self.key));
            }
            Step::Flatten => self.flat_under_m = first,
            Step::FinishSample => {
                if let Some(sample) = self.sample.take() {
                    self.steps += sample.mesh.triangle_count() * STEPS_PER_FACE;
                    self.sampled_colour = sample.mean_colour(call.list);
                }
            }
            Step::FinishWall | Step::Fill(_) => self.draw(call, frame, sink),
            _ if self.has_fallen(frame) => {}
            Step::Socket(_) | Step::Light if self.sample.is_some() => {}
            Step::Socket(name) => sink.attach(Attachment::Socket { name, frame }),
            Step::Light => sink.attach(Attachment::Light {
                frame,
                colour: call.values[0].into(),
                range_m: second,
                candela: third,
            }),
            _ => self.draw(call, frame, sink),
        }
    }

    fn add_mass(&mut self, frame: &LocalFrame) {
        if let Some(roof) = self.figures.roof(frame.figure) {
            for slope in roof.iter().filter(|face| face.kind == FaceKind::Slope) {
                self.masses.add_slope(slope);
            }
        } else {
            self.masses.add_plan(&self.figures.plan(frame), frame);
        }
    }

    fn draw(&mut self, call: &StepCall<'_>, frame: &LocalFrame, sink: &mut dyn Sink) {
        let [first, second] = call.numbers();
        let mut surface = mem::take(&mut self.surface);
        surface.mesh.clear();
        surface.material = frame.material;

        let mut is_convex_solid = false;
        match *call.step {
            Step::Fill(filter) => {
                self.fill(frame, filter, &mut surface);
                is_convex_solid = filter == FaceFilter::default()
                    && matches!(frame.figure, Figure::Box | Figure::Plan(_))
                    && self.decay.is_none()
                    && self
                        .indoors
                        .as_ref()
                        .is_none_or(|indoors| indoors.carver.is_idle())
                    && self.figures.plan(frame).polygon.is_convex();
            }
            Step::Band(_) if self.is_flat(first) => draw_flat_band(frame, first, &mut surface),
            Step::Band(omit) => draw_band(
                frame,
                self.figures.face(frame.figure),
                &self.masses,
                first,
                omit,
                &mut surface,
            ),
            Step::Rim(omit) => {
                let face = self.figures.face_in_frame(frame);
                let rim = RimDesign {
                    width_m: first,
                    out_m: second,
                    is_open_below: omit.contains(Side::Bottom),
                    is_flat: self.is_flat(second),
                };
                draw_rim(
                    &face.plane,
                    &face.outline_or_rectangle(),
                    &rim,
                    &mut surface,
                );
            }
            Step::Loft => {
                loft::draw_loft(&self.figures.plan(frame), frame, call.list, &mut surface)
            }
            _ => {
                if let Some(wall) = self.figures.face(frame.figure) {
                    draw_face(wall, &self.masses, self.occlusion(), &mut surface);
                }
            }
        }

        self.triangles += surface.mesh.triangle_count();
        self.steps += self.masses.len();
        if !surface.mesh.indices.is_empty() {
            let primitive = PlacedPrimitive {
                shape: Shape::whole(Form::Surface),
                frame,
                numbers: [f32::from(is_convex_solid), 0.0],
                lists: [&[]; 2],
                scope: call.scope,
                ground: None,
                wear: None,
                surface: Some(&surface.mesh),
            };
            self.hand_over(&primitive, sink);
        }
        self.surface = surface;
    }

    fn fill(&mut self, frame: &LocalFrame, filter: FaceFilter, surface: &mut Surface) {
        // A single face is a pane or a panel, which the masses around it have shaded already.
        let occlusion = if self.figures.face(frame.figure).is_some() {
            0.0
        } else {
            self.occlusion()
        };
        let listed = self.list_faces(frame, filter);
        if listed.is_empty() {
            return;
        }
        let decay = self.decay();
        for mut face in self.figures.take_faces(listed) {
            if let Some(decay) = decay {
                decay.damage(&mut face);
            }
            draw_face(&face, &self.masses, occlusion, surface);
        }
    }
}

/// Returns a primitive that has other triangles, and is no longer a solid.
fn as_surface<'a>(primitive: &PlacedPrimitive<'a>, mesh: &'a Mesh) -> PlacedPrimitive<'a> {
    PlacedPrimitive {
        shape: Shape::whole(Form::Surface),
        numbers: [0.0; 2],
        lists: [&[]; 2],
        surface: Some(mesh),
        ..*primitive
    }
}

fn is_in_range(lengths: Vec3A) -> bool {
    lengths.abs().element_sum() < MAX_LENGTH_M
}
