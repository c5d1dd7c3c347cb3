//! Inflates instances, and sets aside what repeats: trees, rocks and kit pieces become an asset and a transform.

use glam::{Mat3, Quat, Vec3, Vec3A};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::weave::{Form, Frame, Level, Primitive, Sink, Value};
use worldloom_runtime::world::{Category, Inflater, Instance, World};

/// The `Height` that a tree's or a rock's asset is made with.
const ASSET_HEIGHT_M: f32 = 8.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Pose {
    pub fn at(translation: Vec3) -> Self {
        Self {
            translation,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
        }
    }

    /// Where something lies that is placed within this. This one must not be scaled.
    pub fn holding(self, inner: Self) -> Self {
        Self {
            translation: self.translation + self.rotation * inner.translation,
            rotation: (self.rotation * inner.rotation).normalize(),
            ..inner
        }
    }

    pub fn place(self, point: Vec3) -> Vec3 {
        self.translation + self.rotation * (point * self.scale)
    }
}

/// An asset's name ends in its level, as in `Conifer_3_LOD1`.
pub type Copies = Vec<(Rc<str>, Pose)>;

/// By material, since each surface of a brought mesh has its own: its asset, that one's size, and whether it is its first.
type Surfaces = HashMap<u16, (Rc<str>, Vec3, bool)>;

pub struct SharedMeshes {
    pub assets: BTreeMap<Rc<str>, Mesh>,
    inflater: Inflater,
    /// By generator, seed and level. `None` if it is not the same shape at every size.
    scaled: HashMap<(String, u32, u8), Option<Rc<str>>>,
    surfaces: Surfaces,
}

/// A name that is safe in a path, and in any format.
pub fn file_safe(name: &str) -> String {
    name.replace(
        |character: char| !character.is_alphanumeric() && character != '-',
        "_",
    )
}

struct Sorter<'a> {
    assets: &'a mut BTreeMap<Rc<str>, Mesh>,
    surfaces: &'a Surfaces,
    mesh: &'a mut Mesh,
    copies: &'a mut Copies,
}

impl Sink for Sorter<'_> {
    fn add(&mut self, primitive: &Primitive<'_>) {
        let (
            frame,
            Self {
                assets, surfaces, ..
            },
        ) = (primitive.frame, &mut *self);
        let Some((name, size_m, is_first)) = (primitive.shape.form == Form::Mesh)
            .then(|| surfaces.get(&frame.material))
            .flatten()
        else {
            return self.mesh.add(primitive);
        };
        let [x, y, z] = frame.axes.map(|axis| Vec3::from(axis).normalize_or_zero());
        // No transform of an engine's can shear it, as a wall is sheared on a slope.
        if x.cross(y).dot(z) < 1.0 - 1e-6 || frame.size.min_element() <= 0.0 {
            return self.mesh.add(primitive);
        }
        let asset = assets.entry(name.clone()).or_default();
        if !asset.materials.contains(&frame.material) {
            let plain = Frame {
                origin: Vec3A::ZERO,
                axes: Vec3A::AXES,
                size: (*size_m).into(),
                ..*frame
            };
            asset.add(&Primitive {
                frame: &plain,
                ..*primitive
            });
        }
        let (rotation, scale) = (
            Quat::from_mat3(&Mat3::from_cols(x, y, z)).normalize(),
            Vec3::from(frame.size) * Vec3::from(frame.axes.map(Vec3A::length)) / size_m,
        );
        self.copies.extend(is_first.then(|| {
            (
                name.clone(),
                Pose {
                    translation: frame.origin.into(),
                    rotation,
                    scale,
                },
            )
        }));
    }
}

impl SharedMeshes {
    pub fn new(world: &World) -> Self {
        let mut surfaces = HashMap::new();
        for (name, own) in &world.parts.assets.meshes {
            let name: Rc<str> = file_safe(&name.replace('/', "_LOD")).into();
            for (index, surface) in own.iter().enumerate() {
                let material = world
                    .materials()
                    .iter()
                    .position(|material| material.name == surface.material);
                surfaces.extend(
                    material.map(|material| {
                        (material as u16, (name.clone(), surface.size_m, index == 0))
                    }),
                );
            }
        }
        Self {
            assets: BTreeMap::new(),
            inflater: Inflater::default(),
            scaled: HashMap::new(),
            surfaces,
        }
    }

    /// Adds what is its own to `mesh`, and the rest to `copies`, both measured from `origin`.
    pub fn inflate(
        &mut self,
        instance: &Instance<'_>,
        level: Level,
        origin: Vec3,
        mesh: &mut Mesh,
        copies: &mut Copies,
    ) -> Result<()> {
        let Level::Detail(number) = level else {
            return self.inflater.run_instance(instance, level, origin, mesh);
        };
        if let (Category::Nature, &[Value::Number(height_m)]) =
            (instance.category(), &instance.values[..])
            && let Some(asset) = self.scalable(instance, number)?
        {
            let (translation, rotation) = (
                Vec3::from(instance.position) - origin,
                Quat::from_rotation_y(instance.heading),
            );
            copies.push((
                asset,
                Pose {
                    translation,
                    rotation,
                    scale: Vec3::splat(height_m / ASSET_HEIGHT_M),
                },
            ));
            return Ok(());
        }
        self.inflater.run_instance(
            instance,
            level,
            origin,
            &mut Sorter {
                assets: &mut self.assets,
                surfaces: &self.surfaces,
                mesh,
                copies,
            },
        )
    }

    fn scalable(&mut self, instance: &Instance<'_>, level: u8) -> Result<Option<Rc<str>>> {
        let key = (instance.generator.to_owned(), instance.seed, level);
        if let Some(known) = self.scaled.get(&key) {
            return Ok(known.clone());
        }
        let mut grown = |scale: f32| {
            let (mut mesh, values) = (Mesh::default(), vec![Value::Number(ASSET_HEIGHT_M * scale)]);
            let mut specimen = instance.clone();
            specimen.position = [0.0; 3];
            specimen.heading = 0.0;
            specimen.values = values;
            self.inflater
                .inflate_instance(&specimen, level, [0.0; 3], &mut mesh)
                .map(|()| mesh)
        };
        let (mesh, others) = (grown(1.0)?, [(0.25, grown(0.25)?), (2.0, grown(2.0)?)]);
        let is_similar = |(scale, other): &(f32, Mesh)| {
            let mut pairs = mesh
                .positions
                .as_flattened()
                .iter()
                .zip(other.positions.as_flattened());
            mesh.materials == other.materials
                && pairs.all(|(own, other)| (own * scale - other).abs() < 2e-3)
        };
        let is_shared = !mesh.indices.is_empty()
            && !instance.world.reads_ground(instance.batch)
            && others.iter().all(is_similar);
        let name = is_shared.then(|| {
            Rc::from(format!(
                "{}_{}_LOD{level}",
                file_safe(instance.generator),
                instance.seed
            ))
        });
        self.assets.extend(name.clone().map(|name| (name, mesh)));
        Ok(self.scaled.entry(key).or_insert(name).clone())
    }
}
