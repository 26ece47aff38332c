//! A scratch folder to run the tool in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use image::RgbImage;
use tempfile::TempDir;

/// The tool, set to report any GL error.
pub fn trefoil(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_trefoil"));
    command.current_dir(folder).env("TREFOIL_GL_CHECK", "1").stdin(Stdio::null());
    command
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    /// Checks that it worked with no message, and gives what it printed.
    #[track_caller]
    pub fn quiet(self) -> String {
        assert!(self.status == Some(0) && self.stderr.is_empty(), "{self:#?}");
        self.stdout
    }

    #[track_caller]
    pub fn fails(self, status: i32, says: &str) {
        assert!(self.status == Some(status) && self.stderr.contains(says), "wanted {status} and {says:?}: {self:#?}");
        assert!(self.stdout.is_empty() && !self.stderr.contains('\x1b'), "{self:#?}");
    }
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Runs the tool there, with arguments that are split at spaces.
    pub fn run(&self, arguments: &str) -> Run {
        Run::of(trefoil(self.0.path()).args(arguments.split_whitespace()))
    }

    pub fn picture(&self, name: &str) -> RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    /// What is in it, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// A folder of inputs in `tests/`, and the rows of its `EXPECT.tsv`.
pub fn expectations(name: &str) -> (PathBuf, Vec<Vec<String>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests").join(name);
    let table = fs::read_to_string(folder.join("EXPECT.tsv")).unwrap();
    (folder, table.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect())
}
