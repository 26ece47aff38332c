//! Frames saved as numbered pictures or as one animation.

mod animation;
mod pattern;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::{Error, Image, Result};
use animation::Animation;
use pattern::Pattern;

/// Saves frames in the form that a file name asks for.
///
/// | Name | What is written |
/// |---|---|
/// | `frame-%04d.png` | a PNG of each frame, numbered from 0 |
/// | `loop.gif` | a looping GIF, with 256 colours a frame |
/// | `loop.apng` | a looping animated PNG |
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
    /// Each file so far under a temporary name, which goes if it is dropped, and its real name.
    drafts: Vec<(TempPath, PathBuf)>,
}

debug_by_name!(Sequence);

enum Form {
    Still,
    Numbered(Pattern),
    /// Started by the first frame, which gives the size.
    Animated(animation::Format, Option<Box<Animation>>),
}

impl Sequence {
    /// For exactly `frames` frames, which an animation shows `fps` times a second.
    pub fn create(path: impl AsRef<Path>, frames: u32, fps: f32) -> Result<Self> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let form = match (&*extension, Pattern::find(path)) {
            ("gif", _) => Form::Animated(animation::Format::Gif, None),
            ("apng", _) => Form::Animated(animation::Format::Png, None),
            ("png", Some(pattern)) => Form::Numbered(pattern),
            ("png", None) => Form::Still,
            _ => return Err(refusal(path, "the name must end in .png, .apng or .gif".into())),
        };
        if frames == 0 || !(fps > 0.0 && fps.is_finite()) {
            return Err(refusal(path, format!("{frames} frames at {fps} a second are no sequence")));
        }
        // A folder that is missing is better found before the frames are drawn than after.
        draft(path)?;
        Ok(Self { path: path.into(), frames, fps, pushed: 0, form, drafts: Vec::new() })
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
            Form::Still => self.write_png(self.path.clone(), &image)?,
            Form::Numbered(pattern) => {
                let path = self.path.with_file_name(pattern.name(self.pushed));
                self.write_png(path, &image)?;
            }
            Form::Animated(format, started) => {
                let animation = match started {
                    Some(animation) => animation,
                    None => {
                        let (file, name) = draft(&self.path)?;
                        self.drafts.push((name, self.path.clone()));
                        let animation = Animation::start(*format, file, &image, self.frames, self.fps);
                        started.insert(Box::new(animation.map_err(Error::file(&self.path))?))
                    }
                };
                animation.push(image, self.pushed).map_err(Error::file(&self.path))?;
            }
        }
        self.pushed += 1;
        Ok(())
    }

    /// Gives the files their names, once every frame is there.
    pub fn finish(self) -> Result<()> {
        if self.pushed < self.frames {
            return Err(refusal(&self.path, format!("it has only {} of its {} frames", self.pushed, self.frames)));
        }
        if let Form::Animated(_, Some(animation)) = self.form {
            animation.finish().map_err(Error::file(&self.path))?;
        }
        let keep = |(draft, path): (TempPath, PathBuf)| draft.persist(&path).map_err(|e| Error::file(path)(e.error));
        self.drafts.into_iter().try_for_each(keep)
    }

    fn write_png(&mut self, path: PathBuf, image: &Image) -> Result<()> {
        let (mut file, name) = draft(&path)?;
        file.write_all(&image.to_png()?).map_err(Error::file(&path))?;
        self.drafts.push((name, path));
        Ok(())
    }
}

/// An empty file beside `path`, so that renaming it is one step.
fn draft(path: &Path) -> Result<(File, TempPath)> {
    if path.is_dir() {
        return Err(Error::file(path)(std::io::ErrorKind::IsADirectory.into()));
    }
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    // Made by hand, since a temporary file's usual permissions would keep it private.
    let made = tempfile::Builder::new().prefix(".trefoil-").make_in(folder, |name| File::create_new(name));
    Ok(made.map_err(Error::file(path))?.into_parts())
}

fn refusal(path: &Path, cause: String) -> Error {
    Error::file(path)(std::io::Error::new(std::io::ErrorKind::InvalidInput, cause))
}
