//! Skins, morphs and instances a shader that was not written for it.

use std::fmt::Write;

use crate::assets::{GeometryData, Look, Material};
use crate::glsl::{Program, Stage};

const OPTED_OUT: &str = "TF_NO_DEFORM";
/// Defined, as the name of an attribute, where `uv` is to be that attribute times [`UV_TRANSFORM`].
pub(crate) const UV_SOURCE: &str = "TF_UV";
pub(crate) const UV_TRANSFORM: &str = "tfUvTransform";
/// Defined where the v of each of [`FURTHER_UVS`] is to be turned over.
pub(crate) const TURNS_FURTHER_UVS: &str = "TF_TURN_UVS";

const FURTHER_UVS: [&str; 3] = ["uv1", "uv2", "uv3"];
const MATRICES: [&str; 4] = ["normalMatrix", "modelMatrix", "modelViewMatrix", "u_model"];

impl Material {
    /// Whether a shader that does not skin, morph or instance a mesh itself has that done for it. On by default.
    ///
    /// Morphs go into the `position` and `normal` that it reads; skins and instances go into its matrices.
    pub fn set_auto_deform(&self, on: bool) -> &Self {
        self.set_define(OPTED_OUT, !on)
    }

    /// [`set_auto_deform`](Self::set_auto_deform), for a material that is being built.
    #[must_use]
    pub fn with_auto_deform(self, on: bool) -> Self {
        self.built(|own| own.set_auto_deform(on))
    }
}

/// All that a scene adds to the shader of one of its meshes. Each step goes by the look's defines and values.
#[cfg_attr(not(feature = "model"), expect(unused_variables))]
pub(crate) fn rewrite(program: &mut Program, look: &Look, geometry: &GeometryData) -> Result<(), String> {
    deform(program, look)?;
    #[cfg(feature = "model")]
    crate::scene::model::rewrite(program, look, geometry)?;
    Ok(())
}

/// Wraps the vertex shader in `wrapper.glsl`, for whichever of the three it does not do itself.
fn deform(program: &mut Program, look: &Look) -> Result<(), String> {
    let defined = |name| look.define(name).is_some();
    let reads = |name| program.vertex.mentions(name);
    let needs = |define, own_sign| defined(define) && !reads(own_sign) && !defined(OPTED_OUT);
    let skin = needs("USE_SKINNING", "skinWeight");
    let morph = needs("USE_MORPHTARGETS", "morphTargetsTexture");
    let instance = needs("USE_INSTANCING", "instanceMatrix");
    let uv_source = look.define(UV_SOURCE).filter(|_| reads("uv"));
    let turns_uvs = defined(TURNS_FURTHER_UVS) && FURTHER_UVS.iter().any(|name| reads(name));
    if !(skin || morph || instance || uv_source.is_some() || turns_uvs) {
        return Ok(());
    }
    // Moving the matrices leaves `position` at rest, so that patterns stick to the surface. That needs the vertex
    // stage to be the one that applies them, and no instance matrix of its own to come in between.
    let matrices_serve = MATRICES[1..].iter().any(|name| reads(name))
        && !MATRICES.iter().any(|name| program.fragment.mentions(name))
        && (instance || !defined("USE_INSTANCING") || !reads("instanceMatrix"));
    let move_vertex = (skin || instance) && !matrices_serve;

    let mut wrapper = Wrapper::default();
    wrapper.define("TF_ADD_SKIN", skin);
    wrapper.define("TF_ADD_MORPH", morph);
    wrapper.define("TF_ADD_INSTANCE", instance);
    wrapper.define("TF_MOVE_VERTEX", move_vertex);
    wrapper.define("TF_POSE", reads("poseTexture"));

    program.to_modern()?;
    let stage = &mut program.vertex;
    if morph || move_vertex {
        wrapper.intercept(stage, "in", &["position", "normal", "tangent", "color"])?;
    }
    if (skin || instance) && matrices_serve {
        wrapper.intercept(stage, "uniform", &MATRICES)?;
    }
    if let Some(source) = uv_source {
        wrapper.declare(stage, "in vec2", source);
        wrapper.declare(stage, "uniform mat3", UV_TRANSFORM);
        wrapper.intercept(stage, "in", &["uv"])?;
    }
    if turns_uvs {
        wrapper.intercept(stage, "in", &FURTHER_UVS)?;
    }
    if instance {
        wrapper.declare(stage, "in mat4", "instanceMatrix");
    }
    if skin {
        wrapper.declare(stage, "in vec4", "skinIndex");
        wrapper.declare(stage, "in vec4", "skinWeight");
        wrapper.declarations += "#include <skinning_pars_vertex>\n";
    }
    if morph {
        wrapper.declarations += "#include <morphtarget_pars_vertex>\n";
    }
    stage.wrap_main(
        Some(crate::glsl::Includer::CHUNKS),
        &wrapper.declarations,
        &(wrapper.copies + include_str!("wrapper.glsl")),
        "",
    )
}

#[derive(Default)]
struct Wrapper {
    declarations: String,
    copies: String,
}

impl Wrapper {
    fn define(&mut self, name: &str, on: bool) {
        if on {
            _ = writeln!(self.declarations, "#define {name}");
        }
    }

    /// A raw shader has no prefix to do this.
    fn declare(&mut self, stage: &Stage, kind: &str, name: &str) {
        if stage.declared_type(name).is_none() {
            _ = writeln!(self.declarations, "{kind} {name};");
        }
    }

    /// Has the shader read a global in place of each input that it uses, and declares the input again for us.
    fn intercept(&mut self, stage: &mut Stage, qualifier: &str, names: &[&str]) -> Result<(), String> {
        for name in names {
            let Some(kind) = stage.declared_type(name).filter(|_| stage.mentions(name)) else { continue };
            if stage.globalize(name)? {
                stage.rename(name, &format!("tf_{name}"));
                _ = writeln!(self.declarations, "#define TF_READS_{name}\n{qualifier} {kind} {name};");
                _ = writeln!(self.copies, "tf_{name} = {name};");
            }
        }
        Ok(())
    }
}
