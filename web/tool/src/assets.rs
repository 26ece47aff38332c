//! Choosing the files that a program loads as it runs, and copying them beside it.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use percent_encoding::percent_decode_str;
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

/// Everything in this folder is published, for the names that a program puts together itself.
const FOLDER: &str = "assets/";
const DATA: &[&str] = &[
    "glb", "gltf", "vrm", "obj", "mtl", "stl", "ply", "json", "bin", "png", "jpg", "jpeg", "webp", "gif", "ktx2",
    "hdr", "wav", "mp4", "m4v", "mov", "webm", "mkv", "ogv",
];
/// A shader whose name is in a program is usually built into it, so it is not fetched ahead.
const SHADERS: &[&str] = &["glsl", "vert", "frag"];

/// The files under a folder that a program might load, by their relative names.
pub struct Candidates {
    root: PathBuf,
    names: Vec<String>,
}

impl Candidates {
    pub fn find(root: &Path, out: &Path) -> Self {
        let out = out.canonicalize().ok();
        let is_source = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_output = entry.file_type().is_dir() && entry.path().canonicalize().ok() == out;
            entry.depth() == 0 || !(name.starts_with('.') || name == "target" || name == "node_modules" || is_output)
        };
        let files = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_source);
        let names = files
            .flatten()
            .filter(|entry| entry.file_type().is_file())
            .filter_map(|entry| plain_name(entry.path().strip_prefix(root).ok()?));
        Self { root: root.to_owned(), names: names.collect() }
    }

    /// Copies what `module` may load into `out`, and returns the names of those that it surely will.
    pub fn copy_for(&self, module: &[u8], out: &Path) -> Result<Vec<String>> {
        let text = String::from_utf8_lossy(module);
        let mentions = mentions(&text, DATA);
        let named = self.names.iter().filter(|name| is_one_of(name, DATA) && mentions(name));
        let mut preloads: Vec<String> = named.flat_map(|name| self.with_parts(name)).collect();
        preloads.sort();
        preloads.dedup();

        let folder = self.names.iter().filter(|name| name.starts_with(FOLDER));
        for name in preloads.iter().chain(self.shaders_for(&text)).chain(folder) {
            let content = fs::read(self.root.join(name)).with_context(|| format!("cannot read {name}"))?;
            crate::write(&out.join(name), content)?;
        }
        Ok(preloads)
    }

    /// The shaders that `text` mentions, and those that they mention in turn.
    fn shaders_for(&self, text: &str) -> Vec<&String> {
        let mut left: Vec<&String> = self.names.iter().filter(|name| is_one_of(name, SHADERS)).collect();
        let (mut found, mut unread) = (Vec::new(), vec![text.to_owned()]);
        while let Some(text) = unread.pop() {
            let mentions = mentions(&text, SHADERS);
            // An `#include` names a file from its own folder, so only the last part can be compared.
            for name in left.extract_if(.., |name| name.rsplit('/').next().is_some_and(&mentions)) {
                unread.push(String::from_utf8_lossy(&fs::read(self.root.join(name)).unwrap_or_default()).into_owned());
                found.push(name);
            }
        }
        found
    }

    /// A file, and the buffers and images that it names if it is a `.gltf`; or what an OBJ or a PLY names.
    fn with_parts(&self, name: &str) -> Vec<String> {
        if is_one_of(name, &["obj", "ply"]) {
            let libraries = self.named_in(name, &["mtl"]);
            let pictures = libraries.iter().map(String::as_str).chain([name]);
            let pictures: Vec<_> =
                pictures.flat_map(|file| self.named_in(file, &["png", "jpg", "jpeg", "webp", "gif"])).collect();
            return [libraries, pictures, vec![name.to_owned()]].concat();
        }
        let bytes = is_one_of(name, &["gltf"]).then(|| fs::read(self.root.join(name)).ok()).flatten();
        let text = String::from_utf8_lossy(bytes.as_deref().unwrap_or_default());
        let document: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default();
        let parts = ["buffers", "images"].into_iter().filter_map(|list| document[list].as_array()).flatten();
        let parts = parts.filter_map(|part| {
            let uri = percent_decode_str(part["uri"].as_str()?).decode_utf8_lossy().replace('\\', "/");
            plain_name(&Path::new(name).parent()?.join(uri)).filter(|part| self.names.contains(part))
        });
        parts.chain([name.to_owned()]).collect()
    }

    /// The files with these extensions that a line of `file` names. Options come before a name, and a name may have
    /// spaces, so each tail of the line is tried; and the places where the loader looks for a file that has moved.
    fn named_in(&self, file: &str, extensions: &[&str]) -> Vec<String> {
        let bytes = fs::read(self.root.join(file)).unwrap_or_default();
        let lines = bytes.split(|byte| matches!(byte, b'\n' | b'\r')).take_while(|line| *line != b"end_header");
        let lines = lines.map(|line| String::from_utf8_lossy(line.trim_ascii()).replace('\\', "/").replace('"', ""));
        let mut found = Vec::new();
        for line in lines.filter(|line| !line.starts_with('#') && is_one_of(line, extensions)) {
            let tails = line.match_indices([' ', '\t', '/']).map(|(at, _)| &line[at + 1..]);
            let names = tails.chain(line.split_whitespace()).flat_map(|name| [name.into(), format!("textures/{name}")]);
            let names = names.filter_map(|name: String| plain_name(&Path::new(file).parent()?.join(name)));
            found.extend(names.filter(|name| is_one_of(name, extensions) && self.names.contains(name)));
        }
        found
    }
}

/// Tells whether `text` holds a name with one of `extensions`. A module is too long to search once for every name.
fn mentions<'a>(text: &'a str, extensions: &[&str]) -> impl Fn(&str) -> bool + use<'a> {
    let ends = text.match_indices('.').flat_map(|(dot, _)| {
        let is_here = move |known: &&&str| {
            text[dot + 1..].get(..known.len()).is_some_and(|found| found.eq_ignore_ascii_case(known))
        };
        extensions.iter().filter(is_here).map(move |known| dot + 1 + known.len())
    });
    let ends: Vec<usize> = ends.collect();
    move |name| ends.iter().any(|&end| text[..end].ends_with(name))
}

fn is_one_of(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| extensions.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// A relative path with `/` and without dots, unless it leads outside its folder.
pub fn plain_name(path: &Path) -> Option<String> {
    let mut parts = Vec::new();
    for component in path.components() {
        match component {
            Component::Normal(part) => parts.push(part.to_str()?),
            Component::ParentDir => _ = parts.pop()?,
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(parts.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_gets_what_it_names_and_the_assets_folder() {
        let root = std::env::temp_dir().join(format!("trefoil-web-assets-{}", std::process::id()));
        let model = r#"{"buffers": [{"uri": "f%C3%BC%20r.bin"}], "images": [{"uri": "../../outside.png"}]}"#;
        let files = ["models/fü r.bin", "assets/sky.hdr", "private.json", "src/noise.glsl", "target/old.png"];
        for name in files {
            crate::write(&root.join(name), "").unwrap();
        }
        crate::write(&root.join("models/fox.gltf"), model).unwrap();
        crate::write(&root.join("src/glow.frag"), r#"#include "noise.glsl""#).unwrap();

        let out = root.join("out");
        let module = b"\0asm\xffmodels/fox.gltfglow.fragtarget/old.png";
        let preloads = Candidates::find(&root, &out).copy_for(module, &out).unwrap();
        assert_eq!(preloads, ["models/fox.gltf", "models/fü r.bin"]);
        assert_eq!(files.map(|name| out.join(name).exists()), [true, true, false, true, false]);
        fs::remove_dir_all(root).unwrap();
    }

    #[test]
    fn an_obj_brings_its_materials_and_their_pictures() {
        let root = std::env::temp_dir().join(format!("trefoil-web-obj-{}", std::process::id()));
        crate::write(&root.join("m/old car.obj"), "mtllib old car.mtl\r\nv 0 0 0\r\n").unwrap();
        crate::write(&root.join("m/old car.mtl"), "newmtl a\nmap_Kd -s 2 2 1 maps\\red paint.png\n").unwrap();
        ["m/maps/red paint.png", "m/other.png"].iter().for_each(|name| crate::write(&root.join(name), "").unwrap());
        let out = root.join("out");
        let preloads = Candidates::find(&root, &out).copy_for(b"m/old car.obj", &out).unwrap();
        assert_eq!(preloads, ["m/maps/red paint.png", "m/old car.mtl", "m/old car.obj"]);
        fs::remove_dir_all(root).unwrap();
    }
}
