//! Carries what changed in a scene over to its draw list, and nothing else.

use std::sync::Arc;

use glam::DVec3;
use slotmap::{Key as _, KeyData, SecondaryMap};

use super::graph::Motion;
use super::node::Body;
use super::own_values::Edits;
use super::pose::Pose;
use super::{Key, Scene, World};
use crate::assets::{Geometry, Material};
use crate::draws::{DrawList, Object, Order, Placement, Slot, Traits};

/// The origin follows the camera in steps of this, at which an `f32` still tells ten-thousandths apart.
const ORIGIN_STEP: f64 = 1024.0;

/// What a node hands down to its children.
#[derive(Clone, Copy)]
pub(crate) struct Inherited {
    world: World,
    is_identity: bool,
    pub shown: bool,
    group_order: Order,
}

pub(crate) struct Pending {
    /// Nodes that were moved or restyled since the last update.
    changed: Vec<Key>,
    /// The slots of removed nodes.
    withdrawn: Vec<Slot>,
    /// What the whole scene was last drawn under.
    base: Inherited,
    /// Whether the list has been written to, and is yet to be finished.
    pub(super) has_written: bool,
    pub(super) edits: Edits,
}

impl Default for Pending {
    fn default() -> Self {
        let base = Inherited { world: World::IDENTITY, is_identity: true, shown: true, group_order: Order::default() };
        Self { changed: Vec::new(), withdrawn: Vec::new(), base, has_written: false, edits: Edits::default() }
    }
}

impl Scene {
    /// For changing where a node is.
    #[inline(always)]
    pub(crate) fn pose_mut(&mut self, key: Key) -> &mut Pose {
        let Self { motions, inherited, pending, list, deforms, picking, .. } = self;
        picking.note_change(key, motions.len());
        // The node before is placed now, while it is still in the processor's cache, unless its parent's turn will do that.
        if let Some(&last) = pending.changed.last().filter(|&&last| last != key)
            && let Some(list) = list.own_if_free()
            && let Some(Motion { simple: true, parent, .. }) = motions.get(last)
            && parent.is_none_or(|parent| !motions[parent].moved)
            && motions[last].settle(inherited, &pending.base, list)
        {
            pending.changed.pop();
            deforms.note_move(last);
        }
        let motion = &mut motions[key];
        if !std::mem::replace(&mut motion.moved, true) {
            pending.changed.push(key);
        }
        &mut motion.pose
    }

    /// For changing anything else about it. It and all below it are entered in the draw list anew.
    pub(crate) fn restyle(&mut self, key: Key) -> &mut Body {
        self.pose_mut(key);
        self.deforms.note_restyle(key);
        let motion = &mut self.motions[key];
        (motion.restyled, motion.simple) = (true, false);
        &mut self.members[key].body
    }

    pub(super) fn withdraw(&mut self, key: Key) {
        self.pending.withdrawn.extend(self.motions[key].slot.take());
        if let Some(attached) = &mut self.members[key].body.attached {
            self.pending.withdrawn.append(&mut attached.more_slots);
        }
        // A scene that is edited but never drawn must not grow.
        if self.pending.changed.len() > 2 * self.motions.len() + 64 {
            self.pending.changed.retain(|&key| self.motions.contains_key(key));
        }
    }

    /// The draw list of the scene as it is now, placed at `base` and precise near `eye`.
    pub(crate) fn draw_list(&mut self, base: World, eye: DVec3) -> Arc<DrawList> {
        let has_gone_far = eye.is_finite() && (eye - self.list.get().origin).abs().max_element() > ORIGIN_STEP;
        if has_gone_far {
            self.list.own().origin = (eye / ORIGIN_STEP).round() * ORIGIN_STEP;
        }
        if has_gone_far || base != self.pending.base.world {
            (self.pending.base.world, self.pending.base.is_identity) = (base, base == World::IDENTITY);
            self.roots().collect::<Vec<_>>().into_iter().for_each(|root| _ = self.pose_mut(root.key));
        }
        self.update();
        self.list.lend()
    }

    /// Brings the draw list, and [`updated_world`](Self::updated_world), up to date.
    pub(crate) fn update(&mut self) {
        let Pending { changed, withdrawn, has_written, .. } = &mut self.pending;
        let is_edited = std::mem::take(has_written) || !changed.is_empty() || !withdrawn.is_empty();
        if !(is_edited || self.deforms.needs_care() || self.list.get().needs_care()) {
            return;
        }
        let mut list = std::mem::take(self.list.own());
        self.pending.withdrawn.drain(..).for_each(|slot| list.remove(slot));
        self.take_in_edits(&mut list);
        self.prepare_deforms();

        let mut changed = std::mem::take(&mut self.pending.changed);
        // Building a scene lists every node here, which few frames do again.
        if changed.capacity() > 8 * (changed.len() + 1024) {
            changed.shrink_to(1024);
        }
        for key in changed.drain(..) {
            if self.motions.get(key).is_some_and(|motion| motion.moved) && !self.move_simple(key, &mut list) {
                let top = self.lineage(key).filter(|&key| self.motions[key].moved).last().unwrap_or(key);
                self.update_subtree(top, &mut list);
            }
        }
        self.pending.edits.fitted.clear();
        self.pending.changed = changed;
        self.pose_deforms(&mut list);
        list.finish();
        list.tidy(|owner, from, to| {
            let key: Key = KeyData::from_ffi(owner).into();
            let more = self.members[key].body.attached.iter_mut().flat_map(|attached| &mut attached.more_slots);
            self.motions[key].slot.iter_mut().chain(more).filter(|slot| **slot == from).for_each(|slot| *slot = to);
        });
        *self.list.own() = list;
    }

    /// The node's transform as of the last [update](Self::update), with what the scene was last drawn under.
    #[inline]
    pub(crate) fn updated_world(&self, key: Key) -> World {
        let motion = &self.motions[key];
        match self.inherited.get(key) {
            Some(own) if !motion.simple => own.world,
            _ => self.inheritance(motion.parent).world * motion.pose.to_world(),
        }
    }

    #[inline]
    fn inheritance(&self, parent: Option<Key>) -> &Inherited {
        parent.and_then(|parent| self.inherited.get(parent)).unwrap_or(&self.pending.base)
    }

    #[inline(always)]
    fn move_simple(&mut self, key: Key, list: &mut DrawList) -> bool {
        self.deforms.note_move(key);
        self.motions[key].settle(&self.inherited, &self.pending.base, list)
    }

    fn update_subtree(&mut self, top: Key, list: &mut DrawList) {
        let mut next = Some(top);
        while let Some(key) = next {
            next = if self.move_simple(key, list) {
                self.past(key, top)
            } else {
                self.update_node(key, list);
                self.after(key, top)
            };
        }
    }

    fn update_node(&mut self, key: Key, list: &mut DrawList) {
        let above = *self.inheritance(self.motions[key].parent);
        let body = &self.members[key].body;
        let group_order = if body.is_group { body.traits.render_order } else { above.group_order };
        let world = above.world * self.local(key);
        let own = Inherited {
            world,
            is_identity: world.position == DVec3::ZERO && world == World::IDENTITY,
            shown: above.shown && body.visible,
            group_order,
        };
        let simple = body.attached.is_none() && self.first_child(key).is_none();
        let hands_down_the_same = match self.inherited.get_mut(key) {
            _ if simple => true,
            Some(before) if (before.shown, before.group_order) == (own.shown, own.group_order) => {
                (before.world, before.is_identity) = (own.world, own.is_identity);
                true
            }
            _ => false,
        };
        if !hands_down_the_same {
            self.inherited.insert(key, own);
            let mut child = self.first_child(key);
            while let Some(key) = child {
                let motion = &mut self.motions[key];
                (motion.restyled, motion.simple) = (true, false);
                child = motion.next;
            }
        }

        let is_sheared = self.members[key].body.attached.as_ref().is_some_and(|attached| attached.shear.is_some());
        let rigid = self.motions[key].pose.rigid(list.origin).filter(|_| above.is_identity && !is_sheared);
        let placement = rigid.unwrap_or_else(|| own.world.placement(list.origin));
        let traits = Traits { group_order, mirrored: placement.is_mirrored(), ..self.members[key].body.traits };
        let motion = &mut self.motions[key];
        let has_flipped =
            motion.slot.and_then(|slot| list.batch(slot.batch)).is_some_and(|batch| batch.key.traits != traits);
        let is_restyled = std::mem::take(&mut motion.restyled) || has_flipped;
        (motion.moved, motion.simple) = (false, simple);
        if is_restyled {
            self.withdraw(key);
            self.pending.withdrawn.drain(..).for_each(|slot| list.remove(slot));
            if own.shown {
                self.enter(key, traits, placement, list);
            }
            return;
        }
        let attached = self.members[key].body.attached.as_deref();
        for slot in motion.slot.iter().chain(attached.into_iter().flat_map(|attached| &attached.more_slots)) {
            if let Some(batch) = list.batch_mut(slot.batch) {
                batch.place(slot.index as usize, &placement);
                attached
                    .and_then(|attached| attached.sphere)
                    .inspect(|&sphere| batch.set_sphere(slot.index as usize, sphere));
            }
        }
    }

    /// Adds the node's mesh to the list: one object, or one for each group if it has several materials.
    fn enter(&mut self, key: Key, traits: Traits, placement: Placement, list: &mut DrawList) {
        let member = &mut self.members[key];
        #[cfg(feature = "model")]
        member.body.offer_rest();
        let Some((geometry, material)) = &member.body.mesh else { return };
        let attached = member.body.attached.as_deref();
        let geometry = attached.and_then(|attached| attached.instanced.as_ref()).unwrap_or(geometry);
        let mut insert = |material: &Material, group, mirrored: Option<&Geometry>| {
            let mut own = attached.and_then(|attached| attached.fit(material, &mut self.pending.edits.fitted));
            let (own, sphere) =
                (own.as_mut().map(|(data, stamp)| (data, *stamp)), attached.and_then(|attached| attached.sphere));
            let traits = Traits { mirrored: traits.mirrored != mirrored.is_some(), ..traits };
            let geometry = mirrored.unwrap_or(geometry);
            let object = Object { geometry, group, material, own, traits, placement, sphere };
            list.insert(object, key.data().as_ffi(), member.serial)
        };
        let mirrored = attached.and_then(|attached| attached.mirrored.as_ref());
        let Some(materials) = attached.and_then(|attached| attached.materials.as_ref()) else {
            let (slot, other) = (insert(material, None, None), mirrored.map(|_| insert(material, None, mirrored)));
            attached.inspect(|attached| list.set_form(slot, attached.form()));
            self.motions[key].slot = Some(slot);
            other.inspect(|&other| member.body.attach().more_slots.push(other));
            return;
        };
        let data = geometry.data();
        let groups = data.groups.iter().filter_map(|group| Some((materials.get(group.material)?, group.range.clone())));
        let hands = [None].into_iter().chain(mirrored.map(Some));
        let objects = hands.flat_map(|hand| groups.clone().map(move |(material, range)| (material, range, hand)));
        let more_slots: Vec<Slot> =
            objects.map(|(material, range, hand)| insert(material, Some(range), hand)).collect();
        // An empty object keeps watch on the geometry, which may get groups later.
        self.motions[key].slot =
            Some(more_slots.first().copied().unwrap_or_else(|| insert(material, Some(0..0), None)));
        member.body.attach().more_slots = more_slots.into_iter().skip(1).collect();
    }
}

impl Motion {
    /// Places a [simple](Self::simple) node, touching nothing else. False if there is more to do.
    /// Should a node further up have moved too, its turn does this one again.
    #[inline(always)]
    fn settle(&mut self, inherited: &SecondaryMap<Key, Inherited>, base: &Inherited, list: &mut DrawList) -> bool {
        if !self.simple {
            return false;
        }
        if let Some(slot) = self.slot {
            let above = self.parent.and_then(|parent| inherited.get(parent)).unwrap_or(base);
            let rigid = above.is_identity.then(|| self.pose.rigid(list.origin)).flatten();
            let Some(placement) = rigid else { return self.settle_at(slot, above, list) };
            return self.put(slot, placement, list);
        }
        self.moved = false;
        true
    }

    #[inline(never)]
    fn settle_at(&mut self, slot: Slot, above: &Inherited, list: &mut DrawList) -> bool {
        self.put(slot, (above.world * self.pose.to_world()).placement(list.origin), list)
    }

    #[inline(always)]
    fn put(&mut self, slot: Slot, placement: Placement, list: &mut DrawList) -> bool {
        let batch = list.batch_mut(slot.batch).filter(|batch| batch.key.traits.mirrored == placement.is_mirrored());
        let Some(batch) = batch else { return false };
        batch.place(slot.index as usize, &placement);
        self.moved = false;
        true
    }
}
