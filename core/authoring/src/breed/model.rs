//! A bred model: a prop that was assembled from a kit of parts according to a genome (a set of
//! random seeds), and the components that it is made of.

use super::genome::Genome;
use super::mutation::Mutation;
use super::solid::Mass;
use glam::{Quat, Vec3};
use worldloom_runtime::geometry::{Bounds, Mesh};

/// A prop assembled from a kit's parts. Its base is over the origin, and its lowest point at Y = 0.
#[derive(Debug, Clone, PartialEq)]
pub struct BredModel {
    pub genome: Genome,
    /// The base, and then the other components in the order in which they were attached.
    pub components: Vec<Component>,
    /// Every attachment point of every component.
    pub points: Vec<PlacedPoint>,
    /// The sum of the components' masses. Where they overlap, both count.
    pub mass: Mass,
    pub bounds: Bounds,
}

/// An attachment point as it lies in a model.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PlacedPoint {
    pub position: Vec3,
    /// Whether a component is attached here.
    pub is_taken: bool,
}

/// One part of a kit as it appears in a model: mutated, sized and placed.
#[derive(Debug, Clone, PartialEq)]
pub struct Component {
    /// An index into the kit's parts.
    pub part: usize,
    /// An index into the kit's substances.
    pub substance: usize,
    /// The random seed that chose its attachment point, its part and its mutations.
    pub seed: u32,
    /// The index of its attachment point, among those that the model had when it was added.
    pub attachment: usize,
    /// The number of mutations, as chosen by the genome's trait seed.
    pub trait_count: u8,
    pub mutations: Vec<Mutation>,
    pub size: Vec3,
    /// The transform from its own frame to the model's, for each copy. A component on a repeated
    /// attachment point has several copies.
    pub transforms: Vec<RigidTransform>,
    /// Its mesh in its own frame. The materials are indices into `ModelBuilder::materials`.
    pub mesh: Mesh,
    /// The corners of each of its primitives, in its own frame.
    pub hulls: Vec<Vec<Vec3>>,
}

/// A rotation, and then a translation.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct RigidTransform {
    pub origin: Vec3,
    pub rotation: Quat,
}

impl RigidTransform {
    /// Transforms a point.
    pub fn apply(self, point: Vec3) -> Vec3 {
        self.origin + self.rotation * point
    }

    /// Returns the transform that applies `inner`, and then this one.
    pub(super) fn compose(self, inner: Self) -> Self {
        Self {
            origin: self.apply(inner.origin),
            rotation: self.rotation * inner.rotation,
        }
    }
}

impl Component {
    /// Returns the corners of each primitive of each copy, in the model's frame.
    pub fn placed_hulls(&self) -> impl Iterator<Item = Vec<Vec3>> {
        self.transforms.iter().flat_map(|transform| {
            self.hulls
                .iter()
                .map(|hull| hull.iter().map(|&corner| transform.apply(corner)).collect())
        })
    }

    /// Returns the corners of all its copies, in the model's frame.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.placed_hulls().flatten()
    }
}

impl BredModel {
    /// Returns the first component, to which the others are attached.
    pub(super) fn base(&self) -> &Component {
        &self.components[0]
    }

    /// Returns the corners of all its components.
    pub(super) fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.components.iter().flat_map(Component::corners)
    }

    /// Merges all the components into one mesh.
    pub fn mesh(&self) -> Mesh {
        let mut whole = Mesh::default();
        for component in &self.components {
            for &transform in &component.transforms {
                append_transformed(&mut whole, &component.mesh, transform);
            }
        }
        whole
    }
}

fn append_transformed(whole: &mut Mesh, part: &Mesh, transform: RigidTransform) {
    let first_vertex = whole.positions.len() as u32;

    for &position in &part.positions {
        whole
            .positions
            .push(transform.apply(position.into()).into());
    }
    for &normal in &part.normals {
        let turned = transform.rotation * Vec3::from(normal);
        whole.normals.push(turned.into());
    }
    whole.uvs.extend(&part.uvs);
    whole.materials.extend(&part.materials);
    for (vertex, &colour) in part.colours.iter().enumerate() {
        whole.set_vertex_colour(first_vertex as usize + vertex, colour);
    }

    let indices = part.indices.iter().map(|index| first_vertex + index);
    whole.indices.extend(indices);
}
