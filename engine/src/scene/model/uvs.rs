//! Fits a material's pictures to a model's UVs.
//!
//! glTF's v points down a picture, and that of a picture loaded on its own points up. Under a material that holds such
//! an *upright* picture the UVs are turned over, and every other picture is made to follow them. The v of OBJ and
//! PLY points up already, so theirs are never turned.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use glam::{Mat3, Vec3};

use crate::assets::{Dimension, MaterialData, Texture, TextureData};
use crate::glsl::chunks::MAPS;
use crate::scene::deform::rewrite::{TURNS_FURTHER_UVS, UV_SOURCE, UV_TRANSFORM, rewrite};

/// Marks the material of a mesh whose file has no tangents. As in three.js, its relief follows the slope of its UVs.
pub(crate) const MADE_TANGENTS: &str = "TF_MADE_TANGENTS";

/// Takes the one v to the other, and back.
const FLIP: Mat3 = Mat3::from_cols(Vec3::X, Vec3::NEG_Y, Vec3::new(0.0, 1.0, 1.0));

pub(super) fn holds_upright(material: &MaterialData) -> bool {
    pictures(material).any(|(_, texture)| is_upright(&texture.read()))
}

/// Makes `uv` what the base colour map is read at. Each map's own transform is then what is left to do.
pub(super) fn fit(authored: &MaterialData, own: &mut MaterialData, turns: bool) {
    let is_built_in = own.look().is_built_in_material();
    let lead = MAPS.iter().find_map(|&(name, _)| Some((name, authored.look().texture(name)?.read().channel)));
    let base = lead.and_then(|(name, _)| transform(authored, name)).filter(|base| base.inverse().is_finite());
    let to_uv = if turns { FLIP } else { Mat3::IDENTITY } * base.unwrap_or(Mat3::IDENTITY);
    // A built-in material reads each set itself.
    let set = lead.filter(|_| !is_built_in).map_or(0, |(_, set)| set);
    if to_uv != Mat3::IDENTITY || set > 0 {
        own.define(UV_SOURCE, Some(&if set > 0 { format!("uv{set}") } else { "uv".into() }));
        own.set(UV_TRANSFORM, &to_uv.into(), true);
        own.look_mut().rewrite = Some(rewrite);
    }
    let turns_further = turns && !may_look_up_tables(own);
    own.define(TURNS_FURTHER_UVS, turns_further.then_some(""));

    let all: Vec<_> = pictures(own).map(|(name, texture)| (name.to_owned(), texture.clone())).collect();
    for (name, texture) in all {
        let data = texture.read().clone();
        let is_turned = turns && (data.channel == set || data.channel == 0 || turns_further);
        let (stem, transform_name) = (stem(&name), format!("{name}Transform"));
        if stem.is_some() && authored.look().texture(&name) == Some(&texture) && !(turns && is_upright(&data)) {
            let mut left = transform(authored, &name).unwrap_or(data.transform);
            let follows = is_turned && (data.channel == set || data.channel > 0);
            if data.channel == set || follows {
                left *= if data.channel == set { to_uv.inverse() } else { FLIP };
            }
            // A shader may read the map at `uv` alone. Relief keeps its own UVs, whose slope says where up is.
            if follows && !(is_built_in && name.ends_with("ormalMap")) {
                left = FLIP * left;
                own.set(&name, &turned(&texture).into(), true);
            }
            own.set(&transform_name, &left.into(), true);
            continue;
        }
        if stem.is_some() && transform(own, &name) == transform(authored, &name) {
            own.unset(&transform_name);
        }
        match stem.filter(|_| is_built_in) {
            _ if is_upright(&data) && name == "normalMap" => own.define(MADE_TANGENTS, None),
            _ if is_upright(&data) || !is_turned => {}
            Some(stem) => own.define(&format!("TF_UNTURN_{stem}"), Some("")),
            None if data.is_table || data.size.y == 1 => {}
            None => own.set(&name, &turned(&texture).into(), true),
        }
    }
}

/// The flat textures that may be read at UVs.
fn pictures(material: &MaterialData) -> impl Iterator<Item = (&str, &Texture)> {
    let textures = material.look().uniforms.iter().filter_map(|it| Some((&*it.name, it.held.texture()?)));
    textures.filter(|(name, texture)| {
        texture.read().dimension == Dimension::Flat && !["matcap", "gradientMap", "envMap"].contains(name)
    })
}

fn is_upright(texture: &TextureData) -> bool {
    let is_target = texture.levels.is_empty();
    texture.flip_y || is_target
}

/// Whether the further UV sets may be places in a table, such as one of baked vertices, and no picture asks for them.
fn may_look_up_tables(material: &MaterialData) -> bool {
    let is_built_in = material.look().is_built_in_material();
    let holds = |test: &dyn Fn(&str, &TextureData) -> bool| pictures(material).any(|(name, it)| test(name, &it.read()));
    holds(&|name, texture| texture.is_table && texture.size.y > 1 && !(is_built_in && stem(name).is_some()))
        && !holds(&|_, texture| texture.channel > 0 && is_upright(texture))
}

fn stem(name: &str) -> Option<&'static str> {
    MAPS.iter().find(|(map, _)| *map == name).map(|(_, stem)| *stem)
}

fn transform(material: &MaterialData, map: &str) -> Option<Mat3> {
    let numbers: [f64; 9] = material.get(&format!("{map}Transform"))?.to_numbers().try_into().ok()?;
    Some(Mat3::from_cols_array(&numbers.map(|number| number as f32)))
}

struct Turned {
    source: Texture,
    stamp: u64,
    copy: Texture,
}

/// By the source's id. There is one copy of each, so that parts still merge.
static TURNED: Mutex<BTreeMap<u64, Turned>> = Mutex::new(BTreeMap::new());

/// A copy of `source` that shows at turned UVs what that shows at the file's.
fn turned(source: &Texture) -> Texture {
    let make = || Turned { source: source.clone(), stamp: source.stamp(), copy: Texture::from_data(turn(source)) };
    TURNED.lock().unwrap_or_else(PoisonError::into_inner).entry(source.id()).or_insert_with(make).copy.clone()
}

fn turn(source: &Texture) -> TextureData {
    let data = source.read().clone();
    TextureData { flip_y: true, transform: FLIP * data.transform * FLIP, ..data }
}

/// Brings the turned copies up to date with their sources, and drops those that nothing wears.
pub(super) fn follow_edits() {
    TURNED.lock().unwrap_or_else(PoisonError::into_inner).retain(|_, Turned { source, stamp, copy }| {
        if std::mem::replace(stamp, source.stamp()) != *stamp {
            copy.edit(|data| *data = turn(source));
        }
        copy.is_shared()
    });
}
