//! Swaps a model in a scene for a newer version of it, and keeps what the user did with it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use foldhash::{HashMap, HashSet};

use super::Model;
use crate::assets::origins;
use crate::draws::Traits;
use crate::scene::{Key, NodeId, Scene};
use crate::{Material, Result};

/// Where a model was read from.
pub(crate) struct Origin {
    /// The model's own file, then its buffers and pictures, missing ones too.
    pub files: Vec<PathBuf>,
    /// Reads it again, with the same settings.
    pub reload: Box<dyn Fn() -> Result<Model> + Send + Sync>,
    /// The latest version, once it has been reloaded, with the files that it has now.
    pub newer: Mutex<Option<(Model, Vec<PathBuf>)>>,
}

/// Whether any model has been reloaded. Until then, scenes need not look.
static ANY_NEWER: AtomicBool = AtomicBool::new(false);

impl Origin {
    fn newer(&self) -> MutexGuard<'_, Option<(Model, Vec<PathBuf>)>> {
        self.newer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl origins::Origin for Weak<Origin> {
    fn is_alive(&self) -> bool {
        self.strong_count() > 0
    }

    fn files(&self) -> Vec<PathBuf> {
        let files = |origin: Arc<Origin>| origin.newer().as_ref().map_or(&origin.files, |(_, files)| files).clone();
        self.upgrade().map(files).unwrap_or_default()
    }

    fn reload(&self) -> Result<()> {
        let Some(origin) = self.upgrade() else { return Ok(()) };
        let mut model = (origin.reload)()?;
        let files = model.origin.take().map(|own| own.files.clone()).unwrap_or_default();
        *origin.newer() = Some((model, files));
        ANY_NEWER.store(true, Ordering::Release);
        Ok(())
    }
}

impl Scene {
    /// Replaces each model whose file has been reloaded, and each turned picture whose source has changed.
    pub(crate) fn follow_reloads(&mut self) {
        super::uvs::follow_edits();
        if !(origins::IS_KEPT && ANY_NEWER.load(Ordering::Acquire)) {
            return;
        }
        let newer = |(id, model): (NodeId, &Model)| {
            let (newer, _) = model.origin.as_ref()?.newer().clone()?;
            (!Arc::ptr_eq(&newer.data, &model.data)).then(|| (id, Model { origin: model.origin.clone(), ..newer }))
        };
        for (id, model) in self.models().filter_map(newer).collect::<Vec<_>>() {
            _ = self.replace_model(id, &model);
        }
    }

    /// The top node of each copy of a model, with that model.
    pub(crate) fn models(&self) -> impl Iterator<Item = (NodeId, &Model)> {
        let model = |key: Key| Some((self.id(key), self.members[key].body.attached.as_ref()?.model.as_ref()?));
        self.animation.players.keys().copied().filter_map(model)
    }

    /// Puts `model` in place of the one whose top node is `id`. That node stays as it is. The clips that are playing,
    /// the variant, the user's materials and the user's own nodes carry over, by name.
    pub(crate) fn replace_model(&mut self, id: NodeId, model: &Model) -> Result<()> {
        let (top, old) = self.model_of(id).map(|(top, old)| (top, old.clone()))?;
        let Some(mut old_player) = self.animation.players.remove(&top) else { return Ok(()) };
        old_player.let_go(self);
        // Past these are the user's nodes that added clips move.
        let old_nodes = &old_player.cast.nodes[..old.data.nodes.len()];
        let kept = UserChanges::from(self, top, old_nodes);
        kept.guests.iter().try_for_each(|(guest, _)| self.set_parent(self.id(*guest), Some(self.id(top))))?;
        // Removing a node removes those below it, whose keys are then stale.
        old_nodes.iter().for_each(|&key| _ = self.remove(self.id(key)));

        let scene_name = old.scenes().nth(old.scene).filter(|name| !name.is_empty());
        let model = scene_name.and_then(|name| model.with_scene(name).ok()).unwrap_or_else(|| model.clone());
        let player = self.fill(top, &model);
        let own = self.own_nodes(&player.cast.nodes);
        let top = self.id(top);
        if let Some(variant) = kept.variant.and_then(|variant| old.variants().nth(variant)) {
            _ = self.set_variant(top, variant);
        }
        for key in own {
            self.hand_down(top.key, key);
            if let Some(material) = kept.materials.get(&self.part_name(key)).unwrap_or(&kept.on_all) {
                self.restyle(key).set_material(material);
            }
        }
        for (guest, host) in kept.guests {
            // Not found, it stays under the top node.
            _ = self.find_in(top, &host).and_then(|host| self.set_parent(self.id(guest), Some(host)));
        }
        self.carry_on(top.key, player, old_player);
        Ok(())
    }

    /// Gives a new node what was set on the top of its model, for all of it.
    fn hand_down(&mut self, top: Key, key: Key) {
        let body = &self.members[top].body;
        let traits = Traits { render_order: self.members[key].body.traits.render_order, ..body.traits };
        let values = body.attached.as_ref().map(|attached| attached.overrides.values.clone());
        self.restyle(key).traits = traits;
        if self.has_mesh(key) {
            values.into_iter().flatten().for_each(|(name, value, _)| self.set_own_value(key, &name, value));
        }
    }

    /// The model's nodes, with those made for the primitives of its meshes.
    fn own_nodes(&self, nodes: &[Key]) -> HashSet<Key> {
        let nodes = nodes.iter().copied().filter(|&key| self.motions.contains_key(key));
        let is_part =
            |key: &Key| self.members[*key].body.attached.as_ref().is_some_and(|attached| attached.part.is_some());
        nodes.flat_map(|key| self.children(key).filter(is_part).chain([key])).collect()
    }

    fn part_name(&self, key: Key) -> String {
        let body = &self.members[key].body;
        let part = body.attached.as_ref().and_then(|attached| attached.part.as_ref());
        let (mesh, material) = part.map_or(("", ""), |part| (&part.mesh_name, &part.finishes[0].name));
        [body.name.as_deref().unwrap_or(""), mesh, material].join("/")
    }
}

#[derive(Default)]
struct UserChanges {
    /// The user's material, if any, on each mesh.
    materials: HashMap<String, Option<Material>>,
    /// The one that every mesh wore, which new meshes get too.
    on_all: Option<Material>,
    variant: Option<usize>,
    /// The user's nodes that hung from the model's, with those nodes' names.
    guests: Vec<(Key, String)>,
}

impl UserChanges {
    fn from(scene: &Scene, top: Key, nodes: &[Key]) -> Self {
        let (own, mut kept) = (scene.own_nodes(nodes), Self::default());
        for key in scene.subtree(top).filter(|key| own.contains(key)) {
            let body = &scene.members[key].body;
            let guests = scene.children(key).filter(|child| !own.contains(child));
            kept.guests.extend(guests.map(|guest| (guest, body.name.as_deref().unwrap_or("").into())));
            if let Some(((_, worn), part)) =
                body.mesh.as_ref().zip(body.attached.as_ref().and_then(|attached| attached.part.as_ref()))
            {
                kept.materials.insert(scene.part_name(key), body.is_dressed().then(|| worn.clone()));
                kept.variant = kept.variant.or(part.finish().variant);
            }
        }
        let first = kept.materials.values().next();
        kept.on_all = first.filter(|first| kept.materials.values().all(|other| other == *first)).cloned().flatten();
        kept
    }
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;

    #[test]
    fn a_new_version_keeps_the_clip_the_material_and_what_is_attached() {
        let model = Model::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/red_panda.glb")).unwrap();
        let (mut scene, material) = (Scene::new(), Material::normal());
        let panda = scene.add(&model);
        scene.set_material(panda, &material).unwrap();
        scene.play(panda, "Wave").unwrap().seek(0.7);
        scene.node_mut(panda).unwrap().set_cast_shadow(false).set("opacity", 0.5);
        let flag = scene.add_to(scene.find("hand.R").unwrap(), Node::new()).unwrap();
        let before = (scene.len(), scene.node(flag).unwrap().world_position(), scene.bounds(panda).unwrap());
        let old_body = scene.find("body").unwrap();

        let origin = model.origin.as_ref().unwrap();
        assert!(origin.files[0].ends_with("red_panda.glb"));
        scene.replace_model(panda, &(origin.reload)().unwrap()).unwrap();
        assert!(!scene.contains(old_body));
        assert_eq!((scene.len(), scene.node(flag).unwrap().world_position(), scene.bounds(panda).unwrap()), before);
        assert_eq!(scene.node(scene.find("body").unwrap()).unwrap().materials(), [material]);
        let body = &scene.members[scene.find("body").unwrap().key].body;
        assert!(!body.traits.cast_shadow && body.attached.as_ref().unwrap().overrides.values[0].0 == "opacity");
        assert_eq!(Vec::from_iter(scene.models().map(|(id, _)| id)), [panda]);
    }

    #[test]
    fn a_new_version_keeps_the_mixture_and_the_added_clips() -> crate::Result<()> {
        let model = Model::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/red_panda.glb"))?;
        let mut scene = Scene::new();
        let (panda, chest) = (scene.add(&model), scene.find("chest")?);
        let hat = scene.add_to(scene.find("head")?, Node::new().named("hat"))?;
        scene.add_clip(panda, crate::Clip::new("Tip").with_positions("hat", [(0.0, Vec3::ZERO), (1.0, Vec3::Y)]))?;
        scene.play(panda, "Idle")?.seek(0.3).set_weight(0.4);
        scene.mix(panda, "Run")?.seek(0.2).set_weight(0.6);
        scene.mix(panda, "Wave")?.seek(0.7).limit_to(&[chest])?;
        scene.mix(panda, "Tip")?.seek(0.5).set_additive(true);
        let before = (scene.node(hat)?.world_position(), scene.bounds(panda)?);

        scene.replace_model(panda, &(model.origin.as_ref().unwrap().reload)()?)?;
        assert_eq!((scene.node(hat)?.world_position(), scene.bounds(panda)?), before);
        scene.playback(panda)?.stop();
        assert_eq!(scene.node(hat)?.position(), Vec3::ZERO);
        Ok(())
    }
}
