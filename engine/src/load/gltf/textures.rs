//! glTF's textures: a picture with a sampler.

use foldhash::HashMap;
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};
use gltf::json::validation::Checked;

use super::document::{Document, index, json};
use super::pictures::Picture;
use crate::assets::{Dimension, Filter, Format, Sampler, Texture, TextureData, Wrap};

/// Makes each texture once.
pub(super) struct Textures<'a> {
    document: &'a Document,
    /// By image; without those that are lost.
    pictures: HashMap<usize, Picture>,
    /// By image, sampler, whether it is sRGB, and UV set.
    made: HashMap<(usize, Option<usize>, bool, u8), Texture>,
    placeholder: Option<Texture>,
}

/// The image that a texture shows in this build.
pub(super) fn image_of(document: &Document, texture: usize) -> Option<usize> {
    let texture = document.textures.get(texture)?;
    let extensions = [("KHR_texture_basisu", cfg!(feature = "ktx2")), ("EXT_texture_webp", cfg!(feature = "webp"))];
    let source = |(name, _): &(&str, bool)| index(&texture.extensions[name]["source"]);
    let decodable = extensions.iter().filter(|(_, built)| *built).find_map(source);
    // With nothing to fall back on, trying the other image gives the message that names the feature.
    decodable.or(texture.source).or_else(|| extensions.iter().find_map(source))
}

impl<'a> Textures<'a> {
    pub fn new(document: &'a Document, pictures: HashMap<usize, Picture>) -> Self {
        Self { document, pictures, made: HashMap::default(), placeholder: None }
    }

    /// `None` if its picture is lost.
    pub fn get(&mut self, texture: usize, srgb: bool, uv_set: u8) -> Option<Texture> {
        let (image, sampler) = (image_of(self.document, texture)?, self.document.textures.get(texture)?.sampler);
        let picture = self.pictures.get(&image)?;
        let make =
            || make(picture, sampler.and_then(|index| self.document.samplers.get(index)), srgb).with_channel(uv_set);
        Some(self.made.entry((image, sampler, srgb, uv_set)).or_insert_with(make).clone())
    }

    pub fn made(&self) -> impl Iterator<Item = &Texture> {
        self.made.values()
    }

    pub fn placeholder(&mut self) -> Texture {
        self.placeholder
            .get_or_insert_with(|| make(&Picture::placeholder(), None, true).with_filter(Filter::Nearest))
            .clone()
    }
}

fn make(picture: &Picture, sampler: Option<&json::texture::Sampler>, srgb: bool) -> Texture {
    let blank = TextureData::blank(Dimension::Flat, picture.size, Format::Rgba8);
    let sampler = convert(sampler.unwrap_or(&Default::default()));
    Texture::from_data(TextureData {
        levels: vec![picture.bytes.clone()],
        #[cfg(feature = "ktx2")]
        is_ktx2: picture.is_ktx2,
        sampler,
        srgb,
        ..blank
    })
}

fn convert(sampler: &json::texture::Sampler) -> Sampler {
    use Filter::{Linear, Nearest};
    let wrap = |mode| match mode {
        Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    };
    let (min, mipmaps) = match sampler.min_filter {
        Some(Checked::Valid(MinFilter::Nearest)) => (Nearest, None),
        Some(Checked::Valid(MinFilter::Linear)) => (Linear, None),
        Some(Checked::Valid(MinFilter::NearestMipmapNearest)) => (Nearest, Some(Nearest)),
        Some(Checked::Valid(MinFilter::LinearMipmapNearest)) => (Linear, Some(Nearest)),
        Some(Checked::Valid(MinFilter::NearestMipmapLinear)) => (Nearest, Some(Linear)),
        _ => (Linear, Some(Linear)),
    };
    let mag = if sampler.mag_filter == Some(Checked::Valid(MagFilter::Nearest)) { Nearest } else { Linear };
    Sampler {
        wrap: [sampler.wrap_s, sampler.wrap_t, sampler.wrap_s].map(wrap),
        wraps_by_default: false,
        mag,
        min,
        mipmaps,
        anisotropy: 1,
    }
}
