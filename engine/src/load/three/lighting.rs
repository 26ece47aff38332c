//! Lights, and what a scene and its project say of the whole picture.

use std::f32::consts::FRAC_PI_3;

use glam::{UVec2, Vec2};

use super::objects::{Objects, euler};
use super::part::{Library, Part, Read};
use crate::load::files::Files;
use crate::{
    Background, Color, Fog, Light, LightKind, LightProbe, Node, Scene, Shadow, Surroundings, Texture, ToneMapping,
};

const TONE_MAPPINGS: &[(u32, ToneMapping)] = {
    use ToneMapping::*;
    &[(0, None), (1, Linear), (2, Reinhard), (3, Cineon), (4, Aces), (5, None), (6, Agx), (7, Neutral)]
};

const BASIC_SHADOW_MAP: u32 = 0;
/// As many as the renderer draws, and as large as any driver makes them.
const MOST_SHADOWS: usize = 8;
const LARGEST_SHADOW_MAP: u32 = 32_768;

/// The mapping of a texture that is no panorama.
const UV_MAPPING: u32 = 300;

/// The file's textures, and the `mapping` of each.
type Textures<'a> = (&'a Library<Texture>, &'a Library<u32>);

pub(super) fn light(part: &Part, kind: &str) -> Read<Option<Node>> {
    let color = |key| Ok::<_, crate::LoadError>(part.color(key)?.unwrap_or(Color::WHITE));
    let (own, intensity) = (color("color")?, part.or("intensity", 1.0)?);
    let mut light = match kind {
        "AmbientLight" => Light::ambient(own, intensity),
        "HemisphereLight" => Light::hemisphere(own, color("groundColor")?, intensity),
        "DirectionalLight" => Light::directional(own, intensity),
        "PointLight" => Light::point(own, intensity),
        "SpotLight" => Light::spot(own, intensity).with_cone(part.or("angle", FRAC_PI_3)?, part.or("penumbra", 0.0)?),
        "RectAreaLight" => Light::rect(own, intensity, part.or("width", 10.0)?, part.or("height", 10.0)?),
        "LightProbe" => {
            let numbers: [f32; 27] = part.or("sh", [0.0; 27])?;
            return Ok(Some(LightProbe { coefficients: bytemuck::cast(numbers), intensity }.into()));
        }
        _ => {
            log::warn!("{} is left out: trefoil has no such light", part.name);
            return Ok(None);
        }
    };
    part.update("distance", &mut light.distance)?;
    part.update("decay", &mut light.decay)?;
    light.shadow = part.or("castShadow", false)?.then(|| shadow(part)).transpose()?;
    Ok(Some(light.into()))
}

/// Nothing is fitted: what the file leaves out is three.js's default.
fn shadow(light: &Part) -> Read<Shadow> {
    let (range, area) = (Some((0.5, 500.0)), Some([-5.0, 5.0, -5.0, 5.0]));
    let mut shadow = Shadow { normal_bias: Some(0.0), range, area, ..Shadow::new(512) };
    let Some(part) = light.part("shadow")? else { return Ok(shadow) };
    shadow.map_size = Vec2::from(part.or("mapSize", [512.0; 2])?).as_uvec2().max(UVec2::ONE);
    shadow.normal_bias = Some(part.or("normalBias", 0.0)?);
    part.update("intensity", &mut shadow.intensity)?;
    part.update("radius", &mut shadow.radius)?;
    part.update("bias", &mut shadow.bias)?;
    part.update("focus", &mut shadow.focus)?;
    if let Some(camera) = part.part("camera")? {
        let zoom = camera.or("zoom", 1.0)?;
        let zoomed = |low: f32, high: f32| [-0.5, 0.5].map(|side| 0.5 * (low + high) + side * (high - low) / zoom);
        let [left, right] = zoomed(camera.or("left", -5.0)?, camera.or("right", 5.0)?);
        let [bottom, top] = zoomed(camera.or("bottom", -5.0)?, camera.or("top", 5.0)?);
        shadow.area = Some([left, right, bottom, top]);
        shadow.range = Some((camera.or("near", 0.5)?, camera.or("far", 500.0)?));
    }
    Ok(shadow)
}

/// Without a project, which only an editor app has, lights keep the shadows that they ask for.
pub(super) fn read(project: Option<Part>, objects: &Objects, textures: Textures, scene: &mut Scene) -> Read<()> {
    scene.surroundings.studio = false;
    let (mut has_shadows, mut filtered) = (true, true);
    if let Some(project) = project {
        scene.surroundings.tone_mapping = project.constant("toneMapping", TONE_MAPPINGS)?.unwrap_or_default();
        project.update("toneMappingExposure", &mut scene.surroundings.exposure)?;
        has_shadows = project.or("shadows", false)?;
        filtered = project.get("shadowType")? != Some(BASIC_SHADOW_MAP);
    }
    // A light that asks for a shadow comes first in the arrays, whether or not the project lets it have one.
    scene.sort_lights();
    for object in &objects.list {
        if let Ok(light) = scene.light_mut(object.id) {
            light.shadow = light.shadow.filter(|_| has_shadows).map(|shadow| Shadow { filtered, ..shadow });
            let target = object.part.get::<String>("target")?.and_then(|uuid| objects.find(&uuid));
            scene.set_light_target(object.id, target).map_err(|error| object.part.refused(error))?;
            if object.kind == "SpotLight" {
                let map = textures.0.named_by(&object.part, "map")?;
                scene.set_light_map(object.id, map).map_err(|error| object.part.refused(error))?;
            }
        } else if object.kind == "Sprite"
            && let Some(center) = object.part.get::<[f32; 2]>("center")?
        {
            scene.restyle(object.id.key).attach().overrides.set("center", Vec2::from(center).into(), true);
        }
    }
    match objects.list.first() {
        Some(top) if top.kind == "Scene" => surroundings(&top.part, textures, &mut scene.surroundings),
        _ => Ok(()),
    }
}

/// Counts the maps of the lights whose shadows may be drawn at once, whichever those will be.
pub(super) fn reserve_shadow_maps(scene: &Scene, files: &Files) -> Read<()> {
    let lights = scene.nodes().filter_map(|id| scene.node(id).ok()?.light());
    let texels = lights.filter_map(|light| {
        let size = light.shadow?.map_size.min(UVec2::splat(LARGEST_SHADOW_MAP)).as_u64vec2();
        Some(if light.kind == LightKind::Point { 6 * size.x * size.x } else { size.x * size.y })
    });
    let mut texels: Vec<u64> = texels.collect();
    texels.sort_unstable();
    files.reserve(texels.iter().rev().take(MOST_SHADOWS).map(|texels| 4 * texels).sum(), "the shadow maps")
}

fn surroundings(part: &Part, (textures, mappings): Textures, all: &mut Surroundings) -> Read<()> {
    all.environment = textures.named_by(part, "environment")?.cloned();
    all.environment_rotation = euler(part, "environmentRotation")?.as_quat();
    all.background_rotation = euler(part, "backgroundRotation")?.as_quat();
    part.update("environmentIntensity", &mut all.environment_intensity)?;
    part.update("backgroundIntensity", &mut all.background_intensity)?;
    part.update("backgroundBlurriness", &mut all.background_blurriness)?;
    all.background = if let Ok(color) = part.color("background") {
        color.map(Background::Color)
    } else {
        let uuid: String = part.need("background")?;
        let texture = textures.find(&uuid, part)?.clone();
        let is_flat = *mappings.find(&uuid, part)? == UV_MAPPING && texture.size().z == 1;
        Some(if is_flat { Background::Picture(texture) } else { Background::Panorama(texture) })
    };
    if let Some(fog) = part.part("fog")? {
        let color = fog.color("color")?.unwrap_or(Color::WHITE);
        all.fog = Some(match &*fog.kind()? {
            "FogExp2" => Fog::Exponential { color, density: fog.or("density", 0.00025)? },
            _ => Fog::Linear { color, near: fog.or("near", 1.0)?, far: fog.or("far", 1000.0)? },
        });
    }
    Ok(())
}
