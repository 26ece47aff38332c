//! What all pages share, and the front page.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use trefoil_web::{escape, fill, write};

use crate::demo::Demo;

/// The demo that greets a visitor.
const HERO: &str = "product";

pub struct Site {
    /// The checkout.
    pub root: PathBuf,
    pub out: PathBuf,
    pub demos: Vec<Demo>,
    pub repository: Option<String>,
}

/// The way from a page back to the site's folder, such as `../../`.
pub fn way_up(page: &str) -> String {
    "../".repeat(page.matches('/').count())
}

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn listing(language: &str, text: &str) -> String {
    format!("<pre><code data-language=\"{}\">{}</code></pre>", escape(language), escape(text.trim_end()))
}

impl Site {
    pub fn demo(&self, name: &str) -> Option<&Demo> {
        self.demos.iter().find(|demo| demo.name == name)
    }

    /// Puts `main` under the navigation. `script` is one of those that `npm run bundle` makes.
    pub fn write_page(&self, page: &str, title: &str, main: &str, script: &str) -> Result<()> {
        let values = [("title", &*escape(title)), ("up", &way_up(page)), ("main", main), ("script", script)];
        write(&self.out.join(page), fill(include_str!("../pages/page.html"), &values))
    }

    /// Takes a file of the checkout into the site.
    pub fn copy(&self, from: &str, to: &str) -> Result<()> {
        write(&self.out.join(to), fs::read(self.root.join(from)).with_context(|| format!("cannot read {from}"))?)
    }

    pub fn write_front_page(&self) -> Result<()> {
        write(
            &self.out.join("site.css"),
            [include_str!("../pages/site.css"), include_str!("../../playground/page/playground.css")].concat(),
        )?;
        let readme = read(&self.root.join("README.md"))?;
        let program = readme.split("```rust\n").nth(1).and_then(|rest| rest.split("```").next());
        let [hero, cube] =
            [HERO, "cube"].map(|name| self.demo(name).with_context(|| format!("there is no demo {name}")));
        let (hero, cube) = (hero?, cube?);
        let origin = match &self.repository {
            Some(url) => format!("--git {url}"),
            None => format!("--path {:?}", self.root.join("engine")),
        };
        let values = [
            ("hero", &*hero.figure("")),
            ("program", &listing("rust", program.context("the README has no program")?)),
            ("origin", &escape(&origin)),
            ("live", &cube.live("", "cube.frag", cube.file("cube.frag").unwrap_or_default())?),
        ];
        self.write_page(
            "index.html",
            "A small 3D engine in Rust",
            &fill(include_str!("../pages/index.html"), &values),
            "site",
        )
    }
}
