//! The user's text for a built-in material.

use super::{Content, Shader, Source};
use crate::glsl::patches::{self, Patches};
use crate::glsl::{Diagnostic, File};

/// The names under which a built-in shader has the text for both stages or the fragment stage, and that for the other.
const TEXT: &str = "hooks";
const VERTEX_TEXT: &str = "vertex hooks";

/// What [`Material::with_hooks`](crate::Material::with_hooks) takes: one text for both stages, as a string or a
/// [`Source`], or a [`Shader`] with a text for each.
#[derive(Clone, Debug)]
pub struct Hooks {
    named: Vec<(&'static str, Source)>,
    embedded: Vec<Source>,
}

impl<T: Into<Source>> From<T> for Hooks {
    fn from(text: T) -> Self {
        Hooks { named: vec![(TEXT, text.into())], embedded: Vec::new() }
    }
}

impl From<Shader> for Hooks {
    fn from(shader: Shader) -> Self {
        let Content { vertex, fragment, embedded, .. } = Content::clone(&shader.content());
        let vertex = (!vertex.is_builtin()).then_some((VERTEX_TEXT, vertex));
        Hooks { named: [(TEXT, fragment)].into_iter().chain(vertex).collect(), embedded }
    }
}

impl Hooks {
    /// With the engine's text that they need, by the names that it is included by.
    pub(crate) fn with_templates(mut self, templates: &[(&'static str, &'static str)]) -> Self {
        self.named.extend(templates.iter().map(|&(name, text)| (name, Source::builtin(patches::TEMPLATE, text))));
        self
    }

    /// Whether their code has a name that starts so.
    pub(crate) fn mention(&self, start: &str) -> bool {
        let mut texts = self.named.iter().filter(|(_, source)| !source.is_builtin() && source.text.contains(start));
        texts.any(|(_, source)| patches::has_name(&source.text, start))
    }
}

impl Shader {
    /// Whether this is no whole shader, but [hooks](crate::Material::with_hooks) for a built-in material: it has
    /// `vertex`, `surface` or `finish` and no `main`, or patches, or the outputs of three-custom-shader-material.
    pub fn is_hooks(&self) -> bool {
        let content = self.content();
        let own = [&content.vertex, &content.fragment].into_iter().filter(|source| !source.is_builtin());
        !content.raw && own.into_iter().any(|source| patches::is_for_material(&source.file("")))
    }

    /// This built-in shader, with these hooks in place of any that it had.
    pub(crate) fn with_hooks(self, hooks: Hooks) -> Self {
        self.changed(|content| Hooks { named: content.named, embedded: content.embedded } = hooks)
    }

    /// What [`with_hooks`](Self::with_hooks) was given.
    #[cfg(feature = "model")]
    pub(crate) fn hooks(&self) -> Hooks {
        let Content { named, embedded, .. } = Content::clone(&self.content());
        Hooks { named, embedded }
    }
}

impl Content {
    pub(super) fn patches(&self, edit: &dyn Fn(File) -> File) -> Result<Option<Patches>, Diagnostic> {
        let file = |name| self.named.iter().find(|(own, _)| *own == name).map(|(_, source)| edit(source.file(name)));
        file(TEXT).filter(|_| self.fragment.is_builtin()).map_or(Ok(None), |text| Patches::of(file(VERTEX_TEXT), text))
    }
}
