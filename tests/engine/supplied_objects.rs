//! The mirror, contact shadows and the sky, and `draw_again`, which two of them are written on.

use std::f32::consts::{FRAC_PI_2, PI};

use trefoil::prelude::*;
use trefoil::{Again, ContactShadows, Mirror, Outline, Rect, Sky};

use crate::support::*;

const SIZE: u32 = 64;

#[track_caller]
fn picture(draw: impl FnOnce(&mut Frame)) -> Image {
    let mut headless = Headless::new(SIZE, SIZE).unwrap();
    let picture = headless.frame(draw).unwrap();
    let errors: Vec<_> = headless.renderer().take_errors().iter().map(ToString::to_string).collect();
    assert_eq!(errors, [""; 0]);
    picture
}

/// How many pixels differ, away from the edges in `b`: there the pattern of MSAA's samples shows, which a mirror turns.
fn differences(a: &Image, b: &Image) -> usize {
    let differ = |a: [u8; 3], b: [u8; 3], by: u8| a.into_iter().zip(b).any(|(a, b)| a.abs_diff(b) > by);
    let is_edge = |x, y| (0..9).any(|near| differ(at(b, x, y), at(b, x + near % 3 - 1, y + near / 3 - 1), 20));
    let inner = (1..SIZE - 1).flat_map(|y| (1..SIZE - 1).map(move |x| (x, y)));
    inner.filter(|&(x, y)| !is_edge(x, y) && differ(at(a, x, y), at(b, x, y), 4)).count()
}

/// A lit, shadowed, tone mapped scene in front of z = 0, with a shader that encodes nothing.
fn still_life(frame: &mut Frame) {
    frame.surroundings().tone_mapping = ToneMapping::Aces;
    frame.surroundings().background = Some(Color::hex(0x406080).into());
    frame.light(Light::point(Color::WHITE, 60.0).with_shadow(), vec3(1.0, 3.0, 2.0));
    frame.draw(&Geometry::sphere(0.5), &Material::standard().with("color", Color::ORANGE), vec3(0.5, 0.0, 2.0));
    frame.draw(&Geometry::cube(0.7), &flat(Color::linear(0.2, 0.5, 0.3)), vec3(-0.7, 0.0, 2.0));
    frame.draw(&Geometry::cuboid(3.0, 0.1, 3.0), &Material::lambert(), vec3(0.0, -0.8, 2.0));
}

#[test]
fn a_mirror_shows_the_mirrored_world_in_the_same_colours() {
    let near = Camera::perspective(60.0).at(vec3(0.3, 0.3, 0.3)).looking_at(vec3(0.0, -0.1, -2.0));
    let parallel = Camera::orthographic(4.0).at(vec3(0.015, 0.015, 0.33)).looking_at(Vec3::ZERO).with_range(0.0, 50.0);
    for camera in [near, parallel] {
        let mirrored = picture(|frame| {
            frame.set_camera(camera);
            Mirror::new(&Geometry::plane(20.0, 20.0)).draw(frame, Vec3::ZERO);
            still_life(frame);
            frame.draw(&Geometry::cube(3.0), &flat(Color::RED), vec3(0.0, 0.0, -1.6));
        });
        let built = picture(|frame| {
            frame.set_camera(camera);
            frame.transformed(Mat4::from_scale(vec3(1.0, 1.0, -1.0)), still_life);
        });
        assert!(differences(&mirrored, &built) < 10, "{}", differences(&mirrored, &built));
        assert!(differences(&built, &picture(|_| ())) > 3000);
    }
}

#[test]
fn one_mirror_serves_each_half_of_a_split_screen() {
    let mut mirror = Mirror::new(&Geometry::plane(20.0, 20.0)).with_layers(0b11);
    let split = picture(|frame| {
        for (x, color) in [(0, Color::RED), (32, Color::GREEN)] {
            frame.viewport(Rect::new(x, 0, 32, SIZE), |frame| {
                frame.set_camera(Camera::perspective(50.0).at(vec3(0.0, 0.0, 2.0)));
                frame.draw(&Geometry::cube(0.5), &flat(color), vec3(0.0, 0.0, 1.0)).set_layers(0b10);
                frame.transformed(Vec3::NEG_Z, |frame| mirror.draw(frame, Vec3::ZERO));
            });
        }
    });
    assert_eq!([at(&split, 16, 32), at(&split, 16, 24), at(&split, 48, 32)], [RED, BLACK, GREEN]);
}

#[test]
fn a_shader_of_ones_own_gets_linear_light_and_can_shift_it() {
    let shader = Shader::new(
        "uniform mat4 textureMatrix; varying vec4 vAt;
         void main() { vAt = textureMatrix * vec4(position, 1); gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1); }",
        "uniform sampler2D tDiffuse; varying vec4 vAt;
         void main() { gl_FragColor = vec4(texture(tDiffuse, vAt.xy / vAt.w - vec2(0, 0.25)).rgb / 8.0, 1); }",
    );
    let shifted = picture(|frame| {
        frame.set_camera(Camera::perspective(50.0).at(vec3(0.0, 0.0, 1.0)));
        frame.surroundings().tone_mapping = ToneMapping::Aces;
        frame.draw(&Geometry::cube(0.5), &Material::basic().with("color", Color::RED * 4.0), vec3(0.0, 0.0, 2.0));
        Mirror::new(&Geometry::plane(4.0, 4.0)).with_material(&Material::shader(shader)).draw(frame, Vec3::ZERO);
    });
    assert!(at(&shifted, 32, 16)[0].abs_diff(128) <= 1 && middle(&shifted) == BLACK);
}

#[test]
fn a_mirror_shows_a_target_that_is_drawn_after_it_and_no_other_mirror() {
    let (screen, square) = (RenderTarget::new(4, 4), Geometry::plane(1.0, 1.0));
    let about = Quat::from_rotation_y(PI);
    let seen = picture(|frame| {
        frame.set_camera(Camera::perspective(50.0).at(vec3(0.0, 0.0, 1.0)));
        Mirror::new(&Geometry::plane(4.0, 4.0)).draw(frame, Vec3::ZERO);
        Mirror::new(&Geometry::plane(9.0, 9.0)).draw(frame, (3.0 * Vec3::Z, about));
        frame.draw_to(&screen, |frame| frame.surroundings().background = Some(Color::GREEN.into()));
        frame.draw(&square, &Material::basic().with("map", &screen), (2.0 * Vec3::Z, about));
    });
    assert_eq!([middle(&seen), at(&seen, 4, 4)], [GREEN, [39; 3]]);
}

#[test]
fn a_mirror_that_is_out_of_sight_draws_no_reflection() {
    let mut headless = Headless::new(16, 16).unwrap();
    let mut mirror = Mirror::new(&Geometry::plane(1.0, 1.0));
    let mut objects = |place: (Vec3, Quat)| {
        let draw = |frame: &mut Frame| {
            frame.draw(&Geometry::cube(0.3), &flat(Color::RED), Vec3::ZERO).set_frustum_culled(false);
            mirror.draw(frame, place);
        };
        headless.render(draw).unwrap();
        headless.renderer().stats().objects
    };
    assert_eq!(objects((Vec3::NEG_Z, Quat::IDENTITY)), 3);
    assert_eq!(objects((Vec3::NEG_Z, Quat::from_rotation_y(PI))), 2);
    assert_eq!(objects((vec3(50.0, 0.0, -1.0), Quat::IDENTITY)), 1);
}

#[test]
fn a_mirror_keeps_its_colours_when_it_is_seen_through_glass() {
    let glass = Material::physical().with("transmission", 1.0).with("roughness", 0.0).with("ior", 1.0);
    let seen = |has_glass: bool, is_linear: bool| {
        middle(&picture(|frame| {
            frame.set_camera(Camera::perspective(50.0).at(vec3(0.0, 0.0, 2.0)));
            let paint = Material::basic().with("color", Color::hex(0x406080));
            frame.draw(&Geometry::cube(1.0), &paint, vec3(0.0, 0.0, 3.0));
            Mirror::new(&Geometry::plane(4.0, 4.0)).draw(frame, Vec3::ZERO);
            if has_glass {
                frame.draw(&Geometry::plane(1.0, 1.0), &glass, Vec3::Z);
            }
            if is_linear {
                frame.post_linear(Fxaa);
            }
        }))
    };
    for color in [seen(false, false), seen(true, false), seen(true, true)] {
        assert!(color.into_iter().zip([0x40, 0x60, 0x80]).all(|(ours, right)| ours.abs_diff(right) < 4), "{color:?}");
    }
}

#[test]
fn a_viewport_can_draw_the_picture_again() {
    let twice = picture(|frame| {
        frame.viewport(Rect::new(0, 0, 16, 16), |frame| {
            frame.set_camera(Camera::orthographic(0.5));
            frame.draw_again(Again::Linear);
        });
        frame.draw(&Geometry::cube(1.0), &flat(Color::BLUE), Vec3::ZERO);
    });
    assert_eq!([at(&twice, 2, 2), at(&twice, 60, 2), middle(&twice)], [BLUE, BLACK, BLUE]);
}

/// Contact shadows on white, from above. The camera is lower than what casts them, or looks past it.
fn ground_under(draw: impl FnOnce(&mut Frame)) -> Image {
    picture(|frame| {
        let mut camera = Camera::orthographic(4.0).with_range(-0.0005, 1.0);
        camera.rotation = Quat::from_rotation_x(-FRAC_PI_2);
        frame.set_camera(camera);
        frame.surroundings().background = Some(Color::WHITE.into());
        ContactShadows::new(4.0).draw(frame, Vec3::ZERO);
        draw(frame);
    })
}

#[test]
fn contact_shadows_are_darker_and_sharper_under_what_is_lower() {
    let block = Geometry::cube(1.0);
    let under =
        |height: f32| ground_under(|frame| _ = frame.draw(&block, &flat(Color::RED), vec3(0.5, 0.5 + height, -0.5)));
    let (low, high) = (under(0.0), under(0.8));
    // The block is over pixels 32 to 48 across, and 16 to 32 down.
    let [low_in, low_out, high_in, high_out] =
        [(&low, 46), (&low, 49), (&high, 46), (&high, 49)].map(|(of, x)| at(of, x, 24)[0]);
    assert!(at(&low, 40, 24)[0] < 90 && (170..250).contains(&at(&high, 40, 24)[0]));
    assert!(low_out - low_in > 60 && high_out - high_in < 15 && low_out < 245);
    assert_eq!(at(&low, 10, 54), [255; 3]);
    assert_eq!(at(&under(2.1), 40, 24), [255; 3]);
}

#[test]
fn contact_shadows_follow_a_shaders_discard_and_leave_out_what_casts_none() {
    let half = Material::shader(Shader::fragment(
        "varying vec2 vUv; void main() { if (vUv.x > 0.5) discard; gl_FragColor = vec4(1.0); }",
    ));
    let ground = ground_under(|frame| {
        frame.draw(&Geometry::plane(2.0, 1.0), &half, (vec3(0.0, 0.01, -0.8), Quat::from_rotation_x(FRAC_PI_2)));
        frame.draw(&Geometry::cube(1.0), &half, vec3(0.0, 0.51, 1.2)).set_cast_shadow(false);
    });
    assert!(at(&ground, 24, 19)[0] < 100 && at(&ground, 44, 19)[0] > 240 && at(&ground, 32, 54)[0] > 250);
}

#[test]
fn contact_shadows_fade_in_fog() {
    let under = |near: f32| {
        middle(&ground_under(|frame| {
            frame.surroundings().fog = Some(Fog::Linear { color: Color::WHITE, near, far: near + 1.0 });
            frame.draw(&Geometry::cube(1.0), &flat(Color::RED), vec3(0.0, 0.501, 0.0));
        }))[0]
    };
    let [clear, misty, hidden] = [1.0, -0.5, -2.0].map(under);
    assert!(clear < 80 && (140..175).contains(&misty) && hidden == 255, "{clear} {misty} {hidden}");
}

#[test]
fn the_sun_has_a_disc_that_is_no_chosen_object() {
    let sunset = |outline: Outline| {
        picture(|frame| {
            let sun = vec3(1.0, 0.1, 0.0);
            frame.set_camera(Camera::perspective(10.0).looking_at(sun));
            Sky::new(sun).draw(frame);
            frame.post(&outline);
        })
    };
    let plain = sunset(Outline::around(0));
    assert!(middle(&plain) == [255; 3] && at(&plain, 2, 2) != [255; 3]);
    assert!(most_apart(&plain, &sunset(Outline::around(0b10))) <= 1);
}

#[test]
fn the_sky_is_blue_by_day_pale_in_haze_and_red_at_sunset() {
    let look = |sun: Vec3, haze: f32, toward: Vec3| {
        let mut sky = Sky::new(sun);
        sky.haze = haze;
        middle(&picture(|frame| {
            frame.set_camera(Camera::perspective(30.0).looking_at(toward));
            frame.surroundings().background = Some(Background::Panorama(sky.texture()));
        }))
    };
    let (noon, up) = (vec3(0.3, 1.0, 0.0), vec3(0.0, 0.7, 1.0));
    let ([r, g, b], [hazy_r, _, hazy_b]) = (look(noon, 0.1, up), look(noon, 1.0, up));
    assert!(r + 15 < g && g + 15 < b && hazy_r > r && hazy_b - hazy_r < b - r);
    let [r, _, b] = look(vec3(1.0, 0.02, 0.0), 0.2, vec3(1.0, 0.04, 0.3));
    assert!(r > b + 40);
    assert!(look(vec3(1.0, -0.5, 0.0), 0.2, up).iter().all(|&level| level < 8));

    let [high, low, set] = [1.0, 0.05, -0.1].map(|y| Sky::new(vec3(1.0, y, 0.0)).light());
    assert!((2.5..3.4).contains(&high.intensity) && high.color.b > 0.65 && low.color.b < 0.2 && set.intensity == 0.0);
}

#[test]
fn the_sky_lights_the_scene_and_follows_its_sun() {
    let (mut sky, mut headless) = (Sky::new(vec3(1.0, 0.5, 0.0)), Headless::new(SIZE, SIZE).unwrap().samples(1));
    let mut sides = |sky: &mut Sky| {
        let ball = headless.frame(|frame| {
            frame.set_camera(Camera::orthographic(2.0));
            sky.draw(frame);
            frame.draw(&Geometry::sphere(1.0), &Material::lambert(), Vec3::ZERO);
        });
        [8, 56].map(|x| at(ball.as_ref().unwrap(), x, 24))
    };
    let [shade, sunlit] = sides(&mut sky);
    assert!(sunlit[0] > 200 && (40..160).contains(&shade[0]) && shade[2] > shade[0], "{shade:?} {sunlit:?}");
    sky.sun.x = -1.0;
    let [left, right] = sides(&mut sky);
    assert!(left[0] > right[0] + 60);
}

#[test]
fn a_transparent_background_shows_in_a_mirror_and_around_contact_shadows() {
    let seen = picture(|frame| {
        frame.set_camera(Camera::perspective(50.0).at(vec3(0.0, 0.0, 1.0)));
        frame.surroundings().background = Some(Background::Transparent);
        frame.draw(&Geometry::cube(0.5), &flat(Color::RED), vec3(0.0, 0.0, 2.0));
        Mirror::new(&Geometry::plane(4.0, 4.0)).draw(frame, Vec3::ZERO);
    });
    assert_eq!([seen.pixel(32, 32), seen.pixel(4, 4)], [Some([255, 0, 0, 255]), Some([0; 4])]);

    let ground = ground_under(|frame| {
        frame.surroundings().background = Some(Background::Transparent);
        frame.draw(&Geometry::cube(1.0), &flat(Color::RED), vec3(0.0, 0.501, 0.0));
    });
    let [[r, g, b, under], [.., beside], [.., away]] = [32, 42, 62].map(|x| ground.pixel(x, 32).unwrap());
    assert!([r, g, b, away] == [0; 4] && under > 180 && (10..100).contains(&beside), "{under} {beside}");
}
