//! The inputs for making random edits: a random number generator, files to import, and the ids and
//! names that exist in the open project.

use crate::Shell;
use crate::imported_maps::made_up::{azgaar_world, watabou_town};
use crate::kits::PYLON;
use crate::random_actions::dice::Dice;
use glam::Vec2;
use std::path::PathBuf;
use worldloom_authoring::Project;
use worldloom_authoring::edit::generators::GeneratorIndex;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::layout::Layout;
use worldloom_runtime::world::picture;

/// Small files for the edits that import one.
pub struct ImportFiles(Shell);

impl ImportFiles {
    pub fn write() -> Self {
        let shell = Shell::new();
        let slope = Grid::from_fn(129, 129, |x, z| (x * 200 + z) as u16);
        shell.write("heights.png", picture::encode(&slope).unwrap());
        let red = Grid::filled(8, 8, [200_u8, 0, 0]);
        shell.write("red.png", picture::encode(&red).unwrap());
        shell.write("pylon.obj", PYLON);
        shell.write("town.json", watabou_town().to_string());
        shell.write("realm.json", azgaar_world(true).to_string());
        Self(shell)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path(name)
    }
}

/// Picks places, ids and names from the open project.
pub struct EditSource<'a> {
    pub dice: &'a Dice,
    pub project: &'a Project,
    pub layout: &'a Layout,
    pub generator_index: &'a GeneratorIndex,
    pub files: &'a ImportFiles,
}

impl EditSource<'_> {
    pub fn place_m(&self) -> Vec2 {
        self.dice.place_m(self.project)
    }

    /// Picks a town's id, or returns an empty string if there are no towns.
    pub fn town_id(&self) -> String {
        let town = self.dice.item(&self.layout.towns);
        town.map(|town| town.id.clone()).unwrap_or_default()
    }

    /// Picks the id of a building, a street or something placed by hand, or an empty string.
    pub fn piece_id(&self) -> String {
        let dice = self.dice;
        let mut ids = vec![String::new()];
        if let Some(piece) = dice.item(&self.project.overrides.pieces) {
            ids.push(piece.id.clone());
        }
        if let Some(town) = dice.item(&self.layout.towns) {
            if let Some(building) = dice.item(&town.buildings) {
                ids.push(building.id.clone());
            }
            if let Some(street) = dice.item(&town.streets) {
                ids.push(street.id.clone());
            }
        }
        dice.pick(&ids)
    }

    pub fn style_name(&self) -> String {
        let styles = self.project.read_styles().unwrap();
        self.dice.pick(&styles).name
    }

    /// Picks the generator name of a bred model that the designer has kept, if there is one.
    pub fn kept_model(&self) -> Option<String> {
        let kept = self.dice.item(&self.project.breeding.kept)?;
        Some(kept.generator.clone())
    }
}
