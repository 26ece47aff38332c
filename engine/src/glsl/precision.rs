//! A uniform must have one precision in both stages, which a lone `precision mediump float;` would undo.

use std::collections::BTreeSet;

use super::outline::{self, Item, PRECISIONS};
use super::stage::Stage;
use super::token::{Kind, text_at};
use super::{Program, blocks};

impl Program {
    /// Makes the uniforms that both stages declare `highp`.
    pub(super) fn agree_on_precision(&mut self) {
        let lowered = |stage: &Stage| {
            // Unless told otherwise, a fragment shader's ints are `mediump`.
            stage.language != super::Language::Mixed
                || stage.tokens.iter().any(|token| token.is("mediump") || token.is("lowp"))
        };
        if !lowered(&self.vertex) && !lowered(&self.fragment) {
            return;
        }
        let names = |stage: &Stage| stage.uniforms().iter().map(|name| name.text.to_string()).collect::<BTreeSet<_>>();
        let shared = &names(&self.vertex) & &names(&self.fragment);
        for stage in [&mut self.vertex, &mut self.fragment] {
            for item in outline::items(&stage.tokens).iter().rev() {
                let is_shared =
                    item.variables.iter().any(|variable| shared.contains(text_at(&stage.tokens, variable.name)));
                if is_shared && item.has(&stage.tokens, "uniform") {
                    stage.raise(item);
                }
            }
        }
    }
}

impl Stage {
    fn raise(&mut self, item: &Item) {
        let ty = item.type_name(&self.tokens);
        if ty.starts_with("sampler") || (blocks::dimensions(ty).is_some() && !ty.starts_with('b')) {
            let end = item.qualifiers.end;
            let start = end - usize::from(PRECISIONS.contains(&text_at(&self.tokens, end - 1)));
            self.splice(start..end, vec![self.tokens[end].replaced(Kind::Name, "highp")]);
        }
    }
}
