//! Reads and writes the `<Breeding>` element of `project.xml`, the state of the genetic algorithm
//! that evolves props: a population for each kit of parts, and the models that the designer kept.

use crate::breed::{FitnessTest, GenerationScores, Genome, Population};
use crate::project::{Breeding, KeptModel};
use std::collections::BTreeMap;
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

const MAX_CANDIDATES: usize = 200;

/// Reads the `<Breeding>` child of a `<Project>`, which may have none.
pub(super) fn read(root: &Element) -> Result<Breeding> {
    let Some(element) = root.optional_child("Breeding")? else {
        return Ok(Breeding::default());
    };
    element.reject_unknown(
        &["kit", "test", "genes"],
        &["Candidate", "Generation", "Kept", "Resting"],
    )?;

    Ok(Breeding {
        kit: element.text("kit")?.into(),
        test: element.optional("test", |element, test| {
            element.choice(test, FitnessTest::NAMES)
        })?,
        uses_genes: element.flag("genes")?,
        population: read_population(element)?,
        other_populations: read_other_populations(element)?,
        kept: element
            .named("Kept")
            .map(read_kept)
            .collect::<Result<_>>()?,
    })
}

fn read_population(parent: &Element) -> Result<Population> {
    let mut candidates = Vec::new();
    for candidate in parent.named("Candidate") {
        candidates.push(Genome::read(candidate, &[])?);
    }
    if candidates.is_empty() || candidates.len() > MAX_CANDIDATES {
        let name = &parent.name;
        return Err(parent.error(format!(
            "<{name}> must have from 1 to {MAX_CANDIDATES} <Candidate> elements"
        )));
    }

    let mut history = Vec::new();
    for generation in parent.named("Generation") {
        generation.reject_unknown(&["best", "mean"], &[])?;
        history.push(GenerationScores {
            best: generation.number("best")?,
            mean: generation.number("mean")?,
        });
    }
    Ok(Population {
        candidates,
        history,
    })
}

/// Reads the `<Resting>` elements, which hold the populations of the kits that are not open.
fn read_other_populations(breeding: &Element) -> Result<BTreeMap<String, Population>> {
    let mut populations = BTreeMap::new();
    for element in breeding.named("Resting") {
        element.reject_unknown(&["kit"], &["Candidate", "Generation"])?;
        populations.insert(element.text("kit")?.to_owned(), read_population(element)?);
    }
    Ok(populations)
}

fn read_kept(element: &Element) -> Result<KeptModel> {
    Ok(KeptModel {
        genome: Genome::read(element, &["generator", "kit"])?,
        generator: element.text("generator")?.into(),
        kit: element.text("kit")?.into(),
    })
}

pub(super) fn write(breeding: &Breeding) -> Element {
    let mut element = Element::new("Breeding")
        .with("kit", &breeding.kit)
        .with("genes", breeding.uses_genes);
    if let Some(test) = breeding.test {
        element.set("test", test.name());
    }

    for model in &breeding.kept {
        let kept = Element::new("Kept")
            .with("generator", &model.generator)
            .with("kit", &model.kit);
        element.push(model.genome.written_on(kept));
    }
    write_population(&mut element, &breeding.population);

    for (kit, population) in &breeding.other_populations {
        let mut other_kit = Element::new("Resting").with("kit", kit);
        write_population(&mut other_kit, population);
        element.push(other_kit);
    }
    element
}

fn write_population(parent: &mut Element, population: &Population) {
    for GenerationScores { best, mean } in &population.history {
        parent.push(
            Element::new("Generation")
                .with("best", best)
                .with("mean", mean),
        );
    }
    for genome in &population.candidates {
        parent.push(genome.written_on(Element::new("Candidate")));
    }
}
