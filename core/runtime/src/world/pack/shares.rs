//! Deals the layout's entries and the batches out into shares that lie close together, and puts
//! any of those shares back in their first order.

use super::sectors::Sectors;
use crate::geometry::{Corners, bounds_of};
use crate::world::Batch;
use crate::world::layout::{Building, Layout, Town, flat};
use glam::{Vec2, Vec3Swizzles};
use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

/// Some of a world's objects, or all of them.
#[derive(Default)]
pub struct Objects {
    pub layout: Layout,
    pub batches: Vec<Arc<Batch>>,
}

pub struct Share {
    pub objects: Objects,
    /// Round them all.
    pub bounds_m: Corners,
}

/// For each list that is dealt out, the share of each of its items.
pub type Order = Vec<Vec<usize>>;

/// Picks one of the lists.
type List<T> = fn(&mut Objects) -> &mut Vec<T>;

/// Something that is done to each list that is dealt out, in turn.
trait ListJob {
    fn run<T>(&mut self, list: List<T>, bounds_m: impl Fn(&T) -> Corners);
}

/// `town_bounds_m` gives the bounds of a town's batches.
fn run_on_each_list(job: &mut impl ListJob, town_bounds_m: impl Fn(&Town) -> Vec<Vec2>) {
    let of_line = |points: &[[f32; 3]]| bounds_of(points.iter().copied().map(flat), 0.0);
    let of_outline = |outline: &[[f32; 2]]| bounds_of(corners(outline), 0.0);

    job.run(|all| &mut all.batches, |batch| bounds_of_batch(batch));
    job.run(
        |all| &mut all.layout.towns,
        |town| bounds_of(places_in(town).chain(town_bounds_m(town)), 0.0),
    );
    job.run(
        |all| &mut all.layout.sites,
        |site| bounds_of(footprints(&site.buildings).chain(corners(&site.yard)), 0.0),
    );
    job.run(
        |all| &mut all.layout.buildings,
        |one| of_outline(&one.footprint),
    );
    job.run(
        |all| &mut all.layout.props,
        |prop| of_line(&[prop.position]),
    );
    job.run(|all| &mut all.layout.roads, |road| of_line(&road.points));
    job.run(
        |all| &mut all.layout.ferries,
        |ferry| of_line(&ferry.points),
    );
    job.run(|all| &mut all.layout.walls, |wall| of_line(&wall.points));
    job.run(|all| &mut all.layout.gates, |gate| of_line(&gate.points));
    job.run(
        |all| &mut all.layout.bridges,
        |bridge| of_line(&bridge.points),
    );
    job.run(
        |all| &mut all.layout.jetties,
        |jetty| of_line(&jetty.points),
    );
    job.run(|all| &mut all.layout.quays, |quay| of_line(&quay.points));
    job.run(
        |all| &mut all.layout.fields,
        |field| of_outline(&field.outline),
    );
    job.run(
        |all| &mut all.layout.borders,
        |border| of_outline(&border.points),
    );
    job.run(|all| &mut all.layout.rivers, |river| of_line(&river.points));
    job.run(
        |all| &mut all.layout.lakes,
        |lake| of_outline(&lake.outline),
    );
}

fn corners(outline: &[[f32; 2]]) -> impl Iterator<Item = Vec2> {
    outline.iter().map(|&corner| corner.into())
}

fn footprints(buildings: &[Building]) -> impl Iterator<Item = Vec2> {
    (buildings.iter()).flat_map(|building| corners(&building.footprint))
}

fn places_in(town: &Town) -> impl Iterator<Item = Vec2> {
    let streets = town.streets.iter().flat_map(|street| &street.points);
    (streets.copied().chain([town.centre]).map(flat))
        .chain(footprints(&town.buildings))
        .chain(town.yards.iter().flat_map(|yard| corners(&yard.outline)))
        .chain(town.plazas.iter().flat_map(|plaza| corners(&plaza.outline)))
}

/// Returns the rectangle round the positions of a batch's instances.
fn bounds_of_batch(batch: &Batch) -> Corners {
    let mut places_m = Vec::new();
    // Every batch is validated when it is loaded, so this cannot fail.
    let _ = batch.each_instance(&mut Vec::new(), |instance| {
        places_m.push((batch.origin + instance.position).xz());
        Ok(())
    });
    bounds_of(places_m, 0.0)
}

struct Dealing<'a> {
    all: &'a mut Objects,
    sectors: Sectors,
    shares: Vec<Share>,
    /// By sector, and by whether what it holds is longer than that. Kept with the long roads and
    /// rivers, a town would be unpacked for every place that they pass.
    indices: HashMap<(usize, bool), usize>,
    order: Order,
}

impl ListJob for Dealing<'_> {
    fn run<T>(&mut self, list: List<T>, bounds_m: impl Fn(&T) -> Corners) {
        let mut order = Vec::new();
        for item in mem::take(list(self.all)) {
            let [min, max] = bounds_m(&item);
            let is_long =
                self.sectors.count() > 1 && (max - min).cmpgt(self.sectors.side_m()).any();
            let home = (self.sectors.at(min / 2.0 + max / 2.0), is_long);
            let index = *self.indices.entry(home).or_insert(self.shares.len());
            if index == self.shares.len() {
                self.shares.push(Share {
                    objects: Objects::default(),
                    bounds_m: [min, max],
                });
            }
            let share = &mut self.shares[index];
            share.bounds_m = [share.bounds_m[0].min(min), share.bounds_m[1].max(max)];
            list(&mut share.objects).push(item);
            order.push(index);
        }
        self.order.push(order);
    }
}

/// Leaves in `all` only what belongs to no one place.
pub fn deal(all: &mut Objects, sectors: Sectors) -> (Vec<Share>, Order) {
    // An aspect may select a batch by its town's name, so the town is unpacked wherever that is.
    let mut by_town: HashMap<String, Vec<Vec2>> = HashMap::new();
    for batch in all.batches.iter().filter(|batch| batch.count > 0) {
        let town = by_town.entry(batch.header.town.clone()).or_default();
        town.extend(bounds_of_batch(batch));
    }
    let mut dealing = Dealing {
        all,
        sectors,
        shares: Vec::new(),
        indices: HashMap::new(),
        order: Order::new(),
    };
    run_on_each_list(&mut dealing, |town| {
        by_town.get(&town.id).cloned().unwrap_or_default()
    });
    (dealing.shares, dealing.order)
}

struct Gathering<'a> {
    all: &'a mut Objects,
    shares: Vec<Option<Objects>>,
    order: std::vec::IntoIter<Vec<usize>>,
    is_sound: bool,
}

impl ListJob for Gathering<'_> {
    fn run<T>(&mut self, list: List<T>, _: impl Fn(&T) -> Corners) {
        let take_items = |share: &mut Objects| mem::take(list(share)).into_iter();
        let shares = self.shares.iter_mut();
        let mut items = Vec::from_iter(shares.map(|share| share.as_mut().map(take_items)));
        for index in self.order.next().unwrap_or_default() {
            match items.get_mut(index) {
                Some(Some(of_share)) if of_share.len() > 0 => {
                    list(self.all).extend(of_share.next())
                }
                Some(None) => {}
                _ => self.is_sound = false,
            }
        }
        self.is_sound &= items.iter().flatten().all(|left| left.len() == 0);
    }
}

/// Adds the shares that were unpacked to `all`. Returns whether they fit the order.
pub fn gather(all: &mut Objects, shares: Vec<Option<Objects>>, order: Order) -> bool {
    let mut gathering = Gathering {
        all,
        shares,
        order: order.into_iter(),
        is_sound: true,
    };
    run_on_each_list(&mut gathering, |_| Vec::new());
    gathering.is_sound
}
