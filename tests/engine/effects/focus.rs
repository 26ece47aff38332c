use trefoil::DepthOfField;
use trefoil::prelude::*;

use super::draw;
use crate::support::{at, flat, most_apart};

/// The largest circle has a radius of 6 pixels.
fn lens(focus: f32) -> DepthOfField {
    DepthOfField { aperture: 0.1, max_blur: 0.05, ..DepthOfField::at(focus) }
}

/// A red card over the left half of the picture, 2 away, before a green wall that is 20 away.
fn card(frame: &mut Frame, camera: Camera) {
    frame.set_camera(camera);
    frame.draw(&Geometry::plane(4.0, 8.0), &flat(Color::RED), vec3(-2.0, 0.0, -2.0));
    frame.draw(&Geometry::plane(80.0, 80.0), &flat(Color::GREEN), Vec3::Z * -20.0);
}

#[test]
fn what_is_in_focus_stays_sharp_and_what_is_before_it_spreads_over_it() {
    let mut headless = Headless::new(32, 120).unwrap().samples(1);
    for camera in [Camera::perspective(45.0), Camera::orthographic(4.0)] {
        let plain = draw(&mut headless, |frame| card(frame, camera));
        assert!(most_apart(&plain, &draw(&mut headless, |frame| card(frame.post(&lens(2.0)), camera))) <= 1);

        let blurred = draw(&mut headless, |frame| card(frame.post(&lens(20.0)), camera));
        let reds = Vec::from_iter((6..27).map(|x| at(&blurred, x, 60)[0]));
        assert!(reds.is_sorted_by(|a, b| a >= b) && (reds[0], reds[20]) == (255, 0), "{reds:?}");
        // Half the light of each is 180, and there is no step where the edge was.
        assert!((160..210).contains(&reds[10]) && reds[6..14].windows(2).all(|two| two[0] - two[1] < 36), "{reds:?}");
    }
}

#[test]
fn a_blurred_edge_fades_out_in_its_own_colour_on_a_transparent_background() {
    let picture = draw(&mut Headless::new(32, 120).unwrap(), |frame| {
        frame.post(&lens(1.0)).surroundings().background = Some(Background::Transparent);
        frame.set_camera(Camera::perspective(45.0));
        frame.draw(&Geometry::plane(4.0, 8.0), &flat(Color::hex(0xff0000) * 0.8), vec3(-2.0, 0.0, -4.0));
    });
    let row = Vec::from_iter((0..32).map(|x| picture.pixel(x, 60).unwrap()));
    assert!(row.iter().filter(|pixel| (30..225).contains(&pixel[3])).count() >= 6, "{row:?}");
    assert!(row.iter().filter(|pixel| pixel[3] >= 30).all(|pixel| pixel[0].abs_diff(204) <= 6), "{row:?}");
}
