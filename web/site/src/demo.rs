//! A demo, and the ways in which a page shows it.

use anyhow::{Context, Result};
use trefoil_web::{Binary, Program, escape};

use crate::site::{listing, read};

/// Each demo is a folder in here.
pub const FOLDER: &str = "demos/src/bin/";

pub struct Demo {
    pub name: String,
    pub features: Vec<String>,
    pub rust: String,
    /// Each shader file's name and text, in the order in which the program names them.
    pub shaders: Vec<(String, String)>,
    /// The element that starts it, if it was built.
    pub script: Option<String>,
}

impl Demo {
    pub fn read(binary: &Binary, built: &[Program]) -> Result<Self> {
        let rust = read(&binary.source)?;
        let mut shaders: Vec<(String, String)> = Vec::new();
        for quoted in rust.split('"').filter(|text| [".vert", ".frag", ".glsl"].iter().any(|end| text.ends_with(end))) {
            if shaders.iter().all(|(name, _)| name != quoted) {
                shaders.push((quoted.into(), read(&binary.source.with_file_name(quoted))?));
            }
        }
        let script = built.iter().find(|program| program.binary.name == binary.name).map(Program::script);
        Ok(Self { name: binary.name.clone(), features: binary.required_features.clone(), rust, shaders, script })
    }

    pub fn file(&self, name: &str) -> Option<&str> {
        self.shaders.iter().find(|(own, _)| own == name).map(|(_, text)| &**text)
    }

    /// The first paragraph of the comment that it opens with.
    pub fn summary(&self) -> String {
        let lines = self.rust.lines().map_while(|line| line.strip_prefix("//!")).map(str::trim);
        lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ").replace('`', "")
    }

    /// Its picture, which `live.ts` sets going while it is in view. `up` leads to the site's folder.
    pub fn figure(&self, up: &str) -> String {
        self.figure_with(up, None)
    }

    fn figure_with(&self, up: &str, link: Option<String>) -> String {
        let (name, summary) = (escape(&self.name), escape(&self.summary()));
        let page = self.script.iter().map(|_| format!(r#" data-page="{up}{name}.live.html""#)).collect::<String>();
        format!(
            r#"<figure data-demo="{name}"{page}><div><img src="{up}pictures/{name}.png" alt="{summary}" loading="lazy"></div>
<figcaption><a href="{up}{name}.html">The demo <code>{name}</code></a>{}</figcaption></figure>"#,
            link.map(|link| format!(" · {link}")).unwrap_or_default()
        )
    }

    pub fn playground_link(&self, up: &str) -> Option<String> {
        let link =
            format!(r#"<a href="{up}playground.html?example={}">Open in the playground</a>"#, escape(&self.name));
        (!self.shaders.is_empty()).then_some(link)
    }

    /// A part of one of its shaders, which `live.ts` makes an editor of.
    pub fn editable(&self, file: &str, part: &str) -> Result<String> {
        let around = self.file(file).and_then(|text| text.split_once(part.trim_end()));
        let (before, after) = around.with_context(|| format!("{}/{file} does not have this:\n{part}", self.name))?;
        let [name, file, before, after] = [&self.name, file, before, after].map(escape);
        let code = listing("glsl", part);
        if self.script.is_none() {
            return Ok(code);
        }
        Ok(format!(
            r#"<div class="editable" data-demo="{name}" data-file="{FOLDER}{name}/{file}" data-before="{before}" data-after="{after}">{code}</div>"#
        ))
    }

    /// The two side by side.
    pub fn live(&self, up: &str, file: &str, part: &str) -> Result<String> {
        Ok(format!(
            "<div class=\"live\">{}{}</div>\n",
            self.figure_with(up, self.playground_link(up)),
            self.editable(file, part)?
        ))
    }
}
