//! The clips that `--animation` asks for.

use std::path::Path;

use trefoil::{Loader, NodeId, Scene};

use crate::Outcome;
use crate::flags::SceneFlags;
use crate::setup::name_or_index;

/// Starts them all, at `--time`.
pub fn play(scene: &mut Scene, flags: &SceneFlags, loader: &Loader, runs: bool) -> Outcome {
    let Some(top) = scene.roots().next() else { return Ok(()) };
    let names = scene.playback(top).map_or(Vec::new(), |playback| playback.clips().map(String::from).collect());
    let mut clips = Vec::new();
    for asked in &flags.model.animations {
        clips.extend(find(scene, top, asked, &names, loader)?);
    }
    if clips.is_empty() && !names.is_empty() && (runs || flags.time.is_some()) {
        clips.push(0);
    }
    for clip in clips {
        scene.mix(top, clip)?.seek(flags.time.unwrap_or(0.0));
    }
    Ok(())
}

fn find(scene: &mut Scene, top: NodeId, asked: &str, names: &[String], loader: &Loader) -> Outcome<Vec<usize>> {
    let is_name = names.iter().any(|name| name == asked);
    if asked == "all" && !is_name {
        if names.is_empty() {
            log::warn!("`--animation all` plays nothing: the input has no clips");
        }
        return Ok((0..names.len()).collect());
    }
    if !is_name && Path::new(asked).extension().is_some() && Path::new(asked).is_file() {
        let clip = loader.model(asked)?.clip(0).map_err(|error| trefoil::Error::other(format!("{asked}: {error}")))?;
        return Ok(vec![scene.add_clip(top, clip.named(asked))?]);
    }
    Ok(scene.mix(top, name_or_index(asked))?.clip().into_iter().collect())
}
