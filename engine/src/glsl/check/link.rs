//! What the two stages must agree on.

use super::Checker;
use super::scope::{Storage, Variable};
use crate::glsl::file::Role;
use crate::glsl::{Diagnostic, nearest};

pub(super) fn check(vertex: &Checker, fragment: &Checker) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut warnings = Vec::new();
    let mut shared: Vec<_> = fragment.scopes.variables().filter_map(|(name, own)| Some((own.at?, name, own))).collect();
    shared.sort_by_key(|entry| entry.0);
    for (at, name, own) in shared {
        let (wanted, kind) = match own.storage {
            Storage::Input => (Storage::Output, "varying"),
            Storage::Uniform => (Storage::Uniform, "uniform"),
            _ => continue,
        };
        let Some(theirs) = vertex.scopes.variable(name).filter(|theirs| theirs.storage == wanted) else {
            if own.storage == Storage::Input && own.first_use.is_some() {
                return Err(not_passed(vertex, fragment, at, own));
            }
            continue;
        };
        let both = |message: String| match (fragment.role(at), theirs.at) {
            (Role::User, _) | (_, None) => {
                vertex.also(fragment.fault_at(at, message), theirs.at, "in the vertex shader")
            }
            (_, Some(there)) => vertex.fault_at(there, message),
        };
        if own.ty != theirs.ty {
            let (here, there) = (own.ty.a(), theirs.ty.a());
            let fault =
                both(format!("the {kind} `{name}` is {here} in the fragment shader but {there} in the vertex shader"));
            return Err(fault.with_help(format!("give it one type in both, such as `{kind} {} {name};`", theirs.ty)));
        }
        if own.flat != theirs.flat {
            return Err(both(format!("`{name}` is `flat` in one shader only")).with_help("write `flat` in both"));
        }
        if own.storage == Storage::Input
            && own.first_use.is_some()
            && !theirs.written
            && fragment.role(at) == Role::User
        {
            let warning = both(format!("the vertex shader never writes `{name}`, so its value here is undefined"));
            warnings.push(
                warning.with_help(format!("assign it in the vertex shader's `main`: `{name} = ...;`")).into_warning(),
            );
        }
    }
    Ok(warnings)
}

fn not_passed(vertex: &Checker, fragment: &Checker, at: usize, own: &Variable) -> Diagnostic {
    let (name, ty) = (fragment.text(at), &own.ty);
    let fault = fragment.fault(at..at + 1, format!("the vertex shader passes no varying called `{name}`"), "read here");
    let outputs = || vertex.scopes.variables().filter(|(_, variable)| variable.storage == Storage::Output);
    let names = || outputs().map(|(name, _)| name);
    if let Some(similar) = nearest(name, names()) {
        let fault = vertex.also(fault, vertex.scopes.variable(similar).and_then(|one| one.at), "it passes this");
        let fault = fault.suggesting(Some(similar));
        return if similar.eq_ignore_ascii_case(name) { fault.with_note("capitals matter in names") } else { fault };
    }
    let help = match vertex.scopes.variable(name).map(|theirs| theirs.storage) {
        Some(Storage::Input) => format!("`{name}` is an attribute there: copy it into a varying of another name"),
        Some(Storage::Uniform) => format!("it is a uniform there: write `uniform {ty} {name};` here too"),
        _ => format!("declare `varying {ty} {name};` in the vertex shader too, and assign it in its `main`"),
    };
    let passed: Vec<String> = names().map(|name| format!("`{name}`")).collect();
    let passed = if passed.is_empty() { "nothing".into() } else { passed.join(", ") };
    fault.with_help(help).with_note(format!("{} passes {passed}", vertex.stage.name))
}
