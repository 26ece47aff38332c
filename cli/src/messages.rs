//! Results go to stdout, and messages to stderr, in colour only on a terminal.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::builder::styling::AnsiColor;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use log::{Level, LevelFilter, Metadata, Record};

use crate::{Failure, Outcome};

static HAD_ERROR: AtomicBool = AtomicBool::new(false);

struct Stderr;

impl log::Log for Stderr {
    fn enabled(&self, about: &Metadata) -> bool {
        about.target().starts_with("trefoil")
    }

    fn log(&self, record: &Record) {
        if !self.enabled(record.metadata()) {
            return;
        }
        HAD_ERROR.fetch_or(record.level() == Level::Error, Ordering::Relaxed);
        let (label, color) = match record.level() {
            Level::Error => ("error", AnsiColor::Red),
            Level::Warn => ("warning", AnsiColor::Yellow),
            _ => ("note", AnsiColor::Cyan),
        };
        let (style, message) = (color.on_default().bold(), record.args().to_string());
        // A shader's diagnostic comes with its own label.
        let message = message.strip_prefix(label).and_then(|rest| rest.strip_prefix(": ")).unwrap_or(&message);
        _ = writeln!(anstream::stderr(), "{style}{label}{style:#}: {}", message.trim_end());
    }

    fn flush(&self) {}
}

pub fn install() {
    if log::set_logger(&Stderr).is_ok() {
        let wants_more = std::env::var("RUST_LOG").is_ok_and(|asked| asked.ends_with("debug"));
        log::set_max_level(if wants_more { LevelFilter::Debug } else { LevelFilter::Info });
    }
}

/// Fails if the engine has reported an error, such as a shader that it had to draw magenta.
pub fn check_no_errors() -> Outcome {
    if HAD_ERROR.load(Ordering::Relaxed) { Err(Failure::Reported) } else { Ok(()) }
}

/// Prints a line of the result. A reader that has gone away, as `head` does, is no fault.
pub fn print(line: impl Display) -> Outcome {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::Input(format!("cannot print: {error}"))),
        _ => Ok(()),
    }
}

/// A bar on stderr while frames are drawn, if that is a terminal and there are several.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(frames: u32) -> Self {
        let bar = if frames > 1 { ProgressBar::new(frames.into()) } else { ProgressBar::hidden() };
        if let Ok(style) = ProgressStyle::with_template("{wide_bar} frame {pos} of {len}, {eta} left") {
            bar.set_style(style);
        }
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    pub fn step(&self) {
        self.0.inc(1);
    }
}
