//! What a lit picture needs before it is drawn: the lights' values, shadow maps, prefiltered environments, and a picture
//! of what lies behind glass. Each is made of ordinary passes, and all of it is rebuilt from nothing by a new renderer.

mod dfg;
mod fit;
mod lights;
mod panoramas;
mod shadows;
mod transmission;

use glam::{Mat3, Vec3};

pub(super) use self::panoramas::Panoramas;
use super::scenery::{LIGHTING, Stage};
use super::{Pass, Renderer, Scenery};
use crate::assets::RenderTarget;
use crate::draws::{Background, Batch, PlacedLight};

/// For each face of a cube map, the directions of its right and its top, and of its middle.
const CUBE_FACES: [Mat3; 6] = [
    Mat3::from_cols(Vec3::NEG_Z, Vec3::NEG_Y, Vec3::X),
    Mat3::from_cols(Vec3::Z, Vec3::NEG_Y, Vec3::NEG_X),
    Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::Y),
    Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y),
    Mat3::from_cols(Vec3::X, Vec3::NEG_Y, Vec3::Z),
    Mat3::from_cols(Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z),
];

/// What a view keeps from frame to frame.
#[derive(Default)]
pub(super) struct Kept {
    /// The lights in use, each with its kind's number and its index among those of its kind.
    lights: Vec<(usize, usize, PlacedLight)>,
    shadow_maps: Vec<shadows::Map>,
    behind: Vec<RenderTarget>,
}

/// Brings this module into the program. Call it wherever a light, an environment or glass can first come from.
pub(crate) fn link() {
    LIGHTING.get_or_init(|| prepare);
}

fn prepare(renderer: &mut Renderer, stage: &mut Stage, pass: &Pass, scenery: Scenery) {
    let surroundings = scenery.surroundings;
    if !scenery.lights.is_empty() {
        lights::choose(renderer, stage, pass, scenery.lights);
        lights::offer(stage, &pass.eye, scenery.lights);
    }
    if !scenery.lights.is_empty() || surroundings.environment.is_some() {
        stage.features.dfg_table = true;
        stage.offers.set_texture(format_args!("dfgLUT"), &dfg::TABLE);
    }

    if let Some(source) = &surroundings.environment {
        stage.features.environment = true;
        stage.offers.set_texture(format_args!("environmentMap"), &panoramas::prefiltered(renderer, source));
        stage.offers.set("environmentIntensity", &[surroundings.environment_intensity]);
        stage.offers.set("environmentRotation", Mat3::from_quat(surroundings.environment_rotation).as_ref());
    }
    for batch in batches(pass) {
        if let Some(source) = batch.look.texture("envMap").filter(|_| batch.look.define("STANDARD").is_some()) {
            stage.prefiltered.push((source.id(), panoramas::prefiltered(renderer, source)));
        }
    }
    if let Some(Background::Panorama(source)) = &surroundings.background
        && surroundings.background_blurriness > 0.0
    {
        let blurred = panoramas::blurred(renderer, source, surroundings.background_blurriness);
        stage.offers.set_texture(format_args!("blurredBackground"), &blurred);
    }

    shadows::draw(renderer, stage, pass);
    transmission::draw(renderer, stage, pass, scenery);
}

/// The batches that the pass's camera may see.
fn batches<'a>(pass: &'a Pass) -> impl Iterator<Item = &'a Batch> {
    pass.lists.iter().flat_map(|list| list.batches()).map(|(_, batch)| batch).filter(|batch| is_seen(batch, pass))
}

fn is_seen(batch: &Batch, pass: &Pass) -> bool {
    batch.look.state.visible && batch.traits.layers & pass.eye.layers != 0
}
