//! `trefoil view`

use std::path::Path;

use clap::Args;
use trefoil::glam::UVec2;
use trefoil::{App, Viewer};

use crate::flags::SceneFlags;
use crate::kind::Kind;
use crate::setup::Setup;
use crate::{Failure, Outcome};

const SIZE: UVec2 = UVec2::new(900, 720);

const EXAMPLES: &str = "\
Examples:
  trefoil view waves.frag
  trefoil view fox.glb --frag toon.frag --uniform uSteps=4
  trefoil view scene.json --time 2

Drag to turn, scroll to zoom, click to select and probe, and drop a file on the window to open it.
A shader that is dropped on a model goes on the selected part, or on all of it. A dropped .hdr lights it.
Keys: Space pause, S screenshot, G final GLSL, R reset the camera, H hide the panel.";

/// Show a shader, a model or a scene in a window, and follow its files as they are saved
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("frames", |frames| frames.hide(true)), mut_arg("fps", |fps| fps.hide(true)))]
pub struct View {
    #[command(flatten)]
    scene: SceneFlags,
}

impl View {
    pub fn run(self) -> Outcome {
        let mut flags = self.scene;
        let size = *flags.size.get_or_insert(SIZE);
        // A file that is broken may be mended while the window is open. One that is not there is a slip of the hand.
        std::fs::metadata(&flags.input)
            .map_err(|error| Failure::Input(format!("{}: {error}", flags.input.display())))?;
        Setup::check(&flags)?;
        if flags.frames > 1 || flags.fps != SceneFlags::FPS {
            return Err(Failure::Usage("--frames and --fps are for `render`: a window keeps its own pace".into()));
        }

        let app = App::new(format!("{} - trefoil", flags.input.display())).size(size.x, size.y).samples(flags.samples);
        let (time, batching) = (flags.time, !flags.no_batch);
        let (dialect, root) = (flags.shader.dialect.clone(), flags.root.clone());
        let viewer = Viewer::new(flags.input.clone(), move |path| match Setup::load(&flags_for(path, &flags), true) {
            Ok(Setup { scene, camera, .. }) => Ok((scene, camera)),
            Err(Failure::Input(message) | Failure::Usage(message)) => Err(message.into()),
            Err(Failure::Reported) => Err("it cannot be opened".into()),
        });
        let viewer = viewer.reading_shaders(move |path| dialect.read(path, root.as_deref()));
        Ok(time.into_iter().fold(viewer, Viewer::paused_at).batching(batching).run(app)?)
    }
}

/// A dropped file gets the flags that are about light and shaders, and not those about the first file's parts.
fn flags_for(path: &Path, first: &SceneFlags) -> SceneFlags {
    let mut flags = SceneFlags { input: path.into(), ..first.clone() };
    if path != first.input {
        (flags.camera, flags.model, flags.toy) = Default::default();
        if !(flags.is_model() && first.is_model()) {
            (flags.shader.frag, flags.shader.vert) = (None, None);
        }
        if flags.shader.frag.is_none() && matches!(flags.kind(), Kind::Model | Kind::Json) {
            flags.shader.dialect = Default::default();
        }
    }
    flags
}
