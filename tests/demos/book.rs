//! The book in `docs`: each page is listed, and each include, link and picture leads somewhere.

use std::fs;
use std::path::{Path, PathBuf};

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
fn every_link_picture_and_include_resolves() {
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
        for include in between(&page, "{{#include ", "}}") {
            let (file, part) = include.split_once(':').unwrap_or((include, "1:"));
            let text = fs::read_to_string(path.with_file_name(file)).unwrap_or_default();
            let is_there = match part.trim_end_matches(':').parse::<usize>() {
                Ok(first_line) => text.lines().count() >= first_line,
                Err(_) => ["ANCHOR", "ANCHOR_END"]
                    .iter()
                    .all(|mark| text.lines().any(|line| line.ends_with(&format!("{mark}: {part}")))),
            };
            if !is_there {
                broken.push(format!("{name}: {include}"));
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

#[test]
fn the_guide_has_no_code_of_its_own() {
    for (name, page) in pages().iter().filter(|(name, _)| name.starts_with("guide/")) {
        for block in page.split("```").skip(1).step_by(2).filter(|block| !block.starts_with("sh")) {
            assert!(block.lines().skip(1).all(|line| line.starts_with("{{#include ")), "{name}: {block}");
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
