//! Why a model or a scene could not be read.

use std::fmt::Display;

use crate::Error;

/// Why a model or a scene could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is named in its variant's message")]
pub enum LoadError {
    /// A file that the input names is missing or unreadable.
    #[error("cannot read `{name}`: {reason}")]
    #[non_exhaustive]
    Unreadable { name: String, reason: std::io::Error },
    /// The file names something that is never read: a URL, an absolute path, or a file outside the root.
    #[error("`{name}` was not read: {reason}")]
    #[non_exhaustive]
    Forbidden { name: String, reason: String },
    /// The text is not JSON, or not of the expected shape.
    #[error("not valid JSON for this format: {0}")]
    Json(String),
    /// One part, such as `accessor 3`, breaks the format's rules.
    #[error("{part} {problem}")]
    #[non_exhaustive]
    Invalid { part: String, problem: String },
    /// The file is past one of the [`Limits`](crate::Limits).
    #[error("{part} needs {needed} {unit}, over the limit of {limit}; if you trust the file, raise `Limits::{field}`")]
    #[non_exhaustive]
    OverLimit { part: String, needed: u64, unit: &'static str, limit: u64, field: &'static str },
    /// The file requires an extension that trefoil does not have.
    #[error("the file requires the extension {0}, which trefoil does not know; export it again without")]
    UnknownExtension(String),
    /// The file needs a decoder that was left out of this build.
    #[error("{needed_for} needs trefoil's cargo feature `{feature}`: run `cargo add trefoil --features {feature}`")]
    #[non_exhaustive]
    MissingFeature { needed_for: String, feature: &'static str },
}

impl LoadError {
    /// Reads as one sentence: `invalid("accessor 3", "runs past its buffer view")`.
    pub(crate) fn invalid(part: impl Display, problem: impl Display) -> Self {
        Self::Invalid { part: part.to_string(), problem: problem.to_string() }
    }

    /// As an error of the input called `input`. If that cannot be read itself, it is like any other such file.
    pub(crate) fn within(self, input: &str) -> Error {
        match self {
            Self::Unreadable { name, reason } if name == input => Error::file(input)(reason),
            reason => Error::Load { name: input.into(), reason },
        }
    }
}
