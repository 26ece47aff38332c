//! Tokens that cannot stand where they do.

use std::ops::Range;

use super::foreign;
use crate::glsl::check::built_ins::{KEYWORDS, RESERVED, is_in};
use crate::glsl::check::scope::Symbol;
use crate::glsl::check::types::{BASIC_NAMES, SAMPLERS};
use crate::glsl::check::{Checker, Stop};
use crate::glsl::file::Role;
use crate::glsl::token::{Kind, Span};
use crate::glsl::{Diagnostic, nearest};

impl Checker<'_> {
    /// The next token as a message names it.
    fn found(&self) -> String {
        if self.peek().is_empty() { "the end of the shader".into() } else { format!("`{}`", self.peek()) }
    }

    fn starts_line(&self, index: usize) -> bool {
        let line = |index: usize| self.tokens.get(index).map(|token| (token.span.file, token.span.line));
        line(index) != line(index.wrapping_sub(1))
    }

    /// A fault in the gap before the next token. Drivers blame that token, which may be many lines further down.
    fn gap(&self, message: String, label: &str) -> Diagnostic {
        let before = self.span(&(self.at.saturating_sub(1)..self.at));
        Diagnostic::new(message).at(&self.stage.files, before.after(), label)
    }

    /// `wanted` should have come next.
    pub(in crate::glsl::check) fn missing(&self, wanted: &str) -> Diagnostic {
        let next = self.peek();
        if let Some(fault) = self.faulty_macro() {
            return fault;
        }
        if let Some(own) = foreign::variable_for(next).filter(|_| matches!(next, "and" | "or")) {
            return self.fault_at(self.at, format!("GLSL has no `{next}`")).with_help(format!("write `{own}`"));
        }
        let operand = next == "("
            || self.tokens.get(self.at).is_some_and(|token| matches!(token.kind, Kind::Name | Kind::Number));
        let same_line = !self.starts_line(self.at);
        let statement_follows =
            is_in(KEYWORDS, next) || self.is_name(self.at + 1) || self.text(self.at + 1).ends_with('=');
        match wanted {
            ";" if same_line && matches!(next, ")" | "]") => self
                .fault_at(self.at, format!("this `{next}` closes nothing"))
                .with_help("delete it, or add the bracket that it should close"),
            ";" if next == ":" => {
                self.fault_at(self.at, "a statement ends with a semicolon, not a colon").with_help("write `;`")
            }
            ";" if same_line && operand && !statement_follows && self.text(self.at + 1) != "{" => self
                .gap(format!("an operator or a `;` is missing before {}", self.found()), "")
                .with_help("to multiply, write `*`"),
            ";" => self.gap("a semicolon is missing".into(), "add `;` here"),
            ")" if operand && !statement_follows => {
                self.gap(format!("a `,` or an operator is missing before {}", self.found()), "add it here")
            }
            ")" if operand && same_line && self.type_named(next).is_some() => {
                self.gap("a `,` is missing".into(), "add it here")
            }
            ")" | "]" => {
                let mut depth = 0;
                let open = (0..self.at).rev().find(|&index| {
                    depth += i32::from(matches!(self.text(index), ")" | "]"))
                        - i32::from(matches!(self.text(index), "(" | "["));
                    depth < 0
                });
                self.also(
                    self.gap(format!("a `{wanted}` is missing"), &format!("add `{wanted}` here")),
                    open,
                    "to close this",
                )
            }
            _ => self.gap(format!("expected `{wanted}`, but found {}", self.found()), &format!("add `{wanted}` here")),
        }
    }

    /// A `#define` written as if it were a statement breaks each line that uses it.
    fn faulty_macro(&self) -> Option<Diagnostic> {
        let near = self.tokens.iter().skip(self.at.saturating_sub(1)).take(2);
        let (token, span) = near.filter(|token| token.is(";") || token.is("=")).find_map(|token| {
            Some((token, token.spelt_at.filter(|&span| self.stage.files.role(span) == Role::User)?))
        })?;
        let files = &self.stage.files;
        let fault = Diagnostic::new(format!("this `{}` becomes part of the macro's value", &*token.text));
        Some(
            fault
                .at(files, span, "")
                .at(files, token.span, "and so lands here")
                .with_help("delete it: write `#define NAME value`"),
        )
    }

    pub(in crate::glsl::check) fn not_a_value(&self) -> Diagnostic {
        let (before, next) = (self.text(self.at.wrapping_sub(1)), self.peek());
        let fault = self.fault_at(self.at, format!("expected a value, but found {}", self.found()));
        self.faulty_macro().unwrap_or_else(|| match (before, next) {
            ("*", "*") => self.fault(self.at - 1..self.at + 1, "GLSL has no `**`", "").with_help("write `pow(x, y)`"),
            ("==" | "!=", "=") => self
                .fault(self.at - 1..self.at + 1, format!("GLSL has no `{before}=`"), "")
                .with_help(format!("write `{before}`")),
            (",", ")") => self.fault_at(self.at - 1, "nothing follows this comma").with_help("delete it"),
            _ if self.starts_line(self.at) && !matches!(before, ";" | "{" | "}") => {
                self.gap(format!("a value is missing after `{before}`"), "")
            }
            _ => fault,
        })
    }

    /// The type named at `at` stands where a value should.
    pub(in crate::glsl::check) fn misplaced_type(&self, at: usize) -> Diagnostic {
        let (ty, before) = (self.text(at), self.text(at.wrapping_sub(1)));
        if self.starts_line(at) && before != "(" {
            return self.fault_at(at - 1, format!("the statement is unfinished: a value must follow `{before}`"));
        }
        let fault = self.fault_at(at, format!("`{ty}` is a type, but a value is expected here"));
        match self.peek() {
            ")" => fault.with_help(format!("GLSL has no `({ty}) x` casts: write `{ty}(x)`")),
            name if self.is_name(self.at) => fault.with_help(format!("leave the type out, and write only `{name}`")),
            _ => fault.with_help(format!("make a value with `{ty}(...)`")),
        }
    }

    pub(in crate::glsl::check) fn not_a_type(&self, qualifiers: &Range<usize>) -> Stop {
        let (at, word, next) = (self.at, self.peek(), self.text(self.at + 1));
        let structs =
            self.scopes.all().filter(|(_, symbol)| matches!(symbol, Symbol::Struct(..))).map(|(name, _)| name);
        let types = BASIC_NAMES.split(' ').chain(SAMPLERS.split(' ')).chain(structs);
        let known = self.scopes.get(word).is_some() || is_in("if for while return else", word);
        let untyped = matches!(next, "=" | ";" | "," | ")" | "[" | "(" | ":");
        let fault = |message: String| self.fault_at(at, message);
        self.unless_extended(if !self.is_name(at) {
            self.faulty_macro().unwrap_or_else(|| match self.text(at.wrapping_sub(1)) {
                "," => self.fault_at(at - 1, "nothing follows this comma").with_help("delete it"),
                ";" if word == "{" => {
                    self.fault_at(at - 1, "this `;` parts a function from its body").with_help("delete it")
                }
                _ => fault(format!("expected a declaration, but found {}", self.found())),
            })
        } else if known && qualifiers.is_empty() && self.scopes.is_global() && !matches!(next, "," | ")") {
            fault("a statement must be inside a function".into()).with_help("move it into `main`")
        } else if is_in("let var auto function def fn func", word) {
            let example = if is_in("let var auto", word) { "float x = 1.0;" } else { "float f(float x) { ... }" };
            fault(format!("GLSL has no `{word}`")).with_help(format!("write the type in its place, as in `{example}`"))
        } else if is_in("static inline extern public", word) {
            fault(format!("GLSL has no `{word}`")).with_help("delete it")
        } else if is_in("define include ifdef endif version", word) {
            fault(format!("`{word}` needs a `#` before it")).with_help(format!("write `#{word}`"))
        } else if untyped && !is_in(RESERVED, word) && nearest(word, BASIC_NAMES.split(' ')).is_none() {
            let ty = if next == "(" { "void" } else { "float" };
            fault(format!("`{word}` needs a type before it")).with_help(format!("write one, as in `{ty} {word}`"))
        } else if let Some(fault) = self.switched_off(at) {
            fault
        } else if let Some(help) = self.chunk_to_include(at) {
            fault(format!("there is no type `{word}`")).with_help(help)
        } else if let Some(own) = foreign::type_for(word) {
            fault(format!("there is no type `{word}`"))
                .with_help(format!("that is another language's name: in GLSL, write `{own}`"))
        } else {
            let before_type = self.type_named(next).is_some() || self.is_qualifier(next);
            let keyword = nearest(word, KEYWORDS.split(' '));
            let similar = if before_type { keyword } else { nearest(word, types).or(keyword) };
            let what = if before_type || similar.is_some_and(|own| is_in(KEYWORDS, own)) { "keyword" } else { "type" };
            fault(format!("`{word}` is not a {what}")).suggesting(similar)
        })
    }

    /// A declaration's name should have come next.
    pub(in crate::glsl::check) fn not_a_name(&self) -> Diagnostic {
        let (at, word) = (self.at, self.peek());
        let token = self.tokens.get(at);
        if let Some((used, spelt)) = token.and_then(|token| Some((token.span, token.spelt_at?))) {
            let files = &self.stage.files;
            let fault =
                Diagnostic::new(format!("`{}` is already defined, as a macro", files.of(used).split_line(used)[1]));
            let fault = fault.at(files, used, "").at(files, spelt, "defined here");
            return fault.with_help("delete this declaration, or choose another name");
        }
        match self.text(at.wrapping_sub(1)) {
            "}" => self.gap("a semicolon is missing after the `}`".into(), "add `;` here"),
            "," if self.starts_line(at) || self.is_name(at + 1) => {
                self.fault_at(at - 1, "a declaration ends with a semicolon, not a comma").with_help("write `;`")
            }
            "," if token.is_some_and(|token| token.kind == Kind::Number) => self
                .fault_at(at - 1, "a comma here starts another variable")
                .with_help("write decimals as `0.5`, and vectors as `vec2(1.0, 2.0)`"),
            _ if word.starts_with("gl_") => self
                .fault_at(
                    at,
                    format!("`{word}` cannot be declared: names that start with `gl_` are already GLSL's own"),
                )
                .with_help("use it without declaring it, or choose another name"),
            _ if self.is_qualifier(word) && self.is_name(at + 1) && !self.starts_line(at) => {
                self.fault_at(at, format!("`{word}` must come before the type"))
            }
            _ if self.is_name(at) && !self.starts_line(at) => self
                .fault_at(at, format!("`{word}` is a reserved word, so it cannot be a name"))
                .with_help(format!("choose another, such as `{word}Value`")),
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
                self.fault_at(at, "a name cannot start with a digit")
            }
            before => self.gap(format!("a name is missing after `{before}`"), ""),
        }
    }

    /// A `\` at the end of a comment makes the next line a part of it.
    pub(in crate::glsl::check) fn swallowed_line(&self) -> Option<Diagnostic> {
        let mut own = (0..).zip(self.stage.files.iter()).filter(|(_, file)| file.role == Role::User);
        let span = own.find_map(|(index, file)| {
            let mut pairs = (0..).zip(file.text.lines().zip(file.text.lines().skip(1)));
            let is_code = |line: &str| !line.trim().is_empty() && !line.trim().starts_with("//");
            let (line, _) =
                pairs.find(|(_, (line, next))| line.ends_with('\\') && line.contains("//") && is_code(next))?;
            let whole = file.span_of_line(file.offset.0 + line + 1)?;
            Some(Span { file: index, start: whole.end - 1, ..whole })
        })?;
        let fault = Diagnostic::new("a comment ends in `\\`, which makes the next line a comment too");
        Some(fault.at(&self.stage.files, span, "").with_help("delete it, or put something after it"))
    }

    /// If the braces do not pair up, that is the cause of any fault after the one that indentation shows to be odd.
    pub(in crate::glsl::check) fn unbalanced_brace(&self) -> Option<Diagnostic> {
        let indent = |span: Span| {
            let line = self.stage.files.of(span).split_line(span)[0];
            line.len() - line.trim_start().len()
        };
        let (mut open, mut odd, mut extra) = (Vec::new(), None, None);
        for (index, token) in self.tokens.iter().enumerate() {
            if token.is("{") {
                open.push(index);
            } else if token.is("}") {
                match open.pop() {
                    None => extra = extra.or(Some(index)),
                    Some(start) if self.starts_line(index) && indent(self.tokens[start].span) != indent(token.span) => {
                        odd = odd.or(Some((start, index)).filter(|_| self.role(index) == Role::User));
                    }
                    Some(_) => {}
                }
            }
        }
        let (at, noticed, message, help) = match (open.last(), extra) {
            (_, Some(extra)) => {
                let at = odd.map_or(extra, |pair| pair.1.min(extra));
                (at, at, "this `}` has no `{` to close", "delete it, or add the `{` that is missing above")
            }
            (Some(&unclosed), None) => {
                let at = odd.map_or(unclosed, |pair| pair.0);
                // Until the text is no longer indented past the brace, nothing is amiss.
                let level = indent(self.tokens[at].span);
                let ends = |&index: &usize| self.starts_line(index) && indent(self.tokens[index].span) <= level;
                let noticed = (at + 1..self.tokens.len()).find(ends).unwrap_or(self.tokens.len());
                (at, noticed, "this `{` is never closed", "add `}` where its block should end")
            }
            (None, None) => return None,
        };
        (self.at >= noticed).then(|| self.fault_at(at, message).with_help(help))
    }
}
