//! The declaration and the sentence for each sort of name.

use super::{Cursor, Meaning, MeaningKind, glossary};
use crate::glsl::check::{Storage, Symbol, SymbolKind, Type, overloads};
use crate::glsl::preprocess::Macro;
use crate::glsl::token::{Span, Token, closing, spell};
use crate::glsl::vocabulary::{KEYWORDS, is_in};
use crate::glsl::{Diagnostic, File, Role, StageKind, emit, source_name};

/// The functions that the user writes and the engine calls.
const ENTRIES: &str = "main mainImage mainCubemap vertex surface finish";
/// What the user may declare, and the engine then fills.
const FILLED_ATTRIBUTES: &str =
    "position normal uv uv1 uv2 uv3 tangent skinIndex skinWeight instanceMatrix instanceColor modelPosition";
pub(super) const FILLED_UNIFORMS: &str = "uTime uResolution uMouse modelMatrix viewMatrix modelViewMatrix \
    projectionMatrix normalMatrix cameraPosition isOrthographic receiveShadow u_time u_resolution u_mouse u_delta \
    u_frame u_model u_view u_projection iTime iGlobalTime iTimeDelta iFrame iFrameRate iDate iResolution iMouse";
const MOST_FORMS: usize = 8;
/// In characters.
const LONGEST_TEXT: usize = 1000;

impl Cursor<'_> {
    /// `forms` is one symbol, or the forms of one function.
    pub(super) fn describe(&self, name: &str, forms: &[&Symbol]) -> Option<Meaning> {
        let first = forms.first()?;
        let kind = match first.kind {
            SymbolKind::Function => MeaningKind::Function,
            SymbolKind::Struct => MeaningKind::Type,
            SymbolKind::Member => MeaningKind::Member,
            _ => MeaningKind::Variable,
        };
        let mut lines: Vec<String> = forms.iter().take(MOST_FORMS).map(|form| self.declaration(name, form)).collect();
        lines.extend((forms.len() > MOST_FORMS).then(|| format!("// and {} more", forms.len() - MOST_FORMS)));
        let meaning = Meaning::new(name, kind, lines.join("\n"));
        let is_engines = match first.storage {
            Storage::Uniform => is_in(FILLED_UNIFORMS, name),
            Storage::Input => self.stage.kind == StageKind::Vertex && is_in(FILLED_ATTRIBUTES, name),
            _ => kind == MeaningKind::Function && is_in(ENTRIES, name),
        };
        Some(match first.at {
            Some(at) => self.declared_at(meaning, self.stage.tokens[at].span, is_engines),
            None => meaning,
        })
    }

    fn declaration(&self, name: &str, symbol: &Symbol) -> String {
        let (tokens, ty) = (&self.stage.tokens[..], &symbol.ty);
        let text = match (symbol.kind, symbol.at, ty) {
            (SymbolKind::Function, Some(at), _) => {
                let own = &tokens[at..=closing(tokens, at + 1).unwrap_or(at)];
                let written = own.iter().map(|token| token.replaced(token.kind, self.as_written(token)));
                format!("{ty} {}", spell(&written.collect::<Vec<_>>()))
            }
            (SymbolKind::Function, None, _) => {
                let names = glossary::parameters(name).chain(std::iter::repeat(""));
                let parameters = symbol.parameters.iter().zip(names).map(|(ty, name)| format!("{ty} {name}"));
                format!("{ty} {name}({})", parameters.collect::<Vec<_>>().join(", "))
            }
            (SymbolKind::Struct, _, Type::Struct(declared)) => {
                let members: String = declared.fields.iter().map(|(name, ty)| format!("    {ty} {name};\n")).collect();
                format!("struct {name} {{\n{members}}}")
            }
            _ => format!("{} {ty} {name}{}", self.qualifier(symbol), self.value(symbol)),
        };
        shortened(source_name(text.trim_start()).into())
    }

    /// As it was written, where that is next to the type.
    fn qualifier(&self, symbol: &Symbol) -> &str {
        let token = symbol.at.and_then(|at| self.stage.tokens.get(at.wrapping_sub(2)));
        let written = token.map_or("", |token| self.as_written(token));
        match symbol.storage {
            _ if is_in("in out inout const attribute varying", written) && !written.is_empty() => written,
            Storage::Const => "const",
            Storage::Uniform => "uniform",
            Storage::Input => "in",
            Storage::Output => "out",
            Storage::Given | Storage::Plain => "",
        }
    }

    /// A dialect may have put another word in the place of the user's.
    fn as_written<'a>(&'a self, token: &'a Token) -> &'a str {
        let file = self.stage.files.of(token.span);
        let is_own = file.role == Role::User && token.spelt_at.is_none();
        file.text.get(token.span.start as usize..token.span.end as usize).filter(|_| is_own).unwrap_or(&token.text)
    }

    /// A constant's, where it is one token.
    fn value(&self, symbol: &Symbol) -> String {
        match symbol.at.and_then(|at| self.stage.tokens.get(at + 1..at + 4)) {
            Some([equals, value, end]) if symbol.storage == Storage::Const && equals.is("=") && end.is(";") => {
                format!(" = {}", &*value.text)
            }
            _ => String::new(),
        }
    }

    pub(super) fn describe_macro(&self, Macro { name, parameters, body }: &Macro) -> Meaning {
        let list = |names: &Vec<Token>| names.iter().map(|name| &*name.text).collect::<Vec<_>>().join(", ");
        let parameters = parameters.as_ref().map(|names| format!("({})", list(names))).unwrap_or_default();
        // The engine's counts and switches depend on the frame.
        let is_count = self.stage.files.role(name.span) == Role::Prefix && name.text.contains("NUM_");
        let body = if is_count { String::new() } else { spell(body) };
        let text = format!("#define {}{parameters} {body}", &*name.text);
        let meaning = Meaning::new(&name.text, MeaningKind::Macro, shortened(text.trim_end().into()));
        self.declared_at(meaning, name.span, false)
    }

    /// Adds the place, and the words that suit whoever wrote it there. `is_engines` keeps the glossary's for a name
    /// of the user's.
    pub(super) fn declared_at(&self, mut meaning: Meaning, span: Span, is_engines: bool) -> Meaning {
        let (files, file) = (&self.stage.files, self.stage.files.of(span));
        meaning.place = Diagnostic::new("").at(files, span, "").places().first().filter(|at| at.line > 0).cloned();
        let more = match file.role {
            Role::User => comment(file, span),
            Role::Chunk if meaning.place.is_none() && meaning.about.is_empty() => "The material declares it.".into(),
            Role::Chunk if meaning.place.is_some() => {
                let outward = std::iter::successors(Some(span), |&span| files.of(span).included_at);
                let chunks = outward.map(|span| &files.of(span).name).take_while(|name| name.starts_with('<'));
                chunks.last().map(|name| format!("From `#include {name}`.")).unwrap_or_default()
            }
            _ => String::new(),
        };
        let known = if file.role != Role::User || is_engines { &meaning.about } else { "" };
        meaning.about = format!("{known}\n\n{more}").trim().into();
        meaning
    }

    /// A function, a type or a keyword of GLSL's own.
    pub(super) fn built_in(&self, name: &str) -> Option<Meaning> {
        let forms = overloads(emit::modern_name(name, self.stage.kind));
        let suits = |form: &&Symbol| match name {
            _ if name.starts_with("texture2D") => form.parameters[0] == Type::Sampler("sampler2D"),
            _ if name.starts_with("textureCube") => form.parameters[0] == Type::Sampler("samplerCube"),
            _ => true,
        };
        let mut forms: Vec<&Symbol> = forms.iter().filter(suits).collect();
        forms.sort_by_key(|form| form.ty.to_string().starts_with(['i', 'u']));
        self.describe(name, &forms)
            .or_else(|| Type::named(name).map(|_| Meaning::new(name, MeaningKind::Type, name)))
            .or_else(|| is_in(KEYWORDS, name).then(|| Meaning::new(name, MeaningKind::Keyword, "")))
    }
}

fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(LONGEST_TEXT) {
        text.replace_range(end.., "...");
    }
    text
}

/// The comment at the end of the span's line, or else the one on the lines just above it.
fn comment(file: &File, span: Span) -> String {
    const MOST_LINES: usize = 20;
    fn bare(line: &str) -> &str {
        line.trim().trim_start_matches(['/', '*']).trim_end_matches("*/").trim()
    }
    let [before, _, after] = file.split_line(span);
    if let Some(start) = after.find("//").or_else(|| after.find("/*").filter(|_| after.trim_end().ends_with("*/"))) {
        return shortened(bare(&after[start..]).into());
    }
    // What is above a function's first line is about the function, and not its parameters.
    if before.contains(['(', '{']) {
        return String::new();
    }
    let above = file.text.get(..(span.start as usize).saturating_sub(before.len())).unwrap_or_default();
    let block = above.strip_suffix("*/\n").and_then(|above| above.rsplit_once("/*"));
    let mut lines: Vec<&str> = match block {
        Some((front, inside)) if front.rsplit('\n').next().is_some_and(|line| line.trim().is_empty()) => {
            inside.lines().rev().collect()
        }
        _ => above.lines().rev().take_while(|line| line.trim_start().starts_with("//")).take(MOST_LINES).collect(),
    };
    lines.reverse();
    shortened(lines.into_iter().map(bare).collect::<Vec<_>>().join("\n").trim().into())
}
