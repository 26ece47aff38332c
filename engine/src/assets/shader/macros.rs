//! `shader!`, `glsl!` and `include_glsl!`.

/// A [`Shader`](crate::Shader) from files beside the Rust file, compiled into the program.
///
/// The program then needs no shader files where it runs. Where they are still in their place, as they are while
/// you develop, edits to them are picked up. Files listed after the two stages are embedded for `#include "..."`;
/// any other that a shader includes is read from disk.
///
/// ```ignore
/// let cube = shader!("cube.vert", "cube.frag");
/// let waves = shader!("waves.frag"); // with the vertex shader of `Shader::fragment`
/// let clouds = shader!("sky.vert", "clouds.frag", "lib/noise.glsl");
/// ```
#[macro_export]
macro_rules! shader {
    (@once $shader:expr) => {{
        static SHADER: ::std::sync::LazyLock<$crate::Shader> = ::std::sync::LazyLock::new(|| $shader);
        $crate::Shader::clone(&SHADER)
    }};
    ($fragment:literal $(,)?) => {
        $crate::shader!(@once $crate::Shader::fragment($crate::include_glsl!($fragment)))
    };
    ($vertex:literal, $fragment:literal $(, $included:literal)* $(,)?) => {
        $crate::shader!(@once
            $crate::Shader::new($crate::include_glsl!($vertex), $crate::include_glsl!($fragment))
                $(.embed($crate::include_glsl!($included)))*
        )
    };
}

/// A [`Source`](crate::Source) written inside a Rust file. Messages about it give that file and its line.
///
/// ```
/// use trefoil::{Shader, glsl};
///
/// let gradient = Shader::fragment(glsl!(r#"
///     varying vec2 vUv;
///     void main() { gl_FragColor = vec4(vUv, 0.0, 1.0); }
/// "#));
/// ```
#[macro_export]
macro_rules! glsl {
    ($text:expr $(,)?) => {
        $crate::Source::inline(env!("CARGO_MANIFEST_DIR"), file!(), line!(), $text)
    };
}

/// A [`Source`](crate::Source) from one file beside the Rust file, compiled in and followed as [`shader!`]'s are.
///
/// ```ignore
/// let mossy = Material::standard().with_hooks(trefoil::include_glsl!("moss.glsl"));
/// ```
#[macro_export]
macro_rules! include_glsl {
    ($file:literal $(,)?) => {{
        $crate::Source::enable(const { $crate::Source::needs(include_bytes!($file)) });
        let source = $crate::Source::embedded(env!("CARGO_MANIFEST_DIR"), file!(), $file, include_bytes!($file));
        if const { $crate::Source::may_include(include_bytes!($file)) } { source.with_includes() } else { source }
    }};
}
