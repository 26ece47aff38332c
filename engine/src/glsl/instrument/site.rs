//! Finding the place "just after line N", and reading an expression as if it were written there.

use std::ops::Range;

use crate::glsl::check::{Statement, TYPE_OF, Type};
use crate::glsl::file::{File, Role};
use crate::glsl::preprocess::Preprocessor;
use crate::glsl::token::{Kind, Span, Token};
use crate::glsl::{Diagnostic, Program, Stage, StageKind};

/// An expression at a line of the user's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Watch {
    pub stage: StageKind,
    /// The end of the file's name. `None` is the file that the stage starts from.
    pub file: Option<String>,
    /// 0 is the last of the function that the user's code starts in.
    pub line: u32,
    pub expression: String,
    /// What the stage gives out is meant, and no line or expression.
    pub is_result: bool,
}

/// Where code can be put that reads the expression.
pub(super) struct Site {
    /// The index of the token to put it before.
    at: usize,
    /// The statement that it needs braces around, to be a part of the same branch or loop.
    braced: Option<Range<usize>>,
    expression: Vec<Token>,
}

/// Stands for the expression in the code that is put at a site.
pub(super) const EXPRESSION: &str = "trefoil_expression";

impl Stage {
    /// The index of the user's file whose name ends so, or with `None` of their main one.
    pub fn users_file(&self, name: Option<&str>) -> Option<u32> {
        let find = |name: Option<&str>| {
            // A part of a JSON file is called `FILE#PART`.
            let has = |own: &str, name| std::path::Path::new(own).ends_with(name) || own.ends_with(&format!("#{name}"));
            self.files.iter().position(|file| file.role == Role::User && name.is_none_or(|name| has(&file.name, name)))
        };
        let own = name.is_none().then(|| find(Some(&self.name))).flatten();
        own.or_else(|| find(name)).map(|index| index as u32)
    }

    /// The line that closes the function where a file's code starts. Hooks have none, and their last stands in.
    fn end_of_entry(&self, file: u32) -> Option<u32> {
        let bodies = crate::glsl::outline::items(&self.tokens).into_iter().filter_map(|item| {
            let (name, end) = (&self.tokens[item.function?], &self.tokens[item.body.and(item.whole.last())?]);
            let name = name.text.trim_start_matches("trefoil_").trim_end_matches(char::is_numeric);
            let is_entry = matches!(name, "main" | "mainImage" | "mainCubemap");
            (end.span.file == file).then(|| (is_entry, self.files.of(end.span).line_number(end.span)))
        });
        bodies.max().map(|(_, line)| line)
    }

    pub(super) fn put(&mut self, site: &Site, code: &str) -> Result<(), Diagnostic> {
        let mut tokens = Vec::new();
        for token in self.generate(code)? {
            if token.is(EXPRESSION) { tokens.extend_from_slice(&site.expression) } else { tokens.push(token) }
        }
        let brace = |text| tokens.first().map(|first| first.replaced(Kind::Punctuation, text));
        let (open, close) = (brace("{"), brace("}"));
        let all = self.tokens_mut();
        site.braced.iter().for_each(|statement| drop(all.splice(statement.end..statement.end, close.clone())));
        all.splice(site.at..site.at, tokens);
        site.braced.iter().for_each(|statement| drop(all.splice(statement.start..statement.start, open.clone())));
        Ok(())
    }

    /// The expression's tokens, with the macros that are defined by that line expanded.
    fn read_expression(&mut self, text: &str, line: Span) -> Result<Vec<Token>, Diagnostic> {
        let mut preprocessor = Preprocessor::new(self.files.clone(), None);
        let later = |span: Span| span.file == line.file && span.line > line.line;
        self.macros.iter().filter(|own| !later(own.name.span)).for_each(|own| preprocessor.adopt(own.clone()));
        preprocessor.read(File::new("<expression>", text, Role::User))?;
        let Preprocessor { files, mut output, .. } = preprocessor;
        self.files = files;
        output.pop_if(|last| last.is(";"));
        if output.is_empty() {
            return Err(Diagnostic::new("the expression is empty"));
        }
        crate::glsl::stray::refuse(&self.files, &output)?;
        let mut depth = 0;
        let escapes = output.iter().any(|token| {
            depth += i32::from(token.is("(") || token.is("[")) - i32::from(token.is(")") || token.is("]"));
            depth < 0 || matches!(&*token.text, ";" | "{" | "}")
        });
        if escapes || depth != 0 {
            return Err(Diagnostic::new(format!("`{text}` is not one expression, with brackets that pair up")));
        }
        for index in 0..output.len() {
            let escaped = crate::glsl::old_names::escaped(&output[index].text);
            let called = output.get(index + 1).is_some_and(|next| next.is("("));
            let mut uses = self.tokens.windows(2).filter(|pair| pair[0].is(&escaped));
            if uses.any(|pair| pair[1].is("(") == called) {
                output[index] = output[index].replaced(Kind::Name, &escaped);
            }
        }
        Ok(output)
    }

    /// The places that count as just after a line, best first.
    fn places_after(&self, line: Span, statements: &[Statement]) -> Vec<(usize, Option<Range<usize>>)> {
        // A chunk's tokens stand at the line of its `#include`.
        let line_of = |index: usize| {
            let mut spans = std::iter::successors(self.tokens.get(index).map(|token| token.span), |&span| {
                self.files.of(span).included_at
            });
            spans.find(|span| span.file == line.file).map(|span| span.line)
        };
        let mut places = Vec::new();
        for Statement { tokens, alone } in statements {
            let Some(end) = line_of(tokens.end - 1) else { continue };
            let jumps =
                !tokens.is_empty() && matches!(&*self.tokens[tokens.start].text, "return" | "break" | "continue");
            let at = if jumps { tokens.start } else { tokens.end };
            places.push((end, tokens.end, at, alone.then(|| tokens.clone())));
        }
        let on_line: Vec<usize> = (0..self.tokens.len()).filter(|&index| line_of(index) == Some(line.line)).collect();
        let ends_here = places.iter().any(|place| place.0 == line.line);
        let last = on_line
            .last()
            .copied()
            .or_else(|| (0..self.tokens.len()).rfind(|&index| line_of(index).is_some_and(|own| own < line.line)));
        let Some(last) = last else { return Vec::new() };
        let in_function = crate::glsl::outline::items(&self.tokens).into_iter().find(|item| item.whole.contains(&last));
        let Some(body) =
            in_function.and_then(|item| item.body).filter(|body| !on_line.is_empty() || last + 1 < body.end)
        else {
            return Vec::new();
        };
        places.retain(|place| body.contains(&place.1));
        if !ends_here {
            // The line is blank, or a statement goes on past it, or it closes the function.
            let next = places.iter().map(|place| place.1).filter(|&end| end > last).min();
            let end = next.or(places.iter().map(|place| place.1).max());
            places.retain(|place| Some(place.1) == end);
            // Nothing after a blank line has run yet, but what stands before it is done.
            places.sort_by_key(|place| place.3.is_some() == on_line.is_empty());
        } else {
            places.retain(|place| place.0 == line.line);
            // Of `if (a) b;` on one line the whole is meant. On a line of its own, `b;` is.
            let own_line = |range: &Range<usize>| {
                line_of(range.start - 1) != line_of(range.start) && !self.tokens[range.start].is("{")
            };
            places.sort_by_key(|place| {
                (usize::MAX - place.1, place.3.as_ref().map_or(1, |range| if own_line(range) { 0 } else { 2 }))
            });
        }
        places.into_iter().map(|place| (place.2, place.3)).take(8).collect()
    }
}

impl Program {
    /// Finds where the expression can be read, and its type there.
    pub(super) fn site(&mut self, watch: &Watch) -> Result<(Site, Type), Diagnostic> {
        let (kind, stage) = (watch.stage, self.stage(watch.stage));
        let beyond = || Diagnostic::new("this shader is too unusual to probe").in_file(&stage.name);
        let statements = self.survey(kind)?.ok_or_else(beyond)?.statements;
        let file = stage.users_file(watch.file.as_deref()).ok_or_else(|| {
            Diagnostic::new(format!(
                "the {} shader has no file {}",
                kind.name(),
                watch.file.as_deref().unwrap_or("of yours")
            ))
        })?;
        let text = stage.files.of(Span { file, ..Span::default() });
        let number = if watch.line == 0 { stage.end_of_entry(file).unwrap_or(0) } else { watch.line };
        let Some(line) = text.span_of_line(number).map(|span| Span { file, ..span }) else {
            return Err(Diagnostic::new(format!("the shader has no line {number}")).in_file(&text.name));
        };
        let places = stage.places_after(line, &statements);
        let outside = Diagnostic::new(format!("line {number} is not inside a function that is compiled"));
        let outside = outside.at(&stage.files, line, "").with_help("choose a line between a function's braces");
        let expression = self.stage_mut(kind).read_expression(&watch.expression, line)?;
        let mut first_fault = None;
        for (at, braced) in places {
            let site = Site { at, braced, expression: expression.clone() };
            let mut trial = self.clone();
            trial.stage_mut(kind).put(&site, &format!("{TYPE_OF}({EXPRESSION});"))?;
            match trial.survey(kind).map(|findings| findings?.asked_type) {
                Ok(Some(ty)) => return Ok((site, ty)),
                Ok(None) => {}
                Err(fault) => _ = first_fault.get_or_insert(fault),
            }
        }
        Err(first_fault.unwrap_or(outside))
    }
}
