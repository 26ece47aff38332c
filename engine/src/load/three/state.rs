//! The state that every kind of material has.

use super::part::{Part, Read};
use crate::{Blend, BlendEquation, BlendFactor, Blending, Compare, Material, Side, Stencil, StencilOp};

pub(super) const SIDES: &[(u32, Side)] = &[(0, Side::Front), (1, Side::Back), (2, Side::Double)];

const CUSTOM_BLENDING: u32 = 5;

const BLENDINGS: &[(u32, Blending)] = {
    use Blending::*;
    &[(0, None), (1, Normal), (2, Additive), (3, Subtractive), (4, Multiply)]
};

const EQUATIONS: &[(u32, BlendEquation)] = {
    use BlendEquation::*;
    &[(100, Add), (101, Subtract), (102, ReverseSubtract), (103, Min), (104, Max)]
};

const FACTORS: &[(u32, BlendFactor)] = {
    use BlendFactor::*;
    &[
        (200, Zero),
        (201, One),
        (202, SrcColor),
        (203, OneMinusSrcColor),
        (204, SrcAlpha),
        (205, OneMinusSrcAlpha),
        (206, DstAlpha),
        (207, OneMinusDstAlpha),
        (208, DstColor),
        (209, OneMinusDstColor),
        (210, SrcAlphaSaturate),
        (211, ConstantColor),
        (212, OneMinusConstantColor),
        (213, ConstantAlpha),
        (214, OneMinusConstantAlpha),
    ]
};

const DEPTH_FUNCS: &[(u32, Compare)] = {
    use Compare::*;
    &[(0, Never), (1, Always), (2, Less), (3, LessEqual), (4, Equal), (5, GreaterEqual), (6, Greater), (7, NotEqual)]
};

const STENCIL_FUNCS: &[(u32, Compare)] = {
    use Compare::*;
    &[
        (512, Never),
        (513, Less),
        (514, Equal),
        (515, LessEqual),
        (516, Greater),
        (517, NotEqual),
        (518, GreaterEqual),
        (519, Always),
    ]
};

const STENCIL_OPS: &[(u32, StencilOp)] = {
    use StencilOp::*;
    &[
        (0, Zero),
        (5386, Invert),
        (7680, Keep),
        (7681, Replace),
        (7682, Increment),
        (7683, Decrement),
        (34055, IncrementWrap),
        (34056, DecrementWrap),
    ]
};

pub(super) fn read(part: &Part, material: &Material) -> Read<()> {
    let mut state = material.data().look().state;
    part.update("visible", &mut state.visible)?;
    part.update("transparent", &mut state.transparent)?;
    part.update("forceSinglePass", &mut state.force_single_pass)?;
    part.update("premultipliedAlpha", &mut state.premultiplied_alpha)?;
    part.update("alphaToCoverage", &mut state.alpha_to_coverage)?;
    part.update("colorWrite", &mut state.color_write)?;
    part.update("depthTest", &mut state.depth_test)?;
    part.update("depthWrite", &mut state.depth_write)?;
    part.update("wireframe", &mut state.wireframe)?;
    // Older files have a number here.
    state.vertex_colors = part.text("vertexColors").is_some_and(|on| !["false", "0", "0.0"].contains(&on));
    state.side = part.constant("side", SIDES)?.unwrap_or(state.side);
    state.depth_func = part.constant("depthFunc", DEPTH_FUNCS)?.unwrap_or(state.depth_func);
    state.blending = blending(part)?;
    state.stencil = part.or("stencilWrite", false)?.then(|| stencil(part)).transpose()?;
    material.edit(|data| data.look_mut().state = state);
    if part.or("polygonOffset", false)? {
        material.set_polygon_offset(part.or("polygonOffsetFactor", 0.0)?, part.or("polygonOffsetUnits", 0.0)?);
    }
    Ok(())
}

fn blending(part: &Part) -> Read<Blending> {
    let mode = part.or("blending", 1)?;
    if mode != CUSTOM_BLENDING {
        return part.look_up("blending", mode, BLENDINGS);
    }
    let blend = |suffix: &str, default: Blend| -> Read<Blend> {
        Ok(Blend {
            equation: part.constant(&format!("blendEquation{suffix}"), EQUATIONS)?.unwrap_or(default.equation),
            source: part.constant(&format!("blendSrc{suffix}"), FACTORS)?.unwrap_or(default.source),
            destination: part.constant(&format!("blendDst{suffix}"), FACTORS)?.unwrap_or(default.destination),
        })
    };
    let (source, destination) = (BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
    let color = blend("", Blend { equation: BlendEquation::Add, source, destination })?;
    let tint = part.color("blendColor")?.unwrap_or(crate::Color::BLACK);
    let constant = [tint.r, tint.g, tint.b, part.or("blendAlpha", 0.0)?].map(|level| (level * 255.0).round() as u8);
    Ok(Blending::Custom { color, alpha: blend("Alpha", color)?, constant })
}

fn stencil(part: &Part) -> Read<Stencil> {
    let operation = |key| Ok(part.constant(key, STENCIL_OPS)?.unwrap_or(StencilOp::Keep));
    let mask = |key| Ok(part.or::<i64>(key, 0xff)? as u8);
    Ok(Stencil {
        func: part.constant("stencilFunc", STENCIL_FUNCS)?.unwrap_or(Compare::Always),
        reference: part.count("stencilRef", 0)?.min(0xff) as u8,
        func_mask: mask("stencilFuncMask")?,
        write_mask: mask("stencilWriteMask")?,
        fail: operation("stencilFail")?,
        z_fail: operation("stencilZFail")?,
        z_pass: operation("stencilZPass")?,
    })
}
