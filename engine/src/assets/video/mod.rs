//! Textures that move: animated GIFs, and videos.

mod gif;
#[cfg_attr(not(target_arch = "wasm32"), path = "ffmpeg.rs")]
#[cfg_attr(target_arch = "wasm32", path = "element.rs")]
mod player;

use std::path::Path;
use std::sync::{Arc, Once};

use glam::{UVec2, UVec3};

use self::gif::Gif;
use self::player::Player;
use super::image::{in_file, video_container};
use super::{Buffer, Image, Texture};
use crate::platform::files;
use crate::{Error, Result};

/// Containers round their times to this, and an `f32` of a time may fall just short of the picture that it means.
const SLACK: f64 = 0.001;

/// The frame that a picture is wanted for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moment {
    pub seconds: f64,
    /// Tells one frame from the next.
    pub frame: u64,
    /// Whether the right picture is worth waiting for.
    pub waits: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Shown {
    pub is_playing: bool,
    pub is_late: bool,
}

/// What moves a texture. A copy plays on its own.
#[derive(Clone)]
pub(crate) struct Film {
    reel: Reel,
    /// The time that it was told to show.
    held: Option<f64>,
    /// The frame that it was last moved on for.
    frame: u64,
    is_late: bool,
}

#[derive(Clone)]
enum Reel {
    Gif(Arc<Gif>),
    Video(Player),
}

/// RGBA, top row first.
type Picture = (UVec2, Arc<Buffer>);

/// When each picture starts.
struct Timeline {
    /// Rising, from 0.
    starts: Vec<f64>,
    seconds: f64,
}

impl Timeline {
    fn index_at(&self, seconds: f64) -> usize {
        let within = (seconds + SLACK).rem_euclid(self.seconds);
        self.starts.partition_point(|&start| start <= within).saturating_sub(1)
    }
}

impl Film {
    /// Held where the one before it was.
    pub fn taking_over(mut self: Box<Self>, old: Option<&Self>) -> Box<Self> {
        self.held = old.and_then(|old| old.held);
        self
    }

    /// The element that has the picture, once it has one.
    #[cfg(target_arch = "wasm32")]
    pub fn element(&self) -> Option<web_sys::HtmlVideoElement> {
        if let Reel::Video(player) = &self.reel { player.element() } else { None }
    }
}

impl Texture {
    /// Shows a GIF or a video as it is at this time, or with `None` lets it follow the frame's time again. It loops
    /// either way.
    ///
    /// ```no_run
    /// let film = trefoil::Texture::load("film.mp4")?;
    /// film.set_time(2.5);
    /// # Ok::<(), trefoil::Error>(())
    /// ```
    #[doc(alias("VideoTexture", "seek", "pause"))]
    pub fn set_time(&self, seconds: impl Into<Option<f32>>) -> &Self {
        static SAID: Once = Once::new();
        let held = seconds.into().map(|seconds| if seconds.is_finite() { seconds.into() } else { 0.0 });
        let before = self.read().film.as_ref().map(|film| film.held);
        match before {
            None => {
                SAID.call_once(|| log::warn!("`set_time` does nothing to {self:?}, which is no video or animated GIF"))
            }
            Some(before) if before != held => {
                _ = self.edit(|data| data.film.iter_mut().for_each(|film| film.held = held))
            }
            Some(_) => {}
        }
        self
    }

    /// How many seconds a GIF or a video lasts. On the web, a video's is known only some frames after it is first drawn.
    pub fn duration(&self) -> Option<f32> {
        match &self.read().film.as_ref()?.reel {
            Reel::Gif(gif) => Some(gif.timeline.seconds as f32),
            Reel::Video(player) => player.seconds().map(|seconds| seconds as f32),
        }
    }

    pub(crate) fn moves(&self) -> bool {
        self.read().film.is_some()
    }

    /// `None` if the file is neither a GIF nor a video. A GIF's pictures may take `most_bytes`.
    pub(crate) fn read_film(path: &Path, most_bytes: u64) -> Result<Option<Self>> {
        let Ok((head, _)) = files::head(path, 512) else { return Ok(None) };
        let (reel, picture) = if head.starts_with(b"GIF8") {
            let gif = Gif::decode(&crate::read(path)?, most_bytes, path).map_err(in_file(path))?;
            let first = gif.picture(0);
            ((gif.timeline.starts.len() > 1).then(|| Reel::Gif(gif.into())), first)
        } else if let Some(container) = video_container(&head) {
            let (player, first) = Player::open(path, container).map_err(in_file(path))?;
            (Some(Reel::Video(player)), first)
        } else {
            return Ok(None);
        };
        let texture = Self::new(Image::new(1, 1, vec![0; 4])?);
        texture.edit(|data| {
            // As in three.js: making them for each picture of a video takes too long.
            data.sampler.mipmaps.take_if(|_| matches!(reel, Some(Reel::Video(_))));
            (data.size, data.levels) = (picture.0.extend(1), vec![picture.1]);
            data.film = reel.map(|reel| Box::new(Film { reel, held: None, frame: 0, is_late: false }));
        });
        Ok(Some(texture))
    }

    /// Gives it its picture for this moment. `None` for a still texture.
    pub(crate) fn show(&self, moment: Moment, faults: &mut Vec<Error>) -> Option<Shown> {
        let mut data = self.read();
        let present = data.levels.first().map(|level| level.id);
        let film = data.film.as_mut()?;
        let mut picture = None;
        if std::mem::replace(&mut film.frame, moment.frame) != moment.frame {
            let seconds = film.held.unwrap_or(moment.seconds);
            (picture, film.is_late) = match &mut film.reel {
                Reel::Gif(gif) => (Some(gif.picture(gif.timeline.index_at(seconds))), false),
                Reel::Video(player) => player.show(seconds, moment.waits).unwrap_or_else(|fault| {
                    faults.push(fault);
                    (None, false)
                }),
            };
        }
        let shown = Shown { is_playing: film.held.is_none(), is_late: film.is_late };
        drop(data);
        if let Some((size, pixels)) = picture.filter(|(_, pixels)| Some(pixels.id) != present) {
            self.edit(|data| (data.size, data.levels) = (UVec3::from((size, 1)), vec![pixels]));
        }
        Some(shown)
    }
}
