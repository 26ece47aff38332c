//! Ends loops that would not end by themselves, as one that is half typed may not.

use crate::glsl::edits::Edits;
use crate::glsl::stage::Language;
use crate::glsl::token::{closing, spell, text_at};
use crate::glsl::{Diagnostic, Program, Role, Stage};

/// The macro by which a material, or a shader's own text, asks for a limit.
const LIMIT: &str = "TREFOIL_LOOP_LIMIT";
/// A magenta that no shader is likely to write, so that a program can look for it.
const STOPPED: &str = "vec4(254.0, 1.0, 253.0, 255.0) / 255.0";

impl Program {
    /// Where a limit is asked for, ends the user's loops at it, and marks the pixels for which that happened.
    pub fn limit_loops(&mut self) -> Result<(), Diagnostic> {
        let mut macros = self.vertex.macros.iter().chain(&*self.fragment.macros);
        let Some(limit) = macros.find(|it| it.name.is(LIMIT)).map(|it| spell(&it.body)) else { return Ok(()) };
        // WebGL's 1.00 allows no other test in a loop; and a message must be about the text as it was written.
        if self.vertex.language == Language::Es100 || self.check().is_err() {
            return Ok(());
        }
        let (mut inputs, mut signs) = ("", Vec::new());
        if self.vertex.limit_loops(&limit)? {
            self.vertex.wrap("out float trefoil_stopped;", "trefoil_stopped = float(trefoil_wasStopped());")?;
            inputs = "in float trefoil_stopped;";
            signs.push("trefoil_stopped > 0.0");
        }
        if self.fragment.limit_loops(&limit)? {
            signs.push("trefoil_wasStopped()");
        }
        match self.fragment.color_output().filter(|_| !signs.is_empty()) {
            Some(color) => self.fragment.wrap(inputs, &format!("if ({}) {color} = {STOPPED};", signs.join(" || "))),
            None => Ok(()),
        }
    }
}

impl Stage {
    /// Returns whether the user's code has a loop.
    fn limit_loops(&mut self, limit: &str) -> Result<bool, Diagnostic> {
        let (mut edits, mut has_loop) = (Edits::default(), false);
        for (keyword, token) in self.tokens.iter().enumerate() {
            let is_loop = (token.is("for") || token.is("while")) && self.files.role(token.span) == Role::User;
            let Some(close) = is_loop.then(|| closing(&self.tokens, keyword + 1)).flatten() else { continue };
            let mut ends = (keyword..close).filter(|&at| text_at(&self.tokens, at) == ";");
            let test = ends.next().unwrap_or(keyword + 1) + 1..ends.next().unwrap_or(close);
            has_loop = true;
            if test.is_empty() {
                edits.before(test.start, "trefoil_mayLoop()");
            } else if text_at(&self.tokens, test.start) == "bool" && self.tokens[test.start + 1].is_name() {
                edits.wrap(&(test.start + 3..test.end), "(", ") && trefoil_mayLoop()");
            } else {
                edits.wrap(&test, "(", ") && trefoil_mayLoop()");
            }
        }
        if has_loop {
            edits.apply(self);
            self.prepend(&format!("#define LIMIT ({limit})\n{}", include_str!("loops.glsl")))?;
        }
        Ok(has_loop)
    }
}
