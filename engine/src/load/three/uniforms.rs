//! The uniforms and defines of a `ShaderMaterial`.

use glam::{Mat3, Mat4};
use serde_json::Value as Json;

use super::part::{Library, Part, Read};
use crate::{Material, Texture, Value};

/// What `UniformsLib.lights` leaves in a file. The renderer has its own values for these.
const LIGHTS: &str = "ambientLightColor lightProbe sunLights sunLightShadows sunShadowMatrix sunShadowCascade \
    directionalLights directionalLightShadows directionalShadowMap directionalShadowMatrix spotLights \
    spotLightShadows spotLightMap spotShadowMap spotLightMatrix pointLights pointLightShadows pointShadowMap \
    pointShadowMatrix hemisphereLights rectAreaLights ltc_1 ltc_2 probesSH probesMin probesMax probesResolution \
    probesIntensity";

const FOG: &str = "fogColor fogDensity fogNear fogFar";

/// The rest of `UniformsLib`, which people merge into a material whole and then use a part of.
const STOCK: &str = "diffuse opacity emissive alphaTest reflectivity ior refractionRatio dfgLUT envMapRotation \
    flipEnvMap aoMapIntensity lightMapIntensity bumpScale normalScale displacementScale displacementBias size scale \
    center rotation uvTransform mapTransform";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

pub(super) fn read(part: &Part, material: &Material, textures: &Library<Texture>) -> Read<()> {
    if let Some(defines) = part.part("defines")? {
        for name in defines.keys() {
            match defines.need(name)? {
                Json::Bool(on) => material.set_define(name, on),
                Json::String(text) => material.set_define(name, text),
                // JavaScript has one kind of number, and writes a whole one with no point.
                Json::Number(number) => material.set_define(name, number.to_string().trim_end_matches(".0")),
                _ => return Err(defines.invalid(format_args!("has a `{name:.60}` that is not text or a number"))),
            };
        }
    }
    let Some(uniforms) = part.part("uniforms")? else { return Ok(()) };
    let (lit, fogged) = (part.or("lights", false)?, part.or("fog", false)?);
    for name in uniforms.keys() {
        if (lit && is_among(LIGHTS, name)) || (fogged && is_among(FOG, name)) {
            continue;
        }
        let uniform = uniforms.need_part(name)?.renamed(format!("the uniform `{name:.60}` of {}", part.name));
        let stock = [LIGHTS, FOG, STOCK].iter().any(|names| is_among(names, name)) || name.ends_with("MapTransform");
        match value(&uniform, textures)? {
            Some(value) if stock => material.offer(name, value),
            Some(value) => material.set(name, value),
            None => material,
        };
    }
    Ok(())
}

fn value(uniform: &Part, textures: &Library<Texture>) -> Read<Option<Value>> {
    Ok(match uniform.get::<String>("type")?.as_deref() {
        Some("t") => textures.named_by(uniform, "value")?.map(Value::from),
        Some("c") => uniform.color("value")?.map(Value::from),
        // As plain numbers, since three.js gives a Vector2 to an `ivec2` as readily as to a `vec2`.
        Some("v2") => Some(Value::numbers(&uniform.need::<[f64; 2]>("value")?)),
        Some("v3") => Some(Value::numbers(&uniform.need::<[f64; 3]>("value")?)),
        Some("v4") => Some(Value::numbers(&uniform.need::<[f64; 4]>("value")?)),
        Some("m3") => Some(Mat3::from_cols_array(&uniform.need("value")?).into()),
        Some("m4") => Some(Mat4::from_cols_array(&uniform.need("value")?).into()),
        _ => uniform.get("value")?.as_ref().and_then(untyped),
    })
}

/// A value as `JSON.stringify` left it. The parser's own limit on nesting bounds the recursion.
fn untyped(json: &Json) -> Option<Value> {
    let mut flat = Vec::new();
    if gather(json, &mut flat).is_some() {
        return (!flat.is_empty()).then(|| Value::numbers(&flat));
    }
    match json {
        Json::Array(items) => {
            let nothing = || Value::fields::<&str>([]);
            Some(items.iter().map(|item| untyped(item).unwrap_or_else(nothing)).collect::<Vec<_>>().into())
        }
        Json::Object(fields) => {
            Some(Value::fields(fields.iter().filter_map(|(name, field)| Some((name, untyped(field)?)))))
        }
        _ => None,
    }
}

/// Collects the numbers of a scalar, a vector, a colour, a matrix or an array of them; `None` for anything else.
fn gather(json: &Json, flat: &mut Vec<f64>) -> Option<()> {
    match json {
        Json::Bool(on) => flat.push(f64::from(*on)),
        Json::Number(number) => flat.push(number.as_f64()?),
        Json::Array(items) => return items.iter().try_for_each(|item| gather(item, flat)),
        Json::Object(fields) => {
            // Not counting flags such as `isVector3`.
            let count = fields
                .keys()
                .filter(|name| !["isVector", "isMatrix", "isColor"].iter().any(|flag| name.starts_with(flag)))
                .count();
            let spellings: [&[&str]; 3] = [&["x", "y", "z", "w"], &["r", "g", "b"], &["elements"]];
            let names = (spellings.iter().filter_map(|names| names.get(..count)))
                .find(|names| !names.is_empty() && names.iter().all(|name| fields.contains_key(*name)))?;
            return names.iter().try_for_each(|name| gather(&fields[*name], flat));
        }
        Json::Null | Json::String(_) => return None,
    }
    Some(())
}
