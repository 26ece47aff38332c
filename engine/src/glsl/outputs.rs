//! Taking a fragment shader's outputs away, for a wrapper that writes something else.

use super::token::text_at;
use super::{Diagnostic, Stage, blocks, emit, outline};

impl Stage {
    /// Turns the outputs into plain globals, and returns the first as a `vec4`.
    pub(super) fn silence_outputs(&mut self) -> Result<String, Diagnostic> {
        let own = emit::first_output(&self.tokens);
        let ty = own.as_ref().and_then(|name| self.declared_type(name.trim_end_matches("[0]")));
        let size = ty.and_then(|ty| blocks::dimensions(ty.trim_end_matches("[]"))).map_or(4, |(_, rows)| rows);
        for item in outline::items(&self.tokens).iter().rev() {
            if item.has(&self.tokens, "out") {
                let kept = item
                    .qualifiers
                    .clone()
                    .filter(|&index| outline::PRECISIONS.contains(&text_at(&self.tokens, index)));
                let kept = kept.map(|index| self.tokens[index].clone()).collect();
                self.splice(item.qualifiers.clone(), kept);
            }
        }
        let color = own.unwrap_or_else(|| "trefoil_colors[0]".into());
        self.rename("gl_FragData", "trefoil_colors");
        ["gl_FragColor", "pc_fragColor"].iter().for_each(|name| self.rename(name, &color));
        self.prepend("highp vec4 trefoil_colors[8];")?;
        let padding: String = (size..4).map(|index| if index == 3 { ", 1.0" } else { ", 0.0" }).collect();
        Ok(format!("vec4({color}{padding})"))
    }
}
