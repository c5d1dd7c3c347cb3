//! Deprecated copies of lists that the table of importers gives. Delete this file with its last
//! caller.

#[deprecated = "use FileKind::HeightMap.format_names()"]
pub const FORMATS: &str = "PNG, TIFF, EXR, JPEG, BMP, TGA, RAW, SRTM .hgt or ESRI .asc";
#[deprecated = "use FileKind::HeightMap.extensions()"]
pub const EXTENSIONS: [&str; 13] = [
    "png", "tif", "tiff", "exr", "hgt", "asc", "jpg", "jpeg", "bmp", "tga", "raw", "r16", "r32",
];
#[deprecated = "use FileKind::Picture.format_names()"]
pub const PICTURE_FORMATS: &str = "PNG, JPEG, BMP or TGA";
#[deprecated = "use FileKind::Picture.extensions()"]
pub const PICTURE_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "bmp", "tga"];
#[deprecated = "use FileKind::Mesh.extensions()"]
pub const MESH_EXTENSIONS: [&str; 3] = ["glb", "gltf", "obj"];
