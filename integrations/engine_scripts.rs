//! The scripts that an export takes with it, as text.

pub struct Script {
    /// Its path in the export.
    pub name: &'static str,
    pub text: &'static str,
}

pub const UNREAL: Script = Script {
    name: "place_world.py",
    text: include_str!("unreal/place_world.py"),
};

pub const GODOT_PLAYER: Script = Script {
    name: "scripts/player.gd",
    text: include_str!("godot/player.gd"),
};

pub const GODOT_SCATTER: Script = Script {
    name: "scripts/scatter.gd",
    text: include_str!("godot/scatter.gd"),
};

pub const GODOT_GROUND_SHADER: Script = Script {
    name: "scripts/ground.gdshader",
    text: include_str!("godot/ground.gdshader"),
};
