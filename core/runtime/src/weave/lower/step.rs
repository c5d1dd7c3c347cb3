//! Lowers the statements that the modeller carries out: polygons, roofs, walls and the like.

use super::expression::lower_arguments;
use super::shape::read_sides;
use super::statement::lower_block;
use super::{Environment, Lowering};
use crate::error::Result;
use crate::weave::language::Expression;
use crate::weave::library::{Library, SourceStatement, StatementKind, read_identifier};
use crate::weave::modelling::{FaceFilter, Step};
use crate::weave::program::Statement;
use crate::xml::Element;

/// Lowers a modelling step. The caller handles its condition and its changes to the frame.
pub fn lower_step<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    env: &mut Environment<'a>,
) -> Result<Statement> {
    let step = read_step(source, lowering.library)?;
    let arguments = lower_arguments(lowering, source, env)?;
    let mut body = lower_block(lowering, &source.body, env)?;
    if step == Step::Wall {
        // A wall is drawn last, when all its openings are known.
        body.push(Statement::Model {
            step: Step::FinishWall,
            arguments: Vec::new(),
            body: Vec::new(),
        });
    }
    if step == Step::Sample {
        let colours = Expression::ConstantList(lowering.library.mean_colours());
        body.push(Statement::Model {
            step: Step::FinishSample,
            arguments: vec![colours],
            body: Vec::new(),
        });
    }
    Ok(Statement::Model {
        step,
        arguments,
        body,
    })
}

fn read_step(source: &SourceStatement, library: &Library) -> Result<Step> {
    let site = &source.site;
    Ok(match source.kind() {
        StatementKind::Polygon => Step::Polygon,
        StatementKind::Crop => Step::Crop,
        StatementKind::Offset => Step::Offset,
        StatementKind::Extrude => Step::Extrude,
        StatementKind::Roof => Step::Roof,
        StatementKind::Wall => Step::Wall,
        StatementKind::Slot => Step::Slot,
        StatementKind::Opening => Step::Opening,
        StatementKind::Fill => Step::Fill(read_filter(site)?),
        StatementKind::Band => Step::Band(read_sides(site, "omit")?),
        StatementKind::Rim => Step::Rim(read_sides(site, "omit")?),
        StatementKind::Loft => Step::Loft,
        StatementKind::Sample => Step::Sample,
        StatementKind::Flatten => Step::Flatten,
        StatementKind::Mass => Step::Mass,
        StatementKind::Wear => Step::Wear,
        StatementKind::Decay => Step::Decay,
        StatementKind::Socket => Step::Socket(read_identifier(site, "name")?.into()),
        StatementKind::Hollow => Step::Hollow,
        StatementKind::Flue => Step::Flue,
        StatementKind::Portal => Step::Portal,
        StatementKind::Interior => Step::Interior(library.require_rooms(site)?),
        StatementKind::Light => Step::Light,
        _ => return Err(site.error(format!("<{}> is not a statement here", site.name))),
    })
}

/// Reads `kind` and `facing`.
pub fn read_filter(element: &Element) -> Result<FaceFilter> {
    let kinds = element.get("kind").unwrap_or_default();
    let mut filter =
        FaceFilter::of_kinds(kinds).map_err(|cause| element.wrong_value("kind", cause))?;
    filter.facing = read_sides(element, "facing")?;
    Ok(filter)
}
