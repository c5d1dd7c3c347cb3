//! Checks and sets what only a prop has: its scale, and its values for its generator's properties.

use super::checks;
use super::context::{Context, world_not_ready};
use crate::project::{Piece, PieceKind};
use std::collections::BTreeMap;
use worldloom_runtime::weave::{Level, Library, Type};
use worldloom_runtime::{Error, Result};

/// Sets whichever of the two are given. A value of `None` restores the generator's default.
pub fn adjust(
    prop: &mut Piece,
    scale: Option<f32>,
    values: Option<&BTreeMap<String, Option<f32>>>,
    context: &mut Context<'_>,
) -> Result<()> {
    if (scale.is_some() || values.is_some()) && prop.kind != PieceKind::Prop {
        return Err(Error::invalid(
            prop.title(),
            "only a prop has a scale and values",
        ));
    }
    if let Some(scale) = scale {
        checks::set("scale", scale, &Piece::SCALE, prop)?;
    }
    match values {
        Some(values) => {
            let world = context.world()?.ok_or_else(world_not_ready)?;
            set_values(prop, values, world.library())
        }
        None => Ok(()),
    }
}

fn set_values(
    prop: &mut Piece,
    values: &BTreeMap<String, Option<f32>>,
    library: &Library,
) -> Result<()> {
    let woven = library.weave(&library.generator(&prop.generator)?, &[], Level::Detail(0))?;
    let members = woven.members().iter();
    let settable = Vec::from_iter(
        members.filter(|member| matches!(member.of_type, Type::Number | Type::Boolean)),
    );

    for (name, value) in values {
        if value.is_none() && prop.values.remove(name).is_some() {
            continue;
        }
        let Some(property) = settable.iter().find(|property| property.name == *name) else {
            let kind = format!("number property of {}", prop.generator);
            return Err(checks::unknown(
                &kind,
                name,
                settable.iter().map(|property| &property.name),
            ));
        };
        if let Some(value) = *value {
            checks::in_range(name, value, &Piece::VALUE_RANGE, "")?;
            if let Some(range) = property.range {
                checks::in_range(name, value, &(range.low..=range.high), &property.unit)?;
            }
            prop.values.insert(name.clone(), value);
        }
    }
    if prop.values.len() > Piece::MAX_VALUES {
        return Err(Error::invalid(
            "values",
            format!("a prop has at most {}", Piece::MAX_VALUES),
        ));
    }
    Ok(())
}
