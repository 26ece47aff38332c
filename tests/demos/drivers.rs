//! Every demo on the strictest compiler, and on the weakest phone.

use image::RgbImage;
use tempfile::TempDir;
use trefoil_tests::glslang::Shaders;
use trefoil_tests::metric::{Difference, Tolerance};
use trefoil_tests::weak_gl;

use crate::pictures::{Demo, built, on_gray, root};

#[test]
fn every_shader_is_valid_330_core() {
    let Some(shaders) = Shaders::if_installed() else { return };
    let folder = TempDir::new().unwrap();
    for demo in built() {
        let output = shaders.keep_undrawn_from(&mut demo.command(&folder.path().join("out.png"))).output().unwrap();
        assert!(output.status.success(), "{}: {}", demo.0, String::from_utf8_lossy(&output.stderr));
    }
    shaders.assert_valid(&["trefoil_placements", "ShadowMap"]);
}

const NO_HALF_FLOATS: &str = "warning: this driver cannot draw to half floats";

/// The demo's picture, and whether it did without half floats. It may have nothing else to say.
fn on_a_weak_phone(demo: Demo) -> (RgbImage, bool) {
    let folder = TempDir::new().unwrap();
    let picture = folder.path().join("out.png");
    let output = weak_gl::use_in(&mut demo.command(&picture), folder.path()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    let is_reduced = said.starts_with(NO_HALF_FLOATS);
    assert!(output.status.success() && said.lines().count() == usize::from(is_reduced), "{}: {said}", demo.0);
    (on_gray(image::open(picture).unwrap()), is_reduced)
}

#[test]
fn every_demo_draws_on_a_weak_phone() {
    for demo @ Demo(name, ..) in built() {
        let reference = on_gray(image::open(root().join(format!("tests/demos/{name}.png"))).unwrap());
        let (picture, is_reduced) = on_a_weak_phone(demo);
        let difference = Difference::measure(&reference, &picture, Tolerance::LIT);
        assert!(difference.passes() || (is_reduced && is_only_dimmer(&picture, &reference)), "{name}: {difference}");
    }
}

/// What is brighter than white glows less in bytes. So most of the light must be there, and none in a new place.
fn is_only_dimmer(picture: &RgbImage, reference: &RgbImage) -> bool {
    let light = |picture: &RgbImage| picture.iter().map(|&level| f64::from(level)).sum::<f64>();
    let pairs = picture.iter().zip(reference.iter());
    let brighter = pairs.filter(|(ours, kept)| ours.saturating_sub(**kept) > Tolerance::LIT.levels).count();
    light(picture) > 0.6 * light(reference) && brighter < picture.len() / 200
}

#[test]
fn bloom_glows_without_half_floats() {
    let (picture, is_reduced) = on_a_weak_phone(built().find(|demo| demo.0 == "solar").unwrap());
    let (middle, row) = (picture.width() / 2, 138);
    let rim = (middle..).find(|&x| picture[(x, row)][0] < 200).unwrap();
    let beside_the_sun = [2, 6, 10].map(|distance| picture[(rim + distance, row)][0]);
    assert!(is_reduced && rim > middle + 20, "{rim}");
    assert!(beside_the_sun.is_sorted_by(|near, far| near > far) && beside_the_sun[2] > 12, "{beside_the_sun:?}");
}
