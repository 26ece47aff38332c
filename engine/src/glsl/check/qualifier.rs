//! What stands before a type.

use std::ops::Range;

use super::scope::Storage;
use super::{Checked, Checker};
use crate::glsl::outline::{PRECISIONS, is_qualifier};
use crate::glsl::token::closing;

const STORAGES: [&str; 6] = ["uniform", "attribute", "varying", "in", "out", "const"];
/// Qualifiers that came with 3.00, and are free as names in 1.00.
const NEW_QUALIFIERS: [&str; 3] = ["smooth", "centroid", "layout"];

impl Checker<'_> {
    pub(super) fn is_qualifier(&self, word: &str) -> bool {
        (is_qualifier(word) || word == "layout") && !(self.is_old() && NEW_QUALIFIERS.contains(&word))
    }

    /// The index of a qualifier among the given tokens.
    pub(super) fn find(&self, qualifiers: &Range<usize>, word: &str) -> Option<usize> {
        qualifiers.clone().find(|&index| self.text(index) == word)
    }

    pub(super) fn qualifiers(&mut self) -> Range<usize> {
        let start = self.at;
        while self.is_qualifier(self.peek()) {
            let layout = closing(self.tokens, self.at + 1).filter(|_| self.peek() == "layout");
            self.at = layout.unwrap_or(self.at) + 1;
        }
        start..self.at
    }

    pub(super) fn storage(&self, qualifiers: &Range<usize>) -> Checked<Storage> {
        let shared = |&index: &usize| STORAGES[..5].contains(&self.text(index));
        let Some(index) = qualifiers.clone().find(shared) else {
            return Ok(if self.find(qualifiers, "const").is_some() { Storage::Const } else { Storage::Plain });
        };
        let word = self.text(index);
        let fault = |message: String, help: String| Err(self.fault_at(index, message).with_help(help).into());
        match word {
            _ if !self.scopes.is_global() => fault(
                format!("`{word}` cannot be used inside a function"),
                "move this declaration to the top of the file".into(),
            ),
            "attribute" if self.is_fragment() => fault(
                "an `attribute` exists only in the vertex shader".into(),
                format!(
                    "declare it there, copy it into a `varying {} ...;` that both shaders declare, and read that here",
                    self.peek()
                ),
            ),
            "attribute" | "varying" if self.is_strictly_modern(index) => fault(
                format!("GLSL ES 3.00 has no `{word}`"),
                format!("write `{}`", crate::glsl::emit::modern_name(word, self.stage.kind)),
            ),
            "in" | "out" if self.is_old() => fault(
                format!("this raw shader is GLSL ES 1.00, which has no `{word}` variables"),
                "make `#version 300 es` its first line, or write `attribute` and `varying`".into(),
            ),
            "uniform" => Ok(Storage::Uniform),
            "out" => Ok(Storage::Output),
            "varying" if !self.is_fragment() => Ok(Storage::Output),
            _ => Ok(Storage::Input),
        }
    }

    pub(super) fn qualifiers_agree(&self, qualifiers: &Range<usize>) -> Checked {
        let among = |words: &'static [&str]| qualifiers.clone().filter(move |&index| words.contains(&self.text(index)));
        let fault =
            |index: usize, message: String, help: &str| Err(self.fault_at(index, message).with_help(help).into());
        if let [first, second, ..] = among(&STORAGES).collect::<Vec<_>>()[..] {
            let message = format!("`{}` cannot follow `{}`", self.text(second), self.text(first));
            return fault(second, message, "keep one of the two");
        }
        if let Some(early) = among(&PRECISIONS).find(|&index| index + 1 != qualifiers.end) {
            return fault(early, format!("`{}` must stand just before the type", self.text(early)), "move it there");
        }
        let has = |word| self.find(qualifiers, word).is_some();
        let passed = has("varying") || has(if self.is_fragment() { "in" } else { "out" });
        if let Some(flat) = self.find(qualifiers, "flat").filter(|_| !passed && !self.is_old()) {
            return fault(flat, "only a varying can be `flat`".into(), "delete it");
        }
        match among(&["binding", "set"])
            .next()
            .or(self.find(qualifiers, "location").filter(|_| passed || has("uniform")))
        {
            Some(index) => {
                let fault = self.fault_at(index, format!("GLSL ES 3.00 has no `{}` for this", self.text(index)));
                Err(self.unless_extended(fault.with_help("delete it: uniforms and varyings are matched by name")))
            }
            None => Ok(()),
        }
    }
}
