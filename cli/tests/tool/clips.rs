//! `--animation`, and the camera for a clip.

use trefoil_tests::gltf::Gltf;

use crate::support::Folder;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("flag.glb", Gltf::flag().glb()).write("white.frag", "void main() { gl_FragColor = vec4(1.0); }");
    folder
}

#[test]
fn clips_play_together_and_come_from_other_files() {
    let (folder, mut named) = (folder(), Gltf::flag());
    named.json["animations"][1]["name"] = "all".into();
    folder.write("named.glb", named.glb());
    named.json["nodes"][2]["name"] = "top".into();
    folder.write("stranger.glb", named.glb());
    let render = "render -o out.png --size 8x8 --eye 0,0,2 --fov 90 --frag white.frag --time 0.6";
    // Whether the flag reaches up to y = 1.75, and across to x = 1.75.
    let reach = |flags: &str| {
        folder.run(&format!("{render} {flags}")).quiet();
        [(4, 0), (7, 4)].map(|pixel| folder.picture("out.png")[pixel].0[0] == 255)
    };
    assert_eq!(reach("flag.glb --animation all"), [true, true]);
    assert_eq!(reach("flag.glb --animation Widen --animation 0"), [true, true]);
    assert_eq!(reach("named.glb --animation all"), [false, true]);
    assert_eq!(reach("named.glb --animation flag.glb"), [true, false]);

    let run = folder.run(&format!("{render} flag.glb --animation stranger.glb"));
    assert_eq!((run.status, run.stderr.lines().count()), (Some(0), 1), "{run:?}");
    assert!(run.stderr.contains("find nothing to move, and are left out: `top`"), "{run:?}");
}

#[test]
fn one_camera_frames_all_the_frames() {
    let (folder, mut file) = (folder(), Gltf::square());
    file.clip("Leap", "/nodes/0/translation", "VEC3", &[0.0, 0.0, 0.0, 0.0, 12.0, 0.0]);
    folder.write("leap.glb", file.glb());
    folder.run("render leap.glb -o %d.png --size 48x48 --frag white.frag --time 0.25 --frames 3 --fps 4").quiet();
    let rows = |name: &String| {
        let picture = folder.picture(name);
        let rows = Vec::from_iter(picture.enumerate_pixels().filter(|pixel| pixel.2.0[0] > 0).map(|pixel| pixel.1));
        (rows[0], rows[rows.len() - 1])
    };
    let rows = Vec::from_iter(folder.names().iter().filter(|name| name.ends_with(".png")).map(rows));
    assert!(matches!(rows[..], [(_, 40..47), _, (1..8, _)]), "{rows:?}");
}
