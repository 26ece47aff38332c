//! What a shader's text may ask of the engine. For a file that is compiled in, the compiler works it out.

use super::Source;
use crate::platform::Ability;

const TEXTURES: u8 = 1;
const BLOCKS: u8 = 2;
const ARRAYS: u8 = 4;
const FULL: u8 = 8;

impl Source {
    /// It errs on the side of more. What [`Self::may_include`] has every ability anyway.
    #[doc(hidden)]
    pub const fn needs(mut text: &[u8]) -> u8 {
        let (mut needs, mut in_uniform) = (0, false);
        while let [_, rest @ ..] = text
            && text.len() <= 1 << 16
        {
            needs |= match text {
                [b'#', b'#', ..] => u8::MAX,
                [b's', b'a', b'm', b'p', b'l', b'e', b'r', ..] => TEXTURES,
                // A macro may hide the form of a declaration, and a comment or a directive its end.
                [b'd', b'e', b'f', b'i', b'n', b'e', ..] => BLOCKS | ARRAYS,
                [b'/' | b'{', ..] if in_uniform => BLOCKS | ARRAYS,
                [b'#', ..] if in_uniform => BLOCKS | ARRAYS | FULL,
                [b'[', ..] if in_uniform => ARRAYS,
                [b'#' | 0x80..=0xff, ..] | [b'i', b'n', b'v', b'a', b'r', ..] => FULL,
                // The Book of Shaders' names bring Shadertoy's, with its channels.
                [b'u', b'_', ..] => FULL | TEXTURES,
                _ => 0,
            };
            in_uniform = match text {
                [b'u', b'n', b'i', b'f', b'o', b'r', b'm', ..] => true,
                [b';', ..] => false,
                _ => in_uniform,
            };
            text = rest;
        }
        needs
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn enable(needs: u8) {
        macro_rules! enable {
            ($($bit:ident => $ability:ident),*) => {$(
                if needs & $bit != 0 {
                    Ability::$ability.enable();
                }
            )*};
        }
        enable!(TEXTURES => Textures, BLOCKS => Blocks, ARRAYS => Arrays, ARRAYS => Textures, FULL => FullGlsl);
    }

    /// For text that is known only once the program runs. It may define `TONE_MAPPING`, too.
    pub(crate) fn enable_any_text() {
        Self::enable(u8::MAX);
        Ability::Surroundings.enable();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_needs_what_it_may_declare() {
        let cases = [
            ("uniform float a; float b[2]; void main() { b[0] = a / 2.0; }", 0),
            ("uniform highp usampler2D map;", TEXTURES),
            ("uniform vec4 many[500];", ARRAYS),
            ("uniform vec4[500] many;", ARRAYS),
            ("layout(std140) uniform B { float a; vec4 many[9]; };", BLOCKS | ARRAYS),
            ("uniform B // a; b\n{ float a; };", BLOCKS | ARRAYS),
            ("#define U uniform\nfloat a; U B { float b; };", BLOCKS | ARRAYS | FULL),
            ("#define J(a, b) a ## b", u8::MAX),
            ("#pragma unroll_loop_start", FULL),
            ("uniform\n#if 1\nfloat a;\n#endif", BLOCKS | ARRAYS | FULL),
            ("invariant gl_Position;", FULL),
            ("uniform float a,u_time;", FULL | TEXTURES),
            ("float a = 1.0 \u{2212} 2.0;", FULL),
        ];
        for (text, needs) in cases {
            assert_eq!(Source::needs(text.as_bytes()), needs, "{text}");
        }
    }
}
