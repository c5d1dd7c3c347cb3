//! Lists the traits of every documented type, so that losing one fails to compile.

use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use worldloom_core::{
    Collider, Door, Error, GroundView, Inflater, Instance, Interior, LiveGround, Material, Mesh,
    Room, Stairs, Texture, World,
};

/// Compiles only if a type has the auto traits, and the further bounds that are given.
macro_rules! assert_implements {
    ($subject:ty: $($bounds:tt)*) => {{
        fn require<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($bounds)*>() {}
        require::<$subject>();
    }};
}

pub fn check() {
    assert_implements!(Collider: Debug + Clone + PartialEq + 'static);
    assert_implements!(Door: Debug + Clone + PartialEq + 'static);
    assert_implements!(Error: Debug + Clone + PartialEq + Display + std::error::Error + 'static);
    assert_implements!(GroundView: Debug + Copy + PartialEq + 'static);
    assert_implements!(Inflater: Debug + Default + 'static);
    assert_implements!(Instance<'_>: Debug + Clone);
    assert_implements!(Interior: Debug + Clone + Default + PartialEq + 'static);
    assert_implements!(LiveGround: 'static);
    assert_implements!(Material: Debug + Clone + PartialEq + 'static);
    assert_implements!(Mesh: Debug + Clone + Default + PartialEq + 'static);
    assert_implements!(Room: Debug + Clone + PartialEq + 'static);
    assert_implements!(Stairs: Debug + Clone + PartialEq + 'static);
    assert_implements!(Texture: Debug + Clone + PartialEq + 'static);
    assert_implements!(World: Debug + Clone + 'static);

    #[cfg(feature = "authoring")]
    assert_implements!(worldloom_core::Project: Debug + Clone + PartialEq + 'static);
}
