//! `trefoil probe`

use clap::Args;
use trefoil::glam::UVec2;

use crate::flags::SceneFlags;
use crate::setup::Setup;
use crate::{Outcome, messages, values};

const EXAMPLES: &str = "\
Examples:
  trefoil probe waves.frag --pixel 120,80 --line 7 --expr 'length(p)'
  trefoil probe waves.frag --pixel 120,80 --file noise.glsl --line 12 --expr cell
  trefoil probe fox.glb --frag toon.frag --vert toon.vert --vertex 0 --line 9 --expr gl_Position";

/// Print the value of an expression in a shader, at a line and a pixel or a vertex
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Probe {
    /// The value is that just after this line; in a loop, the last time round. 0 is the end of `main`
    #[arg(long, value_name = "N")]
    line: u32,

    /// Any GLSL expression that could be written there
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    expr: String,

    /// The pixel, counted from the top left [default: the middle]
    #[arg(long, value_name = "X,Y", value_parser = values::pixel)]
    pixel: Option<UVec2>,

    /// Look into the vertex shader instead, at the vertex with this index
    #[arg(long, value_name = "INDEX", conflicts_with = "pixel")]
    vertex: Option<u32>,

    /// The line is in this included file, or in this tab from Shadertoy
    #[arg(long, value_name = "NAME")]
    file: Option<String>,

    /// Look only at the mesh of this name
    #[arg(long, value_name = "NAME")]
    object: Option<String>,

    #[command(flatten)]
    scene: SceneFlags,
}

impl Probe {
    pub fn run(mut self) -> Outcome {
        self.scene.toy.inspected.clone_from(&self.file);
        let mut probe = trefoil::Probe::new(self.line, self.expr);
        probe = self.pixel.iter().fold(probe, |probe, pixel| probe.pixel(pixel.x, pixel.y));
        probe = self.vertex.into_iter().fold(probe, trefoil::Probe::vertex);
        probe = self.file.into_iter().fold(probe, trefoil::Probe::file);
        probe = self.object.into_iter().fold(probe, trefoil::Probe::object);
        let reading = Setup::ask(&self.scene, |frame| frame.probe(probe))?;
        messages::print(&reading)?;
        if reading.passes > 1 {
            let more = if reading.passes as usize > reading.history.len() { ", ..." } else { "" };
            let (line, passes, history) = (self.line, reading.passes, reading.history.join(", "));
            log::info!("that is the last of {passes} passes through line {line}; in turn they gave {history}{more}");
        }
        if reading.discarded {
            log::info!("this pixel is discarded; the shader was run on as if it were not");
        }
        Ok(())
    }
}
