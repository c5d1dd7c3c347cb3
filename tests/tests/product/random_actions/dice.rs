//! A seeded random number generator for fuzzing the editor, with helpers that pick valid and
//! invalid names and positions.

use glam::Vec2;
use std::cell::Cell;
use worldloom_authoring::Project;
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Colour, Key};
use worldloom_runtime::world::layout::flat;

/// A stream of random values. Drawing takes `&self`, so that draws can be nested in one expression.
pub struct Dice {
    seed: Key,
    draw_count: Cell<u64>,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self {
            seed: Key::new(seed),
            draw_count: Cell::new(0),
        }
    }

    fn draw(&self) -> Key {
        self.draw_count.set(self.draw_count.get() + 1);
        self.seed.with(self.draw_count.get())
    }

    pub fn below(&self, limit: usize) -> usize {
        self.draw().below(limit)
    }

    pub fn between(&self, min: f32, max: f32) -> f32 {
        self.draw().between(min, max)
    }

    pub fn flag(&self) -> bool {
        self.below(2) == 0
    }

    pub fn any_u32(&self) -> u32 {
        self.draw().0 as u32
    }

    pub fn colour(&self) -> Colour {
        Colour::hex(self.any_u32() & 0xff_ffff)
    }

    /// Returns `Some(value)` one time in three, and otherwise `None`.
    pub fn sometimes<T>(&self, value: T) -> Option<T> {
        if self.below(3) == 0 {
            Some(value)
        } else {
            None
        }
    }

    /// Picks a random option. Panics if there are none.
    pub fn pick<T: Clone>(&self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    pub fn text(&self, options: &[&str]) -> String {
        self.pick(options).to_owned()
    }

    /// Picks a random item, or returns `None` if the list is empty.
    pub fn item<'a, T>(&self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len().max(1)))
    }

    /// Picks a name, usually one that is awkward in XML or in a path.
    pub fn name(&self) -> String {
        self.text(&["", "R&D <\"Ørn\">/..", "a\nb", "Shrine"])
    }

    /// Picks a position in the world, or up to a tenth of its size outside it.
    pub fn place_m(&self, project: &Project) -> Vec2 {
        (self.draw().unit_pair() * 1.2 - 0.1) * project.size_m()
    }

    /// Picks a position for the pointer: either on something draggable, or anywhere.
    pub fn target_m(&self, project: &Project, world: &World) -> Vec2 {
        let mut targets_m = vec![self.place_m(project), self.place_m(project)];
        if let Some(town) = self.item(&world.parts.layout.towns) {
            let centre_m = flat(town.centre);
            targets_m.push(centre_m);
            targets_m.push(centre_m + Vec2::X * town.radius_m);
            if let Some(building) = self.item(&town.buildings) {
                targets_m.push(flat(building.door) - Vec2::from(building.facing));
            }
        }
        if let Some(community) = self.item(&project.communities) {
            targets_m.push(self.pick(&community.growth.centres) * project.size_m());
        }
        if let Some(line) = self.item(&project.lines)
            && let Some(&point) = self.item(&line.points)
        {
            targets_m.push(point * project.size_m());
        }
        self.pick(&targets_m)
    }
}
