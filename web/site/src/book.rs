//! The guide and the manual: each page that `docs/SUMMARY.md` leads to, and what those lead to in turn.

use std::collections::BTreeSet;

use anyhow::Result;
use trefoil_web::{escape, fill};

use crate::markdown::{self, page_of};
use crate::site::{Site, read, way_up};

enum Entry {
    Part(String),
    Page { title: String, file: String },
}

pub fn write_pages(site: &Site) -> Result<()> {
    let entries = Vec::from_iter(read(&site.root.join("docs/SUMMARY.md"))?.lines().skip(1).filter_map(Entry::of));
    let mut waiting = Vec::from_iter(entries.iter().filter_map(Entry::file).map(str::to_owned));
    let mut done = BTreeSet::new();
    while let Some(file) = waiting.pop() {
        if !done.insert(file.clone()) {
            continue;
        }
        if !file.ends_with(".md") {
            site.copy(&file, &page_of(&file))?;
            continue;
        }
        let rendered = markdown::render(site, &file)?;
        waiting.extend(rendered.linked);
        let up = way_up(&file);
        let next =
            entries.iter().skip_while(|entry| entry.file() != Some(&file)).skip(1).find(|it| it.file().is_some());
        let values = [
            ("contents", &*String::from_iter(entries.iter().map(|entry| entry.html(&up, &file)))),
            ("text", &rendered.html),
            ("next", &next.map(|next| format!("Next: {}", next.html(&up, &file))).unwrap_or_default()),
        ];
        site.write_page(&page_of(&file), &rendered.title, &fill(include_str!("../pages/book.html"), &values), "site")?;
    }
    Ok(())
}

impl Entry {
    fn of(line: &str) -> Option<Self> {
        if let Some(part) = line.strip_prefix("# ") {
            return Some(Entry::Part(part.into()));
        }
        let (title, file) = line.strip_prefix("- [")?.strip_suffix(')')?.split_once("](")?;
        Some(Entry::Page { title: title.into(), file: format!("docs/{file}") })
    }

    fn file(&self) -> Option<&str> {
        if let Entry::Page { file, .. } = self { Some(file) } else { None }
    }

    fn html(&self, up: &str, current: &str) -> String {
        match self {
            Entry::Part(name) => format!("<strong>{}</strong>\n", escape(name)),
            Entry::Page { title, file } => {
                let mark = if file == current { r#" aria-current="page""# } else { "" };
                format!("<a href=\"{up}{}\"{mark}>{}</a>\n", escape(&page_of(file)), escape(title))
            }
        }
    }
}
