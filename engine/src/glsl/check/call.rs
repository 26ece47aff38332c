//! Calls of functions and of constructors.

use super::expression::Value;
use super::scope::{Function, Symbol};
use super::types::{Scalar, Shape, Type};
use super::{Checked, Checker, TYPE_OF, built_ins};
use crate::glsl::emit::modern_name;
use crate::glsl::token::Kind;

const DERIVATIVES: [&str; 3] = ["dFdx", "dFdy", "fwidth"];

impl<'a> Checker<'a> {
    fn arguments(&mut self) -> Checked<Vec<Value>> {
        let mut arguments = Vec::new();
        self.expect("(")?;
        if self.text(self.at + 1) == ")" {
            self.take("void");
        }
        while !self.take(")") {
            if !arguments.is_empty() && !self.take(",") {
                return Err(self.missing(")").into());
            }
            arguments.push(self.assignment()?);
        }
        Ok(arguments)
    }

    pub(super) fn call(&mut self) -> Checked<Value> {
        let (at, name) = (self.at, self.peek());
        if name == TYPE_OF {
            self.at += 1;
            self.expect("(")?;
            self.findings.asked_type = Some(self.expression()?.ty);
            return self.expect(")").map(|()| Value::new(Type::Void, at..self.at, false));
        }
        let forms = self.forms(at)?;
        self.at += 1;
        let arguments = self.arguments()?;
        let takes = |form: &Function| form.parameters.iter().eq(arguments.iter().map(|argument| &argument.ty));
        let Some(index) = forms.iter().position(takes) else {
            return Err(self.no_such_form(at, &forms, &arguments).into());
        };
        let form = &forms[index];
        for &output in form.outputs.iter().chain((name == "modf" && form.at.is_none()).then_some(&1)) {
            self.write(&arguments[output])?;
        }
        let inside = self.body.function.as_ref().filter(|_| !self.scopes.is_global());
        if inside.is_some_and(|(own, function)| self.text(*own) == name && function.parameters == form.parameters) {
            let fault = self.fault_at(at, format!("`{name}` calls itself, and GLSL has no recursion"));
            return Err(fault.with_help("use a loop").into());
        }
        if let Some(Symbol::Functions(own)) = self.scopes.get_mut(name) {
            own.get_mut(index).map(|form| form.first_call.get_or_insert(at));
        }
        let constant = form.at.is_none() && arguments.iter().all(|argument| argument.constant);
        Ok(Value::new(form.returns.clone(), at..self.at, constant))
    }

    /// Every form of the function named at `at`, the shader's own first.
    fn forms(&mut self, at: usize) -> Checked<Vec<Function>> {
        let name = self.text(at);
        let own = match self.scopes.get(name) {
            Some(Symbol::Functions(forms)) => forms.clone(),
            Some(variable) => {
                let fault = self.fault_at(at, format!("`{name}` is a variable here, so it cannot be called"));
                let help = match built_ins::function_names().any(|own| own == name) || self.stage.defines(name) {
                    true => "the variable hides the function of the same name: rename the variable",
                    false => "to multiply, write `*` before the bracket",
                };
                return Err(self.also(fault, variable.at(), "declared here").with_help(help).into());
            }
            None => Vec::new(),
        };
        let modern = modern_name(name, self.stage.kind);
        if own.is_empty() && modern != name && self.is_strictly_modern(at) {
            return Err(self
                .fault_at(at, format!("GLSL ES 3.00 has no `{name}`"))
                .with_help(format!("write `{modern}`"))
                .into());
        }
        if own.is_empty() && DERIVATIVES.contains(&name) && !self.is_fragment() {
            let fault = self.fault_at(at, format!("`{name}` exists only in the fragment shader"));
            return Err(fault.with_help("it compares neighbouring pixels: pass the value in a `varying`").into());
        }
        let built_in = self.built_ins.entry(modern).or_insert_with(|| built_ins::overloads(modern));
        let all: Vec<Function> = own.into_iter().chain(built_in.iter().cloned()).collect();
        if all.is_empty() { Err(self.unknown_function(at)) } else { Ok(all) }
    }

    pub(super) fn constructor(&mut self, ty: Type) -> Checked<Value> {
        let at = self.at;
        self.at += 1;
        let mut ty = self.sized(ty)?;
        if self.peek() != "(" {
            return Err(self.misplaced_type(at).into());
        }
        let arguments = self.arguments()?;
        let count = |wanted: usize, what: &str| match arguments.len() {
            given if given == wanted => Ok(()),
            given => Err(self.fault(at..self.at, format!("`{ty}` has {wanted} {what}, but is given {given}"), "")),
        };
        match &ty {
            Type::Basic(shape) => self.components(at, *shape, &arguments)?,
            Type::Array(element, length) => {
                count(length.unwrap_or(arguments.len().max(1)), "elements")?;
                arguments.iter().try_for_each(|value| self.convertible(value, element, "each element"))?;
                ty = Type::Array(element.clone(), Some(arguments.len()));
            }
            Type::Struct(declared) => {
                count(declared.fields.len(), "members")?;
                let mut pairs = declared.fields.iter().zip(&arguments);
                pairs
                    .try_for_each(|((name, ty), value)| self.convertible(value, ty, &format!("the member `{name}`")))?;
            }
            _ => return Err(self.fault_at(at, format!("{} cannot be made in a shader", ty.a())).into()),
        }
        Ok(Value::new(ty, at..self.at, arguments.iter().all(|argument| argument.constant)))
    }

    /// Checks that the arguments fill a scalar, a vector or a matrix.
    fn components(&mut self, at: usize, made: Shape, arguments: &[Value]) -> Checked {
        let (ty, wanted) = (Type::Basic(made), made.size());
        let mut sizes = Vec::new();
        for value in arguments {
            let Some(shape) = value.ty.shape() else {
                return self.convertible(value, &ty, &format!("what `{ty}(...)` is made from"));
            };
            if arguments.len() == 1 && (shape.size() == 1 || (shape.is_matrix() && made.is_matrix())) {
                sizes.push(wanted);
            } else {
                sizes.push(shape.size());
            }
            if made.scalar == Scalar::Float {
                self.warn_of_lost_fraction(value);
            }
        }
        let given: usize = sizes.iter().sum();
        let spare = sizes.last().is_some_and(|last| given - last >= wanted);
        if given >= wanted && !spare {
            return Ok(());
        }
        let parts: Vec<String> = arguments.iter().map(|value| value.ty.to_string()).collect();
        let message = format!("`{ty}` is made of {wanted} numbers, but is given {given}");
        let all = self.quote(&(at + 2..self.at - 1));
        let help = match wanted.saturating_sub(given) {
            0 if wanted == 4 && given == 5 && sizes[0] == 4 => {
                format!("take three of the first: `{ty}({}.rgb, ...)`", self.operand(&arguments[0]))
            }
            0 => format!("remove {}", given - wanted),
            _ if given == 0 => format!("write `{ty}(0.0)`"),
            missing => format!("add {missing}: `{ty}({all}{})`", super::advice::padding(given, wanted)),
        };
        Err(self.fault(at..self.at, message, parts.join(", ")).with_help(help).into())
    }

    /// `float(1 / 2)` compiles, and is 0.
    fn warn_of_lost_fraction(&mut self, value: &Value) {
        let [a, slash, b] = &self.tokens[value.tokens.clone()] else { return };
        let whole =
            |token: &crate::glsl::token::Token| token.text.parse::<u32>().ok().filter(|_| token.kind == Kind::Number);
        if let Some((a, b)) = whole(a).zip(whole(b)).filter(|&(a, b)| slash.is("/") && b != 0 && a % b != 0) {
            let message = format!("`{a} / {b}` is {}: dividing whole numbers drops the fraction", a / b);
            let fault = self.fault(value.tokens.clone(), message, "").with_help(format!("write `{a}.0 / {b}.0`"));
            self.findings.warnings.push(fault.into_warning());
        }
    }
}
