//! Formats a model that `worldloom breed` assembled from parts, and its fitness score, as a line of
//! text and as JSON.
//!
//! A model comes from two random seeds. The trait seed decides how many components it has, and the
//! mutation seed decides which parts they are and where they go.

use crate::cli::report::Report;
use serde_json::{Value, json};
use worldloom_authoring::breed::{
    BestDrop, BredModel, CaseResult, Component, Evaluation, FitnessTest, Genome, ModelBuilder,
    Mutation, MutationKind, Seeds, TestCase,
};

const AXIS_NAMES: [&str; 3] = ["X", "Y", "Z"];

/// Describes a model. If `test` is given, also runs that test and reports the score.
pub fn describe(builder: &ModelBuilder, model: &BredModel, test: Option<FitnessTest>) -> Report {
    let Seeds { traits, mutation } = model.genome.seeds;
    let kilograms = model.mass.kilograms;
    let centre = model.mass.centre;
    // The first component is the base, which every model has.
    let components: Vec<Value> = model.components[1..]
        .iter()
        .map(|component| component_json(builder, component))
        .collect();

    let count = components.len();
    let mut text = format!(
        "trait seed {traits}, mutation seed {mutation}: {count} components, \
         {kilograms:.2} kg, centre of mass {centre:.2}"
    );
    let mut json = json!({
        "trait": traits,
        "mutation": mutation,
        "genes": genes_json(&model.genome),
        "components": components,
        "mass": kilograms,
        "centre_of_mass": centre.to_array(),
    });

    if let Some(test) = test {
        let evaluation = builder.evaluate(model, test);
        let score = score_json(evaluation.score);
        text += &format!(
            "; {score} of {} in the {} test",
            test.max_score(),
            test.name()
        );
        add_evaluation(&mut json, &evaluation);
    }
    Report::new(text, json)
}

/// Converts a score to JSON: an integer if it is whole, and otherwise rounded to three decimals.
pub fn score_json(score: f32) -> Value {
    if score.fract() == 0.0 {
        json!(score as u32)
    } else {
        json!((f64::from(score) * 1e3).round() / 1e3)
    }
}

fn genes_json(genome: &Genome) -> Vec<Value> {
    let mut genes = Vec::new();
    for (component, seeds) in &genome.genes {
        genes.push(json!({
            "component": component,
            "trait": seeds.traits,
            "mutation": seeds.mutation,
        }));
    }
    genes
}

fn component_json(builder: &ModelBuilder, component: &Component) -> Value {
    let mut mutations = Vec::new();
    for &Mutation { kind, axis, amount } in &component.mutations {
        let (name, _) = MutationKind::NAMES[kind as usize];
        let axis = axis.map(|axis| AXIS_NAMES[axis]);
        mutations.push(json!({"change": name, "axis": axis, "amount": amount}));
    }

    let substance = &builder.kit.substances[component.substance];
    json!({
        "part": builder.kit.parts[component.part].name,
        "colour": substance.colour.to_string(),
        "density": substance.density,
        "traits": component.trait_count,
        "attachment": component.attachment,
        "seed": component.seed,
        "mutations": mutations,
    })
}

/// Adds the results of a fitness test to a model's JSON.
fn add_evaluation(json: &mut Value, evaluation: &Evaluation) {
    let mut cases = Vec::new();
    for &CaseResult { case, passes } in &evaluation.cases {
        cases.push(match case {
            TestCase::Drop { axis, degrees } => {
                json!({"axis": AXIS_NAMES[axis], "degrees": degrees, "pass": passes})
            }
            TestCase::Criterion(name) => json!({"name": name, "pass": passes}),
        });
    }
    json["tests"] = cases.into();
    json["score"] = score_json(evaluation.score);

    // A drop test drops the model through a keyhole. `spare` is the opening's unused fraction.
    if let Some(BestDrop {
        rotation,
        spare,
        passes,
    }) = evaluation.best
    {
        json["best_orientation"] =
            json!({"rotation": rotation.to_array(), "spare": spare, "pass": passes});
    }
}
