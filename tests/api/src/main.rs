//! Uses every documented item of `worldloom-core`, as a program outside the workspace would.
//!
//! Types are written out, so that a changed signature fails to compile. The expected values are the
//! output of the reference version, commit 49515ad, for the stored fixtures. Add to this program
//! when the API grows. A change that breaks it also breaks the library's users.

mod errors;
mod gameplay;
mod ground;
mod inflating;
mod interiors;
mod materials;
mod merging;
mod places;
#[cfg(feature = "authoring")]
mod project;
mod signatures;
mod streaming;
mod traits;
mod world;

use std::path::{Path, PathBuf};
use worldloom_core::{Instance, Result, World};

fn main() -> Result<()> {
    signatures::check();
    traits::check();

    let world: World = World::open(fixture("eroded-world"))?;
    world::check(&world)?;
    inflating::check(&world)?;
    interiors::check(&world)?;
    materials::check(&world);
    ground::check(&world);
    places::check(&world)?;
    merging::check(&world)?;
    streaming::check(&world)?;
    errors::check(&world);
    gameplay::check()?;
    #[cfg(feature = "authoring")]
    project::check(&world)?;

    println!("Every documented item works as it did");
    Ok(())
}

/// Returns the path of a stored project or world.
fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../fixtures/version-1")
        .join(name)
}

/// Returns the first instance of a generator. Panics if the world has none.
fn first_instance<'a>(world: &'a World, generator: &str) -> Instance<'a> {
    let instances: Vec<Instance<'a>> = world.instances_in([0.0; 2], world.size_m());
    instances
        .into_iter()
        .find(|instance| instance.generator == generator)
        .unwrap_or_else(|| panic!("the world has no {generator}"))
}
