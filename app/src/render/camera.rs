use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::World;
use worldloom_runtime::world::layout::{Town, flat};

pub const EYE_HEIGHT_M: f32 = 1.7;
const FIELD_OF_VIEW: f32 = 0.72;

/// Orbits a target. At a yaw of 0 it looks north; a positive pitch looks down.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Camera {
    pub target: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub distance_m: f32,
}

impl Camera {
    /// As near as shows all the land.
    pub fn overview(world: &World, aspect: f32) -> Self {
        let (field, size_m) = (&world.parts.ground, world.config.size_m);
        let lattice = (0..33 * 33).map(|index| {
            field.point_at(Vec2::new((index % 33) as f32, (index / 33) as f32) / 32.0 * size_m)
        });
        let mut land: Vec<Vec3> = lattice
            .clone()
            .filter(|point| point.y > world.sea_level_m())
            .collect();
        if land.is_empty() || !world.is_island() {
            let bottom_m = super::gpu_ground::block_bottom_m(world);
            land = lattice
                .flat_map(|point| [point, point.with_y(bottom_m)])
                .collect();
        }
        let target = land.iter().sum::<Vec3>() / land.len() as f32;
        let mut camera = Self {
            target,
            yaw: 0.3,
            pitch: if world.is_island() { 0.46 } else { 0.62 },
            distance_m: size_m.max_element(),
        };
        for _ in 0..24 {
            let clip = camera.clip_from_world(aspect, 1.0, 1e7);
            let on_screen = land.iter().map(|&point| clip.project_point3(point).xy());
            let (low, high) = on_screen.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| {
                (low.min(at), high.max(at))
            });
            camera
                .pan((low + high).clamp(Vec2::NEG_ONE, Vec2::ONE) * Vec2::new(-aspect, 1.0) * 0.12);
            camera.distance_m *= ((high - low).max_element()
                / if world.is_island() { 1.78 } else { 1.94 })
            .clamp(0.7, 1.5)
            .sqrt();
        }
        camera.distance_m = camera.distance_m.max(100.0);
        camera
    }

    /// From the front and a little above, as near as shows all of a box.
    pub fn around(bounds: worldloom_runtime::geometry::Bounds, aspect: f32) -> Self {
        let camera = Self {
            target: bounds.centre(),
            yaw: 0.3,
            pitch: 0.42,
            distance_m: 0.0,
        };
        let ([right, up, back], spread) = (camera.axes(), (FIELD_OF_VIEW / 2.0).tan() * 0.86);
        let needed_m = |offset: Vec3| {
            offset.dot(back)
                + (offset.dot(right).abs() / aspect.max(0.1)).max(offset.dot(up).abs()) / spread
        };
        Self {
            distance_m: bounds
                .corners()
                .map(|corner| needed_m(corner - camera.target))
                .into_iter()
                .fold(4.0, f32::max),
            ..camera
        }
    }

    pub fn over_town(town: &Town) -> Self {
        Self {
            target: town.centre.into(),
            yaw: -0.15,
            pitch: 0.5,
            distance_m: town.radius_m * 0.9 + 70.0,
        }
    }

    /// From eye height in a main street, towards the square.
    pub fn in_street(town: &Town) -> Self {
        let points = town
            .streets
            .first()
            .map_or(&[][..], |street| &street.points);
        let Some(&standing) = points.get(6).or(points.last()) else {
            return Self::over_town(town);
        };
        let ahead = points[1.min(points.len() - 1)];
        let target = Vec3::from(ahead) + Vec3::Y * 5.5;
        let (back, distance_m) =
            (Vec3::from(standing) + Vec3::Y * EYE_HEIGHT_M - target).normalize_and_length();
        let away = flat(standing) - flat(ahead);
        Self {
            target,
            yaw: away.x.atan2(away.y),
            pitch: back.y.asin(),
            distance_m,
        }
    }

    /// Right, up and back.
    fn axes(&self) -> [Vec3; 3] {
        let back = Vec3::new(
            self.yaw.sin() * self.pitch.cos(),
            self.pitch.sin(),
            self.yaw.cos() * self.pitch.cos(),
        );
        let right = Vec3::new(self.yaw.cos(), 0.0, -self.yaw.sin());
        [right, back.cross(right), back]
    }

    pub fn outlook(&self, detail: super::Detail, height_px: f32) -> super::LodView {
        super::LodView {
            detail,
            eye: self.eye(),
            focal_px: height_px / 2.0 / (FIELD_OF_VIEW / 2.0).tan(),
        }
    }

    /// Looks the same way from another place, and turns about that.
    pub fn standing_at(&self, eye: Vec3) -> Self {
        const GAZE_M: f32 = 20.0;
        Self {
            target: eye - self.axes()[2] * GAZE_M,
            distance_m: GAZE_M,
            ..*self
        }
    }

    /// A level way, given to the right and to the back, as a way on the map.
    pub fn on_the_level(&self, way: Vec2) -> Vec2 {
        self.axes()[0].xz().rotate(way)
    }

    pub fn eye(&self) -> Vec3 {
        self.target + self.axes()[2] * self.distance_m
    }

    pub fn clip_from_world(&self, aspect: f32, near_m: f32, far_m: f32) -> Mat4 {
        let [_, up, back] = self.axes();
        glam::camera::rh::proj::opengl::perspective(FIELD_OF_VIEW, aspect, near_m, far_m)
            * glam::camera::rh::view::look_to_mat4(self.eye(), -back, up)
    }

    /// With the nearest and farthest distances that suit a world.
    pub fn clip_from(&self, world: &World, aspect: f32) -> Mat4 {
        let near_m = (self.clearance_m(world).min(self.distance_m) * 0.1 - 0.3).max(0.15);
        self.clip_from_world(
            aspect,
            near_m,
            self.distance_m + 4.0 * world.config.size_m.length(),
        )
    }

    pub fn roam_view(&self, world: &World, size_px: Vec2) -> worldloom_runtime::roam::View {
        worldloom_runtime::roam::View::new(
            self.eye(),
            self.clip_from(world, size_px.x / size_px.y),
            FIELD_OF_VIEW,
            size_px,
        )
    }

    /// The direction through a point of the picture, which runs from -1 to 1 rightwards and upwards. Not normalised.
    pub fn ray(&self, at: Vec2, aspect: f32) -> Vec3 {
        let [right, up, back] = self.axes();
        (right * at.x * aspect + up * at.y) * (FIELD_OF_VIEW / 2.0).tan() - back
    }

    /// Stops at the level of the target, so that the ground stays in sight.
    pub fn orbit(&mut self, by: Vec2) {
        self.turn(by, self.pitch.min(0.03));
    }

    fn turn(&mut self, by: Vec2, least_pitch: f32) {
        self.yaw -= by.x;
        self.pitch = (self.pitch + by.y).clamp(least_pitch, 1.55);
    }

    /// Turns the head, leaving the eye where it is.
    pub fn look(&mut self, by: Vec2) {
        let eye = self.eye();
        self.turn(by, -1.2);
        self.target += eye - self.eye();
    }

    /// Drags the ground by shares of the picture's height, rightwards and downwards.
    pub fn pan(&mut self, by: Vec2) {
        let right = self.axes()[0];
        let metres = by * 2.0 * self.distance_m * (FIELD_OF_VIEW / 2.0).tan();
        self.target +=
            Vec3::Y.cross(right) * metres.y / self.pitch.sin().abs().max(0.4) - right * metres.x;
    }

    /// By metres to the right, straight up, and back.
    pub fn fly(&mut self, by_m: Vec3) {
        let [right, _, back] = self.axes();
        self.target += right * by_m.x + Vec3::Y * by_m.y + back * by_m.z;
    }

    /// Scales the distance to a point, which stays where it is in the picture.
    pub fn zoom(&mut self, about: Vec3, factor: f32, world: &World) {
        let factor = (self.distance_m * factor).clamp(4.0, 5.0 * world.config.size_m.max_element())
            / self.distance_m;
        self.target = about + (self.target - about) * factor;
        self.distance_m *= factor;
    }

    /// Without changing the picture, makes the ground in its middle the point to orbit.
    pub fn anchor(&mut self, world: &World) {
        let eye = self.eye();
        if let Some(hit) = world
            .parts
            .ground
            .hit(eye, -self.axes()[2], world.sea_level_m())
            .filter(|hit| hit.distance(eye) > 4.0)
        {
            (self.target, self.distance_m) = (hit, hit.distance(eye));
        }
    }

    pub fn clearance_m(&self, world: &World) -> f32 {
        self.eye().y
            - world
                .parts
                .ground
                .height_at(self.eye().xz())
                .max(world.water_level_m(self.eye().xz()))
    }

    pub fn stay_above_ground(&mut self, world: &World) {
        let reach_m = world.config.size_m.max_element();
        let at_m = self
            .target
            .xz()
            .clamp(Vec2::splat(-reach_m), world.config.size_m + reach_m);
        self.target = Vec3::new(at_m.x, self.target.y, at_m.y);
        let shortfall_m = EYE_HEIGHT_M - self.clearance_m(world);
        if shortfall_m > 0.01 {
            self.target.y += shortfall_m;
        }
    }
}
