//! `trefoil render`

use std::path::PathBuf;

use clap::{Args, Parser};
use trefoil::{Headless, Image, Sequence};
use web_time::Instant;

use crate::flags::SceneFlags;
use crate::setup::Setup;
use crate::{Failure, Outcome, messages, values};

const EXAMPLES: &str = "\
Examples:
  trefoil render waves.frag -o waves.png --size 1280x720 --time 1.5
  trefoil render ripple.frag -o ripple.png --texture uImage=photo.jpg --uniform uCenter=0.5,0.5
  trefoil render fox.glb -o fox.png --frag toon.frag --eye -2,1,3
  trefoil render fox.glb -o run.gif --frames 48 --fps 24
  trefoil render fox.glb -o run.webm --frames 240 --background transparent
  trefoil render shadertoy.json -o last.png --frames 300 --fps 60
  trefoil render scene.json -o frame-%04d.png --frames 120 --stats";

/// Draw a shader, a model or a scene into a picture, an animation or a film, with no window
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Render {
    /// NAME.png keeps the last frame and NAME%04d.png each; NAME.apng and NAME.gif are animations, and NAME.mp4 and
    /// NAME.webm are films, which need ffmpeg
    #[arg(short, long, alias = "out", value_name = "FILE", value_parser = values::picture_name)]
    output: PathBuf,

    /// Print the last frame's counts and the median times, as one line of JSON
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    scene: SceneFlags,
}

impl Render {
    pub fn run(self) -> Outcome {
        let SceneFlags { frames, fps, .. } = self.scene;
        let mut setup = Setup::load(&self.scene, frames > 1)?;
        let mut sequence = Sequence::create(&self.output, frames, fps)?;
        let mut headless = Setup::headless(&self.scene)?;
        let progress = messages::Progress::new(frames);
        let mut times = Times::default();
        for _ in 0..frames {
            let start = Instant::now();
            headless.render(|frame| setup.draw(frame))?;
            times.cpu.push(start.elapsed().as_secs_f64());
            headless.renderer().finish();
            times.frame.push(start.elapsed().as_secs_f64());
            messages::check_no_errors()?;
            if sequence.wants_next() {
                sequence.push(headless.picture()?)?;
            } else {
                sequence.skip();
            }
            progress.step();
        }
        drop(progress);
        #[cfg(not(target_arch = "wasm32"))]
        outlast_one_interrupt();
        sequence.finish()?;
        if self.stats { messages::print(stats(&mut headless, times)) } else { Ok(()) }
    }
}

/// Stopping while the files are put in place would leave some, under hidden names. A second signal stops it anyway.
#[cfg(not(target_arch = "wasm32"))]
fn outlast_one_interrupt() {
    use signal_hook::flag;
    let was_interrupted = std::sync::Arc::<std::sync::atomic::AtomicBool>::default();
    for &signal in signal_hook::consts::TERM_SIGNALS {
        _ = flag::register_conditional_default(signal, was_interrupted.clone());
        _ = flag::register(signal, was_interrupted.clone());
    }
}

/// For each frame, the seconds until it was handed to the driver, and until it was drawn.
#[derive(Default)]
struct Times {
    cpu: Vec<f64>,
    frame: Vec<f64>,
}

fn stats(headless: &mut Headless, times: Times) -> String {
    let trefoil::Stats { objects, draw_calls, triangles, programs, .. } = headless.renderer().stats();
    let [cpu, frame] = [times.cpu, times.frame].map(|mut seconds| {
        seconds.sort_by(f64::total_cmp);
        500.0 * (seconds[(seconds.len() - 1) / 2] + seconds[seconds.len() / 2])
    });
    let counts =
        format!(r#""objects":{objects},"draw_calls":{draw_calls},"triangles":{triangles},"programs":{programs}"#);
    format!(r#"{{{counts},"cpu_ms":{cpu:.3},"frame_ms":{frame:.3}}}"#)
}

/// What `trefoil render` draws of an input and its flags, which come with no `-o`. Any fault in a shader is an error.
pub fn render_to_image(arguments: &[String]) -> Result<Image, Failure> {
    #[derive(Parser)]
    #[command(no_binary_name = true)]
    struct Line {
        #[command(flatten)]
        scene: SceneFlags,
    }
    let Line { scene } = Line::try_parse_from(arguments).map_err(|error| Failure::Usage(error.to_string()))?;
    let mut setup = Setup::load(&scene, scene.frames > 1)?;
    let mut headless = setup.before_last_frame(&scene)?;
    let picture = headless.frame(|frame| setup.draw(frame))?;
    let fault = headless.renderer().take_errors().into_iter().find(|error| !error.is_warning());
    fault.map_or(Ok(picture), |error| Err(error.into()))
}
