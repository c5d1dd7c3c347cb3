//! Lists the traits of every documented type, so that losing one fails to compile.

use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use worldloom_core::{
    Atlas, BuildingInfo, Category, Cell, Collider, CoverDrift, Door, Error, GroundChanges,
    GroundMaps, GroundTree, GroundView, Heights, Inflater, Instance, InstanceSpan, Interior,
    LevelRule, LiveGround, Material, MaterialImages, Merged, MergedPart, Mesh, NamedImage, Pattern,
    PlantCell, RiverInfo, RoadInfo, Room, RoomLamp, Stairs, StreamView, Streamed, Streamer,
    Texture, TownInfo, TriangleCounts, World,
};

/// Compiles only if a type has the auto traits, and the further bounds that are given.
macro_rules! assert_implements {
    ($subject:ty: $($bounds:tt)*) => {{
        fn require<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($bounds)*>() {}
        require::<$subject>();
    }};
}

pub fn check() {
    assert_implements!(Atlas: Debug + Clone + 'static);
    assert_implements!(BuildingInfo<'_>: Debug + Clone + PartialEq);
    assert_implements!(Category: Debug + Copy + Eq + 'static);
    assert_implements!(Cell: Debug + Clone + 'static);
    assert_implements!(Collider: Debug + Clone + PartialEq + 'static);
    assert_implements!(CoverDrift: Debug + Clone + 'static);
    assert_implements!(Door: Debug + Clone + PartialEq + 'static);
    assert_implements!(Error: Debug + Clone + PartialEq + Display + std::error::Error + 'static);
    assert_implements!(GroundChanges: Debug + Copy + Eq + 'static);
    assert_implements!(GroundMaps: Debug + Clone + PartialEq + 'static);
    assert_implements!(GroundTree: Clone + 'static);
    assert_implements!(GroundView: Debug + Copy + PartialEq + 'static);
    assert_implements!(Heights<'_>: Debug + Copy + PartialEq);
    assert_implements!(Inflater: Debug + Default + 'static);
    assert_implements!(Instance<'_>: Debug + Clone);
    assert_implements!(InstanceSpan: Debug + Copy + 'static);
    assert_implements!(Interior: Debug + Clone + Default + PartialEq + 'static);
    assert_implements!(LevelRule: Debug + Copy + Eq + 'static);
    assert_implements!(LiveGround: 'static);
    assert_implements!(Material: Debug + Clone + PartialEq + 'static);
    assert_implements!(MaterialImages: Debug + Clone + Default + PartialEq + 'static);
    assert_implements!(Merged: Debug + Clone + Default + PartialEq + 'static);
    assert_implements!(MergedPart: Debug + Clone + Eq + 'static);
    assert_implements!(Mesh: Debug + Clone + Default + PartialEq + 'static);
    assert_implements!(NamedImage: Debug + Clone + PartialEq + 'static);
    assert_implements!(Pattern: Debug + Copy + Ord + 'static);
    assert_implements!(PlantCell: Debug + Copy + PartialEq + 'static);
    assert_implements!(RiverInfo<'_>: Debug + Clone + PartialEq);
    assert_implements!(RoadInfo<'_>: Debug + Clone + PartialEq);
    assert_implements!(Room: Debug + Clone + PartialEq + 'static);
    assert_implements!(RoomLamp: Debug + Clone + 'static);
    assert_implements!(Stairs: Debug + Clone + PartialEq + 'static);
    assert_implements!(StreamView: Debug + Copy + PartialEq + 'static);
    assert_implements!(Streamed: Debug + Clone + 'static);
    assert_implements!(Streamer: Clone + Default + 'static);
    assert_implements!(Texture: Debug + Clone + PartialEq + 'static);
    assert_implements!(TownInfo<'_>: Debug + Clone + PartialEq);
    assert_implements!(TriangleCounts: Debug + Copy + Default + Eq + 'static);
    assert_implements!(World: Debug + Clone + 'static);

    #[cfg(feature = "authoring")]
    assert_implements!(worldloom_core::Project: Debug + Clone + PartialEq + 'static);
}
