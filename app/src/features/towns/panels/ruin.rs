//! The slider that ruins a town or a building.

use crate::ui::{NumberChange, NumberField};
use egui::Ui;
use worldloom_authoring::project::Growth;

/// Shows the slider at `own`, or else at what is `inherited`. Returns a new value, which is `None`
/// if the designer reset it.
pub fn show(ui: &mut Ui, own: Option<f32>, inherited: f32) -> Option<Option<f32>> {
    let parameter = Growth::RUIN;
    let field = NumberField {
        label: parameter.label,
        unit: parameter.unit,
        help: parameter.help,
        default: inherited,
        slider_range: parameter.range.clone(),
        decimals: parameter.decimals,
    };
    Some(
        match field.show_override_row(ui, own.unwrap_or(inherited))? {
            NumberChange::Set(percent) => Some(
                percent
                    .clamp(*parameter.range.start(), *parameter.range.end())
                    .round(),
            ),
            NumberChange::Reset => None,
        },
    )
}
