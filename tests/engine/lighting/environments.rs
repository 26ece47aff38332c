use super::*;

/// A Radiance file without run lengths, whose top half is `top` and whose bottom half is black.
fn radiance(top: [u8; 4]) -> Vec<u8> {
    [&b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16 +X 32\n"[..], &top.repeat(256), &[0; 4 * 256]].concat()
}

#[test]
fn a_bright_sky_lights_from_above_and_a_new_renderer_makes_it_again() {
    let mut scene = Scene::new();
    scene.surroundings.environment = Some(Texture::from_hdr_bytes(&radiance([128, 128, 128, 131])).unwrap());
    scene.surroundings.environment_intensity = 0.2;
    scene.add(Node::mesh(&Geometry::sphere(1.0), &Material::lambert()));
    let mut draw = || {
        picture(|frame| {
            frame.set_camera(Camera::orthographic(2.0));
            frame.draw_scene(&mut scene);
        })
    };
    let first = draw();
    // A matte surface sees (1 + sine of its tilt) / 2 of a sky whose radiance is 4.
    for y in [0.26, 0.5, 0.74] {
        let (seen, expected) = (at(&first, 0.5, y)[0], gray(0.8 * (1.0 - y))[0]);
        assert!(seen.abs_diff(expected) <= 4, "{seen} is not {expected} at {y}");
    }
    assert_eq!(differences(&first, &draw()), 0);
}

#[test]
fn a_white_surface_in_a_gray_world_loses_no_light_and_follows_a_change() {
    let world = Texture::cube([0; 6].map(|_| Image::from_fn(2, 2, |_, _| [128; 4]).unwrap())).unwrap();
    let mut headless = Headless::new(SIZE, SIZE).unwrap();
    for (is_srgb, light) in [(false, 0.502), (true, 0.216)] {
        world.set_srgb(is_srgb);
        for (roughness, metalness) in [(0.1, 0.0), (1.0, 0.0), (0.5, 1.0), (1.0, 1.0)] {
            let white = Material::standard().with("roughness", roughness).with("metalness", metalness);
            let picture = headless.frame(|frame| {
                frame.surroundings().environment = Some(world.clone());
                frame.draw(&Geometry::sphere(1.0), &white, Vec3::ZERO);
            });
            assert_near(at(&picture.unwrap(), 0.4, 0.4), gray(light));
        }
    }
}

#[test]
fn a_sun_brighter_than_a_half_float_stays_finite() {
    let sky = Texture::from_hdr_bytes(&radiance([255, 255, 255, 200])).unwrap();
    let picture = picture(|frame| {
        let surroundings = frame.surroundings();
        (surroundings.background, surroundings.background_intensity) = (Some(Background::Panorama(sky)), 0.5 / 65504.0);
        frame.set_camera(Camera::perspective(90.0));
    });
    assert_near(at(&picture, 0.5, 0.2), gray(0.5));
    assert_near(at(&picture, 0.5, 0.8), [0; 3]);
}

#[test]
fn a_broken_hdr_is_an_error_that_says_what_is_wrong() {
    let whole = radiance([128; 4]);
    let cases: [(&[u8], &str); 7] = [
        (b"", "not a Radiance"),
        (b"\x89PNG\r\n", "not a Radiance"),
        (b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n", "cut short"),
        (&whole[..whole.len() - 9], "cut short"),
        (b"#?RADIANCE\n\n-Y 9000 +X 9000\n\x02\x02", "cannot hold 9000x9000"),
        (b"#?RADIANCE\n\n-Y 200 +X 900000\n", "too large"),
        (b"#?RADIANCE\n\n-Y 0 +X 4\n", "no pixels"),
    ];
    for (bytes, cause) in cases {
        let message = Texture::from_hdr_bytes(bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(Texture::load_hdr("no such.hdr").unwrap_err().to_string().contains("no such.hdr"));
    assert!(Texture::from_hdr_bytes(&[b"#?RGBE", &whole[10..]].concat()).is_ok());
}
