//! Writes `assets/red_panda.glb`: `cargo run --example red_panda`.
//!
//! One skinned mesh of 25 joints, with a palette texture, a blink as a morph target, and four clips.

#[path = "../binary.rs"]
mod binary;
mod body;
mod clips;
mod glb;
mod skeleton;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/red_panda.glb");
    std::fs::write(path, glb::encode(&body::build(), &body::palette()?))?;
    println!("{path}");
    Ok(())
}
