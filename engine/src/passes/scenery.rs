//! What a view's surroundings and lights mean to its shaders: defines, and inputs by name.

use std::sync::Arc;

use glam::{Mat4, Vec3};

use super::Lighting;
use super::lighting::ViewLighting;
use crate::assets::Color;
use crate::draws::{Background, Fog, PlacedLight, Surroundings, ToneMapping};
use crate::gpu::Region;
use crate::platform::Ability;
use crate::render::{Clear, Defines, Eye, Inputs, Pass};

/// All of a view but its objects and its camera.
#[derive(Clone, Copy)]
pub(crate) struct Scenery<'a> {
    pub surroundings: &'a Surroundings,
    pub lights: &'a [PlacedLight],
    pub lighting: Option<Lighting>,
    /// The picture is tone mapped and encoded as sRGB, and is not a target of linear light.
    pub is_final: bool,
    pub pixel_ratio: f32,
}

impl Scenery<'_> {
    /// The background's colour, or black.
    pub fn clear(&self) -> Clear {
        let (color, alpha) = match self.surroundings.background {
            _ if !Ability::Surroundings.is_enabled() => return Clear::Color([0.0, 0.0, 0.0, 1.0]),
            Some(Background::Color(color)) => (color, 1.0),
            Some(Background::Transparent) => (Color::BLACK, 0.0),
            _ => (Color::BLACK, 1.0),
        };
        Clear::Color(self.encode(color).extend(alpha).into())
    }

    fn encode(&self, color: Color) -> Vec3 {
        if self.is_final { color.to_srgb().into() } else { color.into() }
    }

    /// Sets what depends on where a pass draws to.
    pub(super) fn describe(&self, eye: &Eye, viewport: Region, features: &mut Features, inputs: &mut Inputs) {
        let surroundings = self.surroundings;
        features.linear_output = !self.is_final;
        features.tone_mapping = if self.is_final { surroundings.tone_mapping } else { ToneMapping::None };
        features.fog = surroundings.fog.map(|fog| matches!(fog, Fog::Exponential { .. }));
        features.clipping_planes = surroundings.clipping_planes.len();
        inputs.push("toneMappingExposure", &[surroundings.exposure]);
        inputs.push("sceneClippingPlanes", bytemuck::cast_slice(&surroundings.clipping_planes));
        if let Some(fog) = surroundings.fog {
            Ability::Surroundings.assert_enabled();
            let (color, near, far, density) = match fog {
                Fog::Linear { color, near, far } => (color, near, far, 0.0),
                Fog::Exponential { color, density } => (color, 0.0, 0.0, density),
            };
            inputs.push("fogColor", self.encode(color).as_ref());
            inputs.push("fogNear", &[near]);
            inputs.push("fogFar", &[far]);
            inputs.push("fogDensity", &[density]);
        }

        let (half, corner) = (0.5 * viewport.size.as_vec2().extend(1.0), viewport.corner.as_vec2().extend(0.0));
        let pixel_from_view = Mat4::from_translation(corner + half) * Mat4::from_scale(half) * eye.projection;
        inputs.push("viewFromPixel", pixel_from_view.inverse().as_ref());
        inputs.push("viewportSize", viewport.size.as_vec2().as_ref());
        inputs.push("pixelRatio", &[self.pixel_ratio]);
    }
}

/// Everything about a view that changes the text of a program.
#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Features {
    /// Lighting brings this, so that a program without it is linked without its defines.
    pub lit_defines: Option<LitDefines>,
    /// Directional, spot, point, hemisphere and rectangular, without the lamps.
    pub lights: [usize; 5],
    pub shadows: [usize; 3],
    /// Of the spot lights with shadows, and of those without.
    pub spot_maps: [usize; 2],
    pub probes: bool,
    pub lamps: Option<LampFeatures>,
    pub soft_shadows: bool,
    pub cascades: bool,
    pub dfg_table: bool,
    pub environment: bool,
    studio: bool,
    /// Whether the fog, if there is any, is exponential.
    fog: Option<bool>,
    tone_mapping: ToneMapping,
    linear_output: bool,
    clipping_planes: usize,
}

#[derive(Clone, Copy, Hash)]
pub(super) struct LampFeatures {
    /// The numbers of lights for a shader that wants the lamps in three.js's arrays, and whether that is all of them.
    pub with_arrays: [usize; 5],
    pub all_fit: bool,
}

type LitDefines = fn(Features, fn(&mut Defines)) -> Defines;

impl Features {
    pub fn defines(self) -> Defines {
        self.defines_and(|_| ())
    }

    /// With whatever `more` adds.
    pub fn defines_and(self, more: fn(&mut Defines)) -> Defines {
        if let Some(lit_defines) = self.lit_defines {
            return lit_defines(self, more);
        }
        let mut defines = self.list();
        more(&mut defines);
        defines
    }

    /// Those that need no light.
    pub fn list(self) -> Defines {
        let mut defines = Defines::default();
        if self.linear_output {
            defines.set("LINEAR_OUTPUT", "");
        }
        if self.studio {
            defines.set("USE_STUDIO", "");
            defines.set("NUM_DIR_LIGHTS", "1");
        }
        if !Ability::Surroundings.is_enabled() {
            return defines;
        }
        let fogs = [("USE_FOG", self.fog.is_some()), ("FOG_EXP2", self.fog == Some(true))];
        fogs.into_iter().filter(|(_, on)| *on).for_each(|(name, _)| defines.set_where(name, "", |state| state.fog));
        if self.clipping_planes > 0 {
            defines.set("SCENE_CLIPPING_PLANES", &self.clipping_planes.to_string());
        }
        if let Some(curve) = self.tone_mapping.function() {
            defines.set_where("TONE_MAPPING", curve, |state| state.tone_mapped);
        }
        defines
    }
}

/// What a view's passes are given. It is kept from frame to frame, for its memory and its targets.
#[derive(Default)]
pub(super) struct Setup {
    pub features: Features,
    /// The inputs that all its passes share.
    pub lights: Arc<Inputs>,
    /// The shadow maps, which no pass that draws one may read.
    pub maps: Arc<Inputs>,
    /// The inputs that depend on where the picture is drawn to.
    pub view: Arc<Inputs>,
    pub lighting: ViewLighting,
    pub last_used: u64,
}

impl Setup {
    pub fn begin(&mut self, pass: &Pass, scenery: Scenery, frame: u64) {
        self.release();
        (self.features, self.last_used) = (Features::default(), frame);
        let (Some(view), Some(lights)) = (Arc::get_mut(&mut self.view), Arc::get_mut(&mut self.lights)) else { return };
        scenery.describe(&pass.eye, pass.viewport, &mut self.features, view);
        let is_unlit = scenery.lights.is_empty() && scenery.surroundings.environment.is_none();
        let has_studio = scenery.surroundings.studio && is_unlit;
        lights.set("ambientLightColor", Vec3::splat(if has_studio { 0.4 } else { 0.0 }));
        if has_studio {
            // The studio's room is in `<environment>`. This is its key light, over the viewer's left shoulder.
            self.features.studio = true;
            lights.push("directionalLights[].direction", &[-0.42, 0.7, 0.5776]);
            lights.push("directionalLights[].color", &[1.2; 3]);
        }
    }

    /// Lets go of the textures in the inputs, which may be the user's. Afterwards no pass shares them.
    pub fn release(&mut self) {
        for inputs in [&mut self.lights, &mut self.maps, &mut self.view] {
            match Arc::get_mut(inputs) {
                Some(own) => own.clear(),
                None => *inputs = Arc::default(),
            }
        }
    }
}
