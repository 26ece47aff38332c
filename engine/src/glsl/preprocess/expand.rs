//! Macros and their expansion.

use std::sync::Arc;

use super::{Preprocessor, weight};
use crate::glsl::Diagnostic;
use crate::glsl::token::{Kind, Span, Token, lex, text_at};
use crate::platform::Ability;

const MAX_NESTING: usize = 64;

pub(crate) struct Macro {
    pub name: Token,
    /// `None` for a macro that takes no brackets.
    pub parameters: Option<Vec<Token>>,
    pub body: Vec<Token>,
}

impl Macro {
    /// Reads what follows `#define`.
    pub fn parse(line: &[Token]) -> Option<Macro> {
        let (name, rest) = line.split_first().filter(|(name, _)| name.is_name())?;
        if !rest.first().is_some_and(|open| open.is("(") && !open.after_space) {
            return Some(Macro { name: name.clone(), parameters: None, body: rest.to_vec() });
        }
        Ability::FullGlsl.assert_enabled();
        let close = rest.iter().position(|token| token.is(")"))?;
        let lists = rest[1..close].split(|token| token.is(",")).filter(|_| close > 1);
        let parameters = lists.map(|list| list.first().filter(|name| name.is_name() && list.len() == 1).cloned());
        let parameters = Some(parameters.collect::<Option<_>>()?);
        Some(Macro { name: name.clone(), parameters, body: rest[close + 1..].to_vec() })
    }

    pub fn same_as(&self, other: &Macro) -> bool {
        self.body.iter().map(|token| &*token.text).eq(other.body.iter().map(|token| &*token.text))
    }
}

/// What is left to read, last first. `None` marks the end of the innermost macro's expansion.
type Input = Vec<Option<Token>>;

impl Preprocessor<'_> {
    /// Appends the tokens to `output` with every macro expanded.
    pub(super) fn expand(&mut self, tokens: Vec<Token>, output: &mut Vec<Token>) -> Result<(), Diagnostic> {
        let mut input: Input = tokens.into_iter().rev().map(Some).collect();
        while let Some(mut token) = self.next(&mut input) {
            let found = if token.is_name() && !token.spent { self.macros.get(&*token.text).cloned() } else { None };
            let Some(found) = found else {
                output.push(if token.is("__LINE__") { self.line_number(&token) } else { token });
                continue;
            };
            token.spent = self.expanding.iter().any(|open| Arc::ptr_eq(open, &found));
            let called = || input.iter().rev().flatten().next().is_some_and(|next| next.is("("));
            if token.spent || (found.parameters.is_some() && !called()) {
                output.push(token);
                continue;
            }
            self.note_use(&token);
            if self.expanding.len() + self.nesting >= MAX_NESTING {
                return Err(self.error(token.span, format!("macros are nested more than {MAX_NESTING} deep")));
            }
            let arguments = match &found.parameters {
                Some(parameters) => self.arguments(&token, parameters.len(), &mut input)?,
                None => Vec::new(),
            };
            let expansion = self.substitute(&token, &found, &arguments)?;
            self.expanding.push(found);
            input.push(None);
            input.extend(expansion.into_iter().rev().map(Some));
        }
        Ok(())
    }

    fn line_number(&self, token: &Token) -> Token {
        token.replaced(Kind::Number, &self.files.of(token.span).line_number(token.span).to_string())
    }

    fn next(&mut self, input: &mut Input) -> Option<Token> {
        loop {
            match input.pop()? {
                Some(token) => return Some(token),
                None => self.expanding.pop(),
            };
        }
    }

    fn arguments(&mut self, name: &Token, wanted: usize, input: &mut Input) -> Result<Vec<Vec<Token>>, Diagnostic> {
        Ability::FullGlsl.assert_enabled();
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        self.next(input);
        loop {
            self.spend(1, name.span)?;
            let Some(token) = self.next(input) else {
                return Err(self.error(name.span, format!("the `(` after `{}` is never closed", &*name.text)));
            };
            match &*token.text {
                ")" if depth == 0 => break,
                "," if depth == 0 => arguments.push(std::mem::take(&mut current)),
                text => {
                    depth += i32::from(text == "(") - i32::from(text == ")");
                    current.push(token);
                }
            }
        }
        if wanted > 0 || !current.is_empty() {
            arguments.push(current);
        }
        if arguments.len() != wanted {
            let given = arguments.len();
            let message = format!("the macro `{}` takes {wanted} argument(s) but is given {given}", &*name.text);
            return Err(self.error(name.span, message));
        }
        Ok(arguments)
    }

    fn substitute(&mut self, name: &Token, used: &Macro, arguments: &[Vec<Token>]) -> Result<Vec<Token>, Diagnostic> {
        let mut output: Vec<Token> = Vec::new();
        for (index, token) in used.body.iter().enumerate().filter(|(_, token)| !token.is("##")) {
            let start = output.len();
            let joins_last = text_at(&used.body, index.wrapping_sub(1)) == "##";
            let parameter = used.parameters.iter().flatten().position(|parameter| parameter.is(&token.text));
            let argument = parameter.and_then(|index| arguments.get(index));
            self.spend(
                argument.map_or(0, |raw| weight(raw)) + arguments.len() / 8 + weight(&used.body[index..=index]),
                name.span,
            )?;
            match argument {
                None => output.push(Token { span: name.span, spelt_at: Some(token.span), ..token.clone() }),
                Some(raw) if joins_last || text_at(&used.body, index + 1) == "##" => output.extend_from_slice(raw),
                Some(raw) => {
                    Ability::FullGlsl.assert_enabled();
                    self.nesting += 1;
                    self.expand(raw.clone(), &mut output)?;
                    self.nesting -= 1;
                }
            }
            if let Some(first) = output.get_mut(start) {
                first.after_space = if index == 0 { name.after_space } else { token.after_space };
            }
            if joins_last && start > 0 && start < output.len() {
                let right = output.remove(start);
                output[start - 1] = self.join(&output[start - 1], &right, name.span)?;
            }
        }
        Ok(output)
    }

    fn join(&mut self, left: &Token, right: &Token, at: Span) -> Result<Token, Diagnostic> {
        Ability::FullGlsl.assert_enabled();
        let text = format!("{}{}", &*left.text, &*right.text);
        self.spend(text.len(), at)?;
        match &lex(&text.as_str().into(), 0)[..] {
            [only] => Ok(left.replaced(only.kind, &only.text)),
            _ => Err(self.error(at, format!("`##` makes `{text}`, which is not one word"))),
        }
    }
}
