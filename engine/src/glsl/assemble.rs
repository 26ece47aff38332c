//! From the user's two files to a program.

use std::sync::Arc;

use super::emit::CORE_EXTENSIONS;
use super::file::{File, Files, Role};
use super::preprocess::{Includer, Preprocessor, whole};
use super::stage::{Language, Stage, StageKind};
use super::token::{Kind, lex, spell, text_at};
use super::{Diagnostic, Dialect, Options, Program};
use crate::platform::Ability;

const PRECISION: &str = include_str!("prefix/precision.glsl");
pub(super) const TONE_CURVES: &str = include_str!("prefix/tone_mapping.glsl");
const VERTEX: [&str; 2] = [PRECISION, include_str!("prefix/vertex.glsl")];
const FRAGMENT: [&str; 3] = [PRECISION, include_str!("prefix/fragment.glsl"), include_str!("prefix/color_space.glsl")];

/// The vertex shader of a material that has only a fragment shader.
pub(crate) const DEFAULT_VERTEX: &str = include_str!("prefix/default.vert");

/// Macros that are 0 unless the renderer says otherwise.
const COUNTS: &str = "NUM_SUN_LIGHTS NUM_DIR_LIGHTS NUM_SPOT_LIGHTS NUM_SPOT_LIGHT_MAPS NUM_SPOT_LIGHT_COORDS \
    NUM_RECT_AREA_LIGHTS NUM_POINT_LIGHTS NUM_HEMI_LIGHTS NUM_SUN_LIGHT_SHADOWS NUM_DIR_LIGHT_SHADOWS \
    NUM_SPOT_LIGHT_SHADOWS_WITH_MAPS NUM_SPOT_LIGHT_SHADOWS NUM_POINT_LIGHT_SHADOWS NUM_LIGHT_PROBE_GRIDS \
    NUM_CLIPPING_PLANES UNION_CLIPPING_PLANES __FILE__";

/// One stage as the user gave it.
pub(crate) struct Input<'a> {
    pub file: File,
    /// It gets no prefix, and keeps its version.
    pub raw: bool,
    /// If raw, it is 3.00 without saying so.
    pub glsl3: bool,
    pub includer: Option<Includer<'a>>,
}

pub(crate) fn assemble(vertex: &Input, fragment: &Input, options: &Options) -> Result<Program, Diagnostic> {
    let options = Arc::new(options.clone());
    let mut program = Program {
        vertex: vertex.stage(StageKind::Vertex, &options, "")?,
        fragment: fragment.stage(StageKind::Fragment, &options, "")?,
    };
    let has_hooks = options.defines.iter().any(|(name, _)| name == "HOOKS") && program.fragment.mentions("HOOKS");
    if let Some(includer) = fragment.includer.filter(|_| has_hooks && fragment.file.role == Role::Chunk) {
        (includer.join_hooks)(&mut program.vertex)?;
        (includer.join_hooks)(&mut program.fragment)?;
    } else if let Some(includer) = fragment.includer.filter(|_| !fragment.raw && program.fragment.is_shadertoys()) {
        program.fragment = (includer.adopt_shadertoy)(fragment, &program.fragment)?;
    } else if Ability::FullGlsl.is_enabled() && !fragment.raw && program.fragment.is_pasted() {
        program.fragment = fragment.stage(StageKind::Fragment, &options, super::pasted::PREFIX)?;
        program.fragment.set_prefix_aside();
    }
    let stages = [&program.vertex, &program.fragment];
    let mut directives = stages.iter().flat_map(|stage| &stage.directives);
    // WebGL2 has these extensions only as a part of 3.00.
    let extended = directives.any(|line| CORE_EXTENSIONS.contains(&text_at(line, 1)));
    if extended || stages.iter().any(|stage| stage.language != Language::Es100) {
        program.modernize();
    } else if options.dialect == Dialect::Core330 {
        #[cfg(feature = "diagnostics")]
        for stage in [&mut program.vertex, &mut program.fragment] {
            stage.as_written = Some(Arc::new(stage.clone()));
        }
        program.modernize();
    }
    #[cfg(not(target_arch = "wasm32"))]
    for stage in [&program.vertex, &program.fragment].into_iter().filter(|stage| stage.is_users()) {
        stage.refuse_excess()?;
    }
    Ok(program)
}

impl Input<'_> {
    pub(super) fn stage(
        &self,
        kind: StageKind,
        options: &Arc<Options>,
        more_prefix: &str,
    ) -> Result<Stage, Diagnostic> {
        let language = self.language();
        let mut preprocessor = Preprocessor::new(Files::default(), self.includer);
        preprocessor.read(options.macros(language == Language::Es100)?)?;
        let prefix = if kind == StageKind::Vertex { &VERTEX[..] } else { &FRAGMENT };
        let has_curves = kind == StageKind::Fragment && Ability::Surroundings.is_enabled();
        for text in
            prefix.iter().copied().chain(has_curves.then_some(TONE_CURVES)).chain([more_prefix]).filter(|_| !self.raw)
        {
            preprocessor.read(File::new("prefix", text, Role::Prefix))?;
        }
        if let Some(common) = self.includer.filter(|_| kind == StageKind::Fragment).and_then(Includer::common) {
            preprocessor.read(common)?;
        }
        preprocessor.read(self.file.clone())?;
        let Preprocessor { files, output, directives, used_macros, definitions, links, .. } = preprocessor;
        let (versions, directives): (Vec<_>, _) = directives.into_iter().partition(|line| line[0].is("#"));
        for line in versions {
            self.accept_version(&spell(&line[2..])).map_err(|error| error.at(&files, whole(&line), ""))?;
        }
        super::stray::refuse(&files, &output)?;
        let (name, tokens, options) = (self.file.name.clone(), output.into(), options.clone());
        let (macros, emitted) = (definitions.into(), Default::default());
        let mut stage = Stage {
            kind,
            language,
            options,
            name,
            files,
            tokens,
            directives,
            used_macros,
            macros,
            emitted,
            #[cfg(feature = "diagnostics")]
            as_written: None,
        };
        if let Some(includer) = self.includer {
            includer.finish(&mut stage, &links)?;
        }
        Ok(stage)
    }

    pub(super) fn language(&self) -> Language {
        if !self.raw {
            return Language::Mixed;
        }
        Ability::FullGlsl.assert_enabled();
        let tokens = lex(&self.file.text, 0);
        let stated = tokens.windows(3).find(|line| line[0].is("#") && line[1].is("version"));
        let modern = stated.map_or(self.glsl3, |line| !line[2].is("100"));
        if modern { Language::Es300 } else { Language::Es100 }
    }

    fn accept_version(&self, version: &str) -> Result<(), Diagnostic> {
        Ability::FullGlsl.assert_enabled();
        match version {
            _ if !self.raw => {
                Err(Diagnostic::new("a ShaderMaterial is given its `#version` line, and cannot have another")
                    .with_help("delete this line: the shader is compiled as `300 es`, and 1.00 spelling works too")
                    .with_note("a raw shader (`Shader::raw`, RawShaderMaterial) keeps its own `#version`"))
            }
            "100" | "300 es" => Ok(()),
            _ => Err(Diagnostic::new(format!("`#version {version}` does not run everywhere"))
                .with_help("write `#version 300 es`, and start the fragment shader with `precision highp float;`")),
        }
    }
}

impl Options {
    /// The macros that stand before any text: the language's, then the caller's.
    pub(super) fn macros(&self, old: bool) -> Result<File, Diagnostic> {
        let mut text = String::new();
        let mut define = |name: &str, value: &str| text.extend(["#define ", name, " ", value, "\n"]);
        define("__VERSION__", if old { "100" } else { "300" });
        ["GL_ES", "GL_FRAGMENT_PRECISION_HIGH"].iter().for_each(|name| define(name, "1"));
        CORE_EXTENSIONS.iter().filter(|_| old).for_each(|name| define(name, "1"));
        COUNTS.split(' ').for_each(|name| define(name, "0"));
        for (name, value) in &self.defines {
            let line = format!("{name} {value}").replace(['\n', '\r'], " ");
            let tokens = lex(&line.as_str().into(), 0);
            let named =
                tokens.first().is_some_and(|first| first.is_name() && name.split('(').next() == Some(&first.text));
            if !named || tokens.iter().any(|token| token.kind == Kind::Stray) {
                return Err(Diagnostic::new(format!("the material's define `{name}` = `{value}` is not valid GLSL")));
            }
            define(&spell(&tokens), "");
        }
        Ok(File::new("defines", &text, Role::Prefix))
    }
}
