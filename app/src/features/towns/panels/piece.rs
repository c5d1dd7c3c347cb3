//! The inspector's settings for the selected piece: a building, a prop, or a marker (a named point
//! for game logic).

use super::{ruin, structure};
use crate::features::heading;
use crate::features::{Context, choices};
use crate::ui::{Choice, choice_row, parameter_row, sentence_case, spaced, text_row};
use egui::Ui;
use worldloom_authoring::edit::ChangePiece;
use worldloom_authoring::project::{Piece, PieceKind};

/// The choice with which a building inherits its style or material from its surroundings.
const INHERIT_LABEL: &str = "As around it";

pub fn show(ui: &mut Ui, context: &mut Context<'_>, piece: &Piece) {
    let name = match piece.kind {
        PieceKind::Prop if piece.name.is_empty() => spaced(&piece.generator),
        PieceKind::Building => sentence_case(piece.title()),
        PieceKind::Prop | PieceKind::Marker => piece.name.clone(),
    };
    heading::show(ui, context, piece.kind.name(), &name);
    ui.push_id(&piece.id, |ui| setting_rows(ui, context, piece));
}

fn setting_rows(ui: &mut Ui, context: &mut Context<'_>, piece: &Piece) {
    for parameter in piece.kind.parameters() {
        if let Some(value) = parameter_row(ui, parameter, piece, None) {
            let mut changed = piece.clone();
            parameter.set(&mut changed, value);
            context.edit(ChangePiece::between(piece, &changed));
        }
    }

    match piece.kind {
        PieceKind::Building => {
            let blueprints = choices::blueprints(context.project);
            generator_row(ui, context, piece, &blueprints);
            proper_name_row(ui, context, piece);
            name_row(ui, context, piece, "Function");
            style_row(ui, context, piece);
            material_row(ui, context, piece);
            ruin_row(ui, context, piece);
            structure::show(ui, context, piece);
        }
        PieceKind::Prop => {
            let props = choices::props(context.generator_index);
            generator_row(ui, context, piece, &props);
            name_row(ui, context, piece, "Prop name");
        }
        PieceKind::Marker => name_row(ui, context, piece, "Marker name"),
    }
}

fn ruin_row(ui: &mut Ui, context: &mut Context<'_>, piece: &Piece) {
    let built = context.world().and_then(|world| {
        world
            .parts
            .layout
            .all_buildings()
            .find(|building| building.id == piece.id)?
            .ruin
    });
    let inherited = built
        .filter(|_| piece.ruin.is_none())
        .map_or(0.0, |share| (share * 100.0).round());
    if let Some(ruin) = ruin::show(ui, piece.ruin, inherited) {
        context.edit(ChangePiece {
            ruin: Some(ruin),
            ..ChangePiece::of(&piece.id)
        });
    }
}

fn generator_row(
    ui: &mut Ui,
    context: &mut Context<'_>,
    piece: &Piece,
    offered: &[Choice<String>],
) {
    let help = "The kind of building or prop to build here.";
    if let Some(generator) = choice_row(ui, "Built as", help, &piece.generator, offered)
        && generator != piece.generator
    {
        context.edit(ChangePiece {
            generator: Some(generator),
            ..ChangePiece::of(&piece.id)
        });
    }
}

fn name_row(ui: &mut Ui, context: &mut Context<'_>, piece: &Piece, label: &str) {
    let help = "The word that a game reads for this object, such as a building's purpose.";
    if let Some(name) = text_row(ui, label, help, &piece.name) {
        context.edit(ChangePiece {
            name: Some(name),
            ..ChangePiece::of(&piece.id)
        });
    }
}

fn proper_name_row(ui: &mut Ui, context: &mut Context<'_>, piece: &Piece) {
    let help = "What this one building is called, such as The Ram.";
    if let Some(name) = text_row(ui, "Own name", help, &piece.proper_name) {
        context.edit(ChangePiece {
            proper_name: Some(name),
            ..ChangePiece::of(&piece.id)
        });
    }
}

fn style_row(ui: &mut Ui, context: &mut Context<'_>, piece: &Piece) {
    let styles = Choice::or_none(INHERIT_LABEL, choices::styles(context.project));
    let help = "The building's architectural style. By default, its town or territory decides.";
    if let Some(style) = choice_row(ui, "Own style", help, &piece.style, &styles)
        && style != piece.style
    {
        context.edit(ChangePiece {
            style: Some(style),
            ..ChangePiece::of(&piece.id)
        });
    }
}

fn material_row(ui: &mut Ui, context: &mut Context<'_>, piece: &Piece) {
    let Ok(catalogue) = context.project.read_catalogue() else {
        return;
    };
    let resources = catalogue.resources.iter();
    let resources =
        resources.map(|resource| Choice::new(resource.name.clone(), sentence_case(&resource.name)));
    let resources = Choice::or_none(INHERIT_LABEL, resources);

    let help = "What the building is made of. By default, the local resources decide.";
    if let Some(resource) = choice_row(ui, "Material", help, &piece.resource, &resources)
        && resource != piece.resource
    {
        context.edit(ChangePiece {
            resource: Some(resource),
            ..ChangePiece::of(&piece.id)
        });
    }
}
