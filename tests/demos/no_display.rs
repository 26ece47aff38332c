//! The cube where no window can open.

use std::process::{Command, Output};

use image::RgbImage;
use tempfile::TempDir;

fn run(settings: &[(&str, &str)]) -> (Output, TempDir) {
    let folder = TempDir::new().unwrap();
    let mut cube = Command::new(env!("CARGO_BIN_EXE_cube"));
    cube.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("TMPDIR", folder.path()).current_dir(folder.path());
    (cube.env("TREFOIL_SIZE", "120x80").envs(settings.iter().copied()).output().unwrap(), folder)
}

fn picture(settings: &[(&str, &str)]) -> RgbImage {
    let (output, folder) = run(settings);
    assert!(output.status.success(), "{output:?}");
    image::open(folder.path().join(String::from_utf8(output.stdout).unwrap().trim_end())).unwrap().into_rgb8()
}

fn complaint(settings: &[(&str, &str)]) -> String {
    let (output, folder) = run(settings);
    assert_eq!((output.status.code(), folder.path().read_dir().unwrap().count()), (Some(1), 0), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_writes_a_picture_and_prints_its_path() {
    let picture = picture(&[]);
    assert_eq!((picture.dimensions(), picture[(0, 0)].0), ((120, 80), [0; 3]));
    assert_ne!(picture[(60, 40)].0, [0; 3]);
}

#[test]
fn the_clock_is_fixed() {
    let at = |time, frames| picture(&[("TREFOIL_OUT", "out.png"), ("TREFOIL_TIME", time), ("TREFOIL_FRAMES", frames)]);
    assert!(at("2", "31") == at("2.5", "1"));
    assert!(at("2", "1") != at("2.5", "1"));
}

#[test]
fn a_bad_setting_is_named() {
    for (name, value) in
        [("TREFOIL_SIZE", "0x9"), ("TREFOIL_TIME", "NaN"), ("TREFOIL_FRAMES", "0"), ("TREFOIL_GL", "dx")]
    {
        let said = complaint(&[("TREFOIL_OUT", "out.png"), (name, value)]);
        assert!(said.starts_with(&format!("Error: {name} is `{value}`, but it must be ")), "{said}");
    }
    assert!(complaint(&[("TREFOIL_OUT", "out.png"), ("TREFOIL_SIZE", "99999x99999")]).contains("too large"));
    assert!(complaint(&[("TREFOIL_OUT", "no/such/out.png")]).contains("no/such/out.png"));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_driver_it_says_what_to_install() {
    let said = complaint(&[("__EGL_VENDOR_LIBRARY_FILENAMES", "none")]);
    assert!(said.contains("no OpenGL context could be made") && said.contains("apt install libegl1"), "{said}");
}

/// Mesa is told to offer only versions that are too old.
#[test]
#[cfg(target_os = "linux")]
fn desktop_gl_stands_in_for_es_and_each_failed_attempt_is_listed() {
    let (mesa, old_es) = (("LIBGL_ALWAYS_SOFTWARE", "1"), ("MESA_GLES_VERSION_OVERRIDE", "2.0"));
    assert!(picture(&[mesa, old_es]) == picture(&[mesa, ("TREFOIL_GL", "gl")]));

    let only_mesa = ("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json");
    let said = complaint(&[only_mesa, old_es, ("MESA_GL_VERSION_OVERRIDE", "2.1")]);
    assert!(said.contains("- OpenGL ES 3.0 on ") && said.contains("- OpenGL 3.3 core on "), "{said}");
    assert!(complaint(&[only_mesa, old_es, ("TREFOIL_GL", "gles")]).contains("TREFOIL_GL allows only OpenGL ES 3.0"));
}
