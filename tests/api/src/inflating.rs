//! Checks the `Inflater`, which runs a world's generators to make `Mesh`es and `Collider`s, for one
//! instance or for a batch (the instances of one generator in one area).

use crate::first_instance;
use worldloom_core::{Attachments, Collider, Inflater, Light, Mesh, Result, Socket, World};

pub fn check(world: &World) -> Result<()> {
    let mut inflater = Inflater::default();
    check_batch(world, &mut inflater)?;
    check_instance(world, &mut inflater)?;
    check_attachments(world, &mut inflater)?;
    check_colliders(world, &mut inflater)
}

/// The fixture's generators have no sockets or lights, so an aspect gives its keeps one of each.
fn check_attachments(world: &World, inflater: &mut Inflater) -> Result<()> {
    let lit = world.with_aspect(

        r#"<Library version="1">
             <Class name="Beacon">
               <Method name="Burn">
                 <Socket name="Flame" move="(0, 2, 0)"/>
                 <Light colour="(1, 0, 0)" range="12" candela="40"/>
               </Method>
             </Class>
             <Aspect class="Keep">
               <Stage>
                 <Before><Execution methodName="BuildMesh"><ExtrudeMethod method="Beacon.Burn"/></Execution></Before>
               </Stage>
             </Aspect>
           </Library>"#,
    )?;
    let keep = first_instance(&lit, "TimberedKeep");
    let mut attachments = Attachments::default();
    inflater.attachments(&keep, keep.position, &mut attachments)?;

    let socket: &Socket = &attachments.sockets[0];
    let rotation: [f32; 4] = socket.rotation;
    assert_eq!(socket.name, "Flame");
    assert_eq!(socket.position, [0.0, 2.0, 0.0]);
    assert!((rotation[1].hypot(rotation[3]) - 1.0).abs() < 1e-5);

    let light: &Light = &attachments.lights[0];
    assert_eq!(light.position, [0.0; 3]);
    assert_eq!(
        (light.srgb, light.range_m, light.candela),
        ([255, 0, 0], 12.0, 40.0)
    );
    Ok(())
}

fn check_batch(world: &World, inflater: &mut Inflater) -> Result<()> {
    let mut mesh = Mesh::default();
    let origin: [f32; 3] = inflater.inflate(world, 0, 1, &mut mesh)?;
    assert_eq!(origin, [1179.0, 16.0, 1747.0]);
    assert_eq!(mesh.triangle_count(), 582);

    mesh.clear();
    assert_eq!(mesh, Mesh::default());
    Ok(())
}

/// Checks the mesh of the fixture's imported obelisk: four walls under a point, 6 m high.
fn check_instance(world: &World, inflater: &mut Inflater) -> Result<()> {
    let obelisk = first_instance(world, "KitObelisk");
    let mut mesh = Mesh::default();
    inflater.inflate_instance(&obelisk, 0, obelisk.position, &mut mesh)?;

    let positions: &Vec<[f32; 3]> = &mesh.positions;
    let normals: &Vec<[f32; 3]> = &mesh.normals;
    let uvs: &Vec<[f32; 2]> = &mesh.uvs;
    let materials: &Vec<u16> = &mesh.materials;
    let indices: &Vec<u32> = &mesh.indices;
    let tangents: Vec<[f32; 4]> = mesh.tangents();

    assert_eq!(mesh.triangle_count(), 12);
    assert_eq!(indices.len(), 36);
    for length in [
        positions.len(),
        normals.len(),
        uvs.len(),
        materials.len(),
        tangents.len(),
    ] {
        assert_eq!(length, 36);
    }

    let top_m = positions
        .iter()
        .map(|position| position[1])
        .fold(f32::MIN, f32::max);
    assert_eq!(top_m, 6.0);
    assert_eq!(normals[0], [0.49957284, 0.03996804, 0.8653494]);
    assert_eq!(tangents[0], [-0.010704132, 0.9991436, -0.03996804, 1.0]);
    assert_eq!(
        world.materials()[usize::from(materials[0])].name,
        "KitObelisk_0_1"
    );
    Ok(())
}

fn check_colliders(world: &World, inflater: &mut Inflater) -> Result<()> {
    let mut colliders: Vec<Collider> = Vec::new();
    for generator in ["TimberedKeep", "Bridge", "Street", "Boulder"] {
        let instance = first_instance(world, generator);
        inflater.colliders(&instance, instance.position, &mut colliders)?;
    }

    let count = |kind: &str| {
        colliders
            .iter()
            .filter(|collider| kind_of(collider) == kind)
            .count()
    };
    assert_eq!(["cuboid", "hull", "triangles"].map(count), [5, 13, 5]);

    // A game may make colliders of its own.
    let cuboid = Collider::Cuboid {
        centre: [0.0; 3],
        rotation: [0.0, 0.0, 0.0, 1.0],
        half_size: [1.0; 3],
    };
    let hull = Collider::ConvexHull(Vec::new());
    let triangles = Collider::Triangles {
        positions: Vec::new(),
        indices: Vec::new(),
    };
    assert!(cuboid != hull && hull != triangles);
    Ok(())
}

/// Checks that a collider is well formed, and names its variant.
fn kind_of(collider: &Collider) -> &'static str {
    match collider {
        Collider::Cuboid {
            centre,
            rotation,
            half_size,
        } => {
            let centre: &[f32; 3] = centre;
            let rotation: &[f32; 4] = rotation;
            let half_size: &[f32; 3] = half_size;
            let length_squared: f32 = rotation.iter().map(|part| part * part).sum();

            assert!(centre.iter().all(|coordinate| coordinate.is_finite()));
            assert!((length_squared - 1.0).abs() < 1e-4);
            assert!(half_size.iter().all(|&half_m| half_m > 0.0));
            "cuboid"
        }
        Collider::ConvexHull(points) => {
            let points: &Vec<[f32; 3]> = points;

            assert!(points.len() >= 4);
            "hull"
        }
        Collider::Triangles { positions, indices } => {
            let positions: &Vec<[f32; 3]> = positions;
            let indices: &Vec<[u32; 3]> = indices;

            assert!(
                indices
                    .as_flattened()
                    .iter()
                    .all(|&index| (index as usize) < positions.len())
            );
            "triangles"
        }
        _ => "another kind",
    }
}
