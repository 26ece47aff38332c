//! How a material's pixels meet the picture. Names and defaults are three.js's.

use crate::platform::Ability;
use std::hash::{Hash, Hasher};

/// Which faces of a triangle are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Side {
    /// Those whose corners run anticlockwise on the screen.
    #[default]
    Front,
    /// The others, as when seen from inside.
    Back,
    /// Both.
    Double,
}

/// How a new colour joins the one that is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blending {
    /// It replaces it, whatever its alpha.
    None,
    /// It covers it by its alpha, if the material is `transparent`.
    #[default]
    Normal,
    /// It adds light.
    Additive,
    /// It takes light away.
    Subtractive,
    /// It tints.
    Multiply,
    /// By a formula of your own.
    Custom {
        /// For red, green and blue.
        color: Blend,
        /// For alpha.
        alpha: Blend,
        /// The bytes of red, green, blue and alpha that the `Constant` factors use.
        constant: [u8; 4],
    },
}

/// `equation(source * new, destination * old)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blend {
    /// How the two products join.
    pub equation: BlendEquation,
    /// The factor of the new value.
    pub source: BlendFactor,
    /// The factor of the old value.
    pub destination: BlendFactor,
}

/// How the two sides of a [`Blend`] join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "GL's own names")]
pub enum BlendEquation {
    Add,
    Subtract,
    ReverseSubtract,
    Min,
    Max,
}

/// What one side of a [`Blend`] is multiplied by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "GL's own names")]
pub enum BlendFactor {
    Zero,
    One,
    SrcColor,
    OneMinusSrcColor,
    SrcAlpha,
    OneMinusSrcAlpha,
    DstAlpha,
    OneMinusDstAlpha,
    DstColor,
    OneMinusDstColor,
    SrcAlphaSaturate,
    ConstantColor,
    OneMinusConstantColor,
    ConstantAlpha,
    OneMinusConstantAlpha,
}

/// When a new depth or stencil value passes against the stored one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "GL's own names")]
pub enum Compare {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

/// What happens to a pixel's stencil value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "GL's own names")]
pub enum StencilOp {
    Keep,
    Zero,
    Replace,
    Increment,
    IncrementWrap,
    Decrement,
    DecrementWrap,
    Invert,
}

/// A stencil test, and what it writes. The default passes always and writes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stencil {
    /// How `reference` is compared with the stored value.
    pub func: Compare,
    /// The value that is compared, and that [`StencilOp::Replace`] writes.
    pub reference: u8,
    /// The bits that are compared.
    pub func_mask: u8,
    /// The bits that may be written.
    pub write_mask: u8,
    /// Where the stencil test fails.
    pub fail: StencilOp,
    /// Where it passes and the depth test fails.
    pub z_fail: StencilOp,
    /// Where both pass.
    pub z_pass: StencilOp,
}

impl Default for Stencil {
    fn default() -> Self {
        let keep = StencilOp::Keep;
        let (func, func_mask, write_mask) = (Compare::Always, u8::MAX, u8::MAX);
        Self { func, reference: 0, func_mask, write_mask, fail: keep, z_fail: keep, z_pass: keep }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PolygonOffset {
    pub factor: f32,
    pub units: f32,
}

impl Hash for PolygonOffset {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.factor.to_bits(), self.units.to_bits()).hash(hasher);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct State {
    pub visible: bool,
    pub side: Side,
    pub transparent: bool,
    /// Drawn after what is opaque and before what is transparent, far to near.
    pub transmissive: bool,
    /// Without it, what is transparent and double-sided is drawn twice: back faces, then front faces.
    pub force_single_pass: bool,
    pub blending: Blending,
    pub premultiplied_alpha: bool,
    pub alpha_to_coverage: bool,
    pub color_write: bool,
    pub depth_test: bool,
    pub depth_write: bool,
    pub depth_func: Compare,
    pub polygon_offset: Option<PolygonOffset>,
    pub stencil: Option<Stencil>,
    pub wireframe: bool,
    pub vertex_colors: bool,
    pub fog: bool,
    pub tone_mapped: bool,
    pub shadow_side: Option<Side>,
}

impl State {
    /// Takes over whatever `other` has changed from the default.
    pub fn follow(&mut self, other: &Self) {
        let default = Self::default();
        macro_rules! follow {
            ($($field:ident),*) => {$(
                if other.$field != default.$field {
                    self.$field = other.$field;
                }
            )*};
        }
        follow!(visible, side, transparent, blending, premultiplied_alpha, alpha_to_coverage, color_write);
        follow!(depth_test, depth_write, depth_func, polygon_offset, stencil);
        follow!(wireframe, vertex_colors, fog, tone_mapped, shadow_side);
    }
}

impl Default for State {
    fn default() -> Self {
        Self {
            visible: true,
            side: Side::Front,
            transparent: false,
            transmissive: false,
            force_single_pass: true,
            blending: Blending::Normal,
            premultiplied_alpha: false,
            alpha_to_coverage: false,
            color_write: true,
            depth_test: true,
            depth_write: true,
            depth_func: Compare::LessEqual,
            polygon_offset: None,
            stencil: None,
            wireframe: false,
            vertex_colors: false,
            fog: false,
            tone_mapped: true,
            shadow_side: None,
        }
    }
}

impl State {
    /// The formulas for colour and for alpha, or `None` where nothing is blended.
    pub fn blend(&self) -> Option<[Blend; 2]> {
        use BlendFactor::*;
        if !Ability::Settings.is_enabled() {
            return None;
        }
        let source = if self.premultiplied_alpha { One } else { SrcAlpha };
        let factors = match self.blending {
            Blending::None => return None,
            Blending::Normal if !self.transparent => return None,
            Blending::Custom { color, alpha, .. } => return Some([color, alpha]),
            Blending::Normal => [(source, OneMinusSrcAlpha), (One, OneMinusSrcAlpha)],
            Blending::Additive => [(source, One), (One, One)],
            Blending::Subtractive => [(Zero, OneMinusSrcColor), (Zero, One)],
            Blending::Multiply if self.premultiplied_alpha => [(DstColor, OneMinusSrcAlpha), (Zero, One)],
            Blending::Multiply => [(DstColor, Zero), (Zero, One)],
        };
        Some(factors.map(|(source, destination)| Blend { equation: BlendEquation::Add, source, destination }))
    }

    /// Whether each object is drawn twice: its back faces, and then its front faces.
    pub fn draws_each_side(&self) -> bool {
        Ability::Settings.is_enabled() && self.transparent && self.side == Side::Double && !self.force_single_pass
    }

    /// Whether the depth buffer alone decides the picture, so that such draws can come in any order.
    pub fn is_order_free(&self) -> bool {
        if !Ability::Settings.is_enabled() {
            return true;
        }
        !(self.transparent || self.transmissive)
            && self.blend().is_none()
            && (self.depth_test && self.depth_write && self.color_write)
            && matches!(self.depth_func, Compare::Less | Compare::LessEqual)
            && self.stencil.is_none()
    }
}
