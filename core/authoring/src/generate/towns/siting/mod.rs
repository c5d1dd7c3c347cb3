//! Where towns go. A survey finds the places that could hold one, the communities claim some of
//! those, and the designer's overrides are laid over the result.

mod centres;
mod claims;
mod overrides;
mod survey;

pub use centres::move_unfit_centres;
pub use claims::choose_sites;
pub use overrides::apply_overrides;
pub use survey::Survey;
