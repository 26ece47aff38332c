//! Fills channels: from the user's files, and where the site's are missing, with stand-ins.

mod decode;
mod font;
mod sound;
mod stand_in;

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::sound::Sound;
use super::keyboard::Keyboard;
use super::plan::{Content, Tab};
use super::sampling::{Sampling, Wishes};
use crate::assets::Dimension;
use crate::glsl::shadertoy::CHANNELS;
use crate::load::Files;
use crate::{Image, LoadError, Result, Texture, glsl};

const IS_MISSING: [ErrorKind; 3] = [ErrorKind::NotFound, ErrorKind::NotADirectory, ErrorKind::InvalidFilename];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Medium {
    Picture,
    /// One picture may take its place.
    Video,
    Cube,
    Volume,
    Sound,
}

/// What a channel holds.
pub(super) enum Feed {
    /// The picture of the tab at this place.
    Buffer(usize, Sampling),
    /// A picture or a video.
    Picture(Texture),
    Keyboard(Texture),
    Sound(Arc<Sound>, Texture),
}

impl Feed {
    /// Whether it has a time of its own.
    pub fn plays(&self) -> bool {
        match self {
            #[cfg(feature = "video")]
            Self::Picture(texture) => texture.moves(),
            other => matches!(other, Self::Sound(..)),
        }
    }
}

#[derive(Clone)]
enum Decoded {
    Texture(Texture),
    Sound(Arc<Sound>),
}

/// The media of one shader. Each is read once, however many channels hold it.
pub(super) struct Shelf<'a> {
    files: &'a Files,
    /// What messages call the shader.
    name: &'a str,
    decoded: BTreeMap<(Medium, PathBuf), Decoded>,
    pub warnings: Vec<String>,
}

impl<'a> Shelf<'a> {
    pub fn new(files: &'a Files, name: &'a str) -> Self {
        Self { files, name, decoded: BTreeMap::new(), warnings: Vec::new() }
    }

    pub fn feeds(&mut self, tab: &Tab, all: &[Tab]) -> Result<[Option<Feed>; 4]> {
        let mut feeds: [_; 4] = Default::default();
        for ((feed, input), channel) in feeds.iter_mut().zip(&tab.inputs).zip(CHANNELS) {
            let Some((content, wishes)) = input else { continue };
            *feed = Some(match content {
                Content::Tab(name) => match all.iter().position(|tab| tab.name == *name) {
                    Some(index) => Feed::Buffer(index, wishes.upright_or(Sampling::BUFFER)),
                    None => {
                        self.warnings.push(format!("{} reads {name}, which has no tab and stays zero", tab.name));
                        let zero = Image::new(1, 1, vec![0; 4])?;
                        let faces = || [(); 6].map(|()| zero.clone());
                        Feed::Picture(if name.starts_with("Cube") {
                            Texture::cube(faces())?
                        } else {
                            Texture::new(zero)
                        })
                    }
                },
                Content::Keyboard => {
                    Feed::Keyboard(wishes.upright_or(Sampling::KEYBOARD).applied_to(Keyboard::new().texture()?))
                }
                Content::Noise => Decoded::Texture(stand_in::noise(&read_as(tab, channel))?).feed(*wishes)?,
                Content::Site(medium, path) => {
                    self.once(*medium, path.as_ref(), |this| this.site(*medium, path))?.feed(*wishes)?
                }
                Content::File(path, pragma) => {
                    let medium = medium_of(path, || read_as(tab, channel));
                    let read = self.once(medium, path, |this| this.file(medium, path));
                    let blamed = |error: crate::Error| match pragma {
                        Some(pragma) => pragma.fault(0, error.to_string()).into(),
                        None => error,
                    };
                    read.map_err(blamed)?.feed(*wishes)?
                }
            });
        }
        Ok(feeds)
    }

    fn once(
        &mut self,
        medium: Medium,
        path: &Path,
        read: impl FnOnce(&mut Self) -> Result<Decoded>,
    ) -> Result<Decoded> {
        if let Some(known) = self.decoded.get(&(medium, path.into())) {
            return Ok(known.clone());
        }
        let decoded = read(self)?;
        self.decoded.insert((medium, path.into()), decoded.clone());
        Ok(decoded)
    }

    fn file(&self, medium: Medium, path: &Path) -> Result<Decoded> {
        decode::file(self.files, medium, path).map_err(|reason| reason.within(&path.to_string_lossy()))
    }

    /// Looks for a file of the site's beside the JSON, under the site's folders or none.
    fn site(&mut self, medium: Medium, address: &str) -> Result<Decoded> {
        if address.starts_with("data:") {
            let picture =
                self.files.read(address).and_then(|bytes| decode::pixels_of(self.files, &bytes, "data:".as_ref()));
            return Ok(Decoded::Texture(Texture::new(picture.map_err(|reason| reason.within(self.name))?)));
        }
        let file = address.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let names = match medium {
            _ if stem.is_empty() => Vec::new(),
            Medium::Sound => vec![format!("{stem}.wav")],
            Medium::Video => {
                let film = cfg!(feature = "video").then(|| file.to_owned());
                [format!("{stem}.png"), format!("{stem}.jpg")].into_iter().chain(film).collect()
            }
            _ => vec![file.to_owned()],
        };
        let own_folder = address[..address.len() - file.len()].trim_start_matches('/').replace('\\', "/");
        let mut folders = ["", &own_folder, "media/"];
        // A relative path is not the site's, but one that somebody wrote in.
        if !address.starts_with('/') {
            folders.swap(0, 1);
        }
        let folders = folders.into_iter().filter(|folder| !folder.contains(':'));
        let places = folders.flat_map(|folder| names.iter().map(move |name| format!("{folder}{name}")));
        for (beside, name) in places.filter_map(|name| Some((self.files.folder()?, name))) {
            match self.files.admit(beside, &name).and_then(|path| decode::file(self.files, medium, &path)) {
                Ok(Decoded::Texture(texture)) if medium != Medium::Video && stand_in::is_red_alone(stem) => {
                    return decode::red_of(&texture);
                }
                Ok(found) => return Ok(found),
                Err(LoadError::Unreadable { reason, .. }) if IS_MISSING.contains(&reason.kind()) => {}
                Err(reason) => return Err(reason.within(self.name)),
            }
        }
        let (description, decoded) = stand_in::of(medium, stem)?;
        let advice = match names.first() {
            Some(_) if names.iter().any(|name| name == file) => "put that file beside the JSON to have it".into(),
            Some(name) => format!("put {name} beside the JSON to have that instead"),
            None => "`--texture` or `Shadertoy::fill` puts a file in its place".into(),
        };
        let missing = if address.is_empty() { "the microphone or camera" } else { address };
        self.warnings.push(format!("{description} stands in for {}; {advice}", missing.escape_debug()));
        Ok(decoded)
    }
}

/// The type of sampler that the tab's code takes a channel for.
fn read_as(tab: &Tab, channel: &str) -> String {
    let program = tab.shader.assemble(&glsl::Options::default()).ok();
    program.and_then(|program| program.fragment.declared_type(channel)).unwrap_or_default()
}

fn medium_of(path: &Path, read_as: impl FnOnce() -> String) -> Medium {
    match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "wav" | "mp3" | "ogg" | "flac" | "m4a" => Medium::Sound,
        "bin" => Medium::Volume,
        _ if read_as() == "samplerCube" => Medium::Cube,
        _ => Medium::Picture,
    }
}

impl Decoded {
    fn feed(self, wishes: Wishes) -> Result<Feed> {
        let texture = match self {
            Self::Texture(texture) => texture.duplicate(),
            Self::Sound(sound) => {
                let texture = wishes.upright_or(Sampling::BUFFER).applied_to(sound.texture()?);
                return Ok(Feed::Sound(sound, texture));
            }
        };
        let sampling = match texture.sampling().0 {
            Dimension::Flat => wishes.or(Sampling::PICTURE),
            Dimension::Cube => wishes.or(Sampling::SOLID),
            _ => wishes.upright_or(Sampling::SOLID),
        };
        if sampling.flips && texture.sampling().0 == Dimension::Cube {
            decode::swap_floor_and_ceiling(&texture)?;
        }
        Ok(Feed::Picture(sampling.applied_to(texture)))
    }
}
