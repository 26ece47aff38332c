//! The HTML and JavaScript around a program.

use crate::Program;

pub const LOADER: &str = include_str!("trefoil.js");
const ON_ERROR: &str = "this.after('trefoil.js could not be loaded, so there is no picture.')";

impl Program {
    /// A page that the program fills.
    pub fn page(&self) -> String {
        fill(include_str!("index.html"), &[("title", &escape(&self.binary.name)), ("script", &self.script())])
    }

    /// The element that starts the program, for a page in the same folder.
    pub fn script(&self) -> String {
        let preloads = serde_json::Value::from(self.preloads.clone()).to_string();
        format!(
            r#"<script type="module" src="trefoil.js" data-program="{}" data-preload="{}" onerror="{ON_ERROR}"></script>"#,
            escape(&self.binary.name),
            escape(&preloads)
        )
    }
}

/// Text as HTML that shows it, in an element or a quoted attribute.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Replaces each `{{name}}` in one pass, so that a value which holds braces stays as it is.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split("{{");
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once("}}").unwrap_or(("", piece));
        page.extend(values.iter().find(|(known, _)| *known == name).map(|(_, value)| *value));
        page.push_str(rest);
    }
    page
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let page = fill("<p>{{a}}</p>{{b}}", &[("a", &escape("<b>{{b}} & \"")), ("b", "!")]);
        assert_eq!(page, "<p>&lt;b&gt;{{b}} &amp; &quot;</p>!");
    }
}
