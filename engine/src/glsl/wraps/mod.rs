//! Wrappers for a program that is drawn again. It runs as it was written, so its displacement and its `discard` hold.

use super::{Diagnostic, Program, Role, Stage};

/// How many transparent layers of each pixel are told apart.
pub(crate) const LAYERS: i32 = 6;

const PEELING: &str = include_str!("peeling.glsl");

impl Program {
    /// Makes it draw only the depth of what lies behind the layers so far. See `peeling.glsl`.
    pub fn peel(&mut self) -> Result<(), String> {
        self.to_modern()?;
        let color = self.fragment.silence_outputs().map_err(reason)?;
        // What cannot be seen takes no layer. The depth is written as it is compared, with any polygon offset.
        self.keep_depths("#define PEELS", |depth| format!("if ({color}.a <= 0.0) discard; gl_FragDepth = {depth};"))
    }

    /// Makes it draw only what lies in one layer. See `peeling.glsl`.
    pub fn keep_layer(&mut self) -> Result<(), String> {
        self.to_modern()?;
        self.keep_depths("", |_| String::new())
    }

    fn keep_depths(&mut self, define: &str, then: impl Fn(&str) -> String) -> Result<(), String> {
        let has_own_depth = ["gl_FragDepth", "gl_FragDepthEXT"].iter().any(|name| self.fragment.mentions(name));
        let (skip, depth) = if has_own_depth { ("", "gl_FragDepth") } else { ("trefoil_skip();", "gl_FragCoord.z") };
        let after = format!("if (!trefoil_wants({depth})) discard; {}", then(depth));
        let helpers = format!("{define}\n#define LAYERS {LAYERS}\n{PEELING}");
        self.fragment.surround(&helpers, &format!("trefoil_findRange(); {skip}"), &after)
    }

    /// Makes it draw its normal in place of its colour. See `surface.vert` and `surface.frag`.
    pub fn draw_surface(&mut self) -> Result<(), String> {
        self.to_modern()?;
        let after = format!("trefoil_place();\n#ifdef HAS_NORMAL\n{}\n#endif", self.vertex.smooth_normal());
        self.vertex.surround(include_str!("surface.vert"), "", &after)?;
        let color = self.fragment.silence_outputs().map_err(reason)?;
        self.fragment.surround(
            include_str!("surface.frag"),
            "trefoil_findNormal();",
            &format!("trefoil_cover({color}.a);"),
        )
    }
}

impl Stage {
    fn surround(&mut self, helpers: &str, before: &str, after: &str) -> Result<(), String> {
        self.wrap_main(None, "", before, after)?;
        self.prepend(helpers).map_err(reason)
    }

    /// The statement that hands on the geometry's normal, where that still belongs to the surface.
    fn smooth_normal(&self) -> String {
        let has = |name| self.declared_type(name).is_some();
        if self.files.iter().all(|file| file.role != Role::User) && has("vNormal") {
            return "trefoil_shaded(vNormal);".into();
        }
        // A shader that is skinned, morphed or instanced for the user reads these in place of the usual names.
        let vertex = if has("tf_position") && has("tf_normal") { "tf_position, tf_normal" } else { "position, normal" };
        let matrix = match (has("tf_modelViewMatrix"), has("tf_modelMatrix")) {
            (true, _) => "tf_modelViewMatrix",
            (_, true) => "viewMatrix * tf_modelMatrix",
            _ => "modelViewMatrix",
        };
        format!("trefoil_unlessMoved(projectionMatrix, {matrix}, {vertex});")
    }
}

fn reason(fault: Diagnostic) -> String {
    fault.message().into()
}
