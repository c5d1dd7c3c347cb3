//! Checks that the generators which the catalogue names exist, and have the properties that their
//! instances will set.

use crate::project::Style;
use worldloom_runtime::catalogue::{Catalogue, DistrictKind, Place, Species, Table};
use worldloom_runtime::error::Error;
use worldloom_runtime::weave::{Level, Library};
use worldloom_runtime::xml::Element;

const MAX_SITE_MEMBERS: usize = 24;

/// Returns an error for each species whose generator will not do, at its line in the catalogue.
pub fn species_errors(catalogue: &Catalogue, library: &Library) -> Vec<Error> {
    let mut errors = Vec::new();
    for (row, species) in catalogue.rows(Table::Species).zip(&catalogue.species) {
        let user = format!("the species `{}`", species.name);
        errors.extend(fault(
            row,
            &user,
            &species.generator,
            Species::PROPERTIES,
            library,
        ));
    }
    errors
}

/// Returns an error for each role whose generator will not do, and for each of the styles' `<Use>`
/// rows that fills a role with such a generator.
pub fn role_errors(catalogue: &Catalogue, styles: &[Style], library: &Library) -> Vec<Error> {
    let mut errors = Vec::new();
    for (row, role) in catalogue.rows(Table::Roles).zip(&catalogue.roles) {
        let user = format!("the role `{}`", role.name);
        let needs = Vec::from_iter(role.needs.iter().map(String::as_str));
        errors.extend(fault(row, &user, &role.generator, &needs, library));

        for filling in styles.iter().flat_map(|style| style.table.named("Use")) {
            if filling.get("for") == Some(&role.name)
                && let Some(generator) = filling.get("generator")
            {
                errors.extend(fault(filling, &user, generator, &needs, library));
            }
        }
    }
    errors
}

/// Returns an error for each generator or blueprint of a district or a site that will not do.
pub fn settlement_errors(catalogue: &Catalogue, library: &Library) -> Vec<Error> {
    let mut errors = Vec::new();
    for (row, district) in catalogue.rows(Table::Districts).zip(&catalogue.districts) {
        let user = format!("the district `{}`", district.name);
        for generator in district
            .clutter
            .iter()
            .chain(&district.wharf)
            .chain(&district.promenade)
            .chain(&district.boats)
            .chain(&district.corner)
        {
            errors.extend(fault(row, &user, generator, &[], library));
        }
        if let Some(yard) = &district.yard {
            errors.extend(fault(
                row,
                &user,
                yard,
                DistrictKind::YARD_PROPERTIES,
                library,
            ));
        }
    }
    for (row, site) in catalogue.rows(Table::Sites).zip(&catalogue.sites) {
        let user = format!("the site `{}`", site.name);
        for generator in site.props.iter().chain(&site.middle).chain(&site.buildings) {
            errors.extend(fault(row, &user, generator, &[], library));
        }
        if let Some(fence) = &site.fence {
            errors.extend(fault(row, &user, fence, Place::Wall.properties(), library));
        }
        if site.buildings.len() + site.props.len() > MAX_SITE_MEMBERS {
            errors.push(row.error(format!(
                "{user} has more than {MAX_SITE_MEMBERS} buildings and props"
            )));
        }
    }
    errors
}

fn fault(
    row: &Element,
    user: &str,
    generator: &str,
    needs: &[&str],
    library: &Library,
) -> Option<Error> {
    let node = match library.generator(generator) {
        Ok(node) => node,
        Err(error) => return Some(row.error(format!("{user} names a missing generator. {error}"))),
    };
    if needs.is_empty() {
        return None;
    }
    // A generator that cannot be woven is reported at its own line.
    let woven = library.weave(&node, &[], Level::Detail(0)).ok()?;
    let has = |name: &str| woven.members().iter().any(|member| member.name == name);
    let missing = Vec::from_iter(
        needs
            .iter()
            .filter(|name| !has(name))
            .map(|name| format!("`{name}`")),
    );

    (!missing.is_empty()).then(|| {
        row.error(format!(
            "{user} needs properties that {generator} lacks: {}; add a <Property> for each",
            missing.join(", ")
        ))
    })
}
