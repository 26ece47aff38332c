//! What a mesh remembers of the model that it came from, and lends to any material that is put on it.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use glam::{Mat3, UVec3, Vec3};

use super::keep;
use crate::assets::{
    Buffer, Dimension, Format, Held, Material, MaterialData, Shader, Side, Texture, TextureData, Value,
};
use crate::glsl::chunks::MAPS;
use crate::scene::deform::rewrite::{UV_SOURCE, UV_TRANSFORM, rewrite};

/// Marks a material that only holds hooks, and their values, for the model's own materials.
pub(super) const ONLY_HOOKS: &str = "TF_ONLY_HOOKS";

/// Takes glTF's v, which points down the picture, to that of a texture loaded on its own, and back.
const FLIP: Mat3 = Mat3::from_cols(Vec3::X, Vec3::NEG_Y, Vec3::new(0.0, 1.0, 1.0));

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
    flipped: Mutex<HashMap<u64, Texture>>,
    hooked: Mutex<HashMap<[u64; 2], Shader>>,
    plain: Mutex<HashMap<[u8; 4], Texture>>,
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
        let needs_flip = own.look().uniforms.iter().any(|uniform| match &uniform.held {
            Held::Texture(texture) => is_upright(&uniform.name, texture),
            _ => false,
        });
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
        self.fit_uvs(&authored, &mut own, needs_flip);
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

    /// Makes `uv` what the base colour map is read at. Each map's own transform is then what is left to do.
    fn fit_uvs(&self, authored: &MaterialData, own: &mut MaterialData, needs_flip: bool) {
        let lead = MAPS.iter().find_map(|&(name, _)| Some((name, authored.look().texture(name)?.read().channel)));
        let base = lead.and_then(|(name, _)| transform(authored, name)).filter(|base| base.inverse().is_finite());
        let to_uv = if needs_flip { FLIP } else { Mat3::IDENTITY } * base.unwrap_or(Mat3::IDENTITY);
        // A built-in material reads each set itself.
        let set = lead.filter(|_| !own.look().is_built_in_material()).map_or(0, |(_, set)| set);
        if to_uv != Mat3::IDENTITY || set > 0 {
            own.define(UV_SOURCE, Some(&if set > 0 { format!("uv{set}") } else { "uv".into() }));
            own.set(UV_TRANSFORM, &to_uv.into(), true);
            own.look_mut().rewrite = Some(rewrite);
        }
        for &(name, _) in MAPS {
            let Some(texture) = own.look().texture(name).cloned() else { continue };
            let transform_name = format!("{name}Transform");
            if authored.look().texture(name) != Some(&texture) || is_upright(name, &texture) {
                if transform(own, name) == transform(authored, name) {
                    own.unset(&transform_name);
                }
                continue;
            }
            let mut left = transform(authored, name).unwrap_or(Mat3::IDENTITY);
            if texture.read().channel == set {
                left *= to_uv.inverse();
                if needs_flip {
                    left = FLIP * left;
                    own.set(name, &self.spares.flipped(&texture).into(), true);
                }
            }
            own.set(&transform_name, &left.into(), true);
        }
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
    fn flipped(&self, texture: &Texture) -> Texture {
        let mut flipped = self.flipped.lock().unwrap_or_else(PoisonError::into_inner);
        flipped.entry(texture.id()).or_insert_with(|| texture.duplicate().with_flip_y(true)).clone()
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

/// Whether it is a picture with its top at v = 1, which glTF's UVs would show upside down.
fn is_upright(name: &str, texture: &Texture) -> bool {
    let data = texture.read();
    let is_target = data.levels.is_empty();
    data.dimension == Dimension::Flat
        && (data.flip_y || is_target)
        && !["matcap", "gradientMap", "envMap"].contains(&name)
}

fn transform(material: &MaterialData, map: &str) -> Option<Mat3> {
    let numbers: [f64; 9] = material.get(&format!("{map}Transform"))?.to_numbers().try_into().ok()?;
    Some(Mat3::from_cols_array(&numbers.map(|number| number as f32)))
}
