//! The uniforms that the engine fills by itself.

use glam::{Affine3A, DVec3, Mat3, Mat3A, Mat4};

use crate::assets::{Scalar, Shape, Value};
use crate::draws::{Batch, Placement};
use crate::render::{Eye, Pass};

/// A matrix that differs from object to object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ObjectMatrix {
    Model,
    ModelView,
    Normal,
}

impl ObjectMatrix {
    pub fn named(name: &str, shape: Shape) -> Option<Self> {
        let (matrix, side) = match name {
            "modelMatrix" | "u_model" => (Self::Model, 4),
            "modelViewMatrix" => (Self::ModelView, 4),
            "normalMatrix" => (Self::Normal, 3),
            _ => return None,
        };
        (shape == Shape::new(Scalar::Float, side, side)).then_some(matrix)
    }

    /// The same arithmetic as in `merged.glsl`, so that merging changes no pixel. A `mat3` fills the first nine.
    #[inline]
    pub fn of(self, placement: &Placement, eye: &Eye, origin: DVec3) -> [f32; 16] {
        let affine = |matrix3, translation| Mat4::from(Affine3A { matrix3, translation }).to_cols_array();
        match self {
            Self::Model => affine(placement.axes(), placement.position() + origin.as_vec3a()),
            Self::ModelView => {
                affine(eye.turn * placement.axes(), eye.turn * (placement.position() - eye.position_from(origin)))
            }
            Self::Normal => {
                let Mat3A { x_axis: x, y_axis: y, z_axis: z } = eye.turn * placement.axes();
                let volume = x.dot(y.cross(z));
                let normal = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y))
                    * if volume == 0.0 { 0.0 } else { volume.recip() };
                let mut numbers = [0.0; 16];
                normal.write_cols_to_slice(&mut numbers);
                numbers
            }
        }
    }

    /// The GLSL that gives it in a merged draw.
    pub fn expression(self) -> &'static str {
        match self {
            Self::Model => "trefoil_model(trefoil_placed)",
            Self::ModelView => "trefoil_model_view(trefoil_placed)",
            Self::Normal => "trefoil_normal_matrix(trefoil_placed)",
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Builtin {
    OfPass(fn(&Pass) -> Value),
    /// It is also given the origin of the batch's list.
    OfBatch(fn(&Pass, &Batch, DVec3) -> Value),
}

impl Builtin {
    pub fn value(self, pass: &Pass, batch: &Batch, origin: DVec3) -> Value {
        match self {
            Self::OfPass(value) => value(pass),
            Self::OfBatch(value) => value(pass, batch, origin),
        }
    }
}

/// Whether the engine has a value for a uniform of this name that a material leaves unset.
#[cfg(feature = "workbench")]
pub(crate) fn fills(name: &str) -> bool {
    let is_matrix = |side| ObjectMatrix::named(name, Shape::new(Scalar::Float, side, side)).is_some();
    let of_post = ["cameraProjectionMatrix", "cameraInverseProjectionMatrix", "transparentBackground"];
    of_post.contains(&name) || named(name).is_some() || is_matrix(3) || is_matrix(4) || texture_sized_by(name).is_some()
}

/// For glslViewer's `u_tex0Resolution`, gives `u_tex0`.
pub(crate) fn texture_sized_by(name: &str) -> Option<&str> {
    name.strip_suffix("Resolution").filter(|texture| texture.starts_with("u_"))
}

pub(crate) fn named(name: &str) -> Option<Builtin> {
    use Builtin::{OfBatch, OfPass};
    Some(match name {
        "viewMatrix" | "u_view" | "u_viewMatrix" => OfPass(|pass| pass.eye.view().into()),
        "projectionMatrix" | "u_projection" | "u_projectionMatrix" => OfPass(|pass| pass.eye.projection.into()),
        "cameraPosition" | "u_camera" => OfPass(|pass| pass.eye.position.as_vec3().into()),
        "isOrthographic" => OfPass(|pass| (pass.eye.projection.z_axis.w == 0.0).into()),
        "receiveShadow" => OfBatch(|_, batch, _| batch.key.traits.receive_shadow.into()),
        "uTime" | "u_time" | "iTime" | "iGlobalTime" => OfPass(|pass| pass.clock.time.into()),
        "u_delta" => OfPass(|pass| pass.clock.delta.into()),
        "iTimeDelta" => OfPass(|pass| pass.clock.interval().into()),
        "iFrameRate" => OfPass(|pass| pass.clock.interval().recip().into()),
        "u_frame" | "iFrame" => OfPass(|pass| (pass.clock.frame as i32).into()),
        "u_date" | "iDate" => OfPass(|pass| glam::vec4(2000.0, 0.0, 1.0, pass.clock.time).into()),
        "uResolution" | "u_resolution" | "iResolution" => {
            OfPass(|pass| pass.resolution.unwrap_or(pass.viewport.size).as_vec2().extend(1.0).into())
        }
        "uMouse" | "u_mouse" => OfPass(|pass| pass.clock.mouse.into()),
        "u_pixelDensity" => OfPass(|pass| pass.input("pixelRatio").cloned().unwrap_or(1.0_f32.into())),
        "iMouse" => OfPass(|pass| pass.clock.drag.into()),
        "trefoil_rigid" => OfBatch(|_, batch, _| (batch.placements.stride() == 2).into()),
        "trefoil_turn" => OfPass(|pass| Mat3::from(pass.eye.turn).into()),
        "trefoil_eye" => OfBatch(|pass, _, origin| pass.eye.position_from(origin).into()),
        "trefoil_origin" => OfBatch(|_, _, origin| origin.as_vec3().into()),
        _ => return None,
    })
}
