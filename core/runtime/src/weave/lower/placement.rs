//! Lowers (compiles to a statement tree) the attributes that most statements of a mesh
//! generator share: the condition `when`, and those that move, resize or rotate the frame (the box
//! that the statement draws in).

use super::expression::lower_optional_expression;
use super::{Environment, Lowering};
use crate::error::Result;
use crate::weave::language::{Expression, Type};
use crate::weave::library::{SourceStatement, read_flag};
use crate::weave::program::{FrameChange, Statement};
use crate::weave::shapes::{Axis, BOTTOM_CENTRE, FrameChangeKind, Side};

/// The attributes that rotate the frame, each with the axis that it turns about.
const ROTATIONS: [(&str, Axis); 3] = [("turn", Axis::Y), ("pitch", Axis::X), ("roll", Axis::Z)];

/// The values of `ground`.
const GROUND_MODES: [(&str, FrameChangeKind); 2] = [
    ("stand", FrameChangeKind::Stand),
    ("follow", FrameChangeKind::Follow),
];

/// Whether a statement runs, and in which frame.
pub struct StatementPlacement {
    /// The `when` attribute, which is evaluated before the frame changes.
    pub condition: Option<Expression>,
    pub changes: Vec<FrameChange>,
}

impl StatementPlacement {
    /// Wraps `statement` in the frame changes, and then in the condition.
    pub fn apply_to(self, statement: Statement) -> Statement {
        let in_frame = match statement {
            statement if self.changes.is_empty() => statement,
            // A plain block takes the changes itself, which saves a level of the tree.
            Statement::Frame { changes, body } if changes.is_empty() => Statement::Frame {
                changes: self.changes,
                body,
            },
            statement => Statement::Frame {
                changes: self.changes,
                body: vec![statement],
            },
        };

        match self.condition {
            Some(condition) => Statement::If {
                condition,
                then: vec![in_frame],
                otherwise: Vec::new(),
            },
            None => in_frame,
        }
    }
}

pub fn lower_placement<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    env: &Environment<'a>,
) -> Result<StatementPlacement> {
    let condition = lower_optional_expression(lowering, source, "when", Type::Boolean, env)?;
    let changes = lower_frame_changes(lowering, source, env)?;
    Ok(StatementPlacement { condition, changes })
}

fn lower_frame_changes<'a>(
    lowering: &mut Lowering<'a>,
    source: &SourceStatement,
    env: &Environment<'a>,
) -> Result<Vec<FrameChange>> {
    let element = &source.site;
    let mut read =
        |attribute, wanted| lower_optional_expression(lowering, source, attribute, wanted, env);
    let mut changes = Vec::new();

    if element.get("side").is_some() {
        let side = element.choice("side", Side::NAMES)?;
        changes.push(FrameChange::new(FrameChangeKind::Side(side), []));
    }
    if read_flag(element, "upright")? == Some(true) {
        changes.push(FrameChange::new(FrameChangeKind::Upright, []));
    }
    match (read("from", Type::Vector)?, read("to", Type::Vector)?) {
        (Some(from), Some(to)) => changes.push(FrameChange::new(FrameChangeKind::Span, [from, to])),
        (None, None) => {}
        _ => return Err(element.error("`from` and `to` must be given together")),
    }
    if let Some(margin) = read("inset", Type::Vector)? {
        changes.push(FrameChange::new(FrameChangeKind::Inset, [margin]));
    }
    if let Some(offset) = read("move", Type::Vector)? {
        changes.push(FrameChange::new(FrameChangeKind::Move, [offset]));
    }

    let size = read("size", Type::Vector)?;
    let at = read("at", Type::Vector)?;
    let anchor =
        read("anchor", Type::Vector)?.unwrap_or(Expression::Constant(BOTTOM_CENTRE.into()));
    if size.is_some() || at.is_some() {
        let size = size.unwrap_or(Expression::FrameSize);
        let at = at.unwrap_or_else(|| anchor.clone());
        changes.push(FrameChange::new(
            FrameChangeKind::Size,
            [size, at, anchor.clone()],
        ));
    }
    for (attribute, axis) in ROTATIONS {
        if let Some(degrees) = read(attribute, Type::Number)? {
            changes.push(FrameChange::new(
                FrameChangeKind::Turn(axis),
                [degrees, anchor.clone()],
            ));
        }
    }

    if element.get("ground").is_some() {
        changes.push(FrameChange::new(
            element.choice("ground", &GROUND_MODES)?,
            [],
        ));
    }
    if let Some(depth) = read("footing", Type::Number)? {
        changes.push(FrameChange::new(FrameChangeKind::Footing, [depth]));
    }
    if let Some(material) = read("material", Type::Material)? {
        changes.push(FrameChange::new(FrameChangeKind::Material, [material]));
    }
    if let Some(tint) = read("tint", Type::Vector)? {
        changes.push(FrameChange::new(FrameChangeKind::Tint, [tint]));
    }
    Ok(changes)
}
