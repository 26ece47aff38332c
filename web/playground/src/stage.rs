//! The shaders that last worked, and what wears them.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

use trefoil::prelude::*;
use trefoil::{Loader, Result, Shadertoy};

use super::controls::{Control, Kind};
use super::messages::{Command, DROPPED, Report};
use super::mistakes::Mistake;
use super::outfit::{Form, Outfit, Shaders};
use super::readings::Pending;
use super::shapes::{self, SCREEN};
use super::trial::{self, Trial, Verdict};

/// What each of a model's meshes gives a shader, unless the visitor has chosen otherwise.
const LENT: &str = "map diffuse color opacity alphaTest roughness metalness emissive normalMap roughnessMap \
    metalnessMap aoMap emissiveMap";

/// An edit that is not worn until its trial is over, with what there is to say of it so far.
struct Candidate {
    outfit: Outfit,
    controls: Vec<Control>,
    mistakes: Vec<Mistake>,
    notes: Vec<String>,
}

#[derive(Default)]
pub struct Stage {
    /// Whether each frame obeys all its commands, even if the page has to stand still for that.
    pub blocks: bool,
    /// They wait while there is a trial.
    commands: VecDeque<Command>,
    trial: Option<(Trial, Candidate)>,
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
        self.commands.extend(commands);
        while self.end_trial()?
            && let Some(command) = self.commands.pop_front()
        {
            self.obey(command, frame)?;
        }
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
        let is_edit = |command: &Command| matches!(command, Command::Shaders { .. } | Command::Shadertoy { .. });
        match command {
            // The page heeds only the answer to its last edit.
            _ if is_edit(&command) && self.commands.iter().any(is_edit) => {
                self.refuse(Vec::new(), Vec::new());
                Ok(())
            }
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
                    self.refuse(vec![Mistake::new(error)], Vec::new());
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

    fn refuse(&mut self, mistakes: Vec<Mistake>, notes: Vec<String>) {
        self.reports.push(Report::Compiled { mistakes, controls: None, notes });
    }

    fn try_on(&mut self, outfit: Outfit, materials: &[Material], notes: Vec<String>) -> Result<()> {
        let (mistakes, is_sound) = trial::check(materials);
        if !is_sound {
            self.refuse(mistakes, notes);
            return Ok(());
        }
        let mut candidate = Candidate { controls: outfit.controls(materials), outfit, mistakes, notes };
        let last = (self.outfit.replace(candidate.outfit.clone()), std::mem::take(&mut self.worn));
        std::mem::swap(&mut self.controls, &mut candidate.controls);
        let trial = self.start_trial(&candidate.outfit);
        std::mem::swap(&mut self.controls, &mut candidate.controls);
        (self.outfit, self.worn) = last;
        self.trial = Some((trial?, candidate));
        Ok(())
    }

    /// The stage wears `outfit` for the length of this call, which gives it the values that it would have.
    fn start_trial(&mut self, outfit: &Outfit) -> Result<Trial> {
        let mut scenes = Vec::new();
        match outfit {
            Outfit::Toy { json, media } => {
                let toy = Outfit::toy(json, media)?;
                for (_, tab) in toy.tabs() {
                    let scene = scenes.push_mut(Scene::new());
                    let node = scene.add(toy.clone());
                    scene.set_material(node, &tab)?;
                    self.worn.push(tab);
                }
            }
            Outfit::Shaders(shaders) => {
                let material = shaders.material(&Outfit::loop_limit());
                scenes.push_mut(Scene::new()).add(Node::mesh(&self.geometry(shaders)?, &material));
                self.worn.push(material);
            }
        }
        self.give_values();
        Trial::new(scenes, shapes::camera(self.shape()), outfit.has_loops())
    }

    /// Wears the edit if it works, and tells the page either way. Answers whether no trial is left.
    fn end_trial(&mut self) -> Result<bool> {
        let Some((mut trial, mut candidate)) = self.trial.take() else { return Ok(true) };
        match trial.go_on(self.blocks).unwrap_or_else(|error| Verdict::Fails(Mistake::new(error))) {
            Verdict::Pending => {
                self.trial = Some((trial, candidate));
                return Ok(false);
            }
            Verdict::Fails(mistake) => {
                candidate.mistakes.push(mistake);
                self.refuse(candidate.mistakes, candidate.notes);
            }
            Verdict::Works => {
                let Candidate { outfit, controls, mistakes, notes } = candidate;
                (self.outfit, self.controls) = (Some(outfit), controls.clone());
                self.dress()?;
                self.reports.push(Report::Compiled { mistakes, controls: Some(controls), notes });
            }
        }
        trial.end();
        Ok(true)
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
