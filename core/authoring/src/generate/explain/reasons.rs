//! Writes the sentences that explain a town's position, size, styles and materials to the designer.

use crate::generate::towns::{PlannedTown, SiteOrigin, StyleMix};
use crate::project::Style;
use worldloom_runtime::world::layout::Town;
use worldloom_runtime::world::{CommunityId, GroundPainter, World};

/// The radius over which the slope is measured.
const SLOPE_RADIUS_M: f32 = 60.0;

/// Returns a few sentences on a town's position, size, styles and materials. `town` is the plan,
/// and `built` is the same town in the finished world.
pub fn reasons(town: &PlannedTown, built: &Town, world: &World, styles: &[Style]) -> Vec<String> {
    let mut reasons = vec![why_here(town, world)];

    if town.site.founder != town.site.community {
        reasons.push(format!(
            "It was founded by {}, and has been conquered.",
            community_name(world, town.site.founder)
        ));
    }
    if let Some(older) = built
        .suburb_of
        .as_ref()
        .and_then(|id| world.parts.layout.town(id).ok())
    {
        reasons.push(format!("It is a suburb of {}.", older.name));
    }
    if let Some(sizing) = town.site.sizing {
        reasons.push(format!(
            "The community's strength allows a radius of {:.0} m, and {} of that circle is \
             reachable dry land with a slope under 45°.",
            sizing.wanted_radius_m,
            percent(sizing.reachable_fraction)
        ));
    }
    match town.site.displaced {
        0 => {}
        1 => reasons.push("One overlapping town was removed to make room.".into()),
        count => reasons.push(format!(
            "{count} overlapping towns were removed to make room."
        )),
    }
    if town.style_mix.shares.len() > 1 && town.site.frozen().is_none() {
        reasons.push(why_these_styles(&town.style_mix, world, styles));
    }

    reasons.extend(which_biome(town, world));
    reasons.push(why_these_materials(town, built, world));
    reasons
}

fn why_here(town: &PlannedTown, world: &World) -> String {
    let owner = community_name(world, town.site.community);
    let ground = &world.parts.ground;
    let gradient = ground.gradient(town.plan.centre_m, SLOPE_RADIUS_M);
    let slope = gradient.length().atan().to_degrees();
    let shore = match town.plan.landings().next() {
        Some(_) => ", with a shore",
        None => "",
    };

    match town.site.origin {
        SiteOrigin::Concentration => {
            format!("{owner} is most concentrated here, on a slope of {slope:.0}°{shore}.")
        }
        SiteOrigin::Random => format!(
            "{owner} settled here by chance, on a slope of {slope:.0}°{shore}, away from other \
             towns."
        ),
        SiteOrigin::Placed => {
            format!("You fixed this town's position. The town belongs to {owner}.")
        }
        SiteOrigin::Frozen(_) => {
            format!(
                "You froze this town, so its plan and ground are not regenerated. The town \
                 belongs to {owner}."
            )
        }
    }
}

fn why_these_styles(mix: &StyleMix, world: &World, styles: &[Style]) -> String {
    let mut shares = Vec::new();
    for part in &mix.shares {
        let style = styles.iter().find(|style| style.name == part.style);
        let title = style.map_or("", |style| &style.title);
        shares.push(format!("{} {title}", percent(part.share)));
    }
    let shares = shares.join(", ");
    if mix.neighbours.is_empty() {
        return format!("The town's styles are {shares}.");
    }

    let neighbours = mix.neighbours.iter();
    let names: Vec<&str> = neighbours.map(|&id| community_name(world, id)).collect();
    let names = names.join(" and ");
    format!("The town's styles are {shares}, because the territory of {names} overlaps the town.")
}

/// Says which biome a town lies in, if the world has more than one.
fn which_biome(town: &PlannedTown, world: &World) -> Option<String> {
    let biomes = &world.config.catalogue.biomes;
    let biome = &biomes[GroundPainter::new(world)
        .biomes_at(town.plan.centre_m)
        .main()];
    (biomes.len() > 1).then(|| {
        format!(
            "Its biome is {}, where towns grow {} as readily as usual.",
            biome.name,
            percent(biome.settlement)
        )
    })
}

fn why_these_materials(town: &PlannedTown, built: &Town, world: &World) -> String {
    let centre = town.plan.centre_m / world.config.size_m;
    let mut counts = Vec::new();
    let mut densities = Vec::new();
    for (resource, plane) in world
        .config
        .catalogue
        .resources
        .iter()
        .zip(&world.parts.maps.resources)
    {
        let name = &resource.name;
        let count = built
            .buildings
            .iter()
            .filter(|building| building.resource == *name)
            .count();
        if count > 0 {
            counts.push(format!("{count} of {name}"));
        }
        if plane.nearest(centre) > 0 {
            densities.push(format!("{name} {}", percent(plane.unit_at(centre))));
        }
    }
    if densities.is_empty() {
        densities.push("none".into());
    }
    format!(
        "Buildings: {}. Each uses the richest nearby resource that suits its style, or else the \
 fallback. Resources at the town square: {}.",
        counts.join(", "),
        densities.join(", ")
    )
}

fn community_name(world: &World, id: CommunityId) -> &str {
    let mut communities = world.config.communities.iter();
    match communities.find(|community| community.id == id) {
        Some(community) => &community.name,
        None => "",
    }
}

/// Formats a fraction as a percentage, with a non-breaking space.
fn percent(fraction: f32) -> String {
    format!("{:.0}\u{a0}%", fraction * 100.0)
}
