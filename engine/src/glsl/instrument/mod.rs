//! Rewrites that make a program report on itself, for probing, tracing and explaining.
//!
//! A program that reports numbers writes their bits to one `uvec4` output, and is asked by the uniform [`ASK`].

#[cfg(feature = "editor")]
mod loops;
mod site;
pub(crate) mod trace;
mod words;

use self::site::EXPRESSION;
pub(crate) use self::site::Watch;
pub(crate) use self::words::Layout;
use super::check::{Scalar, Type};
use super::token::Kind;
use super::{Diagnostic, Program, Stage, StageKind};

/// The `ivec4` uniform that says which answer is wanted. Each `.glsl` file here says what its components mean.
pub(crate) const ASK: &str = "trefoil_ask";

const READ: &str = include_str!("read.glsl");
const SHOW: &str = include_str!("show.glsl");
const FRAGMENTS: &str = include_str!("fragments.glsl");
const POSITIONS: &str = include_str!("positions.glsl");
const RELAY: &str = include_str!("relay.frag");

impl Program {
    /// Makes the program report the value of an expression. See `read.glsl`.
    pub fn report_value(&mut self, watch: &Watch) -> Result<Layout, Diagnostic> {
        self.modernize();
        if watch.is_result {
            return self.report_result(watch.stage);
        }
        let (site, ty) = self.site(watch)?;
        let layout =
            Layout::of(&ty, 256).map_err(|reason| Diagnostic::new(format!("`{}` {reason}", watch.expression)))?;
        let stage = self.stage_mut(watch.stage);
        let copy = format!("{} = ({EXPRESSION});", declaration(&ty, "trefoil_value"));
        stage.put(&site, &format!("if (trefoil_wanted()) {{ {copy} {} }}", layout.stores("trefoil_value")))?;
        self.report_words(watch.stage, layout.words(), |_| "trefoil_answer()".into()).map(|()| layout)
    }

    /// Makes the stage report what it gives out, however its `main` ends.
    fn report_result(&mut self, kind: StageKind) -> Result<Layout, Diagnostic> {
        self.report_words(kind, 4, |result| format!("trefoil_answer({result})"))?;
        Layout::of(&Type::vector(Scalar::Float, 4), 4).map_err(Diagnostic::new)
    }

    /// Makes the stage report `trefoil_words`, by the call that `answer` makes of its colour or its `gl_Position`.
    fn report_words(&mut self, kind: StageKind, count: usize, answer: fn(&str) -> String) -> Result<(), Diagnostic> {
        let (stage, read) = (self.stage_mut(kind), format!("#define WORDS {}\n{READ}", count.next_multiple_of(4)));
        if kind == StageKind::Fragment {
            stage.report(&format!("#define FRAGMENT\n{read}"), answer)
        } else {
            stage.prepend(&read)?;
            let place =
                "gl_Position = vec4(gl_VertexID == trefoil_ask.w && gl_InstanceID == 0 ? 0.0 : 9.0, 0.0, 0.0, 1.0);";
            self.relay(&answer("gl_Position"), place)
        }
    }

    /// Makes the fragment shader draw the value of an expression in place of its own colour.
    pub fn show_value(&mut self, watch: &Watch) -> Result<(), Diagnostic> {
        self.modernize();
        if watch.is_result {
            return Ok(());
        }
        let (site, ty) = self.site(watch)?;
        let color = match ty.shape().filter(|shape| !shape.is_matrix()).map(|shape| shape.rows) {
            Some(2) => format!("vec3(({EXPRESSION}), 0.0)"),
            Some(_) => format!("vec3(({EXPRESSION}))"),
            None => {
                let fault = Diagnostic::new(format!("`{}` is {}, which is no colour", watch.expression, ty.a()));
                return Err(fault.with_help("pick a number or a vector out of it"));
            }
        };
        let stage = self.stage_mut(watch.stage);
        stage.put(&site, &format!("trefoil_shown = vec4({color}, 1.0);"))?;
        stage.prepend("highp vec4 trefoil_shown = vec4(0.0);")?;
        let mut shown = "trefoil_shown";
        if watch.stage == StageKind::Vertex {
            self.vertex.wrap("out vec4 trefoil_passed;", "trefoil_passed = trefoil_shown;")?;
            self.fragment.prepend("in highp vec4 trefoil_passed;")?;
            shown = "trefoil_passed";
        }
        self.fragment.silence_outputs()?;
        self.fragment.wrap(SHOW, &format!("trefoil_show({shown});"))
    }

    /// Makes the fragment shader report what becomes of each fragment. See `fragments.glsl`.
    pub fn report_fragments(&mut self) -> Result<(), Diagnostic> {
        self.modernize();
        self.fragment.report(FRAGMENTS, |color| format!("trefoil_fate({color})"))
    }

    /// Makes the vertex shader, drawing points, report each `gl_Position`. See `positions.glsl`.
    pub fn report_positions(&mut self) -> Result<(), Diagnostic> {
        self.modernize();
        self.vertex.prepend(POSITIONS)?;
        self.relay("floatBitsToUint(gl_Position)", "gl_Position = trefoil_pixel();")
    }

    /// Sends an answer from the vertex shader, to the one pixel that `place` puts the point on.
    fn relay(&mut self, answer: &str, place: &str) -> Result<(), Diagnostic> {
        let after = format!("trefoil_relayed = {answer}; {place} gl_PointSize = 1.0;");
        self.vertex.wrap("flat out uvec4 trefoil_relayed;", &after)?;
        self.fragment.replace_all(RELAY)
    }
}

fn declaration(ty: &Type, name: &str) -> String {
    let numbers = ty.element().shape().is_some_and(|shape| shape.scalar != super::check::Scalar::Bool);
    format!("{}{ty} {name}", if numbers { "highp " } else { "" })
}

impl Stage {
    fn replace_all(&mut self, text: &str) -> Result<(), Diagnostic> {
        self.generate(text).map(|tokens| self.splice(0..self.tokens.len(), tokens))
    }

    fn wrap(&mut self, declarations: &str, after: &str) -> Result<(), Diagnostic> {
        self.wrap_around(declarations, "", after)
    }

    fn wrap_around(&mut self, declarations: &str, before: &str, after: &str) -> Result<(), Diagnostic> {
        self.wrap_main(None, declarations, before, after)
            .map_err(|reason| Diagnostic::new(format!("cannot look into this shader: {reason}")))
    }

    /// Makes `answer` the fragment shader's only output. It is given the colour that the shader wrote.
    fn report(&mut self, declarations: &str, answer: impl Fn(&str) -> String) -> Result<(), Diagnostic> {
        self.call_in_place_of_discards()?;
        self.prepend(include_str!("discard.glsl"))?;
        self.prepend(declarations)?;
        let color = self.silence_outputs()?;
        self.wrap("out uvec4 trefoil_report;", &format!("trefoil_report = {};", answer(&color)))
    }

    /// Lets the shader run on past `discard`, by calling `trefoil_discard` with [`Self::discard_site`]'s number.
    fn call_in_place_of_discards(&mut self) -> Result<(), Diagnostic> {
        let flag = self.generate("trefoil_discard(NUMBER)")?;
        let sites: Vec<usize> = self.discards().collect();
        for (number, &index) in sites.iter().enumerate().rev() {
            let mut call = flag.clone();
            call[2] = call[2].replaced(Kind::Number, &(number + 1).to_string());
            self.splice(index..index + 1, call);
        }
        Ok(())
    }

    fn discards(&self) -> impl Iterator<Item = usize> {
        let own = |&index: &usize| self.files.role(self.tokens[index].span) != super::Role::Generated;
        (0..self.tokens.len()).filter(|&index| self.tokens[index].is("discard")).filter(own)
    }

    /// The user's file and line of a `discard`, counting them from 1. `None` if it is a built-in material's.
    pub fn discard_site(&self, number: usize) -> Option<(&str, u32)> {
        let span = self.files.in_users_text(self.tokens[self.discards().nth(number.checked_sub(1)?)?].span)?;
        Some((&self.files.of(span).name, self.files.of(span).line_number(span)))
    }
}
