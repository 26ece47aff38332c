//! A desktop of a test's own, under Xvfb, with a mouse and keys that `xdotool` works.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use image::{Rgb, RgbImage, imageops};
use tempfile::TempDir;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// An X server with no window manager.
pub struct Desktop {
    _server: Process,
    display: String,
    /// Where the server keeps its screen as a file.
    folder: TempDir,
}

/// A program's window. Dropping it ends the program.
pub struct Window<'a> {
    desktop: &'a Desktop,
    id: String,
    program: Process,
}

/// Dropping it ends the process.
pub struct Process(pub(crate) Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Desktop {
    /// Starts a server with a screen of this size.
    pub fn start(width: u32, height: u32) -> Self {
        let folder = TempDir::new().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-screen", "0"]);
        xvfb.arg(format!("{width}x{height}x24")).arg("-fbdir").arg(folder.path());
        let mut server = Process(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { _server: server, display: format!(":{}", number.trim()), folder }
    }

    /// Runs a program here, waits for its window, whose title must match `title`, and gives it the keyboard.
    pub fn open(&self, program: &mut Command, title: &str) -> Window<'_> {
        program.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("TREFOIL_GL_CHECK", "1");
        let mut program = Process(program.stdin(Stdio::null()).spawn().unwrap());
        let id = until("a window", || {
            assert_eq!(program.0.try_wait().unwrap(), None, "the program ended before it had a window");
            Some(self.xdotool(&["search", "--onlyvisible", "--name", title]).lines().next()?.to_owned())
        });
        self.xdotool(&["windowmove", &id, "0", "0", "windowfocus", &id]);
        Window { desktop: self, id, program }
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("xdotool is installed").stdout).unwrap()
    }

    /// The file is an X window dump: a header of big-endian words, a colour map, and rows of blue, green, red, unused.
    fn screen(&self) -> RgbImage {
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let word = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]);
        let (width, height, row_bytes, start) = (word(4), word(5), word(12), word(0) + 12 * word(19));
        RgbImage::from_fn(width, height, |x, y| {
            let at = (start + y * row_bytes + 4 * x) as usize;
            Rgb([dump[at + 2], dump[at + 1], dump[at]])
        })
    }
}

impl Window<'_> {
    /// Runs `xdotool` with words such as `mousemove 10 20 click 1` or `key space`. The window is at 0, 0.
    pub fn act(&self, words: &str) {
        self.desktop.xdotool(&words.split_whitespace().collect::<Vec<_>>());
    }

    /// What `xdotool` prints for these words, the last of which takes the window.
    pub fn ask(&self, words: &str) -> String {
        self.desktop.xdotool(&words.split_whitespace().chain([&*self.id]).collect::<Vec<_>>()).trim().into()
    }

    /// Moves the mouse with a button down: 1 is the left, and 3 the right.
    pub fn drag(&self, button: u32, (x, y): (u32, u32), (to_x, to_y): (u32, u32)) {
        self.act(&format!("mousemove {x} {y} mousedown {button} mousemove {to_x} {to_y} mouseup {button}"));
    }

    /// Changes its size.
    pub fn resize(&self, width: u32, height: u32) {
        self.act(&format!("windowsize --sync {} {width} {height}", self.id));
    }

    /// Takes it off the screen, as minimising does, and brings it back.
    pub fn hide_and_show(&self) {
        self.act(&format!("windowunmap --sync {0} windowmap --sync {0} windowfocus {0}", self.id));
    }

    /// What it shows now.
    pub fn picture(&self) -> RgbImage {
        let geometry = self.desktop.xdotool(&["getwindowgeometry", "--shell", &self.id]);
        let length = |name| geometry.lines().find_map(|line| line.strip_prefix(name)?.parse().ok()).expect("a window");
        imageops::crop_imm(&self.desktop.screen(), 0, 0, length("WIDTH="), length("HEIGHT=")).to_image()
    }

    /// Waits until it shows what is wanted.
    #[track_caller]
    pub fn until(&self, what: &str, is_so: impl Fn(&RgbImage) -> bool) -> RgbImage {
        until(what, || Some(self.picture()).filter(&is_so))
    }

    /// Whether the program has not ended.
    pub fn is_running(&mut self) -> bool {
        self.program.0.try_wait().unwrap().is_none()
    }

    /// Waits for the program to end.
    pub fn exit_status(&mut self) -> ExitStatus {
        until("the program's end", || self.program.0.try_wait().unwrap())
    }
}

/// Tries again and again until there is an answer.
#[track_caller]
pub fn until<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = attempt() {
            return answer;
        }
        assert!(start.elapsed() < PATIENCE, "never saw {what}");
        std::thread::sleep(Duration::from_millis(40));
    }
}
