//! What a click on the picture reads, and traces.

use serde::{Deserialize, Serialize};
use trefoil::{Answer, Ending, Frame, Probe, Reading, Result, Trace, Tracer};

use super::messages::Report;

#[derive(Deserialize)]
pub struct Click {
    x: u32,
    y: u32,
    /// The stage or the tab that makes the picture, and what it calls its colour.
    file: String,
    output: String,
    /// What the visitor asked for in so many words.
    asked: Option<Question>,
    /// What the cursor rests on, which need not be something that can be read.
    pointed: Option<Question>,
}

#[derive(Deserialize)]
struct Question {
    file: String,
    /// 0 is the end of `main`.
    line: u32,
    expression: String,
}

/// The answers that come with the next frame.
pub struct Pending {
    output: String,
    /// Of each list, the first that can be read counts.
    colour: Vec<Answer<Reading>>,
    pointed: Vec<Answer<Reading>>,
    asked: Option<Answer<Reading>>,
    trace: Answer<Trace>,
}

impl Click {
    pub fn ask(self, frame: &mut Frame) -> Pending {
        let mut ask = |probe: Probe, file: &str| frame.probe(probe.file(file).pixel(self.x, self.y));
        // A buffer that is shown as the picture loses its alpha on the way out.
        let mut colour =
            Vec::from_iter(self.file.starts_with("Buffer").then(|| ask(Probe::new(0, &self.output), &self.file)));
        colour.push(ask(Probe::result(), &self.file));
        // A uniform or a varying is declared where no code runs.
        let pointed =
            self.pointed.iter().flat_map(|it| [it.line, 0].map(|line| (Probe::new(line, &it.expression), &it.file)));
        let pointed = pointed.map(|(probe, file)| ask(probe, file)).collect();
        let asked = self.asked.map(|it| ask(Probe::new(it.line, it.expression), &it.file));
        Pending { output: self.output, colour, pointed, asked, trace: frame.trace(Tracer::pixel(self.x, self.y)) }
    }
}

impl Pending {
    pub fn reports(self) -> impl Iterator<Item = Report> {
        let first = |answers: Vec<Answer<Reading>>| answers.iter().filter_map(Answer::take).reduce(Result::or);
        let lines = match first(self.colour) {
            Some(Ok(colour)) => {
                let pointed = first(self.pointed).and_then(Result::ok).filter(|it| it.expression != self.output);
                let others = self.asked.and_then(|asked| asked.take()).into_iter().chain(pointed.map(Ok));
                let others = others.map(|reading| reading.map_or_else(|error| error.to_string(), |it| describe(&it)));
                let fate = if colour.discarded { ", but this pixel is discarded" } else { "" };
                [format!("{} = {}{fate}", self.output, colour.value)].into_iter().chain(others).collect()
            }
            Some(Err(trefoil::Error::NotFound(_))) | None => vec!["Your shader draws nothing at that pixel.".into()],
            Some(Err(error)) => vec![error.to_string()],
        };
        [Report::Probed { text: lines.join("\n") }].into_iter().chain(self.trace.take().map(traced))
    }
}

fn describe(reading: &Reading) -> String {
    match reading.passes {
        0 | 1 => reading.to_string(),
        passes => format!("{reading}\nthe line runs {passes} times: {}", reading.history.join(", ")),
    }
}

#[derive(Serialize)]
pub struct Step {
    file: String,
    line: u32,
    name: String,
    value: String,
}

/// What there is to say of a step, counted from 0.
#[derive(Serialize)]
pub struct Mark {
    step: usize,
    text: String,
}

fn traced(trace: Result<Trace>) -> Report {
    let trace = match trace {
        Ok(trace) => trace,
        // The reading says so already.
        Err(trefoil::Error::NotFound(_)) => return Report::Traced { steps: Vec::new(), marks: Vec::new() },
        Err(error) => {
            return Report::Traced { steps: Vec::new(), marks: vec![Mark { step: 0, text: error.to_string() }] };
        }
    };
    let steps = trace.steps.iter().map(|step| Step {
        file: step.file().into(),
        line: step.line(),
        name: step.name().into(),
        value: step.value(),
    });
    let bad_numbers = trace.bad_numbers.iter().map(|bad| Mark { step: bad.step, text: bad.to_string() });
    let ending =
        (trace.ending != Ending::Finished).then(|| Mark { step: trace.steps.len(), text: trace.ending.to_string() });
    Report::Traced { steps: steps.collect(), marks: bad_numbers.chain(ending).collect() }
}
