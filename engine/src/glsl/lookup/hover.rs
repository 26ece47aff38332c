//! What the name under the cursor means.

use super::describe::FILLED_UNIFORMS;
use super::{Cursor, Meaning, MeaningKind, glossary};
use crate::glsl::check::{Symbol, SymbolKind, Type};
use crate::glsl::preprocess::Macro;
use crate::glsl::token::{Kind, Token, closing, lex, spell, text_at};
use crate::glsl::vocabulary::is_in;
use crate::glsl::{Diagnostic, File, Role, source_name};

impl Cursor<'_> {
    pub fn meaning(&self) -> Option<Meaning> {
        if let Some(file) = self.named_file() {
            return Some(file);
        }
        let word = self.word()?;
        let (token, name) = (&self.written[word], &*self.written[word].text);
        if text_at(&self.written, word.wrapping_sub(1)) == "." {
            return self.member(name);
        }
        let meaning = self
            .resolved(token)
            .or_else(|| Some(self.describe_macro(self.macros().find(|known| known.name.is(name))?)))
            .or_else(|| self.describe(name, &self.visible_as(name)))
            .or_else(|| self.built_in(name))
            .or_else(|| self.left_out(name))
            .or_else(|| {
                Some(Meaning::new(name, MeaningKind::Macro, "")).filter(|_| !name.contains(char::is_lowercase))
            });
        meaning.filter(|meaning| !meaning.declaration.is_empty() || !meaning.about.is_empty())
    }

    /// What the checker took the token for, if the token is among the stage's.
    fn resolved(&self, token: &Token) -> Option<Meaning> {
        let is_it =
            |own: &Token| own.span.start == token.span.start && own.spelt_at.is_none() && self.is_here(own.span);
        let symbol = self.analysis.symbol_at(self.stage.tokens.iter().position(is_it)?)?;
        self.describe(&token.text, &[symbol]).filter(|_| !symbol.ty.is_unknown())
    }

    fn visible_as(&self, name: &str) -> Vec<&Symbol> {
        let visible = self.analysis.visible_at(self.next).into_iter().rev();
        visible.filter(|symbol| symbol.kind != SymbolKind::Unknown && source_name(&symbol.name) == name).collect()
    }

    /// The latest first, but for those that this file defines further down.
    pub(super) fn macros(&self) -> impl Iterator<Item = &Macro> {
        let is_later = |known: &&Macro| self.is_here(known.name.span) && known.name.span.start > self.byte;
        self.stage.macros.iter().rev().map(|known| &**known).filter(move |known| !is_later(known))
    }

    /// A declaration that is not in the tree, as under an `#ifdef` that is off. The nearest above is taken.
    fn left_out(&self, name: &str) -> Option<Meaning> {
        let files = || (0..).zip(self.stage.files.iter());
        let own = files().filter(|(_, file)| file.name == self.file.name).take(1);
        own.chain(files().filter(|(_, file)| file.name != self.file.name)).find_map(|(index, file)| {
            let tokens = lex(file.text.contains(name).then_some(&file.text)?, index);
            let is_above = |at: &usize| file.name != self.file.name || tokens[*at].span.start <= self.byte;
            let is_type = |word: &str| Type::named(word).is_some() || word.starts_with(char::is_uppercase);
            let declares = |at: &usize| {
                tokens[*at].is(name) && (is_type(&tokens[at - 1].text) || is_in("define struct", &tokens[at - 1].text))
            };
            let at = (1..tokens.len()).rev().filter(is_above).find(declares)?;
            let (ty, qualifier) = (text_at(&tokens, at - 1), text_at(&tokens, at.wrapping_sub(2)));
            let meaning = match (ty, text_at(&tokens, at + 1)) {
                ("define", _) => {
                    let length = tokens[at..].iter().position(|token| token.starts_line).unwrap_or(tokens.len() - at);
                    return Some(self.describe_macro(&Macro::parse(&tokens[at..][..length])?));
                }
                (_, "(") => {
                    Meaning::new(name, MeaningKind::Function, spell(&tokens[at - 1..=closing(&tokens, at + 1)?]))
                }
                _ if is_in("uniform attribute varying in out inout const", qualifier) && !qualifier.is_empty() => {
                    Meaning::new(name, MeaningKind::Variable, format!("{qualifier} {ty} {name}"))
                }
                _ => Meaning::new(name, MeaningKind::Variable, format!("{ty} {name}")),
            };
            Some(self.declared_at(meaning, tokens[at].span, is_in(FILLED_UNIFORMS, name)))
        })
    }

    /// The file or the chunk that a directive on the cursor's line names.
    fn named_file(&self) -> Option<Meaning> {
        let line = self.file.text[..self.byte as usize].matches('\n').count() as u32;
        let is_from_here = |file: &&File| file.included_at.is_some_and(|at| at.line == line && self.is_here(at));
        let is_quoted = |token: &&Token| token.kind == Kind::Quoted && token.span.line == line;
        let quoted = self.written.iter().find(is_quoted).map(|name| name.text.trim_matches('"'));
        let name = match self.stage.files.iter().find(is_from_here) {
            Some(chunk) if chunk.role != Role::User => {
                let about =
                    glossary::sentence(&chunk.name).unwrap_or("A chunk, which the manual's page on them lists.");
                let meaning = Meaning::new(&chunk.name, MeaningKind::Include, format!("#include {}", chunk.name));
                return Some(Meaning { about: about.into(), ..meaning });
            }
            Some(file) => file.name.clone(),
            None => {
                let path = self.file.path.with_file_name(quoted?);
                crate::platform::files::head(&path, 0).ok().map(|_| path.display().to_string())?
            }
        };
        let place = Diagnostic::new("").in_file(&name).places().first().cloned();
        Some(Meaning { about: format!("`{name}`"), place, ..Meaning::new(&name, MeaningKind::Include, "") })
    }
}
