//! Grows, crosses, tests and evolves models.

use super::Report;
use crate::source::Source;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use serde_json::{Value, json};
use std::path::PathBuf;
use worldloom_authoring::breed::{
    Brood, Change, Check, Component, Genome, LITTER, Model, ModelBuilder, Seeds, Trial,
};
use worldloom_authoring::export;
use worldloom_authoring::generate::Sources;
use worldloom_authoring::store::{Replace, write_file};
use worldloom_runtime::Result;
use worldloom_runtime::geometry::Key;

const AXES: [&str; 3] = ["X", "Y", "Z"];

#[derive(Args)]
pub struct Breed {
    /// The seed of the number of components, and of each one's colour and number of traits
    #[arg(long = "trait", value_name = "N")]
    traits: u32,
    /// The seed of where each component goes, and how it is transformed
    #[arg(long, value_name = "N")]
    mutation: u32,
    /// cuboids, keys, swords, shrines, or one of the project's own
    #[arg(long, value_name = "NAME", default_value = "cuboids")]
    kit: String,
    /// The project whose kits and meshes to use
    #[arg(long, value_name = "SOURCE")]
    project: Option<PathBuf>,
    /// Cross it with a second parent
    #[arg(long, value_name = "TRAIT,MUTATION", value_parser = seeds)]
    with: Option<Seeds>,
    /// Score it
    #[arg(long, value_parser = PossibleValuesParser::new(["keyhole", "sword"]).map(|name| if name == "sword" { Trial::Sword } else { Trial::Keyhole }))]
    test: Option<Trial>,
    /// Evolve it among twenty, by the test or else by the kit's own
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    generations: Option<u16>,
    /// Write its mesh, or with --generations that of the best
    #[arg(long, value_name = "FILE.glb")]
    mesh: Option<PathBuf>,
}

fn seeds(text: &str) -> std::result::Result<Seeds, &'static str> {
    let both = text.split_once(',').and_then(|(traits, mutation)| {
        traits.trim().parse().ok().zip(mutation.trim().parse().ok())
    });
    both.map(|(traits, mutation)| Seeds { traits, mutation })
        .ok_or("give two whole numbers, with a comma between them")
}

/// A line for a person, and an object for a script.
fn describe(nursery: &ModelBuilder, model: &Model, trial: Option<Trial>) -> (String, Value) {
    let (kit, Seeds { traits, mutation }, mass) = (&nursery.kit, model.genome.seeds, model.mass);
    let component = |it: &Component| {
        let change = |&(change, axis, amount): &(Change, Option<usize>, f32)| json!({"change": Change::NAMES[change as usize].0, "axis": axis.map(|axis| AXES[axis]), "amount": amount});
        let substance = &kit.substances[it.substance];
        json!({"part": kit.parts[it.part].name, "colour": substance.colour.to_string(), "density": substance.density, "traits": it.trait_count,
            "attachment": it.attachment, "seed": it.seed, "mutations": Vec::from_iter(it.mutations.iter().map(change))})
    };
    let gene = |(number, seeds): (&u8, &Seeds)| json!({"component": number, "trait": seeds.traits, "mutation": seeds.mutation});
    let mut json = json!({
        "trait": traits, "mutation": mutation, "genes": Vec::from_iter(model.genome.genes.iter().map(gene)),
        "components": Vec::from_iter(model.components[1..].iter().map(component)), "mass": mass.kilograms, "centre_of_mass": mass.centre.to_array(),
    });
    let mut text = format!(
        "trait {traits}, mutation {mutation}: {} components, {:.2} kg about {:.2}",
        model.components.len() - 1,
        mass.kilograms,
        mass.centre
    );
    if let Some((trial, verdict)) = trial.map(|trial| (trial, nursery.judge(model, trial))) {
        let check = |&(check, pass): &(Check, bool)| match check {
            Check::Drop(axis, degrees) => {
                json!({"axis": AXES[axis], "degrees": degrees, "pass": pass})
            }
            Check::Criterion(name) => json!({"name": name, "pass": pass}),
        };
        (json["tests"], json["score"]) = (
            verdict.checks.iter().map(check).collect(),
            score(verdict.score),
        );
        if let Some((rotation, spare, pass)) = verdict.best {
            json["best_orientation"] =
                json!({"rotation": rotation.to_array(), "spare": spare, "pass": pass});
        }
        text += &format!(
            "; {} of {} in the {} test",
            json["score"],
            trial.full_score(),
            trial.name()
        );
    }
    (text, json)
}

fn score(score: f32) -> Value {
    if score.fract() == 0.0 {
        json!(score as u32)
    } else {
        json!((f64::from(score) * 1e3).round() / 1e3)
    }
}

pub(super) fn run(breed: &Breed, replace: Replace) -> Result<Report> {
    let project = Source::open_project(breed.project.as_deref().unwrap_or("blank".as_ref()))?.0;
    let (nursery, genome) = (
        Sources::nursery(&project, &breed.kit)?,
        Genome::from(Seeds {
            traits: breed.traits,
            mutation: breed.mutation,
        }),
    );
    let (mut model, mut founders) = (nursery.grow(&genome)?, vec![genome.clone()]);
    let (mut text, mut json) = describe(&nursery, &model, breed.test);
    if let Some(other) = breed.with.map(Genome::from) {
        let children = [genome.crossed_with(&other), other.crossed_with(&genome)];
        let [(first, a), (second, b)] = [nursery.grow(&children[0])?, nursery.grow(&children[1])?]
            .map(|child| describe(&nursery, &child, breed.test));
        (text, json["children"]) = (
            format!("{text}\nChild A/B, {first}\nChild B/A, {second}"),
            json!([a, b]),
        );
        founders.extend([other].into_iter().chain(children));
    }
    if let Some(generations) = breed.generations {
        let (trial, key) = (
            breed.test.unwrap_or(nursery.kit.trial),
            Key::new(breed.traits.into()).with(breed.mutation.into()),
        );
        let (brood, judged) = nursery.evolve(
            Brood::first(&founders, LITTER, key),
            trial,
            generations.into(),
        )?;
        let verdicts = Vec::from_iter(judged.iter().map(|(_, verdict)| verdict));
        let history = [&brood.history[..], &[Brood::best_and_mean(&verdicts)]].concat();
        [json["best_by_generation"], json["mean_by_generation"]] =
            [0, 1].map(|part| history.iter().map(|scores| score(scores[part])).collect());
        model = judged[Brood::fittest(&verdicts)[0]].0.clone();
        let (line, best) = describe(&nursery, &model, Some(trial));
        (text, json["best"]) = (
            format!(
                "{text}\nBest by generation: {}\nThe best has {line}",
                json["best_by_generation"]
            ),
            best,
        );
    }
    if let Some(path) = &breed.mesh {
        write_file(
            path,
            &export::mesh_glb(&nursery.kit.title, &model.mesh(), &nursery.materials)?,
            replace,
        )?;
        text += &format!("\nWrote {}", path.display());
    }
    Ok(Report {
        text,
        json,
        warnings: Vec::new(),
    })
}
