//! Bred models: the paper's rules, their physics, and their evolution.

use crate::Shell;
use glam::Vec3;
use rapier3d::parry::query::distance;
use rapier3d::prelude::{ConvexPolyhedron, Pose};
use serde_json::Value;
use std::f32::consts::PI;
use worldloom::editor::study::{Inquiry, Study};
use worldloom_authoring::Project;
use worldloom_authoring::breed::{
    Brood, Check, Genome, Model, ModelBuilder, Seeds, Trial, monument_of,
};
use worldloom_authoring::generate::Sources;
use worldloom_authoring::project::SourceFile;
use worldloom_runtime::geometry::Key;
use worldloom_tests::glb;

const KITS: [&str; 4] = ["cuboids", "keys", "swords", "shrines"];

fn nursery(kit: &str) -> ModelBuilder {
    Sources::nursery(&Project::preset("blank").unwrap(), kit).unwrap()
}

fn genome(number: u64) -> Genome {
    Seeds::random(Key::new(number)).into()
}

/// One part alone, of density 500, over a keyhole.
fn lone(shape: &str, size: &str, hole: &str) -> worldloom_runtime::Result<(ModelBuilder, Model)> {
    let (mut project, file) = (Project::preset("blank")?, |name: &str, text: String| {
        SourceFile {
            name: name.into(),
            bytes: text.as_bytes().into(),
        }
    });
    let frame = "<Class name='Mullion'><Method name='BuildMesh'><Call method='Parts.Hoop' size='(4, 4, 0.4)' roll='45'/></Method></Class>";
    project.generators.push(file(
        "own.xml",
        format!(
            "<Library version='1'><Class name='Own'><Method name='Shape'>{shape}</Method></Class>{frame}</Library>"
        ),
    ));
    project.part_kits = vec![file(
        "lone.xml",
        format!(
            "<PartKit version='1' name='lone' title='Lone' components='0 0' traits='0' test='keyhole'><Keyhole {hole}/>
        <Substance name='a' colour='#888888' density='500'/><Role on='a' substances='a'/><Role on='a' substances='a'/>
        <Part name='A' fits='a' method='Own.Shape' size='{size}'><Point kind='a' at='0 0 0'/></Part></PartKit>"
        ),
    )];
    let nursery = Sources::nursery(&project, "lone")?;
    nursery
        .grow(&Genome::default())
        .map(|model| (nursery, model))
}

#[test]
fn a_verdict_holds_until_the_shape_or_the_hole_changes() {
    let bar = |shape, hole| lone(shape, "5 0.8 0.8", hole).unwrap();
    let (nursery, model) = bar("<Box/>", "length='6' width='1.8'");
    let holds = |(other, its): (ModelBuilder, Model)| nursery.judges_like(&other, [&model, &its]);
    assert!(holds(bar(
        "<Scope name='Renamed'><Box/></Scope>",
        "length='6' width='1.8'"
    )));
    assert!(
        !holds(bar("<Cone/>", "length='6' width='1.8'"))
            && !holds(bar("<Box/>", "length='4' width='1.8'"))
    );
}

#[test]
fn a_long_bar_over_a_slot_gives_the_papers_figure_i() {
    let (nursery, bar) = lone("<Box/>", "5 0.8 0.8", "length='6' width='1.8'").unwrap();
    let verdict = nursery.judge(&bar, Trial::Keyhole);
    let expected = [1, 0, 2].into_iter().flat_map(|axis| {
        (0..8).map(move |step| (Check::Drop(axis, step * 45), axis != 1 || step % 4 == 0))
    });
    assert_eq!((verdict.checks, verdict.score), (expected.collect(), 18.0));
}

#[test]
fn the_search_finds_a_way_that_none_of_the_24_does_and_a_mesh_can_be_the_keyhole() {
    let (nursery, plank) = lone(
        "<Box turn='25' pitch='20' roll='65'/>",
        "9 2 0.4",
        "length='2.4' width='0.6'",
    )
    .unwrap();
    let verdict = nursery.judge(&plank, Trial::Keyhole);
    assert!(
        verdict.score == 0.0
            && verdict
                .best
                .is_some_and(|(_, spare, passes)| spare > 0.0 && passes),
        "{verdict:?}"
    );

    let score = |size| {
        lone("<Box/>", size, "length='2' width='1' generator='Mullion'")
            .map(|(nursery, cube)| nursery.judge(&cube, Trial::Keyhole).score)
    };
    assert_eq!(
        [score("0.8 0.8 0.8"), score("2.2 2.2 2.2")],
        [Ok(24.0), Ok(0.0)]
    );
    let refusal = lone(
        "<Box/>",
        "1 1 1",
        "length='2' width='1' generator='Boulder'",
    )
    .err()
    .unwrap()
    .to_string();
    assert!(
        refusal.contains("Boulder") && refusal.contains("no hole"),
        "{refusal}"
    );
}

#[test]
fn a_cube_and_a_cone_weigh_what_their_formulas_say() {
    for (shape, volume, height) in [
        ("<Box/>", 8.0, 1.0),
        ("<Cone sides='256'/>", PI * 2.0 / 3.0, 0.5),
    ] {
        let mass = lone(shape, "2 2 2", "length='6' width='2'").unwrap().1.mass;
        assert!(
            (mass.kilograms / (500.0 * volume) - 1.0).abs() < 2e-4
                && mass.centre.distance(Vec3::Y * height) < 1e-4,
            "{mass:?}"
        );
    }
    let (nursery, volume) = (nursery("cuboids"), |size: Vec3| size.element_product());
    let model = nursery.grow(&genome(3)).unwrap();
    let each = model.components.iter().map(|it| {
        (
            volume(it.size) * nursery.kit.substances[it.substance].density,
            it.places[0].of(Vec3::Y * it.size.y / 2.0),
        )
    });
    let (kilograms, moment) = each.fold((0.0, Vec3::ZERO), |(sum, moment), (own, centre)| {
        (sum + own, moment + centre * own)
    });
    assert!(
        (model.mass.kilograms / kilograms - 1.0).abs() < 1e-4
            && model.mass.centre.distance(moment / kilograms) < 1e-3
    );
}

#[test]
fn the_same_seeds_give_the_same_model_and_every_part_touches_it() {
    for kit in KITS {
        let (first, second) = (nursery(kit), nursery(kit));
        for number in 0..40 {
            let model = first.grow(&genome(number)).unwrap();
            assert!(
                model == second.grow(&genome(number)).unwrap()
                    && model.mesh() != first.grow(&genome(number + 1)).unwrap().mesh()
            );
            let (mut so_far, scale) = (Vec::new(), 10.0 / model.bounds.size().length());
            for component in &model.components {
                let solid = |hull: Vec<Vec3>| {
                    ConvexPolyhedron::from_convex_hull(&Vec::from_iter(
                        hull.iter().map(|&at| at * scale),
                    ))
                    .unwrap()
                };
                let own = Vec::from_iter(component.placed_hulls().map(solid));
                let touches = |hull: &ConvexPolyhedron| {
                    so_far.iter().any(|other| {
                        distance(&Pose::IDENTITY, hull, &Pose::IDENTITY, other)
                            .unwrap()
                            .distance
                            < 0.005
                    })
                };
                assert!(
                    so_far.is_empty()
                        || own
                            .chunks(component.hulls.len())
                            .all(|copy| copy.iter().any(touches)),
                    "{kit} {number}"
                );
                so_far.extend(own);
            }
        }
    }
}

#[test]
fn a_child_has_one_parents_count_and_colours_and_the_others_mutations() {
    for (kit, number) in KITS
        .map(nursery)
        .iter()
        .flat_map(|kit| (0..40).map(move |number| (kit, 2 * number)))
    {
        let (a, b) = (genome(number), genome(number + 1));
        let [child, a, b] =
            [a.crossed_with(&b), a, b].map(|genome| kit.grow(&genome).unwrap().components);
        assert!(
            child
                .iter()
                .map(|it| (it.substance, it.trait_count))
                .eq(a.iter().map(|it| (it.substance, it.trait_count)))
        );
        for (own, other) in child.iter().zip(&b) {
            assert_eq!(
                (own.seed, own.attachment, own.part),
                (other.seed, other.attachment, other.part)
            );
            assert!(
                own.mutations
                    .iter()
                    .zip(&other.mutations)
                    .all(|(own, other)| own == other)
            );
        }
    }
}

#[test]
fn genes_mix_two_parents_component_by_component_and_without_them_only_seeds_cross() {
    let (kit, brood) = (nursery("keys").kit, Brood::first(&[], 20, Key::new(1)));
    let [a, b] = [0, 1].map(|index| brood.candidates[index].clone());
    let [plain, fine] =
        [false, true].map(|uses_genes| brood.next(&kit, &[], &[0, 1], uses_genes).candidates);
    assert!(
        plain[..4] == [a.clone(), b.clone(), a.crossed_with(&b), b.crossed_with(&a)]
            && plain.iter().all(|it| it.genes.is_empty())
    );
    let has_both = |child: &&Genome| {
        [&a, &b].iter().all(|parent| {
            (1..=kit.component_count(child.seeds)).any(|it| child.seeds_of(it) == parent.seeds)
        })
    };
    assert!(fine.len() == 20 && fine.iter().filter(has_both).count() >= 4);
}

#[test]
fn over_ten_seeds_evolution_beats_as_many_random_candidates() {
    const SIZE: usize = 8;
    const GENERATIONS: usize = 6;
    // A random sword is often perfect, so only the keyhole can also tell the best of each apart.
    for (kit, trial, measures) in [("swords", Trial::Sword, 1), ("cuboids", Trial::Keyhole, 2)] {
        let (nursery, mut means) = (nursery(kit), [[0.0; 2]; 2]);
        for key in (0..10).map(Key::new) {
            let evolved = nursery
                .evolve(Brood::first(&[], SIZE, key), trial, GENERATIONS)
                .unwrap()
                .1;
            let random = nursery
                .grow_and_judge(
                    &Brood::first(&[], SIZE * GENERATIONS, key).candidates,
                    trial,
                )
                .unwrap();
            for (side, judged) in [evolved, random].into_iter().enumerate() {
                let mut scores = Vec::from_iter(judged.iter().map(|(_, verdict)| verdict.score));
                scores.sort_by(|a, b| b.total_cmp(a));
                for (mean, some) in means.iter_mut().zip([&scores[..], &scores[..SIZE / 2]]) {
                    mean[side] += some.iter().sum::<f32>() / (10 * some.len()) as f32;
                }
            }
        }
        println!(
            "{kit}: evolved and random score {:?} on average, and their best four {:?}",
            means[0], means[1]
        );
        assert!(
            means[..measures]
                .iter()
                .all(|[evolved, random]| evolved > random),
            "{kit}: {means:?}"
        );
    }
}

#[test]
fn a_kept_model_is_a_generator_that_draws_it_and_has_levels() {
    for (kit, number) in KITS.into_iter().flat_map(|kit| [(kit, 1), (kit, 2)]) {
        let (mut project, nursery) = (Project::preset("blank").unwrap(), nursery(kit));
        let model = nursery.grow(&genome(number)).unwrap();
        let name = project.keep(&nursery, &model, "3 wells!", &["Prop3Wells"]);
        let study = |generator| {
            Study::of(
                &project,
                Inquiry {
                    generator,
                    stage_limit: None,
                    values: Vec::new(),
                    seed: 0,
                    trial: None,
                },
            )
            .unwrap()
            .levels
        };
        let (levels, monument) = (study(name.clone()), study(monument_of(&name)));
        assert!(name == "Prop3Wells2" && Sources::read(&project).unwrap().warnings.is_empty());
        assert!(
            glb::coincide([
                &Vec::from_iter(levels[0].mesh.triangles()),
                &Vec::from_iter(model.mesh().triangles())
            ]),
            "{kit}"
        );
        let counts = Vec::from_iter(levels[..4].iter().map(|level| level.mesh.triangle_count()));
        assert!(
            counts.is_sorted_by(|a, b| a >= b)
                && counts[3] > 0
                && (kit == "cuboids" || counts[2] * 2 < counts[0]),
            "{kit}: {counts:?}"
        );
        assert!(monument[0].mesh.bounds().unwrap().size().max_element() > 4.0);
    }
}

#[test]
fn breed_reports_children_tests_and_generations_and_names_a_fault_in_a_kit() {
    let shell = Shell::new();
    let report =
        shell.json("breed --trait 208 --mutation 176 --with 243,133 --test keyhole --mesh key.glb");
    let colours = |model: &Value| {
        Vec::from_iter(
            model["components"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["colour"].clone()),
        )
    };
    let [first, second] = [&report["children"][0], &report["children"][1]];
    assert!(
        colours(first) == colours(&report)
            && first["mutation"] == 133
            && second["trait"] == 243
            && second["mutation"] == 176
    );
    let tests = report["tests"].as_array().unwrap();
    assert!(
        tests.len() == 24
            && report["score"] == tests.iter().filter(|it| it["pass"] == true).count()
            && tests[9]["axis"] == "X"
    );
    assert_eq!(
        glb::read(&shell.path("key.glb"))[0].triangles.len(),
        12 * (colours(&report).len() + 1)
    );

    let [one, two] = [1, 2].map(|threads| {
        shell.json(&format!(
            "breed --trait 1 --mutation 2 --kit keys --generations 3 --threads {threads}"
        ))
    });
    let best = Vec::from_iter(
        one["best_by_generation"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it.as_f64().unwrap()),
    );
    assert!(one == two && best.len() == 3 && best.is_sorted() && one["best"]["score"] == best[2]);

    shell.refuses("breed --trait 1 --mutation 2 --kit sword", &["swords"]);
    shell.json("new project --preset blank");
    shell.edit("project/kits/keys.xml", "Parts.Trefoil", "Parts.Trefoyl");
    shell.refuses(
        "breed --trait 1 --mutation 2 --kit keys --project project",
        &["kits/keys.xml:", "Trefoil"],
    );
    assert!(String::from_utf8_lossy(&shell.run("check project").stdout).contains("Trefoyl"));
}
