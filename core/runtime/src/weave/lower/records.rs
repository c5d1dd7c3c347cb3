//! Lowers records to lists. A record is a list with an entry for each field, and a list of records
//! is those entries in a row, so the interpreter knows nothing of them.

use super::Environment;
use super::checker::{TypeChecker, TypedExpression, typed};
use super::expression::Wanted;
use super::member::lower_default_or_zero;
use crate::error::{Result, suggest};
use crate::weave::language::{Expression, Function, RecordId, Syntax, Type};
use crate::weave::library::Record;
use std::sync::Arc;

fn definition<'a>(checker: &TypeChecker<'_, 'a>, id: RecordId) -> Result<&'a Record> {
    checker
        .lowering
        .library
        .record(id)
        .ok_or_else(|| checker.error("this record is not defined"))
}

fn position_of(checker: &TypeChecker<'_, '_>, record: &Record, name: &str) -> Result<usize> {
    record
        .fields
        .iter()
        .position(|field| field.name == name)
        .ok_or_else(|| {
            let nearest = suggest(name, record.fields.iter().map(|field| &field.name));
            checker.error(format!("{} has no field `{name}`{nearest}", record.name))
        })
}

fn item(list: &Expression, index: Expression) -> Expression {
    Expression::Item(Arc::new([list.clone(), index]))
}

/// Returns one field of a record's value.
fn entry(value: &Expression, position: usize) -> Expression {
    match value {
        Expression::List(entries) if position < entries.len() => entries[position].clone(),
        stored => item(stored, Expression::number(position as f32)),
    }
}

/// Lowers `Name(field: value, …)`. A field that is left out takes its default.
pub fn construct(
    checker: &mut TypeChecker<'_, '_>,
    name: &str,
    given: &[(String, Syntax)],
) -> Result<TypedExpression> {
    let library = checker.lowering.library;
    let Some(record) = library.record(RecordId::of(name)) else {
        let nearest = suggest(name, library.records.iter().map(|record| &record.name));
        return Err(checker.error(format!("there is no record `{name}`{nearest}")));
    };

    let mut values = vec![None; record.fields.len()];
    for (field, syntax) in given {
        let position = position_of(checker, record, field)?;
        let wanted = Wanted::of_declaration(checker.lowering, &record.fields[position])?;
        let value = checker.check_option_or_value(syntax, wanted.choice.as_ref())?;
        if value.of_type != wanted.of_type {
            return Err(checker.error(format!(
                "`{field}` must be {}, but is {}",
                wanted.of_type, value.of_type
            )));
        }
        if values[position].replace(value.expression).is_some() {
            return Err(checker.error(format!("`{field}` is given twice")));
        }
    }

    let mut entries = Vec::new();
    for (value, field) in values.into_iter().zip(&record.fields) {
        entries.push(match value {
            Some(value) => value,
            None => checker.lowering.without_cycle(
                format!("{name}.{}", field.name),
                &field.element,
                |lowering| {
                    lowering.count_statements(1, &field.element)?;
                    lower_default_or_zero(lowering, field, &Environment::default())
                },
            )?,
        });
    }
    Ok(typed(
        Expression::List(entries.into()),
        Type::Record(record.id),
    ))
}

/// Lowers `record.name`.
pub fn field(
    checker: &TypeChecker<'_, '_>,
    id: RecordId,
    value: Expression,
    name: &str,
) -> Result<TypedExpression> {
    let record = definition(checker, id)?;
    let position = position_of(checker, record, name)?;
    let Wanted { of_type, choice } =
        Wanted::of_declaration(checker.lowering, &record.fields[position])?;
    Ok(TypedExpression {
        expression: entry(&value, position),
        of_type,
        choice,
    })
}

/// Lowers `[record, record, …]`.
pub fn table(
    checker: &mut TypeChecker<'_, '_>,
    id: RecordId,
    rows: Vec<TypedExpression>,
) -> Result<TypedExpression> {
    let record = definition(checker, id)?;
    let mut entries = Vec::new();
    for row in rows {
        if row.of_type != Type::Record(id) {
            return Err(checker.error(format!(
                "a list that begins with a {0} can hold only {0}s",
                record.name
            )));
        }
        checker.count_copies(&Expression::FrameSize, record.fields.len())?;
        entries.extend((0..record.fields.len()).map(|position| entry(&row.expression, position)));
    }
    Ok(typed(Expression::List(entries.into()), Type::Records(id)))
}

/// Lowers `count(records)`.
pub fn count(
    checker: &TypeChecker<'_, '_>,
    id: RecordId,
    table: &Expression,
) -> Result<Expression> {
    let stride = Expression::number(definition(checker, id)?.fields.len() as f32);
    Ok(Expression::apply(
        Function::Divide,
        [Expression::Count(Arc::new(table.clone())), stride],
    ))
}

/// Lowers `records[index]`. An index out of range is clamped.
pub fn row(
    checker: &mut TypeChecker<'_, '_>,
    id: RecordId,
    table: &Expression,
    index: Expression,
) -> Result<TypedExpression> {
    let stride = definition(checker, id)?.fields.len();
    let last = Expression::apply(
        Function::Subtract,
        [count(checker, id, table)?, Expression::number(1.0)],
    );
    let index = Expression::apply(
        Function::Clamp,
        [
            Expression::apply(Function::Floor, [index]),
            Expression::number(0.0),
            last,
        ],
    );
    let first = Expression::apply(
        Function::Multiply,
        [index, Expression::number(stride as f32)],
    );
    checker.count_copies(&item(table, first.clone()), stride)?;

    let entry_at = |position: usize| {
        item(
            table,
            Expression::apply(
                Function::Add,
                [first.clone(), Expression::number(position as f32)],
            ),
        )
    };
    Ok(typed(
        Expression::List((0..stride).map(entry_at).collect()),
        Type::Record(id),
    ))
}
