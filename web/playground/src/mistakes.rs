//! The engine's messages, for someone who has sliders and no Rust.

use serde::Serialize;
use trefoil::Diagnostic;

/// Advice about Rust, and what to say in its place.
const REWORDED: [(&str, &str); 4] = [
    ("for a value set from Rust", "for a value on a slider"),
    (", as setting it is not enough", ""),
    ("(`Shader::raw`, RawShaderMaterial)", "(one with a `#version` in both stages)"),
    (
        "remove the value and set it from Rust",
        "remove the value, and start its slider there with a comment such as `// = 1.5`",
    ),
];
/// Other advice with one of these cannot be followed here.
const OF_RUST: [&str; 6] = ["::", "Rust", "`with_", "`material.", "`frame.", "`-I "];

#[derive(Serialize, PartialEq)]
pub struct Mistake {
    file: String,
    line: u32,
    column: u32,
    message: String,
    text: String,
    is_warning: bool,
    fix: Vec<Change>,
}

#[derive(Serialize, PartialEq)]
struct Change {
    start: (u32, u32),
    end: (u32, u32),
    text: String,
}

impl Mistake {
    /// One that has no place.
    pub fn new(message: impl ToString) -> Self {
        let (message, file, fix) = (message.to_string(), String::new(), Vec::new());
        Self { file, line: 0, column: 0, text: format!("error: {message}"), message, is_warning: false, fix }
    }
}

impl From<&Diagnostic> for Mistake {
    fn from(diagnostic: &Diagnostic) -> Self {
        let place = diagnostic.places().first().cloned().unwrap_or_default();
        let whole = diagnostic.to_string();
        let advice = || diagnostic.help().iter().chain(diagnostic.notes());
        let lines = whole.lines().filter_map(|line| {
            if advice().any(|advice| line.ends_with(advice.as_str())) { reworded(line) } else { Some(line.into()) }
        });
        let is_local = diagnostic.fix().iter().all(|edit| edit.file == place.file);
        let fix = diagnostic.fix().iter().filter(|_| is_local);
        Self {
            line: place.line,
            column: place.column,
            message: diagnostic.message().into(),
            text: Vec::from_iter(lines).join("\n"),
            is_warning: diagnostic.is_warning(),
            fix: fix.map(|edit| Change { start: edit.start, end: edit.end, text: edit.text.clone() }).collect(),
            file: place.file,
        }
    }
}

fn reworded(advice: &str) -> Option<String> {
    let mut advice = REWORDED.iter().fold(advice.to_owned(), |advice, (from, to)| advice.replace(from, to));
    if let Some((before, call)) = advice.split_once(", `material.set(") {
        advice = format!("{before}{}", call.split_once(")`")?.1);
    }
    OF_RUST.iter().all(|sign| !advice.contains(sign)).then_some(advice)
}
