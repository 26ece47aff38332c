//! The defines that tell shaders about a view's lights.

use crate::passes::scenery::Features;
use crate::render::{Alternative, Defines};

/// A shader whose own text has one of these counts the lights, or reads them from three.js's arrays.
const ARRAY_WORDS: &[&str] = &[
    "NUM_LIGHTS",
    "NUM_POINT_LIGHTS",
    "NUM_SPOT_LIGHTS",
    "pointLights",
    "spotLights",
    "PointLight",
    "SpotLight",
    "getLight",
    "getLightShadow",
    "lights_fragment_begin",
];

const LIGHT_COUNTS: [&str; 5] =
    ["NUM_DIR_LIGHTS", "NUM_SPOT_LIGHTS", "NUM_POINT_LIGHTS", "NUM_HEMI_LIGHTS", "NUM_RECT_AREA_LIGHTS"];
const SHADOW_COUNTS: [&str; 3] = ["NUM_DIR_LIGHT_SHADOWS", "NUM_SPOT_LIGHT_SHADOWS", "NUM_POINT_LIGHT_SHADOWS"];

pub(super) fn too_many_lights(counts: [usize; 5]) -> String {
    let most: usize = counts.iter().sum();
    format!("too many lights: a shader that counts them has room for {most} of these here, and the rest are left out")
}

/// All of a lit view's, with whatever `more` adds.
pub(super) fn defines(features: Features, more: fn(&mut Defines)) -> Defines {
    let (mut defines, has_shadows) = (features.list(), features.shadows != [0; 3]);
    let switches = [
        ("USE_SHADOWMAP", has_shadows),
        ("SHADOWMAP_TYPE_PCF", has_shadows && features.soft_shadows),
        ("SHADOWMAP_TYPE_BASIC", has_shadows && !features.soft_shadows),
        ("TF_CASCADES", features.cascades),
        ("USE_DFG_TABLE", features.dfg_table),
        ("USE_ENVIRONMENT", features.environment),
        ("USE_LIGHT_PROBES", features.probes),
        ("TF_SPOT_MAPS", features.spot_maps != [0; 2]),
    ];
    switches.into_iter().filter(|(_, on)| *on).for_each(|(name, _)| defines.set(name, ""));
    let [shadowed, unshadowed] = features.spot_maps;
    let spots = [
        ("NUM_SPOT_LIGHT_COORDS", features.shadows[1] + unshadowed),
        ("NUM_SPOT_LIGHT_MAPS", shadowed + unshadowed),
        ("NUM_SPOT_LIGHT_SHADOWS_WITH_MAPS", shadowed),
    ];
    let counts = LIGHT_COUNTS.into_iter().zip(features.lights).chain(SHADOW_COUNTS.into_iter().zip(features.shadows));
    for (name, count) in counts.chain(spots).filter(|(_, count)| *count > 0) {
        defines.set(name, &count.to_string());
    }
    more(&mut defines);
    if let Some(lamps) = features.lamps {
        defines.set("TF_LAMPS", "");
        let mut in_arrays = features;
        (in_arrays.lights, in_arrays.lamps) = (lamps.with_arrays, None);
        let shortfall = (!lamps.all_fit).then(|| too_many_lights(lamps.with_arrays));
        let alternative = Alternative { words: ARRAY_WORDS, defines: self::defines(in_arrays, more), shortfall };
        defines.alternative = Some(Box::new(alternative));
    }
    defines
}
