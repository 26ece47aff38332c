//! Rewrites that make a program list each value that it stores, for one pixel or vertex.
//!
//! One program reports that pixel's `inputs`. Another is run on them many times over, as `steps.glsl` says, with its
//! `stores` recorded and its `operations` checked for NaN.

mod inputs;
mod operations;
mod stores;

use std::ops::Range;
use std::sync::Arc;

use self::inputs::Inputs;
pub(crate) use self::operations::{Operation, Scrutiny};
pub(crate) use self::stores::Store;
use crate::glsl::check::Analysis;
use crate::glsl::edits::Edits;
use crate::glsl::file::File;
use crate::glsl::syntax::{ExpressionId, StatementKind};
use crate::glsl::token::spell;
use crate::glsl::{Diagnostic, Program, Role, Stage, StageKind, source_name};

/// The uniform that is given the words of the inputs.
pub(crate) const INPUTS: &str = "trefoil_inputs";
/// How many texels of the stream a row of the target holds.
pub(crate) const ROW: u32 = 64;
/// How many texels before the stream are its summary.
pub(crate) const SUMMARY: u32 = 5;
pub(crate) const MOST_TEXELS: u32 = 1 << 19;
/// Of all loops together. Mesa's software drivers end them in silence at 65,535.
pub(crate) const MOST_ROUNDS: u32 = 60_000;

/// A line of the user's.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    pub file: Arc<str>,
    pub number: u32,
}

/// What the numbers in a stream stand for. Each list is counted from 1.
pub(crate) struct Legend {
    pub stores: Vec<Arc<Store>>,
    pub operations: Vec<Operation>,
    /// A built-in material's has no line.
    pub discards: Vec<Option<Line>>,
    pub files: Vec<File>,
    /// How many words the inputs take.
    pub inputs: usize,
    /// How many pixels each way answer with one texel: 2 if the shader takes derivatives, else 1.
    pub spread: u32,
}

impl Program {
    /// Makes the stage report its inputs, as a probe's value is reported.
    pub fn report_inputs(&mut self, kind: StageKind) -> Result<(), Diagnostic> {
        self.modernize();
        let inputs = Inputs::of(self.stage(kind), &self.analysis_to_trace(kind)?)?;
        let stage = self.stage_mut(kind);
        // Only these can change which of an object's fragments is seen.
        if !["discard", "gl_FragDepth", "gl_FragDepthEXT"].iter().any(|word| stage.mentions(word)) {
            stage.rename("main", "trefoil_unused");
            let empty = stage.generate("void main() {}")?;
            stage.tokens_mut().extend(empty);
        }
        stage.wrap_around("", &inputs.stores(), "")?;
        self.report_words(kind, inputs.words(), |_| "trefoil_answer()".into())
    }

    /// Makes the stage take its inputs from a uniform, and report its steps.
    pub fn report_steps(&mut self, kind: StageKind, scrutiny: Scrutiny) -> Result<Legend, Diagnostic> {
        self.modernize();
        let analysis = self.analysis_to_trace(kind)?;
        let stage = self.stage_mut(kind);
        let inputs = Inputs::of(stage, &analysis)?;
        let mut plan = Plan::new(stage, &analysis);
        plan.record_statements();
        let checked = plan.operations_to_check(scrutiny);
        // The outermost first.
        for id in plan.expressions().rev() {
            plan.keep_operand(id);
            plan.record_store(id);
            if checked.contains(&id) {
                plan.check_operation(id, scrutiny);
            }
        }
        let Plan { edits, stores, operations, declarations, first, .. } = plan;
        let legend = Legend {
            stores,
            operations,
            discards: stage.discards().map(|index| stage.line_of(index)).collect(),
            files: stage.users_files().cloned().collect(),
            inputs: inputs.words(),
            spread: 1 + u32::from(inputs.has_slopes),
        };

        edits.apply(stage);
        stage.call_in_place_of_discards()?;
        let loads = inputs.take_from_uniform(stage)?;
        let sizes =
            [("ROW", ROW), ("MOST_TEXELS", MOST_TEXELS), ("MOST_ROUNDS", MOST_ROUNDS), ("SPREAD", legend.spread)];
        let sizes = sizes
            .into_iter()
            .chain([("INPUTS", legend.inputs as u32 / 4), ("KEEPS_STEPS", (scrutiny == Scrutiny::Risky).into())]);
        let defines: String = sizes.map(|(name, value)| format!("#define {name} {value}\n")).collect();
        stage.prepend(&[&defines, include_str!("steps.glsl"), &declarations.concat()].concat())?;
        let begin = |pixel: &str| format!("vec2 trefoil_away = trefoil_begin({pixel}); {loads} {first}");
        if kind == StageKind::Fragment {
            stage.silence_outputs()?;
            let (before, after) = (begin("ivec2(gl_FragCoord.xy)"), "trefoil_report = trefoil_answer();");
            stage.wrap_around("out uvec4 trefoil_report;", &before, after)?;
            self.vertex.replace_all(include_str!("cover.vert"))?;
        } else {
            let pixel = format!("ivec2(gl_VertexID % {ROW}, gl_VertexID / {ROW})");
            stage.wrap_around("", &begin(&pixel), "")?;
            let place = format!("(vec2({pixel}) + 0.5) / vec2({ROW}, trefoil_ask.w) * 2.0 - 1.0");
            self.relay("trefoil_answer()", &format!("gl_Position = vec4({place}, 0.0, 1.0);"))?;
        }
        Ok(legend)
    }

    fn analysis_to_trace(&self, kind: StageKind) -> Result<Analysis, Diagnostic> {
        let (stage, analysis) = (self.stage(kind), self.stage(kind).analyse());
        let beyond = || {
            let broken = analysis.tree.statements().find(|(it, _)| matches!(it.kind, StatementKind::Broken(_)));
            let fault = Diagnostic::new("this shader is too unusual to trace")
                .with_note("a trace cannot follow an extension, a declaration in a condition, or very deep nesting");
            match broken.and_then(|(it, _)| stage.files.in_users_text(stage.tokens.get(it.tokens.start)?.span)) {
                Some(span) => fault.at(&stage.files, span, ""),
                None => fault.in_file(&stage.name),
            }
        };
        if analysis.is_sound() { Ok(analysis) } else { Err(self.check().err().unwrap_or_else(beyond)) }
    }
}

/// The changes that make a stage report its steps.
struct Plan<'a> {
    stage: &'a Stage,
    analysis: &'a Analysis,
    edits: Edits,
    stores: Vec<Arc<Store>>,
    operations: Vec<Operation>,
    /// The stores that were recorded with their statements.
    recorded: foldhash::HashSet<ExpressionId>,
    /// The operands of checked operations.
    operands: foldhash::HashSet<ExpressionId>,
    /// What the edits need declared.
    declarations: Vec<String>,
    /// The statements that record the globals' first values.
    first: String,
}

impl<'a> Plan<'a> {
    fn new(stage: &'a Stage, analysis: &'a Analysis) -> Self {
        let (edits, stores, operations, recorded, operands, declarations, first) = Default::default();
        Plan { stage, analysis, edits, stores, operations, recorded, operands, declarations, first }
    }

    fn expressions(&self) -> impl DoubleEndedIterator<Item = ExpressionId> + use<> {
        (0..self.analysis.tree.expressions.len()).map(ExpressionId)
    }

    fn text(&self, token: usize) -> &'a str {
        &self.stage.tokens[token].text
    }

    fn is_users(&self, token: usize) -> bool {
        self.stage.files.role(self.stage.tokens[token].span) == Role::User
    }

    /// The tokens with the user's names, shortened if they are many.
    fn quote(&self, tokens: &Range<usize>) -> String {
        const LONGEST: usize = 40;
        let shown = &self.stage.tokens[tokens.start..tokens.end.min(tokens.start + LONGEST)];
        format!("{}{}", source_name(&spell(shown)), if tokens.len() > LONGEST { " ..." } else { "" })
    }
}

impl Stage {
    pub fn users_files(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| file.role == Role::User)
    }

    /// The user's line that a token stands on, or that includes it.
    fn line_of(&self, token: usize) -> Option<Line> {
        let span = self.files.in_users_text(self.tokens[token].span)?;
        Some(Line { file: self.files.of(span).name.as_str().into(), number: self.files.of(span).line_number(span) })
    }
}
