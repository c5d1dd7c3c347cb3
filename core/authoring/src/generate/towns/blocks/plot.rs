//! A plot: the strip of a block that runs back from a stretch of frontage, between two side lines.

use glam::Vec2;

/// Side lines that draw together are not followed beyond where they are this far apart.
const MIN_BACK_WIDTH_M: f32 = 0.5;
/// A side line runs at least this steeply away from the front.
const MIN_SIDE_COSINE: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Plot {
    /// The block lies to the side that `perp()` points to.
    pub front: [Vec2; 2],
    /// The direction of the side line from each end of the front.
    pub sides: [Vec2; 2],
}

impl Plot {
    pub fn width_m(&self) -> f32 {
        self.front[0].distance(self.front[1])
    }

    pub fn along(&self) -> Vec2 {
        (self.front[1] - self.front[0]).normalize_or(Vec2::X)
    }

    pub fn inward(&self) -> Vec2 {
        self.along().perp()
    }

    pub fn middle(&self) -> Vec2 {
        self.front[0].midpoint(self.front[1])
    }

    /// Returns the point at a depth, and a share of the way from the first side to the second.
    pub fn point(&self, share: f32, depth_m: f32) -> Vec2 {
        let inward = self.inward();
        let steps = self
            .sides
            .map(|side| side / side.dot(inward).max(MIN_SIDE_COSINE));
        let narrowing = (steps[0] - steps[1]).dot(self.along());
        let max_depth_m = if narrowing > 0.0 {
            (self.width_m() - MIN_BACK_WIDTH_M) / narrowing
        } else {
            f32::MAX
        };
        let [first, second] =
            [0, 1].map(|side| self.front[side] + steps[side] * depth_m.min(max_depth_m));
        first.lerp(second, share)
    }

    /// Returns the outline of the part between two depths.
    pub fn slice(&self, from_m: f32, to_m: f32) -> [Vec2; 4] {
        [
            self.point(0.0, from_m),
            self.point(1.0, from_m),
            self.point(1.0, to_m),
            self.point(0.0, to_m),
        ]
    }

    /// Returns the outline of the part up to a depth, with a wing along one side that reaches
    /// farther.
    pub fn with_wing(
        &self,
        depth_m: f32,
        wing_depth_m: f32,
        wing_share: f32,
        is_on_second_side: bool,
    ) -> [Vec2; 6] {
        let (split, second_m, first_m) = if is_on_second_side {
            (1.0 - wing_share, wing_depth_m, depth_m)
        } else {
            (wing_share, depth_m, wing_depth_m)
        };
        [
            self.point(0.0, 0.0),
            self.point(1.0, 0.0),
            self.point(1.0, second_m),
            self.point(split, second_m),
            self.point(split, first_m),
            self.point(0.0, first_m),
        ]
    }
}
