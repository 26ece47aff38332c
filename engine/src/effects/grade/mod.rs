//! Colour grading by a look-up table.

mod cube;

use std::path::Path;
use std::sync::LazyLock;

use self::cube::{Cube, Fault, MOST_BYTES};
use super::pass::pass;
use crate::{Error, Format, Material, Passes, Post, Result, Texture};

/// How many entries of a curve lie in each row of its texture.
const ROW: usize = 256;

/// Colour grading from a `.cube` file, for [`Frame::post`](crate::Frame::post).
///
/// The file may hold a 1D table of up to 65,536 entries, a 3D table of up to 129 a side, or both, in up to 100 MB.
///
/// ```no_run
/// # use trefoil::prelude::*;
/// let film = trefoil::Grade::load("film.cube")?;
/// App::new("graded").run(move |frame| {
///     frame.post(&film);
/// })
/// # ?; Ok::<(), trefoil::Error>(())
/// ```
#[doc(alias("LUTPass", "LUTCubeLoader", "LUT"))]
#[derive(Clone, Debug)]
pub struct Grade {
    /// From 0, the picture as it was, to 1, which is the default.
    pub strength: f32,
    material: Material,
}

impl Grade {
    /// Reads a `.cube` file. An error names the line.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let (path, name) = (path.as_ref(), path.as_ref().display().to_string());
        // The web has no sizes to ask for, and there the bytes are counted.
        if path.metadata().is_ok_and(|file| file.len() > MOST_BYTES as u64) {
            return Err(error(&name, Fault::too_many_bytes()));
        }
        Self::named(&name, &crate::read(path)?)
    }

    /// The same, from the file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::named("the .cube file", bytes)
    }

    fn named(name: &str, bytes: &[u8]) -> Result<Self> {
        static LOOK_UP: LazyLock<Material> = LazyLock::new(|| pass("colour grading", &[include_str!("look_up.frag")]));
        let Cube { curve, cube } = Cube::parse(bytes).map_err(|fault| error(name, fault))?;
        let material = LOOK_UP.duplicate();
        if let Some(mut curve) = curve {
            let rows = curve.size.div_ceil(ROW);
            curve.entries.resize(rows * ROW, [0.0; 4]);
            let texture = Texture::data(ROW as u32, rows as u32, Format::Rgba32Float, curve.entries.as_flattened())?;
            material.set_define("CURVE_SIZE", curve.size).set("curve", texture);
            material.set("curveMin", curve.domain[0]).set("curveMax", curve.domain[1]);
        }
        if let Some(cube) = cube {
            let side = cube.size as u32;
            let texture = Texture::volume(side, side, side, Format::Rgba32Float, cube.entries.as_flattened())?;
            material.set_define("CUBE_SIZE", cube.size).set("cube", texture);
            material.set("cubeMin", cube.domain[0]).set("cubeMax", cube.domain[1]);
        }
        Ok(Self { strength: 1.0, material })
    }
}

fn error(name: &str, fault: Fault) -> Error {
    let line = fault.line.map_or(String::new(), |line| format!(", line {line}"));
    let message = format!("{name}{line}: {}", fault.reason);
    if fault.is_limit { Error::TooLarge(message) } else { Error::other(message) }
}

impl Passes for Grade {
    fn record(&self, post: &mut Post<'_>) {
        if self.strength > 0.0 {
            post.filter(&self.material, &[("strength", self.strength.min(1.0).into())]);
        }
    }
}
