//! The pixels behind textures: picture files, or arrays of numbers.

use std::sync::Arc;

use glam::UVec3;
use image::{ColorType, ImageDecoder};
use serde_json::value::RawValue;

use super::arrays;
use super::part::{Part, Read};
use crate::assets::{Buffer, Component, Dimension, TextureData};
use crate::load::files::Files;
use crate::{Format, Image};

const UNSIGNED_BYTE: u32 = 1009;
const BYTE: u32 = 1010;
const HALF_FLOAT: u32 = 1016;
const RGBA: u32 = 1023;

/// three.js's formats: their channels, and whether a shader reads whole numbers from them.
const LAYOUTS: &[(u32, (usize, bool))] = &[
    (1022, (3, false)),
    (RGBA, (4, false)),
    (1028, (1, false)),
    (1029, (1, true)),
    (1030, (2, false)),
    (1031, (2, true)),
    (1032, (3, true)),
    (1033, (4, true)),
];

/// One flat picture, or the six faces of a cube.
pub(super) struct Source {
    faces: Vec<Face>,
    /// The faces as a texture, if all are pictures. Every texture made from it shares its bytes.
    pictures: Option<TextureData>,
}

enum Face {
    Picture { width: u32, height: u32, rgba: Arc<Buffer> },
    Numbers { width: u32, height: u32, component: Component, numbers: Vec<f64> },
}

impl Source {
    pub fn read(part: &Part, files: &Files) -> Read<Self> {
        let is_cube = part.text("url").is_some_and(|url| url.starts_with('['));
        let urls: Vec<&RawValue> = if is_cube { part.need("url")? } else { vec![part.need("url")?] };
        if is_cube && urls.len() != 6 {
            return Err(part.invalid(format_args!("has {} faces, and a cube needs 6", urls.len())));
        }
        let faces: Vec<_> =
            urls.into_iter().map(|url| Face::read(&part.holding("url", url), files)).collect::<Read<_>>()?;
        let (width, height) = faces[0].size();
        if is_cube && (width != height || faces.iter().any(|face| face.size() != (width, height))) {
            return Err(part.invalid("is a cube whose faces are not squares of one size"));
        }
        let mut source = Self { faces, pictures: None };
        let pictures: Option<Vec<_>> = source.faces.iter().map(Face::rgba).collect();
        source.pictures = match pictures.as_deref() {
            None => None,
            Some(&[only]) => Some(TextureData { levels: vec![only.clone()], ..source.blank(Format::Rgba8) }),
            Some(faces) => {
                let faces: Vec<&[u8]> = faces.iter().map(|face| &face.bytes[..]).collect();
                files.reserve(faces.iter().map(|face| face.len() as u64).sum(), &part.name)?;
                Some(source.filled(Format::Rgba8, faces.concat(), part)?)
            }
        };
        Ok(source)
    }

    pub fn is_picture(&self) -> bool {
        self.pictures.is_some()
    }

    /// The pixels, stored as `texture` asks.
    pub fn texels(&self, texture: &Part, files: &Files) -> Read<TextureData> {
        let (channels, whole) = texture.look_up("format", texture.or("format", RGBA)?, LAYOUTS)?;
        let (given, kind) = (if self.is_picture() { 4 } else { channels }, texture.or("type", UNSIGNED_BYTE)?);
        if let (Some(pictures), 4, false) = (&self.pictures, channels, whole) {
            return Ok(pictures.clone());
        }
        let component = self.faces[0].component();
        let (formats, scale) = match component {
            Component::I8 | Component::I16 | Component::I32 if whole => {
                ([Format::R32Int, Format::Rg32Int, Format::Rgba32Int], 1.0)
            }
            _ if whole => ([Format::R32Uint, Format::Rg32Uint, Format::Rgba32Uint], 1.0),
            Component::U8 => ([Format::R8, Format::Rg8, Format::Rgba8], 255.0),
            Component::U16 if kind == HALF_FLOAT => ([Format::R16Float, Format::Rg16Float, Format::Rgba16Float], 1.0),
            _ => ([Format::R32Float, Format::Rg32Float, Format::Rgba32Float], 1.0),
        };
        let format = formats[(channels - 1).min(2)];
        let (stored, storage, _) = format.parts();
        let unit = match component {
            Component::I8 if kind == BYTE && !whole => 127.0,
            Component::I16 if !whole => 32767.0,
            Component::U16 if !whole && kind != HALF_FLOAT => 65535.0,
            _ => 1.0,
        };
        let opaque = if storage == Component::F16 { f64::from(0x3c00) } else { scale };

        let mut bytes = Vec::new();
        for face in &self.faces {
            let (width, height) = face.size();
            let pixels = Image::area(width, height).map_err(|error| texture.refused(error))?;
            if face.len() < pixels * given {
                let (needed, has) = (pixels * given, face.len());
                return Err(texture.invalid(format_args!("needs {needed} numbers for {width}x{height}, and has {has}")));
            }
            files.reserve((pixels * format.pixel_bytes()) as u64, &texture.name)?;
            let number =
                |pixel, channel| if channel < channels { face.number(pixel * given + channel) / unit } else { opaque };
            bytes.extend(arrays::pack((0..pixels * stored).map(|i| number(i / stored, i % stored)), storage));
        }
        self.filled(format, bytes, texture)
    }

    fn blank(&self, format: Format) -> TextureData {
        let dimension = if self.faces.len() == 6 { Dimension::Cube } else { Dimension::Flat };
        let (width, height) = self.faces[0].size();
        TextureData::blank(dimension, UVec3::new(width, height, self.faces.len() as u32), format)
    }

    fn filled(&self, format: Format, bytes: Vec<u8>, part: &Part) -> Read<TextureData> {
        let mut data = self.blank(format);
        data.fill(bytes, format.parts().1).map_err(|error| part.refused(error))?;
        Ok(data)
    }
}

impl Face {
    fn read(part: &Part, files: &Files) -> Read<Self> {
        if let Ok(uri) = part.need::<String>("url") {
            let bytes = files.read(&uri)?;
            let mut unconverted = 0;
            if let Ok(header) = Image::decoder(&bytes) {
                let (width, height) = header.dimensions();
                files.limits.check_image(width, height, &part.name)?;
                unconverted = if header.color_type() == ColorType::Rgba8 { 0 } else { header.total_bytes() };
                files.reserve(4 * u64::from(width) * u64::from(height) + unconverted, &part.name)?;
            }
            let image = Image::from_bytes(&bytes).map_err(|error| part.refused(error))?;
            files.release(unconverted);
            let (width, height) = (image.width(), image.height());
            return Ok(Self::Picture { width, height, rgba: Buffer::new(image.into_rgba()) });
        }
        let data = part.need_part("url")?.renamed(&part.name);
        if !data.has("data") {
            // three.js writes this for a texture that had not loaded, and draws it black.
            return Ok(Self::Picture { width: 1, height: 1, rgba: Buffer::new(vec![0; 4]) });
        }
        let (width, height) = (data.need("width")?, data.need("height")?);
        files.limits.check_image(width, height, &part.name)?;
        files.reserve(data.text("data").map_or(0, |list| 8 * list.split(',').count() as u64), &part.name)?;
        Ok(Self::Numbers {
            width,
            height,
            component: arrays::component(&data)?,
            numbers: data.need::<Vec<f64>>("data")?,
        })
    }

    fn size(&self) -> (u32, u32) {
        let (Self::Picture { width, height, .. } | Self::Numbers { width, height, .. }) = self;
        (*width, *height)
    }

    fn rgba(&self) -> Option<&Arc<Buffer>> {
        if let Self::Picture { rgba, .. } = self { Some(rgba) } else { None }
    }

    fn component(&self) -> Component {
        if let Self::Numbers { component, .. } = self { *component } else { Component::U8 }
    }

    fn len(&self) -> usize {
        match self {
            Self::Picture { rgba, .. } => rgba.bytes.len(),
            Self::Numbers { numbers, .. } => numbers.len(),
        }
    }

    fn number(&self, index: usize) -> f64 {
        match self {
            Self::Picture { rgba, .. } => rgba.bytes[index].into(),
            Self::Numbers { numbers, .. } => numbers[index],
        }
    }
}
