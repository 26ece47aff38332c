//! Text in, text out: from the user's shader to what a driver takes, and from the driver's log back to the user.
//!
//! `assemble` runs the prefix and the user's files through `preprocess`. The result is a [`Program`] of tokens that
//! each know where they were written. `rewrite` edits them, and `emit` writes them out with a table of lines.
//! `syntax` and `check` find their types and faults, and `review` a fix for each fault.

mod assemble;
mod blocks;
mod book;
#[cfg(any(feature = "diagnostics", not(target_arch = "wasm32")))]
#[cfg_attr(not(feature = "editor"), allow(dead_code, unused_imports))]
pub(crate) mod check;
pub(crate) mod chunks;
#[cfg(not(target_arch = "wasm32"))]
mod complexity;
mod constant;
mod diagnostic;
#[cfg(any(feature = "diagnostics", not(target_arch = "wasm32")))]
#[cfg_attr(not(feature = "editor"), allow(dead_code))]
pub(crate) mod draft;
mod driver_log;
#[cfg(not(target_arch = "wasm32"))]
mod driver_names;
mod edits;
mod emit;
mod file;
#[cfg_attr(not(feature = "diagnostics"), allow(dead_code))]
mod fix;
#[cfg(all(any(fuzzing, test), feature = "diagnostics"))]
pub(crate) mod fuzz;
#[cfg(not(target_arch = "wasm32"))]
mod guarantees;
mod hooks;
#[cfg(feature = "diagnostics")]
pub(crate) mod instrument;
mod layers;
mod lint;
pub(crate) mod long_arrays;
#[cfg(feature = "editor")]
pub(crate) mod lookup;
mod modules;
mod old_names;
mod outline;
mod outputs;
mod pasted;
pub(crate) mod patches;
mod preprocess;
#[cfg(feature = "diagnostics")]
mod review;
mod rewrite;
pub(crate) mod shadertoy;
mod stage;
mod stray;
#[cfg(any(feature = "diagnostics", not(target_arch = "wasm32")))]
#[cfg_attr(not(feature = "editor"), allow(dead_code))]
pub(crate) mod syntax;
#[cfg(test)]
mod tests;
mod tiles;
mod token;
mod uniforms;
#[cfg_attr(all(target_arch = "wasm32", not(feature = "diagnostics")), expect(dead_code))]
mod vocabulary;
pub(crate) mod wraps;

pub(crate) use self::assemble::{DEFAULT_VERTEX, Input};
pub(crate) use self::blocks::{Block, Member};
pub(crate) use self::book::assemble;
pub(crate) use self::diagnostic::nearest;
pub use self::diagnostic::{Diagnostic, Place};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::driver_names::driver_name;
pub(crate) use self::file::{File, Includes, Role};
pub use self::fix::Edit;
pub(crate) use self::old_names::source_name;
pub(crate) use self::preprocess::{Includer, MAX_FILE_SIZE};
#[cfg(feature = "diagnostics")]
pub(crate) use self::review::review;
use self::stage::Language;
pub(crate) use self::stage::{Stage, StageKind};
pub(crate) use self::uniforms::UserUniform;
use crate::platform::Ability;

/// The GLSL that the driver takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Dialect {
    #[default]
    Es300,
    Core330,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Options {
    pub dialect: Dialect,
    /// Names and values. Of two with one name, the later counts.
    pub defines: Vec<(String, String)>,
}

#[derive(Clone)]
pub(crate) struct Program {
    pub vertex: Stage,
    pub fragment: Stage,
}

impl Program {
    pub fn stage(&self, kind: StageKind) -> &Stage {
        if kind == StageKind::Vertex { &self.vertex } else { &self.fragment }
    }

    #[cfg(feature = "diagnostics")]
    fn stage_mut(&mut self, kind: StageKind) -> &mut Stage {
        if kind == StageKind::Vertex { &mut self.vertex } else { &mut self.fragment }
    }

    /// The names of all uniforms, blocks and block members, whether or not the driver keeps them.
    pub fn declared_uniforms(&self) -> Vec<String> {
        let names = self.vertex.uniforms().into_iter().chain(self.fragment.uniforms());
        let names: std::collections::BinaryHeap<String> = names.map(|name| source_name(&name.text).into()).collect();
        let mut names = names.into_sorted_vec();
        names.dedup();
        names
    }

    /// Whether the user's own text has one of these words, be it in a comment or in code that is left out.
    pub fn users_text_has(&self, words: &[&str]) -> bool {
        let mut files =
            self.vertex.files.iter().chain(self.fragment.files.iter()).filter(|file| file.role == Role::User);
        files.any(|file| {
            file.text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(|word| words.contains(&word))
        })
    }

    pub fn uniform_blocks(&self) -> Vec<Block> {
        if !Ability::Blocks.is_enabled() {
            return Vec::new();
        }
        let mut all = blocks::blocks(&self.vertex.tokens);
        for block in blocks::blocks(&self.fragment.tokens) {
            if all.iter().all(|known| known.name != block.name) {
                all.push(block);
            }
        }
        all
    }

    /// The options that it was assembled with.
    #[cfg(feature = "diagnostics")]
    pub fn options(&self) -> &Options {
        &self.fragment.options
    }

    /// Says why the driver refused a stage, or with `None` why it could not link them.
    pub fn diagnose(&self, stage: Option<StageKind>, driver_log: &str) -> Diagnostic {
        let refused = self.stage(stage.unwrap_or(StageKind::Fragment));
        self.fault().unwrap_or_else(|| driver_log::explain(refused, stage.is_none(), driver_log))
    }

    /// The first fault in the text, if the checker is built in and finds one.
    pub fn fault(&self) -> Option<Diagnostic> {
        #[cfg(feature = "diagnostics")]
        if crate::platform::GIVES_ADVICE {
            return self.check().err();
        }
        None
    }

    /// Turns a raw GLSL ES 1.00 program into 3.00, and leaves any other as it is.
    #[expect(clippy::wrong_self_convention)]
    pub fn to_modern(&mut self) -> Result<(), String> {
        if self.vertex.language == Language::Es100 {
            self.modernize();
        }
        Ok(())
    }

    fn modernize(&mut self) {
        let mut stages = [&mut self.vertex, &mut self.fragment];
        let variables: Vec<_> =
            stages.iter().flat_map(|stage| stage.redefined_built_ins()).filter(|(_, function)| !function).collect();
        for stage in &mut stages {
            // A variable may be shared with the other stage, so both must call it the same.
            let functions = stage.redefined_built_ins().into_iter().filter(|(_, function)| *function);
            for (name, function) in functions.chain(variables.iter().cloned()) {
                stage.escape(&name, function);
            }
            if Ability::FullGlsl.is_enabled() {
                stage.drop_invariant_inputs();
            }
            if stage.language == Language::Es100 {
                Ability::FullGlsl.assert_enabled();
                stage.escape_keywords();
                (stage.language, stage.emitted) = (Language::Mixed, Default::default());
            }
        }
    }
}

/// A browser keeps names apart from its driver's by itself.
#[cfg(target_arch = "wasm32")]
pub(crate) fn driver_name(name: &str) -> String {
    name.into()
}

#[cfg(target_arch = "wasm32")]
impl Stage {
    pub fn driver_text(&self) -> String {
        self.text().into()
    }
}
