//! How a texture stores a pixel.

use super::{Component, Scalar};

macro_rules! formats {
    ($($(#[$doc:meta])* $name:ident: $channels:literal $component:ident $scalar:ident,)*) => {
        /// How a texture stores a pixel.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])* $name,)*
        }

        impl Format {
            /// Its channels, how each is stored, and what a shader reads from it.
            pub(crate) fn parts(self) -> (usize, Component, Scalar) {
                match self {
                    $(Self::$name => ($channels, Component::$component, Scalar::$scalar),)*
                }
            }
        }
    };
}

formats! {
    /// One byte, read as 0 to 1.
    R8: 1 U8 Float,
    /// Two bytes, read as 0 to 1.
    Rg8: 2 U8 Float,
    /// Four bytes, read as 0 to 1.
    Rgba8: 4 U8 Float,
    /// One half-precision float. Data may be `f32`, or the halves' bits as `u16`.
    R16Float: 1 F16 Float,
    /// Two half-precision floats.
    Rg16Float: 2 F16 Float,
    /// Four half-precision floats.
    Rgba16Float: 4 F16 Float,
    /// One `f32`.
    R32Float: 1 F32 Float,
    /// Two `f32`.
    Rg32Float: 2 F32 Float,
    /// Four `f32`.
    Rgba32Float: 4 F32 Float,
    /// One `u8`, for a `usampler`.
    R8Uint: 1 U8 Uint,
    /// Four `u8`, for a `usampler`.
    Rgba8Uint: 4 U8 Uint,
    /// One `u32`, for a `usampler`.
    R32Uint: 1 U32 Uint,
    /// Two `u32`, for a `usampler`.
    Rg32Uint: 2 U32 Uint,
    /// Four `u32`, for a `usampler`.
    Rgba32Uint: 4 U32 Uint,
    /// One `i32`, for an `isampler`.
    R32Int: 1 I32 Int,
    /// Two `i32`, for an `isampler`.
    Rg32Int: 2 I32 Int,
    /// Four `i32`, for an `isampler`.
    Rgba32Int: 4 I32 Int,
    /// 24 bits of depth and 8 of stencil. A shader reads the depth.
    DepthStencil: 1 U32 Float,
    /// 24 bits of depth.
    Depth: 1 U32 Float,
}

impl Format {
    pub(crate) fn pixel_bytes(self) -> usize {
        let (channels, component, _) = self.parts();
        channels * component.size()
    }

    pub(crate) fn is_depth(self) -> bool {
        matches!(self, Self::Depth | Self::DepthStencil)
    }
}
