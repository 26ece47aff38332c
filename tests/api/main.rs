//! Prints the public API, one declaration a line, from the pages that `cargo doc` wrote into the given folder.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

fn main() -> io::Result<()> {
    let folder = std::env::args_os().nth(1).ok_or_else(|| io::Error::other("usage: public-api target/doc/trefoil"))?;
    let mut lines = BTreeSet::new();
    read_folder(Path::new(&folder), "", &mut lines)?;
    lines.iter().for_each(|line| println!("{line}"));
    Ok(())
}

fn read_folder(folder: &Path, module: &str, lines: &mut BTreeSet<String>) -> io::Result<()> {
    for entry in std::fs::read_dir(folder)? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name().to_string_lossy().into_owned()))?;
        if path.is_dir() {
            read_folder(&path, &format!("{module}{name}::"), lines)?;
        } else if let Some(page) = name.strip_suffix(".html") {
            let item = page.split_once('.').map_or("", |(_kind, item)| item);
            // The prelude only names items that are declared elsewhere.
            if module == "prelude::" && !item.is_empty() {
                lines.insert(format!("{module}{item}"));
                continue;
            }
            let html = std::fs::read_to_string(&path)?;
            lines.extend(declarations(&html).map(|declaration| format!("{module}{item}: {declaration}")));
        }
    }
    Ok(())
}

/// The item's own declaration, its methods, the traits that it has, and a module's re-exports.
fn declarations(html: &str) -> impl Iterator<Item = String> {
    let before = |marker| html.split(marker).next().unwrap_or_default();
    let own =
        ["<h2 id=\"trait-implementations\"", "<h2 id=\"synthetic-implementations\""].map(before).into_iter().min();
    let threads = |header: &String| !["Freeze", "Unpin", "UnwindSafe"].iter().any(|noise| header.contains(noise));
    between(html, "<pre class=\"rust item-decl\">", "</pre>")
        .chain(between(own.unwrap_or_default(), "<h4 class=\"code-header\">", "</h4>"))
        .chain(
            between(before("<h2 id=\"blanket-implementations\""), "<h3 class=\"code-header\">", "</h3>")
                .filter(threads),
        )
        .chain(between(html, "<dt id=\"reexport.", "</code>").filter_map(|text| Some(text.split_once('>')?.1.into())))
}

/// The text of each stretch between the two markers, on one line and without its tags.
fn between<'a>(html: &'a str, open: &'a str, close: &'a str) -> impl Iterator<Item = String> + 'a {
    html.split(open).skip(1).map(move |rest| {
        let mut parts = rest.split(close).next().unwrap_or_default().split('<');
        let first = parts.next().unwrap_or_default();
        let text =
            parts.fold(first.to_owned(), |text, part| text + part.split_once('>').map_or("", |(_tag, text)| text));
        let entities = [("&lt;", "<"), ("&gt;", ">"), ("&#39;", "'"), ("&quot;", "\""), ("&amp;", "&")];
        let text = entities.iter().fold(text, |text, (entity, character)| text.replace(entity, character));
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    })
}
