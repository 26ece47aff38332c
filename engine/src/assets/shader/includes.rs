//! Finding the file for an `#include "..."`.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::search::{Candidate, places};
use super::source::read_text;
use super::{Content, Shader, lock};
use crate::glsl::{self, Diagnostic, File, Includer, Options, Program, Role};
use crate::platform::files;

/// Assembles a shader that may have an `#include`. Only such a text holds one, so only such a text links the chunks.
#[derive(Clone, Copy, Debug)]
pub(super) struct WithIncludes(fn(&Shader, &Content, &Options) -> Result<Program, Diagnostic>);

impl WithIncludes {
    pub const LINKED: Self = Self(|shader, content, options| {
        let finder = Finder { content, tried: Default::default() };
        let program = finder.assemble(options, None);
        let (mut included, mut tried) = (lock(&shader.0.included), finder.tried.take());
        tried.retain(|path| !included.contains(path));
        if !tried.is_empty() {
            included.extend(tried);
            crate::assets::origins::files_changed();
        }
        program
    });

    pub fn assemble(self, shader: &Shader, content: &Content, options: &Options) -> Result<Program, Diagnostic> {
        self.0(shader, content, options)
    }
}

#[cfg(feature = "diagnostics")]
impl Shader {
    /// Its program, which is not fit for a driver, and its warnings; or else its faults, with their fixes.
    pub(crate) fn review(&self, options: &Options) -> Result<(Program, Vec<Diagnostic>), Diagnostic> {
        super::Source::enable_any_text();
        let content = self.content();
        let finder = Finder { content: &content, tried: Default::default() };
        glsl::review(&|edit| finder.assemble(options, Some(edit)))
    }
}

struct Finder<'a> {
    content: &'a Content,
    /// Every path that was tried, found or not, since creating a missing file mends the shader too.
    tried: RefCell<BTreeSet<PathBuf>>,
}

impl glsl::Includes for Finder<'_> {
    fn common(&self) -> Option<File> {
        self.content.named.iter().find(|(name, _)| *name == Shader::COMMON).map(|(name, source)| source.file(name))
    }

    fn find(&self, name: &str, from: &File) -> Result<File, (String, Option<String>)> {
        // A page stands still while it asks its server for each place that the file might be in.
        let at_hand = cfg!(target_arch = "wasm32").then(|| self.search(name, from, files::is_at_hand).ok()).flatten();
        at_hand.map_or_else(|| self.search(name, from, |_| true), Ok)
    }
}

const RELATIVE: &str = "it must be a path relative to the file that includes it";

impl Finder<'_> {
    fn search(&self, name: &str, from: &File, may_read: fn(&Path) -> bool) -> Result<File, (String, Option<String>)> {
        if let Some((_, source)) = self.content.named.iter().find(|(own, _)| *own == name && from.role != Role::User) {
            return Ok(source.file(name));
        }
        let name = &name.replace('\\', "/");
        if name.contains(':') || name.starts_with("//") {
            return Err((RELATIVE.into(), None));
        }
        let include_path: Vec<&PathBuf> = self.content.sources().flat_map(|source| &source.include_path).collect();
        let places = places(name, from, &include_path);
        let mut refusal = None;
        for place in &places {
            // A folder outside the root is not even looked at.
            let outside = self.outside(&place.path);
            let spellings = place.spellings(from, outside.is_none());
            if let Some(file) = spellings.iter().find_map(|spelling| self.embedded(|own| own == spelling.shown)) {
                return Ok(file);
            }
            for Candidate { path, shown } in spellings {
                if let Some(reason) = outside.clone().or_else(|| self.outside(&path)) {
                    refusal = refusal.or(Some(reason));
                    continue;
                }
                self.tried.borrow_mut().insert(path.clone());
                if !may_read(&path) {
                    continue;
                }
                match read_text(&path) {
                    Ok(text) => return Ok(File { path, ..File::new(shown, &text, Role::User) }),
                    Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
                    Err(error) => refusal = refusal.or(Some(error.to_string())),
                }
            }
        }
        // Where the program runs, the folder that a library was embedded from may be gone.
        let endings = ["", ".glsl", "/index.glsl"].map(|suffix| format!("{}{suffix}", name.trim_start_matches('/')));
        let is_library = |own: &str| !name.starts_with('.') && endings.iter().any(|end| Path::new(own).ends_with(end));
        self.embedded(is_library).ok_or_else(|| match (refusal, places.split_first()) {
            (Some(reason), _) => (reason, None),
            (None, Some((first, others))) if !name.starts_with('/') => {
                let others: String = others.iter().map(|place| format!(", nor {}", place.shown)).collect();
                let mut folders = places.iter().filter_map(|place| place.path.ancestors().nth(name.split('/').count()));
                let in_library = || folders.find_map(|folder| similar(folder, name)).filter(|_| !name.starts_with('.'));
                let meant = from.path.parent().and_then(|folder| similar(folder, name)).or_else(in_library);
                (format!("there is no file {}{others}", first.shown), meant)
            }
            _ => (format!("{RELATIVE}, or start at a folder of the include path"), None),
        })
    }

    /// With an `edit` for each file to pass through, the program is only fit to be checked.
    fn assemble(&self, options: &Options, edit: Option<&dyn Fn(File) -> File>) -> Result<Program, Diagnostic> {
        let includer = Includer::new(self).editing(edit);
        match self.content.patches(edit.unwrap_or(&|file| file))? {
            Some(all) => all.apply(options, |options| self.content.assemble(Some(includer.patching(&all)), options)),
            None => self.content.assemble(Some(includer), options),
        }
    }

    fn embedded(&self, is_its_name: impl Fn(&str) -> bool) -> Option<File> {
        self.content.embedded.iter().find(|source| is_its_name(&source.name(""))).map(|source| source.file(""))
    }

    /// Why the path may not be read, if it may not.
    fn outside(&self, path: &Path) -> Option<String> {
        let root = self.content.sources().filter_map(|source| source.root.as_ref()).find(|root| escapes(path, root))?;
        Some(format!("it is outside {}", root.display()))
    }
}

/// Whether the path, or as much of it as exists, leads out of `root` once links are followed.
fn escapes(path: &Path, root: &Path) -> bool {
    let real = |path: &Path| files::real_path(path).ok();
    !path.ancestors().find_map(real).zip(real(root)).is_some_and(|(path, root)| path.starts_with(root))
}

/// `name`, with each part that does not exist changed to one nearly so spelt that does.
fn similar(folder: &Path, name: &str) -> Option<String> {
    let mut path = Path::new(".").join(folder);
    let mut parts = Vec::new();
    for part in name.split('/') {
        let mut found = part.to_owned();
        if !path.join(part).exists() {
            let entries = std::fs::read_dir(&path).ok()?.flatten();
            let names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
            let stem = |name: &str| Path::new(name).file_stem().map(ToOwned::to_owned);
            let same_stem = names.iter().map(String::as_str).find(|other| stem(other) == stem(part));
            found = glsl::nearest(part, names.iter().map(String::as_str)).or(same_stem)?.to_owned();
        }
        path.push(&found);
        parts.push(found);
    }
    Some(parts.join("/"))
}
