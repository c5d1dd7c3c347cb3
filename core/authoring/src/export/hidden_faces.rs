//! Drops the triangles of a merged mesh that can never be seen: those deep under the ground, those
//! inside a solid box, and those faces of a box that lie flat against something solid.

use glam::{IVec3, IVec4, Vec2, Vec3, Vec3Swizzles};
use std::collections::HashMap;
use std::ops::Range;
use worldloom_runtime::geometry::{Bounds, HeightField, Mesh, Region};
use worldloom_runtime::weave::{Alpha, Material};

/// Surfaces this close together touch.
const TOUCH_M: f32 = 0.001;
/// An engine's terrain may lie this much lower than the true ground.
const BURIED_M: f32 = 1.0;
const BUCKET_M: f32 = 2.0;
/// A box that spans more buckets, or is thinner, is not tried as a hiding place.
const MAX_BUCKETS: i32 = 4096;
const MIN_THICKNESS_M: f32 = 0.02;
/// Planes are looked up by their normals and distances in these steps.
const NORMAL_STEPS: f32 = 61.0;
const PLANE_STEP_M: f32 = 0.023;
/// A face that falls into more pieces than this, as others cover it, is kept.
const MAX_PIECES: usize = 24;

/// The space between two parallel faces of a box.
#[derive(Clone, Copy)]
struct Slab {
    normal: Vec3,
    from: f32,
    to: f32,
}

struct Solid([Slab; 3]);

impl Solid {
    /// Recovers a box, which may be sheared, from its vertices. It needs faces along all three axes.
    fn of(mesh: &Mesh, vertices: Range<usize>) -> Option<Self> {
        let mut slabs: Vec<Slab> = Vec::new();
        for normal in mesh.normals[vertices.clone()]
            .iter()
            .map(|&normal| Vec3::from(normal))
        {
            if slabs
                .iter()
                .all(|slab| slab.normal.cross(normal).length() > 0.1)
            {
                let points = mesh.positions[vertices.clone()].iter();
                let depths = points.map(|&point| normal.dot(point.into()));
                slabs.push(Slab {
                    normal,
                    from: depths.clone().fold(f32::MAX, f32::min),
                    to: depths.fold(f32::MIN, f32::max),
                });
            }
        }
        slabs.retain(|slab| slab.to - slab.from > MIN_THICKNESS_M);
        slabs.try_into().ok().map(Self)
    }

    /// `margin_m` grows it on every side.
    fn holds(&self, point: Vec3, margin_m: f32) -> bool {
        let mut slabs = self.0.iter();
        slabs.all(|slab| {
            (slab.from - margin_m..slab.to + margin_m).contains(&slab.normal.dot(point))
        })
    }
}

struct Face {
    corners: [Vec3; 3],
    normal: Vec3,
    bounds: Bounds,
}

impl Face {
    fn new(corners: [Vec3; 3]) -> Self {
        let [a, b, c] = corners;
        Self {
            corners,
            normal: (b - a).cross(c - a).normalize_or_zero(),
            bounds: Bounds {
                min: a.min(b).min(c),
                max: a.max(b).max(c),
            },
        }
    }

    /// Returns the key of its plane. That of a face which lies against it is the negative.
    fn plane(&self) -> IVec4 {
        let distance = self.normal.dot(self.corners[0]) / PLANE_STEP_M;
        (self.normal * NORMAL_STEPS)
            .extend(distance)
            .round()
            .as_ivec4()
    }

    fn touches(&self, other: &Self) -> bool {
        let is_in_plane =
            |corner: &Vec3| other.normal.dot(*corner - other.corners[0]).abs() < TOUCH_M;
        self.bounds.min.cmplt(other.bounds.max + TOUCH_M).all()
            && other.bounds.min.cmplt(self.bounds.max + TOUCH_M).all()
            && self.corners.iter().all(is_in_plane)
    }
}

/// What can hide a face.
#[derive(Default)]
struct Occluders {
    solids: Vec<Solid>,
    solids_by_bucket: HashMap<IVec3, Vec<usize>>,
    faces_by_plane: HashMap<IVec4, Vec<Face>>,
}

/// `boxes` are the vertices of each box in the mesh, which is measured from `origin`.
pub fn drop_hidden(
    mesh: &mut Mesh,
    boxes: &[Range<usize>],
    materials: &[Material],
    ground: &HeightField,
    origin: Vec3,
) {
    let is_opaque = |vertex: usize| {
        materials[usize::from(mesh.materials[vertex])].surface.alpha == Alpha::Opaque
    };
    let mut occluders = Occluders::default();
    let mut is_of_box = vec![false; mesh.positions.len()];
    for vertices in boxes.iter().filter(|vertices| !vertices.is_empty()) {
        is_of_box[vertices.clone()].fill(true);
        if is_opaque(vertices.start) {
            occluders.add_solid(mesh, vertices.clone());
        }
    }
    let triangles = || mesh.indices.as_chunks::<3>().0.iter().zip(mesh.triangles());
    for (_, corners) in triangles().filter(|(vertices, _)| is_opaque(vertices[0] as usize)) {
        let face = Face::new(corners);
        occluders
            .faces_by_plane
            .entry(face.plane())
            .or_default()
            .push(face);
    }

    let mut kept = Vec::with_capacity(mesh.indices.len());
    for (vertices, corners) in triangles() {
        let face = Face::new(corners);
        // Only a box's face has a solid behind it. Any other may be one side of a flag.
        let is_hidden = occluders.enclose(&face)
            || is_of_box[vertices[0] as usize] && occluders.cover(&face)
            || is_buried(face.bounds.moved(origin), ground);
        if !is_hidden {
            kept.extend(vertices);
        }
    }
    mesh.indices = kept;
}

fn bucket_of(point: Vec3) -> IVec3 {
    (point / BUCKET_M).floor().as_ivec3()
}

impl Occluders {
    fn add_solid(&mut self, mesh: &Mesh, vertices: Range<usize>) {
        let points = mesh.positions[vertices.clone()]
            .iter()
            .map(|&point| point.into());
        let (Some(bounds), Some(solid)) = (Bounds::around(points), Solid::of(mesh, vertices))
        else {
            return;
        };
        if (bounds.size() / BUCKET_M + 1.0).element_product() > MAX_BUCKETS as f32 {
            return;
        }
        let [first, last] = [bounds.min, bounds.max].map(bucket_of);
        for x in first.x..=last.x {
            for y in first.y..=last.y {
                for z in first.z..=last.z {
                    let bucket = self.solids_by_bucket.entry(IVec3::new(x, y, z));
                    bucket.or_default().push(self.solids.len());
                }
            }
        }
        self.solids.push(solid);
    }

    /// Returns whether a face lies in a solid, and looks into it.
    fn enclose(&self, face: &Face) -> bool {
        let before = face.corners.iter().sum::<Vec3>() / 3.0 + face.normal * 3.0 * TOUCH_M;
        let near = self.solids_by_bucket.get(&bucket_of(before));
        near.into_iter().flatten().any(|&index| {
            let solid = &self.solids[index];
            solid.holds(before, -TOUCH_M)
                && face
                    .corners
                    .iter()
                    .all(|&corner| solid.holds(corner, TOUCH_M))
        })
    }

    /// Returns whether other faces lie against all of a face.
    fn cover(&self, face: &Face) -> bool {
        let opposite = self.faces_by_plane.get(&-face.plane());
        let mut uncovered = vec![face.corners.to_vec()];
        for other in opposite
            .into_iter()
            .flatten()
            .filter(|other| face.touches(other))
        {
            uncovered = uncovered
                .into_iter()
                .flat_map(|piece| pieces_outside(piece, other))
                .collect();
            if uncovered.is_empty() || uncovered.len() > MAX_PIECES {
                break;
            }
        }
        uncovered.is_empty()
    }
}

/// Returns what is left of a convex polygon when a face in its plane is cut out of it.
fn pieces_outside(mut polygon: Vec<Vec3>, face: &Face) -> Vec<Vec<Vec3>> {
    let mut pieces = Vec::new();
    for (index, &from) in face.corners.iter().enumerate() {
        let along = face.corners[(index + 1) % 3] - from;
        let outwards = along.cross(face.normal).normalize_or_zero();
        // The face is grown a little, so that no sliver is left between two that share an edge.
        let beyond_m = |point: Vec3| outwards.dot(point - from) - TOUCH_M;
        let outside = part_where(&polygon, beyond_m);
        if outside.len() >= 3 {
            pieces.push(outside);
        }
        polygon = part_where(&polygon, |point| -beyond_m(point));
    }
    pieces
}

/// Returns the part of a convex polygon on the positive side of a plane.
fn part_where(polygon: &[Vec3], distance: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let mut part = Vec::new();
    for (index, &corner) in polygon.iter().enumerate() {
        let next = polygon[(index + 1) % polygon.len()];
        let [here, there] = [distance(corner), distance(next)];
        if here > 0.0 {
            part.push(corner);
        }
        if (here > 0.0) != (there > 0.0) {
            part.push(corner.lerp(next, here / (here - there)));
        }
    }
    part
}

fn is_buried(bounds: Bounds, ground: &HeightField) -> bool {
    let corners: [Vec2; 2] = [bounds.min, bounds.max].map(|corner| corner.xz() / ground.size_m);
    let mut samples = Region::between(corners, ground.heights_m.size()).samples();
    samples.all(|sample| bounds.max.y + BURIED_M < ground.heights_m[sample])
}
