//! The material of wide lines.

use std::sync::LazyLock;

use crate::assets::{Color, Material, MaterialData, Shader, Side, Source, Value};

/// How a [wide line](Material::wide_line) turns a corner: its value `linejoin`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineJoin {
    /// In an arc.
    #[default]
    Round,
    /// In a point, unless that is longer than `miterLimit` widths; then it is a bevel.
    Miter,
    /// With the point cut off.
    Bevel,
}

/// How a [wide line](Material::wide_line) and its dashes end: its value `linecap`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineCap {
    /// In half a disc.
    #[default]
    Round,
    /// Flat, at the very point.
    Butt,
    /// Flat, half a width past the point.
    Square,
}

impl From<LineJoin> for Value {
    fn from(join: LineJoin) -> Self {
        (join as i32).into()
    }
}

impl From<LineCap> for Value {
    fn from(cap: LineCap) -> Self {
        (cap as i32).into()
    }
}

impl Material {
    /// Draws a [`Geometry::wide_line`](crate::Geometry::wide_line), unlit and with smooth edges.
    ///
    /// | Value | Default | |
    /// |---|---|---|
    /// | `color`, `opacity` | white, 1 | times each point's own |
    /// | `linewidth`, `worldUnits` | 1, `false` | in logical pixels, or in world units |
    /// | `linejoin`, `miterLimit` | [`LineJoin::Round`], 4 | |
    /// | `linecap` | [`LineCap::Round`] | |
    /// | `dashSize`, `gapSize`, `dashOffset` | 0 | in the geometry's units; it is dashed if `gapSize` is above 0 |
    #[doc(alias = "LineMaterial")]
    pub fn wide_line() -> Self {
        static FIRST: LazyLock<MaterialData> = LazyLock::new(|| first(shader(include_str!("plain.frag"))));
        Self::from_data(FIRST.clone())
    }

    /// [`wide_line`](Self::wide_line), in the colour that your fragment shader writes to `gl_FragColor`.
    ///
    /// Its `varying vec2 vUv` runs along the line and across it. These are declared for it: `vec4 lineColor`,
    /// `float lineDistance`, `float lineAcross` (0 in the middle, 1 at the edge) and `vec3 linePosition` (in the world).
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// let glow = Shader::fragment("void main() { gl_FragColor = vec4(lineColor.rgb, 1.0 - lineAcross); }");
    /// let neon = Material::wide_line_shader(glow).with("linewidth", 12.0);
    /// ```
    pub fn wide_line_shader(fragment: Shader) -> Self {
        if !fragment.has_built_in_vertex_stage() {
            log::warn!("{} is left out: a wide line has its own vertex shader", fragment.vertex_label());
        }
        Self::from_data(first(shader(include_str!("own.frag")).with_hooks(fragment.into())))
    }
}

/// `paint` is the text that gives a pixel its colour.
fn shader(paint: &str) -> Shader {
    let stage = |texts: &[&str]| Source::builtin("a wide line", [include_str!("line.glsl"), &texts.concat()].concat());
    Shader::new(stage(&[include_str!("line.vert")]), stage(&[include_str!("shape.frag"), paint]))
}

fn first(shader: Shader) -> MaterialData {
    let mut data = MaterialData::new(shader);
    data.look_mut().passes = Some(&crate::passes::LIGHTING);
    let state = &mut data.look_mut().state;
    (state.fog, state.transparent, state.side) = (true, true, Side::Double);
    ["BUILT_IN_MATERIAL", "WIDE_LINE"].into_iter().for_each(|name| data.define(name, Some("")));
    let values: [(&str, Value); 10] = [
        ("diffuse", Color::WHITE.into()),
        ("opacity", 1.0.into()),
        ("linewidth", 1.0.into()),
        ("worldUnits", false.into()),
        ("linejoin", LineJoin::Round.into()),
        ("linecap", LineCap::Round.into()),
        ("miterLimit", 4.0.into()),
        ("dashSize", 0.0.into()),
        ("gapSize", 0.0.into()),
        ("dashOffset", 0.0.into()),
    ];
    values.iter().for_each(|(name, value)| data.set(name, value, true));
    data.key();
    data
}
