//! Bad input and bad usage get their exit status and a message that names the cause, and harm no file.

use std::fs;

use serde_json::{Value, json};

use crate::support::Folder;

const WHITE: &str = "void main() { gl_FragColor = vec4(1.0); }";

fn scene(data: Value) -> String {
    let geometries = json!([{"uuid": "g", "type": "BufferGeometry", "data": data}]);
    json!({"geometries": geometries, "object": {"type": "Scene"}}).to_string()
}

fn floats(count: usize) -> Value {
    json!({"itemSize": 3, "type": "Float32Array", "array": vec![0; 3 * count]})
}

#[test]
fn bad_input_exits_1_and_leaves_the_old_picture() {
    let folder = Folder::new();
    folder
        .write("out.png", "the old picture")
        .write("white.frag", WHITE)
        .write("broken.json", "{\"scene\": {")
        .write("empty.json", "")
        .write("index.json", scene(json!({"attributes": {"position": floats(3)}, "index": {"array": [0, 1, 7]}})))
        .write("unequal.json", scene(json!({"attributes": {"position": floats(3), "normal": floats(2)}})))
        .write("cycle.frag", format!("#include \"a.glsl\"\n{WHITE}"))
        .write("a.glsl", "#include \"b.glsl\"\n")
        .write("b.glsl", "#include \"a.glsl\"\n")
        .write("typo.frag", "void main() {\n  gl_FragColor = vec4(colour, 1.0);\n}")
        .write("notes.txt", "Some notes.");
    let before = folder.names();
    let faults = [
        ("absent.frag", "absent.frag"),
        ("absent.json", "error: absent.json: No such file"),
        ("absent.glb", "error: absent.glb: No such file"),
        ("broken.json", "line 1"),
        ("empty.json", "JSON"),
        ("index.json", "index 7"),
        ("unequal.json", "unequal length"),
        ("cycle.frag", "a.glsl"),
        ("typo.frag", "typo.frag:2"),
        ("notes.txt", "no format that trefoil knows"),
        ("white.frag --size 99999x99999", "too large"),
        ("white.frag --vert absent.vert", "absent.vert"),
        ("white.frag --texture map=absent.png", "absent.png"),
        ("white.frag --texture map=notes.txt", "notes.txt"),
    ];
    for (arguments, says) in faults {
        folder.run(&format!("render {arguments} -o out.png")).fails(1, says);
    }
    folder.run("render typo.frag --frames 3 -o f%04d.png").fails(1, "colour");
    folder.run("render typo.frag --frames 3 -o loop.gif").fails(1, "colour");
    folder.run("render white.frag -o absent/out.png").fails(1, "absent/out.png");
    assert_eq!(folder.names(), before);
    assert_eq!(fs::read_to_string(folder.path("out.png")).unwrap(), "the old picture");
}

#[test]
fn bad_usage_exits_2() {
    let folder = Folder::new();
    folder.write("white.frag", WHITE);
    let faults = [
        ("--size 0x4", "WIDTHxHEIGHT"),
        ("--size 512", "WIDTHxHEIGHT"),
        ("--samples 0", "--samples"),
        ("--time nan", "not a number"),
        ("--time 1,5", "a point"),
        ("--eye 1,2", "three numbers"),
        ("--eye 0,0,0", "--target"),
        ("--eye 0,0,1 --near 5 --far 2", "--far"),
        ("--fov 180", "less than 180"),
        ("--background red", "#336699"),
        ("--uniform tint", "uTint=1"),
        ("--uniform tint=a", "not a number"),
        ("--frames 0", "--frames"),
        ("--fps 0", "above 0"),
        ("--frag white.frag", "for a model"),
        ("--sise 4x4", "--size"),
    ];
    for (flags, says) in faults {
        folder.run(&format!("render white.frag -o out.png {flags}")).fails(2, says);
    }
    folder.run("render white.frag").fails(2, "--output");
    folder.run("render white.frag -o white.frag").fails(2, ".png");
    assert_eq!(folder.names(), ["white.frag"]);
}

#[test]
fn the_root_confines_pictures_and_includes() {
    let folder = Folder::new();
    let picture = json!({"images": [{"uuid": "i", "url": "../white.png"}], "object": {"type": "Scene"}});
    folder
        .write("white.frag", WHITE)
        .write("inner/picture.json", picture.to_string())
        .write("inner/include.frag", "#include \"../white.frag\"\n");
    folder.run("render white.frag -o white.png --size 2x2").quiet();
    for input in ["inner/picture.json", "inner/include.frag"] {
        let run = folder.run(&format!("render {input} -o out.png --size 2x2 --eye 0,0,2"));
        assert_eq!(run.status, Some(0), "{run:?}");
        folder.run(&format!("render {input} -o out.png --root inner")).fails(1, "outside");
    }
}

#[test]
fn an_object_of_an_unknown_class_is_not_left_out_in_silence() {
    let folder = Folder::new();
    folder.write("a.json", r#"{"object": {"type": "mesh", "name": "box", "geometry": "g"}}"#);
    let run = folder.run("render a.json -o out.png --size 4x4");
    assert!(run.status == Some(0) && run.stderr.contains("the mesh `box` is not drawn"), "{run:#?}");
}
