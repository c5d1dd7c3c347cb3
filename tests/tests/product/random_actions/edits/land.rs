//! Makes random edits to the terrain's settings, springs, imported files and brush strokes, for
//! fuzzing. Each public function returns edits of every kind in its subject.

use super::source::EditSource;
use worldloom_authoring::edit::*;
use worldloom_authoring::project::{ImageUse, LandformKind, Terrain};
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::world::Colouring;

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
        Set::new("northTemperature", dice.between(-35.0, 35.0)),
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

pub fn landforms(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let points = Vec::from_iter((0..dice.below(5)).map(|_| source.place_m()));
    let id = dice.below(4) as u32;
    edits![
        AddRiver {
            points: points.clone(),
            mouths: dice.sometimes(dice.below(9) as u8),
            ..Default::default()
        },
        AddLake {
            outline: points.clone(),
            level_m: dice.sometimes(dice.between(-50.0, 500.0)),
            name: None
        },
        AddLandform {
            kind: dice.pick(&LandformKind::ALL),
            points: points.clone(),
            ..Default::default()
        },
        AddStamp {
            file: source.files.path("heights.png"),
            at: Some(source.place_m()),
            ..Default::default()
        },
        ChangeLandform {
            name: dice.sometimes(dice.name()),
            points: dice.sometimes(points),
            width_m: dice.sometimes(Widths::All(dice.between(-5.0, 300.0))),
            ..ChangeLandform::of(id)
        },
        RemoveLandform {
            landform: id.to_string()
        },
    ]
}

pub fn catalogue(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let table = dice.pick(&Table::ALL);
    let catalogue = source.project.read_catalogue().unwrap();
    let name = dice.text(&[catalogue.names(table), vec!["nothing"]].concat());
    let column = &table.columns()[dice.below(table.columns().len())];
    let value = dice.text(&["", "3", "0 1", "true", "#336699", "sand", "Boulder"]);
    edits![
        AddResource {
            name: dice.name(),
            colour: Some(dice.colour())
        },
        AddRow {
            table,
            name: dice.name(),
            copy: dice.sometimes(name.clone()),
            ..Default::default()
        },
        ChangeRow {
            table,
            name: name.clone(),
            values: [(column.key.into(), value.into())].into(),
            index: None
        },
        RemoveRow { table, name },
        UseBiomes {},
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
        ImportLayerPicture {
            layer: dice.pick(&["earth", "rock", "path"]).into(),
            attribute: dice.pick(&["image", "normal"]).into(),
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
        ImportTown {
            file: source.files.path("town.json"),
            name: dice.sometimes(dice.name()),
            at: Some(source.place_m()),
            style: dice.sometimes(source.style_name()),
            turn: dice.sometimes(dice.between(-400.0, 400.0)),
            scale: dice.sometimes(dice.between(-1.0, 3.0)),
        },
        ImportAzgaar {
            file: source.files.path("realm.json"),
            region: None,
            width_m: Some(dice.pick(&[4096.0, 0.0])),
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
    let resource = dice.text(&["wood", "iron", "stone", "gold"]);
    dice.pick(&[
        Paint::Territory(dice.below(8) as u16),
        if dice.flag() {
            Paint::ForbidBuilding
        } else {
            Paint::AllowBuilding
        },
        Paint::Vegetation(dice.pick(&[0, u8::MAX])),
        Paint::AddResource {
            resource: resource.clone(),
            replaces_others: dice.flag(),
        },
        Paint::EraseResource(resource),
        Paint::RestoreResources,
        Paint::SmoothResources,
        Paint::Ground(Some(dice.text(&["sand", "snow", "pool"]))),
        Paint::Biome(dice.sometimes(dice.text(&["marsh", "tundra", "desert"]))),
        Paint::Ground(None),
    ])
}
