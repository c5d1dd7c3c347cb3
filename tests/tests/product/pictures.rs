//! How a world looks: its ground, its plants, its 3D pictures and its printed map.

mod ground;
mod plants;
mod printed_map;
mod renderer;
mod streets;
