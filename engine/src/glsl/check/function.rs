//! Declarations of functions.

use super::declaration::Head;
use super::scope::{Function, Storage, Symbol, Variable};
use super::types::Type;
use super::{Checked, Checker, built_ins};
use crate::glsl::file::Role;
use crate::glsl::{Diagnostic, nearest};

/// What is known of the function whose body is being read.
#[derive(Default)]
pub(super) struct Body {
    /// Where it is named, and its signature.
    pub function: Option<(usize, Function)>,
    pub returned: bool,
    pub loops: usize,
    pub switches: usize,
}

impl Checker<'_> {
    pub(super) fn function(&mut self, head: Head) -> Checked {
        let at = self.new_name()?;
        let name = self.text(at);
        if !self.scopes.is_global() {
            let defines =
                crate::glsl::token::closing(self.tokens, self.at).is_some_and(|end| self.text(end + 1) == "{");
            return Err(match defines {
                true => self.fault_at(at, "a function cannot be defined inside another").with_help("move it above"),
                false => self
                    .fault_at(self.at, format!("`{name}` needs an `=` before its value"))
                    .with_help(format!("write `{0} {name} = {0}(...);`", head.ty)),
            }
            .into());
        }
        if head.storage != Storage::Plain {
            let fault = self.fault_at(
                head.qualifiers.start,
                format!("the function `{name}` cannot be `{}`", self.text(head.qualifiers.start)),
            );
            return Err(fault.with_help("delete that word, or finish the declaration that it starts").into());
        }
        let mut function = Function { at: Some(at), ..Function::built_in(head.ty, Vec::new()) };
        let named = self.parameters(&mut function)?;
        function.has_body = self.peek() != ";";
        if name == "main" && (function.returns != Type::Void || !function.parameters.is_empty()) {
            let fault = self.fault_at(at, "`main` takes nothing and returns nothing");
            let result = if self.is_fragment() { "gl_FragColor" } else { "gl_Position" };
            return Err(fault.with_help(format!("write `void main()`, and assign the result to `{result}`")).into());
        }
        self.declare_function(at, function.clone())?;
        if self.take(";") {
            return Ok(());
        }
        self.scopes.open();
        for (at, variable) in named {
            self.declare(at, Symbol::Variable(variable))?;
        }
        let returns = function.returns.clone();
        self.body = Body { function: Some((at, function)), ..Body::default() };
        self.braces()?;
        self.scopes.close();
        if returns != Type::Void && !self.body.returned {
            let fault = self.fault_at(at, format!("`{name}` must return {}, but has no `return`", returns.a()));
            return Err(fault.with_help("end it with `return ...;`, or declare it `void`").into());
        }
        Ok(())
    }

    /// Reads the list in brackets, and returns the parameters that have names.
    fn parameters(&mut self, function: &mut Function) -> Checked<Vec<(usize, Variable)>> {
        let mut named = Vec::new();
        self.expect("(")?;
        if self.text(self.at + 1) == ")" {
            self.take("void");
        }
        while !self.take(")") {
            if !function.parameters.is_empty() && !self.take(",") {
                return Err(self.missing(")").into());
            }
            let qualifiers = self.qualifiers();
            let mut ty = self.ty(&qualifiers)?;
            if !matches!(self.peek(), "," | ")") {
                let at = self.new_name()?;
                ty = self.sized(ty)?;
                let storage = if self.find(&qualifiers, "const").is_some() { Storage::Given } else { Storage::Plain };
                named.push((at, Variable::new(ty.clone(), storage, Some(at))));
            }
            if self.find(&qualifiers, "out").or(self.find(&qualifiers, "inout")).is_some() {
                function.outputs.push(function.parameters.len());
            }
            function.parameters.push(ty);
        }
        Ok(named)
    }

    fn declare_function(&mut self, at: usize, new: Function) -> Checked {
        let name = self.text(at);
        if !self.is_old() && built_ins::function_names().any(|own| own == name) {
            let fault = self.fault_at(at, format!("`{name}` is already a built-in function"));
            return Err(fault.with_help("give yours another name, or delete it and use the built-in one").into());
        }
        let Some(Symbol::Functions(forms)) = self.scopes.get_mut(name) else {
            return self.declare(at, Symbol::Functions(vec![new]));
        };
        match forms.iter_mut().find(|old| old.parameters == new.parameters) {
            None => forms.push(new),
            Some(old) if old.returns == new.returns && !(old.has_body && new.has_body) => old.has_body |= new.has_body,
            Some(old) => {
                let earlier = old.at;
                return Err(self.declared_twice(at, earlier).into());
            }
        }
        Ok(())
    }

    pub(super) fn all_functions_defined(&self) -> Checked {
        let functions = || {
            self.scopes.all().filter_map(|(name, symbol)| match symbol {
                Symbol::Functions(forms) => Some(forms.iter().map(move |form| (name, form))),
                _ => None,
            })
        };
        if let Some((name, form)) = functions().flatten().find(|(_, form)| !form.has_body && form.first_call.is_some())
        {
            let at = form.at.unwrap_or_default();
            let fault = self.fault_at(at, format!("`{name}` is declared and called, but never given a body"));
            return Err(fault.with_help("define it, with the same types of parameters").into());
        }
        if functions().flatten().any(|(name, form)| name == "main" && form.has_body) {
            return Ok(());
        }
        let message = format!("the {} shader has no `void main()`, where it would start", self.stage.kind.name());
        let uncalled = || functions().flatten().filter(|(_, form)| form.first_call.is_none());
        let own =
            || uncalled().filter_map(|(name, form)| Some((name, form.at.filter(|&at| self.role(at) == Role::User)?)));
        let intended = if self.is_fragment() { &["main", "mainImage"][..] } else { &["main"] };
        let typo = intended.iter().find_map(|meant| {
            let name = nearest(meant, own().map(|(name, _)| name))?;
            Some((*meant, own().find(|own| own.0 == name)?.1))
        });
        let entry = || own().filter(|&(_, at)| self.text(at - 1) == "void").max_by_key(|own| own.1);
        Err(match typo.or_else(|| Some(("main", entry()?.1))) {
            Some((meant, at)) => self.fault(at..at + 1, message, "this is never called").suggesting(Some(meant)),
            None => Diagnostic::new(message).in_file(&self.stage.name).with_help("add `void main() { ... }`"),
        }
        .into())
    }
}
