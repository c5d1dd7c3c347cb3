//! Reads and writes `<Setting name="…" value="…"/>` elements. Each stores one numeric setting,
//! which a [`Parameter`] describes.

use crate::project::Parameter;
use worldloom_runtime::error::{Result, suggest};
use worldloom_runtime::xml::Element;

/// Sets every parameter of `owner` from the settings in `parent`, or else to its default.
pub(super) fn read<T: Clone>(
    parent: &Element,
    parameters: &[Parameter<T>],
    owner: &mut T,
) -> Result<()> {
    for parameter in parameters {
        parameter.set(owner, parameter.default);
    }

    let mut seen_keys = Vec::new();
    for setting in parent.named("Setting") {
        setting.reject_unknown(&["name", "value"], &[])?;
        let key = setting.text("name")?;
        let Some(parameter) = parameters.iter().find(|parameter| parameter.key == key) else {
            let suggestion = suggest(key, parameters.iter().map(|parameter| parameter.key));
            return Err(setting.error(format!("there is no setting `{key}`{suggestion}")));
        };
        if seen_keys.contains(&key) {
            return Err(setting.error(format!("`{key}` is set twice")));
        }
        seen_keys.push(key);

        let value = read_value(setting, parameter).map_err(|error| error.during(key))?;
        parameter.set(owner, value);
    }
    Ok(())
}

fn read_value<T>(setting: &Element, parameter: &Parameter<T>) -> Result<f32> {
    let value = setting.number_in("value", parameter.range.clone())?;
    if parameter.decimals == 0 && value.fract() != 0.0 {
        return Err(setting.wrong_value("value", "must be a whole number"));
    }
    Ok(value)
}

/// Builds a `<Setting>` for every parameter of `owner`.
pub(super) fn write<T: Clone>(parameters: &[Parameter<T>], owner: &T) -> Vec<Element> {
    parameters
        .iter()
        .map(|parameter| {
            Element::new("Setting")
                .with("name", parameter.key)
                .with("value", parameter.get(owner))
        })
        .collect()
}
