//! Makes a random edit of any kind, for fuzzing the editor. Most edits refer to things that exist,
//! and many have values that the editor must refuse.
//!
//! Each subject's function makes one edit of each of its kinds, and one of those is then picked.

/// Builds a `Vec<Edit>` from edits of different types.
macro_rules! edits {
    ($($edit:expr),* $(,)?) => { vec![$(Edit::from($edit)),*] };
}

mod land;
mod library;
mod objects;
mod settlements;
mod source;

pub use source::ImportFiles;

use super::dice::Dice;
use source::EditSource;
use worldloom::document::OpenProject;
use worldloom_authoring::edit::Edit;

pub fn random_edit(dice: &Dice, document: &OpenProject, files: &ImportFiles) -> Edit {
    let source = EditSource {
        dice,
        project: document.project(),
        layout: &document.world().unwrap().parts.layout,
        generator_index: document.generator_index(),
        files,
    };
    // Each subject is weighted roughly by its number of edit kinds. Subjects that recompile every
    // generator are slow, so they are rarer.
    let edits = match dice.below(59) {
        0..4 => land::settings(&source),
        4..6 => land::springs(&source),
        6 => land::imports(&source),
        7..12 => land::strokes(&source),
        12..16 => settlements::communities(&source),
        16..21 => settlements::towns(&source),
        21..26 => settlements::pieces(&source),
        26..31 => settlements::lines(&source),
        31 => library::kit_pieces(&source),
        32 => library::styles(&source),
        33 => library::generators(&source),
        34..37 => land::landforms(&source),
        37..39 => land::catalogue(&source),
        39..44 => settlements::town_form(&source),
        44 => settlements::sites(&source),
        45..48 => objects::gameplay(&source),
        48..52 => objects::objects(&source),
        52..56 => objects::prefabs(&source),
        56 => objects::views(&source),
        _ => library::breeding(&source),
    };
    dice.pick(&edits)
}
