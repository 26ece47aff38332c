//! Writes `assets/rangefinder.glb`: `cargo run --example rangefinder --features finish`.
//!
//! A film camera with named parts. A unit is 10 cm, it stands on y = 0, and it looks along +Z.

#[path = "../binary.rs"]
mod binary;
mod glb;
mod mesh;
mod parts;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/rangefinder.glb");
    std::fs::write(path, glb::encode(&parts::all()?)?)?;
    println!("{path}");
    Ok(())
}
