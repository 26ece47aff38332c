//! The pieces of text that a stage is put together from.

use std::path::PathBuf;
use std::sync::Arc;

use super::token::Span;

/// Who wrote a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The only role that messages point at.
    User,
    /// A chunk, or a shader of the engine's own.
    Chunk,
    /// The declarations put before a ShaderMaterial.
    Prefix,
    /// Added by a rewrite.
    Generated,
}

#[derive(Clone, Debug)]
pub(crate) struct File {
    /// What messages call it.
    pub name: String,
    /// With no byte order mark, and `\n` ending each line.
    pub text: Arc<str>,
    pub role: Role,
    /// Where it lies on disk, or would: its `#include "..."` lines are looked up beside it.
    pub path: PathBuf,
    /// How many lines, and then characters, come before the text in the named file.
    pub offset: (u32, u32),
    pub included_at: Option<Span>,
}

impl File {
    pub fn new(name: impl Into<String>, text: &str, role: Role) -> File {
        let text = text.trim_start_matches('\u{feff}');
        let text =
            if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() };
        File { name: name.into(), text, role, path: PathBuf::new(), offset: (0, 0), included_at: None }
    }

    /// The number that an editor shows for the span's line.
    pub fn line_number(&self, span: Span) -> u32 {
        self.offset.0 + span.line + 1
    }

    /// The text of the line that an editor shows under this number.
    #[cfg(feature = "diagnostics")]
    pub fn span_of_line(&self, number: u32) -> Option<Span> {
        let line = number.checked_sub(self.offset.0 + 1)?;
        let mut lines = self.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(line as usize).map(str::len).sum();
        let text = lines.next()?.trim_end();
        let end = start + text.len();
        Some(Span { file: 0, line, start: (end - text.trim_start().len()) as u32, end: end as u32 })
    }

    /// The span's line in three parts: before it, itself, and after it.
    pub fn split_line(&self, span: Span) -> [&str; 3] {
        let (before, rest) = self.text.split_at_checked(span.start as usize).unwrap_or_default();
        let before = &before[before.bytes().rposition(|byte| byte == b'\n').map_or(0, |end| end + 1)..];
        let rest = rest.split('\n').next().unwrap_or_default();
        let (marked, after) = rest.split_at_checked(span.end.saturating_sub(span.start) as usize).unwrap_or((rest, ""));
        [before, marked, after]
    }
}

/// All the files of one stage. A file that is included twice is here twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Files(Vec<Arc<File>>);

impl Files {
    /// Returns the file's index, for its spans.
    pub fn add(&mut self, file: File) -> u32 {
        self.0.push(Arc::new(file));
        self.0.len() as u32 - 1
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &File> {
        self.0.iter().map(|file| &**file)
    }

    pub fn of(&self, span: Span) -> &File {
        &self.0[span.file as usize]
    }

    pub fn role(&self, span: Span) -> Role {
        self.of(span).role
    }

    /// The span if the user wrote it, or else the user's `#include` that brought it in.
    pub fn in_users_text(&self, span: Span) -> Option<Span> {
        std::iter::successors(Some(span), |&span| self.of(span).included_at).find(|&span| self.role(span) == Role::User)
    }
}

/// Finds the files that `#include "name"` asks for.
pub(crate) trait Includes {
    /// The file that `from` means by `name`, or the reason why there is none and a name that would do.
    fn find(&self, name: &str, from: &File) -> Result<File, (String, Option<String>)>;

    /// A file that is read before the fragment shader with no `#include`, as Shadertoy's Common tab is.
    fn common(&self) -> Option<File> {
        None
    }
}

/// For text that may include only chunks.
pub(super) struct NoIncludes;

impl Includes for NoIncludes {
    fn find(&self, _: &str, _: &File) -> Result<File, (String, Option<String>)> {
        Err(("only chunks can be included here".into(), None))
    }
}
