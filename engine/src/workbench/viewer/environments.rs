//! The light that an exhibit can be put in.

use std::f32::consts::{PI, TAU};
use std::path::Path;

use glam::{Vec3, vec3};

use crate::{Filter, Format, Light, Result, Texture, Wrap};

/// Where the light is taken to come from where there is no sun.
pub(super) const OVERHEAD: Vec3 = vec3(-0.45, 1.0, 0.3);

pub(super) struct Environment {
    pub name: String,
    pub toward_light: Vec3,
    make: fn(Vec3) -> Lit,
    made: Option<Lit>,
}

#[derive(Clone)]
pub(super) struct Lit {
    pub panorama: Option<Texture>,
    pub sun: Option<Light>,
}

impl Environment {
    pub fn built_in() -> Vec<Self> {
        let new = |name: &str, toward_light, make| Self { name: name.into(), toward_light, make, made: None };
        vec![
            new("Soft boxes", OVERHEAD, soft_boxes),
            new("Overcast", vec3(0.0, 1.0, 0.1), overcast),
            #[cfg(feature = "effects")]
            new("Daylight", vec3(-0.55, 1.0, 0.6), sky),
            #[cfg(feature = "effects")]
            new("Evening", vec3(-1.0, 0.22, 0.5), sky),
            new("Darkness", OVERHEAD, darkness),
        ]
    }

    pub fn load(path: &Path) -> Result<Self> {
        let made = Some(Lit { panorama: Some(Texture::load_hdr(path)?), sun: None });
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Self { name, toward_light: OVERHEAD, make: darkness, made })
    }

    pub fn lit(&mut self) -> Lit {
        self.made.get_or_insert_with(|| (self.make)(self.toward_light.normalize())).clone()
    }
}

fn darkness(_: Vec3) -> Lit {
    Lit { panorama: None, sun: None }
}

/// A dim room with a key light, a fill and a rim, whose edges show how rough a surface is.
fn soft_boxes(key: Vec3) -> Lit {
    let boxes = [
        (key, 0.42, vec3(12.0, 11.6, 11.0)),
        (vec3(1.0, 0.25, 0.6), 0.36, vec3(3.4, 3.6, 4.0)),
        (vec3(-0.7, 0.15, 1.0), 0.25, Vec3::splat(4.0)),
        (vec3(0.3, 0.45, -1.0), 0.25, Vec3::splat(9.0)),
    ];
    painted(|direction| {
        let shine = |(toward, half, light): (Vec3, f32, Vec3)| {
            let seen = crate::draws::facing(toward).inverse() * direction;
            let outside = (seen.truncate() / seen.z.max(1e-3)).abs().max_element() - half;
            light * (0.5 - outside / 0.05).clamp(0.0, 1.0)
        };
        Vec3::splat(0.16 + 0.08 * direction.y) + boxes.into_iter().map(shine).sum::<Vec3>()
    })
}

/// The CIE's overcast sky, which is three times as bright overhead as at the horizon, above grey ground.
fn overcast(_: Vec3) -> Lit {
    painted(|direction| {
        let sky = vec3(1.3, 1.36, 1.45) * (1.0 + 2.0 * direction.y.max(0.0)) / 3.0;
        vec3(0.22, 0.21, 0.2).lerp(sky, (0.5 + 12.0 * direction.y).clamp(0.0, 1.0))
    })
}

#[cfg(feature = "effects")]
fn sky(sun: Vec3) -> Lit {
    let mut sky = crate::Sky::new(sun);
    Lit { panorama: Some(sky.texture()), sun: Some(sky.light()) }
}

fn painted(light: impl Fn(Vec3) -> Vec3) -> Lit {
    const WIDTH: u32 = 256;
    const HEIGHT: u32 = WIDTH / 2;
    let texel = |at: u32| {
        let [u, v] = [((at % WIDTH) as f32 + 0.5) / WIDTH as f32, ((at / WIDTH) as f32 + 0.5) / HEIGHT as f32];
        let (around, up) = (TAU * (u - 0.5), PI * (v - 0.5));
        light(vec3(around.cos() * up.cos(), up.sin(), around.sin() * up.cos())).extend(1.0)
    };
    let texture = Texture::data(WIDTH, HEIGHT, Format::Rgba16Float, &Vec::from_iter((0..WIDTH * HEIGHT).map(texel)));
    let smooth = |texture: Texture| texture.with_filter(Filter::Linear).with_wrap(Wrap::Repeat, Wrap::Clamp);
    Lit { panorama: texture.ok().map(smooth), sun: None }
}
