//! The edits that draw, change and remove rivers, lakes, ridges, mesas, craters, islands and
//! stamps.

use super::context::{Action, Context, Created};
use super::{checks, fields, lookup};
use crate::import::ReadOptions;
use crate::project::{HeightSource, Landform, LandformKind, Project};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Grid, HeightField, polyline};

const DEFAULT_RIVER_WIDTH_M: f32 = 14.0;
/// A ridge with no width of its own is this many times as wide as it is high, or else this fraction
/// of its length.
const RIDGE_WIDTH_HEIGHTS: f32 = 4.0;
const RIDGE_WIDTH_LENGTHS: f32 = 0.4;
/// A stamp is stored with at most this many samples along its longer side.
const MAX_STAMP_SIDE: usize = 1025;
/// A stamp with no width of its own covers this fraction of the world's shorter side.
const STAMP_WORLD_FRACTION: f32 = 0.3;

/// One width for all the points of a line, or one for each.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a number, or a list with a number for each point"
)]
pub enum Widths {
    All(f32),
    Each(Vec<f32>),
}

/// Draws a river.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddRiver {
    pub name: Option<String>,
    /// From upstream down.
    pub points: Vec<Vec2>,
    pub width_m: Option<Widths>,
    pub mouths: Option<u8>,
}

/// Draws a lake.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddLake {
    pub name: Option<String>,
    pub outline: Vec<Vec2>,
    pub level_m: Option<f32>,
}

/// Draws a ridge along a line, or a mesa, a crater or an island from an outline.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddLandform {
    pub kind: LandformKind,
    pub name: Option<String>,
    pub points: Vec<Vec2>,
    pub height_m: Option<f32>,
    pub width_m: Option<Widths>,
}

/// Adds a height map to the land.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddStamp {
    pub file: PathBuf,
    pub name: Option<String>,
    /// Its middle. `None` is the middle of the world.
    pub at: Option<Vec2>,
    pub width_m: Option<f32>,
    pub height_m: Option<f32>,
    /// In degrees, anticlockwise.
    pub turn: Option<f32>,
}

/// Changes the given fields of any landform.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeLandform {
    /// Its name, or its id.
    pub landform: String,
    pub name: Option<String>,
    pub points: Option<Vec<Vec2>>,
    pub width_m: Option<Widths>,
    /// A lake's level, or the height of land. `Some(None)` fits it to the land again.
    #[serde(
        default,
        deserialize_with = "fields::clearable",
        skip_serializing_if = "Option::is_none"
    )]
    pub height_m: Option<Option<f32>>,
    pub mouths: Option<u8>,
}

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveLandform {
    pub landform: String,
}

impl Action for AddRiver {
    fn undo_name(&self) -> String {
        "draw river".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let fields = ChangeLandform {
            name: self.name.clone(),
            points: Some(self.points.clone()),
            width_m: Some(
                self.width_m
                    .clone()
                    .unwrap_or(Widths::All(DEFAULT_RIVER_WIDTH_M)),
            ),
            mouths: self.mouths,
            ..ChangeLandform::default()
        };
        add(context, LandformKind::River, &fields)
    }
}

impl Action for AddLake {
    fn undo_name(&self) -> String {
        "draw lake".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let fields = ChangeLandform {
            name: self.name.clone(),
            points: Some(self.outline.clone()),
            height_m: Some(self.level_m),
            ..ChangeLandform::default()
        };
        add(context, LandformKind::Lake, &fields)
    }
}

impl Action for AddLandform {
    fn undo_name(&self) -> String {
        format!("draw {}", self.kind.name())
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        if self.kind.is_water() || self.kind == LandformKind::Stamp {
            let kind = self.kind.name();
            return Err(Error::invalid(
                "kind",
                format!("a {kind} is added by `add-{kind}`"),
            ));
        }
        let fitting_width_m = self.kind.width_range_m().map(|range_m| {
            let width_m = match self.height_m {
                Some(height_m) => RIDGE_WIDTH_HEIGHTS * height_m,
                None => RIDGE_WIDTH_LENGTHS * polyline::length(&self.points),
            };
            Widths::All(width_m.round().max(*range_m.start()).min(*range_m.end()))
        });
        let fields = ChangeLandform {
            name: self.name.clone(),
            points: Some(self.points.clone()),
            width_m: self.width_m.clone().or(fitting_width_m),
            height_m: Some(self.height_m),
            ..ChangeLandform::default()
        };
        add(context, self.kind, &fields)
    }
}

impl Action for AddStamp {
    fn undo_name(&self) -> String {
        "add stamp".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let source = HeightSource::import(&self.file)?;
        let heights = source.read(&self.file.display().to_string(), ReadOptions::default())?;
        context.applied.notes.extend(heights.notes);
        let relief = stored_relief(&heights.samples, heights.cell_m, context);

        let size_m = context.project.size_m();
        let centre_m = self.at.unwrap_or(size_m / 2.0);
        checks::normalised_position("at", centre_m, &context.project)?;
        let width_m = self
            .width_m
            .unwrap_or(STAMP_WORLD_FRACTION * size_m.min_element());
        checks::in_range("width_m", width_m, &(1.0..=size_m.length()), "m")?;
        let turn = checks::in_range("turn", self.turn.unwrap_or(0.0), &(-360.0..=360.0), "°")?;
        let half_m = Vec2::from_angle(-turn.to_radians()) * width_m / 2.0;

        let fields = ChangeLandform {
            name: Some(self.name.clone().unwrap_or(source.name().into())),
            points: Some(vec![centre_m - half_m, centre_m + half_m]),
            height_m: Some(self.height_m),
            ..ChangeLandform::default()
        };
        add(context, LandformKind::Stamp, &fields)?;
        if let Some(stamp) = context.project.landforms.last_mut() {
            stamp.relief = Some(relief.into());
        }
        Ok(())
    }
}

/// Scales a height map's samples to 16 bits, on square cells.
fn stored_relief(
    samples: &Grid<f32>,
    cell_m: Option<Vec2>,
    context: &mut Context<'_>,
) -> Grid<u16> {
    let side = samples.size().max_element();
    if side > MAX_STAMP_SIDE {
        context.note(format!(
            "the stamp was reduced from {side} to {MAX_STAMP_SIDE} samples a side"
        ));
    }
    let extent = samples.steps() * cell_m.unwrap_or(Vec2::ONE);
    let resampled = samples.resampled(HeightField::grid_size(extent, side.min(MAX_STAMP_SIDE)));
    let range = resampled.range();
    let span = (range.high - range.low).max(f32::MIN_POSITIVE);
    resampled.map(|height| ((height - range.low) / span * f32::from(u16::MAX)).round() as u16)
}

/// Adds a landform with the given fields.
fn add(context: &mut Context<'_>, kind: LandformKind, fields: &ChangeLandform) -> Result<()> {
    let landforms = &context.project.landforms;
    let highest_id = landforms
        .iter()
        .map(|landform| landform.id)
        .max()
        .unwrap_or(0);
    let Some(id) = highest_id.checked_add(1) else {
        return Err(Error::invalid("landforms", "every id has been used"));
    };

    let mut landform = Landform::new(id, kind, unused_name(&context.project, kind));
    fields.apply_to(&mut landform, context)?;
    context.project.landforms.push(landform);
    context.report_created(Created::Landform(id));
    Ok(())
}

/// Returns a name such as "River 2".
fn unused_name(project: &Project, kind: LandformKind) -> String {
    let (initial, rest) = kind.name().split_at(1);
    let mut names = (1..).map(|number| format!("{}{rest} {number}", initial.to_uppercase()));
    let is_free = |name: &String| project.landforms.iter().all(|other| other.name != *name);
    names.find(is_free).unwrap_or_default()
}

impl ChangeLandform {
    /// Returns an edit that changes nothing of the landform with this id.
    pub fn of(id: u32) -> Self {
        Self {
            landform: id.to_string(),
            ..Self::default()
        }
    }

    fn apply_to(&self, landform: &mut Landform, context: &mut Context<'_>) -> Result<()> {
        let kind = landform.kind;
        let lacks = |field: &str| Error::invalid(field, format!("a {} has none", kind.name()));

        if let Some(name) = &self.name {
            landform.name = context.saveable_name(name);
        }
        if let Some(height_m) = self.height_m {
            let range_m = kind.height_range_m().ok_or_else(|| lacks("height_m"))?;
            let checked = |height_m| checks::in_range("height_m", height_m, &range_m, "m");
            landform.height_m = height_m.map(checked).transpose()?;
        }
        if let Some(mouths) = self.mouths {
            if kind != LandformKind::River {
                return Err(lacks("mouths"));
            }
            let range = f32::from(*Landform::MOUTHS.start())..=f32::from(*Landform::MOUTHS.end());
            checks::in_range("mouths", mouths.into(), &range, "")?;
            landform.mouths = mouths;
        }
        if let Some(points_m) = &self.points {
            set_points(landform, points_m, context)?;
        }
        if let Some(widths) = &self.width_m {
            let range_m = kind.width_range_m().ok_or_else(|| lacks("width_m"))?;
            landform.widths_m = match widths {
                Widths::All(width_m) => vec![*width_m; landform.points.len()],
                Widths::Each(widths_m) => widths_m.clone(),
            };
            for &width_m in &landform.widths_m {
                checks::in_range("width_m", width_m, &range_m, "m")?;
            }
        }

        let (widths, points) = (landform.widths_m.len(), landform.points.len());
        if kind.width_range_m().is_some() && widths != points {
            let message = format!(
                "there are {widths} widths for {points} points; give one number, or one for each"
            );
            return Err(Error::invalid("width_m", message));
        }
        Ok(())
    }
}

/// Gives a landform new points, unless they make a shape that cannot be built.
fn set_points(landform: &mut Landform, points_m: &[Vec2], context: &mut Context<'_>) -> Result<()> {
    let field = if landform.kind == LandformKind::Lake {
        "outline"
    } else {
        "points"
    };
    if points_m.len() > Landform::MAX_POINTS {
        return Err(Error::invalid(
            field,
            format!("may be at most {}", Landform::MAX_POINTS),
        ));
    }
    let old_head = landform.points.first().copied();
    let places = points_m
        .iter()
        .map(|&at_m| checks::normalised_position(field, at_m, &context.project));
    landform.points = places.collect::<Result<_>>()?;
    if landform.kind.is_outline() && points_m.len() > 1 && points_m.first() == points_m.last() {
        landform.points.pop();
    }
    // A line of one width keeps it, however many points it now has.
    if let Some(&width_m) = landform.widths_m.first()
        && landform.widths_m.iter().all(|&other_m| other_m == width_m)
    {
        landform.widths_m = vec![width_m; points_m.len()];
    }

    if let Some(fault) = landform.fault(context.project.size_m()) {
        return Err(Error::invalid(landform.title(), fault));
    }
    let head = landform.points[0];
    if landform.kind == LandformKind::River && old_head != Some(head) && context.is_sea(head)? {
        let message = format!(
            "starts in the sea, at [{:.0}, {:.0}]; draw it from its source down to its mouth",
            points_m[0].x, points_m[0].y
        );
        return Err(Error::invalid(landform.title(), message));
    }
    Ok(())
}

impl Action for ChangeLandform {
    fn undo_name(&self) -> String {
        let name = if self.points.is_some() {
            "reshape landform"
        } else {
            "change landform"
        };
        name.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let index = lookup::landform(&context.project, &self.landform)?;
        let mut landform = context.project.landforms[index].clone();
        self.apply_to(&mut landform, context)?;
        context.project.landforms[index] = landform;
        Ok(())
    }
}

impl Action for RemoveLandform {
    fn undo_name(&self) -> String {
        "remove landform".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let index = lookup::landform(&context.project, &self.landform)?;
        context.project.landforms.remove(index);
        Ok(())
    }
}
