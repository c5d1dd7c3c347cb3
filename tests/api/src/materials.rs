//! Checks a world's `Material`s and their `Texture`s.

use worldloom_core::{
    Alpha, Material, MaterialImages, Mesh, NamedImage, Pattern, Sampler, Surface, Texture, World,
    Wrap,
};

pub fn check(world: &World) {
    let materials: &[Material] = world.materials();
    assert_eq!(materials.len(), 187);

    let plain = &materials[0];
    let name: &String = &plain.name;
    assert_eq!(name, "Plain");
    assert_eq!(plain.srgb(), [0xb8, 0xb2, 0xa7]);
    assert_eq!(plain.texture(), None);

    let texture: Texture = materials
        .iter()
        .find_map(Material::texture)
        .expect("some material has a pattern");
    let width: usize = texture.width;
    let height: usize = texture.height;
    let pixels: &Vec<[u8; 4]> = &texture.pixels;
    let span_m: f32 = texture.span_m;
    assert_eq!([width, height], [256, 256]);
    assert_eq!(pixels.len(), width * height);
    assert_eq!(pixels[0], [171, 171, 171, 255]);
    assert_eq!(span_m, 2.4);

    check_surface(plain);
    check_patterns(materials);
    let ground: Mesh = world.ground_mesh(3);
    let has_vertex_colours: bool = ground.has_vertex_colours();
    let colour: [u8; 4] = ground.vertex_colour(0);
    assert_eq!((has_vertex_colours, colour), (false, [255; 4]));
}

fn check_patterns(materials: &[Material]) {
    let patterned = materials
        .iter()
        .find(|material| !material.pattern.is_blank());
    let patterned = patterned.expect("some material has a pattern");
    let pattern: Pattern = patterned.pattern;
    let _: (bool, f32, [u8; 3]) = (patterned.glows, patterned.span_m, patterned.mean_srgb());
    let _: (bool, f32) = (pattern.is_foliage(), pattern.polish());
    let relief: Vec<[u8; 4]> = pattern.relief(16);
    assert_eq!(relief.len(), 16 * 16);
    assert!(Pattern::NAMES.contains(&(pattern.name(), pattern)));

    let imported: &MaterialImages = &patterned.images;
    assert_eq!(imported.all(), [None; 4]);
    let MaterialImages {
        colour,
        normal,
        roughness,
        emission,
        ..
    } = patterned.textures();
    let _: [Option<NamedImage>; 3] = [normal, roughness, emission];
    let colour: NamedImage = colour.expect("a pattern has colours");
    assert!(!colour.name.is_empty());
    assert_eq!(
        (colour.size_px(), colour.rgba().len()),
        ([256, 256], 256 * 256)
    );
}

fn check_surface(plain: &Material) {
    let surface: Surface = plain.surface;
    let alpha: Alpha = surface.alpha;
    let factors: [f32; 4] = [
        surface.opacity,
        surface.metallic,
        surface.roughness,
        surface.emission_strength,
    ];
    let emission: [u8; 3] = surface.emission;
    assert_eq!(alpha, Alpha::Opaque);
    assert!(![Alpha::Blend, Alpha::CutOut { cutoff: 0.5 }].contains(&alpha));
    assert_eq!(factors, [1.0, 0.0, 0.9, 1.0]);
    assert_eq!(emission, [0; 3]);
    assert!(!surface.is_two_sided && !surface.is_unlit);

    let sampler: Sampler = surface.sampler;
    let wrap: [Wrap; 2] = sampler.wrap;
    assert!(!sampler.is_pixelated);
    assert_eq!(wrap, [Wrap::Repeat; 2]);
    assert!(![Wrap::Clamp, Wrap::Mirror].contains(&wrap[0]));

    let textures: [Option<Texture>; 3] = [
        plain.normal_texture(),
        plain.metallic_roughness_texture(),
        plain.emission_texture(),
    ];
    assert_eq!(textures, [None, None, None]);
}
