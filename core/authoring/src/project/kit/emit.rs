//! Writes a kit as generators: for each piece a class that is a prop, a block and a tree alike, with its levels as rules.

use super::stand_ins::slabs;
use super::{Fit, Kit, KitPiece};
use crate::import::Model;
use glam::{Mat3, Vec2, Vec3};
use std::fmt::Write;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Bounds, Key};
use worldloom_runtime::weave::{Assets, LIBRARY_VERSION, Material, Surface};
use worldloom_runtime::xml::{Document, Element};

/// The most boxes that stand in for a mesh at each level.
const SLABS: [usize; 4] = [0, 6, 3, 2];
const TRIANGLES_A_SLAB: usize = 10;

fn vector(vector: Vec3) -> String {
    format!("({:.4}, {:.4}, {:.4})", vector.x, vector.y, vector.z)
}

impl KitPiece {
    /// Turns the file's front to +Z.
    fn turn(&self) -> Mat3 {
        let front = [Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X][self.front];
        Mat3::from_cols(Vec3::Y.cross(front), Vec3::Y, front).transpose()
    }

    /// In the file's units, once it is turned. A flat piece gets a little thickness.
    fn bounds(&self) -> Bounds {
        let corners = self.levels[0]
            .iter()
            .flat_map(|(_, model)| model.bounds().corners())
            .map(|corner| self.turn() * corner);
        let Bounds { min, max } = Bounds::around(corners).unwrap_or(Bounds {
            min: Vec3::ZERO,
            max: Vec3::ONE,
        });
        Bounds {
            min,
            max: max.max(min + (max - min).max_element().max(1e-3) * 1e-3),
        }
    }

    pub fn size_m(&self) -> Vec3 {
        self.bounds().size() * self.scale
    }

    /// Adds a level's materials to `xml`, and its mesh and pictures to the assets.
    fn mesh(&self, level: usize, model: &Model, xml: &mut String, assets: &mut Assets) -> String {
        let (bounds, turn, mesh, mut surfaces) =
            (self.bounds(), self.turn(), &model.mesh, Vec::new());
        for (index, skin) in model.skins.iter().enumerate() {
            let corners: Vec<u32> = mesh
                .indices
                .iter()
                .copied()
                .filter(|&corner| usize::from(mesh.materials[corner as usize]) == index)
                .collect();
            let used = Vec::from_iter(std::collections::BTreeSet::from_iter(
                corners.iter().copied(),
            ));
            if used.is_empty() {
                continue;
            }
            let vertex = |&vertex: &u32| {
                let [position, normal] = [&mesh.positions, &mesh.normals]
                    .map(|list| turn * Vec3::from(list[vertex as usize]));
                [
                    in_frame(bounds, position),
                    (normal * bounds.size()).normalize_or(Vec3::Y),
                    Vec2::from(mesh.uvs[vertex as usize]).extend(0.0),
                ]
            };
            let number = |corner: u32| used.partition_point(|&vertex| vertex < corner) as f32;
            let triangles = corners
                .as_chunks::<3>()
                .0
                .iter()
                .map(|corners| Vec3::from(corners.map(number)))
                .collect();
            let material = format!("{}_{level}_{index}", self.name);
            _ = write!(
                xml,
                r#"<Material name="{material}" colour="{}" span="1""#,
                skin.colour
            );
            for (attribute, picture) in Material::PICTURES.into_iter().zip(&skin.pictures) {
                let Some(picture) = picture else { continue };
                // Named by content, since the pieces of a kit often share one atlas.
                let name = format!(
                    "kit/{:016x}",
                    Key::default().bytes(picture.cells().as_flattened()).0
                );
                _ = write!(xml, r#" {attribute}="{name}""#);
                assets.pictures.insert(name, picture.clone());
            }
            xml.push_str("/>");
            surfaces.push(Surface {
                material,
                size_m: self.size_m(),
                vertices: used.iter().flat_map(vertex).collect(),
                triangles,
            });
        }
        assets
            .meshes
            .insert(format!("{}/{level}", self.name), surfaces);
        format!(r#"<Mesh file="{}/{level}"/>"#, self.name)
    }

    fn boxes(&self, level: usize, model: &Model, xml: &mut String) -> String {
        let (bounds, turn, mut boxes) = (self.bounds(), self.turn(), String::new());
        let triangles = model.mesh.triangles().zip((0..).step_by(3));
        let triangles = triangles.map(|(corners, first)| {
            (
                corners.map(|corner| in_frame(bounds, turn * corner)),
                model.colour_of(first),
            )
        });
        for (index, slab) in slabs(triangles, SLABS[level]).iter().enumerate() {
            let (at, size) = (
                vector(slab.bounds.centre().with_y(slab.bounds.min.y) + Vec3::new(0.5, 0.0, 0.5)),
                vector(slab.bounds.size()),
            );
            for (face, (colour, omit)) in slab
                .colours()
                .into_iter()
                .zip(["top bottom", "front right back left bottom"])
                .enumerate()
            {
                let material = format!("{}_{level}_box{index}_{face}", self.name);
                _ = write!(xml, r#"<Material name="{material}" colour="{colour}"/>"#);
                _ = write!(
                    boxes,
                    r#"<Box at="{at}" size="size * {size}" omit="{omit}" material="@{material}"/>"#
                );
            }
        }
        boxes
    }

    fn definitions(&self, assets: &mut Assets) -> String {
        let (name, size_m, bounds) = (&self.name, self.size_m(), self.bounds());
        let (mut xml, mut methods, mut rules, mut finer) =
            (String::new(), String::new(), String::new(), None);
        for (level, own) in self.levels.iter().enumerate() {
            let body = match (own, finer) {
                (Some((_, model)), _) => self.mesh(level, finer.insert(model), &mut xml, assets),
                (None, Some(model))
                    if model.mesh.triangle_count() > 2 * SLABS[level] * TRIANGLES_A_SLAB =>
                {
                    self.boxes(level, model, &mut xml)
                }
                (None, _) => continue,
            };
            _ = write!(methods, r#"<Method name="Level{level}">{body}</Method>"#);
            let target = format!(
                r#"<Pointcut expression="->.{name}Shape"><ExtrudeMethod method="{name}.Level{level}"/></Pointcut>"#
            );
            rules.extend((level > 0).then(|| {
                format!(r#"<Lod level="{level}"><Substitute>{target}</Substitute></Lod>"#)
            }));
        }
        let pivot = vector(if self.keeps_origin {
            bounds.centre().with_y(bounds.min.y) * self.scale
        } else {
            Vec3::ZERO
        });
        let shape = |placing: &str| {
            format!(r#"<Scope name="{name}Shape" {placing}><Call method="Level0"/></Scope>"#)
        };
        // On a wall, whose frame has no depth, a block stands proud.
        let ([width, height, depth], anchor) = (
            size_m.to_array().map(|side_m| format!("{side_m:.4}")),
            r#"anchor="(0.5, 0, depth > 0 ? 0.5 : 0)""#,
        );
        let fit = match self.fit {
            Fit::Keep => shape(&format!(
                r#"move="{pivot}" size="{}" {anchor}"#,
                vector(size_m)
            )),
            Fit::Stretch => shape(&format!(
                r#"size="(width, height, depth > 0 ? depth : {depth})" {anchor}"#
            )),
            Fit::Repeat => format!(
                r#"<Repeat axis="x" every="{width}">{}</Repeat>"#,
                shape(&format!(r#"size="(width, {height}, {depth})" {anchor}"#))
            ),
        };
        let across = if self.fit == Fit::Keep {
            &width
        } else {
            "Span"
        };
        _ = write!(
            xml,
            r#"<Class name="{name}">
                <Property name="Height" type="Number" default="{height}" unit="m"/>
                <Property name="Span" type="Number" default="{width}" unit="m"/>
                <Method name="BuildMesh">{}</Method><Method name="Fit">{fit}</Method>{methods}
            </Class>{rules}"#,
            shape(&format!(
                r#"move="{pivot} * Height / {height}" size="({across}, {height}, {depth}) * Height / {height}""#
            ))
        );
        if let Some(line) = self.line_generator() {
            _ = write!(
                xml,
                r#"<Class name="{line}">
                    <Property name="PolyLine" type="Points" default="[(-12, 0, 0), (0, 0, 3), (12, 0, 0)]"/>
                    <Method name="BuildMesh"><Segments path="PolyLine"><Repeat axis="x" every="{width}">
                        <Call method="{name}.Fit" ground="follow"/>
                    </Repeat></Segments></Method>
                </Class><Node type="{line}" name="{line}" drawn="true"/>"#
            );
        }
        xml
    }
}

fn in_frame(bounds: Bounds, point: Vec3) -> Vec3 {
    (point - bounds.min) / bounds.size() - Vec3::new(0.5, 0.0, 0.5)
}

impl Kit {
    /// Adds its meshes and pictures to the assets.
    pub fn library(&self, assets: &mut Assets) -> Result<Element> {
        let definitions: String = self
            .pieces
            .iter()
            .map(|piece| piece.definitions(assets))
            .collect();
        Ok(Document::parse(
            "the kit",
            &format!(r#"<Library version="{LIBRARY_VERSION}" name="kit">{definitions}</Library>"#),
        )?
        .root)
    }
}
