//! `#include` and `#pragma unroll_loop_start`: the directives that repeat text.

use std::sync::Arc;

use super::{Link, Macro, Preprocessor, whole};
use crate::glsl::diagnostic::nearest;
use crate::glsl::file::{File, Includes, NoIncludes, Role};
use crate::glsl::patches::{self, Patches};
use crate::glsl::token::{Kind, Span, Token, closing, spell, text_at};
use crate::glsl::{Diagnostic, Stage, chunks, constant};
use crate::platform::Ability;

type Include = fn(&mut Preprocessor, &dyn Includes, &[Token], Span) -> Result<(), Diagnostic>;
type Finish = fn(&mut Stage, Option<&Patches>, &[Link]) -> Result<(), Diagnostic>;

/// The way to all that comes through `#include`, so that a program whose shaders have none does not link it.
#[derive(Clone, Copy)]
pub(crate) struct Includer<'a> {
    files: &'a dyn Includes,
    include: Include,
    /// What each file is passed through, so that a fix can be tried.
    #[cfg_attr(not(feature = "diagnostics"), allow(dead_code))]
    pub(in crate::glsl) edit: Option<&'a dyn Fn(File) -> File>,
    /// What goes among the chunks of a built-in material.
    patches: Option<&'a Patches>,
    finish: Finish,
    pub(in crate::glsl) join_hooks: fn(&mut Stage) -> Result<(), Diagnostic>,
    pub(in crate::glsl) with_old_rules: crate::glsl::book::Assemble,
    pub(in crate::glsl) adopt_shadertoy: fn(&crate::glsl::Input, &Stage) -> Result<Stage, Diagnostic>,
}

impl<'a> Includer<'a> {
    pub const CHUNKS: Self = Self::new(&NoIncludes);

    pub const fn new(files: &'a dyn Includes) -> Self {
        Self {
            files,
            edit: None,
            patches: None,
            include: |this, files, line, whole| this.include_from(files, line, whole),
            finish: |stage, patches, links| {
                stage.link_modules(links)?;
                stage.refuse_stray_output(patches.is_some())?;
                patches.map_or(Ok(()), |patches| patches.join(stage))
            },
            join_hooks: Stage::join_hooks,
            with_old_rules: crate::glsl::book::with_old_rules,
            adopt_shadertoy: crate::glsl::shadertoy::adopt,
        }
    }

    pub fn patching(self, patches: &'a Patches) -> Self {
        Self { patches: Some(patches), ..self }
    }

    pub fn editing(self, edit: Option<&'a dyn Fn(File) -> File>) -> Self {
        Self { edit, ..self }
    }

    pub(in crate::glsl) fn common(self) -> Option<File> {
        self.files.common()
    }

    /// Settles the names of the modules and patches that a stage was read from.
    pub(in crate::glsl) fn finish(self, stage: &mut Stage, links: &[Link]) -> Result<(), Diagnostic> {
        (self.finish)(stage, self.patches, links)
    }
}

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, line: &[Token], whole: Span) -> Result<(), Diagnostic> {
        let includer = self.includer.ok_or_else(|| self.error(whole, "nothing can be included here"))?;
        (includer.include)(self, includer.files, line, whole)
    }

    fn include_from(&mut self, files: &dyn Includes, line: &[Token], at: Span) -> Result<(), Diagnostic> {
        let line = line.split_last().filter(|(last, _)| last.is(";")).map_or(line, |(_, rest)| rest);
        if text_at(line, 1) == "pragma" {
            return self.glslify(files, line);
        }
        let file = match &line[2..] {
            [open, name @ .., close] if open.is("<") && close.is(">") => {
                let (name, named_at, from) = (spell(name), open.span.to(close.span), self.files.of(at));
                if let Some(patches) =
                    self.includer.and_then(|includer| includer.patches).filter(|_| from.name == patches::TEMPLATE)
                {
                    return self.patched(patches, &name, at);
                }
                if from.role == Role::Chunk && self.is_replaced(&name) {
                    return Ok(());
                }
                match self.chunk(&name, named_at) {
                    Err(_) if name.contains(['/', '.']) => {
                        self.users_file(files, &line[3..line.len() - 1], "include")?
                    }
                    chunk => chunk?,
                }
            }
            [first, ..] if !first.is("<") && !first.is("\"") => self.users_file(files, &line[2..], "include")?,
            _ => {
                let help = "write `#include \"file.glsl\"` for a file of yours, or `#include <name>` for a chunk";
                return Err(self.error(at, "this `#include` names no file").with_help(help));
            }
        };
        self.enter(file, at)
    }

    /// Reads the file that the directive at `at` asks for.
    pub(super) fn enter(&mut self, mut file: File, at: Span) -> Result<(), Diagnostic> {
        if self.once.contains(&file.name) {
            return Ok(());
        }
        self.refuse_cycle(at)?;
        file.included_at = Some(at);
        self.nested(at, |this| this.read(file))
    }

    /// The file at a path that is in either kind of quotes, or in none.
    pub(super) fn users_file(&self, files: &dyn Includes, path: &[Token], verb: &str) -> Result<File, Diagnostic> {
        let (spelt, at) = (spell(path), whole(path));
        let name = spelt.trim_matches(['"', '\'']);
        files.find(name, self.files.of(at)).map_err(|(reason, similar)| {
            let chunk = chunks::find(name).map(|_| format!("<{name}>"));
            let error = self.error(at, format!("cannot {verb} \"{name}\": {reason}"));
            match similar.map(|similar| spelt.replacen(name, &similar, 1)).or(chunk) {
                Some(meant) => error.suggesting(Some(meant)),
                None => package_advice(name, verb).into_iter().fold(error, Diagnostic::with_help),
            }
        })
    }

    pub(super) fn chunk(&self, name: &str, at: Span) -> Result<File, Diagnostic> {
        if let Some(text) = chunks::find(name) {
            return Ok(File::new(format!("<{name}>"), text, Role::Chunk));
        }
        let error = self.error(at, format!("there is no chunk `<{name}>`"));
        Err(match chunks::renamed(name).or_else(|| nearest(name, chunks::NAMES.iter().copied())) {
            Some(similar) => error.suggesting(Some(format!("<{similar}>"))),
            None => error.with_help(format!("a file of your own goes in quotes: `#include \"{name}\"`")),
        })
    }

    /// A file with include guards may be entered again, so a cycle is the same directive reached from itself.
    fn refuse_cycle(&self, at: Span) -> Result<(), Diagnostic> {
        let outer: Vec<Span> = std::iter::successors(Some(at), |&span| self.files.of(span).included_at).collect();
        let name = |span: &Span| self.files.of(*span).name.as_str();
        let again = outer.iter().skip(1).position(|span| span.start == at.start && name(span) == name(&at));
        let Some(length) = again else { return Ok(()) };
        let names: Vec<&str> = outer[..=length + 1].iter().rev().map(name).collect();
        let message = format!("these files include each other in a cycle: {}", names.join(" -> "));
        let error = Diagnostic::new(message).at(&self.files, outer[length + 1], "");
        Err(error.with_help("remove one `#include`, or start each file with `#pragma once`"))
    }

    /// Writes out the loop that `tokens` start with, once for each index, and returns its length. A loop of
    /// another form than `for (int i = A; i < B; i++) { }` is left as it is.
    pub(super) fn unroll(&mut self, tokens: &[Token]) -> Result<usize, Diagnostic> {
        Ability::FullGlsl.assert_enabled();
        let Some(close) = tokens.first().filter(|first| first.is("for")).and_then(|_| closing(tokens, 1)) else {
            return Ok(0);
        };
        let Some(end) = closing(tokens, close + 1).filter(|_| close > 1 && text_at(tokens, close + 1) == "{") else {
            return Ok(0);
        };
        self.spend(end, tokens[0].span)?;
        let mut header = Vec::new();
        self.expand(tokens[2..close].to_vec(), &mut header)?;
        let parts: Vec<&[Token]> = header.split(|token| token.is(";")).collect();
        let [[ty, index, equals, first @ ..], [_, less, limit @ ..], [a, b]] = parts[..] else { return Ok(0) };
        let plain = ty.is("int") && equals.is("=") && less.is("<") && (a.is("++") || b.is("++"));
        let bound = |tokens| constant::evaluate(tokens, &|_| None).filter(|_| plain);
        let (Some(first), Some(limit)) = (bound(first), bound(limit)) else { return Ok(0) };

        const INDEX: &str = "UNROLLED_LOOP_INDEX";
        let outer = self.macros.remove(INDEX);
        for value in first..limit {
            let number = index.replaced(Kind::Number, &value.to_string());
            let constant =
                [ty.replaced(Kind::Name, "const"), ty.clone(), index.clone(), equals.clone(), number.clone()];
            self.output.push(tokens[close + 1].clone());
            self.output.extend(constant);
            self.output.push(equals.replaced(Kind::Punctuation, ";"));
            self.macros
                .insert(INDEX.into(), Arc::new(Macro { name: index.clone(), parameters: None, body: vec![number] }));
            self.spend(8, ty.span)?;
            self.nested(ty.span, |this| this.run(&tokens[close + 2..=end]))?;
        }
        self.macros.remove(INDEX);
        self.macros.extend(outer.map(|outer| (INDEX.into(), outer)));
        Ok(end + 1)
    }

    pub(super) fn nested(
        &mut self,
        at: Span,
        inner: impl FnOnce(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        const MAX_DEPTH: usize = 32;
        if self.depth >= MAX_DEPTH {
            return Err(self.error(at, format!("includes and unrolled loops are nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        inner(self).map(|()| self.depth -= 1)
    }
}

/// How to get a file that is missing, if it may be a library's.
fn package_advice(name: &str, verb: &str) -> Vec<String> {
    const ON_PATH: &str = "on the include path: `-I FOLDER` in the tool, or `Shader::with_include_path`";
    let first = name.split('/').next().unwrap_or_default();
    if name.split('/').any(|part| part == "lygia") && first.starts_with('.') {
        vec!["lygia is a library of its own: clone or copy it to that place".into()]
    } else if name.split('/').any(|part| part == "lygia") {
        let places = "run `npm install lygia` in this file's folder or one above it, or clone it beside this file";
        vec![format!("lygia is a library of its own: {places}"), format!("or put the folder that holds it {ON_PATH}")]
    } else if first.is_empty() || first.starts_with('.') || name.contains(':') {
        Vec::new()
    } else if verb == "require" {
        let package: Vec<&str> = name.split('/').take(1 + usize::from(name.starts_with('@'))).collect();
        vec![format!(
            "if `{0}` is a package, run `npm install {0}`, or put the folder that holds it {ON_PATH}",
            package.join("/")
        )]
    } else {
        vec![format!("if it is in another folder, put that {ON_PATH}")]
    }
}
