//! The preprocessor.
//!
//! The driver is handed text with no macros and no dead branches left. So a rewrite sees every use of a name,
//! each token knows where the user wrote it, and all drivers agree on what a directive means.

mod expand;
mod glslify;
mod include;
mod patch;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

pub(crate) use self::expand::Macro;
pub(crate) use self::glslify::Link;
pub(crate) use self::include::Includer;
use super::diagnostic::nearest;
use super::file::{File, Files, Role};
use super::token::{Kind, Span, Token, lex, spell, text_at};
use super::{Diagnostic, constant, stray};
use crate::platform::Ability;

/// How many tokens may be handled for one stage, which bounds what a runaway macro or include can cost.
const MAX_TOKENS: usize = 1_000_000;
/// The longest text, in bytes, that one file may have.
pub(crate) const MAX_FILE_SIZE: usize = 2 << 20;

pub(super) const DIRECTIVES: &str =
    "define undef include if ifdef ifndef elif else endif error pragma extension version line";

pub(crate) struct Preprocessor<'a> {
    pub files: Files,
    pub output: Vec<Token>,
    /// The `#extension` and `#pragma` lines that the driver must see, without their `#`.
    pub directives: Vec<Vec<Token>>,
    /// The macros that text after the prefix expands or asks about.
    pub used_macros: HashSet<String>,
    /// Every macro that has been defined, in order.
    pub definitions: Vec<Arc<Macro>>,
    /// What each `#pragma glslify` requires or exports.
    pub links: Vec<Link>,
    includer: Option<Includer<'a>>,
    macros: HashMap<String, Arc<Macro>>,
    expanding: Vec<Arc<Macro>>,
    /// The names of files that said `#pragma once`.
    once: Vec<String>,
    /// How deep in macro arguments.
    nesting: usize,
    /// How deep in includes and unrolled loops.
    depth: usize,
    spent: usize,
}

/// An `#if` whose `#endif` is yet to come.
struct Branch {
    at: Span,
    live: bool,
    /// No later `#elif` or `#else` can be live.
    settled: bool,
}

impl<'a> Preprocessor<'a> {
    pub fn new(files: Files, includer: Option<Includer<'a>>) -> Self {
        Preprocessor {
            files,
            output: Vec::new(),
            directives: Vec::new(),
            used_macros: HashSet::default(),
            definitions: Vec::new(),
            links: Vec::new(),
            includer,
            macros: HashMap::default(),
            expanding: Vec::new(),
            once: Vec::new(),
            nesting: 0,
            depth: 0,
            spent: 0,
        }
    }

    /// Appends a file to the output, and keeps its macros for the files that follow.
    pub fn read(&mut self, file: File) -> Result<(), Diagnostic> {
        #[cfg(feature = "diagnostics")]
        let file = match self.includer.and_then(|includer| includer.edit) {
            Some(edit) => edit(file),
            None => file,
        };
        let text = file.text.clone();
        let file = self.admit(file)?;
        self.run(&lex(&text, file))
    }

    /// Adds a file that is text, and within the limits. Returns its index.
    fn admit(&mut self, file: File) -> Result<u32, Diagnostic> {
        if file.text.len() > MAX_FILE_SIZE {
            let message = format!("this shader is longer than {} MiB, the limit", MAX_FILE_SIZE >> 20);
            return Err(Diagnostic::new(message).in_file(&file.name));
        }
        if file.text.contains('\0') {
            let error = Diagnostic::new("this file is not UTF-8 text: it is binary, or was saved as UTF-16");
            return Err(error.in_file(&file.name).with_help("save it as UTF-8"));
        }
        let cost = 100 + file.text.len() / 16;
        let file = self.files.add(file);
        self.spend(cost, Span { file, ..Span::default() }).map(|()| file)
    }

    fn error(&self, at: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(&self.files, at, "")
    }

    fn spend(&mut self, tokens: usize, at: Span) -> Result<(), Diagnostic> {
        self.spent += tokens;
        if self.spent > MAX_TOKENS {
            return Err(self.error(at, format!("this shader expands to more than {MAX_TOKENS} tokens, the limit")));
        }
        Ok(())
    }

    fn note_use(&mut self, name: &Token) {
        if self.files.role(name.span) != Role::Prefix && !self.used_macros.contains(&*name.text) {
            self.used_macros.insert(name.text.to_string());
        }
    }

    fn run(&mut self, tokens: &[Token]) -> Result<(), Diagnostic> {
        let mut branches: Vec<Branch> = Vec::new();
        // Expansion waits for a directive that could change it, so that an `#if` may stand among a macro's arguments.
        let mut pending = Vec::new();
        let mut rest = tokens;
        while let Some(first) = rest.first() {
            let length = rest[1..].iter().position(|token| token.starts_line).map_or(rest.len(), |next| next + 1);
            let line;
            (line, rest) = rest.split_at(length);
            self.spend(weight(line), first.span)?;
            let live = branches.last().is_none_or(|branch| branch.live);
            if !(first.starts_line && first.is("#")) {
                pending.extend_from_slice(if live { line } else { &[] });
            } else if !self.branch(line, &mut branches).map_err(|error| self.in_directive(line, error))? && live {
                self.flush(std::mem::take(&mut pending))?;
                rest = &rest[self.directive(line, rest).map_err(|error| self.in_directive(line, error))?..];
            }
        }
        if let Some(open) = branches.last() {
            return Err(self.error(open.at, "this `#if` is never closed").with_help("end it with `#endif`"));
        }
        self.flush(pending)
    }

    /// A pasted character is the likelier cause of any fault in a directive.
    fn in_directive(&self, line: &[Token], error: Diagnostic) -> Diagnostic {
        stray::pasted(&self.files, line).filter(|_| text_at(line, 1) != "error").unwrap_or(error)
    }

    fn flush(&mut self, pending: Vec<Token>) -> Result<(), Diagnostic> {
        let mut output = std::mem::take(&mut self.output);
        self.expand(pending, &mut output).map(|()| self.output = output)
    }

    /// Follows the line if it is one of the `#if` family.
    fn branch(&mut self, line: &[Token], branches: &mut Vec<Branch>) -> Result<bool, Diagnostic> {
        let (name, at) = (text_at(line, 1), whole(line));
        let settled = match name {
            "if" | "ifdef" | "ifndef" => branches.last().is_some_and(|outer| !outer.live),
            "elif" | "else" | "endif" => match branches.pop() {
                Some(branch) => branch.settled,
                None => return Err(self.error(at, format!("this `#{name}` has no `#if` before it"))),
            },
            _ => return Ok(false),
        };
        if name == "else" && text_at(line, 2) == "if" {
            return Err(self.error(whole(&line[..3]), "there is no `#else if`").with_help("write `#elif`"));
        }
        if name != "endif" {
            let live = !settled && self.condition(name, &line[2..], at)?;
            branches.push(Branch { at, live, settled: settled || live });
        }
        Ok(true)
    }

    fn is_defined(&mut self, name: Option<&Token>, at: Span) -> Result<bool, Diagnostic> {
        let name = name.filter(|name| name.is_name()).ok_or_else(|| self.error(at, "a macro's name is missing"))?;
        self.note_use(name);
        Ok(self.macros.contains_key(&*name.text))
    }

    fn condition(&mut self, directive: &str, tokens: &[Token], at: Span) -> Result<bool, Diagnostic> {
        match directive {
            "else" => return Ok(true),
            "ifdef" | "ifndef" => return Ok(self.is_defined(tokens.first(), at)? == (directive == "ifdef")),
            _ => {}
        }
        let (mut plain, mut expanded, mut index) = (Vec::new(), Vec::new(), 0);
        while let Some(token) = tokens.get(index) {
            if token.is("defined") {
                let bracket = usize::from(text_at(tokens, index + 1) == "(");
                let defined = self.is_defined(tokens.get(index + 1 + bracket), at)?;
                plain.push(token.replaced(Kind::Number, if defined { "1" } else { "0" }));
                index += 2 + 2 * bracket;
            } else {
                plain.push(token.clone());
                index += 1;
            }
        }
        self.expand(plain, &mut expanded)?;
        expanded.iter().filter(|token| token.is_name()).for_each(|name| self.note_use(name));
        constant::evaluate(&expanded, &|_| Some(0)).map(|value| value != 0).ok_or_else(|| {
            self.error(at, format!("`#{directive}` cannot work out `{}`", spell(&expanded)))
                .with_help("it takes whole numbers and `defined(NAME)`; use `#ifdef` for a macro with no value")
        })
    }

    /// Follows any other directive, and returns how many of the tokens after it were used up.
    fn directive(&mut self, line: &[Token], after: &[Token]) -> Result<usize, Diagnostic> {
        let (at, rest) = (whole(line), line.get(2..).unwrap_or_default());
        // The driver would get these, or they would do nothing in silence.
        let strict = if matches!(text_at(line, 1), "extension" | "version") { line.len() } else { line.len().min(3) };
        if let Some(fault) = stray::pasted(&self.files, &line[..strict]).filter(|_| text_at(line, 1) != "error") {
            return Err(fault);
        }
        match (text_at(line, 1), text_at(line, 2)) {
            ("define", _) => self.define(rest, at)?,
            ("undef", name) => drop(self.macros.remove(name)),
            ("include", _) | ("pragma", "glslify") => self.include(line, at)?,
            ("error", _) => return Err(self.error(at, format!("#error {}", spell(rest)))),
            ("pragma", "unroll_loop_start") => return self.unroll(after),
            ("pragma", "once") => self.once.push(self.files.of(at).name.clone()),
            ("extension", _) | ("pragma", "STDGL" | "optimize" | "debug") => self.directives.push(line[1..].to_vec()),
            ("version", _) => self.directives.push(line.to_vec()),
            ("pragma" | "line" | "", _) => {}
            (unknown, _) => {
                Ability::FullGlsl.assert_enabled();
                let similar = nearest(unknown, DIRECTIVES.split(' ')).map(|name| format!("#{name}"));
                return Err(self
                    .error(whole(&line[..2]), format!("there is no directive `#{unknown}`"))
                    .suggesting(similar));
            }
        }
        Ok(0)
    }

    fn define(&mut self, line: &[Token], at: Span) -> Result<(), Diagnostic> {
        let Some(new) = Macro::parse(line) else {
            let help = "write `#define NAME value` or `#define NAME(a, b) value`";
            return Err(self.error(at, "this `#define` is not well formed").with_help(help));
        };
        let name = new.name.text.to_string();
        // What the engine defines gives way, as it cannot know which names a shader wants for itself.
        let old = self.macros.get(&name).filter(|old| self.files.role(old.name.span) != Role::Prefix);
        if let Some(old) = old.filter(|old| !old.same_as(&new)) {
            let error = self.error(new.name.span, format!("the macro `{name}` is already defined, with another value"));
            let error = error.at(&self.files, old.name.span, "first defined here");
            return Err(error.with_help(format!("remove one of the two, or write `#undef {name}` between them")));
        }
        self.adopt(Arc::new(new));
        Ok(())
    }

    pub fn adopt(&mut self, definition: Arc<Macro>) {
        self.macros.insert(definition.name.text.to_string(), definition.clone());
        self.definitions.push(definition);
    }
}

/// What the tokens count as. A long word counts as many, since each copy of it costs its length.
fn weight(tokens: &[Token]) -> usize {
    tokens.iter().map(|token| 1 + token.text.len() / 64).sum()
}

/// The span of a line's tokens.
pub(crate) fn whole(line: &[Token]) -> Span {
    line.iter().map(|token| token.span).reduce(Span::to).unwrap_or_default()
}
