//! Assembles the model that a genome (a set of random seeds) describes. It starts with a base, and
//! attaches one randomly chosen and mutated part after another to the components placed so far.
//!
//! A part is a template in the kit, and a component is one use of a part in a model. A substance is
//! what a component is made of, such as iron.

use super::genome::{BASE_COMPONENT, Genome, Seeds};
use super::model::{BredModel, Component, PlacedPoint, RigidTransform};
use super::mutation::MutatedPart;
use super::part_kit::{AttachmentPoint, PART_ORIGIN, PartKit, Role};
use super::solid::{Mass, nearest_within};
use glam::{BVec3, Quat, Vec3};
use std::f32::consts::TAU;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Bounds, Key, Mesh};
use worldloom_runtime::weave::{Invocation, Machine, PlacedPrimitive, Sink, Tape, Value};

/// The maximum number of copies of one component. Without it, repeated attachment points on
/// repeated parts would multiply exponentially.
const MAX_COPIES: usize = 16;
/// The material index of a vertex whose part gave it no material.
const DEFAULT_MATERIAL: u16 = 0;

/// Assembles models from a kit of parts.
pub struct Assembler<'a> {
    pub kit: &'a PartKit,
    /// For each part, the compiled program that builds its mesh at a given size.
    pub tapes: &'a [Tape],
    /// The index of the first substance's material. The materials of the other substances follow it
    /// in order.
    pub first_substance_material: usize,
}

/// An attachment point on the partly assembled model.
struct Socket<'a> {
    /// Only a part whose `fits` names this kind can attach here.
    kind: &'a str,
    /// Where each copy of the socket is, in the model's frame.
    transforms: Vec<RigidTransform>,
    /// The size of the component that carries the socket.
    host_size: Vec3,
    is_taken: bool,
}

impl<'a> Assembler<'a> {
    /// Assembles a genome's model, with its lowest point at Y = 0.
    pub fn grow(&self, genome: &Genome) -> Result<BredModel> {
        let base_kinds = self.kit.role(BASE_COMPONENT).kinds.iter();
        let mut base_sockets: Vec<Socket> =
            base_kinds.map(|kind| Socket::at_origin(kind)).collect();
        let base = self.attach(genome.seeds, BASE_COMPONENT, &mut base_sockets)?;

        let mut sockets = self.sockets_of(&base);
        let mut components = vec![base];
        for number in 1..=self.kit.component_count(genome.seeds) {
            let component = self.attach(genome.seeds_of(number), number, &mut sockets)?;
            sockets.extend(self.sockets_of(&component));
            components.push(component);
        }

        let Some(bounds) = Bounds::around(components.iter().flat_map(Component::corners)) else {
            return Err(Error::invalid(&self.kit.name, "its parts draw nothing"));
        };

        // Stand the model on the ground.
        let lift = Vec3::NEG_Y * bounds.min.y;
        for component in &mut components {
            for transform in &mut component.transforms {
                transform.origin += lift;
            }
        }
        let mut points = Vec::new();
        for socket in &sockets {
            for transform in &socket.transforms {
                points.push(PlacedPoint {
                    position: transform.origin + lift,
                    is_taken: socket.is_taken,
                });
            }
        }

        Ok(BredModel {
            genome: genome.clone(),
            mass: self.total_mass(&components),
            components,
            points,
            bounds: bounds.moved(lift),
        })
    }

    /// Creates the model's component at index `number`, attaches it to one of the sockets, and
    /// marks that socket as taken.
    fn attach(&self, seeds: Seeds, number: u8, sockets: &mut [Socket<'_>]) -> Result<Component> {
        let role = self.kit.role(number);
        // The trait seed decides the substance and the number of mutations.
        let trait_key = seeds.trait_key(number);
        let substance = pick(&role.substances, trait_key.label("colour"));
        let trait_count = if number == BASE_COMPONENT {
            0
        } else {
            trait_key.below(usize::from(self.kit.max_traits) + 1) as u8
        };

        // The mutation seed decides the socket, the part and the mutations themselves.
        let seed = seeds.mutation_seed(number);
        let key = Key::new(seed.into());
        let attachment = pick(&best_sockets(sockets, role), key.label("point"));
        let socket = &mut sockets[attachment];
        socket.is_taken = true;

        let part_index = pick(&self.parts_that_fit(socket.kind), key.label("part"));
        let part = &self.kit.parts[part_index];
        let mutated = MutatedPart::new(part, key, trait_count);
        // Along each axis that the part `follows`, its size is a multiple of its host's.
        let host_scale = Vec3::select(BVec3::from(part.follows), socket.host_size, Vec3::ONE);
        let size = part.size * mutated.scale * host_scale;
        let PartShape { mesh, hulls } = self.build_shape(part_index, size, substance)?;

        let root = joint_position(&mesh, size, mutated.root);
        let on_socket = RigidTransform {
            origin: mutated.rotation * -root,
            rotation: mutated.rotation,
        };
        let copies = socket.transforms.iter();

        Ok(Component {
            part: part_index,
            substance,
            seed,
            attachment,
            trait_count,
            mutations: mutated.mutations,
            size,
            transforms: copies.map(|copy| copy.compose(on_socket)).collect(),
            mesh,
            hulls,
        })
    }

    fn parts_that_fit(&self, kind: &str) -> Vec<usize> {
        let parts = &self.kit.parts;
        (0..parts.len())
            .filter(|&index| parts[index].fits == kind)
            .collect()
    }

    /// Builds a part's mesh at a size. Vertices with no material get the substance's material.
    fn build_shape(&self, part: usize, size: Vec3, substance: usize) -> Result<PartShape> {
        let instance = Invocation {
            values: &[Value::Vector(size)],
            ..Invocation::default()
        };
        let mut shape = PartShape::default();
        Machine::default().run(&self.tapes[part], &instance, &mut shape)?;

        for material in &mut shape.mesh.materials {
            if *material == DEFAULT_MATERIAL {
                *material = (self.first_substance_material + substance) as u16;
            }
        }
        Ok(shape)
    }

    /// Returns the sockets that a component adds to the model.
    fn sockets_of(&self, host: &Component) -> Vec<Socket<'a>> {
        let points = &self.kit.parts[host.part].points;
        points.iter().map(|point| Socket::on(host, point)).collect()
    }

    fn total_mass(&self, components: &[Component]) -> Mass {
        let masses = components.iter().flat_map(|component| {
            let density = self.kit.substances[component.substance].density;
            let mass = Mass::of(&component.mesh, density);
            component.transforms.iter().map(move |transform| Mass {
                centre: transform.apply(mass.centre),
                ..mass
            })
        });
        masses.sum()
    }
}

impl<'a> Socket<'a> {
    /// Creates a socket at the origin, for the base.
    fn at_origin(kind: &'a str) -> Self {
        Self {
            kind,
            transforms: vec![RigidTransform::default()],
            host_size: Vec3::ONE,
            is_taken: false,
        }
    }

    /// Creates the socket for one attachment point, repeated around its host and on each copy of
    /// the host.
    fn on(host: &Component, point: &'a AttachmentPoint) -> Self {
        let mut around_host = Vec::new();
        for copy in 0..point.around {
            let turn = Quat::from_rotation_y(TAU * f32::from(copy) / f32::from(point.around));
            let fraction = turn * (point.at - PART_ORIGIN) + PART_ORIGIN;
            around_host.push(RigidTransform {
                origin: joint_position(&host.mesh, host.size, fraction),
                rotation: turn * point.rotation,
            });
        }

        let transforms = host
            .transforms
            .iter()
            .flat_map(|outer| around_host.iter().map(|&inner| outer.compose(inner)))
            .take(MAX_COPIES)
            .collect();
        Self {
            kind: &point.kind,
            transforms,
            host_size: host.size,
            is_taken: false,
        }
    }
}

/// Returns the indices of the sockets that suit a role best: the free sockets of a kind that it
/// allows. If there are none, it falls back to occupied sockets and then to other kinds, so that
/// every component can be attached.
fn best_sockets(sockets: &[Socket<'_>], role: &Role) -> Vec<usize> {
    // Tuples compare in order, so the wrong kind is worse than an occupied socket.
    let penalty = |socket: &Socket<'_>| {
        let is_wrong_kind = !role.kinds.iter().any(|kind| kind == socket.kind);
        (is_wrong_kind, socket.is_taken)
    };

    let min_penalty = sockets.iter().map(penalty).min();
    (0..sockets.len())
        .filter(|&index| Some(penalty(&sockets[index])) == min_penalty)
        .collect()
}

/// Picks one of `indices` at random. Validating the kit ensures that the list is never empty.
fn pick(indices: &[usize], key: Key) -> usize {
    indices[key.below(indices.len())]
}

/// Returns the point in or on a part's mesh that is nearest to `fraction`, a position in the part's
/// box from 0 to 1. With both ends of a joint inside their parts, the parts touch whatever their
/// shapes.
fn joint_position(mesh: &Mesh, size: Vec3, fraction: Vec3) -> Vec3 {
    nearest_within(mesh, (fraction - PART_ORIGIN) * size)
}

/// Collects the geometry that a part's program outputs.
#[derive(Default)]
struct PartShape {
    mesh: Mesh,
    /// The distinct corners of each primitive.
    hulls: Vec<Vec<Vec3>>,
}

impl Sink for PartShape {
    fn add(&mut self, primitive: &PlacedPrimitive<'_>) {
        let first = self.mesh.positions.len();
        self.mesh.add(primitive);

        let mut corners = self.mesh.positions[first..].to_vec();
        corners.sort_by_key(|corner| corner.map(f32::to_bits));
        corners.dedup();
        if !corners.is_empty() {
            self.hulls
                .push(corners.into_iter().map(Vec3::from).collect());
        }
    }
}
