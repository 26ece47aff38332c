//! Frames saved as numbered pictures, as one animation, or as a film.

mod animation;
mod film;
mod pattern;

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use crate::platform::output::{Draft, link_target};
use crate::{Error, Image, Result};
use animation::Animation;
use film::{Codec, Film};
use pattern::Pattern;

/// Saves frames in the form that a file name asks for.
///
/// | Name | What is written |
/// |---|---|
/// | `frame-%04d.png` | a PNG of each frame, numbered from 0 |
/// | `loop.gif` | a looping GIF, with 256 colours a frame |
/// | `loop.apng` | a looping animated PNG |
/// | `film.mp4` | H.264, through the `ffmpeg` on the path; a side that is odd grows by a pixel |
/// | `film.webm` | VP9 with alpha, through the same |
/// | `still.png` | the last frame |
///
/// The same frames give the same bytes. No file is made or changed until [`finish`](Self::finish).
///
/// ```no_run
/// use trefoil::{Image, Sequence};
///
/// let mut sequence = Sequence::create("fade.gif", 50, 25.0)?;
/// for frame in 0..50 {
///     sequence.push(Image::from_fn(64, 64, |_, _| [frame * 5, 0, 0, 255])?)?;
/// }
/// sequence.finish()?;
/// # Ok::<(), trefoil::Error>(())
/// ```
pub struct Sequence {
    path: PathBuf,
    frames: u32,
    fps: f32,
    pushed: u32,
    form: Form,
    /// The content of each file so far. It has no name, so nothing is left however the program ends.
    spool: File,
    /// The length of each PNG in it.
    lengths: Vec<u64>,
}

debug_by_name!(Sequence);

enum Form {
    Still,
    Numbered(Pattern),
    /// Started by the first frame, which gives the size.
    Animated(animation::Format, Option<Box<Animation>>),
    Film(Codec, Option<Film>),
}

impl Sequence {
    /// For exactly `frames` frames, which an animation shows `fps` times a second.
    ///
    /// For a film it fails at once if there is no ffmpeg.
    pub fn create(path: impl AsRef<Path>, frames: u32, fps: f32) -> Result<Self> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let form = match (&*extension, Pattern::find(path)) {
            ("gif", _) => Form::Animated(animation::Format::Gif, None),
            ("apng", _) => Form::Animated(animation::Format::Png, None),
            ("mp4", _) => Form::Film(Codec::H264, None),
            ("webm", _) => Form::Film(Codec::Vp9, None),
            ("png", Some(pattern)) => Form::Numbered(pattern),
            ("png", None) => Form::Still,
            _ => return Err(refusal(path, "the name must end in .png, .apng, .gif, .mp4 or .webm".into())),
        };
        if frames == 0 || !(fps > 0.0 && fps.is_finite()) {
            return Err(refusal(path, format!("{frames} frames at {fps} a second are no sequence")));
        }
        if let Form::Film(codec, _) = form {
            codec.find().map_err(Error::file(path))?;
        }
        // A folder that is missing is better found before the frames are drawn than after.
        let spool = spool_beside(path).map_err(Error::file(path))?;
        Ok(Self { path: path.into(), frames, fps, pushed: 0, form, spool, lengths: Vec::new() })
    }

    /// Whether the name asks for a PNG of each frame.
    pub(crate) fn is_numbered(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) && Pattern::find(path).is_some()
    }

    /// Whether the next frame will be saved. If not, [`skip`](Self::skip) saves reading it from the GPU.
    pub fn wants_next(&self) -> bool {
        !matches!(self.form, Form::Still) || self.pushed + 1 >= self.frames
    }

    /// Passes over a frame that is not [wanted](Self::wants_next).
    pub fn skip(&mut self) {
        self.pushed += u32::from(!self.wants_next());
    }

    /// Adds the next frame.
    pub fn push(&mut self, image: Image) -> Result<()> {
        if self.pushed == self.frames {
            return Err(refusal(&self.path, format!("it was given more than its {} frames", self.frames)));
        }
        match &mut self.form {
            Form::Still if self.pushed + 1 < self.frames => {}
            Form::Still | Form::Numbered(_) => {
                let png = image.to_png()?;
                self.spool.write_all(&png).map_err(Error::file(&self.path))?;
                self.lengths.push(png.len() as u64);
            }
            Form::Animated(format, started) => {
                let animation = match started {
                    Some(animation) => animation,
                    None => {
                        let file = self.spool.try_clone().map_err(Error::file(&self.path))?;
                        let animation = Animation::start(*format, file, &image, self.frames, self.fps);
                        started.insert(Box::new(animation.map_err(Error::file(&self.path))?))
                    }
                };
                animation.push(image, self.pushed).map_err(Error::file(&self.path))?;
            }
            Form::Film(codec, started) => {
                let film = match started {
                    Some(film) => film,
                    None => {
                        let film = self.spool.try_clone().and_then(|file| Film::start(*codec, file, &image, self.fps));
                        started.insert(film.map_err(Error::file(&self.path))?)
                    }
                };
                film.push(image, self.pushed).map_err(Error::file(&self.path))?;
            }
        }
        self.pushed += 1;
        Ok(())
    }

    /// Writes the files, once every frame is there.
    pub fn finish(self) -> Result<()> {
        if self.pushed < self.frames {
            return Err(refusal(&self.path, format!("it has only {} of its {} frames", self.pushed, self.frames)));
        }
        self.finish_early()
    }

    /// Writes the frames that there are.
    pub(crate) fn finish_early(mut self) -> Result<()> {
        let finished = match &mut self.form {
            Form::Animated(_, started) => started.take().map(|animation| animation.finish(&self.spool, self.pushed)),
            Form::Film(_, started) => started.take().map(Film::finish),
            Form::Still | Form::Numbered(_) => None,
        };
        if let Some(finished) = finished {
            finished.map_err(Error::file(&self.path))?;
            self.lengths = vec![u64::MAX];
        }
        self.spool.rewind().map_err(Error::file(&self.path))?;
        let path_of = |number| match &self.form {
            Form::Numbered(pattern) => self.path.with_file_name(pattern.name(number)),
            _ => self.path.clone(),
        };
        // None is kept until all are written, so that a full disk leaves none.
        let drafts = (0..).map(path_of).zip(&self.lengths).map(|(path, &length)| {
            Ok((Draft::write(&path, (&self.spool).take(length)).map_err(Error::file(&path))?, path))
        });
        let drafts: Vec<_> = drafts.collect::<Result<_>>()?;
        drafts.into_iter().try_for_each(|(draft, path)| draft.keep().map_err(Error::file(path)))
    }
}

/// On the disk that must have room for the output anyway.
fn spool_beside(path: &Path) -> io::Result<File> {
    match path.metadata() {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => tempfile::tempfile(),
        _ => tempfile::tempfile_in(Path::new(".").join(link_target(path)?.parent().unwrap_or(path))),
    }
}

fn check_size(image: &Image, (width, height): (u32, u32), index: u32) -> io::Result<()> {
    let differs = || io::Error::other(format!("frame {index} is not {width}x{height}, as the first was"));
    ((image.width(), image.height()) == (width, height)).then_some(()).ok_or_else(differs)
}

fn refusal(path: &Path, cause: String) -> Error {
    Error::file(path)(io::Error::new(io::ErrorKind::InvalidInput, cause))
}
