//! What the user is told about a shader.

use std::fmt;
use std::sync::Arc;

use super::file::{Files, Role};
use super::fix::Edit;
use super::source_name;
use super::token::Span;

/// A fault in a shader: where it is in the user's own text, its cause, and how to mend it.
///
/// It prints as rustc's messages do.
///
/// ```text
/// error: `vec2 * int` does not exist: GLSL never turns an int into a float
///  --> dots.frag:5:29
///   |
/// 5 |     vec2 cell = fract(vUv * 8) - 0.5;
///   |                             ^ this is an int
///   |
///   = help: write `8.0`
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Parts {
    warning: bool,
    message: String,
    places: Vec<Place>,
    help: Vec<String>,
    notes: Vec<String>,
    /// Defines of the engine's with which the fault would not be one.
    lacks: Vec<String>,
    review: Option<Arc<Review>>,
}

/// What only a check of the whole shader adds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Review {
    fix: Vec<Edit>,
    others: Vec<Diagnostic>,
}

/// A place in the user's text that a [`Diagnostic`] points at.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The shader's file, or the Rust file that it is written in.
    pub file: String,
    /// Counted from 1. It is 0 where the whole file is meant.
    pub line: u32,
    /// In characters, counted from 1. It is 0 where the whole file is meant.
    pub column: u32,
    /// How many characters are meant.
    pub length: u32,
    /// What there is to say about this place. It may be empty.
    pub label: String,
    /// The line before the marked part, that part, and the rest.
    quote: [String; 3],
}

impl Diagnostic {
    /// The cause, in one sentence.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Whether the shader runs all the same.
    pub fn is_warning(&self) -> bool {
        self.0.warning
    }

    /// Where the fault is, then the places that bear on it.
    pub fn places(&self) -> &[Place] {
        &self.0.places
    }

    /// How to mend it.
    pub fn help(&self) -> &[String] {
        &self.0.help
    }

    /// What else is worth knowing.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// The edits that the first [help](Self::help) speaks of, in order; or none. They have been made on a copy of the
    /// shader, and this fault was gone.
    pub fn fix(&self) -> &[Edit] {
        self.0.review.as_ref().map_or(&[], |review| &review.fix)
    }

    /// The shader's other faults, if this is its first. None of them follows from another.
    pub fn others(&self) -> &[Diagnostic] {
        self.0.review.as_ref().map_or(&[], |review| &review.others)
    }

    pub(crate) fn new(message: impl Into<String>) -> Self {
        Diagnostic(Box::new(Parts { message: source_name(&message.into()).into(), ..Parts::default() }))
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.0.warning = true;
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help.push(source_name(&help.into()).into());
        self
    }

    pub(crate) fn with_note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(source_name(&note.into()).into());
        self
    }

    /// Adds "did you mean", if there is anything to suggest.
    pub(crate) fn suggesting(self, name: Option<impl fmt::Display>) -> Self {
        match name {
            Some(name) => self.with_help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    pub(crate) fn in_file(mut self, name: &str) -> Self {
        self.0.places.push(Place { file: name.into(), ..Place::default() });
        self
    }

    /// Points at `span`, or at the user's `#include` if it lies in a chunk. Injected text is never shown.
    pub(crate) fn at(mut self, files: &Files, span: Span, label: impl Into<String>) -> Self {
        let first = self.0.places.is_empty();
        let Some(shown) = files.in_users_text(span) else {
            let own = files.iter().find(|file| file.role == Role::User).filter(|_| first);
            return own.into_iter().fold(self, |all, file| all.in_file(&file.name));
        };
        let file = files.of(shown);
        let quote = file.split_line(shown);
        let indent = if shown.line == 0 { file.offset.1 } else { 0 };
        self.0.places.push(Place {
            file: file.name.clone(),
            line: file.line_number(shown),
            column: indent + quote[0].chars().count() as u32 + 1,
            length: quote[1].chars().count() as u32,
            label: if shown == span { label.into() } else { "inside this chunk".into() },
            quote: quote.map(String::from),
        });
        let mut from = file.included_at.filter(|_| first);
        while let Some(span) = from.and_then(|span| files.in_users_text(span)) {
            let includer = files.of(span);
            self.0.notes.push(format!("included from {}:{}", includer.name, includer.line_number(span)));
            from = includer.included_at;
        }
        self
    }
}

#[cfg(any(feature = "diagnostics", not(target_arch = "wasm32")))]
#[cfg_attr(not(feature = "diagnostics"), allow(dead_code))]
impl Diagnostic {
    pub(crate) fn lacking(mut self, defines: Vec<String>) -> Self {
        self.0.lacks = defines;
        self
    }

    pub(crate) fn lacks(&self) -> &[String] {
        &self.0.lacks
    }

    #[cfg(feature = "editor")]
    pub(super) fn places_mut(&mut self) -> &mut Vec<Place> {
        &mut self.0.places
    }

    /// Puts help before all other.
    pub(super) fn led_by(mut self, help: &str) -> Self {
        self.0.help.insert(0, source_name(help).into());
        self
    }

    pub(super) fn with_place(mut self, place: Place) -> Self {
        self.0.places.push(place);
        self
    }

    /// Shows the rest of each line as this file has it, where the fault was found in a mended copy.
    pub(super) fn quote_from(&mut self, file: &super::File) {
        for place in self.0.places.iter_mut().filter(|place| place.file == file.name) {
            let line = place.line.checked_sub(file.offset.0 + 1).and_then(|line| file.text.lines().nth(line as usize));
            if let Some(rest) = line.and_then(|line| line.strip_prefix(&place.quote[..2].concat())) {
                place.quote[2] = rest.into();
            }
        }
    }

    pub(super) fn with_fix(mut self, fix: Vec<Edit>) -> Self {
        Arc::make_mut(self.0.review.get_or_insert_default()).fix = fix;
        self
    }

    pub(crate) fn with_others(mut self, others: Vec<Diagnostic>) -> Self {
        Arc::make_mut(self.0.review.get_or_insert_default()).others = others;
        self
    }

    /// The edit of the marked text that the help asks for. The preprocessor is in every program, so it only has words.
    pub(super) fn stated_edit(&self) -> Option<Edit> {
        let (place, help) = (self.places().first().filter(|place| place.length > 0)?, self.help().first()?);
        let text = match help.split('`').collect::<Vec<_>>()[..] {
            ["did you mean ", text, "?"] | ["write ", text, ""] => text,
            _ if help.starts_with("delete ") => "",
            _ => return None,
        };
        let (start, end) = ((place.line, place.column), (place.line, place.column + place.length));
        Some(Edit { file: place.file.clone(), start, end, text: text.into() })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parts { warning, message, places, help, notes, .. } = &*self.0;
        write!(out, "{}: {}", if *warning { "warning" } else { "error" }, printable(message))?;
        let width = places.iter().map(|place| place.line.max(1).ilog10() as usize + 1).max().unwrap_or(1);
        let margin = " ".repeat(width);
        for (index, place) in places.iter().enumerate() {
            write!(out, "\n{margin}{} {}", if index == 0 { "-->" } else { ":::" }, place.file)?;
            if place.line == 0 {
                continue;
            }
            let [before, marked, after] = place.shortened();
            write!(out, ":{}:{}\n{margin} |", place.line, place.column)?;
            write!(out, "\n{:width$} | {before}{marked}{after}", place.line)?;
            let marks = if index == 0 { "^" } else { "-" }.repeat(columns(&marked).max(1));
            let underline = format!("{}{marks} {}", " ".repeat(columns(&before)), printable(&place.label));
            write!(out, "\n{margin} | {}\n{margin} |", underline.trim_end())?;
        }
        let remarks = help.iter().map(|text| ("help", text)).chain(notes.iter().map(|text| ("note", text)));
        for (kind, text) in remarks {
            write!(out, "\n{margin} = {kind}: {}", printable(text).replace('\n', &format!("\n{margin}         ")))?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

impl Place {
    /// The quote, with a very long line (a minified shader's) cut down to what is near the mark.
    fn shortened(&self) -> [String; 3] {
        const KEPT: usize = 160;
        let [before, marked, after] = &self.quote;
        let head = |text: &str| match text.char_indices().nth(KEPT) {
            Some((end, _)) => printable(&text[..end]) + "...",
            None => printable(text),
        };
        let tail = match before.char_indices().nth_back(KEPT) {
            Some((start, _)) => format!("...{}", printable(&before[start..])),
            None => printable(before),
        };
        [tail, head(marked), head(after)]
    }
}

/// Keeps a shader's control characters from reaching the terminal.
fn printable(text: &str) -> String {
    text.replace('\t', "    ").replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

fn columns(text: &str) -> usize {
    if crate::platform::GIVES_ADVICE { unicode_width::UnicodeWidthStr::width(text) } else { text.chars().count() }
}

/// The candidate that `name` is most likely a misspelling of.
pub(crate) fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_of(name, &mut candidates.into_iter())
}

/// Not generic, so that it is linked once.
fn nearest_of<'a>(name: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = (name.len() / 3).clamp(usize::from(name.len() > 2), 3);
    let lower = name.to_ascii_lowercase();
    let close = candidates.filter(|other| *other != name && other.len().abs_diff(name.len()) <= allowed);
    let scored = close.take_while(|_| name.len() < 100).map(|other| {
        let distance = strsim::osa_distance(&lower, &other.to_ascii_lowercase());
        (distance, strsim::osa_distance(name, other), other)
    });
    scored.filter(|score| score.0 <= allowed).min_by_key(|score| (score.0, score.1)).map(|score| score.2)
}
