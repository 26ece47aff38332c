//! What a lit picture needs before it is drawn: the lights' values, shadow maps, prefiltered environments, and a picture
//! of what lies behind glass. Each is made of ordinary passes.

mod cascades;
mod defines;
mod dfg;
mod fit;
mod lamps;
mod lights;
mod ltc;
mod panoramas;
mod shadows;
mod transmission;

use std::sync::Arc;

use glam::{Mat3, Vec3};

pub(super) use self::panoramas::Panoramas;
pub(super) use self::shadows::{ShadowMaps, for_casters};
use super::scenery::Setup;
use super::{Composer, Lighting, Scenery};
use crate::draws::{Background, Batch, PlacedLight};
use crate::render::Pass;

pub(crate) static LIGHTING: Lighting = Lighting(compose);

/// For each face of a cube map, the directions of its right and its top, and of its middle.
const CUBE_FACES: [Mat3; 6] = [
    Mat3::from_cols(Vec3::NEG_Z, Vec3::NEG_Y, Vec3::X),
    Mat3::from_cols(Vec3::Z, Vec3::NEG_Y, Vec3::NEG_X),
    Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::Y),
    Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y),
    Mat3::from_cols(Vec3::X, Vec3::NEG_Y, Vec3::Z),
    Mat3::from_cols(Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z),
];

/// What a view's lighting keeps from frame to frame.
#[derive(Default)]
pub(super) struct ViewLighting {
    /// The lights in three.js's arrays, each with its kind's number and its index among those of its kind.
    lights: Vec<(usize, usize, PlacedLight)>,
    lamps: lamps::Lamps,
    has_cascades: bool,
    behind_glass: Vec<transmission::Behind>,
}

fn compose(composer: &mut Composer, setup: &mut Setup, pass: &Pass, scenery: Scenery) {
    let surroundings = scenery.surroundings;
    setup.features.lit_defines = Some(defines::defines);
    if !scenery.lights.is_empty() {
        lights::choose(composer, setup, &pass.eye, scenery.lights);
        lights::describe(setup, &pass.eye, scenery.lights);
    }
    let inputs = Arc::make_mut(&mut setup.lights);
    if !scenery.lights.is_empty() || surroundings.environment.is_some() {
        setup.features.dfg_table = true;
        inputs.set("dfgLUT", &*dfg::TABLE);
    }

    if let Some(source) = &surroundings.environment {
        setup.features.environment = true;
        inputs.set("environmentMap", panoramas::prefiltered(composer, source));
        inputs.set("environmentIntensity", surroundings.environment_intensity);
        inputs.set("environmentRotation", Mat3::from_quat(surroundings.environment_rotation));
    }
    let mirrors =
        batches(pass).filter(|batch| batch.look.texture("envMap").and(batch.look.define("STANDARD")).is_some());
    for batch in mirrors {
        for source in batch.rows.live().filter_map(|(row, _)| batch.look_of(row).texture("envMap")) {
            if inputs.made_from(source).is_none() {
                inputs.set_made_from(source, panoramas::prefiltered(composer, source));
            }
        }
    }
    if let Some(Background::Panorama(source)) = &surroundings.background
        && surroundings.background_blurriness > 0.0
    {
        inputs.set("blurredBackground", panoramas::blurred(composer, source, surroundings.background_blurriness));
    }

    shadows::compose(composer, setup, pass);
    lights::describe_maps(setup, &pass.eye);
    transmission::compose(composer, setup, pass, scenery);
}

/// The batches that the pass's camera may see.
fn batches(pass: &Pass) -> impl Iterator<Item = &Batch> {
    pass.lists.iter().flat_map(|list| list.batches()).map(|(_, batch)| batch).filter(|batch| is_seen(batch, pass))
}

fn is_seen(batch: &Batch, pass: &Pass) -> bool {
    batch.look.state.visible && batch.key.traits.layers & pass.eye.layers != 0
}
