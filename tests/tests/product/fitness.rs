//! Tests the physics that scores bred models (props grown from a kit of parts): their mass, and the
//! keyhole test, which drops a model on a hole in 24 orientations and counts how often it falls
//! through.

use crate::breeding::{model_builder, random_genome};
use glam::Vec3;
use std::f32::consts::PI;
use worldloom_authoring::Project;
use worldloom_authoring::breed::{
    BredModel, CaseResult, Evaluation, FitnessTest, Genome, ModelBuilder, TestCase,
};
use worldloom_authoring::generate::Sources;
use worldloom_authoring::project::SourceFile;
use worldloom_runtime::Result;

const DENSITY_KG_M3: f32 = 500.0;
const BAR_SIZE: &str = "5 0.8 0.8";
/// A keyhole that the bar falls through when it is upright or parallel to the slot.
const SLOT: &str = "length='6' width='1.8'";

/// A model of one part, and the builder that holds its keyhole.
struct SinglePart {
    builder: ModelBuilder,
    model: BredModel,
}

impl SinglePart {
    /// Builds the model from `shape`, the part's XML. `keyhole` holds the keyhole's XML attributes,
    /// and may name the generator `Mullion`, which is a square frame.
    fn new(shape: &str, size: &str, keyhole: &str) -> Result<Self> {
        let library = format!(
            "<Library version='1'>
               <Class name='Own'><Method name='Shape'>{shape}</Method></Class>
               <Class name='Mullion'>
                 <Method name='BuildMesh'>
                   <Call method='Parts.Hoop' size='(4, 4, 0.4)' roll='45'/>
                 </Method>
               </Class>
             </Library>"
        );
        let kit = format!(
            "<PartKit version='1' name='single' title='Single' components='0 0' traits='0'
                      test='keyhole'>
               <Keyhole {keyhole}/>
               <Substance name='a' colour='#888888' density='{DENSITY_KG_M3}'/>
               <Role on='a' substances='a'/>
               <Role on='a' substances='a'/>
               <Part name='A' fits='a' method='Own.Shape' size='{size}'>
                 <Point kind='a' at='0 0 0'/>
               </Part>
             </PartKit>"
        );
        let mut project = Project::preset("blank")?;
        project.generators.push(source_file("own.xml", &library));
        project.part_kits = vec![source_file("single.xml", &kit)];

        let builder = Sources::model_builder(&project, "single")?;
        let model = builder.grow(&Genome::default())?;
        Ok(Self { builder, model })
    }

    fn drop_through_keyhole(&self) -> Evaluation {
        self.builder.evaluate(&self.model, FitnessTest::Keyhole)
    }

    fn evaluates_like(&self, other: &Self) -> bool {
        self.builder
            .evaluates_like(&other.builder, [&self.model, &other.model])
    }
}

fn source_file(name: &str, text: &str) -> SourceFile {
    SourceFile {
        name: name.into(),
        bytes: text.as_bytes().into(),
    }
}

#[test]
fn an_evaluation_is_reusable_until_the_shape_or_the_keyhole_changes() {
    let bar = SinglePart::new("<Box/>", BAR_SIZE, SLOT).unwrap();

    let renamed = SinglePart::new("<Scope name='Renamed'><Box/></Scope>", BAR_SIZE, SLOT).unwrap();
    let reshaped = SinglePart::new("<Cone/>", BAR_SIZE, SLOT).unwrap();
    let over_shorter_slot = SinglePart::new("<Box/>", BAR_SIZE, "length='4' width='1.8'").unwrap();

    assert!(bar.evaluates_like(&renamed));
    assert!(!bar.evaluates_like(&reshaped));
    assert!(!bar.evaluates_like(&over_shorter_slot));
}

/// Reproduces figure I of Levasseur's "Procedurally Generated Genetic Keys".
#[test]
fn a_long_bar_falls_through_a_slot_unless_it_lies_across_it() {
    let bar = SinglePart::new("<Box/>", BAR_SIZE, SLOT).unwrap();

    let evaluation = bar.drop_through_keyhole();

    // Only a turn about the vertical axis lays it across the slot.
    let vertical_axis = 1;
    let mut expected = Vec::new();
    for axis in [vertical_axis, 0, 2] {
        for degrees in (0..360).step_by(45) {
            let passes = axis != vertical_axis || degrees % 180 == 0;
            expected.push(CaseResult {
                case: TestCase::Drop { axis, degrees },
                passes,
            });
        }
    }
    assert_eq!(evaluation.cases, expected);
    assert_eq!(evaluation.score, 18.0);
}

#[test]
fn the_search_finds_an_orientation_that_passes_when_none_of_the_24_does() {
    let tilted_box = "<Box turn='25' pitch='20' roll='65'/>";
    let plank = SinglePart::new(tilted_box, "9 2 0.4", "length='2.4' width='0.6'").unwrap();

    let evaluation = plank.drop_through_keyhole();

    assert_eq!(evaluation.score, 0.0, "{evaluation:?}");
    let best = evaluation.best.unwrap();
    assert!(best.spare > 0.0 && best.passes, "{evaluation:?}");
}

#[test]
fn a_mesh_can_be_the_keyhole_if_it_has_a_hole() {
    let frame = "length='2' width='1' generator='Mullion'";
    let small_cube = SinglePart::new("<Box/>", "0.8 0.8 0.8", frame).unwrap();
    let large_cube = SinglePart::new("<Box/>", "2.2 2.2 2.2", frame).unwrap();
    assert_eq!(small_cube.drop_through_keyhole().score, 24.0);
    assert_eq!(large_cube.drop_through_keyhole().score, 0.0);

    let boulder = "length='2' width='1' generator='Boulder'";
    let error = SinglePart::new("<Box/>", "1 1 1", boulder).err().unwrap();
    let message = error.to_string();
    assert!(
        message.contains("Boulder") && message.contains("no hole"),
        "{message}"
    );
}

#[test]
fn a_cube_and_a_cone_have_their_analytic_mass_and_centre_of_mass() {
    for (shape, volume_m3, centre_height_m) in [
        ("<Box/>", 8.0, 1.0),
        ("<Cone sides='256'/>", PI * 2.0 / 3.0, 0.5),
    ] {
        let part = SinglePart::new(shape, "2 2 2", "length='6' width='2'").unwrap();

        let mass = part.model.mass;
        let expected_kg = DENSITY_KG_M3 * volume_m3;
        assert!(
            (mass.kilograms / expected_kg - 1.0).abs() < 2e-4,
            "{mass:?}"
        );
        assert!(
            mass.centre.distance(Vec3::Y * centre_height_m) < 1e-4,
            "{mass:?}"
        );
    }
}

#[test]
fn a_model_of_cuboids_has_the_mass_and_the_centre_of_its_components() {
    let builder = model_builder("cuboids");
    let model = builder.grow(&random_genome(3)).unwrap();

    let mut total_kg = 0.0;
    let mut moment = Vec3::ZERO;
    for component in &model.components {
        let density = builder.kit.substances[component.substance].density;
        let kilograms = component.size.element_product() * density;
        let centre = component.transforms[0].apply(Vec3::Y * component.size.y / 2.0);
        total_kg += kilograms;
        moment += centre * kilograms;
    }

    assert!((model.mass.kilograms / total_kg - 1.0).abs() < 1e-4);
    assert!(model.mass.centre.distance(moment / total_kg) < 1e-3);
}
