//! glTF's materials as built-in ones.

use foldhash::HashMap;
use serde_json::Value;

use super::document::{Document, find};
use super::material_names::{FACTORS, MapUse, PHYSICAL, SHEEN, SPECULAR_GLOSSINESS, UNLIT, overwrite};
use super::textures::Textures;
use crate::assets::{Material, MaterialData, Primitive, Side};
use crate::load::LoadError;
use crate::scene::animation::Form;
use crate::scene::model::{Finish, MADE_TANGENTS};

/// What of a primitive changes the material that it wears.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Wearer {
    pub primitive: Primitive,
    pub vertex_colors: bool,
    pub flat: bool,
    /// The file has no tangents for it.
    pub made_tangents: bool,
    /// Which UV sets it has.
    pub uv_sets: [bool; 4],
}

/// Makes each material once for each kind of primitive that wears it.
pub(super) struct Materials<'a> {
    document: &'a Document,
    pub textures: Textures<'a>,
    made: HashMap<(Option<usize>, Wearer), Finish>,
}

impl<'a> Materials<'a> {
    pub fn new(document: &'a Document, textures: Textures<'a>) -> Self {
        Self { document, textures, made: HashMap::default() }
    }

    /// With no `index`, glTF's default material.
    pub fn get(&mut self, index: Option<usize>, wearer: Wearer) -> Result<Finish, LoadError> {
        let source = index.map_or(Ok(&Value::Null), |index| find(&self.document.materials, index, "material"))?;
        let finish = self.made.entry((index, wearer)).or_insert_with(|| {
            let material = choose(source, wearer.primitive);
            material.edit(|data| {
                set_factors(source, data);
                set_maps(source, wearer, &mut self.textures, data);
                set_state(source, wearer, data);
            });
            material.data().note_loaded(source["name"].as_str().unwrap_or(""));
            let name = source["name"].as_str().unwrap_or("").into();
            Finish { material, index, name, extras: source.get("extras").cloned().map(Into::into), variant: None }
        });
        Ok(finish.clone())
    }
}

fn choose(source: &Value, primitive: Primitive) -> Material {
    let has = |extension: &str| source["extensions"].get(extension).is_some();
    match primitive {
        Primitive::Points => Material::points().with("sizeAttenuation", false),
        Primitive::Lines | Primitive::LineStrip | Primitive::LineLoop => Material::line(),
        _ if has(UNLIT) => Material::basic(),
        _ if has(SPECULAR_GLOSSINESS) => Material::specular_glossiness(),
        _ if has(SHEEN) => Material::physical().with("sheen", 1.0),
        _ if PHYSICAL.into_iter().any(has) => Material::physical(),
        _ => Material::standard(),
    }
}

fn set_factors(source: &Value, data: &mut MaterialData) {
    for &(place, name, form, default) in FACTORS {
        if let Some(given) = place.of(source) {
            let mut numbers = default.to_vec();
            overwrite(&mut numbers, given);
            form.set(data, name, &numbers);
        }
    }
}

fn set_maps(source: &Value, wearer: Wearer, textures: &mut Textures, data: &mut MaterialData) {
    for map in MapUse::all(source) {
        let uv_set = if wearer.uv_sets.get(usize::from(map.uv_set)) == Some(&true) { map.uv_set } else { 0 };
        // A placeholder among the colours shows the loss. Elsewhere it would only spoil the shading.
        let texture =
            textures.get(map.texture, map.srgb, uv_set).or_else(|| (map.name == "map").then(|| textures.placeholder()));
        let Some(texture) = texture else { continue };
        data.set(map.name, &texture.into(), true);
        Form::UvTransform.set(data, &format!("{}Transform", map.name), &map.transform);
    }
}

fn set_state(source: &Value, wearer: Wearer, data: &mut MaterialData) {
    let state = &mut data.look_mut().state;
    if source["doubleSided"] == true {
        state.side = Side::Double;
    }
    if source["alphaMode"] == "BLEND" {
        (state.transparent, state.depth_write) = (true, false);
    }
    state.vertex_colors = wearer.vertex_colors;
    data.define(MADE_TANGENTS, wearer.made_tangents.then_some(""));
    if wearer.flat {
        data.set("flatShading", &true.into(), true);
    }
}
