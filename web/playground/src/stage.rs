//! The shaders that last worked, and what wears them.

use std::collections::BTreeMap;
use std::path::Path;

use trefoil::prelude::*;
use trefoil::{Loader, Result, Shadertoy};

use super::controls::{Control, Kind};
use super::messages::{Command, DROPPED, Report};
use super::mistakes::Mistake;
use super::outfit::{Form, Outfit, Shaders};
use super::readings::Pending;
use super::shapes::{self, SCREEN};
use super::trial;

/// What each of a model's meshes gives a shader, unless the visitor has chosen otherwise.
const LENT: &str = "map diffuse color opacity alphaTest roughness metalness emissive normalMap roughnessMap \
    metalnessMap aoMap emissiveMap";

#[derive(Default)]
pub struct Stage {
    pub outfit: Option<Outfit>,
    pub controls: Vec<Control>,
    shape: String,
    /// It is shown in place of the shape. Its files start with its own.
    model: Option<(Model, Vec<String>)>,
    uniforms: BTreeMap<String, Vec<f64>>,
    /// The file that each sampler was given.
    pub pictures: BTreeMap<String, String>,
    /// By file, and whether it is a cube.
    textures: BTreeMap<(Option<String>, bool), Texture>,
    toy: Option<(NodeId, Shadertoy)>,
    shown_tab: String,
    scene: Scene,
    /// The materials that take the values.
    worn: Vec<Material>,
    /// The shape whose camera is in use.
    framed: Option<String>,
    chequer: Option<Texture>,
    pending: Vec<Pending>,
    reports: Vec<Report>,
}

impl Stage {
    /// One frame.
    pub fn play(&mut self, commands: Vec<Command>, frame: &mut Frame) -> Result<Vec<Report>> {
        self.reports.extend(self.pending.drain(..).flat_map(Pending::reports));
        commands.into_iter().try_for_each(|command| self.obey(command, frame))?;
        let shape = self.shape().to_owned();
        if shape == SCREEN || self.framed.as_ref() != Some(&shape) {
            frame.set_camera(shapes::camera(&shape));
            self.framed = Some(shape);
        }
        let (camera, size) = (frame.camera(), frame.size().as_vec2());
        for control in self.controls.iter().filter(|control| control.kind == Kind::Camera) {
            let matrix = camera.projection.matrix(size.x / size.y) * camera.view_matrix();
            self.worn.iter().for_each(|material| _ = material.offer(&control.name, matrix));
        }
        self.scene.surroundings.background = Some(self.chequer(size / frame.pixel_ratio())?);
        frame.draw_scene(&mut self.scene);
        Ok(std::mem::take(&mut self.reports))
    }

    /// The name of the shape in view. A model is seen as the knot is.
    pub fn shape(&self) -> &str {
        match self.outfit {
            Some(Outfit::Toy { .. } | Outfit::Shaders(Shaders { form: Form::Screen, .. })) => SCREEN,
            _ if self.model.is_some() => "knot",
            _ => &self.shape,
        }
    }

    /// The model in view.
    pub fn model(&self) -> Option<&(Model, Vec<String>)> {
        self.model.as_ref().filter(|_| self.shape() != SCREEN)
    }

    /// Each control that the material is given a value for, with its numbers.
    pub fn values(&self) -> impl Iterator<Item = (&Control, &[f64])> {
        self.controls.iter().filter_map(|control| {
            let chosen = self.uniforms.get(&control.name).filter(|chosen| chosen.len() == control.value.len());
            let is_chosen = chosen.is_some() || self.pictures.contains_key(&control.name);
            let is_lent = self.model().is_some() && LENT.split(' ').any(|name| name == control.name);
            (is_chosen || !is_lent).then(|| (control, &chosen.unwrap_or(&control.value)[..]))
        })
    }

    fn obey(&mut self, command: Command, frame: &mut Frame) -> Result<()> {
        match command {
            Command::Shaders { vertex, fragment } => {
                let (shaders, note) = Shaders::new(vertex, fragment);
                let material = shaders.material("");
                self.try_on(Outfit::Shaders(shaders), &[material], Vec::from_iter(note.map(Into::into)))
            }
            Command::Shadertoy { json, media } => match Outfit::toy(&json, &media) {
                Ok(toy) => {
                    let tabs = Vec::from_iter(toy.tabs().into_iter().map(|(_, tab)| tab));
                    self.try_on(Outfit::Toy { json, media }, &tabs, toy.warnings())
                }
                Err(error) => {
                    self.reports.push(Report::Compiled {
                        mistakes: vec![Mistake::new(error)],
                        controls: None,
                        notes: Vec::new(),
                    });
                    Ok(())
                }
            },
            Command::Tab { name } => {
                self.shown_tab = name;
                self.show_tab()
            }
            Command::Shape { name } => {
                (self.shape, self.model, self.framed) = (name, None, None);
                self.dress()
            }
            Command::Model { files } => self.open(files),
            Command::Values { uniforms, pictures } => {
                self.uniforms = uniforms.into_iter().collect();
                self.pictures = pictures.into_iter().collect();
                // A file may come again under its name.
                self.textures.retain(|(file, _), _| {
                    file.is_none() || self.pictures.values().any(|used| Some(used) == file.as_ref())
                });
                self.give_values();
                Ok(())
            }
            Command::Click(click) => {
                self.pending.push(click.ask(frame));
                Ok(())
            }
        }
    }

    /// Wears it if it works, and tells the page either way.
    fn try_on(&mut self, outfit: Outfit, materials: &[Material], notes: Vec<String>) -> Result<()> {
        let (mut mistakes, is_sound) = trial::check(materials)?;
        let mut controls = is_sound.then(|| outfit.controls(materials));
        if let Some(new) = controls.clone() {
            let last = (self.outfit.replace(outfit), std::mem::replace(&mut self.controls, new));
            if let Some(endless) = self.endless_loop()? {
                mistakes.push(endless);
                (self.outfit, self.controls, controls) = (last.0, last.1, None);
            } else {
                self.dress()?;
            }
        }
        self.reports.push(Report::Compiled { mistakes, controls, notes });
        Ok(())
    }

    fn endless_loop(&mut self) -> Result<Option<Mistake>> {
        match self.outfit.as_ref().filter(|outfit| outfit.has_loops()) {
            Some(Outfit::Toy { json, media }) => trial::endless_tab(Outfit::toy(json, media)?),
            Some(Outfit::Shaders(shaders)) => {
                let (mut scene, material) = (Scene::new(), shaders.material(&Outfit::loop_limit()));
                scene.add(Node::mesh(&self.geometry(shaders)?, &material));
                let worn = std::mem::replace(&mut self.worn, vec![material]);
                self.give_values();
                self.worn = worn;
                trial::endless_loop(&mut scene, shapes::camera(self.shape()))
            }
            None => Ok(None),
        }
    }

    fn open(&mut self, mut files: Vec<String>) -> Result<()> {
        let load = |name: &String| Loader::new().root(DROPPED).model(Path::new(DROPPED).join(name));
        let mut tries = files.iter().map(load).enumerate();
        let first = tries
            .next()
            .map(|first| if first.1.is_ok() { first } else { tries.find(|it| it.1.is_ok()).unwrap_or(first) });
        match first {
            Some((index, Ok(model))) => {
                files.swap(0, index);
                self.reports.push(Report::Opened { files: files.clone(), warnings: model.warnings().to_vec() });
                (self.model, self.framed) = (Some((model, files)), None);
                self.dress()?;
            }
            Some((_, Err(error))) => self.reports.push(Report::Refused { error: error.to_string() }),
            None => {}
        }
        Ok(())
    }

    fn geometry(&self, shaders: &Shaders) -> Result<Geometry> {
        let geometry = shapes::geometry(self.shape())?.duplicate();
        shaders.extras().iter().for_each(|extra| extra.add_to(&geometry));
        Ok(geometry)
    }

    /// Makes the scene anew.
    fn dress(&mut self) -> Result<()> {
        let (mut scene, limit) = (Scene::new(), Outfit::loop_limit());
        self.worn = match (&self.outfit, self.model()) {
            (None, _) => Vec::new(),
            (Some(Outfit::Toy { json, media }), _) => {
                let toy = Outfit::toy(json, media)?;
                let tabs = toy.tabs().into_iter().map(|(_, tab)| tab).collect();
                self.toy = Some((scene.add(toy.clone()), toy));
                tabs
            }
            (Some(Outfit::Shaders(shaders)), None) => {
                let material = shaders.material(&limit);
                scene.add(Node::mesh(&self.geometry(shaders)?, &material));
                vec![material]
            }
            (Some(Outfit::Shaders(shaders)), Some((model, _))) => {
                let figure = scene.add(model);
                if model.clips().len() > 0 {
                    scene.play(figure, 0)?;
                }
                // As large as the shapes, whatever its units, so that one shader suits them all.
                if let Ok(bounds) = scene.bounds(figure) {
                    let scale = 2.0 / bounds.size().max_element().max(f32::MIN_POSITIVE);
                    scene.node_mut(figure)?.set_scale(Vec3::splat(scale)).set_position(-scale * bounds.center());
                }
                let material = shaders.material(&limit);
                if shaders.form == Form::Hooks {
                    vec![scene.set_hooks(figure, shaders.shader(&limit))?]
                } else {
                    scene.set_material(figure, &material)?;
                    vec![material]
                }
            }
        };
        self.scene = scene;
        self.give_values();
        self.show_tab()
    }

    fn show_tab(&mut self) -> Result<()> {
        let Some((node, toy)) = self.toy.as_ref().filter(|_| matches!(self.outfit, Some(Outfit::Toy { .. }))) else {
            return Ok(());
        };
        let tab = toy.tabs().into_iter().find(|(name, _)| *name == self.shown_tab);
        tab.map_or(Ok(()), |(_, tab)| self.scene.set_material(*node, tab))
    }

    fn give_values(&mut self) {
        let is_linear = matches!(&self.outfit, Some(Outfit::Shaders(shaders)) if shaders.works_in_linear_light());
        let values = Vec::from_iter(self.values().map(|(control, numbers)| (control.clone(), Value::numbers(numbers))));
        for (control, numbers) in values {
            let value = match control.kind {
                Kind::Camera => Mat4::IDENTITY.into(),
                Kind::Picture | Kind::Cube => match self.texture(&control) {
                    Ok(texture) => texture.set_srgb(is_linear).into(),
                    Err(error) => {
                        self.pictures.remove(&control.name);
                        self.reports.push(Report::Refused { error: error.to_string() });
                        continue;
                    }
                },
                _ => numbers,
            };
            self.worn.iter().for_each(|material| _ = material.offer(&control.name, value.clone()));
        }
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

    /// Shows through wherever alpha is less than 1.
    fn chequer(&mut self, points: Vec2) -> Result<Background> {
        let texture = match &self.chequer {
            Some(texture) => texture,
            None => {
                let image = Image::from_fn(2, 2, |x, y| if x == y { [14, 15, 20, 255] } else { [30, 33, 42, 255] })?;
                let texture = Texture::new(image).with_srgb(true).with_filter(Filter::Nearest);
                texture.set_wrap(Wrap::Repeat, Wrap::Repeat).set_mipmaps(None);
                self.chequer.insert(texture)
            }
        };
        Ok(Background::Picture(texture.set_transform(Mat3::from_scale(points / 32.0)).clone()))
    }
}
