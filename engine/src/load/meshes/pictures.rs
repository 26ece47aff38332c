//! The files that an OBJ, an MTL or a PLY names.

use std::collections::BTreeSet;

use foldhash::HashMap;
use image::ImageDecoder;

use super::warnings::short;
use super::{Builder, Read};
use crate::load::files::Files;
use crate::load::{LoadError, parallel};
use crate::{Filter, Image, Texture, Wrap};

/// A file's name, and the folder of the file that names it, which is empty or ends in `/`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Named {
    pub folder: String,
    pub name: String,
}

pub(super) struct Found {
    pub bytes: Vec<u8>,
    /// From the model's folder.
    pub path: String,
    /// A warning, if it is not where it was said to be.
    pub guess: Option<String>,
}

impl Named {
    /// Exporters write paths of the machine that they ran on, so the file is also looked for by its last name alone.
    pub fn read(&self, files: &Files) -> Read<Found> {
        let name = self.name.trim_matches('"').replace('\\', "/");
        let is_relative = !name.starts_with('/') && !name.contains(':');
        let path = if is_relative { format!("{}{name}", self.folder) } else { name.clone() };
        let fault = match files.read_named(&path) {
            Ok(bytes) => return Ok(Found { bytes, path, guess: None }),
            Err(fault) => fault,
        };
        let last = name.rsplit('/').next().unwrap_or_default();
        let decoded = percent_encoding::percent_decode_str(&path).decode_utf8_lossy().into_owned();
        let others =
            [decoded, format!("{}{last}", self.folder), format!("{}textures/{last}", self.folder), last.into()];
        let found = others.into_iter().filter(|other| *other != path).find_map(|other| {
            let guess = Some(format!("`{}` was not read; `{}` is taken for it", short(&self.name), short(&other)));
            Some(Found { bytes: files.read_named(&other).ok()?, path: other, guess })
        });
        found.ok_or(fault)
    }

    /// The picture, and what there is to say about it.
    fn decode(&self, files: &Files) -> Read<(Picture, Vec<String>)> {
        let (found, part) = (self.read(files)?, format!("`{}`", short(&self.name)));
        let (width, height) = Image::decoder(&found.bytes).map_or((0, 0), |header| header.dimensions());
        files.limits.check_image(width, height, &part)?;
        let bytes = 4 * u64::from(width) * u64::from(height);
        // The decoder's own copy counts for as long as it lasts.
        files.reserve(2 * bytes, &part)?;
        let decoded = Image::decode(&found.bytes);
        files.release(bytes);
        let (image, scaled) =
            decoded.map_err(|error| LoadError::invalid(&part, format!("cannot be decoded: {error}")))?;
        let scaled = scaled.map(|scaled| format!("{part}: {scaled}"));
        let has_alpha = image.rgba().as_chunks::<4>().0.iter().any(|pixel| pixel[3] < u8::MAX);
        Ok((Picture { texture: Texture::new(image), has_alpha }, found.guess.into_iter().chain(scaled).collect()))
    }
}

struct Picture {
    texture: Texture,
    has_alpha: bool,
}

/// Each picture is decoded once, and each texture of it is made once.
pub(super) struct Pictures {
    /// Without those that are lost.
    decoded: HashMap<Named, Picture>,
    made: HashMap<(Named, bool, Wrap), Texture>,
}

impl Pictures {
    /// Reads them on all cores.
    pub fn read(names: impl IntoIterator<Item = Named>, builder: &mut Builder) -> Self {
        let (names, files) = (Vec::from_iter(BTreeSet::from_iter(names)), builder.files);
        let read = parallel::map(names.len(), usize::MAX, |index| names[index].decode(files));
        let mut decoded = HashMap::default();
        for (name, read) in names.into_iter().zip(read) {
            match read {
                Ok((picture, warnings)) => {
                    warnings.into_iter().for_each(|warning| builder.warnings.add(warning));
                    decoded.insert(name, picture);
                }
                Err(error) => builder.warnings.add(format_args!("{error}; a placeholder stands in")),
            }
        }
        Self { decoded, made: HashMap::default() }
    }

    pub fn has_alpha(&self, name: &Named) -> bool {
        self.decoded.get(name).is_some_and(|picture| picture.has_alpha)
    }

    /// `None` if its picture is lost.
    pub fn texture(&mut self, name: &Named, srgb: bool, wrap: Wrap, files: &Files) -> Read<Option<Texture>> {
        let (Some(picture), key) = (self.decoded.get(name), (name.clone(), srgb, wrap)) else { return Ok(None) };
        if let Some(known) = self.made.get(&key) {
            return Ok(Some(known.clone()));
        }
        let texture = picture.texture.duplicate().with_srgb(srgb).with_wrap(wrap, wrap);
        files.reserve_texture(&texture, "the textures")?;
        Ok(Some(self.made.entry(key).or_insert(texture).clone()))
    }
}

/// What stands in for a lost base colour. Elsewhere it would only spoil the shading.
pub(super) fn placeholder() -> Texture {
    Texture::new(Image::placeholder())
        .with_srgb(true)
        .with_wrap(Wrap::Repeat, Wrap::Repeat)
        .with_filter(Filter::Nearest)
}
