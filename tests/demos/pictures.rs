//! Each demo against its picture, which the gallery and the guide show too.

use std::path::Path;
use std::process::Command;

use image::{DynamicImage, Rgb, RgbImage};
use trefoil_tests::metric::{Difference, Tolerance, strip};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A demo's name, its program if that is built, and how many frames it draws for its picture.
#[derive(Clone, Copy)]
pub struct Demo(pub &'static str, pub Option<&'static str>, pub u32);

impl Demo {
    /// The command that draws its picture into a file.
    pub fn command(self, picture: &Path) -> Command {
        let mut demo = Command::new(self.1.expect("the demo is not built"));
        demo.current_dir(root()).env("TREFOIL_OUT", picture).env("TREFOIL_SIZE", "480x320").env("TREFOIL_TIME", "1");
        demo.env("TREFOIL_FRAMES", self.2.to_string()).env("RUST_LOG", "warn");
        demo
    }
}

/// The demos that this build has.
#[cfg(target_os = "linux")]
pub fn built() -> impl Iterator<Item = Demo> {
    DEMOS.iter().copied().filter(|demo| demo.1.is_some_and(|program| Path::new(program).exists()))
}

/// As a gray page shows it, so that alpha counts, and the colour of what is all but clear does not.
pub fn on_gray(picture: DynamicImage) -> RgbImage {
    let picture = picture.into_rgba8();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [r, g, b, alpha] = picture[(x, y)].0.map(u32::from);
        Rgb([r, g, b].map(|level| ((level * alpha + 128 * (255 - alpha)) / 255) as u8))
    })
}

fn check(name: &str) {
    let ours = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    let output = DEMOS.iter().find(|demo| demo.0 == name).unwrap().command(&ours).output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !complaints.contains("trefoil"), "{complaints}");

    let kept = root().join(format!("tests/demos/{name}.png"));
    let advice = format!("if {} is right, copy it to {}", ours.display(), kept.display());
    let [reference, picture] = [&kept, &ours].map(|path| on_gray(image::open(path).expect(&advice)));
    let difference = Difference::measure(&reference, &picture, Tolerance::LIT);
    if !difference.passes() {
        let both = ours.with_extension("difference.png");
        strip(&reference, &picture, Tolerance::LIT).save(&both).unwrap();
        panic!("{difference}: see {}, and {advice}", both.display());
    }
}

macro_rules! demos {
    ($($name:ident $(needs $feature:literal)? $(after $frames:literal)?,)*) => {
        pub const NAMES: &[&str] = &[$(stringify!($name)),*];
        const DEMOS: &[Demo] =
            &[$(Demo(stringify!($name), option_env!(concat!("CARGO_BIN_EXE_", stringify!($name))), 1 $(+ $frames)?)),*];
        $(
            #[test]
            $(#[cfg_attr(not(feature = $feature), ignore = "needs --all-features")])?
            fn $name() {
                check(stringify!($name));
            }
        )*
    };
}

demos! {
    cube, cube_block needs "sliders" after 30, cube_raw, cubes, derivatives, dissolve needs "models", ember, flat, galaxy,
    gait needs "models", gradient, materials, noise, particles after 60, patterns, picking, point, post, pulse,
    product needs "finish", figure needs "finish",
    reaction needs "shadertoy" after 30, reflection, ripple, shadertoy, showroom, solar, spikes, still,
    toon needs "models", visualiser, waves,
    game needs "gamepad",
}

/// Some advice waits a second, to see whether the program puts the matter right.
#[test]
#[cfg(target_os = "linux")]
fn no_demo_gets_a_warning() {
    for demo in trefoil_tests::cases::sample_of(&Vec::from_iter(built()), 6) {
        let picture = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}.small.png", demo.0));
        let output = demo.command(&picture).env("TREFOIL_SIZE", "24x16").env("TREFOIL_FRAMES", "64").output().unwrap();
        let complaints = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !complaints.contains("warning:"), "{}: {complaints}", demo.0);
    }
}

#[test]
fn every_demo_is_listed() {
    for entry in root().join("demos/src/bin").read_dir().unwrap() {
        let path = entry.unwrap().path();
        assert!(NAMES.contains(&path.file_stem().unwrap().to_str().unwrap()), "{} has no picture test", path.display());
    }
}
