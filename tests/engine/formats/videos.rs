use std::path::Path;
use std::process::Command;

use trefoil::prelude::*;

use super::{folder, sample};
use crate::support::{BLACK, BLUE, Canvas, GREEN, RED, at, middle, painted};

fn showing(film: &Texture) -> Material {
    painted("uniform sampler2D film;", "texture2D(film, vUv).rgb * texture2D(film, vUv).a").with("film", film)
}

/// The same material at each of these times, on one context.
fn frames<const N: usize>(film: &Texture, times: [f32; N]) -> [Image; N] {
    let (material, mut canvas) = (showing(film), Some(Canvas::new()));
    times.map(|time| {
        let headless = canvas.take().unwrap().0.clock(time, 30.0);
        let canvas = canvas.insert(Canvas(headless));
        let picture = canvas.draw(|frame| _ = frame.draw(&Geometry::plane(2.0, 2.0), &material, Vec3::ZERO));
        assert_eq!(canvas.messages(), [""; 0]);
        picture
    })
}

fn make(path: &Path, source: &str, options: &str) -> Texture {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-y", "-f", "lavfi", "-i", source]).args(options.split_whitespace());
    assert!(ffmpeg.arg(format!("file:{}", path.display())).status().unwrap().success());
    Texture::load(path).unwrap()
}

/// Fifty pictures at ten a second, whose grey is five times their number.
const COUNTING: &str = "color=s=32x32:r=10:d=5,format=gray,geq=5*N,format=yuv420p";

fn number(picture: &Image) -> u8 {
    (f32::from(middle(picture)[1]) / 5.0).round() as u8
}

#[test]
fn a_gif_keeps_its_delays_and_its_disposal() {
    // Red for 0.2 s; a green left half with no delay, which is then undone; a blue right half for 0.3 s, which is
    // then cleared; and nothing new for 0.4 s.
    let gif = Texture::load(sample("pictures/halves.gif")).unwrap();
    assert_eq!(gif.duration(), Some(1.0));
    let halves = |picture: Image| [at(&picture, 4, 16), at(&picture, 28, 16)];
    let wanted = [[RED, RED], [GREEN, RED], [RED, BLUE], [RED, BLUE], [RED, BLACK], [GREEN, RED], [RED, BLACK]];
    assert_eq!(frames(&gif, [0.19, 0.2, 0.3, 0.59, 0.6, 7.25, -0.1]).map(halves), wanted);
    assert_eq!(frames(gif.set_time(0.4), [0.0, 0.7]).map(halves), [[RED, BLUE]; 2]);
    assert_eq!(frames(gif.set_time(None), [0.0]).map(halves), [[RED; 2]]);
    assert_eq!(frames(gif.set_image(Image::new(1, 1, vec![0; 4]).unwrap()), [0.25]).map(halves), [[BLACK; 2]]);
}

#[test]
fn a_video_shows_the_picture_of_each_time_whatever_came_before() {
    let folder = folder(&[]);
    for (name, options) in
        [("-i a:%d.mp4", "-g 7 -bf 2 -crf 8"), ("a.webm", "-c:v libvpx -crf 4"), ("a.ts", "-c:v mpeg2video -q 1")]
    {
        let film = make(&folder.path().join(name), COUNTING, options);
        assert_eq!((film.duration(), film.size().x), (Some(5.0), 32), "{name}");
        let times = [0.0, 0.09, 0.1, 0.7, 4.3, 4.99, 5.0, 13.25, 1.1];
        assert_eq!(frames(&film, times).each_ref().map(number), [0, 0, 1, 7, 43, 49, 0, 32, 11], "{name}");
    }
    // A screen recording has pictures only where something changes.
    let uneven = make(&folder.path().join("b.mkv"), COUNTING, "-vf select=lt(n\\,3)+gt(n\\,39) -vsync vfr -crf 8");
    assert_eq!(frames(&uneven, [3.9, 4.0, 0.1, 2.0]).each_ref().map(number), [2, 40, 1, 2]);
}

#[test]
fn a_video_is_upright_and_has_the_colours_that_a_browser_gives_it() {
    let folder = folder(&[]);
    for (size, matrix, tags) in [
        ("32x32", "bt709", "-colorspace bt709"),
        ("32x32", "bt601", ""),
        ("32x720", "bt709", ""),
        ("32x32", "bt601:out_range=pc", "-color_range pc"),
    ] {
        let source = format!(
            "color=0xe06020:s={size}:d=0.04,format=rgb24,pad=iw:ih*2:color=blue,scale=s={size}:out_color_matrix={matrix},format=yuv420p"
        );
        // Newer versions carry the matrix along by themselves.
        let options = format!("-crf 1 {}", if tags.is_empty() { "-vf setparams=colorspace=unknown" } else { tags });
        let [picture] = frames(&make(&folder.path().join("a.mp4"), &source, &options), [0.0]);
        let found = [at(&picture, 16, 4), at(&picture, 16, 28)].concat();
        assert!(
            found.iter().zip([0xe0, 0x60, 0x20, 0, 0, 255]).all(|(a, b)| a.abs_diff(b) <= 3),
            "{size} {matrix}: {found:?}"
        );
    }
    let glass =
        make(&folder.path().join("a.webm"), "color=white@0.5:s=32x32:d=0.04,format=yuva420p", "-c:v libvpx-vp9");
    assert!(middle(&frames(&glass, [0.0])[0])[0].abs_diff(128) <= 3);
}

#[test]
fn what_is_no_video_is_an_error_that_names_the_file() {
    let folder = folder(&[
        ("cut.mp4", b"\0\0\0\x18ftypisom\0\0\0\0isommp41"),
        ("list.mp4", b"ffconcat version 1.0\nfile cut.mp4\n"),
        ("cut.gif", b"GIF89a\x10\0\x10\0\0\0\0"),
    ]);
    for (name, says) in [("cut.mp4", "no video"), ("list.mp4", "no PNG"), ("cut.gif", "GIF")] {
        let said = Texture::load(folder.path().join(name)).unwrap_err().to_string();
        assert!(said.contains(name) && said.contains(says), "{said}");
    }
}
