//! A small 3D engine.
