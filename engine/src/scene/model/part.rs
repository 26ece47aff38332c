//! What a mesh remembers of the model that it came from, and lends to any material that is put on it.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use glam::UVec3;

use super::{keep, uvs};
use crate::assets::{Buffer, Dimension, Format, Material, MaterialData, Shader, Side, Texture, TextureData, Value};

/// Marks a material that only holds hooks, and their values, for the model's own materials.
pub(crate) const ONLY_HOOKS: &str = "TF_ONLY_HOOKS";

/// What a shader reads for a map that the model lacks: the value that changes nothing.
const NEUTRAL: [(&str, [u8; 4]); 6] = [
    ("map", [255; 4]),
    ("aoMap", [255; 4]),
    ("emissiveMap", [255; 4]),
    ("metalnessMap", [255; 4]),
    ("roughnessMap", [255; 4]),
    ("normalMap", [128, 128, 255, 255]),
];

#[derive(Clone)]
pub(crate) struct Part {
    pub mesh_name: Arc<str>,
    /// The file's own choice, then one for each variant that changes it.
    pub finishes: Vec<Finish>,
    /// Which of `finishes` is in use.
    pub chosen: usize,
    pub spares: Arc<Spares>,
}

/// A material as the file has it.
#[derive(Clone)]
pub(crate) struct Finish {
    pub material: Material,
    /// Its place in the file; none for the default material.
    pub index: Option<usize>,
    pub name: Arc<str>,
    pub extras: Option<Arc<serde_json::Value>>,
    pub variant: Option<usize>,
}

/// Textures and shaders that a model makes on demand, once, so that its parts still merge.
#[derive(Default)]
pub(crate) struct Spares {
    hooked: Mutex<HashMap<[u64; 2], Shader>>,
    plain: Mutex<HashMap<[u8; 4], Texture>>,
    /// Whether the model's v points up a picture, as OBJ's and PLY's does, so that nothing has to be turned.
    is_upright: bool,
}

impl Part {
    pub fn finish(&self) -> &Finish {
        &self.finishes[self.chosen]
    }

    /// The side that shows under a material with this one. The default gives way to the model's.
    pub fn side_under(&self, side: Side) -> Side {
        if side == Side::Front { self.finish().material.side() } else { side }
    }

    /// Fits `own`, a copy of the material `worn`, to this part. `None` if it fits as it is.
    pub fn lend(&self, worn: &Material, mut own: MaterialData) -> Option<MaterialData> {
        let needs_flip = !self.spares.is_upright && uvs::holds_upright(&own);
        if *worn == self.finish().material && !needs_flip {
            return None;
        }
        let authored = self.finish().material.data().clone();
        let side = self.side_under(own.look().state.side);
        if own.look().define(ONLY_HOOKS).is_some() {
            own = self.hooked(&authored, &own);
        } else if !own.look().is_built_in_material() {
            self.lend_values(&authored, &mut own);
        }
        keep::maps(&authored, &mut own);
        own.look_mut().state.side = side;
        uvs::fit(&authored, &mut own, needs_flip);
        keep::alpha(&authored, &mut own);
        own.refresh.inspect(|refresh| refresh(&mut own));
        Some(own)
    }

    /// The model's own material, with the hooks, values, defines and changed settings of `holder`.
    fn hooked(&self, authored: &MaterialData, holder: &MaterialData) -> MaterialData {
        let mut hooked = authored.clone();
        hooked.look_mut().shader = self.spares.hooked(&authored.look().shader, &holder.look().shader);
        hooked.look_mut().state.follow(&holder.look().state);
        holder.look().defines.iter().for_each(|(name, text)| hooked.define(name, Some(text)));
        for uniform in &holder.look().uniforms {
            holder.get(&uniform.name).inspect(|value| hooked.set(&uniform.name, value, uniform.offered));
        }
        hooked
    }

    /// Offers the model's textures and factors, under whichever of three.js's names the user has not set.
    fn lend_values(&self, authored: &MaterialData, own: &mut MaterialData) {
        let mut offer = |name: &str, value: Option<Value>| {
            if let Some(value) = value.filter(|_| own.look().find(name).is_none()) {
                own.set(name, &value, true);
            }
        };
        for uniform in authored.look().uniforms.iter().filter(|uniform| !uniform.name.ends_with("Transform")) {
            offer(&uniform.name, authored.get(&uniform.name));
        }
        offer("color", authored.get("diffuse"));
        NEUTRAL.into_iter().for_each(|(name, rgba)| offer(name, Some(self.spares.plain(rgba).into())));
    }
}

impl Spares {
    pub fn upright() -> Self {
        Self { is_upright: true, ..Self::default() }
    }

    fn hooked(&self, authored: &Shader, holder: &Shader) -> Shader {
        let make = || authored.clone().with_hooks(holder.hooks());
        let mut hooked = self.hooked.lock().unwrap_or_else(PoisonError::into_inner);
        hooked.entry([authored.id(), holder.id()]).or_insert_with(make).clone()
    }

    fn plain(&self, rgba: [u8; 4]) -> Texture {
        let blank = || TextureData::blank(Dimension::Flat, UVec3::ONE, Format::Rgba8);
        let make = || Texture::from_data(TextureData { levels: vec![Buffer::new(rgba.into())], ..blank() });
        self.plain.lock().unwrap_or_else(PoisonError::into_inner).entry(rgba).or_insert_with(make).clone()
    }
}
