//! An `App` with no display: some frames on a fixed clock, and a PNG of the last.

use std::path::PathBuf;

use glam::UVec2;

use super::context::HeadlessContext;
use super::runner::{Next, Runner};
use super::screen::Screen;
use crate::{Error, Result};

const FRAMES_PER_SECOND: f64 = 60.0;

/// The file that `TREFOIL_OUT` names. Setting it keeps a program out of a window.
pub(super) fn requested_path() -> Option<PathBuf> {
    std::env::var_os("TREFOIL_OUT").filter(|path| !path.is_empty()).map(PathBuf::from)
}

pub(super) fn run(mut runner: Runner) -> Result<()> {
    let size = setting("TREFOIL_SIZE", "a size such as 640x480", parse_size)?.unwrap_or(runner.settings.size);
    let start = setting("TREFOIL_TIME", "a number of seconds", parse_seconds)?.unwrap_or(1.0);
    let frames = setting("TREFOIL_FRAMES", "a count from 1 up", parse_count)?.unwrap_or(1);
    // Not in the working folder, where a picture of that name may be the user's own.
    let path = requested_path().unwrap_or_else(|| std::env::temp_dir().join(file_name(&runner.settings.title)));

    let context = HeadlessContext::new()?;
    let mut screen = Screen::new(context.gl(), runner.settings.samples)?;
    runner.frame.clock.step = FRAMES_PER_SECOND.recip() as f32;
    for index in 0..frames {
        let updated = runner.update(size, 1.0, start + f64::from(index) / FRAMES_PER_SECOND);
        // The frame code may have used a `Headless` of its own.
        context.make_current()?;
        updated?;
        if runner.draw(&mut screen)? == Next::Exit {
            break;
        }
    }
    screen.picture(&runner.frame)?.save(&path)?;
    println!("{}", path.display());
    Ok(())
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

fn file_name(title: &str) -> String {
    let plain: String =
        title.chars().take(40).map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).collect();
    format!("trefoil-{plain}.png")
}
