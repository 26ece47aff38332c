//! The type checker for GLSL ES, whose job is to explain.
//!
//! It walks a stage's syntax tree. What is at fault becomes [`Type::Unknown`], which suits every use, so a fault has no
//! echo. It never keeps a shader from being drawn: it explains a driver's refusal and warns of a browser's, and its
//! [`Analysis`] serves those who rewrite a shader or show it. `advice` words the faults and proposes remedies, which
//! `review` tries. The other modules hold the language's rules.

mod advice;
mod analysis;
mod broken;
mod browser;
mod built_ins;
mod call;
mod declaration;
mod expression;
mod function;
mod link;
mod operator;
mod qualifier;
mod scope;
mod statement;
mod survey;
#[cfg(all(test, feature = "diagnostics"))]
mod tests;
mod types;

use std::ops::Range;

pub(super) use self::advice::{Advice, Remedy};
pub(crate) use self::analysis::{Analysis, Storage, Symbol, SymbolKind};
use self::analysis::{Facts, Value};
pub(crate) use self::built_ins::overloads;
use self::scope::Scopes;
pub(crate) use self::survey::{Statement, TYPE_OF};
pub(crate) use self::types::{Scalar, Type};
use super::emit::CORE_EXTENSIONS;
use super::file::Role;
use super::fix::Mark;
use super::stage::Language;
use super::syntax::{self, ExpressionId, Tree};
use super::token::{Span, Token, text_at};
use super::{Diagnostic, Program, Stage, StageKind};

/// No more faults than this are noted in a stage.
pub(super) const MAX_FAULTS: usize = 100;

/// Wording a fault costs far more than finding it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wording {
    None,
    First,
    All,
}

pub(super) struct Fault {
    /// Tells it from the others, before and after an edit.
    pub mark: Mark,
    pub stage: StageKind,
    token: usize,
    is_users: bool,
    /// The text cannot be parsed here.
    pub is_flaw: bool,
    pub advice: Option<Advice>,
}

/// What checking a program finds.
pub(super) struct Findings {
    pub faults: Vec<Fault>,
    /// Faults in the engine's own text, which are not told while the user's has any.
    pub untold: Vec<Fault>,
    /// Nothing in it is beyond the checker.
    pub is_sure: bool,
    warnings: Vec<Diagnostic>,
    /// The first thing that only a browser is sure to refuse.
    refusal: Option<Diagnostic>,
}

struct Checker<'a> {
    stage: &'a Stage,
    other: &'a Stage,
    tokens: &'a [Token],
    tree: &'a Tree,
    wording: Wording,
    facts: Facts,
    scopes: Scopes<'a>,
    /// The types that a `precision` statement has named.
    precisions: Vec<Type>,
    /// For each output of a fragment shader, where it is named if it has no location.
    outputs: Vec<Option<usize>>,
    /// The top-level item that is being read.
    item: Range<usize>,
    /// The simple statement, or the condition, that is being read.
    part: Range<usize>,
    body: function::Body,
    faults: Vec<Fault>,
    warnings: Vec<Diagnostic>,
    refusal: Option<Diagnostic>,
    /// The shader may be right, but is beyond the checker: it uses an extension, or nests too deep.
    is_unsure: bool,
}

impl Program {
    /// The program's first fault, with no fix, or else its warnings.
    pub fn check(&self) -> Result<Vec<Diagnostic>, Diagnostic> {
        let findings = self.examine(Wording::First);
        findings.first().map_or_else(|| Ok(findings.all_warnings()), Err)
    }

    pub(super) fn examine(&self, wording: Wording) -> Findings {
        let mut findings = examine([&self.vertex, &self.fragment], wording);
        if let Err(fault) = self.places_vertices()
            && findings.faults.iter().all(|fault| fault.stage == StageKind::Fragment)
        {
            let (mark, advice) = (Mark { file: self.vertex.name.clone(), position: (0, 0) }, Some(fault.into()));
            findings.faults.push(Fault {
                mark,
                stage: StageKind::Vertex,
                token: 0,
                is_users: true,
                is_flaw: false,
                advice,
            });
        }
        findings
    }
}

fn examine([vertex, fragment]: [&Stage; 2], wording: Wording) -> Findings {
    let trees = [vertex, fragment].map(syntax::parse);
    let vertex = Checker::run(vertex, fragment, &trees[0], wording);
    let mut fragment = Checker::run(fragment, vertex.stage, &trees[1], wording);
    let is_sure = !vertex.is_unsure && !fragment.is_unsure;
    if is_sure && !vertex.stage.is_draft(super::draft::UNPAIRED) {
        fragment.link(&vertex);
    }
    let all: Vec<Fault> = vertex.faults.into_iter().chain(fragment.faults).collect();
    // The engine's own text is at fault only for what the user's does to it.
    let has_users = all.iter().any(|fault| fault.is_users);
    let (faults, mut untold): (Vec<_>, Vec<_>) = all.into_iter().partition(|fault| fault.is_users || !has_users);
    untold.retain(|fault| !fault.is_flaw);
    let warnings = if is_sure { [vertex.warnings, fragment.warnings].concat() } else { Vec::new() };
    Findings { faults, untold, is_sure, warnings, refusal: vertex.refusal.or(fragment.refusal).filter(|_| is_sure) }
}

impl Findings {
    fn first(&self) -> Option<Diagnostic> {
        self.faults.iter().find_map(|fault| fault.advice.as_ref()).map(Advice::without_fix)
    }

    pub fn all_warnings(&self) -> Vec<Diagnostic> {
        self.warnings.iter().cloned().chain(self.refusal.clone().map(browser::warning)).collect()
    }
}

impl<'a> Checker<'a> {
    fn run(stage: &'a Stage, other: &'a Stage, tree: &'a Tree, wording: Wording) -> Self {
        let unknown = |(id, expression): (usize, &syntax::Expression)| Value {
            id: ExpressionId(id),
            ty: Type::Unknown,
            tokens: expression.tokens.clone(),
            constant: true,
            variable: None,
        };
        let values = tree.expressions.iter().enumerate().map(unknown).collect();
        let mut checker = Checker {
            stage,
            other,
            tokens: &stage.tokens,
            tree,
            wording,
            facts: Facts { values, symbols: Vec::new(), names: vec![None; stage.tokens.len()] },
            scopes: Scopes::default(),
            precisions: Vec::new(),
            outputs: Vec::new(),
            item: 0..0,
            part: 0..0,
            body: function::Body::default(),
            faults: Vec::new(),
            warnings: Vec::new(),
            refusal: None,
            is_unsure: false,
        };
        for (name, ty, storage) in built_ins::variables(stage.kind) {
            checker.introduce(name, Symbol { storage, ..Symbol::new(name, SymbolKind::Variable, ty, None) });
        }
        for item in &tree.items {
            checker.item = item.tokens.clone();
            checker.statement(item);
        }
        checker.part = 0..0;
        checker.all_functions_defined();
        checker.braces_pair_up();
        if checker.gives_words() {
            checker.words_suit_a_browser();
            checker.note_swallowed_line();
        }
        checker
    }

    fn gives_words(&self) -> bool {
        cfg!(feature = "diagnostics") && self.wording != Wording::None
    }

    /// Notes a fault at a token.
    fn report(&mut self, at: usize, word: impl FnOnce(&Self) -> Advice) {
        if self.is_unsure || self.faults.len() >= MAX_FAULTS {
            return;
        }
        let fault = self.new_fault(at, None);
        if self.faults.iter().all(|known| known.mark != fault.mark) {
            let is_first = self.faults.iter().all(|fault| !fault.is_users);
            let is_worded = self.gives_words() && (is_first || self.wording == Wording::All);
            let advice = is_worded.then(|| self.with_common_remedies(word(self)));
            self.faults.push(Fault { advice, ..fault });
        }
    }

    fn new_fault(&self, token: usize, advice: Option<Advice>) -> Fault {
        let (files, span) = (&self.stage.files, self.span(&(token..token + 1)));
        // What the end of a patch lacks is found at the chunk after it.
        let before = || files.in_users_text(self.tokens.get(token.checked_sub(1)?)?.span.after());
        let (shown, is_users) = files.in_users_text(span).or_else(before).map_or((span, false), |shown| (shown, true));
        let file = files.of(shown);
        let mark = Mark { file: file.name.clone(), position: file.position((shown.line, shown.start), shown.start) };
        Fault { mark, stage: self.stage.kind, token, is_users, is_flaw: false, advice }
    }

    /// An extension may declare names that the checker has never heard of.
    fn may_be_extended(&self) -> bool {
        let is_unknown =
            |line: &Vec<_>| text_at(line, 0) == "extension" && !CORE_EXTENSIONS.contains(&text_at(line, 1));
        self.stage.directives.iter().any(is_unknown)
    }

    /// Notes a fault that an extension would explain away.
    fn doubt(&mut self, at: usize, word: impl FnOnce(&Self) -> Advice) {
        self.is_unsure |= self.may_be_extended();
        self.report(at, word);
    }

    /// Notes a fault that takes no remedy.
    fn refuse_at(&mut self, at: usize, message: String, help: &str) {
        self.report(at, |this| this.fault_at(at, message).otherwise(help));
    }

    fn warn(&mut self, word: impl FnOnce(&Self) -> Advice) {
        if self.gives_words() && self.warnings.len() < MAX_FAULTS {
            self.warnings.push(word(self).without_fix().into_warning());
        }
    }

    fn text(&self, index: usize) -> &'a str {
        text_at(self.tokens, index)
    }

    /// The text of the token before this one.
    fn previous(&self, index: usize) -> &'a str {
        self.text(index.wrapping_sub(1))
    }

    fn is_name(&self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(Token::is_name)
    }

    fn is_old(&self) -> bool {
        self.stage.language == Language::Es100
    }

    /// Whether the token is the user's, in a raw 3.00 shader, where nothing of 1.00 is left.
    fn is_strictly_modern(&self, index: usize) -> bool {
        self.stage.language == Language::Es300 && self.role(index) == Role::User
    }

    fn is_fragment(&self) -> bool {
        self.stage.kind == StageKind::Fragment
    }

    fn role(&self, index: usize) -> Role {
        self.stage.files.role(self.span(&(index..index + 1)))
    }

    /// Where the tokens start; past the last token, the end of the text.
    fn span(&self, tokens: &Range<usize>) -> Span {
        match self.tokens.get(tokens.clone()).filter(|tokens| !tokens.is_empty()) {
            Some(tokens) => super::preprocess::whole(tokens),
            None => self.tokens.last().map(|last| last.span.after()).unwrap_or_default(),
        }
    }
}
