//! What a view's surroundings and lights mean to its shaders: defines, and values offered by name.

use std::fmt::{Arguments, Write};
use std::sync::OnceLock;

use foldhash::HashMap;
use glam::{Mat4, Vec3};

use super::lighting::Kept;
use super::{Clear, Eye, Pass, Renderer, Setting};
use crate::assets::{Color, Content, Scalar, Shape, State, Texture, Value, fingerprint};
use crate::draws::{Background, Batch, Fog, PlacedLight, Surroundings, ToneMapping};
use crate::gpu::Region;

/// All of a view but its objects and its camera.
#[derive(Clone, Copy)]
pub(crate) struct Scenery<'a> {
    pub surroundings: &'a Surroundings,
    pub lights: &'a [PlacedLight],
    /// The picture is tone mapped and encoded as sRGB, and is not a target of linear light.
    pub is_final: bool,
    pub pixel_ratio: f32,
}

impl Scenery<'_> {
    /// The background's colour, or black.
    pub fn clear(&self) -> Clear {
        let color =
            if let Some(Background::Color(color)) = self.surroundings.background { color } else { Color::BLACK };
        Clear::Color(self.encode(color).extend(1.0).into())
    }

    fn encode(&self, color: Color) -> Vec3 {
        if self.is_final { color.to_srgb().into() } else { color.into() }
    }
}

/// Offers a view's lights, and draws the passes that must come before its picture.
type Lighting = fn(&mut Renderer, &mut Stage, &Pass, Scenery);

/// Set by whatever can make use of it, so that a program with no such thing is linked without it.
pub(super) static LIGHTING: OnceLock<Lighting> = OnceLock::new();

/// Everything about a view that changes the text of a program.
#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Features {
    /// In the order of [`LIGHT_COUNTS`].
    pub lights: [usize; 4],
    pub shadows: [usize; 3],
    pub soft_shadows: bool,
    pub dfg_table: bool,
    pub environment: bool,
    studio: bool,
    /// Whether the fog, if there is any, is exponential.
    fog: Option<bool>,
    tone_mapping: ToneMapping,
    linear_output: bool,
    clipping_planes: usize,
}

const LIGHT_COUNTS: [&str; 4] = ["NUM_DIR_LIGHTS", "NUM_SPOT_LIGHTS", "NUM_POINT_LIGHTS", "NUM_HEMI_LIGHTS"];
const SHADOW_COUNTS: [&str; 3] = ["NUM_DIR_LIGHT_SHADOWS", "NUM_SPOT_LIGHT_SHADOWS", "NUM_POINT_LIGHT_SHADOWS"];

/// Values by name. Setting one that was set in an earlier frame allocates nothing.
#[derive(Default)]
pub(super) struct Offers {
    values: HashMap<String, Value>,
    name: String,
}

impl Offers {
    /// The value called `name`, which starts as no numbers. Only their kind matters to a uniform, and not their shape.
    fn entry(&mut self, name: Arguments) -> Option<&mut Value> {
        self.name.clear();
        self.name.write_fmt(name).ok()?;
        if !self.values.contains_key(&self.name) {
            self.values.insert(self.name.clone(), Self::NOTHING);
        }
        self.values.get_mut(&self.name)
    }

    const NOTHING: Value = Value(Content::Numbers(Shape::new(Scalar::Float, 1, 1), smallvec::SmallVec::new_const()));

    /// Writes `numbers` from the `start`th on, and drops any that came after.
    pub fn set_from(&mut self, name: Arguments, start: usize, numbers: &[f32]) {
        if let Some(Value(Content::Numbers(_, words))) = self.entry(name) {
            words.resize(start, 0);
            words.extend_from_slice(bytemuck::cast_slice(numbers));
        }
    }

    pub fn set(&mut self, name: &str, numbers: &[f32]) {
        self.set_from(format_args!("{name}"), 0, numbers);
    }

    pub fn set_texture(&mut self, name: Arguments, texture: &Texture) {
        if let Some(value) = self.entry(name) {
            *value = texture.into();
        }
    }

    fn drop_textures(&mut self) {
        self.values.values_mut().filter(|value| value.texture().is_some()).for_each(|value| *value = Self::NOTHING);
    }
}

/// The [`Setting`] of a view's picture. It is kept from frame to frame, with the view's shadow maps.
#[derive(Default)]
pub(crate) struct Stage {
    pub(super) features: Features,
    pub(super) offers: Offers,
    /// The materials' own environment maps, prefiltered, by the ids of their sources.
    pub(super) prefiltered: Vec<(u64, Texture)>,
    pub(super) kept: Kept,
    pub(super) last_used: u64,
}

impl Stage {
    /// Offers what depends on where the next pass draws to.
    pub(super) fn aim(&mut self, eye: &Eye, viewport: Region, scenery: Scenery) {
        let (Self { features, offers, .. }, surroundings) = (self, scenery.surroundings);
        features.linear_output = !scenery.is_final;
        features.tone_mapping = if scenery.is_final { surroundings.tone_mapping } else { ToneMapping::None };
        features.fog = surroundings.fog.map(|fog| matches!(fog, Fog::Exponential { .. }));
        features.clipping_planes = surroundings.clipping_planes.len();
        offers.set("toneMappingExposure", &[surroundings.exposure]);
        offers.set("sceneClippingPlanes", bytemuck::cast_slice(&surroundings.clipping_planes));
        if let Some(fog) = surroundings.fog {
            let (color, near, far, density) = match fog {
                Fog::Linear { color, near, far } => (color, near, far, 0.0),
                Fog::Exponential { color, density } => (color, 0.0, 0.0, density),
            };
            offers.set("fogColor", scenery.encode(color).as_ref());
            offers.set("fogNear", &[near]);
            offers.set("fogFar", &[far]);
            offers.set("fogDensity", &[density]);
        }

        let (half, corner) = (0.5 * viewport.size.as_vec2().extend(1.0), viewport.corner.as_vec2().extend(0.0));
        let pixel_from_view = Mat4::from_translation(corner + half) * Mat4::from_scale(half) * eye.projection;
        offers.set("viewFromPixel", pixel_from_view.inverse().as_ref());
        offers.set("viewportSize", viewport.size.as_vec2().as_ref());
        offers.set("pixelRatio", &[scenery.pixel_ratio]);
    }

    /// The studio's room is in `<environment>`. These are its key light, over the viewer's left shoulder, and its fill.
    fn light_studio(&mut self) {
        (self.features.studio, self.features.lights[0]) = (true, 1);
        self.offers.set("directionalLights[0].direction", &[-0.42, 0.7, 0.5776]);
        self.offers.set("directionalLights[0].color", &[1.2; 3]);
        self.offers.set("ambientLightColor", &[0.4; 3]);
    }
}

impl Setting for Stage {
    fn key(&self, _: &Batch) -> u64 {
        fingerprint(self.features)
    }

    fn defines(&self, batch: &Batch, defines: &mut Vec<(String, String)>) {
        let (features, State { fog, tone_mapped, .. }) = (self.features, batch.look.state);
        let has_shadows = features.shadows != [0; 3];
        let switches = [
            ("LINEAR_OUTPUT", features.linear_output),
            ("USE_FOG", fog && features.fog.is_some()),
            ("FOG_EXP2", fog && features.fog == Some(true)),
            ("USE_SHADOWMAP", has_shadows),
            ("SHADOWMAP_TYPE_PCF", has_shadows && features.soft_shadows),
            ("SHADOWMAP_TYPE_BASIC", has_shadows && !features.soft_shadows),
            ("USE_DFG_TABLE", features.dfg_table),
            ("USE_ENVIRONMENT", features.environment),
            ("USE_STUDIO", features.studio),
        ];
        defines.extend(switches.into_iter().filter(|(_, on)| *on).map(|(name, _)| (name.into(), String::new())));
        let others =
            [("NUM_SPOT_LIGHT_COORDS", features.shadows[1]), ("SCENE_CLIPPING_PLANES", features.clipping_planes)];
        let counts =
            LIGHT_COUNTS.into_iter().zip(features.lights).chain(SHADOW_COUNTS.into_iter().zip(features.shadows));
        let counts = counts.chain(others).filter(|(_, count)| *count > 0);
        defines.extend(counts.map(|(name, count)| (name.into(), count.to_string())));
        let curve = features.tone_mapping.function().filter(|_| tone_mapped);
        defines.extend(curve.map(|curve| ("TONE_MAPPING".into(), curve.into())));
    }

    fn value(&self, name: &str) -> Option<&Value> {
        self.offers.values.get(name)
    }

    fn texture(&self, batch: &Batch, name: &str) -> Option<&Texture> {
        if name != "prefilteredEnvMap" {
            return self.value(name)?.texture();
        }
        let source = batch.look.texture("envMap")?.id();
        self.prefiltered.iter().find(|(id, _)| *id == source).map(|(_, texture)| texture)
    }
}

impl Renderer {
    /// Draws whatever `pass` needs beforehand, such as shadows, and calls `draw` with the pass in its scenery. The
    /// pass's own setting is not used.
    pub(crate) fn in_scenery<R>(
        &mut self,
        pass: &Pass,
        scenery: Scenery,
        draw: impl FnOnce(&mut Self, &Pass) -> R,
    ) -> R {
        let mut stage = std::mem::take(self.stages.entry(pass.id).or_default());
        (stage.features, stage.last_used) = (Features::default(), self.frame);
        stage.offers.set("ambientLightColor", &[0.0; 3]);
        if scenery.surroundings.studio && scenery.lights.is_empty() && scenery.surroundings.environment.is_none() {
            stage.light_studio();
        }
        stage.aim(&pass.eye, pass.viewport, scenery);
        if let Some(lighting) = LIGHTING.get() {
            lighting(self, &mut stage, pass, scenery);
        }
        let result = draw(self, &Pass { setting: &stage, ..*pass });
        stage.offers.drop_textures();
        stage.prefiltered.clear();
        self.stages.insert(pass.id, stage);
        result
    }
}
