//! An `App` with no display: some frames on a fixed clock, and a PNG of the last or a recording of all.

use std::path::{Path, PathBuf};

use glam::UVec2;

use super::context::HeadlessContext;
use super::runner::{Next, Runner};
use super::screen::Screen;
use crate::{Error, Frame, Result};

/// How long a recording is unless `TREFOIL_FRAMES` says.
const ANIMATION_SECONDS: f64 = 5.0;
/// Every driver draws so many pixels a side.
#[cfg(not(feature = "sequence"))]
const LEAST_LIMIT: u32 = 2048;

/// The file that `TREFOIL_OUT` names. Setting it keeps a program out of a window.
pub(super) fn requested_path() -> Option<PathBuf> {
    std::env::var_os("TREFOIL_OUT").filter(|path| !path.is_empty()).map(PathBuf::from)
}

pub(super) fn run(mut runner: Runner) -> Result<()> {
    // Not in the working folder, where a picture of that name may be the user's own.
    let path = requested_path().unwrap_or_else(|| std::env::temp_dir().join(file_name(&runner.settings.title)));
    let is_one_of =
        |known: &[&str]| known.iter().any(|known| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(known)));
    let is_animation = is_one_of(&["mp4", "webm", "apng", "gif"]);
    // Browsers play no GIF faster.
    let usual_fps = if is_one_of(&["gif"]) { 50.0 } else { 60.0 };
    let fps = setting("TREFOIL_FPS", "a number above 0", parse_rate)?.unwrap_or(usual_fps);
    let usual_frames = if is_animation { (ANIMATION_SECONDS * fps).ceil() as u32 } else { 1 };
    let take = Take {
        size: setting("TREFOIL_SIZE", "a size such as 640x480", parse_size)?.unwrap_or(runner.settings.size),
        start: setting("TREFOIL_TIME", "a number of seconds", parse_seconds)?.unwrap_or(1.0),
        frames: setting("TREFOIL_FRAMES", "a count from 1 up", parse_count)?.unwrap_or(usual_frames),
        fps,
    };
    #[cfg(feature = "workbench")]
    (runner.is_offline = true);
    take.save(&mut runner, &path, is_animation)?;
    println!("{}", path.display());
    Ok(())
}

/// Which frames are drawn.
struct Take {
    size: UVec2,
    start: f64,
    frames: u32,
    fps: f64,
}

impl Take {
    #[cfg(feature = "sequence")]
    fn save(&self, runner: &mut Runner, path: &Path, is_animation: bool) -> Result<()> {
        crate::Image::poster_area(self.size)?;
        if !is_animation && !crate::Sequence::is_numbered(path) {
            return self.save_last(runner, path);
        }
        let mut sequence = crate::Sequence::create(path, self.frames, self.fps as f32)?;
        self.play(runner, &mut |screen, frame, _| sequence.push(screen.picture(frame)?))?;
        sequence.finish_early()
    }

    #[cfg(not(feature = "sequence"))]
    fn save(&self, runner: &mut Runner, path: &Path, is_animation: bool) -> Result<()> {
        const HELP: &str = "needs trefoil's cargo feature `sequence`\nhelp: cargo run --features trefoil/sequence";
        match is_animation {
            true => Err(Error::App(format!("recording {} {HELP}", path.display()))),
            false => self.save_last(runner, path).map_err(|error| match error {
                Error::TooLarge(why) if self.size.max_element() > LEAST_LIMIT => {
                    Error::TooLarge(format!("{why}; drawing it in tiles {HELP}"))
                }
                other => other,
            }),
        }
    }

    fn save_last(&self, runner: &mut Runner, path: &Path) -> Result<()> {
        self.play(runner, &mut |screen, frame, is_last| {
            if is_last { screen.picture(frame)?.save(path) } else { Ok(()) }
        })
    }

    /// Calls `drawn` after each frame, with whether it is the last.
    fn play(&self, runner: &mut Runner, drawn: &mut dyn FnMut(&mut Screen, &Frame, bool) -> Result<()>) -> Result<()> {
        let context = HeadlessContext::new()?;
        let mut screen = Screen::new(context.gl(), runner.settings.samples)?;
        #[cfg(feature = "sequence")]
        screen.allow_tiles();
        runner.frame.clock.step = self.fps.recip() as f32;
        for index in 0..self.frames {
            let updated = runner.update(self.size, 1.0, self.start + f64::from(index) / self.fps);
            // The frame code may have used a `Headless` of its own.
            context.make_current()?;
            updated?;
            let has_ended = runner.draw(&mut screen, &())? == Next::Exit;
            drawn(&mut screen, &runner.frame, has_ended || index + 1 == self.frames)?;
            if has_ended {
                break;
            }
        }
        Ok(())
    }
}

fn setting<T>(name: &str, expected: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>> {
    let text = std::env::var_os(name).unwrap_or_default();
    match text.to_string_lossy().trim() {
        "" => Ok(None),
        text => {
            parse(text).map(Some).ok_or_else(|| Error::App(format!("{name} is `{text}`, but it must be {expected}")))
        }
    }
}

fn parse_size(text: &str) -> Option<UVec2> {
    let (width, height) = text.split_once(['x', 'X'])?;
    Some(UVec2::new(parse_count(width)?, parse_count(height)?))
}

fn parse_count(text: &str) -> Option<u32> {
    text.trim().parse().ok().filter(|&count| count > 0)
}

fn parse_seconds(text: &str) -> Option<f64> {
    text.parse().ok().filter(|seconds: &f64| seconds.is_finite())
}

fn parse_rate(text: &str) -> Option<f64> {
    parse_seconds(text).filter(|&rate| rate > 0.0)
}

fn file_name(title: &str) -> String {
    let plain: String =
        title.chars().take(40).map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).collect();
    format!("trefoil-{plain}.png")
}
