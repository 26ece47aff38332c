//! An X server whose picture is a file.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::Outcome;

/// Ends when it is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Screen {
    _server: Process,
    display: String,
    folder: tempfile::TempDir,
}

impl Screen {
    /// Of the size of a default window.
    pub fn start() -> Outcome<Self> {
        let folder = tempfile::tempdir()?;
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "960x640x24", "-fbdir"]);
        let mut server = Process(xvfb.arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().ok_or("Xvfb has no output")?).read_line(&mut number)?;
        Ok(Self { _server: server, display: format!(":{}", number.trim()), folder })
    }

    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Returns once the screen's last pixel has this colour. It looks each millisecond.
    pub fn wait_for(&self, [red, green, blue]: [u8; 3]) -> Outcome {
        let (mut picture, start, mut pixel) =
            (File::open(self.folder.path().join("Xvfb_screen0"))?, Instant::now(), [0; 3]);
        while start.elapsed() < Duration::from_secs(20) {
            picture.seek(SeekFrom::End(-4))?;
            picture.read_exact(&mut pixel)?;
            if pixel == [blue, green, red] {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Err("the picture never changed".into())
    }
}
