mod picture;
pub use picture::map_picture;
