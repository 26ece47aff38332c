//! A shader: the text of a vertex and a fragment stage.

mod hooks;
mod includes;
mod macros;
mod needs;
mod origin;
mod search;
mod source;
#[cfg(feature = "shadertoy")]
mod tabs;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use self::hooks::Hooks;
pub use self::source::Source;
#[cfg(feature = "editor")]
pub(crate) use self::source::beside;
use crate::Result;
use crate::glsl::{self, Diagnostic};
use crate::platform::Ability;

/// A vertex and a fragment shader, written as for three.js's `ShaderMaterial` or `RawShaderMaterial`.
///
/// It is a cheap handle, and shaders with the same text share one compiled program. Nothing is compiled until it
/// is drawn; if that fails, it draws magenta and says why.
///
/// ```
/// use trefoil::Shader;
///
/// let shader = Shader::new(
///     "varying vec3 vNormal;
///      void main() {
///          vNormal = normalMatrix * normal;
///          gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
///      }",
///     "varying vec3 vNormal;
///      void main() { gl_FragColor = vec4(0.5 + 0.5 * vNormal, 1.0); }",
/// );
/// ```
#[derive(Clone)]
#[doc(alias = "ShaderMaterial")]
pub struct Shader(Arc<Shared>);

struct Shared {
    id: u64,
    version: AtomicU64,
    content: Mutex<Arc<Content>>,
    /// The files on disk that `#include` has asked for.
    included: Mutex<Vec<PathBuf>>,
}

#[derive(Clone, Hash)]
struct Content {
    vertex: Source,
    fragment: Source,
    /// Files that `#include` need not read from disk.
    embedded: Vec<Source>,
    /// The user's text that a built-in shader includes by a fixed name.
    named: Vec<(&'static str, Source)>,
    raw: bool,
    glsl3: bool,
}

impl Content {
    fn sources(&self) -> impl Iterator<Item = &Source> {
        let named = self.named.iter().map(|(_, source)| source);
        [&self.fragment, &self.vertex].into_iter().chain(named).chain(&self.embedded)
    }

    fn assemble(&self, includer: Option<glsl::Includer>, options: &glsl::Options) -> Result<glsl::Program, Diagnostic> {
        let input = |source: &Source, unnamed| glsl::Input {
            file: source.file(unnamed),
            raw: self.raw && !source.is_builtin(),
            glsl3: self.glsl3,
            includer,
        };
        glsl::assemble(&input(&self.vertex, "<vertex>"), &input(&self.fragment, "<fragment>"), options)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shader {
    /// Text that is included by this name comes before the fragment shader, unasked.
    pub(crate) const COMMON: &str = "Common";

    /// A `ShaderMaterial`'s shader: `position`, `normal`, `uv` and the matrices are declared for it.
    pub fn new(vertex: impl Into<Source>, fragment: impl Into<Source>) -> Self {
        let (vertex, fragment) = (vertex.into(), fragment.into());
        Self::of(Content { vertex, fragment, embedded: Vec::new(), named: Vec::new(), raw: false, glsl3: false })
    }

    /// A fragment shader, with a vertex shader that places the mesh and passes `varying vec2 vUv`.
    ///
    /// Code from Shadertoy and The Book of Shaders runs as it is.
    pub fn fragment(source: impl Into<Source>) -> Self {
        Self::new(Source::standalone("the default vertex shader", glsl::DEFAULT_VERTEX), source)
    }

    /// Reads both stages from files. [`shader!`](crate::shader!) compiles them into the program instead.
    pub fn load(vertex: impl AsRef<Path>, fragment: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::new(Source::load(vertex)?, Source::load(fragment)?))
    }

    /// A `RawShaderMaterial`'s shader: nothing is declared for it, and it is GLSL ES 1.00 unless it says otherwise.
    #[doc(alias = "RawShaderMaterial")]
    pub fn raw(self) -> Self {
        Ability::FullGlsl.enable();
        self.changed(|content| content.raw = true)
    }

    /// three.js's `glslVersion: GLSL3`: a raw shader with no `#version` line is GLSL ES 3.00.
    ///
    /// Other shaders need not say so, and may always declare their own outputs.
    #[doc(alias = "glslVersion")]
    pub fn glsl3(self) -> Self {
        self.changed(|content| content.glsl3 = true)
    }

    /// Adds a folder to those in which `#include` and glslify's `require` look for what is not beside the file.
    ///
    /// ```no_run
    /// # use trefoil::{Shader, Source};
    /// // For `#include "lygia/generative/snoise.glsl"`, with lygia in `vendor/lygia`.
    /// let clouds = Shader::fragment(Source::load("clouds.frag")?).with_include_path("vendor");
    /// # Ok::<(), trefoil::Error>(())
    /// ```
    #[must_use]
    pub fn with_include_path(self, folder: impl Into<PathBuf>) -> Self {
        self.changed(|content| content.fragment.include_path.push(folder.into()))
    }

    #[doc(hidden)]
    pub fn embed(self, included: Source) -> Self {
        self.changed(|content| content.embedded.push(included))
    }

    /// Gives it a text that the engine asks for by name.
    #[cfg(feature = "shadertoy")]
    pub(crate) fn with_include(self, name: &'static str, source: Source) -> Self {
        self.changed(|content| content.named.push((name, source)))
    }

    fn of(content: Content) -> Self {
        let id = super::fingerprint(&content);
        let content = Mutex::new(Arc::new(content));
        Shader(Arc::new(Shared { id, version: AtomicU64::new(0), content, included: Mutex::default() })).reloadable()
    }

    fn changed(self, change: impl FnOnce(&mut Content)) -> Self {
        let mut content = Content::clone(&self.content());
        change(&mut content);
        Self::of(content)
    }

    fn content(&self) -> Arc<Content> {
        lock(&self.0.content).clone()
    }

    /// The same for shaders that were made from the same text.
    pub(crate) fn id(&self) -> u64 {
        self.0.id
    }

    /// Whether both are handles to one shader.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn is_raw(&self) -> bool {
        self.content().raw
    }

    /// Grows with each [`Self::reload`].
    pub(crate) fn version(&self) -> u64 {
        self.0.version.load(Ordering::Acquire)
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.content().sources().all(Source::is_builtin)
    }

    pub(crate) fn has_built_in_vertex_stage(&self) -> bool {
        lock(&self.0.content).vertex.is_builtin()
    }

    /// What messages call it.
    pub(crate) fn label(&self) -> String {
        let content = self.content();
        content.sources().find(|source| !source.is_builtin()).unwrap_or(&content.fragment).name("a shader")
    }

    /// The same, for what only the vertex stage has.
    pub(crate) fn vertex_label(&self) -> String {
        let vertex = &self.content().vertex;
        if vertex.is_builtin() { self.label() } else { vertex.name("a shader") }
    }

    /// The files that it is made from. Those that it includes are known once it has been assembled.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.content().sources().filter_map(Source::path).chain(lock(&self.0.included).iter().cloned()).collect()
    }

    /// Reads its files again. If one cannot be read, nothing changes.
    pub(crate) fn reload(&self) -> Result<()> {
        // One count for all, so that two shaders with one id never reach the same version with different text.
        static RELOADS: AtomicU64 = AtomicU64::new(1);
        let mut content = Content::clone(&self.content());
        let Content { vertex, fragment, embedded, named, .. } = &mut content;
        for source in [vertex, fragment].into_iter().chain(embedded).chain(named.iter_mut().map(|named| &mut named.1)) {
            *source = source.read_again()?;
        }
        *lock(&self.0.content) = Arc::new(content);
        self.0.version.store(RELOADS.fetch_add(1, Ordering::Relaxed), Ordering::Release);
        Ok(())
    }

    pub(crate) fn assemble(&self, options: &glsl::Options) -> Result<glsl::Program, Diagnostic> {
        let content = self.content();
        match content.sources().find_map(|source| source.includes) {
            Some(includes) => includes.assemble(self, &content, options),
            None => content.assemble(None, options),
        }
    }

    /// The first fault of a program that was made from it, if the checker is built in and finds one.
    #[cfg_attr(not(feature = "diagnostics"), expect(unused_variables))]
    pub(crate) fn fault_in(&self, program: &glsl::Program) -> Option<Diagnostic> {
        #[cfg(feature = "diagnostics")]
        if crate::platform::GIVES_ADVICE {
            return self.review(program.options()).err();
        }
        None
    }
}

impl std::fmt::Debug for Shader {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Shader").field(&self.label()).finish()
    }
}
