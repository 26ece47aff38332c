//! Textures that can be drawn to.

use glam::{UVec2, UVec3};

use super::{Dimension, Filter, Format, Life, Shared, Texture, TextureData};
use crate::platform::Ability;

#[derive(Clone)]
pub(crate) struct TargetData {
    pub colors: Vec<Texture>,
    /// Where no shader reads the depth, the GPU keeps it in a buffer of its own.
    pub depth_texture: Option<Texture>,
    pub has_depth: bool,
    pub samples: u32,
    /// The mipmap, and the cube face or layer, that is drawn to.
    pub level: u32,
    pub layer: u32,
    /// Whether the mipmaps are made anew after each pass.
    pub makes_mipmaps: bool,
}

impl TargetData {
    /// Draws to these textures as they are.
    pub fn onto(colors: Vec<Texture>, depth_texture: Option<Texture>) -> Self {
        let has_depth = depth_texture.is_some();
        Self { colors, depth_texture, has_depth, samples: 1, level: 0, layer: 0, makes_mipmaps: false }
    }

    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.colors.iter().chain(&self.depth_texture)
    }

    pub fn size(&self) -> UVec2 {
        let whole = self.textures().next().map_or(UVec2::ZERO, |texture| texture.size().truncate());
        (whole >> self.level).max(whole.min(UVec2::ONE))
    }
}

/// A picture that [`Frame::draw_to`](crate::Frame::draw_to) draws, and that any material can use as a texture.
///
/// As in three.js it holds linear light: nothing drawn to it is tone mapped or encoded as sRGB. Clones share.
///
/// ```
/// # use trefoil::prelude::*;
/// let mirror = RenderTarget::new(512, 512).with_format(Format::Rgba16Float).with_samples(4);
/// # let screen = Material::shader(Shader::fragment("void main() {}"));
/// screen.set("map", &mirror);
/// ```
#[doc(alias = "WebGLRenderTarget")]
#[derive(Clone)]
pub struct RenderTarget(Shared<TargetData>);

impl RenderTarget {
    /// A target of [`Format::Rgba8`] with depth and stencil, and no MSAA.
    pub fn new(width: u32, height: u32) -> Self {
        let color = attachment(UVec2::new(width, height), Format::Rgba8);
        Self::from_data(TargetData { has_depth: true, makes_mipmaps: true, ..TargetData::onto(vec![color], None) })
    }

    /// Sets the format of the first texture.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        self.texture().edit(|texture| texture.format = format);
        self.edit(|_| ())
    }

    /// Adds a texture, which a shader writes through the next `layout(location = N) out`.
    #[must_use]
    pub fn with_attachment(self, format: Format) -> Self {
        Ability::Textures.enable();
        self.edit(|data| data.colors.push(attachment(data.size(), format)))
    }

    /// Smooths edges with this many samples a pixel, as far as the driver goes.
    #[must_use]
    pub fn with_samples(self, samples: u32) -> Self {
        self.edit(|data| data.samples = samples.max(1))
    }

    /// Leaves out depth and stencil, for what is drawn flat.
    #[must_use]
    pub fn without_depth(self) -> Self {
        self.edit(|data| (data.has_depth, data.depth_texture) = (false, None))
    }

    /// Changes the size, which loses the picture. Setting the size that it has does nothing.
    pub fn set_size(&self, size: UVec2) {
        if self.size() != size {
            self.0
                .edit(|data| data.textures().for_each(|texture| _ = texture.edit(|t| t.size = size.extend(t.size.z))));
        }
    }

    /// The size in pixels.
    pub fn size(&self) -> UVec2 {
        self.0.lock().size()
    }

    /// The first texture. Set its filter, wrap and mipmaps as on any other.
    pub fn texture(&self) -> Texture {
        self.attachment(0).unwrap_or_else(|| self.depth_texture())
    }

    /// The texture that `layout(location = index)` writes.
    pub fn attachment(&self, index: usize) -> Option<Texture> {
        Ability::Textures.enable();
        self.0.lock().colors.get(index).cloned()
    }

    /// The depth, as a texture of 0 (near) to 1 (far). Ask for it before drawing to the target.
    pub fn depth_texture(&self) -> Texture {
        Ability::Textures.enable();
        let existing = self.0.lock().depth_texture.clone();
        existing.unwrap_or_else(|| {
            self.0.edit(|data| {
                data.has_depth = true;
                data.depth_texture.insert(attachment(data.size(), Format::DepthStencil)).clone()
            })
        })
    }

    /// Draws its depth to `texture`, which another target may do too.
    pub(crate) fn share_depth(&self, texture: &Texture) {
        if self.read().depth_texture.as_ref().is_none_or(|own| own.id() != texture.id()) {
            self.0.edit(|data| (data.has_depth, data.depth_texture) = (true, Some(texture.clone())));
        }
    }

    fn edit(self, change: impl FnOnce(&mut TargetData)) -> Self {
        self.0.edit(change);
        self
    }

    pub(crate) fn from_data(data: TargetData) -> Self {
        Self(Shared::new(data))
    }

    pub(crate) fn id(&self) -> u64 {
        self.0.id()
    }

    pub(crate) fn stamp(&self) -> u64 {
        self.0.stamp()
    }

    pub(crate) fn life(&self) -> Life {
        self.0.life()
    }

    pub(crate) fn read(&self) -> super::Guard<'_, TargetData> {
        self.0.lock()
    }
}

fn attachment(size: UVec2, format: Format) -> Texture {
    let mut data = TextureData::blank(Dimension::Flat, UVec3::from((size, 1)), format);
    data.sampler.wraps_by_default = false;
    (data.sampler.min, data.sampler.mag) = (Filter::Linear, Filter::Linear);
    Texture::internal(data)
}

impl std::fmt::Debug for RenderTarget {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "RenderTarget({}x{})", self.size().x, self.size().y)
    }
}
