//! What a game asks of a world.

use super::{GroundPainter, WORLD_FILE, World};
use crate::error::{Error, Result};
use crate::geometry::Colour;
use crate::weave::{LIBRARY_VERSION, Library, Value};
use crate::xml::{Document, Element};
use glam::{Vec2, Vec3Swizzles};

const ASPECT_FILE: &str = "the aspect";

/// One thing that stands in a world: a building, a tree, a street.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Instance<'a> {
    /// The name of what makes its mesh, such as `TimberedHouse`.
    pub generator: &'a str,
    /// The id of its town.
    pub town: Option<&'a str>,
    /// In world metres. A street or a wall may lead far from it.
    pub position: [f32; 3],
    /// Radians anticlockwise as seen from above. At 0 its front faces south.
    pub heading: f32,
    #[doc(hidden)]
    pub world: &'a World,
    #[doc(hidden)]
    pub batch: usize,
    #[doc(hidden)]
    pub seed: u32,
    #[doc(hidden)]
    pub values: Vec<Value>,
}

impl Instance<'_> {
    #[doc(hidden)]
    pub fn category(&self) -> super::Category {
        self.world.parts.batches[self.batch].header.category
    }
}

/// Places are `[x, z]` in world metres. One outside the world stands for the nearest on its edge.
impl World {
    /// The height of the ground, with its streets and building sites cut and filled.
    #[inline]
    pub fn ground_height_m(&self, place: [f32; 2]) -> f32 {
        self.parts.ground.height_at(place.into())
    }

    /// The colour of the ground, as red, green and blue in sRGB.
    pub fn ground_colour(&self, place: [f32; 2]) -> [u8; 3] {
        Colour::from_unit(GroundPainter::new(self).surface_at(place.into()).colour).0
    }

    /// The id and the name of the community that holds a place.
    pub fn community_at(&self, place: [f32; 2]) -> Option<(&str, &str)> {
        let number = self
            .parts
            .communities
            .nearest(Vec2::from(place) / self.config.size_m);
        let id = super::CommunityId::from_cell(number)?.to_string();
        self.parts
            .layout
            .communities
            .iter()
            .find(|it| it.id == id)
            .map(|it| (it.id.as_str(), it.name.as_str()))
    }

    /// Those whose positions lie from `min` up to but not at `max`, so that regions which abut share none.
    pub fn instances_in(&self, min: [f32; 2], max: [f32; 2]) -> Vec<Instance<'_>> {
        let (min, max, mut found, mut values) =
            (Vec2::from(min), Vec2::from(max), Vec::new(), Vec::new());
        for (index, batch) in self.parts.batches.iter().enumerate() {
            let (middle, header) = (batch.origin.xz(), &batch.header);
            if (middle - middle.max(min).min(max)).abs().max_element() > batch.reach_m() {
                continue;
            }
            // A batch was read through once when it was loaded, so this cannot fail.
            _ = batch.each_instance(&mut values, |instance| {
                let position = batch.origin + instance.position;
                found.extend(
                    (position.xz().cmpge(min) & position.xz().cmplt(max))
                        .all()
                        .then(|| Instance {
                            generator: &header.generator,
                            town: Some(header.town.as_str()).filter(|id| !id.is_empty()),
                            position: position.into(),
                            heading: instance.heading,
                            world: self,
                            batch: index,
                            seed: instance.seed,
                            values: instance.values.to_vec(),
                        }),
                );
                Ok(())
            });
        }
        found
    }

    /// The level that the designer chose for a thing that is so many pixels high on screen.
    pub fn level_for(&self, size_px: f32) -> u8 {
        self.config
            .viewing
            .level_for(size_px)
            .min(self.level_count() - 1)
    }

    /// This world with more woven in, such as snow on every roof. `xml` is an `<Aspect>`, or a `<Library>` that holds
    /// some. The ground and the instances are shared, not copied. An aspect that matches nothing is an error.
    ///
    /// ```
    /// # let world = worldloom_runtime::World::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/version-1/world"))?;
    /// let festive = world.with_aspect(
    ///     r#"<Aspect name="Feast" class="House"><Stage name="Flags"><After>
    ///         <Pointcut expression="->.Roof"><ExtrudeMethod method="Ornaments.Flag"/></Pointcut>
    ///     </After></Stage></Aspect>"#,
    /// )?;
    /// assert_eq!(festive.batch_count(), world.batch_count());
    /// # Ok::<(), worldloom_runtime::Error>(())
    /// ```
    pub fn with_aspect(&self, xml: &str) -> Result<Self> {
        let added = Document::parse(ASPECT_FILE, xml)?.root;
        let added = if added.name == "Library" {
            added
        } else {
            Element::new("Library")
                .with("version", LIBRARY_VERSION)
                .with_child(added)
        };
        let root = Document::parse(WORLD_FILE, &self.parts.xml)?
            .root
            .with_child(added);
        // Checked before it is written out again, so that a fault is reported at its line of `xml`.
        let library = Library::load(root.named("Library"), self.parts.assets.clone())?;
        let is_its_own =
            |warning: &Error| matches!(warning, Error::Text { file, .. } if file == ASPECT_FILE);
        if let Some(warning) = library
            .check(&library.generators())?
            .into_iter()
            .find(is_its_own)
        {
            return Err(warning);
        }
        Self::assemble(
            super::Parts {
                xml: Document::stamped(root).to_string().into(),
                ..self.parts.clone()
            },
            Some(self),
        )
    }
}
