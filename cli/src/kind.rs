//! What kind of input a file is.

use std::io::Read;
use std::path::Path;

use trefoil::Model;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Model,
    /// From the three.js editor or from Shadertoy.
    Json,
    Fragment,
    Vertex,
}

impl Kind {
    /// The content decides where it can, and then the name. What is nothing else is a model, whose loader can name
    /// other formats.
    pub fn of(path: &Path) -> Self {
        if Model::recognizes(path) {
            return Self::Model;
        }
        let mut head = Vec::new();
        if path.is_file() {
            _ = std::fs::File::open(path).and_then(|file| file.take(1 << 18).read_to_end(&mut head));
        }
        let text = String::from_utf8_lossy(&head);
        let text = text.trim_start_matches('\u{feff}').trim_start();
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "frag" | "fs" | "glsl" => Self::Fragment,
            "vert" | "vs" => Self::Vertex,
            "json" => Self::Json,
            // Damaged glTF is no JSON of another kind.
            "gltf" | "glb" | "vrm" if !text.contains("\"metadata\"") => Self::Model,
            _ if text.starts_with(['{', '[']) => Self::Json,
            _ if text.contains("void main") && !text.starts_with('<') && !text.contains('\0') => Self::Fragment,
            _ => Self::Model,
        }
    }
}
