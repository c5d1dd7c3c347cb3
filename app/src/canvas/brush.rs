//! The brush settings (size, strength and falloff) that the painting and sculpting tools share.

use worldloom_authoring::edit::Brush;

/// In percent. Sculpting needs a softer edge than painting does.
const TERRAIN_FALLOFF: f32 = 85.0;
const FINE_DIAMETER_M: f32 = 60.0;

/// Which of the [`Brushes`] a tool uses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BrushSlot {
    Terrain,
    Paint,
    /// A small brush, for work inside towns.
    Fine,
}

/// How a tool uses a brush.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BrushUse {
    pub slot: BrushSlot,
    /// A hard brush paints all or nothing, so it has a size but no strength or falloff.
    pub is_hard: bool,
}

impl BrushUse {
    pub const fn soft(slot: BrushSlot) -> Self {
        Self {
            slot,
            is_hard: false,
        }
    }

    pub const fn hard(slot: BrushSlot) -> Self {
        Self {
            slot,
            is_hard: true,
        }
    }
}

/// The current settings of each brush. Tools that use the same slot share them.
#[derive(Debug, Clone, PartialEq)]
pub struct Brushes {
    terrain: Brush,
    paint: Brush,
    fine: Brush,
}

impl Default for Brushes {
    fn default() -> Self {
        Self {
            terrain: Brush {
                falloff: TERRAIN_FALLOFF,
                ..Brush::default()
            },
            paint: Brush::default(),
            fine: Brush {
                diameter_m: FINE_DIAMETER_M,
                ..Brush::default()
            },
        }
    }
}

impl Brushes {
    pub fn get(&self, slot: BrushSlot) -> Brush {
        match slot {
            BrushSlot::Terrain => self.terrain,
            BrushSlot::Paint => self.paint,
            BrushSlot::Fine => self.fine,
        }
    }

    pub fn get_mut(&mut self, slot: BrushSlot) -> &mut Brush {
        match slot {
            BrushSlot::Terrain => &mut self.terrain,
            BrushSlot::Paint => &mut self.paint,
            BrushSlot::Fine => &mut self.fine,
        }
    }

    /// Makes the terrain and paint brushes about a tenth as wide as the world, rounded to 100 m and
    /// at least 50 m.
    pub fn fit_to_world(&mut self, world_side_m: f32) {
        let kilometres = (world_side_m / 1000.0).round().max(0.5);
        for brush in [&mut self.terrain, &mut self.paint] {
            Brush::SIZE.set(brush, kilometres * 100.0);
        }
    }
}
