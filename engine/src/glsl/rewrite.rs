//! The edits that batching, deforming, shadows and probing are made of.
//!
//! Each keeps every token's origin, and leaves the stage as it was when it gives a reason instead.

use std::ops::Range;

use super::Diagnostic;
use super::file::{File, Role};
use super::outline::{self, PRECISIONS};
use super::preprocess::{Includer, Preprocessor};
use super::stage::{Language, Stage};
use super::token::{Kind, Token, lex, spell, text_at};

impl Stage {
    /// Turns a uniform or an input into a plain global, for a wrapper to fill. False if there is none so named.
    pub fn globalize(&mut self, name: &str) -> Result<bool, String> {
        let tokens = &self.tokens[..];
        let Some((item, index)) = self.declaration(name) else {
            let in_block = self.uniforms().iter().any(|member| member.is(name));
            return if in_block { Err(format!("`{name}` is in a uniform block")) } else { Ok(false) };
        };
        if !["uniform", "in", "attribute"].iter().any(|qualifier| item.has(tokens, qualifier)) {
            return Ok(false);
        }
        if item.is_block(tokens) || item.type_name(tokens).contains("sampler") {
            return Err(format!("`{name}` is a sampler or a block"));
        }
        let variable = &item.variables[index];
        let spelling = text_at(tokens, variable.name);
        let all = outline::items(tokens);
        let mut initialisers = all.iter().flat_map(|item| &item.variables).flat_map(|one| &tokens[one.value.clone()]);
        if initialisers.any(|token| token.is(spelling)) {
            return Err(format!("the initialiser of a global reads `{name}`"));
        }

        let own = variable.name..variable.value.end;
        let precision = tokens[item.qualifiers.clone()].iter().filter(|token| PRECISIONS.contains(&&*token.text));
        let mut edited: Vec<Token> = precision.cloned().collect();
        edited.extend_from_slice(&tokens[item.qualifiers.end..item.array.end]);
        edited.extend_from_slice(&tokens[own.clone()]);
        edited.push(Token { after_space: false, ..tokens[variable.name].replaced(Kind::Punctuation, ";") });
        self.redeclare(&item, index, edited);
        Ok(true)
    }

    /// Takes one variable out of a declaration, and puts `replacement` before what is left.
    pub(super) fn redeclare(&mut self, item: &outline::Item, index: usize, mut replacement: Vec<Token>) {
        if item.variables.len() > 1 {
            let own = item.variables[index].name..item.variables[index].value.end;
            let with_comma = if index == 0 { own.start..own.end + 1 } else { own.start - 1..own.end };
            let rest = item.whole.clone().filter(|at| !with_comma.contains(at));
            replacement.extend(rest.map(|at| self.tokens[at].clone()));
        }
        self.splice(item.whole.clone(), replacement);
    }

    /// Lets texts that know nothing of each other declare the same uniform, attribute or varying.
    pub(super) fn drop_repeated_inputs(&mut self) {
        let tokens = self.tokens.clone();
        let (mut firsts, mut repeated) = (foldhash::HashMap::default(), Vec::new());
        let inputs =
            outline::items(&tokens).into_iter().filter(|item| item.is_input(&tokens) && item.members.is_none());
        for item in inputs {
            for (index, variable) in item.variables.iter().enumerate() {
                let (name, size) = (&tokens[variable.name], item.size(&tokens, variable).map(spell));
                let key = (&*name.text, item.type_name(&tokens).to_owned(), size, item.has(&tokens, "uniform"));
                let first = &tokens[*firsts.entry(key).or_insert(variable.name)];
                if first.span.file != name.span.file {
                    repeated.push((item.whole.start, index));
                }
            }
        }
        for (start, index) in repeated.into_iter().rev() {
            self.redeclare(&outline::item_at(&self.tokens, start), index, Vec::new());
        }
    }

    /// Replaces an identifier with any text, but not where it is a struct's member.
    pub fn rename(&mut self, from: &str, to: &str) {
        if self.uses(from).next().is_none() {
            return;
        }
        let replacement = lex(&to.into(), 0);
        let mut renamed = Vec::with_capacity(self.tokens.len());
        let mut in_struct = false;
        for (index, token) in self.tokens.iter().enumerate() {
            in_struct = token.is("struct") || (in_struct && !token.is("}"));
            let member = || {
                let declared = in_struct && matches!(text_at(&self.tokens, index + 1), ";" | "," | "[");
                declared || text_at(&self.tokens, index.wrapping_sub(1)) == "."
            };
            if token.is(from) && !member() {
                renamed.extend(replacement.iter().map(|new| token.replaced(new.kind, &new.text)));
            } else {
                renamed.push(token.clone());
            }
        }
        self.splice(0..self.tokens.len(), renamed);
    }

    /// Makes `main` an ordinary function, and appends `declarations` and a `main` that runs `before`, it, and `after`.
    ///
    /// The new text is preprocessed with the program's defines but none of the shader's macros, and is `highp`.
    pub fn wrap_main(
        &mut self,
        includer: Option<Includer>,
        declarations: &str,
        before: &str,
        after: &str,
    ) -> Result<(), String> {
        if !self.defines("main") {
            return Err("it has no `main`".into());
        }
        let inner = format!("trefoil_main{}", self.files.iter().len());
        let precision = "precision highp float; precision highp int; precision highp sampler2D;";
        let text = format!("{precision}\n{declarations}\nvoid main() {{\n{before}\n{inner}();\n{after}\n}}");
        let wrapper = self.generate_with(includer, &text).map_err(|error| error.message().to_owned())?;
        self.rename("main", &inner);
        self.tokens_mut().extend(wrapper);
        Ok(())
    }

    /// How a wrapper names the colour that this fragment stage writes, unless it writes no `vec4`.
    pub fn color_output(&self) -> Option<&'static str> {
        if self.mentions("gl_FragData") {
            return Some("gl_FragData[0]");
        }
        let is_written = match super::emit::first_output(&self.tokens) {
            Some(own) => self.declared_type(own.trim_end_matches("[0]")).is_some_and(|ty| ty.starts_with("vec4")),
            None => self.mentions("gl_FragColor") || self.mentions("pc_fragColor"),
        };
        (is_written && self.defines("main")).then_some("gl_FragColor")
    }

    /// Puts some text of the engine's first, where no name of the user's can be in its way.
    pub(super) fn prepend(&mut self, text: &str) -> Result<(), Diagnostic> {
        let tokens = self.generate(text)?;
        self.tokens_mut().splice(0..0, tokens);
        Ok(())
    }

    /// The tokens of some text of the engine's, ready to be put into this stage.
    pub(super) fn generate(&mut self, text: &str) -> Result<Vec<Token>, Diagnostic> {
        self.generate_with(None, text)
    }

    fn generate_with(&mut self, includer: Option<Includer>, text: &str) -> Result<Vec<Token>, Diagnostic> {
        let mut preprocessor = Preprocessor::new(self.files.clone(), includer);
        preprocessor.read(self.options.macros(self.language == Language::Es100)?)?;
        preprocessor.read(File::new("generated", text, Role::Generated))?;
        self.files = preprocessor.files;
        self.directives.extend(preprocessor.directives);
        Ok(preprocessor.output)
    }

    pub(super) fn splice(&mut self, range: Range<usize>, tokens: Vec<Token>) {
        if range.len() == self.tokens.len() {
            (self.tokens, self.emitted) = (tokens.into(), Default::default());
        } else {
            self.tokens_mut().splice(range, tokens);
        }
    }
}
