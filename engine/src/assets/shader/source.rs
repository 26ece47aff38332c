//! A shader's text, and where it came from.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::path::{Component, MAIN_SEPARATOR_STR, Path, PathBuf, is_separator};

use super::includes::WithIncludes;
use crate::glsl::{self, File, Role};
use crate::platform::Ability;
use crate::platform::files;
use crate::{Error, Result};

/// GLSL text that knows where it came from, so that messages can point there and `#include` can look beside it.
///
/// A string converts into one. So does [`glsl!`](crate::glsl!), which remembers its place in the Rust file.
///
/// ```no_run
/// use trefoil::{Shader, Source};
///
/// let shader = Shader::fragment(Source::load("shaders/waves.frag")?.confined_to("shaders"));
/// # Ok::<(), trefoil::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) text: Cow<'static, str>,
    origin: Origin,
    pub(super) root: Option<PathBuf>,
    pub(super) include_path: Vec<PathBuf>,
    /// `None` where the text is known to include nothing.
    pub(super) includes: Option<WithIncludes>,
}

#[derive(Clone, Debug)]
enum Origin {
    Unnamed,
    Named(String),
    BuiltIn(&'static str),
    File(PathBuf),
    /// A file, named from a Rust file and compiled into the program.
    Embedded(RustFile, &'static str),
    /// A string in a Rust file, at this line or soon after.
    Inline(RustFile, u32),
}

/// By hand, so that paths are hashed as they are spelt and need no parser. What it includes follows from the text.
impl Hash for Source {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.text, std::mem::discriminant(&self.origin), self.root.is_some()).hash(hasher);
        match &self.origin {
            Origin::Unnamed => {}
            Origin::Named(name) => name.hash(hasher),
            Origin::BuiltIn(name) => name.hash(hasher),
            Origin::File(path) => path.as_os_str().hash(hasher),
            Origin::Embedded(rust, name) => (rust, name).hash(hasher),
            Origin::Inline(rust, line) => (rust, line).hash(hasher),
        }
        self.include_path.len().hash(hasher);
        self.root.iter().chain(&self.include_path).for_each(|path| path.as_os_str().hash(hasher));
    }
}

/// A Rust file, as `CARGO_MANIFEST_DIR` and `file!()` give it.
#[derive(Clone, Copy, Debug, Hash)]
struct RustFile {
    package: &'static str,
    name: &'static str,
}

impl RustFile {
    /// `file!()` starts at the workspace, which is the package's folder or one above it.
    fn path(self) -> Option<PathBuf> {
        let package = Path::new(self.package);
        let paths = package.ancestors().map(|folder| folder.join(self.name));
        paths.filter(|path| path.starts_with(package)).find(|path| path.is_file())
    }
}

impl Source {
    /// Text that messages call `name`. Its `#include "..."` lines are looked up as if that were its path.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::of(text.into(), Origin::Named(name.into()))
    }

    /// Reads a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Ok(Self::of(read_text(path).map_err(Error::file(path))?, Origin::File(path.into())))
    }

    /// Reads another file, whose `#include` lines are looked up by the same rules.
    #[cfg(feature = "shadertoy")]
    pub(crate) fn load_like(&self, path: &Path) -> Result<Self> {
        Source { origin: Origin::File(path.into()), ..self.clone() }.read_again()
    }

    /// Refuses any `#include` of a file outside this folder. Use it for shaders that others wrote.
    pub fn confined_to(mut self, folder: impl Into<PathBuf>) -> Self {
        self.root = Some(folder.into());
        self
    }

    /// Does as [`Shader::with_include_path`](crate::Shader::with_include_path), for whatever is made from this text.
    #[must_use]
    pub fn with_include_path(mut self, folder: impl Into<PathBuf>) -> Self {
        self.include_path.push(folder.into());
        self
    }

    /// The engine's own text, which messages never point into.
    pub(crate) fn builtin(name: &'static str, text: impl Into<Cow<'static, str>>) -> Self {
        Self::of(text, Origin::BuiltIn(name))
    }

    /// The same, for text that includes nothing.
    pub(crate) fn standalone(name: &'static str, text: &'static str) -> Self {
        Self::without_includes(text.into(), Origin::BuiltIn(name))
    }

    #[doc(hidden)]
    pub fn embedded(package: &'static str, rust: &'static str, name: &'static str, text: &'static [u8]) -> Self {
        Self::without_includes(String::from_utf8_lossy(text), Origin::Embedded(RustFile { package, name: rust }, name))
    }

    /// For the compiler to ask. Shadertoy's code counts too, since its `main` is linked in the same way.
    /// A backslash may hide the word, and a long text is not worth the compiler's time.
    #[doc(hidden)]
    pub const fn may_include(mut text: &[u8]) -> bool {
        while let [_, rest @ ..] = text {
            // The rules for The Book of Shaders come the same way.
            let may_be_old = matches!(text, [b' ' | b'\t', b'u', b'_', ..] | [b'G', b'L', b'_', b'E', b'S', ..]);
            if may_be_old
                || matches!(text, [b'm', b'a', b'i', b'n', b'I' | b'C', ..])
                || text.len() > 1 << 16
                || matches!(text, [b'g', b'l', b's', b'l', b'i', b'f', b'y', ..] | [b'c', b's', b'm', b'_', ..])
                || matches!(text, [b'\\', ..] | [b'i', b'n', b'c', b'l', b'u', b'd', b'e', ..])
            {
                return true;
            }
            text = rest;
        }
        false
    }

    #[doc(hidden)]
    pub fn with_includes(self) -> Self {
        Self::enable_any_text();
        Ability::Files.enable();
        Source { includes: Some(WithIncludes::LINKED), ..self }
    }

    #[doc(hidden)]
    pub fn inline(package: &'static str, rust: &'static str, line: u32, text: &'static str) -> Self {
        Self::of(text, Origin::Inline(RustFile { package, name: rust }, line))
    }

    fn of(text: impl Into<Cow<'static, str>>, origin: Origin) -> Self {
        Self::without_includes(text.into(), origin).with_includes()
    }

    fn without_includes(text: Cow<'static, str>, origin: Origin) -> Self {
        Source { text, origin, root: None, include_path: Vec::new(), includes: None }
    }

    pub(super) fn is_builtin(&self) -> bool {
        matches!(self.origin, Origin::BuiltIn(_))
    }

    /// What messages call it.
    pub(super) fn name(&self, unnamed: &str) -> String {
        match &self.origin {
            Origin::Unnamed => unnamed.into(),
            Origin::Named(name) => name.clone(),
            Origin::BuiltIn(name) => (*name).into(),
            Origin::File(path) => {
                Ability::Files.assert_enabled();
                path.display().to_string()
            }
            Origin::Embedded(rust, name) => name_beside(rust.name, name),
            Origin::Inline(rust, _) => rust.name.into(),
        }
    }

    /// The file that holds this text and nothing else, if there is one on this machine. A page goes by its name.
    pub(super) fn path(&self) -> Option<PathBuf> {
        match &self.origin {
            Origin::File(path) => Some(path.clone()),
            #[cfg(all(target_arch = "wasm32", feature = "editor"))]
            Origin::Embedded(..) => Some(self.name("").into()),
            #[cfg(not(target_arch = "wasm32"))]
            Origin::Embedded(rust, name) => Some(beside(&rust.path()?, name)),
            _ => None,
        }
    }

    /// This source with its file's present text. Embedded text is kept if its file has gone.
    pub(super) fn read_again(&self) -> Result<Source> {
        let path = self.path().filter(|path| matches!(self.origin, Origin::File(_)) || files::is_at_hand(path));
        let Some(path) = path else { return Ok(self.clone()) };
        Ok(Source { text: read_text(&path).map_err(Error::file(path))?.into(), ..self.clone() }.with_includes())
    }

    pub(crate) fn file(&self, unnamed: &str) -> File {
        let role = if self.is_builtin() { Role::Chunk } else { Role::User };
        let mut file = File::new(self.name(unnamed), &self.text, role);
        file.path = self.path().unwrap_or_else(|| file.name.clone().into());
        if let Origin::Inline(rust, line) = self.origin {
            Ability::Files.assert_enabled();
            let found = rust.path().and_then(|path| {
                file.path = path;
                find_literal(&file, line)
            });
            file.offset = found.unwrap_or((line.saturating_sub(1), 0));
        }
        file
    }
}

/// Where an inline shader's text starts. A macro learns only the line of its own name, so this asks the Rust file.
fn find_literal(shader: &File, macro_line: u32) -> Option<(u32, u32)> {
    let rust = File::new("", &read_text(&shader.path).ok()?, Role::User).text;
    let start: usize = rust.split_inclusive('\n').take(macro_line.saturating_sub(1) as usize).map(str::len).sum();
    let before = &rust[..start + rust[start..].find(&*shader.text)?];
    Some((before.matches('\n').count() as u32, before.rsplit('\n').next()?.chars().count() as u32))
}

/// Comments may be in any encoding, so bytes that are not UTF-8 matter only where the lexer meets them.
pub(super) fn read_text(path: &Path) -> std::io::Result<String> {
    const MOST: u64 = glsl::MAX_FILE_SIZE as u64;
    let fits = |length| match length {
        ..=MOST => Ok(()),
        _ => Err(std::io::Error::other(format!("a shader is a file of at most {} MiB", MOST >> 20))),
    };
    Ok(String::from_utf8_lossy(&files::read_checked(path, fits)??).into_owned())
}

/// `name` as seen from the file at `from`, with `.` and `..` worked out.
pub(crate) fn beside(from: &Path, name: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for part in from.with_file_name(name).components().filter(|part| *part != Component::CurDir) {
        if part == Component::ParentDir && path.file_name().is_some() {
            path.pop();
        } else {
            path.push(part);
        }
    }
    path
}

/// The same as text, so that a page that reads no file is linked without paths.
fn name_beside(from: &str, name: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    let folder = from.rsplit_once(is_separator).map(|(folder, _)| folder).filter(|_| !name.starts_with(is_separator));
    for part in folder.into_iter().chain([name]).flat_map(|path| path.split(is_separator)) {
        match (part, parts.last()) {
            (".", _) | ("", Some(_)) => {}
            ("..", Some(&last)) if !matches!(last, "" | "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join(MAIN_SEPARATOR_STR)
}

impl From<&str> for Source {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Source {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<String> for Source {
    fn from(text: String) -> Self {
        Self::of(text, Origin::Unnamed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shader;

    #[test]
    fn only_text_that_cannot_include_does_without() {
        assert!(!Source::may_include(b"void main() {}"));
        for text in ["#include <common>", "# /* */ include \"a\"", "#inc\\\nlude <common>", &" ".repeat(70_000)] {
            assert!(Source::may_include(text.as_bytes()), "{text}");
        }
    }

    #[test]
    fn an_embedded_file_is_named_as_its_path_is_spelt() {
        for from in ["main.rs", "src/main.rs", "./src/../bin/main.rs", "/src/main.rs", "/main.rs", "../main.rs"] {
            for name in ["a.frag", "./a.frag", "../a.frag", "../../b//a.frag", "/b/a.frag"] {
                assert_eq!(name_beside(from, name), beside(Path::new(from), name).display().to_string());
            }
        }
    }

    #[test]
    fn an_embedded_file_gains_its_first_include_on_reload() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("main.rs"), "").unwrap();
        let package = folder.path().to_str().unwrap().to_owned().leak();
        let shader = Shader::fragment(Source::embedded(package, "main.rs", "a.frag", b"void main() {}"));
        std::fs::write(folder.path().join("a.frag"), "#include <common>\nvoid main() { rand(vec2(PI)); }").unwrap();
        shader.reload().unwrap();
        assert!(shader.assemble(&glsl::Options::default()).unwrap().fragment.text().contains("3.14"));
    }
}
