//! Types that do not fit.

use crate::glsl::Diagnostic;
use crate::glsl::check::expression::Value;
use crate::glsl::check::scope::Function;
use crate::glsl::check::types::{Scalar, Shape, Type};
use crate::glsl::check::{Checked, Checker};
use crate::glsl::constant::precedence;

const STRICT: &str = "GLSL never turns a whole number into a float, or back, by itself";

/// The arguments that bring a constructor from `given` components to `wanted`.
pub(in crate::glsl) fn padding(given: usize, wanted: usize) -> String {
    (given..wanted).map(|index| if index == 3 && wanted == 4 { ", 1.0" } else { ", 0.0" }).collect()
}

impl Checker<'_> {
    /// The value's text, in brackets if a `.` could not follow it otherwise.
    pub(in crate::glsl::check) fn operand(&self, value: &Value) -> String {
        let mut depth = 0;
        let compound = value.tokens.clone().any(|index| {
            depth +=
                i32::from(matches!(self.text(index), "(" | "[")) - i32::from(matches!(self.text(index), ")" | "]"));
            depth == 0 && (precedence(self.text(index)).is_some() || self.text(index) == "?")
        });
        if compound { format!("({})", self.quote(&value.tokens)) } else { self.quote(&value.tokens) }
    }

    /// How to write a value so that it has another type.
    fn conversion(&self, value: &Value, wanted: &Type) -> Option<String> {
        let text = self.quote(&value.tokens);
        if let Type::Sampler(_) = value.ty {
            return Some(format!("read it first, with `texture({text}, uv)`"));
        }
        let (from, to) = (value.ty.shape()?, wanted.shape()?);
        let literals = value.tokens.clone().all(|index| !self.is_name(index));
        let bare = self.text(value.tokens.start) == "(" && self.text(value.tokens.end - 1) == ")";
        let rewritten = if *wanted == Type::FLOAT && from.is_whole() && from.size() == 1 && literals {
            let mut tokens = self.tokens[value.tokens.clone()].to_vec();
            for token in &mut tokens {
                if let Some(number) = crate::glsl::constant::integer(&token.text) {
                    *token = token.replaced(token.kind, &format!("{number}.0"));
                }
            }
            crate::glsl::token::spell(&tokens)
        } else if *wanted == Type::INT && literals && text.parse::<f64>().is_ok_and(|number| number.fract() == 0.0) {
            text.split('.').next()?.to_owned()
        } else if from.size() == 1 && to.size() > 1 && bare && text.contains(',') {
            format!("{wanted}{text}")
        } else if from.size() == 1 || from.size() == to.size() || (from.is_matrix() && to.is_matrix()) {
            format!("{wanted}({text})")
        } else if from.is_matrix() || to.is_matrix() {
            return None;
        } else if from.rows < to.rows {
            format!("{wanted}({text}{})", padding(from.rows, to.rows))
        } else if from.scalar == to.scalar {
            let colour = text.contains("texture") || text.to_ascii_lowercase().contains("col");
            format!("{}.{}", self.operand(value), &if colour { "rgba" } else { "xyzw" }[..to.rows])
        } else {
            format!("{wanted}({text})")
        };
        Some(format!("write `{rewritten}`"))
    }

    /// A fault at a value that should have had another type.
    fn unfit(&self, value: &Value, wanted: &Type, message: String) -> Diagnostic {
        let fault = self.fault(value.tokens.clone(), message, format!("this is {}", value.ty.a()));
        let fault = self.conversion(value, wanted).into_iter().fold(fault, Diagnostic::with_help);
        let shapes =
            value.ty.shape().zip(wanted.shape()).filter(|(a, b)| a.scalar != Scalar::Bool && b.scalar != Scalar::Bool);
        if shapes.is_some_and(|(a, b)| a.is_whole() != b.is_whole()) { fault.with_note(STRICT) } else { fault }
    }

    /// Checks that a value has the type of `what` it is used for.
    pub(in crate::glsl::check) fn convertible(&self, value: &Value, wanted: &Type, what: &str) -> Checked {
        if value.ty == *wanted {
            return Ok(());
        }
        let given = if value.ty == Type::Void { "nothing (`void`)".into() } else { value.ty.a() };
        Err(self.unfit(value, wanted, format!("{what} is {}, but is given {given}", wanted.a())).into())
    }

    pub(in crate::glsl::check) fn boolean(&self, value: &Value, what: &str) -> Checked {
        if value.ty == Type::BOOL {
            return Ok(());
        }
        let text = self.operand(value);
        let help = match value.ty.shape() {
            _ if value.tokens.clone().any(|index| self.text(index) == "=") => {
                "to compare, write `==`: `=` assigns".into()
            }
            Some(Shape { scalar: Scalar::Bool, .. }) => format!("write `all({text})` or `any({text})`"),
            Some(Shape { scalar: Scalar::Float, rows: 1, .. }) => format!("compare it: `{text} != 0.0`"),
            Some(Shape { rows: 1, .. }) => format!("compare it: `{text} != 0`"),
            _ => "compare one of its components with a number".into(),
        };
        let label = format!("this is {}", value.ty.a());
        Err(self.fault(value.tokens.clone(), format!("{what} must be a `bool`"), label).with_help(help).into())
    }

    pub(in crate::glsl::check) fn no_such_operation(&self, left: &Value, operator: &str, right: &Value) -> Diagnostic {
        let message = format!("there is no `{} {operator} {}`", left.ty, right.ty);
        let at_operator = |help: String| self.fault_at(right.tokens.start - 1, &message).with_help(help);
        let (Some(x), Some(y)) = (left.ty.shape(), right.ty.shape()) else {
            let odd = if left.ty.shape().is_none() { left } else { right };
            return self.unfit(odd, &Type::FLOAT, message);
        };
        let float = x.scalar == Scalar::Float || y.scalar == Scalar::Float;
        let as_float = |value: &Value, shape: Shape| match self.conversion(value, &shape.of(Scalar::Float)) {
            Some(help) if shape.scalar != Scalar::Float => help.split('`').nth(1).unwrap_or_default().to_owned(),
            _ => self.quote(&value.tokens),
        };
        let (a, b) = (as_float(left, x), as_float(right, y));
        let ordering = ["<", "<=", ">", ">="].iter().position(|own| *own == operator);
        match operator {
            "%" if float => at_operator(format!("`%` takes only whole numbers: for floats write `mod({a}, {b})`")),
            "^" if float => at_operator(format!("`^` is not a power: write `pow({a}, {b})`")),
            "&" | "|" if x.scalar == Scalar::Bool => at_operator(format!("write `{operator}{operator}`")),
            "&" | "|" | "<<" | ">>" if float => at_operator(format!("`{operator}` takes only whole numbers")),
            _ if ordering.is_some() && x.scalar == Scalar::Bool => {
                at_operator("comparisons cannot be chained: write `a < x && x < b`".into())
            }
            _ if ordering.is_some() && x.size().max(y.size()) > 1 => {
                let function = ["lessThan", "lessThanEqual", "greaterThan", "greaterThanEqual"][ordering.unwrap_or(0)];
                let b = if y.size() == 1 { format!("{}({b})", left.ty) } else { b };
                at_operator(format!(
                    "`{operator}` compares single numbers: pick a component, or write `all({function}({a}, {b}))`"
                ))
            }
            _ if x.scalar != y.scalar || x.scalar == Scalar::Bool => {
                let change_left = x.scalar == Scalar::Bool || y.scalar == Scalar::Float;
                let (value, shape, other) = if change_left { (left, x, y) } else { (right, y, x) };
                let scalar = if other.scalar == Scalar::Bool { Scalar::Float } else { other.scalar };
                self.unfit(value, &shape.of(scalar), message)
            }
            "*" if x.is_matrix() && !y.is_matrix() => self.unfit(right, &Type::vector(x.scalar, x.columns), message),
            "*" if y.is_matrix() && !x.is_matrix() => self.unfit(left, &Type::vector(x.scalar, y.rows), message),
            _ => self.unfit(right, &left.ty, message).with_note("both sides must have the same number of components"),
        }
    }

    /// No form of the function named at `at` takes these arguments.
    pub(in crate::glsl::check) fn no_such_form(
        &self,
        at: usize,
        forms: &[Function],
        arguments: &[Value],
    ) -> Diagnostic {
        let name = self.text(at);
        let distance = |wanted: &Type, given: &Type| match (wanted.shape(), given.shape()) {
            _ if wanted == given => 0,
            (Some(a), Some(b)) if a.size() == b.size() => 2 + usize::from(a.scalar != Scalar::Float) * 5,
            (Some(a), Some(b)) => 6 + usize::from(a.scalar != b.scalar) * 3 + usize::from(b.size() > 1) * 2,
            _ => 40,
        };
        let cost = |form: &&Function| {
            let each = form.parameters.iter().zip(arguments).map(|(wanted, given)| distance(wanted, &given.ty));
            (form.parameters.len().abs_diff(arguments.len()), each.sum::<usize>())
        };
        let Some(best) = forms.iter().min_by_key(cost) else { return self.fault_at(at, "there is no such function") };
        let list = |types: Vec<String>| format!("{name}({})", types.join(", "));
        let signature = list(best.parameters.iter().map(Type::to_string).collect());
        let mut wrong = best.parameters.iter().zip(arguments).filter(|(wanted, given)| **wanted != given.ty);
        let fault = match wrong.next().filter(|_| best.parameters.len() == arguments.len()) {
            Some((wanted, given)) => {
                let called = list(arguments.iter().map(|given| given.ty.to_string()).collect());
                let fault = self.unfit(given, wanted, format!("there is no `{called}`"));
                let others = wrong.filter_map(|(wanted, given)| Some((given, self.conversion(given, wanted)?)));
                others.fold(fault, |all, (given, help)| {
                    all.with_help(format!("for `{}`, {help}", self.quote(&given.tokens)))
                })
            }
            None => {
                let (wanted, given) = (best.parameters.len(), arguments.len());
                let plural = if wanted == 1 { "" } else { "s" };
                self.fault(at..self.at, format!("`{name}` takes {wanted} argument{plural}, but is given {given}"), "")
            }
        };
        let form = if forms.len() > 1 { "its nearest form is" } else { "it is" };
        self.also(fault, best.at, "declared here").with_note(format!("{form} `{} {signature}`", best.returns))
    }
}
