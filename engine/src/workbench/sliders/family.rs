//! The materials of one shader, and their controls.

use std::sync::Arc;

use egui::Ui;

use super::controls::Control;
use super::memory::Memory;
use super::{built_ins, rust};
use crate::assets::Look;
use crate::{Material, Texture, glsl};

/// More materials than this share their controls: of a shader of the user's, and of a built-in one.
const MOST_APART: [usize; 2] = [6, 48];
/// Materials that have been replaced in this many frames running are made anew in each.
const RESTLESS: u32 = 3;

#[derive(Clone)]
pub(super) struct Member {
    pub material: Material,
    /// That of an object that has values of its own on top.
    pub overridden: Option<Arc<Look>>,
}

pub(super) struct Family {
    look: Arc<Look>,
    /// In the order in which they were made.
    pub members: Vec<Member>,
    /// It stays the same when a file is opened again.
    pub name: String,
    /// The shader's version that the controls are for.
    pub version: Option<u64>,
    /// Those of the user's uniforms, and then those of a built-in material.
    controls: Vec<Control>,
    own_count: usize,
    restless_frames: u32,
}

impl Family {
    pub fn new(look: Arc<Look>) -> Self {
        let label = look.shader.label();
        let file = label.rsplit(['/', '\\', '#']).next().unwrap_or_default();
        let name = match look.is_built_in_material() {
            true if look.shader.is_built_in() => built_ins::model(&look),
            true => format!("{} with {file}", built_ins::model(&look)),
            false => file.into(),
        };
        Self { look, members: Vec::new(), name, version: None, controls: Vec::new(), own_count: 0, restless_frames: 0 }
    }

    /// Follows a reload, and gives defaults to the materials that are new since the id `newest`.
    pub fn refresh(&mut self, newest: u64, memory: &mut Memory) {
        let version = Some(self.look.shader.version());
        let is_reloaded = std::mem::replace(&mut self.version, version) != version;
        if is_reloaded {
            self.read_controls();
        }
        let is_new = |member: &&Member| member.material.id() > newest;
        self.restless_frames =
            if self.members.iter().all(|member| is_new(&member)) { self.restless_frames + 1 } else { 0 };
        for member in self.members.iter().filter(|member| is_reloaded || is_new(member)) {
            let own =
                self.controls[..self.own_count].iter().filter(|control| !crate::render::fills(&control.knob.name));
            let own = own.filter(|control| control.shape.is_some() && !member.is_set_for_each(&control.knob.name));
            own.for_each(|control| memory.follow(&member.material, control));
        }
    }

    /// A shader that does not assemble keeps the controls that it had, as it keeps its picture.
    fn read_controls(&mut self) {
        let Look { shader, defines, .. } = &*self.look;
        let options = glsl::Options { defines: defines.clone(), ..Default::default() };
        let own = if shader.is_built_in() {
            Ok(Vec::new())
        } else {
            shader.assemble(&options).map(|text| text.user_uniforms())
        };
        let Ok(own) = own else { return };
        let is_own = |control: &Control| own.iter().any(|uniform| uniform.name == control.knob.name);
        let built_in = built_ins::controls().filter(|control| self.look.is_built_in_material() && !is_own(control));
        (self.controls, self.own_count) = (own.iter().cloned().map(Control::new).chain(built_in).collect(), own.len());
    }

    /// The places among the controls of those that apply. What the engine fills, as it does `uTime`, has none.
    fn shown(&self, material: &Material) -> Vec<usize> {
        let applies = |&index: &usize| match &*self.controls[index].knob.name {
            name if index < self.own_count => !crate::render::fills(name) || material.get(name).is_some(),
            name => built_ins::has_effect(material, name),
        };
        (0..self.controls.len()).filter(applies).collect()
    }

    pub fn has_controls(&self) -> bool {
        self.members.first().is_some_and(|first| !self.shown(&first.material).is_empty())
    }

    pub fn is_restless(&self) -> bool {
        self.restless_frames >= RESTLESS
    }

    pub fn has_own_glsl(&self) -> bool {
        !self.look.shader.is_built_in()
    }

    /// Each set of materials that share their controls, with its title.
    fn groups(&self) -> Vec<(String, std::ops::Range<usize>)> {
        let (name, count) = (&self.name, self.members.len());
        if count > MOST_APART[usize::from(!self.has_own_glsl())] {
            return vec![(format!("{name}, all {count} materials"), 0..count)];
        }
        let title = |index: usize| match self.members[index].material.name_in_file() {
            Some(own) => format!("{own} ({name})"),
            None if count == 1 => name.clone(),
            None => format!("{name}, material {}", index + 1),
        };
        (0..count).map(|index| (title(index), index..index + 1)).collect()
    }

    /// With `is_alone`, there is no need for a title.
    pub fn show(&mut self, ui: &mut Ui, ordinal: usize, is_alone: bool, memory: &mut Memory) {
        for (index, (title, group)) in self.groups().into_iter().enumerate() {
            let (salt, is_open) = ((ordinal, self.name.clone(), index), index == 0 && self.has_own_glsl());
            let mut grid = |ui: &mut Ui| {
                if self.is_restless() {
                    ui.weak("It is made anew in each frame.\nMake it once, before the frames.");
                    return;
                }
                let members = self.members[group.clone()].to_vec();
                egui::Grid::new(&salt).num_columns(2).show(ui, |ui| self.rows(ui, &members, memory));
            };
            if is_alone {
                grid(ui);
            } else {
                egui::CollapsingHeader::new(title).id_salt(&salt).default_open(is_open).show(ui, grid);
            }
        }
    }

    /// They show the first material's values, and an edit goes to them all.
    pub fn rows(&mut self, ui: &mut Ui, members: &[Member], memory: &mut Memory) {
        let first = &members[0];
        for index in self.shown(&first.material) {
            let control = &mut self.controls[index];
            let (name, value) = (control.knob.name.clone(), first.material.get(&control.knob.name));
            if control.knob.ty.contains("sampler") {
                let texture = value.as_ref().and_then(|value| value.texture());
                let size = texture.or_else(|| first.overridden.as_ref()?.texture(&name)).map(Texture::size);
                control.show_words(ui, size.map_or("no texture".into(), |size| format!("{} × {}", size.x, size.y)));
            } else if control.shape.is_none() {
                control.show_words(ui, format!("{} of {}", control.knob.count, control.knob.ty));
            } else if first.is_set_for_each(&name) {
                control.show_words(ui, "set for each object");
            } else {
                let numbers = value.map(|value| value.to_numbers()).unwrap_or_default();
                if let Some(numbers) = control.show(ui, numbers, memory.is_moved(&first.material, &name)) {
                    members.iter().for_each(|member| memory.set(&member.material, &name, &numbers));
                }
            }
        }
    }

    /// A paragraph for each group: the values of the user's uniforms, and the built-in ones that were moved.
    pub fn as_rust(&self, memory: &Memory) -> Vec<String> {
        let paragraph = |(title, group): (String, std::ops::Range<usize>)| {
            let material = &self.members[group.start].material;
            let calls = self.shown(material).into_iter().filter_map(|index| {
                let (control, name) = (&self.controls[index], &self.controls[index].knob.name);
                let value = material.get(name).filter(|_| index < self.own_count || memory.is_moved(material, name))?;
                Some(format!("\n.with({name:?}, {})", rust::value(control, &value.to_numbers())?))
            });
            let calls: String = calls.collect();
            (!calls.is_empty()).then(|| format!("// {}{calls}", title.replace(char::is_control, " ")))
        };
        self.groups().into_iter().filter_map(paragraph).collect()
    }
}

impl Member {
    pub fn of(material: &Material) -> Self {
        Self { material: material.clone(), overridden: None }
    }

    fn is_set_for_each(&self, name: &str) -> bool {
        self.overridden.as_ref().is_some_and(|look| look.find(name).is_some()) && self.material.get(name).is_none()
    }
}
