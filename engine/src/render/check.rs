//! Checking a material's shader without drawing it.

use super::Painter;
use super::programs::pipelines::state_defines;
use crate::assets::GeometryData;
use crate::glsl::{Dialect, Options};
use crate::{Diagnostic, Material};

impl Material {
    /// Checks its shader by the rules of GLSL ES 3.00, with no GL at all. Gives the first error, which holds the
    /// [others](Diagnostic::others), or else the warnings.
    ///
    /// A name that exists only for some meshes or scenes, such as `instanceMatrix`, is a warning.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// let material = Material::shader(Shader::fragment("void main() { gl_FragColor = vec4(0.5 * 2); }"));
    /// let fault = material.check().unwrap_err();
    /// assert_eq!(fault.help(), ["write `2.0`"]);
    /// assert_eq!(fault.fix()[0].text, "2.0");
    /// ```
    pub fn check(&self) -> Result<Vec<Diagnostic>, Diagnostic> {
        checked(self).map(|(_, warnings)| warnings)
    }

    /// Whether its shader reads `color`, and so compiles only once it is made [`with_vertex_colors`](Self::with_vertex_colors).
    /// It is for a program that shows other people's shaders.
    pub fn needs_vertex_colors(&self) -> bool {
        let lacks_them = |warning: &Diagnostic| warning.lacks().iter().any(|define| define.starts_with("USE_COLOR"));
        self.check().is_ok_and(|warnings| warnings.iter().any(lacks_them))
    }
}

impl Painter {
    /// Does as [`Material::check`], and then has the driver compile and link the shader too.
    pub fn check(&mut self, material: &Material) -> Result<Vec<Diagnostic>, Diagnostic> {
        let (options, warnings) = checked(material)?;
        let shader = material.data().look().shader.clone();
        let program = shader.assemble(&Options { dialect: self.gpu.limits.dialect, ..options })?;
        self.gpu.begin();
        let compiled = self.gpu.compile(&program).map(drop);
        self.gpu.end();
        compiled.map(|()| warnings).map_err(|failure| program.diagnose(failure.stage, &failure.log))
    }
}

/// The options with which the shader is sound, and its warnings.
fn checked(material: &Material) -> Result<(Options, Vec<Diagnostic>), Diagnostic> {
    let look = material.data().look().clone();
    let geometry = GeometryData::default();
    let of_state = state_defines(&look.state, &geometry).filter(|_| !look.shader.is_raw());
    let defines = of_state.map(|name| (name.into(), String::new())).chain(look.defines.iter().cloned()).collect();
    let (mut options, mut warnings) = (Options { dialect: Dialect::Es300, defines }, Vec::new());
    loop {
        let fault = match look.shader.review(&options) {
            Ok((program, more)) => {
                warnings.extend(more.into_iter().chain(program.lacks_color().filter(|_| look.state.color_write)));
                return Ok((options, warnings));
            }
            Err(fault) => fault,
        };
        let is_untried = |name: &&String| options.defines.iter().all(|(defined, _)| defined != *name);

        let lacking =
            [&fault].into_iter().chain(fault.others()).find(|fault| fault.lacks().iter().any(|name| is_untried(&name)));
        let untried = lacking.iter().flat_map(|fault| fault.lacks()).filter(is_untried);
        // Any other is a switch, or a count of lights that leaves room for `pointLights[3]`.
        let value = |name: &str| if name == "TONE_MAPPING" { "LinearToneMapping" } else { "8" }.to_owned();
        let untried: Vec<_> = untried.map(|name| (name.clone(), value(name))).collect();
        let Some(lacking) = lacking else {
            // Only the geometry says whether `color` has an alpha.
            options.defines.push(("USE_COLOR_ALPHA".into(), String::new()));
            let has_color = options.defines.iter().any(|(name, _)| name == "USE_COLOR");
            let with_alpha = look.shader.assemble(&options).ok().filter(|program| has_color && program.check().is_ok());
            return with_alpha.map(|_| (options, warnings)).ok_or(fault);
        };
        options.defines.extend(untried);
        warnings.push(lacking.clone().with_others(Vec::new()).into_warning());
    }
}
