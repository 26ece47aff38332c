//! Each demo against its picture, which the gallery and the guide show too.

use std::path::Path;
use std::process::Command;

use trefoil_tests::metric::{Difference, Tolerance, strip};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn check(name: &str, program: &str, frames: u32) {
    let ours = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    let mut demo = Command::new(program);
    demo.current_dir(root()).env("TREFOIL_OUT", &ours).env("TREFOIL_SIZE", "480x320").env("TREFOIL_TIME", "1");
    let output = demo.env("TREFOIL_FRAMES", frames.to_string()).env("RUST_LOG", "warn").output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !complaints.contains("trefoil"), "{complaints}");

    let kept = root().join(format!("tests/demos/{name}.png"));
    let advice = format!("if {} is right, copy it to {}", ours.display(), kept.display());
    let [reference, picture] = [&kept, &ours].map(|path| image::open(path).expect(&advice).into_rgb8());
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
        $(
            #[test]
            $(#[cfg_attr(not(feature = $feature), ignore = "needs --all-features")])?
            fn $name() {
                let program = option_env!(concat!("CARGO_BIN_EXE_", stringify!($name)));
                check(stringify!($name), program.expect("the demo is not built"), 1 $(+ $frames)?);
            }
        )*
    };
}

demos! {
    cube, cube_block needs "sliders" after 30, cube_raw, cubes, derivatives, dissolve needs "models", ember, flat, galaxy,
    gradient, materials, noise, particles after 60, patterns, picking, point, post, pulse, reflection, ripple,
    shadertoy, showroom, solar, spikes, still, toon needs "models", visualiser, waves,
}

#[test]
fn every_demo_is_listed() {
    for entry in root().join("demos/src/bin").read_dir().unwrap() {
        let path = entry.unwrap().path();
        assert!(NAMES.contains(&path.file_stem().unwrap().to_str().unwrap()), "{} has no picture test", path.display());
    }
}
