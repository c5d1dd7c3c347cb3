//! Builds ("inflates") the meshes of a world's placed objects for export, and finds the geometry
//! that repeats. A tree, a rock or an imported mesh becomes one shared mesh, called an asset, and a
//! pose (a transform) for each copy of it.

use super::hulls::mesh_of_hulls;
use super::names::file_safe;
use super::pose::Pose;
use glam::{Mat3, Quat, Vec3, Vec3A};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::weave::{
    Form, Level, LocalFrame, Material, PlacedPrimitive, Scaling, Sink, Value,
};
use worldloom_runtime::world::{Category, Inflater, Instance, World};

/// The value of the generator's `Height` property at which a tree's or a rock's asset is built.
const ASSET_HEIGHT_M: f32 = 8.0;
/// A generator is also run at these multiples of that height, to test whether its output only
/// scales uniformly.
const TRIAL_SCALES: [f32; 2] = [0.25, 2.0];
/// In that test, how far a vertex may be from its position in the scaled asset.
const SCALING_TOLERANCE_M: f32 = 2e-3;
/// Three unit axes that span less than this volume are sheared or mirrored.
const MIN_AXES_VOLUME: f32 = 1.0 - 1e-6;

/// The name of an asset. It ends in the level of detail, as in `Conifer_3_LOD1`.
pub type AssetName = Arc<str>;

/// One use of an asset.
pub struct AssetCopy {
    pub asset: AssetName,
    pub pose: Pose,
}

/// The geometry of one or more instances.
#[derive(Default)]
pub struct Inflated {
    /// The geometry that is not shared.
    pub mesh: Mesh,
    pub copies: Vec<AssetCopy>,
    /// The vertices of each box in the mesh.
    pub boxes: Vec<Range<usize>>,
}

impl Inflated {
    pub fn clear(&mut self) {
        self.mesh.clear();
        self.copies.clear();
        self.boxes.clear();
    }

    /// Moves the copies into the mesh.
    pub fn bake_copies(&mut self, shared: &SharedMeshes) {
        for AssetCopy { asset, pose } in self.copies.drain(..) {
            let first = self.mesh.positions.len();
            self.mesh.append(shared.asset(&asset));
            for position in &mut self.mesh.positions[first..] {
                *position = pose.transform_point((*position).into()).into();
            }
            for normal in &mut self.mesh.normals[first..] {
                *normal = pose.transform_normal((*normal).into()).into();
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.mesh.indices.is_empty() && self.copies.is_empty()
    }
}

impl Sink for Inflated {
    fn add(&mut self, primitive: &PlacedPrimitive<'_>) {
        let first = self.mesh.positions.len();
        self.mesh.add(primitive);
        if primitive.shape.form == Form::Box {
            self.boxes.push(first..self.mesh.positions.len());
        }
    }

    fn triangles_held(&self) -> usize {
        self.mesh.triangle_count()
    }

    fn as_mesh(&mut self) -> Option<&mut Mesh> {
        Some(&mut self.mesh)
    }
}

/// An imported mesh. It is drawn as one primitive for each of its materials.
struct ImportedMesh {
    asset: AssetName,
    size_m: Vec3,
    /// The primitives are drawn together, so only the one with this material counts as a copy.
    first_material: Option<usize>,
}

/// One shape of a tree or rock.
#[derive(PartialEq, Eq, Hash)]
struct NatureVariant {
    generator: String,
    seed: u32,
    level: u8,
}

/// Meshes instances, and caches the assets that they use.
pub struct SharedMeshes {
    inflater: Inflater,
    assets: BTreeMap<AssetName, Mesh>,
    /// The asset for each variant of a tree or rock. `None` if the variant's shape depends on its
    /// size.
    nature_assets: HashMap<NatureVariant, Option<AssetName>>,
    /// In the order of the world's assets.
    imported_meshes: Vec<ImportedMesh>,
}

impl SharedMeshes {
    pub fn new(world: &World) -> Self {
        Self {
            inflater: Inflater::default(),
            assets: BTreeMap::new(),
            nature_assets: HashMap::new(),
            imported_meshes: imported_meshes(world),
        }
    }

    /// Returns the mesh of an asset that a copy from [`Self::inflate`] names.
    pub fn asset(&self, name: &str) -> &Mesh {
        &self.assets[name]
    }

    /// Returns whether an asset is a tree, a bush or a rock. Its copies then stand upright, and are
    /// scaled alike along every axis.
    pub fn is_plant(&self, name: &str) -> bool {
        let mut plants = self.nature_assets.values().flatten();
        plants.any(|plant| **plant == *name)
    }

    /// Appends an instance's geometry to `inflated`, relative to `origin`. Colliders are never
    /// shared.
    pub fn inflate(
        &mut self,
        instance: &Instance<'_>,
        level: Level,
        origin: Vec3,
        inflated: &mut Inflated,
    ) -> Result<()> {
        let Level::Detail(detail) = level else {
            return self.inflate_colliders(instance, origin, &mut inflated.mesh);
        };

        // The only property that a tree or rock sets is its height.
        if instance.category() == Category::Nature
            && let &[Value::Number(height_m)] = &instance.values[..]
            && let Some(asset) = self.nature_asset(instance, detail)?
        {
            let pose = Pose {
                translation: Vec3::from(instance.position) - origin,
                rotation: Quat::from_rotation_y(instance.heading),
                scale: Vec3::splat(height_m / ASSET_HEIGHT_M),
            };
            inflated.copies.push(AssetCopy { asset, pose });
            return Ok(());
        }

        if instance.scale != 1.0 {
            return self.inflate_scaled(instance, level, origin, inflated);
        }
        // A plain mesh is modelled unturned, so its bays round as they do in the editor.
        if self.imported_meshes.is_empty() {
            return self
                .inflater
                .run_instance(instance, level, origin, inflated);
        }
        let mut sink = SharingSink {
            assets: &mut self.assets,
            imported_meshes: &self.imported_meshes,
            inflated,
        };
        self.inflater
            .run_instance(instance, level, origin, &mut sink)
    }

    fn inflate_colliders(
        &mut self,
        instance: &Instance<'_>,
        origin: Vec3,
        mesh: &mut Mesh,
    ) -> Result<()> {
        if instance.category() == Category::Nature {
            let mut colliders = Vec::new();
            self.inflater
                .colliders(instance, origin.into(), &mut colliders)?;
            if let Some(hulls) = mesh_of_hulls(&colliders) {
                mesh.append(&hulls);
                return Ok(());
            }
        }
        self.inflater
            .run_instance(instance, Level::Physics, origin, mesh)
    }

    /// Appends some storeys of an instance's interior, at level 0 or as colliders.
    pub fn inflate_interior(
        &mut self,
        instance: &Instance<'_>,
        level: Level,
        storeys: Range<usize>,
        origin: Vec3,
        mesh: &mut Mesh,
    ) -> Result<()> {
        self.inflater
            .run_interior(instance, level, storeys, origin, mesh)
    }

    /// Inflates an instance at its natural size and then scales it, so that it still shares assets.
    fn inflate_scaled(
        &mut self,
        instance: &Instance<'_>,
        level: Level,
        origin: Vec3,
        inflated: &mut Inflated,
    ) -> Result<()> {
        let first_vertex = inflated.mesh.positions.len();
        let first_copy = inflated.copies.len();
        let mut natural = instance.clone();
        natural.scale = 1.0;
        self.inflate(&natural, level, origin, inflated)?;

        let scaling = Scaling {
            centre: Vec3::from(instance.position) - origin,
            factor: instance.scale,
        };
        scaling.apply_to(&mut inflated.mesh.positions[first_vertex..]);
        for copy in &mut inflated.copies[first_copy..] {
            copy.pose.translation = scaling.point(copy.pose.translation);
            copy.pose.scale *= scaling.factor;
        }
        Ok(())
    }

    /// Returns the asset that a tree or rock is a scaled copy of, if there is one.
    fn nature_asset(&mut self, instance: &Instance<'_>, level: u8) -> Result<Option<AssetName>> {
        let variant = NatureVariant {
            generator: instance.generator.to_owned(),
            seed: instance.seed,
            level,
        };
        if let Some(known) = self.nature_assets.get(&variant) {
            return Ok(known.clone());
        }

        let mesh = self.inflate_at_scale(instance, level, 1.0)?;
        let mut can_share = !mesh.indices.is_empty() && !instance.reads_ground();
        for scale in TRIAL_SCALES {
            let trial = self.inflate_at_scale(instance, level, scale)?;
            can_share &= is_scaled_copy(&trial, &mesh, scale);
        }
        if !can_share {
            self.nature_assets.insert(variant, None);
            return Ok(None);
        }

        let generator = file_safe(instance.generator);
        let name = AssetName::from(format!("{generator}_{}_LOD{level}", instance.seed));
        self.assets.insert(name.clone(), mesh);
        self.nature_assets.insert(variant, Some(name.clone()));
        Ok(Some(name))
    }

    /// Meshes a tree or rock at the origin, `scale` times as high as its asset.
    fn inflate_at_scale(&mut self, instance: &Instance<'_>, level: u8, scale: f32) -> Result<Mesh> {
        let mut at_origin = instance.clone();
        at_origin.position = [0.0; 3];
        at_origin.heading = 0.0;
        at_origin.values = vec![Value::Number(ASSET_HEIGHT_M * scale)];

        let mut mesh = Mesh::default();
        self.inflater
            .inflate_instance(&at_origin, level, [0.0; 3], &mut mesh)?;
        Ok(mesh)
    }
}

fn is_scaled_copy(copy: &Mesh, original: &Mesh, scale: f32) -> bool {
    let mut coordinates = original
        .positions
        .as_flattened()
        .iter()
        .zip(copy.positions.as_flattened());
    original.materials == copy.materials
        && coordinates.all(|(original, copy)| (original * scale - copy).abs() < SCALING_TOLERANCE_M)
}

fn imported_meshes(world: &World) -> Vec<ImportedMesh> {
    let mut meshes = Vec::new();
    for (name, submeshes) in &world.parts.assets.meshes {
        let first = submeshes.first();
        let is_first =
            |material: &Material| first.is_some_and(|first| first.material == material.name);
        meshes.push(ImportedMesh {
            // An imported mesh is named `name/level`.
            asset: file_safe(&name.replace('/', "_LOD")).into(),
            size_m: first.map_or(Vec3::ONE, |first| first.size_m),
            first_material: world.materials().iter().position(is_first),
        });
    }
    meshes
}

/// Receives a generator's primitives. It records each imported mesh as a copy of an asset, and
/// meshes everything else.
struct SharingSink<'a> {
    assets: &'a mut BTreeMap<AssetName, Mesh>,
    imported_meshes: &'a [ImportedMesh],
    inflated: &'a mut Inflated,
}

impl Sink for SharingSink<'_> {
    fn add(&mut self, primitive: &PlacedPrimitive<'_>) {
        let frame = primitive.frame;
        if primitive.shape.form == Form::Mesh
            && let Some(mesh) = self.imported_meshes.get(primitive.imported_mesh_index())
            && let Some(pose) = pose_of(frame, mesh.size_m)
        {
            self.add_to_asset(primitive, mesh);
            if mesh.first_material == Some(frame.material.into()) {
                let asset = mesh.asset.clone();
                self.inflated.copies.push(AssetCopy { asset, pose });
            }
        } else {
            self.inflated.add(primitive);
        }
    }
}

impl SharingSink<'_> {
    /// Adds a submesh to its asset, at the origin and its natural size, unless it is there already.
    fn add_to_asset(&mut self, primitive: &PlacedPrimitive<'_>, mesh: &ImportedMesh) {
        let asset = self.assets.entry(mesh.asset.clone()).or_default();
        if !asset.materials.contains(&primitive.frame.material) {
            let frame = LocalFrame {
                origin: Vec3A::ZERO,
                axes: Vec3A::AXES,
                size: mesh.size_m.into(),
                ..*primitive.frame
            };
            asset.add(&PlacedPrimitive {
                frame: &frame,
                ..*primitive
            });
        }
    }
}

/// Returns the pose that fits a mesh of `size_m` into a primitive's box, `frame`. Returns `None` if
/// the box is flat, mirrored, or sheared as a wall is on a slope.
fn pose_of(frame: &LocalFrame, size_m: Vec3) -> Option<Pose> {
    let [x, y, z] = frame.axes.map(|axis| Vec3::from(axis).normalize_or_zero());
    if x.cross(y).dot(z) < MIN_AXES_VOLUME || frame.size.min_element() <= 0.0 {
        return None;
    }
    Some(Pose {
        translation: frame.origin.into(),
        rotation: Quat::from_mat3(&Mat3::from_cols(x, y, z)).normalize(),
        scale: Vec3::from(frame.size) * Vec3::from(frame.axes.map(Vec3A::length)) / size_m,
    })
}
