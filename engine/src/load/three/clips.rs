//! Animation clips.

use std::sync::Arc;

use foldhash::HashMap;
use serde_json::Value;

use super::objects::Objects;
use super::part::{Library, Part, Read};
use crate::Scene;
use crate::load::files::Files;
use crate::scene::Key;
use crate::scene::animation::{Cast, Clips, Form, Interpolation, Keyframes, Player, Target, light_numbers};

const DISCRETE: u32 = 2300;
const SMOOTH: u32 = 2302;
/// What a track takes besides its keys, and what a node takes in the search for a track's target, roughly.
const TRACK_BYTES: u64 = 256;
const SEARCH_BYTES: u64 = 64;

struct Clip {
    name: String,
    duration: Option<f32>,
    /// Each with a path such as `arm.quaternion` or `face.morphTargetInfluences[smile]`.
    tracks: Vec<(String, Arc<Keyframes>)>,
}

/// Gives each object that has `animations`, and the top one in any case, a player for them.
pub(super) fn read(file: &Part, objects: &Objects, scene: &mut Scene, files: &Files) -> Read<()> {
    let library = Library::read(file, "animations", "clip", |part| clip(&part))?;
    for (index, object) in objects.list.iter().enumerate() {
        let uuids: Vec<String> = object.part.or("animations", Vec::new())?;
        if uuids.is_empty() && index > 0 {
            continue;
        }
        let mut names = HashMap::default();
        for key in scene.subtree(object.id.key).take_while(|_| !uuids.is_empty()) {
            files.reserve(SEARCH_BYTES, &object.part.name)?;
            names.entry(scene.members[key].body.name.as_deref().unwrap_or("")).or_insert(key);
        }
        names.insert("", object.id.key);
        let mut binder = Binder { scene, clips: Clips::default(), cast: Cast::default(), places: HashMap::default() };
        for uuid in &uuids {
            let clip = library.find(uuid, &object.part)?;
            files.reserve((1 + clip.tracks.len() as u64) * TRACK_BYTES, &object.part.name)?;
            binder.clips.start_clip(clip.name.clone());
            for (path, keys) in &clip.tracks {
                let find = |name: &str| names.get(name).copied().or_else(|| objects.find(name).map(|id| id.key));
                if binder.bind(path, keys, find).is_none() {
                    log::warn!(
                        "the clip `{:.60}` changes `{path:.200}`, which is not there or cannot be animated",
                        clip.name
                    );
                }
            }
            binder
                .clips
                .list
                .last_mut()
                .zip(clip.duration)
                .into_iter()
                .for_each(|(last, stated)| last.duration = stated);
        }
        let player = Player::new(Arc::new(binder.clips), binder.cast);
        scene.animation.players.insert(object.id.key, player);
    }
    Ok(())
}

fn clip(part: &Part) -> Read<Clip> {
    // Times count frames where a rate is given.
    let rate = Some(part.or("fps", 1.0_f32)?).filter(|&rate| rate > 0.0).unwrap_or(1.0);
    let mut tracks = Vec::new();
    for track in part.list("tracks", format_args!("{}, track", part.name))? {
        let times: Arc<[f32]> = track.need::<Vec<f32>>("times")?.into_iter().map(|time| time / rate).collect();
        let kind = track.or("type", String::new())?;
        let values: Vec<f32> = match &*kind {
            "string" => continue,
            "bool" | "boolean" => {
                track.need::<Vec<Value>>("values")?.iter().map(|on| f32::from(*on == true || *on == 1)).collect()
            }
            _ => track.need("values")?,
        };
        let width = values.len() / times.len().max(1);
        let keys = match track.or("interpolation", if kind.starts_with("bool") { DISCRETE } else { 0 })? {
            DISCRETE => Keyframes::new(times, values, width, Interpolation::Step),
            // The ends join up, as they do in a clip that loops.
            SMOOTH if kind != "quaternion" => Keyframes::smooth(times, &values, width, true),
            _ => Keyframes::new(times, values, width, Interpolation::Linear),
        };
        tracks.push((
            track.need("name")?,
            Arc::new(keys.ok_or_else(|| track.invalid("has fewer values than times, or none"))?),
        ));
    }
    Ok(Clip {
        name: part.or("name", String::new())?,
        duration: part.get("duration")?.filter(|&seconds| seconds >= 0.0),
        tracks,
    })
}

/// Turns the paths of tracks into targets.
struct Binder<'a> {
    scene: &'a Scene,
    clips: Clips,
    cast: Cast,
    /// Each node's place in the cast, which is its materials' place too.
    places: HashMap<Key, usize>,
}

impl Binder<'_> {
    fn bind(&mut self, path: &str, keys: &Arc<Keyframes>, find: impl Fn(&str) -> Option<Key>) -> Option<()> {
        let (path, element) = path
            .strip_suffix(']')
            .and_then(|path| path.rsplit_once('['))
            .map_or((path, None), |(path, element)| (path, Some(element)));
        let (owner, property) = path.rsplit_once('.')?;
        let of_material = owner.strip_suffix(".material");
        let bone = owner.split_once(".bones[").and_then(|(_, bone)| bone.strip_suffix(']'));
        let key = find(bone.or(of_material).unwrap_or(owner).rsplit(['/', ':']).next()?)?;
        let (node, pose) = (crate::NodeRef { scene: self.scene, key }, self.scene.motions[key].pose);
        let place = *self.places.entry(key).or_insert_with(|| {
            self.cast.nodes.push(key);
            self.cast.materials.push(node.materials().to_vec());
            self.cast.nodes.len() - 1
        });

        let mut first =
            element.map_or(Some(0), |element| ["xr", "yg", "zb", "w"].iter().position(|axis| axis.contains(element)));
        let (target, rest) = match property {
            _ if of_material.is_some() => {
                let rest = Vec::from_iter(
                    node.materials().first()?.get(property)?.to_numbers().into_iter().map(|number| number as f32),
                );
                let form = [(1, Form::Number), (3, Form::Color)].into_iter().find(|(count, _)| *count == rest.len())?.1;
                (Target::Material(place, property.into(), form), rest)
            }
            "position" => (Target::Position(place), pose.position.as_vec3().to_array().into()),
            "quaternion" => (Target::Rotation(place), pose.rotation.into()),
            "scale" => (Target::Scale(place), pose.scale.to_array().into()),
            "visible" => (Target::Visible(place), vec![node.visible().into()]),
            "morphTargetInfluences" => {
                let names = node.geometry()?.morph_targets();
                first = element
                    .map_or(Some(0), |element| names.iter().position(|name| name == element).or(element.parse().ok()));
                (Target::Weights(place), self.scene.rig_weights(key)?.to_vec())
            }
            _ => {
                let (_, start) = [("color", 0), ("intensity", 3), ("distance", 4)]
                    .into_iter()
                    .find(|(name, _)| *name == property)?;
                first = first.map(|first| start + first);
                (Target::Light(place), light_numbers(node.light()?).into())
            }
        };
        self.clips.add_track(target, &rest, first.filter(|&first| first < rest.len())?, keys.clone());
        Some(())
    }
}
