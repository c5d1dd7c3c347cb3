use std::ops::RangeInclusive;
use worldloom_runtime::error::{Result, suggest};
use worldloom_runtime::geometry::Key;
use worldloom_runtime::xml::Element;

/// A number of `T`, declared once for the file format, the checks and the editor's slider.
pub struct Parameter<T> {
    pub key: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
    pub help: &'static str,
    pub default: f32,
    pub range: RangeInclusive<f32>,
    /// 0 for whole numbers.
    pub decimals: usize,
    pub field: fn(&mut T) -> &mut f32,
}

impl<T: Clone> Parameter<T> {
    pub fn get(&self, owner: &T) -> f32 {
        *(self.field)(&mut owner.clone())
    }

    /// Keeps the value in range, so that whatever is set can be saved and opened again.
    pub fn set(&self, owner: &mut T, value: f32) {
        let value = if value.is_nan() {
            self.default
        } else {
            value.clamp(*self.range.start(), *self.range.end())
        };
        *(self.field)(owner) = if self.decimals == 0 {
            value.round()
        } else {
            value
        };
    }

    pub(super) fn hash(&self, owner: &T, key: Key) -> Key {
        let value = self.get(owner);
        if value == self.default {
            key
        } else {
            key.label(self.key).with(value.to_bits().into())
        }
    }

    pub(super) fn elements(table: &[Self], owner: &T) -> Vec<Element> {
        table
            .iter()
            .map(|this| {
                Element::new("Setting")
                    .with("name", this.key)
                    .with("value", this.get(owner))
            })
            .collect()
    }

    /// What the file leaves out keeps its default.
    pub(super) fn read_all(table: &[Self], owner: &mut T, parent: &Element) -> Result<()> {
        table.iter().for_each(|this| this.set(owner, this.default));
        let mut seen = Vec::new();
        for setting in parent.named("Setting") {
            setting.allow(&["name", "value"], &[])?;
            let (key, known) = (setting.text("name")?, table.iter().map(|this| this.key));
            let unknown = || {
                setting.error(format!(
                    "there is no setting `{key}`{}",
                    suggest(key, known)
                ))
            };
            let this = table
                .iter()
                .find(|this| this.key == key)
                .ok_or_else(unknown)?;
            if seen.contains(&key) {
                return Err(setting.error(format!("`{key}` is set twice")));
            }
            seen.push(key);
            let value = setting
                .number_in("value", this.range.clone())
                .map_err(|error| error.during(key))?;
            if this.decimals == 0 && value.fract() != 0.0 {
                return Err(setting
                    .wrong_value("value", "must be a whole number")
                    .during(key));
            }
            this.set(owner, value);
        }
        Ok(())
    }
}
