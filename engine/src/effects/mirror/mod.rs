//! A flat mirror: the picture again from the camera's reflection, projected onto the glass.

use crate::glam::{Mat3, Mat4, Quat, UVec2, Vec2, Vec3, Vec4, Vec4Swizzles, vec3};

use super::turns::Turns;
use crate::{
    Again, Blend, BlendEquation, BlendFactor, Blending, Bounds, Camera, Color, Filter, Format, Frame, Geometry,
    Material, Projection, Rect, RenderTarget, Shader, Transform,
};

/// The most pixels a side. A poster is drawn in tiles, but its reflection cannot be.
const LARGEST: f32 = 4096.0;

/// With no blending the glass would be opaque, and black where it shows a transparent background.
const REPLACE: Blending = {
    let replace = Blend { equation: BlendEquation::Add, source: BlendFactor::One, destination: BlendFactor::Zero };
    Blending::Custom { color: replace, alpha: replace, constant: [0; 4] }
};

/// A flat mirror that shows all that its frame draws. It needs the cargo feature `effects`.
///
/// ```
/// # use trefoil::prelude::*;
/// let mut mirror = trefoil::Mirror::new(&Geometry::plane(2.0, 2.0));
/// # let (ball, clay) = (Geometry::sphere(0.3), Material::standard());
/// Headless::new(64, 64)?.frame(|frame| {
///     frame.draw(&ball, &clay, Vec3::ZERO);
///     mirror.draw(frame, vec3(0.0, 0.0, -1.0));
/// })?;
/// # Ok::<(), trefoil::Error>(())
/// ```
#[doc(alias("Reflector", "Water", "reflection"))]
#[derive(Debug)]
pub struct Mirror {
    geometry: Geometry,
    material: Material,
    is_plain: bool,
    color: Option<Color>,
    resolution: f32,
    layers: Option<u32>,
    pictures: Turns<RenderTarget>,
}

impl Mirror {
    /// A perfect mirror in the shape of `geometry`, which lies along x and y and faces +Z, as a plane or a circle does.
    pub fn new(geometry: &Geometry) -> Self {
        if geometry.bounds().is_some_and(|bounds| bounds.size().z > bounds.size().truncate().min_element()) {
            log::warn!("a mirror's geometry must be flat and face +Z: turn it with the transform of `draw`");
        }
        let material = Material::shader(Shader::new(include_str!("mirror.vert"), include_str!("mirror.frag")));
        Self {
            geometry: geometry.clone(),
            material: material.with("color", Color::WHITE).with_blending(REPLACE),
            is_plain: true,
            color: None,
            resolution: 1.0,
            layers: None,
            pictures: Turns::new(),
        }
    }

    /// Tints what it shows.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Draws the reflection with this many pixels for each of the picture's, across and up. 1 by default.
    #[must_use]
    pub fn with_resolution(self, resolution: f32) -> Self {
        Self { resolution, ..self }
    }

    /// Shows these layers, one bit for each, and not the camera's: a player's own body, for one.
    #[must_use]
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers: Some(layers), ..self }
    }

    /// Draws it in a material of your own, which is given what three.js's `Reflector` gives: the reflection in
    /// `tDiffuse`, as linear light with mipmaps, and the `textureMatrix` that takes a `position` to a place in it.
    #[must_use]
    pub fn with_material(self, material: &Material) -> Self {
        Self { material: material.clone(), is_plain: false, pictures: Turns::new(), ..self }
    }

    /// Draws it, as the frame's camera sees it: set that first. It casts no shadow.
    pub fn draw(&mut self, frame: &mut Frame, transform: impl Into<Transform>) {
        let Some(bounds) = self.geometry.bounds() else { return };
        let (transform, size) = (transform.into(), frame.size().max(UVec2::ONE).as_vec2());
        let picture = self.pictures.next(frame, || {
            let target = RenderTarget::new(1, 1).with_format(Format::Rgba16Float).with_samples(4);
            target.texture().set_mipmaps((!self.is_plain).then_some(Filter::Linear));
            target
        });
        let pixels = (size * self.resolution.min(LARGEST / size.max_element())).round().max(Vec2::ONE);
        picture.set_size(pixels.as_uvec2());

        let (model, eye) = (frame.to_world(transform), frame.camera());
        if let Some((mut camera, projection)) = reflected(eye, size.x / size.y, model, bounds.max.z) {
            let to_unit = Mat4::from_translation(Vec3::splat(0.5)) * Mat4::from_scale(Vec3::splat(0.5));
            let to_picture = to_unit * projection * camera.view_matrix() * model;
            self.material.offer("textureMatrix", to_picture);
            camera.layers = self.layers.unwrap_or(eye.layers);
            if let Some(covered) = covered(bounds, to_picture, pixels) {
                frame.draw_to(picture, |frame| {
                    frame.set_camera(camera);
                    // There is no telling where a shader of the user's looks.
                    if self.is_plain {
                        frame.set_scissor(covered);
                    }
                    frame.draw_again(if self.is_plain { Again::AsShown } else { Again::Linear });
                });
            }
        }
        self.material.offer("tDiffuse", picture).offer("reflectedFor", eye.position());
        self.color.inspect(|&color| _ = self.material.offer("color", color));
        frame.draw(&self.geometry, &self.material, transform).set_cast_shadow(false);
    }
}

/// The camera behind a mirror that lies at this z of `model`, and its projection. `None` if `eye` cannot see its front.
///
/// A true reflection would turn each triangle over, so this one also swaps left and right.
fn reflected(eye: Camera, aspect: f32, model: Mat4, z: f32) -> Option<(Camera, Mat4)> {
    let across = model.x_axis.xyz().cross(model.y_axis.xyz()).try_normalize()?;
    let normal = if across.dot(model.z_axis.xyz()) < 0.0 { -across } else { across };
    let height = normal.dot(eye.position() - model.transform_point3(Vec3::Z * z));
    let [x, y, back] = Vec3::AXES.map(|axis| (eye.rotation * axis).reflect(normal));
    let mut camera = eye.at(eye.position() - 2.0 * height * normal);
    camera.rotation = Quat::from_mat3(&Mat3::from_cols(-x, y, back)).normalize();

    // A hair in front of the glass, so that a wall in its own plane is cut away too.
    let plane = (camera.rotation.inverse() * normal).extend(-height - 1e-4 * height.abs());
    let swap = Mat4::from_scale(vec3(-1.0, 1.0, 1.0));
    let projection = with_near_plane(swap * eye.projection.matrix(aspect) * swap, plane)?;
    camera.projection = Projection::Matrix(projection);
    Some((camera, projection))
}

/// Lengyel, "Oblique View Frustum Depth Projection and Clipping" (2005). It clips any shader, at no cost.
fn with_near_plane(projection: Mat4, plane: Vec4) -> Option<Mat4> {
    let in_clip = projection.inverse().transpose() * plane;
    let furthest_corner = in_clip.x.abs() + in_clip.y.abs() + in_clip.z + in_clip.w;
    let mut rows = projection.transpose();
    rows.z_axis = plane * (2.0 / furthest_corner) - rows.w_axis;
    (in_clip.z > 0.0 && furthest_corner > 0.0).then(|| rows.transpose())
}

/// The pixels of the reflection that the mirror shows, if it shows any.
fn covered(Bounds { min, max }: Bounds, to_picture: Mat4, pixels: Vec2) -> Option<Rect> {
    let corners = [(min.x, min.y), (max.x, min.y), (min.x, max.y), (max.x, max.y)];
    let corners = corners.map(|(x, y)| to_picture * Vec4::new(x, y, max.z, 1.0));
    let outside: [fn(&Vec4) -> bool; 4] = [|at| at.x < 0.0, |at| at.y < 0.0, |at| at.x > at.w, |at| at.y > at.w];
    if outside.iter().any(|is_outside| corners.iter().all(is_outside)) {
        return None;
    }
    let (mut low, mut high) = (Vec2::ZERO, pixels);
    if corners.iter().all(|corner| corner.w > 0.0) {
        let places = corners.map(|corner| corner.xy() / corner.w * pixels);
        low = low.max(places.into_iter().fold(Vec2::MAX, Vec2::min).floor() - 2.0);
        high = high.min(places.into_iter().fold(Vec2::MIN, Vec2::max).ceil() + 2.0);
    }
    let size = (high - low).as_uvec2();
    Some(Rect::new(low.x as i32, (pixels.y - high.y) as i32, size.x, size.y))
}
