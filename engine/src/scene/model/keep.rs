//! What a material that is put on a model keeps of each part's own, when it is asked to.

use super::uvs::MADE_TANGENTS;
use crate::assets::{Look, Material, MaterialData};

const KEEPS_MAPS: &str = "TF_MODEL_MAPS";
const KEEPS_ALPHA: &str = "TF_MODEL_ALPHA";

/// Defined where a user's shader is to be given the part's alpha, and where that is also to be tested.
pub(super) const ADD_ALPHA: &str = "TF_ADD_ALPHA";
const ADD_ALPHA_TEST: &str = "TF_ADD_ALPHA_TEST";
/// The maps that hold a part's alpha: its name for each, ours, and the channel. `TF_UV_` and our name is defined as
/// the attribute that the map is read at.
pub(super) const ALPHA_MAPS: [(&str, &str, char); 2] = [("map", "tfBaseMap", 'a'), ("alphaMap", "tfMaskMap", 'g')];

/// The values that mean the same in every shading model.
const COMMON: &str = "diffuse opacity map alphaMap alphaTest emissive emissiveIntensity emissiveMap normalMap \
    normalScale bumpMap bumpScale aoMap aoMapIntensity lightMap lightMapIntensity displacementMap displacementScale \
    displacementBias flatShading";

impl Material {
    /// Whether a built-in material keeps the maps, colours, blending and alpha test of each part of a model that it
    /// is put on. Off by default. A value that you change from the material's default wins over the part's.
    ///
    /// A shader of your own always finds the maps and colours. With this it also gets the part's vertex colours, and
    /// its [alpha](Self::set_model_alpha).
    ///
    /// ```no_run
    /// # use trefoil::prelude::*;
    /// let mut scene = Scene::new();
    /// let fox = scene.add(Model::load("fox.glb")?);
    /// scene.set_material(fox, Material::toon().with_model_maps(true))?;
    /// # Ok::<(), trefoil::Error>(())
    /// ```
    pub fn set_model_maps(&self, on: bool) -> &Self {
        self.set_define(KEEPS_MAPS, on)
    }

    /// [`set_model_maps`](Self::set_model_maps), for a material that is being built.
    #[must_use]
    pub fn with_model_maps(self, on: bool) -> Self {
        self.built(|own| own.set_model_maps(on))
    }

    /// Whether it keeps the blending and the alpha test of each part of a model that it is put on, so that leaves stay
    /// cut out and glass stays clear. Off by default.
    ///
    /// Your shader need not work out the part's alpha. A part is cut out by its own, and blended by the lesser of its
    /// own and the one that you write.
    pub fn set_model_alpha(&self, on: bool) -> &Self {
        self.set_define(KEEPS_ALPHA, on)
    }

    /// [`set_model_alpha`](Self::set_model_alpha), for a material that is being built.
    #[must_use]
    pub fn with_model_alpha(self, on: bool) -> Self {
        self.built(|own| own.set_model_alpha(on))
    }
}

/// Gives `own` the part's maps and colours, if it asks for them.
pub(super) fn maps(authored: &MaterialData, own: &mut MaterialData) {
    if own.look().define(KEEPS_MAPS).is_none() {
        return;
    }
    own.look_mut().state.vertex_colors |= authored.look().state.vertex_colors;
    if !own.look().is_built_in_material() {
        return;
    }
    let has = |material: &MaterialData, define| material.look().define(define).is_some();
    // A material for surfaces would leave the points without a size.
    if has(authored, "POINTS") && !has(own, "POINTS") {
        *own = authored.clone();
        return;
    }
    let models = ["STANDARD", "SPECULAR_GLOSSINESS", "PHONG", "POINTS"];
    let is_akin = models.into_iter().all(|model| has(authored, model) == has(own, model));
    let fresh = fresh(own.look());
    if own.look().texture("normalMap").is_none() {
        own.define(MADE_TANGENTS, authored.look().define(MADE_TANGENTS));
    }
    for name in authored.look().uniforms.iter().map(|uniform| &*uniform.name) {
        let applies = (is_akin && !name.ends_with("Transform")) || COMMON.split(' ').any(|common| common == name);
        let is_default = match (own.get(name), fresh.get(name)) {
            (Some(value), Some(default)) => value.to_numbers() == default.to_numbers(),
            (value, _) => value.is_none(),
        };
        if let Some(value) = authored.get(name).filter(|_| applies && is_default) {
            own.set(name, &value, true);
        }
    }
}

/// Gives `own` the part's blending and alpha test, if it asks for them.
pub(super) fn alpha(authored: &MaterialData, own: &mut MaterialData) {
    let keeps_maps = own.look().define(KEEPS_MAPS).is_some();
    if !keeps_maps && own.look().define(KEEPS_ALPHA).is_none() {
        return;
    }
    let (part, state) = (authored.look().state, &mut own.look_mut().state);
    state.transparent |= part.transparent;
    state.depth_write &= part.depth_write;
    let is_tested = authored.look().define("USE_ALPHATEST").is_some();
    if !(part.transparent || is_tested) || (keeps_maps && own.look().is_built_in_material()) {
        return;
    }
    // These names are ours alone, so the part's alpha is there whatever the user has put in `map`.
    let number = |name| authored.get(name).and_then(|value| value.to_numbers().first().copied());
    let factors = [number("opacity").unwrap_or(1.0), number("alphaTest").unwrap_or(0.0)];
    own.set("tfAlpha", &glam::DVec2::from(factors).as_vec2().into(), true);
    own.define(ADD_ALPHA, Some(if part.vertex_colors { "color" } else { "" }));
    own.define(ADD_ALPHA_TEST, (is_tested && !part.transparent).then_some(""));
    for (name, ours, _) in ALPHA_MAPS {
        let Some(texture) = authored.look().texture(name) else { continue };
        let set = texture.read().channel;
        own.define(&format!("TF_UV_{ours}"), Some(&if set > 0 { format!("uv{set}") } else { "uv".into() }));
        own.set(ours, &texture.into(), true);
        if let Some(transform) = authored.get(&format!("{name}Transform")) {
            own.set(&format!("{ours}Transform"), &transform, true);
        }
    }
    own.look_mut().rewrite = Some(crate::scene::deform::rewrite::rewrite);
}

/// A built-in material that has the defaults of this one.
fn fresh(look: &Look) -> Material {
    type Make = fn() -> Material;
    let models: [(&str, Make); 6] = [
        ("PHYSICAL", Material::physical),
        ("SPECULAR_GLOSSINESS", Material::specular_glossiness),
        ("STANDARD", Material::standard),
        ("PHONG", Material::phong),
        ("LIT", Material::lambert),
        ("POINTS", Material::points),
    ];
    models
        .into_iter()
        .find(|(define, _)| look.define(define).is_some())
        .map_or_else(Material::basic, |(_, make)| make())
}
