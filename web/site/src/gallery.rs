//! The list of demos, and a page for each.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use trefoil_web::{Program, escape, fill, write};

/// The pictures that the demos are tested against, which serve as their cards too.
const PICTURES: &str = "tests/demos";

pub fn write_pages(mut demos: Vec<&Program>, root: &Path, out: &Path) -> Result<()> {
    demos.sort_by_key(|demo| &demo.binary.name);
    let mut cards = String::new();
    for (index, demo) in demos.iter().enumerate() {
        let neighbour = |step: usize| escape(&demos[(index + step) % demos.len()].binary.name);
        let (name, source) = (escape(&demo.binary.name), read(&demo.binary.source)?);
        let summary = escape(&summary(&source));
        let features = demo.binary.required_features.iter().map(|feature| format!(" --features {feature}"));
        let values = [
            ("name", name.as_str()),
            ("summary", &summary),
            ("features", &escape(&features.collect::<String>())),
            ("sources", &listings(&demo.binary.source, &source)?),
            ("script", &demo.script()),
            ("previous", &neighbour(demos.len() - 1)),
            ("next", &neighbour(1)),
        ];
        write(&out.join(format!("{name}.html")), fill(include_str!("../pages/demo.html"), &values))?;

        let mut image = String::new();
        if let Ok(picture) = fs::read(root.join(PICTURES).join(format!("{name}.png"))) {
            write(&out.join(format!("pictures/{name}.png")), picture)?;
            image = format!(r#"<img src="pictures/{name}.png" alt="" loading="lazy">"#);
        }
        cards += &format!(
            "<a class=\"card\" href=\"{name}.html\">{image}<strong>{name}</strong><span>{summary}</span></a>\n"
        );
    }
    write(&out.join("index.html"), fill(include_str!("../pages/index.html"), &[("cards", &cards)]))
}

/// The first paragraph of the comment that a demo opens with.
fn summary(source: &str) -> String {
    let lines = source.lines().map_while(|line| line.strip_prefix("//!")).map(str::trim);
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ").replace('`', "")
}

/// A demo's source, followed by each shader file that it names.
fn listings(main: &Path, source: &str) -> Result<String> {
    let mut html = listing(main, "rust", source);
    let mut shaders: Vec<PathBuf> = Vec::new();
    for quoted in source.split('"').filter(|text| [".vert", ".frag", ".glsl"].iter().any(|end| text.ends_with(end))) {
        let found = main.ancestors().map(|folder| folder.join(quoted)).find(|path| path.is_file());
        if let Some(path) = found.filter(|path| !shaders.contains(path)) {
            html += &listing(&path, "glsl", &read(&path)?);
            shaders.push(path);
        }
    }
    Ok(html)
}

fn listing(path: &Path, language: &str, text: &str) -> String {
    let name = escape(&path.file_name().unwrap_or_default().to_string_lossy());
    format!("<h2>{name}</h2><pre><code data-language=\"{language}\">{}</code></pre>\n", escape(text))
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}
