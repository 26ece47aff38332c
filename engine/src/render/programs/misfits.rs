//! Values and attributes that a program cannot take, and what to tell the user about each.

use super::promote::root;
use crate::assets::{GeometryData, Held, Look, SETTINGS, Scalar, Uniform};
use crate::error::did_you_mean;
use crate::gpu::{Executable, InputKind};
use crate::platform::Ability;
use crate::render::reports::Reports;
use crate::{Error, glsl};

/// A geometry may well have these though its shader reads none of them.
const USUAL_ATTRIBUTES: [&str; 9] = ["position", "normal", "uv", "uv1", "uv2", "uv3", "color", "tangent", "skinIndex"];

/// Whether a value can feed an input. If not, and the user set it, that is reported.
pub(crate) fn check_type(
    uniform: &Uniform,
    kind: InputKind,
    look: &Look,
    text: &glsl::Program,
    reports: &mut Reports,
) -> bool {
    Ability::Values.assert_enabled();
    let Err(given) = fits(&uniform.held, kind) else { return true };
    // A built-in material offers its own defaults, which fit. So what does not is the user's.
    if !uniform.offered || look.is_built_in_material() {
        let (name, declared) = (look.users_name(&uniform.name), spell(kind));
        let is_in_vertex_alone = !text.fragment.mentions(root(&uniform.name));
        let shader = if is_in_vertex_alone { look.shader.vertex_label() } else { look.shader.label() };
        reports.say(Error::Uniform(format!("{shader} declares `{name}` as `{declared}`, but it was set to {given}")));
    }
    false
}

/// Whether a value can feed an input; if not, what it is.
fn fits(held: &Held, kind: InputKind) -> Result<(), String> {
    let (given, words) = match (held, kind) {
        (Held::Texture(_), InputKind::Sampler { .. }) => return Ok(()),
        (Held::Texture(_), _) => return Err("a texture".into()),
        (Held::Numbers { shape, len, .. }, _) => (*shape, *len),
        (Held::Array { shape, words, .. }, _) => (*shape, words.len()),
    };
    let numbers = words / given.scalar.words();
    let described = match numbers / given.components() {
        _ if given.scalar == Scalar::Any => format!("{numbers} number{}", if numbers == 1 { "" } else { "s" }),
        1 => format!("`{given}`"),
        count => format!("`{given}[{count}]`"),
    };
    let InputKind::Numbers { shape, is_array, .. } = kind else { return Err(described) };
    let is_whole = |scalar| matches!(scalar, Scalar::Int | Scalar::Uint | Scalar::Bool);
    let same_kind = given.scalar == shape.scalar
        || given.scalar == Scalar::Any
        || (is_whole(given.scalar) && is_whole(shape.scalar));
    // Loose numbers make a vector, and columns make a matrix.
    let same_form =
        given.components() == 1 || (given.rows == shape.rows && (given.columns == 1 || given.columns == shape.columns));
    let same_size = if is_array { numbers.is_multiple_of(shape.components()) } else { numbers == shape.components() };
    let advice = match (same_kind, same_form && same_size) {
        (true, true) => return Ok(()),
        (false, true) if shape.scalar == Scalar::Float => "; write a float with a point, as in `2.0`",
        (false, false) if numbers == 1 && shape.components() == 3 => "; for a colour, write `Color::hex(0xff8040)`",
        _ => "",
    };
    Err(described + advice)
}

fn spell(kind: InputKind) -> String {
    match kind {
        InputKind::Numbers { shape, is_array, .. } => format!("{shape}{}", if is_array { "[]" } else { "" }),
        InputKind::Sampler { kind, .. } => kind.to_string(),
    }
}

/// Reports the values whose names the source never declares. What the driver merely dropped is no fault.
pub(crate) fn check_names(look: &Look, text: &glsl::Program, reports: &mut Reports) {
    if !Ability::Values.is_enabled() {
        return;
    }
    let declared = text.declared_uniforms();
    for uniform in look.uniforms.iter().filter(|uniform| !uniform.offered) {
        let (shader, name) = (look.shader.label(), root(&uniform.name));
        let mut members = uniform.name.split('.').skip(1).map(root);
        let words = || {
            [&text.vertex, &text.fragment]
                .map(|stage| stage.text().split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
        };
        if !declared.iter().any(|other| other == name) {
            let known = declared.iter().map(|other| look.users_name(other));
            let hint = advice_for(uniform, look).unwrap_or_else(|| did_you_mean(name, known));
            reports.say(Error::Uniform(format!("`{name}` was set, but {shader} declares no such uniform{hint}")));
        } else if let Some(member) = members.find(|member| !words().into_iter().flatten().any(|word| word == *member)) {
            let hint = did_you_mean(member, words().into_iter().flatten());
            reports.say(Error::Uniform(format!(
                "`{}` was set, but in {shader} `{name}` has no member `{member}`{hint}",
                uniform.name
            )));
        }
    }
}

/// For a name that is a property of a material in three.js.
fn advice_for(uniform: &Uniform, look: &Look) -> Option<String> {
    let plain = |name: &str| name.replace('_', "").to_ascii_lowercase();
    if let Some(setting) = SETTINGS.iter().find(|setting| plain(setting) == plain(&uniform.name)) {
        return Some(format!("; it is a setting of the material: call `with_{setting}`"));
    }
    let is_map = *uniform.name == *"map" || uniform.name.ends_with("Map");
    let lacks_texture = look.is_built_in_material() && is_map && !matches!(uniform.held, Held::Texture(_));
    lacks_texture.then(|| "; a map takes a `Texture`".into())
}

/// Reports an attribute that the shader reads and the geometry has under nearly that name.
pub(crate) fn check_attributes(program: &Executable, geometry: &GeometryData, look: &Look, reports: &mut Reports) {
    let is_read = |name: &str| program.attributes.iter().any(|input| input.name == name);
    let names = geometry.attributes.iter().map(|(name, _)| &**name);
    let spare = names.filter(|name| !is_read(name) && !USUAL_ATTRIBUTES.contains(name));
    for input in program.attributes.iter().filter(|input| geometry.attribute(&input.name).is_none()) {
        if let Some(near) = glsl::nearest(&input.name, spare.clone()) {
            let (shader, name) = (look.shader.vertex_label(), &input.name);
            reports.say(Error::Uniform(format!(
                "{shader} reads the attribute `{name}`, which the geometry lacks; it has `{near}`"
            )));
        }
    }
}
