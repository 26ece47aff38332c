//! Names that are unknown, or taken.

use super::foreign;
use crate::glsl::check::built_ins::{self, KEYWORDS, is_in};
use crate::glsl::check::scope::{Storage, Symbol};
use crate::glsl::check::types::BASIC_NAMES;
use crate::glsl::check::{Checked, Checker, Stop};
use crate::glsl::emit::CORE_EXTENSIONS;
use crate::glsl::file::Role;
use crate::glsl::token::text_at;
use crate::glsl::{Diagnostic, nearest, outline};

/// Uniforms that the engine fills, with their types.
const FILLED: [(&str, &str); 3] =
    [("uTime u_time iTime", "float"), ("uResolution u_resolution uMouse u_mouse", "vec2"), ("iResolution", "vec3")];

impl Checker<'_> {
    /// An extension may declare names that the checker has never heard of.
    pub(in crate::glsl::check) fn unless_extended(&self, fault: Diagnostic) -> Stop {
        let unknown = |line: &Vec<_>| text_at(line, 0) == "extension" && !CORE_EXTENSIONS.contains(&text_at(line, 1));
        if self.stage.directives.iter().any(unknown) { Stop::Unsure } else { fault.into() }
    }

    /// The names in scope that a user could have meant.
    fn names_in_scope(&self, functions: bool) -> impl Iterator<Item = &str> {
        let wanted = self.scopes.all().filter(move |(_, symbol)| matches!(symbol, Symbol::Variable(_)) != functions);
        let macros = self.stage.macros.iter().map(|own| &*own.name.text);
        wanted.map(|(name, _)| name).chain(macros).filter(|name| !name.starts_with("trefoil_"))
    }

    pub(in crate::glsl::check) fn unknown_variable(&self, at: usize) -> Stop {
        let name = self.text(at);
        if is_in(KEYWORDS, name) {
            return self.not_a_value().into();
        }
        let function = self.scopes.get(name).is_some() || built_ins::function_names().any(|own| own == name);
        if function && self.other.declaration(name).is_none() {
            let fault = self.fault_at(at, format!("`{name}` is a function, and no variable has that name"));
            return fault.with_help(format!("call it, as in `{name}(...)`, or declare a variable")).into();
        }
        let fault = self.known_elsewhere(at).unwrap_or_else(|| self.never_declared(at));
        self.unless_extended(fault)
    }

    /// The name exists, but not here.
    fn known_elsewhere(&self, at: usize) -> Option<Diagnostic> {
        let name = self.text(at);
        let (here, there) = (self.stage.kind.name(), self.other.kind.name());
        let unknown = || self.fault_at(at, format!("`{name}` is not declared in the {here} shader"));
        let only_there = || self.fault_at(at, format!("`{name}` exists only in the {there} shader"));
        if built_ins::variables(self.other.kind).iter().any(|variable| variable.0 == name) {
            return Some(only_there().with_help(match name {
                "gl_Position" => "a fragment shader writes `gl_FragColor`, and finds its pixel in `gl_FragCoord`",
                "gl_FragColor" => "a vertex shader writes `gl_Position`; pass a colour on in a `varying`",
                _ if self.is_fragment() => "copy it into a `varying` there, and read that here",
                _ => "pixels do not exist yet when the vertex shader runs: move this to the fragment shader",
            }));
        }
        let start = self.body.function.as_ref().map_or(0, |function| function.0);
        if let Some(&ended) = self.scopes.ended.get(name).filter(|&&ended| ended > start) {
            let fault = self.also(self.fault_at(at, format!("`{name}` no longer exists here")), ended, "declared here");
            return Some(fault.with_help("a variable ends with its loop or its `}`: declare it before that block"));
        }
        let end = (at..self.tokens.len()).find(|&index| self.text(index) == "}").unwrap_or(at);
        let local =
            (at + 1..end).find(|&index| self.text(index) == name && self.type_named(self.text(index - 1)).is_some());
        let global = || self.stage.declaration(name).map(|(item, index)| item.variables[index].name);
        if let Some(later) = local.or_else(global).filter(|&later| later > at) {
            let fault = self.fault_at(at, format!("`{name}` is used before it is declared"));
            return Some(
                self.also(fault, later, "declared here").with_help("move the declaration above its first use"),
            );
        }
        if let Some((item, _)) = self.other.declaration(name) {
            let (ty, has) = (item.type_name(&self.other.tokens), |word| item.has(&self.other.tokens, word));
            if self.is_fragment() && (has("attribute") || has("in")) {
                let bare = name.strip_prefix('a').filter(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(name);
                let passed = format!("v{}{}", bare[..1].to_ascii_uppercase(), &bare[1..]);
                let rest = match self.other.declaration(&passed) {
                    Some(_) => "the vertex shader already passes it".into(),
                    None => format!("declare it in the vertex shader too, and write `{passed} = {name};` there"),
                };
                let help = format!("declare `varying {ty} {passed};` here, and read `{passed}`; {rest}");
                return Some(only_there().with_help(help));
            }
            let word = if has("uniform") { "uniform" } else { "varying" };
            if has("uniform") || has("varying") || has(if self.is_fragment() { "out" } else { "in" }) {
                let help =
                    format!("each shader declares what it uses: add `{word} {ty} {name};` at the top of this one");
                return Some(unknown().with_help(help));
            }
        }
        self.switched_off(at)
            .or_else(|| self.chunk_needs_another(at))
            .or_else(|| Some(unknown().with_help(self.chunk_to_include(at)?)))
    }

    fn never_declared(&self, at: usize) -> Diagnostic {
        let name = self.text(at);
        let fault = self.fault_at(at, format!("`{name}` is not declared"));
        if let Some(own) = foreign::variable_for(name) {
            return fault.with_help(format!("here that is written `{own}`"));
        }
        if name == "Math" && self.text(at + 1) == "." {
            return fault.with_help(format!("GLSL has no `Math`: write `{}` alone", self.text(at + 2)));
        }
        let first = matches!(self.text(at.wrapping_sub(1)), ";" | "{" | "}" | ")");
        let keywords = if first { KEYWORDS } else { "true false" };
        let others = built_ins::variables(self.other.kind).into_iter().map(|variable| variable.0);
        let similar = nearest(name, self.names_in_scope(false).chain(keywords.split(' ')).chain(others));
        let fault = fault.suggesting(similar);
        if name.starts_with("gl_")
            || similar.is_some_and(|own| {
                !name.starts_with(['u', 'v', 'i']) || is_in(KEYWORDS, own) || own.eq_ignore_ascii_case(name)
            })
        {
            return fault;
        }
        let or = if similar.is_some() { "if not, " } else { "" };
        if let Some((_, ty)) = FILLED.iter().find(|(names, _)| is_in(names, name)) {
            return fault.with_help(format!("{or}add `uniform {ty} {name};` at the top, and it is filled for you"));
        }
        if first && self.text(at + 1) == "=" {
            return fault.with_help(format!("{or}a new variable needs its type first, as in `float {name} = ...;`"));
        }
        let ty = self.likely_type(at);
        if name.strip_prefix('v').is_some_and(|rest| rest.starts_with(|c: char| c.is_uppercase() || c == '_')) {
            return fault.with_help(format!("{or}declare it in both shaders, as in `varying {ty} {name};`"));
        }
        let help = format!("{or}declare it: for a value set from Rust, add `uniform {ty} {name};` at the top");
        fault.with_help(help).with_note("setting a value on a material does not declare it in the shader")
    }

    /// A guess at an undeclared variable's type, from how it is used and named.
    fn likely_type(&self, at: usize) -> &'static str {
        let lower = self.text(at).to_ascii_lowercase();
        let member = if self.text(at + 1) == "." { self.text(at + 2) } else { "" };
        match member {
            _ if self.text(at.wrapping_sub(1)) == "(" && self.text(at.wrapping_sub(2)).starts_with("texture") => {
                "sampler2D"
            }
            _ if member.contains(['w', 'a']) => "vec4",
            _ if member.contains(['z', 'r', 'g', 'b'])
                || ["color", "tint", "normal"].iter().any(|word| lower.contains(word)) =>
            {
                "vec3"
            }
            _ if !member.is_empty() || lower.ends_with("uv") => "vec2",
            _ => "float",
        }
    }

    pub(in crate::glsl::check) fn unknown_function(&self, at: usize) -> Stop {
        let name = self.text(at);
        if is_in(KEYWORDS, name) {
            return self.not_a_value().into();
        }
        let items = outline::items(self.tokens);
        if let Some((item, later)) =
            items.iter().find_map(|item| Some((item, item.function.filter(|&own| self.text(own) == name)?)))
        {
            let header = item.whole.start..item.body.as_ref().map_or(item.whole.end - 1, |body| body.start);
            let prototype = crate::glsl::token::spell(&self.tokens[header]);
            let fault = self.fault_at(at, format!("`{name}` is called before it is defined"));
            let help = match self.role(later) {
                Role::User => format!("move it above its first use, or put the prototype `{prototype};` there"),
                _ => "move the `#include` above its first use".into(),
            };
            return self.also(fault, later, "defined here, further down").with_help(help).into();
        }
        let is_own_name = foreign::function_for(name).is_none();
        if let Some(fault) = self.switched_off(at).filter(|_| is_own_name).or_else(|| self.chunk_needs_another(at)) {
            return fault.into();
        }
        let fault = self.fault_at(at, format!("there is no function `{name}`"));
        let statements = ["if", "for", "while", "switch", "return", "texture2D", "textureCube"];
        let known = self.names_in_scope(true).chain(built_ins::function_names()).chain(BASIC_NAMES.split(' '));
        let foreign =
            foreign::function_for(name).map(String::from).or_else(|| Some(foreign::type_for(name)? + "(...)"));
        self.unless_extended(if let Some(own) = foreign {
            let fault = fault.with_help(format!("that is another language's name: in GLSL, write `{own}`"));
            self.chunk_to_include(at).into_iter().fold(fault, |fault, help| fault.with_help(format!("or {help}")))
        } else if name.contains("print") || name == "log" {
            fault.with_help("a shader cannot print, but `trefoil probe` shows the value of any expression")
        } else if self.other.defines(name) {
            fault.with_help(format!(
                "it is in the {} shader only: copy it here, or `#include` it in both",
                self.other.kind.name()
            ))
        } else if let Some(help) = self.chunk_to_include(at) {
            fault.with_help(help)
        } else if let Some(similar) = nearest(name, known.chain(statements)) {
            fault.suggesting(Some(similar))
        } else {
            fault.with_help("it is not built in: define it above this line, or `#include` the file that does")
        })
    }

    pub(in crate::glsl::check) fn declared_twice(&self, at: usize, earlier: Option<usize>) -> Diagnostic {
        let name = self.text(at);
        // Point at whichever of the two the user can change.
        let (own, other) = match earlier {
            Some(earlier) if self.role(at) != Role::User && self.role(earlier) == Role::User => (earlier, Some(at)),
            _ => (at, earlier),
        };
        match other.map(|other| (other, self.role(other))) {
            Some((other, Role::User)) => {
                let fault = self.also(
                    self.fault_at(own, format!("`{name}` is already declared")),
                    other,
                    "first declared here",
                );
                match self.scopes.is_global() {
                    true => fault.with_help("delete one of the two, or rename it"),
                    false => fault.with_help(format!("to give it a new value, leave out the type: `{name} = ...;`")),
                }
            }
            Some((other, Role::Chunk)) => {
                let chunk = &self.stage.files.of(self.tokens[other].span).name;
                let fault = self.fault_at(own, format!("`{name}` is already declared by {chunk}"));
                self.also(fault, other, "").with_help("delete yours, or give it another name")
            }
            _ if self.text(own + 1) == "(" => self
                .fault_at(own, format!("a ShaderMaterial already has a function `{name}`"))
                .with_help("give yours another name, or delete it"),
            _ => self
                .fault_at(own, format!("a ShaderMaterial already declares `{name}`"))
                .with_help("delete this declaration, or rename it if you mean something else")
                .with_note("a raw shader (`Shader::raw`, RawShaderMaterial) has nothing declared for it"),
        }
    }

    /// `gl_FragColor` cannot be used beside an output of the shader's own at the same location.
    pub(in crate::glsl::check) fn old_output_allowed(&self, at: usize) -> Checked {
        let name = self.text(at);
        let any = self.scopes.variables().any(|(_, variable)| variable.storage == Storage::Output);
        let own =
            any.then(|| crate::glsl::emit::first_output(self.tokens)).flatten().filter(|own| own != "pc_fragColor");
        Err(match own {
            Some(own) if self.role(at) == Role::User => self
                .fault_at(at, format!("`{name}` does not exist in a shader that declares its own output"))
                .with_help(format!("write to `{own}`")),
            None if self.is_strictly_modern(at) => self
                .fault_at(at, format!("GLSL ES 3.00 has no `{name}`"))
                .with_help("declare `out vec4 fragColor;` at the top, and write to that"),
            _ => return Ok(()),
        }
        .into())
    }
}
