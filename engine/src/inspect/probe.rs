//! The value of an expression, at a line and a pixel or a vertex.

use glam::UVec2;

use super::aim::{Aim, At, Spot, nothing_at};
use super::lens::{self, Instrument, Lens};
use super::roster::Roster;
use crate::glsl::instrument::Watch;
use crate::render::{Painter, Pass};
use crate::{Error, Result};

/// How many of the earlier passes through a line are read.
const MOST_PASSES: u32 = 16;

/// A question for [`Frame::probe`](crate::Frame::probe) or [`Frame::show`](crate::Frame::show): what is this
/// expression, just after this line?
///
/// ```
/// # use trefoil::prelude::*;
/// let material = Material::shader(Shader::fragment(
///     "void main() {
///          vec2 p = floor(gl_FragCoord.xy);
///          gl_FragColor = vec4(p / 64.0, 0.0, 1.0);
///      }",
/// ));
/// let mut answer = trefoil::Answer::default();
/// Headless::new(64, 64)?.render(|frame| {
///     answer = frame.probe(trefoil::Probe::new(2, "p * 0.5").pixel(32, 32));
///     frame.draw(&Geometry::cube(1.0), &material, Vec3::ZERO);
/// })?;
/// assert_eq!(answer.take().unwrap()?.to_string(), "p * 0.5 = vec2(16.0, 15.5)");
/// # Ok::<(), trefoil::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Probe {
    line: u32,
    expression: String,
    is_result: bool,
    aim: Aim,
}

/// What a [`Probe`] read. It prints as `p = vec2(0.25, -0.5)`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// The expression.
    pub expression: String,
    /// Its GLSL type.
    pub ty: String,
    /// Its value as GLSL, the last time that the line was reached.
    pub value: String,
    /// The numbers in that value; a matrix's by columns.
    pub numbers: Vec<f64>,
    /// How often the line was reached, as in a loop or in a function that is called twice.
    pub passes: u32,
    /// The value at each of the first 16 passes.
    pub history: Vec<String>,
    /// Whether the pixel is discarded. The shader is run on past `discard`, as if it were not there.
    pub discarded: bool,
    /// The name of the object that was read.
    pub object: String,
}

impl std::fmt::Display for Reading {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} = {}", self.expression, self.value)
    }
}

impl Probe {
    /// Asks about a line of the fragment shader, at the middle of the picture.
    ///
    /// Lines are counted as in messages: from 1, and for [`glsl!`](crate::glsl!) in the Rust file. On a line that
    /// returns, the value is that just before it does. Line 0 is the end of `main`.
    pub fn new(line: u32, expression: impl Into<String>) -> Self {
        Probe { line, expression: expression.into(), is_result: false, aim: Aim::new(At::Pixel(None)) }
    }

    /// Asks for what the shader gives out, under whatever name and wherever it returns: a pixel's colour, or a vertex's
    /// `gl_Position`.
    pub fn result() -> Self {
        Probe { is_result: true, ..Self::new(0, "result") }
    }

    /// At this pixel, counted from the top left. The nearest object there that runs a shader of yours is read.
    pub fn pixel(mut self, x: u32, y: u32) -> Self {
        self.aim.at = At::Pixel(Some(UVec2::new(x, y)));
        self
    }

    /// In the vertex shader, at the vertex with this index, of the first object that runs a shader of yours.
    pub fn vertex(mut self, index: u32) -> Self {
        self.aim.at = At::Vertex(index);
        self
    }

    /// In the file whose path ends so: one shader among several, or a file that it includes.
    pub fn file(mut self, name: impl Into<String>) -> Self {
        self.aim.file = Some(name.into());
        self
    }

    /// Only in nodes of this name. Ask before the scene is drawn.
    pub fn object(mut self, name: impl Into<String>) -> Self {
        self.aim.object = Some(name.into());
        self
    }

    fn watch(&self) -> Watch {
        Watch {
            stage: self.aim.stage(),
            file: self.aim.file.clone(),
            line: self.line,
            expression: self.expression.clone(),
            is_result: self.is_result,
        }
    }

    pub(super) fn read(&self, painter: &mut Painter, pass: &Pass, roster: &Roster) -> Result<Reading> {
        let (Spot { object, name, film, vertex, place, .. }, watch) =
            (self.aim.find(painter, pass, roster)?, self.watch());
        let nothing = || nothing_at(&place);
        let layout = Lens::new(pass, None).built(painter, object).ok_or_else(nothing)??.text.report_value(&watch)?;
        let lens = Lens::new(pass, Instrument::Value(&watch)).changing(|state| state.stencil = None);
        lens.built(painter, object).ok_or_else(nothing)??;

        let mut ask = |pass: i32, words: i32, discarded: bool| {
            film.expose(painter, [(object, lens.clone().asking([pass, words, discarded.into(), vertex]))])
        };
        let discarded = ask(0, -1, false)?[0] == 0;
        let [1, passes, ..] = ask(0, -1, discarded)?[..] else { return Err(nothing()) };
        if passes == 0 {
            let why = "a branch or a `return` passes it by, or its function is not called";
            let line = if self.line == 0 { "the end of `main`".into() } else { format!("line {}", self.line) };
            return Err(Error::NotFound(format!("{line} is not reached for {place}: {why}")));
        }
        let mut read = |pass: i32| -> Result<Vec<u32>> {
            let fours = (0..layout.words().div_ceil(4)).map(|four| ask(pass, four as i32, discarded));
            Ok(fours.collect::<Result<Vec<_>>>()?.concat())
        };
        let last = read(i32::MAX)?;
        let history =
            (0..passes.min(MOST_PASSES)).map(|pass| Ok(layout.spell(&read(pass as i32)?))).collect::<Result<_>>()?;
        Ok(Reading {
            expression: self.expression.clone(),
            value: layout.spell(&last),
            numbers: layout.numbers(&last),
            ty: layout.type_name,
            passes,
            history,
            discarded,
            object: name,
        })
    }

    pub(super) fn show(&self, painter: &mut Painter, pass: &Pass, roster: &Roster) -> Result<()> {
        let (mut candidates, watch) = (self.aim.candidates(painter, pass, &roster.subjects(pass))?, self.watch());
        let lens = Lens::new(pass, Instrument::Color(&watch));
        let shown = lens.over(pass);
        let first = candidates.keys().next().copied();
        candidates.retain(|&object, _| painter.builds(&shown, object));
        if let Some(object) = first.filter(|_| candidates.is_empty()) {
            // Once more by hand, for the whole message.
            let plain = Lens::new(pass, None).built(painter, object).transpose()?;
            plain.map(|mut built| built.text.show_value(&watch)).transpose()?;
            return Ok(lens.built(painter, object).transpose().map(drop)?);
        }
        let through = |object| if candidates.contains_key(&object) { lens.clone() } else { Lens::new(pass, None) };
        lens::draw(painter, pass, pass.objects_in_order().into_iter().map(|object| (object, through(object))))
    }
}
