//! A control for each of the shaders' own uniforms.

use serde::Serialize;
use trefoil::Knob;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Number,
    Whole,
    Switch,
    Colour,
    Picture,
    /// The same picture on each face.
    Cube,
    /// It gets the camera's matrix, which is what a tutorial for plain WebGL wants of a `mat4`.
    Camera,
}

#[derive(Clone, Serialize)]
pub struct Control {
    pub name: String,
    pub kind: Kind,
    min: f64,
    max: f64,
    pub value: Vec<f64>,
    /// Whether a colour's numbers are linear light, which its picker has to encode.
    is_linear: bool,
}

impl Control {
    pub fn picture(name: String) -> Self {
        Self { name, kind: Kind::Picture, min: 0.0, max: 0.0, value: Vec::new(), is_linear: false }
    }

    /// With no default it starts in the middle of its range, where most uniforms show something. Arrays get none.
    pub fn of(knob: Knob, shader_is_linear: bool) -> Option<Self> {
        let kind = match (&*knob.ty, knob.ty.trim_end_matches(['2', '3', '4'])) {
            _ if knob.count > 1 => return None,
            _ if knob.is_color => Kind::Colour,
            ("sampler2D", _) => Kind::Picture,
            ("samplerCube", _) => Kind::Cube,
            ("mat4", _) if knob.default.is_none() => Kind::Camera,
            (_, "float" | "vec") => Kind::Number,
            (_, "int" | "uint" | "ivec" | "uvec" | "bvec") => Kind::Whole,
            (_, "bool") => Kind::Switch,
            _ => return None,
        };
        let counts = kind == Kind::Whole && !knob.ty.starts_with('b');
        let reach = knob.default.iter().flatten().fold(0.0, |most: f64, number| most.max(2.0 * number.abs()));
        let is_signed = knob.default.iter().flatten().any(|number| *number < 0.0);
        let most = reach.max(if counts { 10.0 } else { 1.0 });
        let (min, max) = knob.range.unwrap_or((if is_signed { -most } else { 0.0 }, most));
        let is_linear = shader_is_linear || knob.default.is_some();
        let middle = min.midpoint(max);
        let length = knob.ty.chars().last()?.to_digit(10).unwrap_or(1) as usize;
        let value = match kind {
            _ if let Some(default) = knob.default => default,
            Kind::Colour => [1.0, 0.6, 0.2, 1.0][..length].to_vec(),
            Kind::Number => vec![middle; length],
            Kind::Whole | Kind::Switch => vec![middle.round(); length],
            Kind::Picture | Kind::Cube | Kind::Camera => Vec::new(),
        };
        Some(Self { name: knob.name, kind, min, max, value, is_linear })
    }
}
