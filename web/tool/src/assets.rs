//! Choosing the files that a program loads as it runs, and copying them beside it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::Binary;

/// Where a package declares nothing, it gets all of this folder, and elsewhere the kinds of file that trefoil reads.
const FOLDER: &str = "assets/";
const KINDS: &[&str] = &[
    "glb", "gltf", "vrm", "obj", "mtl", "stl", "ply", "json", "bin", "png", "jpg", "jpeg", "webp", "gif", "ktx2",
    "hdr", "cube", "ttf", "otf", "wav", "mp4", "m4v", "mov", "webm", "mkv", "ogv", "glsl", "vert", "frag",
];
/// The most that a page fetches ahead of files which the program may never load.
const MOST_UNDECLARED: u64 = 32_000_000;

/// Each file's size, by its name.
type Files = BTreeMap<String, u64>;

/// Copies the binary's files from `root` into `out`, and gives the names of those that its page fetches ahead.
pub fn publish(binary: &Binary, root: &Path, out: &Path) -> Result<Vec<String>> {
    let (files, ahead) = match &binary.assets {
        Some(paths) => {
            let files = declared(paths, root, out).with_context(|| format!("in the assets of `{}`", binary.name))?;
            let ahead = files.keys().cloned().collect();
            (files, ahead)
        }
        None => {
            let files = undeclared(root, out);
            let ahead = smallest(&files, MOST_UNDECLARED);
            announce(&files, &ahead);
            (files, ahead)
        }
    };
    for name in files.keys() {
        crate::write(&out.join(name), fs::read(root.join(name)).with_context(|| format!("cannot read {name}"))?)?;
    }
    Ok(ahead)
}

fn declared(paths: &[String], root: &Path, out: &Path) -> Result<Files> {
    let mut files = Files::new();
    for path in paths {
        let name = plain_name(Path::new(path)).with_context(|| format!("`{path}` is outside the current folder"))?;
        ensure!(
            root.join(&name).exists(),
            "there is no `{path}`\nhelp: a path starts at the folder that the program is run in"
        );
        files.extend(under(&name, root, out));
    }
    Ok(files)
}

fn undeclared(root: &Path, out: &Path) -> Files {
    // Keys and passwords come as JSON too, and are kept out of git.
    let mut git = Command::new("git");
    git.args(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "*.json"]).current_dir(root);
    let private = crate::answer_of(&mut git).unwrap_or_default();
    let is_read = |name: &str| {
        name.rsplit_once('.').is_some_and(|(_, end)| KINDS.iter().any(|kind| end.eq_ignore_ascii_case(kind)))
    };
    let is_public = |name: &str| private.split('\0').all(|other| other != name);
    under("", root, out).filter(|(name, _)| name.starts_with(FOLDER) || (is_read(name) && is_public(name))).collect()
}

/// The file of this name, or those in the folder, less what is hidden and what a tool has written.
fn under(name: &str, root: &Path, out: &Path) -> impl Iterator<Item = (String, u64)> {
    let out = out.canonicalize().ok();
    let is_source = move |entry: &DirEntry| {
        let (name, path) = (entry.file_name().to_string_lossy(), entry.path());
        let is_written = entry.file_type().is_dir()
            && (["target", "node_modules"].contains(&&*name)
                || ["CACHEDIR.TAG", "trefoil.js"].iter().any(|sign| path.join(sign).exists())
                || path.canonicalize().ok() == out);
        entry.depth() == 0 || !(name.starts_with('.') || is_written)
    };
    let entries = WalkDir::new(root.join(name)).follow_links(true).into_iter().filter_entry(is_source).flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .filter_map(move |file| Some((plain_name(file.path().strip_prefix(root).ok()?)?, file.metadata().ok()?.len())))
}

/// As many as fit in `room` bytes.
fn smallest(files: &Files, mut room: u64) -> Vec<String> {
    let mut files = Vec::from_iter(files);
    files.sort_by_key(|(_, size)| **size);
    let fitting = files.into_iter().map_while(|(name, size)| {
        room = room.checked_sub(*size)?;
        Some(name.clone())
    });
    fitting.collect()
}

fn announce(files: &Files, ahead: &[String]) {
    if files.is_empty() {
        return;
    }
    eprintln!("No assets are declared, so these are published:");
    for (name, size) in files {
        let late = if ahead.contains(name) { "" } else { ", which holds up the page when it is loaded" };
        eprintln!("  {name} ({} KB){late}", size.div_ceil(1000));
    }
    eprintln!("help: to choose, put `assets = [\"FOLDER\", \"FILE\"]` under `[package.metadata.trefoil]`");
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
    use std::path::PathBuf;

    use super::*;

    fn folder_with(test: &str, names: &[&str]) -> PathBuf {
        let root = std::env::temp_dir().join(format!("trefoil-web-{test}-{}", std::process::id()));
        names.iter().for_each(|name| crate::write(&root.join(name), name).unwrap());
        root
    }

    #[test]
    fn a_package_that_declares_nothing_gets_what_trefoil_reads() {
        let wanted = [
            "Fox.GLB",
            "assets/notes.txt",
            "glow.frag",
            "level.json",
            "models/fü r.bin",
            "models/x.gltf",
            "src/a.glsl",
        ];
        let others = ["src/main.rs", "keys.json", ".cache/a.png", "target/a.png", "out/a.png"];
        let root = folder_with("undeclared", &[&wanted[..], &others, &["old/trefoil.js", "old/Fox.GLB"]].concat());
        crate::write(&root.join(".gitignore"), "keys.json\n*.GLB\n").unwrap();
        crate::run(Command::new("git").args(["init", "--quiet"]).current_dir(&root)).unwrap();
        assert_eq!(Vec::from_iter(undeclared(&root, &root.join("out")).into_keys()), wanted);
        fs::remove_dir_all(root).unwrap();
    }

    #[test]
    fn only_what_is_declared_is_published() {
        let root = folder_with("declared", &["a.png", "b.png", "assets/c.png", "data/deep/d.txt", "data/.hidden"]);
        let find = |paths: &[&str]| {
            let files = declared(&Vec::from_iter(paths.iter().map(ToString::to_string)), &root, &root.join("out"));
            files.map(|files| Vec::from_iter(files.into_keys())).map_err(|error| error.to_string())
        };
        assert_eq!(find(&["./data/", "a.png", "data/deep"]).unwrap(), ["a.png", "data/deep/d.txt"]);
        assert!(find(&[]).unwrap().is_empty());
        assert!(find(&["dta"]).unwrap_err().contains("there is no `dta`"));
        assert!(find(&["../data"]).unwrap_err().contains("outside"));
        fs::remove_dir_all(root).unwrap();
    }

    #[test]
    fn the_largest_undeclared_files_are_not_fetched_ahead() {
        let files = Files::from([("film".into(), 90), ("model".into(), 30), ("shader".into(), 1)]);
        assert_eq!(smallest(&files, 100), ["shader", "model"]);
    }

    #[test]
    fn each_demo_declares_the_files_that_it_names() {
        let workspace = crate::Workspace::find(Path::new(env!("CARGO_MANIFEST_DIR"))).unwrap();
        for demo in workspace.binaries.iter().filter(|binary| binary.package == "trefoil-demos") {
            let source = fs::read_to_string(&demo.source).unwrap();
            let mut named = Vec::from_iter(source.split('"').filter(|text| text.starts_with(FOLDER)));
            let mut declared = demo.assets.clone().unwrap();
            named.sort();
            named.dedup();
            declared.sort();
            assert_eq!(declared, named, "`bin.{}.assets` in demos/Cargo.toml", demo.name);
        }
    }
}
