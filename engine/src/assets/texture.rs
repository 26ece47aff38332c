//! Pictures and data that shaders sample.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{Mat3, UVec3};

use super::origins::{self, Origin};
use super::shared::WeakShared;
use super::{Buffer, Component, Element, Format, Guard, Image, Life, Scalar, Shared, Watcher, fingerprint};
use crate::platform::Ability;
use crate::{Error, Result};

/// What a texture shows outside 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// Its edge, stretched.
    #[default]
    Clamp,
    /// Itself again.
    Repeat,
    /// Itself again, turned over each time.
    Mirror,
}

/// What a texture shows between its pixels, or between its mipmaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearest one.
    Nearest,
    /// A mix.
    Linear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dimension {
    Flat,
    Cube,
    Volume,
    Array,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct Sampler {
    pub wrap: [Wrap; 3],
    /// Nobody has said how it wraps, so it does as is usual for the sampler that reads it.
    pub wraps_by_default: bool,
    pub mag: Filter,
    pub min: Filter,
    pub mipmaps: Option<Filter>,
    pub anisotropy: u8,
}

#[derive(Clone)]
pub(crate) struct TextureData {
    pub dimension: Dimension,
    /// A cube has a depth of 6.
    pub size: UVec3,
    pub format: Format,
    /// The full picture, then any mipmaps that came with it. Empty for a texture that is only drawn to.
    pub levels: Vec<Arc<Buffer>>,
    /// Whether its one level is a KTX2 file.
    #[cfg(feature = "ktx2")]
    pub is_ktx2: bool,
    /// What changes its picture with time.
    #[cfg(feature = "video")]
    pub film: Option<Box<super::video::Film>>,
    pub sampler: Sampler,
    pub flip_y: bool,
    /// It was made of numbers, and a shader may read it at any place: it is never turned to suit a model.
    #[cfg(feature = "model")]
    pub is_table: bool,
    pub srgb: bool,
    pub premultiply_alpha: bool,
    /// Whether built-in materials allow for that. In a scene from three.js they do not.
    pub tells_premultiplied: bool,
    /// Built-in materials apply it to the UV set `channel`.
    pub transform: Mat3,
    pub channel: u8,
    /// For a target of 32-bit floats: it may hold less where the driver cannot draw to those, or filter them.
    pub may_be_coarser: bool,
    /// How often it has been drawn to, which is no edit.
    pub drawings: u64,
}

impl TextureData {
    /// Past this many pixels a side, a texture is worth a draw call of its own.
    pub const LARGEST_LAYER: u32 = 256;

    /// No pixels yet, and the defaults of three.js's `DataTexture`.
    pub fn blank(dimension: Dimension, size: UVec3, format: Format) -> Self {
        let (wrap, near) = ([Wrap::Clamp; 3], Filter::Nearest);
        let sampler = Sampler { wrap, wraps_by_default: true, mag: near, min: near, mipmaps: None, anisotropy: 1 };
        Self {
            dimension,
            size,
            format,
            levels: Vec::new(),
            #[cfg(feature = "ktx2")]
            is_ktx2: false,
            #[cfg(feature = "video")]
            film: None,
            sampler,
            flip_y: false,
            #[cfg(feature = "model")]
            is_table: false,
            srgb: false,
            premultiply_alpha: false,
            tells_premultiplied: false,
            transform: Mat3::IDENTITY,
            channel: 0,
            may_be_coarser: false,
            drawings: 0,
        }
    }

    /// The defaults of three.js's `Texture`.
    fn picture(dimension: Dimension, size: UVec3, rgba: Vec<u8>) -> Self {
        let blank = Self::blank(dimension, size, Format::Rgba8);
        let smooth = Filter::Linear;
        let sampler = Sampler { mag: smooth, min: smooth, mipmaps: Some(smooth), ..blank.sampler };
        Self { levels: vec![Buffer::new(rgba)], sampler, flip_y: dimension == Dimension::Flat, ..blank }
    }

    /// For a small picture: the same for all that can be layers of one array with it.
    pub fn family(&self) -> Option<u64> {
        let is_small = self.dimension == Dimension::Flat && self.size.max_element() <= Self::LARGEST_LAYER;
        let is_picture = self.levels.len() == 1 && matches!(self.format, Format::R8 | Format::Rg8 | Format::Rgba8);
        #[cfg(feature = "ktx2")]
        let is_picture = is_picture && !self.is_ktx2;
        #[cfg(feature = "video")]
        let is_picture = is_picture && self.film.is_none();
        (is_small && is_picture).then(|| fingerprint((self.size, self.format, self.srgb, self.sampler)))
    }

    /// Replaces the pixels with these bytes and then zeros, in the memory that they had if nothing else holds that.
    pub fn refill(&mut self, size: UVec3, parts: &[&[u8]]) {
        if self.levels.first_mut().and_then(Arc::get_mut).is_none() {
            self.levels = vec![Buffer::new(Vec::new())];
        }
        if let Some(buffer) = Arc::get_mut(&mut self.levels[0]) {
            (self.size, buffer.id) = (size, super::fresh_id());
            buffer.bytes.clear();
            parts.iter().for_each(|part| buffer.bytes.extend_from_slice(part));
            buffer.bytes.resize(size.element_product() as usize * self.format.pixel_bytes(), 0);
        }
    }

    /// Replaces the pixels, if they are of this texture's size and format.
    pub fn fill(&mut self, bytes: Vec<u8>, given: Component) -> Result<()> {
        let (channels, component, _) = self.format.parts();
        let UVec3 { x, y, z } = self.size;
        let needed = Image::area(x, y)?.saturating_mul(z as usize).saturating_mul(channels);
        let (format, count) = (self.format, bytes.len() / given.size());
        let fits =
            given == component || (component == Component::F16 && matches!(given, Component::F32 | Component::U16));
        if !fits || format.is_depth() {
            return Err(Error::Image(format!("a texture of {format:?} cannot be made of {given:?} numbers")));
        }
        if count != needed || count == 0 {
            let size = if z == 1 { format!("{x}x{y}") } else { format!("{x}x{y}x{z}") };
            return Err(Error::Image(format!("{size} pixels of {format:?} need {needed} numbers, not {count}")));
        }
        self.set_pixels(bytes);
        Ok(())
    }

    fn set_pixels(&mut self, bytes: Vec<u8>) {
        self.levels = vec![Buffer::new(bytes)];
        #[cfg(feature = "ktx2")]
        (self.is_ktx2 = false);
        #[cfg(feature = "video")]
        (self.film = None);
    }
}

/// A picture or a table of numbers for a sampler: 2D, cube, 3D or array.
///
/// Clones share. Each `with_` method has a `set_` twin for a texture that is in use. A frame shows a texture as it is
/// when the frame ends.
///
/// ```
/// # use trefoil::prelude::*;
/// let squares = Image::from_fn(2, 2, |x, y| [255 * ((x + y) % 2) as u8; 4])?;
/// let checker = Texture::new(squares).with_wrap(Wrap::Repeat, Wrap::Repeat).with_filter(Filter::Nearest);
/// let heights = Texture::data(4, 1, Format::R32Float, &[0.0, 0.3, 0.9, 0.4])?;
/// # Ok::<(), trefoil::Error>(())
/// ```
#[derive(Clone)]
pub struct Texture(Shared<TextureData>);

impl Texture {
    /// A picture, with three.js's defaults: its top at v = 1, clamped, with mipmaps, and not decoded from sRGB.
    pub fn new(image: Image) -> Self {
        let size = UVec3::new(image.width(), image.height(), 1);
        Self::from_data(TextureData::picture(Dimension::Flat, size, image.into_rgba()))
    }

    /// [`new`](Self::new) from a file that [`Image::load`] reads.
    ///
    /// With the cargo feature `video`, an animated GIF or a video plays by the frame's time, and loops. With `ktx2`, a
    /// KTX2 picture keeps its mipmaps and stays compressed; as in three.js, its first row is at v = 0.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_file(path.as_ref(), |path| {
            #[cfg(feature = "video")]
            if let Some(film) = Self::read_film(path, 1 << 30)? {
                return Ok(film);
            }
            let bytes = crate::read(path)?;
            #[cfg(feature = "ktx2")]
            if bytes.starts_with(super::image::KTX2) {
                return Self::from_ktx2(bytes).map_err(super::image::in_file(path));
            }
            Image::from_file(&bytes, path).map(Self::new)
        })
    }

    /// What `read` makes of a file, now and whenever the file is reloaded.
    pub(super) fn from_file(path: &Path, read: fn(&Path) -> Result<Self>) -> Result<Self> {
        let texture = read(path)?;
        origins::note(TextureFile { texture: WeakShared::of(&texture.0), path: path.into(), read });
        Ok(texture)
    }

    /// For a `samplerCube`: six squares of one size, in the order +x, -x, +y, -y, +z, -z.
    #[doc(alias = "CubeTexture")]
    pub fn cube(faces: [Image; 6]) -> Result<Self> {
        let side = faces[0].width();
        if let Some(odd) = faces.iter().position(|face| (face.width(), face.height()) != (side, side)) {
            let (width, height) = (faces[odd].width(), faces[odd].height());
            return Err(Error::Image(format!(
                "face {odd} of a cube is {width}x{height}, and all must be {side}x{side}"
            )));
        }
        let rgba = faces.map(Image::into_rgba).concat();
        Ok(Self::from_data(TextureData::picture(Dimension::Cube, UVec3::new(side, side, 6), rgba)))
    }

    /// For a `sampler2D`: numbers, row by row from v = 0, with no filtering and no mipmaps.
    #[doc(alias = "DataTexture")]
    pub fn data<T: Element>(width: u32, height: u32, format: Format, data: &[T]) -> Result<Self> {
        Self::filled(Dimension::Flat, UVec3::new(width, height, 1), format, data)
    }

    /// For a `sampler3D`: like [`data`](Self::data), slice after slice.
    #[doc(alias = "Data3DTexture")]
    pub fn volume<T: Element>(width: u32, height: u32, depth: u32, format: Format, data: &[T]) -> Result<Self> {
        Self::filled(Dimension::Volume, UVec3::new(width, height, depth), format, data)
    }

    /// For a `sampler2DArray`: like [`data`](Self::data), layer after layer.
    #[doc(alias = "DataArrayTexture")]
    pub fn array<T: Element>(width: u32, height: u32, layers: u32, format: Format, data: &[T]) -> Result<Self> {
        Self::filled(Dimension::Array, UVec3::new(width, height, layers), format, data)
    }

    /// A copy that changes on its own.
    pub fn duplicate(&self) -> Self {
        Self::from_data(self.read().clone())
    }

    /// Replaces the pixels with as many of the same format.
    pub fn set_data<T: Element>(&self, data: &[T]) -> Result<()> {
        self.0.edit(|texture| texture.fill(T::bytes(data), T::COMPONENT))
    }

    /// Replaces the pixels with a picture of any size.
    pub fn set_image(&self, image: Image) -> &Self {
        self.edit(|data| {
            (data.dimension, data.format) = (Dimension::Flat, Format::Rgba8);
            data.size = UVec3::new(image.width(), image.height(), 1);
            data.set_pixels(image.into_rgba());
        })
    }

    /// What shows outside 0 to 1, across and up. A 3D texture's depth wraps as `across` does.
    pub fn set_wrap(&self, across: Wrap, up: Wrap) -> &Self {
        self.edit(|data| (data.sampler.wrap, data.sampler.wraps_by_default) = ([across, up, across], false))
    }

    /// What shows between pixels, both when magnified and when minified.
    pub fn set_filter(&self, filter: Filter) -> &Self {
        self.edit(|data| (data.sampler.mag, data.sampler.min) = (filter, filter))
    }

    /// What shows between pixels when minified only.
    pub fn set_min_filter(&self, filter: Filter) -> &Self {
        self.edit(|data| data.sampler.min = filter)
    }

    /// Whether smaller copies are made against shimmer in the distance, and what shows between two of them.
    pub fn set_mipmaps(&self, mipmaps: Option<Filter>) -> &Self {
        self.edit(|data| data.sampler.mipmaps = mipmaps)
    }

    /// How many samples keep it sharp at a grazing angle: 1 (the default) to 16, as far as the driver goes.
    pub fn set_anisotropy(&self, samples: u8) -> &Self {
        self.edit(|data| data.sampler.anisotropy = samples.max(1))
    }

    /// Whether the first row lies at v = 1.
    pub fn set_flip_y(&self, flip: bool) -> &Self {
        self.edit(|data| data.flip_y = flip)
    }

    /// Whether its bytes are sRGB, as a photo's are, and reach the shader as linear light.
    pub fn set_srgb(&self, srgb: bool) -> &Self {
        self.edit(|data| data.srgb = srgb)
    }

    /// Whether its colours are multiplied by its alpha on their way to the GPU, so that filtering leaves no fringe of
    /// what clear pixels hide. Set it before giving the texture to a built-in material, which allows for it in `map`.
    #[doc(alias = "premultiplyAlpha")]
    pub fn set_premultiplied_alpha(&self, premultiplied: bool) -> &Self {
        if premultiplied && (self.read().format != Format::Rgba8 || self.read().levels.is_empty()) {
            log::warn!("{self:?} is not premultiplied: only a picture of `Format::Rgba8` can be, and no target");
            return self;
        }
        self.edit(|data| (data.premultiply_alpha, data.tells_premultiplied) = (premultiplied, premultiplied))
    }

    /// What built-in materials do to the UVs before they read it: `Mat3::from_scale(vec2(4.0, 4.0))` repeats it four
    /// times each way, if it [wraps](Self::set_wrap).
    #[doc(alias("repeat", "offset"))]
    pub fn set_transform(&self, transform: Mat3) -> &Self {
        self.edit(|data| data.transform = transform)
    }

    /// Which UVs built-in materials read it at: 0 is `uv`, and 1 to 3 are `uv1` to `uv3`. Set it before giving the
    /// texture to a material.
    pub fn set_channel(&self, channel: u8) -> &Self {
        self.edit(|data| data.channel = channel)
    }

    /// Width, height, and the number of slices, layers or faces.
    pub fn size(&self) -> UVec3 {
        self.read().size
    }

    fn filled<T: Element>(dimension: Dimension, size: UVec3, format: Format, data: &[T]) -> Result<Self> {
        let mut texture = TextureData::blank(dimension, size, format);
        texture.fill(T::bytes(data), T::COMPONENT)?;
        #[cfg(feature = "model")]
        let texture = TextureData { is_table: true, ..texture };
        Ok(Self::from_data(texture))
    }

    pub(crate) fn from_data(data: TextureData) -> Self {
        Ability::Textures.enable();
        Self(Shared::new(data))
    }

    /// One that does not enable textures, since the engine keeps it to itself.
    pub(crate) fn internal(data: TextureData) -> Self {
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

    pub(crate) fn read(&self) -> Guard<'_, TextureData> {
        self.0.lock()
    }

    pub(crate) fn edit(&self, change: impl FnOnce(&mut TextureData)) -> &Self {
        self.0.edit(change);
        self
    }

    pub(crate) fn watch(&self, watcher: &Watcher, index: usize, known: u64) {
        self.0.watch(watcher, index, known);
    }

    pub(crate) fn note_drawing(&self) {
        self.read().drawings += 1;
    }

    /// A render target's texture does not count, since a copy of it would have no pixels.
    pub(crate) fn is_shared(&self) -> bool {
        self.0.has_other_handles() && !self.read().levels.is_empty()
    }

    /// What GLSL calls a sampler of floats for it.
    pub(crate) fn sampler_type(&self) -> &'static str {
        match self.read().dimension {
            Dimension::Flat => "sampler2D",
            Dimension::Cube => "samplerCube",
            Dimension::Volume => "sampler3D",
            Dimension::Array => "sampler2DArray",
        }
    }

    /// What kind of sampler can read it.
    pub(crate) fn sampling(&self) -> (Dimension, Scalar) {
        let data = self.read();
        (data.dimension, data.format.parts().2)
    }
}

/// A handle that does not keep its texture alive.
#[cfg(feature = "video")]
pub(crate) struct WeakTexture(WeakShared<TextureData>);

#[cfg(feature = "video")]
impl WeakTexture {
    pub fn of(texture: &Texture) -> Self {
        Self(WeakShared::of(&texture.0))
    }

    pub fn upgrade(&self) -> Option<Texture> {
        self.0.upgrade().map(Texture)
    }
}

struct TextureFile {
    texture: WeakShared<TextureData>,
    path: PathBuf,
    read: fn(&Path) -> Result<Texture>,
}

impl Origin for TextureFile {
    fn is_alive(&self) -> bool {
        self.texture.upgrade().is_some()
    }

    fn files(&self) -> Vec<PathBuf> {
        vec![self.path.clone()]
    }

    fn reload(&self) -> Result<()> {
        let (new, Some(old)) = ((self.read)(&self.path)?.read().clone(), self.texture.upgrade()) else { return Ok(()) };
        old.edit(|old| {
            (old.size, old.format, old.levels) = (new.size, new.format, new.levels);
            #[cfg(feature = "ktx2")]
            (old.is_ktx2 = new.is_ktx2);
            #[cfg(feature = "video")]
            (old.film = new.film.map(|film| film.taking_over(old.film.as_deref())));
        });
        Ok(())
    }
}

builders! {
    Texture;
    with_wrap => set_wrap(across: Wrap, up: Wrap);
    with_filter => set_filter(filter: Filter);
    with_min_filter => set_min_filter(filter: Filter);
    with_mipmaps => set_mipmaps(mipmaps: Option<Filter>);
    with_anisotropy => set_anisotropy(samples: u8);
    with_flip_y => set_flip_y(flip: bool);
    with_srgb => set_srgb(srgb: bool);
    with_premultiplied_alpha => set_premultiplied_alpha(premultiplied: bool);
    with_transform => set_transform(transform: Mat3);
    with_channel => set_channel(channel: u8);
}

impl PartialEq for Texture {
    /// Whether both are handles to the same texture.
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let data = self.read();
        write!(f, "Texture({}x{} {:?})", data.size.x, data.size.y, data.format)
    }
}
