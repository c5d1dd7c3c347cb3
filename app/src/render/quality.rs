//! The quality settings: how much work the renderer spends on a picture.

/// A picture with more pixels than this is not drawn larger and shrunk, to save memory.
const MAX_SUPERSAMPLED_PIXELS: u32 = 3840 * 2160;
/// The farthest that ground cover is drawn at any quality.
pub const MAX_COVER_REACH_M: f32 = 70.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, clap::ValueEnum)]
pub enum Quality {
    /// For a software renderer: plain ground, and no occlusion, cover or mirrored banks
    Low,
    /// Every effect, at the picture's own size
    Medium,
    /// Drawn at twice the size and shrunk, with sharper shadows and cover farther out
    #[default]
    High,
}

/// What a [`Quality`] stands for.
pub(super) struct Effort {
    pub cascade_count: usize,
    pub shadow_side_px: u32,
    pub has_occlusion: bool,
    pub blends_ground: bool,
    pub cover_reach_m: f32,
    /// The steps of a ray that the water mirrors.
    pub mirror_steps: i32,
}

impl Quality {
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "Low",
            Self::Medium => "Medium",
            Self::High => "High",
        }
    }

    /// Returns the quality to start with, given the name that OpenGL has for its renderer.
    pub fn suiting(renderer: &str) -> Self {
        const SOFTWARE: [&str; 5] = [
            "llvmpipe",
            "softpipe",
            "swiftshader",
            "software",
            "basic render",
        ];
        let renderer = renderer.to_lowercase();
        if SOFTWARE.iter().any(|name| renderer.contains(name)) {
            Self::Low
        } else {
            Self::Medium
        }
    }

    /// Returns how many times as wide and as high a picture is drawn.
    pub(super) fn supersampling(self, [width, height]: [u32; 2]) -> u32 {
        if self == Self::High && width * height <= MAX_SUPERSAMPLED_PIXELS {
            2
        } else {
            1
        }
    }

    pub(super) fn effort(self) -> Effort {
        match self {
            Self::Low => Effort {
                cascade_count: 2,
                shadow_side_px: 2048,
                has_occlusion: false,
                blends_ground: false,
                cover_reach_m: 0.0,
                mirror_steps: 0,
            },
            Self::Medium => Effort {
                cascade_count: 3,
                shadow_side_px: 2048,
                has_occlusion: true,
                blends_ground: true,
                cover_reach_m: 45.0,
                mirror_steps: 20,
            },
            Self::High => Effort {
                shadow_side_px: 4096,
                cover_reach_m: MAX_COVER_REACH_M,
                ..Self::Medium.effort()
            },
        }
    }
}
