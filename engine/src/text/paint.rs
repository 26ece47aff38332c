//! Cuts any material to the letters: its `main`s are wrapped, and its state is made that of text.

use std::fmt::Write;
use std::sync::LazyLock;

use glam::{Vec3, Vec4};

use super::atlas::{BANDS, SIDE};
use super::mesh::PIXEL;
use super::{Placing, Text};
use crate::assets::{
    Color, GeometryData, Look, Material, MaterialData, Overrides, PolygonOffset, Shader, Side, Source, Value,
    fingerprint,
};
use crate::draws::{Order, Traits};
use crate::glsl::{Program, Stage};

const PLACING: &str = "TF_TEXT";
const ON_TOP: &str = "TF_TEXT_ON_TOP";

static PLAIN: LazyLock<Material> = LazyLock::new(|| {
    let vertex = Source::builtin("the text's vertex shader", include_str!("plain.vert"));
    let fragment = Source::builtin("the text's fragment shader", include_str!("plain.frag"));
    Material::shader(Shader::new(vertex, fragment)).with_fog(true)
});

impl Text {
    /// The material before it is cut.
    pub(crate) fn base(&self) -> &Material {
        self.material.as_ref().unwrap_or(&PLAIN)
    }

    /// Equal for texts whose [`cut`](Self::cut) gives the same material.
    pub(crate) fn material_key(&self, placing: Placing) -> u64 {
        fingerprint((self.base().stamp(), self.font.id(), placing, self.is_on_top))
    }

    /// Adds what makes a material that of this text, in place of what another text added.
    pub(crate) fn cut(&self, placing: Placing, overrides: &mut Overrides) {
        overrides.defines.retain(|(name, _)| !name.starts_with(PLACING));
        overrides.defines.push((PLACING.into(), (placing as u8).to_string()));
        if self.is_on_top || placing == Placing::Screen {
            overrides.defines.push((ON_TOP.into(), String::new()));
        }
        overrides.set("tfCurves", (&self.font.atlas().texture).into(), true);
        overrides.rewrite = Some(rewrite);
        overrides.settle = Some(settle);
    }

    /// What may differ among texts that are drawn in one call.
    pub(crate) fn values(&self) -> [Option<(&'static str, Value)>; 2] {
        let tint = Vec4::from((Vec3::from(self.color.unwrap_or(Color::WHITE)), self.opacity));
        let is_built_in = |material: &Material| material.data().look().is_built_in_material();
        let color = self.color.filter(|_| self.material.as_ref().is_some_and(is_built_in));
        [Some(("textColor", tint.into())), color.map(|color| ("color", color.into()))]
    }

    /// How it takes part in a scene.
    pub(crate) fn traits(&self) -> Traits {
        Traits {
            cast_shadow: self.placing == Placing::Flat && !self.is_on_top,
            frustum_culled: self.placing != Placing::FacingInPixels,
            render_order: Order::new(if self.is_on_top { 1e6 } else { 0.0 }),
            ..Traits::DEFAULT
        }
    }
}

fn settle(material: &mut MaterialData) {
    let (look, mut state) = (material.look(), material.look().state);
    // A soft edge that wrote depth would cut into its neighbours, and into what is drawn behind it later.
    (state.transparent, state.depth_write, state.side, state.force_single_pass) = (true, false, Side::Double, true);
    if look.define(ON_TOP).is_some() {
        (state.depth_test, state.fog) = (false, false);
    } else {
        // So that it can lie right on a wall.
        state.polygon_offset.get_or_insert(PolygonOffset { factor: -1.0, units: -4.0 });
    }
    if state != look.state {
        material.look_mut().state = state;
    }
}

fn rewrite(program: &mut Program, look: &Look, _: &GeometryData) -> Result<(), String> {
    program.to_modern()?;
    let Program { vertex, fragment } = program;
    if !vertex.mentions("position") {
        return Err("a text's vertex shader must place the attribute `position`".into());
    }
    let shared = format!(
        "#define TF_TEXT_PLACING {}\n#define TF_TEXT_PREMULTIPLIED {}\n\
         #define TF_TEXT_PIXEL {PIXEL:e}\n#define TF_TEXT_SIDE {SIDE}u\n#define TF_TEXT_BANDS {BANDS}.0\n",
        look.define(PLACING).unwrap_or("0"),
        u8::from(look.state.premultiplied_alpha),
    );

    // The shader goes on to read globals in place of these, and the wrapper has the real ones.
    let (mut declarations, mut before) = (shared.clone(), String::new());
    for name in ["position", "modelMatrix", "modelViewMatrix", "normalMatrix"] {
        let Some(kind) = vertex.declared_type(name).filter(|_| vertex.mentions(name)) else { continue };
        if vertex.globalize(name)? {
            vertex.rename(name, &format!("tfText_{name}"));
            let qualifier = if name == "position" { "in" } else { "uniform" };
            _ = writeln!(declarations, "#define TF_TEXT_READS_{name}\n{qualifier} {kind} {name};");
            _ = writeln!(before, "tfText_{name} = {name};");
        }
    }
    let matrices = ["modelViewMatrix", "viewMatrix", "projectionMatrix"].map(|name| ("mat4", name));
    for (kind, name) in matrices.into_iter().chain([("vec2", "viewportSize"), ("float", "pixelRatio")]) {
        declare(vertex, kind, name, &mut declarations);
    }
    declarations += include_str!("quad.vert");
    vertex.wrap_main(None, &declarations, &(before + "tfPlaceGlyph();"), "tfClipGlyph();")?;

    let mut declarations = shared;
    declare(fragment, "vec4", "textColor", &mut declarations);
    declarations += include_str!("coverage.frag");
    fragment.wrap_main(None, &declarations, "float tfCovered = tfCoverage();", "tfCut(gl_FragColor, tfCovered);")
}

/// Adds a uniform that neither the stage nor the wrapper has yet.
fn declare(stage: &Stage, kind: &str, name: &str, declarations: &mut String) {
    let line = format!("uniform {kind} {name};\n");
    if stage.declared_type(name).is_none() && !declarations.contains(&line) {
        *declarations += &line;
    }
}
