//! Light probes, from six pictures of what is around a point.

use glam::{UVec2, Vec2, Vec3, vec2};

use super::{Headless, Outcome};
use crate::draws::facing;
use crate::gpu::{Destination, Region};
use crate::{Again, Background, Camera, Format, Frame, LightProbe, RenderTarget, Result, Texture};

const SIDE: u32 = 64;

impl LightProbe {
    /// The light of a cube or an equirectangular picture. Like [`capture`](Self::capture), it takes a while.
    #[doc(alias = "fromCubeTexture")]
    pub fn from_environment(environment: &Texture) -> Result<Self> {
        Self::capture(Vec3::ZERO, |frame| {
            let surroundings = frame.surroundings();
            surroundings.background = Some(Background::Panorama(environment.clone()));
            // By two degrees, so that a small sun cannot slip between the pixels.
            surroundings.background_blurriness = 2.0 / 9.0;
        })
    }

    /// The light that reaches `position` from all that `draw` draws, with its background.
    ///
    /// It draws with a [`Headless`] of its own, whose render targets start empty. So call it once, and not in each frame.
    #[doc(alias("LightProbeGenerator", "fromCubeRenderTarget", "from_scene"))]
    pub fn capture<R: Outcome>(position: Vec3, draw: impl FnOnce(&mut Frame) -> R) -> Result<Self> {
        let faces = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z].map(|back| {
            let mut camera = Camera::perspective(90.0).with_range(0.01, f32::INFINITY).at(position);
            camera.rotation = facing(back);
            (camera, RenderTarget::new(SIDE, SIDE).with_format(Format::Rgba16Float).with_samples(4))
        });
        let mut headless = Headless::new(1, 1)?.samples(1);
        headless.render(|frame| {
            frame.set_camera(faces[0].0);
            for (camera, face) in &faces {
                frame.draw_to(face, |frame| {
                    frame.set_camera(*camera);
                    frame.draw_again(Again::Linear);
                });
            }
            draw(frame)
        })?;

        let (mut probe, gpu) = (Self::new([Vec3::ZERO; 9]), &mut headless.renderer().painter.gpu);
        for (camera, face) in faces {
            gpu.begin();
            let pixels = gpu.read_pixels(&Destination::Target(face), 0, Region::whole(UVec2::splat(SIDE)));
            gpu.end();
            let pixels = pixels?;
            for (index, pixel) in (0..).zip(pixels.chunks_exact(pixels.len() / (SIDE * SIDE) as usize)) {
                // Bytes stand in where the driver cannot draw to floats.
                let light = match *pixel {
                    [r, g, b, _] => Vec3::from([r, g, b].map(f32::from)) / 255.0,
                    _ => bytemuck::pod_read_unaligned(&pixel[..12]),
                };
                let place = (vec2((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) * 2.0 / SIDE as f32 - Vec2::ONE;
                let (direction, length) = place.extend(-1.0).normalize_and_length();
                let solid_angle = (2.0 / SIDE as f32).powi(2) / length.powi(3);
                if light.is_finite() {
                    probe.gather(camera.rotation * direction, light * solid_angle);
                }
            }
        }
        Ok(probe)
    }
}
