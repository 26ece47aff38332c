//! A material's contents, split by what stops two objects from sharing a draw call.

use std::any::Any;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use smallvec::SmallVec;

use super::value::{Content, Shape};
use super::{GeometryData, Shader, State, Texture, Value, fingerprint};
use crate::glsl;
use crate::platform::Ability;

/// Values up to a `mat4` (of untyped numbers, two words each) may differ within a batch. Longer arrays may not.
const MAX_NUMBER_WORDS: usize = 32;

/// Changes a program's text before it is compiled, or says why it cannot.
pub(crate) type Rewrite = fn(&mut glsl::Program, &Look, &GeometryData) -> Result<(), String>;

/// All that objects must have in common to merge: everything in a material but its numbers. Small textures
/// need only be alike.
#[derive(Clone)]
pub(crate) struct Look {
    pub shader: Shader,
    /// Sorted by name.
    pub defines: Vec<(String, String)>,
    pub state: State,
    /// Sorted by name.
    pub uniforms: Vec<Uniform>,
    pub rewrite: Option<Rewrite>,
    /// What makes the passes that must come before it is drawn. Only the layer that makes passes knows the type.
    pub passes: Option<&'static (dyn Any + Sync + RefUnwindSafe)>,
}

#[derive(Clone)]
pub(crate) struct Uniform {
    pub name: Arc<str>,
    pub held: Held,
    /// The shader need not declare it.
    pub offered: bool,
}

#[derive(Clone)]
pub(crate) enum Held {
    /// A span of the material's numbers.
    Numbers {
        shape: Shape,
        start: usize,
        len: usize,
    },
    Array {
        shape: Shape,
        words: Arc<[u32]>,
        content: u64,
    },
    Texture(Texture),
}

/// Where one uniform lies among the numbers of the materials with some look.
pub(crate) struct Field {
    pub span: std::ops::Range<usize>,
    shape: Shape,
    /// Crossing zero may switch a part of a built-in material's shader.
    is_switch: bool,
}

impl Field {
    /// The words of `value`, if putting them in place of those in `numbers` leaves the look as it is.
    #[inline(always)]
    pub fn words<'a>(&self, value: &'a Value, numbers: &[u32]) -> Option<&'a [u32]> {
        let Content::Numbers(shape, words) = &value.0 else { return None };
        let is_on = |words: &[u32]| shape.scalar.decode(words) > 0.0;
        let fits = (*shape, words.len()) == (self.shape, self.span.len());
        (fits && !(self.is_switch && is_on(words) != is_on(&numbers[self.span.clone()]))).then_some(words)
    }
}

impl Held {
    pub fn texture(&self) -> Option<&Texture> {
        match self {
            Self::Texture(texture) if Ability::Textures.is_enabled() => Some(texture),
            _ => None,
        }
    }
}

impl Look {
    pub fn find(&self, name: &str) -> Option<usize> {
        Ability::Values
            .is_enabled()
            .then(|| self.uniforms.binary_search_by(|uniform| (*uniform.name).cmp(name)).ok())?
    }

    pub fn texture(&self, name: &str) -> Option<&Texture> {
        self.uniforms[self.find(name)?].held.texture()
    }

    /// Its textures, in the order of their names.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.uniforms.iter().filter_map(|uniform| uniform.held.texture())
    }

    /// Where the numbers of the uniform that a user calls `name` are, if it has any.
    #[inline]
    pub fn numbers_named(&self, name: &str) -> Option<Field> {
        let is_built_in = self.is_built_in_material();
        let name = if is_built_in && name == "color" { "diffuse" } else { name };
        // Most looks have few uniforms, and comparing lengths is quicker than putting names in order.
        let is_it = |uniform: &Uniform| *uniform.name == *name;
        let found = if self.uniforms.len() <= 16 { self.uniforms.iter().position(is_it) } else { self.find(name) };
        let Held::Numbers { shape, start, len } = self.uniforms[found?].held else { return None };
        Some(Field { span: start..start + len, shape, is_switch: is_built_in && len == shape.scalar.words() })
    }

    pub fn define(&self, name: &str) -> Option<&str> {
        self.defines.iter().find(|(defined, _)| defined == name).map(|(_, text)| text.as_str())
    }

    /// Whether it is of one of the built-in materials, with hooks or without. Only those bring passes.
    #[inline]
    pub fn is_built_in_material(&self) -> bool {
        self.passes.is_some()
    }

    /// The name by which a user sets this uniform.
    pub fn users_name<'a>(&self, uniform: &'a str) -> &'a str {
        if uniform == "diffuse" && self.is_built_in_material() { "color" } else { uniform }
    }

    /// Equal for looks that have the same program, and feed it from the same places.
    pub fn program_key(&self) -> u64 {
        let start = fingerprint((self.shader.id(), &self.defines, self.rewrite.is_some()));
        self.uniforms.iter().fold(start, |key, uniform| {
            Ability::Values.assert_enabled();
            let form = match &uniform.held {
                Held::Numbers { shape, len, .. } => (Some((*shape, *len)), None),
                Held::Array { shape, words, .. } => (Some((*shape, words.len().min(MAX_NUMBER_WORDS + 1))), None),
                Held::Texture(texture) => (None, Some(texture.sampling())),
            };
            fingerprint((key, &uniform.name, uniform.offered, form))
        })
    }

    fn key(&self) -> u64 {
        self.uniforms.iter().fold(fingerprint((self.program_key(), &self.state)), |key, uniform| {
            Ability::Values.assert_enabled();
            match &uniform.held {
                Held::Numbers { .. } => key,
                Held::Array { content, .. } => fingerprint((key, content)),
                Held::Texture(texture) => fingerprint((key, texture.read().family().ok_or(texture.id()))),
            }
        })
    }
}

#[derive(Clone)]
pub(crate) struct MaterialData {
    /// The look's fingerprint, once it has been asked for.
    key: Option<u64>,
    pub numbers: SmallVec<[u32; 4]>,
    look: Arc<Look>,
    /// Runs after each edit, for a material whose defines follow from its values.
    pub refresh: Option<fn(&mut MaterialData)>,
    /// Its name in the file that it came from, and how it was there.
    #[cfg(any(feature = "model", feature = "three-json"))]
    pub as_loaded: Option<Arc<(String, MaterialData)>>,
}

impl MaterialData {
    pub fn new(shader: Shader) -> Self {
        let look = Look {
            shader,
            defines: Vec::new(),
            state: State::default(),
            uniforms: Vec::new(),
            rewrite: None,
            passes: None,
        };
        Self {
            key: None,
            numbers: SmallVec::new(),
            look: Arc::new(look),
            refresh: None,
            #[cfg(any(feature = "model", feature = "three-json"))]
            as_loaded: None,
        }
    }

    /// Remembers its values as a file's, so that the program is not blamed for them.
    #[cfg(any(feature = "model", feature = "three-json"))]
    pub fn note_loaded(&mut self, name: &str) {
        if crate::platform::GIVES_ADVICE || cfg!(feature = "workbench") {
            self.as_loaded = Some(Arc::new((name.into(), self.clone())));
        }
    }

    #[inline]
    pub fn look(&self) -> &Arc<Look> {
        &self.look
    }

    pub fn look_mut(&mut self) -> &mut Look {
        Ability::Settings.enable();
        self.edit_look()
    }

    /// For a change that leaves its state as it is.
    fn edit_look(&mut self) -> &mut Look {
        self.key = None;
        Arc::make_mut(&mut self.look)
    }

    /// Equal for materials that differ only in their numbers, and in small textures of one family.
    #[inline]
    pub fn key(&mut self) -> u64 {
        *self.key.get_or_insert_with(|| self.look.key())
    }

    /// Takes `look`, which has this key and no textures, in place of an equal one of its own. Materials that were built
    /// one by one then find their uniforms' names in the processor's cache.
    pub fn share_look(&mut self, look: &Arc<Look>, key: u64) {
        if self.key == Some(key) && self.look.shader.is(&look.shader) {
            self.look.clone_from(look);
        }
    }

    /// False only if nothing but numbers changed since the [key](Self::key) was last asked for.
    pub fn look_may_have_changed(&self) -> bool {
        self.key.is_none()
    }

    /// The name `color` stands for `diffuse`. A built-in material's uniform cannot have it, since an attribute does.
    fn own_name<'a>(&self, name: &'a str) -> &'a str {
        if self.look.is_built_in_material() && name == "color" { "diffuse" } else { name }
    }

    /// `None` removes the define.
    pub fn define(&mut self, name: &str, text: Option<&str>) {
        if self.look.define(name) == text {
            return;
        }
        super::Source::enable_any_text();
        let defines = &mut self.edit_look().defines;
        defines.retain(|(defined, _)| defined != name);
        if let Some(text) = text {
            let place = defines.partition_point(|(defined, _)| defined.as_str() < name);
            defines.insert(place, (name.into(), text.into()));
        }
    }

    pub fn get(&self, name: &str) -> Option<Value> {
        Some(Value(match &self.look.uniforms[self.look.find(self.own_name(name))?].held {
            Held::Numbers { shape, start, len } => Content::Numbers(*shape, self.numbers[*start..][..*len].into()),
            Held::Array { shape, words, .. } => Content::Numbers(*shape, words[..].into()),
            Held::Texture(texture) => Content::Texture(texture.clone()),
        }))
    }

    /// Structs and lists are stored member by member, under the names that GL gives them.
    #[inline]
    pub fn set(&mut self, name: &str, value: &Value, offered: bool) {
        if let Content::Numbers(shape, words) = &value.0
            && let Some(field) =
                self.look.numbers_named(name).filter(|field| (field.shape, field.span.len()) == (*shape, words.len()))
        {
            return self.numbers[field.span].iter_mut().zip(words).for_each(|(old, new)| *old = *new);
        }
        self.set_anew(name, value, offered);
    }

    /// For a value that may change the look.
    fn set_anew(&mut self, name: &str, value: &Value, offered: bool) {
        let name = self.own_name(name);
        match &value.0 {
            Content::Numbers(shape, words) if words.len() <= MAX_NUMBER_WORDS => {
                let place = self.insert(name, Held::Numbers { shape: *shape, start: 0, len: words.len() }, offered);
                self.numbers.insert_from_slice(place, words);
            }
            Content::Numbers(shape, words) => {
                let held = Held::Array { shape: *shape, words: words[..].into(), content: fingerprint(words) };
                self.insert(name, held, offered);
            }
            Content::Texture(texture) => {
                let kind = |texture: &Texture| {
                    let data = texture.read();
                    data.family().zip(Some(data.channel))
                };
                match self.look.find(name).zip(self.look.texture(name)) {
                    Some((_, old)) if old == texture => {}
                    // Neither the key nor any define can change.
                    Some((found, old)) if kind(old).is_some_and(|old| Some(old) == kind(texture)) => {
                        Arc::make_mut(&mut self.look).uniforms[found].held = Held::Texture(texture.clone());
                    }
                    _ => {
                        self.insert(name, Held::Texture(texture.clone()), offered);
                        // As on Shadertoy, a channel is declared to suit what is in it.
                        if glsl::shadertoy::CHANNELS.contains(&name) {
                            self.define(&glsl::shadertoy::type_define(name), Some(texture.sampler_type()));
                        }
                    }
                }
            }
            Content::Fields(fields) => {
                fields.iter().for_each(|(field, value)| self.set(&format!("{name}.{field}"), value, offered));
            }
            Content::List(items) => {
                self.unset(name);
                items.iter().enumerate().for_each(|(i, value)| self.set(&format!("{name}[{i}]"), value, offered));
            }
        }
    }

    /// Removes `name` with all its members and elements.
    pub fn unset(&mut self, name: &str) {
        let name = self.own_name(name);
        let is_part = |uniform: &Uniform| {
            uniform.name.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        while let Some(found) = self.look.uniforms.iter().position(is_part) {
            self.remove(found);
        }
    }

    fn remove(&mut self, index: usize) -> Uniform {
        let removed = self.edit_look().uniforms.remove(index);
        if let Held::Numbers { start, len, .. } = removed.held {
            self.numbers.drain(start..start + len);
            self.lay_out();
        }
        removed
    }

    /// Returns where the new uniform's numbers belong.
    fn insert(&mut self, name: &str, held: Held, offered: bool) -> usize {
        Ability::Values.enable();
        let old = self.look.find(name).map(|found| self.remove(found));
        let (name, offered) = old.map_or_else(|| (name.into(), offered), |old| (old.name, old.offered));
        let uniforms = &mut self.edit_look().uniforms;
        let place = uniforms.partition_point(|uniform| uniform.name < name);
        uniforms.insert(place, Uniform { name, held, offered });
        self.lay_out();
        match self.look.uniforms[place].held {
            Held::Numbers { start, .. } => start,
            _ => 0,
        }
    }

    fn lay_out(&mut self) {
        let mut next = 0;
        for uniform in &mut self.edit_look().uniforms {
            if let Held::Numbers { start, len, .. } = &mut uniform.held {
                *start = next;
                next += *len;
            }
        }
    }
}

/// What one object changes in the material that it wears.
#[derive(Clone, Default)]
pub(crate) struct Overrides {
    /// Name, value, and whether the shader is free not to declare it.
    pub values: SmallVec<[(String, Value, bool); 1]>,
    pub defines: Vec<(String, String)>,
    pub rewrite: Option<Rewrite>,
    /// Sets the state that goes with the defines.
    #[cfg(feature = "text")]
    pub settle: Option<fn(&mut MaterialData)>,
}

impl Overrides {
    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.defines.is_empty() && self.rewrite.is_none()
    }

    pub fn set(&mut self, name: &str, value: Value, offered: bool) {
        match self.values.iter_mut().find(|(set, ..)| set == name) {
            Some(entry) => entry.1 = value,
            None => self.values.push((name.into(), value, offered)),
        }
    }

    /// Equal for overrides that differ only in their values.
    pub fn form(&self) -> u64 {
        let start = fingerprint((&self.defines, self.rewrite.is_some()));
        self.values.iter().fold(start, |form, (name, _, offered)| fingerprint((form, name, offered)))
    }

    #[inline]
    pub fn apply(&self, material: &mut MaterialData) {
        self.values.iter().for_each(|(name, value, offered)| material.set(name, value, *offered));
        self.defines.iter().for_each(|(name, text)| material.define(name, Some(text)));
        if self.rewrite.is_some() && material.look().rewrite.is_none() {
            material.look_mut().rewrite = self.rewrite;
        }
        #[cfg(feature = "text")]
        if let Some(settle) = self.settle {
            settle(material);
        }
        if let Some(refresh) = material.refresh {
            refresh(material);
        }
    }
}
