//! What names stand for.

use std::collections::BTreeMap;

use super::types::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Storage {
    Plain,
    Const,
    /// A built-in input, or a `const` parameter.
    Given,
    Uniform,
    Input,
    Output,
}

/// Places are indices of the stage's tokens; what is built in has none.
#[derive(Clone)]
pub(super) struct Variable {
    pub ty: Type,
    pub storage: Storage,
    pub at: Option<usize>,
    pub flat: bool,
    /// A constant whole number's value.
    pub value: Option<i64>,
    pub first_use: Option<usize>,
    pub written: bool,
}

#[derive(Clone)]
pub(super) struct Function {
    pub returns: Type,
    pub parameters: Vec<Type>,
    /// The indices of the `out` and `inout` parameters.
    pub outputs: Vec<usize>,
    pub at: Option<usize>,
    pub has_body: bool,
    pub first_call: Option<usize>,
}

#[derive(Clone)]
pub(super) enum Symbol {
    Variable(Variable),
    Functions(Vec<Function>),
    Struct(Type, usize),
}

impl Variable {
    pub fn new(ty: Type, storage: Storage, at: Option<usize>) -> Self {
        Variable { ty, storage, at, flat: false, value: None, first_use: None, written: false }
    }
}

impl Function {
    pub fn built_in(returns: Type, parameters: Vec<Type>) -> Self {
        Function { returns, parameters, outputs: Vec::new(), at: None, has_body: true, first_call: None }
    }
}

impl Symbol {
    pub fn at(&self) -> Option<usize> {
        match self {
            Symbol::Variable(variable) => variable.at,
            Symbol::Functions(forms) => forms.first()?.at,
            Symbol::Struct(_, at) => Some(*at),
        }
    }
}

/// The scopes that are open, the global one first.
#[derive(Default)]
pub(super) struct Scopes<'a> {
    globals: BTreeMap<&'a str, Symbol>,
    locals: Vec<BTreeMap<&'a str, Symbol>>,
    /// Where each name was last declared in a scope that has since ended.
    pub ended: BTreeMap<&'a str, usize>,
}

impl<'a> Scopes<'a> {
    pub fn open(&mut self) {
        self.locals.push(BTreeMap::new());
    }

    pub fn close(&mut self) {
        let ended = self.locals.pop().into_iter().flatten();
        self.ended.extend(ended.filter_map(|(name, symbol)| Some((name, symbol.at()?))));
    }

    pub fn is_global(&self) -> bool {
        self.locals.is_empty()
    }

    pub fn innermost(&mut self) -> &mut BTreeMap<&'a str, Symbol> {
        self.locals.last_mut().unwrap_or(&mut self.globals)
    }

    pub fn get(&self, name: &str) -> Option<&Symbol> {
        self.locals.iter().rev().chain([&self.globals]).find_map(|scope| scope.get(name))
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Symbol> {
        self.locals.iter_mut().rev().chain([&mut self.globals]).find_map(|scope| scope.get_mut(name))
    }

    pub fn variable(&self, name: &str) -> Option<&Variable> {
        if let Some(Symbol::Variable(variable)) = self.get(name) { Some(variable) } else { None }
    }

    /// All that is in scope, innermost first.
    pub fn all(&self) -> impl Iterator<Item = (&'a str, &Symbol)> {
        self.locals.iter().rev().chain([&self.globals]).flatten().map(|(name, symbol)| (*name, symbol))
    }

    pub fn variables(&self) -> impl Iterator<Item = (&'a str, &Variable)> {
        self.all()
            .filter_map(|(name, symbol)| if let Symbol::Variable(one) = symbol { Some((name, one)) } else { None })
    }
}
