//! Characters that GLSL has no use for. Drivers take some for the end of the file, so they never get that far.

use super::Diagnostic;
use super::file::Files;
use super::token::{Kind, Token};
use crate::platform::Ability;

pub(super) fn refuse(files: &Files, tokens: &[Token]) -> Result<(), Diagnostic> {
    let stray = tokens.iter().find(|token| matches!(token.kind, Kind::Stray | Kind::Quoted) || token.is("#"));
    stray.map_or(Ok(()), |token| Err(explain(files, token)))
}

/// What to say of a directive that holds a character pasted from a web page.
pub(super) fn pasted(files: &Files, line: &[Token]) -> Option<Diagnostic> {
    line.iter().find(|token| crate::platform::GIVES_ADVICE && meant(token).is_some()).map(|token| explain(files, token))
}

/// The ASCII that a pasted character stands for, which may be nothing.
fn meant(token: &Token) -> Option<Option<char>> {
    look_alike(token.text.chars().next().filter(|_| token.kind == Kind::Stray)?).map(|(_, ascii)| ascii)
}

/// If the fault is a pasted character: the edits for all such in its file, since they seldom come alone.
#[cfg(feature = "diagnostics")]
pub(super) fn fix(fault: &Diagnostic, files: &[super::File]) -> Option<Vec<super::Edit>> {
    let place = fault.places().first()?;
    let mut edits = files.iter().filter(|file| file.name == place.file).map(|file| {
        let edit = |token: &Token| {
            let (text, span) = (String::from_iter(meant(token)?), token.span);
            let start = file.position((span.line, span.start), span.start);
            Some(super::Edit { file: file.name.clone(), start, end: (start.0, start.1 + 1), text })
        };
        super::token::lex(&file.text, 0).iter().filter_map(edit).take(500).collect::<Vec<_>>()
    });
    edits.find(|edits| edits.iter().any(|edit| edit.start == (place.line, place.column)))
}

fn explain(files: &Files, token: &Token) -> Diagnostic {
    let at = token.spelt_at.unwrap_or(token.span);
    let error = |message: &str| Diagnostic::new(message).at(files, at, "");
    let character = token.text.chars().next().unwrap_or_default();
    let code = format!("U+{:04X}", u32::from(character));
    match character {
        '/' => error("this comment is never closed").with_help("end it with `*/`"),
        '#' => error("a `#` must be the first thing on its line")
            .with_help("a comment starts with `//`, and a colour is written as `vec3(1.0, 0.5, 0.0)`"),
        '"' | '\'' => error("GLSL has no strings").with_help("remove the quotes"),
        '`' | '$' => error(&format!("`{character}` is JavaScript, not GLSL"))
            .with_help("paste only what stands between the backticks, and replace each `${...}` with its value"),
        '\\' => error("a `\\` must be the last thing on its line").with_help("remove it, or the spaces after it"),
        _ if token.kind != Kind::Stray || character.is_ascii() => {
            error(&format!("`{character}` ({code}) means nothing in GLSL")).with_help("delete it")
        }
        _ => {
            Ability::FullGlsl.assert_enabled();
            let fine = "outside comments, a shader may have only ASCII characters";
            match look_alike(character) {
                Some((what, None)) => error(&format!("there is {what} ({code}) here")).with_help("delete it"),
                Some((what, Some(' '))) => {
                    error(&format!("there is {what} ({code}) here")).with_help("type an ordinary space in its place")
                }
                Some((what, Some(ascii))) => error(&format!("`{character}` is {what} ({code}), not `{ascii}`"))
                    .with_help(format!("type the ASCII `{ascii}` in its place")),
                None => error(&format!("`{character}` ({code}) cannot be used in code"))
                    .with_help("spell names with the letters A to Z, digits and `_`"),
            }
            .with_note(fine)
        }
    }
}

/// What the character is, and the ASCII one that was probably meant.
fn look_alike(character: char) -> Option<(&'static str, Option<char>)> {
    Some(match character {
        '\u{ff01}'..='\u{ff5e}' => ("a full-width character", char::from_u32(u32::from(character) - 0xfee0)),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a typographic dash", Some('-')),
        '\u{2018}'..='\u{201f}' => ("a typographic quote", Some('"')),
        '\u{d7}' | '\u{b7}' | '\u{2217}' | '\u{22c5}' => ("a multiplication sign", Some('*')),
        '\u{f7}' | '\u{2215}' => ("a division sign", Some('/')),
        '\u{37e}' => ("a Greek question mark", Some(';')),
        '\u{61b}' => ("an Arabic semicolon", Some(';')),
        '\u{60c}' | '\u{3001}' => ("another script's comma", Some(',')),
        '\u{3002}' => ("an ideographic full stop", Some('.')),
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => {
            ("an invisible character", None)
        }
        '\u{fffd}' => ("a byte that is not UTF-8", None),
        _ if character.is_whitespace() => ("a special space", Some(' ')),
        _ => return None,
    })
}
