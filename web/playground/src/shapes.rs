//! The shapes to choose from, each as a geometry and as the Rust that makes it.

use trefoil::Result;
use trefoil::prelude::*;

pub const SCREEN: &str = "screen";
/// A wide plane. Its node lays it flat, so its shader finds it along x and y, as in three.js.
pub const GROUND: &str = "ground";

macro_rules! shapes {
    ($($name:pat => $geometry:expr, $camera:expr;)*) => {
        pub fn geometry(name: &str) -> Result<Geometry> {
            Ok(match name { $($name => $geometry,)* })
        }

        pub fn camera(name: &str) -> Camera {
            match name { $($name => $camera,)* }
        }

        /// The geometry and the camera.
        pub fn rust(name: &str) -> [&'static str; 2] {
            match name { $($name => [stringify!($geometry), stringify!($camera)],)* }
        }
    };
}

// Finely divided, so that a vertex shader has something to bend.
shapes! {
    "sphere" => trefoil::shapes::Sphere { width_segments: 128, height_segments: 64, ..Default::default() }.build()?,
        Camera::default();
    "cube" => Geometry::cube(1.3), Camera::default();
    "torus" => trefoil::shapes::Torus {
            radius: 0.8, tube: 0.3, radial_segments: 48, tubular_segments: 128, ..Default::default()
        }.build()?,
        Camera::default();
    "plane" => trefoil::shapes::Plane { width: 2.0, height: 2.0, width_segments: 64, height_segments: 64 }.build()?,
        Camera::default().at(Vec3::Z * 3.0).looking_at(Vec3::ZERO);
    GROUND => trefoil::shapes::Plane { width: 24.0, height: 24.0, width_segments: 240, height_segments: 240 }.build()?,
        Camera::perspective(45.0).at(vec3(0.0, 1.7, 4.5)).looking_at(Vec3::ZERO);
    "points" => trefoil::shapes::Sphere { width_segments: 96, height_segments: 48, ..Default::default() }
            .build()?.with_primitive(Primitive::Points),
        Camera::default();
    SCREEN => Geometry::plane(2.0, 2.0), Camera::screen();
    _ => trefoil::shapes::TorusKnot {
            radius: 0.65, tube: 0.2, tubular_segments: 256, radial_segments: 32, p: 2.0, q: 3.0
        }.build()?,
        Camera::default();
}

/// An attribute that a shader reads and no shape has.
#[derive(Clone, PartialEq)]
pub struct Extra {
    pub name: String,
    pub size: usize,
}

impl Extra {
    /// Those that a vertex shader declares at the start of a line.
    pub fn declared_in(vertex: &str) -> Vec<Self> {
        let declared = vertex.lines().filter_map(|line| {
            let is_precision = |word: &&str| matches!(*word, "lowp" | "mediump" | "highp");
            let words = Vec::from_iter(line.split_once(';')?.0.split_whitespace().filter(|word| !is_precision(word)));
            let (["attribute" | "in", ty, name] | [.., "in", ty, name]) = words[..] else { return None };
            let size = ["float", "vec2", "vec3", "vec4"].iter().position(|known| *known == ty)? + 1;
            Some(Extra { name: name.into(), size })
        });
        declared.filter(|extra| extra.twin() != Some(&extra.name)).collect()
    }

    /// The shape's own attribute that its name suggests. With none, it gets random numbers.
    pub fn twin(&self) -> Option<&'static str> {
        let hints = [("pos", "position"), ("norm", "normal"), ("uv", "uv"), ("texc", "uv")];
        hints.iter().find(|(hint, _)| self.name.to_lowercase().contains(hint)).map(|(_, twin)| *twin)
    }

    pub fn add_to(&self, geometry: &Geometry) {
        let random = || Attribute::flat(&random(geometry.vertex_count() * self.size), self.size);
        geometry
            .set_attribute(&self.name, self.twin().and_then(|twin| geometry.attribute(twin)).unwrap_or_else(random));
    }
}

include!("random.rs");

/// For a sampler with no picture of the visitor's. It shows which way is up, and how a surface is stretched.
pub fn test_card() -> Result<Image> {
    Image::from_fn(256, 256, |x, y| {
        let shade = if (x / 32 + y / 32) % 2 == 0 { 1.0 } else { 0.6 };
        let [red, green, blue] = [64 + x * 3 / 4, 255 - y * 3 / 4, 200].map(|level| (level as f32 * shade) as u8);
        [red, green, blue, 255]
    })
}

/// Shows through wherever alpha is less than 1.
pub fn chequer() -> Result<Texture> {
    let image = Image::from_fn(2, 2, |x, y| if x == y { [14, 15, 20, 255] } else { [30, 33, 42, 255] })?;
    let texture = Texture::new(image).with_srgb(true).with_filter(Filter::Nearest);
    texture.set_wrap(Wrap::Repeat, Wrap::Repeat).set_mipmaps(None);
    Ok(texture)
}
