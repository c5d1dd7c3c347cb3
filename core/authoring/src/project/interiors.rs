//! Which buildings the designer has made enterable, or closed, and whose rooms were rerolled.

use std::collections::BTreeMap;

/// It is kept apart from the pieces, so that a generated building can be changed and stay generated.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Interiors {
    /// By a building's id. No entry is the default.
    pub buildings: BTreeMap<String, InteriorChoice>,
    /// Whether the buildings in some part of the world are enterable.
    pub switches: BTreeMap<Extent, bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct InteriorChoice {
    /// With `None`, its surroundings or its style decide.
    pub is_enterable: Option<bool>,
    /// Seeds its rooms and its furniture, and nothing of its outside.
    pub roll: u16,
}

impl InteriorChoice {
    /// An instance holds no larger number exactly.
    pub const MAX_ROLL: u16 = i16::MAX as u16;
}

/// A town, a kind of district in it or in every town, or with neither the whole world.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Extent {
    /// Its id.
    pub town: Option<String>,
    pub district: Option<String>,
}

impl Interiors {
    pub fn is_empty(&self) -> bool {
        self.buildings.is_empty() && self.switches.is_empty()
    }

    pub fn choice_of(&self, building: &str) -> InteriorChoice {
        self.buildings.get(building).copied().unwrap_or_default()
    }

    pub fn set_choice(&mut self, building: &str, choice: InteriorChoice) {
        if choice == InteriorChoice::default() {
            self.buildings.remove(building);
        } else {
            self.buildings.insert(building.to_owned(), choice);
        }
    }

    /// Returns the narrowest switch that covers a building, or `None` if its style decides.
    pub fn is_enterable(
        &self,
        building: &str,
        town: Option<&str>,
        district: Option<&str>,
    ) -> Option<bool> {
        let extents = [
            (town, district),
            (None, district),
            (town, None),
            (None, None),
        ];
        // With no district, the first two would stand for the last two, in the wrong order.
        let mut narrowest_first = extents
            .into_iter()
            .skip(if district.is_some() { 0 } else { 2 });
        self.choice_of(building).is_enterable.or_else(|| {
            narrowest_first.find_map(|(town, district)| {
                let extent = Extent {
                    town: town.map(str::to_owned),
                    district: district.map(str::to_owned),
                };
                self.switches.get(&extent).copied()
            })
        })
    }
}
