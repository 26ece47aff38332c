//! The uniforms that the engine fills by itself.

use glam::{Affine3A, DVec3, Mat3, Mat3A, Mat4};

use super::{Eye, Pass};
use crate::assets::{Scalar, Shape, Value};
use crate::draws::{Batch, Placement};

/// A matrix that differs from object to object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ObjectMatrix {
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

/// Gives a value that is the same for all objects of a batch, from the pass, the batch and its list's origin.
pub(super) type Builtin = fn(&Pass, &Batch, DVec3) -> Value;

/// Whether the engine has a value for a uniform of this name that a material leaves unset.
#[cfg(feature = "workbench")]
pub(crate) fn fills(name: &str) -> bool {
    let is_matrix = |side| ObjectMatrix::named(name, Shape::new(Scalar::Float, side, side)).is_some();
    named(name).is_some() || is_matrix(3) || is_matrix(4)
}

pub(super) fn named(name: &str) -> Option<Builtin> {
    Some(match name {
        "viewMatrix" | "u_view" => |pass, _, _| pass.eye.view().into(),
        "projectionMatrix" | "u_projection" => |pass, _, _| pass.eye.projection.into(),
        "cameraPosition" => |pass, _, _| pass.eye.position.as_vec3().into(),
        "isOrthographic" => |pass, _, _| (pass.eye.projection.z_axis.w == 0.0).into(),
        "receiveShadow" => |_, batch, _| batch.traits.receive_shadow.into(),
        "uTime" | "u_time" | "iTime" | "iGlobalTime" => |pass, _, _| pass.clock.time.into(),
        "u_delta" | "iTimeDelta" => |pass, _, _| pass.clock.delta.into(),
        "iFrameRate" => |pass, _, _| pass.clock.delta.max(1e-3).recip().into(),
        "u_frame" | "iFrame" => |pass, _, _| (pass.clock.frame as i32).into(),
        "iDate" => |pass, _, _| glam::vec4(2000.0, 0.0, 1.0, pass.clock.time).into(),
        "uResolution" | "u_resolution" | "iResolution" => |pass, _, _| pass.viewport.size.as_vec2().extend(1.0).into(),
        "uMouse" | "u_mouse" => |pass, _, _| pass.clock.mouse.into(),
        "iMouse" => |pass, _, _| pass.clock.drag.into(),
        "trefoil_rigid" => |_, batch, _| (batch.placements.stride() == 2).into(),
        "trefoil_turn" => |pass, _, _| Mat3::from(pass.eye.turn).into(),
        "trefoil_eye" => |pass, _, origin| pass.eye.position_from(origin).into(),
        "trefoil_origin" => |_, _, origin| origin.as_vec3().into(),
        _ => return None,
    })
}
