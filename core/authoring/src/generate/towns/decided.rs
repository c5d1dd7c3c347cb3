//! The designer's decisions, laid over the generated sites. A town that was moved or deleted still keeps others out of
//! its old place, so that one decision never sets off another.

use super::sites::plot_key;
use super::{Origin, Plot, Site};
use crate::generate::Unapplied;
use crate::generate::land::Land;
use crate::project::{Project, TownOverride};
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::CommunityId;

/// The owner of a place, or else the community with the nearest centre.
fn lord(project: &Project, owners: &Grid<u16>, place: glam::Vec2) -> Option<CommunityId> {
    let distance = |community: &&worldloom_runtime::world::Community<crate::project::Growth>| {
        community
            .growth
            .centres
            .iter()
            .map(|centre| centre.distance(place))
            .fold(f32::MAX, f32::min)
    };
    let nearest = || {
        project
            .communities
            .iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    CommunityId::from_cell(owners.nearest(place))
        .and_then(|id| project.community(id))
        .or_else(nearest)
        .map(|community| community.id)
}

fn edited(
    land: &Land,
    project: &Project,
    owners: &Grid<u16>,
    edit: &TownOverride,
    generated: Option<Site>,
) -> Result<Site, &'static str> {
    let (size_m, id) = (land.field.size_m, edit.id.clone());
    let site = |centre_m: glam::Vec2, radius_m, kept: Option<CommunityId>, origin| {
        let community = kept
            .or_else(|| lord(project, owners, centre_m / size_m))
            .ok_or("there is no community to own it")?;
        Ok(Site {
            plot: Plot {
                id,
                centre_m,
                radius_m,
                key: plot_key(land, &edit.id, edit.roll),
            },
            community,
            origin,
            size: None,
            displaced: 0,
        })
    };
    match (&edit.frozen, edit.place, generated) {
        (Some(frozen), ..) if !land.field.contains(frozen.plan.centre_m) => {
            Err("it lies beyond the edge of the world")
        }
        (Some(frozen), ..) => {
            let kept = project
                .community(frozen.community)
                .map(|_| frozen.community);
            site(
                frozen.plan.centre_m,
                frozen.plan.radius_m,
                kept,
                Origin::Frozen(frozen.clone()),
            )
        }
        (None, Some(place), _) if !land.is_dry((place * size_m).round()) => {
            Err("its square would be in the water")
        }
        (None, Some(place), _) if project.zones.nearest(place) != [0] => {
            Err("its square is in a zone where nothing is built")
        }
        (
            None,
            place,
            Some(Site {
                plot,
                community,
                origin,
                size,
                ..
            }),
        ) if place.is_none_or(|place| (place * size_m).round() == plot.centre_m) => {
            let site = site(
                plot.centre_m,
                edit.radius_m.unwrap_or(plot.radius_m),
                Some(community),
                origin,
            )?;
            Ok(Site {
                size: size.filter(|_| site.plot.radius_m == plot.radius_m),
                ..site
            })
        }
        (None, Some(place), generated) => {
            let radius_m = edit
                .radius_m
                .or(generated.map(|site| site.plot.radius_m))
                .unwrap_or(TownOverride::RADIUS.default);
            site((place * size_m).round(), radius_m, None, Origin::Placed)
        }
        (None, None, _) => Err("no town grows there now"),
    }
}

pub fn decide(
    land: &Land,
    project: &Project,
    owners: &Grid<u16>,
    mut generated: Vec<Site>,
    unapplied: &mut Vec<Unapplied>,
) -> Vec<Site> {
    // Where two crowd each other, the one with the firmer claim stays.
    let mut claims = Vec::new();
    for edit in &project.overrides.towns {
        let own = generated
            .iter()
            .position(|site| site.plot.id == edit.id)
            .map(|index| generated.remove(index));
        match edited(land, project, owners, edit, own) {
            Ok(_) if edit.is_deleted => {}
            Ok(site) => claims.push((
                (
                    edit.frozen.is_none(),
                    edit.place.is_none(),
                    edit.radius_m.is_none(),
                ),
                site,
                Some(edit),
            )),
            Err(why) => unapplied.push(Unapplied::town(edit, why)),
        }
    }
    let has_own_capital = |site: &Site| {
        claims.iter().any(|(_, other, edit)| {
            other.community == site.community
                && edit.is_some_and(|edit: &TownOverride| edit.is_capital)
        })
    };
    generated.retain(|site| {
        !has_own_capital(site)
            || project
                .community(site.community)
                .is_some_and(|it| it.growth.settlement > 0.0)
    });
    claims.extend(
        generated
            .into_iter()
            .map(|site| ((true, true, true), site, None)),
    );
    claims.sort_by_key(|(claim, ..)| *claim);
    let mut sites: Vec<Site> = Vec::new();
    for (_, site, edit) in claims {
        match sites
            .iter_mut()
            .find(|other| other.plot.crowds(&site.plot, land, 0.0))
        {
            Some(other) => {
                other.displaced += 1;
                unapplied
                    .extend(edit.map(|edit| Unapplied::town(edit, "another town is in its way")));
            }
            None => sites.push(site),
        }
    }
    sites.sort_by(|a, b| (a.community, &a.plot.id).cmp(&(b.community, &b.plot.id)));
    sites
}
