//! A frame's lights and surroundings.

use std::sync::Arc;

use super::Frame;
use super::background::Backdrop;
use crate::assets::Texture;
use crate::draws::{Light, LightKind, LightProbe, Pattern, PlacedLight, Surroundings, Transform};
use crate::passes::LIGHTING;
use crate::platform::Ability;
use crate::scene::Scene;

impl Frame {
    /// Adds a light for this frame only. It lights all that the frame draws, scenes too.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// # fn each_frame(frame: &mut Frame) {
    /// frame.light(Light::point(Color::ORANGE, 20.0).with_shadow(), vec3(frame.time().sin(), 2.0, 0.0));
    /// frame.surroundings().tone_mapping = ToneMapping::Agx;
    /// # }
    /// ```
    pub fn light(&mut self, light: Light, transform: impl Into<Transform>) {
        self.place_light(light, None, transform.into());
    }

    /// Adds a spot light that projects `map`, as a slide. The picture spans its cone, upright.
    pub fn light_with_map(&mut self, light: Light, map: &Texture, transform: impl Into<Transform>) {
        if !matches!(light.kind, LightKind::Spot { .. }) {
            static SAID: std::sync::Once = std::sync::Once::new();
            SAID.call_once(|| log::warn!("only a spot light projects a map; this one shines without it"));
        }
        self.place_light(light, Some(Arc::new(Pattern::Map(map.clone()))), transform.into());
    }

    /// Adds a probe's light for this frame only.
    pub fn light_probe(&mut self, probe: &LightProbe) {
        let (light, pattern) = probe.parts();
        self.place_light(light, Some(pattern), Transform::IDENTITY);
    }

    fn place_light(&mut self, light: Light, pattern: Option<Arc<Pattern>>, transform: Transform) {
        self.view.lighting = Some(LIGHTING);
        let world = self.transform.unwrap_or_default() * transform.affine();
        let (position, back) = (world.translation.as_dvec3(), world.matrix3.z_axis.into());
        let placed = PlacedLight::new(light, position, back, u32::MAX);
        self.view.lights.push(PlacedLight { side: world.matrix3.x_axis.into(), pattern, ..placed });
    }

    /// The background, environment, fog and tone mapping of this frame only.
    pub fn surroundings(&mut self) -> &mut Surroundings {
        Ability::Surroundings.enable();
        self.view.lighting = Some(LIGHTING);
        self.view.backdrop.get_or_insert_with(Backdrop::new);
        &mut self.view.surroundings
    }

    pub(super) fn take_lighting(&mut self, scene: &Scene) {
        self.surroundings().follow(&scene.surroundings);
        self.view.lights.extend(scene.placed_lights());
        // Switching off the last lamp must not switch on the studio.
        self.view.surroundings.studio &= !scene.has_lights();
    }
}
