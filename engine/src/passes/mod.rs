//! From a view to the passes that draw it: its own, and before that its shadows, environments and what is behind glass.
//!
//! Nothing here calls GL. What is kept from frame to frame is rebuilt from nothing by a new renderer.

pub(crate) mod again;
mod lighting;
mod parts;
mod peeling;
mod scenery;
mod surfaces;
mod tiles;

use std::sync::Arc;

use foldhash::HashMap;

pub(crate) use self::lighting::LIGHTING;
pub(crate) use self::peeling::Peeler;
pub(crate) use self::scenery::Scenery;
use self::scenery::Setup;
pub(crate) use self::surfaces::Surfaces;
pub(crate) use self::tiles::{Tile, Tiling};
use crate::Error;
use crate::assets::{Texture, fingerprint};
use crate::gpu::{Destination, Limits};
use crate::platform::Ability;
use crate::render::{Defines, Pass};

/// Sets up a view's lights, and adds the passes that must come before its picture.
///
/// Lights, surroundings and built-in materials each bring it with them, so a program with none is linked without it.
#[derive(Clone, Copy)]
pub(crate) struct Lighting(fn(&mut Composer, &mut Setup, &Pass, Scenery));

/// Adds the passes of one view, as [`Composer::add_view`] does for most.
pub(crate) type Compose = fn(&mut Composer, Purpose, Pass, Scenery);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// The frame's own picture. If it cannot be drawn, the frame fails.
    Picture,
    /// Something that the picture reads.
    Support,
    /// Something that is made once, and is no part of what a frame takes.
    Lasting,
}

/// Gathers a frame's passes.
pub(crate) struct Composer {
    /// In the order in which each finds what it reads already drawn.
    pub passes: Vec<(Purpose, Pass)>,
    pub faults: Vec<Error>,
    limits: Limits,
    /// By view.
    setups: HashMap<u64, Setup>,
    /// By what they were made for.
    defines: HashMap<u64, Arc<Defines>>,
    panoramas: lighting::Panoramas,
    shadow_maps: lighting::ShadowMaps,
    frame: u64,
}

impl Composer {
    pub fn new(limits: Limits) -> Self {
        Self {
            passes: Vec::new(),
            faults: Vec::new(),
            limits,
            setups: HashMap::default(),
            defines: HashMap::default(),
            panoramas: Default::default(),
            shadow_maps: Default::default(),
            frame: 0,
        }
    }

    /// Adds whatever `pass` needs beforehand, and then the pass itself, with the defines and inputs of its scenery.
    pub fn add_view(&mut self, purpose: Purpose, mut pass: Pass, scenery: Scenery) {
        let mut setup = self.setups.remove(&pass.id).unwrap_or_default();
        setup.begin(&pass, scenery, self.frame);
        let looks = pass.lists.iter().flat_map(|list| list.batches()).map(|(_, batch)| &batch.look);
        let brought = looks.filter_map(|look| look.passes).find_map(|any| (any as &dyn std::any::Any).downcast_ref());
        if let Some(Lighting(light)) = scenery.lighting.or(brought.copied()) {
            light(self, &mut setup, &pass, scenery);
        }
        pass.defines = self.defines(setup.features, |features| features.defines());
        pass.inputs.extend([&setup.lights, &setup.maps, &setup.view].map(Arc::clone));
        self.setups.insert(pass.id, setup);
        self.add(purpose, pass);
    }

    /// Call it once the passes have been drawn.
    pub fn end_frame(&mut self) {
        const MOST_DEFINES: usize = 256;
        self.setups.retain(|_, setup| setup.last_used == self.frame);
        self.setups.values_mut().for_each(Setup::release);
        if self.defines.len() > MOST_DEFINES {
            self.defines.clear();
        }
        if Ability::Textures.is_enabled() {
            self.panoramas.sweep();
            self.shadow_maps.sweep();
        }
        self.frame += 1;
    }

    fn add(&mut self, purpose: Purpose, pass: Pass) {
        if let Destination::Target(target) = &pass.destination {
            target.read().textures().for_each(Texture::note_drawing);
        }
        self.passes.push((purpose, pass));
    }

    /// The defines that `make` gives for `subject`, made once.
    fn defines<T: std::hash::Hash>(&mut self, subject: T, make: impl FnOnce(T) -> Defines) -> Arc<Defines> {
        self.defines.entry(fingerprint(&subject)).or_insert_with(|| Arc::new(make(subject))).clone()
    }
}
