//! Edits to lines: the polylines that the designer draws for streets, roads, walls, fences and
//! hedges. A line is identified by its id.

use super::context::{Action, Context, Created};
use super::generators::GeneratorIndex;
use super::{checks, fields, lookup};
use crate::project::{Line, Project};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::error::{Error, Result};

/// The fewest points that enclose an area.
const MIN_CORNERS: usize = 3;

/// Adds a line. A line with only one point builds nothing.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddLine {
    /// The mesh generator that builds the line, such as `Street`.
    pub generator: String,
    /// For a street or a road, one of the catalogue's roads, which gives its width.
    pub class: Option<String>,
    pub points: Vec<Vec2>,
    /// Whether to close the line into a loop.
    #[serde(default)]
    pub close: bool,
}

/// Adds a point to a line.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddLinePoint {
    pub line: u32,
    pub at: Vec2,
    /// The index that the new point gets. `None` adds it at the end.
    pub index: Option<usize>,
}

/// Moves a point of a line. The two ends of a closed line move together.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveLinePoint {
    pub line: u32,
    pub index: usize,
    pub at: Vec2,
}

/// Removes a point of a line. Removing the only point removes the line.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveLinePoint {
    pub line: u32,
    pub index: usize,
}

/// Ends the drawing of a line, and removes the line if it has only one point.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FinishLine {
    pub line: u32,
    /// Whether to close the line into a loop, which needs at least three points.
    #[serde(default)]
    pub close: bool,
}

/// Changes what a line is, such as from a fence to a hedge, or from a track to a highway.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeLine {
    pub line: u32,
    pub generator: Option<String>,
    /// `Some(None)` gives it the usual width again.
    #[serde(
        default,
        deserialize_with = "fields::clearable",
        skip_serializing_if = "Option::is_none"
    )]
    pub class: Option<Option<String>>,
}

/// Removes a line.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveLine {
    pub line: u32,
}

fn find_line(project: &mut Project, id: u32) -> Result<&mut Line> {
    project
        .line_mut(id)
        .ok_or_else(|| Error::invalid("line", format!("there is no line with the id {id}")))
}

pub(super) fn unused_line_id(project: &Project) -> Result<u32> {
    let highest_id = project.lines.iter().map(|line| line.id).max().unwrap_or(0);
    let next_id = highest_id.checked_add(1);
    next_id.ok_or_else(|| Error::invalid("lines", "every line id has been used"))
}

pub(super) fn line_generator(project: &Project, wanted: &str) -> Result<String> {
    checks::one_of(
        "generator of lines",
        wanted,
        &GeneratorIndex::of(project).drawable(),
    )
}

pub(super) fn road_class(project: &Project, wanted: Option<&str>) -> Result<Option<String>> {
    wanted
        .map(|name| lookup::row(project, Table::Roads, name))
        .transpose()
}

/// Returns whether a line is a loop. A loop repeats its first point at the end.
fn is_closed(points: &[Vec2]) -> bool {
    points.len() > MIN_CORNERS && points.first() == points.last()
}

/// Closes a line into a loop, or warns if it has too few points.
fn close_line(context: &mut Context<'_>, id: u32) -> Result<()> {
    let points = &mut find_line(&mut context.project, id)?.points;
    if points.len() < MIN_CORNERS {
        context.note("a line of fewer than three points stays open");
    } else if !is_closed(points) {
        points.push(points[0]);
    }
    Ok(())
}

impl Action for AddLine {
    fn undo_name(&self) -> String {
        let name = if self.points.len() == 1 {
            "start line"
        } else {
            "add line"
        };
        name.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        if self.points.is_empty() {
            return Err(Error::invalid("points", "a line needs at least one point"));
        }
        let id = unused_line_id(project)?;

        let places = self
            .points
            .iter()
            .map(|&at_m| checks::normalised_position("points", at_m, project));
        let line = Line {
            id,
            name: None,
            generator: line_generator(project, &self.generator)?,
            class: road_class(project, self.class.as_deref())?,
            points: places.collect::<Result<_>>()?,
        };
        project.lines.push(line);
        if self.close {
            close_line(context, id)?;
        }
        context.report_created(Created::Line(id));
        Ok(())
    }
}

impl Action for AddLinePoint {
    fn undo_name(&self) -> String {
        // The editor inserts a point at the start of a drag. Using `MoveLinePoint`'s name merges
        // the insertion and the drag into one undo step.
        let name = if self.index.is_some() {
            "move point"
        } else {
            "add point"
        };
        name.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let place = checks::normalised_position("at", self.at, &context.project)?;
        let points = &mut find_line(&mut context.project, self.line)?.points;
        let index = self.index.unwrap_or(points.len());
        points.insert(checks::index("index", index, points.len() + 1)?, place);
        Ok(())
    }
}

impl Action for MoveLinePoint {
    fn undo_name(&self) -> String {
        "move point".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let place = checks::normalised_position("at", self.at, &context.project)?;
        let points = &mut find_line(&mut context.project, self.line)?.points;
        let index = checks::index("index", self.index, points.len())?;

        let last = points.len() - 1;
        if is_closed(points) && (index == 0 || index == last) {
            points[0] = place;
            points[last] = place;
        } else {
            points[index] = place;
        }
        Ok(())
    }
}

impl Action for RemoveLinePoint {
    fn undo_name(&self) -> String {
        "remove point".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let points = &mut find_line(&mut context.project, self.line)?.points;
        points.remove(checks::index("index", self.index, points.len())?);
        if points.is_empty() {
            context.project.lines.retain(|line| line.id != self.line);
        }
        Ok(())
    }
}

impl Action for FinishLine {
    fn undo_name(&self) -> String {
        "finish line".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        if find_line(&mut context.project, self.line)?.points.len() < 2 {
            context.project.lines.retain(|line| line.id != self.line);
        } else if self.close {
            close_line(context, self.line)?;
        }
        Ok(())
    }
}

impl Action for ChangeLine {
    fn undo_name(&self) -> String {
        "change line".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        let mut line = find_line(project, self.line)?.clone();
        if let Some(wanted) = &self.generator {
            line.generator = line_generator(project, wanted)?;
        }
        if let Some(wanted) = &self.class {
            line.class = road_class(project, wanted.as_deref())?;
        }
        *find_line(project, self.line)? = line;
        Ok(())
    }
}

impl Action for RemoveLine {
    fn undo_name(&self) -> String {
        "remove line".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        find_line(&mut context.project, self.line)?;
        context.project.lines.retain(|line| line.id != self.line);
        Ok(())
    }
}
