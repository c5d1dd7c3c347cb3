//! Makes random edits to the terrain's settings, springs, imported files and brush strokes, for
//! fuzzing. Each public function returns edits of every kind in its subject.

use super::source::EditSource;
use worldloom_authoring::edit::*;
use worldloom_authoring::project::{ImageUse, Terrain};
use worldloom_runtime::world::layout::Resource;
use worldloom_runtime::world::{Colouring, GroundMaterial};

pub fn settings(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let parameter = dice.pick(&[
        &Terrain::SEA_LEVEL,
        &Terrain::PEAK,
        &Terrain::RIVERS,
        &Terrain::WIDTH,
        &Terrain::EROSION,
    ]);
    let value = parameter.default * dice.between(0.0, 1.5) + dice.between(-9.0, 9.0);
    let texture = dice.pick(&ImageUse::TERRAIN_USES);
    edits![
        Set::new(parameter.key, value),
        Set::new(parameter.key, value.round()),
        Set::new("seed", dice.any_u32()),
        Set::new("name", dice.name()),
        Set::new(
            dice.pick(&["lowlandTrees", "uplandTrees"]),
            dice.pick(&["Boulder", "Conifer"])
        ),
        ChangeBand {
            band: dice.text(&Colouring::BAND_NAMES),
            from: dice.sometimes(dice.between(-0.1, 1.1)),
            colour: Some(dice.colour())
        },
        RemoveHeightMap {},
        ChangeTexture {
            texture,
            name: dice.text(&["strength", "span", "scale", "east"]),
            value: dice.between(-9.0, 120.0)
        },
        RemoveTexture { texture },
    ]
}

pub fn springs(source: &EditSource<'_>) -> Vec<Edit> {
    let at = source.place_m();
    let index = source.dice.below(4);
    edits![
        AddSpring { at },
        DrySpring { at },
        RemoveSpring { index },
        RestoreSpring { index }
    ]
}

pub fn imports(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let image = source.files.path("red.png");
    edits![
        ImportHeightMap {
            file: source.files.path("heights.png"),
            width_m: Some(4096.0),
            height_range_m: Some([0.0, 200.0]),
            ..Default::default()
        },
        ImportTexture {
            texture: dice.pick(&ImageUse::TERRAIN_USES),
            file: image.clone()
        },
        ImportMap {
            map: dice.pick(&[PaintedMap::Communities, PaintedMap::Resources]),
            file: image.clone()
        },
        ImportFinishPicture {
            style: source.style_name(),
            row: dice.below(70),
            attribute: "image".into(),
            file: image
        },
        ImportKit {
            folder: source.files.path("pylon.obj")
        },
    ]
}

pub fn strokes(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let brush = Brush {
        diameter_m: dice.between(0.0, 600.0),
        strength: dice.between(0.0, 105.0),
        falloff: dice.between(0.0, 105.0),
    };
    let start_m = source.place_m();
    let points = vec![
        start_m,
        start_m.lerp(source.place_m(), dice.between(0.0, 0.5)),
    ];
    let owner = dice.below(8) as u16;
    edits![
        SculptGround::new(sculpt_mode(source), brush, points.clone()),
        SculptGround::new(sculpt_mode(source), brush, vec![start_m; 2]),
        PaintLayer::new(paint(source), brush, points),
        PaintLayer::new(paint(source), brush, vec![start_m]),
        ClearSculpting {},
        FillTerritory::new(owner, start_m),
        ClearTerritory {},
    ]
}

fn sculpt_mode(source: &EditSource<'_>) -> SculptMode {
    source.dice.pick(&[
        SculptMode::Raise,
        SculptMode::Lower,
        SculptMode::Smooth,
        SculptMode::Flatten(None),
        SculptMode::Roughen,
        SculptMode::Erode,
        SculptMode::Ramp,
        SculptMode::Restore,
    ])
}

fn paint(source: &EditSource<'_>) -> Paint {
    let dice = source.dice;
    let resource = dice.pick(&Resource::ALL);
    dice.pick(&[
        Paint::Territory(dice.below(8) as u16),
        if dice.flag() {
            Paint::ForbidBuilding
        } else {
            Paint::AllowBuilding
        },
        Paint::Vegetation(dice.pick(&[0, u8::MAX])),
        Paint::AddResource {
            resource,
            replaces_others: dice.flag(),
        },
        Paint::EraseResource(resource),
        Paint::RestoreResources,
        Paint::SmoothResources,
        Paint::Ground(Some(dice.pick(&GroundMaterial::ALL))),
        Paint::Ground(None),
    ])
}
