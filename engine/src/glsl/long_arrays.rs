//! Moves uniform arrays that are too long for the driver into textures. The shader goes on indexing them.

use std::sync::Arc;

use super::token::{Kind, Token, closing, lex, text_at};
use super::{Program, Stage, blocks};
use crate::platform::Ability;

/// No driver is sure to have room for more vectors than this.
const LONG: usize = 200;
/// How many texels a row of such a texture has. Each vector, or column of a matrix, takes one.
pub(crate) const ROW: usize = 1024;
const PREFIX: &str = "trefoil_long_";

/// The type of the elements, and the name, of the array that the sampler `sampler` stands for.
pub(crate) fn array_behind(sampler: &str) -> Option<(&str, &str)> {
    sampler.strip_prefix(PREFIX).filter(|_| Ability::Arrays.is_enabled())?.split_once('_')
}

impl Program {
    /// The program with its long arrays in textures, if it has any and only ever indexes them.
    pub fn with_long_arrays_in_textures(&self) -> Option<Program> {
        let mut program = Ability::Arrays.is_enabled().then(|| self.clone())?;
        program.to_modern().ok()?;
        let mut moved = false;
        for uniform in self.user_uniforms() {
            let Some((length, (columns, _))) = uniform.length.zip(blocks::dimensions(&uniform.ty)) else { continue };
            if length * columns > LONG {
                for stage in [&mut program.vertex, &mut program.fragment] {
                    moved |= stage.move_to_texture(&uniform.name, &uniform.ty, length).is_some();
                }
            }
        }
        moved.then_some(program)
    }
}

impl Stage {
    fn move_to_texture(&mut self, name: &str, ty: &str, length: usize) -> Option<()> {
        let (columns, rows) = blocks::dimensions(ty)?;
        let (sampler, reader) = (format!("{PREFIX}{ty}_{name}"), format!("trefoil_read_{name}"));
        let decode = if ty.starts_with(['f', 'v', 'm']) { "uintBitsToFloat" } else { "" };
        let column = |column| format!("{decode}({reader}_texel(i * {columns} + {column}).{})", &"xyzw"[..rows]);
        let value = format!("{ty}({})", (0..columns).map(column).collect::<Vec<_>>().join(", "));
        let precision = if ty.starts_with('b') { "" } else { "highp" };
        let defines =
            [("SAMPLER", &*sampler), ("READ", &reader), ("TEXEL", &format!("{reader}_texel")), ("VALUE", &value)];
        let more =
            [("ELEMENT", &*format!("{precision} {ty}")), ("ROW", &ROW.to_string()), ("LENGTH", &length.to_string())];
        let defines: String =
            defines.iter().chain(&more).map(|(key, text)| format!("#define TREFOIL_{key} {text}\n")).collect();

        // As a plain global it has a declaration of its own, which is then replaced.
        let mut stage = self.clone();
        stage.globalize(name).ok().filter(|&found| found)?;
        let declaration = stage.declaration(name)?.0.whole;
        let functions = stage.generate(&(defines + include_str!("long_arrays.glsl"))).ok()?;
        let mut tokens: Vec<Token> = stage.tokens[declaration.end..].to_vec();
        let mut at = 0;
        while at < tokens.len() {
            if tokens[at].is(name) && text_at(&tokens, at.wrapping_sub(1)) != "." {
                if text_at(&tokens, at + 2) == "length" && text_at(&tokens, at + 1) == "." {
                    let number = lex(&Arc::from(length.to_string()), 0).pop()?;
                    let number = tokens[at].replaced(number.kind, &number.text);
                    tokens.splice(at..closing(&tokens, at + 3)? + 1, [number]);
                } else {
                    let close = closing(&tokens, at + 1).filter(|_| text_at(&tokens, at + 1) == "[")?;
                    tokens[at] = tokens[at].replaced(tokens[at].kind, &reader);
                    tokens[at + 1] = tokens[at + 1].replaced(Kind::Punctuation, "(");
                    tokens[close] = tokens[close].replaced(Kind::Punctuation, ")");
                }
            }
            at += 1;
        }
        stage.splice(declaration.start..stage.tokens.len(), [functions, tokens].concat());
        *self = stage;
        Some(())
    }
}
