//! Finding and restyling the parts of a model that is in a scene.

use super::Model;
use super::part::ONLY_HOOKS;
use crate::assets::{Hooks, Material, Shader};
use crate::error::did_you_mean;
use crate::scene::{Key, NameOrIndex, NodeId, NodeRef, Scene};
use crate::{Error, Result};

impl Scene {
    /// Everything at or below `id` that goes by `name`: the nodes of that name, and the meshes whose mesh or material
    /// in the file has it. Where there is none, the error gives the nearest name.
    ///
    /// ```no_run
    /// # use trefoil::prelude::*;
    /// # fn tint(scene: &mut Scene, car: NodeId, glass: &Material) -> trefoil::Result<()> {
    /// for window in scene.parts(car, "Glass")? {
    ///     scene.set_material(window, glass)?;
    /// }
    /// # Ok(()) }
    /// ```
    pub fn parts(&self, id: NodeId, name: &str) -> Result<Vec<NodeId>> {
        let top = self.key(id)?;
        let names = |key: Key| {
            let body = &self.members[key].body;
            let part = body.attached.as_ref().and_then(|attached| attached.part.as_ref());
            body.name
                .as_deref()
                .into_iter()
                .chain(part.into_iter().flat_map(|part| [&*part.mesh_name, &part.finish().name]))
        };
        let found = self.subtree(top).filter(|&key| names(key).any(|other| other == name));
        let found: Vec<_> = found.map(|key| self.id(key)).collect();
        if found.is_empty() {
            let hint = did_you_mean(name, self.subtree(top).flat_map(names));
            return Err(Error::NotFound(format!("no node, mesh or material here is named `{name}`{hint}")));
        }
        Ok(found)
    }

    /// Adds [hooks](Material::with_hooks) to the materials that a model's meshes at and below `id` came in. Set the
    /// hooks' uniforms on the material that is returned: each of its values, and each setting that you change on it
    /// from [`Material::shader`]'s default, goes to all of those.
    ///
    /// ```no_run
    /// # use trefoil::prelude::*;
    /// # fn fade(scene: &mut Scene, fox: NodeId) -> trefoil::Result<()> {
    /// let hooks = glsl!("uniform float glow; void finish(inout vec4 color) { color.r += glow; }");
    /// scene.set_hooks(fox, hooks)?.set("glow", 0.3);
    /// # Ok(()) }
    /// ```
    pub fn set_hooks(&mut self, id: NodeId, hooks: impl Into<Hooks>) -> Result<Material> {
        let is_part =
            |key: &Key| self.members[*key].body.attached.as_ref().is_some_and(|attached| attached.part.is_some());
        let parts: Vec<_> = self.subtree(self.key(id)?).filter(is_part).collect();
        if parts.is_empty() {
            return Err(Error::NotFound("there is no mesh of a model here; use `Material::with_hooks`".into()));
        }
        let holder = holder_of(hooks.into());
        parts.into_iter().for_each(|key| self.restyle(key).set_material(&holder));
        Ok(holder)
    }

    /// Gives a model's meshes at and below `id` back the materials that they came in.
    pub fn restore_materials(&mut self, id: NodeId) -> Result<()> {
        for key in self.subtree(self.key(id)?).collect::<Vec<_>>() {
            let part = self.members[key].body.attached.as_ref().and_then(|attached| attached.part.as_ref());
            if let Some(material) = part.map(|part| part.finish().material.clone()) {
                self.restyle(key).set_material(&material);
            }
        }
        Ok(())
    }

    /// Gives the meshes at and below `id` the materials of one of their model's [variants](Model::variants).
    /// A mesh under a material of yours keeps it, and lends it the variant's textures and factors.
    pub fn set_variant<'a>(&mut self, id: NodeId, variant: impl Into<NameOrIndex<'a>>) -> Result<()> {
        let variant = variant.into().find("variant", self.model_of(id)?.1.variants())?;
        for key in self.subtree(id.key).collect::<Vec<_>>() {
            let body = self.restyle(key);
            let is_dressed = body.is_dressed();
            let Some(part) = body.attached.as_mut().and_then(|attached| attached.part.as_mut()) else { continue };
            part.chosen = part.finishes.iter().position(|finish| finish.variant == Some(variant)).unwrap_or(0);
            let material = part.finish().material.clone();
            if !is_dressed {
                body.set_material(&material);
            }
        }
        Ok(())
    }

    /// The node that holds one of a model's [cameras](Model::cameras), for [`camera`](Self::camera).
    pub fn find_camera<'a>(&self, id: NodeId, camera: impl Into<NameOrIndex<'a>>) -> Result<NodeId> {
        let (top, model) = self.model_of(id)?;
        let camera = camera.into().find("camera", model.cameras())?;
        let keys = self.animation.players.get(&top).into_iter().flat_map(|player| &player.cast.nodes);
        let mut holders = keys.zip(&model.data.nodes).filter(|(_, node)| node.camera == Some(camera));
        let holder = holders.find(|(key, _)| self.motions.contains_key(**key)).map(|(&key, _)| self.id(key));
        holder.ok_or_else(|| Error::NotFound(format!("no node of the scene holds camera {camera}")))
    }

    /// The node that the file has for a mesh.
    pub(in crate::scene) fn named_part(&self, mesh: Key) -> Key {
        let rest = self.members[mesh].body.attached.as_ref().and_then(|attached| attached.rest.as_ref());
        self.motions[mesh].parent.filter(|_| rest.is_some_and(|rest| rest.is_primitive)).unwrap_or(mesh)
    }

    pub(in crate::scene) fn model_of(&self, id: NodeId) -> Result<(Key, &Model)> {
        let model = |key: Key| Some((key, self.members[key].body.attached.as_ref()?.model.as_ref()?));
        let found = self.lineage(self.key(id)?).find_map(model);
        found.ok_or_else(|| Error::NotFound("this node is no part of a model".into()))
    }
}

/// A material that adds `hooks` to that of each part that wears it.
pub(crate) fn holder_of(hooks: Hooks) -> Material {
    let shader = Shader::fragment("").with_hooks(crate::materials::hooks::with_templates(hooks));
    Material::shader(shader).with_define("HOOKS", "").with_define(ONLY_HOOKS, true)
}

impl<'a> NodeRef<'a> {
    /// The name of the material that this mesh of a model came in.
    pub fn material_name(self) -> Option<&'a str> {
        Some(&self.body().attached.as_ref()?.part.as_ref()?.finish().name)
    }

    /// The `extras` of the glTF material that this mesh came in.
    pub fn material_extras(self) -> Option<&'a serde_json::Value> {
        self.body().attached.as_ref()?.part.as_ref()?.finish().extras.as_deref()
    }
}
