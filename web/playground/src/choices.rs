//! What the visitor has chosen beside the shaders: what wears them, and their values.

use std::collections::BTreeMap;
use std::path::Path;

use trefoil::prelude::*;
use trefoil::{Error, Loader, Result};

use super::controls::{Control, Kind};
use super::messages::DROPPED;
use super::outfit::{Fitted, Form, Outfit, Shaders};
use super::shapes::{self, SCREEN};

/// What each of a model's meshes gives a shader, unless the visitor has chosen otherwise.
const LENT: &str = "map diffuse color opacity alphaTest roughness metalness emissive normalMap roughnessMap \
    metalnessMap aoMap emissiveMap";

pub struct Dropped {
    pub model: Model,
    /// Its own comes first.
    pub files: Vec<String>,
}

#[derive(Default)]
pub struct Choices {
    shape: String,
    /// It is shown in place of the shape.
    model: Option<Dropped>,
    uniforms: BTreeMap<String, Vec<f64>>,
    /// The file that each sampler was given.
    pub pictures: BTreeMap<String, String>,
    /// By file, and whether it is a cube.
    textures: BTreeMap<(Option<String>, bool), Texture>,
}

impl Choices {
    pub fn choose_shape(&mut self, name: String) {
        (self.shape, self.model) = (name, None);
    }

    /// Takes the first of the files that is a model. If none is, the first one's error says why.
    pub fn choose_model(&mut self, mut files: Vec<String>) -> Result<&Dropped> {
        let mut refusal = None;
        for (index, name) in files.iter().enumerate() {
            match Loader::new().root(DROPPED).model(Path::new(DROPPED).join(name)) {
                Ok(model) => {
                    files.swap(0, index);
                    return Ok(self.model.insert(Dropped { model, files }));
                }
                Err(error) => _ = refusal.get_or_insert(error),
            }
        }
        Err(refusal.unwrap_or_else(|| Error::other("no file was chosen")))
    }

    pub fn choose_values(&mut self, uniforms: Vec<(String, Vec<f64>)>, pictures: Vec<(String, String)>) {
        self.uniforms = uniforms.into_iter().collect();
        self.pictures = pictures.into_iter().collect();
        // A file may come again under its name.
        let is_used = |file: &String| self.pictures.values().any(|used| used == file);
        self.textures.retain(|(file, _), _| file.as_ref().is_none_or(is_used));
    }

    /// The name of the shape that `outfit` is seen on. A model is seen as the knot is.
    pub fn shape(&self, outfit: &Outfit) -> &str {
        match outfit {
            Outfit::Toy { .. } | Outfit::Shaders(Shaders { form: Form::Screen, .. }) => SCREEN,
            _ if self.model.is_some() => "knot",
            _ => &self.shape,
        }
    }

    /// The model that `outfit` is seen on.
    pub fn model(&self, outfit: &Outfit) -> Option<&Dropped> {
        self.model.as_ref().filter(|_| self.shape(outfit) != SCREEN)
    }

    /// Each control that the material is given a value for, with its numbers.
    pub fn values<'a>(&'a self, fitted: &'a Fitted) -> impl Iterator<Item = (&'a Control, &'a [f64])> {
        fitted.controls.iter().filter_map(|control| {
            let chosen = self.uniforms.get(&control.name).filter(|chosen| chosen.len() == control.value.len());
            let is_chosen = chosen.is_some() || self.pictures.contains_key(&control.name);
            let is_lent = self.model(&fitted.outfit).is_some() && LENT.split(' ').any(|name| name == control.name);
            (is_chosen || !is_lent).then(|| (control, &chosen.unwrap_or(&control.value)[..]))
        })
    }

    /// Sets them on the materials that `fitted` was made into. A picture that cannot be read is given up, with its error.
    pub fn give_values(&mut self, fitted: &Fitted, materials: &[Material]) -> Vec<Error> {
        let is_linear = fitted.outfit.works_in_linear_light();
        let values = self.values(fitted).map(|(control, numbers)| (control.clone(), Value::numbers(numbers)));
        let mut errors = Vec::new();
        for (control, numbers) in Vec::from_iter(values) {
            let value = match control.kind {
                Kind::Camera => Mat4::IDENTITY.into(),
                Kind::Picture | Kind::Cube => match self.texture(&control) {
                    Ok(texture) => texture.set_srgb(is_linear).into(),
                    Err(error) => {
                        self.pictures.remove(&control.name);
                        errors.push(error);
                        continue;
                    }
                },
                _ => numbers,
            };
            materials.iter().for_each(|material| _ = material.offer(&control.name, value.clone()));
        }
        errors
    }

    fn texture(&mut self, control: &Control) -> Result<Texture> {
        let key = (self.pictures.get(&control.name).cloned(), control.kind == Kind::Cube);
        if let Some(texture) = self.textures.get(&key) {
            return Ok(texture.clone());
        }
        let image = key.0.as_ref().map_or_else(shapes::test_card, |file| Image::load(Path::new(DROPPED).join(file)))?;
        let texture = if key.1 { Texture::cube([(); 6].map(|()| image.clone()))? } else { Texture::new(image) };
        texture.set_wrap(Wrap::Repeat, Wrap::Repeat);
        self.textures.insert(key, texture.clone());
        Ok(texture)
    }
}
