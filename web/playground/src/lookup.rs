//! Completion and hover, from the language server's code.

use serde::{Deserialize, Serialize};
use trefoil::{Editor, Meaning, MeaningKind};

use super::messages::{FRAGMENT, VERTEX};

#[derive(Deserialize)]
pub struct Question {
    vertex: String,
    fragment: String,
    file: String,
    line: u32,
    column: u32,
    is_completing: bool,
}

#[derive(Serialize)]
pub struct Entry {
    name: String,
    /// As CodeMirror names its icons.
    kind: &'static str,
    declaration: String,
    about: String,
}

pub fn answer(question: &Question) -> Vec<Entry> {
    let Question { file, line, column, .. } = question;
    let mut editor = Editor::new();
    for (name, text) in [(VERTEX, &question.vertex), (FRAGMENT, &question.fragment)] {
        // A line with a quote can only name a file, which would be asked of the server.
        let lines = text.lines().map(|line| if line.contains(['"', '\'']) && line.contains('#') { "" } else { line });
        editor.open(name, &(Vec::from_iter(lines).join("\n") + "\n"));
    }
    let found = if question.is_completing {
        editor.completions(file, *line, *column)
    } else {
        Vec::from_iter(editor.meaning(file, *line, *column))
    };
    found.into_iter().map(Entry::from).collect()
}

impl From<Meaning> for Entry {
    fn from(Meaning { name, kind, declaration, about, .. }: Meaning) -> Self {
        let kind = match kind {
            MeaningKind::Member => "property",
            MeaningKind::Function => "function",
            MeaningKind::Type => "type",
            MeaningKind::Macro => "constant",
            MeaningKind::Keyword => "keyword",
            MeaningKind::Include => "namespace",
            _ => "variable",
        };
        Self { name, kind, declaration, about }
    }
}
