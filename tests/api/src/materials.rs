//! Checks a world's `Material`s and their `Texture`s.

use worldloom_core::{Material, Texture, World};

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
}
