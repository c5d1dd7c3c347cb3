//! Translates a project's architectural styles and its kit (the imported meshes) into generator
//! libraries: the XML programs that the runtime compiles and runs to build meshes.

mod blocks;
mod blueprints;
mod catalogue_check;
mod checked;
mod crops;
mod finishes;
mod floor_plans;
mod kit;
mod kit_meshes;
mod resources;
mod rooms;
mod settings;
mod style;
mod style_elements;

pub use blueprints::{BUILDING_PROPERTIES, NaturalSize, blame_blueprint, lacks_properties};
pub use catalogue_check::{role_errors, settlement_errors, species_errors};
pub use checked::check_library;
pub use crops::crop_library;
pub use floor_plans::plan_values;
pub use kit::kit_library;
pub use resources::resource_library;
pub use rooms::{ROOMS_FOR, ROOMS_SEED, rooms_library};
pub use style::style_library;
