//! The messages between this program and its page, whose `engine.ts` mirrors them.

use serde::{Deserialize, Serialize};

use super::controls::Control;
use super::mistakes::Mistake;
use super::readings::{Click, Mark, Step};

/// What messages call the two stages.
pub const VERTEX: &str = "vertex";
pub const FRAGMENT: &str = "fragment";
/// The folder that the page puts the visitor's files in.
pub const DROPPED: &str = "dropped";

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Command {
    Shaders {
        vertex: String,
        fragment: String,
    },
    /// Without `media` no file is looked for, since each miss is a request to the server.
    Shadertoy {
        json: String,
        media: Vec<String>,
    },
    Tab {
        name: String,
    },
    Shape {
        name: String,
    },
    /// The first of these that is a model. The others may be its parts.
    Model {
        files: Vec<String>,
    },
    /// All that the visitor has chosen: each uniform's numbers, and each sampler's file.
    Values {
        uniforms: Vec<(String, Vec<f64>)>,
        pictures: Vec<(String, String)>,
    },
    Click(Click),
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Report {
    /// There are `controls` if the shaders work. `notes` say how they were understood.
    Compiled {
        mistakes: Vec<Mistake>,
        controls: Option<Vec<Control>>,
        notes: Vec<String>,
    },
    Probed {
        text: String,
    },
    Traced {
        steps: Vec<Step>,
        marks: Vec<Mark>,
    },
    Opened {
        files: Vec<String>,
        warnings: Vec<String>,
    },
    Refused {
        error: String,
    },
}
