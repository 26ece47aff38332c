//! The API's docs, as rustdoc writes them, with a way back to the site.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use trefoil_web::{fill, run, write};
use walkdir::WalkDir;

use crate::site::{Site, way_up};

/// Where rustdoc's own part of a page starts.
const MAIN: &str = "<main>";

pub fn write_pages(site: &Site, given: Option<PathBuf>, target: &Path) -> Result<()> {
    if given.is_none() {
        // The tool turns on every cargo feature that adds to the API.
        let arguments = ["doc", "--no-deps", "--lib", "--package", "trefoil", "--package", "trefoil-cli"];
        run(Command::new("cargo").args(arguments).current_dir(&site.root))?;
    }
    let docs = given.unwrap_or_else(|| target.join("doc"));
    for entry in WalkDir::new(&docs) {
        let entry = entry?;
        if !entry.file_type().is_file() {
            continue;
        }
        let page = format!("api/{}", entry.path().strip_prefix(&docs)?.to_string_lossy().replace('\\', "/"));
        let mut content = std::fs::read(entry.path())?;
        if page.ends_with(".html") {
            let links = fill(include_str!("../pages/api.html"), &[("up", &way_up(&page))]);
            content = String::from_utf8(content)?.replacen(MAIN, &format!("{MAIN}{links}"), 1).into();
        }
        write(&site.out.join(page), content)?;
    }
    Ok(())
}
