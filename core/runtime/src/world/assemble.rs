//! Makes a [`World`] from its decoded files ([`Parts`]), by compiling its generators: the XML
//! programs that build meshes. A compiled generator is called a tape.
//!
//! The editor does this after every edit, so whatever has not changed is reused from the earlier
//! world.

use super::generators::{Generators, Tapes};
use super::ground_materials;
use super::pack::PartOfWorld;
use super::plants::{self, Plants};
use super::{Batch, BatchHeader, Config, Parts, WORLD_FILE, World, lake_levels};
use crate::catalogue::Species;
use crate::error::Result;
use crate::xml::Document;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// Compiles the generators in `parts.xml`, or reuses those of `earlier` if they are unchanged.
pub fn assemble(parts: Parts, earlier: Option<&World>) -> Result<World> {
    // This `parallel_for` runs no jobs, so they are all done on this thread.
    assemble_with(parts, earlier, |_, _| {})
}

/// Does the same as [`assemble`], but compiles on the caller's threads. The runtime starts none.
///
/// `parallel_for` is given a count of jobs and a function that does one by its index. Any job that
/// it leaves undone is done afterwards on this thread.
pub fn assemble_with(
    parts: Parts,
    earlier: Option<&World>,
    parallel_for: impl FnOnce(usize, &(dyn Fn(usize) + Sync)),
) -> Result<World> {
    assemble_part(parts, earlier, None, parallel_for)
}

/// Does the same for what may be only a part of a world.
pub(super) fn assemble_part(
    parts: Parts,
    earlier: Option<&World>,
    part: Option<PartOfWorld>,
    parallel_for: impl FnOnce(usize, &(dyn Fn(usize) + Sync)),
) -> Result<World> {
    let (config, generators) = read_xml(&parts, earlier)?;
    parts.maps.check_fit(&config.catalogue)?;
    let plant_headers = plants::headers(&config.catalogue);
    let known = match earlier {
        Some(earlier) if selects_alike(earlier, &generators, &config, &parts) => {
            let addresses = earlier.parts.batches.iter().map(Arc::as_ptr);
            addresses.zip(&earlier.tapes).collect()
        }
        _ => HashMap::new(),
    };
    let mut tapes = compile_all(
        &parts,
        &plant_headers,
        &config,
        &generators,
        &known,
        parallel_for,
    )?;
    let plant_tapes = tapes.split_off(parts.batches.len());
    let plants = Plants::new(
        &parts.ground,
        &config,
        plant_headers,
        plant_tapes,
        earlier,
        part.map(|part| part.area_m),
    );

    let heights_m = &parts.ground.heights_m;
    let height_range_m = match earlier {
        Some(world) => heights_m.range_since(&world.parts.ground.heights_m, world.height_range_m),
        None => part.map_or_else(|| heights_m.range(), |part| part.height_range_m),
    };
    let with_same_lakes = earlier.filter(|world| {
        world.parts.layout.lakes == parts.layout.lakes
            && world.config.size_m == config.size_m
            && world.lake_levels_m.size() == parts.wetness.size()
    });
    let lake_levels_m = match with_same_lakes {
        Some(world) => world.lake_levels_m.clone(),
        None => lake_levels(&parts.layout.lakes, config.size_m, parts.wetness.size()).into(),
    };

    Ok(World {
        ground_materials: ground_materials::of(&config, &parts.assets)?.into(),
        config,
        parts,
        height_range_m,
        generators,
        tapes,
        plants: plants.into(),
        lake_levels_m,
        ids: Arc::default(),
    })
}

/// Returns whether a batch of an earlier world would get the same tapes again. Aspects may select
/// by the names of communities and towns.
fn selects_alike(
    earlier: &World,
    generators: &Arc<Generators>,
    config: &Config,
    parts: &Parts,
) -> bool {
    let [old_towns, new_towns] = [&earlier.parts, parts].map(|parts| {
        let towns = parts.layout.towns.iter();
        Vec::from_iter(towns.map(|town| (&town.id, &town.name)))
    });
    Arc::ptr_eq(&earlier.generators, generators)
        && earlier.config.communities == config.communities
        && old_towns == new_towns
}

/// Parses `world.xml` into its settings and its generators, or reuses those of `earlier`.
fn read_xml(parts: &Parts, earlier: Option<&World>) -> Result<(Config, Arc<Generators>)> {
    if let Some(world) = earlier
        && world.parts.xml == parts.xml
        && Arc::ptr_eq(&world.parts.assets, &parts.assets)
    {
        return Ok((world.config.clone(), world.generators.clone()));
    }

    let root = Document::parse(WORLD_FILE, &parts.xml)?.root;
    let config = Config::read(&root)?;
    let earlier_generators = earlier.map(|world| &world.generators);
    let generators = Generators::load(&root, &config, &parts.assets, earlier_generators)?;
    Ok((config, generators))
}

/// Returns a copy of a world that has `batches` in place of its plants, after its own batches.
pub fn with_plants_as_batches(world: &World, batches: Vec<Arc<Batch>>) -> Result<World> {
    let mut copy = world.clone();
    copy.plants = Plants::default().into();
    for batch in batches {
        let layout = &world.parts.layout;
        copy.tapes.push(world.generators.tapes_for(
            &batch.header,
            &batch.properties(),
            &world.config,
            layout,
        )?);
        copy.parts.batches.push(batch);
    }
    Ok(copy)
}

/// Compiles the generator of each batch and then of each kind of plant, and returns the tapes in
/// that order. `known` has the tapes of some batches, by their addresses.
fn compile_all(
    parts: &Parts,
    plant_headers: &[BatchHeader],
    config: &Config,
    generators: &Generators,
    known: &HashMap<*const Batch, &Arc<Tapes>>,
    parallel_for: impl FnOnce(usize, &(dyn Fn(usize) + Sync)),
) -> Result<Vec<Arc<Tapes>>> {
    let batches = parts
        .batches
        .iter()
        .filter(|batch| !known.contains_key(&Arc::as_ptr(batch)))
        .map(|batch| (&batch.header, batch.properties()));
    let plants = plant_headers
        .iter()
        .map(|header| (header, Species::PROPERTIES.to_vec()));
    let uses = Vec::from_iter(batches.chain(plants));
    let compile = |(header, inputs): &(&BatchHeader, Vec<&str>)| {
        generators.tapes_for(header, inputs, config, &parts.layout)
    };

    // Uses of one generator mostly share their tapes, so compiling the first of each fills the
    // cache. An error here recurs below, where it is reported in order.
    let mut seen = HashSet::new();
    let first_uses = Vec::from_iter(
        uses.iter()
            .filter(|(header, _)| seen.insert((&header.generator, header.is_snowy))),
    );
    parallel_for(first_uses.len(), &|job| {
        let _ = compile(first_uses[job]);
    });

    let mut compiled = uses.iter().map(compile);
    let mut tapes = Vec::new();
    for batch in &parts.batches {
        match known.get(&Arc::as_ptr(batch)) {
            Some(&known) => tapes.push(known.clone()),
            None => tapes.extend(compiled.next().transpose()?),
        }
    }
    for of_plant in compiled {
        tapes.push(of_plant?);
    }
    Ok(tapes)
}
