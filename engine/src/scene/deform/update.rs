//! Carries rigs and instances over to the draw list and the pose texture.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec4};

use super::instances::{instanced, instances};
use super::pool::Pool;
use super::rig::{Rig, around, posed_reach, rows};
use super::{Deformed, Deforms, Posed, is_see_through, rewrite, sorting};
use crate::assets::{Geometry, GeometryData, Overrides, Sphere};
use crate::draws::DrawList;
use crate::scene::Scene;
use crate::scene::node::{Attachments, Body};

impl Scene {
    /// Before nodes enter the list: gives each deformed mesh whose geometry or rig has changed what it is drawn with.
    pub(in crate::scene) fn prepare_deforms(&mut self) {
        let mut deforms = std::mem::take(&mut self.deforms);
        let Deforms { rigs, meshes, stirred, restyled, watcher, pool, .. } = &mut deforms;
        if watcher.as_ref().is_some_and(|watcher| !watcher.take_news().is_empty()) {
            restyled.0.extend(meshes.keys());
        }
        // A geometry may have gained targets since its weights were set, or be another one.
        for &key in restyled.distinct() {
            if let Some(owner) = meshes.get(&key).and_then(|deformed| deformed.rig)
                && let Some((geometry, _)) = &self.members[key].body.mesh
                && let Some(rig) = rigs.get_mut(&owner)
            {
                let targets = if rig.weights.is_empty() { 0 } else { geometry.data().morph_targets.len() };
                rig.weights.resize(rig.weights.len().max(targets), 0.0);
                stirred.push(owner);
            }
        }
        for owner in stirred.distinct() {
            let Some(rig) = rigs.get_mut(owner) else { continue };
            if rig.span.len() != rig.texel_count() {
                pool.release(rig.span.clone());
                rig.span = pool.acquire(rig.texel_count());
                restyled.0.extend(&rig.meshes);
            }
        }
        for key in restyled.0.drain(..) {
            let Some(deformed) = meshes.get_mut(&key) else { continue };
            let Some((geometry, _)) = &self.members[key].body.mesh else { continue };
            let rig = deformed.rig.and_then(|owner| rigs.get(&owner));
            let texels = rig.map_or([0; 3], |rig| [rig.span.start, rig.span.start + rig.first_weight(), rig.span.end]);
            let (geometry, stamp) = (geometry.clone(), geometry.stamp());
            deformed.sorted_as = rig.and_then(|_| self.members[key].body.sorted_as());
            if deformed.made_for.replace((stamp, texels)) != deformed.made_for {
                geometry.watch(watcher.get_or_insert_default(), 0, stamp);
                deformed.set_up_shader(self.restyle(key).attach(), &geometry, rig, pool);
            }
        }
        self.deforms = deforms;
    }

    /// After nodes have moved: works out the joints, and the bounds that follow them.
    pub(in crate::scene) fn pose_deforms(&mut self, list: &mut DrawList) {
        let mut deforms = std::mem::take(&mut self.deforms);
        let Deforms { rigs, meshes, stirred, pool, joints, .. } = &mut deforms;
        for (&owner, rig) in stirred.distinct().iter().filter_map(|owner| rigs.get_key_value(owner)) {
            let bone = |key| self.motions.contains_key(key).then(|| self.updated_world(key));
            joints.clear();
            joints.extend(rig.skeleton.joints(self.updated_world(owner), bone));
            let (joint_texels, weight_texels) = pool.texels[rig.span.clone()].split_at_mut(rig.first_weight());
            joint_texels.as_chunks_mut().0.iter_mut().zip(&*joints).for_each(|(texels, joint)| *texels = rows(*joint));
            weight_texels.iter_mut().zip(&rig.weights).for_each(|(texel, weight)| *texel = Vec4::splat(*weight));

            for &key in &rig.meshes {
                let Some(deformed) = meshes.get_mut(&key) else { continue };
                let sphere = deformed.centered(deformed.sphere(joints, &rig.weights), joints, &rig.weights);
                let attached = self.members[key].body.attach();
                if attached.sphere.replace(sphere) != Some(sphere) {
                    for slot in self.motions[key].slot.iter().chain(&attached.more_slots) {
                        list.batch_mut(slot.batch)
                            .into_iter()
                            .for_each(|batch| batch.set_sphere(slot.index as usize, sphere));
                    }
                }
            }
        }
        if !stirred.0.is_empty() {
            pool.publish();
        }
        stirred.0.clear();
        self.deforms = deforms;
    }
}

impl Body {
    fn sorted_as(&self) -> Option<Arc<GeometryData>> {
        let ((geometry, material), attached) = (self.mesh.as_ref()?, self.attached.as_deref());
        let is_sorted = is_see_through(material);
        #[cfg(feature = "model")]
        let is_sorted = is_sorted
            || attached.and_then(|it| it.part.as_ref()).is_some_and(|part| is_see_through(&part.finish().material));
        is_sorted.then(|| attached.and_then(|attached| attached.sorted_as.as_ref()).unwrap_or(geometry).data())
    }
}

impl Deformed {
    /// Sets the defines and values that three.js's chunks, and ours, expect.
    fn set_up_shader(&mut self, attached: &mut Attachments, geometry: &Geometry, rig: Option<&Rig>, pool: &mut Pool) {
        let shape = self.shape.insert(geometry.data().deformable().clone()).clone();
        let skinned = rig.is_some_and(|rig| !rig.skeleton.bones.is_empty()) && !shape.joints.is_empty();
        let targets = shape.morph_reach.len();
        let morph_texture =
            shape.morph_texture.as_ref().filter(|_| rig.is_some_and(|rig| rig.weights.len() >= targets));
        let morphs = shape.morphs.map(|morphs| morphs && morph_texture.is_some());
        let overrides = &mut attached.overrides;
        let flag = |on: bool| on.then(String::new);
        define(overrides, "USE_SKINNING", flag(skinned));
        define(overrides, "TF_EIGHT_JOINTS", flag(skinned && geometry.data().joint_sets().count() > 1));
        define(overrides, "USE_MORPHTARGETS", flag(morph_texture.is_some()));
        define(overrides, "USE_MORPHNORMALS", flag(morphs[1]));
        define(overrides, "USE_MORPHCOLORS", flag(morphs[2]));
        define(overrides, "USE_MORPHTANGENTS", flag(morphs[3]));
        define(overrides, "MORPHTARGETS_COUNT", morph_texture.map(|_| targets.to_string()));
        define(overrides, "MORPHTARGETS_TEXTURE_STRIDE", morph_texture.map(|_| shape.stride().to_string()));
        define(overrides, "USE_INSTANCING", flag(self.instances.is_some()));
        define(overrides, "USE_INSTANCING_COLOR", flag(self.instances.is_some() && self.instance_colors.is_some()));
        overrides.rewrite = Some(rewrite::rewrite);
        if let Some(texture) = morph_texture {
            overrides.set("morphTargetsTexture", texture.into(), true);
        }
        if skinned || morph_texture.is_some() {
            let (_, [joints, weights, _]) = self.made_for.unwrap_or_default();
            overrides.set("poseTexture", pool.texture().into(), true);
            overrides.set("poseOffset", Vec2::new(joints as f32, weights as f32).into(), true);
        }

        attached.sphere = Some(self.sphere(&[], &[]));
        self.sort_offset = None;
        let both = self.instances.as_ref().map(|matrices| instanced(geometry, matrices, self.instance_colors.as_ref()));
        (attached.instanced, attached.mirrored) = both.map_or((None, None), |(plain, other)| (Some(plain), other));
    }

    /// A sphere around `sphere`, whose middle is the point that orders the mesh.
    #[inline]
    fn centered(&mut self, sphere: Sphere, joints: &[Affine3A], weights: &[f32]) -> Sphere {
        let Some(data) = self.sorted_as.as_ref().filter(|_| self.instances.is_none()) else { return sphere };
        let Some(reach) = posed_reach(data.deformable(), joints, weights) else { return sphere };
        let offset = self.sort_offset.get_or_insert_with(|| {
            let vertices = (!joints.is_empty()).then(|| Posed::vertices_of(data, joints, weights));
            vertices.and_then(|vertices| sorting::middle(&vertices)).unwrap_or(reach.center) - reach.center
        });
        let center = reach.center + *offset;
        Sphere::new(center.into(), sphere.radius() + center.distance(sphere.center()))
    }

    #[inline]
    fn sphere(&self, joints: &[Affine3A], weights: &[f32]) -> Sphere {
        let mut reach = self.shape.as_ref().and_then(|shape| posed_reach(shape, joints, weights));
        if let Some((matrices, one)) = self.instances.as_ref().zip(reach) {
            reach = around(instances(matrices).map(|matrix| (matrix, one)));
        }
        reach.map_or(Sphere::EVERYWHERE, |reach| Sphere::new(reach.center.into(), reach.half.length()))
    }
}

fn define(overrides: &mut Overrides, name: &str, text: Option<String>) {
    overrides.defines.retain(|(defined, _)| defined != name);
    overrides.defines.extend(text.map(|text| (name.into(), text)));
}
