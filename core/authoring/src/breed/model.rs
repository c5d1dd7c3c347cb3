use super::{Change, Genome, Mass};
use glam::{Quat, Vec3};
use worldloom_runtime::geometry::{Bounds, Mesh};

/// It stands on the origin.
#[derive(Debug, Clone, PartialEq)]
pub struct Model {
    pub genome: Genome,
    /// The base, and then what was added to it.
    pub components: Vec<Component>,
    /// Every attachment point, and whether something is on it.
    pub points: Vec<(Vec3, bool)>,
    /// Where parts overlap, both count.
    pub mass: Mass,
    pub bounds: Bounds,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Component {
    /// Indices into the kit's lists.
    pub part: usize,
    pub substance: usize,
    /// Its own mutation seed.
    pub seed: u32,
    /// The number of its point, among those of the model so far.
    pub attachment: usize,
    /// How many the trait seed gave it, and what they did: each a change, an axis or else all, and an amount.
    pub trait_count: u8,
    pub mutations: Vec<(Change, Option<usize>, f32)>,
    pub size: Vec3,
    /// More than one on a point that repeats.
    pub places: Vec<Place>,
    /// In its own frame, with the nursery's materials.
    pub mesh: Mesh,
    /// The corners of each of its shapes, in its own frame.
    pub hulls: Vec<Vec<Vec3>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Place {
    pub origin: Vec3,
    pub rotation: Quat,
}

impl Place {
    pub fn of(self, point: Vec3) -> Vec3 {
        self.origin + self.rotation * point
    }
}

impl Component {
    /// In the model's space.
    pub fn placed_hulls(&self) -> impl Iterator<Item = Vec<Vec3>> {
        self.places.iter().flat_map(|place| {
            self.hulls
                .iter()
                .map(|hull| hull.iter().map(|&corner| place.of(corner)).collect())
        })
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.placed_hulls().flatten()
    }
}

impl Model {
    pub fn mesh(&self) -> Mesh {
        let mut whole = Mesh::default();
        for (mesh, place) in self
            .components
            .iter()
            .flat_map(|it| it.places.iter().map(|place| (&it.mesh, place)))
        {
            let first = whole.positions.len() as u32;
            whole.positions.extend(
                mesh.positions
                    .iter()
                    .map(|&position| place.of(position.into()).to_array()),
            );
            whole.normals.extend(
                mesh.normals
                    .iter()
                    .map(|&normal| (place.rotation * Vec3::from(normal)).to_array()),
            );
            whole.uvs.extend(&mesh.uvs);
            whole.materials.extend(&mesh.materials);
            whole
                .indices
                .extend(mesh.indices.iter().map(|corner| first + corner));
        }
        whole
    }
}
