//! The edit to the height bands that colour the ground.

use super::context::{Action, Context};
use super::{checks, fields};
use serde::{Deserialize, Serialize};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::world::Colouring;

/// Moves or recolours one height band.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeBand {
    /// One of [`Colouring::BAND_NAMES`], in any case.
    pub band: String,
    /// The band's lower bound, from 0 at the lowest land to 1 at the highest. It must stay between
    /// the bounds of the neighbouring bands.
    pub from: Option<f32>,
    #[serde(default, with = "fields::optional_word")]
    pub colour: Option<Colour>,
}

impl Action for ChangeBand {
    fn undo_name(&self) -> String {
        "change height band".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let names = Colouring::BAND_NAMES;
        let found = names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(&self.band));
        let index = found.ok_or_else(|| checks::unknown("band", &self.band, names))?;

        let bands = &mut context.project.colouring.bands;
        if let Some(from) = self.from {
            let min = if index == 0 {
                0.0
            } else {
                bands[index - 1].from
            };
            let max = bands.get(index + 1).map_or(1.0, |above| above.from);
            bands[index].from = checks::in_range("from", from, &(min..=max), "")?;
        }
        if let Some(colour) = self.colour {
            bands[index].colour = colour;
        }
        Ok(())
    }
}
