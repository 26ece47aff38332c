//! Obeys the page's commands in turn, and draws the shaders that last worked.

use std::collections::VecDeque;

use trefoil::prelude::*;
use trefoil::{Error, Result};

use super::choices::Choices;
use super::exhibit::Exhibit;
use super::messages::{Command, Report};
use super::mistakes::Mistake;
use super::outfit::{Fitted, Outfit, Shaders};
use super::readings::Pending;
use super::shapes::{self, SCREEN};
use super::trial::{self, Trial, Verdict};

/// An edit that is not worn until its trial is over, with what there is to say of it so far.
struct Candidate {
    fitted: Fitted,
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
    /// The last that worked.
    pub fitted: Option<Fitted>,
    pub choices: Choices,
    exhibit: Exhibit,
    shown_tab: String,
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
        if let Some(fitted) = &self.fitted {
            let shape = self.choices.shape(&fitted.outfit);
            if shape == SCREEN || self.framed.as_deref() != Some(shape) {
                frame.set_camera(shapes::camera(shape));
                self.framed = Some(shape.into());
            }
            self.exhibit.follow_camera(fitted, frame);
        }
        let chequer = self.chequer.take().map_or_else(shapes::chequer, Ok)?;
        chequer.set_transform(Mat3::from_scale(frame.size().as_vec2() / frame.pixel_ratio() / 32.0));
        self.exhibit.scene.surroundings.background = Some(Background::Picture(self.chequer.insert(chequer).clone()));
        frame.draw_scene(&mut self.exhibit.scene);
        Ok(std::mem::take(&mut self.reports))
    }

    fn obey(&mut self, command: Command, frame: &mut Frame) -> Result<()> {
        let is_edit = |command: &Command| matches!(command, Command::Shaders { .. } | Command::Shadertoy { .. });
        match command {
            // The page heeds only the answer to its last edit.
            _ if is_edit(&command) && self.commands.iter().any(is_edit) => self.refuse(Vec::new(), Vec::new()),
            Command::Shaders { vertex, fragment } => {
                let (shaders, note) = Shaders::new(vertex, fragment);
                let material = shaders.material("");
                self.try_on(Outfit::Shaders(shaders), &[material], Vec::from_iter(note.map(Into::into)))?;
            }
            Command::Shadertoy { json, media } => match Outfit::toy(&json, &media) {
                Ok(toy) => {
                    let tabs = Vec::from_iter(toy.tabs().into_iter().map(|(_, tab)| tab));
                    self.try_on(Outfit::Toy { json, media }, &tabs, toy.warnings())?;
                }
                Err(error) => self.refuse(vec![Mistake::new(error)], Vec::new()),
            },
            Command::Tab { name } => {
                self.exhibit.show_tab(&name)?;
                self.shown_tab = name;
            }
            Command::Shape { name } => {
                self.choices.choose_shape(name);
                self.framed = None;
                self.dress()?;
            }
            Command::Model { files } => match self.choices.choose_model(files) {
                Ok(dropped) => {
                    let (files, warnings) = (dropped.files.clone(), dropped.model.warnings().to_vec());
                    self.reports.push(Report::Opened { files, warnings });
                    self.framed = None;
                    self.dress()?;
                }
                Err(error) => self.reports.push(refusal(error)),
            },
            Command::Values { uniforms, pictures } => {
                self.choices.choose_values(uniforms, pictures);
                self.give_values();
            }
            Command::Click(click) => self.pending.push(click.ask(frame)),
        }
        Ok(())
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
        let fitted = Fitted::new(outfit, materials);
        let shape = self.choices.shape(&fitted.outfit);
        let (views, camera) = (Exhibit::each_view(&fitted.outfit, shape)?, shapes::camera(shape));
        let materials = Vec::from_iter(views.iter().flat_map(|view| view.materials.clone()));
        self.reports.extend(self.choices.give_values(&fitted, &materials).into_iter().map(refusal));
        let trial = Trial::new(views.into_iter().map(|view| view.scene).collect(), camera, fitted.outfit.has_loops())?;
        self.trial = Some((trial, Candidate { fitted, mistakes, notes }));
        Ok(())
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
                let Candidate { fitted, mistakes, notes } = candidate;
                let controls = Some(self.fitted.insert(fitted).controls.clone());
                self.dress()?;
                self.reports.push(Report::Compiled { mistakes, controls, notes });
            }
        }
        trial.end();
        Ok(true)
    }

    /// Makes the scene anew.
    fn dress(&mut self) -> Result<()> {
        let Some(Fitted { outfit, .. }) = &self.fitted else { return Ok(()) };
        let model = self.choices.model(outfit).map(|dropped| &dropped.model);
        self.exhibit = Exhibit::new(outfit, self.choices.shape(outfit), model)?;
        self.give_values();
        self.exhibit.show_tab(&self.shown_tab)
    }

    fn give_values(&mut self) {
        let Some(fitted) = &self.fitted else { return };
        self.reports.extend(self.choices.give_values(fitted, &self.exhibit.materials).into_iter().map(refusal));
    }
}

fn refusal(error: Error) -> Report {
    Report::Refused { error: error.to_string() }
}
