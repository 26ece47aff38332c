//! Finding the file for an `#include "..."`.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Content;
use super::source::{beside, read_text};
use crate::glsl::{self, File, Role};

pub(super) struct Finder<'a> {
    pub content: &'a Content,
    /// Every path that was tried, found or not, since creating a missing file mends the shader too.
    pub tried: RefCell<BTreeSet<PathBuf>>,
}

impl glsl::Includes for Finder<'_> {
    fn find(&self, name: &str, from: &File) -> Result<File, (String, Option<String>)> {
        if let Some((_, source)) = self.content.named.iter().find(|(own, _)| *own == name && from.role != Role::User) {
            return Ok(source.file(name));
        }
        let name = &name.replace('\\', "/");
        if Path::new(name).has_root() || name.contains(':') {
            return Err(("it must be a path relative to the file that includes it".into(), None));
        }
        let shown = beside(Path::new(&from.name), name).display().to_string();
        if let Some(source) = self.content.embedded.iter().find(|source| source.name("") == shown) {
            return Ok(source.file(""));
        }
        let path = beside(&from.path, name);
        if let Some(root) =
            self.content.sources().filter_map(|source| source.root.as_ref()).find(|root| escapes(&path, root))
        {
            return Err((format!("it is outside {}", root.display()), None));
        }
        self.tried.borrow_mut().insert(path.clone());
        match read_text(&path) {
            Ok(text) => Ok(File { path, ..File::new(shown, &text, Role::User) }),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                Err((format!("there is no file {shown}"), similar(&from.path, name)))
            }
            Err(error) => Err((error.to_string(), None)),
        }
    }
}

/// Whether the path, or as much of it as exists, leads out of `root` once links are followed.
fn escapes(path: &Path, root: &Path) -> bool {
    let real = |path: &Path| crate::platform::files::real_path(path).ok();
    !path.ancestors().find_map(real).zip(real(root)).is_some_and(|(path, root)| path.starts_with(root))
}

/// `name`, with each part that does not exist changed to one nearly so spelt that does.
fn similar(from: &Path, name: &str) -> Option<String> {
    let mut path = Path::new(".").join(from.parent()?);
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
