//! Gives the user's GLSL what only the model knows: the place of a vertex in it, and a part's alpha.

use std::fmt::Write;

use super::keep::{ADD_ALPHA, ALPHA_MAPS};
use crate::assets::{GeometryData, Look};
use crate::glsl::{Program, Stage};
use crate::scene::node::Body;

/// From a mesh's own space to its model's, at rest.
const REST: &str = "tfRest";
const POSITION: &str = "modelPosition";

impl Body {
    /// Before it is drawn: offers a part's place in its model to the user's GLSL, which may name it after any reload.
    /// A value that no program reads is not sent to the GPU, and keeps no objects apart.
    pub(in crate::scene) fn offer_rest(&mut self) {
        let (Some((_, material)), Some(attached)) = (&self.mesh, &mut self.attached) else { return };
        let Some(rest) = attached.rest.as_deref() else { return };
        let worn = attached.materials.as_deref().unwrap_or(std::slice::from_ref(material));
        if !worn.iter().all(crate::Material::is_built_in) {
            attached.overrides.set(REST, rest.matrix.into(), true);
            attached.overrides.rewrite = Some(crate::scene::deform::rewrite::rewrite);
        }
    }
}

/// It comes after skinning's rewrite, so the attributes that it reads are as the file has them.
pub(in crate::scene) fn rewrite(program: &mut Program, look: &Look, geometry: &GeometryData) -> Result<(), String> {
    if look.find(REST).is_some() && program.users_text_has(&[POSITION]) {
        add_position(program, look, geometry)?;
    }
    if let Some(colors) = look.define(ADD_ALPHA) {
        add_alpha(program, look, geometry.attribute(colors).is_some_and(|colors| colors.size == 4))?;
    }
    Ok(())
}

fn add_position(program: &mut Program, look: &Look, geometry: &GeometryData) -> Result<(), String> {
    let is_hooked = program.fragment.mentions("tfInModel");
    let is_declared = program.vertex.declared_type(POSITION).is_some_and(|kind| kind == "vec3");
    let is_input = is_declared && geometry.attribute(POSITION).is_none() && look.find(POSITION).is_none();
    if !(is_hooked || is_input) {
        return Ok(());
    }
    program.to_modern()?;
    let vertex = &mut program.vertex;
    let (mut declarations, mut placed) = (format!("uniform mat4 {REST};\n"), REST.to_owned());
    declarations += &declare(vertex, "in vec3", "position");
    if look.define("USE_INSTANCING").is_some() {
        declarations += &declare(vertex, "in mat4", "instanceMatrix");
        placed += " * instanceMatrix";
    }
    let placed = format!("({placed} * vec4(position.xyz, 1.0)).xyz");
    let mut statements = String::new();
    if is_input && vertex.globalize(POSITION)? {
        _ = writeln!(statements, "{POSITION} = {placed};");
    }
    if is_hooked {
        declarations += "out vec3 tfModelPosition;";
        _ = writeln!(statements, "tfModelPosition = {placed};");
        program.fragment.wrap_main(None, "in vec3 tfModelPosition;", "tfInModel = vec4(tfModelPosition, 1.0);", "")?;
    }
    vertex.wrap_main(None, &declarations, &statements, "")
}

fn add_alpha(program: &mut Program, look: &Look, has_alphas: bool) -> Result<(), String> {
    program.to_modern()?;
    let Program { vertex, fragment } = program;
    let (mut inputs, mut stores) = (Vec::new(), String::new());
    let (mut declarations, mut alpha) = ("uniform vec2 tfAlpha;\n".to_owned(), "float tfKept = tfAlpha.x".to_owned());
    for (_, map, channel) in ALPHA_MAPS {
        let Some(set) = look.define(&format!("TF_UV_{map}")) else { continue };
        inputs.extend([declare(vertex, "in vec2", set), format!("uniform mat3 {map}Transform; out vec2 {map}Uv;\n")]);
        _ = writeln!(stores, "{map}Uv = ({map}Transform * vec3({set}.xy, 1.0)).xy;");
        _ = writeln!(declarations, "uniform sampler2D {map}; in vec2 {map}Uv;");
        _ = write!(alpha, " * texture({map}, {map}Uv).{channel}");
    }
    // The shader may have that name for something else.
    let is_free = vertex.declared_type("color").is_none() && fragment.declared_type("color").is_none();
    if has_alphas && (is_free || look.state.vertex_colors) {
        inputs.extend([declare(vertex, "in vec4", "color"), "out float tfVertexAlpha;\n".into()]);
        stores += "tfVertexAlpha = color.a;";
        declarations += "in float tfVertexAlpha;";
        alpha += " * tfVertexAlpha";
    }
    inputs.sort();
    inputs.dedup();
    vertex.wrap_main(None, &inputs.concat(), &stores, "")?;
    fragment.wrap_main(None, &declarations, &(alpha + ";"), include_str!("alpha.glsl"))
}

/// A raw shader has no prefix to do this.
fn declare(stage: &Stage, kind: &str, name: &str) -> String {
    if stage.declared_type(name).is_none() { format!("{kind} {name};\n") } else { String::new() }
}
