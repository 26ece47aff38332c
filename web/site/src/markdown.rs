//! A page of the manual as HTML, with its shaders live and its exercises ready.
//!
//! A block of code names the file that it is from, after its language. An exercise is an item of a list with a link to
//! `NAME.answer.frag`, beside which lies `NAME.frag` to start from; `.vert` and `.glsl` do as well.

use anyhow::Result;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, html};
use trefoil_web::{escape, fill};

use crate::demo::{self, Demo};
use crate::site::{Site, listing, read, way_up};

#[derive(Default)]
pub struct Rendered {
    pub title: String,
    pub html: String,
    /// The files of the checkout that it links to or shows.
    pub linked: Vec<String>,
}

/// Its name in the site. A browser would download a shader, where it shows a `.txt`.
pub fn page_of(file: &str) -> String {
    match file.rsplit_once('.') {
        Some((stem, "md")) => format!("{stem}.html"),
        Some((_, "frag" | "vert" | "glsl")) => format!("{file}.txt"),
        _ => file.into(),
    }
}

struct Renderer<'a> {
    site: &'a Site,
    file: &'a str,
    rendered: Rendered,
    /// The demos that have been shown beside their shaders since the last heading.
    shown: Vec<&'a str>,
    /// What goes at the end of this item of a list.
    exercise: String,
}

pub fn render(site: &Site, file: &str) -> Result<Rendered> {
    let text = read(&site.root.join(file))?;
    let mut renderer =
        Renderer { site, file, rendered: Rendered::default(), shown: Vec::new(), exercise: String::new() };
    let (mut parser, mut events) = (Parser::new_ext(&text, Options::ENABLE_TABLES), Vec::new());
    let mut is_in_table = false;
    while let Some(event) = parser.next() {
        let mut inside = |end: TagEnd| Vec::from_iter(parser.by_ref().take_while(|event| *event != Event::End(end)));
        match event {
            Event::Start(Tag::Heading { level, .. }) => {
                let inner = inside(TagEnd::Heading(level));
                events.push(Event::Html(format!("<{level} id=\"{}\">", renderer.heading(plain(&inner))).into()));
                events.extend(inner.into_iter().chain([Event::End(TagEnd::Heading(level))]));
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let about = if let CodeBlockKind::Fenced(about) = &kind { &**about } else { "" };
                events.push(Event::Html(renderer.code(about, &plain(&inside(TagEnd::CodeBlock)))?.into()));
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                let words = plain(&inside(TagEnd::Image));
                events.push(Event::InlineHtml(renderer.image(&dest_url, &words, is_in_table).into()));
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                let inner = inside(TagEnd::Link);
                let href = renderer.link(&dest_url)?;
                events
                    .extend(href.iter().map(|href| Event::InlineHtml(format!("<a href=\"{}\">", escape(href)).into())));
                events.extend(inner.into_iter().chain(href.map(|_| Event::End(TagEnd::Link))));
            }
            Event::Start(Tag::Table(_)) => {
                // A wide one scrolls, which must be possible with keys.
                is_in_table = true;
                events.extend([Event::Html("<div class=\"table\" tabindex=\"0\">".into()), event]);
            }
            Event::End(TagEnd::Table) => {
                is_in_table = false;
                events.extend([event, Event::Html("</div>".into())]);
            }
            Event::End(TagEnd::Item) => {
                events.extend([Event::Html(std::mem::take(&mut renderer.exercise).into()), event])
            }
            _ => events.push(event),
        }
    }
    html::push_html(&mut renderer.rendered.html, events.into_iter());
    Ok(renderer.rendered)
}

fn plain(events: &[Event]) -> String {
    let texts = events.iter().map(|event| if let Event::Text(text) | Event::Code(text) = event { &**text } else { "" });
    texts.collect()
}

impl<'a> Renderer<'a> {
    /// Gives its anchor, as GitHub spells that.
    fn heading(&mut self, words: String) -> String {
        self.shown.clear();
        let anchor =
            words.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "");
        if self.rendered.title.is_empty() {
            self.rendered.title = words;
        }
        anchor
    }

    fn code(&mut self, about: &str, text: &str) -> Result<String> {
        let (language, path) = about.split_once(' ').unwrap_or((about, ""));
        let of_demo = path.strip_prefix(demo::FOLDER).and_then(|rest| rest.split_once('/'));
        match of_demo.and_then(|(name, file)| Some((self.site.demo(name)?, file))) {
            Some((demo, file)) if language == "glsl" => {
                self.shown.push(&demo.name);
                demo.live(&way_up(self.file), file, text)
            }
            _ if path.ends_with(".frag") => Ok(sketch(path, text, None)),
            _ => Ok(listing(language, text)),
        }
    }

    fn image(&mut self, link: &str, words: &str, is_in_table: bool) -> String {
        let (up, file) = (way_up(self.file), self.resolve(link));
        let name = file.strip_prefix("docs/guide/pictures/").and_then(|name| name.strip_suffix(".png"));
        let image =
            |source: &str| format!("<img src=\"{up}{}\" alt=\"{}\" loading=\"lazy\">", escape(source), escape(words));
        match name.and_then(|name| self.site.demo(name)) {
            Some(demo) if self.shown.contains(&&*demo.name) => String::new(),
            Some(Demo { name, .. }) if is_in_table => {
                format!("<a href=\"{up}{}.html\">{}</a>", escape(name), image(&format!("pictures/{name}.png")))
            }
            // A figure cannot stand in a paragraph.
            Some(demo) => format!("</p>{}<p>", demo.figure(&up)),
            None => {
                self.rendered.linked.push(file.clone());
                image(&file)
            }
        }
    }

    /// Where it leads in the site. A folder of the checkout has no page.
    fn link(&mut self, link: &str) -> Result<Option<String>> {
        if link.contains("://") || link.starts_with('#') {
            return Ok(Some(link.into()));
        }
        let (path, anchor) = link.split_at(link.find('#').unwrap_or(link.len()));
        let file = self.resolve(path);
        if self.site.root.join(&file).is_dir() {
            return Ok(None);
        }
        if file.contains(".answer.") {
            let [start, answer] = [&file.replace(".answer.", "."), &file].map(|file| read(&self.site.root.join(file)));
            self.exercise = sketch(&file, &start?, Some(&answer?));
        }
        self.rendered.linked.push(file);
        Ok(Some(page_of(path) + anchor))
    }

    /// As a path from the checkout's root.
    fn resolve(&self, link: &str) -> String {
        let mut parts = Vec::from_iter(self.file.split('/'));
        parts.pop();
        for part in link.split('/') {
            if part == ".." { _ = parts.pop() } else { parts.push(part) }
        }
        parts.join("/")
    }
}

/// A shader that is no demo's, for `sketch.ts` to draw. With an answer, it is an exercise.
fn sketch(file: &str, text: &str, answer: Option<&str>) -> String {
    let values = [
        ("kind", file.rsplit('.').next().unwrap_or_default()),
        ("answer", &escape(answer.unwrap_or_default())),
        ("partner", &escape(include_str!("../../../docs/guide/exercises/partner.frag"))),
        ("code", &listing("glsl", text)),
    ];
    fill(include_str!("../pages/sketch.html"), &values)
}
