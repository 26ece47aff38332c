//! `TREFOIL_LOOP_LIMIT`.

use trefoil::prelude::*;

use crate::support::{Canvas, GREEN};

const STOPPED: [u8; 3] = [254, 1, 253];

fn looping(code: &str) -> Material {
    let text = format!("uniform int n; void main() {{ int i = 0; {code} gl_FragColor = vec4(0, min(i, 1), 0, 1); }}");
    Material::shader(Shader::fragment(text)).with("n", 0).with_define("TREFOIL_LOOP_LIMIT", 100)
}

#[test]
fn each_kind_of_endless_loop_is_ended_and_marked() {
    let mut canvas = Canvas::new();
    for code in [
        "for (;;) i++;",
        "for (int j = 0, k = 1; j < 5; j += n) i += k;",
        "while (i >= n) i++;",
        "do i++; while (n == 0);",
        "for (int a = 0; a < 20; a++) for (int b = 0; b < 20; b++) i++;",
        "\n#define FOREVER while (true)\nFOREVER i++;",
    ] {
        assert_eq!(canvas.color_of(&looping(code)), STOPPED, "{code}");
    }
    assert_eq!(canvas.color_of(&looping("for (; i < 100 + n;) i++;")), GREEN);
    assert_eq!(canvas.messages(), [""; 0]);
}

#[test]
fn a_vertex_shaders_loop_marks_its_pixels_and_its_own_text_may_ask() {
    let vertex =
        "void main() { while (position.z == 0.0) {} gl_Position = vec4(position, 1); }\n#define TREFOIL_LOOP_LIMIT 9";
    let material = Material::shader(Shader::new(vertex, "out vec4 own; void main() { own = vec4(0, 1, 0, 1); }"));
    assert_eq!(Canvas::new().color_of(&material), STOPPED);
}
