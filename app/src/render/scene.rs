//! What there is to draw, made off the UI thread. Only cells that changed, or that need another level, are inflated.

use super::arrangement::{Arranger, Member};
use super::census::Census;
use super::landscape::Landscape;
use glam::Vec3;
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use worldloom_authoring::export::Triangles;
use worldloom_runtime::geometry::{Bounds, Key};
use worldloom_runtime::weave::Level;
use worldloom_runtime::{Inflater, Mesh, Result, World};

/// The most that a scene's meshes take, and the most that is kept of meshes that it no longer uses.
const MOST_BYTES: usize = 640 << 20;
const MOST_SPARE_BYTES: usize = 128 << 20;
const BYTES_A_TRIANGLE: usize = 80;
/// When more than this is still to be inflated, the nearest cells come first and the rest are coarse meanwhile.
const TRIANGLES_A_PASS: usize = 700_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    BySize,
    Level(u8),
    /// One level to the left of a line, and another to the right.
    Wipe([u8; 2]),
}

/// What a scene is made for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LodView {
    pub detail: Detail,
    pub eye: Vec3,
    /// The pixels that a metre covers from a metre away.
    pub focal_px: f32,
}

#[derive(Clone)]
pub struct Scene {
    pub world: Arc<World>,
    pub detail: Detail,
    pub landscape: Arc<Landscape>,
    pub parts: Vec<Part>,
    pub materials: Vec<worldloom_runtime::Material>,
    /// For each level, were it used for everything. Empty until all has been counted.
    pub triangles: Vec<Triangles>,
    /// Whether finer meshes are still to come.
    pub is_streaming: bool,
    /// Whether far things are coarser than they should be, to keep to a budget.
    pub is_thrifty: bool,
}

#[derive(Clone)]
pub struct Part {
    /// Equal for parts with the same mesh.
    pub key: Key,
    pub origin: Vec3,
    pub bounds: Bounds,
    pub mesh: Arc<Mesh>,
    /// What it is made of, each with the vertices and the triangles up to its end.
    pub members: Arc<[(Member, [u32; 2])]>,
    /// In a wipe, the side that it is drawn on.
    pub side: Option<usize>,
}

impl Scene {
    /// Of all but the ground and its water, by level.
    pub fn shown_triangles(&self) -> Vec<usize> {
        let mut counts = vec![0; self.world.level_count().into()];
        for part in &self.parts {
            let starts = std::iter::once(0).chain(part.members.iter().map(|(_, ends)| ends[1]));
            part.members
                .iter()
                .zip(starts)
                .for_each(|((member, ends), start)| {
                    counts[usize::from(member.level)] += (ends[1] - start) as usize
                });
        }
        counts
    }

    pub fn mesh_bytes(&self) -> usize {
        self.parts.iter().map(|part| part.mesh.byte_count()).sum()
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        let names = |scene: &Self| {
            HashSet::<_>::from_iter(scene.parts.iter().map(|part| (part.key, part.side)))
        };
        Arc::ptr_eq(&self.landscape, &other.landscape) && names(self) == names(other)
    }

    /// The instance that a ray meets first on one side of a wipe, and where.
    pub fn pick(&self, from: Vec3, direction: Vec3, side: usize) -> Option<(Member, Vec3)> {
        let is_met = |part: &&Part| {
            let [near, far] =
                [part.bounds.min, part.bounds.max].map(|corner| (corner - from) / direction);
            part.side.is_none_or(|own| own == side)
                && near.min(far).max_element().max(0.0) <= near.max(far).min_element()
        };
        let hits =
            self.parts.iter().filter(is_met).filter_map(|part| {
                Some((part.mesh.first_hit(from - part.origin, direction)?, part))
            });
        let ((distance_m, vertex), part) = hits.min_by(|a, b| a.0.0.total_cmp(&b.0.0))?;
        Some((
            part.members
                .iter()
                .find(|(_, ends)| vertex < ends[0] as usize)?
                .0,
            from + direction * distance_m,
        ))
    }
}

#[derive(Default)]
pub struct SceneBuilder {
    landscape: Option<Arc<Landscape>>,
    /// With the world that it is of.
    census: Option<(Arc<World>, Vec<Arc<Census>>)>,
    arranger: Arranger,
    /// Each with the pass in which it was last used.
    parts: HashMap<Key, (Part, usize)>,
    pass: usize,
}

impl SceneBuilder {
    /// Takes passes until nothing is left to stream.
    pub fn build(&mut self, world: &Arc<World>, outlook: LodView) -> Result<Scene> {
        loop {
            let scene = self.pass(world, outlook)?;
            if !scene.is_streaming {
                return Ok(scene);
            }
        }
    }

    /// A world that is mostly new gets a rough count first, so that it can be shown at once.
    fn census(&mut self, world: &Arc<World>) -> Result<Vec<Arc<Census>>> {
        let (earlier, known) = self.census.take().unzip();
        let known: HashMap<Key, Arc<Census>> = known
            .into_iter()
            .flatten()
            .map(|own| (own.fingerprint, own))
            .collect();
        let fingerprints: Vec<Key> = (0..world.batch_count())
            .into_par_iter()
            .map(|batch| world.batch_fingerprint(batch))
            .collect();
        let is_hasty = earlier.is_none()
            || fingerprints
                .iter()
                .filter(|key| known.contains_key(key))
                .count()
                < fingerprints.len() / 10;
        let count = |(batch, &fingerprint): (usize, &Key)| {
            let own = known.get(&fingerprint).cloned().map_or_else(
                || Census::rough(world, batch, fingerprint).map(Arc::new),
                Ok,
            )?;
            if own.is_complete() || is_hasty {
                Ok(own)
            } else {
                own.completed(world, batch).map(Arc::new)
            }
        };
        let census: Vec<_> = fingerprints
            .par_iter()
            .enumerate()
            .map(count)
            .collect::<Result<_>>()?;
        Ok(self.census.insert((world.clone(), census)).1.clone())
    }

    pub fn pass(
        &mut self,
        world: &Arc<World>,
        LodView {
            detail,
            eye,
            focal_px,
        }: LodView,
    ) -> Result<Scene> {
        let landscape = Landscape::of(world, self.landscape.take());
        (self.landscape, self.pass) = (Some(landscape.clone()), self.pass + 1);
        let (census, most) = (self.census(world)?, MOST_BYTES / BYTES_A_TRIANGLE);
        let views = match detail {
            Detail::BySize => vec![(None, None, most.min(world.config.viewing.budget as usize))],
            Detail::Level(level) => vec![(None, Some(level), most)],
            Detail::Wipe(levels) => (0..2)
                .map(|side| (Some(side), Some(levels[side]), most / 2))
                .collect(),
        };
        let (mut cells, mut wanted, mut is_thrifty) = (
            self.arranger.gather(world, &census, eye, focal_px),
            Vec::new(),
            false,
        );
        for (side, forced, budget) in views {
            is_thrifty |= self
                .arranger
                .choose_levels(world, &census, &mut cells, forced, budget);
            wanted.extend(cells.iter().map(|cell| (side, cell.members.clone())));
        }
        let is_counted = census.iter().all(|own| own.is_complete());
        let (mut is_streaming, mut allowance) = (!is_counted, TRIANGLES_A_PASS);
        wanted.sort_by_key(|(_, members)| {
            census[members[0].batch as usize].bounds[members[0].instance as usize].distance_to(eye)
                as u32
        });
        for (_, members) in wanted
            .iter_mut()
            .filter(|(_, members)| !self.parts.contains_key(&key_of(members, &census)))
        {
            let cost = members
                .iter()
                .map(|it| {
                    census[it.batch as usize].triangles[usize::from(it.level)][it.instance as usize]
                        as usize
                })
                .sum();
            if allowance == 0
                && members
                    .iter()
                    .any(|member| member.level + 1 < world.level_count())
            {
                members
                    .iter_mut()
                    .for_each(|member| member.level = world.level_count() - 1);
                is_streaming = true;
            }
            allowance = allowance.saturating_sub(cost);
        }
        let part = |(side, members): &(Option<usize>, Vec<Member>)| {
            let key = key_of(members, &census);
            let part = self.parts.get(&key).map_or_else(
                || inflate(world, members, key),
                |(part, _)| Ok(part.clone()),
            )?;
            // The same mesh may now be of other batches.
            Ok(Part {
                side: *side,
                members: members
                    .iter()
                    .zip(&*part.members)
                    .map(|(member, (_, ends))| (*member, *ends))
                    .collect(),
                ..part
            })
        };
        let parts: Vec<Part> = wanted
            .par_iter()
            .with_max_len(1)
            .map(part)
            .collect::<Result<_>>()?;
        self.keep(&parts);

        let total = |level: usize| {
            let mut sum = Triangles {
                terrain: landscape.triangles[level],
                buildings: 0,
                other: landscape.water.triangle_count(),
            };
            let counts = census.iter().map(|own| {
                own.triangles[level]
                    .iter()
                    .map(|&count| count as usize)
                    .sum()
            });
            world
                .parts
                .batches
                .iter()
                .zip(counts)
                .for_each(|(batch, count)| sum.add(batch.header.category, count));
            sum
        };
        let triangles = (0..world.level_count().into())
            .filter(|_| is_counted)
            .map(total)
            .collect();
        Ok(Scene {
            world: world.clone(),
            detail,
            landscape,
            parts,
            materials: world.materials().into(),
            triangles,
            is_streaming,
            is_thrifty,
        })
    }

    /// Forgets the meshes that have gone longest unused, beyond what can be spared.
    fn keep(&mut self, parts: &[Part]) {
        self.parts.extend(
            parts
                .iter()
                .map(|part| (part.key, (part.clone(), self.pass))),
        );
        let mut spare: Vec<_> = self
            .parts
            .values()
            .filter(|(_, pass)| *pass != self.pass)
            .map(|(part, pass)| (*pass, part.mesh.byte_count(), part.key.0))
            .collect();
        spare.sort_unstable_by_key(|&(pass, ..)| std::cmp::Reverse(pass));
        let mut bytes = 0;
        for (_, own, key) in spare {
            bytes += own;
            if bytes > MOST_SPARE_BYTES {
                self.parts.remove(&Key(key));
            }
        }
    }
}

fn key_of(members: &[Member], census: &[Arc<Census>]) -> Key {
    members.iter().fold(Key::default(), |key, it| {
        key.with(
            census[it.batch as usize].fingerprint.0
                ^ (u64::from(it.instance) << 8 | u64::from(it.level)),
        )
    })
}

/// The members are in the order of their batches and their instances.
fn inflate(world: &World, members: &[Member], key: Key) -> Result<Part> {
    let (mut mesh, mut inflater, mut ends) = (Mesh::default(), Inflater::default(), Vec::new());
    let origin = world.parts.batches[members[0].batch as usize].origin;
    let end_of = |mesh: &Mesh| [mesh.positions.len() as u32, mesh.triangle_count() as u32];
    for own in members.chunk_by(|a, b| a.batch == b.batch) {
        let (batch, first, mut ahead) = (
            own[0].batch as usize,
            mesh.positions.len(),
            own.iter().peekable(),
        );
        inflater.run_some(world, batch, &mut mesh, |mesh, number| {
            let member = ahead.next_if(|member| member.instance as usize == number)?;
            ends.push(end_of(mesh));
            Some(Level::Detail(member.level))
        })?;
        let shift = world.parts.batches[batch].origin - origin;
        mesh.positions[first..]
            .iter_mut()
            .for_each(|position| *position = (Vec3::from(*position) + shift).into());
    }
    ends.push(end_of(&mesh));
    let bounds = mesh.bounds().map_or(
        Bounds {
            min: origin,
            max: origin,
        },
        |bounds| bounds.moved(origin),
    );
    Ok(Part {
        key,
        origin,
        bounds,
        mesh: mesh.into(),
        members: members
            .iter()
            .copied()
            .zip(ends.into_iter().skip(1))
            .collect(),
        side: None,
    })
}
