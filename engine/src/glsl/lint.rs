//! What compiles and links, and is still not what was meant.

use super::file::Role;
use super::stage::Stage;
use super::token::{Span, text_at};
use super::{Diagnostic, Program, emit, outline};

impl Program {
    /// Fails if the vertex shader never writes `gl_Position`, which no driver reports.
    pub fn places_vertices(&self) -> Result<(), Diagnostic> {
        if self.vertex.uses("gl_Position").next().is_some() {
            return Ok(());
        }
        let fault = self.vertex.at_main("the vertex shader never writes `gl_Position`, so nothing is drawn");
        Err(fault
            .with_help("end `main` with `gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);`"))
    }

    /// A warning if the fragment shader writes no colour.
    pub fn lacks_color(&self) -> Option<Diagnostic> {
        let stage = &self.fragment;
        let own = emit::first_output(&stage.tokens).is_some();
        let any =
            ["gl_FragColor", "pc_fragColor", "gl_FragData", "gl_FragDepth"].iter().any(|name| stage.mentions(name));
        let warning = || stage.at_main("the fragment shader never writes `gl_FragColor`, so its colour is undefined");
        (!own && !any).then(|| warning().with_help("end `main` with `gl_FragColor = vec4(color, 1.0);`").into_warning())
    }

    /// A warning if the user's fragment shader reads `sampler`, an sRGB picture, and encodes nothing that it writes.
    pub fn leaves_linear(&self, sampler: &str) -> Option<Diagnostic> {
        let stage = &self.fragment;
        let tokens = &stage.tokens[..];
        let encoders = ["linearToOutputTexel", "sRGBTransferOETF"].iter().any(|name| stage.mentions(name));
        // Gamma by hand, as in `pow(color, vec3(1.0 / 2.2))`.
        let exponent = |text: &str| ["2.2", "2.4", "0.45", ".45", "0.416"].iter().any(|known| text.starts_with(known));
        let mut own = tokens.iter().filter(|token| stage.files.role(token.span) == Role::User);
        let by_hand = stage.mentions("pow") && own.any(|token| exponent(&token.text));
        if encoders || by_hand || stage.uses("linearToOutputTexel").next().is_none() {
            return None;
        }
        let is_read = |&index: &usize| tokens[index].is(sampler) && text_at(tokens, index.wrapping_sub(1)) == "(";
        let read =
            (0..tokens.len()).filter(is_read).find(|&index| stage.files.role(tokens[index].span) == Role::User)?;
        let warning =
            Diagnostic::new(format!("`{sampler}` arrives linear and is written out unencoded, so it looks too dark"));
        let warning = warning.at(&stage.files, tokens[read].span, "this sRGB picture is decoded as it is read");
        Some(warning.with_help("end `main` with `#include <colorspace_fragment>`").into_warning())
    }
}

impl Stage {
    /// A fault at the name of the user's `main`, whatever a rewrite has made of it.
    fn at_main(&self, message: &str) -> Diagnostic {
        let functions = outline::items(&self.tokens).into_iter().filter_map(|item| item.body.and(item.function));
        let is_main =
            |span: &Span| self.files.role(*span) == Role::User && self.files.of(*span).split_line(*span)[1] == "main";
        match functions.map(|index| self.tokens[index].span).find(is_main) {
            Some(span) => Diagnostic::new(message).at(&self.files, span, ""),
            None => Diagnostic::new(message).in_file(&self.name),
        }
    }
}
