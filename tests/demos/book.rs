//! The book in `docs`: each page is listed, and each link and picture leads somewhere, and its code is real.

use std::fs;
use std::path::{Path, PathBuf};

use trefoil::{Material, Shader};

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs")
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Each page's path within `docs`, and its text.
fn pages() -> Vec<(String, String)> {
    let names = ["", "guide/"].into_iter().flat_map(|folder| {
        let entries = docs().join(folder).read_dir().unwrap();
        entries.map(move |entry| format!("{folder}{}", entry.unwrap().file_name().display()))
    });
    names.filter(|name| name.ends_with(".md")).map(|name| (name.clone(), read(&docs().join(name)))).collect()
}

fn between<'a>(text: &'a str, open: &'a str, close: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0))
}

fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

fn has_heading(page: &str, anchor: &str) -> bool {
    prose(page).lines().filter(|line| line.starts_with('#')).any(|line| {
        let words = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "") == anchor
    })
}

#[test]
fn every_link_and_picture_resolves() {
    let mut broken = Vec::new();
    for (name, page) in pages() {
        let path = docs().join(&name);
        for link in between(&prose(&page), "](", ")").filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.parent().unwrap().join(file) };
            if !target.exists() || !(anchor.is_empty() || has_heading(&read(&target), anchor)) {
                broken.push(format!("{name}: {link}"));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_summary_lists_every_page() {
    let summary = read(&docs().join("SUMMARY.md"));
    for (name, _) in pages() {
        assert!(name == "SUMMARY.md" || summary.contains(&format!("({name})")), "add {name} to docs/SUMMARY.md");
    }
}

/// A block names its file after its language. Rust may have lost its indent.
#[test]
fn the_guides_code_is_that_of_tested_files() {
    for (name, page) in pages().iter().filter(|(name, _)| name.starts_with("guide/")) {
        for block in page.split("```").skip(1).step_by(2).filter(|block| !block.starts_with("sh\n")) {
            let (about, code) = block.split_once('\n').unwrap();
            let (language, file) =
                about.split_once(' ').unwrap_or_else(|| panic!("{name}: no file is named for {block}"));
            let lines = |text: &str| -> String {
                text.lines()
                    .flat_map(|line| [if language == "rust" { line.trim_start() } else { line }, "\n"])
                    .collect()
            };
            let whole = read(&docs().join("..").join(file));
            assert!(lines(&whole).contains(&lines(code)), "{name}: {file} no longer has this:\n{code}");
        }
    }
}

#[test]
fn each_chapter_has_exercises_whose_answers_compile() {
    let partner = read(&docs().join("guide/exercises/partner.frag"));
    for (name, page) in pages().iter().filter(|(name, _)| name.starts_with("guide/") && name != "guide/start.md") {
        let answers = Vec::from_iter(between(page, "[answer](", ")"));
        assert!((2..=3).contains(&answers.len()), "{name}");
        for answer in answers {
            let text = read(&docs().join("guide").join(answer));
            assert_ne!(text, read(&docs().join("guide").join(answer.replace(".answer", ""))));
            let material = match answer.rsplit('.').next() {
                Some("frag") => Material::shader(Shader::fragment(text)),
                Some("vert") => Material::shader(Shader::new(text, &partner)),
                _ => Material::physical().with_hooks(text),
            };
            assert_eq!(material.check(), Ok(vec![]), "{answer}");
        }
    }
}

#[test]
fn every_demo_and_cargo_feature_is_documented() {
    let (demos, reference) = (read(&docs().join("demos.md")), read(&docs().join("reference.md")));
    for name in super::pictures::NAMES {
        assert!(demos.contains(&format!("`{name}`")), "add {name} to docs/demos.md");
    }
    let manifest = read(&docs().join("../engine/Cargo.toml"));
    let features = between(&manifest, "[features]", "[dependencies]").flat_map(str::lines);
    for (name, _) in features.filter_map(|line| line.split_once(" = [")).filter(|(name, _)| *name != "default") {
        assert!(reference.contains(&format!("`{name}`")), "add {name} to docs/reference.md");
    }
}
