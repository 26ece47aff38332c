//! Which types each operator takes, and what can be assigned to.

use super::expression::Value;
use super::scope::{Storage, Symbol};
use super::types::{Scalar, Shape, Type};
use super::{Checked, Checker};

/// The type of `a operator b`, for all but the logical operators.
fn result(a: &Type, operator: &str, b: &Type) -> Option<Type> {
    if matches!(operator, "==" | "!=") {
        return (a == b && !matches!(a, Type::Void | Type::Sampler(_))).then_some(Type::BOOL);
    }
    let (x, y) = (a.shape()?, b.shape()?);
    if matches!(operator, "<<" | ">>") {
        return (x.is_whole() && y.is_whole() && (y.rows == 1 || y.rows == x.rows)).then(|| a.clone());
    }
    let numbers = x.scalar == y.scalar && x.scalar != Scalar::Bool;
    match operator {
        _ if !numbers => None,
        "<" | ">" | "<=" | ">=" => (x.size() == 1 && y.size() == 1).then_some(Type::BOOL),
        "%" | "&" | "|" | "^" if !x.is_whole() => None,
        _ if x.size() == 1 => Some(b.clone()),
        _ if y.size() == 1 => Some(a.clone()),
        "*" if x.is_matrix() => (x.columns == y.rows).then_some(Type::Basic(Shape { columns: y.columns, ..x })),
        "*" if y.is_matrix() => (x.rows == y.rows).then_some(Type::vector(x.scalar, y.columns)),
        _ => (x == y).then(|| a.clone()),
    }
}

impl Checker<'_> {
    pub(super) fn operate(&self, left: &Value, operator: &str, right: &Value) -> Checked<Type> {
        if matches!(operator, "&&" | "||" | "^^") {
            let what = format!("each side of `{operator}`");
            return self.boolean(left, &what).and_then(|()| self.boolean(right, &what)).map(|()| Type::BOOL);
        }
        result(&left.ty, operator, &right.ty).ok_or_else(|| self.no_such_operation(left, operator, right).into())
    }

    pub(super) fn operate_on_one(&mut self, operator: &str, operand: &Value) -> Checked {
        if operator == "!" {
            return self.boolean(operand, "what follows `!`");
        }
        let fits = |shape: Shape| if operator == "~" { shape.is_whole() } else { shape.scalar != Scalar::Bool };
        if !operand.ty.shape().is_some_and(fits) {
            let message = format!("`{operator}` cannot be used on {}", operand.ty.a());
            return Err(self.fault(operand.tokens.clone(), message, "").into());
        }
        if operator.len() == 2 { self.write(operand) } else { Ok(()) }
    }

    pub(super) fn assign(&mut self, target: &Value, operator: &str, value: &Value) -> Checked {
        self.write(target)?;
        let name = format!("`{}`", self.quote(&target.tokens));
        let operator = &operator[..operator.len() - 1];
        if operator.is_empty() || self.operate(target, operator, value)? != target.ty {
            return self.convertible(value, &target.ty, &name);
        }
        Ok(())
    }

    /// Notes that a value is written to, if it can be.
    pub(super) fn write(&mut self, target: &Value) -> Checked {
        let (name, fragment) = (target.variable.map_or("", |at| self.text(at)), self.is_fragment());
        let Some(Symbol::Variable(variable)) = self.scopes.get_mut(name) else {
            let fault = self.fault(target.tokens.clone(), "only a variable can be assigned to", "this is not one");
            return Err(fault.with_help("to compare two values, write `==`").into());
        };
        variable.written = true;
        let ty = variable.ty.clone();
        let what = match variable.storage {
            Storage::Plain | Storage::Output => return self.no_repeated_components(target),
            Storage::Const => "a constant",
            Storage::Given => "given to the shader",
            Storage::Uniform => "a uniform",
            Storage::Input if fragment => "a varying from the vertex shader",
            Storage::Input => "an attribute",
        };
        let fault = self.fault(target.tokens.clone(), format!("`{name}` is {what}, so it is read-only"), "");
        Err(fault.with_help(format!("change a copy instead: `{ty} copy = {name};`")).into())
    }

    fn no_repeated_components(&self, target: &Value) -> Checked {
        let last = target.tokens.end - 1;
        let letters = self.text(last);
        let swizzle = self.text(last.wrapping_sub(1)) == "."
            && self.scopes.all().all(|(_, symbol)| match symbol {
                Symbol::Struct(Type::Struct(declared), _) => declared.fields.iter().all(|field| field.0 != letters),
                _ => true,
            });
        let size = target.ty.shape().map(Shape::size);
        if swizzle && size == Some(letters.len()) && letters.chars().any(|letter| letters.matches(letter).count() > 1) {
            return Err(self
                .fault_at(last, format!("`.{letters}` names a component twice, so it cannot be assigned to"))
                .into());
        }
        Ok(())
    }
}
