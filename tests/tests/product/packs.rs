//! Tests `world.loom`, the one file that `build --pack` writes, and the ids of a world's instances.

use crate::fixtures::fixture;
use crate::mutations::{count_accepted_mutations, exercise, multiplier};
use crate::worlds::world_of;
use crate::{Shell, default_world, files_in, island};
use glam::Vec2;
use lzma_rust2::{Lzma2Options, Lzma2Reader, Lzma2Writer};
use std::collections::BTreeMap;
use std::io::{Read, Write};
use worldloom_authoring::Project;
use worldloom_authoring::project::TownOverride;
use worldloom_runtime::world::encode_pack;
use worldloom_runtime::world::layout::flat;
use worldloom_runtime::{Category, Inflater, Mesh, World};

const DICTIONARY_BYTES: u32 = 4 << 20;

#[test]
fn the_default_world_packs_into_less_than_a_megabyte_and_loses_nothing() {
    let world = world_of(&Project::preset("isles").unwrap());

    let bytes = encode_pack(&world.parts).unwrap();

    assert!(bytes.len() < 1_000_000, "{}", bytes.len());
    assert!(World::from_pack(&bytes).unwrap().parts == world.parts);
}

#[test]
fn a_world_of_format_1_packs_whole() {
    for name in ["world", "eroded-world"] {
        let world = World::open(fixture(name)).unwrap();
        let bytes = encode_pack(&world.parts).unwrap();
        assert!(
            World::from_pack(&bytes).unwrap().parts == world.parts,
            "{name}"
        );
    }
}

/// Returns each instance's id and finest mesh.
fn meshes_in(world: &World, min: Vec2, max: Vec2) -> Vec<(String, Mesh)> {
    let mut inflater = Inflater::default();
    let mut meshes = Vec::new();
    for instance in world.instances_in(min.into(), max.into()) {
        let mut mesh = Mesh::default();
        (inflater.inflate_instance(&instance, 0, instance.position, &mut mesh)).unwrap();
        meshes.push((instance.id(), mesh));
    }
    meshes
}

#[test]
fn a_part_of_a_large_pack_is_as_the_whole_is_there() {
    let (mut project, mut generate) = island();
    project.terrain.width_m = 7000.0;
    project.terrain.depth_m = 5000.0;
    let whole = generate(&project).world;
    let bytes = encode_pack(&whole.parts).unwrap();
    assert!(World::from_pack(&bytes).unwrap().parts == whole.parts);

    let layout = &whole.parts.layout;
    let road = &layout.roads[0].points;
    let middles_m = [
        flat(layout.largest_town().unwrap().centre),
        flat(road[road.len() / 2]),
        flat(layout.rivers[0].points[0]),
        layout.fields[0].outline[0].into(),
        // Four sectors meet here.
        Vec2::new(3000.0, 2000.0),
    ];
    for middle_m in middles_m {
        let (min, max) = (middle_m - 60.0, middle_m + 60.0);
        let part = World::part_from_pack(&bytes, min.into(), max.into()).unwrap();

        let everywhere = meshes_in(&part, Vec2::MIN, Vec2::MAX);
        assert!(!everywhere.is_empty(), "{middle_m}");
        assert!(everywhere == meshes_in(&whole, min, max), "{middle_m}");
        assert!(part.towns().len() < whole.towns().len(), "{middle_m}");
        for place in [min, middle_m, max].map(<[f32; 2]>::from) {
            assert_eq!(part.ground_height_m(place), whole.ground_height_m(place));
            assert_eq!(part.ground_colour(place), whole.ground_colour(place));
            assert_eq!(part.water_level_m(place), whole.water_level_m(place));
            assert_eq!(part.community_at(place), whole.community_at(place));
        }
    }

    let outside = World::part_from_pack(&bytes, [-900.0; 2], [-800.0; 2]).unwrap();
    assert_eq!(outside.batch_count(), 0);
    let error = World::part_from_pack(&bytes, [5.0; 2], [f32::NAN; 2]).unwrap_err();
    assert!(error.to_string().contains("less than"), "{error}");
}

#[test]
fn commands_take_a_packed_world_as_they_take_a_folder() {
    let shell = Shell::new();
    shell.json("new project --preset island --samples 257");
    shell.json("build project --out folder");
    shell.json("build project --pack --out packed");

    for (source, out) in [("folder", "a"), ("packed/world.loom", "b"), ("packed", "c")] {
        shell.json(&format!("export {source} --to gltf --lod 3 --out {out}"));
        assert!(
            files_in(&shell.path(out)) == files_in(&shell.path("a")),
            "{source}"
        );
    }

    shell.write("half.loom", &shell.read("packed/world.loom")[..9000]);
    shell.refuses(
        "export half.loom --to json --out out",
        &["half.loom", "cut short"],
    );
    shell.write("text.loom", "<World/>");
    shell.refuses(
        "export text.loom --to json --out out",
        &["text.loom", "packed world"],
    );
}

/// A packed world, taken apart as the manual describes it.
#[derive(Clone)]
struct Unpacked {
    header: Vec<u8>,
    /// Each one's length, and its compressed bytes.
    sections: Vec<(u32, Vec<u8>)>,
}

impl Unpacked {
    fn of(bytes: &[u8]) -> Self {
        let version_end = bytes.iter().position(|&byte| byte == b'\n').unwrap() + 3;
        let word_at = |at: usize| u32::from_le_bytes(*bytes[at..].first_chunk().unwrap());
        let mut sections = Vec::new();
        let mut at = version_end + 8;
        while at < bytes.len() {
            let end = at + 8 + word_at(at + 4) as usize;
            sections.push((word_at(at), bytes[at + 8..end].to_vec()));
            at = end;
        }
        Self {
            header: bytes[..version_end].to_vec(),
            sections,
        }
    }

    fn section(&self, index: usize) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut reader = Lzma2Reader::new(&self.sections[index].1[..], DICTIONARY_BYTES, None);
        reader.read_to_end(&mut bytes).unwrap();
        bytes
    }

    /// Returns a file whose checksum is right, with other bytes in one section.
    fn sealed_with(mut self, index: usize, bytes: &[u8]) -> Vec<u8> {
        let mut writer = Lzma2Writer::new(Vec::new(), Lzma2Options::with_preset(0));
        writer.write_all(bytes).unwrap();
        self.sections[index] = (bytes.len() as u32, writer.finish().unwrap());

        let mut body = Vec::new();
        for (length, packed) in &self.sections {
            body.extend(length.to_le_bytes());
            body.extend((packed.len() as u32).to_le_bytes());
            body.extend(packed);
        }
        let mut checksum = flate2::Crc::new();
        checksum.update(&body);
        let words = [checksum.sum(), body.len() as u32].map(u32::to_le_bytes);
        [&self.header, words.as_flattened(), &body].concat()
    }
}

#[test]
fn no_damage_behind_a_right_checksum_makes_the_runtime_panic() {
    let world = World::open(fixture("world")).unwrap();
    let unpacked = Unpacked::of(&encode_pack(&world.parts).unwrap());
    assert_eq!(unpacked.sections.len(), 6);

    for index in 0..unpacked.sections.len() {
        let section = unpacked.section(index);
        let open = |bytes: &[u8]| World::from_pack(&unpacked.clone().sealed_with(index, bytes));
        assert!(open(&section).unwrap().parts == world.parts);

        let name = format!("section {index}");
        let rounds = 25;
        let accepted =
            count_accepted_mutations(&name, &section, rounds, |bytes| exercise(&open(&bytes)?));
        assert!(accepted < rounds as usize * multiplier(), "{name}");
    }
}

/// Returns each instance's generator and position, by its id.
fn instances_by_id(world: &World) -> BTreeMap<String, (String, [f32; 3])> {
    let mut by_id = BTreeMap::new();
    for instance in world.instances_in([f32::MIN; 2], [f32::MAX; 2]) {
        let earlier = by_id.insert(
            instance.id(),
            (instance.generator.into(), instance.position),
        );
        assert_eq!(earlier, None, "{} is used twice", instance.id());
    }
    by_id
}

#[test]
fn every_instance_has_an_id_of_its_own_that_finds_it() {
    let world = default_world();
    for (id, (generator, position)) in instances_by_id(world).iter().step_by(37) {
        let found = world.instance(id).unwrap_or_else(|| panic!("{id}"));
        assert_eq!(
            (found.generator, found.position),
            (generator.as_str(), *position)
        );
    }
    for building in world.buildings() {
        let found = world.instance(building.id).unwrap();
        assert_eq!(found.category(), Category::Buildings, "{}", building.id);
    }
    assert!(world.instance("nothing").is_none());
}

#[test]
fn deleting_a_town_leaves_the_ids_far_from_it() {
    let (mut project, mut generate) = island();
    let before = generate(&project).world;
    let towns = &before.parts.layout.towns;
    let smallest = towns
        .iter()
        .min_by_key(|town| town.buildings.len())
        .unwrap();
    project.overrides.set_town(TownOverride {
        is_deleted: true,
        ..TownOverride::blank(&smallest.id)
    });

    let after = instances_by_id(&generate(&project).world);

    let mut far = instances_by_id(&before);
    far.retain(|_, (_, [x, _, z])| {
        (*x - smallest.centre[0]).hypot(*z - smallest.centre[2]) > 900.0
    });
    let kept = far
        .iter()
        .filter(|&(id, (generator, _))| after.get(id).is_some_and(|(now, _)| now == generator));
    // The roads to it go too, with what stood by them.
    let share = kept.count() as f32 / far.len() as f32;
    assert!(far.len() > 1000 && share > 0.95, "{share} of {}", far.len());
}
