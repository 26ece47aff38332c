//! What `render` does to the files that are there, and what it leaves when it is stopped.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;
use std::time::Duration;

use crate::support::{Folder, trefoil};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("a.frag", "void main() { gl_FragColor = vec4(1.0); }");
    folder
}

/// Where each writer of files is reached from: `render`'s three forms, and `Image::save`.
fn write(folder: &Folder, name: &str) {
    if name.starts_with("saved") {
        return trefoil::Image::new(1, 1, vec![255; 4]).unwrap().save(folder.path(name)).unwrap();
    }
    folder.run(&format!("render a.frag --size 4x4 -o {}", name.replace('0', "%d"))).quiet();
}

#[test]
fn an_output_goes_through_links_and_keeps_its_mode() {
    for name in ["still.png", "frame0.png", "loop.gif", "film.mp4", "saved.png"] {
        let folder = folder();
        let (link, real, twin) = (folder.path(name), folder.path("site/real"), folder.path("site/twin"));
        fs::create_dir(folder.path("site")).unwrap();
        symlink("site/real", &link).unwrap();
        write(&folder, name);
        let picture = fs::read(&real).unwrap();

        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, Permissions::from_mode(0o600)).unwrap();
        write(&folder, name);
        assert!(link.is_symlink() && fs::read(&real).unwrap() == picture, "{name}");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600, "{name}");

        fs::write(&real, "old").unwrap();
        fs::hard_link(&real, &twin).unwrap();
        write(&folder, name);
        assert_eq!(fs::read(&twin).unwrap(), picture, "{name}");
        assert_eq!((folder.names().len(), folder.path("site").read_dir().unwrap().count()), (3, 2));
    }
}

#[test]
fn a_pipe_is_written_to_and_a_circle_of_links_is_refused() {
    let folder = folder();
    assert!(Command::new("mkfifo").arg(folder.path("pipe.png")).status().unwrap().success());
    let pipe = folder.path("pipe.png");
    let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
    write(&folder, "pipe.png");
    assert!(!folder.path("pipe.png").is_file() && reader.join().unwrap().starts_with(b"\x89PNG"));

    symlink("circle.png", folder.path("circle.png")).unwrap();
    folder.run("render a.frag -o circle.png").fails(1, "circle");
}

#[test]
#[cfg(target_os = "linux")]
fn a_sequence_that_is_killed_leaves_nothing() {
    for name in ["frame-%04d.png", "loop.gif"] {
        let folder = folder();
        let arguments = ["render", "a.frag", "--size", "16x16", "--frames", "1000000", "-o", name];
        let mut tool = trefoil(&folder.path("")).args(arguments).spawn().unwrap();
        let (open_files, place) = (format!("/proc/{}/fd", tool.id()), folder.path("").canonicalize().unwrap());
        let has_frames = |file: fs::DirEntry| {
            let is_output = file.path().read_link().is_ok_and(|path| path.starts_with(&place));
            is_output && file.path().metadata().is_ok_and(|file| file.len() > 1000)
        };
        while !fs::read_dir(&open_files).unwrap().flatten().any(has_frames) {
            assert_eq!(tool.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(10));
        }
        tool.kill().unwrap();
        tool.wait().unwrap();
        assert_eq!(folder.names(), ["a.frag"]);
    }
}
